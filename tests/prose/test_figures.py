import pytest

from skyline_desktop.formats.prose.reading import read_ability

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
    assert [
        f"{roll['dice']} {roll['type']}" for roll in read_ability(text).fields.get("dnd5e", {}).get("damage", ())
    ] == damage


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
    assert read_ability(text).fields.get("dnd5e", {}) == figures
