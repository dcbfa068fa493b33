"""What the card shows, without a window."""

import json
import re

import pytest

from skyline_desktop.bundled import RESOURCES, bundled_path
from skyline_desktop.engine import queries
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.formats.sheet.in_play import BlockPrinter
from skyline_desktop.play.panels.card import card_of
from skyline_desktop.play.panels.card.rows import Ability, Button, Fact, Flow, Picture, Pips, Scores, Tick, spoken
from skyline_desktop.play.panels.order import order_row
from skyline_desktop.play.panels.standing import chip_tip, chips_of
from skyline_desktop.play.using import in_order_of_use

BESTIARY = [json.loads(path.read_bytes()) for path in sorted((RESOURCES / "bestiary").glob("*.json"))]
TEB = do.Add("Teb", hp=200, armor_class=10, player=True)


def add(block_id, **more):
    return do.Add(block=json.loads(bundled_path(block_id).read_bytes()), **more)


def after(state, *commands):
    return resolve_all(state, commands).state


def fight(*commands, system="5e"):
    return after(Encounter(system), *commands)


def who(state, name):
    return next(each for each in state.combatants.values() if each.name == name)


def card(state, name, **more):
    return card_of(state, who(state, name), BlockPrinter(state), **more)


def pieces(rows, kind):
    every = (piece for row in rows if isinstance(row, Flow | Ability) for piece in row.pieces)
    return {piece[0]: piece for piece in every if isinstance(piece, kind)}


def abilities(rows):
    return {row.title: row for row in rows if isinstance(row, Ability)}


def text(rows):
    return "\n".join(map(spoken, rows))


@pytest.mark.parametrize(("system", "side"), [("5e", "dnd5e"), ("cypher", "cypher"), ("ep2", "ep2")])
def test_every_bundled_card_numbers_its_actions_as_the_list_does(system, side):
    blocks = [each for each in BESTIARY if side in each or (side == "ep2" and each["kind"] == "flexbot")]
    assert len(blocks) > 5
    for block in blocks:
        state = fight(do.Add("It", block), system=system)
        rows = card(state, "It", with_picture=True)
        listed = [each.title for each in in_order_of_use(state, who(state, "It"))]
        numbered = [each for each in abilities(rows).values() if each.number]
        assert [listed[int(each.number) - 1] for each in numbered] == [each.title for each in numbered]
        assert all(each.summary or each.obstacle for each in numbered), block["title"]
        if system != "5e":
            assert not re.search(r"\b(AC|DC|[Ll]egendary|saving throw|hit points|\d to hit)\b", text(rows)), block[
                "title"
            ]


def test_a_lost_part_says_why_its_action_is_gone_and_is_named_by_the_picture():
    state = fight(add("thunderjaw"), do.Hit("Thunderjaw", {"force": 99}, "Laser Nexus", overrule=True))
    rows = card(state, "Thunderjaw", with_picture=True)
    sweep = abilities(rows)["Laser Sweep"]
    assert (sweep.look, sweep.obstacle, sweep.pieces) == ("lost", "needs Laser Nexus", ())
    assert [row.lost for row in rows if isinstance(row, Picture)] == [("Laser Nexus",)]


def test_a_condition_changes_the_figures_and_says_why():
    state = fight(add("thunderjaw"), do.AddCondition("Thunderjaw", "stunned"))
    rows = card(state, "Thunderjaw")
    assert pieces(rows, Fact)["Speed"] == Fact("Speed", "0", "Printed 50 ft; changed by stunned", True)
    assert abilities(rows)["Bite Attack"].obstacle == "stunned"
    dex = next(row for row in rows if isinstance(row, Scores)).scores[1]
    assert dex.is_changed and "stunned: it fails" in dex.tip


def test_a_weapon_has_the_skill_as_wounds_leave_it():
    state = fight(add("relay-spider", name="It"), system="ep2")
    whole, wounded = (
        abilities(card(each, "It"))["Pulse Laser (Sentry)"].summary
        for each in (state, after(state, do.Edit("It", wounds=2)))
    )
    rating = int(re.search(r"Guns (\d+)", whole)[1])
    assert wounded == f"80 m · Guns {rating - 10} · 2d10"


def test_what_waits_is_listed_under_its_moment():
    said = text(card(fight(add("thunderjaw")), "Thunderjaw")).partition("Waiting for its moment\n")[2]
    assert re.match(r"As another's turn ends\n\d+ · ", said)
    assert re.search(r"\nWhen .+\n\d+ · Disc Launcher - 360 Attack", said)


