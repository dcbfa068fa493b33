"""What only a Cypher fight has to say."""

from skyline_desktop.engine.model.events import EffectEarned, Spent
from skyline_desktop.play.wording.speaker import Speaker

PAID_FOR = {"effort": "Effort", "attack": "the attack", "ability": "the ability"}


def payment_line(event: Spent, speaker: Speaker) -> str:
    """For what is in ``PAID_FOR``."""
    kind, _, pool = event.what.partition(":")
    name, bought, left = speaker.name(event.user), PAID_FOR[kind], f"{pool.capitalize()} {event.left} of {event.full}"
    why = {"": "", "edge": " after Edge", "roll": " on a 20"}[event.lowered_by]
    said = f"{name}: {bought} costs {event.amount}{why}, leaving {left}."
    return f"{said} {name} is {event.status}." if event.status else said


def own_level_text(against: int) -> str:
    """A creature rolls nothing against an effect, and loses a tie."""
    return f"by its level, needs {against + 1}"


def effect_line(event: EffectEarned, speaker: Speaker) -> str:
    effect, name = "a major effect" if event.roll == 20 else "a minor effect", speaker.name(event.character)
    if event.in_place_of_damage:
        return f"With a {event.roll}, {name} may take {effect} in place of the extra damage."
    return f"With a {event.roll}, {name} earns {effect}."
