"""The figures that a new attack or ability starts with, which follow the stat block that it joins."""

from fractions import Fraction
from typing import Any

from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import Document

_MIDDLING_CHALLENGE = 3
_MIDDLING_BONUS = 5


def usual_bonus(block: Block, ability: str) -> int | None:
    """Proficiency plus the ability's modifier, once the challenge and the score are known."""
    from skyline_desktop.formats.monsters.lines import proficiency_bonus

    monster = None if isinstance(block, Flexbot) else block.dnd5e
    if not (monster and monster.challenge and getattr(monster.abilities, ability)):
        return None
    return monster.modifier(ability) + proficiency_bonus(monster.challenge)


def with_usual_figures(value: Any, block: Block) -> Any:
    """Fills in each value such as ``$dc``. A block with no 5E side gets no DC or bonus to hit."""
    return _filled(value, _figures(block))


def _figures(block: Block) -> Document:
    strength = _strength(block)
    bonuses = [bonus for ability in ("str", "dex") if (bonus := usual_bonus(block, ability)) is not None]
    in_5e = "5e" in (systems_of(block) or ("5e",))
    return {
        "$to_hit": max(bonuses, default=_MIDDLING_BONUS) if in_5e else None,
        "$dc": 8 + (usual_bonus(block, "con") or _MIDDLING_BONUS) if in_5e else None,
        "$light_dice": f"{1 + strength // 5}d6",
        "$attack_dice": f"{1 + strength // 3}d10",
        "$heavy_dice": f"{3 + strength}d6",
        "$healing": str(5 + strength // 5 * 5),
    }


def _strength(block: Block) -> int:
    """Its challenge, or else its level."""
    if not isinstance(block, Flexbot):
        if block.dnd5e and block.dnd5e.challenge:
            return int(Fraction(block.dnd5e.challenge))
        if block.cypher and block.cypher.level:
            return block.cypher.level
    return _MIDDLING_CHALLENGE


def _filled(value: Any, figures: Document) -> Any:
    if isinstance(value, dict):
        return {name: found for name, each in value.items() if (found := _filled(each, figures)) is not None}
    if isinstance(value, list):
        return [_filled(each, figures) for each in value]
    return figures.get(value, value) if isinstance(value, str) else value
