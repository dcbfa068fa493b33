"""How what the GM types differs from game to game."""

from typing import Literal, NamedTuple

from skyline_desktop.statblocks.vocabulary import ABILITIES, APTITUDES, DND5E_DAMAGE_TYPES, STAT_POOLS, System

_CYPHER_DAMAGE_TYPES = (
    "piercing", "slashing", "bludgeoning", "fire", "cold", "shock", "collision",
    "acid", "poison", "corruption", "ambient",
)  # fmt: skip


class Dialect(NamedTuple):
    crit_doubles: Literal["dice", "total"]
    damage_types: tuple[str, ...]
    """Its own, in its own words. Those of the other games are understood too."""
    has_saves: bool = False
    """Whether ``dex 15`` is a saving throw."""
    has_steps: bool = False
    """Whether ``speed 12`` is a defense roll, and a typed hit can be ``eased`` or have ``effort``."""
    characters_have_levels: bool = False
    """Otherwise ``level 3`` makes a Cypher enemy."""
    skills: tuple[str, ...] = ()
    """Those that a quick add can rate, as in ``guns 50``."""
    aptitudes: tuple[str, ...] = ()
    pools: tuple[str, ...] = ()
    """These too, as in ``som 15 vigor 2``."""
    stat_pools: tuple[str, ...] = ()
    """And these, as in ``might 9``."""
    thresholds: tuple[str, ...] = ()
    """And these, as in ``wt 8``, though they follow from the other figures."""
    saves: tuple[str, ...] = ()
    """These take a bonus, as in ``con +6``."""
    morphs: tuple[str, ...] = ()
    """Words of a quick add that say what its body is."""

    @property
    def ratings(self) -> tuple[str, ...]:
        return self.skills + self.aptitudes + self.pools + self.stat_pools + self.thresholds


DIALECTS: dict[System, Dialect] = {
    "5e": Dialect("dice", DND5E_DAMAGE_TYPES, has_saves=True, characters_have_levels=True, saves=tuple(ABILITIES)),
    "cypher": Dialect("dice", _CYPHER_DAMAGE_TYPES, has_steps=True, stat_pools=tuple(STAT_POOLS)),
    "ep2": Dialect(
        "total",
        ("kinetic", "energy"),
        skills=("guns", "melee", "athletics", "fray", "perceive"),
        aptitudes=tuple(APTITUDES),
        pools=("insight", "moxie", "vigor", "flex"),
        thresholds=("wt", "dr"),
        morphs=("synth", "synthmorph", "biomorph"),
    ),
}
