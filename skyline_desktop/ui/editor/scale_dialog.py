"""Asks for the challenge or level to scale to, and shows what that would change."""

from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QWidget

from skyline_desktop.analysis.balance.ladders import RATING_WORDS, ladder_of, stated_rating
from skyline_desktop.analysis.balance.rating import is_rated
from skyline_desktop.analysis.balance.scaling import foe_in, scaled, summary
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.widgets import column, label, row

_WIDTH = 520
_WHAT_MOVES = (
    "Every ability follows, with the parts, explosions and variants, and so does its other game. Undo brings it back."
)


class ScaleDialog(QDialog):
    def __init__(self, document: Document, system: System, parent: QWidget) -> None:
        """Raises ``SkylineError`` for a block that can't be scaled. Without that game's figures it uses the other's."""
        block = foe_in(document)
        super().__init__(parent)
        if not is_rated(block, system):
            system = "5e" if system == "cypher" else "cypher"
        self._original, self._system = document, system
        self._rungs = ladder_of(block.kind, system).rungs
        self.document = document
        self.setWindowTitle("Scale")
        self.setMinimumWidth(_WIDTH)
        word = RATING_WORDS[system]
        self.ratings = QComboBox()
        self.ratings.setAccessibleName(word.capitalize())
        self.ratings.addItems([str(rung.rating) for rung in self._rungs])
        self.ratings.setCurrentText(str(stated_rating(block, system)))
        self.ratings.currentIndexChanged.connect(self._preview)
        self.changes = label(wrap=True)
        self.changes.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.scale_button = buttons.addButton("Scale", QDialogButtonBox.ButtonRole.AcceptRole)
        self.scale_button.setProperty("primary", True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        choice = row(label(f"Scale to {word}"), self.ratings, None)
        self.setLayout(
            column(choice, self.changes, label(_WHAT_MOVES, "muted", wrap=True), buttons, margin=16, spacing=10)
        )
        self._preview()

    @property
    def wanted(self) -> str:
        return f"{RATING_WORDS[self._system]} {self.ratings.currentText()}"

    def _preview(self) -> None:
        self.document = scaled(self._original, self._system, self._rungs[self.ratings.currentIndex()].rating)
        self.changes.setText("\n".join(summary(self._original, self.document)) or f"It already suits {self.wanted}.")
        self.scale_button.setEnabled(self.document != self._original)


def ask_to_scale(edited: EditedBlock, system: System, parent: QWidget) -> None:
    edited.finish()
    try:
        dialog = ScaleDialog(edited.document, system, parent)
    except SkylineError as error:
        edited.notified.emit(f"It can't be scaled yet. {error}", "warning")
        return
    if dialog.exec():
        edited.commit(dialog.document, f"Scale to {dialog.wanted}")
    dialog.deleteLater()
