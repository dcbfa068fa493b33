"""The lines of the preview: a step's events, and the places where the GM has a say."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from skyline_desktop.engine.model import events as happened
from skyline_desktop.engine.model.commands import Act, Blast, Hit, Initiative
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.queries import health, is_out, takes_turns
from skyline_desktop.engine.resolver import Outcome
from skyline_desktop.errors import counted
from skyline_desktop.play.entry import Suggestion
from skyline_desktop.play.wording.damage import explosion_heading
from skyline_desktop.play.wording.events import line
from skyline_desktop.statblocks.vocabulary import System
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.encounter.lines_view import Ink, Line

_LISTED_UNASKED = 6
_TONES: dict[str, Ink] = {"plain": "text", "reminder": "warning", "alert": "danger"}
IDLE_HINT = "Type a number to deal damage, or first a part's letter to aim at it. Ctrl+K finds every command."


class Bystander(NamedTuple):
    """Someone whom a blast does not reach unless the GM ticks them in."""

    blast: str
    name: str


class Fold(NamedTuple):
    blast: str
    hidden: int


Item = Event | Line | Suggestion | Bystander | Fold


def plain_line(event: Event, system: System) -> Line:
    """An event as the log shows it."""
    ink: Ink = "text"
    if isinstance(event, happened.Note):
        ink = _TONES[event.tone]
    elif isinstance(event, happened.Explosion | happened.Restricted):
        ink = "warning"
    elif isinstance(event, happened.Landing) and event.player and event.blast and event.share != "none":
        ink = "danger"
    return Line(line(event, system), ink, indented=isinstance(event, happened.Landing) and "/" in event.blast)


def logged(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if type(event) is not happened.Defense or event.applied]


def live_line(item: Item, fight: Fight) -> Line:
    system, draft = fight.state.system, fight.draft
    match item:
        case Line():
            return item
        case Suggestion():
            return Line(item.label, "muted" if item.lost else "accent", indented=True)
        case Bystander():
            return Line(item.name, "muted", indented=bool(item.blast), ticked=False)
        case Fold():
            return Line(f"Tick in any of {item.hidden} more…", "accent", indented=True)
    plain = plain_line(item, system)
    if fight.pending is None:
        return plain
    match item:
        case happened.Landing() if item.blast != "emp":
            reached = item.share != "none"
            return plain._replace(
                ink=plain.ink if reached else "muted", ticked=reached, chip=item.share, chip_lit=item.share != "full"
            )
        case happened.Explosion() | happened.Rolled() if item.key not in ("repair", "temp_hp"):
            text = explosion_heading(item, system) if isinstance(item, happened.Explosion) else item.label
            return plain._replace(
                text=text,
                chip=str(item.total),
                chip_label=f"{item.dice} =" * ("d" in item.dice),
                chip_lit=item.key in draft.dice,
            )
        case happened.Restricted():
            return plain._replace(
                text=f"{item.text} Tick to overrule." if not draft.overrule else item.text, ticked=draft.overrule
            )
        case happened.Defense():
            return plain._replace(ink="warning", ticked=item.applied)
    return plain


def items_of(fight: Fight, unfolded: set[str]) -> tuple[str, list[Item]]:
    """The preview's heading and its items."""
    proposal, step = fight.proposal, fight.history.to_undo
    said: list[Item] = [Line(fight.refusal, "danger" if proposal.command or not fight.draft.text else "muted")] * bool(
        fight.refusal
    )
    said += [Line(proposal.hint, "muted")] * bool(proposal.hint and not fight.refusal)
    # A roll that the GM could see before making it would be no roll.
    secret = isinstance(proposal.command, Act) or (
        isinstance(proposal.command, Initiative) and proposal.command.value is None
    )
    if fight.pending and not secret:
        attack = fight.draft.attack
        events = _with_bystanders(fight, fight.pending.events, unfolded) or [Line(f"{fight.pending.label}.")]
        rolled = (
            [Line(f"{line(attack, fight.state.system)} Choose the target, then press Enter.", "accent")]
            if attack
            else []
        )
        return f"What will happen{_gist(fight, fight.pending)}", [
            *rolled,
            *_caught(fight, fight.pending),
            *events,
            *proposal.suggestions,
        ]
    if said or proposal.suggestions or step is None:
        return "What will happen", [*said, *proposal.suggestions] or [Line(IDLE_HINT, "muted")]
    last: list[Item] = [Line(step.label, "muted", bold=True), *logged(step.events)]
    return "What happened", last + [Line(IDLE_HINT, "muted")] * (step.stage != "play")


def _gist(fight: Fight, outcome: Outcome) -> str:
    """What a GM must not miss, though it may be far down a long chain."""
    explosions = sum(type(event) is happened.Explosion for event in outcome.events)
    if not explosions:
        return ""
    before, after = fight.state.combatants, outcome.state.combatants
    downed = sum(each is not before[key] and is_out(each) and not is_out(before[key]) for key, each in after.items())
    return f": {counted(explosions, 'explosion')}" + f" · {downed} down" * bool(downed)


def _caught(fight: Fight, outcome: Outcome) -> list[Line]:
    """Player characters whom explosions reach, at the top."""
    landings = (event for event in outcome.events if type(event) is happened.Landing and event.player)
    blasts = Counter(event.name for event in landings if "/" in event.blast and event.share != "none")
    said = []
    for each in (each for each in fight.state.combatants.values() if each.name in blasts) if blasts else ():
        now, then = health(each), health(outcome.state.combatants[each.id])
        change = f" ({now.left} → {then.left})" if now and then else ""
        said.append(f"{each.name} is caught in {counted(blasts[each.name], 'explosion')}{change}.")
    return [Line(" ".join(said), "danger", bold=True)] if said else []


def _with_bystanders(fight: Fight, events: Sequence[Event], unfolded: set[str]) -> list[Item]:
    command = fight.proposal.command
    is_area = isinstance(command, Blast) or (isinstance(command, Hit) and command.area)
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
        elif is_area and end:
            items += _bystanders(fight, part, "", isinstance(command, Blast), unfolded)
    return items


def _bystanders(fight: Fight, events: Sequence[Event], blast: str, on_map: bool, unfolded: set[str]) -> list[Item]:
    """Those whom the map can't speak for are listed; those whom it puts out of range are folded away."""
    state = fight.state
    reached = {event.name for event in events if type(event) is happened.Landing}
    rest = (each for each in state.combatants.values() if each.name not in reached)
    unsure = (each for each in rest if (not on_map or each.at is None) and takes_turns(each, state.clock))
    listed = list(rest if blast in unfolded else islice(unsure, _LISTED_UNASKED))
    folded = len(state.combatants) - len(reached) - len(listed)
    return [*(Bystander(blast, each.name) for each in listed), *[Fold(blast, folded)] * bool(folded)]
