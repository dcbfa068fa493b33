"""The party's way through a campaign, worked out afresh from its entries and its fights' results.

Nothing is ever added to a running total, so a fight that is undone, amended or replayed counts just as it now stands.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.state import Combatant, Options, RestLength
from skyline_desktop.engine.queries import status
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.roster.carrying import are_built_alike, fingerprints, unharmed, with_harms
from skyline_desktop.play.campaigns.care import gathered, treated
from skyline_desktop.play.campaigns.records import Bodies, Campaign, CareEntry, Entry, FightEntry, Member, RestEntry
from skyline_desktop.play.campaigns.resting import RestChoice, choice_in, rest_command
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.wording.rests import rest_text

Party = dict[str, Bodies]
"""By member's id."""


class Stop(NamedTuple):
    entry: Entry
    before: Party
    after: Party
    result: FightResult | None = None
    said: dict[str, list[str]] = {}
    """What a rest did, by member, or what care did, by the id of each treatment."""
    problems: dict[str, str] = {}
    """By the same keys, why it did nothing."""


class Course(NamedTuple):
    campaign: Campaign
    stops: list[Stop]
    now: int
    """The position of the next fight to be played, or the end."""
    party: Party
    """As it stands now."""
    options: Options
    """Those of the last fight played, which hold until the next."""

    def stop(self, entry_id: str) -> Stop | None:
        return next((each for each in self.stops if each.entry.id == entry_id), None)

    def is_past(self, position: int) -> bool:
        """Whether a fight has been played since that entry."""
        return any(stop.result and stop.result.is_played for stop in self.stops[position + 1 : self.now])

    def place_for_care(self, member: str) -> int:
        """Now, or for one who is dying, before the rests that this has just kept them from."""
        place = self.now
        for position in reversed(range(self.now)):
            stop = self.stops[position]
            if (stop.result and stop.result.is_played) or "dying" not in map(status, stop.after[member][:1]):
                break
            if isinstance(stop.entry, RestEntry):
                place = position
        return place

    def is_overtaken(self, entry: Entry) -> bool:
        """Whether later fights were played first."""
        return self.campaign.entries.index(entry) < self.now


def course_of(campaign: Campaign, results: Mapping[str, FightResult]) -> Course:
    """``results`` go by the ids of the fights' entries."""
    party: Party = {member.id: member.bodies for member in campaign.members}
    options, stops = Options(), []
    for entry in campaign.entries:
        stop = Stop(entry, party, party)
        if isinstance(entry, FightEntry):
            result = results[entry.id]
            stop = stop._replace(result=result)
            if result.is_played:
                options = result.options
                present = [member for member in campaign.members if member.id in result.party]
                stop = stop._replace(after=party | {each.id: _after(each, stop, result) for each in present})
        elif isinstance(entry, RestEntry):
            stop = _rested(stop, entry, options)
        elif isinstance(entry, CareEntry):
            stop = _cared_for(stop, entry, options)
        stops.append(stop)
        party = stop.after
    played = [at for at, stop in enumerate(stops) if stop.result and stop.result.is_played]
    now = next((at for at, stop in enumerate(stops) if stop.result and at > max(played, default=-1)), len(stops))
    return Course(campaign, stops, now, stops[now].before if now < len(stops) else party, options)


def _after(member: Member, stop: Stop, result: FightResult) -> Bodies:
    """Its harm is as the fight left it. So is its sheet, if it was changed there and not in the campaign since."""
    bodies, came = result.party[member.id], result.mustered.get(member.id)
    sheet = fingerprints(bodies).sheet
    is_replaced = sheet == member.replaces.get(stop.entry.id)
    if not is_replaced and not (came and came.sheet == sheet):
        return bodies
    sheets = stop.before[member.id]
    # A flexbot that split in this fight may since have been given a sheet for each of its bodies.
    if is_replaced and not are_built_alike(sheets, bodies):
        sheets = member.bodies
    return with_harms([unharmed(each) for each in sheets], bodies)


def _rested(stop: Stop, entry: RestEntry, options: Options) -> Stop:
    """What no longer applies, since an earlier fight has changed, does nothing and says why."""
    after, said, problems = dict(stop.before), {}, {}
    for member, bodies in stop.before.items():
        choice = choice_in(entry, member)
        if choice.faces == () or not bodies:
            continue
        # Each member has dice of its own, so that a change to one leaves the others' rolls alone.
        seed = int.from_bytes(member.encode()[-6:]) + entry.seed
        results = [_rested_body(body, entry.length, choice, options, seed + at) for at, body in enumerate(bodies)]
        after[member] = tuple(body for body, _, _ in results)
        said[member] = [f"{body.name}: {words}" if len(bodies) > 1 else words for body, words, _ in results if words]
        if refusals := [refusal for _, _, refusal in results if refusal]:
            problems[member] = refusals[0]
    return stop._replace(after=after, said=said, problems=problems)


def _rested_body(
    body: Combatant, length: RestLength, choice: RestChoice, options: Options, seed: int
) -> tuple[Combatant, str, str]:
    """With what happened, or else why nothing did."""
    state = gathered((body,), options, seed)
    try:
        done = resolve(state, rest_command(state.combatants[1], length, choice))
    except Refusal as refusal:
        return body, "", str(refusal)
    rested = replace(done.state.combatants[1], id=0)
    return rested, rest_text(body, rested, done.events), ""


def _cared_for(stop: Stop, entry: CareEntry, options: Options) -> Stop:
    after, said, problems = dict(stop.before), {}, {}
    for treatment in entry.treatments:
        try:
            after[treatment.member], words = treated(after.get(treatment.member, ()), treatment, options)
            said[treatment.id] = [words]
        except Refusal as refusal:
            problems[treatment.id] = str(refusal)
    return stop._replace(after=after, said=said, problems=problems)
