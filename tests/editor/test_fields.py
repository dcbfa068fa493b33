import pytest
from PySide6.QtWidgets import QLabel

from tests.editor.author import CTRL, Key


@pytest.mark.parametrize(
    ("dotted", "text", "stored"),
    [
        ("dnd5e.challenge", "0.5", "1/2"),
        ("dnd5e.challenge", "½", "1/2"),
        ("dnd5e.challenge", "1", "1"),
        ("dnd5e.hit_dice", "8 D 8+8", "8d8 + 8"),
        ("dnd5e.xp", "1,100", 1100),
        ("dnd5e.saves.dex", "−2", -2),
        ("dnd5e.resistances", "Shock, fire,", ["lightning", "fire"]),
        ("components.1.health_percent", "30 %", 30),
        ("components.1.multipliers.lightning", "1/3", "1/3"),
        ("components.1.multipliers.lightning", "½×", 0.5),
        ("tags", '"core, small", pack', ["core, small", "pack"]),
        ("title", "1984", "1984"),
        ("title", "Страж 番人", "Страж 番人"),
    ],
)
def test_figures_are_read_as_people_type_them(edit, scrapper, dotted, text, stored):
    author = edit(scrapper)
    author.fill(dotted, text)
    assert author.value(dotted) == stored


def test_what_is_not_understood_is_kept_marked_and_named(edit, scrapper):
    author = edit(scrapper)
    field = author.fill("dnd5e.armor_class", "tough")
    assert author.problems() == ["5E › Armor Class: should be a whole number, not “tough”."]
    assert (field.text(), field.property("problem")) == ("tough", "error")
    assert author.screen.form.problems.summary.text() == "1 error"
    author.fill("dnd5e.armor_class", "12")
    assert author.problems() == []
    assert not field.property("problem")


def test_derived_figures_show_and_can_be_overridden(edit):
    author = edit("machine")
    for dotted, text in (("hit_dice", "8d8+8"), ("challenge", "1/2"), ("abilities.wis", "15")):
        author.fill(f"dnd5e.{dotted}", text)
    author.screen.form.go_to(("dnd5e", "passive_perception"))
    author.settle()
    shown = [author.field(f"dnd5e.{name}").placeholderText() for name in ("hit_points", "xp", "modifiers.wis")]
    assert shown == ["44", "100", "+2"]
    author.fill("dnd5e.modifiers.wis", "+4")
    author.settle()
    assert author.field("dnd5e.passive_perception").placeholderText() == "14"
    author.fill("cypher.level", "4")
    author.settle()
    assert author.field("cypher.target").placeholderText() == "12"
    assert author.document["cypher"] == {"level": 4}


def test_a_stated_figure_that_only_repeats_its_source_follows_it(edit, scrapper):
    scrapper["dnd5e"] |= {"hit_points": 44, "xp": 999}
    author = edit(scrapper)
    author.fill("dnd5e.hit_dice", "10d8")
    author.fill("dnd5e.challenge", "2")
    author.fill("title", "Ripper")
    assert (author.screen.edited.block.dnd5e.pool, author.value("dnd5e.xp")) == (45, 999)
    assert "plural" not in author.document


def test_typing_is_one_step_of_undo_and_undo_shows_its_page(edit, scrapper):
    author = edit(scrapper)
    author.fill("title", "Ripper")
    author.fill("dnd5e.armor_class", "17")
    assert author.screen.offers()["undo"].text == "Undo: Change Armor Class"
    author.press(Key.Key_Z, CTRL)
    assert author.field("dnd5e.armor_class").text() == "11"
    author.press(Key.Key_Z, CTRL)
    assert author.field("title").text() == "Scrapper"
    assert author.document == scrapper
    author.screen.offers()["redo"].run()
    assert author.field("title").text() == "Ripper"


def test_clearing_a_systems_last_field_leaves_no_empty_side(edit):
    author = edit("machine")
    author.fill("dnd5e.speeds.fly", "30")
    author.fill("dnd5e.speeds.fly", "")
    assert "dnd5e" not in author.document
    assert not author.screen.is_modified()


