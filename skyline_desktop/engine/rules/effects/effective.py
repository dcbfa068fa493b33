"""A combatant's figures as they stand now, each with its reasons: "AC 23 + 5, behind the Rock Slab"."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Multiplier
from skyline_desktop.engine.bodies.hit_points.aiming import standing_cover
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.events import Reason, ReasonKind
from skyline_desktop.engine.model.state import BODY, Clock, Combatant, Effect, Encounter, active_effects
from skyline_desktop.engine.queries import has_part, part_id, status
from skyline_desktop.engine.rules.effects.requirements import Situation, holds
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.abilities import ActionFigures, ModifierFigures, Requirements

_AGAINST: dict[str, ReasonKind] = {
    "advantage_against": "advantage",
    "disadvantage_against": "disadvantage",
    "critical_against": "critical",
}
_ON_SAVES: dict[str, ReasonKind] = {
    "saves": "bonus",
    "save_advantage": "advantage",
    "save_disadvantage": "disadvantage",
    "fails_saves": "fails",
}


class Sourced(NamedTuple):
    """A modifier, with the title of the trait, action or effect that it comes from."""

    title: str
    modifier: ModifierFigures
    only_if: Requirements = ()


class Figure(NamedTuple):
    value: int | None
    reasons: tuple[Reason, ...] = ()


def modifiers_on(state: Encounter, combatant: Combatant) -> list[Sourced]:
    """From its traits, its effects and its game's conditions, whether or not their requirements hold."""
    found: list[Sourced] = []
    for trait in combatant.template.passives:
        if has_needs(combatant, trait):
            found += [Sourced(trait.title, each, trait.only_if) for each in trait.modifiers]
    if combatant.hp and not combatant.effects:
        return found
    game = game_for(combatant)
    titles = list(game.implied_conditions(combatant))
    for effect in active_effects(combatant, state.clock):
        titles.append(effect.title.casefold())
        if effect.rules:
            found += [Sourced(effect.title, each) for each in effect.rules.modifiers]
    for title in dict.fromkeys(titles):
        if condition := game.conditions.get(title):
            found += [Sourced(title, each) for each in condition.modifiers]
    return found


def has_needs(combatant: Combatant, action: ActionFigures) -> bool:
    """An action needs all of its parts, or any one of them."""
    if not action.needs:
        return True
    standing = [has_part(combatant, need) for need in action.needs]
    return any(standing) if action.needs_any else all(standing)


def modifiers_of(action: ActionFigures) -> list[Sourced]:
    return [Sourced(action.title, each) for each in action.modifiers] if action.modifiers else []


def applying(situation: Situation, kinds: Collection[str], further: Sequence[Sourced] = ()) -> list[Sourced]:
    """Its modifiers of those kinds that hold now."""
    me = situation.me
    if not further and me.hp and not me.effects and me.template.passive_kinds.isdisjoint(kinds):
        return []
    candidates = modifiers_on(situation.state, me)
    candidates += further
    return [each for each in candidates if each.modifier.kind in kinds and _holds(each, situation)]


def _holds(sourced: Sourced, situation: Situation) -> bool:
    return holds(sourced.only_if + sourced.modifier.only_if, situation)


def amount_of(modifier: ModifierFigures, combatant: Combatant) -> int:
    if not (modifier.per_part or modifier.per_lost_part):
        return modifier.amount
    standing = sum(has_part(combatant, each) for each in modifier.per_part)
    return modifier.amount * (standing + sum(not has_part(combatant, each) for each in modifier.per_lost_part))


def _bared(situation: Situation, position: int, kinds: Collection[str]) -> list[Sourced]:
    wanted = part_id(situation.me, position)
    return [each for each in applying(situation, kinds) if not each.modifier.parts or wanted in each.modifier.parts]


def cover_of(situation: Situation, position: int) -> list[int]:
    """Positions of the components that cover this one now."""
    if position == BODY or not situation.me.template.has_cover:
        return []
    standing = standing_cover(situation.me, position)
    return standing if standing and not _bared(situation, position, ("uncover", "expose")) else []


def shielded_parts(situation: Situation) -> frozenset[int]:
    """Positions of the components that nothing can reach."""
    return frozenset(
        position
        for position, part in enumerate(situation.me.figures.parts if situation.me.template.has_cover else ())
        if part.cover and part.cover.bonus is None and cover_of(situation, position)
    )


def defense_of(situation: Situation, position: int = BODY, further: Iterable[Sourced] = ()) -> Figure:
    """The AC or target number. A character who has none still has the reasons, which bear on their defense roll."""
    me, body = situation.me, body_of(situation.me)
    printed, reasons = body.part_defense(me, position), []
    if position != BODY:
        for exposure in _bared(situation, position, ("expose",))[:1]:
            easier = (body.part_defense(me, BODY) or 0) - (printed or 0)
            reasons.append(Reason(exposure.title, amount=min(0, easier)))
        if (covering := cover_of(situation, position)) and (cover := me.figures.parts[position].cover):
            reasons.append(
                Reason(listing(me.figures.parts[each].title for each in covering), "cover", cover.bonus or 0)
            )
    for sourced in (*modifiers_on(situation.state, me), *further):
        modifier = sourced.modifier
        is_here = modifier.kind == "ac" and (not modifier.parts or part_id(me, position) in modifier.parts)
        if is_here and _holds(sourced, situation) and (amount := amount_of(modifier, me)):
            reasons.append(Reason(sourced.title, amount=amount))
    if not reasons:
        return Figure(printed)
    return Figure(None if printed is None else printed + sum(each.amount for each in reasons), tuple(reasons))


