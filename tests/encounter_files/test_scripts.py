"""``skyline run`` as people use it, and the page that describes it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyline_desktop import limits
from skyline_desktop.bundled import DOCS
from skyline_desktop.cli.main import main
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.commands import Rolling
from skyline_desktop.engine.model.state import Options
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights import script as scripts
from skyline_desktop.formats.fights.log import log_markdown
from skyline_desktop.formats.fights.report import report_text
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter
from tests.engine.fights import Fight, bundled, machine

EVERYTHING = Path(__file__).with_name("everything.json")
ADD = {"do": "add", "name": "S", "block": "scrapper"}
HIT = {"do": "hit", "target": "S", "damage": {"fire": 1}}
CLEAN = """{"system": "5e", "options": {"near_miss": 0}, "steps": [
{"do": "add", "name": "S", "block": "scrapper", "at": [-5, 0], "side": "party"},
{"do": "add", "name": "7", "hp": 1100, "at": [0, 0], "player": true},
{"do": "hit", "target": "S", "part": "Power Cell", "damage": {"lightning": 4, "fire": "2d1+1"},
 "roll": 16, "rolls": [8]},
{"do": "blast", "at": [0, 0], "range": 30, "damage": {"cold": 2}},
{"do": "next_turn"}]}"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(script, *more):
        text = (
            script if isinstance(script, str) else json.dumps({"steps": script} if isinstance(script, list) else script)
        )
        (tmp_path / "fight.json").write_bytes(text.encode())
        status = main(["run", str(tmp_path / "fight.json"), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('{"system"', '\ufeff// Mine.\n{"$schema": "x", /* Why not. */ "system"'),
        ("\n", "\r\n"),
        ('"5e"', '"5E"'),
        ('"steps"', '"Steps"'),
        ('"do": "hit"', '"Do": "HIT", "comment": "Aimed."'),
        ('"next_turn"', '"Next turn"'),
        ('"party"', '"Party"'),
        ('"scrapper"', '"Scrapper"'),
        ('"target": "S", "part": "Power Cell"', '"target": "s", "part": "power cell"'),
        ('"lightning": 4', '"Shock": "4"'),
        ("2d1+1", "2 D1 + 1"),
        ("[-5, 0]", '["−5", 0.0]'),
        ("1100", '"1,100"'),
        ('"7"', "7"),
        ("true", '"Yes"'),
        ("16", '"+16"'),
        ("[8]", "8"),
        ("30", '"30 ft."'),
        *(('"near_miss": 0', f'"near_miss": {off}') for off in ("null", "false", '"Off"')),
    ],
)
def test_a_script_as_people_type_it_plays_as_a_clean_one(clean, typed, run):
    assert clean in CLEAN
    assert run(CLEAN.replace(clean, typed), "--json") == (0, run(CLEAN, "--json")[1], "")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("", "the file is empty"),
        (CLEAN[:150], "line 3: .*ends too soon"),
        ({"kind": "machine"}, "not a script"),
        ({"steps": {}}, "“steps” should be a list"),
        ({"steps": [], "format_version": 2}, "format version 2"),
        ({"steps": [], "system": "gurps"}, "“system” should be .*cypher.*not “gurps”"),
        ({"steps": [], "options": {"nearmiss": 1}}, "no field “options.nearmiss”. Did you mean “near_miss”"),
        ('{"steps": [{"do": "undo", "do": "redo"}]}', "line 1: “do” is given twice"),
        ([{"do": "undo", "DO": "redo"}], "step 1: “do” is given twice"),
        ([ADD, "hit"], "step 2: It should be a group of fields"),
        ([{"do": "kick"}], "step 1: “do” can't be “kick”. It should be add"),
        ([{"do": "hit", "target": "S"}], "step 1: “damage” is missing"),
        ([ADD, HIT | {"prat": "Radar"}], "step 2: There is no field “prat”. Did you mean “part”"),
        ([ADD, HIT | {"roll": 1.5}], "step 2: “roll” should be a whole number, not 1.5"),
        ([ADD, HIT | {"damage": {"fire": True}}], "step 2: “damage.fire” should be a whole number or text, not true"),
        ([ADD | {"at": [1]}], "step 1: “at” should be a list of 2, not a list of 1"),
        ([ADD | {"block": "x" * 5000}], "step 1: .*neither a bundled stat block nor a file"),
        ([ADD | {"block": "."}], "step 1: .*not a file"),
        ([ADD | {"block": "fight.json"}], "step 1: .*no stat block"),
        ([ADD | {"hp": 3}], "step 1: Give just one of"),
        ([ADD, HIT | {"target": "T"}], "step 2: There is no combatant called “T”"),
        ({"steps": [{}] * 100_001}, "100,000 steps at most"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_script_gets_its_name_place_and_cause(script, cause, run):
    status, printed, told = run(script, "--json")
    assert (status, printed) == (1, "")
    assert re.match(rf"skyline: fight\.json.*{cause}", told)


def test_a_script_that_brings_about_too_much_is_stopped(run, monkeypatch):
    monkeypatch.setattr(limits, "SCRIPT_RECORDS", 50)
    assert "step 26: The fight has passed a script's limit" in run([ADD, *[HIT] * 40], "--json")[2]


def test_a_block_is_found_beside_the_script(run, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "rig.machine.json").write_text(json.dumps(machine(hp=17)))
    for word in ("mine/rig.machine.json", "mine\\rig.machine.json"):
        assert "S: 17 / 17, active" in run([ADD | {"block": word}])[1]


def test_a_skyline_file_fights_as_the_bundled_machine_does(run, samples):
    source = next((samples / "skyline").rglob("scrapper.machine.yaml"))
    shot = HIT | {"part": "Power Cell", "damage": {"shock": 4}, "rolls": [8]}
    theirs, ours = (json.loads(run([ADD | {"block": word}, shot], "--json")[1]) for word in (str(source), "scrapper"))
    assert theirs["log"] == ours["log"]


def test_save_replaces_only_an_encounter(run, tmp_path):
    path = tmp_path / "out.encounter"
    for content in ("My notes", json.dumps(bundled("strider")), '{"kind": "encounter", "format_version": 2}\n'):
        path.write_text(content)
        status, _, told = run([ADD], "--save", path)
        assert (status, path.read_text(), "It was not replaced" in told) == (1, content, True)
    assert "script itself" in run([ADD], "--save", tmp_path / "fight.json")[2]
    path.write_text("")
    assert [run(steps, "--save", path)[0] for steps in ([ADD], [ADD, HIT])] == [0, 0]
    assert path.read_bytes().count(b'"is":"step"') == 2


def test_names_stay_text_in_a_terminal_and_in_markdown():
    fight = Fight()
    fight.add(name="\x1b[2J<b>*Eve*</b>", hp=3)
    assert "\x1b" not in report_text(fight.history)
    for for_gm in (False, True):
        assert not set("<[\x1b") & set(log_markdown("[x](y)", fight.history, for_gm=for_gm))


def test_show_imports_neither_qt_nor_the_models():
    code = "import sys; from skyline_desktop.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    words = [sys.executable, "-c", code, "show", str(EVERYTHING.with_name("version-1.encounter"))]
    printed = subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout
    assert "Rig: 0 / 90, down" in printed
    assert not {"PySide6", "pydantic", "jsonschema", "yaml"} & set(printed.split())


SCRIPT = scripts.read_script(EVERYTHING)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from([0.5, "", "Rig", "Flex", "Tank", "1d6", "-3", "\n"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["", "fire", "Rig", "kind"]), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=settings().max_examples * 2)
@given(st.integers(0, len(SCRIPT.steps) - 1), st.integers(0, 30), JSON)
def test_any_value_in_any_field_plays_or_is_refused_in_words(position, field, value):
    step = SCRIPT.steps[position]
    fields = ("do", *scripts.COMMANDS[step["do"]].__struct_fields__)
    steps = [*SCRIPT.steps[:position], step | {fields[field % len(fields)]: value}, *SCRIPT.steps[position + 1 :]]
    history = History(SCRIPT.start)
    try:
        scripts.play(SCRIPT._replace(steps=steps), history)
    except SkylineError as error:
        assert re.match(r"everything\.json, step \d+: [^`]+$", str(error))
    assert report_text(history).endswith("\n")


def test_the_manual_lists_every_command_with_exactly_its_fields():
    page = (DOCS / "scripts.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(?!do`)(\w+)` \| ([^|]*)\| [^|]+\|$", page, re.MULTILINE))
    assert rows.keys() == scripts.COMMANDS.keys()
    for verb, command in scripts.COMMANDS.items():
        shared = set(Rolling.__struct_fields__) if "*dice*" in rows[verb] else set()
        assert set(re.findall(r"`(\w+)`", rows[verb])) | shared | {"faces"} == set(command.__struct_fields__), verb
    assert all(f"| `{field}` |" in page for field in (*Rolling.__struct_fields__, *Options.__struct_fields__))


def test_the_manuals_example_prints_what_the_manual_says(run):
    script, printed = re.findall(
        r"```(?:json|text)\n(.*?)```", (DOCS / "scripts.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert run(script) == (0, printed, "")


def test_the_sample_scripts_use_every_command_and_each_is_stored_whole(tmp_path):
    used = set()
    for path in Path(__file__).parent.glob("*.json"):
        script = scripts.read_script(path)
        history = History(script.start)
        scripts.play(script, history)
        write_encounter(tmp_path / "fight.encounter", "Fight", history).close()
        stored = read_encounter(tmp_path / "fight.encounter").history
        assert (stored.steps, stored.state, stored.origin) == (history.steps, history.state, None)
        used |= {step["do"] for step in script.steps}
    assert used == scripts.COMMANDS.keys()
