"""The saved party."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop.engine.commands import Add, Command, Edit
from skyline_desktop.engine.spawn import template_of
from skyline_desktop.engine.state import Combatant
from skyline_desktop.statblocks.documents import check_version
from skyline_desktop.statblocks.reading import ReadError, json_text, read_json
from skyline_desktop.storage.files import make_folder, write_atomic
from skyline_desktop.storage.folders import data_folder


class Member(msgspec.Struct, omit_defaults=True):
    name: str
    block: dict[str, Any]
    variant: str | None = None
    max_hp: int | None = None
    defense: int | None = None
    """These two only where they were set by hand."""

    def joining(self) -> list[Command]:
        add = Add(name=self.name, block=self.block, variant=self.variant, side="party")
        by_hand = Edit(self.name, max_hp=self.max_hp, defense=self.defense)
        return [add] if self.max_hp is None and self.defense is None else [add, by_hand]


def party_file() -> Path:
    return data_folder() / "party.json"


def _stored() -> dict[str, Any]:
    path = party_file()
    stored = read_json(path) if path.exists() else {}
    if not isinstance(stored, dict):
        raise ReadError(f"{path.name}: this is not a saved party.")
    check_version(stored, path.name)
    return stored


def read_party() -> list[Member]:
    try:
        return msgspec.convert(_stored().get("members", []), list[Member], strict=False)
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
    written, now = template_of(document, figures.system, figures.variant).figures.body, figures.body
    max_hp = None if now.max_hp == written.max_hp else now.max_hp
    return Member(
        combatant.name, document, figures.variant, max_hp, None if now.defense == written.defense else now.defense
    )
