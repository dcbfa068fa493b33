"""An encounter file from format version 1 to 2, line for line.

Events now hold ids and facts. What version 1 stored as a sentence stays one, as a remark.
"""

from contextlib import suppress
from typing import Any

import msgspec

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.files import parse_json
from skyline_desktop.storage.migrations.figures_1 import (
    Json,
    folded,
    migrated_figures,
    migrated_save,
    whole,
    without_blanks,
)

_OF_AN_ATTACK = ("action", "text", "damage", "roll", "critical", "armor_piercing", "ignores_armor", "called_shot")
"""Its sentence says all of these."""
_UNREADABLE = (SkylineError, ValueError, TypeError, LookupError, AttributeError, RecursionError)


def migrate_encounter(data: bytes, start: int) -> bytes:
    """``start`` is where the lines after the head begin. One that makes no sense is left for the reader to name."""
    before, _, head = data[:start].rstrip().rpartition(b"\n")
    fields = {key: value for key, value in _parsed(head).items() if key != "format_version"}
    new_head = msgspec.json.encode({"kind": "encounter", "format_version": 2} | fields | {"kind": "encounter"})
    migration = _Migration()
    lines = [new_head, *map(migration.line, data[start:].split(b"\n"))]
    return b"\n".join([before, *lines] if before else lines)


def _parsed(text: bytes) -> Json:
    return folded(parse_json(text.decode(), "", limits.NESTING + 1))


class _Migration:
    def __init__(self) -> None:
        self._blocks: dict[int, Json] = {}
        self._ids: dict[str, int] = {}

    def line(self, text: bytes) -> bytes:
        with suppress(*_UNREADABLE):
            record = _parsed(text)
            migrated = self._record(record)
            return text if migrated == record else msgspec.json.encode(migrated)
        return text

    def _record(self, record: Json) -> Json:
        kind = str(record["is"]).lower()
        if kind == "block":
            self._blocks[whole(record["key"])] = record["document"]
        if kind == "figures":
            return record | {"figures": migrated_figures(record["figures"], self._blocks[whole(record["block"])])}
        if kind not in ("start", "step"):
            return record
        record = record | {"change": self._change(folded(record["change"]))}
        if record.get("events"):
            record["events"] = [self._event(folded(event)) for event in record["events"]]
        return record

    def _change(self, change: Json) -> Json:
        for combatant in map(folded, change.get("put") or ()):
            self._ids[combatant["name"]] = whole(combatant["id"])
        if change.get("prompts"):
            change["prompts"] = [_without(folded(prompt), "round") for prompt in change["prompts"]]
        clock = folded(change.get("clock") or {})
        if clock.get("turn") is not None:
            # Those whose turns have started have had their recharge roll and their death save.
            started = (*(clock.get("acted") or ()), clock["turn"])
            keys = [f"{what}:{whole(each)}" for each in started for what in ("refresh", "death_save")]
            change["fired"] = without_blanks({"round": clock.get("round"), "keys": keys})
        return change

    def _event(self, event: Json) -> Json:
        kind, rest = str(event["is"]).lower(), _without(event, "is", "name")
        who = self._ids[event["name"]] if "name" in event else None
        match kind:
            case "landing":
                total = sum(whole(folded(strike)["dealt"]) for strike in event.get("strikes") or ())
                facts = without_blanks({"total": total, "remarks": event.get("notes")})
                return {"is": "damage", "target": who} | _without(rest, "notes") | facts
            case "explosion":
                save = {"save": migrated_save(event["save"])} if event.get("save") else {}
                return {"is": kind, "source": who} | rest | save
            case "salvage":
                return {"is": kind, "source": who} | rest
            case "area":
                origin = [float(whole(feet)) for feet in event["at"]]
                placement = {"shape": "sphere", "origin": origin, "feet": event["range_feet"]}
                return {"is": kind, "placement": placement} | _without(rest, "at", "range_feet")
            case "rolled":
                return {"is": kind, "purpose": "other", "subject": event["label"]} | _without(rest, "label")
            case "defense":
                key, is_on = f"defense:{who}:{event['position']}", event.get("applied", False)
                tick = {"is": "tick", "key": key, "kind": kind, "on": is_on, "about": who, "text": event["label"]}
                return tick | _without(rest, "position", "applied", "label")
            case "attack":
                rolled = f": {event['text']}" if event.get("text") else ""
                return {"is": "remark", "text": f"{event['name']}, {event['action']}{rolled}."} | _without(
                    rest, *_OF_AN_ATTACK
                )
            case "note" | "restricted":
                return {"is": "remark"} | rest
        return event


def _without(record: Json, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in keys}
