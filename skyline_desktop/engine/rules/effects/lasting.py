"""Effects take hold, and end."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.events import EffectChanged
from skyline_desktop.engine.model.state import Clock, Combatant, Effect, active_effects, effects_but, has_effect
from skyline_desktop.engine.queries import has_part, is_able
from skyline_desktop.engine.rules.effects.effective import first_cause, is_immune, without_level
from skyline_desktop.engine.rules.effects.holds import is_released
from skyline_desktop.statblocks.figures.abilities import EffectFigures

CONCENTRATING = "concentrating"


def round_of_turn(clock: Clock, whose: int, count: int = 1) -> int:
    """The round of someone's next turn, or of a later one."""
    still_to_come = clock.round > 0 and whose != clock.turn and whose not in clock.acted
    return clock.round + count - still_to_come


def effect_from(transaction: Transaction, rules: EffectFigures, user: int, target: int) -> Effect:
    effect, clock = Effect(rules.title, source=user, rules=rules), transaction.state.clock
    if rules.until == "this_turn_end":
        return replace(effect, round=clock.round, turn_of=clock.turn)
    if rules.until == "round_end":
        return replace(effect, round=max(1, clock.round) + rules.rounds - 1)
    if rules.until in ("removed", "action_end"):
        return effect
    if transaction.is_before_turn:
        clock = replace(clock, turn=None)
    whose = target if rules.until.startswith("target") else user
    edge = "start" if rules.until.endswith("start") else "end"
    return replace(effect, round=round_of_turn(clock, whose, rules.rounds), turn_of=whose, edge=edge)


def add_effect(transaction: Transaction, target: Combatant, effect: Effect, *, overrule: bool = False) -> None:
    """It takes the place of any with that title. One that hangs on concentration has its source concentrate."""
    if not overrule and is_immune(transaction.state, target, effect.title):
        transaction.events.append(EffectChanged(target.id, Effect(effect.title), "immune"))
        return
    if effect.rules and effect.rules.until == "action_end" and effect in target.effects:
        # A later shot of the same volley.
        return
    others = effects_but(target, effect.title)
    if target.effects and effect.title.casefold() in (game := game_for(target)).conditions:
        effect = replace(effect, title=game.deepened(effect.title, active_effects(target, transaction.state.clock)))
        others = tuple(each for each in others if without_level(each.title) != without_level(effect.title))
    within(len(others) + 1, "The number of conditions", 1, limits.CONDITIONS)
    source = transaction.combatants.get(effect.source or 0)
    side = target.side
    if source and _changes_sides(effect):
        earlier = next((each.side for each in target.effects if each not in others and each.side), None)
        effect, side = replace(effect, side=earlier or target.side), source.side
    transaction.put(target, effects=(*others, effect), side=side)
    transaction.events.append(EffectChanged(target.id, effect))
    if source and effect.rules and effect.rules.concentration and effect.title != CONCENTRATING:
        source = transaction.combatants[source.id]
        if not has_effect(source, CONCENTRATING, transaction.state.clock):
            add_effect(transaction, source, Effect(CONCENTRATING, source=source.id))


def come_round(transaction: Transaction, before: Combatant) -> None:
    """One whom its health had left unconscious wakes where it fell. Outside a fight it has time to get up."""
    after, clock = transaction.combatants[before.id], transaction.state.clock
    was_unconscious = "unconscious" in game_for(before).implied_conditions(before)
    if was_unconscious and clock.round and is_able(after):
        add_effect(transaction, after, Effect("prone"))


def _changes_sides(effect: Effect) -> bool:
    return effect.rules is not None and any(each.kind == "changes_sides" for each in effect.rules.modifiers)


def end_effects(transaction: Transaction, bearer: Combatant, should_end: Callable[[Effect], bool]) -> bool:
    """Whether any ended."""
    ending = [effect for effect in active_effects(bearer, transaction.state.clock) if should_end(effect)]
    if not ending:
        return False
    side = next((effect.side for effect in ending if effect.side), bearer.side)
    transaction.put(bearer, effects=tuple(effect for effect in bearer.effects if effect not in ending), side=side)
    transaction.events += [EffectChanged(bearer.id, Effect(effect.title), "ended") for effect in ending]
    return True


