import pytest

from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability, read_action, with_reading
from skyline_desktop.formats.prose.titles import read_title
from skyline_desktop.formats.prose.weapons import read_weapon

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
BLADE = {"dice": "1d8 + 3", "type": "slashing"}
POISON = {"dice": "2d8", "type": "poison"}
CON = {"ability": "con", "dc": 11}


def attack(key, manner="melee"):
    return {"id": key, "title": key.replace("-", " ").title(), "dnd5e": {"attack": manner, "to_hit": 4}}


NAMES = Names(
    {
        "title": "Tar Wyrm",
        "components": [{"id": "sac", "title": "Pitch Sac"}],
        "actions": [
            *map(attack, ("bite", "claw", "tail")),
            attack("hurl-tar", "ranged"),
            {"id": "roar", "title": "Dread Roar"},
        ],
    }
)


def read(text, **more):
    return read_ability(text, NAMES, **more).fields


def tick(text, **more):
    return {"kind": "circumstance", "text": text} | more


@pytest.mark.parametrize(
    ("rider", "outcomes"),
    [
        (
            ", and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage on a failed "
            "save, or half as much damage on a successful one.",
            [{"save": CON | {"half": True}, "damage": [POISON]}],
        ),
        (
            ". The target must succeed on a DC 11 Constitution saving throw or be poisoned for 1 minute. It can repeat "
            "the saving throw at the end of each of its turns, ending the effect on itself on a success.",
            [{"save": CON, "effect": {"title": "poisoned", "until": "target_turn_end", "rounds": 10, "save": CON}}],
        ),
        (
            ", and the target is grappled (escape DC 14). Until this grapple ends, the target is restrained.",
            [
                {"effect": {"title": each, "escape": {"ability": "str", "dc": 14}}}
                for each in ("grappled", "restrained")
            ],
        ),
        (
            ". If the target is a Large or smaller creature, it has the Prone condition.",
            [{"only_if": [{"kind": "target_size_at_most", "size": "large"}], "effect": {"title": "prone"}}],
        ),
        (
            ", and the target has the Blinded condition until the start of the wyrm's next turn.",
            [{"effect": {"title": "blinded", "until": "user_turn_start"}}],
        ),
        (
            " plus 7 (2d6) ongoing fire damage.",
            [{"effect": {"title": "burning", "ongoing": [{"dice": "2d6", "type": "fire"}]}}],
        ),
        (
            " plus 9 (2d8) poison damage if its fangs are wet.",
            [{"only_if": [tick("its fangs are wet")], "damage": [POISON]}],
        ),
        (
            " plus 9 (2d8) poison damage. A successful DC 11 Constitution saving throw halves the poison damage.",
            [{"save": CON | {"half": True}, "damage": [POISON]}],
        ),
    ],
)
def test_what_follows_a_hit_leaves_the_hit_alone(rider, outcomes):
    fields = read(HIT + rider)
    assert fields["dnd5e"] == {"attack": "melee", "to_hit": 5, "reach_feet": 5, "damage": [BLADE]}
    assert fields["outcomes"] == outcomes


def test_one_tick_chooses_two_hands_and_the_fire_comes_either_way():
    fields = read(f"{HIT}, or 8 (1d10 + 3) slashing damage if used with two hands, plus 3 (1d6) fire damage.")
    assert fields["dnd5e"]["damage"] == [{"dice": "1d6", "type": "fire"}]
    assert fields["outcomes"] == [
        {"only_if": [tick("it is used with two hands", unless=True)], "damage": [BLADE]},
        {"only_if": [tick("it is used with two hands")], "damage": [BLADE | {"dice": "1d10 + 3"}]},
    ]


