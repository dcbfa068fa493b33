"""Members join a campaign, change their sheets, and come to its fights."""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, Fingerprints
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.roster.carrying import as_member, fingerprints, refitted, unharmed
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.play.campaigns.course import Course, Party
from skyline_desktop.play.campaigns.records import Bodies, Campaign, Member, new_id
from skyline_desktop.statblocks.vocabulary import Document


def new_member(combatant: Combatant, member_id: str = "") -> Member:
    """A player or a morph with an ego has one share of the loot, and any other ally none."""
    member_id = member_id or new_id()
    body = replace(as_member(unharmed(combatant), member_id), absorbed=())
    return Member(member_id, body.name, (body,), shares=int(body.figures.player or bool(body.egos)))


def with_added(campaign: Campaign, command: do.Add) -> Campaign:
    if command.initiative is not None:
        raise SkylineError(
            f"“init {command.initiative}” is a roll, and each fight has its own. "
            f"Leave it out, or give a bonus as “init +{command.initiative}”."
        )
    for combatant in resolve(Encounter(campaign.system), command).state.combatants.values():
        member = replace(new_member(combatant), source=_fingerprint(combatant.template.document))
        campaign = campaign.with_member(member)
    return campaign


def _fingerprint(block: Document) -> str:
    return hashlib.sha256(msgspec.json.encode(block, order="sorted")).hexdigest()[:16]


def is_news(member: Member, body: Combatant, block: Document) -> bool:
    """Whether that stat block is neither the one that the member has, nor the one that it came from."""
    return block != body.template.document and _fingerprint(block) != member.source


def updated(course: Course, member: Member, block: Document) -> Campaign:
    """With that stat block for all of its bodies. Harm stays, and so does a split."""
    bodies = course.party[member.id]
    main = _changed(bodies[0], do.Refit(do.ById(0), block))
    others = [refitted(each, main.template, is_main=False) for each in bodies[1:]]
    return course.campaign.with_member(replace(with_sheet(course, member, [main, *others]), source=_fingerprint(block)))


def _changed(body: Combatant, command: do.Command) -> Combatant:
    return resolve(Encounter(body.figures.system, combatants={0: body}, order=(0,)), command).state.combatants[0]


def name_of(member: Member, party: Party) -> str:
    return party[member.id][0].name if party[member.id] else member.name


def with_sheet(course: Course, member: Member, bodies: Sequence[Combatant]) -> Member:
    """The member with a sheet that is newer than those in the fights played so far."""
    replaces = {
        stop.entry.id: fingerprints(stop.result.party[member.id]).sheet
        for stop in course.stops
        if stop.result and stop.result.is_played and member.id in stop.result.party
    }
    name = bodies[0].name if bodies else member.name
    return replace(member, name=name, bodies=tuple(map(unharmed, bodies)), replaces=replaces)


def rewritten(course: Course, member: Member, position: int, block: Document | None, notes: str | None) -> Campaign:
    """With another stat block, or other notes, for one of a member's bodies."""
    bodies = list(course.party[member.id])
    command = do.Refit(do.ById(0), block) if block else do.Edit(do.ById(0), notes=notes)
    bodies[position] = _changed(bodies[position], command)
    return course.campaign.with_member(with_sheet(course, member, bodies))


def party_in(state: Encounter) -> list[Combatant]:
    party = [each for each in state.combatants.values() if each.side == "party"]
    if not party:
        raise SkylineError("Nobody here is on the party's side.")
    return party


def campaign_for(state: Encounter) -> Campaign:
    """An empty one, named after the party that is to be saved in it."""
    names = [each.name[:30] for each in party_in(state)]
    return Campaign(listing(names if len(names) <= 4 else [*names[:3], "others"]), state.system)


def with_party(course: Course, state: Encounter) -> tuple[Campaign, dict[int, str]]:
    """Members take the sheets that they have in this fight, and newcomers join. Those who are not here stay.

    Also returns the newcomers' ids as members, by their ids as combatants.
    """
    campaign, party = course.campaign, party_in(state)
    absorbed = {member for each in party for member in each.absorbed}
    for member in campaign.members:
        bodies = [each for each in party if each.member == member.id]
        if bodies or member.id in absorbed:
            campaign = campaign.with_member(replace(with_sheet(course, member, bodies), retired=False))
    newcomers = {each.id: new_member(each) for each in party if course.campaign.member(each.member) is None}
    for member in newcomers.values():
        campaign = campaign.with_member(member)
    return campaign, {key: member.id for key, member in newcomers.items()}


def _namesakes(campaign: Campaign, party: Party, state: Encounter) -> dict[int, str]:
    """Those who were typed into the fight under the name of a member who is not in it."""
    here = {each.member for each in state.combatants.values()}
    absent = {name_key(name_of(each, party)): each.id for each in campaign.active if each.id not in here}
    return {
        each.id: absent[name_key(each.name)]
        for each in state.combatants.values()
        if each.side == "party" and name_key(each.name) in absent and campaign.member(each.member) is None
    }


def missing_from(campaign: Campaign, party: Party, state: Encounter) -> dict[str, Bodies]:
    here = {member for each in state.combatants.values() for member in (each.member, *each.absorbed)}
    here |= set(_namesakes(campaign, party, state).values())
    return {each.id: party[each.id] for each in campaign.active if each.id not in here and party[each.id]}


def rested(party: Party) -> Party:
    """For a fight outside the campaign."""
    return {member: tuple(map(unharmed, bodies)) for member, bodies in party.items()}


def bringing_up_to_date(campaign: Campaign, party: Party, state: Encounter) -> list[do.Command]:
    """For a fight that has not started. A member whom the GM has removed from it stays away."""
    namesakes = _namesakes(campaign, party, state)
    here = {each.member for each in state.combatants.values()} | set(namesakes.values())
    coming: dict[str, Bodies] = {}
    for member in campaign.members:
        bodies, came = () if member.retired else party[member.id], state.mustered.get(member.id)
        if member.id in here:
            if came != fingerprints(bodies):
                coming[member.id] = bodies
        elif bodies and came is None:
            coming[member.id] = bodies
    return [*([do.Enlist(namesakes)] if namesakes else []), do.Muster(coming)] if coming else []


def came_otherwise(party: Party, mustered: Mapping[str, Fingerprints]) -> bool:
    """Whether anyone came to a fight with other harm than the entries before it now leave them with."""
    now = {member: fingerprints(party[member]) for member in mustered if member in party}
    return any(mustered[member].sheet == prints.sheet and mustered[member] != prints for member, prints in now.items())
