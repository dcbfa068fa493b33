"""Sorts a step's events into sections, one for each action or explosion, with an entry for each roll or blow."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.events import Event

Heading = facts.ActionUsed | facts.Explosion | facts.OngoingDamage
Consequence = facts.EffectChanged | facts.Pushed | facts.Prompted
_UNSAID = (facts.AreaPlaced, facts.TurnStarted)
_SEVERITY = {"dead": 0, "destroyed": 0, "dying": 1, "down": 1, "disabled": 1, "debilitated": 2, "incapacitated": 2}
_UNREMARKABLE = 3


@dataclass
class Entry:
    """At most one roll and one blow on one target, and what came of them."""

    target: int
    roll: facts.AttackRolled | facts.SaveRolled | None = None
    dice: list[facts.Rolled] = field(default_factory=list)
    taken: facts.DamageTaken | None = None
    consequences: list[Consequence] = field(default_factory=list)


@dataclass
class Section:
    heading: Heading | None = None
    dice: list[facts.Rolled] = field(default_factory=list)
    """Rolled once for all its targets."""
    groups: list[list[Entry]] = field(default_factory=list)
    """Each is an attack or a blow, followed by the saves that it called for."""
    notes: list[Event] = field(default_factory=list)

    def add(self, event: Event) -> None:
        group = self.groups[-1] if self.groups else []
        match event:
            case facts.AttackRolled(target=int(target)):
                self.groups.append([Entry(target, event)])
            case facts.SaveRolled():
                self._continue(Entry(event.target, event))
            case facts.Rolled() if group and isinstance(group[0].roll, facts.AttackRolled):
                group[-1].dice.append(event)
            case facts.Rolled():
                self.dice.append(event)
            case facts.DamageTaken() if group and group[-1].target == event.target and group[-1].taken is None:
                group[-1].taken = event
            case facts.DamageTaken():
                self._continue(Entry(event.target, taken=event))
            case facts.EffectChanged() | facts.Pushed():
                self._follow(event.target, event)
            case facts.Prompted():
                self._follow(event.prompt.combatant, event)
            case _:
                self.notes.append(event)

    def _continue(self, entry: Entry) -> None:
        if self.groups and self.groups[-1][0].target == entry.target:
            self.groups[-1].append(entry)
        else:
            self.groups.append([entry])

    def _follow(self, target: int, event: Consequence) -> None:
        group = next((each for each in reversed(self.groups) if each[0].target == target), None)
        if group is None:
            self.notes.append(event)
            return
        # A save to keep or to end an effect can only end one.
        is_ending = isinstance(event, facts.EffectChanged) and event.change == "ended"
        causes = [each for each in group if is_ending or not _is_about_an_effect(each)]
        (causes or group)[-1].consequences.append(event)


def _is_about_an_effect(entry: Entry) -> bool:
    return isinstance(entry.roll, facts.SaveRolled) and bool(entry.roll.about)


def sections_of(events: Iterable[Event]) -> Iterator[Section]:
    """One by one, as only the start of a long chain is shown."""
    section = Section()
    for event in events:
        if isinstance(event, Heading):
            yield section
            section = Section(event)
        elif not isinstance(event, _UNSAID):
            section.add(event)
    yield section


def fate_of(taken: facts.DamageTaken) -> str:
    """The status that the blow brought about, if any."""
    return "dead" if taken.outright or taken.death_failures >= 3 else taken.aftermath.status


def severity(taken: facts.DamageTaken | None) -> tuple[int, bool]:
    """Deaths sort first, then drops; among equals, the player characters."""
    if taken is None:
        return _UNREMARKABLE, True
    rank = _SEVERITY.get(fate_of(taken), 1 if taken.death_failures else _UNREMARKABLE)
    return rank, not (taken.player and rank < _UNREMARKABLE)
