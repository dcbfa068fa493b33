"""Eclipse Phase's conditions. The meanings are in our own words."""

from skyline_desktop.engine.games.base import Condition
from skyline_desktop.statblocks.figures.abilities import ModifierFigures as Modifier
from skyline_desktop.statblocks.vocabulary import EP2_SKILL_APTITUDE

BADLY_INTEGRATED = "badly integrated"
BLEEDING_OUT = "bleeding out"
CHANGING_SHAPE = "changing shape"
_PHYSICAL = (
    *("som", "ref", "str", "dex", "con", "might", "speed"),
    *(skill for skill, aptitude in EP2_SKILL_APTITUDE.items() if aptitude in ("som", "ref")),
)
_OUT = (Modifier("no_actions"), Modifier("no_reactions"), Modifier("no_speed"))


def physical_tests(amount: int) -> tuple[Modifier, ...]:
    return Modifier("to_hit", amount), Modifier("ac", amount), Modifier("saves", amount, _PHYSICAL)


def _all_tests(amount: int) -> tuple[Modifier, ...]:
    return Modifier("to_hit", amount), Modifier("ac", amount), Modifier("saves", amount)


CONDITIONS = {
    "prone": Condition("Melee attacks on it are at +20, and shots from beyond 10 m at −10."),
    "offline": Condition("It can't act or defend itself.", _OUT),
    "blinded": Condition("−30 to its physical tests, and half of its attacks miss by themselves.", physical_tests(-30)),
    "confused": Condition("Each turn it makes a COG Check at −30, or acts at random. It still defends itself."),
    "deafened": Condition(
        "It can't hear: −30 to Perceive, and −3 to an initiative roll.", (Modifier("saves", -30, ("perceive",)),)
    ),
    "grappled": Condition(
        "It can't move, defends at −30, and takes no physical action but to break free.",
        (Modifier("no_speed"), Modifier("no_actions"), Modifier("ac", -30)),
    ),
    "impaired": Condition("−10 to all its tests. For more, type “impaired 20” or “impaired 30”.", _all_tests(-10)),
    "incapacitated": Condition("It can't act or defend itself.", _OUT),
    "stunned": Condition(
        "−30 to its physical tests, and −10 to its mental ones.",
        (Modifier("to_hit", -30), Modifier("ac", -30), Modifier("saves", -10), Modifier("saves", -20, _PHYSICAL)),
    ),
    "surprised": Condition("It can't act or defend itself in this first turn.", _OUT),
    "unconscious": Condition("It can't act or defend itself.", _OUT),
    "full defense": Condition("+30 to its defense.", (Modifier("ac", 30),)),
    "dazed": Condition("It starts no action, but can move and defend itself.", (Modifier("no_actions"),)),
    "immobilized": Condition("It takes no physical action, and can't defend itself.", _OUT),
    "minor cover": Condition("Shots at it are at −10."),
    "moderate cover": Condition("Shots at it are at −20."),
    "major cover": Condition("Shots at it are at −30."),
    "impaired 20": Condition("−20 to all its tests.", _all_tests(-20)),
    "impaired 30": Condition("−30 to all its tests.", _all_tests(-30)),
    BADLY_INTEGRATED: Condition(
        "−10 to all its tests for a day, and a day for each superior failure.", _all_tests(-10)
    ),
    BLEEDING_OUT: Condition("Each round it takes 1 damage for each wound, until it is treated."),
    CHANGING_SHAPE: Condition(
        "−10 to physical tests for a minor change, −30 for a moderate one, and no actions in a major one. "
        "End it to skip the wait."
    ),
}
