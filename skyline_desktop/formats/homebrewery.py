"""A brew for the Homebrewery's V3 renderer."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skyline_desktop.formats.base import MANY_TITLE, Format, Subject, usual_losses
from skyline_desktop.formats.escaping import markdown_text, yaml_string
from skyline_desktop.formats.markdown import score_table, section_paragraphs
from skyline_desktop.formats.sheet import Property, Section, Sheet

# A page has a fixed size and text does not flow on, so length is reckoned here, amply, in lines of one column.
_LINE_CHARACTERS = 52
_COLUMN_LINES = 50
_PAGE_LINES = 2 * _COLUMN_LINES - 4
_TITLE_LINES = 3


class _Piece(NamedTuple):
    text: str
    lines: float


def _lines(text: str) -> int:
    # Each entity prints as one character.
    return 1 + (len(text) - 4 * text.count("&#")) // _LINE_CHARACTERS


def _properties(properties: tuple[Property, ...]) -> Iterator[_Piece]:
    for label, value in properties:
        line = f"**{label}** :: {markdown_text(value)}"
        yield _Piece(line, _lines(line))
    if properties:
        yield _Piece("___", 1)


def _section(section: Section) -> Iterator[_Piece]:
    lead = f"### {section.title}\n"
    for paragraph in section_paragraphs(_page_sized(section)):
        yield _Piece(lead + paragraph, _lines(paragraph) + (0.7 if lead == ":\n" else 2.5))
        lead = ":\n"


def _page_sized(section: Section) -> Section:
    def cut(paragraphs: tuple[str, ...]) -> tuple[str, ...]:
        most = _LINE_CHARACTERS * _COLUMN_LINES
        return tuple(part for each in paragraphs for part in (textwrap.wrap(each, most) if each[most:] else [each]))

    entries = tuple(entry._replace(paragraphs=cut(entry.paragraphs)) for entry in section.entries)
    return section._replace(intro=cut(section.intro), entries=entries)


def _pieces(sheet: Sheet) -> Iterator[_Piece]:
    yield _Piece(f"*{markdown_text(sheet.subtitle)}*\n___" if sheet.subtitle else "\n___", 2)
    yield from _properties(sheet.vitals)
    if sheet.scores:
        yield _Piece(f"{score_table(sheet.scores)}\n___", 4)
    yield from _properties(sheet.details)
    for section in sheet.sections:
        yield from _section(section)
    if sheet.credit:
        yield from _section(Section("credit", "Credit", (), (sheet.credit,)))


def _pages(sheet: Sheet) -> Iterator[str]:
    pages: list[list[_Piece]] = [[]]
    used: float = _TITLE_LINES
    for piece in _pieces(sheet):
        if pages[-1] and used + piece.lines > _PAGE_LINES:
            pages.append([])
            used, piece = _TITLE_LINES, piece._replace(text=piece.text.removeprefix(":\n"))
        pages[-1].append(piece)
        used += piece.lines
    wide = ",wide" if len(pages) > 1 or used > _COLUMN_LINES else ""
    for number, page in enumerate(pages):
        title = f"## {markdown_text(sheet.title)}" + " (continued)" * (number > 0)
        yield "\n".join(("{{monster,frame" + wide, title, *(piece.text for piece in page), "}}"))


def _write(subjects: Iterable[Subject]) -> str:
    sheets = [subject.sheet for subject in subjects]
    # Three backticks in the title would end the metadata early.
    title = yaml_string(sheets[0].title if len(sheets) == 1 else MANY_TITLE).replace("`", "\\x60")
    pages = "\n\n\\page\n\n".join(page for sheet in sheets for page in _pages(sheet))
    return f"```metadata\ntitle: {title}\nrenderer: V3\ntheme: 5ePHB\n```\n\n{pages}\n"


FORMAT = Format(
    ".homebrewery.txt",
    _write,
    usual_losses,
    "In the Homebrewery choose New, then From File, and pick the file. To add it to a brew that you have, paste "
    "everything from the first {{monster line on.",
)
