import pytest

from skyline_desktop.analysis.balance.hints import balance_hints
from tests.analysis.subjects import archer, bundled, machine, part


def hints(document, system="5e"):
    found = balance_hints(document, system)
    assert all(hint.severity == "hint" for hint in found)
    return {hint.path: hint.message for hint in found}


@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_a_part_with_nothing_to_offer_is_never_worth_aiming_at(system):
    found = hints(machine(part("Fin", 20, difficulty="hard"), hp=30), system)
    assert "Fin is never worth aiming at" in found["components", 1]


@pytest.mark.parametrize(
    ("extra", "actions"),
    [
        ({"multipliers": {"cold": 3}}, []),
        ({"multipliers": {"glitter": 3}}, []),
        ({"explosion": {"type": "fire"}}, []),
        ({"removable": True, "loot": [{"title": "Wire"}]}, []),
        ({}, [{"title": "Swim", "needs": ["fin"]}]),
    ],
)
def test_any_reason_to_aim_at_it_is_enough(extra, actions):
    assert not hints(machine(part("Fin", 20, difficulty="tricky", **extra), hp=60, actions=actions))


def test_a_part_that_ends_the_fight_in_one_ordinary_hit():
    assert (
        "One ordinary hit on Core" in hints(machine(part("Core", 40, multipliers={"all": 10}), hp=40))["components", 1]
    )
    tank = hints(machine(part("Tank", 2, "10d8"), hp=30))["components", 1]
    assert "One ordinary hit on Tank" in tank
    assert "A hit costs the machine up to the part's own health, so lower its Health %" in tank


def test_no_part_is_blamed_where_any_hit_would_do():
    assert not hints(machine(part("Tank", 2, "10d8"), hp=3))


def test_health_and_damage_far_from_the_bundled_machines():
    scrapper = bundled("scrapper")
    assert not hints(scrapper)
    scrapper["dnd5e"]["hit_points"] = 900
    scrapper["actions"][2]["dnd5e"]["damage"] = [{"dice": "20d8", "type": "fire"}]
    scrapper["cypher"]["health"] = 1
    assert "900, is high for challenge 1" in hints(scrapper)["dnd5e", "hit_points"]
    assert "90, is high" in hints(scrapper)["actions",]
    assert "1, is low for level 2" in hints(scrapper, "cypher")["cypher", "health"]


def test_paths_point_at_the_component_wherever_the_body_is_listed():
    rig = machine(part("Fin", 20, difficulty="hard"), hp=30)
    rig["components"].reverse()
    assert list(hints(rig)) == [("components", 0)]


@pytest.mark.parametrize(
    "document",
    [
        {"kind": "machine"},
        {"kind": "machine", "dnd5e": {"hit_points": "many"}, "components": [7]},
        machine(part("Tank", 2, "1000d1000")),
        bundled("breach-team"),
        archer(),
    ],
)
def test_drafts_and_other_kinds_get_no_hints(document):
    assert balance_hints(document, "5e") == []
