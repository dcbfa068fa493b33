import csv
import io
import json

import html5lib
import pytest
import yaml

from skyline_desktop import limits
from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.registry import DRAWN, FORMATS
from skyline_desktop.formats.sheet import build_sheet
from skyline_desktop.statblocks.models.blocks import salvage_block
from tests.formats.blocks import all_bundled, bundled, exported, flexbot, many_parts


def sheet_of(document, *choices):
    return build_sheet(salvage_block(document), *choices)


def test_components_follow_the_system_and_variant():
    def cell(*choices):
        return sheet_of(bundled("scrapper"), *choices).section("components").entries[0].paragraphs[0]

    assert cell("5e").startswith(
        "AC 16, 11 HP. Takes lightning ×3. Can be torn off. Explodes when destroyed: each creature within 30 feet "
        "takes 9 (2d8) fire damage. Needed for Laser Burst, Laser Lead Up, and Laser Sweep."
    )
    assert cell("cypher").startswith("Level 4 (12), 2 Health. Takes shock ×3.")
    assert cell("5e", "corrupted").startswith("AC 16, 16 HP.")


def test_only_the_bodys_weakness_is_the_machines():
    assert sheet_of(bundled("scrapper")).value("Damage Vulnerabilities") == ""
    assert sheet_of(bundled("watcher")).value("Damage Vulnerabilities") == "lightning"


def test_a_flexbots_sheet_has_the_combined_figures():
    sheet = sheet_of(flexbot())
    figures = [sheet.value(label) for label in ("Durability", "Wound Threshold", "Death Rating", "Initiative")]
    assert (sheet.subtitle, figures) == ("Large flexbot of 5 modules", ["115", "23", "230", "7"])
    assert sheet.section("modules").entries[0].paragraphs[0].startswith("DUR 30, WT 6, DR 60, AV 16/12. Vigor 1.")


def test_a_draft_invents_no_figures():
    sheet = sheet_of({"kind": "machine", "components": [{"title": "Horn", "health_percent": 50}]})
    assert {value for _, value in sheet.vitals + sheet.scores + sheet.details} == {"—"}
    assert sheet.section("components").entries[0].paragraphs == ("AC —, — HP.",)


@pytest.mark.parametrize("format_id", ["markdown", "homebrewery", "obsidian", "html", "csv"])
@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_components_and_modules_always_travel(format_id, system):
    documents = [*all_bundled(), flexbot()]
    result = export(FORMATS[format_id].load(), documents, Options(system, one_file=True))
    text = result.files[0].data.decode()
    titles = [part["title"] for each in documents for part in each.get("components", [])[1:]]
    assert [title for title in (*titles, "Rogue 2", "Conjurer 1") if title not in text.replace("&#x27;", "'")] == []
    assert "\r" not in text
    assert text.startswith("\ufeff") == (format_id == "csv")


@pytest.mark.parametrize("format_id", FORMATS)
def test_the_emptiest_blocks_are_written_or_refused_with_a_reason(qapp, format_id):
    blocks = [{"kind": kind} for kind in ("machine", "flexbot", "creature")]
    blocks += [{"kind": "creature", side: {}} for side in ("cypher", "ep2")]
    blocks.append({"kind": "creature", "player": True, "cypher": {"pools": {"might": 10}}})
    for system in (None, "cypher") if format_id in DRAWN else (None, "5e", "cypher", "ep2"):
        result = export(FORMATS[format_id].load(), blocks, Options(system, one_file=False))
        assert len(result.files) + len(result.refused) == len(blocks)
        assert result.files
        assert not [file for file in result.files if b"None" in file.data and format_id not in DRAWN]


def test_homebrewery_turns_pages_outside_the_frames():
    text = exported("homebrewery", many_parts(60), flexbot(), one_file=True).decode()
    pages = text.split("```\n\n")[1].split("\n\n\\page\n\n")
    assert len(pages) >= 4
    assert all(page.startswith("{{monster,frame") and page.rstrip().endswith("\n}}") for page in pages)
    assert "## Scrapper (continued)" in pages[1]


