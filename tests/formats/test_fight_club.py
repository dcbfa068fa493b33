import re
from xml.etree import ElementTree

import pytest

from tests.formats.blocks import all_bundled, bundled, exported

LAIR = {"title": "Tremor", "kind": "lair", "description": "The floor shakes."}


def monsters(*documents):
    return ElementTree.fromstring(exported("fight-club", *documents)).findall("monster")


def entries(monster, tag):
    return {entry.findtext("name"): entry for entry in monster.findall(tag)}


def test_a_machine():
    (monster,) = monsters(bundled("thunderjaw"))
    figures = {tag: monster.findtext(tag) for tag in ("size", "ac", "hp", "save", "cr", "passive")}
    assert figures == {
        "size": "H", "ac": "18 (heavy plating)", "hp": "303 (24d12+147)", "save": "Str +13, Con +11, Wis +8",
        "cr": "16", "passive": "18",
    }  # fmt: skip
    stomp = entries(monster, "action")["Foot Stomp"]
    assert stomp.findtext("attack") == "Foot Stomp|+13|7d12"
    assert "DC 21 Strength saving throw" in stomp.findtext("text")
    traits = entries(monster, "trait")
    assert traits["Redundant Minds (2/Day)"].findtext("recharge") == "2/DAY"
    assert "Component: Heart" in traits


def test_every_roll_has_the_apps_form():
    machines = [block for block in all_bundled() if block["kind"] == "machine"]
    rolls = [attack.text for monster in monsters(*machines) for attack in monster.iter("attack")]
    assert len(rolls) > 200
    assert [roll for roll in rolls if not re.fullmatch(r"[^|]+\|([+-]\d+)?\|(\d+(d\d+)?([+-](?=\d))?)*", roll)] == []


def test_text_stays_text_and_namesakes_are_told_apart():
    title = "<b>A|B</b> &amp; ]]>\x01"
    block = {"kind": "creature", "title": title, "dnd5e": {}, "actions": [{"title": title, "dnd5e": {"to_hit": 1}}]}
    first, second = monsters(block, block)
    assert (first.findtext("name"), second.findtext("name")) == (title[:-1], f"{title[:-1]} 2")
    assert first.findtext("action/attack").count("|") == 2


@pytest.mark.parametrize("name", ["fight-club", "5etools", "improved-initiative", "obsidian", "foundry", "csv"])
def test_a_lair_action_has_a_place_in_every_format(name):
    assert b"The floor shakes." in exported(name, bundled("watcher") | {"actions": [LAIR]})
