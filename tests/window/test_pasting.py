"""A GM copies a stat block out of a PDF, and fights it."""

import shutil
import subprocess

import pytest
from PySide6.QtGui import QGuiApplication, QPdfWriter, QTextCursor, QTextDocument

from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.folders import library_folder
from skyline_desktop.ui.importing.review_window import ReviewWindow
from tests.interchange.texts import HOUND, MOTH

PAGE = """<table width="330"><tr><td style="font: 9pt serif">
<h2>Cinder Hound</h2><i>Large construct, unaligned</i>
<p><b>Armor Class</b> 14 (plating)<br><b>Hit Points</b> 45 (6d10 + 12)<br><b>Speed</b> 40 ft.</p>
<table width="100%"><tr><th>STR</th><th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>
<tr align="center"><td>17 (+3)</td><td>12 (+1)</td><td>14 (+2)</td><td>3 (−4)</td><td>12 (+1)</td><td>5 (−3)</td></tr>
</table>
<p><b>Damage Immunities</b> fire<br><b>Senses</b> passive Perception 11<br><b>Challenge</b> 2 (450 XP)</p>
<h3>Actions</h3>
<p><b><i>Multiattack.</i></b> The hound makes three attacks: one with its bite and two with its claws.</p>
<p><b><i>Bite.</i></b> <i>Melee Weapon Attack:</i> +5 to hit, reach 5 ft., one target. <i>Hit:</i> 7 (1d8 + 3) piercing
damage plus 3 (1d6) fire damage.</p>
<p><b><i>Claw.</i></b> <i>Melee Weapon Attack:</i> +5 to hit, reach 5 ft., one target. <i>Hit:</i> 6 (1d6 + 3) slashing
damage.</p>
<p><b><i>Ember Breath (Recharge 5–6).</i></b> Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw,
taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one.</p>
</td></tr></table>"""


def pasted(user, text):
    QGuiApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    return user.window.findChild(ReviewWindow)


def saved(qtbot, count=1):
    qtbot.waitUntil(lambda: len(list(library_folder().glob("*.json"))) == count)
    return [read_document(path) for path in sorted(library_folder().glob("*.json"))]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is absent")
@pytest.mark.parametrize("manner", [[], ["-layout"], ["-raw"]])
def test_a_block_copied_from_a_pdf_is_fighting_after_a_paste_and_a_click(user, qtbot, tmp_path, manner):
    page, writer = QTextDocument(html=PAGE), QPdfWriter(str(tmp_path / "hound.pdf"))
    page.print_(writer)
    del writer
    copied = subprocess.run(["pdftotext", *manner, tmp_path / "hound.pdf", "-"], capture_output=True, check=True).stdout
    user.press("Ctrl+1")
    window = pasted(user, copied.decode())
    assert window.summary.text() == "All its dice, DCs and damage types were understood."
    user.click(window.fight_button)
    user.activate()

    figures = user.who("Cinder Hound").figures
    assert (figures.body.max_hp, figures.body.defense, figures.initiative) == (45, 14, 1)
    assert [(each.title, each.to_hit, each.damage) for each in figures.actions[1:]] == [
        ("Bite", 5, (("1d8 + 3", "piercing"), ("1d6", "fire"))),
        ("Claw", 5, (("1d6 + 3", "slashing"),)),
        ("Ember Breath", 0, (("4d6", "fire"),)),
    ]
    user.select("Cinder Hound")
    user.type("9 cold\n")
    assert user.health("Cinder Hound") == 36
    assert saved(qtbot)[0]["dnd5e"]["abilities"] == {"str": 17, "dex": 12, "con": 14, "int": 3, "wis": 12, "cha": 5}


def test_one_click_mends_what_is_marked(user, qtbot):
    user.press("Ctrl+1")
    window = pasted(
        user, "😀\r\n" + (HOUND.replace("slashing damage.", "slahsing damage.") + MOTH).replace("\n", "\r\n")
    )
    assert window.headline.text() == "2 stat blocks"
    (mark,) = window.source.extraSelections()
    assert mark.cursor.selectedText() == "slahsing"
    inside = QTextCursor(window.source.document())
    inside.setPosition(mark.cursor.selectionStart() + 2)
    user.click(window.source.viewport(), window.source.cursorRect(inside).center())
    fix = window.focusWidget()
    assert fix.text() == "Read as slashing"
    user.click(fix)
    assert window.summary.text() == "Nothing is left to look at."
    user.click(window.add_button)
    hound, _ = saved(qtbot, 2)
    claw = next(action["dnd5e"] for action in hound["actions"] if action["title"] == "Claw")
    assert claw["damage"] == [{"dice": "1d6 + 3", "type": "slashing"}]
    assert "slahsing" in claw["text"]


def test_text_with_no_block_can_be_mended_in_place_and_nothing_is_saved_unasked(user, qtbot):
    user.press("Ctrl+1")
    window = pasted(user, "Ash Rat\nArmor Class 12\n")
    assert "No stat block was found" in window.causes.text()
    assert not window.add_button.isEnabled()
    window.source.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.keyClicks(window.source, "Hit Points 4")
    qtbot.waitUntil(lambda: window.headline.text() == "Ash Rat")
    window.close()
    assert list(library_folder().glob("*.json")) == []


def test_a_name_is_pasted_into_the_search_box(user):
    user.press("Ctrl+1")
    assert pasted(user, "watcher") is None
    assert user.screen.search.text() == "watcher"


def test_a_paste_works_from_the_list_too(user):
    user.press("Ctrl+1")
    user.screen.table.setFocus()
    assert pasted(user, MOTH).headline.text() == "Lamp Moth"


def test_a_dropped_text_file_is_shown_as_a_paste_is(user, tmp_path):
    (tmp_path / "moth.txt").write_text(MOTH, encoding="utf-16")
    user.window.open_documents.open_files([tmp_path / "moth.txt"])
    assert user.window.findChild(ReviewWindow).headline.text() == "Lamp Moth"
