"""Takes whatever the sentences offer, at random. Nothing on offer may make an error, and all of it can be undone."""

from random import Random

import pytest
from hypothesis import given
from PySide6.QtWidgets import QApplication, QMenu, QToolButton

from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.schema import schema_at
from skyline_desktop.ui.editor.edits import items_at, with_ids
from skyline_desktop.ui.editor.removing import remove_rows
from skyline_desktop.ui.editor.sentences.chips import ChoiceChip
from skyline_desktop.ui.editor.sentences.composing import compose
from skyline_desktop.ui.editor.sentences.offers import offers_for
from skyline_desktop.ui.editor.sentences.wording import as_data
from skyline_desktop.ui.editor.variant_changes import in_full
from tests.editor.test_sentences import HOUND, KNOCK_DOWN
from tests.statblocks.strategies import damaged_blocks, sparse_blocks

STEPS = 25
RICH = HOUND["actions"][0] | {"id": "maul", "title": "Maul", "recharge": 5, "outcomes": [KNOCK_DOWN]}
BLOCK = HOUND | {
    "cypher": {"level": 4},
    "actions": [RICH, *HOUND["actions"]],
    "variants": [{"id": "apex", "actions": [{"id": "maul"}], "components": [{"id": "heart"}]}],
}


def take_any(author, dice, button):
    author.mouse(button)
    top = menu = QApplication.activePopupWidget()
    while True:
        action = dice.choice([each for each in menu.actions() if not each.isSeparator()])
        menu = next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), None)
        if menu is None:
            top.hide()
            action.trigger()
            return


@pytest.mark.parametrize(
    "path",
    [("actions", 0), ("components", 2), ("variants", 0, "actions", 0), ("variants", 0, "components", 0)],
    ids=str,
)
def test_a_random_walk(edit, path):
    author, dice = edit(BLOCK), Random(1)
    edited, before = author.screen.edited, author.document
    author.screen.form.go_to((*path, "title"))
    rules = author.rules()
    for _ in range(STEPS):
        tools = [
            each for each in rules.findChildren(QToolButton) if each.isVisible() and "Add" in each.accessibleName()
        ]
        choices = [each for each in rules.chips.values() if isinstance(each, ChoiceChip) and each.count()]
        if choices and dice.random() < 0.3:
            chip = dice.choice(choices)
            chip.activated.emit(dice.randrange(chip.count()))
        else:
            take_any(author, dice, dice.choice([each for each in (*tools, rules.add_button) if each.isVisible()]))
        author.settle()
        assert [each.message for each in edited.problems if each.severity == "error"] == []
        if path[0] == "variants":
            # What the sentences show is what the variant comes to.
            field, shown = path[2], in_full(author.document, path)
            played = getattr(with_variant(edited.block, "apex"), field)
            (written,) = getattr(salvage_block({"kind": "machine", field: [shown]}), field)
            assert next(each for each in played if each.id == shown["id"]).model_dump() == written.model_dump()
            assert author.document[field] == before[field]
    edited.rewind_to(0)
    assert author.document is before


@given(damaged_blocks() | sparse_blocks)
def test_any_draft_can_be_worded_read_and_deleted_from(block):
    document = with_ids(as_document(block, "x"))
    for field in ("actions", "components"):
        schema = schema_at(document["kind"], (field, 0))
        for row, item in enumerate(items_at(document, (field,))[:3] if schema else ()):
            for sentence in compose(schema, item, frozenset({"5e"})):
                assert all(offer.opens for offer in offers_for(sentence, frozenset({"5e"}), lambda steps: {}))
            assert field == "components" or item is None or as_data(item, document) != item
            left = remove_rows(document, (field,), [row]).document
            assert len(items_at(left, (field,))) == len(document[field]) - 1
