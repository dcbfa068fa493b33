"""The Encounters tab: start one, try a sample, or go back to one that is saved."""

import json
import os
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QScrollArea, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from skyline_desktop.bundled import RESOURCES, bundled_path
from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System
from skyline_desktop.storage.encounters.places import (
    encounters_elsewhere,
    forget_encounter,
    is_encounter,
    note_encounter,
)
from skyline_desktop.storage.folders import encounters_folder
from skyline_desktop.storage.library.rows import find_files
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.trash import discard, offer_undo
from skyline_desktop.ui.widgets import button, column, label, named, panel, row, tooltip

SAMPLES = tuple(
    RESOURCES / "encounters" / f"{name}.json" for name in ("pack-that-chains", "mixed-hunt", "flexbot-that-splits")
)
_PATH = Qt.ItemDataRole.UserRole
_FEW = 2
_PICTURE_HEIGHT = 215
_PICTURES_AFTER_MS = 450


class _Played(NamedTuple):
    path: Path
    time: float
    """0 for a file whose folder is gone, perhaps with its drive."""


def _played() -> list[_Played]:
    """The latest first."""
    own = [Path(item.path).resolve() for item in find_files([encounters_folder()], is_encounter)]
    found = []
    for path in {*own, *encounters_elsewhere()}:
        try:
            found.append(_Played(path, path.stat().st_mtime))
        except OSError:
            if not os.path.lexists(path.parent):
                found.append(_Played(path, 0))
    return sorted(found, key=lambda each: each.time, reverse=True)


def _titles_of(files: list[_Played]) -> Iterator[tuple[_Played, str]]:
    from skyline_desktop.storage.encounters.reading import read_title

    for file in files:
        try:
            yield file, read_title(file.path)
        except SkylineError as error:
            yield file, str(error)


