"""Text made plain for reading, which still knows where each character came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

_ALIKE = str.maketrans("−–‒‑‐’‘“”", "-----''\"\"")
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_UNTIDY = re.compile(r"[\s*_\0\xad\u200b]{2,}|[^\S ]|[*_\0\xad\u200bﬀ-ﬄ]")
_SENTENCE_END = re.compile(
    r"(?<!\bft)(?<!\n\d)[.!?][\")]?(?=\s|$)|(?<=\bft)\.(?=\s[A-Z]|$)|\n(?=[A-Z•-]|\d{1,2}[.:] [A-Z])"
)


class Span(NamedTuple):
    start: int
    end: int

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


class Source:
    """``shown`` has no emphasis, and single spaces. ``plain`` is the same in lower case, on one line."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._starts, self._shifts = [0], [0]
        self.shown = _UNTIDY.sub(self._tidied, original).translate(_ALIKE)
        self.plain = self.shown.translate(_LOWER).replace("\n", " ")

    def _tidied(self, found: re.Match[str]) -> str:
        if "\n" in found[0]:
            tidy = "\n"
        elif any(character.isspace() for character in found[0]):
            tidy = " "
        else:
            tidy = _LIGATURES.get(found[0], "")
        shift = self._shifts[-1] + len(found[0]) - len(tidy)
        self._starts.append(found.end() - shift)
        self._shifts.append(shift)
        return tidy

    def in_original(self, span: Span) -> Span:
        return Span(self._position(span.start), self._position(span.end - 1) + 1)

    def _position(self, position: int) -> int:
        return position + self._shifts[bisect_right(self._starts, position) - 1]

    def words(self, span: Span) -> str:
        return self.shown[span.start : span.end].replace("\n", " ")

    def sentences(self) -> Iterator[Span]:
        start = 0
        for end in (*(stop.end() for stop in _SENTENCE_END.finditer(self.shown)), len(self.shown)):
            words = self.plain[start:end]
            if words.strip():
                yield Span(start + len(words) - len(words.lstrip()), start + len(words.rstrip()))
            start = end
