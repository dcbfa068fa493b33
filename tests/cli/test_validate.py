import json
import subprocess
import sys

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.cli.main import main
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.storage.library.helpers import creature, put


@pytest.fixture
def validate(capsys):
    def run(*words):
        status = main(["validate", *map(str, words)])
        out = capsys.readouterr().out
        return status, json.loads(out) if "--json" in words else out

    return run


def test_the_bestiary_passes_strictly(validate):
    status, report = validate(BESTIARY, "--strict", "--json")
    assert (status, report["ok"], report["blocks"]) == (0, True, len(list(BESTIARY.glob("*.json"))))


def test_gaps_fail_only_when_strict_and_are_in_the_editors_words(validate, tmp_path):
    draft = creature("Draft", dnd5e={"hit_points": 3})
    path = put(tmp_path, "a", draft)
    said = f"{path}: gap: dnd5e.armor_class: {find_problems(draft)[0].message}\nChecked 1 file: 1 gap.\n"
    assert validate(path) == (0, said)
    assert validate(path, "--strict") == (1, said)


def test_a_folder_is_looked_through_and_one_bad_file_stops_nothing(validate, tmp_path):
    put(tmp_path / "deep", "good", creature("Good"))
    put(tmp_path, "wrong", creature("Wrong", multipliers={"fire": "lots"}))
    (tmp_path / "cut.machine.json").write_text('{\n"kind": ')
    (tmp_path / "fight.encounter").write_text("not one")
    (tmp_path / "package.json").write_text('{"name": "other"}')
    status, report = validate(tmp_path, "--json")
    assert (status, report["files"], report["errors"]) == (1, 4, 3)
    cut, _, wrong = report["problems"]
    assert (cut["file"], cut["line"], wrong["path"]) == (str(tmp_path / "cut.machine.json"), 2, "multipliers.fire")
    assert report["skipped"] == [str(tmp_path / "package.json")]


def test_each_record_of_a_pack_is_named(validate, tmp_path):
    pack = {"kind": "pack", "blocks": [creature("Good"), creature("Half\x1b[2J", dnd5e={"hit_points": 3}), 7]}
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    status, out = validate(tmp_path / "pack.json")
    assert status == 1
    assert "Record 3: error" in out
    assert "Half [2J: gap: dnd5e.armor_class" in out


def test_checking_nothing_is_no_success(validate, tmp_path):
    for path, cause in ((tmp_path, "no stat blocks"), (tmp_path / "gone.json", "can't be read")):
        status, out = validate(path)
        assert (status, cause in out) == (1, True)


def test_skylines_own_drafts_have_gaps_and_no_errors(validate, samples):
    folder = samples / "skyline" / "machine"
    status, report = validate(folder, "--json")
    assert (status, report["blocks"], report["errors"]) == (0, len(list(folder.glob("*.yaml"))), 0)
    assert report["gaps"] > 0


def test_sound_files_need_neither_qt_nor_jsonschema():
    script = (
        "import sys; from skyline_desktop.cli.main import main; main(['validate', sys.argv[1]]);"
        "sys.exit(bool({'PySide6', 'jsonschema'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script, BESTIARY], capture_output=True).returncode == 0
