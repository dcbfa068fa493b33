"""How the editor marks problems, and words its help."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from skyline_desktop.drawing.icons import icon
from skyline_desktop.statblocks.validation.problems import Severity
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.widgets import tooltip

SEVERITY_ROLES: dict[Severity, str] = {"error": "danger", "gap": "warning", "hint": "muted"}
_SEVERITY_ICONS: dict[Severity, str] = {"error": "error", "gap": "warning", "hint": "info"}


def severity_icon(severity: Severity) -> QIcon:
    return icon(_SEVERITY_ICONS[severity], SEVERITY_ROLES[severity])


def help_for(place: Place) -> str:
    problem = place.problem
    return tooltip("\n".join(filter(None, (problem and problem.message, place.schema.get("description")))))


class MarkedBar(QTabBar):
    """Marks lie in the gap after a tab's title, so that tabs stay put as problems come and go."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Severity | None] = []
        self.setProperty("quiet", True)
        self.setExpanding(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            for position, mark in enumerate(self.marks):
                if mark:
                    tab = self.tabRect(position)
                    severity_icon(mark).paint(painter, QRect(tab.right() - 13, tab.top() + 1, 12, 12))
