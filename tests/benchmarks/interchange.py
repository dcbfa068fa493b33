"""The speed of every export and import. Run it with ``python -m tests.benchmarks.interchange``."""

import json
import os
import tempfile
import time
from functools import partial
from pathlib import Path

from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.registry import DRAWN, FORMATS
from skyline_desktop.storage.export_names import FileNames
from tests.formats.blocks import all_bundled
from tests.interchange.records import record
from tests.interchange.texts import HOUND

MONSTERS = 100


def _milliseconds(work):
    """Processor time, which other programs on the machine disturb least."""
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def _export(format_id, blocks):
    """In one file wherever the format allows it, as that is where a cost could outgrow the job."""
    names, made = FileNames(), []
    export(FORMATS[format_id].load(), blocks, Options(one_file=True), lambda file: made.append(names.next(file)))
    assert made


def _import(paths):
    for path in paths:
        assert not import_file(path).failures


def _saved(folder, contents, ending=".json"):
    folder = Path(tempfile.mkdtemp(dir=folder))
    paths = [folder / f"{number}{ending}" for number in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data)
    return paths


def _imports(folder, blocks, times):
    """The files of each kind of import, by label."""
    files = {}
    for source in ("5e-database", "5etools", "improved-initiative"):
        monsters = json.dumps([record(source)] * MONSTERS * times).encode()
        files[f"Import {source}, {MONSTERS} monsters"] = _saved(folder, [monsters])
    files[f"Import text, {MONSTERS} monsters"] = _saved(folder, [(HOUND * MONSTERS * times).encode()], ".txt")
    (pack,) = export(FORMATS["json"].load(), blocks * times, Options(one_file=True)).files
    files[f"Import a pack of {len(blocks)} blocks"] = _saved(folder, [pack.data])
    for format_id, ending in (("json", ".json"), ("foundry", ".json"), ("skyline", ".yaml")):
        contents = [file.data for file in export(FORMATS[format_id].load(), blocks).files]
        files[f"Import {format_id}, {len(contents)} files"] = _saved(folder, contents * times, ending)
    return files


def figures(folder):
    """Label to milliseconds for the usual job and for ten times as much. Files are made in ``folder``."""
    from PySide6.QtWidgets import QApplication

    _application = QApplication.instance() or QApplication([])
    Path(folder).mkdir(parents=True, exist_ok=True)
    blocks, found = all_bundled(), {}
    for format_id in FORMATS:
        # Once first, so that importing modules and loading fonts is not counted.
        _export(format_id, blocks[:1] if format_id in DRAWN else blocks)
        found[f"Export {format_id}, {len(blocks)} blocks"] = tuple(
            _milliseconds(partial(_export, format_id, blocks * times)) for times in (1, 10)
        )
    usual, tenfold = _imports(folder, blocks, 1), _imports(folder, blocks, 10)
    for label, paths in usual.items():
        _import(paths[:1])
        found[label] = tuple(_milliseconds(partial(_import, each)) for each in (paths, tenfold[label]))
    return found


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        for name, (usual_ms, tenfold_ms) in figures(scratch).items():
            print(f"{name:45} {usual_ms:8,.0f} ms {tenfold_ms:8,.0f} ms  ×{tenfold_ms / usual_ms:.1f}")
