"""Shortens a name to the room that there is for it."""

import re
from bisect import bisect_right
from collections.abc import Callable

_MARK = re.compile(r" (?:[0-9]{1,6}|[A-Z]|[Ll]eft|[Rr]ight|\([^()]{1,8}\))$")
"""What tells one from the rest of its pack: "Watcher 2", "Canister B", "Cannon (left)"."""
_LEAST_OF_A_WORD = 3


def fitted_name(name: str, room: float, measure: Callable[[str], float]) -> str:
    """As much of its start as fits, and always the mark of one of a pack. A first word that fits stays whole."""
    if measure(name) <= room:
        return name
    found = _MARK.search(name)
    stem, mark = (name[: found.start()], found[0]) if found else (name, "")
    first_word = stem.partition(" ")[0]
    kept = bisect_right(range(1, len(stem)), room, key=lambda length: measure(f"{stem[:length]}…{mark}"))
    if kept < len(first_word) and measure(first_word + mark) <= room:
        return first_word + mark
    if not kept:
        return mark.strip() or stem[:1]
    start = stem[:kept]
    whole_words, _, stub = start.rpartition(" ")
    if whole_words and len(stub) < _LEAST_OF_A_WORD and not stem[kept].isspace():
        start = whole_words
    return f"{start.rstrip(' ,-')}…{mark}"
