"""Backing up, restoring, stray recovery copies and the trash, as the user meets them."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from skyline_desktop.errors import SkylineError, counted, listing
from skyline_desktop.jobs import Progress
from skyline_desktop.statblocks.validation.problems import first_of
from skyline_desktop.storage.files import WriteError, free_path
from skyline_desktop.storage.folders import recovery_folder
from skyline_desktop.storage.library import backup
from skyline_desktop.storage.library.backup import Tally
from skyline_desktop.storage.library.recovery import unreadable_copies
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.library.folders_dialog import show_folder
from skyline_desktop.ui.shell.workspace import Notice, Workspace
from skyline_desktop.ui.trash import Trashed, discard, offer_undo
from skyline_desktop.ui.widgets import ask

_BACKUPS = "Library backups (*.zip)"


def back_up(workspace: Workspace, parent: QWidget) -> None:
    """Asks for another place for as long as the chosen one fails."""
    suggested = _backup_folder(workspace) / f"skyline-library-{date.today()}.zip"
    while chosen := QFileDialog.getSaveFileName(parent, "Back up library", str(suggested), _BACKUPS)[0]:
        target, tally = Path(chosen), Tally()
        if target.suffix.lower() != ".zip":
            # The dialog asked about overwriting the name as typed, and not this one.
            target = Path(f"{chosen}.zip")
            target = free_path(target.parent, target.stem, ".zip") if target.exists() else target
        try:
            done = run_job(parent, "Backing up…", backup.back_up(target, workspace.library.added_folders, tally))
        except SkylineError as error:
            if ask(parent, str(error), "Choose another place"):
                continue
            return
        if done:
            workspace.remember(backup_folder=str(target.parent))
            _tell(workspace, f"Backed up {counted(tally.written, 'file')} to {target}.", tally.failures)
        return


def restore_backup(workspace: Workspace, parent: QWidget) -> None:
    chosen = QFileDialog.getOpenFileName(parent, "Restore from a backup", str(_backup_folder(workspace)), _BACKUPS)[0]
    if not chosen:
        return
    tally = Tally()
    try:
        done = run_job(parent, "Restoring…", backup.restore(Path(chosen), workspace.library.added_folders, tally))
    except SkylineError as error:
        before = f" Before that, {counted(tally.written, 'file')} had been restored." if tally.written else ""
        workspace.notify(f"{error}{before}", "error")
        return
    finally:
        workspace.library.rescan()
    told = f"{'' if done else 'Stopped. '}Restored {counted(tally.written, 'file')}"
    told += f"; {tally.already_there:,} needed no restoring." if tally.already_there else "."
    if beside := [path.name for path in tally.side_by_side]:
        names = listing([*beside[:3], f"{len(beside) - 3:,} more"] if len(beside) > 3 else beside)
        told += f" Where yours had changed, both are kept: see {names}."
    _tell(workspace, told, tally.failures)


def tell_of_unreadable_copies(workspace: Workspace, parent: QWidget) -> None:
    if causes := unreadable_copies():
        text = f"{_counted_copies(len(causes))} can't be read. {first_of(list(causes.values()))}"
        choices = (
            ("Show the folder", partial(show_folder, recovery_folder())),
            ("Move to trash", partial(trash_recovery_copies, workspace, parent, list(causes))),
        )
        workspace.offered.emit(Notice(text, "warning", choices, "unreadable recovery copies"))


def trash_recovery_copies(
    workspace: Workspace, parent: QWidget, files: list[Path], restored: Callable[[], object] = lambda: None
) -> None:
    if moved := _trash(workspace, parent, files):
        offer_undo(workspace.offered.emit, _counted_copies(len(moved)), moved, lambda _: restored())


def _counted_copies(count: int) -> str:
    return "1 recovery copy" if count == 1 else f"{count:,} recovery copies"


def move_to_trash(workspace: Workspace, parent: QWidget, entries: list[Entry]) -> None:
    what = f"“{entries[0].title}”" if len(entries) == 1 else counted(len(entries), "stat block")
    if not ask(parent, f"Move {what} to the trash?", "Move to trash"):
        return
    if moved := _trash(workspace, parent, [entry.path for entry in entries]):
        workspace.library.refresh(*(each.path for each in moved))
        if len(moved) < len(entries):
            what = counted(len(moved), "stat block")
        offer_undo(workspace.offered.emit, what, moved, lambda paths: workspace.library.refresh(*paths))


def _trash(workspace: Workspace, parent: QWidget, paths: list[Path]) -> list[Trashed]:
    """Those that were moved. The user is told of the rest."""
    moved: list[Trashed] = []
    failures: list[str] = []

    def trashing() -> Iterator[Progress]:
        for done, path in enumerate(paths):
            yield Progress(done, len(paths))
            try:
                moved.append(discard(path))
            except WriteError as error:
                failures.append(str(error))

    run_job(parent, "Moving to the trash…", trashing())
    if failures:
        workspace.notify(first_of(failures), "error")
    return moved


def _backup_folder(workspace: Workspace) -> Path:
    return usual_folder(workspace.settings.get("backup_folder", str, ""))


def _tell(workspace: Workspace, done: str, failures: list[str]) -> None:
    workspace.notify(f"{done} Left out: {first_of(failures)}" if failures else done, "warning" if failures else "info")
