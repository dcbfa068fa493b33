"""The sentences that are made from an ability's data."""

import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.formats.emphasis import HTML, styled
from skyline_desktop.formats.sheet import build_sheet
from skyline_desktop.formats.sheet.abilities import action_paragraphs, action_rules, action_summary, weapon_paragraphs
from skyline_desktop.statblocks import ability_terms as terms
from skyline_desktop.statblocks.models.blocks import parse_block, salvage_block
from tests.formats.blocks import all_bundled

FIRE = [{"dice": "2d6", "type": "fire"}]
CON = {"ability": "con", "dc": 15}
BITE = {"attack": "melee", "to_hit": 5, "reach_feet": 5, "damage": FIRE}
BREATH = {"save": {"ability": "dex", "dc": 18, "half": True}, "damage": FIRE}
LINE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (2d6) fire damage"
DEFENSE = "One character within immediate range must succeed on a Speed defense roll or take 4 points of fire damage"
BURNING = {"title": "burning", "ongoing": FIRE, "until": "target_turn_end"}
WORDS_OF_5E = (
    r"\b(?:DC|AC|\d+.(?:feet|foot|ft)|saving throws?|hit points|(?:dis)?advantage|reactions?|to hit\b,|\d+d\d+)\b"
)


def serpent(action):
    parts = [
        {"id": "body", "kind": "body"},
        {"id": "plate", "title": "Plate", "removable": True, "weapon": {"action": "bite", "uses": 3}},
        {"id": "heart", "title": "Heart", "cover": {"parts": ["plate"], "ac": 5}},
    ]
    actions = [action, {"id": "bite", "title": "Bite", "dnd5e": BITE}]
    sides = {"cypher": {"level": 4}, "dnd5e": {"armor_class": 15, "hit_points": 40}}
    return parse_block({"kind": "machine", "title": "Serpent", "components": parts, "actions": actions} | sides)


def printed(action, system="5e"):
    block = serpent(action)
    return "\n".join(action_paragraphs(block, block.actions[0], system))


@pytest.mark.parametrize(
    ("action", "in_5e", "in_cypher"),
    [
        ({}, "", ""),
        (
            {"dnd5e": BITE, "outcomes": [{"save": {"ability": "str", "dc": 21}, "effect": {"title": "prone"}}]},
            f"{LINE}, and the target must succeed on a DC 21 Strength saving throw or be knocked prone.",
            f"{DEFENSE}. A character who fails must also succeed on a Might defense roll or be knocked prone.",
        ),
        (
            {"dnd5e": BREATH, "area": {"shape": "cone", "feet": 30}},
            "Each creature in a 30-foot cone must make a DC 18 Dexterity saving throw, taking 7 (2d6) fire damage on a "
            "failed save, or half as much damage on a successful one.",
            "Each character in a cone out to short range must succeed on a Speed defense roll or take 4 points of fire "
            "damage.",
        ),
        (
            {"dnd5e": BITE, "outcomes": [{"effect": BURNING, "only_in": "5e"}], "volley": {"one_target": True}},
            f"{LINE}, and the target is set on fire, taking 7 (2d6) fire damage at the start of its next turn. The "
            "serpent makes this attack twice, both against one creature.",
            f"{DEFENSE}. The serpent makes this attack twice, both against one character.",
        ),
        (
            {"sequence": [{"actions": ["bite"], "times": 2}], "cypher": {"damage": 3}},
            "The serpent makes two Bite attacks.",
            "The serpent makes two Bite attacks. Each attack inflicts 3 points of damage.",
        ),
        (
            {
                "kind": "trait",
                "trigger": {"kind": "health_at_most"},
                "outcomes": [{"effect": {"title": "second phase", "modifiers": [{"kind": "ac", "amount": 5}]}}],
            },
            "When the serpent is reduced to half its hit points or less, it enters its second phase. While in its "
            "second phase, it has a +5 bonus to AC.",
            "When the serpent is reduced to half its health or less, it enters its second phase. While in its second "
            "phase, attacks against it are hindered by two steps.",
        ),
        (
            {
                "kind": "reaction",
                "trigger": {"kind": "attacked"},
                "only_if": [{"kind": "melee"}, {"kind": "from_front"}],
                "modifiers": [{"kind": "ac", "amount": 2}],
                "needs": ["plate"],
            },
            "When the serpent is targeted by a melee attack from the front, it has a +2 bonus to AC against that "
            "attack. Needs the Plate.",
            "When the serpent is targeted by a melee attack from the front, that attack is hindered. Needs the Plate.",
        ),
        (
            {"area": {"shape": "ring", "feet": 10}, "zone": {"title": "ice", "outcomes": [{"damage": FIRE}]}},
            "The serpent leaves ice in the area within 10 feet of it. Each creature that ends its turn in the area "
            "takes 7 (2d6) fire damage.",
            "The serpent leaves ice in the area within immediate range of it. Each character who ends their turn in "
            "the area takes 2 points of fire damage.",
        ),
    ],
)
def test_each_game_has_its_own_idiom(action, in_5e, in_cypher):
    assert printed(action) == in_5e
    assert printed(action, "cypher") == in_cypher


