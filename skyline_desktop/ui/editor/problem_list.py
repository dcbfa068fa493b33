"""The problems beneath the form. A click goes to the field."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.problems import SEVERITIES, Problem
from skyline_desktop.ui.editor.form import severity_icon
from skyline_desktop.ui.widgets import column, row, tooltip

_ROWS_SHOWN = 3
_MOST_LISTED = 300


class ProblemList(QWidget):
    chosen = Signal(object)
    """A Problem."""

    def __init__(self) -> None:
        super().__init__()
        self._problems: Sequence[Problem] | None = None
        self._open = True
        self.summary = QToolButton()
        self.summary.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.summary.setToolTip(
            tooltip("An error is wrong, a gap is not filled in yet, and a hint is worth a look. A draft always saves.")
        )
        self.summary.clicked.connect(self._toggle)
        self.list = QListWidget()
        self.list.setAccessibleName("Problems")
        self.list.setUniformItemSizes(True)
        self.list.setIconSize(QSize(18, 18))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.setLayout(column(row(self.summary, None), self.list, spacing=0))
        self.list.hide()

    def show_problems(self, problems: Sequence[Problem]) -> None:
        if problems == self._problems:
            return
        self._problems = problems
        counts = Counter(problem.severity for problem in problems)
        words = [counted(counts[each], each) for each in SEVERITIES if counts[each]]
        self.summary.setText(", ".join(words) or "No problems")
        self.list.clear()
        for problem in problems[:_MOST_LISTED]:
            item = QListWidgetItem(severity_icon(problem.severity), " ".join(problem.message.split()), self.list)
            item.setToolTip(tooltip(f"{problem.severity.capitalize()}. {problem.message}"))
        self._fit()

    def _fit(self) -> None:
        count = self.list.count()
        self.summary.setIcon(icon("down" if self._open else "right") if count else icon("check", "health"))
        self.list.setVisible(self._open and count > 0)
        self.list.setFixedHeight(min(count, _ROWS_SHOWN) * max(self.list.sizeHintForRow(0), 0) + 6)

    def _toggle(self) -> None:
        self._open = not self._open
        self._fit()

    def _choose(self, item: QListWidgetItem) -> None:
        self.list.clearSelection()
        self.chosen.emit((self._problems or ())[self.list.row(item)])
