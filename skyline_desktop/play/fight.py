"""A fight in progress: its history, what is selected, what is being typed, and what that would do."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec.structs import replace

from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import AttackRolled, Explosion, RechargeRolled, Rolled, SaveRolled, Tick
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point
from skyline_desktop.engine.resolver import Resolution, resolve, resolve_all
from skyline_desktop.errors import SkylineError
from skyline_desktop.play import following
from skyline_desktop.play.composing import attacker_of, compose
from skyline_desktop.play.entry import Mode, Proposal, Rulings, Selection, Typing
from skyline_desktop.play.fields import Field
from skyline_desktop.statblocks.vocabulary import UNTYPED

Update = Literal["updated", "entry_wanted", "entry_done"]
"""Anything at all is different; the keys should go to the entry; they should go back to the turn order."""


_OPEN_TO_A_RULING = (AttackRolled, SaveRolled, Rolled, RechargeRolled, Explosion, Tick)
_TYPED_DICE = ("damage:", "repair", "temp_hp")


def _ignore(_: object) -> None:
    pass


def revisable(history: History) -> do.Rolling | None:
    """The last step's command, if it came to a roll or a question that the GM can have a say in."""
    step = history.to_undo
    if step is None or not step.commands or not any(isinstance(event, _OPEN_TO_A_RULING) for event in step.events):
        return None
    command, *others = step.commands
    return command if isinstance(command, do.Rolling) and not others else None


