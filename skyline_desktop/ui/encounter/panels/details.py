"""Any figure or state of the selected combatant, to set by hand. Each change is a step of undo."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QScrollArea, QWidget

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.commands import Command, Edit, Initiative, Reveal
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.play.typed.damage import EntryError, parse_whole
from skyline_desktop.ui.encounter.fight import Fight
from skyline_desktop.ui.encounter.panels.pages import Page
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, label, shortened

_SIDES = {"party": "Party", "enemies": "Enemies", "neutral": "Neutral"}


class Field(NamedTuple):
    """Its value's type picks its widget; None is a number that is not set. With no command it is a heading."""

    label: str
    value: str | int | bool | None = None
    command: Callable[[Any], Command] | None = None
    choices: dict[str, str] | None = None


def fields_of(who: Combatant, aimed: str | None) -> list[Field]:
    figures = who.figures
    defense = "Target number" if figures.system == "cypher" else "AC"

    def edit(label: str, value: str | int | bool | None, name: str, part: str | None = None) -> Field:
        return Field(label, value, lambda new: Edit(who.name, part, **{name: new}))

    fields = []
    titles = queries.part_titles(who)
    if aimed in titles:
        position = titles.index(aimed)
        fields.append(Field(titles[position]))
        if figures.kind == "flexbot":
            module = who.modules[position]
            revealed = module.revealed
            fields += [edit("Damage", module.damage, "damage", aimed), edit("Wounds", module.wounds, "wounds", aimed)]
            fields += _body_fields(who, position, aimed)
        else:
            part, own = who.parts[position], figures.parts[position]
            revealed = part.revealed
            fields += [
                edit("Health", part.hp, "hp", aimed),
                edit("Full health", own.max_hp, "max_hp", aimed),
                edit(defense, own.defense, "defense", aimed),
                edit("Torn off", part.torn, "torn", aimed),
            ]
        fields += [Field("Revealed to players", revealed, lambda new: Reveal(who.name, aimed, new)), Field(who.name)]
    if figures.health == "wounds":
        fields += [edit("Damage", queries.damage_of(who), "damage"), edit("Wounds", queries.wounds_of(who), "wounds")]
    elif figures.health == "stat_pools":
        fields += [
            Field(pool.capitalize(), left, partial(_set_pool, who.name, pool)) for pool, left in who.stat_pools.items()
        ]
    elif figures.health == "pool":
        fields += [
            edit("Health", who.hp, "hp"),
            edit("Full health", who.max_hp, "max_hp"),
            edit("Temporary HP", who.temp_hp, "temp_hp"),
        ]
    elif not who.modules:
        fields.append(edit("Full health", None, "max_hp"))
    fields += [
        Field(f"Full {pool.capitalize()}", full, partial(_set_full_pool, who.name, pool))
        for pool, full in figures.stat_pools.items()
    ]
    if figures.system == "cypher":
        fields.append(edit("Armor", figures.armor, "armor"))
    if len(who.modules) == 1 and aimed is None:
        fields += _body_fields(who, 0, None)
    if figures.health in ("pool", "none") and not who.modules:
        fields.append(edit(defense, figures.body.defense, "defense"))
    if figures.player and figures.health == "pool" and figures.system == "5e" and not who.hp:
        made, failed = who.death_saves
        fields += [
            Field("Death saves made", made, lambda new: Edit(who.name, death_saves=(new, failed))),
            Field("Death saves failed", failed, lambda new: Edit(who.name, death_saves=(made, new))),
        ]
    fields += [
        Field("Initiative", queries.initiative_of(who), lambda new: Initiative(who.name, new)),
        edit("Name", who.name, "name"),
        edit("Side", who.side, "side")._replace(choices=_SIDES),
        edit("Notes", who.notes, "notes"),
        edit("Close to group", who.group, "group"),
        edit("Arrives in round", who.arrives, "arrives"),
        edit("Facing, in degrees", who.facing, "facing"),
        edit("Hidden from players", who.hidden, "hidden"),
    ]
    if figures.kind == "flexbot":
        fields.append(edit("Remotely operated", who.remote, "remote"))
    return fields + [edit("Looted", True, "looted")] * who.looted


def _body_fields(who: Combatant, position: int, part: str | None) -> list[Field]:
    own = who.modules[position].figures
    return [
        Field("Durability", own.durability or None, lambda new: Edit(who.name, part, durability=new)),
        Field("Energy AV", own.armor[0], lambda new: Edit(who.name, part, armor_value=(new, own.armor[1]))),
        Field("Kinetic AV", own.armor[1], lambda new: Edit(who.name, part, armor_value=(own.armor[0], new))),
    ]


def _set_full_pool(name: str, pool: str, points: int) -> Edit:
    return Edit(name, full_pools={pool: points})


def _set_pool(name: str, pool: str, points: int) -> Edit:
    return Edit(name, stat_pools={pool: points})


class DetailsPage(Page):
    def __init__(self, fight: Fight, workspace: Workspace) -> None:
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
            elif isinstance(widget, QLineEdit) and widget.text() != (
                text := "" if field.value is None else str(field.value)
            ):
                widget.setText(text)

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
        line.editingFinished.connect(changed)
        return line

    def _changed(self, position: int, *_: object) -> None:
        field, widget = self._fields[position], self.inputs[position]
        value: object
        if isinstance(widget, QLineEdit):
            if not widget.isModified():
                return
            widget.setModified(False)
            value = widget.text()
            if not isinstance(field.value, str):
                try:
                    value = parse_whole(value, field.label)
                except EntryError as error:
                    self.fight.refuse(str(error))
                    return
        else:
            value = widget.currentData() if isinstance(widget, QComboBox) else not field.value
        if value != field.value and field.command:
            self.fight.do(field.command(value))
