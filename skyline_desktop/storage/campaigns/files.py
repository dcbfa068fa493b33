"""A campaign's file. Each change reads it anew and replaces it whole, so two windows never undo each other's work."""

from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.model.state import Template
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.typed_json import converted
from skyline_desktop.play.campaigns.records import Campaign, CareEntry
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.reading.documents import as_document, check_version, stated
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, json_text, parse_json, read_bytes
from skyline_desktop.statblocks.reading.typed import field_name
from skyline_desktop.storage.campaigns.places import ENDING
from skyline_desktop.storage.encounters.checks import check_figures, fits_its_block
from skyline_desktop.storage.files import WriteError, free_path, make_folder, one_writer, write_atomic
from skyline_desktop.storage.folders import campaigns_folder
from skyline_desktop.storage.originals import keep_original

FORMAT_VERSION = 1
_NESTING = limits.NESTING + 3
"""A stat block lies three levels down."""


class _StoredTemplate(msgspec.Struct):
    block: dict[str, Any]
    figures: Figures


class _Templates(msgspec.Struct):
    templates: list[_StoredTemplate] = []


def campaign_json(campaign: Campaign) -> dict[str, Any]:
    """Each stat block is written once, under ``templates``, and is referred to by its position."""
    positions: dict[Template, int] = {}
    fields = msgspec.to_builtins(campaign, enc_hook=lambda template: positions.setdefault(template, len(positions)))
    templates = [_StoredTemplate(each.document, each.figures) for each in positions]
    head = {"kind": "campaign", "format_version": FORMAT_VERSION}
    return head | dict(fields) | {"templates": msgspec.to_builtins(templates)}


def campaign_from(stored: object, name: str) -> Campaign:
    if not isinstance(stored, dict) or field_name(str(stated(stored, "kind"))) != "campaign":
        raise ReadError(f"{name}: this is not a campaign.")
    check_version(stored, name, FORMAT_VERSION)
    try:
        templates = {}
        for position, each in enumerate(converted(stored, _Templates).templates):
            check_figures(each.figures)
            templates[position] = Template(as_document(each.block, "A stat block in it"), each.figures)
        campaign: Campaign = converted(stored, Campaign, lambda _, position: templates[position])
        _check(campaign)
    except LookupError:
        raise ReadError(f"{name}: a member refers to a stat block that is not in the file.") from None
    except (SkylineError, ValueError) as error:
        raise ReadError(f"{name}: {str(error).rstrip('.')}.") from None
    return campaign


def _check(campaign: Campaign) -> None:
    for what, items, most in (
        ("members", campaign.members, limits.CAMPAIGN_MEMBERS),
        ("entries", campaign.entries, limits.CAMPAIGN_ENTRIES),
    ):
        if len(items) > most:
            raise SkylineError(f"A campaign can have {most:,} {what} at most.")
        if len({each.id for each in items}) < len(items):
            raise SkylineError(f"Two of its {what} have the same id.")
    care = [each for entry in campaign.entries if isinstance(entry, CareEntry) for each in entry.more]
    if len(care) > limits.CAMPAIGN_ENTRIES or any(each.more for each in care):
        raise SkylineError(f"A campaign can have {limits.CAMPAIGN_ENTRIES:,} entries of care at most, in plain lists.")
    for member in campaign.members:
        if not all(fits_its_block(body) and body.member == member.id for body in member.bodies):
            raise SkylineError(f"{member.name} does not match its stat block or its id.")
    if any("\0" in each.file or each.file.replace("\\", "/").startswith("/??/") for each in campaign.fights):
        raise SkylineError("The file of one of its fights has no proper name.")


def read_campaign(path: Path) -> Campaign:
    return campaign_from(_parsed(read_bytes(path), path), path.name)


def _parsed(data: bytes, path: Path) -> Any:
    return parse_json(decode_text(data, path.name), path.name, _NESTING)


def create_campaign(campaign: Campaign) -> Path:
    """Under a name of its own."""
    _check(campaign)
    with one_writer():
        path = free_path(make_folder(campaigns_folder()), campaign.title, ENDING)
        _write(path, campaign_json(campaign))
    return path


def change_campaign(path: Path, change: Callable[[Campaign], Campaign]) -> Campaign:
    """A file that can't be read is never saved over, and one that holds more than we can write is kept first."""
    with one_writer():
        data = read_bytes(path)
        stored = _parsed(data, path)
        old = campaign_from(stored, path.name)
        new = change(old)
        if new != old:
            _check(new)
            if data != json_text(_with_unknown_fields(old, old, stored)).encode():
                keep_original(path, data)
            _write(path, _with_unknown_fields(new, old, stored))
    return new


def _write(path: Path, fields: dict[str, Any]) -> None:
    data = json_text(fields).encode()
    if len(data) > limits.FILE_BYTES:
        raise WriteError(f"{path.name} would pass the limit of {limits.FILE_BYTES // 2**20} MiB.")
    write_atomic(path, data)


def _with_unknown_fields(new: Campaign, old: Campaign, stored: dict[str, Any]) -> dict[str, Any]:
    """Those of the campaign itself, of its members and of its entries."""
    fields = campaign_json(new)
    for listed, items in (("members", old.members), ("entries", old.entries)):
        extras = {
            item.id: _unknown(written, (*item.__struct_fields__, "is"))
            for item, written in zip(items, stated(stored, listed) or (), strict=True)
        }
        if listed in fields:
            fields[listed] = [each | extras.get(each["id"], {}) for each in fields[listed]]
    return fields | _unknown(stored, (*fields, *Campaign.__struct_fields__))


def _unknown(fields: dict[str, Any], known: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if field_name(key) not in known}
