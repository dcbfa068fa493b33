"""Reads a printed machine's components and loot, in our own wording and in Skyline's."""

import re

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.fields import RecordError
from skyline_desktop.formats.monsters.printed import Entry, Printed
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.prose.source import Source
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, DND5E_SIZE, RANGE_FEET, Document, damage_type, slug, unused

_FACTOR = r"\d{1,3}(?:/[1-9]\d{0,2}|\.\d{1,3})?[½¼¾]?|[½¼¾]"
_FRACTIONS = {"½": 0.5, "¼": 0.25, "¾": 0.75}
_MULTIPLIER = re.compile(
    rf"(?P<type>[a-z]{{3,20}})(?: damage)? [×x](?P<factor>{_FACTOR})|(?P<times>{_FACTOR})[×x] (?P<of>[a-z]{{3,20}})",
    re.IGNORECASE | re.ASCII,
)
_ARCS = {"in front": "front", "behind": "rear", "on its left": "left", "on its right": "right", "on a flank": "flank"}
_SENTENCES = [
    (kind, re.compile(pattern + r"\.?", re.ASCII))
    for kind, pattern in (
        ("vitals", r"ac (?P<armor_class>\d{1,3}), (?P<hit_points>\d{1,5}) hp(?P<loose>, can tear loose)?"),
        ("vitals", r"level (?P<cypher_level>\d{1,2}) \(\d{1,3}\), (?P<cypher_health>\d{1,5}) health"),
        ("vitals", r"(?P<loose>can tear loose|can be torn off)(?:, which deals (?P<removal_damage>\d{1,4}) damage.*)?"),
        ("accepts", rf"takes only (?P<types>[a-z, ]{{1,200}}?) damage(?:, at [×x](?P<factor>{_FACTOR}))?"),
        ("multipliers", r"takes [^.]{0,300}(?:[×x][\d½¼¾]|\d[×x]).{0,300}"),
        ("arc", rf"can be hit only from a (?P<degrees>\d{{1,3}})° arc (?P<side>{'|'.join(_ARCS)})"),
        ("cover", r"until the (?P<parts>.{1,300}?) (?:is|are) destroyed(?: or torn off)?, (?P<shelter>.{1,80})"),
        ("weapon", r"once it is torn off, whoever holds it can use (?P<action>.{1,200}?) (?P<count>\w+)(?: times)?"),
        ("explosion", r"explodes when destroyed(?::| for) (?P<blast>.{1,400}?)"),
        ("needed", r"needed for (?P<actions>.{1,1000}?)"),
        ("contains", r"contains: .{1,400}"),
    )
]
_LOOT = re.compile(
    r"(?:(?P<first>\d{1,4})× )?(?P<title>.{1,200}?)(?: ×(?P<least>\d{1,5})(?:[-–](?P<most>\d{1,5}))?)?"
    r"(?: \((?=\d{1,3}%|fragile)(?:(?P<chance>\d{1,3})%)?(?:, )?(?P<fragile>fragile)?\))?"
)
_LOOT_ROW = re.compile(
    r"(?P<title>[^\d|%]{1,200}?)[ |]+(?P<chance>\d{1,3})%[ |]+(?P<least>\d{1,5})(?:[-–‑](?P<most>\d{1,5}))?×?"
)
_LOOT_HEADINGS = re.compile(r"Item[ |]+Probability[ |]+Quantity")
_NEEDS = re.compile(r" ?Needs the ([^.]{1,400})\.$")
_KINDS = ("eye", "canister", "cell", "dish", "horn", "plate", "sac")


def multipliers(text: str) -> Document:
    """Of "fire ×2, other damage ×½", or of Skyline's "3× Lightning damage"."""
    stated = {}
    for found in _MULTIPLIER.finditer(text):
        word = (found["type"] or found["of"]).lower()
        name = ALL_TYPES if word in ("other", "all", "damage") else damage_type(word)
        stated[name] = _factor(found["factor"] or found["times"])
    return stated


def _factor(printed: str) -> int | float | str:
    if "/" in printed:
        return printed.rstrip("".join(_FRACTIONS))
    factor = float(printed.rstrip("".join(_FRACTIONS)) or 0) + _FRACTIONS.get(printed[-1], 0)
    return int(factor) if factor.is_integer() else factor


def as_machine(block: Document, printed: Printed, kind: str) -> Document:
    """A machine if it has components or an override source, and otherwise a creature."""
    entries, loot = printed.take("components"), printed.take("loot")
    role, override = printed.figures.get("role"), printed.figures.get("override source")
    if not entries and not override and not (loot and "machine" in kind.lower()):
        found = [". ".join(filter(None, (entry.name, entry.text))) for entry in loot]
        notes = "\n".join(filter(None, (block.get("notes"), *(f"Loot: {each}" for each in found))))
        return block | {"kind": "creature", "role": role, "notes": notes}
    if len(entries) >= limits.COMPONENTS:
        raise RecordError(f"It has more than the limit of {limits.COMPONENTS} components.")
    size = kind.lower().partition(" ")[0]
    sizes = {str(in_5e) if "dnd5e" in block else own: own for own, in_5e in DND5E_SIZE.items()}
    machine: Document = block | {"kind": "machine", "size": sizes.get(size), "role": role, "override_source": override}
    parts: dict[str, Document] = {
        "body": {"id": "body", "title": "Body", "kind": "body", "multipliers": machine.pop("multipliers", None)}
    }
    named = [(entry, _part(parts, entry.name)) for entry in entries if entry.name]
    machine["components"] = list(parts.values())
    names = Names(machine)
    for entry, part in named:
        _read_part(part, entry.text, machine, names)
    for entry in loot:
        owner = names.parts.within(entry.name)[:1] or ["body"]
        parts[owner[0]].setdefault("loot", []).extend(_loot(entry, machine))
    for action in machine["actions"]:
        _take_needs(action, names)
    return machine


