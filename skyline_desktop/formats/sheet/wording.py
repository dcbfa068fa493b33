"""How actions are put in words, for the sheet and for exporters that need the pieces."""

from collections.abc import Iterable

from skyline_desktop.dice import try_dice
from skyline_desktop.errors import listing
from skyline_desktop.formats.emphasis import Rich, prose, run_on
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.sheet.model import Property
from skyline_desktop.statblocks.figures.records import ActionFigures, Figures
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    UNTYPED,
    System,
    damage_type,
    signed,
    type_word,
)

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_USES_PER = {"day": "Day", "encounter": "Encounter", "short_rest": "Short Rest", "long_rest": "Long Rest"}


def joined(pieces: Iterable[object], joint: str = ", ") -> str:
    """The pieces that are there."""
    return joint.join(str(piece) for piece in pieces if piece)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith('.') else '.'}" if words else ""


def lead_into(lead: str, text: str | None) -> tuple[str, ...]:
    """The paragraphs of an author's text, the first of which runs on from ``lead``."""
    first, *rest = prose(text) or [""]
    return tuple(filter(None, (run_on(lead, first), *rest)))


def properties(*pairs: tuple[str, object]) -> tuple[Property, ...]:
    """Those that have a value."""
    lines = ((label, value if isinstance(value, Rich) else one_line(str(value))) for label, value in pairs if value)
    return tuple(Property(label, line) for label, line in lines if line)


def recharge_words(lowest: int) -> str:
    return f"(Recharge {lowest}–6)" if lowest < 6 else "(Recharge 6)"


def action_name(action: Action, system: System = "5e") -> str:
    """With its recharge and uses, and in 5E its cost."""
    pieces = (
        one_line(action.name),
        action.recharge and recharge_words(action.recharge),
        action.uses and f"({action.uses}/{_USES_PER[action.uses_per]})",
        system == "5e" and action.kind == "legendary" and action.cost > 1 and f"(Costs {action.cost} Actions)",
    )
    return joined(pieces, " ")


def attack_kind(rules: Dnd5eAction) -> str | None:
    """A draft may give a bonus without saying what kind of attack it is."""
    return rules.attack or (None if rules.to_hit is None else "ranged" if rules.range_feet else "melee")


def damage_words(rolls: Iterable[Damage]) -> str:
    """Such as "8 (1d8 + 4) slashing damage plus 3 (1d6) fire damage"."""
    terms = []
    for roll in rolls:
        dice = try_dice(roll.dice)
        if dice or roll.average:
            amount = f"{roll.printed_average}" + (f" ({dice})" if dice and dice.groups else "")
            terms.append(joined((amount, roll.type and one_line(damage_type(roll.type)), "damage"), " "))
    return " plus ".join(terms)


def attack_line(rules: Dnd5eAction) -> str:
    """An action's 5E figures as the rule books word them. Empty if it has none."""
    save = rules.save if rules.save and (rules.save.dc or rules.save.ability) else None
    kind = None if save and rules.to_hit is None else attack_kind(rules)
    least = f" (at least {rules.min_range_feet} ft.)" if rules.min_range_feet else ""
    long = f"/{rules.long_range_feet}" if rules.long_range_feet else ""
    reaches = (
        rules.reach_feet and f"reach {rules.reach_feet} ft.",
        rules.range_feet and f"range {rules.range_feet}{long} ft.{least}",
    )
    count = rules.targets or 0
    targets = count and f"{_COUNTS[count - 1] if count <= len(_COUNTS) else count} target{'s' * (count > 1)}"
    aim = joined(
        (
            rules.to_hit is not None and f"{signed(rules.to_hit)} to hit",
            joined(reaches, " or "),
            "all targets in its area" if rules.area else targets,
        )
    )
    damage = damage_words(rules.damage)
    pieces = [
        joined((f"{kind.title().replace('_Or_', ' or ')} Weapon Attack:", aim and aim.removesuffix(".") + "."), " ")
        if kind
        else sentence(aim)
    ]
    if damage:
        pieces.append(f"Hit: {damage}." if kind else f"Deals {damage}.")
    if save:
        throw = joined((save.dc and f"DC {save.dc}", save.ability and ABILITIES[save.ability], "saving throw"), " ")
        outcome = f"{'halves' if save.half else 'avoids'} the {'damage' if damage or save.half else 'effect'}"
        pieces.append(f"A successful {throw} {outcome}.")
    return joined(pieces, " ")


def needs_words(action: ActionFigures, figures: Figures) -> str:
    """Such as "Needs the Power Cell."."""
    titles = [one_line(figures.parts[position].title) for position in action.needs]
    return f"Needs the {listing(titles, 'or' if action.needs_any else 'and')}." if titles else ""


def action_paragraphs(action: Action, worked_out: ActionFigures, figures: Figures) -> tuple[str, ...]:
    """All that is printed under an action's name. ``figures.actions`` is in the order of the block's actions."""
    rules = action.dnd5e or Dnd5eAction()
    if figures.system == "cypher":
        line = _cypher_line(worked_out)
    else:
        line = "" if figures.system != "5e" or (rules.verbatim and rules.text) else attack_line(rules)
    text = worked_out.text
    if action.description and text.startswith(f"{action.description}\n"):
        # The description runs on into the system's own rules.
        text = text.replace(f"{action.description}\n", f"{action.description} ", 1)
    first, *rest = prose(text) or [""]
    lines = [run_on(line, first), *rest]
    lines[-1] = run_on(lines[-1], needs_words(worked_out, figures))
    return tuple(filter(None, lines))


def _cypher_line(action: ActionFigures) -> str:
    damage = [
        joined((points, kind != UNTYPED and type_word(kind, "cypher"), "damage"), " ") for points, kind in action.damage
    ]
    return sentence(one_line(joined((*damage, action.reach, action.skill and f"{action.skill} defense"))))