def test_outcomes_with_one_save_share_a_sentence():
    outcomes = [{"save": CON, "effect": {"title": title, "save": CON}} for title in ("poisoned", "paralyzed")]
    assert printed({"dnd5e": BITE, "outcomes": outcomes}) == (
        f"{LINE}, and the target must succeed on a DC 15 Constitution saving throw or be poisoned and paralyzed. The "
        "target can repeat the saving throw at the end of each of its turns, ending the effect on a success."
    )


def test_what_an_attack_on_it_must_be_is_said_as_one_phrase():
    shield = {"kind": "disadvantage_against", "only_if": [{"kind": "ranged"}, {"kind": "from_front"}]}
    assert printed({"kind": "trait", "modifiers": [shield, {"kind": "damage", "cypher": 2}]}) == (
        "When the serpent is targeted by a ranged attack from the front, the attack roll has disadvantage."
    )


def test_a_multiattack_counts_only_its_attacks():
    steps = [{"actions": ["Roar"]}, {"actions": ["bite"]}, {"actions": ["bite"], "times": 2, "another_target": True}]
    assert printed({"sequence": steps}) == (
        "The serpent uses Roar and makes three attacks: one with its Bite and two with its Bite against another "
        "creature."
    )


def test_a_save_is_rolled_once_and_a_duration_said_once():
    minute = {"until": "round_end", "rounds": 10}
    outcomes = [{"save": CON, "effect": {"title": title} | minute} for title in ("poisoned", "blinded")]
    outcomes.append({"save": CON, "only_if": [{"kind": "target_size_at_most"}], "effect": {"title": "prone"}})
    assert printed({"dnd5e": BITE, "outcomes": outcomes}).endswith(
        "or be poisoned and blinded for 1 minute. On a failed save, if the target is Medium or smaller, it is knocked "
        "prone."
    )


def test_a_flexbots_action_has_its_dice_in_eclipse_phase():
    bot = parse_block({"kind": "flexbot", "actions": [{"dnd5e": BREATH | {"range_feet": 33}}]})
    assert action_rules(bot, bot.actions[0], "ep2") == (
        "One character within 10 meters must make a REF Check, taking DV 2d6 fire on a failure, or half on a success."
    )


def test_a_versatile_weapon():
    grips = [
        {"only_if": [{"text": "used with two hands", "unless": unless}], "damage": [{"dice": dice}]}
        for unless, dice in ((True, "1d8"), (False, "1d10"))
    ]
    assert printed({"dnd5e": BITE | {"damage": []}, "outcomes": grips}).endswith(
        "Hit: 4 (1d8) damage, or 5 (1d10) damage if used with two hands."
    )


def test_the_authors_words_are_added_unless_they_stand_alone():
    words = {"description": "Jaws snap.", "dnd5e": BITE | {"text": "It holds on.\nTightly."}}
    assert printed(words) == f"{LINE}. Jaws snap. It holds on.\nTightly."
    assert printed({"description": "It breathes.", "dnd5e": BREATH}).startswith("It breathes. One creature must")
    assert printed(words | {"dnd5e": words["dnd5e"] | {"verbatim": True}}) == "It holds on.\nTightly."


def test_an_outcomes_words_have_emphasis_and_a_name_has_none():
    block = serpent({"outcomes": [{"text": "It **sheds**."}], "sequence": [{"actions": ["*a*"]}]})
    assert styled(action_rules(block, block.actions[0], "5e"), HTML) == "The serpent uses *a*. It <b>sheds</b>."


def test_the_summary():
    block = serpent({"dnd5e": BREATH, "area": {"shape": "cone", "feet": 90}, "outcomes": [{"effect": BURNING}]})
    assert action_summary(block, block.actions[0], "5e") == "90-ft cone · DC 18 DEX · 2d6 · burns"
    assert action_summary(block, block.actions[0], "cypher") == "long cone · Speed defense · 4 points · burns"


def test_covers_and_torn_off_weapons():
    for system, shelter in (("5e", "it has a +5 bonus to AC"), ("cypher", "attacks against it are hindered by two")):
        plate, heart = build_sheet(serpent({}), system).section("components").entries
        assert "Once it is torn off, whoever holds it can use Bite three times." in plate.paragraphs[0]
        assert f"Until the Plate is destroyed or torn off, {shelter}" in heart.paragraphs[0]


