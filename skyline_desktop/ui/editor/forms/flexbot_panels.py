"""The module catalogue, and the morph's combined figures with their sums."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QPushButton, QWidget

from skyline_desktop.drawing.icons import icon, outlines
from skyline_desktop.statblocks.figures.morph import explain_morph
from skyline_desktop.statblocks.figures.records import ModuleFigures
from skyline_desktop.statblocks.parts import ReadyMade, ready_made_modules
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.editor.tables.rows import rows_text
from skyline_desktop.ui.editor.tables.table import Table
from skyline_desktop.ui.widgets import label, literal, shortened, tooltip

_TWO_LINES = 140
_MOST_ACROSS = 6


class Catalogue(Control):
    """Adds to the table of modules that lies beside it in the form."""

    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._entries = [_Entry(module) for module in ready_made_modules()]
        self._across = 0
        for entry in self._entries:
            entry.clicked.connect(self._picked)
        self._arrange(_MOST_ACROSS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        widest = max(entry.sizeHint().width() for entry in self._entries) + self._grid.spacing()
        self._arrange(max(1, min(self.width() // widest, _MOST_ACROSS)))

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for position, entry in enumerate(self._entries):
                self._grid.removeWidget(entry)
                self._grid.addWidget(entry, *divmod(position, across))

    def _picked(self) -> None:
        entry, page = self.sender(), self.parent()
        table = page and page.findChild(Table, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if isinstance(table, Table) and isinstance(entry, _Entry):
            table.add([entry.module.item])


class _Entry(QPushButton):
    def __init__(self, module: ReadyMade) -> None:
        super().__init__(literal(module.title))
        self.module = module
        self._pressed_at = QPoint()
        own_icon = f"module-{module.item.get('catalogue', module.title.lower())}"
        self.setIcon(icon(own_icon if own_icon in outlines() else "module"))
        self.setToolTip(tooltip(module.about))
        self.setMinimumWidth(60)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if event.buttons() & Qt.MouseButton.LeftButton and moved >= QApplication.startDragDistance():
            self.setDown(False)
            dragged = QMimeData()
            dragged.setText(rows_text("modules", [self.module.item]))
            drag = QDrag(self)
            drag.setMimeData(dragged)
            drag.setPixmap(self.grab())
            drag.exec(Qt.DropAction.CopyAction)


class MorphTotals(QWidget):
    # Row, column and columns spanned, in the order of ``explain_morph``: two short figures share a row.
    _SPOTS = ((0, 0, 1), (1, 0, 1), (2, 0, 1), (0, 2, 1), (1, 2, 1), (3, 0, 3), (4, 0, 3), (2, 2, 1))

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(2, 0, 2, 4)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(3, 1)
        self._labels = []
        for row, column, span in self._SPOTS:
            figure, working = label(), label(role="muted", wrap=True) if span > 1 else Caption()
            font = figure.font()
            font.setBold(True)
            figure.setFont(font)
            grid.addWidget(figure, row, column, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(working, row, column + 1, 1, span)
            self._labels.append((figure, working, span > 1))

    def show_modules(self, modules: Sequence[ModuleFigures]) -> None:
        explained = explain_morph(modules)
        self.setVisible(bool(explained))
        for (figure, working, is_long), (name, value, sum_behind) in zip(self._labels, explained, strict=False):
            figure.setText(name if is_long else f"{name} {value}")
            in_full = f"{value} ({sum_behind})" if sum_behind else value
            working.setText(shortened(in_full, _TWO_LINES) if is_long else sum_behind)
            working.setToolTip(tooltip(f"{name} {value}: {sum_behind}"))
