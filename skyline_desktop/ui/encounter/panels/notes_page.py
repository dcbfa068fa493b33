"""What the GM has prepared: the text to read aloud, notes, and the waves that are still to come."""

from functools import partial

from msgspec.structs import asdict
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPlainTextEdit, QScrollArea, QSizePolicy, QSpinBox, QWidget

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Point, WaveTrigger
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.campaigns.waves import TRIGGER_TITLES, describe_wave
from skyline_desktop.play.fields import Field
from skyline_desktop.play.panels.adding import Candidate, candidates
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, label, named, row, shortened, tool

_COMMIT_AFTER_MS = 2000
_LONGEST_DELAY = 10


class _Text(QPlainTextEdit):
    """What is typed is saved after a pause, on leaving it, and before anything else happens in the fight."""

    def __init__(self, fight: OpenFight, field: str, title: str, hint: str) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self._fight, self._field, self._title = fight, field, title
        self.setAccessibleName(title)
        self.setMinimumHeight(70)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pause = QTimer(self, singleShot=True, interval=_COMMIT_AFTER_MS)
        self._pause.timeout.connect(self._commit)
        self.textChanged.connect(self._typed)

    def follow(self) -> None:
        stored = getattr(self._fight.state, self._field)
        if not self._is_open() and stored != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(stored)
            self.blockSignals(False)

    def _is_open(self) -> bool:
        return self._fight.open_field is not None and self._fight.open_field[0].command == self._command

    def _command(self, text: str) -> do.Command:
        return do.SetNotes(**{self._field: text})  # type: ignore[arg-type]

    def _typed(self) -> None:
        field = Field(self._title, getattr(self._fight.state, self._field), self._command)
        self._fight.type_in_field(field, self.toPlainText())
        self._pause.start()

    def _commit(self) -> None:
        if self._is_open():
            self._fight.commit_field()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._commit()


class NotesPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._shown: object = None
        self.read_aloud = _Text(fight, "read_aloud", "Read aloud", "What the characters see and hear")
        self.notes = _Text(fight, "notes", "Notes", "For you alone")
        self.waves = QWidget()
        self._wave_layout = column(self.waves)
        self.trigger = named(QComboBox(), "When the wave comes")
        for trigger, title in TRIGGER_TITLES.items():
            self.trigger.addItem(title, trigger)
        self.round = named(QSpinBox(minimum=1, maximum=999, value=3), "The wave's round")
        self.subject = named(QComboBox(), "Whom the trigger is about")
        self.subject.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.delay = named(QComboBox(), "The wave's delay")
        self.delay.addItems([_delay_title(rounds) for rounds in range(_LONGEST_DELAY + 1)])
        self._at: Point | None = None
        self.place = button("Place…", self._toggle_place, tip="Then click the square of the map where the wave comes")
        self.box = named(QLineEdit(placeholderText="Who comes… “2 snapmaws”"), "Add a wave")
        self._reading = label(role="muted", wrap=True)
        when = row(self.trigger, self.round, self.subject)
        for position in (1, 2):
            when.setStretch(position, 1)
        where = row(self.delay, self.place)
        where.setStretch(0, 1)
        headed = (label("Read aloud", "heading"), self.read_aloud, label("Notes", "heading"), self.notes)
        layout = column(
            *headed, label("Waves", "heading"), self._wave_layout, when, where, self.box, self._reading, spacing=4
        )
        for position in (1, 3):
            layout.setStretch(position, 1)
        holder, scroll = QWidget(), QScrollArea(self, widgetResizable=True)
        holder.setLayout(layout)
        scroll.setWidget(holder)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(scroll))
        self.setFocusProxy(self.read_aloud)
        self.trigger.currentIndexChanged.connect(self._follow_trigger)
        workspace.drafts.watch(self.box, f"wave {fight.state.seed}")
        self.box.textChanged.connect(self._foresee)
        self.box.returnPressed.connect(self._add)
        self._follow_trigger()
        self._foresee()

    def refresh(self) -> None:
        state = self.fight.state
        self.read_aloud.follow()
        self.notes.follow()
        names = {key: each.name for key, each in state.combatants.items()}
        if (state.waves, names) == self._shown:
            return
        self._shown, chosen = (state.waves, names), self.subject.currentData()
        self.subject.clear()
        self.subject.addItem("Any foe", None)
        for key, name in names.items():
            self.subject.addItem(shortened(name, 30), key)
        self.subject.setCurrentIndex(max(0, self.subject.findData(chosen)))
        rows = column(spacing=0)
        for number, wave in enumerate(state.waves, 1):
            call = tool("play", "Call it now", partial(self._do, do.CallWave(number)))
            call.setEnabled(not wave.called)
            words = label(describe_wave(wave, state), "muted" if wave.called else None, wrap=True)
            more = tool("more", "The wave's delay and place", partial(self._show_menu, number))
            more.setEnabled(not wave.called)
            line = row(
                words,
                call,
                more,
                tool("remove", "Remove the wave", partial(self._do, do.RemoveWave(number))),
                spacing=0,
            )
            line.setStretch(0, 1)
            rows.addLayout(line)
        old, self.waves = self.waves, QWidget()
        self.waves.setLayout(rows)
        self._wave_layout.replaceWidget(old, self.waves)
        old.hide()
        old.deleteLater()

    def _do(self, command: do.Command, _checked: bool = False) -> None:
        self.fight.do(command)

    def _show_menu(self, number: int, _checked: bool = False) -> None:
        wave, menu = self.fight.state.waves[number - 1], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Place it on the map…").triggered.connect(partial(self._ask_for_place, number))
        if wave.at:
            menu.addAction("Take its place away").triggered.connect(partial(self._do, do.EditWave(number, wave.after)))
        menu.addSeparator()
        for rounds in range(_LONGEST_DELAY + 1):
            action = menu.addAction(_delay_title(rounds))
            action.setCheckable(True)
            action.setChecked(rounds == wave.after)
            action.triggered.connect(partial(self._do, do.EditWave(number, rounds, wave.at)))
        menu.popup(self.waves.mapToGlobal(self.waves.rect().bottomLeft()))

    def _ask_for_place(self, number: int, _checked: bool = False) -> None:
        waves = self.fight.state.waves

        def move(at: Point) -> None:
            # After an undo, the number may be another wave's.
            if self.fight.state.waves == waves:
                self.fight.do(do.EditWave(number, waves[number - 1].after, at))

        self.fight.square_wanted.emit(move)

    def _toggle_place(self) -> None:
        if self._at:
            self._set_place(None)
        else:
            self.fight.square_wanted.emit(self._set_place)

    def _set_place(self, at: Point | None) -> None:
        self._at = at
        self.place.setText("Clear the place" if at else "Place…")
        self.box.setFocus()

    def _follow_trigger(self) -> None:
        trigger = self.trigger.currentData()
        self.round.setVisible(trigger == "round")
        self.subject.setVisible(trigger not in ("round", "call"))

    def _best(self) -> Candidate:
        library = self.workspace.library
        entries = [entry for entry in library.entries if not entry.cause and not entry.copy]
        return candidates(self.box.text(), self.fight.state.system, entries, library.read)[0]

    def _foresee(self) -> None:
        self._reading.setVisible(bool(self.box.text().strip()))
        try:
            self._reading.setText(self._best().label if self.box.text().strip() else "")
        except SkylineError as error:
            self._reading.setText(str(error))

    def _add(self) -> None:
        try:
            fields = asdict(self._best().command())
        except SkylineError as error:
            self._reading.setText(str(error))
            return
        # A round that was typed, as in "2 watchers in round 4", goes before the one that is chosen.
        trigger: WaveTrigger = "round" if fields["arrives"] else self.trigger.currentData()
        subject = self.subject.currentData() if self.subject.isVisible() else None
        fields["arrives"] = fields["arrives"] or self.round.value()
        fields |= {"at": self._at, "after": self.delay.currentIndex()}
        if self.fight.do(do.AddWave(**fields, on=trigger, of=None if subject is None else do.ById(subject))):
            self.box.clear()
            self.delay.setCurrentIndex(0)
            self._set_place(None)


def _delay_title(rounds: int) -> str:
    return f"{counted(rounds, 'round')} later" if rounds else "At once"