def _part(parts: dict[str, Document], title: str) -> Document:
    if title.lower() == "body":
        return parts["body"]
    key = unused(slug(title)[:100] or "component", parts, "-")
    kind = next((word for word in _KINDS if word in key.split("-")), None)
    parts[key] = {"id": key, "title": title, "kind": kind}
    return parts[key]


def _read_part(part: Document, text: str, machine: Document, names: Names) -> None:
    source, notes = Source(text), []
    for span in source.sentences():
        said = source.plain[span.start : span.end]
        kind, found = next(((kind, m) for kind, pattern in _SENTENCES if (m := pattern.fullmatch(said))), ("", None))
        if not found or not _take(part, kind, found, source.words(span), machine, names):
            notes.append(text[slice(*source.in_original(span))])
    part["notes"] = " ".join(notes)
    if part["kind"] == "body":
        for name in ("armor_class", "hit_points", "cypher_level", "cypher_health"):
            part.pop(name, None)
    elif "cypher" in machine and "removal_damage" in part:
        part["cypher_removal_damage"] = part.pop("removal_damage")


def _take(part: Document, kind: str, found: re.Match[str], shown: str, machine: Document, names: Names) -> bool:
    groups = {name: said for name, said in found.groupdict().items() if said}
    match kind:
        case "vitals":
            part |= {"removable": True} if groups.pop("loose", None) else {}
            part |= {name: int(figure) for name, figure in groups.items()}
        case "accepts":
            part["accepts"] = [damage_type(word) for word in re.split(r",? or |, ", groups["types"])]
            part |= {"multipliers": {ALL_TYPES: _factor(groups["factor"])}} if "factor" in groups else {}
        case "multipliers":
            part["multipliers"] = (part.get("multipliers") or {}) | multipliers(found[0])
        case "arc":
            part["arc"] = {"direction": _ARCS[groups["side"]], "degrees": int(groups["degrees"])}
        case "cover":
            return _cover(part, groups, names)
        case "weapon":
            fired = names.actions.within(groups["action"])
            part |= (
                {"weapon": {"action": fired[0], "uses": words.count(groups["count"])}, "kind": "weapon"}
                if fired
                else {}
            )
            return bool(fired)
        case "explosion":
            return _explosion(part, groups["blast"], "cypher" in machine)
        case "contains":
            part["loot"] = _loot(Entry("loot", "", shown.partition(": ")[2].replace(", ", "; ")), machine)
    return True


def _cover(part: Document, groups: Document, names: Names) -> bool:
    covering = [key for key in names.parts.within(groups["parts"]) if key != part["id"]]
    bonus, steps = re.search(r"\+(\d{1,2})", groups["shelter"]), re.search(r"hindered(?: by (\w+))?", groups["shelter"])
    cover: Document = {"parts": covering, "ac": int(bonus[1]) if bonus else None}
    if steps:
        cover |= {"cypher": words.count(steps[1]), "ac": 4 * words.count(steps[1])}
    part["cover"] = cover if covering else None
    return bool(covering)


def _explosion(part: Document, said: str, is_cypher: bool) -> bool:
    feet, band = re.search(r"within (\d{1,4}) f", said), re.search(r"within (immediate|close|short|long)", said)
    kind, points = re.search(words.TYPE, said), re.search(r"(\d{1,3}) points?", said)
    dice = re.search(words.DICE, said)
    explosion: Document = {
        "type": kind and damage_type(kind[0]),
        "dice": dice[0] if dice and try_dice(dice[0]) else None,
    }
    explosion["range_feet"] = int(feet[1]) if feet else RANGE_FEET.get(band[1] if band else "")
    explosion["cypher_damage"] = int(points[1]) if points else None
    explosion["save"] = None if is_cypher else read_ability(said).fields.get("dnd5e", {}).get("save")
    part["explosion"] = explosion
    return any(explosion.values())


def _loot(entry: Entry, machine: Document) -> list[Document]:
    text = _LOOT_HEADINGS.sub("", entry.text)
    rows = list(_LOOT_ROW.finditer(text)) if _LOOT_HEADINGS.search(entry.text) else []
    listed = rows or filter(None, (_LOOT.fullmatch(item.strip()) for item in text.rstrip(".").split(";")))
    # Skyline's table lists once more what the components contain.
    held = {item["title"] for part in machine["components"] for item in part.get("loot", ())} if rows else set()
    items = [_loot_item({name: said for name, said in found.groupdict().items() if said}) for found in listed]
    return [item for item in items if item["title"] not in held]


def _loot_item(groups: Document) -> Document:
    figures = {"quantity": groups.get("least") or groups.get("first"), "quantity_max": groups.get("most")}
    figures["chance"] = groups.get("chance")
    item = {name: int(figure) for name, figure in figures.items() if figure}
    return {"title": groups["title"].strip("| \n"), "fragile": "fragile" in groups} | item


def _take_needs(action: Document, names: Names) -> None:
    """The printer adds this sentence itself."""
    side = action.get("dnd5e") or action.get("cypher") or {}
    found = _NEEDS.search(side.get("text", ""))
    if found and (parts := names.parts.within(found[1])):
        action |= {"needs": parts} | ({"needs_mode": "any"} if " or " in found[1] else {})
        side["text"] = side["text"][: found.start()]
