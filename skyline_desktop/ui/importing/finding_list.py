"""The list of what was not understood, each with a button for every way of reading it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from skyline_desktop.formats.review.fixes import fixes_for
from skyline_desktop.ui.importing.review import LEAVE, Review, Reviewed
from skyline_desktop.ui.widgets import button, column, label, row

_MOST_ROWS = 100
_IN_A_LINE = 4


class FindingList(QScrollArea):
    chosen = Signal(int, str)
    """A finding's place in its block, and the title of a fix, which is empty if the choice was taken back."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("What was not understood")
        self.buttons: list[list[QPushButton]] = []

    def show_findings(self, review: Review, block: Reviewed) -> None:
        rows, self.buttons = [], []
        for position, finding in enumerate(block.findings[:_MOST_ROWS]):
            titles = [fix.title for fix in fixes_for(finding, block.document)]
            titles += [LEAVE] if finding.kind != "language" else []
            choices = [button(title, partial(self._clicked, position, title)) for title in titles]
            for choice, title in zip(choices, titles, strict=True):
                choice.setCheckable(True)
                choice.setChecked(title == review.choice(block, finding))
                choice.setAccessibleDescription(finding.message)
            message = label(finding.message, "warning" if finding.kind == "language" else None, wrap=True)
            lines = (row(*choices[first : first + _IN_A_LINE], None) for first in range(0, len(choices), _IN_A_LINE))
            rows.append(column(message, *lines, spacing=4))
            self.buttons.append(choices)
        if more := len(block.findings[_MOST_ROWS:]):
            rows.append(column(label(f"There are {more:,} more, which are marked in the text.", "muted")))
        content = QWidget()
        content.setLayout(column(*rows, None, spacing=12))
        self.setWidget(content)

    def point_out(self, position: int) -> None:
        for first in self.buttons[position][:1] if position < len(self.buttons) else ():
            self.ensureWidgetVisible(first)
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def _clicked(self, position: int, title: str, _checked: bool = False) -> None:
        chosen = next(each for each in self.buttons[position] if each.accessibleName() == title)
        for other in self.buttons[position]:
            other.setChecked(other is chosen and chosen.isChecked())
        self.chosen.emit(position, title if chosen.isChecked() else "")
