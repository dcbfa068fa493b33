"""Quick add: a box that takes "4 striders", and the choices that it offers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from skyline_desktop.engine.model.commands import Add
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.typed.quick_add import AddRequest, matches, parse_add
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, named, tooltip

_HELP = (
    "4 striders\n2 corrupted scrappers hidden\nsawtooth in round 3\nTeb 24 hp ac 15 init 12\n"
    "3 bandits 11 hp\nMira 10/12/9 armor 1"
    "\nKay 40 dur av 6/4\nRaider level 3\nVala (no health)"
)


class Candidate(NamedTuple):
    label: str
    command: Callable[[], Add]


class AddBox(QWidget):
    def __init__(self, fight: Fight, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fight, self._workspace = fight, workspace
        self._candidates: list[Candidate] = []
        self.choices = named(QListWidget(self), "What to add", visible=False)
        self.choices.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.box = named(QLineEdit(self, placeholderText="Add… “4 striders”, “Teb 24 hp”"), "Add combatants")
        self.box.setToolTip(tooltip(_HELP))
        self.setLayout(column(self.choices, self.box, spacing=4))
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._suggest)
        self.box.installEventFilter(self)
        self.choices.itemClicked.connect(self._add)

    def _suggest(self) -> None:
        try:
            self._candidates = self._candidates_for(parse_add(self.box.text()))
        except SkylineError:
            self._candidates = []
        self.choices.clear()
        self.choices.addItems([candidate.label for candidate in self._candidates])
        self.choices.setCurrentRow(0)
        self.choices.setFixedHeight(len(self._candidates) * max(0, self.choices.sizeHintForRow(0)) + 4)
        self.choices.setVisible(bool(self._candidates))

    def _candidates_for(self, request: AddRequest) -> list[Candidate]:
        number, system = f"{request.number} × " * (request.number != 1), self._fight.state.system
        # The user's own come first, so that an edited copy wins over the bundled block of the same name.
        entries = sorted(
            (entry for entry in self._workspace.library.entries if not entry.cause), key=lambda entry: entry.bundled
        )
        listed = [
            Candidate(
                f"{number}{entry.title}{f', {variant}' if variant else ''}{'' if entry.bundled else ' (yours)'}",
                partial(self._from_library, request, entry, variant),
            )
            for entry, variant in ([] if request.has_figures else matches(request.name, entries))
        ]
        likely_player = request.number == 1 and request.level is None and request.side in (None, "party")
        typed = [
            Candidate(
                f"{number}{document['title']}, {'player character' if player else 'creature'}",
                partial(request.add, document),
            )
            for player in (likely_player, not likely_player)
            for document in [request.creature(system, player=player)]
        ]
        return listed + typed

    def _from_library(self, request: AddRequest, entry: Entry, variant: str | None) -> Add:
        return request.add(self._workspace.library.read(entry), variant)

    def _add(self) -> None:
        try:
            parse_add(self.box.text())
            command = self._candidates[self.choices.currentRow()].command()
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
