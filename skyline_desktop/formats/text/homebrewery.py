"""A brew for the Homebrewery's V3 renderer."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from skyline_desktop.formats.base import MANY_TITLE, Format, Subject, usual_losses
from skyline_desktop.formats.emphasis import MARKDOWN, excerpt, styled
from skyline_desktop.formats.escaping import markdown_text, yaml_string
from skyline_desktop.formats.sheet import Property, Section, Sheet
from skyline_desktop.formats.text.markdown import score_table, section_paragraphs

# A page has a fixed size and text does not flow on, so length is reckoned here, in lines of one column.
# The figures were fitted to the Homebrewery's own renderer and theme, with a few lines to spare.
_LINE_CHARACTERS = 54
_COLUMN_LINES = 66
_PAGE_LINES = 2 * _COLUMN_LINES
_MOST = _LINE_CHARACTERS * _COLUMN_LINES // 2
_HALF_COLUMN = re.compile(rf"\S.{{0,{_MOST}}}(?<=\S)(?!\S)|\S{{1,{_MOST}}}")
_TITLE_LINES = 3
_GAP_LINES, _HEADING_LINES = 1, 2


class _Piece(NamedTuple):
    text: str
    lines: float


def _lines(markdown: str) -> int:
    shown = html.unescape(markdown.replace("*", ""))
    return 1 + int(sum(map(_width, shown)) // _LINE_CHARACTERS)


@cache
def _width(character: str) -> float:
    """In letters of ordinary text. The theme's font has only Latin ones, and others come from a wider font."""
    if unicodedata.east_asian_width(character) in "WF":
        return 2.5
    return (1.35 if character.isupper() else 1) * (1 if character.isascii() else 1.3)


def _properties(properties: tuple[Property, ...]) -> Iterator[_Piece]:
    for label, value in properties:
        line = f"**{label}** :: {styled(value, MARKDOWN)}"
        yield _Piece(line, _lines(line))
    if properties:
        yield _Piece("___", 1)


def _section(section: Section) -> Iterator[_Piece]:
    lead = f"### {section.title}\n"
    for paragraph in section_paragraphs(_page_sized(section)):
        yield _Piece(lead + paragraph, _lines(paragraph) + (_GAP_LINES if lead == ":\n" else _HEADING_LINES))
        lead = ":\n"


def _page_sized(section: Section) -> Section:
    def cut(paragraphs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(excerpt(each, *part.span()) for each in paragraphs for part in _HALF_COLUMN.finditer(each))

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
        title = f"## {markdown_text(sheet.title)}" + (" (continued)" if number else "")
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
