"""A book's page, colours and type."""

import re
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QColor

from skyline_desktop.drawing.pages.booklet import paper_points
from skyline_desktop.drawing.pages.flow import Text, typeset
from skyline_desktop.drawing.pages.record import UNITS_PER_POINT
from skyline_desktop.drawing.pages.typeset import SERIF, Typesetter
from skyline_desktop.drawing.theme import LIGHT, PLAIN, Colors, mixed
from skyline_desktop.drawing.titles import fitted_title
from skyline_desktop.drawing.tokens.painting import role_color
from skyline_desktop.formats.base import Options
from skyline_desktop.formats.escaping import html_text

PT = UNITS_PER_POINT
SIDE, TOP, BOTTOM = 44 * PT, 54 * PT, 46 * PT
USUAL_TYPE = 8.5
DISPLAY = "font-family:" + ",".join(f"'{family}'" for family in SERIF)
# Spaces at which no line ends: those in "fire ×2", "9 (2d8)", "5 ft.", "DC 15" and "REF 15".
_UNBROKEN = re.compile(r" (?=×)|(?<=\d) (?=\(\d+d|ft\.|(?:m|HP|XP|Health)\b)|(?<=[A-Z]{2}) (?=\d)")
_DICE = re.compile(r"\dd\d{1,3} [-+−] \d")
_HYPHEN_FOR_MINUS = re.compile(r"(?<=[\s(])-(?=\d)")
_ENDLESS = 1e6


class Style(NamedTuple):
    """Lengths are in quarter points, but for `points`, the size of the body text."""

    paper: QSizeF
    scheme: Colors
    points: float = USUAL_TYPE

    @classmethod
    def of(cls, options: Options, role: str | None = None) -> "Style":
        """A machine's pages take the colour of its role."""
        paper = paper_points(options.paper) * PT
        if options.book.plain:
            return cls(paper, PLAIN)
        accent = mixed(role_color(role), LIGHT.ink, 0.12)
        tints = {name: mixed(LIGHT.panel, accent, share) for name, share in (("inset", 0.055), ("selection", 0.15))}
        return cls(paper, LIGHT._replace(accent=accent, border=mixed(LIGHT.panel, accent, 0.3), **tints))

    @property
    def width(self) -> float:
        return self.paper.width() - 2 * SIDE

    @property
    def height(self) -> float:
        return self.paper.height() - TOP - BOTTOM

    @property
    def em(self) -> float:
        return self.points * PT

    @property
    def setter(self) -> Typesetter:
        return Typesetter(self.scheme, self.em)

    def text(self, html: str, width: float | None = None) -> Text:
        return typeset(self.setter, _with_figures_set(html), width or self.width)

    def width_of(self, text: str, points: float, css: str = "") -> float:
        """On one line."""
        return self.text(self.line(text, points, self.scheme.text, css), _ENDLESS).document.idealWidth()

    def fitted(self, title: str, points: float, room: float, css: str = "") -> str:
        return fitted_title(title, room, lambda text: self.width_of(text, points, css))

    def line(self, text: str, points: float, color: QColor, css: str = "", align: str = "left") -> str:
        """Markup for a paragraph of plain text."""
        look = f"margin:0; font-size:{round(points * PT)}px; color:{color.name()}; {css}"
        return f'<p align="{align}" style="{look}">{html_text(text)}</p>'

    def title(self, text: str, points: float = 28) -> str:
        return self.line(text, points, self.scheme.accent, f"{DISPLAY}; font-weight:700")


def _with_figures_set(html: str) -> str:
    """With true minus signs, and with each figure on one line."""
    html = _DICE.sub(lambda dice: dice[0].replace(" ", "\xa0").replace("-", "−"), html)
    return _HYPHEN_FOR_MINUS.sub("−", _UNBROKEN.sub("\xa0", html))


def shortened(text: str, most: int) -> str:
    """For display type, of which a page can hold only so much."""
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
