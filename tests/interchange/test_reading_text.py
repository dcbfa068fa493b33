import pytest

from skyline_desktop.formats.fivetools.text import entries_text, untagged
from skyline_desktop.formats.monsters.lines import read_defenses, read_kind, read_senses, read_speeds
from skyline_desktop.formats.monsters.rolls import action_figures

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
SWORD = f"{HIT}7 (1d8 + 3) slashing damage"


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        (f"{SWORD}.", ["1d8 + 3 slashing"]),
        (f"{HIT}1 piercing damage.", ["1 piercing"]),
        (f"{HIT}1d6+2 Fire damage.", ["1d6 + 2 fire"]),
        (f"{HIT}1 (1d4 − 1) piercing damage.", ["1d4 - 1 piercing"]),
        (f"{HIT}6 (1 d6 + 3) piercing damage.", ["1d6 + 3 piercing"]),
        (f"{HIT}5 (1d4 + 3) piercing plus 10 (3d6) poison damage.", ["1d4 + 3 piercing", "3d6 poison"]),
        (f"{HIT}22 (Sd8) acid damage.", ["22 acid"]),
        (f"{HIT}15 (1d12 + 4 plus 1d8) slashing damage.", ["1d12 + 1d8 + 4 slashing"]),
        (f"{SWORD} plus 3 (1d6) lightning or thunder damage.", ["1d8 + 3 slashing", "1d6 lightning"]),
        (f"{SWORD}, or 8 (1d10 + 3) slashing damage if used with two hands.", ["1d8 + 3 slashing"]),
        (
            f"{SWORD}, or 8 (1d10 + 3) slashing damage if used with two hands, plus 3 (1d6) fire damage.",
            ["1d8 + 3 slashing", "1d6 fire"],
        ),
        (
            f"{HIT}7 (1d8 + 3) slashing, or 8 (1d10 + 3) if used with two hands, plus 3 (1d6) fire damage.",
            ["1d8 + 3 slashing", "1d6 fire"],
        ),
        (
            f"{SWORD} plus 3 (1d6) fire damage, or 8 (1d10 + 3) slashing damage plus 3 (1d6) fire damage if big.",
            ["1d8 + 3 slashing", "1d6 fire"],
        ),
        (f"{SWORD} plus 3 (1d6) fire damage if the blade is lit.", ["1d8 + 3 slashing"]),
        (f"{SWORD}. It takes 5 (1d10) fire damage at the start of each of its turns.", ["1d8 + 3 slashing"]),
        (f"{SWORD} and 5 (1d10) fire damage at the start of each of its turns.", ["1d8 + 3 slashing"]),
        (f"{HIT}The target is stuck, and takes 5 (2d4) acid damage at the start of each of its turns.", []),
        (f"{HIT}The target is netted. Dealing 5 slashing damage to the net frees it.", []),
        (f"{HIT}1d8 + PB piercing damage plus 1d4 poison damage.", []),
        ("Anything that touches it takes 5 (1d10) fire damage.", ["1d10 fire"]),
        ("If it takes 10 fire damage, it stops.", []),
    ],
)
def test_only_what_the_hit_deals_is_rolled(text, damage):
    assert [f"{roll['dice']} {roll['type']}" for roll in action_figures(text).get("damage", ())] == damage


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (
            "_Melee or Ranged Weapon Attack:_ −1 to hit, reach 5 ft. or range 20/60 ft., one target.",
            {"attack": "melee_or_ranged", "to_hit": -1, "reach_feet": 5, "range_feet": 20, "long_range_feet": 60},
        ),
        ("Ranged Attack Roll: +0, range 30 ft.", {"attack": "ranged", "to_hit": 0, "range_feet": 30}),
        ("It makes one melee attack. Spell save DC 13, +5 to hit with spell attacks.", {}),
        (
            "Dexterity Saving Throw: DC 12, one target. Failure: 7 (2d6) Fire damage. Success: Half damage.",
            {"save": {"ability": "dex", "dc": 12, "half": True}, "damage": [{"dice": "2d6", "type": "fire"}]},
        ),
        (
            "It must make a DC 11 Wisdom saving throw.\nOn a failed save, it takes 8 (2d6) psychic damage.",
            {"save": {"ability": "wis", "dc": 11}, "damage": [{"dice": "2d6", "type": "psychic", "average": 8}]},
        ),
        ("If it takes 30 damage or more in a turn, it must succeed on a DC 14 Constitution saving throw.", {}),
    ],
)
def test_figures_in_both_editions_wording(text, figures):
    assert action_figures(text) == figures


