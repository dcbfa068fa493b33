"""What actors and items have in common in every game system."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.emphasis import FOUNDRY, emphasised, styled
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.gm_text import known_fields
from skyline_desktop.formats.importing import FOUNDRY_FLAG
from skyline_desktop.formats.sheet import Property, Section, run_in

Json = dict[str, Any]
_SORT_STEP = 1000


class Stamp(NamedTuple):
    """Foundry refuses a core version newer than its own, so these are the oldest that each system runs on."""

    core: str
    system: str
    version: str


class Actor:
    """Collects an actor's items."""

    def __init__(self, subject: Subject, stamp: Stamp) -> None:
        self.subject = subject
        self.items: list[Json] = []
        self.stats = {"coreVersion": stamp.core, "systemId": stamp.system, "systemVersion": stamp.version}
        self._ids_made = 0

    def new_id(self) -> str:
        """The same on every export of the block."""
        self._ids_made += 1
        return hashlib.sha256(ascii((self.subject.block.name, self._ids_made)).encode()).hexdigest()[:16]

    def add(self, name: str, kind: str, system: Json, effects: Iterable[Json] = ()) -> str:
        """Returns the new item's id."""
        item_id = self.new_id()
        self.items.append(
            {
                "_id": item_id,
                "name": one_line(name) or "Untitled",
                "type": kind,
                "sort": _SORT_STEP * (len(self.items) + 1),
                "system": system,
                "effects": list(effects),
                "flags": {},
                "_stats": self.stats,
            }
        )
        return item_id

    def finished(self, system: Json, token: Json, kind: str = "npc") -> Json:
        name = self.subject.sheet.title or "Untitled"
        document = self.subject.document if self.subject.options.notes else known_fields(self.subject.document)
        # As a string, since Foundry would split any key with a dot in it.
        carried = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
        return {
            "name": name,
            "type": kind,
            "_stats": self.stats,
            "system": system,
            "items": self.items,
            "effects": [],
            "flags": {FOUNDRY_FLAG: {"document": carried}},
            "prototypeToken": {"name": name, "width": 1, "height": 1} | token,
        }


def paragraphs_html(lines: Iterable[str]) -> str:
    return "".join(f"<p>{emphasised(line, FOUNDRY)}</p>" for line in lines if line)


def properties_html(properties: Iterable[Property]) -> str:
    return "".join(f"<p><strong>{label}:</strong> {styled(value, FOUNDRY)}</p>" for label, value in properties)


def section_html(section: Section) -> str:
    lines = (line for entry in section.entries for line in run_in(entry, FOUNDRY))
    return f"<h2>{section.title}</h2>{paragraphs_html(section.intro)}" + "".join(f"<p>{line}</p>" for line in lines)
