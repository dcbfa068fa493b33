"""One line of the log, the loot or an amendment's outcome."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from skyline_desktop.engine.model.events import Event, Tick, TurnStarted
from skyline_desktop.play.wording import Speaker, line, tone_of

Ink = Literal["text", "muted", "warning", "danger", "accent"]


class Line(NamedTuple):
    text: str
    ink: Ink = "text"
    indented: bool = False
    bold: bool = False
    struck: bool = False
    aside: str = ""
    """A small note at the right."""


_INKS: dict[str, Ink] = {"plain": "text", "reminder": "warning", "alert": "danger"}


def plain_line(event: Event, speaker: Speaker) -> Line:
    """An event as the log shows it."""
    return Line(line(event, speaker), _INKS[tone_of(event)])


def logged(events: Sequence[Event]) -> list[Event]:
    """What was offered and not taken did not happen."""
    return [
        event for event in events if not isinstance(event, TurnStarted) and (not isinstance(event, Tick) or event.on)
    ]
