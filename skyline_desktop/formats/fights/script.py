"""Scripts: the engine's commands as JSON, read as people type them."""

import os
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from skyline_desktop import limits
from skyline_desktop.bundled import bundled_path
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.core.transaction import work_of
from skyline_desktop.engine.history import History, Step
from skyline_desktop.engine.model.commands import Add, AnyCommand, Command, Faces, LayMap, OpenMap
from skyline_desktop.engine.model.events import DamageTaken, Explosion, Rolled
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.formats.fights.maps import read_map, require_room_for
from skyline_desktop.formats.fights.typed_json import converted
from skyline_desktop.statblocks.reading.documents import check_version, read_document
from skyline_desktop.statblocks.reading.files import ReadError, read_json
from skyline_desktop.statblocks.reading.typed import field_name
from skyline_desktop.statblocks.vocabulary import Document, System

COMMANDS: dict[str, type[Command]] = {each.__struct_config__.tag: each for each in get_args(AnyCommand)}


class Script(NamedTuple):
    title: str
    description: str
    start: Encounter
    steps: list[Any]
    path: Path
    faces: Faces
    """For every step that does not give its own."""


class _Head(msgspec.Struct, forbid_unknown_fields=True):
    steps: list[Any]
    format_version: int = 1
    title: str = ""
    description: str = ""
    system: System = "5e"
    seed: int = 0
    options: dict[str, Any] = {}
    faces: Faces = {}


def read_script(path: Path) -> Script:
    data = read_json(path)
    top = {field_name(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    check_version(top, path.name)
    if "steps" not in top:
        raise ReadError(f"{path.name}: this is not a script: it has no “steps”.")
    if isinstance(top["steps"], list) and len(top["steps"]) > limits.SCRIPT_STEPS:
        raise ReadError(f"{path.name}: a script can have {limits.SCRIPT_STEPS:,} steps at most.")
    try:
        head = converted(data, _Head)
        start = resolve(Encounter(head.system, seed=head.seed), _command({"do": "set", "options": head.options})).state
    except SkylineError as error:
        raise ReadError(f"{path.name}: {error}") from None
    return Script(head.title or path.name.partition(".")[0], head.description, start, head.steps, path, head.faces)


def play(script: Script, history: History) -> None:
    """Does each step in turn. A bad or refused one raises, with its number."""
    blocks: dict[str, Document] = {}
    records = 0
    for number, step in enumerate(script.steps, 1):
        try:
            command = _command(step)
            if script.faces:
                command = msgspec.structs.replace(command, faces=script.faces | command.faces)
            if isinstance(command, Add) and isinstance(command.block, str):
                if command.block not in blocks:
                    blocks[command.block] = _block(command.block, script.path.parent)
                command = msgspec.structs.replace(command, block=blocks[command.block])
            elif isinstance(command, OpenMap):
                command = _map(command, script.path.parent, history)
            records += _size_of(history.do(command))
            if records > limits.SCRIPT_RECORDS:
                raise SkylineError(
                    f"The fight has passed a script's limit of {limits.SCRIPT_RECORDS:,} events and changes."
                )
        except SkylineError as error:
            raise SkylineError(f"{script.path.name}, step {number}: {error}") from None


def _size_of(step: Step | None) -> int:
    if step is None:
        return 0
    size = sum(1 + len(each.parts) // 10 + len(each.modules) // 2 for each in step.change.put)
    for event in step.events:
        size += max(1, len(event.strikes)) if isinstance(event, DamageTaken) else 1
        size += work_of(parse_dice(event.dice)) if isinstance(event, Explosion | Rolled) else 0
    return size


def _command(step: object) -> Command:
    if isinstance(step, dict):
        step = {key: _margin_off(value) if field_name(key) == "options" else value for key, value in step.items()}
    command: Command = converted(step, AnyCommand)
    return command


def _margin_off(options: object) -> object:
    """Elsewhere null leaves a field out; as the near-miss margin it means none."""
    if not isinstance(options, dict):
        return options
    return {key: 0 if field_name(key) == "near_miss" and item is None else item for key, item in options.items()}


def _path_of(word: str, folder: Path, what: str) -> Path:
    name = word.replace("\\", "/")
    # Windows would connect to that computer merely to see whether the file is there.
    if name.startswith(("//", "/??/")):
        raise ReadError(f"“{word[:200]}” is a network path. Put the {what} beside the script.")
    return folder / name


def _map(command: OpenMap, folder: Path, history: History) -> LayMap:
    found = read_map(_path_of(command.file, folder, "map"))
    squares = command.squares or found.squares
    if squares is None:
        raise ReadError(f"“{command.file[:200]}” doesn't say how large it is. Give its “squares”, as [across, down].")
    laid = found.laid(squares)
    require_room_for(laid, history)
    return LayMap(laid)


def _block(word: str, folder: Path) -> Document:
    if path := bundled_path(word):
        return read_document(path)
    path = _path_of(word, folder, "stat block")
    # Unlike Path.exists, this takes a name that is too long as one that is not there.
    if not os.path.exists(path):  # noqa: PTH110
        raise ReadError(f"“{word[:200]}” is neither a bundled stat block nor a file beside the script.")
    from skyline_desktop.formats.importing import import_file

    found = import_file(path)
    if (held := len(found.documents) + len(found.failures)) != 1:
        raise ReadError(f"{path.name} holds {counted(held, 'stat block')}, and a step adds one.")
    return found.documents[0]
