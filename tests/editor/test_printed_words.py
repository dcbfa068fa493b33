"""An imported action prints its text and rolls its figures, and the two never disagree."""

import pytest

from skyline_desktop.analysis.balance.scaling import scaled
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.sheet.abilities import action_paragraphs
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.sentences.wording_offers import UpgradeOffer, WordingOffer
from tests.editor.author import CTRL, Key
from tests.editor.test_sentences import BITE, HOUND
from tests.editor.test_wording import BREATH, SAVE_OR_PRONE, offer

TOAD = """Bog Toad
Large monstrosity, unaligned
Armor Class 15
Hit Points 114 (12d10 + 48)
Speed 30 ft.
STR DEX CON INT WIS CHA
19 (+4) 12 (+1) 18 (+4) 7 (-2) 13 (+1) 9 (-1)
Challenge 7 (2,900 XP)
Regeneration. The toad regains 10 hit points at the start of its turn. If it takes fire damage, this trait doesn't \
function at the start of its next turn.
Actions
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (2d6) piercing damage plus 7 (2d6) poison damage.
Belch (Recharge 5-6). The toad exhales gas in a 30-foot cone. Each creature in that area must make a DC 15 \
Constitution saving throw, taking 28 (8d6) poison damage on a failed save, or half as much damage on a successful one.
Croak. One creature within 30 feet must succeed on a DC 13 Wisdom saving throw or be frightened for 1 minute. It can \
repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.
"""


@pytest.fixture
def toad(tmp_path):
    (tmp_path / "toad.txt").write_text(TOAD, encoding="utf-8")
    return import_file(tmp_path / "toad.txt").documents[0]


def row_of(document, title):
    return [each["title"] for each in document["actions"]].index(title)


def printed(author, title):
    block = author.screen.edited.block
    return " ".join(action_paragraphs(block, block.actions[row_of(author.document, title)], "5e"))


@pytest.mark.parametrize(
    ("title", "field", "typed", "old", "new"),
    [
        ("Bite", "dnd5e.damage.0.dice", "4d12+4", "7 (2d6) piercing", "30 (4d12 + 4) piercing"),
        ("Bite", "dnd5e.damage.1.dice", "3d6", "7 (2d6) poison", "10 (3d6) poison"),
        ("Bite", "dnd5e.damage.0.type", "fire", "piercing", "fire"),
        ("Bite", "dnd5e.to_hit", "11", "+7", "+11"),
        ("Belch", "dnd5e.save.dc", "17", "DC 15", "DC 17"),
        ("Belch", "area.feet", "80", "a 30-foot", "an 80-foot"),
        ("Regeneration", "outcomes.0.healing.dice", "25", "regains 10", "regains 25"),
    ],
)
def test_an_edited_figure_is_rewritten_where_it_stands(edit, toad, title, field, typed, old, new):
    author = edit(toad)
    before = printed(author, title)
    author.fill(f"actions.{row_of(toad, title)}.{field}", typed)
    assert printed(author, title) == before.replace(old, new) != before
    assert (offer(author, UpgradeOffer), offer(author, WordingOffer), author.problems()) == (None, None, [])
    author.screen.edited.undo()
    assert author.document == toad


def test_a_repeated_save_keeps_the_dc_that_the_text_gives_both(edit, toad):
    author, row = edit(toad), row_of(toad, "Croak")
    before = printed(author, "Croak")
    author.fill(f"actions.{row}.dnd5e.save.dc", "17")
    assert printed(author, "Croak") == before.replace("DC 13", "DC 17")
    assert author.value(f"actions.{row}.outcomes.0.effect.save.dc") == 17


def test_a_new_rule_is_printed_in_place_of_the_old_wording(edit, toad, workspace):
    author = edit(toad)
    author.turn("Actions")
    author.click_cell("actions", row_of(toad, "Bite"), "Title")
    author.add_rule("Ready-made", "Knock-down")
    assert printed(author, "Bite").count("7 (2d6) piercing") == printed(author, "Bite").count("knocked prone") == 1
    assert "The old wording of Bite no longer fits" in workspace.told[-1]


def test_the_figures_follow_the_text(edit, toad):
    author, path = edit(toad), f"actions.{row_of(toad, 'Bite')}"
    author.screen.form.go_to(("actions", row_of(toad, "Bite"), "dnd5e", "text"))
    author.press(Key.Key_End, CTRL)
    for _ in " plus 7 (2d6) poison damage.":
        author.press(Key.Key_Backspace)
    author.type(f". {SAVE_OR_PRONE}")
    assert author.value(f"{path}.dnd5e.damage") == [{"dice": "2d6", "type": "piercing"}]
    assert [each["effect"]["title"] for each in author.value(f"{path}.outcomes")] == ["prone"]
    assert printed(author, "Bite").endswith(SAVE_OR_PRONE)


def test_a_variants_figure_changes_only_the_variants_text(edit, toad):
    bite = toad["actions"][row_of(toad, "Bite")]
    author = edit(HOUND | {"actions": [bite], "variants": [{"id": "apex", "actions": [{"id": "bite"}]}]})
    author.fill("variants.0.actions.0.dnd5e.to_hit", "9")
    assert author.value("actions.0") == bite
    assert author.value("variants.0.actions.0.dnd5e.text") == bite["dnd5e"]["text"].replace("+7", "+9")


def test_taking_all_never_changes_a_stated_figure(edit):
    edited = {"id": "frost", "title": "Frost", "dnd5e": {"save": {"ability": "dex", "dc": 12}, "text": BREATH}}
    worded = [{"id": name, "title": name, "dnd5e": BITE | {"text": SAVE_OR_PRONE}} for name in ("bite", "claw")]
    author = edit(HOUND | {"actions": [*worded, edited]})
    author.turn("Actions")
    assert offer(author, UpgradeOffer).startswith("2 actions")
    author.click("Take all as rules")
    assert author.value("actions.2") == edited


def test_text_that_was_left_behind_in_a_file_draws_a_hint(toad):
    stale = with_value(toad, ("actions", row_of(toad, "Belch"), "dnd5e", "damage", 0, "dice"), "4d12")
    (problem,) = find_problems(stale)
    assert problem.message.endswith("prints 8d6, but a fight uses 4d12.")


def test_scaling_rewrites_a_fixed_figure(toad):
    result = scaled(toad, "5e", 13)
    regeneration = result["actions"][0]
    healed = regeneration["outcomes"][0]["healing"]["dice"]
    assert healed != "10"
    assert f"regains {healed} hit points" in regeneration["dnd5e"]["text"]
    assert find_problems(result) == []
