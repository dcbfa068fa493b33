"""Filtering and sorting the library's rows."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, search_key, single_spaced
from skyline_desktop.storage.library.rows import Entry

_CHALLENGE_RANK = {rating: rank for rank, rating in enumerate(CHALLENGE_XP)}
# In a longer list the user is still typing, and a selection that leaps about would only distract.
_BEST_AMONG = 1000


class Filters(NamedTuple):
    """None lets everything through."""

    kind: str | None = None
    system: str | None = None
    challenge: str | None = None
    """As ``ratings_of`` words it."""
    role: str | None = None
    tag: str | None = None
    status: str | None = None
    """One of ``status_of``'s words, or "bundled", "yours" or "copy"."""


def status_of(entry: Entry) -> str:
    if entry.cause:
        return "unreadable"
    return "draft" if entry.draft else "finished"


def ratings_of(challenge: str | None, level: int | None) -> list[str]:
    return [*([f"CR {challenge}"] if challenge else []), *([] if level is None else [f"Level {level}"])]


def filtered(entries: list[Entry], filters: Filters) -> list[Entry]:
    kind, system, challenge, role, tag, status = filters
    if kind:
        entries = [entry for entry in entries if entry.kind == kind]
    if system:
        entries = [entry for entry in entries if system in entry.systems]
    if challenge:
        entries = [entry for entry in entries if challenge in ratings_of(entry.challenge, entry.level)]
    if role:
        entries = [entry for entry in entries if entry.role and _folded(entry.role) == _folded(role)]
    if tag:
        entries = [entry for entry in entries if _folded(tag) in map(_folded, entry.tags)]
    if status in ("bundled", "yours"):
        entries = [entry for entry in entries if entry.bundled == (status == "bundled")]
    elif status == "copy":
        entries = [entry for entry in entries if entry.copy]
    elif status:
        entries = [entry for entry in entries if status_of(entry) == status]
    return entries


class Search:
    """Searches one list again and again, as someone types."""

    def __init__(self, entries: list[Entry]) -> None:
        # Fresh copies lie side by side in memory, which makes going through them several times faster.
        self._steps = [("", entries, [f"{entry.key} " for entry in entries])]

    def __len__(self) -> int:
        return len(self._steps[0][1])

    def matching(self, text: str) -> list[Entry]:
        """Those that hold every word in their title, plural, kind, role or tags, whatever its case or accents."""
        wanted = single_spaced(search_key(text))
        # More letters can only narrow what fewer found, and Backspace returns to an earlier step.
        while not wanted.startswith(self._steps[-1][0]):
            self._steps.pop()
        earlier, entries, keys = self._steps[-1]
        if wanted != earlier:
            for word in wanted[earlier.rfind(" ") + 1 :].split():
                hits = [word in key for key in keys]
                entries, keys = list(compress(entries, hits)), list(compress(keys, hits))
            self._steps.append((wanted, entries, keys))
        return entries


def best_match(entries: list[Entry], text: str) -> int:
    """The position of the first whose title starts with the text, else 0."""
    start = single_spaced(search_key(text))
    return next((position for position, entry in enumerate(entries[:_BEST_AMONG]) if entry.key.startswith(start)), 0)


def ratings_in(entries: list[Entry]) -> list[str]:
    challenges = sorted({entry.challenge for entry in entries if entry.challenge}, key=_CHALLENGE_RANK.__getitem__)
    levels = sorted({entry.level for entry in entries if entry.level is not None})
    pairs = [*((challenge, None) for challenge in challenges), *((None, level) for level in levels)]
    return [rating for pair in pairs for rating in ratings_of(*pair)]


def distinct(words: Iterable[str | None]) -> list[str]:
    """In order, with one spelling of each."""
    spellings = {_folded(word): word for word in sorted(filter(None, set(words)), reverse=True)}
    return [spellings[key] for key in sorted(spellings)]


@lru_cache(maxsize=2**12)
def _folded(word: str) -> str:
    return search_key(word)


def _challenge_rank(entry: Entry) -> int | None:
    """5E's challenge first, and Cypher's level among equals and for those that have only that."""
    if entry.challenge is None and entry.level is None:
        return None
    return _CHALLENGE_RANK.get(entry.challenge or "", len(_CHALLENGE_RANK)) * 100 + min(entry.level or 0, 99)


def _status_rank(entry: Entry) -> int:
    """Those that need attention come first."""
    return [entry.cause is not None, entry.copy, entry.draft, not entry.bundled, True].index(True)


_SORT_KEYS: dict[str, Callable[[Entry], str | int | None]] = {
    "kind": lambda entry: entry.kind,
    "system": lambda entry: " ".join(entry.systems) or None,
    "challenge": _challenge_rank,
    "role": lambda entry: entry.role and _folded(entry.role),
    "tags": lambda entry: _folded(entry.tags[0]) if entry.tags else None,
    "status": _status_rank,
}


def in_order(entries: list[Entry], by: str, *, descending: bool = False) -> list[Entry]:
    """Equals go by title, and those that lack the value come last either way."""
    by_title = sorted(entries, key=attrgetter("order"), reverse=descending and by == "title")
    if by == "title":
        return by_title
    keyed: list[tuple[Any, Entry]] = list(zip(map(_SORT_KEYS[by], by_title), by_title, strict=True))
    having = sorted((pair for pair in keyed if pair[0] is not None), key=itemgetter(0), reverse=descending)
    return [entry for _, entry in having] + [entry for key, entry in keyed if key is None]
