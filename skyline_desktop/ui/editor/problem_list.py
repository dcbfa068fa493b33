"""The problems beneath the form. A click goes to the field."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QToolButton, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.validation.problems import SEVERITIES, Problem
from skyline_desktop.statblocks.vocabulary import single_spaced
from skyline_desktop.ui.editor.forms.marks import severity_icon
from skyline_desktop.ui.widgets import column, row, tool, tooltip

_ROWS_SHOWN = 3
_MOST_LISTED = 300
NEXT_KEY = "F3"


class ProblemList(QWidget):
    chosen = Signal(object)
    """A Problem."""
    next_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._problems: Sequence[Problem] | None = None
        self._open = True
        self._visited: tuple[int, Problem] | None = None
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
        self._next = tool("next", f"Go to the next problem ({NEXT_KEY})", self.next_wanted.emit)
        self._next.setText("Next problem")
        self._next.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setLayout(column(row(self.summary, None, self._next), self.list, spacing=0))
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
            item = QListWidgetItem(severity_icon(problem.severity), single_spaced(problem.message), self.list)
            item.setToolTip(tooltip(f"{problem.severity.capitalize()}. {problem.message}"))
        self._fit()

    def choose_next(self) -> None:
        """The one after the last chosen or, if that is mended, the one that has taken its place."""
        listed = (self._problems or ())[:_MOST_LISTED]
        if listed:
            position, last = self._visited or (0, None)
            paths = [problem.path for problem in listed]
            if last and last.path in paths:
                position = len(paths) - paths[::-1].index(last.path)
            item = self.list.item(position if position < len(listed) else 0)
            self.list.scrollToItem(item, QListWidget.ScrollHint.PositionAtTop)
            self._choose(item)

    def _fit(self) -> None:
        count = self.list.count()
        self._next.setVisible(count > 0)
        self.summary.setIcon(icon("down" if self._open else "right") if count else icon("check", "health"))
        self.list.setVisible(self._open and count > 0)
        self.list.setFixedHeight(min(count, _ROWS_SHOWN) * max(self.list.sizeHintForRow(0), 0) + 6)

    def _toggle(self) -> None:
        self._open = not self._open
        self._fit()

    def _choose(self, item: QListWidgetItem) -> None:
        self.list.clearSelection()
        position = self.list.row(item)
        self._visited = position, (self._problems or ())[position]
        self.chosen.emit(self._visited[1])
