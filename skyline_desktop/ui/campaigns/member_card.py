"""One member of the party as it stands, or one body of a flexbot that has split."""

import re

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from skyline_desktop.drawing.theme import colors, mixed
from skyline_desktop.drawing.tokens.painting import token_image
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.play.campaigns.care import care_examples
from skyline_desktop.play.campaigns.words import card_of
from skyline_desktop.ui.widgets import NameLabel, button, column, label, named, row, tool, tooltip

_TOKEN = 40
_BETWEEN_BARS = 8


class Bars(QWidget):
    """Side by side, and all worded alike: in full, or without their maximums where that would not fit."""

    def __init__(self, bars: dict[str, Health]) -> None:
        super().__init__()
        self._bars = bars
        self._in_full = [f"{title} {each.left}/{each.full}".strip() for title, each in bars.items()]
        self.setAccessibleName(", ".join(self._in_full))
        self.setToolTip(tooltip(self.accessibleName()))
        self.setFixedHeight(self.fontMetrics().height() + 8)

    def _spare(self, texts: list[str]) -> int:
        return self.width() - sum(map(self.fontMetrics().horizontalAdvance, texts)) - _BETWEEN_BARS * (len(texts) - 1)

    @property
    def shown(self) -> list[str]:
        if self._spare(self._in_full) >= 0:
            return self._in_full
        return [f"{title} {each.left}".strip() for title, each in self._bars.items()]

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, texts, left = colors(), self.shown, 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for text, health in zip(texts, self._bars.values(), strict=True):
                width = self.fontMetrics().horizontalAdvance(text) + self._spare(texts) / len(texts)
                share, track = health.left / max(1, health.full), QRectF(left, self.height() - 6, width, 5)
                painter.setPen(scheme.text)
                painter.drawText(QRectF(left, 0, width, self.height()), Qt.AlignmentFlag.AlignTop, text)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(mixed(scheme.inset, scheme.muted, 0.25))
                painter.drawRoundedRect(track, 2.5, 2.5)
                painter.setBrush(scheme.health if share > 0.5 else scheme.warning)
                painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * width, 0), 2.5, 2.5)
                left += width + _BETWEEN_BARS


def _unbroken(text: str) -> str:
    """A figure stays on the line of its name."""
    return re.sub(" (?=[0-9·])", "\N{NO-BREAK SPACE}", text)


class _Token(QWidget):
    def __init__(self, body: Combatant) -> None:
        super().__init__()
        self._body = body
        self.setFixedSize(_TOKEN, _TOKEN)

    def paintEvent(self, event: QPaintEvent) -> None:
        image = token_image(self._body, round(_TOKEN * self.devicePixelRatio()), colors().health)
        QPainter(self).drawImage(self.rect(), image)


class MemberCard(QFrame):
    sheet_requested = Signal()
    menu_requested = Signal()

    def __init__(self, body: Combatant, detached_from: str = "") -> None:
        super().__init__()
        self.setProperty("inset", True)
        self.said = card = card_of(body, detached_from)
        self.name, self.bars = NameLabel(card.name), Bars(card.bars)
        self.care = named(QLineEdit(self, placeholderText="Heal…"), f"Heal {card.name}", chip=True)
        self.care.setFixedWidth(self.fontMetrics().horizontalAdvance("5 + 1 wound") + 14)
        self.care.setToolTip(tooltip(f"What is regained, or a condition to end: {care_examples(body)}. Then Enter."))
        self.sheet = tool("edit", f"{card.name}'s sheet", self.sheet_requested.emit)
        self.more = tool("more", f"More for {card.name}", self.menu_requested.emit)
        for each in (self.sheet, self.more):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.update_button = button("Update from the library", tip="Its stat block there has changed. Harm stays.")
        top = row(self.name, self.sheet, self.more, spacing=0)
        top.setStretch(0, 1)
        heading = column(top, spacing=0)
        if card.subtitle:
            heading.addWidget(label(_unbroken(card.subtitle), "muted", wrap=True))
        words = column(spacing=2)
        for text, role in ((card.troubles, "warning"), (card.supplies, "muted"), (card.rests, "muted")):
            if text:
                words.addWidget(label(text, role, wrap=True))
        words.addStretch()
        foot = row(words, column(self.care, None))
        foot.setStretch(0, 1)
        head = row(column(_Token(body), None), heading, spacing=10)
        self.setLayout(column(head, self.bars, foot, self.update_button, margin=8, spacing=4))
        self.bars.setHidden(not card.bars)
        self.update_button.hide()
