"""The saved party, from the sample that version 1 wrote. Never edit or regenerate the sample."""

import json
from pathlib import Path

import pytest

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.storage.party import party_file, read_party, save_party

HERE = Path(__file__).with_name("version_1")
PARTY = (HERE / "party.json").read_text(encoding="utf-8")
FIGURES = [("Teb", "party", 31, 16), ("Rusty", "party", 30, 14)]


@pytest.fixture
def store(home):
    home.mkdir()
    return lambda content: party_file().write_bytes(content if isinstance(content, bytes) else content.encode())


def joined():
    history = History(Encounter())
    for commands in read_party().values():
        for command in commands:
            history.do(command)
    return list(history.state.combatants.values())


def upgraded(party):
    members = [each | {"block": each["block"] | {"format_version": 2}} for each in party["members"]]
    return party | {"members": members}


def figures():
    return [(each.name, each.side, each.max_hp, each.figures.body.defense) for each in joined()]


def test_there_is_no_party_at_first():
    assert read_party() == {}


@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        "\ufeff// Tuesdays\r\n" + PARTY.replace("\n", "\r\n"),
        PARTY.replace("31", '"31"').replace("16\n", '"+16"\n').replace('"party"', '"Party"'),
        PARTY.replace('"members"', '"Members"').replace('"name"', '"Name"').replace("max_hp", "Max HP"),
    ],
    ids=["clean", "from Notepad", "values", "keys"],
)
def test_the_party_joins_as_it_was_saved_and_saves_alike(store, text):
    store(text)
    assert figures() == FIGURES
    save_party(joined())
    assert json.loads(party_file().read_bytes()) == upgraded(json.loads(PARTY))


def test_unknown_fields_survive_a_save_at_every_level(store):
    stored = json.loads(PARTY) | {"campaign": "Ford"}
    teb = stored["members"][0]
    teb["player"], teb["by_hand"]["speed"], teb["block"]["x-sheet"] = "left of the GM", 35, [1]
    store(json.dumps(stored))
    save_party(joined())
    assert json.loads(party_file().read_bytes()) == upgraded(stored)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (PARTY[:200], "ends too soon"),
        ('{"members": [], "club": "Chess"}', "not a saved party"),
        (PARTY.replace('"format_version": 1', '"format_version": 2', 1), "format version 2"),
        (PARTY.replace('"name": "Teb",', ""), r"members\[0\]\.name” is missing"),
    ],
    ids=["empty", "binary", "cut short", "another program's", "newer", "nameless"],
)
def test_a_bad_party_file_is_named_and_never_saved_over(store, content, cause):
    store(content)
    before = party_file().read_bytes()
    for attempt in (read_party, lambda: save_party([])):
        with pytest.raises(ReadError, match=rf"party\.json.*{cause}"):
            attempt()
    assert party_file().read_bytes() == before


def test_two_members_of_one_name_are_refused(store):
    store(PARTY.replace('"Rusty"', '"teb"'))
    with pytest.raises(ReadError, match="two members are called teb"):
        read_party()
