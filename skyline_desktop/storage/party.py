"""The saved party."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop.engine.commands import Add, Command, Edit
from skyline_desktop.engine.spawn import spawn
from skyline_desktop.engine.state import Combatant
from skyline_desktop.statblocks.documents import check_version
from skyline_desktop.statblocks.reading import ReadError, json_text, read_json
from skyline_desktop.storage.files import make_folder, write_atomic
from skyline_desktop.storage.folders import data_folder


class Member(msgspec.Struct, omit_defaults=True):
    name: str
    block: dict[str, Any]
    variant: str | None = None
    by_hand: dict[str, Any] = {}
    """Fields of an ``edit``, for figures that are not as its stat block has them."""

    def joining(self) -> list[Command]:
        add = Add(name=self.name, block=self.block, variant=self.variant, side="party")
        by_hand = self.by_hand | {"do": "edit", "target": self.name}
        return [add, msgspec.convert(by_hand, Edit, strict=False)] if self.by_hand else [add]


def party_file() -> Path:
    return data_folder() / "party.json"


def _stored() -> dict[str, Any]:
    path = party_file()
    stored = read_json(path) if path.exists() else {}
    if not isinstance(stored, dict):
        raise ReadError(f"{path.name}: this is not a saved party.")
    check_version(stored, path.name)
    return stored


def read_party() -> dict[str, list[Command]]:
    """By name, the commands that bring each member in."""
    try:
        members = msgspec.convert(_stored().get("members", []), list[Member], strict=False)
        return {member.name: member.joining() for member in members}
    except msgspec.ValidationError as error:
        raise ReadError(f"{party_file().name}: {error}.") from None


def save_party(party: Iterable[Combatant]) -> None:
    stored = {"kind": "party", "format_version": 1} | _stored()
    members = stored.get("members")
    old = (
        {str(each.get("name")): each for each in members if isinstance(each, dict)} if isinstance(members, list) else {}
    )
    stored["members"] = [
        msgspec.to_builtins(_member(each))
        | {key: value for key, value in old.get(each.name, {}).items() if key not in Member.__struct_fields__}
        for each in party
    ]
    make_folder(data_folder())
    write_atomic(party_file(), json_text(stored).encode())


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
