"""A brew for the Homebrewery's V3 renderer."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from skyline_desktop.formats.base import MANY_TITLE, Book, Format, Subject
from skyline_desktop.formats.book import CHAPTERS, blurb, book_losses, credit_section, sheets_of
from skyline_desktop.formats.emphasis import MARKDOWN, excerpt, styled
from skyline_desktop.formats.escaping import markdown_text, one_line, yaml_string
from skyline_desktop.formats.sheet import Property, Section, Sheet
from skyline_desktop.formats.text.markdown import score_table, section_paragraphs
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES

# A page has a fixed size and text does not flow on, so length is reckoned here, in lines of one column.
# The figures were fitted to the Homebrewery's own renderer and theme, with a few lines to spare.
_LINE_CHARACTERS = 54
_COLUMN_LINES = 66
_PAGE_LINES = 2 * _COLUMN_LINES
_MOST = _LINE_CHARACTERS * _COLUMN_LINES // 2
_HALF_COLUMN = re.compile(rf"\S.{{0,{_MOST}}}(?<=\S)(?!\S)|\S{{1,{_MOST}}}")
_TITLE_LINES = 3
_SAID_ONCE = ("description", "notes", "loot")
_CONTENTS_ROWS = 72
_PLAIN = "```css\n.page, .page .monster { background: white !important; }\n```\n\n"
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


def _paged(pieces: Iterable[_Piece]) -> list[list[_Piece]]:
    pages: list[list[_Piece]] = [[]]
    used: float = _TITLE_LINES
    for piece in pieces:
        if pages[-1] and used + piece.lines > _PAGE_LINES:
            pages.append([])
            used, piece = _TITLE_LINES, piece._replace(text=piece.text.removeprefix(":\n"))
        pages[-1].append(piece)
        used += piece.lines
    return pages


def _pages(sheet: Sheet) -> Iterator[str]:
    pages = _paged(_pieces(sheet))
    used = _TITLE_LINES + sum(piece.lines for piece in pages[0])
    wide = ",wide" if len(pages) > 1 or used > _COLUMN_LINES else ""
    for number, page in enumerate(pages):
        title = f"## {markdown_text(sheet.title)}" + (" (continued)" if number else "")
        yield "\n".join(("{{monster,frame" + wide, title, *(piece.text for piece in page), "}}"))


def _block_pages(sheets: list[Sheet], *, credited: bool) -> Iterator[str]:
    for sheet in sheets:
        title = f"{sheet.title} ({SYSTEM_TITLES[sheet.system]})" if len(sheets) > 1 else sheet.title
        sections = tuple(each for each in sheet.sections if sheet is sheets[0] or each.key not in _SAID_ONCE)
        yield from _pages(sheet._replace(title=title, sections=sections, credit=sheet.credit if credited else ""))


def _book_pages(book: Book, blocks: list[list[Sheet]]) -> Iterator[str]:
    """A cover, contents, the stat blocks in chapters, and credits."""
    title = markdown_text(book.title)
    author = f"## {markdown_text(book.author)}\n" if book.author.strip() else ""
    yield f"{{{{insideCover}}}}\n\n# {title}\n{author}___\n\n{{{{footnote {markdown_text(blurb(blocks))}}}}}"
    chapters = {kind: [sheets for sheets in blocks if sheets[0].kind == kind] for kind in CHAPTERS}
    chapters = {kind: chapter for kind, chapter in chapters.items() if chapter}
    first = 2 + math.ceil((len(blocks) + len(chapters) + 1) / _CONTENTS_ROWS)
    rows, pages = [], list[str]()

    def list_next_page(name: str, lead: str) -> None:
        number = first + len(pages)
        rows.append(f"{lead} [{{{{ {markdown_text(name)}}}}}{{{{ {number}}}}}](#p{number})")

    for kind, chapter in chapters.items():
        list_next_page(CHAPTERS[kind], "- ###")
        for sheets in chapter:
            list_next_page(sheets[0].title, "- ####")
            pages += _block_pages(sheets, credited=False)
    section = credit_section(book, [sheets[0] for sheets in blocks])
    list_next_page(section.title, "- ###")
    pages += ("\n".join(piece.text for piece in page) for page in _paged(_section(section)))
    contents = (
        "\n".join(("{{toc,wide", "# Contents", *rows[start : start + _CONTENTS_ROWS], "}}"))
        for start in range(0, len(rows), _CONTENTS_ROWS)
    )
    yield from (f"{page}\n\n{{{{pageNumber,auto}}}}\n{{{{footnote {title}}}}}" for page in (*contents, *pages))


def _write(subjects: Iterable[Subject]) -> str:
    book, blocks = Book(), []
    for subject in subjects:
        book = subject.options.book
        blocks.append(sheets_of(subject))
    if not blocks:
        return ""
    name = blocks[0][0].title if len(blocks) == 1 else MANY_TITLE
    # Three backticks in the title would end the metadata early.
    title = yaml_string(one_line(book.title) or name).replace("`", "\\x60")
    if book.title.strip():
        pages = _book_pages(book, blocks)
    else:
        pages = (page for sheets in blocks for page in _block_pages(sheets, credited=True))
    text = "\n\n\\page\n\n".join(pages)
    return f"```metadata\ntitle: {title}\nrenderer: V3\ntheme: 5ePHB\n```\n\n{_PLAIN if book.plain else ''}{text}\n"


FORMAT = Format(
    ".homebrewery.txt",
    _write,
    book_losses,
    "In the Homebrewery choose New, then From File, and pick the file. To add it to a brew that you have, paste "
    "everything from the first {{monster line on.",
    binding="if_titled",
)
