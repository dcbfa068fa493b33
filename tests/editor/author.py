"""Drives an editor as an author does: by clicks and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QListView,
    QMenu,
    QTabBar,
    QToolButton,
)

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.ui.editor.forms.form import Field, steps_of
from skyline_desktop.ui.editor.sentences.rules import Rules
from skyline_desktop.ui.editor.tables.table import Table
from skyline_desktop.ui.editor.tables.table_view import RowsView

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier
PLAIN = Qt.KeyboardModifier.NoModifier
LEFT = Qt.MouseButton.LeftButton
_KEYS = {"\t": Key.Key_Tab, "\n": Key.Key_Return}


class Author:
    def __init__(self, screen):
        self.screen = screen
        self.clicks = self.keys = 0

    @property
    def document(self):
        return self.screen.edited.document

    def value(self, dotted):
        return value_at(self.document, steps_of(dotted))

    def settle(self):
        QApplication.processEvents()
        self.screen.edited.settle()
        QApplication.processEvents()

    def problems(self):
        self.settle()
        listed = self.screen.form.problems.list
        return [listed.item(row).text() for row in range(listed.count())]

    def click_problem(self, words):
        listed = self.screen.form.problems.list
        item = listed.item(next(row for row, text in enumerate(self.problems()) if words in text))
        listed.scrollToItem(item)
        QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(item).center())

    def focus(self):
        return self.screen.focusWidget()

    def press(self, key, modifiers=PLAIN):
        self.keys += 1
        QTest.keyClick(self.focus(), key, modifiers)
        QApplication.processEvents()

    def type(self, text):
        for letter in text:
            if letter in _KEYS:
                self.press(_KEYS[letter])
                continue
            self.keys += 1
            if letter.isascii():
                QTest.keyClicks(self.focus(), letter)
            else:
                QTest.sendKeyEvent(QTest.KeyAction.Click, self.focus(), Key.Key_unknown, letter, PLAIN)

    def turn(self, title, within=None):
        for bar in (within or self.screen).findChildren(QTabBar):
            for index in range(bar.count() if bar.isVisible() else 0):
                if bar.tabText(index) == title:
                    self.mouse(bar, bar.tabRect(index).center())
                    return
        raise AssertionError(f"no tab {title} is on show")

    def click(self, text):
        buttons = self.screen.findChildren(QAbstractButton)
        found = next(each for each in buttons if each.isVisible() and text in (each.text(), each.accessibleName()))
        self.mouse(found, QPoint(8, found.height() // 2))

    def field(self, dotted):
        """A field that is on show now."""
        QApplication.processEvents()
        fields = self.screen.findChildren(Field)
        return next(each.input for each in fields if each.isVisible() and each.place.path == steps_of(dotted))

    def fill(self, dotted, text):
        """Goes to the field, wherever it is, and types over what it holds."""
        found = self.screen.form.go_to(steps_of(dotted))
        if not isinstance(found, RowsView | QComboBox) and self.shows_text(found):
            self.press(Key.Key_A, CTRL)
            self.press(Key.Key_Delete)
        self.type(text + "\n" * isinstance(found, RowsView))
        return found

    def shows_text(self, widget):
        return not isinstance(widget, QLineEdit) or bool(widget.text())

    def table(self, dotted):
        tables = self.screen.findChildren(Table)
        return next(each for each in tables if each.isVisible() and each.place.path == steps_of(dotted))

    def cells(self, dotted, title):
        self.settle()
        rows = self.table(dotted).rows
        column = [each.title for each in rows.columns].index(title)
        return [rows.index(row, column).data() for row in range(rows.rowCount())]

    def click_cell(self, dotted, row, title, modifiers=PLAIN):
        view = self.table(dotted).view
        index = view.rows.index(row, [each.title for each in view.rows.columns].index(title))
        view.scrollTo(index)
        view.setFocus()
        self.clicks += 1
        QTest.mouseClick(view.viewport(), LEFT, modifiers, view.visualRect(index).center())

    def choose(self, text):
        """From the list that a click on a cell has opened."""
        QApplication.processEvents()
        popup = QApplication.activePopupWidget()
        listed = popup.findChild(QListView)
        (index,) = listed.model().match(listed.model().index(0, 0), Qt.ItemDataRole.DisplayRole, text)
        listed.setCurrentIndex(index)
        self.clicks += 1
        QTest.keyClick(listed, Key.Key_Return)
        QApplication.processEvents()

    def mouse(self, widget, spot=None):
        self.clicks += 1
        QTest.mouseClick(widget, LEFT, pos=spot or widget.rect().center())
        QApplication.processEvents()

    def pick(self, *titles):
        """Clicks these in the menu that is open, and in those that it leads to."""
        menu = QApplication.activePopupWidget()
        for title in titles:
            listed = [each.text() for each in menu.actions()]
            assert title in listed, listed
            action = menu.actions()[listed.index(title)]
            if inner := menu.findChild(QMenu, title, Qt.FindChildOption.FindDirectChildrenOnly):
                self.clicks += 1
                menu.setActiveAction(action)
                menu = inner
                assert menu.isVisible()
            else:
                self.mouse(menu, menu.actionGeometry(action).center())
        if not QApplication.activePopupWidget():
            self.screen.activateWindow()
        QApplication.processEvents()

    def add(self, dotted, *choice):
        self.mouse(self.table(dotted).add_button)
        self.pick(*choice)

    def rules(self):
        QApplication.processEvents()
        return next(each for each in self.screen.findChildren(Rules) if each.isVisible())

    def sentences(self):
        self.settle()
        return self.rules().text()

    def add_rule(self, *choice):
        self.mouse(self.rules().add_button)
        self.pick(*choice)

    def add_to_sentence(self, position, *choice):
        tools = [each for each in self.rules().findChildren(QToolButton) if each.accessibleName().startswith("Add to")]
        self.mouse(sorted((each for each in tools if each.isVisible()), key=QToolButton.y)[position])
        self.pick(*choice)

    def chip(self, words):
        self.settle()
        return next(each for each in self.rules().chips.values() if each.words() == words)

    def tick(self, words, *titles):
        """In the list that opens from these words of a sentence, or is open already."""
        if words:
            self.mouse(self.chip(words))
        self.pick(*titles)
        self.keys += 1
        QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Escape)
        self.screen.activateWindow()
        QApplication.processEvents()

    def change(self, words, choice):
        self.mouse(self.chip(words))
        self.choose(choice)
        self.screen.activateWindow()
        QApplication.processEvents()

    def keys_in_menu(self, opening_key, *titles):
        """Opens a menu from the focus, and goes down it with the arrow keys."""
        self.press(opening_key)
        for title in titles:
            menu = QApplication.activePopupWidget()
            for _ in menu.actions():
                if menu.activeAction() and menu.activeAction().text() == title:
                    break
                QTest.keyClick(menu, Key.Key_Down)
            assert menu.activeAction().text() == title
            QTest.keyClick(menu, Key.Key_Return)
        self.screen.activateWindow()
        QApplication.processEvents()
