"""While a module changes shape, its morph is hindered. Ending that condition by hand says that the time has passed."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot import shapes
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.eclipse_phase.conditions import CHANGING_SHAPE, physical_tests
from skyline_desktop.engine.model.commands import EndCondition
from skyline_desktop.engine.model.state import Combatant, Effect, effects_but
from skyline_desktop.statblocks.figures.abilities import EffectFigures, ModifierFigures

_HINDRANCES = {
    "major": (ModifierFigures("no_actions"),),
    "moderate": physical_tests(-30),
    "minor": physical_tests(-10),
    "superficial": (),
}


def keep_up(transaction: Transaction, morph: Combatant) -> None:
    """The condition follows the modules as they start, finish, come and go. The greatest change counts."""
    others = effects_but(morph, CHANGING_SHAPE)
    has_it = others != morph.effects
    if not (has_it or any(module.reshaping for module in morph.modules)):
        return
    morph = shapes.finish(transaction, morph, at_once=not has_it and isinstance(transaction.command, EndCondition))
    changes = [module.reshaping for module in morph.modules if module.reshaping]
    if changes:
        greatest = next(change for change in _HINDRANCES if any(each.shape.change == change for each in changes))
        effect = Effect(CHANGING_SHAPE, max(each.last_round for each in changes))
        others += (replace(effect, rules=EffectFigures(CHANGING_SHAPE, _HINDRANCES[greatest])),)
    if set(others) != set(morph.effects):
        transaction.put(morph, effects=others)
