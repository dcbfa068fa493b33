"""What can be done with the selected stat blocks."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import Progress
from skyline_desktop.statblocks.reading.documents import copy_titled
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.validation.problems import first_of
from skyline_desktop.statblocks.vocabulary import Document, unused
from skyline_desktop.storage.files import WriteError, make_folder
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.rows import Entry, read_block
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.shell.workspace import Workspace

_COPY_MARK = re.compile(r" copy(?: [0-9]+)?$")


def add_to_encounter(workspace: Workspace, parent: QWidget, entries: list[Entry], variant: str | None) -> None:
    if len(entries) > limits.COMBATANTS:
        workspace.notify(f"An encounter holds at most {limits.COMBATANTS:,} combatants.", "error")
    elif read := _read_all(workspace, parent, entries):
        workspace.fight_requested.emit([document for _, document in read], variant)


def make_machine(workspace: Workspace, parent: QWidget, entries: list[Entry]) -> None:
    from skyline_desktop.formats.monster_machine import machine_from_creature

    for _, document in _read_all(workspace, parent, entries):
        # The file may have become something else since it was listed.
        if document["kind"] == "creature":
            workspace.edit_requested.emit(machine_from_creature(document))


def mend(workspace: Workspace, entry: Entry) -> None:
    """A slip in a file's JSON can be put right in the editor. Any other cause is only told."""
    from skyline_desktop.ui.editor.screen import EditorScreen

    try:
        read_block(entry.path)
    except SkylineError as error:
        if entry.native and isinstance(error, ReadError) and error.line:
            with suppress(ReadError):
                workspace.screen_requested.emit(EditorScreen.mend(workspace, entry.path, entry.kind))
                return
        workspace.notify(str(error), "error")
    else:
        workspace.open_requested.emit(entry.path)


def duplicate(workspace: Workspace, parent: QWidget, entries: list[Entry]) -> list[Path]:
    """A copy lies beside its original, or in the user's own folder if that is bundled or read-only."""
    store = workspace.library
    titles = {entry.title.casefold() for entry in store.entries}
    made: list[Path] = []

    def copying(read: list[tuple[Entry, Document]]) -> Iterator[Progress]:
        for done, (entry, document) in enumerate(read):
            yield Progress(done, len(read))
            title = unused(f"{_COPY_MARK.sub('', entry.title)} copy", titles)
            titles.add(title.casefold())
            copy = copy_titled(document, title)
            beside = not entry.bundled and os.access(entry.path.parent, os.W_OK)
            made.append(BlockFile.create(entry.path.parent if beside else make_folder(store.own_folder), copy).path)

    try:
        run_job(parent, "Copying…", copying(_read_all(workspace, parent, entries)))
    except WriteError as error:
        workspace.notify(str(error), "error")
    store.refresh(*made)
    return made


def _read_all(workspace: Workspace, parent: QWidget, entries: list[Entry]) -> list[tuple[Entry, Document]]:
    """Those that can be read; the user is told of the rest. None if the user stops it."""
    read: list[tuple[Entry, Document]] = []
    failures: list[str] = []

    def reading() -> Iterator[Progress]:
        for done, entry in enumerate(entries):
            yield Progress(done, len(entries))
            try:
                read.append((entry, read_block(entry.path)))
            except SkylineError as error:
                failures.append(str(error))

    complete = run_job(parent, "Reading…", reading())
    if failures:
        workspace.notify(first_of(failures), "error")
    return read if complete else []