def test_5e_figures_are_proposed_from_cypher_ones(edit):
    author = edit("machine")
    author.fill("cypher.level", "9\t\t44")
    author.turn("5E")
    author.click("Propose from Cypher")
    proposed = author.document["dnd5e"]
    assert (proposed["challenge"], proposed["armor_class"]) == ("15", 18)
    assert 180 < proposed["hit_points"] < 400


def test_a_variant_shows_what_it_inherits_and_stores_only_what_differs(edit, scrapper):
    author = edit(scrapper)
    author.screen.form.go_to(("variants", 1, "dnd5e", "armor_class"))
    assert author.field("variants.1.dnd5e.hit_points").placeholderText() == "66"
    author.turn("Components", author.table("variants"))
    author.add("variants.1.components", "Change", "Radar")
    assert author.cells("variants.1.components", "5E HP")[-1] == "33"
    author.screen.form.go_to(("variants", 1, "components", len(author.value("variants.1.components")) - 1, "removable"))
    author.press(Key.Key_Space)
    assert author.value("variants.1.components")[-1] == {"id": "radar", "removable": False}
    author.press(Key.Key_Space)
    assert author.value("variants.1.components")[-1] == {"id": "radar"}


def test_changing_one_armor_figure_keeps_the_catalogues_other(edit):
    author = edit({"kind": "flexbot", "modules": [{"catalogue": "fighter"}]})
    author.fill("modules.0.armor.energy", "12")
    assert author.value("modules.0.armor") == {"energy": 12, "kinetic": 4}
    author.fill("modules.0.armor.energy", "")
    assert author.value("modules.0.armor") is None


def test_giving_one_ego_control_takes_it_from_the_other(edit):
    author = edit({"kind": "flexbot", "egos": [{"name": "A", "role": "control"}, {"name": "B"}]})
    author.fill("egos.1.role", "i")
    assert [ego["role"] for ego in author.document["egos"]] == ["privileged", "control"]


def test_tab_goes_through_a_page_that_was_built_late(edit, scrapper):
    author = edit(scrapper)
    author.turn("Cypher")
    author.screen.form.tabs.bar.setFocus()
    author.type("\t\t\t\t")
    assert author.focus() is author.field("cypher.level")


def test_users_text_stays_text(edit, scrapper):
    author = edit(scrapper)
    author.fill("components.2.title", "<b>R&D</b>")
    author.fill("components.2.health_percent", "<i>")
    author.turn("Actions")
    assert author.problems() == ["<b>R&D</b> › Health %: should be a whole number, not “<i>”."]
    assert "<\u2060b>" in author.screen.form.problems.list.item(0).toolTip()
    author.add_rule("It needs a part", "<b>R&&D</b>")
    assert "It needs <b>R&D</b>" in author.sentences()
    author.turn("Components")
    assert all(
        each.textFormat().name == "PlainText" for each in author.screen.findChildren(QLabel) if "<" in each.text()
    )


@pytest.mark.parametrize("wrong", [5, "x", [7, None, []], {"a": [1]}, True])
@pytest.mark.parametrize("kind", ["machine", "flexbot", "creature"])
def test_every_page_shows_a_draft_with_values_of_the_wrong_kind(edit, kind, wrong):
    from skyline_desktop.statblocks.schema import expanded

    def spoiled(schema, depth):
        if depth and "properties" in schema:
            return {name: spoiled(inner, depth - 1) for name, inner in schema["properties"].items()}
        return [spoiled(schema["items"], depth)] if depth and "items" in schema else wrong

    for depth in (1, 2):
        author = edit(spoiled(expanded(kind), depth) | {"kind": kind, "format_version": 1})
        for problem in author.screen.edited.problems:
            assert author.screen.form.go_to(problem.path).isVisible()
        assert "error" in author.screen.form.problems.summary.text()


def test_the_books_own_notation_is_read_as_it_is_typed(edit, scrapper):
    author = edit(scrapper)
    author.fill("actions.0.recharge", "4-6\t")
    assert author.value("actions.0.recharge") == 4
    assert "It recharges on a roll of 4–6" in author.sentences()
    author = edit({"kind": "creature", "ep2": {"weapons": [{"title": "Rifle"}]}})
    author.fill("ep2.weapons.0.ammo", "45 + 1")
    assert author.value("ep2.weapons.0.ammo") == 46
