"""Events in words, with their arithmetic. The engine stores only facts."""

from skyline_desktop.play.wording.events import haul, line, lines, tone_of
from skyline_desktop.play.wording.lasting import describe_countdown, describe_effect
from skyline_desktop.play.wording.reminders import tick_text
from skyline_desktop.play.wording.rolls import reasons_text
from skyline_desktop.play.wording.speaker import Speaker, speaker_for

__all__ = [
    "Speaker",
    "describe_countdown",
    "describe_effect",
    "haul",
    "line",
    "lines",
    "reasons_text",
    "speaker_for",
    "tick_text",
    "tone_of",
]
