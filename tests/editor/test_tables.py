import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from skyline_desktop.statblocks.parts import ready_made_components
from skyline_desktop.storage.library.saved_parts import parts_folder, saved_parts
from skyline_desktop.ui.editor.tables.rows import rows_text
from tests.editor.author import CTRL, LEFT, PLAIN, Key


@pytest.fixture
def author(edit, scrapper):
    made = edit(scrapper)
    made.turn("Components")
    return made


def titles(author):
    return [component["title"] for component in author.document["components"]]


def needs(author):
    return {need for action in author.document["actions"] for need in action.get("needs", ())}


def drop(widget, mime, y):
    spot, copy = QPointF(20, y), Qt.DropAction.CopyAction
    QApplication.sendEvent(widget, QDragEnterEvent(spot, copy, mime, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(spot, copy, mime, LEFT, PLAIN))


def test_the_models_keep_qts_rules(author, qtmodeltester):
    author.click_cell("components", 1, "Title")
    for dotted in ("components", "components.1.multipliers"):
        qtmodeltester.check(author.table(dotted).rows)
    author.add("components.1.multipliers", "Fire")
    author.add("components", "Eye")
    author.press(Key.Key_Delete)
    assert titles(author) == ["Body", "Power Cell", "Radar"]
    assert author.value("components.1.multipliers") == {"lightning": 3, "fire": 2}


def test_renaming_a_component_keeps_its_actions_linked(author):
    author.fill("components.2.title", "Power Cell Guard")
    author.fill("components.1.id", "battery\t")
    assert needs(author) == {"battery", "power-cell-guard"}
    assert author.problems() == []
    author.turn("Actions")
    assert author.cells("actions", "Needs")[1] == "Power Cell Guard"


def test_every_ready_made_part_arrives_complete(author):
    for part in ready_made_components():
        author.add("components", part.title)
    assert author.problems() == []
    assert {"Power Cell 2", "Radar 2", "Armor Plate"} < set(titles(author))


def test_a_duplicate_gets_its_own_title_and_id(author):
    author.click_cell("components", 1, "Title")
    author.click("Duplicate: Components")
    author.click("Duplicate: Components")
    assert titles(author) == ["Body", "Power Cell", "Power Cell 2", "Power Cell 3", "Radar"]
    assert author.problems() == []


def test_rows_are_copied_between_blocks(author, edit):
    author.click_cell("components", 0, "Title")
    author.click_cell("components", 1, "Title", CTRL)
    author.press(Key.Key_C, CTRL)
    other = edit("machine")
    other.turn("Components")
    other.click("Paste: Components")
    assert [(each["title"], each["kind"]) for each in other.document["components"]] == [
        ("Body", "body"),
        ("Body 2", "other"),
        ("Power Cell", "cell"),
    ]
    assert other.value("components.2.explosion") == author.value("components.1.explosion")
    other.turn("Actions")
    other.click("Paste: Traits and actions")
    assert "actions" not in other.document


def test_rows_are_reordered_by_keys_and_by_dragging(author, monkeypatch):
    author.click_cell("components", 2, "Title")
    author.press(Key.Key_Up, CTRL)
    assert titles(author) == ["Body", "Radar", "Power Cell"]
    view = author.table("components").view
    # Only a drag that the window system runs has a source.
    monkeypatch.setattr(QDropEvent, "source", lambda _: view)
    drop(view.viewport(), view.rows.mimeData(view.selectedIndexes()), 2)
    assert titles(author) == ["Radar", "Body", "Power Cell"]
    assert view.selected_rows() == [0]


def test_modules_are_dropped_in_from_the_catalogue(edit):
    author = edit("flexbot")
    author.turn("Modules")
    table, mime = author.table("modules"), QMimeData()
    for target, name in ((table, "bard"), (table.view.viewport(), "wizard")):
        mime.setText(rows_text("modules", [{"catalogue": name}]))
        drop(target, mime, 2)
    assert author.cells("modules", "Title") == ["Wizard 1", "Bard 1"]


def test_weapons_and_shapes_come_from_the_catalogue_with_their_figures(edit):
    author = edit({"kind": "flexbot", "title": "Gunner", "modules": [{"catalogue": "fighter"}]})
    author.turn("Modules")
    author.turn("Weapons")
    author.add("modules.0.weapons", "Beam weapons", "Laser Pulser")
    author.turn("Shape")
    author.add("modules.0.shape_adjustments", "Gear", "Light Combat Armor")
    author.settle()
    printed = author.screen.preview.card.printed.toPlainText()
    assert "DV 2d10 + 2 energy, 100 m, SA/BF/FA, ammo 30, knockdown, long, two-handed" in printed
    assert author.value("modules.0.shape_adjustments.0.armor") == {"energy": 10, "kinetic": 8}


def test_escape_takes_back_a_cell_and_delete_in_a_cell_spares_the_row(author, scrapper):
    author.click_cell("components", 1, "Title")
    author.type("Oops")
    author.press(Key.Key_Delete)
    assert titles(author) == ["Body", "Oops", "Radar"]
    author.press(Key.Key_Escape)
    assert author.document == scrapper


def test_one_edit_fills_a_column_for_the_selected_rows(author):
    author.click_cell("components", 1, "Title")
    author.click_cell("components", 2, "Title", CTRL)
    author.click_cell("components", 1, "Health %")
    author.type("10\th\n")
    assert author.cells("components", "Health %") == ["100%", "10%", "10%"]
    assert author.cells("components", "Difficulty") == ["Normal", "Hard", "Hard"]


def test_a_multiplier_is_renamed_but_never_onto_another(author, workspace):
    author.click_cell("components", 1, "Title")
    author.add("components.1.multipliers", "Another…")
    author.type("Plasma\t0\n")
    author.click_cell("components.1.multipliers", 1, "Damage type")
    author.type("shock\n")
    assert author.value("components.1.multipliers") == {"lightning": 3, "plasma": 0}
    assert workspace.told == ["“lightning” is listed already."]


def test_saving_takes_in_a_cell_that_is_still_open(author):
    author.screen.form.go_to(("components", 0, "loot", 0, "id"))
    author.type("shards")
    author.screen.offers()["save"].run()
    assert '"id": "shards"' in author.screen.path().read_text(encoding="utf-8")


def test_a_saved_part_is_offered_in_other_blocks_despite_a_bad_file(author, edit, workspace):
    author.fill("components.1.title", "CON/Cell")
    author.click("Save for reuse: Components")
    author.click("Save for reuse: Components")
    (parts_folder("components") / "later.json").write_text('{"format_version": 3, "item": {}}')
    assert [part.title for part in saved_parts("components")[0]] == ["CON/Cell", "CON/Cell 2"]
    other = edit("machine")
    other.turn("Components")
    other.add("components", "CON/Cell")
    assert other.value("components.1.multipliers") == {"lightning": 3}
    assert "format version 3" in workspace.told[-1]


def test_a_full_list_refuses_more(edit, workspace):
    author = edit({"kind": "flexbot", "modules": [{"catalogue": "rogue"}] * 100})
    author.turn("Modules")
    author.click("Bard")
    assert len(author.document["modules"]) == 100
    assert workspace.told == ["Modules: the limit is 100."]


def test_a_table_shows_every_row_that_the_page_has_room_for(edit, scrapper):
    more = [{"title": f"Plate {number}", "health_percent": 5} for number in range(9)]
    author = edit(scrapper | {"components": scrapper["components"] + more})
    author.screen.resize(1280, 900)
    author.turn("Components")
    view = author.table("components").view
    assert view.verticalScrollBar().maximum() == 0
    author.screen.resize(1280, 560)
    author.settle()
    height = view.height()
    assert view.verticalScrollBar().maximum() > 0
    # Rows must not move under the pointer, whatever the selected one's form needs.
    author.click_cell("components", 1, "Title")
    author.settle()
    assert view.height() == height


def test_a_modules_grey_note_follows_the_selection(edit):
    author = edit({"kind": "flexbot", "modules": [{"catalogue": "fighter"}, {"catalogue": "rogue"}]})
    author.turn("Modules")
    author.click_cell("modules", 0, "Title")
    note = author.field("modules.0.notes")
    first, painted = note.placeholderText(), []

    class Painting(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.append(note.placeholderText())
            return False

    author.settle()
    note.viewport().installEventFilter(Painting(note))
    author.click_cell("modules", 1, "Title")
    author.settle()
    assert painted and painted[-1] == note.placeholderText() != first
