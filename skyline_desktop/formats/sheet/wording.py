"""Small pieces of wording that sheets and exporters share."""

from collections.abc import Iterable

from skyline_desktop.formats.emphasis import Rich
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.sheet.model import Property
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.vocabulary import (
    System,
)

_USES_PER = {"day": "Day", "encounter": "Encounter", "short_rest": "Short Rest", "long_rest": "Long Rest"}


def joined(pieces: Iterable[object], joint: str = ", ") -> str:
    """The pieces that are there."""
    return joint.join(str(piece) for piece in pieces if piece)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith('.') else '.'}" if words else ""


def properties(*pairs: tuple[str, object]) -> tuple[Property, ...]:
    """Those that have a value."""
    lines = ((label, value if isinstance(value, Rich) else one_line(str(value))) for label, value in pairs if value)
    return tuple(Property(label, line) for label, line in lines if line)


def recharge_words(lowest: int) -> str:
    return f"(Recharge {lowest}–6)" if lowest < 6 else "(Recharge 6)"


def action_name(action: Action, system: System = "5e") -> str:
    """With its recharge and uses, and in 5E its cost."""
    pieces = (
        one_line(action.name),
        action.recharge and recharge_words(action.recharge),
        action.uses and f"({action.uses}/{_USES_PER[action.uses_per]})",
        system == "5e" and action.kind == "legendary" and action.cost > 1 and f"(Costs {action.cost} Actions)",
    )
    return joined(pieces, " ")
