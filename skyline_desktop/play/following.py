"""Who the GM will want selected next."""

from skyline_desktop.engine.events import Landing
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Combatant, has_arrived
from skyline_desktop.engine.queries import is_out

_STEPS_REMEMBERED = 60


def likely_target(history: History, attacker: Combatant) -> Combatant:
    """The standing foe who was last struck, or else the first in the order."""
    state, ours = history.state, attacker.side == "party"
    foes = {
        each.name: each
        for each in map(state.combatants.__getitem__, state.order)
        if (each.side == "party") != ours and not each.hidden and has_arrived(each, state.clock) and not is_out(each)
    }
    recent = reversed(history.steps[max(0, history.cursor - _STEPS_REMEMBERED) : history.cursor])
    struck = (event.name for step in recent for event in step.events[:8] if type(event) is Landing and not event.blast)
    return next((foes[name] for name in struck if name in foes), None) or next(iter(foes.values()), attacker)


def in_focus(history: History) -> list[int]:
    """On a player's turn the GM's next move is damage to an enemy; on an enemy's, it is that enemy's attack."""
    state = history.state
    if state.clock.turn is None:
        return list(state.order[:1])
    acting = state.combatants[state.clock.turn]
    return [(likely_target(history, acting) if acting.figures.player else acting).id]
