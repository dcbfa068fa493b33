"""What a GM must not miss, though it may be far down a long chain."""

from collections.abc import Sequence

from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING
from skyline_desktop.errors import counted, listing
from skyline_desktop.play.preview.sections import fate_of, severity
from skyline_desktop.play.wording import Speaker, line, lines, speaker_for

LONGEST_HEADLINE = 240
_MOST_NAMED = 3
_MOST_EVENTS_SPOKEN = 12
_DOUBTS = ("out_of_range", "too_near", "cannot_act")
"""Reminders that the step may not be allowed at all."""
_VERBS = {"dead": ("dies", "die"), "dying": ("drops to 0", "drop to 0"), "down": ("goes down", "go down")}


def headline_of(events: Sequence[Event], speaker: Speaker, room: int = LONGEST_HEADLINE) -> str:
    """Deaths and drops first, in as many whole sentences as there is room for. Empty if nothing stands out."""
    blows = [event for event in events if type(event) is facts.DamageTaken and event.share != "none"]
    failing = {blow.target: blow for blow in blows if blow.death_failures}
    fated = {blow.target: blow for blow in blows if fate_of(blow)}
    worst = fated | failing
    news: dict[tuple[str, str], list[str]] = {}
    for blow in sorted(fated.values(), key=severity):
        news.setdefault(_verbs_for(fate_of(blow)), []).append(speaker.name(blow.target))
    for blow in failing.values():
        if fate_of(blow) != "dead":
            news.setdefault(_failing_verbs(blow.death_failures), []).append(speaker.name(blow.target))
    for event in events:
        if type(event) is facts.Spent and event.status and event.user not in fated:
            news.setdefault(_verbs_for(event.status), []).append(speaker.name(event.user))
    said = [f"{_few(names)} {one if len(names) == 1 else several}." for (one, several), names in news.items()]
    said += _concentration(events, speaker)
    if doubt := first_doubt(events):
        said.append(line(doubt, speaker))
    if explosions := sum(type(event) is facts.Explosion for event in events):
        said += _caught([blow for blow in blows if blow.player and blow.target not in worst], speaker)
        if explosions > 1:
            said.append(f"{counted(explosions, 'explosion')} in all.")
    while len(said) > 1 and len(" ".join(said)) > room:
        said.pop()
    return " ".join(said)


def first_doubt(events: Sequence[Event]) -> facts.Reminder | None:
    return next((each for each in events if type(each) is facts.Reminder and each.kind in _DOUBTS), None)


def spoken(history: History, step: Step | None) -> str:
    """What a screen reader says of a new step or, with none, of an undo or a redo."""
    if step is None:
        return f"Now after: {history.to_undo.label}." if history.to_undo else "Back at the start."
    speaker = speaker_for(history)
    told = lines(step.events[:_MOST_EVENTS_SPOKEN], speaker)
    return " ".join(filter(None, (f"{step.label}.", headline_of(step.events, speaker), *told)))


def _verbs_for(fate: str) -> tuple[str, str]:
    return _VERBS.get(fate, (f"is {fate}", f"are {fate}"))


def _failing_verbs(failures: int) -> tuple[str, str]:
    """For one and for several, with that many failures in all."""
    if failures == 1:
        return "fails a death save", "fail a death save"
    return f"has failed {failures} death saves", f"have failed {failures} death saves"


def _few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return listing(names)


def _concentration(events: Sequence[Event], speaker: Speaker) -> list[str]:
    said = []
    for event in events:
        if type(event) is facts.SaveRolled and event.about == CONCENTRATING and not event.passed:
            said.append(f"{speaker.name(event.target)} loses concentration.")
        elif type(event) is facts.Prompted and event.prompt.kind == "concentration":
            said.append(f"{speaker.name(event.prompt.combatant)} must save to keep concentrating.")
    return list(dict.fromkeys(said))


def _caught(blows: list[facts.DamageTaken], speaker: Speaker) -> list[str]:
    """Player characters whom explosions reach. The figures of several are left to the table."""
    blasts = [blow for blow in blows if blow.blast]
    targets = list(dict.fromkeys(blow.target for blow in blasts))
    if not targets:
        return []
    explosions = counted(len({blow.blast for blow in blasts}), "explosion")
    if len(targets) > 1:
        return [f"{_few(list(map(speaker.name, targets)))} are caught in {explosions}."]
    own = [blow for blow in blows if blow.target == targets[0]]
    change = f" ({own[0].before} → {own[-1].after})" if own[0].before != own[-1].after else ""
    return [f"{speaker.name(targets[0])} is caught in {explosions}{change}."]
