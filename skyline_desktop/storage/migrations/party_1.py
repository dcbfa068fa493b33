"""Release 1.0's one saved party becomes a campaign.

That file has stat blocks and no figures, so unlike the other migrations this one needs the engine to work them out.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop.engine.model.commands import Add, Command, Edit
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.typed_json import converted
from skyline_desktop.play.campaigns.members import new_member
from skyline_desktop.play.campaigns.records import Campaign
from skyline_desktop.statblocks.reading.documents import as_document, check_version, stated
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, parse_json, read_bytes
from skyline_desktop.statblocks.reading.typed import field_name
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System
from skyline_desktop.storage.campaigns.files import create_campaign, read_campaign
from skyline_desktop.storage.campaigns.places import campaign_files
from skyline_desktop.storage.originals import keep_original

TITLE = "The saved party"
_BY_HAND = ("max_hp", "defense", "armor", "full_pools", "durability", "armor_value")


class _Member(msgspec.Struct):
    name: str
    block: dict[str, Any]
    variant: str | None = None
    by_hand: dict[str, Any] = {}
    """Fields of an ``edit``, for figures that are not as its stat block has them."""


class _Party(msgspec.Struct):
    members: list[_Member] = []


def migrate_party(path: Path) -> None:
    """The file moves to the originals. Its members' ids follow from its bytes, so that it is never taken in twice."""
    data = read_bytes(path)
    campaign = campaign_of_party(data, path.name)
    keep_original(path, data)
    if campaign.members and not _is_taken_in(campaign.members[0].id):
        create_campaign(campaign)
    with suppress(OSError):
        path.unlink()


def campaign_of_party(data: bytes, name: str) -> Campaign:
    stored = parse_json(decode_text(data, name), name)
    if not isinstance(stored, dict) or field_name(str(stated(stored, "kind"))) != "party":
        raise ReadError(f"{name}: this is not a saved party.")
    check_version(stored, name)
    try:
        system, party = _in_their_game(converted(stored, _Party).members)
    except SkylineError as error:
        raise ReadError(f"{name}: {error}") from None
    stem = hashlib.sha256(data).hexdigest()[:10]
    return Campaign(TITLE, system, tuple(new_member(each, f"{stem}{at:02}") for at, each in enumerate(party)))


def _in_their_game(members: list[_Member]) -> tuple[System, list[Combatant]]:
    """The file does not name its game. It is the one that most of them have figures for."""
    commands = [command for member in members for command in _joining(member)]
    parties: dict[System, list[Combatant]] = {}
    faults = []
    for system in SYSTEM_TITLES:
        try:
            parties[system] = list(resolve_all(Encounter(system), commands).state.combatants.values())
        except SkylineError as error:
            faults.append(error)
    if not parties:
        raise faults[0]
    return max(parties.items(), key=lambda item: sum(each.figures.system == item[0] for each in item[1]))


def _joining(member: _Member) -> list[Command]:
    add = Add(name=member.name, block=as_document(member.block, member.name), variant=member.variant, side="party")
    known = {key: value for key, value in member.by_hand.items() if field_name(key) in _BY_HAND}
    return [add, converted(known | {"do": "edit", "target": member.name}, Edit)] if known else [add]


def _is_taken_in(member_id: str) -> bool:
    for path in campaign_files():
        with suppress(SkylineError):
            if read_campaign(path).member(member_id):
                return True
    return False
