"""Creatures have no diagram, so they follow one another down two columns."""

from collections.abc import Sequence

from skyline_desktop.drawing.book.articles import Article, figures_html, lore_html, named_system, title_html
from skyline_desktop.drawing.book.paging import Page
from skyline_desktop.drawing.book.pieces import Group
from skyline_desktop.drawing.book.style import PT, Style
from skyline_desktop.drawing.pages.flow import Columns, Placed, Text, fill_columns, two_columns
from skyline_desktop.formats.book import CHAPTERS
from skyline_desktop.formats.sheet import Sheet

_GUTTER = 18 * PT
_KEPT_WHOLE = 0.33
# Shares of a page's height. Shorter columns throughout are better than a last page that is nearly empty.
_DEPTHS = (1, 0.98, 0.96, 0.94, 0.92, 0.9)


def creature_texts(article: Article) -> list[Text]:
    """The first holds its name, its lore and the start of its figures, so that they stay together."""
    style, pieces = article.style, list[str]()
    for sheet in article.sheets:
        first, *rest = figures_html(style, sheet) or [""]
        pieces += (_system_bar(style, sheet) + first, *rest)
    # Qt drops the top margin of a document's first paragraph.
    space = f'<p style="margin:0; font-size:{6 * PT}px">&nbsp;</p>'
    opening = [space + title_html(article, style, 17), *lore_html(article, style), pieces[0]]
    width = (style.width - _GUTTER) / 2
    together = style.text("".join(opening), width)
    if together.height > _KEPT_WHOLE * style.height:
        return [style.text(html, width) for html in (*opening, *pieces[1:])]
    return [together, *(style.text(html, width) for html in pieces[1:])]


def _system_bar(style: Style, sheet: Sheet) -> str:
    scheme = style.scheme
    ground, ink = (scheme.track, scheme.text) if scheme.is_plain else (scheme.accent, scheme.on_accent)
    name = style.line(named_system(sheet), style.points, ink, "font-weight:700")
    subtitle = style.line(sheet.subtitle, style.points, scheme.muted, f"font-style:italic; margin-top:{2 * PT}px")
    return (
        f'<table width="100%" cellspacing="0" bgcolor="{ground.name()}" style="margin-top:{5 * PT}px">'
        f'<tr><td style="padding:{PT}px {4 * PT}px">{name}</td></tr></table>{subtitle if sheet.subtitle else ""}'
    )


def creature_pages(creatures: Sequence[tuple[Article, list[Text]]]) -> tuple[list[Page], list[int]]:
    """Also gives the position of each creature's first page."""
    if not creatures:
        return [], []
    style = creatures[0][0].style
    texts = [text for _, own in creatures for text in own]
    for depth in _DEPTHS:
        filled = _fill(style, texts, depth * style.height)
        if filled[-1].height > 0.6 * style.height:
            break
    else:
        filled = _fill(style, texts, style.height)
    owners = {id(text.document): position for position, (_, own) in enumerate(creatures) for text in own}
    pages, starts = list[Page](), dict[int, int]()
    for columns in filled:
        present = dict.fromkeys(owners[id(text.document)] for text, _, _ in columns.placed if isinstance(text, Text))
        for position in present:
            starts.setdefault(position, len(pages))
        names = [creatures[position][0].sheet.title for position in present]
        pages.append(Page(style, [Group(columns.placed, columns.height)], CHAPTERS["creature"], names))
    return pages, list(starts.values())


def _fill(style: Style, texts: list[Text], room: float) -> list[Columns]:
    filled, second, gap = [], (style.width + _GUTTER) / 2, 0.3 * style.em
    while texts:
        columns = fill_columns(texts, room, (0, second), gap, whole_up_to=_KEPT_WHOLE * style.height)
        if not columns.rest:
            even = two_columns(texts, room, second, gap, whole_up_to=_KEPT_WHOLE * style.height)
            columns = columns if even.rest else even
        if not columns.placed:
            # No page can hold or divide it: better over the edge than never ending.
            columns = Columns([Placed(texts[0], 0, 0)], texts[0].height, texts[1:])
        texts = columns.rest
        filled.append(columns._replace(height=max(y + text.height for text, _, y in columns.placed), rest=[]))
    return filled
