"""Random clicks and keys raise nothing, and undo takes every one of them back."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from skyline_desktop.bundled import bundled_path
from skyline_desktop.statblocks.reading.documents import as_document, document_text
from skyline_desktop.statblocks.reading.files import parse_json
from tests.editor.author import CTRL, LEFT, PLAIN, Key

STEPS = int(os.environ.get("EDITOR_STEPS", "150"))
TEXTS = ("3", "0", "-1", "2d6", "½", "fire", "Base", '"', "<b>", "body", "9999999999999", ", ,", "\t", "\n", " ")
KEYS = (
    *((key, PLAIN) for key in (Key.Key_Delete, Key.Key_Escape, Key.Key_Down, Key.Key_Right, Key.Key_Backspace)),
    *((key, CTRL) for key in (Key.Key_A, Key.Key_C, Key.Key_V, Key.Key_Z, Key.Key_Up, Key.Key_Down)),
)
CLICKABLE = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QPlainTextEdit | QTabBar


def opens_a_dialog(widget):
    """Nobody would answer it."""
    return isinstance(widget, QAbstractButton) and (widget.text() or widget.accessibleName()).endswith("…")


def click_somewhere(author, random):
    shown = [each for each in author.screen.findChildren(QWidget) if isinstance(each, CLICKABLE) and each.isVisible()]
    shown = [each for each in shown if not opens_a_dialog(each)]
    widget = random.choice(shown + [each for each in shown if isinstance(each, QAbstractItemView | QTabBar)] * 3)
    widget.setFocus()
    target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
    width = widget.tabRect(widget.count() - 1).right() if isinstance(widget, QTabBar) else target.width()
    spot = QPoint(random.randrange(1, max(width, 2)), random.randrange(1, max(target.height(), 2)))
    QTest.mouseClick(target, LEFT, random.choice((PLAIN, PLAIN, CTRL)), spot)
    QApplication.processEvents()
    if popup := QApplication.activePopupWidget():
        if isinstance(popup, QMenu) and popup.actions():
            random.choice(popup.actions()).trigger()
        popup.close()


@pytest.mark.parametrize("block", ["scrapper", "breach-team", None])
def test_random_use(edit, block):
    random = Random(f"{block} {STEPS}")
    author = edit(bundled_path(block) if block else "creature")
    edited, start = author.screen.edited, author.document
    for _ in range(STEPS):
        roll = random.random()
        if roll < 0.5 or author.focus() is None:
            click_somewhere(author, random)
        elif isinstance(author.focus(), QAbstractButton):
            author.settle()
        elif roll < 0.75:
            author.type(random.choice(TEXTS))
        elif roll < 0.93:
            author.press(*random.choice(KEYS))
        else:
            random.choice((edited.undo, edited.redo, author.settle))()
    edited.finish()
    assert edited.history.count() > 0
    assert as_document(parse_json(document_text(author.document), "saved"), "saved")["kind"] == edited.kind
    edited.rewind_to(0)
    assert author.document == start
