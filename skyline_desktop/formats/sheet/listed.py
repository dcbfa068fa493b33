"""Which of a stat block's abilities are printed."""

from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.vocabulary import System


def listed_actions(block: Block, system: System) -> list[Action]:
    """All but a trait that only keeps track for an imported one, whose own words already state the rule.

    An action has one trigger, so a Regeneration that fire stops needs a second trait to watch for the fire.
    """
    if system != "5e":
        return list(block.actions)
    return [action for action in block.actions if not _only_keeps_track(action, block)]


def _words(action: Action) -> str:
    """Empty unless it prints as it came."""
    return (action.dnd5e.text or "") if action.dnd5e and action.dnd5e.verbatim else ""


def _only_keeps_track(action: Action, block: Block) -> bool:
    if action.kind != "trait" or not _words(action) or action.modifiers or len(action.outcomes) != 1:
        return False
    (outcome,) = action.outcomes
    effect = outcome.effect
    if outcome.to != "self" or outcome.damage or outcome.healing or not effect or effect.modifiers or effect.ongoing:
        return False
    state = action.name.casefold()
    asking = [
        other for other in block.actions if any((need.effect or "").casefold() == state for need in other.only_if)
    ]
    is_unspoken = all(_words(other) and state not in _words(other).casefold() for other in asking)
    return (effect.title or "").casefold() == state and bool(asking) and is_unspoken
