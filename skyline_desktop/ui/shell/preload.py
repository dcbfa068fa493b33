"""Loads the heavy parts a little at a time once the window is up, so that no key and no first click waits for them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from skyline_desktop.ui.widgets import AfterFirstPaint

# Each list is cut so that no module takes much more than 10 ms, given those before it.
_MODELS = (
    "pydantic_core",
    "annotated_types",
    "pydantic",
    "pydantic.types",
    "importlib.metadata",
    "skyline_desktop.statblocks.models.fields",
    "skyline_desktop.statblocks.models.abilities",
    "skyline_desktop.statblocks.models.blocks",
)
_CARD = ("skyline_desktop.formats.sheet.in_play", "skyline_desktop.ui.encounter.panels.card.page")
_SCREENS = (
    "engine.games",
    "engine.resolver",
    "drawing.diagram.canvas",
    "drawing.diagram.view",
    "play.operations",
    "ui.encounter.entry.preview_view",
    "ui.encounter.map.panel",
    "ui.encounter.screen",
    "ui.encounter.panels.log_page",
    "ui.shell.library_store",
    "ui.sheet_view",
    "ui.editor.forms.form",
    "ui.editor.screen",
    "formats.problems",
    "drawing.pages.booklet",
    "ui.exporting.dialog",
)


def _imports(names: Iterable[str]) -> Iterator[object]:
    return (import_module(name) for name in names if name not in sys.modules)


def card_steps() -> Iterator[object]:
    """All that a combatant's card needs."""
    yield from _imports((*_MODELS, *_CARD))
    from skyline_desktop.statblocks.models.blocks import MODELS

    for model in MODELS.values():
        if model.model_rebuild():
            yield model


def all_steps() -> Iterator[object]:
    yield from card_steps()
    yield from _imports(f"skyline_desktop.{name}" for name in _SCREENS)


class Preload(QObject):
    """Takes a step whenever the window has nothing else to do, from some time after the widget is first painted."""

    def __init__(
        self, widget: QWidget, steps: Iterator[object], after_ms: int, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(widget)
        self._steps, self._then = steps, then
        AfterFirstPaint(widget, self._step, after_ms)

    def _step(self) -> None:
        if next(self._steps, None) is not None:
            # At 0 ms, the next step could come before the paint that answers a key.
            QTimer.singleShot(1, self, self._step)
        elif self._then:
            self._then()
