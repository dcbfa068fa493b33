"""What goes from fight to fight, rests in each game, and the ledger."""

import pytest
from msgspec.structs import replace

from skyline_desktop.engine import amending, queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.ledger import parse_amounts
from skyline_desktop.play.campaigns.members import rewritten
from skyline_desktop.play.campaigns.records import AwardEntry
from skyline_desktop.play.campaigns.sheet import layout_of, text_at, with_text
from skyline_desktop.play.campaigns.words import row_of
from tests.campaigns.table import Table, character

USES = [{"title": per, "uses": 1, "uses_per": per} for per in ("encounter", "short_rest", "long_rest")]
TEB = character("Teb", level=4, dnd5e={"hit_points": 40, "abilities": {"con": 14}}, actions=USES)
VALA = character("Vala", dnd5e={"hit_points": 30})
KAY = character("Kay", level=2, cypher={"pools": {"might": 10, "speed": 12, "intellect": 9}})
ASH = character("Ash", ep2={"durability": 35, "pools": {"vigor": 3, "moxie": 2}})
RAT = do.Add(block={"kind": "creature", "title": "Rat", "dnd5e": {"hit_points": 1, "xp": 101}})


def hit(name, points):
    return do.Hit(name, {"fire": points})


def flexbot(name, *modules):
    return do.Add(name=name, modules=modules, side="party")


def test_only_lasting_conditions_and_uses_carry_and_each_rest_returns_its_own():
    table = Table("5e", TEB)
    table.play("one", do.NextTurn(), *(do.Spend("Teb", f"action:{each['title']}") for each in USES))
    table.play(
        "one",
        do.AddCondition("Teb", "prone"),
        do.AddCondition("Teb", "exhaustion 2"),
        do.AddCondition("Teb", "blinded", rounds=5),
    )
    assert [each.title for each in table.who("Teb").effects] == ["exhaustion 2"]
    assert set(table.who("Teb").spent) == {"action:short_rest", "action:long_rest"}
    table.rest("short")
    assert set(table.who("Teb").spent) == {"action:long_rest"}
    table.rest("long")
    assert (table.who("Teb").spent, [each.title for each in table.who("Teb").effects]) == ({}, ["exhaustion 1"])


@pytest.mark.parametrize(
    ("rounds", "damage", "afterwards"),
    [(None, 1, "debilitated"), (5, 1, "active"), (None, 10, "dead"), (5, 10, "dead")],
)
def test_a_step_down_the_damage_track_lasts_as_its_condition_does_unless_it_killed(rounds, damage, afterwards):
    table = Table("cypher", KAY)
    table.play("one", do.NextTurn(), do.AddCondition("Kay", "debilitated", rounds=rounds), hit("Kay", damage))
    assert queries.status(table.who("Kay")) == afterwards
    table.rest("long")
    kay = table.play("two", do.AddCondition("Kay", "dazed"), do.EndCondition("Kay", "dazed"))["Kay"]
    assert queries.status(kay) == afterwards


def test_hit_dice_add_constitution_and_half_return_overnight():
    table = Table("5e", TEB)
    table.play("one", hit("Teb", 35))
    table.rest("short", 5, 3, 1)
    assert (table.who("Teb").hp, table.who("Teb").spent) == (5 + 9 + 6, {"rest:Hit Dice": 3})
    table.rest("short", 8, 8)
    assert table.who("Teb").hp == 20 and "1 Hit Dice left" in str(table.course.stops[-1].problems)
    table.rest("long")
    assert (table.who("Teb").hp, table.who("Teb").spent) == (40, {"rest:Hit Dice": 1})


def test_the_dead_do_not_rest():
    table = Table("5e", TEB)
    table.play("one", hit("Teb", 99))
    table.rest("long")
    assert queries.status(table.who("Teb")) == "dead"


def test_three_recovery_rolls_and_then_ten_hours():
    table = Table("cypher", KAY)
    table.play("one", hit("Kay", 20))
    table.rest("short", 1)
    assert (queries.status(table.who("Kay")), queries.health(table.who("Kay")).left) == ("active", 11 + 3)
    for _ in range(3):
        table.rest("short", 1)
    assert queries.health(table.who("Kay")).left == 11 + 3 * 3
    table.rest("long", 6)
    assert (queries.health(table.who("Kay")).left, table.who("Kay").spent) == (28, {})


def test_two_short_recharges_and_a_long_one_mend_no_damage():
    def points():
        return sum(each.left for each in body_of(table.who("Ash")).pools(table.who("Ash")).values())

    table = Table("ep2", ASH)
    table.play("one", hit("Ash", 8), do.Spend("Ash", "pool:vigor", 3), do.Spend("Ash", "pool:moxie", 2))
    for _ in range(3):
        table.rest("short", 1)
    assert points() == 2
    table.rest("long")
    assert (points(), queries.health(table.who("Ash")).left) == (5, 27)


def test_a_flexbot_splits_and_joins_from_fight_to_fight():
    def modules(fight):
        return {name: [each.title for each in body.modules] for name, body in fight.items()}

    table = Table("ep2", flexbot("Team", "fighter", "rogue"), flexbot("Solo", "wizard"))
    table.play("one")
    table.play("two")
    table.play("one", do.Detach("Team", ("Rogue 1",)), do.Attach("Team", "Solo"))
    assert modules(table.play("two")) == {"Team": ["Fighter 1", "Wizard 1"], "Rogue 1": ["Rogue 1"]}
    table.play("one", do.Reset())
    assert modules(table.play("two")) == {"Team": ["Fighter 1", "Rogue 1"], "Solo": ["Wizard 1"]}


