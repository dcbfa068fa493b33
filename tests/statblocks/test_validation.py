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


def machine_with(actions=(), components=(), variant=None):
    extra = {"actions": [*actions, *MACHINE["actions"]], "components": [*components, *MACHINE["components"]]}
    return as_document(MACHINE | extra | {"variants": [{"id": "apex"} | variant] if variant else []}, "x")


def trait(name, **fields):
    return {"id": name.lower(), "title": name, "description": "Words."} | fields


def plate(name, **fields):
    return {"id": name.lower(), "title": name, "health_percent": 10} | fields


def found(document):
    return [(each.severity, path_text(each.path), each.message.partition(": ")[2]) for each in find_problems(document)]


@pytest.mark.parametrize(
    ("fields", "severity", "place", "words"),
    [
        ({"trigger": {"kind": "part_lost", "parts": ["fin"]}}, "error", "trigger.parts", "no component “fin”"),
        ({"sequence": [{"actions": ["nip"]}]}, "error", "sequence[0].actions", "no action “nip”"),
        ({"sequence": [{"actions": ["roar"]}]}, "error", "sequence[0].actions", "Roar uses itself"),
        ({"sequence": [{}]}, "gap", "sequence[0].actions", "not filled in"),
        ({"outcomes": [{"action": "roar"}]}, "error", "outcomes[0].action", "Roar uses itself"),
        ({"outcomes": [{"effect": {"title": "a", "needs": ["fin"]}}]}, "error", "outcomes[0].effect.needs", "“fin”"),
        ({"outcomes": [{"effect": {}}]}, "gap", "outcomes[0].effect.title", "not filled in"),
        ({"outcomes": [{"on": "miss"}]}, "gap", "outcomes[0]", "nothing happens"),
        ({"outcomes": [{"part_change": "destroy"}]}, "gap", "outcomes[0].part", "not filled in"),
        ({"outcomes": [{"ends": "furious"}]}, "hint", "outcomes[0].ends", "nothing here ever gives “furious”"),
        ({"only_if": [{"kind": "target_effect", "effect": "pronee"}]}, "hint", "only_if[0].effect", "mean “prone”"),
        ({"only_if": [{"kind": "part_lost"}]}, "gap", "only_if[0].parts", "not filled in"),
        ({"area": {"shape": "cone"}}, "gap", "area.feet", "no size"),
        ({"zone": {"difficult": True}}, "gap", "area", "needs an area"),
        ({"modifiers": [{"kind": "ac"}]}, "gap", "modifiers[0].amount", "changes nothing"),
        ({"kind": "trait", "outcomes": [{"push_feet": 5}]}, "hint", "outcomes", "nothing sets this trait off"),
    ],
)
def test_an_abilitys_problem_has_its_place(fields, severity, place, words):
    (problem,) = found(machine_with([trait("Roar", **fields)]))
    assert problem[:2] == (severity, f"actions[0].{place}")
    assert words in problem[2]


def test_an_action_that_is_all_data_needs_no_words():
    rage = {"title": "Rage", "outcomes": [{"effect": {"title": "furious"}}], "trigger": {"kind": "action_used"}}
    calm = trait("Calm", outcomes=[{"ends": "Furious"}], trigger={"kind": "action_used", "actions": ["calm"]})
    assert found(machine_with([rage, calm])) == []


def test_a_loop_is_told_once_with_its_way_round():
    covers = [
        plate("A", cover={"parts": ["b"]}),
        plate("B", cover={"parts": ["c"]}),
        plate("C", cover={"parts": ["a"]}),
    ]
    ((severity, place, words),) = found(machine_with(components=covers, variant={"without_explosions": ["a"]}))
    assert (severity, place) == ("error", "components[1].cover.parts")
    assert words.endswith("B is covered by C, which is covered by A, which is covered by B.")


def test_a_variant_can_close_a_loop_or_open_one():
    actions = [trait("One", sequence=[{"actions": ["two"]}]), trait("Two")]
    closing = {"id": "two", "outcomes": [{"action": "one"}]}
    ((_, place, words),) = found(machine_with(actions, variant={"actions": [closing]}))
    assert place == "variants[0].actions[0].outcomes[0].action"
    assert words.endswith("Two uses One, which uses Two.")
    assert found(machine_with(actions, variant={"actions": [closing, {"id": "one", "sequence": []}]})) == []


@pytest.mark.parametrize(
    ("variant", "severity", "place"),
    [
        ({"without_components": ["fin"]}, "error", "without_components"),
        ({"without_components": ["body"]}, "error", "without_components"),
        ({"without_explosions": ["fin"]}, "error", "without_explosions"),
        ({"without_actions": ["zap"]}, "hint", "without_actions"),
        ({"without_components": ["gun"], "actions": [trait("New", needs=["gun"])]}, "error", "actions[0].needs"),
        ({"actions": [{"id": "zap", "area": {"shape": "line"}}]}, "gap", "actions[0].area.feet"),
    ],
)
def test_a_variants_problem_has_its_place(variant, severity, place):
    gun = plate("Gun", removable=True, weapon={"action": "zap"})
    (problem,) = found(machine_with([trait("Zap")], [gun], variant))
    assert problem[:2] == (severity, f"variants[0].{place}")


def test_a_flexbots_parts_are_its_modules():
    weapon = {"title": "Net", "dice": "1d6", "outcomes": [{"effect": {"title": "netted", "needs": ["A", "z"]}}]}
    document = changed(FLEXBOT, ("modules", 0, "weapons"), [weapon])
    assert found(document) == [("error", "modules[0].weapons[0].outcomes[0].effect.needs", "there is no module “z”.")]


def test_references_in_another_letter_case_are_tidied():
    zap = trait("Zap", trigger={"kind": "hits", "actions": "ZAP"}, modifiers=[{"kind": "uncover", "parts": [" Gun"]}])
    gun = plate("Gun", removable=True, weapon={"action": "Zap"})
    document = machine_with([zap], [gun], {"without_explosions": ["GUN"]})
    assert found(document) == []
    assert document["actions"][0]["trigger"]["actions"] == [document["components"][0]["weapon"]["action"]] == ["zap"]


@pytest.mark.parametrize(("typed", "meant"), [("5-6", 5), ("4–6", 4), ("Recharge 6", 6), ("(recharge 5 − 6)", 5)])
def test_a_recharge_is_read_as_the_books_print_it(typed, meant):
    assert changed(MACHINE, ("actions", 0, "recharge"), typed)["actions"][0]["recharge"] == meant


def test_a_recharge_that_stops_short_of_six_is_refused():
    assert found(changed(MACHINE, ("actions", 0, "recharge"), "4-5"))[0][:2] == ("error", "actions[0].recharge")


def test_ammo_counts_the_round_in_the_chamber():
    document = changed(FLEXBOT, ("modules", 0, "weapons"), [{"title": "Rifle", "dice": "2d10", "ammo": "45 + 1"}])
    assert document["modules"][0]["weapons"][0]["ammo"] == 46
