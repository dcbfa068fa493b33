"""The heading over the turn order."""

from PySide6.QtWidgets import QSizePolicy

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.ui.widgets import NameLabel


class WhoseTurn(NameLabel):
    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self.setProperty("role", "heading")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_name(self, name: str) -> None:
        """An empty one is nobody's turn."""
        self._name = name
        self.setText(f"{name}'s turn" if name else "Turn order")

    def shown_text(self) -> str:
        """The name matters more than the words after it."""
        measure, room = self.fontMetrics().horizontalAdvance, self.contentsRect().width()
        return self.text() if measure(self.text()) <= room else fitted_name(self._name or self.text(), room, measure)
