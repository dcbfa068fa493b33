"""The saved party."""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop.engine.model.commands import Add, Command, Edit
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.typed_json import converted
from skyline_desktop.statblocks.reading.documents import as_document, check_version
from skyline_desktop.statblocks.reading.files import ReadError, json_text, read_json
from skyline_desktop.statblocks.reading.typed import field_name
from skyline_desktop.storage.files import make_folder, one_writer, write_atomic
from skyline_desktop.storage.folders import data_folder

_BY_HAND = ("max_hp", "defense", "armor", "full_pools", "durability", "armor_value")


class Member(msgspec.Struct, omit_defaults=True):
    name: str
    block: dict[str, Any]
    variant: str | None = None
    by_hand: dict[str, Any] = {}
    """Fields of an ``edit``, for figures that are not as its stat block has them."""

    def joining(self) -> list[Command]:
        add = Add(name=self.name, block=as_document(self.block, self.name), variant=self.variant, side="party")
        known = {key: value for key, value in self.by_hand.items() if field_name(key) in _BY_HAND}
        return [add, converted(known | {"do": "edit", "target": self.name}, Edit)] if known else [add]


class _Party(msgspec.Struct):
    members: list[Member] = []


def party_file() -> Path:
    return data_folder() / "party.json"


def _stored() -> tuple[dict[str, Any], list[Member]]:
    """The file as it is, and its members in the same order."""
    path = party_file()
    stored = read_json(path) if path.exists() else {"kind": "party", "format_version": 1, "members": []}
    if not isinstance(stored, dict) or field_name(str(stored.get("kind"))) != "party":
        raise ReadError(f"{path.name}: this is not a saved party.")
    check_version(stored, path.name)
    try:
        return stored, converted(stored, _Party).members
    except SkylineError as error:
        raise ReadError(f"{path.name}: {error}") from None


def read_party() -> dict[str, list[Command]]:
    """By name, the commands that bring each member in."""
    party: dict[str, list[Command]] = {}
    for member in _stored()[1]:
        try:
            if member.name.casefold() in map(str.casefold, party):
                raise ReadError(f"two members are called {member.name}. Rename one.")
            party[member.name] = member.joining()
        except SkylineError as error:
            raise ReadError(f"{party_file().name}: {error}") from None
    return party


def save_party(party: Iterable[Combatant]) -> None:
    """Replaces the members. A file that can't be read is left for its owner to mend."""
    with one_writer():
        try:
            stored, members = _stored()
        except ReadError as error:
            raise ReadError(f"{error} It was left as it is, in {data_folder()}, and the party was not saved.") from None
        listed = next((value for key, value in stored.items() if field_name(key) == "members"), None) or []
        old = {member.name: (fields, member.by_hand) for member, fields in zip(members, listed, strict=True)}
        saved = []
        for member in map(_member, party):
            fields, by_hand = old.get(member.name, ({}, {}))
            member.by_hand |= _unknown(by_hand, _BY_HAND)
            saved.append(msgspec.to_builtins(member) | _unknown(fields, Member.__struct_fields__))
        head = {"kind": "party", "format_version": 1, "members": saved}
        make_folder(data_folder())
        write_atomic(party_file(), json_text(head | _unknown(stored, head)).encode())


def _unknown(fields: dict[str, Any], known: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if field_name(key) not in known}


def _member(combatant: Combatant) -> Member:
    document, figures = combatant.template.document, combatant.figures
    written = _lasting(spawn(document, figures.system, figures.variant))
    by_hand = {name: value for name, value in _lasting(combatant).items() if value != written.get(name)}
    return Member(combatant.name, document, figures.variant, by_hand)


def _lasting(combatant: Combatant) -> dict[str, Any]:
    figures = combatant.figures
    lasting = {
        "max_hp": combatant.max_hp,
        "defense": figures.body.defense,
        "armor": figures.armor,
        "full_pools": figures.stat_pools,
    }
    if figures.kind == "creature" and combatant.modules:
        body = combatant.modules[0].figures
        return lasting | {"durability": body.durability, "armor_value": body.armor}
    return lasting
