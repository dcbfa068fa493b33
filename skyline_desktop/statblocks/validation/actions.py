"""What an action's own figures still lack."""

from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.abilities import check_ability, check_save, has_rules
from skyline_desktop.statblocks.validation.common import Problems, check_average, lacks, repeats
from skyline_desktop.statblocks.validation.problems import Problem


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
        has_effect = rules.damage or rules.text or action.description or action.outcomes
        if rules.attack and rules.to_hit is not None and not has_effect:
            yield Problem(
                "hint", (*path, "damage", 0, "dice"), "a hit does nothing yet. Give it dice, or a description."
            )
        for row, roll in enumerate(rules.damage):
            yield from lacks(roll, (*path, "damage", row), "type", *(("dice",) if roll.average is None else ()))
            yield from check_average(roll.dice, roll.average, (*path, "damage", row, "average"))
