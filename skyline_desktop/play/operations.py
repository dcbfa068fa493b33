"""What the GM can do to the fight with one key or click, by the ids of the table of actions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Options, Point
from skyline_desktop.engine.queries import BODY_KEY, aim_keys, part_noun, part_titles
from skyline_desktop.engine.rules.actions.choices import find_choice
from skyline_desktop.errors import counted
from skyline_desktop.play.entry import Mode, Typing
from skyline_desktop.play.fight import Fight, revisable
from skyline_desktop.play.following import next_check, own_death_save, without_initiative
from skyline_desktop.play.offers import take_next
from skyline_desktop.play.panels.hints import HINTS
from skyline_desktop.play.staging import on_the_diagram
from skyline_desktop.statblocks.vocabulary import System, unused

_PARTY_FEET, _PACK_FEET = 60, 40


class Operation(NamedTuple):
    run: Callable[[Fight], object]
    enabled: bool = True
    text: str | None = None
    """In place of the action's usual words."""
    checked: bool | None = None


def available(fight: Fight) -> dict[str, Operation]:
    state, shown, history = fight.state, fight.shown, fight.history
    found = {"countdown": _begins("countdown")}
    for word, step, command in (("Undo", history.to_undo, do.Undo()), ("Redo", history.to_redo, do.Redo())):
        found[word.lower()] = _does(command)._replace(
            enabled=bool(step), text=f"{word}: {step.label}" if step else None
        )
    replaced = history.to_bring_back
    text = f"Bring back {counted(len(replaced), 'undone step')}" if replaced else None
    found["bring_back"] = _does(do.BringBack())._replace(enabled=bool(replaced), text=text)
    found["revise"] = Operation(Fight.revise, enabled=revisable(history) is not None)
    found["take_offer"] = Operation(take_next, enabled=bool(state.offers))
    for mode in _ZONE_MODES:
        found[mode] = _begins(mode)._replace(enabled=bool(state.zones))
    components = state.options.components
    found["components"] = _does(do.Set(do.OptionChanges(not components)))._replace(checked=components)
    if shown:
        found |= _WITH_ANYONE | _BY_PART_NOUN.get(part_noun(shown), {})
        found["hide"] = Operation(hide, checked=shown.hidden)
        if waiter := _delayer(fight):
            acts = waiter.delaying and waiter.id != state.clock.turn
            found["delay"] = Operation(delay, text=f"{waiter.name} acts now" if acts else f"Delay {waiter.name}'s turn")
        found["check"] = found["check"]._replace(text=HINTS[state.system].check_command)
        if not HINTS[state.system].has_temp_hp:
            found["temp_hp"] = found["temp_hp"]._replace(text="Give temporary health")
        if shown.modules:
            found["spend"] = _begins("spend")
    if state.prompts:
        found |= {"roll_prompt": _begins("answer"), "dismiss_prompt": Operation(dismiss_check)}
    return found


def _begins(mode: Mode) -> Operation:
    return Operation(lambda fight: fight.begin(mode))


def _does(command: do.Command) -> Operation:
    return Operation(lambda fight: fight.do(command))


def press(fight: Fight, key: str, *, shift: bool = False) -> bool:
    """A digit starts the entry, and a part's letter aims at it. False for a key that does nothing."""
    shown = fight.shown
    if shown is None:
        return False
    if _starts_a_manner(fight, shown, key):
        fight.write(text=f"{fight.typing.text} {key}".lstrip())
        fight.enter_entry()
        return True
    key = key.upper()
    if key in tuple("0123456789"):
        # On a dying character's turn, the number that the GM types is the death save.
        if fight.typing == Typing() and not fight.parts and own_death_save(fight.state):
            fight.begin("answer", key)
        else:
            fight.enter_entry()
            fight.write(text=key)
        return True
    if key == BODY_KEY:
        fight.aim([])
        return True
    if not fight.typing.is_rolled:
        # The letters are those on the callouts in sight.
        shown = on_the_diagram(fight) or shown
    title = next((title for title, letter in aim_keys(shown).items() if letter == key), None)
    if title is None:
        return False
    if shown is not fight.shown:
        fight.select([shown.id])
    if not (shift and part_noun(shown) == "module"):
        fight.aim([title])
    elif title in fight.parts:
        fight.aim([each for each in fight.parts if each != title])
    else:
        fight.aim([*fight.parts, title])
    return True


