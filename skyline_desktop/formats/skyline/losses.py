"""What a Skyline file lacks of a machine, found by reading the file back."""

from collections.abc import Iterator
from typing import Any

from skyline_desktop.formats.base import brief_listing
from skyline_desktop.formats.skyline.layout import RICH_FIELDS
from skyline_desktop.formats.skyline.reader import read_machine, without_derived
from skyline_desktop.statblocks.models.blocks import Block, salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.schema import FieldPath, schema_at
from skyline_desktop.statblocks.vocabulary import Document

_PLAINER = {"needs": "Components needed", "accepts": "Damage types taken", "arc": "Arc"}


def losses(machine: Machine, written: dict[Any, Any]) -> Iterator[str]:
    ours, back = _plain(machine), _plain(salvage_block(read_machine(written)[0]))
    ours.pop("foreign", None)
    # Variants are the one list from which whole items are dropped.
    kept = {variant["id"].casefold(): variant for variant in back.get("variants", ())}
    back["variants"] = []
    for variant in machine.variants:
        found = kept.get((variant.id or "").casefold()) or kept.get(variant.name.casefold())
        back["variants"].append(found and found | {"title": found["id"].capitalize()})
    sentences: dict[tuple[bool, str], dict[str, dict[str, None]]] = {}
    for path, owner, changed in _differences(ours, back, (), ""):
        among = str(path[0]) if owner and path[0] in ("components", "actions", "variants") else ""
        sentences.setdefault((changed, among), {}).setdefault(_label(path), {})[owner] = None
    for (changed, among), owners in sorted(sentences.items()):
        start = "Changed to fit Skyline's schema" if changed else "Left out"
        if among:
            start += f", in its {among}" if changed else f" of its {among}"
        yield f"{start}: {'; '.join(_with_owners(label, list(names)) for label, names in owners.items())}."
    if any(getattr(action, field) for action in machine.actions for field in RICH_FIELDS):
        yield "Areas, triggers and outcomes are put in words, as Skyline has no fields for them."
    for other in machine.foreign.keys() - {"skyline"}:
        yield f"What was kept from its {other} file is left out."
    if not (machine.dnd5e and machine.cypher):
        yield "Skyline's schema wants both 5E and Cypher figures, so the file will not pass it."


def _plain(block: Block) -> Document:
    return without_derived(block.model_dump(mode="json", exclude_defaults=True))


def _differences(ours: Any, back: Any, path: FieldPath, owner: str) -> Iterator[tuple[FieldPath, str, bool]]:
    if back is None and path[-1] in ("multipliers", "skills"):
        back = {}
    if isinstance(ours, dict) and isinstance(back, dict):
        for key, value in ours.items():
            yield from _differences(value, back.get(key), (*path, key), owner)
    elif isinstance(ours, list) and isinstance(back, list) and len(ours) == len(back):
        for position, (item, other) in enumerate(zip(ours, back, strict=True)):
            name = item.get("title") or item.get("id") if isinstance(item, dict) else None
            yield from _differences(item, other, (*path, position), name or owner)
    elif path[-1] == "text" and isinstance(back, str) and back.endswith(ours):
        return
    elif len(path) == 3 and path[0] == "actions" and path[2] in RICH_FIELDS:
        # These are in the action's text.
        return
    elif ours != back and ours not in (None, "", [], {}):
        yield path, owner, back is not None


def _label(path: FieldPath) -> str:
    *before, field = [step for step in path if isinstance(step, str)]
    last = max(at for at, step in enumerate(path) if isinstance(step, str))
    title: str = schema_at("machine", path[: last + 1]).get("title", f"“{field}”")
    if field in ("dnd5e", "cypher"):
        title += "" if "variants" in before else " figures"
    if before and before[-1] in ("multipliers", "skills", "speeds", "damage"):
        return f"{title} {before[-1].removesuffix('s')}"
    return _PLAINER.get(field, title)


def _with_owners(label: str, names: list[str]) -> str:
    names = [name for name in names if name]
    return f"{label} ({brief_listing(names)})" if names else label
