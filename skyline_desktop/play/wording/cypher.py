"""What only a Cypher fight has to say."""

from skyline_desktop.engine.model.events import EffectEarned
from skyline_desktop.play.wording.speaker import Speaker


def effect_line(event: EffectEarned, speaker: Speaker) -> str:
    effect, name = "a major effect" if event.roll == 20 else "a minor effect", speaker.name(event.character)
    if event.in_place_of_damage:
        return f"With a {event.roll}, {name} may take {effect} in place of the extra damage."
    return f"With a {event.roll}, {name} earns {effect}."
