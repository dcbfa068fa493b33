"""Exports keep the GM's secrets, and work in the tools that they are for."""

import csv
import io
import json
import re

import pytest
import yaml
from pypdf import PdfReader

from skyline_desktop.cli.main import main
from skyline_desktop.dice import parse_dice
from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.registry import DRAWN, FORMATS
from skyline_desktop.statblocks.models.blocks import salvage_block
from tests.formats.blocks import all_bundled, bundled, exported, flexbot
from tests.formats.test_pages import pdf_pages, words

SECRET = "Traitor"
TEXT_FORMATS = sorted(FORMATS.keys() - DRAWN - {"json", "skyline"})


def with_secrets():
    machine = bundled("scrapper") | {"notes": SECRET}
    machine["cypher"] |= {"use": SECRET, "intrusion": SECRET}
    for variant in machine["variants"]:
        variant |= {"notes": SECRET, "cypher": {"intrusion": SECRET}}
    return machine


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_notes_are_exported_only_when_asked_for(name, system):
    for variant in (None, "corrupted"):
        assert SECRET.encode() not in exported(name, with_secrets(), system=system, variant=variant)
    assert SECRET.encode() in exported(name, with_secrets(), system=system, notes=True)


@pytest.mark.parametrize("name", ["markdown", "foundry", "csv"])
def test_an_egos_notes_are_the_gms(name):
    bot = flexbot()
    bot["egos"][0]["notes"] = SECRET
    assert SECRET.encode() not in exported(name, bot)


def test_the_block_inside_a_foundry_actor_has_no_hiding_place():
    machine = bundled("scrapper") | {"plot": SECRET, "foreign": {"5etools": {"fluff": SECRET}}}
    machine["components"][1]["_comment"] = SECRET
    assert SECRET.encode() not in exported("foundry", machine)
    assert exported("foundry", machine, notes=True).count(SECRET.encode()) == 3


def test_native_json_keeps_the_notes_and_others_say_that_they_are_left_out():
    machine = with_secrets()
    assert json.loads(exported("json", machine)) == with_secrets()
    assert "The GM's notes are left out." in export(FORMATS["html"].load(), [machine]).loss_lines(named=False)
    assert machine == with_secrets()


def test_the_picture_has_no_notes(qapp):
    plain = bundled("watcher") | {"notes": None}
    assert exported("png", plain | {"notes": SECRET}) == exported("png", plain)
    assert exported("png", plain | {"notes": SECRET}, notes=True) != exported("png", plain)


def test_the_record_sheet_has_no_notes(qapp):
    assert SECRET not in words(pdf_pages(with_secrets(), system="cypher"))
    assert SECRET in words(pdf_pages(with_secrets(), notes=True))


def test_the_book_has_no_notes(qapp):
    pages = PdfReader(io.BytesIO(exported("book", with_secrets(), system="cypher"))).pages
    assert "Scrapper" in words(pages)
    assert SECRET not in words(pages)


def test_convert_takes_notes(capsysbinary):
    notes = bundled("watcher")["notes"][:20].encode()
    assert main(["convert", "watcher", "--to", "markdown"]) == 0
    assert notes not in capsysbinary.readouterr().out
    assert main(["convert", "watcher", "--to", "markdown", "--notes"]) == 0
    assert notes in capsysbinary.readouterr().out


@pytest.mark.parametrize("name", ["obsidian", "5etools", "improved-initiative"])
def test_a_printed_modifier_reaches_tools_that_work_out_their_own(name):
    machine = bundled("watcher")
    machine["dnd5e"]["modifiers"] = {"str": 9}
    assert b"Strength +9" in exported(name, machine)


def fivetools_source(*documents, **options):
    brew = json.loads(exported("5etools", *documents, **options))
    (source,) = brew["_meta"]["sources"]
    assert {monster["source"] for monster in brew["monster"]} == {source["json"]}
    return source["json"]


def test_5etools_exports_replace_only_their_own_earlier_version():
    scrapper, watcher = bundled("scrapper"), bundled("watcher")
    unrelated = [
        fivetools_source(scrapper),
        fivetools_source(watcher),
        fivetools_source(scrapper, watcher),
        fivetools_source(scrapper, variant="corrupted"),
        fivetools_source(scrapper | {"title": "My Scrapper"}),
    ]
    assert len(set(unrelated)) == len(unrelated)
    scrapper["dnd5e"]["armor_class"] += 1
    assert fivetools_source(scrapper) == unrelated[0]
    assert fivetools_source(watcher, scrapper) == unrelated[2]


def test_improved_initiative_is_promised_no_counter_that_it_cannot_make():
    text = exported("improved-initiative", bundled("thunderjaw")).decode()
    assert not re.search(r"\[\d+/\d+\]", text)
    assert "counter" not in FORMATS["improved-initiative"].load().how_to_load
    assert "Component: Radar" in text


@pytest.mark.parametrize("dice", ["2d8 + 2", "1d4", "1d12 + 1d6", "1d20", "5", "2d10 + 3"])
def test_an_eclipse_phase_weapon_always_rolls_in_foundry(dice):
    bot = flexbot()
    bot["modules"][0]["weapons"][0]["dice"] = dice
    items = json.loads(exported("foundry", bot))["items"]
    (mode,) = [item["system"]["mode1"] for item in items if item["name"].startswith("Rifle")]
    assert mode["d10"] + mode["d6"] > 0
    assert abs(5.5 * mode["d10"] + 3.5 * mode["d6"] + mode["bonus"] - parse_dice(dice).mean) <= 0.5