def test_obsidian_has_the_plugins_fields_and_no_two_entries_of_one_name():
    machine = bundled("scrapper")
    machine["actions"].append({"title": "Bite", "description": "Again."})
    block = yaml.safe_load(exported("obsidian", machine).decode().split("```")[1].removeprefix("statblock"))
    assert (block["hp"], block["cr"], block["stats"]) == (44, "1", [11, 13, 12, 2, 12, 5])
    assert block["skillsaves"] == [{"perception": 3}]
    assert {"Bite", "Bite 2"} <= {action["name"] for action in block["actions"]}
    assert "Component: Radar" in [trait["name"] for trait in block["traits"]]


def test_the_web_page_is_valid_and_refers_to_nothing_outside():
    tree = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(exported("html", bundled("watcher")))
    assert [each.tag for each in tree.iter() if {"src", "href"} & each.attrib.keys()] == []
    assert tree.find(".//h1").text == "Watcher"


def test_a_spreadsheet_gets_numbers_and_nothing_that_it_would_take_for_a_date():
    text = exported("csv", bundled("watcher"), flexbot("1/2")).decode("utf-8-sig")
    watcher, bot = csv.DictReader(io.StringIO(text))
    assert (watcher["Challenge"], watcher["Health"], watcher["DEX"]) == ("0.5", "36", "15")
    assert (bot["Title"], bot["Health"], bot["Energy Armor"]) == ("'1/2", "115", "7")


def test_a_pack_is_imported_whole(tmp_path):
    documents = [bundled("scrapper") | {"diagram": {"picture": {"data": "AAAA"}}, "mine": 1}, bundled("watcher")]
    path = tmp_path / "two.pack.json"
    path.write_bytes(exported("json", *documents, one_file=True))
    assert json.loads(path.read_bytes())["kind"] == "pack"
    assert import_file(path).documents == documents


def test_cypher_sheets_have_no_5e_headings_or_costs():
    machine = bundled("watcher")
    machine["actions"] += [{"title": "Hop", "kind": "bonus_action"}, {"title": "Scan", "kind": "legendary", "cost": 2}]
    assert "Scan (Costs 2 Actions)" in exported("markdown", machine).decode()
    text = exported("markdown", machine, system="cypher").decode()
    assert "### Extra Actions\n\n***Hop.***" in text
    assert "### Between Turns\n\nOnce a round" in text
    (row,) = csv.DictReader(io.StringIO(exported("csv", machine, system="cypher").decode("utf-8-sig")))
    assert row["Legendary Actions"].endswith("| Scan:")


def test_a_part_that_takes_one_type_is_not_said_to_take_all():
    (eye,) = sheet_of(bundled("watcher")).section("components").entries
    assert "Takes only piercing damage, at ×2." in eye.paragraphs[0]
    assert "all damage" not in eye.paragraphs[0]


def test_tags_are_listed_as_lost_only_where_they_are():
    tagged = flexbot() | {"tags": ["boarding"]}
    assert "Tags are left out." in export(FORMATS["html"].load(), [tagged]).loss_lines(named=False)
    assert not any("Tags" in line for line in export(FORMATS["csv"].load(), [tagged]).loss_lines())


def test_homebrewery_fills_a_page_before_turning_it_and_allows_for_wide_letters():
    def pages(document):
        return exported("homebrewery", document).count(b"\\page") + 1

    assert pages(bundled("scrapper")) == 1
    assert pages(flexbot() | {"description": "walk " * 1500}) < pages(flexbot() | {"description": "機械獣は歩" * 1500})


@pytest.mark.parametrize("extra", [[[]] * 2000, json.loads("[" * 62 + "]" * 62)], ids=["values", "nesting"])
def test_a_pack_that_could_not_be_imported_is_refused(monkeypatch, extra):
    monkeypatch.setattr(limits, "VALUES", 3000)
    result = export(FORMATS["json"].load(), [flexbot() | {"extra": extra}, flexbot()], Options(one_file=True))
    assert result.files == []
    assert result.refused[0].startswith("This pack could not be imported again")