@pytest.mark.parametrize(
    ("where", "area"),
    [
        ("in a 30-foot cone", {"shape": "cone", "feet": 30}),
        ("in a 60-foot line that is 10 feet wide", {"shape": "line", "feet": 60, "width_feet": 10}),
        ("in a 90-foot-long, 5-foot-wide Line", {"shape": "line", "feet": 90}),
        ("in a 15-foot Emanation originating from the wyrm", {"shape": "ring", "feet": 15}),
        ("within 10 ft. of the wyrm", {"shape": "ring", "feet": 10}),
        ("in a 20-foot-radius sphere", {"shape": "sphere", "feet": 20}),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "Each creature {} must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage on a failed save, "
        "or half as much damage on a successful one.",
        "Constitution Saving Throw: DC 11, each creature {}. Failure: 9 (2d8) Poison damage. Success: Half damage.",
        "Everyone {} takes 2d8 (9) poison damage, or half damage with a successful DC 11 Constitution saving throw.",
    ],
)
def test_areas_in_each_layout(layout, where, area):
    assert read(layout.format(where)) == {"area": area, "dnd5e": {"save": CON | {"half": True}, "damage": [POISON]}}


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("The wyrm makes three attacks: one with its bite and two with its claws.", ["bite", "claw", "claw"]),
        ("The wyrm can use its Dread Roar. It then makes two Claw attacks.", ["roar", "claw", "claw"]),
        ("The wyrm makes two melee attacks.", ["bite claw tail"] * 2),
        ("The wyrm makes two attacks, using Bite or Hurl Tar in any combination.", ["bite hurl-tar"] * 2),
        ("It makes two claw attacks or two hurl tar attacks.", ["claw hurl-tar"] * 2),
        ("It makes two claw attacks. It can replace one attack with a use of Dread Roar.", ["claw", "claw roar"]),
        ("It makes two melee attacks, only one of which can be a bite.", ["bite claw tail", "claw tail"]),
        (
            "It makes one bite attack and one tail attack. Alternatively, it can use Hurl Tar twice.",
            ["bite hurl-tar", "tail hurl-tar"],
        ),
        (
            "It makes two Claw attacks. If both hit, the target must make a DC 11 Constitution save or fall prone.",
            ["claw", "claw"],
        ),
    ],
)
def test_multiattack(text, steps):
    sequence = read(text, title="Multiattack")["sequence"]
    assert [" ".join(step["actions"]) for step in sequence for _ in range(step.get("times", 1))] == steps


def test_an_attack_that_depends_on_something_else_waits_for_a_tick():
    fields = read("It makes one claw attack. If that attack hits, it can make one bite attack.", title="Multiattack")
    assert fields["sequence"] == [{"actions": ["claw"]}]
    assert fields["outcomes"] == [{"on": "use", "only_if": [tick("that attack hits")], "action": "bite"}]


@pytest.mark.parametrize(
    ("kind", "text", "fields"),
    [
        (
            "trait",
            "The wyrm regains 10 hit points at the start of its turn if it has at least 1 hit point.",
            {"trigger": {"kind": "turn_start"}, "outcomes": [{"on": "use", "healing": {"dice": "10"}}]},
        ),
        (
            "trait",
            "If the wyrm fails a saving throw, it can choose to succeed instead.",
            {"trigger": {"kind": "fails_save"}},
        ),
        (
            "trait",
            "The wyrm has advantage on an attack roll against a creature if at least one of the wyrm's allies is "
            "within 5 feet of the creature and the ally isn't incapacitated.",
            {"modifiers": [{"kind": "advantage", "only_if": [{"kind": "ally_near_target"}]}]},
        ),
        (
            "reaction",
            "The wyrm adds 2 to its AC against one melee attack that would hit it.",
            {
                "trigger": {"kind": "attacked"},
                "only_if": [{"kind": "melee"}],
                "modifiers": [{"kind": "ac", "amount": 2}],
            },
        ),
        (
            "trait",
            "When the wyrm dies, each creature within 5 feet of it takes 9 (2d8) poison damage.",
            {"trigger": {"kind": "down"}, "area": {"shape": "ring", "feet": 5}, "dnd5e": {"damage": [POISON]}},
        ),
        ("legendary", "The wyrm makes a tail attack.", {"sequence": [{"actions": ["tail"]}]}),
        ("trait", "The wyrm sheds bright light in a 10-foot radius.", {}),
        ("trait", "The wyrm has advantage on Wisdom (Perception) checks that rely on smell.", {}),
    ],
)
def test_traits_and_reactions(kind, text, fields):
    assert read(text, kind=kind) == fields


def test_cypher_wording():
    text = "One character within long range must succeed on a Might defense roll or take 4 points of fire damage."
    assert read(text, system="cypher") == {
        "cypher": {"range": "long", "defense": "Might", "damage": 4, "damage_type": "fire"}
    }


def test_eclipse_phase_wording():
    weapon, total = read_weapon(
        "Shock Lance", "60, DV 2d10 + 2, SA/BF, Range 50, Ammo 30, Long. It must make a SOM Check or be stunned."
    )
    assert (total, weapon["dice"], weapon["type"], weapon["range_meters"], weapon["notes"]) == (
        60,
        "2d10 + 2",
        "energy",
        50,
        "Long",
    )
    assert weapon["outcomes"] == [{"save": {"ability": "con"}, "effect": {"title": "stunned"}}]


