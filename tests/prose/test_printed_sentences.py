"""What the printer makes of an ability's data is read as data that prints the same."""

import json

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.sheet.abilities import action_rules
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import parse_block

KEPT = ("id", "title", "kind", "needs", "needs_mode")


def round_trips(system, side):
    for path in sorted(BESTIARY.glob("*.json")):
        document = json.loads(path.read_bytes())
        if side not in document:
            continue
        block, names = parse_block(document), Names(document)
        for stated, action in zip(document.get("actions", ()), block.actions, strict=True):
            if printed := action_rules(block, action, system):
                reading = read_ability(printed, names, title=action.name, kind=action.kind, system=system)
                again = Action.model_validate({name: stated[name] for name in KEPT if name in stated} | reading.fields)
                yield printed, action_rules(block, again, system), reading


def test_5e_sentences_come_back():
    results = list(round_trips("5e", "dnd5e"))
    assert sum(printed == again for printed, again, _ in results) >= 0.93 * len(results) > 200
    assert [printed for printed, _, reading in results if reading.unread] == []


def test_cypher_sentences_come_back():
    results = list(round_trips("cypher", "cypher"))
    assert sum(printed == again for printed, again, _ in results) >= 0.85 * len(results) > 200
