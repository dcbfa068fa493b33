"""What comes of a player's 1, or of a 17 to 20."""

from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games.base import Attempt
from skyline_desktop.engine.games.cypher.damage_track import is_impaired
from skyline_desktop.engine.model.events import EffectEarned, Tick
from skyline_desktop.engine.model.state import Combatant

_FIRST_HIGH_ROLL = 17
_MINOR_EFFECT, _MAJOR_EFFECT = 19, 20


def earned_damage(transaction: Transaction, attempt: Attempt, natural: int) -> int:
    """On a 19 or a 20 the player may take a minor or a major effect in its place."""
    points = _extra_points(transaction, attempt.attacker, natural)
    if points < 3:
        return points
    kind = "major_effect" if natural == _MAJOR_EFFECT else "minor_effect"
    return 0 if transaction.ask(Tick(_tick_key(transaction, "effect", attempt), kind, False, number=points)) else points


def offered_damage(transaction: Transaction, attempt: Attempt, natural: int) -> int:
    """On damage that the GM types the extra is only offered, as the player may have counted it."""
    points = _extra_points(transaction, attempt.attacker, natural)
    if not points:
        return 0
    if transaction.ask(Tick(_tick_key(transaction, "extra", attempt), "extra_damage", False, number=points)):
        return points
    if attempt.attacker:
        offer_effect(transaction, natural, attempt.attacker, in_place_of_damage=True)
    return 0


def offer_effect(
    transaction: Transaction, natural: int, character: Combatant, *, in_place_of_damage: bool = False
) -> None:
    """For a roll that has succeeded. One who is impaired earns none."""
    if natural not in (_MINOR_EFFECT, _MAJOR_EFFECT) or not character.figures.player:
        return
    earned = EffectEarned(character.id, natural, in_place_of_damage)
    if not is_impaired(character, transaction.state.clock) and earned not in transaction.events:
        transaction.events.append(earned)


def offer_intrusion(transaction: Transaction, natural: int, creature: Combatant | None = None) -> None:
    """It is about nobody, so that a pack in one area has its intrusion said once."""
    if natural == 1:
        side = creature.template.document.get("cypher") if creature else None
        text = side.get("intrusion") if isinstance(side, dict) else None
        transaction.remind("intrusion", None, *([text] if isinstance(text, str) else []))


def _extra_points(transaction: Transaction, attacker: Combatant | None, natural: int) -> int:
    """17 is +1 and 20 is +4. While impaired, all four are +1."""
    if not _FIRST_HIGH_ROLL <= natural <= _MAJOR_EFFECT:
        return 0
    return 1 if attacker and is_impaired(attacker, transaction.state.clock) else natural - _FIRST_HIGH_ROLL + 1


def _tick_key(transaction: Transaction, stem: str, attempt: Attempt) -> str:
    """An area has one tick, unless the step was stored with an answer for this one target."""
    own = f"{stem}:{attempt.key}"
    return f"{stem}:{attempt.area_key}" if attempt.area_key and own not in transaction.given.ticks else own
