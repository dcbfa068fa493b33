"""A character's compact sheet. It floats beside the window and stops nothing; each field counts as it is left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCompleter, QDialog, QGridLayout, QLabel, QLineEdit, QScrollArea, QWidget

from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.sheet import (
    SheetField,
    attack_rows,
    catalogue_titles,
    document_of,
    layout_of,
    text_at,
    with_text,
)
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.shell.drafts import Drafts
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import button, column, label, named, row

_COLUMNS = 6
_NOTES = SheetField("Notes", ("notes",), _COLUMNS)


class CharacterSheet(QDialog):
    def __init__(
        self,
        parent: QWidget,
        character: Callable[[], Combatant | None],
        write: Callable[[Document | None, str | None], object],
        drafts: Drafts,
        draft_key: str,
    ) -> None:
        """``write`` is given a new stat block or new notes, and may raise ``SkylineError``.

        Text that is refused waits in ``drafts``, under a ``draft_key`` that is this character's alone.
        """
        super().__init__(parent, Qt.WindowType.Tool)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._character, self._write = character, write
        self._drafts, self._draft_key = drafts, draft_key
        self._groups: object = None
        self._attack_widths: list[int] = []
        self._shown: Combatant | None = None
        self.inputs: dict[FieldPath, QLineEdit] = {}
        self._fields: dict[FieldPath, SheetField] = {}
        self._scroll = QScrollArea(self, widgetResizable=True)
        self.problem = label(role="danger", wrap=True)
        bottom = row(self.problem, button("Done", self.close))
        bottom.setStretch(0, 1)
        self.setLayout(column(self._scroll, bottom, margin=12))
        self.follow()
        self.resize(
            max(620, 34 * sum(self._attack_widths)),
            min(self._holder.sizeHint().height() + 110, parent.window().height() - 40),
        )

    def follow(self) -> None:
        character = self._character()
        if character is None:
            self.close()
            return
        if character is self._shown:
            return
        self._shown = character
        self.setWindowTitle(character.name)
        layout, document = layout_of(character), document_of(character)
        if layout.groups != self._groups:
            self._groups = layout.groups
            self._build(layout.groups, layout.attacks.columns if layout.attacks else ())
        if layout.attacks:
            rows = attack_rows(document, layout.attacks)
            for position in rows:
                self._add_attack((*layout.attacks.path, position), layout.attacks.columns)
            for path, line in self.inputs.items():
                if path[: len(layout.attacks.path)] == layout.attacks.path:
                    line.setVisible(path[len(layout.attacks.path)] in rows)
        for path, line in self.inputs.items():
            text = character.notes if path == _NOTES.path else text_at(character, document, path)
            if not line.isModified() and line.text() != text:
                line.setText(text)
                line.setCursorPosition(0)
            if usual := self._fields[path].usual:
                line.setPlaceholderText(str(usual(character)))

    def _build(self, groups: tuple[tuple[str, tuple[SheetField, ...]], ...], attack: tuple[SheetField, ...]) -> None:
        # The old inputs may be in the middle of a signal of their own.
        if old := self._scroll.takeWidget():
            for line in self.inputs.values():
                line.blockSignals(True)
            old.deleteLater()
        self.inputs, self._fields = {}, {}
        self._attack_widths = [field.width for field in attack]
        self._holder, self._grid, self._attacks = QWidget(), _grid([1] * _COLUMNS), _grid(self._attack_widths)
        self._holder.setLayout(column(self._grid, self._attacks, None, spacing=2))
        (_, identity), *others = groups
        for heading, fields in (("", (*identity, _NOTES)), *others):
            self._add_heading(heading)
            at, top = _COLUMNS, 0
            for field in fields:
                if at + field.width > _COLUMNS:
                    at, top = 0, self._grid.rowCount()
                self._grid.addWidget(_caption(field), top, at, 1, field.width)
                self._grid.addWidget(self._input(field), top + 1, at, 1, field.width)
                at += field.width
        if attack:
            self._add_heading("Usual attacks")
            self._add_row([_caption(field) for field in attack])
        self._scroll.setWidget(self._holder)
        next(iter(self.inputs.values())).setFocus()

    def _add_heading(self, text: str) -> None:
        if text:
            heading = label(text, "heading")
            heading.setContentsMargins(0, 8, 0, 0)
            self._grid.addWidget(heading, self._grid.rowCount(), 0, 1, _COLUMNS)

    def _add_attack(self, path: FieldPath, columns: tuple[SheetField, ...]) -> None:
        if (*path, *columns[0].path) not in self.inputs:
            self._add_row([self._input(each._replace(path=(*path, *each.path))) for each in columns])

    def _add_row(self, cells: list[QWidget]) -> None:
        top = self._attacks.rowCount()
        for at, widget in enumerate(cells):
            self._attacks.addWidget(widget, top, at)

    def _input(self, field: SheetField) -> QLineEdit:
        last = next(reversed(self.inputs.values()), None)
        line = named(QLineEdit(self._holder, placeholderText=field.example), field.label)
        line.setMinimumWidth(40)
        if draft := self._drafts.get(self._key(field.path)):
            line.setText(draft)
            line.setModified(True)
            restyle(line, "problem", "error")
            self.problem.setText(f"{field.label} has not been set to “{draft}”.")
        line.editingFinished.connect(partial(self._commit, field.path))
        if self._shown and (titles := catalogue_titles(self._shown, field.path)):
            self._complete(line, field.path, titles)
        if last:
            QWidget.setTabOrder(last, line)
        self.inputs[field.path], self._fields[field.path] = line, field
        return line

    def _complete(self, line: QLineEdit, path: FieldPath, titles: list[str]) -> None:
        completer = QCompleter(sorted(titles), line)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        # Qt's own wiring would set the text as a program does, which does not count as typed.
        completer.setWidget(line)
        line.textEdited.connect(partial(_suggest, completer))
        completer.highlighted.connect(partial(self._take_completion, path))
        completer.activated.connect(partial(self._take_completion, path, is_chosen=True))

    def _take_completion(self, path: FieldPath, title: str, *, is_chosen: bool = False) -> None:
        self.inputs[path].setText(title)
        self.inputs[path].setModified(True)
        if is_chosen:
            self._commit(path)

    def _key(self, path: FieldPath) -> str:
        return f"sheet {self._draft_key} {'.'.join(map(str, path))}"

    def _commit(self, path: FieldPath) -> None:
        line, character = self.inputs[path], self._character()
        if not line.isModified() or character is None:
            return
        line.setModified(False)
        self._drafts.put(self._key(path), "")
        try:
            if path == _NOTES.path:
                self._write(None, line.text())
            elif (block := with_text(character, self._fields[path], line.text())) != document_of(character):
                self._write(block, None)
        except SkylineError as error:
            line.setModified(True)
            self._drafts.put(self._key(path), line.text())
            self.problem.setText(str(error))
            restyle(line, "problem", "error")
            return
        self.problem.clear()
        restyle(line, "problem", None)
        self._shown = None
        self.follow()

    def showEvent(self, event: QShowEvent) -> None:
        """Some window managers leave a tool window without the keyboard unless it asks."""
        super().showEvent(event)
        QTimer.singleShot(0, self, self.activateWindow)

    def hideEvent(self, event: QHideEvent) -> None:
        for path in list(self.inputs):
            if path in self.inputs:
                self._commit(path)


def _suggest(completer: QCompleter, text: str) -> None:
    completer.setCompletionPrefix(text)
    if text:
        completer.complete()
    elif popup := completer.popup():
        popup.hide()


def _grid(widths: list[int]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(6)
    grid.setVerticalSpacing(2)
    for at, width in enumerate(widths):
        grid.setColumnStretch(at, width)
    return grid


def _caption(field: SheetField) -> QLabel:
    caption = label(field.label, "muted")
    caption.setMinimumWidth(1)
    return caption
