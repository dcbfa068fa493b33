"""The command palette and the shortcut sheet: two views of the table of actions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.ui.shell.actions import ACTIONS, MENUS, PLAY_KEYS
from skyline_desktop.ui.shell.menus import key_sequences, key_text
from skyline_desktop.ui.shell.screen import Offer
from skyline_desktop.ui.widgets import column, label, named

_ID = Qt.ItemDataRole.UserRole
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_OWN_KEYS = (*_LIST_KEYS, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def _two_columns(parent: QWidget, name: str) -> QTreeWidget:
    tree = named(QTreeWidget(parent, columnCount=2), name, headerHidden=True, rootIsDecorated=False)
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
    return tree


def _rank(typed: str, text: str) -> int:
    if text.startswith(typed):
        return 0
    return 1 if f" {typed}" in text else 2


class Palette(QDialog):
    def __init__(self, offers: dict[str, Offer], run: Callable[[str], None], parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._run = run
        self._texts = {
            spec.id: offer.text or spec.text
            for spec in ACTIONS.values()
            if (offer := offers.get(spec.id)) and offer.enabled and spec.id != "palette"
        }
        self.search = named(QLineEdit(self, placeholderText="Type a command"), "Command")
        self.found = _two_columns(self, "Commands")
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.nothing = label("No command here has those words. Try fewer, or another tab.", "muted", wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.nothing.setSizePolicy(self.found.sizePolicy())
        self.setLayout(column(self.search, self.found, self.nothing, margin=8))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose)
        self.search.installEventFilter(self)
        self.found.itemClicked.connect(self._choose)
        self._filter("")
        self.resize(520, min(400, parent.height() - 80))
        self.move(parent.geometry().center().x() - 260, parent.geometry().top() + 60)
        self.search.setFocus()

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()
        matches = [each for each, text in self._texts.items() if all(word in text.casefold() for word in words)]
        self.found.clear()
        for action_id in sorted(
            matches, key=lambda each: _rank(typed.casefold().strip(), self._texts[each].casefold())
        ):
            item = QTreeWidgetItem(self.found, [self._texts[action_id], key_text(action_id)])
            item.setData(0, _ID, action_id)
            item.setIcon(0, icon(ACTIONS[action_id].icon or "more", "muted"))
        self.found.setCurrentIndex(self.found.model().index(0, 0))
        self.found.setVisible(bool(matches))
        self.nothing.setVisible(not matches)

    def _choose(self) -> None:
        if item := self.found.currentItem():
            self._close_and_run(item.data(0, _ID))

    def _close_and_run(self, action_id: str) -> None:
        self.close()
        self._run(action_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A popup takes every key from the window, so the shortcuts that the search box has no use for are run here."""
        pressed = QKeySequence(event.keyCombination())
        action_id = next((each for each in self._texts if pressed in key_sequences(ACTIONS[each])), None)
        if action_id and event.key() not in _OWN_KEYS:
            self._close_and_run(action_id)
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            return QApplication.sendEvent(self.found, event)
        return False


class ShortcutSheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.sheet = _two_columns(self, "Shortcuts")
        sections = {"In a fight": list(PLAY_KEYS)} | {
            title.replace("&", ""): [(spec.text, key_text(spec.id)) for group in groups for spec in group if spec.keys]
            for title, groups in MENUS.items()
        }
        bold = self.font()
        bold.setBold(True)
        for title, keys in sections.items():
            heading = QTreeWidgetItem(self.sheet, [title])
            heading.setFont(0, bold)
            for line in keys:
                QTreeWidgetItem(heading, list(line))
        self.sheet.expandAll()
        self.setLayout(column(self.sheet, margin=8))
        self.resize(560, min(640, parent.height()))
