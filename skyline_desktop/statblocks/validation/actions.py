"""What an action's own figures still lack."""

import re

from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.abilities import check_ability, check_save, has_rules
from skyline_desktop.statblocks.validation.common import Problems, check_average, lacks, repeats
from skyline_desktop.statblocks.validation.problems import Problem

_DICE = re.compile(r"\d{1,4}d\d{1,4}(?: ?[+-] ?\d{1,5}(?!\d|d\d))?")
_DC = re.compile(r"\bDC ?(\d{1,3})\b")
_TO_HIT = re.compile(r"([+-]\d{1,3}) to hit")
_HEALING = re.compile(r"\bregains (\d{1,5}) hit points")


def check_actions(actions: tuple[Action, ...], *, in_5e: bool) -> Problems:
    yield from repeats((action.id for action in actions), ("actions",), "id")
    for position, action in enumerate(actions):
        path: FieldPath = ("actions", position)
        yield from lacks(action, path, "title")
        yield from check_ability(action, path, in_5e=in_5e)
        rules = action.dnd5e
        has_figures = rules and (rules.text or rules.attack or rules.damage or rules.save or rules.to_hit is not None)
        if not (has_figures or has_rules(action) or (action.cypher and (action.cypher.text or action.cypher.damage))):
            yield from lacks(action, path, "description")
        if rules is None or not in_5e:
            continue
        path = (*path, "dnd5e")
        yield from check_save(rules.save, (*path, "save"), in_5e=True)
        if (
            action.kind != "trait"
            and (rules.attack or rules.damage)
            and not (rules.save or rules.verbatim or rules.area or action.area or action.trigger or action.zone)
        ):
            yield from lacks(rules, path, "to_hit")
        if rules.verbatim and rules.text:
            yield from _check_printed_text(action, rules, (*path, "text"))
        has_effect = rules.damage or rules.text or action.description or action.outcomes
        if rules.attack and rules.to_hit is not None and not has_effect:
            yield Problem(
                "hint", (*path, "damage", 0, "dice"), "a hit does nothing yet. Give it dice, or a description."
            )
        for row, roll in enumerate(rules.damage):
            yield from lacks(roll, (*path, "damage", row), "type", *(("dice",) if roll.average is None else ()))
            yield from check_average(roll.dice, roll.average, (*path, "damage", row, "average"))


def _check_printed_text(action: Action, rules: Dnd5eAction, path: FieldPath) -> Problems:
    """Text that is printed alone must not state other figures than those that are rolled."""
    text = (rules.text or "").replace("−", "-").replace("–", "-")
    printed_dice = [str(dice) for each in _DICE.findall(text) if (dice := try_dice(each))]
    rolls = [*rules.damage, *(roll for each in action.outcomes if each.only_in in (None, "5e") for roll in each.damage)]
    damage = [dice for roll in rolls if (dice := try_dice(roll.dice)) and dice.groups]
    healing = [dice for each in action.outcomes if each.healing and (dice := try_dice(each.healing.dice))]
    saves = [rules.save, *(each.save for each in action.outcomes)]
    for wording, rolled, printed in (
        ("{}", damage, printed_dice),
        ("{} hit points", healing, _HEALING.findall(text)),
        ("DC {}", [save.dc for save in saves if save and save.dc], _DC.findall(text)),
        ("{} to hit", [] if rules.to_hit is None else [f"{rules.to_hit:+}"], _TO_HIT.findall(text)),
    ):
        missing = [str(each) for each in rolled if str(each) not in printed]
        unused = [each for each in printed if each not in map(str, rolled)]
        if missing and unused:
            says, uses = wording.format(unused[0]), wording.format(missing[0])
            yield Problem("hint", path, f"prints {says}, but a fight uses {uses}.")
