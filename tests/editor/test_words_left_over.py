"""What becomes of the words that rules can't say."""

import pytest

from skyline_desktop.formats.sheet.abilities import action_paragraphs, action_summary
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.ui.editor.sentences.wording import as_data
from skyline_desktop.ui.editor.sentences.wording_offers import WordingOffer
from tests.editor.test_sentences import BITE, HOUND
from tests.editor.test_wording import SAVE_OR_PRONE, offer

DRAIN = (
    "Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 17 (3d8 + 4) piercing damage, and the hound "
    "regains hit points equal to half the damage dealt."
)
GRAPPLE = "The target is grappled (escape DC 14)."
SQUEEZE = "While grappled, the target takes 7 (2d6) acid damage at the start of each of its turns and can't speak."


def printed(action, system="5e"):
    block = salvage_block(HOUND | {"actions": [action]})
    return " ".join(action_paragraphs(block, block.actions[0], system))


def test_wording_that_is_read_in_part_plays_and_prints_as_it_was_typed(edit):
    author = edit(HOUND)
    author.turn("Actions")
    author.add("actions", "Melee attack")
    author.type("Drain\n")
    author.fill("actions.1.description", DRAIN)
    author.settle()
    author.click("Take as rules")
    assert author.value("actions.1.dnd5e.damage.0.dice") == "3d8 + 4"
    assert printed(author.value("actions.1")) == DRAIN
    assert author.field("actions.1.dnd5e.text").toPlainText() == DRAIN
    assert offer(author, WordingOffer) is None


def test_such_wording_added_to_an_attack_prints_once_after_its_line(edit):
    author = edit(HOUND)
    author.turn("Actions")
    line = printed(author.value("actions.0"))
    author.fill("actions.0.description", f"{GRAPPLE} {SQUEEZE}")
    author.settle()
    author.click("Take as rules")
    assert printed(author.value("actions.0")) == f"{line} {GRAPPLE} {SQUEEZE}"
    assert author.value("actions.0.outcomes.0.effect.ongoing.0.dice") == "2d6"
    assert offer(author, WordingOffer) is None


def test_a_sentence_that_was_taken_in_part_is_not_taken_again():
    taken = as_data({"dnd5e": BITE | {"text": "It growls."}, "description": f"{GRAPPLE} {SQUEEZE}"}, HOUND)
    assert taken["description"] == SQUEEZE
    assert as_data(taken, HOUND) is None
    more = as_data(taken | {"description": f"{SQUEEZE} {SAVE_OR_PRONE}"}, HOUND)
    assert [each["effect"]["title"] for each in more["outcomes"]] == ["grappled", "prone"]
    assert more["description"] == SQUEEZE


@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_words_that_followed_the_rules_still_do(system):
    before, after = "The hound rears up.", "It then bounds off into the dark."
    rule = "Each creature within 10 feet must succeed on a DC 15 Strength saving throw or be knocked prone."
    taken = as_data({"description": f"{before} {rule} {after}"}, HOUND | {"cypher": {"level": 3}})
    assert printed(taken, system).startswith(f"{before} Each")
    assert printed(taken, system).endswith(f"prone. {after}")


def test_a_save_whose_result_is_only_words_prints_once():
    text = "The target must succeed on a DC 15 Constitution saving throw or forget its own name."
    assert printed(as_data({"dnd5e": BITE, "description": text}, HOUND)).count("DC 15") == 1


def test_conditions_that_share_a_save_are_summed_up_together():
    text = "The target must succeed on a DC 15 Constitution saving throw or be poisoned and paralyzed."
    block = salvage_block(HOUND | {"actions": [as_data({"dnd5e": BITE, "description": text}, HOUND)]})
    assert action_summary(block, block.actions[0], "5e").endswith(" · DC 15 CON or poisoned, paralyzed")


@pytest.mark.parametrize(
    ("kind", "typed", "limits"),
    [
        ("Legendary action", "Buffet (Costs 2 Actions)", {"cost": 2}),
        ("Other action", "Buffet (Recharge 5-6)", {"recharge": 5}),
        ("Reaction", "Buffet (3/Day)", {"uses": 3, "uses_per": "day"}),
        ("Other action", "Buffet (3 Speed points)", {"pool_cost": 3, "paid_from": "speed"}),
    ],
)
def test_limits_typed_after_a_title_become_rules(edit, kind, typed, limits):
    author = edit(HOUND)
    author.turn("Actions")
    author.add("actions", kind)
    author.type(f"{typed}\n")
    assert author.value("actions.1").items() >= ({"id": "buffet", "title": "Buffet"} | limits).items()
    assert author.cells("actions", "Title")[1] == "Buffet"


def test_other_brackets_stay_in_a_title(edit):
    author = edit(HOUND)
    author.fill("actions.0.title", "Bite (Hound Form Only)")
    assert author.value("actions.0.title") == "Bite (Hound Form Only)"