def test_a_save_after_a_hit_does_not_halve_the_hit():
    figures = action_figures(
        f"{SWORD}, and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage on a "
        "failed save, or half as much damage on a successful one."
    )
    assert figures["damage"] == [{"dice": "1d8 + 3", "type": "slashing"}]
    assert figures["save"] == {"ability": "con", "dc": 11}


PHYSICAL = ["bludgeoning", "piercing", "slashing"]


@pytest.mark.parametrize(
    ("line", "always", "conditional"),
    [
        ("acid, cold, and fire", ["acid", "cold", "fire"], []),
        ("—", [], []),
        ("cold, bludgeoning, piercing, and slashing from nonmagical attacks", ["cold"], [(PHYSICAL, "from nonm")]),
        ("Cold; Bludgeoning, Piercing and Slashing from mundane blows", ["cold"], [(PHYSICAL, "from mundane")]),
        ("non magical bludgeoning, piercing, and slashing (from a spell)", [], [(PHYSICAL, "if non magical (")]),
        ("fire, piercing from magic weapons", ["fire"], [(["piercing"], "from magic weapons")]),
        ("cold, and fire while raging", [], [(["cold", "fire"], "while raging")]),
        ("damage from spells", [], [([], "damage from spells")]),
    ],
)
def test_defenses(line, always, conditional):
    plain, found = read_defenses("resistance", [line])
    assert plain == always
    assert [each["types"] for each in found] == [types for types, _ in conditional]
    assert all(each["condition"].startswith(start) for each, (_, start) in zip(found, conditional, strict=True))


def test_other_lines():
    assert read_speeds("30 ft. (40 ft., climb 30 ft. as a bear), Fly 1,000 feet (hover)") == {
        "walk": 30, "fly": 1000, "hover": True, "note": "40 ft., climb 30 ft. as a bear",
    }  # fmt: skip
    assert read_senses("Darkvision 60 ft., tremorsense 1 mile; passive Perception 9") == {
        "senses": {"darkvision": 60, "note": "tremorsense 1 mile"}, "passive_perception": 9,
    }  # fmt: skip
    assert read_kind("Medium humanoid (human, shapechanger), any alignment") == {
        "size": "medium", "type": "humanoid", "subtype": "human, shapechanger", "alignment": "any alignment",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atk mw,rw} {@hit -1} {@h}{@damage 2d6|seven}", "Melee or Ranged Weapon Attack: -1 Hit: seven"),
        ("{@atkr m} {@hit 4}. {@actSave con} {@dc 9}", "Melee Attack Roll: +4. Constitution Saving Throw: DC 9"),
        ("{@i see {@spell light|PHB} and {@creature wolf||wolves}}", "see light and wolves"),
        ("Roar {@recharge}, {@chance 25}, {@filter beasts|bestiary|x=y}", "Roar (Recharge 6), 25 percent, beasts"),
        ("&#123;@b x&#125; &amp;lt; R&D&copy", "{@b x} &lt; R&D&copy"),
    ],
)
def test_tags(tagged, shown):
    assert untagged(tagged) == shown


def test_nested_entries():
    entries = [
        "Pick one.",
        {"type": "list", "items": [{"type": "item", "name": "Frost", "entry": "Cold."}, "Plain."]},
        {"type": "table", "colLabels": ["d2", "Mood"], "rows": [[1, "{@b Glum}"]]},
    ]
    assert entries_text(entries) == "Pick one.\nFrost. Cold.\nPlain.\nd2 | Mood\n1 | Glum"
