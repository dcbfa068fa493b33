"""``skyline validate``: the editor's list of problems, for files and folders."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from skyline_desktop.errors import SkylineError, counted, listing
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.problems import all_problems
from skyline_desktop.jobs import batches, parallel_map
from skyline_desktop.statblocks.reading.documents import path_text
from skyline_desktop.statblocks.validation.problems import SEVERITIES, Problem
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.library.names import is_listed
from skyline_desktop.storage.library.rows import find_files

_ENCOUNTER = ".encounter"
# So few files are checked sooner than a worker could start.
_FEW, _TOGETHER = 500, 50
_CONTROLS = dict.fromkeys((*range(32), *range(127, 160)), " ")


class _Finding(NamedTuple):
    problem: Problem
    block: str | None = None
    """Which record, in a file that holds several."""
    line: int | None = None


class _Checked(NamedTuple):
    path: Path
    blocks: int
    findings: list[_Finding]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, or a folder to look through")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--strict", action="store_true", help="fail on gaps as well as on errors")


def run(arguments: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    problems: list[dict[str, object]] = []
    skipped: list[Path] = []
    files = blocks = 0
    for checked in _check_all(arguments.paths, skipped):
        files, blocks = files + 1, blocks + checked.blocks
        for (severity, path, message), block, line in checked.findings:
            counts[severity] += 1
            if arguments.json:
                where = {"file": str(checked.path), "line": line, "block": block, "path": path_text(path)}
                problems.append(where | {"severity": severity, "message": message})
            else:
                _print(f"{checked.path}{f':{line}' if line else ''}", block, severity, path_text(path), message)
    ok = not (counts["error"] or (arguments.strict and counts["gap"]))
    if arguments.json:
        totals = {f"{severity}s": counts[severity] for severity in SEVERITIES}
        summary = {"ok": ok, "files": files, "blocks": blocks} | totals
        print(json.dumps(summary | {"problems": problems, "skipped": list(map(str, skipped))}, indent=2))
    else:
        for other in skipped:
            _print(str(other), "skipped, as it holds no stat block that can be read")
        found = listing(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])
        print(f"Checked {counted(files, 'file')}: {found or 'no problems'}.")
    return 0 if ok else 1


def _print(*pieces: str | None) -> None:
    """One line, whatever a file holds: its text must not move the cursor or recolour the terminal."""
    print(": ".join(filter(None, pieces)).translate(_CONTROLS))


def _error(message: str, block: str | None = None, line: int | None = None) -> _Finding:
    return _Finding(Problem("error", (), message), block, line)


def _check_all(paths: list[Path], skipped: list[Path]) -> Iterator[_Checked]:
    for path in dict.fromkeys(paths):
        if not path.is_dir():
            yield _check(path)
            continue
        found = False
        files = sorted(item.path for item in find_files([path], _may_be_checked))
        workers = 1 if len(files) < _FEW else None
        for checked in chain.from_iterable(parallel_map(_check_each, batches(files, _TOGETHER), workers=workers)):
            # A repository holds other JSON and YAML too. Only a name that claims to be ours is held to it.
            if checked.blocks or is_listed(checked.path.name) or checked.path.name.lower().endswith(_ENCOUNTER):
                found = True
                yield checked
            else:
                skipped.append(checked.path)
        if not found:
            yield _Checked(path, 0, [_error("There are no stat blocks or encounters in this folder.")])


def _check_each(files: list[str]) -> list[_Checked]:
    return [_check(Path(file)) for file in files]


def _may_be_checked(name: str) -> bool:
    return name.lower().endswith((".json", ".yaml", ".yml", _ENCOUNTER))


def _check(path: Path) -> _Checked:
    try:
        if path.name.lower().endswith(_ENCOUNTER):
            if warning := read_encounter(path).warning:
                return _Checked(path, 0, [_error(warning.removeprefix(f"{path.name}, "))])
            return _Checked(path, 0, [])
        documents, failures, _ = import_file(path)
    except SkylineError as error:
        line = getattr(error, "line", None)
        cause = str(error).removeprefix(f"{path.name}, line {line}: ").removeprefix(f"{path.name}: ")
        return _Checked(path, 0, [_error(cause, line=line)])
    findings = [_error(cause, record) for record, cause in failures]
    for number, document in enumerate(documents, 1):
        block = str(document.get("title") or f"Record {number}")[:200] if len(documents) + len(failures) > 1 else None
        findings += [_Finding(problem, block) for problem in all_problems(document)]
    return _Checked(path, len(documents), findings)
