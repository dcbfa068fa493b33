"""What a GM must not miss, though it may be far down a long chain."""

from collections import Counter
from collections.abc import Sequence

from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING
from skyline_desktop.errors import counted, listing
from skyline_desktop.play.preview.sections import fate_of, severity
from skyline_desktop.play.wording import Speaker, line, lines, speaker_for

_MOST_NAMED = 3
_MOST_EVENTS_SPOKEN = 12
_DOUBTS = ("out_of_range", "too_near")
"""Reminders that the step may not be allowed at all."""
_VERBS = {"dead": ("dies", "die"), "dying": ("drops to 0", "drop to 0"), "down": ("goes down", "go down")}


def headline_of(events: Sequence[Event], speaker: Speaker) -> str:
    """Deaths and drops first. Empty if nothing stands out."""
    blows = [event for event in events if type(event) is facts.DamageTaken and event.share != "none"]
    worst = {blow.target: blow for blow in blows if fate_of(blow) or blow.death_failures}
    fates: dict[str, list[str]] = {}
    for blow in sorted(worst.values(), key=severity):
        fates.setdefault(fate_of(blow), []).append(speaker.name(blow.target))
    said = [_fate(fate, names) for fate, names in fates.items()]
    said += _concentration(events, speaker)
    said += [line(each, speaker) for each in events if type(each) is facts.Reminder and each.kind in _DOUBTS][:1]
    if explosions := sum(type(event) is facts.Explosion for event in events):
        said += _caught([blow for blow in blows if blow.player and blow.target not in worst], speaker)
        said.append(f"{counted(explosions, 'explosion')} in all." if explosions > 1 else "")
    return " ".join(filter(None, said))


def spoken(history: History, step: Step | None) -> str:
    """What a screen reader says of a new step or, with none, of an undo or a redo."""
    if step is None:
        return f"Now after: {history.to_undo.label}." if history.to_undo else "Back at the start."
    speaker = speaker_for(history)
    told = lines(step.events[:_MOST_EVENTS_SPOKEN], speaker)
    return " ".join(filter(None, (f"{step.label}.", headline_of(step.events, speaker), *told)))


def _fate(fate: str, names: list[str]) -> str:
    one, several = _VERBS.get(fate, (f"is {fate}", f"are {fate}"))
    if not fate:
        one, several = "fails a death save", "fail death saves"
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return f"{listing(names)} {one if len(names) == 1 else several}."


def _concentration(events: Sequence[Event], speaker: Speaker) -> list[str]:
    said = []
    for event in events:
        if type(event) is facts.SaveRolled and event.about == CONCENTRATING and not event.passed:
            said.append(f"{speaker.name(event.target)} loses concentration.")
        elif type(event) is facts.Prompted and event.prompt.kind == "concentration":
            said.append(f"{speaker.name(event.prompt.combatant)} must save to keep concentrating.")
    return list(dict.fromkeys(said))


def _caught(blows: list[facts.DamageTaken], speaker: Speaker) -> list[str]:
    """Player characters whom explosions reach."""
    counts = Counter(blow.target for blow in blows if blow.blast)
    said = []
    for target, count in counts.items():
        own = [blow for blow in blows if blow.target == target]
        change = f" ({own[0].before} → {own[-1].after})" if own[0].before != own[-1].after else ""
        said.append(f"{speaker.name(target)} is caught in {counted(count, 'explosion')}{change}.")
    return said