def test_bundled_weapons_use_only_d6_and_d10():
    bots = json.dumps([block for block in all_bundled() if block["kind"] == "flexbot"])
    assert set(re.findall(r'"dice": "\d+d(\d+)', bots)) == {"6", "10"}


def test_skyline_gets_a_target_for_every_action_and_a_traits_dice_in_its_text():
    for machine in (block for block in all_bundled() if block["kind"] == "machine"):
        written = yaml.safe_load(exported("skyline", machine))
        for action in written["action"]:
            rules = written["adapter"]["dnd5e"]["action"].get(action["id"])
            if rules and action.get("attack"):
                assert "target" in rules, (machine["id"], action["id"])
            elif rules:
                assert all(hit["roll"] in str(rules["description"]) for hit in rules.get("onHit", ()))


def test_skyline_files_have_skylines_names():
    (file,) = export(FORMATS["skyline"].load(), [bundled("shell-walker")], Options()).files
    assert file.title + file.ending == "shellwalker.machine.yaml"


def test_an_imported_skyline_action_with_no_target_goes_back_without_one(tmp_path):
    source = yaml.safe_load(exported("skyline", bundled("scrapper")))
    for rules in source["adapter"]["dnd5e"]["action"].values():
        rules.pop("target", None)
    path = tmp_path / "scrapper.machine.yaml"
    path.write_text(yaml.safe_dump(source), encoding="utf-8")
    assert yaml.safe_load(exported("skyline", *import_file(path).documents)) == source


def statblock(document, **options):
    return yaml.safe_load(exported("obsidian", document, **options).decode().split("```")[1].removeprefix("statblock"))


def test_obsidian_names_are_escaped_as_markdown():
    machine = bundled("watcher") | {"actions": [{"title": "<Bolt>", "description": "Zap."}]}
    assert statblock(machine)["actions"][0]["name"] == "&#60;Bolt&#62;"


def test_obsidian_notes_outside_5e_do_not_use_the_layout_that_always_shows_5e_lines():
    for block, label in ((bundled("watcher"), "Level"), (flexbot(), "Durability")):
        note = statblock(block, system="cypher")
        assert note["layout"] == "Basic Fate Core Layout"
        assert f"**{label}**" in note["description"]


def foundry_items(document):
    return {item["name"].split(" (")[0]: item for item in json.loads(exported("foundry", document))["items"]}


def test_foundry_gets_every_save_template_and_condition_of_the_bestiary():
    for machine in (salvage_block(block) for block in all_bundled() if block["kind"] == "machine"):
        items = foundry_items(bundled(machine.id))
        for action in machine.actions:
            item = items[action.name]
            activities = list(item["system"]["activities"].values())
            outcomes = [each for each in action.outcomes if each.only_in != "cypher"]
            saves = [each.save for each in (action.dnd5e, *outcomes) if each and each.save]
            rolled = {
                (*each["save"]["ability"], each["save"]["dc"]["formula"]) for each in activities if "save" in each
            }
            assert {(save.ability, str(save.dc)) for save in saves} <= rolled, (machine.id, action.id)
            if action.area:
                assert activities[0]["target"]["template"]["size"] == str(action.area.feet), (machine.id, action.id)
            offered = {effect["_id"] for each in activities for effect in each.get("effects", ())}
            names = {effect["name"].lower() for effect in item["effects"] if effect["_id"] in offered}
            assert {each.effect.title for each in outcomes if each.effect and each.effect.title} <= names


def test_foundry_gets_a_riders_save_and_legendary_resistance():
    actor = json.loads(exported("foundry", bundled("thunderjaw")))
    assert actor["system"]["resources"]["legres"] == {"max": 2, "spent": 0}
    stomp = foundry_items(bundled("thunderjaw"))["Foot Stomp"]
    attack, save = stomp["system"]["activities"].values()
    assert (attack["type"], save["save"]["ability"], save["activation"]["type"]) == ("attack", ["str"], "special")
    assert [(each["_id"], each["statuses"]) for each in stomp["effects"]] == [(save["effects"][0]["_id"], ["prone"])]


@pytest.mark.parametrize(
    ("words", "kind"), [("swarm of Tiny beasts", "beast"), ("Swarm of tiny monstrosities", "monstrosity")]
)
def test_a_swarm_has_its_members_type_in_foundry(words, kind):
    actor = json.loads(exported("foundry", {"kind": "creature", "dnd5e": {"type": words}}))
    assert actor["system"]["details"]["type"] == {"value": kind, "swarm": "tiny", "subtype": ""}


def test_skyline_gets_in_words_only_what_it_has_no_field_for():
    rules = yaml.safe_load(exported("skyline", bundled("thunderjaw")))["adapter"]["dnd5e"]["action"]
    assert rules["footStomp"]["description"] == (
        "On a hit, the target must succeed on a DC 21 Strength saving throw or be knocked prone."
    )
    assert "90-foot cone" in rules["laserSweep"]["description"]
    assert "description" not in rules["tailSlam"]


def test_text_too_long_for_a_cell_goes_on_in_the_next_row():
    actions = [{"title": "Long", "description": "x" * 9000} for _ in range(5)]
    text = exported("csv", bundled("watcher") | {"actions": actions}).decode("utf-8-sig")
    cells = [row["Actions"] for row in csv.DictReader(io.StringIO(text))]
    assert max(map(len, cells)) <= 32_767
    assert "".join(cells).count("x") == 45_000
