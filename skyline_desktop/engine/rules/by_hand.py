"""The GM's last word: any figure, state or option, set directly."""

from collections.abc import Iterable

from msgspec import structs
from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import with_figures
from skyline_desktop.engine.core.names import name_key, tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Edit, Reveal, Set
from skyline_desktop.engine.model.events import Edited
from skyline_desktop.engine.model.state import BODY, Combatant, Options
from skyline_desktop.engine.queries import find_part, named, part_titles
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.vocabulary import single_spaced

OPTION_TITLES = {
    "components": "Component rules",
    "near_miss": "Near-miss margin",
    "surviving_modules": "Surviving modules",
    "emp": "EMP",
    "half_durability": "Half Durability for further modules",
    "split_control": "Split control",
    "average_damage": "Average damage",
}
_FIELD_WORDS = {
    "armor_value": "AV",
    "hp": "health",
    "max_hp": "full health",
    "temp_hp": "temporary HP",
    "defense": "AC",
    "stat_pools": "Pools",
}
_PLAIN = ("side", "hidden", "notes", "remote", "looted")
_ANYONE_HAS = (*_PLAIN, "name", "group", "arrives", "facing")


def field_word(name: str) -> str:
    return _FIELD_WORDS.get(name, name.replace("_", " "))


def set_options(transaction: Transaction, command: Set) -> str:
    changes = {name: value for name, value in structs.asdict(command.options).items() if value is not None}
    if "near_miss" in changes:
        margin = changes["near_miss"]
        changes["near_miss"] = (
            Options().near_miss if margin is True else within(int(margin), "The near-miss margin", 0, 100)
        )
    transaction.change(options=replace(transaction.state.options, **changes))
    if changes.keys() & {"surviving_modules", "half_durability"}:
        for combatant in list(transaction.combatants.values()):
            body_of(combatant).settle(transaction, combatant)
    said = [f"{OPTION_TITLES[name]}: {'on' if value is True else value or 'off'}" for name, value in changes.items()]
    return ", ".join(said) or "Options unchanged"


def edit(transaction: Transaction, command: Edit) -> str:
    targets = transaction.find_all(command.target)
    fields = structs.asdict(command).items()
    given = {name: value for name, value in fields if value is not None and name not in ("target", "part", "faces")}
    if not given:
        raise Refusal("There is nothing to set.")
    first = find_part(targets[0], command.part)
    whom, part = named(targets, first), "" if first == BODY else part_titles(targets[0])[first]
    for target in targets:
        position = find_part(target, command.part)
        _require_figures(target, position, given)
        body_of(target).edit(transaction, _general(transaction, target, command), position, command)
    shown = {name: _shown(value) for name, value in given.items()}
    transaction.events.append(Edited(tuple(target.id for target in targets), shown, part))
    return f"Set {listing(map(field_word, given))} of {whom}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {figure}" for name, figure in value.items())
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


def settable_fields(target: Combatant, position: int) -> tuple[str, ...]:
    """The figures of an ``Edit`` that this combatant, or this part of it, has."""
    body = body_of(target)
    return (*(body.settable if position == BODY else body.part_settable), *game_for(target).settable)


def _require_figures(target: Combatant, position: int, given: Iterable[str]) -> None:
    """A figure that it does not have must not look as if it had been set."""
    has = (*_ANYONE_HAS, *settable_fields(target, position))
    for name in given:
        if name not in has:
            raise Refusal(f"{named([target], position)} has no “{field_word(name)}” to set.")


def _general(transaction: Transaction, target: Combatant, command: Edit) -> Combatant:
    changes = {name: value for name in _PLAIN if (value := getattr(command, name)) is not None}
    within(len(command.notes or ""), "The length of notes", 0, limits.PROSE_CHARACTERS)
    if command.group is not None:
        changes["group"] = tidy_name(command.group, "a group's name", least=0)
    if command.name is not None:
        same = name_key(command.name) == name_key(target.name)
        changes["name"] = single_spaced(command.name) if same else transaction.free_name(command.name)
        changes |= {"series": "", "shown_as": ""}
    if command.facing is not None:
        changes["facing"] = command.facing % 360
    if command.arrives is not None:
        changes["arrives"] = within(command.arrives, "The round of arrival")
    if command.armor is not None:
        target = with_figures(target, armor=within(command.armor, "Armor"))
    return replace(target, **changes)


def reveal(transaction: Transaction, command: Reveal) -> str:
    targets = transaction.find_all(command.target)
    for target in targets:
        position = find_part(target, command.part)
        shown = command.revealed
        transaction.put(
            target,
            parts=tuple(
                replace(part, revealed=shown) if position in (BODY, at) else part
                for at, part in enumerate(target.parts)
            ),
            modules=tuple(
                replace(each, revealed=shown) if position in (BODY, at) else each
                for at, each in enumerate(target.modules)
            ),
        )
    first = find_part(targets[0], command.part)
    if not command.revealed:
        return f"Conceal {named(targets, first)}"
    return f"{'Scan' if first == BODY else 'Reveal'} {named(targets, first)}"
