"""Qt runs neither of two live actions that share a key."""

from itertools import combinations

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QShortcut
from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from skyline_desktop.bundled import bundled_path
from skyline_desktop.statblocks.reading.documents import read_document
from tests.editor.author import Author
from tests.editor.test_sentences import HOUND, KNOCK_DOWN
from tests.editor.test_wording import SAVE_OR_PRONE

_WHOLE_WINDOW = (Qt.ShortcutContext.WindowShortcut, Qt.ShortcutContext.ApplicationShortcut)


def live_keys(window):
    """Each key, with a name for what it does and the widget that must hold the focus."""
    for action in window.findChildren(QAction):
        holders = [each for each in action.associatedObjects() if isinstance(each, QWidget) and each.isVisible()]
        scopes = [window] if action.shortcutContext() in _WHOLE_WINDOW else holders
        for scope in scopes if action.isEnabled() else ():
            yield from ((keys, action, action.text(), scope) for keys in action.shortcuts())
    for shortcut in window.findChildren(QShortcut):
        if shortcut.isEnabled() and shortcut.parent().isVisible():
            scope = window if shortcut.context() in _WHOLE_WINDOW else shortcut.parent()
            sequences = shortcut.keys()
            yield from ((keys, shortcut, type(shortcut.parent()).__name__, scope) for keys in sequences)


def claims(widget, keys):
    """Whether the widget takes the key before Qt looks for a shortcut."""
    event = QKeyEvent(QEvent.Type.ShortcutOverride, keys[0].key(), keys[0].keyboardModifiers())
    event.ignore()
    QApplication.sendEvent(widget, event)
    return event.isAccepted()


def clashes(user):
    user.settle()
    found = []
    for (keys, one, name, scope), (other_keys, other, other_name, other_scope) in combinations(
        live_keys(user.window), 2
    ):
        if keys == other_keys and one is not other:
            inner, outer = (other_scope, scope) if scope.isAncestorOf(other_scope) else (scope, other_scope)
            if inner is outer or (outer.isAncestorOf(inner) and not claims(inner, keys)):
                found.append(f"{keys.toString()}: {name} and {other_name}")
    return found


def clashes_on_every_page(user):
    found, seen = clashes(user), set()
    while bars := [bar for bar in user.screen.findChildren(QTabBar) if bar.isVisible() and bar not in seen]:
        seen.add(bars[0])
        for index in range(bars[0].count()):
            bars[0].setCurrentIndex(index)
            found += clashes(user)
            for inner in (bar for bar in user.screen.findChildren(QTabBar) if bar.isVisible() and bar not in bars):
                for page in range(inner.count() if inner not in seen else 0):
                    inner.setCurrentIndex(page)
                    found += clashes(user)
    return found


def test_no_two_live_actions_share_a_key(user):
    found = []
    for tab in list(user.window.tabs.tabs):
        user.window.tabs.show_tab(tab)
        found += clashes_on_every_page(user)
    workspace = user.screen.workspace
    for block_id in ("scrapper", "bandit", "breach-team"):
        workspace.edit_requested.emit(read_document(bundled_path(block_id)))
        user.settle()
        found += clashes_on_every_page(user)
    for system, entry in (("5e", "scrapper"), ("cypher", "scrapper"), ("ep2", "breach team")):
        user.start(system, entry, entry)
        found += clashes_on_every_page(user)
        user.press("N")
        found += clashes(user)
    assert sorted(set(found)) == []


def test_take_as_rules_works_by_its_key_in_the_window(user):
    user.screen.workspace.edit_requested.emit(HOUND)
    user.settle()
    author = Author(user.screen)
    author.fill("actions.0.description", SAVE_OR_PRONE)
    author.settle()
    user.press("Alt+Return")
    assert author.value("actions.0.outcomes") == [KNOCK_DOWN]
