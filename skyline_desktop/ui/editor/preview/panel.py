"""Beside the form: the finished stat block, the diagram and the odds, for the chosen system and variant."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QStackedWidget, QTabBar, QWidget

from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import base_variant
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.editor.edits import items_at, text_at, with_value
from skyline_desktop.ui.widgets import column, row

if TYPE_CHECKING:
    from skyline_desktop.ui.editor.forms.flexbot_panels import MorphTotals
    from skyline_desktop.ui.editor.preview.ability_card import AbilityCard
    from skyline_desktop.ui.editor.preview.trial import TrialDiagram
    from skyline_desktop.ui.odds.panel import OddsPanel
    from skyline_desktop.ui.sheet_view import SheetView

SHEET, DIAGRAM, ODDS = range(3)
_SYSTEM_OF_PAGE = {title: system for system, title in SYSTEM_TITLES.items()}
LOOK = "Look"
_ABILITY_LISTS = ("actions", "weapons")
_DRAWN_PAGES = ("Components", LOOK, "Modules", "Egos")


class BlockPreview(QFrame):
    """Follows the author from page to page, until they pick a view for themselves."""

    part_chosen = Signal(object)
    """The path of the component or module that was clicked on the diagram."""

    def __init__(self, edited: EditedBlock) -> None:
        super().__init__()
        self._edited = edited
        self._following = True
        self._wanted_system: System | None = None
        self._wanted_variant: int | None = None
        self._followed_part: FieldPath | None = None
        self._followed_ability: FieldPath | None = None
        self._annotations: dict[str, str] = {}
        self._annotated: object = None
        self.setProperty("panel", True)
        self.bar = QTabBar()
        self.bar.setProperty("quiet", True)
        self.bar.setExpanding(False)
        self.bar.setUsesScrollButtons(False)
        for title in ("Stat block", "Diagram", "Odds"):
            self.bar.addTab(title)
        self.bar.currentChanged.connect(self._view_picked)
        self.systems, self.variants = _chooser("System", self._system_picked), _chooser("Variant", self._variant_picked)
        self._views = QStackedWidget()
        self.totals: MorphTotals | None = None
        layout = column(row(self.bar, None, self.variants, self.systems), self._views, margin=10)
        if edited.kind == "flexbot":
            from skyline_desktop.ui.editor.forms import flexbot_panels

            self.totals = flexbot_panels.MorphTotals()
            layout.insertWidget(1, self.totals)
        layout.setStretchFactor(self._views, 1)
        self.setLayout(layout)
        self._layout = layout

    @cached_property
    def card(self) -> "AbilityCard":
        from skyline_desktop.ui.editor.preview.ability_card import AbilityCard

        made = AbilityCard(self._edited)
        self._layout.addWidget(made)
        return made

    @cached_property
    def sheet(self) -> "SheetView":
        from skyline_desktop.ui.sheet_view import SheetView

        made = SheetView()
        made.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        return made

    @cached_property
    def trial(self) -> "TrialDiagram":
        from skyline_desktop.ui.editor.preview.trial import TrialDiagram

        made = TrialDiagram()
        made.diagram.part_moved.connect(self._part_moved)
        made.diagram.selection_changed.connect(self._part_clicked)
        return made

    @cached_property
    def odds(self) -> "OddsPanel":
        from skyline_desktop.ui.odds.panel import OddsPanel

        made = OddsPanel()
        made.annotations_changed.connect(self._annotate)
        return made

    @property
    def shows_diagram(self) -> bool:
        return self.bar.currentIndex() == DIAGRAM

    @property
    def variant(self) -> str | None:
        """The one on show. None is the base form."""
        return self._offer_variants()

    def refresh(self) -> None:
        edited = self._edited
        system, variant = self._offer_systems(), self._offer_variants()
        if self.totals:
            self.totals.show_modules(edited.fallbacks.modules)
        view: QWidget
        if self.bar.currentIndex() == SHEET:
            view = self.sheet
            self.sheet.show_block(edited.block, system, variant)
        elif self.shows_diagram:
            view = self.trial
            drawn = self._drawn_ids()
            self.trial.show_block(edited.document, system, variant)
            # The diagram goes by titles, so it loses hold of a part that is being renamed.
            if self._followed_part and drawn != self._drawn_ids():
                self._aim_at(self._followed_part)
            # Odds worked out for an earlier state of the block would mislead.
            current = self._annotated == (edited.document, system, variant)
            self.trial.diagram.set_annotations(self._annotations if current else {})
        else:
            view = self.odds
            self._annotated = (edited.document, system, variant)
            self.odds.show_block(edited.document, system, variant)
        if self._views.indexOf(view) < 0:
            self._views.addWidget(view)
        self._views.setCurrentWidget(view)
        if self._followed_ability and self.bar.currentIndex() != ODDS:
            self.card.show_ability(self._followed_ability, system, variant)
        elif "card" in vars(self):
            self.card.hide()

    def stop(self) -> None:
        """Ends the odds' threads. Should the app not quit after all, a new panel takes over."""
        if odds := vars(self).pop("odds", None):
            odds.stop()
            odds.deleteLater()

    def follow_page(self, title: str) -> None:
        self._wanted_system = _SYSTEM_OF_PAGE.get(title, self._wanted_system)
        self._followed_part = self._followed_ability = None
        if title != "JSON":
            self._wanted_variant = None
            # Look has nothing to show for its choices but the diagram.
            if self._following or title == LOOK:
                with QSignalBlocker(self.bar):
                    self.bar.setCurrentIndex(DIAGRAM if title in _DRAWN_PAGES else SHEET)
        self.refresh()

    def follow_item(self, path: FieldPath) -> None:
        if path[-2] not in _ABILITY_LISTS and len(path) <= 4:
            self._followed_ability = None
        match path:
            case (*_, name, int()) if name in _ABILITY_LISTS:
                self._followed_ability = path
                self.refresh()
            case ("variants", int(position)):
                self._wanted_variant = position
                self.refresh()
            case ("components" | "modules", int()) if self.shows_diagram:
                self._followed_part = path
                self.refresh()
                self._aim_at(path)

    def prepare_diagram(self) -> None:
        """Does the work of its first showing ahead of time."""
        if self._views.indexOf(self.trial) < 0:
            self._views.addWidget(self.trial)
            self.trial.resize(self._views.size())
            self.trial.show_block(self._edited.document, self._offer_systems(), self._offer_variants())
            # Painting is what loads the artwork.
            self.trial.grab()

    def _aim_at(self, path: FieldPath) -> None:
        wanted = text_at(self._edited.document, *path, "id")
        self.trial.aim_at([title for title, part_id in self._drawn_ids().items() if part_id == wanted])

    def _offer_systems(self) -> System:
        has = systems_of(self._edited.block) or ("5e",)
        system = self._wanted_system if self._wanted_system in has else has[0]
        _offer(self.systems, {SYSTEM_TITLES[each]: each for each in has}, system)
        return system

    def _offer_variants(self) -> str | None:
        block = self._edited.block
        listed = block.variants if isinstance(block, Machine) else ()
        base = base_variant(block) if isinstance(block, Machine) else None
        others = {position: variant for position, variant in enumerate(listed) if variant is not base}
        names: dict[str, object] = {"Base": None} | {variant.name: position for position, variant in others.items()}
        chosen = others.get(self._wanted_variant) if self._wanted_variant is not None else None
        _offer(self.variants, names, self._wanted_variant if chosen else None)
        return (chosen.id or chosen.name) if chosen else None

    def _view_picked(self) -> None:
        self._following = False
        self.refresh()

    def _system_picked(self) -> None:
        self._wanted_system = self.systems.currentData()
        self.refresh()

    def _variant_picked(self) -> None:
        self._wanted_variant = self.variants.currentData()
        self.refresh()

    def _annotate(self, annotations: dict[str, str]) -> None:
        self._annotations = annotations
        if self.shows_diagram:
            self.refresh()

    def _drawn_ids(self) -> dict[str, str]:
        drawn = self.trial.unharmed
        if drawn is None:
            return {}
        return {part.title: part.id for part in drawn.figures.parts or drawn.figures.modules}

    def _path_of(self, part_id: str | None) -> FieldPath | None:
        """A component that only the variant on show has is found in that variant."""
        document, variant = self._edited.document, self.variants.currentData()
        lists: list[FieldPath] = [("components",), ("modules",)]
        if variant is not None:
            lists.append(("variants", variant, "components"))
        paths = ((*listed, row) for listed in lists for row in range(len(items_at(document, listed))))
        return next((path for path in paths if text_at(document, *path, "id") == part_id), None)

    def _part_clicked(self, titles: list[str]) -> None:
        if len(titles) == 1 and (path := self._path_of(self._drawn_ids().get(titles[0]))):
            self.part_chosen.emit(path)

    def _part_moved(self, part_id: str, x: float, y: float) -> None:
        if path := self._path_of(part_id):
            moved = with_value(self._edited.document, (*path, "position"), {"x": x, "y": y})
            self._edited.commit(moved, "Move a component")
            self.refresh()


def _chooser(name: str, picked: Callable[[], None]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(f"{name} on show")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMinimumWidth(64)
    box.setMaximumWidth(130)
    box.activated.connect(picked)
    box.hide()
    return box


def _offer(box: QComboBox, choices: dict[str, object], chosen: object) -> None:
    if [(box.itemText(row), box.itemData(row)) for row in range(box.count())] != list(choices.items()):
        box.clear()
        for name, choice in choices.items():
            box.addItem(name, choice)
    box.setCurrentIndex(next((row for row, choice in enumerate(choices.values()) if choice == chosen), 0))
    box.setVisible(len(choices) > 1)