def test_every_pip_can_be_spent_and_regained():
    for block_id, system in (("thunderjaw", "5e"), ("thunderjaw", "cypher"), ("relay-spider", "ep2")):
        state = fight(add(block_id, name="It"), system=system)
        every = pieces(card(state, "It"), Pips)
        assert len(every) >= 3
        for label, pips in every.items():
            spent = after(state, pips.spend)
            now = pieces(card(spent, "It"), Pips)[label]
            assert (pips.regain, now.left) == (None, pips.left - 1)
            assert card(after(spent, now.regain), "It") == card(state, "It")


def test_a_torn_off_weapon_is_handed_over_and_handed_on():
    state = fight(
        add("thunderjaw"), TEB, do.Add("Mira", hp=9, player=True), do.Tear("Thunderjaw", "Left Disc Launcher")
    )
    state = after(state, pieces(card(state, "Thunderjaw"), Button)["Teb"].click)
    (held,) = abilities(card(state, "Teb")).values()
    assert "2d12+5" in held.summary and held.pieces[0].left == held.pieces[0].full
    assert "is with Teb" in text(card(state, "Thunderjaw"))
    state = after(state, pieces(card(state, "Teb"), Button)["Mira"].click)
    assert (len(who(state, "Teb").held), len(who(state, "Mira").held)) == (0, 1)


def test_a_lasting_circumstance_is_a_tick_that_changes_the_ac():
    only_if = [{"kind": "circumstance", "text": "it is dark", "lasting": True}]
    trait = {"title": "Shade", "kind": "trait", "only_if": only_if, "modifiers": [{"kind": "ac", "amount": 2}]}
    block = {"kind": "creature", "title": "Owl", "dnd5e": {"hit_points": 5, "armor_class": 11}, "actions": [trait]}
    state = fight(do.Add(block=block))
    rows = card(after(state, pieces(card(state, "Owl"), Tick)["It is dark"].click), "Owl")
    assert pieces(rows, Tick)["It is dark"].on
    assert pieces(rows, Fact)["AC"] == Fact("AC", "13", "Printed 11; Shade: +2", True)


def test_a_zone_is_listed_entered_and_ended():
    action = {"title": "Spill", "area": {"shape": "sphere", "feet": 10}, "zone": {"title": "oil", "rounds": 2}}
    block = {"kind": "creature", "title": "Vat", "dnd5e": {"hit_points": 5}, "actions": [action]}
    state = fight(do.Add(block=block), TEB, do.Initiative(), do.NextTurn(), do.Use("Vat", "Spill", at=(0, 0)))
    state = after(state, pieces(card(state, "Vat", other=who(state, "Teb")), Button)["Teb enters"].click)
    rows = card(state, "Vat")
    assert "Oil · stays until" in text(rows) and "In it: Teb" in text(rows)
    assert "Oil ·" not in text(card(after(state, pieces(rows, Button)["End"].click), "Vat"))


def test_a_chip_tells_an_effects_own_rules_and_its_end():
    state = fight(add("thunderjaw"), TEB, do.Initiative(), do.NextTurn())
    state = after(state, do.Use("Thunderjaw", "Laser Sweep", target="Teb", faces={"save": 1}))
    (chip,) = chips_of(who(state, "Teb"), state)
    assert chip_tip(chip).startswith("Burning until")
    assert "It takes 2d12 + 5 fire at the start" in chip.meaning and "From Thunderjaw." in chip.meaning
    assert chips_of(who(ended := after(state, chip.ends), "Teb"), ended) == ()


def test_an_effects_modifiers_are_printed_by_the_block_that_caused_it():
    outcome = {"on": "use", "to": "self", "effect": {"title": "braced", "modifiers": [{"kind": "ac", "amount": 3}]}}
    block = {
        "kind": "creature",
        "title": "Crab",
        "dnd5e": {"hit_points": 5},
        "actions": [{"title": "Brace", "outcomes": [outcome]}],
    }
    state = fight(do.Add(block=block), do.Use("Crab", "Brace"))
    assert "+3 bonus to AC" in BlockPrinter(state).modifiers(who(state, "Crab").effects[0])


def test_a_row_has_the_name_that_the_players_know():
    state = fight(add("watcher", count=2, hidden=True), do.Edit("Watcher 2", hidden=False))
    seen = who(state, "Watcher 2")
    assert seen.shown_as and order_row(seen, seen, state).remarks == f"“{seen.shown_as}” to the players"


def test_the_dead_show_only_conditions_in_the_gms_own_words():
    history = History(Encounter("5e"))
    for command in (TEB, do.AddCondition("Teb", "poisoned"), do.AddCondition("Teb", "has the key")):
        history.do(command)
    history.do(do.Hit("Teb", {"fire": 900}))
    teb = who(history.state, "Teb")
    assert queries.status(teb) == "dead"
    assert [chip.title for chip in chips_of(teb, history.state)] == ["has the key"]
