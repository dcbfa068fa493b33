"""What differs on Windows. packaging/wine/check runs these there."""

import json
import shutil
import string
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtPrintSupport import QPrinterInfo

from skyline_desktop.bundled import bundled_path
from skyline_desktop.cli.main import main
from skyline_desktop.formats.base import Options
from skyline_desktop.ui.exporting.printing import print_sheets
from tests.packaging.programs import program, skyline

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def test_wildcards_that_the_shell_left_are_filled_in(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "set [1]"
    folder.mkdir()
    for name in ("a.machine.json", "b.machine.json", "c.txt"):
        shutil.copy(bundled_path("watcher"), folder / name)
    with monkeypatch.context() as patch:
        patch.setattr("skyline_desktop.cli.main._WINDOWS", True)
        assert main(["validate", "--json", str(folder / "*.machine.json")]) == 0
        assert json.loads(capsys.readouterr().out)["files"] == 2
        assert main(["validate", str(folder / "*.yaml")]) == 1
        assert "*.yaml" in capsys.readouterr().out


def test_a_pipe_that_is_closed_early_gets_no_complaint():
    words = [program("skyline"), "convert", "watcher", "--to", "json"]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        complaints = command.stderr.read()
    assert complaints == b""


def test_printing_with_no_printer_says_so(qapp, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        text, tone = print_sheets([bundled_path("watcher")], Options(), None)
    assert (text.split(".")[0], tone) == ("No printer is set up on this computer", "warning")


@on_windows
def test_a_file_that_is_open_elsewhere_is_said_to_be(tmp_path):
    skyline("convert", "watcher", "--to", "pdf", "-o", "sheet.pdf", cwd=tmp_path)
    with (tmp_path / "sheet.pdf").open("rb"):
        done = skyline("convert", "watcher", "--to", "pdf", "-o", "sheet.pdf", "--force", cwd=tmp_path, status=1)
    assert "open in another program" in done.stderr


@on_windows
@pytest.mark.parametrize("place", ["sheet.md", "sheets\\", ""])
def test_a_missing_drive_is_named(tmp_path, place):
    drive = next(f"{letter}:\\" for letter in string.ascii_uppercase[10:] if not Path(f"{letter}:\\").exists())
    done = skyline("convert", "watcher", "--to", "markdown", "-o", drive + place, cwd=tmp_path, status=1)
    assert drive in done.stderr
    assert "drive is gone" in done.stderr
    assert "skyline:  " not in done.stderr