def usual_defense_of(situation: Situation, position: int = BODY) -> Figure:
    """The one to show: what an ordinary attack meets. In an attack the game itself finds which defense is met."""
    value, reasons = defense = defense_of(situation, position)
    own = game_for(situation.me).usual_defense(situation.state, situation.me)
    return Figure(value + sum(each.amount for each in own), reasons + own) if own and value is not None else defense


def attack_reasons(attacker: Situation, action: ActionFigures, parries: Sequence[Sourced] = ()) -> tuple[Reason, ...]:
    """What bears on its attack on the other, from both sides."""
    reasons = []
    for title, modifier, _ in applying(attacker, ("to_hit", "advantage", "disadvantage"), modifiers_of(action)):
        if modifier.kind == "to_hit":
            reasons.append(Reason(title, amount=amount_of(modifier, attacker.me)))
        else:
            reasons.append(Reason(title, "advantage" if modifier.kind == "advantage" else "disadvantage"))
    if attacker.other:
        target = Situation(attacker.state, attacker.other, attacker.me, attacker.is_melee, attacker.transaction)
        reasons += reasons_against(target, parries)
    return tuple(reasons)


def reasons_against(target: Situation, parries: Sequence[Sourced] = ()) -> tuple[Reason, ...]:
    """What bears on any attack on it."""
    return tuple([Reason(title, _AGAINST[each.kind]) for title, each, _ in applying(target, _AGAINST, parries)])


def damage_bonus(situation: Situation, action: ActionFigures) -> int:
    bonuses = applying(situation, ("damage",), modifiers_of(action))
    return sum([amount_of(each.modifier, situation.me) for each in bonuses]) if bonuses else 0


def save_reasons(situation: Situation, ability: str) -> tuple[Reason, ...]:
    return tuple(
        Reason(title, _ON_SAVES[modifier.kind], amount_of(modifier, situation.me) if modifier.kind == "saves" else 0)
        for title, modifier, _ in applying(situation, _ON_SAVES)
        if not modifier.names or ability in modifier.names
    )


def armor_bonus(situation: Situation) -> int:
    return sum([amount_of(each.modifier, situation.me) for each in applying(situation, ("armor",))])


def multipliers_of(situation: Situation) -> tuple[Multiplier, ...]:
    me, found = situation.me, []
    for _, modifier, _ in applying(situation, ("multiplier",)):
        positions = [body_of(me).position_of(me, each) for each in modifier.parts] or [BODY]
        found += [Multiplier(each, modifier.factor, modifier.names) for each in positions if each is not None]
    return tuple(found)


def speeds_of(state: Encounter, combatant: Combatant) -> dict[str, Figure]:
    """Feet, by gait."""
    changes = applying(Situation(state, combatant), ("speed", "half_speed", "no_speed"))
    speeds = {}
    for gait, feet in body_of(combatant).speeds(combatant).items():
        reasons = []
        for title, modifier, _ in sorted(changes, key=lambda each: each.modifier.kind != "speed"):
            if modifier.gait in (None, gait):
                after = {"speed": max(0, feet + amount_of(modifier, combatant)), "half_speed": feet // 2}
                change = after.get(modifier.kind, 0) - feet
                feet += change
                reasons += [Reason(title, amount=change)] if change else []
        speeds[gait] = Figure(feet, tuple(reasons))
    return speeds


def first_cause(state: Encounter, combatant: Combatant, kind: str) -> str:
    """The title of what gives it a modifier of this kind, such as ``no_actions``; empty if nothing does."""
    found = applying(Situation(state, combatant), (kind,))
    return found[0].title if found else ""


def without_level(title: str) -> str:
    return title.casefold().rstrip("0123456789 ")


def is_immune(state: Encounter, combatant: Combatant, title: str) -> bool:
    """A condition with a level, such as "exhaustion 2", goes by its name."""
    name = without_level(title)
    if name in combatant.figures.condition_immunities:
        return True
    return any(name in each.modifier.names for each in applying(Situation(state, combatant), ("immune",)))


def shown_effects(combatant: Combatant, clock: Clock) -> tuple[Effect, ...]:
    """The game's conditions say nothing about the dead. They show again if it is brought back."""
    effects = active_effects(combatant, clock)
    if not effects or status(combatant) not in ("dead", "destroyed"):
        return effects
    conditions = game_for(combatant).conditions
    return tuple(each for each in effects if each.title.casefold() not in conditions)
