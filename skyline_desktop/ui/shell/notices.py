"""The bar at the foot of the window. It tells and offers, and never blocks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.ui.accessibility import announce
from skyline_desktop.ui.shell.workspace import Notice
from skyline_desktop.ui.widgets import button, column, label, row

_MOST_SHOWN = 3
_INFO_LASTS_MS = 7000
_LONGEST = 600


def _cut_short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


class NoticeStrip(QFrame):
    def __init__(self, notice: Notice, parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = notice
        self.setProperty("panel", True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        role = {"error": "danger", "warning": "warning"}.get(notice.tone)
        sign = label()
        sign.setPixmap(icon(notice.tone if role else "info", role or "accent").pixmap(18, 18))
        text = label(_cut_short(notice.text), role, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        choices = [button(title, partial(self._choose, run)) for title, run in notice.choices]
        dismiss = button("", self.close, icon_name="close", tip="Dismiss")
        dismiss.setFlat(True)
        layout = row(sign, text, *choices, dismiss, spacing=8)
        layout.setContentsMargins(10, 3, 4, 3)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        if not role and not choices:
            QTimer.singleShot(_INFO_LASTS_MS, self, self.close)

    def _choose(self, run: Callable[[], object]) -> None:
        self.close()
        run()


class NoticeBar(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._stack = column(spacing=4)
        self.setLayout(self._stack)

    def strips(self) -> list[NoticeStrip]:
        return [strip for strip in self.findChildren(NoticeStrip) if not strip.isHidden()]

    def tell(self, text: str, tone: str) -> None:
        self.offer(Notice(text, tone, topic="info" if tone == "info" else text))

    def offer(self, notice: Notice) -> None:
        """One with no text only takes away its topic's last."""
        for strip in self.strips():
            if notice.topic and strip.notice.topic == notice.topic:
                strip.close()
        if notice.text:
            # One that offers a choice outlasts those that only tell.
            for strip in sorted(self.strips(), key=lambda each: bool(each.notice.choices))[: 1 - _MOST_SHOWN]:
                strip.close()
            strip = NoticeStrip(notice, self)
            self._stack.addWidget(strip)
            strip.show()
            announce(self, _cut_short(notice.text))
