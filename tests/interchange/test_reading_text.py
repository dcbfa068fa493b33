import pytest

from skyline_desktop.formats.fivetools.text import entries_text, untagged
from skyline_desktop.formats.monsters.lines import read_defenses, read_kind, read_senses, read_speeds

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
        ("{@i see {@spell light|PHB} and {@creature wolf||wolves}}", "*see light and wolves*"),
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
    assert entries_text(entries) == "Pick one.\nFrost. Cold.\nPlain.\nd2 | Mood\n1 | **Glum**"
