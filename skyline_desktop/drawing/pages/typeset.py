"""A sheet as Qt's rich text, the same in the window, in a picture and on paper."""

import re
from collections.abc import Iterable

from PySide6.QtGui import QFont

from skyline_desktop.drawing.theme import Colors
from skyline_desktop.formats.emphasis import HTML, styled
from skyline_desktop.formats.escaping import html_text
from skyline_desktop.formats.sheet import Property, Section, Sheet
from skyline_desktop.formats.text.web_page import entry_html

SERIF = ("Georgia", "Noto Serif", "Cambria", "DejaVu Serif")
_LONG_WORD = re.compile(r"(?<![^\s>])[^\s<>]{200,}")
_SYLLABLE = re.compile(r"(?:&#?\w+;|.){1,20}")


def breakable(html: str) -> str:
    """Lets a line end inside a huge word, such as pasted base 64. Qt would take seconds to wrap it."""
    return _LONG_WORD.sub(lambda word: "\u200b".join(_SYLLABLE.findall(word[0])), html)


class Typesetter:
    """``size`` is the body text's, in pixels of the device that the text is laid out for."""

    def __init__(self, scheme: Colors, size: float) -> None:
        self.scheme, self.size = scheme, size
        self.ink, self.accent, self.muted = scheme.text.name(), scheme.accent.name(), scheme.muted.name()
        self.line, self.tint = scheme.border.name(), scheme.selection.name()

    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(round(self.size))
        return font

    def px(self, ems: float) -> str:
        return f"{max(1, round(ems * self.size))}px"

    def whole(self, sheet: Sheet) -> str:
        return breakable(self.heading(sheet) + "".join(self.body(sheet)))

    def body(self, sheet: Sheet) -> list[str]:
        """All under the heading, in pieces that may go in different columns."""
        pieces = self.figures(sheet)
        for section in sheet.sections:
            pieces += self.section(section)
        return [*pieces, self.small_print(sheet.credit)] if sheet.credit else pieces

    def heading(self, sheet: Sheet, aside: str = "") -> str:
        """``aside`` is markup for the right-hand end."""
        title = f'<p style="margin:0; {self._display(1.75)} font-weight:700">{html_text(sheet.title)}</p>'
        subtitle = f'<p style="margin:0; color:{self.muted}"><i>{html_text(sheet.subtitle)}</i></p>'
        return self._ruled(title + (subtitle if sheet.subtitle else ""), 0.15, 0, aside)

    def figures(self, sheet: Sheet) -> list[str]:
        return list(filter(None, (self._lines(sheet.vitals), self._scores(sheet.scores), self._lines(sheet.details))))

    def section(self, section: Section) -> list[str]:
        """The title stays with the first piece."""
        pieces = [self.paragraph(styled(line, HTML)) for line in section.intro]
        pieces += (self.paragraph(html) for entry in section.entries for html in entry_html(entry))
        return [self.title(section.title) + "".join(pieces[:1]), *pieces[1:]]

    def title(self, text: str) -> str:
        return self._ruled(f'<p style="margin:0; {self._display(1.25)}">{html_text(text)}</p>', 0.06, 0.7)

    def paragraph(self, html: str) -> str:
        return f'<p style="margin:{self.px(0.4)} 0 0 0; color:{self.ink}">{html}</p>'

    def small_print(self, text: str) -> str:
        style = f"margin:{self.px(0.9)} 0 0 0; font-size:{self.px(0.82)}; color:{self.muted}"
        return f'<p style="{style}">{styled(text, HTML)}</p>'

    def _display(self, ems: float) -> str:
        families = ",".join(f"'{family}'" for family in SERIF)
        return f"font-family:{families}; font-size:{self.px(ems)}; color:{self.accent};"

    def _ruled(self, html: str, thickness: float, above: float, aside: str = "") -> str:
        """Qt draws a coloured rule only as the border of a table's cell."""
        cell = f"border-bottom:{self.px(thickness)} solid {self.accent}; padding-bottom:{self.px(0.15)}"
        aside = (
            aside and f'<td width="38%" align="right" valign="bottom" style="{cell}; color:{self.muted}">{aside}</td>'
        )
        return (
            f'<table width="100%" cellspacing="0" style="border-collapse:collapse; margin-top:{self.px(above)}">'
            f'<tr><td style="{cell}">{html}</td>{aside}</tr></table>'
        )

    def _lines(self, properties: Iterable[Property]) -> str:
        lines = "<br>".join(
            f'<b style="color:{self.accent}">{html_text(label)}</b> {styled(value, HTML)}'
            for label, value in properties
        )
        return self.paragraph(lines) if lines else ""

    def _scores(self, scores: tuple[Property, ...]) -> str:
        cells = "".join(
            f'<td align="center" width="{100 / len(scores):.2f}%" style="padding:{self.px(0.25)} 0; color:{self.ink}">'
            f'<b style="color:{self.accent}">{html_text(label)}</b><br>{html_text(value)}</td>'
            for label, value in scores
        )
        table = f'<table width="100%" cellspacing="0" bgcolor="{self.tint}" style="margin-top:{self.px(0.5)}">'
        return f"{table}<tr>{cells}</tr></table>" if cells else ""
