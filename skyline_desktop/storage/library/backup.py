"""The whole library as one ZIP file. Restoring only ever adds files.

Both jobs are generators of ``Progress``, so that a caller can show it, pause or stop.
"""

import os
import re
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from skyline_desktop import limits
from skyline_desktop.jobs import Progress
from skyline_desktop.statblocks.reading.files import ReadError, json_text, read_bytes
from skyline_desktop.statblocks.vocabulary import unused
from skyline_desktop.storage.archives import ZIP_FAULTS, opened_archive, read_member, too_large
from skyline_desktop.storage.campaigns.places import is_campaign
from skyline_desktop.storage.encounters.places import (
    RESTORED_FROM_ELSEWHERE,
    encounters_elsewhere,
    is_encounter,
    restored_name,
)
from skyline_desktop.storage.files import file_stem, make_folder, one_writer, replacing, write_atomic
from skyline_desktop.storage.folders import data_folder
from skyline_desktop.storage.library.names import is_listed
from skyline_desktop.storage.library.rows import find_files

MANIFEST = "backup.json"
_ADDED = "added"
_ELSEWHERE = f"encounters/{RESTORED_FROM_ELSEWHERE}"
_BELONGS: dict[str, Callable[[str], bool]] = {
    "library": is_listed,
    _ADDED: is_listed,
    "encounters": is_encounter,
    "campaigns": is_campaign,
    "parts": lambda name: name.lower().endswith(".json"),
    "originals": lambda name: name != "",
}
"""For each folder of a backup, which files it holds."""
PARTY = "party.json"
"""Release 1.0's saved party, until it has become a campaign."""
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*\\]|^\.|[. ]$')


@dataclass
class Tally:
    """What a backup or a restore has done so far."""

    written: int = 0
    already_there: int = 0
    side_by_side: list[Path] = field(default_factory=list)
    """Restored under a new name, since a different file has the old one. Counted in ``written`` too."""
    failures: list[str] = field(default_factory=list)


def back_up(target: Path, added_folders: Sequence[Path], tally: Tally) -> Iterator[Progress]:
    """Nothing is at ``target`` until the last step. A file that can't be read is left out, and named in the tally."""
    home = data_folder()
    roots = {top: home / top for top in _BELONGS if top != _ADDED} | _named(added_folders)
    files = {home / PARTY: PARTY} if (home / PARTY).is_file() else {}
    tally.failures += [f"{folder} is not there." for folder in added_folders if not os.access(folder, os.R_OK)]
    for inside, root in roots.items():
        for item in find_files([root], _BELONGS[inside.partition("/")[0]]):
            files.setdefault(Path(item.path), f"{inside}/{Path(item.path).relative_to(root).as_posix()}")
            yield Progress(0, 0)
    for path in encounters_elsewhere():
        # One that is missing from its folder has been deleted or moved. A missing folder may be an unplugged drive.
        if os.path.lexists(path):
            files.setdefault(path, f"encounters/{restored_name(path)}")
        elif not os.path.lexists(path.parent):
            tally.failures.append(f"{path} is not there.")
    size = 0
    with replacing(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json_text({"kind": "backup", "format_version": 1}))
        taken: set[str] = set()
        for done, (path, name) in enumerate(files.items()):
            yield Progress(done, len(files))
            try:
                data = read_bytes(path, limits.ENCOUNTER_BYTES)
            except ReadError as error:
                tally.failures.append(str(error))
                continue
            size += len(data)
            if len(files) > limits.BACKUP_FILES or size > limits.BACKUP_BYTES:
                raise too_large(target)
            # A name that is not valid Unicode can't be stored as it is.
            name = name.encode(errors="replace").decode()
            while name in taken:
                name = str(PurePosixPath(name).with_name(f"_{PurePosixPath(name).name}"))
            taken.add(name)
            archive.writestr(zipfile.ZipInfo(name, time.localtime()[:6]), data, zipfile.ZIP_DEFLATED)
            tally.written += 1


def restore(source: Path, added_folders: Sequence[Path], tally: Tally) -> Iterator[Progress]:
    """Writes inside the data folder alone: what an added folder no longer has goes into the user's own library."""
    originals, elsewhere = _named(added_folders), encounters_elsewhere()
    with opened_archive(source, MANIFEST, "backup") as (archive, _):
        members = _members(archive, source)
        for done, (member, steps) in enumerate(members):
            yield Progress(done, len(members))
            try:
                data = read_member(archive, member)
            except ZIP_FAULTS:
                tally.failures.append(f"{member.filename[:200]} is damaged in the backup.")
                continue
            original = originals.get("/".join(steps[:2]))
            places = [original.joinpath(*steps[2:])] if original else []
            if member.filename.startswith(_ELSEWHERE):
                places = [path for path in elsewhere if steps[-1].endswith(path.name)]
            if any(_holds(place, data) for place in places):
                tally.already_there += 1
            else:
                _place(steps, data, tally)


def _named(added_folders: Sequence[Path]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for folder in added_folders:
        named[unused(f"{_ADDED}/{file_stem(folder.name)}", named, "-")] = folder
    return named


def _members(archive: zipfile.ZipFile, source: Path) -> list[tuple[zipfile.ZipInfo, list[str]]]:
    """Each file that is ours to restore, with the steps of its path. All are checked before any is written."""
    members = []
    for member in archive.infolist():
        steps = member.filename.split("/")
        if not steps[0] or ".." in member.filename.replace("\\", "/").split("/"):
            raise ReadError(f"{source.name}: “{member.filename[:200]}” leads out of its folder. Nothing was restored.")
        if member.filename == PARTY or (steps[0] in _BELONGS and _BELONGS[steps[0]](steps[-1])):
            members.append((member, [_UNFIT_FOR_A_NAME.sub("_", step) for step in steps if step]))
    return members


def _holds(path: Path, data: bytes) -> bool:
    try:
        return read_bytes(path, len(data)) == data
    except ReadError:
        return False


def _place(steps: list[str], data: bytes, tally: Tally) -> None:
    top, *between = ["library" if steps[0] == _ADDED else steps[0], *steps[1:-1]] if len(steps) > 1 else [""]
    root = data_folder() / top
    path = root.joinpath(*between, steps[-1])
    if _holds(path, data):
        tally.already_there += 1
        return
    # A folder on the way may be a link to somewhere else.
    if not Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(root)):
        path = root / path.name
    stem, _, ending = path.name.partition(".")
    with one_writer():
        number = 0
        while os.path.lexists(path):
            if _holds(path, data):
                tally.already_there += 1
                return
            number += 1
            path = path.with_name(f"{stem}-restored{f'-{number}' if number > 1 else ''}.{ending}")
        make_folder(path.parent)
        write_atomic(path, data)
    tally.written += 1
    if number:
        tally.side_by_side.append(path)