def test_members_go_by_id_and_one_who_flees_keeps_their_wounds():
    table = Table("5e", TEB, VALA)
    table.play(
        "one",
        do.Edit("Teb", name="Other"),
        do.Edit("Vala", name="Teb"),
        hit("Other", 5),
        hit("Teb", 7),
        do.Remove("Teb"),
    )
    assert {name: (each.hp, each.max_hp) for name, each in table.play("two").items()} == {
        "Other": (35, 40),
        "Teb": (23, 30),
    }


def test_one_who_is_left_out_stays_out_and_gets_no_share():
    table = Table("5e", TEB, VALA)
    table.play("one", hit("Vala", 3))
    table.play("two", do.Remove("Vala"))
    table.play("one", hit("Vala", 3))
    assert "Vala" not in table.play("two", RAT, hit("Rat", 1), do.RollLoot())
    assert (table.shares("XP"), table.who("Vala").hp) == (([101, 0], 0), 24)


def test_a_sheet_changed_while_preparing_survives_the_wounds_of_the_fight_before():
    table = Table("5e", VALA)
    table.play("one")
    table.play("two", do.Refit("Vala", VALA.block | {"dnd5e": {"hit_points": 36}}))
    table.play("one", hit("Vala", 10))
    assert (table.play("two")["Vala"].hp, table.play("two")["Vala"].max_hp) == (26, 36)


def test_the_latest_sheet_holds_wherever_it_was_written():
    table = Table("5e", VALA)
    table.play("one", hit("Vala", 10), do.Edit("Vala", max_hp=32))
    block = VALA.block | {"dnd5e": {"hit_points": 50}}
    table.campaign = rewritten(table.course, table.campaign.members[0], 0, block, None)
    assert table.who("Vala").max_hp == 50
    table.play("one", do.Undo())
    assert (table.who("Vala").hp, table.who("Vala").max_hp) == (40, 50)
    table.play("two", do.NextTurn(), do.Edit("Vala", max_hp=55))
    assert table.who("Vala").max_hp == 55


def test_an_amendment_changes_what_carries_and_a_fight_under_way_says_so():
    table = Table("5e", TEB)
    table.play("one", hit("Teb", 30), do.NextTurn())
    table.play("two", hit("Teb", 1))
    first = table.fights["one"]
    first.append(amending.amend(first, 1, (hit("Teb", 3),)).step)
    assert "Reset it" in row_of(table.course, 1).warning
    table.play("two", do.Reset())
    assert table.play("two")["Teb"].hp == 37


def test_loot_that_is_rolled_again_pays_once_and_is_shared_by_weight():
    table = Table("5e", TEB, VALA)
    table.play("one", RAT, hit("Rat", 1), do.RollLoot(), do.Edit("Rat", looted=False), do.RollLoot())
    assert table.shares("XP") == ([50, 50], 1)
    teb = table.campaign.members[0]
    table.campaign = table.campaign.with_entry(AwardEntry("given", (teb.id,), {"XP": 1}, from_left_over=True))
    assert table.shares("XP") == ([51, 50], 0)
    table.campaign = table.campaign.without_entry("given").with_member(replace(teb, shares=3))
    assert table.shares("XP") == ([75, 25], 1)


def test_awards_are_read_as_people_type_them():
    assert parse_amounts("1,200xp, −3 x wire; a bow,2 arrows", ["Wire"]) == {
        "XP": 1200,
        "Wire": -3,
        "A bow": 1,
        "Arrows": 2,
    }
    for text in ("200", "1.5 gold", "2,5 gold"):
        with pytest.raises(SkylineError, match="whole number"):
            parse_amounts(text)


@pytest.mark.parametrize(
    ("system", "member"),
    [("5e", VALA), ("cypher", KAY), ("ep2", ASH), ("ep2", flexbot("Team", "fighter", "rogue"))],
    ids=["5e", "cypher", "ep2", "flexbot"],
)
def test_every_field_of_a_sheet_takes_a_value_and_keeps_the_harm(system, member):
    texts = {
        "Morph": "synthmorph",
        "Range": "short",
        "Skill": "melee",
        "Type": "energy",
        "Hit Dice": "4d10",
        "AP": "yes",
        "Attacks with": "speed",
        "Paid from": "speed",
        **dict.fromkeys(("Might skill", "Speed skill", "Intellect skill"), "1"),
    }
    table = Table(system, member)
    name = table.campaign.members[0].name
    body = table.play("one", do.Hit(name, {"fire": 2}, ignores_armor=True))[name]
    layout = layout_of(body)
    fields = [field for _, group in layout.groups for field in group if field.label != "Name"]
    if layout.attacks:
        fields += [each._replace(path=(*layout.attacks.path, 0, *each.path)) for each in layout.attacks.columns]
    for field in fields:
        text = texts.get(field.label, "12")
        body = table.play("one", do.Refit(name, with_text(body, field, text)))[name]
        assert text_at(body, body.template.document, field.path) == text
    assert queries.health(body).full - queries.health(body).left == 2
    attacks = [*body.figures.actions, *(weapon for module in body.modules for weapon in module.figures.weapons)]
    assert not layout.attacks or [(each.title, each.roll) for each in attacks] == [("12", "attack")]
