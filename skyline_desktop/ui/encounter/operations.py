"""The entries of the table of actions that act on the fight alone."""

from collections.abc import Callable
from functools import partial

from skyline_desktop.engine.events import Landing
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.entry import Mode, attack_text
from skyline_desktop.statblocks.vocabulary import unused
from skyline_desktop.ui.encounter.entry.prompts import answer
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.shell.screen import Offer
from skyline_desktop.ui.shell.workspace import Workspace

_MODES: dict[str, Mode] = {
    "damage": "damage", "heal": "heal", "temp_hp": "temp_hp", "area": "area", "act": "act", "condition": "condition",
    "type_initiative": "initiative", "end_condition": "end_condition",
}  # fmt: skip
_FLEXBOT_MODES: tuple[Mode, ...] = ("detach", "attach", "emp", "take_control")


class Operations:
    def __init__(self, fight: Fight, workspace: Workspace) -> None:
        self._fight, self._workspace = fight, workspace
        begin, run = fight.begin, fight.do
        self._always = {
            "countdown": Offer(partial(begin, "countdown")),
            "add_party": Offer(self.add_party),
        }
        with_anyone: dict[str, Callable[[], object]] = {
            **{action_id: partial(begin, mode) for action_id, mode in _MODES.items()},
            "next_turn": self.next_turn,
            "previous_turn": partial(run, do.PreviousTurn()),
            "roll_initiative": partial(run, do.Initiative()),
            "roll_group_initiative": partial(run, do.Initiative(together=True)),
            "reset": partial(run, do.Reset()),
            "move_up": partial(self.move, -1),
            "move_down": partial(self.move, 1),
            "group": self.group,
            "change_side": self.change_side,
            "reveal": self.reveal,
            "remove": self.remove,
            "save_party": self.save_party,
        }
        self._with_anyone = {action_id: Offer(each) for action_id, each in with_anyone.items()}
        self._by_kind: dict[str, dict[str, Offer]] = {
            "machine": {"tear": Offer(self.tear)},
            "flexbot": {mode: Offer(partial(begin, mode)) for mode in _FLEXBOT_MODES},
        }

    def offers(self) -> dict[str, Offer]:
        fight = self._fight
        state, shown, history = fight.state, fight.shown, fight.history
        components = state.options.components
        offers = self._always | {
            "undo": Offer(
                partial(fight.do, do.Undo()),
                bool(history.to_undo),
                f"Undo: {history.to_undo.label}" if history.to_undo else None,
            ),
            "redo": Offer(
                partial(fight.do, do.Redo()),
                bool(history.to_redo),
                f"Redo: {history.to_redo.label}" if history.to_redo else None,
            ),
            "components": Offer(partial(fight.do, do.Set(do.OptionChanges(not components))), checked=components),
        }
        if shown:
            offers |= self._with_anyone | self._by_kind.get(shown.figures.kind, {})
            offers["hide"] = Offer(self.hide, checked=shown.hidden)
            waiter = shown if shown.delaying else state.acting
            if waiter:
                acts = waiter.delaying and waiter.id != state.clock.turn
                offers["delay"] = Offer(
                    partial(fight.do, do.Delay(waiter.name)),
                    text=f"{waiter.name} acts now" if acts else f"Delay {waiter.name}'s turn",
                )
            if shown.modules:
                offers["spend"] = Offer(partial(fight.begin, "spend"))
        if state.prompts:
            offers["roll_prompt"] = Offer(partial(answer, fight))
            offers["dismiss_prompt"] = Offer(partial(answer, fight, dismiss=True))
        return offers

    def tear(self) -> None:
        chosen = self._fight.selection
        if chosen.part is None:
            self._fight.refuse("Aim at a component first: click it, or press its letter.")
        else:
            self._fight.do(do.Tear(chosen.names[0], chosen.part))

    def remove(self) -> None:
        self._fight.do(do.Remove(self._fight.selection.names))

    def hide(self) -> None:
        chosen = self._fight.selection
        hidden = not chosen.targets[0].hidden
        self._fight.do(do.Edit(chosen.names, hidden=hidden), label=f"{'Hide' if hidden else 'Show'} {chosen.names[0]}")

    def change_side(self) -> None:
        chosen = self._fight.selection
        joining = chosen.targets[0].side != "party"
        label = f"{chosen.names[0]} joins the {'party' if joining else 'enemies'}"
        self._fight.do(do.Edit(chosen.names, side="party" if joining else "enemies"), label=label)

    def reveal(self) -> None:
        """Conceals again what is all revealed."""
        chosen = self._fight.selection
        shown = chosen.targets[0]
        marks = [each.revealed for each in shown.parts] or [each.revealed for each in shown.modules]
        aimed = [mark for mark, title in zip(marks, part_titles(shown), strict=False) if chosen.part in (None, title)]
        self._fight.do(
            do.Reveal(chosen.names[0] if chosen.part else chosen.names, chosen.part, not (aimed and all(aimed)))
        )

    def next_turn(self) -> None:
        fight = self._fight
        state, attack, pending = fight.state, fight.draft.attack, fight.pending
        if attack and pending and any(isinstance(event, Landing) for event in pending.events):
            self._workspace.notify(
                f"{attack.name}'s {attack.action} was rolled and not applied: {attack_text(attack)}."
            )
        unrolled = sum(each.initiative is None for each in state.combatants.values())
        # A GM who has dragged everyone into order wants no numbers.
        by_hand = unrolled == len(state.order) and list(state.order) != sorted(state.order)
        fight.do(*[do.Initiative()] * bool(unrolled and not state.clock.round and not by_hand), do.NextTurn())

    def move(self, by: int) -> None:
        state, moved = self._fight.state, self._fight.selection.targets[0]
        others = [state.combatants[each].name for each in state.order if each != moved.id]
        place = state.order.index(moved.id) + by
        if 0 <= place <= len(others):
            self._fight.do(do.Reorder(moved.name, others[place] if place < len(others) else None))

    def group(self) -> None:
        """Groups the selected, or parts them if they are a group. One alone is grouped with its kind."""
        fight = self._fight
        targets, everyone = fight.selection.targets, fight.state.combatants.values()
        if targets[0].group and all(each.group == targets[0].group for each in targets):
            fight.do(do.Edit(fight.selection.names, group=""), label="Stand apart")
            return
        if len(targets) == 1:
            targets = [each for each in everyone if each.figures.title == targets[0].figures.title and not each.group]
        if len(targets) == 1:
            fight.refuse("Select those who stand close together, with Shift or Ctrl.")
            return
        group = next((each.group for each in targets if each.group), "") or unused(
            "the pack", {each.group.casefold() for each in everyone}
        )
        fight.do(do.Edit(tuple(each.name for each in targets), group=group), label="Stand close together")

    def save_party(self) -> None:
        from skyline_desktop.storage.party import save_party

        party = [each for each in self._fight.state.combatants.values() if each.side == "party"]
        try:
            if not party:
                raise SkylineError("Nobody here is on the party's side.")
            save_party(party)
        except SkylineError as error:
            self._workspace.notify(str(error), "error")
        else:
            self._workspace.notify(f"The party is saved, with {counted(len(party), 'member')}.")

    def add_party(self) -> None:
        from skyline_desktop.storage.party import read_party

        present = {each.name.casefold() for each in self._fight.state.combatants.values()}
        try:
            party = read_party()
        except SkylineError as error:
            self._workspace.notify(str(error), "error")
            return
        if joining := [
            command for name, commands in party.items() if name.casefold() not in present for command in commands
        ]:
            self._fight.do(*joining, label="Add the party")
        else:
            self._fight.refuse(
                "The whole party is here."
                if party
                else "No party is saved yet. Add its members, then choose Encounter › Save the party."
            )
