"""What can befall someone in the Cypher System. Advantage and disadvantage are a step each."""

from skyline_desktop.engine.games.base import Condition
from skyline_desktop.statblocks.figures.abilities import ModifierFigures as Modifier
from skyline_desktop.statblocks.figures.abilities import RequirementFigures
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP

_HINDERED = (Modifier("disadvantage"), Modifier("advantage_against"), Modifier("save_disadvantage"))
_EASED = (Modifier("advantage"), Modifier("disadvantage_against"), Modifier("save_advantage"))
_NO_TURN = (Modifier("no_actions"), Modifier("no_reactions"))
_TWO_STEPS = 2 * CYPHER_STEP

CONDITIONS = {
    "dazed": Condition("All its tasks are hindered.", _HINDERED),
    "stunned": Condition("It loses its turn, but still defends itself.", _NO_TURN),
    "hindered": Condition("All its tasks are hindered.", _HINDERED),
    "eased": Condition("All its tasks are eased.", _EASED),
    "prone": Condition(
        "Melee attacks on it are eased, and ranged ones hindered.",
        (
            Modifier("advantage_against", only_if=(RequirementFigures("melee"),)),
            Modifier("disadvantage_against", only_if=(RequirementFigures("ranged"),)),
        ),
    ),
    "immobilized": Condition("It can't move from where it is.", (Modifier("no_speed"),)),
    "blinded": Condition(
        "Its attacks and its defenses are hindered by two steps.",
        (Modifier("to_hit", -_TWO_STEPS), Modifier("ac", -_TWO_STEPS)),
    ),
    "surprised": Condition("Attacks on it are eased by two steps.", (Modifier("ac", -_TWO_STEPS),)),
    "unconscious": Condition(
        "It can't act, move or defend itself.", (*_NO_TURN, Modifier("no_speed"), Modifier("fails_saves"))
    ),
    "in cover": Condition("Attacks on it are hindered.", (Modifier("disadvantage_against"),)),
    "impaired": Condition("Effort costs 1 more a level, and a high roll adds only 1 damage."),
    "debilitated": Condition("It can only crawl, and is impaired too.", _NO_TURN),
}
