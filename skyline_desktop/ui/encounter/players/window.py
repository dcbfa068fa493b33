"""The players' screen. It is handed what they may know, and never the encounter."""

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from skyline_desktop.drawing.diagram.view import PublicDiagram
from skyline_desktop.errors import counted
from skyline_desktop.ui.encounter.map.canvas import MapCanvas
from skyline_desktop.ui.encounter.players.order import PublicOrder
from skyline_desktop.ui.encounter.players.showing import Showing
from skyline_desktop.ui.widgets import column, label, named, panel, row

_USUAL_SIZE = QSize(1280, 720)
"""Text is sized for this, and grows and shrinks with the window."""
_ROUND_PIXELS, _BLOW_PIXELS, _BLOW_LINES = 32, 24, 3.4
"""The strip has three lines, with room to spare for scripts that stand taller."""
_FEW_PARTS = 4
_MAP_TEXT_SCALE = 1.3
_PICTURE_POLL_MS = 100


class PlayerWindow(QWidget):
    closed = Signal()
    outdated = Signal()
    """A picture was still being decoded, so it wants to be shown the fight again."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Players – Skyline Desktop")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._blow_lines: tuple[str, ...] = ()
        self.round, self.order = label(), PublicOrder(self)
        self.map, self.diagram = MapCanvas(self), PublicDiagram(self)
        self.map.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.map.portrait_awaited.connect(self.outdated)
        self._picture_poll = QTimer(self, singleShot=True, interval=_PICTURE_POLL_MS)
        self._picture_poll.timeout.connect(self.outdated)
        self.last_blow = named(label(wrap=True), "The last blow")
        self.last_blow.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.last_blow.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._lay_out()
        self.resize(_USUAL_SIZE.boundedTo(parent.screen().availableSize() * 0.85))
        others = (screen for screen in parent.screen().virtualSiblings() if screen is not parent.screen())
        if other := next(others, None):
            self.setGeometry(other.availableGeometry())

    def _lay_out(self) -> None:
        listing = column(self.round, self.order, margin=10, spacing=6)
        listing.setStretch(1, 1)
        self._map_panel, self._diagram_panel = (panel(column(each, margin=4)) for each in (self.map, self.diagram))
        for each in (self._map_panel, self._diagram_panel):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pictures = row(self._map_panel, self._diagram_panel, spacing=10)
        self._pictures.setStretch(0, 10)
        self._blow_panel = panel(column(self.last_blow, margin=8))
        stage = column(self._pictures, self._blow_panel, spacing=10)
        stage.setStretch(0, 1)
        layout = row(panel(listing), stage, margin=10, spacing=10)
        layout.setStretch(0, 1)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def show_fight(self, showing: Showing) -> None:
        number = showing.view.round
        self.round.setText(f"Round {number}" if number else "Turn order")
        self.order.show_rows(showing.view.rows)
        self._map_panel.setVisible(not showing.map.is_empty)
        self._diagram_panel.setVisible(showing.machine is not None or showing.map.is_empty)
        # The more that they have learned of a machine, the more room it takes.
        self._pictures.setStretch(1, 11 if showing.machine and len(showing.machine.parts) > _FEW_PARTS else 7)
        self._blow_panel.setVisible(bool(showing.last_blow))
        if layout := self.layout():
            layout.activate()
        self.map.show_scene(showing.map)
        self.diagram.show_subject(showing.machine)
        if showing.machine and showing.machine.awaits_picture:
            self._picture_poll.start()
        if showing.last_blow != self._blow_lines:
            self._blow_lines = showing.last_blow
            self._show_blow()

    def _show_blow(self) -> None:
        """As many sentences as fit. The strip keeps its height, so that the map does not jump with each blow."""
        lines, metrics, room = self._blow_lines, self.last_blow.fontMetrics(), self.last_blow.contentsRect()
        text = ""
        for count in range(1, len(lines) + 1):
            more = [f"(and {counted(len(lines) - count, 'more line')})"] if count < len(lines) else []
            longer = "   ".join((*lines[:count], *more)).replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
            if text and metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, longer).height() > room.height():
                break
            text = longer
        self.last_blow.setText(text)
        self.last_blow.setAccessibleDescription(" ".join(lines))

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = max(0.6, min(self.width() / _USUAL_SIZE.width(), self.height() / _USUAL_SIZE.height()))
        _set_font(self.round, _ROUND_PIXELS * scale, 700)
        _set_font(self.last_blow, _BLOW_PIXELS * scale, 500)
        self.last_blow.setFixedHeight(round(_BLOW_LINES * self.last_blow.fontMetrics().lineSpacing()))
        self.map.set_text_scale(round(min(2, _MAP_TEXT_SCALE * scale), 1))
        if layout := self.layout():
            layout.activate()
        self._show_blow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.accept()
        self.closed.emit()


def _set_font(widget: QLabel, pixels: float, weight: int) -> None:
    widget.setStyleSheet(f"font-size: {round(pixels)}px; font-weight: {weight}")
    widget.ensurePolished()
