"""The Encounters tab: start one, try a sample, or go back to one that is saved."""

import json
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QScrollArea, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from skyline_desktop.bundled import RESOURCES, bundled_path
from skyline_desktop.drawing.icons import icon
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System
from skyline_desktop.storage.files import PathText
from skyline_desktop.storage.folders import encounters_folder, trash_folder
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.trash import discard
from skyline_desktop.ui.widgets import button, column, label, named, panel, row, tooltip

SAMPLES = tuple(
    RESOURCES / "encounters" / f"{name}.json" for name in ("pack-that-chains", "mixed-hunt", "flexbot-that-splits")
)
_PATH = Qt.ItemDataRole.UserRole
_TITLES_AT_A_TIME = 10
_FEW = 2
_PICTURE_HEIGHT = 215
_PICTURES_AFTER_MS = 450


class EncounterShelf(Screen):
    icon_name = "encounter"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._titles: dict[tuple[Path, float], str] = {}
        self._untitled: list[tuple[QTreeWidgetItem, tuple[Path, float]]] = []
        self._unpictured: list[tuple[QWidget, str]] = []
        self.starters = {
            system: button(title, partial(self._start, system), icon_name="add")
            for system, title in SYSTEM_TITLES.items()
        }
        self.sample_buttons = [button("Try it", partial(self._try, path), primary=True) for path in SAMPLES]
        self.saved = named(QTreeWidget(self), "Your encounters", rootIsDecorated=False, uniformRowHeights=True)
        self.saved.setMinimumHeight(90)
        self.saved.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.saved.setHeaderLabels(["Encounter", "Last played"])
        self.saved.header().setStretchLastSection(False)
        self.saved.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.saved.header().resizeSection(1, 170)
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
        self._reader = QTimer(self, interval=20)
        self._reader.timeout.connect(self._read_titles)
        self.saved.itemActivated.connect(self._open)
        self.saved.currentItemChanged.connect(self._follow)

    def _add_picture(self) -> None:
        """One at a time and after the first paint, as they need the stat block models."""
        if not self._unpictured or not self._unpictured[0][0].isVisible():
            return
        from skyline_desktop.drawing.diagram.view import DiagramView
        from skyline_desktop.engine.spawn import spawn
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
        recent = map(Path, self.workspace.settings.get("recent_files", list[PathText], []))
        found = []
        for path in {
            each.resolve()
            for each in (*encounters_folder().glob("*.encounter"), *recent)
            if each.suffix == ".encounter"
        }:
            with suppress(OSError):
                found.append((path, path.stat().st_mtime))
        self._untitled = []
        self.saved.clear()
        for key in sorted(found, key=lambda each: each[1], reverse=True):
            path, played = key
            item = QTreeWidgetItem(
                self.saved, [self._titles.get(key, path.stem), f"{datetime.fromtimestamp(played):%d %b %Y, %H:%M}"]
            )
            item.setData(0, _PATH, str(path))
            item.setIcon(0, icon("encounter", "muted"))
            item.setToolTip(0, tooltip(str(path)))
            if key not in self._titles:
                self._untitled.append((item, key))
        self.saved.setCurrentIndex(self.saved.model().index(0, 0))
        self._empty.setHidden(bool(found))
        # The pictures are for a first visit. After that the room goes to the GM's own encounters.
        for frame in self._frames:
            frame.setHidden(len(found) > _FEW)
        QTimer.singleShot(_PICTURES_AFTER_MS, self, self._add_picture)
        if self._untitled:
            self._reader.start()
        self._follow()

    def _read_titles(self) -> None:
        from skyline_desktop.storage.encounters.reading import read_title

        for item, key in self._untitled[:_TITLES_AT_A_TIME]:
            try:
                self._titles[key] = read_title(key[0])
            except SkylineError as error:
                self._titles[key] = str(error)
            item.setText(0, self._titles[key])
        del self._untitled[:_TITLES_AT_A_TIME]
        if not self._untitled:
            self._reader.stop()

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

        self.workspace.screen_requested.emit(screen.EncounterScreen(self.workspace, starting.sample_encounter(path)))

    def _run_copy(self) -> None:
        from skyline_desktop.storage.encounters.autosave import KeptEncounter
        from skyline_desktop.ui.encounter import screen, starting

        try:
            if path := self._chosen():
                self.workspace.screen_requested.emit(
                    screen.EncounterScreen(self.workspace, starting.copy_of(KeptEncounter.open(path)))
                )
        except SkylineError as error:
            self.workspace.notify(str(error), "error")

    def _delete(self) -> None:
        try:
            if path := self._chosen():
                self.workspace.notify(f"Moved {path.name} to {'the trash' if discard(path) else trash_folder()}.")
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
        self._list()
