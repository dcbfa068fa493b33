"""The party's way through a campaign, worked out afresh from its entries and its fights' results.

Nothing is ever added to a running total, so a fight that is undone, amended or replayed counts just as it now stands.
"""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Rolled, Spent
from skyline_desktop.engine.model.state import Combatant, Encounter, Options
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.engine.rules.actions.costs import spent_word
from skyline_desktop.engine.rules.roster.carrying import fingerprints, unharmed, with_harms
from skyline_desktop.play.campaigns.records import Bodies, Campaign, CareEntry, Entry, FightEntry, Member, RestEntry
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.wording import Speaker, lines

Party = dict[str, Bodies]
"""By member's id."""
_ALONE = do.ById(1)


class Stop(NamedTuple):
    entry: Entry
    before: Party
    after: Party
    result: FightResult | None = None
    said: dict[str, list[str]] = {}
    """By member, what a rest or some care did."""


class Course(NamedTuple):
    campaign: Campaign
    stops: list[Stop]
    now: int
    """The position of the next fight to be played, or the end."""
    party: Party
    """As it stands now."""

    def stop(self, entry_id: str) -> Stop | None:
        return next((each for each in self.stops if each.entry.id == entry_id), None)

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
        elif isinstance(entry, RestEntry | CareEntry):
            stop = _between_fights(stop, entry, options)
        stops.append(stop)
        party = stop.after
    played = [at for at, stop in enumerate(stops) if stop.result and stop.result.is_played]
    now = next((at for at, stop in enumerate(stops) if stop.result and at > max(played, default=-1)), len(stops))
    return Course(campaign, stops, now, stops[now].before if now < len(stops) else party)


def _after(member: Member, stop: Stop, result: FightResult) -> Bodies:
    """Its harm is as the fight left it. So is its sheet, if it was changed there and not in the campaign since."""
    bodies, came = result.party[member.id], result.mustered.get(member.id)
    if fingerprints(bodies).sheet in (came and came.sheet, member.replaces.get(stop.entry.id)):
        return with_harms([unharmed(each) for each in stop.before[member.id]], bodies)
    return bodies


def _between_fights(stop: Stop, entry: RestEntry | CareEntry, options: Options) -> Stop:
    after: Party = dict(stop.before)
    said: dict[str, list[str]] = {}
    for member, bodies in stop.before.items():
        changed = list(bodies)
        for position, body in enumerate(bodies):
            if commands := _commands(entry, member, position, body):
                seed = _seed(entry, member) + position
                changed[position], words = _alone(body, commands, options, seed)
                said.setdefault(member, []).extend(words)
        after[member] = tuple(changed)
    return stop._replace(after=after, said=said)


def _seed(entry: RestEntry | CareEntry, member: str) -> int:
    """Each member has dice of its own, so that a change to one leaves the others' rolls alone."""
    return int.from_bytes(member.encode()[-6:]) + (entry.seed if isinstance(entry, RestEntry) else 0)


def _commands(entry: RestEntry | CareEntry, member: str, position: int, body: Combatant) -> list[do.Command]:
    if isinstance(entry, RestEntry):
        dice = entry.dice.get(member)
        pool = entry.pools.get(member, "")
        if pool not in game_for(body).rest_pools(body, entry.length):
            pool = ""
        return [] if dice == () else [do.Rest(_ALONE, entry.length, pool, rolls=dice or ())]
    if (entry.member, entry.body) != (member, position):
        return []
    if entry.ends:
        return [do.EndCondition(_ALONE, entry.ends)]
    lacking = {pool: body.figures.stat_pools[pool] - points for pool, points in body.stat_pools.items()}
    pool = entry.pool or max(lacking, key=lacking.__getitem__, default="might")
    return [do.Repair(_ALONE, entry.points, wounds=entry.wounds, stat_pool=pool)]


def _alone(body: Combatant, commands: list[do.Command], options: Options, seed: int) -> tuple[Combatant, list[str]]:
    """What no longer applies, since an earlier fight has changed, does nothing and says why."""
    system = body.figures.system
    state = Encounter(system, options, seed, combatants={1: replace(body, id=1)}, order=(1,), next_id=2)
    try:
        done = resolve_all(state, commands)
    except Refusal as refusal:
        return body, [str(refusal)]
    rolls = [each for each in done.events if isinstance(each, Rolled)]
    said = lines(
        [each for each in done.events if not isinstance(each, Rolled | Spent)], Speaker(system, {1: body.name})
    )
    said += [
        f"{spent_word(each.what)}: {each.left} of {each.full}.".capitalize()
        for each in done.events
        if isinstance(each, Spent)
    ]
    if rolls:
        said.insert(0, f"{rolls[0].dice}: {', '.join(str(each.total) for each in rolls)}.")
    return replace(done.state.combatants[1], id=0), said