def test_a_weapon_is_in_meters():
    weapon = {"dice": "2d10", "area": {"shape": "cone", "feet": 33}, "outcomes": [{"save": CON, "push_feet": 10}]}
    bot = parse_block({"kind": "flexbot", "modules": [{"weapons": [weapon]}]})
    assert weapon_paragraphs(bot, bot.modules[0].weapons[0]) == (
        "Guns, DV 2d10 kinetic. It strikes each character in a 10-meter cone. On a hit, the target must succeed on a "
        "SOM Check or be pushed 3 meters away.",
    )


def test_no_bundled_machine_has_5e_words_in_cypher():
    for block in (salvage_block(each) for each in all_bundled() if each["kind"] == "machine"):
        for section in build_sheet(block.model_copy(update={"notes": None}), "cypher").sections:
            lines = [section.title, *section.intro, *(" ".join((name, *text)) for name, text in section.entries)]
            assert [line for line in lines if re.search(rf"{WORDS_OF_5E}|Recharge|Reactions|/Day", line)] == []


def one_of(term):
    return st.sampled_from(get_args(term))


def some(strategy):
    return st.lists(strategy, max_size=2)


def record(**fields):
    return st.fixed_dictionaries({}, optional=fields)


parts, flags, feet = some(st.sampled_from(["plate", "heart", "gone"])), st.booleans(), st.sampled_from([0, 5, 80])
titles, few = st.sampled_from(["prone", "grappled", "burning", "rage", "on edge"]), st.integers(1, 10)
saves, amounts = record(ability=st.just("con"), dc=few, half=flags), some(record(dice=st.just("1d6"), cypher=few))
requirements = some(record(kind=one_of(terms.RequirementKind), unless=flags, parts=parts, effect=titles))
modifiers = some(
    record(
        kind=one_of(terms.ModifierKind), amount=st.integers(-9, 9), parts=parts, per_part=parts, only_if=requirements,
        factor=st.sampled_from([0, 0.5, 3]), conditions=some(titles), gait=one_of(terms.Gait),
    )
)  # fmt: skip
effects = record(
    title=titles, modifiers=modifiers, ongoing=amounts, until=one_of(terms.Until), rounds=few, save=saves, escape=saves,
    concentration=flags, needs=parts,
)  # fmt: skip
outcomes = some(
    record(
        on=one_of(terms.OutcomeMoment), to=st.sampled_from(["target", "self"]), only_if=requirements, save=saves,
        damage=amounts, healing=record(dice=st.just("4")), part=st.just("plate"), part_change=one_of(terms.PartChange),
        effect=effects, ends=titles, pull_feet=feet, action=st.just("bite"), arrival=record(rounds=few),
    )
)  # fmt: skip
areas = record(shape=one_of(terms.Shape), feet=feet, behind=flags)
actions = record(
    kind=one_of(terms.ActionKind), trigger=record(kind=one_of(terms.TriggerKind), parts=parts), only_if=requirements,
    dnd5e=st.sampled_from([BITE, BREATH, BITE | BREATH, {"targets": 2}]), area=areas, modifiers=modifiers,
    move=record(feet=feet, when=st.sampled_from(["before", "along", "after"]), provokes=flags), outcomes=outcomes,
    volley=record(shots=few, most_per_target=few), delay=one_of(terms.Delay), cooldown=record(only_if=requirements),
    zone=record(when=one_of(terms.ZoneMoment), holds_action=flags, once=flags, outcomes=outcomes, area=areas),
    sequence=some(record(actions=some(st.just("bite")), another_target=flags)), needs=parts,
)  # fmt: skip


@given(action=actions)
def test_any_ability_makes_whole_sentences_in_its_own_games_words(action):
    block = serpent(action)
    for system, foreign in (("5e", "eased|hindered|meter"), ("cypher", WORDS_OF_5E), ("ep2", r"\b(?:DC|feet|foot)\b")):
        text = action_rules(block, block.actions[0], system)
        assert not re.search(foreign, f"{text} {action_summary(block, block.actions[0], system)}")
        assert not re.search(r"None|False|_|  | [,.]|,[,.]|\.\.|^[a-z]|(?<!ft)\. [a-z]|[^.]$|\(\)", text)


def test_flavor_about_its_user_does_not_follow_the_target():
    assert printed({"description": "It lunges.", "dnd5e": BITE}) == f"It lunges. {LINE}."
    assert printed({"description": "It is knocked flat.", "dnd5e": BITE}) == f"{LINE}. It is knocked flat."


def test_steps_of_one_action_are_counted_together():
    block = serpent({"sequence": [{"actions": ["bite"], "times": 2}, {"actions": ["bite"]}]})
    assert action_rules(block, block.actions[0], "5e") == "The serpent makes three Bite attacks."
    assert action_summary(block, block.actions[0], "5e") == "Bite ×3"
    apart = {"sequence": [{"actions": ["bite"]}, {"actions": ["bite"], "another_target": True}]}
    assert "one with its Bite against another creature" in printed(apart)


