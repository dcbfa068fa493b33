"""The bundled 5E creatures against the SRD's figures, for those that the samples hold."""

import json
import re

import pytest

from skyline_desktop.formats.sheet.abilities import action_paragraphs
from skyline_desktop.statblocks.vocabulary import ABILITIES
from tests.bestiary.roster import FROM_THE_SRD, block


@pytest.fixture
def pairs(samples):
    monsters = json.loads((samples / "5e-database" / "5e-SRD-Monsters.json").read_bytes())
    found = [(block(theirs["index"]), theirs) for theirs in monsters if theirs["index"] in FROM_THE_SRD]
    assert len(found) >= 8
    return found


def test_they_keep_their_figures(pairs):
    for creature, theirs in pairs:
        ours = creature.dnd5e
        assert (ours.armor_class, ours.pool) == (theirs["armor_class"][0]["value"], theirs["hit_points"])
        assert (ours.experience, ours.passive) == (theirs["xp"], theirs["senses"]["passive_perception"])
        assert ours.abilities.model_dump() == {short: theirs[name.lower()] for short, name in ABILITIES.items()}


def test_their_attacks_print_the_same_numbers(pairs):
    def numbers(text):
        return set(re.findall(r"[0-9]+d[0-9]+|[0-9]+", text))

    for creature, theirs in pairs:
        for attack in (each for each in theirs["actions"] if "attack_bonus" in each):
            action = next(each for each in creature.actions if each.title == attack["name"])
            printed = " ".join(action_paragraphs(creature, action, "5e"))
            assert numbers(attack["desc"]) <= numbers(printed), (creature.title, action.title)
