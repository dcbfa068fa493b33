"""Finds the stat blocks that a typed name means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Protocol, TypeVar

from skyline_desktop.statblocks.vocabulary import System, search_key

# What it takes to offer a bundled creature by the start of its name: "Bo" is a player, not the Boar.
_FEWEST_LETTERS = {"creature": 4}


class Listed(Protocol):
    """A stat block in the library."""

    @property
    def title(self) -> str: ...
    @property
    def plural(self) -> str | None: ...
    @property
    def variants(self) -> tuple[str, ...]: ...
    @property
    def kind(self) -> str: ...
    @property
    def systems(self) -> tuple[System, ...]: ...
    @property
    def bundled(self) -> bool: ...
    @property
    def key(self) -> str:
        """Searchable text, starting with the title and a line break."""


L = TypeVar("L", bound=Listed)


def matches(name: str, library: Sequence[L], most: int = 6, *, guess: bool = True) -> list[tuple[L, str | None]]:
    """The best stat blocks for a name, each with the variant that was asked for. ``guess`` allows for a slip."""
    words = re.findall(r"[^\W_]+", search_key(name))
    stems = {word[: max(3, len(word) - 3)] for word in words}
    ranked: list[tuple[int, int, int, L, str | None]] = []
    for listed in library:
        if any(stem in listed.key for stem in stems) and (fit := _fit(words, listed)):
            if fit[0] and listed.bundled and len(name) < _FEWEST_LETTERS.get(listed.kind, 0):
                continue
            ranked.append((fit[0], len(listed.title), len(ranked), listed, fit[1]))
    if guess and not ranked and len(typed := " ".join(words)) > 4:
        alike = {listed.key.partition("\n")[0]: listed for listed in reversed(library) if listed.key[:2] == typed[:2]}
        return [(alike[title], None) for title in get_close_matches(typed, alike, n=2, cutoff=0.8)]
    return [(listed, variant) for _, _, _, listed, variant in sorted(ranked, key=lambda each: each[:3])[:most]]


def _fit(words: Sequence[str], listed: Listed) -> tuple[int, str | None] | None:
    title = re.findall(r"[^\W_]+", listed.key.partition("\n")[0])
    plural = re.findall(r"[^\W_]+", search_key(listed.plural or ""))
    stray = [word for word in words if not any(_names(word, each) for each in (*title, *plural))]
    variant = None
    if stray:
        fitting = (
            each
            for each in listed.variants
            if all(any(part.startswith(word) for part in re.findall(r"[^\W_]+", search_key(each))) for word in stray)
        )
        variant = next(fitting, None)
        if variant is None or len(stray) == len(words):
            return None
    named = [word for word in words if word not in stray]
    whole = named == plural or (
        len(named) == len(title)
        and all(word.startswith(each[:-1]) and len(word) >= len(each) for word, each in zip(named, title, strict=True))
    )
    if whole:
        return 0, variant
    starts_alike = title and _names(named[0], title[0])
    return (1 if starts_alike else 2), variant


def _names(word: str, title_word: str) -> bool:
    """Its first letters, or an English plural of it."""
    return title_word.startswith(word) or word in (
        f"{title_word}s",
        f"{title_word}es",
        f"{title_word[:-1]}ies",
        f"{title_word[:-1]}ves",
    )
