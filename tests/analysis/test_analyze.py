import json
import subprocess
import sys

import pytest

from skyline_desktop.cli.main import main
from tests.analysis.subjects import archer, machine, part

RIG = machine(part("Cell", 3, "1d6"), hp=6)
STEPS = [
    {"do": "add", "name": "A", "block": RIG, "at": [0, 0]},
    {"do": "add", "name": "B", "block": RIG, "at": [10, 0]},
    {"do": "add", "block": archer(), "at": [0, 10]},
]


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"Steps": STEPS}), encoding="utf-8-sig")
    return str(path)


@pytest.fixture
def analyzed(capsys):
    def run(*words):
        assert main(["analyze", *words, "--json", "--trials", "100"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_bundled_id_alone_is_useful(capsys):
    assert main(["analyze", "scrapper"]) == 0
    said = capsys.readouterr().out
    assert "Attack: +5 to hit, 1d8 + 3 piercing" in said
    assert "Quickest: Power Cell first" in said


def test_json_holds_exact_figures_and_whole_distributions(analyzed):
    report = analyzed("scrapper", "--bonus", "0", "--damage", "4 shock", "--variant", "corrupted")
    assert (report["health"], report["aims"][0]["exact"]["hit"], report["aims"][0]["damage"]) == (66, "1/2", 2)
    assert [sum(plan["distribution"].values()) for plan in report["plans"]] == [100] * 3


@pytest.mark.parametrize(("words", "system"), [(["watcher", "--system", "Cypher"], "cypher"), (["duct-scout"], "ep2")])
def test_the_other_systems(analyzed, words, system):
    assert analyzed(*words)["attack"]["system"] == system


def test_a_file_gets_its_hints(analyzed, tmp_path):
    path = tmp_path / "rig.machine.json"
    path.write_text(json.dumps(machine(part("Fin", 20, difficulty="hard"))))
    assert "never worth" in analyzed(str(path))["hints"][0]["message"]


def test_a_script_and_its_saved_encounter_give_the_same_chain(analyzed, script, tmp_path, capsys):
    saved = str(tmp_path / "pack.encounter")
    assert main(["run", script, "--save", saved]) == 0
    capsys.readouterr()
    shot = ("--target", "b", "--part", "cell", "--damage", "3 fire")
    report = analyzed(script, *shot)
    assert report == analyzed(saved, *shot)
    assert report["chain"]["explodes"]["value"] == 1
    assert report["chain"]["combatants"]["Mara"]["damage"]["value"] > 3


def test_a_party_members_attack_can_miss(analyzed, script):
    chain = analyzed(script, "--attack", "mara")["chain"]
    assert (chain["aimed_at"], chain["explodes"]["value"]) == ("Cell", pytest.approx(0.8))


def test_a_blast(script, capsys):
    assert main(["analyze", script, "--blast", "-5", "0", "20", "--damage", "9 fire", "--trials", "50"]) == 0
    assert "Every enemy goes down: >92%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["scraper"], "Did you mean “scrapper”"),
        (["scrapper", "--variant", "gold"], "no variant"),
        (["scrapper", "--damage", ""], "Type an amount"),
        (["SCRIPT", "--target", "Z"], "no combatant"),
        (["SCRIPT", "--part", "Wing"], "no part"),
        (["SCRIPT", "--attack", "Axe"], "“Mara: Bow”"),
        (["gone.encounter"], "gone.encounter"),
    ],
)
def test_bad_input_names_its_cause(words, cause, script, capsys):
    assert main(["analyze", *(script if word == "SCRIPT" else word for word in words)]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("words", [["--trials", "0"], ["--part", "Radar"], ["--blast", "0", "0", "5"]])
def test_wrong_usage(words):
    with pytest.raises(SystemExit, match="2"):
        main(["analyze", "scrapper", *words])


def test_it_needs_no_qt():
    program = "import sys; from skyline_desktop.cli.main import main; main(['analyze', 'watcher']); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert b"Quickest" in printed
    assert b"PySide6" not in printed
