"""What a weapon's traits do to one who is hit. An action turn is a round, and there are 20 in a minute."""

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import is_biomorph, is_swarm, morph_of
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.figures.abilities import EffectFigures, OutcomeFigures, SaveFigures

_SHOCK_BY_SIZE = {"tiny": -30, "small": -10, "large": 10, "huge": 30, "gargantuan": 30}
_STUN_BY_SIZE = {"tiny": -30, "small": -30, "large": 30, "huge": 30, "gargantuan": 30}
_THREE_MINUTES = 60


def outcomes_of(traits: tuple[str, ...], target: Combatant) -> list[OutcomeFigures]:
    if not target.modules:
        return []
    (energy, kinetic), size = morph_of(target).armor, body_of(target).size(target)
    outcomes = []
    if "knockdown" in traits and not is_swarm(target):
        outcomes.append(OutcomeFigures(save=SaveFigures("som", 0), effect=EffectFigures("prone")))
    if "entangling" in traits and not is_swarm(target):
        held = EffectFigures("grappled", escape=SaveFigures("som", 1))
        outcomes.append(OutcomeFigures(save=SaveFigures("ref", 0), effect=held))
    if "blinding" in traits:
        outcomes.append(OutcomeFigures(save=SaveFigures("ref", 0), effect=_lasting("blinded", 1)))
    if "stun" in traits:
        check = SaveFigures("som", 0, bonus=kinetic + _STUN_BY_SIZE.get(size, 0))
        outcomes.append(OutcomeFigures(save=check, effect=_lasting("stunned", 1)))
    if "shock" in traits and is_biomorph(target):
        check = SaveFigures("som", 0, bonus=energy + _SHOCK_BY_SIZE.get(size, 0))
        # The check comes before the first effect, which would otherwise hinder it.
        outcomes += [
            OutcomeFigures(save=check, effect=EffectFigures("prone")),
            OutcomeFigures(effect=_lasting("stunned", 3)),
            OutcomeFigures(save=check, effect=_lasting("incapacitated", 1)),
            OutcomeFigures(save=check, effect=_lasting("stunned", _THREE_MINUTES)),
        ]
    return outcomes


def _lasting(title: str, turns: int) -> EffectFigures:
    return EffectFigures(title, until="target_turn_end", rounds=turns)
