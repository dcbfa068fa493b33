"""Drives the real window with keys and clicks, as a user does."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.commands import Place
from skyline_desktop.engine.model.state import active_effects
from skyline_desktop.ui.app import open_window

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class User:
    def __init__(self, *files, size=(1280, 720)):
        self.window = open_window(QApplication.instance(), files)
        self.window.showNormal()
        self.window.resize(*size)
        self.inputs = 0
        self.activate()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def quit(self):
        assert self.window.close()
        self.window.deleteLater()
        self.settle()

    @property
    def screen(self):
        return self.window.tabs.current

    @property
    def fight(self):
        return self.screen.fight

    def _keyboard(self):
        return QApplication.focusWidget() or self.window

    def type(self, text):
        """A line break is Enter."""
        for letter in text:
            if letter in "\n\t":
                QTest.keyClick(self._keyboard(), Qt.Key.Key_Return if letter == "\n" else Qt.Key.Key_Tab)
            elif letter.isascii():
                QTest.keyClick(self._keyboard(), letter)
            else:
                QTest.sendKeyEvent(QTest.KeyAction.Click, self._keyboard(), Qt.Key.Key_unknown, letter, PLAIN)
            self.inputs += 1
            self.settle()

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(self._keyboard(), keys.key(), keys.keyboardModifiers())
            self.inputs += 1
            self.settle()

    def click(self, widget, at=None, held=PLAIN):
        QTest.mouseClick(widget, LEFT, held, at or widget.rect().center())
        self.inputs += 1
        self.settle()

    def drag(self, widget, start, end, held=PLAIN):
        QTest.mousePress(widget, LEFT, held, start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, held, end)
        self.settle()

    def command(self, words):
        """Through the command palette."""
        self.press("Ctrl+K")
        self.type(f"{words}\n")
        if QApplication.activePopupWidget() is None and QApplication.activeWindow() is None:
            self.activate()

    def start(self, system="5e", *entries):
        self.press("Ctrl+2")
        self.click(self.screen.starters[system])
        self.add(*entries)
        return self

    def sample(self, position):
        self.press("Ctrl+2")
        self.click(self.screen.sample_buttons[position])
        return self

    def add(self, *entries):
        if not self.screen.add_box.box.hasFocus():
            self.press("/")
        self.type("".join(f"{entry}\n" for entry in entries))
        self.press("Esc")

    def who(self, name):
        return next(each for each in self.fight.state.combatants.values() if each.name == name)

    def health(self, name):
        return queries.health(self.who(name)).left

    def order(self):
        return [self.fight.state.combatants[each].name for each in self.fight.state.order]

    def turn(self):
        state = self.fight.state
        return state.clock.round, state.combatants[state.clock.turn].name

    def row(self, name):
        return self.screen.order.rows.row(self.order().index(name))

    def select(self, *names):
        order = self.screen.order
        for position, name in enumerate(names):
            index = order.rows.index(self.order().index(name))
            order.scrollTo(index)
            held = Qt.KeyboardModifier.ControlModifier if position else PLAIN
            self.click(order.viewport(), order.visualRect(index).center(), held)

    def walk_to(self, name):
        """Selects with the arrow keys."""
        steps = self.order().index(name) - self.order().index(self.fight.shown.name)
        self.press(*["Down" if steps > 0 else "Up"] * abs(steps))

    def aim(self, title, held=PLAIN):
        diagram = self.screen.diagram
        if not diagram.isVisible():
            self.press("F7")
        self.click(diagram.viewport(), diagram.part_rect(title, "callout").center(), held)

    def preview(self):
        return "\n".join(self.screen.preview.texts())

    def piece(self, row_start, style=None, text=None, nth=0):
        """A control of the preview, in the row whose words start so: its row's number, and it as it is laid out."""
        view = self.screen.preview
        rows = [at for at, said in enumerate(view.model().stringList()) if said.startswith(row_start)]
        assert rows, f"No row starts with {row_start!r}:\n{self.preview()}"
        found = [
            (at, each)
            for at in rows
            for each in view.placed[at].pieces
            if each.piece.is_control and style in (None, each.piece.style) and each.piece.text.startswith(text or "")
        ]
        return found[nth]

    def click_line(self, row_start, style=None, text=None, nth=0):
        view = self.screen.preview
        row, placed = self.piece(row_start, style, text, nth)
        view.scrollTo(view.model().index(row))
        self.click(view.viewport(), view.rect_of(row, placed).center())

    def click_word(self, text):
        """The preview's first control that starts with these words."""
        self.click_line("", text=text)

    def choose(self, label):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text() == label)
        self.click(menu, menu.actionGeometry(action).center())
        self.activate()

    def card(self):
        view = self.screen.side.show_page("Stats").view
        self.settle()
        return view

    def spot(self, row, name):
        """Of the card: the first thing with that name, in a row whose words include ``row``."""
        view = self.card()
        for position, text in enumerate(view.text().split("\n")):
            if row in text and any(each.name == name for each in view.spots(position)):
                view.reveal(position)
                return next(each for each in reversed(view.spots(position)) if each.name == name)
        raise AssertionError(f"No {name} beside {row} in:\n{view.text()}")

    def click_card(self, row, name=None):
        self.click(self.card().viewport(), self.spot(row, name or row).rect.center())

    def notices(self):
        return [strip.notice.text for strip in self.window.notices.strips()]

    def counted(self):
        """The keys and clicks since this was last asked."""
        inputs, self.inputs = self.inputs, 0
        return inputs

    def use(self, letters=""):
        """Rolls an action into the preview."""
        self.press("Ctrl+R")
        self.type(f"{letters}\n")

    def coming(self, kind):
        """The events of that type in the preview."""
        return [event for event in self.fight.pending.events if isinstance(event, kind)]

    def done(self, kind):
        """The events of that type in the last step."""
        return [event for event in self.fight.history.to_undo.events if isinstance(event, kind)]

    def names(self, events):
        return [self.fight.history.names[event.target] for event in events]

    def effects(self, name):
        return [each.title for each in active_effects(self.who(name), self.fight.state.clock)]

    def place(self, **spots):
        self.fight.do(*(Place(name.replace("_", " "), at) for name, at in spots.items()))

    def click_map(self, at):
        view = self.screen.map.view
        assert view.isVisible()
        self.click(view.viewport(), view.pixel_of(at))


def close_windows(qtbot):
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.isVisible():
            window.close()
            window.deleteLater()
    qtbot.wait(1)
