"""Armor and multipliers (rules M4 and M5), as every kind of combatant works them."""

from math import gcd

from skyline_desktop.engine.events import Term
from skyline_desktop.statblocks.figures.records import ONE, ConditionalFigures, PartFigures, Ratio
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, UNTYPED

Amounts = dict[str, int]
NOTHING_STOPPED: Amounts = {}


def stopped_by(armor: int, damage: Amounts) -> Amounts:
    """What armor takes off each type: the largest first."""
    if not armor:
        return NOTHING_STOPPED
    stopped = {}
    for kind in sorted(damage, key=damage.__getitem__, reverse=True):
        stopped[kind] = min(armor, damage[kind])
        armor -= stopped[kind]
    return stopped


def accepts(part: PartFigures, kind: str) -> bool:
    return not part.accepts or kind in part.accepts or kind == UNTYPED


def multiplier_for(part: PartFigures, kind: str) -> Ratio:
    return part.multiplier(ALL_TYPES if kind == UNTYPED else kind)


def work_out(
    part: PartFigures, damage: Amounts, stopped: Amounts, defenses: tuple[ConditionalFigures, ...] = ()
) -> tuple[tuple[Term, ...], int]:
    """The terms and their sum, before any cap."""
    terms = []
    total = 0
    for kind, amount in damage.items():
        if part.accepts and not accepts(part, kind):
            terms.append(Term(kind, amount, 0, refused=True))
            continue
        multiplier = multiplier_for(part, kind) if part.multipliers else ONE
        for defense in defenses:
            # In 5E two resistances to one type count as one.
            if covers(defense, kind) and defense.multiplier != multiplier:
                top, bottom = multiplier[0] * defense.multiplier[0], multiplier[1] * defense.multiplier[1]
                multiplier = (top // gcd(top, bottom), bottom // gcd(top, bottom))
        armor = stopped.get(kind, 0)
        result = (amount - armor) * multiplier[0] // multiplier[1]
        terms.append(Term(kind, amount, result, armor, multiplier))
        total += result
    return tuple(terms), total


def covers(defense: ConditionalFigures, kind: str) -> bool:
    return not defense.types or kind in defense.types
