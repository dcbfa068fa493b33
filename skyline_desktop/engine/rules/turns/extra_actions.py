"""Actions outside a combatant's own turn: those bought with a pool, and those of egos who share a morph."""

from skyline_desktop import limits
from skyline_desktop.engine.bodies.flexbot.morph import controller, heirs_of
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.state import Combatant, Offer, has_arrived
from skyline_desktop.engine.queries import initiative_of, is_able

EXTRA_ACTIONS = ("owed an extra action", "owed two extra actions")


def offer_extra_actions(transaction: Transaction, ended: int | None, *, is_new_round: bool) -> None:
    """Those that were bought come when everyone has gone. An ego's comes as the count passes its initiative."""
    state = transaction.state
    if not (is_new_round or state.options.split_control):
        return
    now = (initiative_of(state.acting) if state.acting else None) or 0
    was = None if ended is None else initiative_of(transaction.combatants[ended]) or 0
    offers = []
    for key in state.order:
        morph = transaction.combatants[key]
        if not (morph.modules and is_able(morph) and has_arrived(morph, state.clock)):
            continue
        for ego, score in ego_initiatives(morph).items() if state.options.split_control else ():
            is_below, is_above = was is not None and score <= was, score > now
            if (is_below or is_above) if is_new_round else (is_below and is_above):
                offers.append(Offer(key, "action", "", ego=ego))
        for effect in morph.effects if is_new_round else ():
            if effect.title in EXTRA_ACTIONS and effect.round == state.clock.round - 1:
                offers += [Offer(key, "action", "")] * (EXTRA_ACTIONS.index(effect.title) + 1)
    if offers:
        transaction.change(offers=(*state.offers, *offers)[-limits.PROMPTS :])


def ego_initiatives(morph: Combatant) -> dict[str, int]:
    """Each privileged ego shares the morph's die, and adds its own Initiative."""
    score, pilot = initiative_of(morph), controller(morph)
    if score is None or pilot is None:
        return {}
    return {ego.name: score - pilot.initiative + ego.initiative for ego in heirs_of(morph)}