@pytest.mark.parametrize(
    ("kind", "trigger", "summary"),
    [
        ("trait", {"kind": "health_at_most"}, "at half its hit points: enraged"),
        ("trait", {"kind": "part_lost", "parts": ["plate"]}, "when it loses its Plate: enraged"),
        ("trait", {"kind": "damaged", "types": ["fire"]}, "when it takes fire damage: enraged"),
        ("reaction", {"kind": "is_hit"}, "enraged"),
    ],
)
def test_a_traits_summary_names_its_trigger(kind, trigger, summary):
    block = serpent({"kind": kind, "trigger": trigger, "outcomes": [{"to": "self", "effect": {"title": "enraged"}}]})
    assert action_summary(block, block.actions[0], "5e") == summary


def test_a_triggered_summary_keeps_its_requirement_and_says_whose_damage_it_is():
    action = {"kind": "trait", "trigger": {"kind": "hits"}, "only_if": [{"text": "it has run"}]}
    block = serpent(action | {"outcomes": [{"part": "plate", "damage": FIRE}, {"to": "self", "damage": FIRE}]})
    summary = "when it hits with an attack: 2d6 to its Plate · takes 2d6 · if it has run"
    assert action_summary(block, block.actions[0], "5e") == summary


def test_a_summary_names_a_state_once():
    screened = {"effect": {"title": "screened"}}
    block = serpent({"area": {"shape": "ring", "feet": 10}, "outcomes": [screened, screened | {"on": "use"}]})
    assert action_summary(block, block.actions[0], "cypher") == "immediate ring · screened"


def test_a_cypher_player_rolls_to_attack():
    bow = {"title": "Bow", "cypher": {"damage": 4, "damage_type": "piercing", "range": "long"}}
    mira = parse_block({"kind": "creature", "title": "Mira", "player": True, "cypher": {}, "actions": [bow]})
    assert action_summary(mira, mira.actions[0], "cypher") == "long · attack roll · 4 points"
    assert action_rules(mira, mira.actions[0], "cypher") == (
        "Attack roll, long range, one target. Hit: 4 points of piercing damage."
    )


@pytest.mark.parametrize(
    ("title", "called"),
    [
        ("Ørn-Žižka, the Bell-Warden of the Deep", "Ørn-Žižka"),
        ("Grukk the Mighty", "Grukk"),
        ("Keeper of the Flame", "the keeper of the flame"),
        ("The Warden", "the warden"),
        ("Vampire, Bat Form", "the vampire"),
    ],
)
def test_a_proper_name_keeps_its_capitals(title, called):
    block = serpent({"kind": "reaction", "trigger": {"kind": "is_hit"}, "outcomes": [{"action": "bite"}]})
    said = action_rules(block.model_copy(update={"title": title}), block.actions[0], "5e")
    assert said == f"When an attack hits {called}, it makes one Bite attack against the attacker."


def test_the_target_is_named_where_it_could_be_the_user():
    small = {"only_if": [{"kind": "target_size_at_most"}], "save": CON, "effect": {"title": "prone"}}
    charge = {"kind": "trait", "trigger": {"kind": "hits"}, "only_if": [{"text": "it has run"}], "outcomes": [small]}
    assert "if it has run and the target is Medium or smaller, the target must succeed" in printed(charge)


@pytest.mark.parametrize(
    ("text", "intro"),
    [
        ("It may spend these.", "It has 3 legendary actions a round. It may spend these."),
        ("It can take three legendary actions.", "It can take three legendary actions."),
    ],
)
def test_legendary_actions_say_how_many(text, intro):
    side = {"legendary_actions": 3, "legendary_text": text}
    block = parse_block({"kind": "creature", "dnd5e": side, "actions": [{"title": "Roar", "kind": "legendary"}]})
    assert build_sheet(block).section("legendary").intro == (intro,)


def test_cypher_lines_read_as_sentences():
    parts = [
        {"id": "body", "kind": "body", "multipliers": {"lightning": 1, "fire": 2}},
        {"id": "ear", "title": "Ear", "accepts": ["thunder", "fire"], "multipliers": {"thunder": 3, "fire": 3}},
    ]
    side = {"level": 3, "movement": "short", "movement_notes": "Long when it charges"}
    sheet = build_sheet(parse_block({"kind": "machine", "cypher": side, "components": parts}), "cypher")
    assert (sheet.value("Movement"), sheet.value("Damage Multipliers")) == ("Short; long when it charges", "fire ×2")
    assert sheet.section("components").entries[0].paragraphs[0].endswith(". Takes only thunder or fire damage, at ×3.")