def test_limits_in_a_name():
    assert read_title("Spew (Recharge 5–6)") == {"title": "Spew", "recharge": 5}
    assert read_title("Coil (Costs 2 Actions; 3/Day)") == {"title": "Coil", "cost": 2, "uses": 3, "uses_per": "day"}


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (f"{HIT}.", []),
        (f"{HIT}. When raging, Melee Weapon Attack: +7 to hit. Hit: 9 (2d8) fire damage.", [("dice", "9 (2d8)")]),
        (f"{HIT}. It is then stunned for 1d4 rounds.", [("dice", "1d4")]),
        (f"{HIT} plus **3 (1d6)** fier damage.", [("type", "fier")]),
        (f"{HIT} plus 3 (1d6) fire or cold damage.", [("type", "or cold")]),
        (f"{HIT} plus 2 (1d4) Strength damage.", [("dice", "2 (1d4)")]),
        (f"{HIT}, and it must make a DC 11 saving throw or be poisoned.", [("dc", "DC 11")]),
        ("Impacto:  7 (1d8 + 3) de daño, salvación CD 12.", [("dice", "7 (1d8 + 3)"), ("dc", "CD 12")]),
    ],
)
def test_what_is_not_understood_is_pointed_out_where_it_stands(text, unread):
    reading = read_ability(text, NAMES)
    assert [(each.kind, text[slice(*each.span)]) for each in reading.unread] == unread
    assert not any("effect" in outcome for outcome in reading.fields.get("outcomes", ()) if "DC 11 sav" in text)


def test_a_version_1_action_keeps_only_the_words_that_data_cannot_say():
    text = "It jumps up to 40 feet first. The target must make a DC 16 Strength saving throw or fall prone. It howls."
    action = {"id": "smash", "dnd5e": {"to_hit": 6, "damage": [BLADE], "text": text}}
    assert with_reading(action, read_action(action, NAMES)) == {
        "id": "smash",
        "move": {"feet": 40, "manner": "jump"},
        "outcomes": [{"save": {"ability": "str", "dc": 16}, "effect": {"title": "prone"}}],
        "dnd5e": {"to_hit": 6, "damage": [BLADE], "text": "It howls."},
    }


def test_a_sneak_attack_waits_for_its_tick():
    when = "it hits a target and has advantage on the attack roll, or when the target is next to its ally"
    reading = read_ability(f"The wyrm deals an extra 9 (2d8) poison damage when {when}.", NAMES, kind="trait")
    assert reading.fields == {"trigger": {"kind": "hits"}, "outcomes": [{"only_if": [tick(when)], "damage": [POISON]}]}
    assert reading.unread == []


def test_damage_that_an_attack_includes_is_neither_rolled_twice_nor_listed():
    text = "When the wyrm hits with a weapon, it deals an extra 3 (1d6) fire damage (included in the attack)."
    reading = read_ability(text, NAMES, kind="trait")
    assert (reading.fields, reading.unread) == ({}, [])


def test_damage_that_comes_instead_is_not_added():
    fields = read(f"{HIT}. If its fangs are wet, this attack instead deals 9 (2d8) poison damage.")
    assert "damage" not in fields["dnd5e"]
    assert fields["outcomes"] == [
        {"only_if": [tick("its fangs are wet", unless=True)], "damage": [BLADE]},
        {"only_if": [tick("its fangs are wet")], "damage": [POISON]},
    ]


def test_the_items_of_a_list_do_not_all_strike_at_once():
    fields = read(
        "Each roar is louder than the last.\n"
        "First Roar. The target must succeed on a DC 11 Wisdom saving throw or be frightened.\n"
        "- Second Roar: Constitution Saving Throw: DC 11. Failure: 9 (2d8) Poison damage."
    )
    assert [(outcome["only_if"], outcome["save"]["ability"]) for outcome in fields["outcomes"]] == [
        ([tick("“First Roar” applies")], "wis"),
        ([tick("“Second Roar” applies")], "con"),
    ]


def test_a_reaction_that_strikes_back():
    text = "When a creature within 20 feet hits the wyrm with an attack, the wyrm makes one Tail attack against it."
    assert read(text, kind="reaction") == {
        "trigger": {"kind": "is_hit"},
        "only_if": [{"kind": "within", "feet": 20}],
        "outcomes": [{"action": "tail"}],
    }


def test_what_it_does_to_those_that_it_holds():
    held = [{"kind": "target_effect", "effect": "grappled"}]
    assert read(HIT.replace("one target", "one creature grappled by the wyrm"))["only_if"] == held
    reel = read("The wyrm pulls each creature grappled by it up to 25 feet straight toward it.")
    assert reel == {"outcomes": [{"only_if": held, "pull_feet": 25}]}


def test_moving_farther_each_round_is_no_damage_each_round():
    text = "The wyrm inflicts 1 additional point of damage and moves an immediate distance farther each round."
    assert read(text, kind="trait", system="cypher") == {
        "modifiers": [{"kind": "damage", "cypher": 1}, {"kind": "speed", "amount": 15}]
    }
