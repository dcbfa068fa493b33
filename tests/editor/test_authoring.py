"""Whole jobs, from an empty form to a saved block with no problems, without the JSON tab."""

from skyline_desktop.formats.importing import import_file
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.editor.author import CTRL, Key


def saved(author):
    assert author.problems() == []
    assert author.screen.form.json is None
    author.click("Save")
    assert not author.screen.is_modified()
    document = read_document(author.screen.path())
    assert find_problems(document) == []
    return document


def test_a_six_component_machine_for_both_systems(edit):
    author = edit("machine")
    author.type("Ember Stalker\tm\tcom")
    author.turn("5E")
    author.field("dnd5e.armor_class").setFocus()
    author.type("14\t\t16d10+48\t6")
    author.field("dnd5e.abilities.str").setFocus()
    author.type("19\t15\t16\t4\t13\t6")
    author.fill("dnd5e.speeds.walk", "50 ft.")
    author.turn("Cypher")
    author.click("Propose from 5E")
    author.turn("Components")
    for part in ("Blaze Canister", "Power Cell", "Radar", "Eye", "Weapon"):
        author.add("components", part)
    author.type("Flame Thrower\n")
    assert author.cells("components", "5E HP") == ["136", "34", "34", "68", "136", "40"]
    assert author.cells("components", "AC") == ["14", "16", "19", "16", "16", "16"]
    assert author.cells("components", "Level")[2] == "7 (21)"
    author.turn("Actions")
    author.add("actions", "Melee attack")
    author.type("Bite\t\t\t7\t2d10+4\tpi\n")
    author.add("actions", "Ranged attack")
    author.type("Flame Jet\t\t\t+5\t4d6\tfi\n")
    author.add_rule("It needs a part", "Flame Thrower")

    machine = saved(author)
    assert (machine["title"], machine["size"], machine["role"]) == ("Ember Stalker", "medium", "Combat")
    assert machine["cypher"] == {
        "level": 5,
        "health": machine["cypher"]["health"],
        "armor": 0,
        "damage": 7,
        "movement": "long",
    }
    assert 15 < machine["cypher"]["health"] < 35
    assert machine["dnd5e"]["speeds"] == {"walk": 50}
    assert machine["components"][1]["explosion"] == {"type": "fire", "range_feet": 30}
    assert machine["components"][5]["id"] == "flame-thrower"
    assert machine["actions"][0]["dnd5e"]["damage"] == [{"dice": "2d10 + 4", "type": "piercing"}]
    assert machine["actions"][1]["needs"] == ["flame-thrower"]
    assert "Flame Jet" in author.screen.preview.sheet.toPlainText()


def test_finishing_the_imported_thunderjaw(edit, samples):
    author = edit(import_file(samples / "skyline/machine/thunderjaw.machine.yaml").documents[0])
    assert len(author.problems()) == 30
    author.click_problem("Armor Class")
    author.type("18")
    author.click_problem("STR")
    author.type("26\t10\t24\t6\t14\t8")
    author.click_problem("Walk")
    author.type("40")
    author.click_problem("To hit")
    author.press(Key.Key_A, CTRL)
    author.type("+13\n")
    author.click_cell("actions", 2, "Attack")
    author.choose("Melee")
    while any("Type" in problem for problem in author.problems()):
        author.click_problem("Type")
        author.type("bl\n")
    author.click_problem("placeholder")
    author.press(Key.Key_Space)

    machine = saved(author)
    assert [action["dnd5e"]["to_hit"] for action in machine["actions"]] == [13] * 12
    assert {action["dnd5e"]["attack"] for action in machine["actions"]} == {"melee"}
    assert machine["actions"][6]["dnd5e"]["damage"][0]["type"] == "force"
    assert machine["actions"][11]["dnd5e"]["damage"][0]["type"] == "bludgeoning"


def test_a_flexbot_with_two_egos(edit):
    author = edit("flexbot")
    author.type("Tunnel Pair")
    author.turn("Modules")
    for module in ("Fighter", "Rogue", "Rogue"):
        author.click(module)
    author.fill("modules.0.armor_addon", "l")
    author.turn("Egos")
    author.add("egos")
    author.type("Pilot\n")
    author.fill("egos.0.aptitudes.cog", "15\t20\t15\t10\t15\t10")
    author.add("egos.0.skills", "Guns")
    author.type("60\n")
    author.add("egos")
    author.type("Gunner\t\tpr\n")
    assert author.cells("egos", "Lives in") == ["Fighter 1", "Rogue 1"]

    flexbot = saved(author)
    assert [(ego["name"], ego["role"]) for ego in flexbot["egos"]] == [("Pilot", "control"), ("Gunner", "privileged")]
    assert flexbot["egos"][0]["skills"] == {"guns": 60}
    assert flexbot["modules"][0] == {"id": "fighter", "catalogue": "fighter", "armor_addon": "light_combat"}
    totals = [each.text() for each in author.screen.preview.totals.children() if each.isWidgetType()]
    assert totals[:4] == ["DUR 70", "30 + 20 + 20", "WT 14", "70 ÷ 5"]


def test_an_ego_made_before_any_module_moves_into_the_first(edit):
    author = edit({"kind": "flexbot", "egos": [{"name": "Ana", "role": "control"}]})
    author.turn("Modules")
    author.click("Fighter")
    author.click("Rogue")
    assert author.value("egos.0.module") == "fighter"
