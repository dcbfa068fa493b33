"""Offers the data that ordinary wording means: for the action that is being typed, and for all of them at once."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton

from skyline_desktop.errors import counted, listing
from skyline_desktop.statblocks.figures.derive import system_for
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import records
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import text_at
from skyline_desktop.ui.editor.forms.form import Control, scroll_to
from skyline_desktop.ui.editor.forms.inputs import ProseInput
from skyline_desktop.ui.editor.variant_changes import in_full, with_item
from skyline_desktop.ui.editor.worded_actions import action_paths
from skyline_desktop.ui.widgets import button, column, label, row, shortened

TAKE_KEY, _TAKE_KEY_ON_KEYPAD = "Alt+Return", "Alt+Enter"
_TEXTS: tuple[FieldPath, ...] = (("description",), ("dnd5e", "text"), ("cypher", "text"))
_LONGEST_OFFER = 420
_MOST_NAMED = 4


class _Offer(Control):
    def __init__(self, place: Place, take: str) -> None:
        super().__init__(place)
        self.words = label(wrap=True)
        self.take_button: QPushButton = button(take, self.take, primary=True)
        strip = QFrame()
        strip.setProperty("offer", True)
        layout = row(self.words, self.take_button, margin=6, spacing=10)
        layout.setStretch(0, 1)
        strip.setLayout(layout)
        self.setLayout(column(strip))
        self.hide()

    def take(self) -> None:
        raise NotImplementedError


class WordingOffer(_Offer):
    def __init__(self, place: Place) -> None:
        super().__init__(place, "Take as rules")
        self.take_button.setToolTip(QKeySequence(TAKE_KEY).toString(QKeySequence.SequenceFormat.NativeText))
        self._key: QShortcut | None = None

    def refresh(self) -> None:
        document = self.place.edited.document
        if self._key is None and (form := self.parentWidget()):
            self._key = QShortcut(form)
            self._key.setKeys([QKeySequence(TAKE_KEY), QKeySequence(_TAKE_KEY_ON_KEYPAD)])
            self._key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self._key.activated.connect(self.take)
        read = _read(document, self.place.path)
        is_news = self.isHidden() and isinstance(self.window().focusWidget(), ProseInput)
        self.setVisible(read is not None)
        if read is not None:
            self.words.setText(f"As rules that run by themselves, it would read: {_printed(document, read)}")
            if is_news:
                scroll_to(self)

    def take(self) -> None:
        edited, path = self.place.edited, self.place.path
        edited.finish()
        if (read := _read(edited.document, path)) is not None:
            if self.take_button.hasFocus():
                self.focusPreviousChild()
            edited.commit(with_item(edited.document, path, read), "Take the words as rules", path)


class UpgradeOffer(_Offer):
    """For a stat block whose rules are still in words, as those of format version 1 are.

    It comes and goes only as its page opens, or is taken or undone, lest the table move in the middle of an edit.
    """

    def __init__(self, place: Place) -> None:
        super().__init__(place, "Take all as rules")
        self._known: dict[int, tuple[Document, bool]] = {}
        self._count = 0
        place.edited.revisited.connect(self._come_back)

    def refresh(self) -> None:
        document, known = self.place.edited.document, {}
        # An action that was not edited is the same object still, and is not read again.
        for path in action_paths(document):
            action = value_at(document, path)
            known[id(action)] = self._known.get(id(action)) or (action, _added_to(document, path) is not None)
        self._known = known
        self._count = sum(has_more for _, has_more in known.values())
        have = "has" if self._count == 1 else "have"
        self.words.setText(f"{counted(self._count, 'action')} {have} rules in words that could run by themselves.")
        self.take_button.setEnabled(self._count > 0)
        if not ((page := self.parentWidget()) and page.isVisible()):
            self._come_or_go()

    def _come_or_go(self) -> None:
        # One alone has its own offer.
        self.setVisible(self._count > 1)

    def _come_back(self, path: FieldPath) -> None:
        if path == ("actions",):
            self._come_or_go()

    def take(self) -> None:
        edited = self.place.edited
        edited.finish()
        document, titles = edited.document, []
        for path in action_paths(document):
            if (read := _added_to(document, path)) is not None:
                document = with_item(document, path, read)
                titles.append(text_at(read, "title") or text_at(read, "id"))
        edited.commit(document, "Take all words as rules", ("actions",))
        self._come_or_go()
        named = list(dict.fromkeys(titles))
        if len(named) > _MOST_NAMED:
            named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1} more"]
        names = shortened(listing(named), 200)
        edited.notified.emit(f"Now rules: {names}. Look them over. Undo brings the words back.", "info")


def _added_to(document: Document, path: FieldPath) -> Document | None:
    """Words that disagree with a figure are taken only one action at a time, where the result is shown first."""
    read = _read(document, path)
    if read is None:
        return None
    from skyline_desktop.ui.editor.sentences.wording import overrules

    return None if overrules(read, in_full(document, path)) else read


def _read(document: Document, path: FieldPath) -> Document | None:
    """Words that a variant only inherits are the base form's to give up."""
    if not any(text_at(document, *path, *steps) for steps in _TEXTS):
        return None
    # Its many patterns take a while to compile.
    from skyline_desktop.ui.editor.sentences.wording import as_data

    return as_data(in_full(document, path), document)


def _printed(document: Document, action: Any) -> str:
    from skyline_desktop.formats.sheet.abilities import action_rules

    block = salvage_block(document | {"actions": [action, *(each for _, each in records(document, "actions"))]})
    system = system_for(block, "5e")
    return shortened(action_rules(block, block.actions[0], system), _LONGEST_OFFER) if block.actions else ""
