"""Headed panels of text, as wide as the page, which may run on to the next one."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from skyline_desktop.drawing.book.pieces import Group, Slab
from skyline_desktop.drawing.book.style import DISPLAY, PT, Style
from skyline_desktop.drawing.pages.flow import Columns, Piece, Placed, Text, fill_columns, two_columns
from skyline_desktop.formats.book import Row
from skyline_desktop.formats.emphasis import HTML, emphasised
from skyline_desktop.formats.escaping import html_text

Look = Literal["prose", "framed", "table"]
BAR_POINTS, BAR_TYPE = 11, f"{DISPLAY}; font-weight:700"
CONTINUED = ", continued"
_PADDING, _GUTTER = 7 * PT, 14 * PT
_NAME_PERCENT, _CELL_PADDING = 18, 6 * PT


class Panel:
    """Prose and framed stat blocks have two columns. `asides` stand beside the title: a table's column heads."""

    def __init__(self, style: Style, look: Look, title: str, texts: Sequence[Text], asides: Sequence[str] = ()) -> None:
        self._style, self._look, self._title, self._texts, self._asides = style, look, title, texts, asides
        self._continued = False
        self._cuts: dict[int, tuple[Piece | None, Panel | None]] = {}

    @classmethod
    def of(cls, style: Style, look: Look, title: str, pieces: Sequence[str], aside: str = "") -> "Panel":
        """`pieces` are markup."""
        width = _column_width(style, look)
        if look == "prose" and len(pieces) == 1 and (wide := style.text(pieces[0])).height < 5 * style.em:
            # Too short for two columns.
            return cls(style, "table", title, [wide])
        return cls(style, look, title, [style.text(html, width) for html in pieces], [aside] if aside else [])

    @classmethod
    def table(cls, style: Style, title: str, heads: Sequence[str], rows: Sequence[Row]) -> "Panel":
        return cls(style, "table", title, [style.text(_row_html(style, row)) for row in rows], heads)

    @cached_property
    def whole(self) -> Piece:
        return self._framed(self._columns(float("inf")))

    def cut(self, room: float) -> "tuple[Piece | None, Panel | None]":
        """As much as fits, if that is enough to stand under the title, and the rest."""
        if self._least_height <= room and self.whole.height <= room:
            return self.whole, None
        key = int(room // PT)
        if key not in self._cuts:
            columns = self._columns(key * PT - self._head.height - 2 * self._padding - self._gap)
            self._cuts[key] = (self._framed(columns), self._rest(columns.rest)) if columns.placed else (None, self)
        return self._cuts[key]

    def force(self) -> "tuple[Piece, Panel | None]":
        """For text that no page can hold or divide: better over the edge than never ending."""
        first, *rest = self._texts
        return self._framed(Columns([Placed(first, 0, 0)], first.height, [])), self._rest(rest)

    def _rest(self, texts: Sequence[Text]) -> "Panel | None":
        if not texts:
            return None
        rest = Panel(self._style, self._look, self._title, texts, self._asides)
        rest._continued = True
        return rest

    @cached_property
    def _least_height(self) -> float:
        return sum(text.height for text in self._texts) / 2

    @property
    def _padding(self) -> float:
        return _PADDING if self._look == "framed" else 0

    @property
    def _gap(self) -> float:
        return self._style.em * (0.6 if self._look == "table" else 0.4)

    def _columns(self, room: float) -> Columns:
        if self._look == "table":
            return fill_columns(self._texts, room, [0], self._gap, whole_up_to=self._style.height / 3)
        return two_columns(self._texts, room, _column_width(self._style, self._look) + _GUTTER, self._gap)

    @cached_property
    def _head(self) -> Piece:
        style, scheme = self._style, self._style.scheme
        title = self._title
        if not title:
            return Group([], 0)
        if self._look != "framed":
            return heading(style, title, self._asides, "continued" if self._continued else "")
        if self._continued:
            title += CONTINUED
        ink = scheme.text if scheme.is_plain else scheme.on_accent
        inside = style.width - 2 * _PADDING
        name = style.text(style.line(title, BAR_POINTS, ink, BAR_TYPE), inside)
        room = inside - name.document.idealWidth() - _GUTTER
        aside = style.fitted("".join(self._asides), 8.5, room, "font-style:italic")
        note = style.text(style.line(aside, 8.5, ink, "font-style:italic", "right"), inside)
        height = name.height + 5 * PT
        bar = Slab(style.width, height, scheme.panel, scheme.text) if scheme.is_plain else None
        placed = [Placed(bar or Slab(style.width, height, scheme.accent), 0, 0)]
        placed += (Placed(text, _PADDING, (height - text.height) / 2) for text in (name, note))
        return Group(placed, height)

    def _framed(self, columns: Columns) -> Piece:
        style, scheme, padding = self._style, self._style.scheme, self._padding
        top = self._head.height + max(padding - PT, self._gap)
        height = top + max((y + text.height for text, _, y in columns.placed), default=0) + padding
        placed = [Placed(self._head, 0, 0), *(Placed(text, padding + x, top + y) for text, x, y in columns.placed)]
        if self._look == "framed":
            edge = scheme.text if scheme.is_plain else scheme.border
            placed.insert(0, Placed(Slab(style.width, height, scheme.inset, edge), 0, 0))
        if self._look == "table":
            rule = Slab(style.width, 0.4 * PT, scheme.border)
            placed += (Placed(rule, 0, top + y - self._gap / 2) for _, _, y in columns.placed[1:])
        return Group(placed, height)


def heading(style: Style, title: str, heads: Sequence[str] = (), note: str = "") -> Piece:
    """A section's title over a rule. `heads` stand over a table's columns, and `note` at the right."""
    scheme = style.scheme
    name = style.text(style.line(title, 12, scheme.accent, f"{DISPLAY}; font-weight:700"))
    placed = [Placed(name, 0, 0), Placed(Slab(style.width, 0.8 * PT, scheme.accent), 0, name.height + PT)]
    left = style.width * _NAME_PERCENT / 100
    labels = [(style.line(note, 7.5, scheme.muted, "font-style:italic", "right"), 0.0)]
    for position, head in enumerate(heads):
        x = left + position * (style.width - left) / len(heads) + _CELL_PADDING
        labels.append((style.line(head.upper(), 7.5, scheme.muted, "font-weight:700"), x))
    for html, x in labels:
        text = style.text(html, style.width - x)
        placed.append(Placed(text, x, name.height - text.height - PT))
    return Group(placed, name.height + 2 * PT)


def _column_width(style: Style, look: Look) -> float:
    return (style.width - _GUTTER) / 2 - (_PADDING if look == "framed" else 0)


def _row_html(style: Style, row: Row) -> str:
    """What holds in every game lies on a band under all their columns, and says so."""
    scheme = style.scheme

    def cell(paragraphs: Sequence[str], attributes: str, label: str = "") -> str:
        words = "<br>".join(emphasised(paragraph, HTML) for paragraph in paragraphs)
        look = f"padding:0 {_CELL_PADDING}px; color:{scheme.text.name()}"
        return f'<td {attributes} style="{look}">{label}{words}</td>'

    lines = []
    if any(map(any, row.cells)):
        share = (100 - _NAME_PERCENT) / len(row.cells)
        lines.append("".join(cell(paragraphs, f'width="{share}%"') for paragraphs in row.cells))
    if row.shared and row.cells[1:]:
        band = scheme.track if scheme.is_plain else scheme.selection
        label = f'<b style="font-size:{round(0.8 * style.em)}px; color:{scheme.accent.name()}">BOTH GAMES</b>&nbsp; '
        lines.append(cell(row.shared, f'colspan="{len(row.cells) if lines else 1}" bgcolor="{band.name()}"', label))
    elif not lines:
        lines.append(cell(row.shared, ""))
    name = f'<b style="color:{scheme.accent.name()}">{html_text(row.name)}</b>'
    side = f'width="{_NAME_PERCENT}%" rowspan="{len(lines)}" style="padding-right:{3 * PT}px"'
    lines[0] = f"<td {side}>{name}</td>{lines[0]}"
    return f'<table width="100%" cellspacing="0">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'
