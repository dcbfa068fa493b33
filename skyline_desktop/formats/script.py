"""Scripts: the engine's commands as JSON, read as people type them."""

from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from skyline_desktop import limits
from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.commands import Add, AnyCommand, Command, Set
from skyline_desktop.engine.history import History
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.state import Encounter
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.documents import check_version, read_document
from skyline_desktop.statblocks.reading import ReadError, read_json
from skyline_desktop.statblocks.tidy import typed_number
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System

COMMANDS: dict[str, type[Command]] = {each.__struct_config__.tag: each for each in get_args(AnyCommand)}
_WORDS = frozenset({"do", "system", "role", "side", "edge"})
_NUMBERS = frozenset(
    {
        "seed",
        "hp",
        "at",
        "facing",
        "roll",
        "rolls",
        "range",
        "amount",
        "wounds",
        "count",
        "damage",
        "near_miss",
        "value",
        "rounds",
    }
)
_NAMES = frozenset({"name", "target", "attacker", "source", "part", "parts", "ego", "title"})


class Script(NamedTuple):
    title: str
    description: str
    start: Encounter
    steps: list[Any]
    path: Path


class _Head(msgspec.Struct, forbid_unknown_fields=True):
    steps: list[Any]
    format_version: int = 1
    title: str = ""
    description: str = ""
    system: System = "5e"
    seed: int = 0
    options: dict[str, Any] = {}


def read_script(path: Path) -> Script:
    data = read_json(path)
    if isinstance(data, dict):
        check_version(data, path.name)
        data = {key.strip().lower(): value for key, value in data.items() if key != "$schema"}
    if not isinstance(data, dict) or "steps" not in data:
        raise ReadError(f"{path.name}: this is not a script: it has no “steps”.")
    steps = data.pop("steps")
    try:
        head = msgspec.convert(_as_meant(data) | {"steps": steps}, _Head, strict=False)
        start = resolve(Encounter(head.system, seed=head.seed), _command({"do": "set", "options": head.options})).state
    except (msgspec.ValidationError, SkylineError) as error:
        systems = f" The systems are {listing(SYSTEM_TITLES)}." if "$.system" in str(error) else ""
        raise ReadError(f"{path.name}: {_plainly(error)}{systems}") from None
    if len(head.steps) > limits.SCRIPT_STEPS:
        raise ReadError(f"{path.name}: a script can have {limits.SCRIPT_STEPS:,} steps at most.")
    return Script(head.title or path.name.partition(".")[0], head.description, start, head.steps, path)


def play(script: Script, history: History) -> None:
    """Does each step in turn. A bad or refused one raises, with its number."""
    blocks: dict[str, Document] = {}
    for number, step in enumerate(script.steps, 1):
        try:
            command = _command(step)
            if isinstance(command, Add) and isinstance(command.block, str):
                if command.block not in blocks:
                    blocks[command.block] = _block(command.block, script.path.parent)
                command = msgspec.structs.replace(command, block=blocks[command.block])
            history.do(command)
        except (msgspec.ValidationError, SkylineError) as error:
            raise SkylineError(f"{script.path.name}, step {number}: {_plainly(error)}") from None


def _command(step: object) -> Command:
    meant = _as_meant(step)
    if not isinstance(meant, dict) or not isinstance(meant.get("do"), str) or meant["do"] not in COMMANDS:
        raise ReadError(f"A step needs a “do”: {listing(COMMANDS, 'or')}.")
    wanted = COMMANDS[meant["do"]]
    if (
        wanted is Set
        and isinstance(options := meant.get("options"), dict)
        and options.get("near_miss", 0) in (None, "off")
    ):
        meant["options"] = options | {"near_miss": 0}
    return msgspec.convert(meant, wanted, strict=False)


def _as_meant(value: Any, field: str = "") -> Any:
    """Evens out letter case and quoted numbers. What is keyed by names, and any stat block, stays as it is."""
    if field in ("block", "dice", "shares", "defenses"):
        return value
    if isinstance(value, dict):
        if field == "damage":
            return {kind: _as_meant(amount, field) for kind, amount in value.items()}
        folded = {key.strip().lower(): item for key, item in value.items()}
        if len(folded) < len(value):
            raise ReadError("A field is given twice, in different letter case. Keep one.")
        return {key: _as_meant(item, key) for key, item in folded.items()}
    if isinstance(value, list):
        return [_as_meant(item, field) for item in value]
    if field in _WORDS and isinstance(value, str):
        return value.strip().lower()
    if field in _NAMES and type(value) is int:
        return str(value)
    number = typed_number(value) if field in _NUMBERS else None
    return number.numerator if number is not None and number.denominator == 1 else value


def _block(word: str, folder: Path) -> Document:
    if path := bundled_path(word):
        return read_document(path)
    if not (folder / word).exists():
        raise ReadError(f"“{word}” is neither a bundled stat block nor a file beside the script.")
    from skyline_desktop.formats.importing import import_file

    found = import_file(folder / word).documents
    if len(found) != 1:
        raise ReadError(f"{word} holds {len(found)} stat blocks, and a step adds one.")
    return found[0]


def _plainly(error: Exception) -> str:
    if not isinstance(error, msgspec.ValidationError):
        return str(error)
    said = (
        str(error)
        .replace("`$.", "`")
        .replace("Object missing required field", "It lacks")
        .replace("Object contains unknown field", "There is no field")
    )
    for jargon, word in (
        ("`int`", "a whole number"),
        ("`str`", "text"),
        ("`array`", "a list"),
        ("`float`", "a fraction"),
        (" - at ", " at "),
    ):
        said = said.replace(jargon, word)
    return said.replace("`", "“", 1).replace("`", "”", 1).replace("`", "“", 1).replace("`", "”") + "."
