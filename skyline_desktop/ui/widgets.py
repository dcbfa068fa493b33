"""Small widgets that every screen uses. Users' text stays text in all of them."""

from collections.abc import Callable
from textwrap import fill
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from skyline_desktop.drawing.icons import icon
from skyline_desktop.drawing.names import fitted_name

W = TypeVar("W", bound=QWidget)
Piece = QWidget | QLayout | None
"""None is a stretch."""
_TOOLTIP_COLUMNS = 80
_LEAST_LETTERS = 8
_WORD_JOINER = "\u2060"

Index = QModelIndex | QPersistentModelIndex
"""What Qt hands to a model, a view or a delegate."""


def label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    """``role`` is heading, title, muted, warning or danger."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    if role:
        made.setProperty("role", role)
    return made


class NameLabel(QLabel):
    """A name in bold. It gives way where room is short, and shows as much as fits."""

    def __init__(self, name: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setText(name)
        self.setToolTip(tooltip(name))
        font = self.font()
        font.setBold(True)
        self.setFont(font)

    def minimumSizeHint(self) -> QSize:
        whole = super().minimumSizeHint()
        return QSize(min(whole.width(), _LEAST_LETTERS * self.fontMetrics().averageCharWidth()), whole.height())

    def shown_text(self) -> str:
        return fitted_name(self.text(), self.contentsRect().width(), self.fontMetrics().horizontalAdvance)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())


def tooltip(text: str) -> str:
    """Plain text for ``setToolTip``, which would otherwise read markup in it.

    Escaping would need markup around it, and screen readers read a tooltip out as it is. An invisible character after
    each sign that could start markup leaves Qt nothing to recognise.
    """
    wrapped = "\n".join(fill(line, _TOOLTIP_COLUMNS, break_on_hyphens=False) for line in text.splitlines())
    return wrapped.replace("<", f"<{_WORD_JOINER}").replace("&lt;", f"&{_WORD_JOINER}lt;")


def literal(text: str) -> str:
    """Text for a button, tab or menu, where ``&`` would otherwise mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def button(
    text: str,
    pressed: Callable[[], object] | None = None,
    *,
    icon_name: str | None = None,
    tip: str = "",
    primary: bool = False,
) -> QPushButton:
    made = QPushButton(literal(text))
    made.setAccessibleName(text or tip)
    made.setToolTip(tooltip(tip))
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name))
    if primary:
        made.setProperty("primary", True)
    if pressed:
        made.clicked.connect(pressed)
    return made


def _filled(layout: QBoxLayout, pieces: tuple[Piece, ...], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for piece in pieces:
        if piece is None:
            layout.addStretch()
        elif isinstance(piece, QLayout):
            layout.addLayout(piece)
        else:
            layout.addWidget(piece)


def row(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, pieces, margin, spacing)
    return layout


def column(*pieces: Piece, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, pieces, margin, spacing)
    return layout


def panel(layout: QLayout) -> QFrame:
    """A rounded card."""
    frame = QFrame()
    frame.setProperty("panel", True)
    frame.setLayout(layout)
    return frame


def ask(parent: QWidget, question: str, *answers: str) -> str | None:
    """A modal question with Cancel added. Never use it in the course of play."""
    box = QMessageBox(QMessageBox.Icon.Question, "Skyline Desktop", "", QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = [box.addButton(literal(answer), QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next((answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), None)


def shortened(text: str, most: int) -> str:
    """To so many letters. It keeps its start, and the number of one of a pack."""
    return fitted_name(text, most, len)


def tool(icon_name: str, tip: str, pressed: Callable[[], object]) -> QToolButton:
    """A small button that leaves the keyboard's focus where it is."""
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setAccessibleName(tip)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.clicked.connect(pressed)
    return made


def named(widget: W, name: str, **properties: object) -> W:
    """Gives it its accessible name, and any other Qt properties."""
    widget.setAccessibleName(name)
    for key, value in properties.items():
        widget.setProperty(key, value)
    return widget


class AfterFirstPaint(QObject):
    """Does something once the widget has been seen. A plain timer could come due before the paint, and hold it up."""

    def __init__(self, widget: QWidget, then: Callable[[], object], wait_ms: int = 0) -> None:
        super().__init__(widget)
        self._timer = QTimer(self, singleShot=True, interval=wait_ms)
        self._timer.timeout.connect(then)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self._timer.start()
        return False
