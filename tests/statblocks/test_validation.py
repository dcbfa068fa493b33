import copy
from contextlib import suppress

import pytest
from hypothesis import given
from jsonschema import Draft202012Validator

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import BlockError, parse_block, salvage_block
from skyline_desktop.statblocks.reading.documents import as_document, new_document, path_text, read_document, value_at
from skyline_desktop.statblocks.schema import published
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.statblocks.vocabulary import KINDS, SYSTEM_TITLES
from skyline_desktop.storage.library.rows import unfinished
from tests.statblocks.strategies import damaged_blocks, sparse_blocks

FLEXBOT = {
    "kind": "flexbot",
    "title": "Pair",
    "modules": [{"id": "a", "catalogue": "fighter"}, {"id": "b", "catalogue": "rogue"}],
    "egos": [{"name": "Ada", "module": "a", "role": "control"}, {"name": "Bo", "module": "b"}],
}
MACHINE = read_document(BESTIARY / "scrapper.machine.json")
CELL = next(position for position, part in enumerate(MACHINE["components"]) if part["title"] == "Power Cell")


def changed(block, path, value):
    block = copy.deepcopy(block)
    value_at(block, path[:-1])[path[-1]] = value
    return as_document(block, "x")


def test_sound_blocks_have_no_problems():
    assert find_problems(MACHINE) == find_problems(as_document(FLEXBOT, "x")) == []
    assert not unfinished(MACHINE)


@pytest.mark.parametrize(
    ("block", "path", "value", "severity", "words"),
    [
        (MACHINE, ("components", CELL, "kind"), "body", "error", "Power Cell › Kind: a machine has exactly one Body."),
        (MACHINE, ("components", CELL, "health_percent"), 120, "error", "Power Cell › Health %: should be at most 100"),
        (MACHINE, ("components", CELL, "health_percent"), None, "gap", "is not filled in"),
        (MACHINE, ("components", CELL, "explosion", "dice"), "2x8", "error", "“2x8” is not dice"),
        (MACHINE, ("components", CELL, "multipliers", "fire"), "9999/7", "error", "from 0 to 1,000"),
        (MACHINE, ("components", CELL, "loot"), {"title": "Wire"}, "error", "should be a list, not a group of fields"),
        (MACHINE, ("actions", 0, "needs"), ["tail"], "error", "there is no component “tail”"),
        (MACHINE, ("actions", 1, "id"), MACHINE["actions"][0]["id"], "error", "is used twice"),
        (MACHINE, ("dnd5e", "hit_points"), 50, "hint", "50 does not fit 8d8 + 8, which averages 44"),
        (MACHINE, ("dnd5e", "armour_class"), 11, "hint", "Did you mean “armor_class”?"),
        (MACHINE, ("size",), "vast", "error", "should be small, medium or large, not “vast”"),
        (MACHINE, ("title",), "  ", "gap", "Title: is not filled in"),
        (FLEXBOT, ("egos", 1, "role"), "control", "error", "Bo › Role: only one ego can be in control"),
        (FLEXBOT, ("egos", 1, "module"), "c", "error", "there is no module “c”"),
        (FLEXBOT, ("modules", 0, "death_rating"), 1, "error", "is less than its Durability"),
    ],
)
def test_each_problem_marks_its_field_in_an_authors_words(block, path, value, severity, words):
    document = changed(block, path, value)
    problem = find_problems(document)[0]
    assert (problem.severity, problem.path) == (severity, path)
    assert words in problem.message
    assert bool(unfinished(document)) == (severity != "hint")


def test_a_variant_may_not_bring_a_second_body():
    document = changed(MACHINE, ("variants", 1, "components"), [{"id": "more", "title": "More", "kind": "body"}])
    assert [path_text(problem.path) for problem in find_problems(document)] == ["variants[1].components[0].kind"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_block_has_gaps_and_no_errors(kind):
    assert {problem.severity for problem in find_problems(new_document(kind))} == {"gap"}


def test_a_faulty_value_is_not_also_called_a_gap():
    assert len(find_problems(changed(MACHINE, ("dnd5e", "armor_class"), "high"))) == 1


def test_salvage_keeps_what_is_sound_and_the_positions_in_lists():
    document = changed(changed(MACHINE, ("dnd5e", "armor_class"), "high"), ("components", 0), 7)
    with pytest.raises(BlockError, match=r"Scrapper: dnd5e\.armor_class"):
        parse_block(document)
    block = salvage_block(document)
    assert (block.dnd5e.armor_class, block.dnd5e.pool, block.components[CELL].title) == (None, 44, "Power Cell")
    assert document["components"][0] == 7


def test_text_that_is_no_unicode_does_not_hang_salvage():
    document = {"kind": "creature", "title": "\ud800", "multipliers": {"\ud800": "x"}, "\udc00": 1}
    assert salvage_block(document).kind == "creature"


def test_a_flood_of_problems_is_cut_short():
    problems = find_problems(changed(MACHINE, ("actions",), [{"uses": "x", "cost": "x", "recharge": "x"}] * 500))
    assert len(problems) == limits.PROBLEMS + 1
    assert "only its first 1,000" in problems[-1].message


@given(damaged_blocks() | sparse_blocks)
def test_any_json_can_be_tidied_checked_and_fought(block):
    before = copy.deepcopy(block)
    document = as_document(block, "x")
    assert as_document(document, "x") == document
    has_errors = any(problem.severity == "error" for problem in find_problems(document))
    model = salvage_block(document)
    assert has_errors or parse_block(document) == model
    for system in SYSTEM_TITLES:
        assert figures_of(model, system).body.max_hp >= 0
        for variant in getattr(model, "variants", ()):
            with suppress(SkylineError):
                assert figures_of(model, system, variant.id or variant.name).body.max_hp >= 0
    assert block == before


@given(damaged_blocks() | sparse_blocks)
def test_skipping_jsonschema_misses_nothing_that_the_published_schema_refuses(block):
    validator = Draft202012Validator(published(block["kind"]))
    for document in (block, as_document(block, "x")):
        refused = {tuple(error.absolute_path) for error in validator.iter_errors(document)}
        assert refused <= {problem.path for problem in find_problems(document) if problem.severity == "error"}


def test_items_without_a_title_are_named_as_the_editor_names_them():
    modules = [{"id": "module", "bot_size": "small"}, {"id": "module-2"}]
    flexbot = as_document(FLEXBOT | {"modules": modules, "egos": [{"module": "module", "role": "control"}]}, "x")
    places = [problem.message.partition(":")[0] for problem in find_problems(flexbot)]
    assert places == ["Bot 1 › Durability", "Module 1 › Durability", "Ego 1 › Name"]


@pytest.mark.parametrize(
    ("rules", "severity", "field"),
    [
        ({"damage": [{"dice": "1d6", "type": "fire"}]}, "gap", "to_hit"),
        ({"attack": "melee", "to_hit": 4}, "hint", "dice"),
    ],
)
def test_a_half_made_attack_has_one_problem(rules, severity, field):
    document = changed(MACHINE, ("actions",), [*MACHINE["actions"], {"title": "Nip", "dnd5e": rules}])
    assert [(problem.severity, problem.path[-1]) for problem in find_problems(document)] == [(severity, field)]


def test_too_many_modules_is_the_one_problem():
    modules = [{"id": f"m{number}", "catalogue": "rogue"} for number in range(limits.MODULES + 1)]
    (problem,) = find_problems({"kind": "flexbot", "modules": modules, "egos": [{"name": "Ada", "module": "m1"}]})
    assert problem.path == ("modules",)
