"""Resolves 5etools records that are written as changes to another (``_copy``).

Whatever can't be resolved in full is refused: half a monster would look like a whole one.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from skyline_desktop import limits
from skyline_desktop.formats.monsters.fields import Fields, RecordError, as_list

Record = dict[str, Any]
_TEXT_SECTIONS = ("action", "bonus", "reaction", "trait", "legendary", "mythic", "variant", "spellcasting")
_TEXT_KEYS = ("entries", "entry", "items", "headerEntries", "footerEntries")
# These describe the original's place in its book.
_NOT_INHERITED = ("page", "srd", "srd52", "basicRules", "otherSources", "reprintedAs", "legendaryGroup", "_versions")
_TAG = re.compile(r"(\{@[^{}]*\})")
_CHAIN = 20


class Originals:
    """The monsters of one file, for copies to start from."""

    def __init__(self, records: Iterable[object], lairs: Iterable[object] = ()) -> None:
        self._lairs = {_key(lair): lair for lair in lairs if isinstance(lair, dict)}
        self._by_name = {_key(record): record for record in records if isinstance(record, dict)}
        # A short file could otherwise ask for any amount of copied text.
        self._characters_left = limits.FILE_BYTES

    def resolved(self, record: Record, depth: int = 0) -> Record:
        if record.get("_copy") is None:
            return record
        copy = Fields(record["_copy"], "_copy")
        named = f"It is a copy of {copy.text('name')} ({copy.text('source')})"
        original = self._by_name.get(_key(record["_copy"]))
        if original is None:
            raise RecordError(f"{named}, which is not in this file.")
        if depth >= _CHAIN:
            raise RecordError(f"{named}, and the copies lead to no original.")
        if copy.get("_templates") or copy.get("_trait"):
            raise RecordError(f"{named} with a template, which this file does not hold.")
        self._spend(0)
        kept = copy.group("_preserve").names()
        inherited = {
            key: value
            for key, value in self.resolved(original, depth + 1).items()
            if key not in _NOT_INHERITED or key.lower() in kept or "*" in kept
        }
        merged = {key: value for key, value in (inherited | record).items() if value is not None and key != "_copy"}
        size = len(json.dumps(merged))
        self._spend(size)
        changes = copy.group("_mod")
        keys = {key.lower(): key for key in merged}
        # Changes to every section come last, so that they reach what the others add.
        for target in sorted(changes.names(), key=lambda name: name == "*"):
            for change in changes.items(target):
                self._spend(size // 10)
                for section in _TEXT_SECTIONS if target == "*" else (keys.get(target, target),):
                    self._apply(
                        merged, section, Fields({"mode": change} if isinstance(change, str) else change, "_mod")
                    )
        return merged

    def with_lair(self, record: Record) -> Record:
        """With its legendary group itself in place of that group's name, if the file has it."""
        named = record.get("legendaryGroup")
        lair = self._lairs.get(_key(named)) if isinstance(named, dict) else None
        if lair is None:
            return record
        self._spend(len(json.dumps(lair)))
        return record | {"legendaryGroup": lair}

    def _spend(self, characters: int) -> None:
        self._characters_left -= characters
        if self._characters_left < 0:
            raise RecordError(f"The file's copies come to more than the limit of {limits.FILE_BYTES // 2**20} MiB.")

    def _apply(self, record: Record, section: str, change: Fields) -> None:
        items, new = as_list(record.get(section)), change.items("items")
        match change.text("mode"):
            case "remove":
                record.pop(section, None)
                return
            case "replaceTxt" if section not in record:
                return
            case "replaceTxt":
                items = self._reworded(items, _wording(change), change.text("with"))
            case "appendArr":
                items += new
            case "prependArr":
                items = new + items
            case "appendIfNotExistsArr":
                present = set(map(repr, items))
                items += [item for item in new if repr(item) not in present]
            case "insertArr":
                index = change.number("index") or 0
                position = len(items) if index == -1 else index
                items[position:position] = new
            case "replaceArr" | "replaceOrAppendArr" as mode:
                position = _position(items, change.get("replace"))
                if position == len(items) and mode == "replaceArr":
                    raise RecordError(f"It replaces “{change.get('replace')}”, which its original lacks.")
                items[position : position + 1] = new
            case "removeArr":
                unwanted = set(map(repr, change.items("names") + new))
                items = [item for item in items if repr(_name(item)) not in unwanted]
            case mode:
                raise RecordError(f"It changes its original by “{mode}”, which only 5etools itself can work out.")
        record[section] = items

    def _reworded(self, value: Any, old: re.Pattern[str], new: str) -> Any:
        if isinstance(value, list):
            return [self._reworded(item, old, new) for item in value]
        if isinstance(value, dict):
            return {key: self._reworded(item, old, new) if key in _TEXT_KEYS else item for key, item in value.items()}
        if not isinstance(value, str):
            return value
        self._spend(len(value) + len(old.findall(value)) * len(new))
        return "".join(part if part.startswith("{@") else old.sub(lambda _: new, part) for part in _TAG.split(value))


def _key(record: Record) -> tuple[str, str]:
    return str(record.get("name")).casefold(), str(record.get("source")).casefold()


def _name(item: object) -> object:
    return item.get("name") if isinstance(item, dict) else item


def _position(items: list[Any], wanted: object) -> int:
    if isinstance(wanted, dict) and type(wanted.get("index")) is int:
        return min(max(0, int(wanted["index"])), len(items))
    return next((position for position, item in enumerate(items) if _name(item) == wanted), len(items))


def _wording(change: Fields) -> re.Pattern[str]:
    """Only plain words: a pattern from a shared file could take forever to match."""
    words = change.text("replace")
    if not re.fullmatch(r"(?:[\w ,'’-]|\\b){1,200}", words) or "$" in change.text("with"):
        raise RecordError(f"It rewords its original by the pattern “{words[:40]}”, which only 5etools itself can run.")
    return re.compile(words, re.I if "i" in change.text("flags") else 0)
