"""Waves in words."""

from skyline_desktop.engine.model.state import Encounter, Wave, WaveTrigger
from skyline_desktop.errors import counted

TRIGGER_TITLES: dict[WaveTrigger, str] = {
    "round": "In round",
    "explosion": "On an explosion",
    "part_lost": "On a lost part",
    "half_health": "At half health",
    "down": "On going down",
    "call": "When I call it",
}
_CAUSES: dict[WaveTrigger, str] = {
    "part_lost": "when {} loses a part",
    "half_health": "when {} is at half health",
    "down": "when {} goes down",
    "explosion": "when a part of {} explodes",
}


def describe_wave(wave: Wave, state: Encounter) -> str:
    figures = wave.template.figures
    who = ", ".join(filter(None, (figures.title, figures.variant, "hidden" if wave.hidden else "")))
    who = who if wave.count == 1 else f"{wave.count} × {who}"
    later = f"{counted(wave.after, 'round')} later, " if wave.after else ""
    where = ", at its place on the map" if wave.at else ""
    return f"{who} came" if wave.called else f"{who}, {later}{_when(wave, state)}{where}"


def _when(wave: Wave, state: Encounter) -> str:
    if wave.on == "round":
        return f"in round {wave.round}"
    if wave.on == "call":
        return "when you call"
    if wave.of is None:
        return "on the first explosion" if wave.on == "explosion" else _CAUSES[wave.on].format("any foe")
    subject = state.combatants.get(wave.of)
    return _CAUSES[wave.on].format(subject.name if subject else "someone who has left")
