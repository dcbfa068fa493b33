"""Finds a finding's words in the text that was imported, whose lines and dashes may differ."""

import re

from skyline_desktop.formats.prose.source import Source, Span
from skyline_desktop.formats.review.findings import Finding
from skyline_desktop.statblocks.vocabulary import Document

_LONGEST = 120


def marks_in(text: str, documents: list[Document], findings: list[list[Finding]]) -> list[list[Span | None]]:
    """For each stat block in the text, in order, where each of its findings is."""
    source = Source(text)
    marks, start = [], 0
    for document, found in zip(documents, findings, strict=True):
        named = _find(source, document["title"], start)
        start = named.end if named else start
        spans = (_mark(source, document, finding, start) for finding in found)
        marks.append([span and source.in_original(span) for span in spans])
    return marks


def _mark(source: Source, document: Document, finding: Finding, start: int) -> Span | None:
    if finding.kind == "language":
        return None
    action = next((each for each in document.get("actions", ()) if each.get("id") == finding.action), None)
    text = action["dnd5e"]["text"] if action else ""
    opening = _find(source, f"{finding.title}. {text[:20]}", start) or _find(source, text[:40] or finding.title, start)
    position = opening.start if opening else start
    # The same dice may come earlier in the action, where they were understood.
    span = None
    for _ in range(1 + text[: finding.span.start].count(finding.words)):
        span = _find(source, finding.words.rpartition("“")[2].partition("”")[0], position)
        position = span.end if span else position
    return span


def _find(source: Source, words: str, start: int) -> Span | None:
    characters = Source(words[:_LONGEST]).plain.replace(" ", "")
    found = re.compile(" ?".join(map(re.escape, characters))).search(source.plain, start) if characters else None
    return Span(*found.span()) if found else None
