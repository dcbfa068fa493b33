"""Campaign files, the saved party of version 1, exports and backups."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from skyline_desktop.engine.model import commands as do
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.records import FightEntry
from skyline_desktop.storage.campaigns import results
from skyline_desktop.storage.campaigns.catalog import catalog, course_for
from skyline_desktop.storage.campaigns.exchange import Imported, export_campaign, import_campaign
from skyline_desktop.storage.campaigns.files import change_campaign, create_campaign, read_campaign
from skyline_desktop.storage.campaigns.places import stored_name
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.storage.library.backup import Tally, back_up, restore
from skyline_desktop.storage.originals import originals_of
from tests.campaigns.table import Table, character

PARTY = (Path(__file__).parents[1] / "storage" / "version_1" / "party.json").read_text(encoding="utf-8")


@pytest.fixture
def party_file(home):
    home.mkdir()
    return home / "party.json"


@pytest.fixture
def saved(home, tmp_path):
    """A campaign with one fight in the data folder and one elsewhere, after which Teb has 28 hit points."""
    home.mkdir()
    table = Table("5e", character("Teb", dnd5e={"hit_points": 40}))
    for title, path in (("one", None), ("two", tmp_path / "two.encounter")):
        table.play(title, do.Hit("Teb", {"fire": 6}))
        kept = KeptEncounter(title, table.fights[title])
        kept.save_as(path)
        table.campaign = table.campaign.with_entry(FightEntry(title, stored_name(kept.path)))
    return create_campaign(table.campaign)


def healths():
    return [
        body.hp
        for each in catalog().campaigns
        for bodies in course_for(each.campaign).party.values()
        for body in bodies
    ]


def renamed(campaign):
    return replace(campaign, title="Other")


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
def test_the_saved_party_becomes_one_campaign_however_often_it_turns_up(party_file, text):
    for _ in range(2):
        party_file.write_bytes(text.encode())
        (listed,) = catalog().campaigns
    bodies = [body for member in listed.campaign.members for body in member.bodies]
    assert [(each.name, each.hp, each.figures.body.defense) for each in bodies] == [("Teb", 31, 16), ("Rusty", 30, 14)]
    assert listed.campaign.system == "5e" and not party_file.exists()
    assert [each.read_bytes() for each in originals_of(party_file)] == [text.encode()]


def test_a_saved_party_takes_the_game_of_its_figures(party_file):
    block = {"kind": "creature", "title": "Kay", "player": True, "cypher": {"pools": {"might": 9}}}
    party_file.write_text(
        json.dumps({"kind": "party", "members": [{"name": "Kay", "block": block, "by_hand": {"armor": 2}}]})
    )
    campaign = catalog().campaigns[0].campaign
    assert (campaign.system, campaign.members[0].bodies[0].figures.armor) == ("cypher", 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (PARTY[:200], "ends too soon"),
        ('{"members": [], "club": "Chess"}', "not a saved party"),
        (PARTY.replace('"format_version": 1', '"format_version": 2', 1), "format version 2"),
        (PARTY.replace('"name": "Teb",', ""), "members[0].name” is missing"),
    ],
    ids=["empty", "cut short", "another program's", "newer", "nameless"],
)
def test_a_bad_party_file_is_named_and_left_alone(party_file, content, cause):
    party_file.write_text(content, encoding="utf-8")
    (problem,) = catalog().problems
    assert problem.startswith("party.json") and cause in problem
    assert party_file.read_text(encoding="utf-8") == content


def test_unknown_fields_survive_and_only_a_file_with_more_is_kept_first(saved):
    change_campaign(saved, renamed)
    assert originals_of(saved) == []
    stored = json.loads(saved.read_bytes()) | {"night": "Tuesday"}
    stored["members"][0]["player"], stored["entries"][1]["weather"] = "left of the GM", "rain"
    saved.write_text(f"// Ours\n{json.dumps(stored)}")
    change_campaign(saved, lambda campaign: replace(campaign, title="Third"))
    assert json.loads(saved.read_bytes()) == stored | {"title": "Third"}
    assert originals_of(saved)[0].read_text().startswith("// Ours")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"campaign"', '"diary"', "not a campaign"),
        ('"format_version": 1', '"format_version": 9', "format version 9"),
        ('"template": 0', '"template": 7', "not in the file"),
        ('"id": "two"', '"id": "one"', "same id"),
        ('"is": "fight"', '"is": "feast"', "should be fight"),
    ],
)
def test_a_bad_campaign_is_named_and_never_saved_over(saved, old, new, cause):
    saved.write_text(text := saved.read_text().replace(old, new, 1))
    with pytest.raises(SkylineError, match=rf"{saved.name}.*{cause}"):
        change_campaign(saved, renamed)
    assert saved.read_text() == text and cause in catalog().problems[0]


def test_a_cached_result_is_the_same_and_a_damaged_cache_is_ignored(saved, home):
    read = course_for(read_campaign(saved))
    for damage in (lambda data: data, lambda data: data[:99]):
        for cache in (home / "cache" / "fights").iterdir():
            cache.write_bytes(damage(cache.read_bytes()))
        results._result.cache_clear()
        assert course_for(read_campaign(saved)) == read


def test_a_fight_that_is_gone_is_named_and_stops_an_export(saved, tmp_path):
    (tmp_path / "two.encounter").unlink()
    assert healths() == [34] and "two.encounter" in course_for(read_campaign(saved)).stops[1].result.problem
    with pytest.raises(SkylineError, match=r"two\.encounter"):
        list(export_campaign(read_campaign(saved), tmp_path / "out.campaign", lambda _: ()))
    assert not (tmp_path / "out.campaign").exists()


def test_a_backup_brings_it_back_with_the_fight_that_was_kept_elsewhere(saved, home, tmp_path):
    list(back_up(tmp_path / "all.zip", [], Tally()))
    shutil.rmtree(home)
    (tmp_path / "two.encounter").unlink()
    list(restore(tmp_path / "all.zip", [], Tally()))
    assert healths() == [28]


def test_an_import_replaces_nothing_and_a_damaged_one_leaves_nothing(saved, home, tmp_path):
    whole, damaged = tmp_path / "whole.campaign", tmp_path / "damaged.campaign"
    list(export_campaign(read_campaign(saved), whole, lambda _: ()))
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(damaged, "w") as copy:
        for name in source.namelist():
            if "two" not in name:
                copy.writestr(name, source.read(name))
    before = set(home.rglob("*.encounter"))
    with pytest.raises(SkylineError, match="Nothing was imported"):
        list(import_campaign(damaged, Imported()))
    assert set(home.rglob("*.encounter")) == before
    list(import_campaign(whole, Imported()))
    first, second = (each.campaign for each in catalog().campaigns)
    assert (first.title, second.title, healths()) == ("Test", "Test 2", [28, 28])
    assert not {each.file for each in first.fights} & {each.file for each in second.fights}
