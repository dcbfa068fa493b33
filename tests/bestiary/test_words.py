"""What the bundled blocks still say only in words, and how they read in Cypher."""

import re

import pytest

from skyline_desktop.formats.sheet.abilities import action_paragraphs
from skyline_desktop.statblocks.validation.abilities import has_rules
from tests.bestiary.roster import CREATURES, CYPHER_ONLY, EVERYONE, FLEXBOTS, FROM_THE_SRD, MACHINES, block

# Each has a rule in words, which the tracker shows and the GM applies.
LEFT_TO_THE_GM = {
    ("fire-bellowback", "Leaking"),
    ("giant-spider", "Bite"),
    ("giant-spider", "Web"),
    ("glinthawk", "Salvage"),
    ("goblin", "Nimble Escape"),
    ("ravager", "Jumping Jaw Smash"),
    ("rockbreaker", "Feels Every Step"),
    ("sawtooth", "Marked Prey"),
    ("scrapper", "Radar Ping"),
    ("shell-walker", "Homing Shock Blast"),
    ("stalker", "Cloak"),
    ("stalker", "Mine Launch"),
    ("thunderjaw", "Disc Launcher - Homing"),
    ("troll", "Hard to Kill"),
}
# Their words say only where the token goes, which way it faces, or whom to untick.
A_TOKEN_OR_A_TICK = {
    ("behemoth", "Quake Smash"),
    ("broadhead", "Spin Kick"),
    ("charger", "Committed"),
    ("charger", "Spin Kick"),
    ("glinthawk", "Flight"),
    ("grazer", "Hind Leg Kick"),
    ("lancehorn", "Leaping Front Kick"),
    ("lancehorn", "Leaping Horn Stab"),
    ("rockbreaker", "Leaping Crush"),
    ("rockbreaker", "Shark Bite"),
    ("scorcher", "Ignition Boost"),
    ("shell-walker", "Porter"),
    ("stormbird", "Thunder Clash"),
}
BEFORE_THE_FIGHT = {
    ("brown-bear", "Keen Smell"),
    ("dire-wolf", "Keen Hearing and Smell"),
    ("giant-rat", "Keen Smell"),
    ("giant-spider", "At Home in the Web"),
    ("grazer", "Close Herd"),
    ("troll", "Keen Smell"),
    ("watcher", "Lookout"),
    ("wolf", "Keen Hearing and Smell"),
}
# These name a rule that is held elsewhere: the Furnace Heart's cover, and Cannon Burst's cooldown.
HELD_ELSEWHERE = {("fireclaw", "Behind the Slab"), ("ravager", "Cooled Barrels")}

BOOKKEEPING = re.compile(r"\b(set|mark|track|note|repair|subtract|remove|count)\b (the|a|its|three)\b", re.IGNORECASE)
DND5E_WORDS = re.compile(
    r"\b(DC|AC|saving throws?|saves?|hit points?|\d+[- ]f(ee|oo)t|ft|\d+d\d+|(dis)?advantage|bonus action"
    r"|reactions?|opportunity|legendary|challenge|Medium|difficult terrain|obscured"
    r"|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|poisoned|restrained)\b"
)


def rules_in_words(action):
    outcomes = action.outcomes + (action.zone.outcomes if action.zone else ())
    return [each.text for each in (action.dnd5e, action.cypher, *outcomes) if each and each.text]


def runs(action):
    strikes = (action.dnd5e and action.dnd5e.damage) or (action.cypher and action.cypher.defense)
    return bool(strikes or has_rules(action)) and not rules_in_words(action)


def actions_of(block_ids):
    return {(each, action.title): action for each in block_ids for action in block(each).actions}


def test_every_ability_that_is_not_all_data_is_listed():
    not_data = {name for name, action in actions_of(EVERYONE).items() if not runs(action)}
    assert not_data == LEFT_TO_THE_GM | A_TOKEN_OR_A_TICK | BEFORE_THE_FIGHT | HELD_ELSEWHERE


@pytest.mark.parametrize("block_ids", [MACHINES + FLEXBOTS, EVERYONE], ids=["machines and flexbots", "everyone"])
def test_at_least_95_in_100_leave_the_gm_only_a_tick_or_a_token(block_ids):
    in_a_fight = actions_of(block_ids).keys() - BEFORE_THE_FIGHT - HELD_ELSEWHERE
    assert len(in_a_fight - LEFT_TO_THE_GM) >= 0.95 * len(in_a_fight)


def test_no_text_asks_for_bookkeeping():
    texts = [text for action in actions_of(EVERYONE).values() for text in rules_in_words(action)]
    texts += [component.notes or "" for each in MACHINES for component in block(each).components]
    assert [text for text in texts if BOOKKEEPING.search(text)] == []


@pytest.mark.parametrize("block_id", MACHINES + FROM_THE_SRD + CYPHER_ONLY)
def test_no_5e_wording_is_printed_in_cypher(block_id):
    subject = block(block_id)
    texts = [text for action in subject.actions for text in action_paragraphs(subject, action, "cypher")]
    if block_id not in CREATURES:
        texts += [component.notes or "" for component in subject.components]
    assert [text for text in texts if DND5E_WORDS.search(text)] == []
