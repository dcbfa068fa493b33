"""The part of a form that shows an action, a weapon, a component or a variant as sentences."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from skyline_desktop.drawing.icons import icon
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.parts import ready_made_riders
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, capitalized
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import items_at
from skyline_desktop.ui.editor.forms.form import Control, Piece, scroll_to
from skyline_desktop.ui.editor.forms.inputs import add_under, popup_menu
from skyline_desktop.ui.editor.forms.marks import help_for
from skyline_desktop.ui.editor.forms.words import choices
from skyline_desktop.ui.editor.sentences.chips import Chip, SeveralChip, TextChip, chip_for
from skyline_desktop.ui.editor.sentences.composing import Removal, Sentence, Slot, compose
from skyline_desktop.ui.editor.sentences.flow import Flow, Paragraph
from skyline_desktop.ui.editor.sentences.offers import ClauseOffer, offers_for
from skyline_desktop.ui.editor.sentences.phrasebook import PHRASES
from skyline_desktop.ui.editor.sentences.rule_place import RulePlace, changed
from skyline_desktop.ui.editor.usual_figures import with_usual_figures
from skyline_desktop.ui.editor.variant_changes import in_full
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import button, column, row, tooltip

_MOVES: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Rules(Control):
    def __init__(self, place: Place) -> None:
        super().__init__(place)
        self.sentences: list[Sentence] = []
        self.chips: dict[FieldPath, Chip] = {}
        self._tools: dict[FieldPath, tuple[QToolButton, QToolButton]] = {}
        self._order: list[QWidget] = []
        self._shown_path = place.path
        self._held: FieldPath = ()
        """The field that the author is at. Its clause stays while it is blank."""
        self._flow = Flow()
        self.add_button = button("Add a rule", self._offer_rules, icon_name="add")
        self.setLayout(column(self._flow, row(self.add_button, None), spacing=0))
        self.setContentsMargins(0, 4, 0, 0)
        place.edited.revisited.connect(self._let_go)

    def refresh(self) -> None:
        if self._shown_path != self.place.path:
            self._shown_path, self._held = self.place.path, ()
        self.sentences = compose(self.place.schema, self._item(), self._has(), self._held)
        paragraphs = [self._paragraph(sentence) for sentence in self.sentences[1:]]
        self._drop_unused()
        self._flow.show_paragraphs(paragraphs)
        self.add_button.setVisible(bool(self.sentences[0].openings))
        order = [piece for paragraph in paragraphs for piece in paragraph.pieces if isinstance(piece, QWidget)]
        if order != self._order:
            self._order = order
            # Each goes after the last, and the button, which has its place in the form, after them all.
            for first, second in pairwise([self.add_button, *order, self.add_button] if order else []):
                QWidget.setTabOrder(first, second)

    def reveal(self, path: FieldPath) -> QWidget:
        self._shown_path, self._held = self.place.path, path[len(self.place.path) :]
        self.refresh()
        steps = self._held
        while steps and not self._slots_within(steps):
            steps = steps[:-1]
        return self._chip_to_fill(steps) if steps else self.add_button

    def text(self) -> list[str]:
        """The sentences as they read."""
        return [self._text_of(sentence) for sentence in self.sentences[1:]]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, Chip):
            self._held = watched.place.steps
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            way = _MOVES.get(event.key()) if event.modifiers() & Qt.KeyboardModifier.ControlModifier else None
            if way and (sentence := self._sentence_with(self._held)):
                self._move(sentence, way)
                return True
        return False

    def _item(self) -> Any:
        return in_full(self.place.edited.document, self.place.path)

    def _has(self) -> frozenset[str]:
        """What clauses may want. A block with no figures yet may come to have any game's."""
        edited = self.place.edited
        games = systems_of(edited.block) or SYSTEM_TITLES
        return frozenset(games) if edited.kind == "creature" else frozenset((*games, "parts"))

    def _paragraph(self, sentence: Sentence) -> Paragraph:
        pieces: list[str | QWidget] = []
        for token in sentence.tokens:
            pieces.append(token if isinstance(token, str) else self._chip(token, first=not pieces))
        text = self._text_of(sentence)
        for slot in sentence.slots:
            self.chips[slot.steps].setAccessibleDescription(text)
        if sentence.removal is None:
            return Paragraph(sentence.depth, pieces)
        if sentence.steps not in self._tools:
            self._tools[sentence.steps] = self._make_tools()
        more, remove = self._tools[sentence.steps]
        problem = self.place.edited.problem_at(self.place.path + sentence.steps)
        restyle(more, "problem", problem.severity if problem and self._is_about_whole(problem.path) else None)
        more.setAccessibleDescription(text)
        return Paragraph(sentence.depth, [*pieces, more], remove)

    def _is_about_whole(self, path: FieldPath) -> bool:
        return path[len(self.place.path) :] in self._tools and path[len(self.place.path) :] not in self.chips

    def _text_of(self, sentence: Sentence) -> str:
        words = (token if isinstance(token, str) else self.chips[token.steps].words() for token in sentence.tokens)
        return " ".join(words).replace(" ,", ",").replace("( ", "(").replace(" )", ")")

    def _chip(self, slot: Slot, *, first: bool) -> Chip:
        chip = self.chips.get(slot.steps)
        if chip is None:
            chip = self.chips[slot.steps] = chip_for(RulePlace(self.place, slot.steps), self._flow)
            chip.installEventFilter(self)
            chip.removal_wanted.connect(self._remove_held)
            chip.show()
        chip.show_slot(slot, first=first)
        problem = chip.place.problem
        restyle(chip, "problem", problem and problem.severity)
        chip.setToolTip(help_for(chip.place))
        return chip

    def _make_tools(self) -> tuple[QToolButton, QToolButton]:
        more, remove = QToolButton(self._flow), QToolButton(self._flow)
        for tool, name, tip in (
            (more, "add", "Add to this sentence, or take from it"),
            (remove, "close", "Remove this sentence"),
        ):
            tool.setIcon(icon(name, "muted"))
            tool.setIconSize(QSize(12, 12))
            tool.setAccessibleName(tip)
            tool.setToolTip(tooltip(tip))
            tool.show()
        # The sentence's menu has this too, so Tab need not stop at it.
        remove.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        more.clicked.connect(self._offer_clauses)
        remove.clicked.connect(self._remove_sentence)
        return more, remove

    def _drop_unused(self) -> None:
        slots = {slot.steps for sentence in self.sentences for slot in sentence.slots}
        lines = {sentence.steps for sentence in self.sentences}
        unused: list[QWidget] = [self.chips.pop(steps) for steps in self.chips.keys() - slots]
        unused += [tool for steps in self._tools.keys() - lines for tool in self._tools.pop(steps)]
        if self.window().focusWidget() in unused:
            self.add_button.show()
            self.add_button.setFocus()
        for widget in unused:
            widget.hide()
            widget.deleteLater()

    def _slots_within(self, steps: FieldPath) -> list[Slot]:
        return [slot for sentence in self.sentences for slot in sentence.slots if slot.steps[: len(steps)] == steps]

    def _sentence_with(self, steps: FieldPath) -> Sentence | None:
        return next((each for each in self.sentences if any(slot.steps == steps for slot in each.slots)), None)

    def _chip_to_fill(self, steps: FieldPath) -> QWidget:
        """The first that must be filled in, or else the first figure."""
        slots = self._slots_within(steps)
        chips = [self.chips[slot.steps] for slot in slots]
        blank = (
            chip
            for slot, chip in zip(slots, chips, strict=True)
            if chip.place.value is None and not slot.note and chip.place.fallback in (None, [])
        )
        figures = (chip for chip in chips if isinstance(chip, TextChip))
        return next(blank, None) or next(figures, None) or next(iter(chips), self.add_button)

    def _sentence_of_sender(self) -> Sentence:
        steps = next(steps for steps, tools in self._tools.items() if self.sender() in tools)
        return next(sentence for sentence in self.sentences if sentence.steps == steps)

    def _menu_for(self, sentence: Sentence) -> QMenu:
        menu = popup_menu(self)
        for offer in offers_for(sentence, self._has(), self._choices_at):
            add_under(menu, offer.menus, offer.title, partial(self._take, offer))
        return menu

    def _choices_at(self, steps: FieldPath) -> Mapping[str, str]:
        return choices(self.place.at(steps)) or {}

    def _pause(self) -> None:
        """Menus are made from the sentences, which may be a keystroke behind."""
        self.place.edited.finish()
        self.refresh()

    def _offer_rules(self) -> None:
        self._pause()
        menu = self._menu_for(self.sentences[0])
        if "outcomes" in self.place.schema["properties"]:
            menu.addSeparator()
            outcomes = items_at(self._item(), ("outcomes",))
            for rider in ready_made_riders():
                changes: dict[FieldPath, Any] = {("outcomes",): outcomes + rider.item["outcomes"]}
                offer = ClauseOffer(("Ready-made",), rider.title, changes, ("outcomes", len(outcomes)))
                add_under(menu, offer.menus, offer.title, partial(self._take, offer)).setToolTip(tooltip(rider.about))
        _open(menu, self.add_button)

    def _offer_clauses(self) -> None:
        sentence = self._sentence_of_sender()
        menu = self._menu_for(sentence)
        menu.addSeparator()
        for removal in sentence.removals:
            add_under(menu, ("Take out",), removal.title, partial(self._remove, removal, sentence.steps))
        for title, way in (("Move up\tCtrl+Up", -1), ("Move down\tCtrl+Down", 1)):
            if self._neighbour(sentence, way) is not None:
                menu.addAction(title, partial(self._move, sentence, way))
        menu.addAction(icon("close"), "Remove this sentence", partial(self._remove, sentence.removal, ()))
        _open(menu, self._tools[sentence.steps][0])

    def _commit(self, changes: Mapping[FieldPath, Any], label: str, held: FieldPath) -> None:
        edited = self.place.edited
        edited.finish()
        self._held = held
        if (document := changed(self.place, changes)) != edited.document:
            edited.commit(document, label, self.place.path)
        self.refresh()

    def _take(self, offer: ClauseOffer) -> None:
        block = self.place.edited.block
        # A clause that starts blank is only held open.
        changes = {steps: with_usual_figures(value, block) for steps, value in offer.changes.items()}
        changes = {steps: value for steps, value in changes.items() if value is not None}
        self._commit(changes, f"Add “{' '.join((*offer.menus[-1:], offer.title))}”", offer.opens)
        chip = self._chip_to_fill(offer.opens)
        chip.setFocus(Qt.FocusReason.TabFocusReason)
        scroll_to(chip)
        if offer.opens_list and isinstance(chip, SeveralChip):
            chip.showPopup()

    def _remove(self, removal: Removal | None, then_at: FieldPath) -> None:
        if removal:
            # Were a chip to keep the focus, it would hold its clause open.
            (self._tools[then_at][0] if then_at in self._tools else self.add_button).setFocus()
            self._commit(dict.fromkeys(removal.fields), f"Remove “{capitalized(removal.title)}”", ())

    def _remove_sentence(self) -> None:
        self._remove(self._sentence_of_sender().removal, ())

    def _remove_held(self) -> None:
        if sentence := self._sentence_with(self._held):
            self._remove(next(slot.removal for slot in sentence.slots if slot.steps == self._held), sentence.steps)

    def _neighbour(self, sentence: Sentence, way: int) -> FieldPath | None:
        position = sentence.steps[-1]
        if isinstance(position, int) and 0 <= position + way < len(items_at(self._item(), sentence.steps[:-1])):
            return (*sentence.steps[:-1], position + way)
        return None

    def _move(self, sentence: Sentence, way: int) -> None:
        if other := self._neighbour(sentence, way):
            item, own = self._item(), sentence.steps
            within = self._held[len(own) :] if self._held[: len(own)] == own else ()
            self._commit({own: value_at(item, other), other: value_at(item, own)}, "Reorder", other + within)
            self._chip_to_fill(other + within).setFocus()

    def _let_go(self) -> None:
        """What is undone must not stay on show as a blank clause."""
        if self._held and value_at(self._item(), self._held) is None:
            self._held = ()
            if self.isVisible():
                self.refresh()


def _open(menu: QMenu, below: QWidget) -> None:
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))


def rules(record_name: str) -> Piece:
    """For the form of a table's row, which is a record of this name."""
    return Piece(Rules, tuple(steps for clause in PHRASES[record_name] for steps in clause.fields))
