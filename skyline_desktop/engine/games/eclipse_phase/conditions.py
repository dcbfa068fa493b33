"""Eclipse Phase's conditions. The meanings are in our own words."""

from skyline_desktop.engine.games.base import Condition
from skyline_desktop.statblocks.figures.abilities import ModifierFigures as Modifier
from skyline_desktop.statblocks.figures.abilities import RequirementFigures

_MELEE, _RANGED = (RequirementFigures("melee"),), (RequirementFigures("ranged"),)
_OUT = (Modifier("no_actions"), Modifier("no_reactions"), Modifier("no_speed"))


def _all_tests(amount: int) -> tuple[Modifier, ...]:
    return Modifier("to_hit", amount), Modifier("ac", amount), Modifier("saves", amount)


CONDITIONS = {
    "prone": Condition(
        "It is on the ground: easier to hit in melee, and harder to hit from afar.",
        (Modifier("advantage_against", only_if=_MELEE), Modifier("disadvantage_against", only_if=_RANGED)),
    ),
    "offline": Condition("It can't act or defend itself.", _OUT),
    "blinded": Condition("−30 to its attacks and its defense.", (Modifier("to_hit", -30), Modifier("ac", -30))),
    "confused": Condition("It acts at random, unless it passes a COG Check."),
    "deafened": Condition("It can't hear."),
    "grappled": Condition("It can't move, and defends at −30.", (Modifier("no_speed"), Modifier("ac", -30))),
    "impaired": Condition("−10 to all its tests.", _all_tests(-10)),
    "incapacitated": Condition("It can't act or defend itself.", _OUT),
    "stunned": Condition("−30 to all its tests.", _all_tests(-30)),
    "unconscious": Condition("It can't act or defend itself.", _OUT),
    "full defense": Condition("+30 to its defense.", (Modifier("ac", 30),)),
}
