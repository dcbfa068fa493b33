"""Small pieces of wording that sheets and exporters share."""

from collections.abc import Iterable

from skyline_desktop.errors import counted
from skyline_desktop.formats.emphasis import Rich
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.sheet.abilities.grammar import times
from skyline_desktop.formats.sheet.model import Property
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.vocabulary import (
    System,
    capitalized,
)

_USES_PER = {
    "day": ("Day", "a day"),
    "encounter": ("Encounter", "a fight"),
    "short_rest": ("Short Rest", "between rests"),
    "long_rest": ("Long Rest", "between long sleeps"),
}
"""In 5E, and in the other games."""


def joined(pieces: Iterable[object], joint: str = ", ") -> str:
    """The pieces that are there."""
    return joint.join(str(piece) for piece in pieces if piece)


def sentence(words: str) -> str:
    return f"{capitalized(words)}{'' if words.endswith('.') else '.'}" if words else ""


def properties(*pairs: tuple[str, object]) -> tuple[Property, ...]:
    """Those that have a value."""
    lines = ((label, value if isinstance(value, Rich) else one_line(str(value))) for label, value in pairs if value)
    return tuple(Property(label, line) for label, line in lines if line)


def recharge_words(lowest: int, system: System = "5e") -> str:
    faces = f"{lowest}–6" if lowest < 6 else "6"
    return f"(Recharge {faces})" if system == "5e" else f"(ready again on {faces} on a d6)"


def _uses_words(uses: int, per: str, system: System) -> str:
    in_5e, elsewhere = _USES_PER[per]
    return f"({uses}/{in_5e})" if system == "5e" else f"({times(uses)} {elsewhere})"


def action_name(action: Action, system: System = "5e") -> str:
    """With its recharge, its uses and its cost."""
    pieces = (
        one_line(action.name),
        action.recharge and recharge_words(action.recharge, system),
        action.uses and _uses_words(action.uses, action.uses_per, system),
        system == "5e" and action.kind == "legendary" and action.cost > 1 and f"(Costs {action.cost} Actions)",
        system == "cypher"
        and action.pool_cost
        and f"({counted(action.pool_cost, f'{action.paid_from.capitalize()} point')})",
    )
    return joined(pieces, " ")
