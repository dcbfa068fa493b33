"""What an ability's data still lacks. Its links to other things are checked in ``links``."""

from skyline_desktop.statblocks.models.abilities import Amount, Area, Effect, Modifier, Outcome, Requirement, Zone
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Save
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.common import Problems, check_average, lacks
from skyline_desktop.statblocks.validation.problems import Problem

_REQUIREMENT_NEEDS = {
    "part_standing": "parts", "part_damaged": "parts", "part_lost": "parts",
    "effect": "effect", "target_effect": "effect", "circumstance": "text",
}  # fmt: skip
_MODIFIER_NEEDS = {"uncover": "parts", "expose": "parts", "multiplier": "factor", "immune": "conditions"}
_BY_AN_AMOUNT = ("ac", "armor", "to_hit", "damage", "saves", "speed")
OUTCOME_DEEDS = (
    "damage",
    "healing",
    "part_change",
    "effect",
    "ends",
    "push_feet",
    "pull_feet",
    "action",
    "arrival",
    "text",
)


def has_rules(action: Action) -> bool:
    """Whether its data says what it does, so that it needs no words."""
    resists = action.trigger and action.trigger.kind == "fails_save"
    return bool(action.sequence or action.modifiers or action.outcomes or action.zone or action.move or resists)


def check_ability(action: Action, path: FieldPath, *, in_5e: bool) -> Problems:
    if action.trigger and action.trigger.kind == "other":
        yield from lacks(action.trigger, (*path, "trigger"), "text")
    if action.kind == "trait" and action.outcomes and not action.trigger:
        yield Problem("hint", (*path, "outcomes"), "nothing sets this trait off. Say when it happens.")
    yield from _requirements(action.only_if, path)
    if action.cooldown:
        yield from _requirements(action.cooldown.only_if, (*path, "cooldown"))
    yield from _area(action.area, path)
    for row, step in enumerate(action.sequence):
        yield from lacks(step, (*path, "sequence", row), "actions")
    yield from _modifiers(action.modifiers, path)
    yield from _outcomes(action.outcomes, path, in_5e)
    if action.zone:
        yield from _area(action.zone.area, (*path, "zone"))
        if not (action.area or action.zone.area):
            yield Problem("gap", (*path, "area"), "a zone needs an area to lie in.")
        elif _is_idle(action.zone) and not any(side.text for side in (action.dnd5e, action.cypher) if side):
            yield Problem("hint", (*path, "zone"), "nothing happens there yet. Add to it with the + beside it.")
        yield from _outcomes(action.zone.outcomes, (*path, "zone"), in_5e)


def _is_idle(zone: Zone) -> bool:
    return not (zone.outcomes or zone.holds_action or zone.difficult or zone.obscures)


def check_weapon(weapon: Weapon, path: FieldPath) -> Problems:
    yield from _area(weapon.area, path)
    yield from _outcomes(weapon.outcomes, path, in_5e=False)


def check_save(save: Save | None, path: FieldPath, *, in_5e: bool) -> Problems:
    """Only 5E rolls against a DC."""
    if save:
        yield from lacks(save, path, "ability")
        if in_5e:
            yield from lacks(save, path, "dc")


def _area(area: Area | None, owner: FieldPath) -> Problems:
    if area and not area.feet:
        yield Problem("gap", (*owner, "area", "feet"), "the area has no size yet.")


def _requirements(requirements: tuple[Requirement, ...], owner: FieldPath) -> Problems:
    for row, requirement in enumerate(requirements):
        if needed := _REQUIREMENT_NEEDS.get(requirement.kind):
            yield from lacks(requirement, (*owner, "only_if", row), needed)


def _modifiers(modifiers: tuple[Modifier, ...], owner: FieldPath) -> Problems:
    for row, modifier in enumerate(modifiers):
        path = (*owner, "modifiers", row)
        if needed := _MODIFIER_NEEDS.get(modifier.kind):
            yield from lacks(modifier, path, needed)
        if modifier.kind in _BY_AN_AMOUNT and not (modifier.amount or modifier.cypher):
            yield Problem("gap", (*path, "amount"), "it changes nothing yet.")
        yield from _requirements(modifier.only_if, path)


def _outcomes(outcomes: tuple[Outcome, ...], owner: FieldPath, in_5e: bool) -> Problems:
    for row, outcome in enumerate(outcomes):
        path = (*owner, "outcomes", row)
        if not any(getattr(outcome, deed) for deed in OUTCOME_DEEDS):
            yield Problem("gap", path, "nothing happens yet.")
        yield from _requirements(outcome.only_if, path)
        yield from check_save(outcome.save, (*path, "save"), in_5e=in_5e)
        yield from _damage(outcome.damage, (*path, "damage"))
        if outcome.healing:
            yield from _amount(outcome.healing, (*path, "healing"))
        if outcome.part_change:
            yield from lacks(outcome, path, "part")
        if outcome.effect:
            yield from _effect(outcome.effect, (*path, "effect"), in_5e)
        if outcome.arrival:
            yield from lacks(outcome.arrival, (*path, "arrival"), "block")


def _effect(effect: Effect, path: FieldPath, in_5e: bool) -> Problems:
    yield from lacks(effect, path, "title")
    yield from _modifiers(effect.modifiers, path)
    yield from _damage(effect.ongoing, (*path, "ongoing"))
    yield from check_save(effect.save, (*path, "save"), in_5e=in_5e)
    if effect.escape and effect.escape.dc:
        yield from lacks(effect.escape, (*path, "escape"), "ability")


def _damage(rolls: tuple[Amount, ...], path: FieldPath) -> Problems:
    for row, roll in enumerate(rolls):
        yield from _amount(roll, (*path, row))
        if roll.dice:
            yield from lacks(roll, (*path, row), "type")


def _amount(amount: Amount, path: FieldPath) -> Problems:
    if amount.average is None and amount.cypher is None:
        yield from lacks(amount, path, "dice")
    yield from check_average(amount.dice, amount.average, (*path, "average"))
