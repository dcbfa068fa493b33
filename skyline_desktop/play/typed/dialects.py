"""How what the GM types differs from game to game."""

from typing import Literal, NamedTuple

from skyline_desktop.statblocks.vocabulary import System


class Dialect(NamedTuple):
    crit_doubles: Literal["dice", "total"]
    has_saves: bool = False
    """Whether ``dex 15`` is a saving throw."""
    characters_have_levels: bool = False
    """Otherwise ``level 3`` makes a Cypher enemy."""
    skills: tuple[str, ...] = ()
    """Those that a quick add can rate, as in ``guns 50``."""
    morphs: tuple[str, ...] = ()
    """Words of a quick add that say what its body is."""


DIALECTS: dict[System, Dialect] = {
    "5e": Dialect("dice", has_saves=True, characters_have_levels=True),
    "cypher": Dialect("dice"),
    "ep2": Dialect(
        "total",
        skills=("guns", "melee", "athletics", "fray", "perceive"),
        morphs=("synth", "synthmorph", "biomorph"),
    ),
}
