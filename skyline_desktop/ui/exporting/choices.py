"""The row of export options: system, variant, paper, the GM's notes, and one file or many."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QLocale, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import Format, Options, Paper
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import base_variant
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System
from skyline_desktop.storage.settings import Settings
from skyline_desktop.ui.exporting.book_choices import BookChoices
from skyline_desktop.ui.exporting.job import Source, read_source
from skyline_desktop.ui.widgets import column, label, row

_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
_ALL = "*"
"""In place of a system or a variant."""
_SAMPLED = 30
"""Of a large selection, only so many blocks are read to see which variants to offer."""


def usual_paper(settings: Settings) -> Paper:
    local = "letter" if QLocale.system().territory() in _LETTER_COUNTRIES else "a4"
    return "letter" if settings.get("export_paper", str, local) == "letter" else "a4"


def _offer_all(box: QComboBox, exporter: Format) -> None:
    """A book can hold every system or variant at once, and does unless another is chosen."""
    if (position := box.findData(_ALL)) >= 0:
        if box.currentIndex() == position:
            box.setCurrentIndex(0)
        box.removeItem(position)
    if exporter.binding != "never" and box.count() > 1:
        box.addItem("All", _ALL)
        if exporter.binding == "always":
            box.setCurrentIndex(box.count() - 1)


class Choices(QWidget):
    """Shows only the options that mean something for the format and the blocks in hand."""

    changed = Signal()

    def __init__(self, sources: Sequence[Source], settings: Settings, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._several = len(sources) > 1
        self._labels: dict[QComboBox, QLabel] = {}
        self._systems: set[System] = set(SYSTEM_TITLES) if len(sources) > _SAMPLED else set()
        self._wanted_system: System | None = None
        self.system, self.variant, self.paper = self._box("System"), self._box("Variant"), self._box("Paper")
        self.one_file = QCheckBox("All in one file")
        # Never remembered, so that the next picture for the players' chat starts without them.
        self.notes = QCheckBox("GM's notes")
        self.notes.setToolTip("Include the notes, and in Cypher the Use and the GM intrusion")
        self.variant.addItem("Base", None)
        for source in sources[:_SAMPLED]:
            # The preview says why, if one can't be read.
            with suppress(SkylineError):
                self._learn_from(source)
        self.paper.addItem("A4", "a4")
        self.paper.addItem("Letter", "letter")
        self.paper.setCurrentIndex(self.paper.findData(usual_paper(settings)))
        boxes = (each for box, name in self._labels.items() for each in (name, box))
        self.book = BookChoices(settings)
        self.setLayout(column(row(*boxes, self.notes, self.one_file, None), self.book))
        self.book.changed.connect(self.changed)
        self.system.currentIndexChanged.connect(self._remember_system)
        for box in self._labels:
            box.currentIndexChanged.connect(self.changed)
        self.notes.clicked.connect(self.changed)
        self.one_file.clicked.connect(self.changed)

    def _box(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.setMaximumWidth(180)
        self._labels[box] = label(name, "muted")
        return box

    def _learn_from(self, source: Source) -> None:
        for block in map(salvage_block, read_source(source)[:_SAMPLED]):
            self._systems.update(systems_of(block))
            if isinstance(block, Machine):
                for variant in block.variants:
                    key = (variant.id or variant.name).casefold()
                    if variant is not base_variant(block) and self.variant.findData(key) < 0:
                        self.variant.addItem(one_line(variant.name), key)

    def _remember_system(self) -> None:
        if self.system.currentData() != _ALL:
            self._wanted_system = self.system.currentData()

    def fit(self, exporter: Format) -> None:
        with QSignalBlocker(self.system):
            self.system.clear()
            for system in exporter.systems:
                if system in self._systems and not (exporter.whole or exporter.wordless):
                    self.system.addItem(SYSTEM_TITLES[system], system)
            self.system.setCurrentIndex(max(0, self.system.findData(self._wanted_system)))
        with QSignalBlocker(self.system), QSignalBlocker(self.variant):
            _offer_all(self.system, exporter)
            _offer_all(self.variant, exporter)
        self.book.fit(exporter)
        shown = (self.system.count() > 1, self.variant.count() > 1 and not exporter.whole, exporter.paged)
        for (box, name), is_shown in zip(self._labels.items(), shown, strict=True):
            box.setVisible(is_shown)
            name.setVisible(is_shown)
        self.notes.setVisible(not (exporter.whole or exporter.wordless))
        self.one_file.setVisible(self._several and exporter.many != "separate")
        # A selection of our own files is most often meant as a pack.
        self.one_file.setChecked(exporter.many == "together" or exporter.whole)

    def options(self) -> Options:
        system = self.system.currentData()
        variant = None if self.variant.isHidden() else self.variant.currentData()
        book = self.book.book()._replace(all_systems=system == _ALL, all_variants=variant == _ALL)
        return Options(
            None if book.all_systems else system,
            None if book.all_variants else variant,
            self.paper.currentData(),
            self.one_file.isChecked(),
            self.notes.isChecked(),
            book,
        )
