"""Stat blocks and the engine's records read keys, truths and numbers alike."""

import msgspec
import pytest

from skyline_desktop.formats.fights.typed_json import FieldError, converted
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import ReadError


class Record(msgspec.Struct):
    armor_class: int = 0
    player: bool = False


@pytest.mark.parametrize("key", ["Armor Class", "armor-class", " ARMOR_CLASS"])
@pytest.mark.parametrize(("truth", "meant"), [("On", True), ("yes", True), (1, True), ("off", False), ("No", False)])
def test_both_read_the_same(key, truth, meant):
    block = as_document({"Kind": "Creature", "Player": truth, "dnd5e": {key: "+15"}}, "block")
    record = converted({key: "+15", "Player": truth}, Record)
    assert (block["dnd5e"]["armor_class"], block["player"]) == (record.armor_class, record.player) == (15, meant)


@pytest.mark.parametrize("figure", ["2.000", "0,5", "50%"])
def test_neither_guesses(figure):
    assert as_document({"kind": "creature", "dnd5e": {"armor_class": figure}}, "")["dnd5e"]["armor_class"] == figure
    with pytest.raises(FieldError, match="whole number"):
        converted({"armor_class": figure}, Record)


def test_a_later_version_is_refused_however_its_key_is_spelled():
    with pytest.raises(ReadError, match="format version 9"):
        as_document({"kind": "creature", "Format Version": 9}, "block")
