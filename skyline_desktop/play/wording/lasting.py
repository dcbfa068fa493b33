"""Effects and countdowns in words."""

from skyline_desktop.engine.model.state import Clock, Countdown, Effect
from skyline_desktop.errors import counted
from skyline_desktop.play.wording.speaker import Speaker


def describe_effect(effect: Effect, speaker: Speaker, clock: Clock | None = None) -> str:
    """Its title and its end. With the clock, the round is named only if it is not the next such turn."""
    if effect.round is None:
        return effect.title
    if effect.turn_of is None:
        return f"{effect.title} until the end of round {effect.round}"
    later = f" in round {effect.round}" if clock is None or effect.round > clock.round + 1 else ""
    edge = "the end of " if effect.edge == "end" else ""
    return f"{effect.title} until {edge}{speaker.name(effect.turn_of)}'s turn{later}"


def describe_countdown(countdown: Countdown, clock: Clock) -> str:
    left = countdown.due - max(1, clock.round)
    if left > 0:
        return f"{countdown.title} in {counted(left, 'round')}"
    return f"{countdown.title}: now!" if left == 0 else f"{countdown.title}: since round {countdown.due}"
