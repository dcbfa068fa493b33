"""Sound, ordinary, hand-edited, cut-short and bad encounter files."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyline_desktop.cli.main import main
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.changes import MovingState
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.formats.fights.report import report_json, report_text
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.storage.encounters import journal as encounter_file
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter, read_title

SAMPLE = Path(__file__).with_name("version-1.encounter")
DATA = SAMPLE.read_bytes().replace(b"\r\n", b"\n")
LINES = DATA.splitlines(keepends=True)


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "fight.encounter").write_bytes(data)
        return tmp_path / "fight.encounter"

    return save


def test_the_version_1_sample_opens_as_it_was_and_plays_on():
    title, history, _, warning = read_encounter(SAMPLE)
    report = report_json(history)
    assert (title, read_title(SAMPLE), warning) == ("Version 1", "Version 1", "")
    assert (history.cursor, history.to_redo.label, report["round"], report["turn"]) == (43, "Rat 1's turn", 1, "Flex")
    assert {
        name: (each["status"], each.get("hp", each.get("damage"))) for name, each in report["combatants"].items()
    } == {
        "Rig": ("down", 0),
        "Теб": ("dying", 0),
        "Nano": ("active", 24),
        "Flex": ("active", 49),
        "Rat 1": ("active", 1),
        "Wreck": ("destroyed", 47),
    }
    assert "Rig: Tank 4 fire × 1½ = 6, capped at 5, destroyed (84 → 79). Shoot is lost." in report["log"]
    assert [each.template.block.name for each in history.state.combatants.values()][:2] == ["Big Rig", "Теб"]
    history.move_to(29)
    history.do(do.Hit(target="Rig", part="Tank", damage={"fire": 4}, rolls=(1,), faces={"save": 1}))
    assert history.state.combatants[1].hp == 78
    history.move_to(0)
    assert history.state == history.start


def test_loading_trusts_the_outcomes_and_not_the_rules(saved):
    assert (
        read_encounter(saved(DATA.replace(b'"hp":79', b'"hp":77').replace(b'"hp":63', b'"hp":61')))
        .history.steps[29]
        .change.put[0]
        .hp
        == 61
    )


def each_line(change):
    return b"".join(change(json.loads(line)).encode() + b"\n" for line in LINES)


ORDINARY = {
    "byte-order mark": b"\xef\xbb\xbf" + DATA,
    "UTF-16": DATA.decode().encode("utf-16"),
    "CRLF": DATA.replace(b"\n", b"\r\n"),
    "no last line end": DATA.rstrip(),
    "blank lines": b"\n" + DATA.replace(b"\n", b"\n \n"),
    "comments": b"// Ours.\n/* Too. */\n" + DATA.replace(b"}\n", b"} // Note.\n  /* More. */\n"),
    "spaces, escapes and sorted keys": each_line(lambda line: json.dumps(line, sort_keys=True)),
    "letter case": re.sub(rb'("(?:is|side|stage|status|edge)":)("\w+")', lambda m: m[1] + m[2].upper(), DATA),
    "letter case in names of fields": DATA.replace(b'"temp_hp"', b'"Temp_HP"'),
    "numbers in quotes": re.sub(rb'("(?:hp|template|at|key|format_version|round)":)([0-9]+)', rb'\1"\2"', DATA),
}


@pytest.mark.parametrize("how", ORDINARY)
def test_an_ordinary_file_reads_as_a_clean_one_and_can_be_added_to(how, saved):
    path, clean = saved(ORDINARY[how]), read_encounter(SAMPLE)
    title, history, journal, warning = read_encounter(path)
    assert (title, read_title(path), warning, history.steps) == (clean.title, clean.title, "", clean.history.steps)
    journal.add(history.do(do.NextTurn()))
    journal.close()
    assert read_encounter(path).history.state == history.state


def test_a_file_cut_anywhere_opens_at_its_last_whole_action_or_is_refused(saved):
    start, whole = len(b"".join(LINES[:2])) - 1, read_encounter(SAMPLE).history.steps
    middle_of_a_letter = DATA.index("Теб".encode()) + 1
    for length in (*range(start), *range(start, len(DATA), 211), middle_of_a_letter):
        for tail in (b"", b"\0" * 50):
            path = saved(DATA[:length] + tail)
            if length < start:
                with pytest.raises(ReadError, match=r"fight\.encounter"):
                    read_encounter(path)
                continue
            stored = read_encounter(path)
            steps = DATA[: DATA.rindex(b"\n", 0, length + 1)].count(b'{"is":"step"')
            assert stored.history.steps == whole[:steps]
            assert bool(stored.warning) == bool(tail or b"\n" not in DATA[length - 1 : length + 1])


BAD = {
    "the file is empty": b"",
    "not an encounter file": bytes(range(256)),
    "not an encounter file, which": b'{"kind": "machine"}',
    "one JSON record to a line": b"[" * 100_000,
    "save it as UTF-8": DATA.decode().encode("utf-16")[:-1],
    "format version 3.*Update": DATA.replace(b'"format_version":1', b'"format_version":3', 1),
    "line 3: .*not valid JSON": b"".join([*LINES[:2], b"oops\n", *LINES[2:]]),
    "line 2: .*“is” can't be “begin”": DATA.replace(b'"is":"start"', b'"is":"begin"'),
    "line 5: .*“hp” is given twice": DATA.replace(b'"hp":90', b'"hp":90,"hp":9', 1),
    r"line 5: .*put\[0\].hp” should be at least 0": DATA.replace(b'"hp":90', b'"hp":-9', 1),
    r"line 5: .*put\[0\].hp” should be a whole number, not “lots”": DATA.replace(b'"hp":90', b'"hp":"lots"', 1),
    "line 5: .*not in the file": DATA.replace(b'"template":1', b'"template":77', 1),
    "line 5: .*turn order": DATA.replace(b'"order":[1]', b'"order":[2]', 1),
    "line 5: .*Rig does not match": DATA.replace(b'{"hp":5},', b"", 1),
    "two combatants are called Flex": DATA.replace(b"Wreck", b"Flex"),
    "500,000 lines": DATA + b"\n" * 500_000,
    "10,000,000 values": DATA + b"[]," * 5_000_001,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_its_name_and_cause_and_is_left_alone(cause, saved, capsys):
    path = saved(BAD[cause])
    assert main(["show", str(path)]) == 1
    assert re.match(rf"skyline: fight\.encounter.*{cause}", capsys.readouterr().err)
    assert path.read_bytes() == BAD[cause]


DAMAGED_ENDS = {
    "no step 999": b'{"is":"cursor","at":999}\n',
    "a second start": LINES[1],
    "used twice": LINES[2],
    "nested more than": b'{"is":"block","key":99,"document":{"a":' + b"[" * 5000 + b"]" * 5000 + b"}}\n",
    "not UTF-8": b'{"is":"title","title":"K\xe4fer"}\n',
}


@pytest.mark.parametrize("cause", DAMAGED_ENDS)
def test_a_damaged_line_is_named_and_what_comes_before_it_is_shown(cause, saved, capsys):
    path = saved(DATA + DAMAGED_ENDS[cause])
    assert main(["show", str(path)]) == 0
    printed = capsys.readouterr()
    assert re.match(rf"skyline: fight\.encounter, line 60: .*{cause}", printed.err)
    assert "Rig: 0 / 90, down" in printed.out
    assert main(["validate", str(path)]) == 1
    assert path.read_bytes() == DATA + DAMAGED_ENDS[cause]


def test_undo_and_redo_cost_nothing_to_read(saved, monkeypatch):
    applied, forward = [], MovingState.forward
    monkeypatch.setattr(MovingState, "forward", lambda cut, change: (applied.append(change), forward(cut, change))[1])
    history = read_encounter(saved(DATA + b'{"is":"cursor","at":0}\n{"is":"cursor","at":40}\n' * 3000)).history
    assert (history.cursor, len(applied)) == (40, 1 + len(history.steps))


@pytest.mark.parametrize("undone", [0, 5])
def test_unknown_fields_survive_an_action_and_being_written_under_another_name(undone, saved, tmp_path):
    marked = re.sub(
        rb'("(?:kind":"encounter|is":"\w+|title":"Tank|id":1,"name":"Rig)",)', rb'\1"x-mine":{"a":[1]},', DATA
    )
    _, history, journal, _ = read_encounter(saved(marked))
    journal.add(history.do(do.Add(name="Before", hp=3)))
    journal.close()
    history.move_to(history.cursor - undone)
    history.do(do.Add(name="After", hp=4))
    for name in ("copy", "second copy"):
        copy = tmp_path / f"{name}.encounter"
        journal = write_encounter(copy, name, history)
        journal.add(history.do(do.Edit(target="After", max_hp=len(name))))
        journal.close()
        stored = read_encounter(copy)
        assert (stored.title, read_title(copy), stored.history.steps) == (name, name, history.steps)
        assert copy.read_bytes().count(b"x-mine") == marked.count(b"x-mine") > 80


def test_steps_that_were_undone_and_replaced_come_back_after_a_restart_and_in_a_copy(saved, tmp_path):
    whole = read_encounter(SAMPLE).history.steps
    path = saved(DATA + b'{"is":"cursor","at":1}\n' + b'{"is":"step","label":"Nudge","change":{}}\n')
    write_encounter(tmp_path / "copy.encounter", "Copy", read_encounter(path).history)
    for each in (path, tmp_path / "copy.encounter"):
        kept = KeptEncounter.open(each)
        steps, cursor = kept.history.steps, kept.history.cursor
        kept.history.do(do.BringBack())
        kept.record_since(steps, cursor)
        kept.close()
        history = read_encounter(each).history
        assert (history.steps, history.cursor) == (whole, len(whole))
        assert [step.label for step in history.to_bring_back] == ["Nudge"]


def test_a_file_past_the_size_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(encounter_file.limits, "ENCOUNTER_BYTES", 1000)
    with pytest.raises(ReadError, match="larger than the limit"):
        read_encounter(saved(DATA))


VALUES = [found.span(1) for found in re.finditer(rb'[:,\[](-?[0-9]+|true|"[^"]*"|\[[0-9,]*\])(?=[,\]}])', DATA)]
SLIPS = [b"0", b"-1", b"2", b"7", b"1e30", b"9" * 30, b'""', b'"x"', b"null", b"[]", b"[0,0]", b"{}", b"false"]
MOVES = [
    do.Blast(at=(0, 0), range=50, damage={"fire": 9, "piercing": 9, "slashing": 1}),
    do.Hit(target="Rig", part="Eye", damage={"piercing": 3}, attacker="Flex", roll=12),
    do.Repair(target=("Rig", "Flex", "Nano"), amount=9, wounds=1),
    do.Detach(target="Flex", parts=("Bot 1",)),
    do.Act(attacker="Rig", action="Stomp"),
    do.Act(attacker="Flex", action="Laser (Fighter 1)"),
    do.Emp(target="Flex"),
    *(kind() for kind in (do.NextTurn, do.PreviousTurn, do.RollLoot, do.Initiative)),
]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("slips") / "fight.encounter"


@settings(max_examples=settings().max_examples * 3)
@given(st.sampled_from(VALUES), st.sampled_from(SLIPS))
def test_any_slip_of_the_hand_is_refused_in_words_or_leaves_a_fight_that_works(scratch, span, slip):
    scratch.write_bytes(DATA[: span[0]] + slip + DATA[span[1] :])
    try:
        history = read_encounter(scratch).history
    except ReadError as error:
        assert str(error).startswith("fight.encounter") and "`" not in str(error)
        return
    for cursor in (history.cursor, min(20, len(history.steps))):
        history.move_to(cursor)
        assert report_text(history)
        for move in (*MOVES, *(do.Answer(prompt=each.id) for each in history.state.prompts)):
            with suppress(Refusal):
                resolve(history.state, move)


def with_figures_edited(old, new):
    return b"".join(line.replace(old, new, 1) if b'"is":"figures"' in line else line for line in LINES)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"ability":"dex"', b'"ability":"luck"', "ability” should be"),
        (b'"position":[0.25', b'"position":[1e300', "make no sense"),
        (b'"kind":"machine"', b'"kind":"creature"', "make no sense"),
    ],
)
def test_figures_that_could_not_be_shown_are_refused(saved, old, new, cause):
    with pytest.raises(ReadError, match=f"line 4: .*{cause}"):
        read_encounter(saved(with_figures_edited(old, new)))


def test_a_saves_ability_may_be_in_capitals(saved):
    edited = read_encounter(saved(with_figures_edited(b'"ability":"dex"', b'"ability":"DEX"')))
    assert edited.history.state == read_encounter(SAMPLE).history.state


def test_a_variant_that_the_block_lacks_leaves_its_figures_standing(saved):
    rig = read_encounter(saved(with_figures_edited(b'"variant":"big"', b'"variant":"huge"'))).history.state.combatants[
        1
    ]
    assert (rig.figures.variant, rig.template.block.name, rig.max_hp) == ("huge", "Rig", 90)
