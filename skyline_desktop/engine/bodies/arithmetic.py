"""Armor and multipliers, as every kind of body works them."""

from collections.abc import Iterable

from skyline_desktop.engine.bodies.blow import Amounts, Blow, Multiplier
from skyline_desktop.engine.model.events import Term
from skyline_desktop.statblocks.figures.base import ONE, Ratio
from skyline_desktop.statblocks.figures.records import PartFigures
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, UNTYPED

NOTHING_STOPPED: Amounts = {}
PAST_CYPHER_ARMOR = frozenset({"ambient", "speed", "intellect"})
_DOUBLE: Ratio = (2, 1)


def stopped_by(armor: int, damage: Amounts) -> Amounts:
    """What armor takes off each type: the largest first."""
    if armor <= 0:
        return NOTHING_STOPPED
    stopped = {}
    for kind in sorted(damage, key=damage.__getitem__, reverse=True):
        stopped[kind] = min(armor, damage[kind])
        armor -= stopped[kind]
    return stopped


def stopped_by_cypher_armor(armor: int, blow: Blow) -> Amounts:
    """It doesn't stop ambient, Speed or Intellect damage, nor an attack that ignores or pierces it."""
    goes_past = blow.ignores_armor or blow.armor_piercing or blow.stat_pool.casefold() in PAST_CYPHER_ARMOR
    if goes_past or not (armor or blow.armor):
        return NOTHING_STOPPED
    stoppable = {kind: amount for kind, amount in blow.damage.items() if kind not in PAST_CYPHER_ARMOR}
    return stopped_by(armor + blow.armor, stoppable)


def accepts(part: PartFigures, kind: str) -> bool:
    return not part.accepts or kind in part.accepts or kind == UNTYPED


def multiplier_for(part: PartFigures, kind: str) -> Ratio:
    return part.multiplier(ALL_TYPES if kind == UNTYPED else kind)


def multipliers_at(blow: Blow, position: int) -> tuple[Multiplier, ...]:
    return tuple([each for each in blow.multipliers if each.position == position]) if blow.multipliers else ()


def work_out(
    part: PartFigures, damage: Amounts, stopped: Amounts, further: tuple[Multiplier, ...] = ()
) -> tuple[tuple[Term, ...], int]:
    """The terms and their sum, before any cap."""
    terms = []
    total = 0
    for kind, amount in damage.items():
        if part.accepts and not accepts(part, kind):
            terms.append(Term(kind, amount, 0, refused=True))
            continue
        multiplier = multiplier_for(part, kind) if part.multipliers else ONE
        then: tuple[Ratio, ...] = ()
        if further or part.doubled:
            factors = [multiplier, *(each.factor for each in further if not each.types or kind in each.types)]
            multiplier, then = _in_order([*factors, _DOUBLE] if kind in part.doubled else factors)
        armor = stopped.get(kind, 0)
        result = (amount - armor) * multiplier[0] // multiplier[1]
        for top, bottom in then:
            result = result * top // bottom
        terms.append(Term(kind, amount, result, armor, multiplier, False, then))
        total += result
    return tuple(terms), total


def _in_order(factors: Iterable[Ratio]) -> tuple[Ratio, tuple[Ratio, ...]]:
    """Halving comes before doubling, and two resistances to one type count as one."""
    first, *rest = sorted(set(factors) - {ONE}, key=lambda ratio: ratio[0] / ratio[1]) or [ONE]
    return first, tuple(rest)
