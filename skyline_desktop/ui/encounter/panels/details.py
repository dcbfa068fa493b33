"""Any figure or state of the selected combatant, to set by hand. Each change is a step of undo."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QScrollArea, QWidget

from skyline_desktop.play.fields import Field
from skyline_desktop.play.panels.details import fields_of
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, label, shortened


class DetailsPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self._fields: list[Field] = []
        self.inputs: list[QWidget] = []
        self._scroll = QScrollArea(self, widgetResizable=True)
        self.setLayout(column(self._scroll))

    def refresh(self) -> None:
        shown = self.fight.shown
        fields = fields_of(shown, self.fight.selection.part) if shown else []
        if [field.label for field in fields] != [field.label for field in self._fields]:
            self._build(fields)
        self._fields = fields
        for field, widget in zip(fields, self.inputs, strict=True):
            if isinstance(widget, QCheckBox):
                widget.setChecked(bool(field.value))
            elif isinstance(widget, QComboBox):
                widget.setCurrentIndex(widget.findData(field.value))
            elif isinstance(widget, QLineEdit) and widget.text() != field.text and not self._is_open(field):
                widget.setText(field.text)

    def _is_open(self, field: Field) -> bool:
        return self.fight.open_field is not None and self.fight.open_field[0].label == field.label

    def _build(self, fields: list[Field]) -> None:
        # The old inputs may be in the middle of a signal of their own.
        if old := self._scroll.takeWidget():
            for each in self.inputs:
                each.blockSignals(True)
            old.deleteLater()
        form = QFormLayout()
        form.setContentsMargins(2, 2, 6, 2)
        self.inputs = [self._input(position, field) for position, field in enumerate(fields)]
        for field, widget in zip(fields, self.inputs, strict=True):
            widget.setAccessibleName(field.label)
            if field.command is None or isinstance(widget, QCheckBox):
                form.addRow(widget)
            else:
                form.addRow(field.label, widget)
        holder = QWidget()
        holder.setLayout(form)
        self._scroll.setWidget(holder)
        self.setFocusProxy(next((each for each in self.inputs if isinstance(each, QLineEdit)), self._scroll))

    def _input(self, position: int, field: Field) -> QWidget:
        if field.command is None:
            return label(shortened(field.label, 36), "heading")
        changed = partial(self._changed, position)
        if isinstance(field.value, bool):
            box = QCheckBox(field.label)
            box.clicked.connect(changed)
            return box
        if field.choices:
            choice = QComboBox()
            for key, title in field.choices.items():
                choice.addItem(title, key)
            choice.activated.connect(changed)
            return choice
        line = QLineEdit()
        line.textEdited.connect(partial(self._typed, position))
        line.editingFinished.connect(self.fight.commit_field)
        return line

    def _typed(self, position: int, text: str) -> None:
        self.fight.type_in_field(self._fields[position], text)

    def _changed(self, position: int, *_: object) -> None:
        field, widget = self._fields[position], self.inputs[position]
        value = widget.currentData() if isinstance(widget, QComboBox) else not field.value
        if value != field.value and field.command:
            self.fight.do(field.command(value))
