import pytest

from skyline_desktop.analysis.balance.hints import balance_hints
from skyline_desktop.analysis.balance.rating import rating_of, reason
from skyline_desktop.analysis.odds.chance import finish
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
        bundled("breach-team"),
        archer(),
    ],
)
def test_drafts_and_other_kinds_get_no_hints(document):
    assert balance_hints(document, "5e") == []


def test_an_explosion_that_ends_the_fight():
    found = hints(machine(part("Tank", 20, "30d8"), hp=90))
    assert "The explosion of Tank ends the fight" in found["components", 1]
    assert not hints(machine(part("Tank", 20, "4d8"), hp=90))


def test_one_area_spell_that_ends_the_fight():
    def rig(multipliers):
        return machine(*(part(f"Vent {n}", 30, multipliers=multipliers) for n in range(4)), hp=110, challenge="5")

    assert "One area spell of 28 cold damage ends the fight, through Vent 0" in hints(rig({"cold": 2}))["components",]
    assert ("components",) not in hints(rig({"all": 2}))


def rated(document, system="5e"):
    return finish(rating_of(document, system))


def test_the_stated_challenge_has_no_bearing_on_what_it_plays_like():
    ogre = bundled("ogre")
    honest = rated(ogre)
    ogre["dnd5e"]["challenge"] = "9"
    boastful = rated(ogre)
    assert honest.plays_like == boastful.plays_like
    assert abs(honest.plays_like - 2) <= 1
    assert (honest.is_far_off, boastful.is_far_off) == (False, True)
    assert "not the stated 9" in hints(ogre)["dnd5e", "challenge"]


def test_the_reason_tells_staying_power_from_damage():
    ogre = bundled("ogre")
    ogre["dnd5e"] |= {"hit_points": 240, "hit_dice": None}
    rating = rated(ogre)
    assert rating.lasts_like > 8 > rating.plays_like > rating.hits_like
    assert f"rounds, like challenge {rating.lasts_like}," in reason(rating)


def test_an_enemy_that_cannot_be_hurt_or_cannot_hurt_is_still_rated():
    wall = {"kind": "creature", "dnd5e": {"hit_points": 10, "armor_class": 10}, "multipliers": {"all": 0}}
    rating = finish(rating_of(wall, "5e", 2))
    assert rating.plays_like == 0
    assert "over 20 rounds" in reason(rating)
    assert "no attack that harms them" in reason(rating)


def test_an_explosion_past_counting_is_still_tried_on_average_dice():
    assert "The explosion of Tank" in hints(machine(part("Tank", 2, "1000d1000")))["components", 1]
