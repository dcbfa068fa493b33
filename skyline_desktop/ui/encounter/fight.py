"""One open encounter as its widgets share it: the history, what is selected, and what is about to happen."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject, Signal

from skyline_desktop.engine.events import Attack
from skyline_desktop.engine.history import Step
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.queries import is_standing, part_titles
from skyline_desktop.engine.resolver import Outcome, resolve, resolve_all
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.composing import compose
from skyline_desktop.play.entry import Draft, Mode, Proposal, Selection, attack_text
from skyline_desktop.play.following import in_focus, likely_target
from skyline_desktop.statblocks.vocabulary import UNTYPED
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.records import Cursor, Line, Title

_NO_SAY: dict[str, Any] = {"dice": {}, "shares": {}, "defenses": {}, "overrule": False}


class Fight(QObject):
    updated = Signal()
    """Anything at all is different. Each widget works out cheaply whether that concerns it."""
    storage_changed = Signal(str)
    """The file moved, or could not be written."""
    entry_wanted = Signal()
    entry_done = Signal()

    def __init__(self, kept: KeptEncounter, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.kept = kept
        self.history = kept.history
        self.selected = in_focus(self.history)
        self.parts: list[str] = []
        self.draft = Draft()
        self.proposal = Proposal()
        self.pending: Outcome | None = None
        self.refusal = ""
        self.last_type = ""
        self._preview()

    @property
    def state(self) -> Encounter:
        return self.history.state

    @property
    def selection(self) -> Selection:
        return Selection(self.state, [self.state.combatants[each] for each in self.selected], self.parts)

    @property
    def shown(self) -> Combatant | None:
        return self.state.combatants[self.selected[0]] if self.selected else None

    @property
    def foreseen(self) -> Encounter:
        """What the bars show a ghost of. Splitting or joining changes them without harming anyone."""
        return self.pending.state if self.pending and self.draft.mode not in ("detach", "attach") else self.state

    def select(self, ids: Iterable[int]) -> None:
        ids = list(ids)
        if ids and ids != self.selected:
            self._choose(ids)
            self._publish()

    def step_selection(self, by: int) -> None:
        if self.selected:
            order = self.state.order
            self.select([order[max(0, min(len(order) - 1, order.index(self.selected[0]) + by))]])

    def aim(self, titles: list[str]) -> None:
        self.parts = titles
        self.draft = self.draft._replace(overrule=False)
        self._publish()

    def write(self, **changes: Any) -> None:
        """Changes the draft, and previews it."""
        if changes.get("text", self.draft.text) != self.draft.text:
            # Real dice that were typed for other damage dice no longer apply.
            changes["dice"] = {key: total for key, total in self.draft.dice.items() if not key.startswith("damage:")}
        self.draft = self.draft._replace(**changes)
        self._publish()

    def begin(self, mode: Mode) -> None:
        self.draft = Draft(mode)
        self._publish()
        self.entry_wanted.emit()

    def clear(self) -> None:
        if self.draft == Draft():
            self.parts = []
        self.draft = Draft()
        self._publish()
        self.entry_done.emit()

    def apply(self) -> None:
        """Commits exactly what the preview shows."""
        command, mode = self.proposal.command, self.draft.mode
        if self.pending is None or command is None:
            return
        if isinstance(command, do.Hit | do.Blast):
            self.last_type = next((kind for kind in reversed(command.damage) if kind != UNTYPED), self.last_type)
        self.draft, self.parts = Draft(), []
        self.commit(self.pending, ask_next_initiative=mode == "initiative")
        if self.draft == Draft():
            self.entry_done.emit()

    def do(self, *commands: do.Command, label: str | None = None) -> bool:
        """Does them as one step. A refusal is shown in the preview."""
        try:
            if isinstance(commands[0], do.Undo | do.Redo | do.Reset):
                before = self.state
                self._after(before, self.history.do(commands[0]))
                self._publish()
            else:
                self.commit(resolve_all(self.state, commands, label))
        except SkylineError as error:
            self.refuse(str(error))
            return False
        return True

    def refuse(self, reason: str) -> None:
        self.pending, self.refusal = None, reason
        self.updated.emit()

    def commit(self, outcome: Outcome, *, ask_next_initiative: bool = False) -> None:
        before = self.state
        self._after(before, self.history.commit(outcome))
        attack = next((event for event in outcome.events if isinstance(event, Attack) and event.damage), None)
        waiting = (
            [each for each in self.state.order if self.state.combatants[each].initiative is None]
            if ask_next_initiative
            else []
        )
        if attack:
            self._offer(attack)
        elif waiting:
            self._choose(waiting[:1])
            self.draft = Draft("initiative")
        self._publish()
        if attack:
            # From the turn order the arrows pick the target, a letter aims, Enter applies and N moves on.
            self.entry_done.emit()

    def rename(self, title: str) -> None:
        if title and title != self.kept.title:
            self._retitle(title)
            self.updated.emit()

    def _retitle(self, title: str) -> None:
        self.kept.title, self.kept.unnamed = title, False
        self._record(Title(title))

    def _record(self, line: Line) -> None:
        if said := self.kept.record(line):
            self.storage_changed.emit(said)

    def _after(self, before: Encounter, step: Step | None) -> None:
        """The file first, and only then what the window shows."""
        self._record(step or Cursor(self.history.cursor))
        if self.kept.unnamed:
            self._name_after_a_foe()
        self.draft = self.draft._replace(**_NO_SAY)
        self._reselect(before)

    def _name_after_a_foe(self) -> None:
        if foe := next((each for each in self.state.combatants.values() if each.side == "enemies"), None):
            self._retitle(f"{foe.figures.title[:60]} fight, {self.kept.title.partition(', ')[2]}")

    def _reselect(self, before: Encounter) -> None:
        """Follows a new turn or a newcomer, and lets go of whatever is gone."""
        state = self.state
        newcomer = next(reversed(state.combatants), None)
        if state.clock.turn is not None and (state.clock.turn, state.clock.round) != (
            before.clock.turn,
            before.clock.round,
        ):
            self._choose(in_focus(self.history))
            self.draft = Draft()
        elif newcomer is not None and newcomer not in before.combatants:
            self._choose([next(each for each in state.combatants if each not in before.combatants)])
        elif not self.selected or any(each not in state.combatants for each in self.selected):
            place = before.order.index(self.selected[0]) if self.selected else 0
            self._choose(
                [each for each in self.selected if each in state.combatants]
                or list(state.order[place:][:1] or state.order[-1:])
            )
        if shown := self.shown:
            gone = [
                figures.title
                for part, figures in zip(shown.parts, shown.figures.parts, strict=True)
                if not is_standing(part)
            ]
            self.parts = [title for title in self.parts if title in part_titles(shown) and title not in gone]

    def _choose(self, ids: list[int]) -> None:
        if ids[:1] != self.selected[:1]:
            self.parts = []
        self.selected = ids
        self.draft = self.draft._replace(**_NO_SAY)

    def _offer(self, attack: Attack) -> None:
        attacker = next(each for each in self.state.combatants.values() if each.name == attack.name)
        self._choose([likely_target(self.history, attacker).id])
        self.draft = Draft(
            "damage", attack_text(attack), "" if attack.roll is None else str(attack.roll), attack.name, attack
        )

    def _preview(self) -> None:
        self.proposal, self.pending, self.refusal = Proposal(), None, ""
        try:
            self.proposal = compose(self.draft, self.selection)
            if self.proposal.command:
                self.pending = resolve(self.state, self.proposal.command)
        except SkylineError as error:
            self.refusal = str(error)

    def _publish(self) -> None:
        self._preview()
        self.updated.emit()
