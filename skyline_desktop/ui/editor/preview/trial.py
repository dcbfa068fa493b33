"""The diagram, with a trial shot beneath it. The shots go through the real rules, and never touch the stat block."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from skyline_desktop.drawing.diagram.view import DiagramView
from skyline_desktop.engine.model.commands import Add, Command, Hit, Tear
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.widgets import button, column, label, row

_LINES_SHOWN = 3
_LONGEST_AIM = 22


class TrialDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.diagram = DiagramView(editable=True)
        self.diagram.selection_changed.connect(self._show)
        self._subject: tuple[Document, System, str | None] | None = None
        self.unharmed: Combatant | None = None
        self._fight: Encounter | None = None
        self._told: list[str] = []
        self._aim = label()
        self.entry = QLineEdit()
        self.entry.setPlaceholderText("Trial shot, such as 2d8+3 fire")
        self.entry.setAccessibleName("Trial shot")
        self.entry.textEdited.connect(self._show)
        self.entry.returnPressed.connect(self._fire)
        self._shoot = button("Fire", self._fire, icon_name="hit")
        self._tear = button("", self._tear_off, icon_name="tear", tip="Tear off the aimed component")
        self._mend = button("", self._start_over, icon_name="repair", tip="Undo all trial shots")
        self.log = QPlainTextEdit()
        self.log.setReadOnly(True)
        self.log.setAccessibleName("What the shot does")
        self.log.setFixedHeight(_LINES_SHOWN * self.fontMetrics().lineSpacing() + 22)
        layout = column(self.diagram, row(self._aim, self.entry, self._shoot, self._tear, self._mend), self.log)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_block(self, document: Document, system: System, variant: str | None) -> None:
        if self._subject != (document, system, variant):
            self._subject = (document, system, variant)
            # With the id that it has in a trial, so that the states that it brings on itself are known as its own.
            self.unharmed = replace(spawn(document, system, variant), id=Encounter().next_id)
            self._start_over()

    def aim_at(self, titles: Sequence[str]) -> None:
        self.diagram.select_parts(titles)
        self._show()

    def _start_over(self) -> None:
        self._fight, self._told = None, []
        self._show()

    def _part(self) -> str | None:
        return next(reversed(self.diagram.selected_parts()), None)

    def _after(self, *, tearing: bool = False) -> tuple[Encounter, list[str]]:
        from skyline_desktop.engine.resolver import resolve
        from skyline_desktop.play.typed.damage import parse_entry
        from skyline_desktop.play.wording import lines, speaker_for

        assert self._subject and self.unharmed
        document, system, variant = self._subject
        fight = self._fight or resolve(Encounter(system=system), Add(block=document, variant=variant)).state
        target = _only_one(fight)
        command: Command = Tear(target.name, self._part() or "")
        if not tearing:
            parts = (target.figures.body, *target.figures.parts)
            entry = parse_entry(self.entry.text(), [kind for part in parts for kind in part.multipliers], system)
            command = Hit(
                target.name,
                entry.damage,
                self._part(),
                entry.roll,
                armor_piercing="ap" in entry.flags,
                critical="crit" in entry.flags,
                doubled=entry.doubled,
            )
        outcome = resolve(fight, command)
        return outcome.state, lines(outcome.events, speaker_for(None, outcome.state))

    def _fire(self, *, tearing: bool = False) -> None:
        try:
            self._fight, self._told = self._after(tearing=tearing)
        except SkylineError as error:
            self._told = [str(error)]
        else:
            self.entry.clear()
        self._show()

    def _tear_off(self) -> None:
        self._fire(tearing=True)

    def _show(self) -> None:
        now = _only_one(self._fight) if self._fight else self.unharmed
        pending, told = None, self._told
        if self.entry.text().strip():
            try:
                after, told = self._after()
                pending = _only_one(after)
            except SkylineError as error:
                told = [str(error)]
        self._draw(now, pending)
        part = self._part()
        whole = now.figures.body.title if now else ""
        self._aim.setText(
            self.fontMetrics().elidedText(
                part or whole, Qt.TextElideMode.ElideRight, _LONGEST_AIM * self.fontMetrics().averageCharWidth()
            )
        )
        self._tear.setVisible(bool(now and now.figures.kind == "machine"))
        self._tear.setEnabled(bool(now and any(each.removable and each.title == part for each in now.figures.parts)))
        self._mend.setEnabled(self._fight is not None)
        self.log.setPlainText("\n".join(told))
        self.log.setVisible(bool(told))

    def _draw(self, now: Combatant | None, pending: Combatant | None) -> None:
        # The same id and name throughout, so that the diagram keeps its selection from shot to shot.
        if now and self.unharmed:
            now = replace(now, id=self.unharmed.id, name=self.unharmed.name)
        self.diagram.show_combatant(now, pending, state=self._fight)


def _only_one(fight: Encounter) -> Combatant:
    return next(iter(fight.combatants.values()))
