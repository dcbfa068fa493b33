"""Quick add: a box that takes "4 striders", and the choices that it offers."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QSizePolicy, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.panels.adding import Candidate, candidates
from skyline_desktop.play.panels.hints import HINTS
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, named, tooltip


class AddBox(QWidget):
    def __init__(self, fight: OpenFight, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._workspace = fight, workspace
        self._candidates: list[Candidate] = []
        self.choices = named(QListWidget(self), "What to add", visible=False)
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.box = named(QLineEdit(self), "Add combatants")
        fight.updated.connect(self._follow)
        self._follow()
        self.setLayout(column(self.choices, self.box, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._suggest)
        self.box.installEventFilter(self)
        self.choices.itemClicked.connect(self._add)

    def _suggest(self) -> None:
        try:
            self._candidates = self._found()
        except SkylineError:
            self._candidates = []
        self.choices.clear()
        self.choices.addItems([candidate.label for candidate in self._candidates])
        self.choices.setCurrentRow(0)
        self.choices.setFixedHeight(len(self._candidates) * max(0, self.choices.sizeHintForRow(0)) + 4)
        self.choices.setVisible(bool(self._candidates))

    def _found(self) -> list[Candidate]:
        library = self._workspace.library
        # A sync tool's conflict copy comes after its original.
        entries = sorted((entry for entry in library.entries if not entry.cause), key=lambda entry: bool(entry.copy))
        return candidates(self.box.text(), self._fight.state.system, entries, library.read)

    def _follow(self) -> None:
        hints = HINTS[self._fight.state.system]
        self.box.setPlaceholderText(f"Add… {hints.add_example}")
        self.box.setToolTip(tooltip(hints.add_tip))

    def _add(self) -> None:
        try:
            command = self._found()[self.choices.currentRow()].command()
        except SkylineError as error:
            self._fight.refuse(str(error))
            return
        if self._fight.do(command):
            self.box.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._candidates:
            self.choices.setCurrentRow(
                (self.choices.currentRow() + (1 if key == Qt.Key.Key_Down else -1)) % len(self._candidates)
            )
        elif event.text() == "/" and not self.box.text():
            # The key that leads here, from a GM who was here already.
            pass
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.box.text().strip():
            self._add()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.box.clear()
            self._fight.entry_done.emit()
        else:
            return False
        return True
