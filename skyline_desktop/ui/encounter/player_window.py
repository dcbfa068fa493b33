"""The players' screen. It is handed the public view and never the encounter."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from skyline_desktop.drawing.diagram.view import DiagramView
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.public import PublicView
from skyline_desktop.play.panels.order import OrderRow
from skyline_desktop.ui.encounter.order.row_painter import RowPainter
from skyline_desktop.ui.widgets import column, label, named, panel, row

_LARGER, _LEAST_SCALE = 1.45, 0.6


class PublicOrder(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        named(self, "Turn order")
        self.rows: list[OrderRow] = []
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * _LARGER)
        self._painter = RowPainter(font)
        self.setMinimumWidth(300)

    def show_view(self, view: PublicView) -> None:
        rows = [
            OrderRow(
                each.name,
                each.side,
                "",
                each.word,
                None if each.quarters is None else (each.quarters / 4,) * 2,
                ", ".join(each.conditions),
                each.has_turn,
                each.quarters == 0,
                urgent=True,
            )
            for each in view.rows
        ]
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription("; ".join(each.spoken() for each in rows))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, rows = self._painter.height, self.rows
        # Nobody can scroll this screen. So rows shrink, then the fallen go, and then it starts from whoever is up.
        scale = max(_LEAST_SCALE, min(1.0, self.height() / (height * max(1, len(rows)))))
        fitting = max(2, int(self.height() / (height * scale) + 0.01))
        if len(rows) > fitting:
            rows = [each for each in rows if each.side == "party" or not each.dimmed]
        if len(rows) > fitting:
            turn = next((at for at, each in enumerate(rows) if each.has_turn), 0)
            more = OrderRow(f"and {len(rows) - fitting + 1} more", "neutral", "", "", None, "", dimmed=True)
            rows = [*(rows[turn:] + rows[:turn])[: fitting - 1], more]
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            for place, each in enumerate(rows):
                self._painter.paint(
                    painter, QRect(0, place * height, int(self.width() / scale), height), each, gutter=16
                )


class PlayerWindow(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Players – Skyline Desktop")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.round, self.order = label(role="title"), PublicOrder(self)
        self.diagram = DiagramView(self, public=True)
        listing = column(self.round, self.order, margin=12, spacing=10)
        listing.setStretch(1, 1)
        layout = row(panel(listing), panel(column(self.diagram, margin=6)), margin=10, spacing=10)
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self.resize(QSize(1100, 640).boundedTo(parent.screen().availableSize() * 0.85))
        if other := next(
            (screen for screen in parent.screen().virtualSiblings() if screen is not parent.screen()), None
        ):
            self.setGeometry(other.availableGeometry())

    def show_view(self, view: PublicView, combatant: Combatant | None, *, components: bool) -> None:
        self.round.setText(f"Round {view.round}" if view.round else "Turn order")
        self.order.show_view(view)
        self.diagram.show_combatant(combatant, components=components)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.accept()
        self.closed.emit()
