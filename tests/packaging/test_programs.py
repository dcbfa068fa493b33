"""The commands as installed, from outside the checkout. Each test reaches something that is imported on first use."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import time

import pytest
from pypdf import PdfReader

from skyline_desktop.formats.registry import DRAWN, FORMATS
from tests.packaging.programs import ROOT, program, skyline

START = runpy.run_path(str(ROOT / "start.py"))
FIGHT = {
    "title": "Ambush at the ford",
    "steps": [
        {"do": "add", "name": "S", "block": "scrapper", "at": [0, 0]},
        {"do": "hit", "target": "S", "part": "Power Cell", "damage": {"lightning": 4}, "rolls": [8]},
    ],
}


@pytest.fixture
def fought(tmp_path):
    """The Scrapper, after a fight that is saved as ford.encounter."""
    (tmp_path / "fight.json").write_text(json.dumps(FIGHT))
    done = skyline("run", "fight.json", "--json", "--save", "ford.encounter", cwd=tmp_path)
    return json.loads(done.stdout)["combatants"]["S"]


def saved_scrapper(folder):
    return json.loads(skyline("show", "ford.encounter", "--json", cwd=folder).stdout)["combatants"]["S"]


def test_a_fight_runs_and_is_saved(fought, tmp_path):
    assert fought["parts"]["Power Cell"]["status"] == "destroyed"
    assert fought["hp"] < fought["max_hp"]
    assert saved_scrapper(tmp_path) == fought


@pytest.mark.parametrize("name", [name for name in FORMATS if name not in DRAWN])
def test_each_text_format_is_written(name, tmp_path):
    assert "Scrapper" in skyline("convert", "scrapper", "--to", name, cwd=tmp_path).stdout


def test_the_drawn_formats_are_drawn(tmp_path):
    skyline("convert", "scrapper", "--to", "pdf", "-o", "sheet.pdf", cwd=tmp_path)
    assert "Power Cell" in " ".join(PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text().split())
    skyline("convert", "breach-team", "--to", "png", "-o", "team.png", cwd=tmp_path)
    assert (tmp_path / "team.png").read_bytes().startswith(b"\x89PNG")


def test_yaml_is_imported_and_checked(tmp_path):
    skyline("convert", "watcher", "--to", "skyline", "-o", "watcher.machine.yaml", cwd=tmp_path)
    block = json.loads(skyline("convert", "watcher.machine.yaml", "--to", "json", cwd=tmp_path).stdout)
    assert block["title"] == "Watcher"
    (tmp_path / "bad.machine.json").write_text(json.dumps(block | {"size": 7}))
    assert "error: size" in skyline("validate", "bad.machine.json", cwd=tmp_path, status=1).stdout


def test_a_large_folder_is_shared_among_worker_processes(tmp_path):
    (tmp_path / "many").mkdir()
    for number in range(600):
        (tmp_path / "many" / f"{number}.creature.json").write_text(json.dumps({"kind": "creature", "title": "Boar"}))
    done = skyline("validate", "many", "--json", cwd=tmp_path)
    assert (json.loads(done.stdout)["blocks"], done.stderr) == (600, "")


def test_the_odds_are_worked_out(tmp_path):
    odds = json.loads(skyline("analyze", "scrapper", "--bonus", 5, "--trials", 20, "--json", cwd=tmp_path).stdout)
    assert odds["aims"][0]["exact"]["hit"] == "3/4"


@pytest.mark.skipif(sys.platform != "linux", reason="asks Linux's loader what it loads")
@pytest.mark.parametrize(("name", "draws"), [("markdown", False), ("png", True)])
def test_qt_is_loaded_only_to_draw(name, draws, tmp_path):
    done = skyline("convert", "watcher", "--to", name, "-o", "out", cwd=tmp_path, LD_DEBUG="files")
    assert ("libQt6Core" in done.stderr) == draws


@pytest.fixture
def screen():
    """The variables that lead to a virtual X screen of this test's own."""
    if not (sys.platform == "linux" and shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    if not all(map(START["loads"], START["FOR_X11"])):
        pytest.skip("needs Qt's libraries for X11, which `python3 start.py` installs")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield os.environ | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


def test_a_real_window_opens_the_fight_and_deals_damage(screen, fought, tmp_path, home):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=screen, capture_output=True, text=True).stdout.split()

    def eventually(look):
        deadline = time.monotonic() + 90
        while not (seen := look()):
            assert app.poll() is None, "the app ended"
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.1)
        return seen

    def focus(title):
        window = eventually(lambda: xdotool("search", "--onlyvisible", "--name", title))[0]
        xdotool("windowfocus", "--sync", window)

    with subprocess.Popen([program("skyline-desktop"), "ford.encounter"], cwd=tmp_path, env=screen) as app:
        try:
            focus(FIGHT["title"])
            xdotool("key", "--delay", "50", "3", "Return")
            eventually(lambda: saved_scrapper(tmp_path)["hp"] == fought["hp"] - 3)
            xdotool("key", "F6")
            for key, title in (("ctrl+e", "^Export$"), ("F1", "manual$")):
                xdotool("key", key)
                focus(title)
                xdotool("key", "Escape")
                focus(FIGHT["title"])
            xdotool("key", "ctrl+q")
            assert app.wait(60) == 0
        finally:
            app.kill()
    log = home / "errors.log"
    assert not log.exists(), log.read_text(encoding="utf-8")
