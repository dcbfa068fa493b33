"""The conditions of SRD 5.1, as data. The meanings are in our own words."""

from skyline_desktop.engine.games.base import Condition
from skyline_desktop.statblocks.figures.abilities import ModifierFigures as Modifier
from skyline_desktop.statblocks.figures.abilities import RequirementFigures

_NEAR = (RequirementFigures("within", number=5),)
_FAR = (RequirementFigures("within", unless=True, number=5),)
_INCAPACITATED = (Modifier("no_actions"), Modifier("no_reactions"))
_STUNNED = (
    *_INCAPACITATED,
    Modifier("no_speed"),
    Modifier("fails_saves", names=("str", "dex")),
    Modifier("advantage_against"),
)
_HELPLESS = (*_STUNNED, Modifier("critical_against", only_if=_NEAR))
_STUNNED_MEANS = "It can't act or move, fails Strength and Dexterity saves, and is attacked with advantage."
_HELPLESS_MEANS = f"{_STUNNED_MEANS} A hit from within 5 feet is critical."
_WORN_OUT = (Modifier("half_speed"), Modifier("disadvantage"), Modifier("save_disadvantage"))
_WORN_OUT_MEANS = "Half speed, and disadvantage on checks, attacks and saves."

CONDITIONS = {
    "blinded": Condition(
        "It can't see. It attacks with disadvantage, and is attacked with advantage.",
        (Modifier("disadvantage"), Modifier("advantage_against")),
    ),
    "charmed": Condition("It can't harm its charmer, who has advantage on social checks with it."),
    "deafened": Condition("It can't hear."),
    "exhaustion": Condition("Disadvantage on checks. Each further one adds a level, or type it: “exhaustion 3”."),
    "frightened": Condition(
        "Disadvantage on checks and attacks while it sees what it fears, which it won't approach.",
        (Modifier("disadvantage"),),
    ),
    "grappled": Condition("It can't move. That ends if its holder is incapacitated.", (Modifier("no_speed"),)),
    "incapacitated": Condition("It takes no actions or reactions.", _INCAPACITATED),
    "invisible": Condition(
        "It attacks with advantage, and is attacked with disadvantage.",
        (Modifier("advantage"), Modifier("disadvantage_against")),
    ),
    "paralyzed": Condition(_HELPLESS_MEANS, _HELPLESS),
    "petrified": Condition(
        f"{_STUNNED_MEANS} It resists all damage, and is immune to poison.",
        (
            *_STUNNED,
            Modifier("multiplier", factor=(1, 2)),
            Modifier("multiplier", names=("poison",), factor=(0, 1)),
            Modifier("immune", names=("poisoned",)),
        ),
    ),
    "poisoned": Condition("Disadvantage on attacks and checks.", (Modifier("disadvantage"),)),
    "prone": Condition(
        "It attacks with disadvantage. Attacks on it have advantage from within 5 feet, and else disadvantage.",
        (
            Modifier("disadvantage"),
            Modifier("advantage_against", only_if=_NEAR),
            Modifier("disadvantage_against", only_if=_FAR),
        ),
    ),
    "restrained": Condition(
        "It can't move, has disadvantage on attacks and Dexterity saves, and is attacked with advantage.",
        (
            Modifier("no_speed"),
            Modifier("disadvantage"),
            Modifier("advantage_against"),
            Modifier("save_disadvantage", names=("dex",)),
        ),
    ),
    "stunned": Condition(_STUNNED_MEANS, _STUNNED),
    "unconscious": Condition(
        f"{_HELPLESS_MEANS} It lies prone, which cancels the advantage from farther off.",
        (*_HELPLESS, Modifier("disadvantage_against", only_if=_FAR)),
    ),
    "concentrating": Condition("Damage calls for a Constitution save: DC 10, or half the damage if that is more."),
    "dodging": Condition(
        "It is attacked with disadvantage, and has advantage on Dexterity saves.",
        (Modifier("disadvantage_against"), Modifier("save_advantage", names=("dex",))),
    ),
    "raging": Condition(
        "It resists bludgeoning, piercing and slashing damage, and has advantage on Strength saves.",
        (
            Modifier("multiplier", names=("bludgeoning", "piercing", "slashing"), factor=(1, 2)),
            Modifier("save_advantage", names=("str",)),
        ),
    ),
    "half cover": Condition("+2 to AC and Dexterity saves.", (Modifier("ac", 2), Modifier("saves", 2, names=("dex",)))),
    "three-quarters cover": Condition(
        "+5 to AC and Dexterity saves.", (Modifier("ac", 5), Modifier("saves", 5, names=("dex",)))
    ),
    "exhaustion 1": Condition("Disadvantage on checks."),
    "exhaustion 2": Condition("Half speed, and disadvantage on checks.", (Modifier("half_speed"),)),
    "exhaustion 3": Condition(_WORN_OUT_MEANS, _WORN_OUT),
    "exhaustion 4": Condition(f"{_WORN_OUT_MEANS} Its most hit points are halved.", _WORN_OUT),
    "exhaustion 5": Condition(
        "It can't move, has disadvantage on every roll, and its most hit points are halved.",
        (*_WORN_OUT, Modifier("no_speed")),
    ),
    "exhaustion 6": Condition("It dies.", _HELPLESS),
}
HINDER_CHECKS = frozenset(
    {"poisoned", "frightened", *(title for title in CONDITIONS if title.startswith("exhaustion"))}
)