def _starts_a_manner(fight: Fight, target: Combatant, key: str) -> bool:
    """With an action in the preview, Space or a letter that aims at nothing starts a word such as ``burst``."""
    if fight.typing.mode != "use" or fight.user is None:
        return False
    if key.upper() == BODY_KEY:
        return not fight.parts and bool(find_choice(fight.state, fight.user, fight.typing.action).figures.firing_modes)
    return key == " " or (key.isalpha() and key.upper() not in aim_keys(target).values())


def begin_area(fight: Fight) -> None:
    """Damage that has been typed or rolled is kept."""
    typing = fight.typing
    if typing.mode == "use" and not fight.takes_aim:
        fight.notify(f"{typing.action} has no area. Select several targets, or press Esc and type an area attack.")
    elif typing.mode in ("damage", "area"):
        fight.write(mode="area", roll="")
        fight.enter_entry()
    elif typing.mode != "use":
        fight.begin("area")


def next_turn(fight: Fight) -> None:
    _settle_entry(fight)
    state = fight.state
    unrolled = len(without_initiative(state))
    # A GM who has dragged everyone into order wants no numbers.
    by_hand = unrolled == len(state.order) and list(state.order) != sorted(state.order)
    if unrolled and not state.clock.round and not by_hand:
        fight.do(do.Initiative(), do.NextTurn())
    else:
        fight.do(do.NextTurn())


def _settle_entry(fight: Fight) -> None:
    """A new turn empties the entry. What the GM typed is applied first; what the dice only offered is not."""
    fight.commit_field()
    typing, pending = fight.typing, fight.pending
    if typing.mode == "revise":
        fight.apply()
    elif typing.mode == "use":
        if pending and fight.user:
            fight.notify(f"{fight.user.name}'s {typing.action} was rolled and not applied.")
    elif typing.mode == "answer" and pending and not typing.text.strip():
        fight.notify(f"{pending.label} was rolled and not applied.")
    elif typing.text.strip() and typing.mode not in ("act", "check"):
        if pending:
            fight.apply()
        else:
            fight.notify(f"“{typing.text.strip()}” was not applied. {fight.refusal}".strip())


def _delayer(fight: Fight) -> Combatant | None:
    shown = fight.shown
    return shown if shown and shown.delaying else fight.state.acting


def delay(fight: Fight) -> None:
    if waiter := _delayer(fight):
        fight.do(do.Delay(waiter.name))


def dismiss_check(fight: Fight) -> None:
    if prompt := next_check(fight.state):
        fight.do(do.Answer(prompt.id, dismiss=True))


def tear(fight: Fight) -> None:
    chosen = fight.selection
    if chosen.part is None:
        fight.refuse("Aim at a component first: click it, or press its letter.")
    else:
        fight.do(do.Tear(chosen.names[0], chosen.part))


def remove(fight: Fight) -> None:
    fight.do(do.Remove(fight.selection.names))


def hide(fight: Fight) -> None:
    chosen = fight.selection
    hidden = not chosen.targets[0].hidden
    fight.do(do.Edit(chosen.names, hidden=hidden), label=f"{'Hide' if hidden else 'Show'} {chosen.names[0]}")


def change_side(fight: Fight) -> None:
    chosen = fight.selection
    if chosen.targets[0].side == "party":
        fight.do(do.Edit(chosen.names, side="enemies"), label=f"{chosen.names[0]} joins the enemies")
    else:
        fight.do(do.Edit(chosen.names, side="party"), label=f"{chosen.names[0]} joins the party")


def reveal(fight: Fight) -> None:
    """Conceals again what is all revealed."""
    chosen = fight.selection
    shown = chosen.targets[0]
    marks = [each.revealed for each in shown.parts] or [each.revealed for each in shown.modules]
    aimed = [mark for mark, title in zip(marks, part_titles(shown), strict=False) if chosen.part in (None, title)]
    fight.do(do.Reveal(chosen.names[0] if chosen.part else chosen.names, chosen.part, not (aimed and all(aimed))))


