"""The row of filters above the list."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from skyline_desktop.statblocks.vocabulary import KINDS, SYSTEM_TITLES
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.storage.library.search import Filters, distinct, ratings_in
from skyline_desktop.ui.widgets import button

_SPACING = 6
_FIXED_CHOICES: dict[str, Mapping[Any, str]] = {
    "kind": {kind: f"{kind.capitalize()}s" for kind in KINDS},
    "system": SYSTEM_TITLES,
    "status": {
        "draft": "Drafts",
        "finished": "Finished",
        "unreadable": "Unreadable",
        "copy": "Copies",
        "yours": "Your own",
        "bundled": "Bundled",
    },
}


class _Choice(QComboBox):
    def showPopup(self) -> None:
        """The list may be wider than its narrow box."""
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 400))
        super().showPopup()


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.boxes: dict[str, QComboBox] = {}
        self._offered: dict[str, list[str]] = {}
        for name in Filters._fields:
            box = self.boxes[name] = _Choice()
            box.setAccessibleName(f"Filter by {name}")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(3)
            # Six of them must fit beside the preview on a small screen.
            box.setMinimumWidth(56)
            box.setMaxVisibleItems(20)
            box.addItem(f"Any {name}")
            for value, text in _FIXED_CHOICES.get(name, {}).items():
                box.addItem(text, value)
            box.currentIndexChanged.connect(self._announce)
        self._clear = button("", self.clear, icon_name="close", tip="Clear the filters")
        self._clear.setEnabled(False)
        self._clear.setFlat(True)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_SPACING)
        self._across = 0
        self._arrange(len(self.boxes))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where one row would clip the words, as on a small or magnified screen, the boxes take two."""
        needed = sum(self._width_of(name) + _SPACING for name in self.boxes) + self._clear.sizeHint().width()
        self._arrange(len(self.boxes) if self.width() >= needed else len(self.boxes) // 2)

    def _width_of(self, name: str) -> int:
        return self.fontMetrics().horizontalAdvance(f"Any {name}") + 36

    def _arrange(self, across: int) -> None:
        if across == self._across:
            return
        self._across = across
        for position in range(len(self.boxes) + 1):
            self._grid.setColumnStretch(position, 0)
        for position, (name, box) in enumerate(self.boxes.items()):
            line, place = divmod(position, across)
            self._grid.removeWidget(box)
            self._grid.addWidget(box, line, place)
            self._grid.setColumnStretch(place, max(self._grid.columnStretch(place), self._width_of(name)))
        self._grid.removeWidget(self._clear)
        self._grid.addWidget(self._clear, 0, across)

    def filters(self) -> Filters:
        return Filters(*(box.currentData() for box in self.boxes.values()))

    def clear(self) -> None:
        for box in self.boxes.values():
            with QSignalBlocker(box):
                box.setCurrentIndex(0)
        self._announce()

    def offer(self, entries: list[Entry]) -> None:
        """Lists the challenges, roles and tags that these have. A choice in force stays, even if none has it now."""
        choices = {
            "challenge": ratings_in(entries),
            "role": distinct({entry.role for entry in entries}),
            "tag": distinct(chain.from_iterable({entry.tags for entry in entries})),
        }
        for name, values in choices.items():
            box = self.boxes[name]
            chosen = box.currentData()
            if chosen and chosen not in values:
                values.append(chosen)
            if values != self._offered.get(name):
                self._offered[name] = values
                with QSignalBlocker(box):
                    box.model().removeRows(1, box.count() - 1)
                    for value in values:
                        box.addItem(value, value)
                    box.setCurrentIndex(values.index(chosen) + 1 if chosen else 0)

    def _announce(self) -> None:
        self._clear.setEnabled(any(self.filters()))
        self.changed.emit()
