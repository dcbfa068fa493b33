"""The lines of the preview: a step's events, and the places where the GM has a say."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from skyline_desktop.engine.model import events as happened
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.queries import takes_turns
from skyline_desktop.play.entry import Suggestion
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.panels.lines import Line, logged, plain_line
from skyline_desktop.play.wording import Speaker, tick_text

_LISTED_UNASKED = 6
IDLE_HINT = "Type a number to deal damage, or first a part's letter to aim at it. Ctrl+K finds every command."


class Bystander(NamedTuple):
    """Someone whom a blast does not reach unless the GM ticks them in."""

    blast: str
    name: str
    id: int


class Fold(NamedTuple):
    blast: str
    hidden: int


Item = Event | Line | Suggestion | Bystander | Fold


def live_line(item: Item, fight: Fight, speaker: Speaker) -> Line:
    typing = fight.typing
    match item:
        case Line():
            return item
        case Suggestion():
            return Line(item.label, "muted" if item.lost else "accent", indented=True)
        case Bystander():
            return Line(item.name, "muted", indented=bool(item.blast), ticked=False)
        case Fold():
            return Line(f"Tick in any of {item.hidden} more…", "accent", indented=True)
    plain = plain_line(item, speaker)
    if fight.pending is None:
        return plain
    match item:
        case happened.DamageTaken() if item.blast != "emp":
            reached = item.share != "none"
            return plain._replace(
                ink=plain.ink if reached else "muted", ticked=reached, chip=item.share, chip_lit=item.share != "full"
            )
        case happened.Explosion() | happened.Rolled():
            return plain._replace(chip=str(item.total), chip_lit=item.key in typing.rulings.dice)
        case happened.Obstructed():
            return plain._replace(
                text=plain.text if typing.overrule else f"{plain.text} Tick to overrule.", ticked=typing.overrule
            )
        case happened.Tick():
            return Line(tick_text(item, speaker), "warning", ticked=item.on)
    return plain


def items_of(fight: Fight, unfolded: set[str]) -> tuple[str, list[Item]]:
    """The preview's heading and its items."""
    proposal, step = fight.proposal, fight.history.to_undo
    said: list[Item] = []
    if fight.refusal:
        said.append(Line(fight.refusal, "danger" if proposal.command or not fight.typing.text else "muted"))
    elif proposal.hint:
        said.append(Line(proposal.hint, "muted"))
    if fight.pending and not proposal.is_secret:
        events = _with_bystanders(fight, fight.pending.events, unfolded) or [Line(f"{fight.pending.label}.")]
        return "What will happen", [*events, *proposal.suggestions]
    if said or proposal.suggestions or step is None:
        return "What will happen", [*said, *proposal.suggestions] or [Line(IDLE_HINT, "muted")]
    last: list[Item] = [Line(step.label, "muted", bold=True), *logged(step.events)]
    return "What happened", last if step.stage == "play" else [*last, Line(IDLE_HINT, "muted")]


def _with_bystanders(fight: Fight, events: Sequence[Event], unfolded: set[str]) -> list[Item]:
    starts = [position for position, event in enumerate(events) if type(event) is happened.Explosion]
    all_on_map = bool(starts) and all(each.at for each in fight.state.combatants.values())
    items: list[Item] = []
    for start, end in zip([0, *starts], [*starts, len(events)], strict=True):
        part = events[start:end]
        items += part
        if part and isinstance(blast := part[0], happened.Explosion):
            # Down a chain the map speaks for everyone, and a click on the explosion still lists them.
            if start == starts[0] or not all_on_map or blast.key in unfolded:
                items += _bystanders(fight, part, blast.key, blast.at is not None, unfolded)
        elif fight.takes_aim and end:
            items += _bystanders(fight, part, "", bool(fight.placements), unfolded)
    return items


def _bystanders(fight: Fight, events: Sequence[Event], blast: str, on_map: bool, unfolded: set[str]) -> list[Item]:
    """Those whom the map can't speak for are listed; those whom it puts out of range are folded away."""
    state = fight.state
    reached = {event.target for event in events if type(event) is happened.DamageTaken}
    rest = (each for each in state.combatants.values() if each.id not in reached)
    unsure = (each for each in rest if (not on_map or each.at is None) and takes_turns(each, state.clock))
    listed = list(rest if blast in unfolded else islice(unsure, _LISTED_UNASKED))
    folded = len(state.combatants) - len(reached) - len(listed)
    return [*(Bystander(blast, each.name, each.id) for each in listed), *[Fold(blast, folded)] * bool(folded)]
