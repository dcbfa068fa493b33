"""Maps in scripts and in encounter files."""

import json
import subprocess
import sys

import pytest

from skyline_desktop import limits
from skyline_desktop.cli.main import main
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import BattleMap, Encounter, MapPicture
from skyline_desktop.engine.rules.maps import lined_up, map_of_squares
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.maps import read_map, require_room_for
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.reading import read_encounter
from tests.maps.pictures import png, universal_vtt


@pytest.fixture
def run(tmp_path, capsys):
    def run(*steps):
        (tmp_path / "script.json").write_text(json.dumps({"steps": steps}))
        failed = main(["run", str(tmp_path / "script.json"), "--json"])
        out, error = capsys.readouterr()
        return error if failed else json.loads(out)["map"]

    return run


def test_a_picture_takes_its_size_from_the_step_or_its_name(tmp_path, run):
    for name in ("ford.png", "ford [30x20].png", "ford 7x7.png"):
        (tmp_path / name).write_bytes(png(600, 400))
    assert run() is None
    assert run({"do": "map", "file": "ford.png", "squares": [12, "8"]}) == {"title": "ford", "width": 60, "height": 40}
    assert run({"do": "map", "file": "ford [30x20].png"})["width"] == 150
    assert "squares" in run({"do": "map", "file": "ford 7x7.png"})
    assert run({"do": "map", "file": "ford.png", "squares": [3, 2]}, {"do": "undo"}) is None


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace('"x": 6', '"X": "6"').encode(),
        lambda text: text.replace('"image": "', '"image": "data:image/png;base64,').encode(),
    ],
)
def test_a_universal_vtt_file_knows_its_grid(tmp_path, run, saved):
    (tmp_path / "cave.DD2VTT").write_bytes(saved(universal_vtt(6, 4)))
    assert run({"do": "map", "file": "cave.DD2VTT"}) == {"title": "cave", "width": 30, "height": 20}
    assert read_map(tmp_path / "cave.DD2VTT").content == png(48, 32)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", png(9000, 9000, pixels=False), "limit is 67,108,864"),
        ("a.png", png(8, 8)[:10], "damaged"),
        ("a.png", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "no PNG"),
        ("a.uvtt", universal_vtt(2, 2, b"").encode(), "no picture"),
        ("a.uvtt", universal_vtt(2, 2, b"hello").encode(), "damaged"),
        ("a.uvtt", universal_vtt(0, 2, png(8, 8)).encode(), "from 1 to 1,000 squares"),
        ("a.uvtt", b'{"image": ""}', "“resolution” is missing"),
        ("a.uvtt", universal_vtt(2, 2).encode()[:-30], "ends too soon"),
    ],
    ids=range(8),
)
def test_what_cannot_be_a_map_is_refused_with_the_cause(tmp_path, run, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in run({"do": "map", "file": name})


def test_fifty_megapixels_are_read_without_qt(tmp_path):
    (tmp_path / "big.png").write_bytes(png(8660, 5775, pixels=False))
    (tmp_path / "s.json").write_text(json.dumps({"steps": [{"do": "map", "file": "big.png", "squares": [60, 40]}]}))
    code = "from sys import *; from skyline_desktop.cli.main import main; exit(main(argv[1:]) or 'PySide6' in modules)"
    subprocess.run([sys.executable, "-c", code, "run", str(tmp_path / "s.json")], check=True, capture_output=True)


def test_the_picture_is_stored_once_and_undo_survives_reopening(tmp_path):
    (tmp_path / "ford.png").write_bytes(png(64, 48))
    kept = KeptEncounter("Ford", History(Encounter()))
    kept.save_as(tmp_path / "ford.encounter")
    for squares in ((8, 6), (4, 3)):
        laid = read_map(tmp_path / "ford.png").laid(squares)
        kept.record(kept.history.do(do.LayMap(laid)))
    kept.record(kept.history.do(do.LayMap(BattleMap())))
    kept.close()
    assert kept.path.read_text().count(laid.picture.data) == 1
    history = read_encounter(kept.path).history
    assert history.origin is None and history.state.map.picture is None
    history.do(do.Undo())
    assert history.state.map == laid
    history.do(do.Undo())
    assert history.state.map.width == 40


def test_a_reset_keeps_a_map_that_came_late():
    history = History(Encounter())
    laid = map_of_squares(MapPicture("AAAA"), "Ford", 4, 3)
    for command in (do.Add(name="Teb", hp=9), do.NextTurn(), do.LayMap(laid), do.Reset()):
        history.do(command)
    assert (history.state.clock.round, history.state.map) == (0, laid)


def test_pictures_kept_for_undo_count_toward_the_limit():
    history = History(Encounter())
    first, second = (map_of_squares(MapPicture(each * limits.MAP_BYTES), "Ford", 4, 3) for each in "AB")
    history.do(do.LayMap(first))
    require_room_for(first, history)
    with pytest.raises(SkylineError, match="84 MiB"):
        require_room_for(second, history)


def test_two_corners_line_up_the_grid():
    guess = map_of_squares(MapPicture(""), "Ford", 20, 16)
    # It really has 25 squares across, of 4 feet as it lies now, and the clicks are a little out.
    exact = lined_up(guess, (5.55, 1.45), (17.6, 13.5), 3)
    assert (exact.left, exact.top, exact.width, exact.height) == (-2.5, -2.5, 125, 100)
    # With a margin of half a square, the corner that was clicked lands on a corner of the grid.
    shifted = lined_up(guess, (3.5, 3.5), (7.5, 3.5), 1)
    assert (shifted.left, shifted.width) == (-5, 125)
