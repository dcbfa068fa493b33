"""Creatures have no diagram, so they follow one another down two columns."""

from collections.abc import Sequence
from typing import NamedTuple

from skyline_desktop.drawing.book.articles import Article, figures_html, lore_html, named_system, title_html
from skyline_desktop.drawing.book.paging import Page
from skyline_desktop.drawing.book.panels import CONTINUED
from skyline_desktop.drawing.book.pieces import Group
from skyline_desktop.drawing.book.style import PT, Style
from skyline_desktop.drawing.pages.flow import Columns, Placed, Text, fill_columns, two_columns
from skyline_desktop.formats.book import CHAPTERS
from skyline_desktop.formats.sheet import Sheet

_GUTTER = 18 * PT
_KEPT_WHOLE = 0.42
# Shares of a page's height. Shorter columns throughout are better than a last page that is nearly empty.
_DEPTHS = (1, 0.98, 0.96, 0.94, 0.92, 0.9)


class Creature(NamedTuple):
    """Its texts, each with the stat block that it carries on, or None if it starts something."""

    article: Article
    texts: list[tuple[Text, Sheet | None]]

    @classmethod
    def of(cls, article: Article) -> "Creature":
        """The first text holds its name, its lore and its figures, so that they stay together."""
        style, pieces = article.style, list[tuple[str, Sheet | None]]()
        for sheet in article.sheets:
            body, count = figures_html(style, sheet), len(style.setter.figures(sheet))
            pieces.append((_bar(style, sheet) + _subtitle(style, sheet) + "".join(body[:count]), None))
            pieces += ((html, sheet) for html in body[count:])
        # Qt drops the top margin of a document's first paragraph.
        space = f'<p style="margin:0; font-size:{9 * PT}px">&nbsp;</p>'
        opening = [space + title_html(article, style, 17), *lore_html(article, style), pieces[0][0]]
        width = _column_width(style)
        first = [style.text("".join(opening), width)]
        if first[0].height > _KEPT_WHOLE * style.height:
            first = [style.text(html, width) for html in opening]
        rest = ((style.text(html, width), sheet) for html, sheet in pieces[1:])
        return cls(article, [*((text, None) for text in first), *rest])


def _column_width(style: Style) -> float:
    return (style.width - _GUTTER) / 2


def _bar(style: Style, sheet: Sheet, note: str = "") -> str:
    scheme, bold = style.scheme, "font-weight:700"
    ground, ink = (scheme.track, scheme.text) if scheme.is_plain else (scheme.accent, scheme.on_accent)
    title = named_system(style, sheet, style.points, _column_width(style) - 8 * PT, bold)
    name = style.line(title + note, style.points, ink, bold)
    return (
        f'<table width="100%" cellspacing="0" bgcolor="{ground.name()}" style="margin-top:{5 * PT}px">'
        f'<tr><td style="padding:{PT}px {4 * PT}px">{name}</td></tr></table>'
    )


def _subtitle(style: Style, sheet: Sheet) -> str:
    look = f"font-style:italic; margin-top:{2 * PT}px"
    return style.line(sheet.subtitle, style.points, style.scheme.muted, look) if sheet.subtitle else ""


def creature_pages(creatures: Sequence[Creature]) -> tuple[list[Page], list[int]]:
    """Also gives the position of each creature's first page."""
    if not creatures:
        return [], []
    style = creatures[0].article.style
    for depth in _DEPTHS:
        filled = _fill(style, creatures, depth * style.height)
        if filled[-1].height > 0.6 * style.height:
            break
    else:
        filled = _fill(style, creatures, style.height)
    owners = {id(text.document): position for position, each in enumerate(creatures) for text, _ in each.texts}
    pages, starts = list[Page](), dict[int, int]()
    for columns in filled:
        documents = (id(text.document) for text, _, _ in columns.placed if isinstance(text, Text))
        present = dict.fromkeys(owners[each] for each in documents if each in owners)
        for position in present:
            starts.setdefault(position, len(pages))
        names = [creatures[position].article.sheet.title for position in present]
        pages.append(Page(style, [Group(columns.placed, columns.height)], CHAPTERS["creature"], names))
    return pages, list(starts.values())


def _fill(style: Style, creatures: Sequence[Creature], room: float) -> list[Columns]:
    """A page that starts in the middle of a stat block says whose it is."""
    texts = [text for each in creatures for text, _ in each.texts]
    carried_on = {id(text.document): sheet for each in creatures for text, sheet in each.texts}
    filled, second, gap = [], (style.width + _GUTTER) / 2, 0.3 * style.em
    while texts:
        sheet = carried_on[id(texts[0].document)]
        head = [style.text(_bar(style, sheet, CONTINUED), _column_width(style))] if sheet else []
        columns = fill_columns([*head, *texts], room, (0, second), gap, whole_up_to=_KEPT_WHOLE * style.height)
        if not columns.rest:
            even = two_columns([*head, *texts], room, second, gap, whole_up_to=_KEPT_WHOLE * style.height)
            columns = columns if even.rest else even
        if len(columns.placed) <= len(head):
            # No page can hold or divide it: better over the edge than never ending.
            columns = Columns([Placed(texts[0], 0, 0)], texts[0].height, texts[1:])
        texts = columns.rest
        filled.append(columns._replace(height=max(y + text.height for text, _, y in columns.placed), rest=[]))
    return filled