class EncounterList(Screen):
    icon_name = "encounter"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._titles: dict[_Played, str] = {}
        self._untitled: dict[_Played, QTreeWidgetItem] = {}
        self._unpictured: list[tuple[QWidget, str]] = []
        self.starters = {
            system: button(title, partial(self._start, system), icon_name="add")
            for system, title in SYSTEM_TITLES.items()
        }
        self.sample_buttons = [button("Try it", partial(self._try, path), primary=True) for path in SAMPLES]
        self.saved = named(QTreeWidget(self), "Your encounters", rootIsDecorated=False, uniformRowHeights=True)
        self.saved.setMinimumHeight(90)
        self.saved.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.saved.setHeaderLabels(["Encounter", "File", "Last played"])
        self.saved.header().setStretchLastSection(False)
        self.saved.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.saved.header().resizeSection(1, 340)
        self.saved.header().resizeSection(2, 170)
        self.saved.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._acts = [
            button("Open", self._open),
            button("Run as a copy", self._run_copy),
            button("Move to trash", self._delete),
        ]
        self._empty = label("Each encounter saves itself here after every action.", "muted")
        for each in (*self.starters.values(), *self.sample_buttons, *self._acts):
            # So that Enter presses it.
            each.setAutoDefault(True)
        cards = row(*map(self._card, SAMPLES, self.sample_buttons), spacing=10)
        self._frames = [frame for frame, _ in self._unpictured]
        own = panel(
            column(row(label("Your encounters", "heading"), None, *self._acts), self._empty, self.saved, margin=12)
        )
        layout = column(
            row(label("Start an encounter", "title"), None, *self.starters.values()), cards, own, margin=8, spacing=12
        )
        layout.setStretch(2, 1)
        page = QWidget(maximumWidth=1180)
        page.setLayout(layout)
        scroll = QScrollArea(self, widgetResizable=True, alignment=Qt.AlignmentFlag.AlignHCenter)
        scroll.setWidget(page)
        self.setLayout(column(scroll))
        self.setFocusProxy(self.saved)
        self._reader = JobRunner(self)
        self._reader.produced.connect(self._show_titles)
        self.saved.itemActivated.connect(self._open)
        self.saved.currentItemChanged.connect(self._follow)

    def _add_picture(self) -> None:
        """One at a time and after the first paint, as they need the stat block models."""
        if not self._unpictured or not self._unpictured[0][0].isVisible():
            return
        from skyline_desktop.drawing.diagram.view import DiagramView
        from skyline_desktop.engine.rules.roster.spawn import spawn
        from skyline_desktop.statblocks.reading.documents import read_document

        frame, block_id = self._unpictured.pop(0)
        picture = DiagramView(frame, editable=True)
        picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        picture.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        picture.setMinimumWidth(1)
        frame.setLayout(column(picture))
        if path := bundled_path(block_id):
            picture.show_combatant(spawn(read_document(path)))
        QTimer.singleShot(20, self, self._add_picture)

    def _card(self, path: Path, try_it: QWidget) -> QFrame:
        script = json.loads(path.read_bytes())
        frame = QWidget()
        frame.setFixedHeight(_PICTURE_HEIGHT)
        star = next(step["block"] for step in script["steps"] if isinstance(step.get("block"), str))
        self._unpictured.append((frame, star))
        system = label(f"Sample · {SYSTEM_TITLES[script.get('system', '5e')]}", "heading")
        return panel(
            column(
                system,
                label(script["title"], "title", wrap=True),
                frame,
                label(script["description"], "muted", wrap=True),
                None,
                row(try_it, None),
                margin=16,
                spacing=8,
            )
        )

    def title(self) -> str:
        return "Encounters"

    def offers(self) -> dict[str, Offer]:
        chosen = self._chosen() is not None
        return {"run_copy": Offer(self._run_copy, chosen), "delete": Offer(self._delete, chosen)}

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self) -> None:
        found = _played()
        self._reader.cancel()
        self._untitled = {}
        self.saved.clear()
        for each in found:
            path = each.path
            when = f"{datetime.fromtimestamp(each.time):%d %b %Y, %H:%M}" if each.time else "Its folder is not there"
            # Copies that a sync tool has made differ only in their files' names.
            item = QTreeWidgetItem(self.saved, [self._titles.get(each, path.stem), path.name, when])
            item.setData(0, _PATH, str(path))
            item.setIcon(0, icon("encounter" if each.time else "warning", "muted"))
            for position in (0, 1):
                item.setToolTip(position, tooltip(str(path)))
            if each.time and each not in self._titles:
                self._untitled[each] = item
        self.saved.setCurrentIndex(self.saved.model().index(0, 0))
        self._empty.setHidden(bool(found))
        # The pictures are for a first visit. After that the room goes to the GM's own encounters.
        for frame in self._frames:
            frame.setHidden(len(found) > _FEW)
        QTimer.singleShot(_PICTURES_AFTER_MS, self, self._add_picture)
        if self._untitled:
            self._reader.start(_titles_of(list(self._untitled)))
        self._follow()

    def _show_titles(self, titles: list[tuple[_Played, str]]) -> None:
        for file, title in titles:
            self._titles[file] = title
            self._untitled[file].setText(0, title)

    def _follow(self) -> None:
        for each in self._acts:
            each.setEnabled(self._chosen() is not None)
        self.changed.emit()

    def _chosen(self) -> Path | None:
        item = self.saved.currentItem()
        return Path(item.data(0, _PATH)) if item else None

    def _open(self) -> None:
        self.workspace.open_requested.emit(self._chosen())

    def _start(self, system: System, _checked: bool = False) -> None:
        from skyline_desktop.ui.encounter import screen, starting

        self.workspace.screen_requested.emit(
            screen.EncounterScreen(self.workspace, starting.empty_encounter(self.workspace, system))
        )

    def _try(self, path: Path, _checked: bool = False) -> None:
        from skyline_desktop.ui.encounter import screen, starting

        self.workspace.screen_requested.emit(
            screen.EncounterScreen(self.workspace, starting.sample_encounter(self.workspace, path))
        )

    def _run_copy(self) -> None:
        from skyline_desktop.storage.encounters.autosave import KeptEncounter
        from skyline_desktop.ui.encounter import screen, starting

        try:
            if path := self._chosen():
                self.workspace.screen_requested.emit(
                    screen.EncounterScreen(self.workspace, starting.copy_of(self.workspace, KeptEncounter.open(path)))
                )
        except SkylineError as error:
            self.workspace.notify(str(error), "error")

    def _delete(self) -> None:
        path = self._chosen()
        try:
            if path and not os.path.lexists(path):
                forget_encounter(path, self.workspace.settings)
                self.workspace.notify(f"{path.name} is no longer listed. If it turns up, open it to list it again.")
            elif path:
                offer_undo(self.workspace.offered.emit, path.name, [discard(path)], self._put_back)
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
        self._list()

    def _put_back(self, paths: list[Path]) -> None:
        for path in paths:
            note_encounter(path)
        self._list()
