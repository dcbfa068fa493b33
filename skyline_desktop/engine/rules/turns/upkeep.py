"""What happens as a turn starts and ends. Each thing happens once, however often the GM steps back and forth."""

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.blow import Blow
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.model.events import OngoingDamage, RechargeRolled
from skyline_desktop.engine.model.state import BODY, Combatant, Offer, Prompt, active_effects, has_arrived
from skyline_desktop.engine.queries import initiative_of, is_out, status
from skyline_desktop.engine.rules.actions.choices import choices_of_kind, inability, legendary_left
from skyline_desktop.engine.rules.actions.triggers import offer, run_consequences
from skyline_desktop.engine.rules.actions.zones import strike_on_turn
from skyline_desktop.engine.rules.amounts import roll_damage
from skyline_desktop.engine.rules.damage import deal, is_venom
from skyline_desktop.engine.rules.effects.effective import has_needs
from skyline_desktop.engine.rules.effects.lasting import end_effects, tied_to
from skyline_desktop.engine.rules.saves import roll_save
from skyline_desktop.statblocks.ability_terms import TriggerKind

LAIR_INITIATIVE = 20
_D6 = Dice(((1, 6),))
_EACH_TURN = ("legendary", "reaction")


def start_turn(transaction: Transaction, key: int) -> None:
    combatant = transaction.combatants[key]
    if combatant.delaying:
        combatant = transaction.put(combatant, delaying=False)
    if (combatant.spent or combatant.template.is_rationed) and transaction.is_first_time(f"refresh:{key}"):
        _refresh(transaction, combatant)
    _turn_edge(transaction, key, "start")
    combatant = transaction.combatants[key]
    if status(combatant) == "dying" and transaction.is_first_time(f"death_save:{key}"):
        transaction.prompt(Prompt(0, key, "death_save", "Death saving throw", 10))
    for effect in active_effects(combatant, transaction.state.clock):
        # Effects that end together are escaped together.
        if effect.rules and effect.rules.escape and tied_to(transaction, combatant, effect)[0] == effect:
            offer(transaction, Offer(key, "escape", effect.title))


def end_turn(transaction: Transaction, key: int) -> None:
    _turn_edge(transaction, key, "end")
    for effect in active_effects(transaction.combatants[key], transaction.state.clock):
        save = effect.rules and effect.rules.save
        if (
            not save
            or is_out(transaction.combatants[key])
            or not transaction.is_first_time(f"save:{key}:{effect.title}")
        ):
            continue
        tied = tied_to(transaction, transaction.combatants[key], effect)
        if tied[:1] == [effect] and roll_save(
            transaction, f"end:{effect.title}", transaction.combatants[key], save, about=effect.title
        ):
            end_effects(transaction, transaction.combatants[key], tied.__contains__)


def _refresh(transaction: Transaction, combatant: Combatant) -> None:
    """Its reaction and legendary actions return. What it has lost does not recharge."""
    spent = {what: count for what, count in combatant.spent.items() if what not in _EACH_TURN}
    for action in combatant.figures.actions:
        what = f"action:{action.title}"
        if action.recharge and what in spent and has_needs(combatant, action):
            key = f"recharge:{action.title}"
            roll = transaction.face(key, "recharge", _D6)
            if is_ready := transaction.given.verdicts.get(key, roll >= action.recharge):
                del spent[what]
            transaction.events.append(RechargeRolled(key, combatant.id, action.title, roll, is_ready))
    if spent != combatant.spent:
        transaction.put(combatant, spent=spent)


def _turn_edge(transaction: Transaction, key: int, edge: str) -> None:
    for effect in active_effects(transaction.combatants[key], transaction.state.clock):
        rules = effect.rules
        if rules is None or not rules.ongoing or rules.ongoing_at != edge or is_out(transaction.combatants[key]):
            continue
        if transaction.is_first_time(f"ongoing:{key}:{effect.title}"):
            transaction.events.append(OngoingDamage(key, effect.title))
            source = transaction.combatants.get(effect.source or 0)
            damage = roll_damage(transaction, f"ongoing:{key}:{effect.title}", rules.ongoing, source)
            deal(transaction, transaction.combatants[key], BODY, Blow(damage, ignores_armor=is_venom(damage)))
    if transaction.state.zones:
        strike_on_turn(transaction, key, edge)
    kind: TriggerKind = "turn_start" if edge == "start" else "turn_end"
    if kind in transaction.combatants[key].template.triggered and transaction.is_first_time(f"{kind}:{key}"):
        transaction.cause(Cause(kind, key))
    run_consequences(transaction)


def offer_between_turns(transaction: Transaction, ended: int | None, *, is_new_round: bool) -> None:
    """Legendary actions as another's turn ends, and lair actions as the count passes 20, losing ties."""
    state = transaction.state
    bosses = [each for each in transaction.combatants.values() if each.template.acts_between_turns]
    if not bosses:
        return
    now = state.acting and initiative_of(state.acting)
    was = None if ended is None or is_new_round else initiative_of(transaction.combatants[ended])
    passes_lair = (now or 0) < LAIR_INITIATIVE and (is_new_round or (was or 0) >= LAIR_INITIATIVE)
    for combatant in bosses:
        key, template = combatant.id, combatant.template
        if template.figures.legendary_actions and ended not in (None, key):
            points = legendary_left(state, combatant)
            if points and _can_use(transaction, combatant, "legendary"):
                offer(transaction, Offer(key, "legendary", "", ended, points))
        if template.has_lair and passes_lair and _can_use(transaction, combatant, "lair"):
            offer(transaction, Offer(key, "lair", ""))


def _can_use(transaction: Transaction, combatant: Combatant, kind: str) -> bool:
    state = transaction.state
    return has_arrived(combatant, state.clock) and any(
        not each.obstacle and not inability(state, combatant, each) for each in choices_of_kind(state, combatant, kind)
    )