def move(fight: Fight, by: int) -> None:
    state, moved = fight.state, fight.selection.targets[0]
    others = [state.combatants[each].name for each in state.order if each != moved.id]
    place = state.order.index(moved.id) + by
    if 0 <= place <= len(others):
        fight.do(do.Reorder(moved.name, others[place] if place < len(others) else None))


def move_to_row(fight: Fight, row: int) -> bool:
    """Puts the selected before that row of the turn order, or last if it is negative."""
    order, combatants, moving = fight.state.order, fight.state.combatants, fight.selected
    below = order[row:] if row >= 0 else ()
    following = next((combatants[each].name for each in below if each not in moving), None)
    moves = [do.Reorder(combatants[each].name, following) for each in order if each in moving]
    return bool(moves) and fight.do(*moves)


def group(fight: Fight) -> None:
    """Groups the selected, or parts them if they are a group. One alone is grouped with its kind."""
    targets, everyone = fight.selection.targets, fight.state.combatants.values()
    if targets[0].group and all(each.group == targets[0].group for each in targets):
        fight.do(do.Edit(fight.selection.names, group=""), label="Stand apart")
        return
    if len(targets) == 1:
        targets = [each for each in everyone if each.figures.title == targets[0].figures.title and not each.group]
    if len(targets) == 1:
        fight.refuse("Select those who stand close together, with Shift or Ctrl.")
        return
    joined = next((each.group for each in targets if each.group), "")
    name = joined or unused("the pack", {each.group.casefold() for each in everyone})
    fight.do(do.Edit(tuple(each.name for each in targets), group=name), label="Stand close together")


def place_everyone(fight: Fight, middle: Point) -> bool:
    """The party to one side of the middle, and each pack as a cluster on the other."""
    packs: dict[str, list[str]] = {}
    for each in fight.state.combatants.values():
        if each.at is None:
            packs.setdefault("" if each.side == "party" else each.group or each.figures.title, []).append(each.name)
    x, y = middle
    moves = [do.Place(tuple(packs.pop("")), (x - _PARTY_FEET, y))] if "" in packs else []
    moves += [
        do.Place(tuple(names), (x + _PACK_FEET * (at // 2), y + _PACK_FEET * (at % 2)))
        for at, names in enumerate(packs.values())
    ]
    if not moves:
        fight.refuse("There is nobody left to put on the map.")
        return False
    return fight.do(*moves, label="Put everyone on the map")


def set_system(fight: Fight, system: System) -> None:
    if system != fight.state.system:
        fight.do(do.ChangeSystem(system))


def set_options(fight: Fight, options: Options) -> None:
    now = fight.state.options
    changes = {name: value for name, value in structs.asdict(options).items() if value != getattr(now, name)}
    fight.do(do.Set(do.OptionChanges(**changes)))


_ENTRY_MODES: tuple[Mode, ...] = (
    "damage",
    "heal",
    "temp_hp",
    "condition",
    "ongoing",
    "end_condition",
    "check",
    "escape",
    "give",
    "reload",
)
_ZONE_MODES: tuple[Mode, ...] = ("zone", "end_zone")
_FLEXBOT_MODES: tuple[Mode, ...] = ("detach", "attach", "emp", "take_control", "shape")
_WITH_ANYONE: dict[str, Operation] = {
    **{mode: _begins(mode) for mode in _ENTRY_MODES},
    "area": Operation(begin_area),
    "act": Operation(Fight.choose_action),
    "type_initiative": _begins("initiative"),
    "next_turn": Operation(next_turn),
    "previous_turn": _does(do.PreviousTurn()),
    "roll_initiative": _does(do.Initiative()),
    "roll_group_initiative": _does(do.Initiative(together=True)),
    "reset": _does(do.Reset()),
    "move_up": Operation(partial(move, by=-1)),
    "move_down": Operation(partial(move, by=1)),
    "group": Operation(group),
    "change_side": Operation(change_side),
    "reveal": Operation(reveal),
    "remove": Operation(remove),
}
_BY_PART_NOUN: dict[str | None, dict[str, Operation]] = {
    "component": {"tear": Operation(tear)},
    "module": {mode: _begins(mode) for mode in _FLEXBOT_MODES},
}
