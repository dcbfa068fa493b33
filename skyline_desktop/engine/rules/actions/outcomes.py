"""What follows from an ability, besides its plain damage."""

from skyline_desktop import limits
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Blow, Mending
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.events import Pushed, Remark, Rolled
from skyline_desktop.engine.model.geometry import SQUARE_FEET, pushed
from skyline_desktop.engine.model.state import BODY, Combatant, active_effects
from skyline_desktop.engine.queries import distance, health, is_out
from skyline_desktop.engine.rules.amounts import roll_damage
from skyline_desktop.engine.rules.damage import deal, follow_loss, is_venom, shared
from skyline_desktop.engine.rules.effects.effective import is_immune
from skyline_desktop.engine.rules.effects.lasting import add_effect, come_round, effect_from, end_effect
from skyline_desktop.engine.rules.roster.arrivals import call_for_help
from skyline_desktop.statblocks.figures.abilities import OutcomeFigures


def joins_the_hit(outcome: OutcomeFigures) -> bool:
    """Whether its damage is rolled with the action's own."""
    return outcome.on == "hit" and not (outcome.to_self or outcome.save)


def apply_outcome(
    transaction: Transaction,
    key: str,
    outcome: OutcomeFigures,
    user_id: int,
    bearer_id: int,
    share: Share,
    *,
    with_damage: bool = True,
) -> None:
    """Does all that it states but use another action. ``share`` is what the bearer's save has left of it."""
    combatants = transaction.combatants
    position = _position(combatants[bearer_id], outcome)
    if outcome.damage and with_damage and share != "none" and position is not None:
        damage = roll_damage(transaction, key, outcome.damage, combatants[user_id])
        is_own = bearer_id == user_id
        blow = Blow(damage, source=None if is_own else user_id, ignores_armor=is_own or is_venom(damage))
        deal(transaction, combatants[bearer_id], position, shared(blow, share))
    if share != "full":
        return
    # Only an ability for that moment heals its own user from the ground.
    revives = bearer_id == user_id and "down" in combatants[user_id].template.triggered
    if outcome.healing and position is not None and (revives or not is_out(combatants[bearer_id])):
        before = combatants[bearer_id]
        _heal(transaction, key, before, position, outcome.healing)
        come_round(transaction, before)
    if outcome.part_change and (changed := _any_position(combatants[bearer_id], outcome)) not in (None, BODY):
        before = combatants[bearer_id]
        body_of(before).change_part(transaction, before, changed or 0, outcome.part_change)
        follow_loss(transaction, before)
    if outcome.effect and not is_out(combatants[bearer_id]):
        add_effect(transaction, combatants[bearer_id], effect_from(transaction, outcome.effect, user_id, bearer_id))
    if outcome.ends:
        _end(transaction, combatants[bearer_id], outcome.ends)
    if outcome.push_feet and bearer_id != user_id:
        _push(transaction, combatants[user_id], combatants[bearer_id], outcome.push_feet)
    if outcome.arrival:
        call_for_help(transaction, key, combatants[user_id], outcome.arrival)
    if outcome.text:
        transaction.events.append(Remark(outcome.text, "reminder"))


def _any_position(bearer: Combatant, outcome: OutcomeFigures) -> int | None:
    return BODY if outcome.part is None else body_of(bearer).position_of(bearer, outcome.part)


def _position(bearer: Combatant, outcome: OutcomeFigures) -> int | None:
    """None for a part that is no longer on it."""
    position = _any_position(bearer, outcome)
    return None if position is None or body_of(bearer).part_status(bearer, position) == "torn" else position


def _heal(transaction: Transaction, key: str, bearer: Combatant, position: int, dice: str) -> None:
    if health(bearer) is not None:
        amount = transaction.amount(Rolled(f"{key}:healing", "healing", dice, 0))
        pool = next(iter(bearer.stat_pools), "")
        body_of(bearer).repair(transaction, bearer, position, Mending(amount, stat_pool=pool))


def _end(transaction: Transaction, bearer: Combatant, title: str) -> None:
    if title.casefold() == "any":
        effects = active_effects(bearer, transaction.state.clock)
        title = next((each.title for each in effects if each.source != bearer.id), "")
    end_effect(transaction, bearer, title)


def _push(transaction: Transaction, user: Combatant, target: Combatant, feet: int) -> None:
    """A pull stops next to its user."""
    resisted = is_immune(transaction.state, target, "pushed")
    transaction.events.append(Pushed(target.id, feet, resisted))
    apart = distance(user, target)
    if not resisted and user.at and target.at and apart:
        to = pushed(target.at, user.at, max(feet, SQUARE_FEET - apart))
        if max(map(abs, to)) <= limits.FIGURE:
            transaction.put(target, at=to)
            transaction.moves.append((target.id, target.at))