class Fight:
    def __init__(
        self,
        history: History,
        *,
        on_change: Callable[[Update], None] = _ignore,
        on_step: Callable[[Step | None], None] = _ignore,
        on_notice: Callable[[str], None] = _ignore,
    ) -> None:
        """``on_step`` hears of each new step, or None for an undo or redo, before anything is shown.

        ``on_notice`` gets what the GM should still be able to read once the preview has moved on.
        """
        self.history = history
        self._on_change, self._on_step, self.notify = on_change, on_step, on_notice
        self.selected = following.in_focus(history)
        self.parts: list[str] = []
        self.typing = Typing()
        self.proposal = Proposal()
        self.pending: Resolution | None = None
        self.refusal = ""
        self.last_type = ""
        self.open_field: tuple[Field, str] | None = None
        """A field of the Edit tab and the text typed in it, which is committed before anything else happens."""
        self._foresee()

    @property
    def state(self) -> Encounter:
        return self.history.state

    @property
    def selection(self) -> Selection:
        state = self.state
        chosen = Selection(state, [state.combatants[each] for each in self.selected], self.parts)
        if self.typing.mode == "use" and (user := self.user):
            return chosen._replace(foes=tuple(each.id for each in following.foes_of(self.history, user)))
        if self.typing.roll or "@" in self.typing.text:
            name = attacker_of(self.typing, chosen)
            if attacker := next((each for each in state.combatants.values() if each.name == name), None):
                return chosen._replace(usual_type=following.usual_type(self.history, attacker))
        return chosen

    @property
    def user(self) -> Combatant | None:
        """Whose action is being chosen or used, or else whose Ctrl+R would be."""
        return self.state.combatants.get(self.typing.user or 0) or following.likely_user(self.state, self.shown)

    @property
    def takes_aim(self) -> bool:
        """Whether a click on the map aims what is being typed or used."""
        return self.proposal.caught is not None

    @property
    def aim_point(self) -> Point | None:
        return self.proposal.point

    @property
    def placements(self) -> tuple[Placement, ...]:
        """Where the area that is being aimed lies."""
        return self.proposal.placements

    @property
    def shown(self) -> Combatant | None:
        return self.state.combatants[self.selected[0]] if self.selected else None

    @property
    def foreseen(self) -> Encounter:
        """What the bars show a ghost of. Splitting or joining changes them without harming anyone."""
        return self.pending.state if self.pending and self.typing.mode not in ("detach", "attach") else self.state

    # Selecting

    def select(self, ids: Iterable[int]) -> None:
        ids = list(ids)
        if ids and ids != self.selected:
            self.commit_field()
            self._choose(ids)
            if self.typing.mode == "use" and self.aim_point and self.shown and self.shown.at:
                self.typing = self.typing._replace(center=self.shown.at)
            self._publish()

    def move_by(self, by: int) -> None:
        """Up or Down: through the actions while one is being chosen, and otherwise through the combatants."""
        listed = self.proposal.suggestions
        if self.typing.mode == "act" and listed:
            place = next((at for at, each in enumerate(listed) if each.is_best), 0)
            self.write(text=listed[(place + by) % len(listed)].text)
        else:
            self._step_selection(by)

    def _step_selection(self, by: int) -> None:
        """Through the turn order or, for the target of an action, through its user's foes and then everyone else."""
        if not self.selected:
            return
        order = self.state.order
        if self.typing.mode == "use":
            foes = self.selection.foes
            order = (*foes, *(each for each in order if each not in foes and each != self.typing.user))
            if self.selected[0] in order:
                self.select([order[(order.index(self.selected[0]) + by) % len(order)]])
            else:
                self.select(order[:1])
        else:
            self.select([order[max(0, min(len(order) - 1, order.index(self.selected[0]) + by))]])

    def aim_at(self, point: Point) -> None:
        """Aims the area at a point on the map, which then says who is caught."""
        if point != self.typing.center:
            self.write(center=point, caught={})

    def aim(self, titles: list[str]) -> None:
        self.commit_field()
        self.parts = titles
        self.write(overrule=False)

    # Typing

    def write(self, **changes: Any) -> None:
        """Changes what is being typed, and previews it."""
        typing = self.typing
        if changes.get("text", typing.text) != typing.text:
            # Real dice that were typed for other damage dice no longer apply.
            dice = {key: total for key, total in typing.rulings.dice.items() if not key.startswith(_TYPED_DICE)}
            totals = {} if typing.mode == "answer" else typing.rulings.totals
            changes["rulings"] = typing.rulings._replace(dice=dice, totals=totals)
        self.typing = typing._replace(**changes)
        self._publish()

    def rule(self, **changes: Any) -> None:
        """Changes the GM's say in the preview."""
        self.write(rulings=self.typing.rulings._replace(**changes))

    def begin(self, mode: Mode, text: str = "") -> None:
        self.commit_field()
        self.typing = Typing(mode, text)
        self._publish()
        self.enter_entry()

    def choose_action(self, user: Combatant | None = None) -> None:
        """Lists the actions of that combatant, or of the one whose turn it is."""
        self.commit_field()
        if user := user or following.likely_user(self.state, self.shown):
            self.typing = Typing("act", user=user.id)
            self._publish()
            self.enter_entry()

    def use(self, user: int, action: str, text: str = "", target: int | None = None, ego: str = "") -> None:
        """Rolls that action into the preview: on the target, on the foes who are selected, or on the likeliest."""
        self.commit_field()
        combatants = self.state.combatants
        if target in combatants and target is not None:
            self._choose([target])
        elif not any(following.are_foes(combatants[user], combatants[each]) for each in self.selected):
            self._choose([each.id for each in following.foes_of(self.history, combatants[user])[:1]] or self.selected)
        self.typing = Typing("use", text, user=user, action=action, ego=ego)
        self._publish()
        # From the turn order the arrows pick the target, a letter aims, Enter applies and N moves on.
        self.leave_entry()

    def revise(self) -> None:
        """Brings the last step's rolls back into the preview. Nothing changes until it is applied."""
        if command := revisable(self.history):
            self.typing = Typing("revise", rulings=Rulings.of(command))
            self._publish()
            self.leave_entry()

    def clear(self) -> None:
        """Empties the entry or, if it is empty, stops aiming."""
        if self.typing == Typing():
            self.parts = []
        self.typing = Typing()
        self._publish()
        self.leave_entry()

    def enter_entry(self) -> None:
        self._on_change("entry_wanted")

    def leave_entry(self) -> None:
        self._on_change("entry_done")

    def type_in_field(self, field: Field, text: str) -> None:
        self.open_field = (field, text)

    def commit_field(self) -> None:
        if self.open_field is None:
            return
        (field, text), self.open_field = self.open_field, None
        try:
            command = field.command_for(text)
            resolution = command and resolve(self.state, command)
        except SkylineError as error:
            self.notify(f"{field.label} was not set to “{text}”. {error}")
            self.refuse(str(error))
            return
        if resolution:
            self.commit(resolution)

    # Doing

    def apply(self) -> None:
        """Commits exactly what the preview shows."""
        self.commit_field()
        command, mode = self.proposal.command, self.typing.mode
        if (chosen := self.proposal.leads_to) and chosen.user is not None:
            self.use(chosen.user, chosen.action, chosen.text)
            return
        if self.pending is None or command is None:
            return
        if mode == "revise":
            revised, self.typing = self.pending, Typing()
            if self.do(do.Undo()):
                self.commit(revised)
            self.leave_entry()
            return
        if isinstance(command, do.Hit | do.Blast):
            self.last_type = next((kind for kind in reversed(command.damage) if kind != UNTYPED), self.last_type)
        was_out_of_turn = self.typing.user not in (None, self.state.clock.turn) and self.state.acting is not None
        self.typing, self.parts = Typing(), []
        self.commit(self.pending, ask_next_initiative=mode == "initiative")
        if was_out_of_turn:
            self.select(following.in_focus(self.history))
        if self.typing == Typing():
            self.leave_entry()

    def do(self, *commands: do.Command, label: str | None = None) -> bool:
        """Does them as one step. A refusal is shown in the preview."""
        self.commit_field()
        try:
            if isinstance(commands[0], do.Undo | do.Redo | do.Reset | do.BringBack):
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
        self._on_change("updated")

    def commit(self, resolution: Resolution, *, ask_next_initiative: bool = False) -> None:
        before = self.state
        self._after(before, self.history.commit(resolution))
        if ask_next_initiative and (waiting := following.without_initiative(self.state)):
            self._choose(waiting[:1])
            self.typing = Typing("initiative")
        self._publish()

    def append(self, step: Step) -> None:
        """Takes a step that was worked out elsewhere, such as an amendment."""
        before = self.state
        self._after(before, self.history.append(step))
        self._publish()

    def _after(self, before: Encounter, step: Step | None) -> None:
        self._on_step(step)
        state = self.state
        if self.typing.mode == "answer" and following.next_check(state) != following.next_check(before):
            self.typing = Typing()
        is_stale = self.typing.mode == "revise" or self.typing.user not in (None, *state.combatants)
        if is_stale or following.is_new_turn(before, state):
            self.typing = Typing()
        self._choose(following.selection_after(before, self.history, self.selected))
        if shown := self.shown:
            self.parts = following.still_standing(shown, self.parts)

    def _choose(self, ids: list[int]) -> None:
        if ids[:1] != self.selected[:1]:
            self.parts = []
        self.selected = ids
        if self.typing.mode != "revise":
            self.typing = self.typing.without_rulings()

    def _foresee(self) -> None:
        self.proposal, self.pending, self.refusal = Proposal(), None, ""
        try:
            state = self.state
            if self.typing.mode == "revise" and (last := revisable(self.history)):
                state = self.history.state_before(self.history.cursor - 1)
                self.proposal = Proposal(replace(last, **self.typing.rulings.fields()))
            else:
                self.proposal = compose(self.typing, self.selection)
            if self.proposal.command:
                self.pending = resolve(state, self.proposal.command)
        except SkylineError as error:
            self.refusal = str(error)

    def _publish(self) -> None:
        self._foresee()
        self._on_change("updated")
