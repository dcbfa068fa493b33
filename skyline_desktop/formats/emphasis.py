"""``**Bold**`` and ``*italics*``, the only markup in an author's text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, Self

from skyline_desktop.formats.escaping import fivetools_text, foundry_text, html_text, markdown_text, paragraphs

_STARS = re.compile(r"\*+")
_LEAD_IN = re.compile(r"(?:^|(?<=\. ))(?:(?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack|Hit):(?!\S)")


class Span(NamedTuple):
    start: int
    end: int
    style: Literal["bold", "italic"]


class Rich(str):
    """A line without its asterisks, which knows where they were. To whatever has no emphasis it is a plain string."""

    spans: tuple[Span, ...]
    """They may nest, but never cross."""

    def __new__(cls, text: str, spans: Iterable[Span] = ()) -> Self:
        made = super().__new__(cls, text)
        made.spans = tuple(spans)
        return made


class Syntax(NamedTuple):
    """How a format writes text, and what it puts before and after emphasis."""

    escape: Callable[[str], str]
    italic: tuple[str, str]
    bold: tuple[str, str]


HTML = Syntax(html_text, ("<i>", "</i>"), ("<b>", "</b>"))
FOUNDRY = Syntax(foundry_text, ("<em>", "</em>"), ("<strong>", "</strong>"))
MARKDOWN = Syntax(markdown_text, ("*", "*"), ("**", "**"))
FIVETOOLS = Syntax(fivetools_text, ("{@i ", "}"), ("{@b ", "}"))


def prose(*texts: str | None) -> tuple[str, ...]:
    """The paragraphs of an author's text, each ``Rich`` if it has emphasis."""
    return tuple(_read(line) if "*" in line else line for line in paragraphs(*texts))


def spans_of(text: str) -> tuple[Span, ...]:
    return text.spans if isinstance(text, Rich) else ()


def run_on(*pieces: str, joint: str = " ") -> str:
    """Joins those that are not empty, and keeps their emphasis."""
    spans, offset = list[Span](), 0
    for piece in filter(None, pieces):
        spans += (Span(start + offset, end + offset, style) for start, end, style in spans_of(piece))
        offset += len(piece) + len(joint)
    text = joint.join(filter(None, pieces))
    return Rich(text, spans) if spans else text


def excerpt(text: str, start: int, end: int) -> str:
    """A slice that keeps its emphasis. It must not start or end with a space."""
    inside = (span for span in spans_of(text) if span.start < end and start < span.end)
    return Rich(text[start:end], (Span(max(s.start, start) - start, min(s.end, end) - start, s.style) for s in inside))


def styled(text: str, syntax: Syntax) -> str:
    """The line escaped, with its emphasis."""
    return _marked(text, spans_of(text), syntax)


def emphasised(paragraph: str, syntax: Syntax) -> str:
    """As ``styled``, with lead-ins such as "Hit:" in italics, as a rule book sets them."""
    own = spans_of(paragraph)
    lead_ins = (Span(*found.span(), "italic") for found in _LEAD_IN.finditer(paragraph))
    free = (lead for lead in lead_ins if not any(span.start < lead.end and lead.start < span.end for span in own))
    return _marked(paragraph, (*own, *free), syntax)


def _marked(text: str, spans: tuple[Span, ...], syntax: Syntax) -> str:
    if not spans:
        return syntax.escape(text)
    opening: dict[int, str] = {}
    closing: dict[int, str] = {}
    for start, end, style in sorted(spans, key=lambda span: (span.start, -span.end)):
        before, after = syntax.bold if style == "bold" else syntax.italic
        opening[start] = opening.get(start, "") + before
        closing[end] = after + closing.get(end, "")
    pieces, done = list[str](), 0
    for at in sorted({*opening, *closing, len(text)}):
        pieces += (_escaped(text[done:at], syntax), closing.get(at, ""), opening.get(at, ""))
        done = at
    return "".join(pieces)


def _escaped(piece: str, syntax: Syntax) -> str:
    """Keeps the spaces at its ends, which escaping strips."""
    core = piece.strip()
    if not core or _LEAD_IN.fullmatch(core):
        return piece
    return piece.replace(core, syntax.escape(core), 1)


def _pairs(line: str) -> Iterator[tuple[int, int, int]]:
    """Where each opening mark and its closing mark start, and their length. The star in 2*3 or "a * b" is text."""
    waiting: list[tuple[int, int]] = []
    for stars in _STARS.finditer(line):
        start, end = stars.span()
        before, after = line[start - 1 : start] or " ", line[end : end + 1] or " "
        if end - start > 3:
            continue
        while waiting and start < end and before != " " and not _in_a_word(after):
            first, last = waiting.pop()
            length = min(2, last - first, end - start)
            yield last - length, start, length
            start += length
            if last - length > first:
                waiting.append((first, last - length))
        if start == stars.start() and after != " " and not _in_a_word(before):
            waiting.append((start, end))


def _in_a_word(character: str) -> bool:
    """Scripts that have no spaces are emphasised in the midst of their letters."""
    return character.isascii() and character.isalnum()


def _read(line: str) -> Rich:
    pairs = list(_pairs(line))
    marks = sorted((at, length) for opening, closing, length in pairs for at in (opening, closing))
    pieces, places, done, dropped = [], {}, 0, 0
    for at, length in marks:
        pieces.append(line[done:at])
        places[at] = at - dropped
        done, dropped = at + length, dropped + length
    spans = (Span(places[start], places[end], "bold" if length == 2 else "italic") for start, end, length in pairs)
    return Rich("".join(pieces) + line[done:], spans)
