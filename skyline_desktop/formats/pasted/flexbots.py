"""Reads a flexbot as we print it. Its modules come back as custom ones, with the figures that were printed."""

import re

from skyline_desktop import limits
from skyline_desktop.formats.monsters.fields import RecordError
from skyline_desktop.formats.monsters.lines import pieces
from skyline_desktop.formats.monsters.printed import Entry, Printed
from skyline_desktop.formats.pasted import morph_lines
from skyline_desktop.formats.prose.weapons import read_weapon
from skyline_desktop.statblocks.vocabulary import Document, slug, unused

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])|\n")
_VITALS = re.compile(r"DUR (\d{1,4}), WT (\d{1,4}|_+|—), DR (\d{1,5}), AV (\d{1,3}/\d{1,3})")
_COUNTS_AS = re.compile(r"Counts as (3|5|10) modules")
_BOT_SIZES = {"3": "medium", "5": "large", "10": "very_large"}
_INTEGRATION = re.compile(r"Integration Tests ([+-]\d{1,3})")
_SHARED_WARE = re.compile(r"All modules(?: but swarms)? have this ware: (.*)\.")
_SEAT = re.compile(r"(In control|Privileged|Passenger)(, an infomorph rider)?(?:, in (.+))?")
_ROLES = {"In control": "control", "Privileged": "privileged", "Passenger": "passenger"}
_INITIATIVE = re.compile(r"(?=.)(?:Initiative \d{1,3})?(?:, )?(?:Flex (\d{1,2}))?")
_IN_MODULE = re.compile(r"(.+) \(([^()]+)\)")


def flexbot_fields(printed: Printed) -> Document:
    """Takes its modules, egos and their weapons out of ``printed``."""
    entries, egos = printed.take("modules"), printed.take("egos")
    if max(len(entries), len(egos)) > limits.MODULES + 1:
        raise RecordError(f"It has more than the limit of {limits.MODULES} modules or egos.")
    shared = next((found[1] for entry in entries if (found := _SHARED_WARE.fullmatch(entry.text))), "")
    modules: dict[str, Document] = {}
    for entry in (entry for entry in entries if entry.name):
        key = unused(slug(entry.name)[:100] or "module", modules, "-")
        modules[key] = {"id": key, "title": entry.name} | _module(entry.text, shared)
    by_title = {module["title"]: module for module in modules.values()}
    printed.entries = [entry for entry in printed.entries if not _mounted(entry, by_title)]
    cost = printed.figures.get("mp cost")
    return {
        "kind": "flexbot",
        "role": printed.figures.get("role"),
        "notes": cost and f"MP cost as printed: {cost}",
        "modules": list(modules.values()),
        "egos": [_ego(entry, by_title) for entry in egos if entry.name],
    }


def _module(text: str, shared_ware: str) -> Document:
    module: Document = {"ware": []}
    notes = []
    printed, _, written = text.partition("\n")
    printed, _, shapes = printed.partition(" Shape adjustments: ")
    for said in (sentence.removesuffix(".") for sentence in _SENTENCE_END.split(printed)):
        label, _, value = said.partition(": ")
        if found := _VITALS.fullmatch(said):
            module |= {"durability": int(found[1]), "death_rating": int(found[3]), "armor": morph_lines.armor(found[4])}
            module["wound_threshold"] = int(found[2]) if found[2].isdecimal() else None
        elif found := _COUNTS_AS.fullmatch(said):
            module["bot_size"] = _BOT_SIZES[found[1]]
        elif found := _INTEGRATION.fullmatch(said):
            module["integration_modifier"] = int(found[1])
        elif said.startswith("A swarm"):
            module["swarm"] = True
        elif label == "Movement":
            module["movement"] = morph_lines.movement(value)
        elif label == "Ware":
            module["ware"] = morph_lines.ware(value)
        elif morph_lines.POOL.match(said):
            module["pools"] = morph_lines.pools(said)
        else:
            notes.append(f"{said}.")
    if not module.get("swarm"):
        module["ware"] = morph_lines.ware(shared_ware) + module["ware"]
    adjustments = (shape.partition(": ") for shape in shapes.split("; ") if shape)
    module["shape_adjustments"] = [
        {"title": title.removesuffix("."), "notes": effect} for title, _, effect in adjustments
    ]
    return module | {"notes": "\n".join(filter(None, (" ".join(notes), written)))}


def _mounted(entry: Entry, modules: dict[str, Document]) -> bool:
    """Gives a weapon to the module that is named after it."""
    found = _IN_MODULE.fullmatch(entry.name)
    weapon = read_weapon(found[1], entry.text)[0] if found and found[2] in modules else None
    if found and weapon:
        modules[found[2]].setdefault("weapons", []).append(weapon)
    return weapon is not None


def _ego(entry: Entry, modules: dict[str, Document]) -> Document:
    ego: Document = {"name": entry.name}
    notes = []
    for said in (sentence.removesuffix(".") for sentence in _SENTENCE_END.split(entry.text)):
        skills = morph_lines.skills(said)
        if found := _SEAT.fullmatch(said):
            ego |= {
                "role": _ROLES[found[1]],
                "infomorph": bool(found[2]),
                "module": modules.get(found[3], {}).get("id"),
            }
        elif found := _INITIATIVE.fullmatch(said):
            ego["flex"] = int(found[1] or 0)
        elif said.startswith("COG "):
            ego["aptitudes"] = morph_lines.aptitudes(said)
        elif skills and len(skills) == len(pieces(said)):
            ego["skills"] = skills
        else:
            notes.append(f"{said}.")
    return ego | {"notes": " ".join(notes)}
