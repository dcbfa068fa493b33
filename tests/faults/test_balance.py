"""The editor said nothing of a wrong challenge, credited changed figures to Skyline, and proposed frail bosses."""

from skyline_desktop.analysis.balance.hints import balance_hints
from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.model.commands import Add, Hit
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from tests.editor.conftest import edit, workspace  # noqa: F401


def test_a_sawtooth_raised_to_challenge_12_gets_a_hint_and_an_honest_credit(edit):  # noqa: F811
    author = edit(bundled_path("sawtooth"))
    original = author.document["credit"]
    author.fill("dnd5e.challenge", "12")
    assert author.value("dnd5e.hit_points") == 138
    (hint,) = [each for each in balance_hints(author.document, "5e") if each.path == ("dnd5e", "challenge")]
    assert "not the stated 12" in hint.message
    assert author.document["credit"].startswith("Adapted from Sawtooth, with changed figures")
    assert author.document["credit"].endswith(original)


def test_a_proposal_for_a_boss_with_nine_parts_is_not_ended_by_one_hit(edit):  # noqa: F811
    weak = [
        {"title": f"Core {n}", "health_percent": 30, "multipliers": {"all": 3}, "explosion": {"type": "fire"}}
        for n in range(4)
    ]
    plates = [{"title": f"Plate {n}", "health_percent": 10} for n in range(5)]
    bite = {"title": "Bite", "dnd5e": {"to_hit": 9, "damage": [{"dice": "6d10 + 6", "type": "piercing"}]}}
    author = edit(
        {
            "kind": "machine",
            "title": "Boss",
            "dnd5e": {"hit_points": 207, "armor_class": 17, "challenge": "10"},
            "components": [{"title": "Body", "kind": "body"}, *weak, *plates],
            "actions": [bite],
        }
    )
    author.turn("Cypher")
    author.click("Propose from 5E")
    assert author.value("cypher.health") > 15
    assert author.value("cypher.armor") > 0

    def falls(system, part, points):
        state = resolve(Encounter(system), Add(block=author.document)).state
        (boss,) = resolve(state, Hit("Boss", {"piercing": points}, part["title"])).state.combatants.values()
        return boss.hp == 0

    for part in weak + plates:
        assert not falls("5e", part, 13)
        assert not falls("cypher", part, 8)