def end_effect(transaction: Transaction, bearer: Combatant, title: str) -> bool:
    return end_effects(transaction, bearer, lambda effect: effect.title.casefold() == name_key(title))


def tied_to(transaction: Transaction, bearer: Combatant, effect: Effect) -> list[Effect]:
    """It and those that end with it: from the same source, and with the same save or escape."""
    rules = effect.rules
    if rules is None or effect.source is None:
        return [effect]
    return [
        each
        for each in active_effects(bearer, transaction.state.clock)
        if each.source == effect.source
        and each.rules
        and (each.rules.save, each.rules.escape) == (rules.save, rules.escape)
    ]


def end_effects_on(transaction: Transaction, bearer: Combatant, happening: str) -> None:
    end_effects(transaction, bearer, lambda effect: effect.rules is not None and happening in effect.rules.ends_on)


def end_action_effects(transaction: Transaction) -> None:
    for bearer in _bearers(transaction):
        end_effects(transaction, bearer, lambda effect: effect.rules is not None and effect.rules.until == "action_end")


def end_unsustained(transaction: Transaction) -> None:
    """Ends each effect that has lost what it hangs on: concentration, a part, or a holder who can act."""
    effects = [effect for each in transaction.combatants.values() for effect in each.effects]
    if not any(each.source is not None or each.title.casefold() == CONCENTRATING for each in effects):
        return
    for bearer in _bearers(transaction):
        if has_effect(bearer, CONCENTRATING, transaction.state.clock) and _is_incapacitated(transaction, bearer):
            end_effect(transaction, bearer, CONCENTRATING)
    for bearer in _bearers(transaction):
        end_effects(transaction, bearer, partial(_has_lapsed, transaction, bearer))
    for bearer in _bearers(transaction):
        end_effects(
            transaction, bearer, lambda effect: effect.title == CONCENTRATING and _holds_nothing_up(transaction, effect)
        )


def _holds_nothing_up(transaction: Transaction, concentration: Effect) -> bool:
    """One that the GM has set by hand may be for something that the app doesn't know of."""
    return (
        concentration.source is not None
        and concentration.rules is None
        and not any(
            each.source == concentration.source and each.rules and each.rules.concentration
            for bearer in _bearers(transaction)
            for each in bearer.effects
        )
    )


def settle_conditions(transaction: Transaction) -> None:
    before = transaction.before.combatants
    for each in [
        each
        for key, each in transaction.combatants.items()
        if each.effects or each.track_steps or (each.modules and each is not before.get(key))
    ]:
        game_for(each).settle(transaction, each)


def _bearers(transaction: Transaction) -> list[Combatant]:
    return [each for each in transaction.combatants.values() if each.effects]


def _is_incapacitated(transaction: Transaction, combatant: Combatant) -> bool:
    return not is_able(combatant) or bool(first_cause(transaction.state, combatant, "no_actions"))


def _has_lapsed(transaction: Transaction, bearer: Combatant, effect: Effect) -> bool:
    return not _is_sustained(transaction, effect) or is_released(transaction.state, bearer, effect)


def _is_sustained(transaction: Transaction, effect: Effect) -> bool:
    rules = effect.rules
    if rules is None or effect.source is None:
        return True
    is_grapple = effect.title.casefold() == "grappled"
    source = transaction.combatants.get(effect.source)
    if source is None:
        return not (rules.concentration or rules.needs or is_grapple)
    if is_grapple and _is_incapacitated(transaction, source):
        return False
    if rules.concentration and not has_effect(source, CONCENTRATING, transaction.state.clock):
        return False
    return all(has_part(source, need) for need in rules.needs)


def drop_ended_effects(transaction: Transaction) -> None:
    """Ended effects are kept so that going back a turn revives them; nothing else may."""
    for bearer in _bearers(transaction):
        if (active := active_effects(bearer, transaction.state.clock)) != bearer.effects:
            transaction.put(bearer, effects=active)
