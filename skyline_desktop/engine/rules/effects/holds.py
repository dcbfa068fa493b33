"""A hold that hurts on its user's turns, such as being swallowed, is over once that user is out or gone."""

from skyline_desktop.engine.model.state import Combatant, Effect, Encounter
from skyline_desktop.engine.queries import is_out

_PART_OF_A_HOLD = ("restrained", "blinded")


def is_released(state: Encounter, bearer: Combatant, effect: Effect) -> bool:
    rules = effect.rules
    if rules is None or effect.source is None or rules.until != "removed" or rules.save:
        return False
    if not (rules.harms_on_users_turn or effect.title.casefold() in _PART_OF_A_HOLD):
        return False
    user = state.combatants.get(effect.source)
    return (user is None or is_out(user)) and any(
        each.source == effect.source and each.rules and each.rules.harms_on_users_turn for each in bearer.effects
    )
