"""Damage to one pool of health and to the components that share it."""

from bisect import bisect_left

from msgspec.structs import replace

from skyline_desktop.engine.bodies.arithmetic import (
    accepts,
    multiplier_for,
    multipliers_at,
    stopped_by_cypher_armor,
    work_out,
)
from skyline_desktop.engine.bodies.blow import Amounts, Blow
from skyline_desktop.engine.bodies.hit_points.components import aftermath, pool_status
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import DamageTaken, Strike
from skyline_desktop.engine.model.state import BODY, Combatant, Part
from skyline_desktop.statblocks.figures.records import PartFigures


def take_damage(transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
    """What a component loses, the pool loses. The Body is never counted twice.

    An explosion strikes every component, and the Body only if none took damage. An area attack strikes the Body and
    the components that are weak to it, and the pool loses the greater of the two.
    """
    figures = target.template.figures
    stopped = stopped_by_cypher_armor(figures.armor, blow)
    parts, strikes = target.parts, []
    if blow.form == "hit" and position != BODY:
        struck, part = list(parts), figures.parts[position]
        part = replace(part, accepts=()) if blow.overrule else part
        strike = _strike_part(struck, position, part, blow, blow.damage, stopped)
        return _apply(transaction, target, blow, tuple(struck), (strike,), strike.dealt)
    if blow.form != "hit" and parts and transaction.state.options.components:
        struck = list(parts)
        for at, each in enumerate(parts):
            if each.hp and not each.torn and at not in blow.shielded:
                everything = blow.form == "explosion" or at in blow.further_parts
                if damage := blow.damage if everything else weak_to(figures.parts[at], blow.damage):
                    strikes.append(_strike_part(struck, at, figures.parts[at], blow, damage, stopped))
        transaction.count_work(len(strikes) * len(blow.damage))
        parts = tuple(struck)
    parts_total = sum([strike.dealt for strike in strikes]) if strikes else 0
    if parts_total and blow.form == "explosion":
        return _apply(transaction, target, blow, parts, tuple(strikes), parts_total, parts_total)
    terms, total = work_out(figures.body, blow.damage, stopped, multipliers_at(blow, BODY))
    body = Strike(figures.body.title, terms, min(total, target.hp + target.temp_hp))
    return _apply(transaction, target, blow, parts, (*strikes, body), max(parts_total, total), parts_total, total)


def weak_to(part: PartFigures, damage: Amounts) -> Amounts:
    """The types that a component is weak to by name, or explodes with."""
    weak = {kind for kind, (top, bottom) in part.multipliers.items() if top > bottom}
    if part.explosion:
        weak.add(part.explosion.type)
    return {kind: amount for kind, amount in damage.items() if kind in weak}


def _strike_part(
    parts: list[Part], position: int, figures: PartFigures, blow: Blow, damage: Amounts, stopped: Amounts
) -> Strike:
    part = parts[position]
    terms, total = work_out(figures, damage, stopped, multipliers_at(blow, position))
    dealt = min(total, part.hp)
    if dealt:
        parts[position] = replace(part, hp=part.hp - dealt)
    return Strike(figures.title, terms, dealt, dealt == part.hp)


def _apply(
    transaction: Transaction,
    target: Combatant,
    blow: Blow,
    parts: tuple[Part, ...],
    strikes: tuple[Strike, ...],
    loss: int,
    parts_total: int = 0,
    body_total: int = 0,
) -> DamageTaken:
    figures = target.template.figures
    before, absorbed = target.hp, min(loss, target.temp_hp)
    after = transaction.put(target, parts=parts, hp=max(0, before - loss + absorbed), temp_hp=target.temp_hp - absorbed)
    destroyed = any(strike.destroyed for strike in strikes)
    if destroyed or (before and not after.hp):
        light_fuses(transaction, target, after)
    outright = False
    if figures.death_saves and not after.hp and loss > absorbed and pool_status(target) != "dead":
        outright = loss - absorbed - before >= target.max_hp
        after = transaction.put(after, death_saves=(0, 3) if outright else _death_saves_after(target, blow.critical))
    spared = bool(parts_total) and blow.form == "explosion"
    compared = bool(parts_total) and not spared
    taken = DamageTaken(
        blow.key,
        target.id,
        blow.share,
        strikes,
        before,
        after.hp,
        loss,
        aftermath(target, after, parts_changed=destroyed),
        figures.player,
        blow.source,
        absorbed,
        spared,
        parts_total if compared else 0,
        body_total if compared else 0,
        outright,
        after.death_saves[1] if after.death_saves != target.death_saves else 0,
        maximum=target.max_hp if outright else 0,
    )
    transaction.events.append(taken)
    return taken


def _death_saves_after(target: Combatant, critical: bool) -> tuple[int, int]:
    """Dropping to 0 starts afresh. Damage at 0 is a failure, or two from a critical hit."""
    if target.hp:
        return 0, 0
    successes, failures = (0, 0) if pool_status(target) == "stable" else target.death_saves
    return successes, min(3, failures + (2 if critical else 1))


def light_fuses(transaction: Transaction, before: Combatant, after: Combatant) -> None:
    """What has just been destroyed joins the queue in listed order. A Body is destroyed by going down."""
    figures = after.template.figures
    lit = [
        at for at, part in enumerate(after.parts) if not part.hp and before.parts[at].hp and figures.parts[at].explosion
    ]
    if figures.body.explosion and before.hp and not after.hp and transaction.state.options.components:
        lit.insert(bisect_left(lit, figures.body_position), BODY)
    transaction.fuses.extend([(after.id, position) for position in lit])


def is_past_harm(transaction: Transaction, target: Combatant, kind: str) -> bool:
    figures = target.template.figures
    if target.hp or target.temp_hp or figures.player:
        return False
    return not transaction.state.options.components or not any(
        part.hp and not part.torn and accepts(each, kind) and multiplier_for(each, kind)[0]
        for part, each in zip(target.parts, figures.parts, strict=True)
    )
