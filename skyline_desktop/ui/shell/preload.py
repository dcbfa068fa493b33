"""Loads the heavy parts a little at a time once the window is up, so that no first click waits for them."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from skyline_desktop.ui.widgets import AfterFirstPaint

_FIRST_AFTER_MS, _THEN_EVERY_MS = 120, 15
_MODULES = (
    "statblocks.models.fields",
    "statblocks.models.blocks",
    "engine.resolver",
    "drawing.diagram.view",
    "ui.encounter.screen",
    "statblocks.figures.derive",
    "formats.sheet",
    "ui.sheet_view",
    "ui.editor.forms.form",
    "ui.editor.screen",
    "formats.problems",
    "drawing.pages.booklet",
    "ui.exporting.dialog",
)


def _steps() -> Iterator[object]:
    for name in _MODULES:
        yield import_module(f"skyline_desktop.{name}")
    from skyline_desktop.statblocks.models.blocks import MODELS

    for model in MODELS.values():
        yield model.model_rebuild()


class Preload(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._steps = _steps()
        AfterFirstPaint(window, self._step, _FIRST_AFTER_MS)

    def _step(self) -> None:
        if next(self._steps, self) is not self:
            QTimer.singleShot(_THEN_EVERY_MS, self, self._step)
