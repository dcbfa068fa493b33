"""Exporting a campaign as one file, and taking one in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.campaigns.records import Campaign
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.campaigns.exchange import Imported, export_campaign, import_campaign
from skyline_desktop.storage.campaigns.places import EXPORT_ENDING, is_exported_campaign
from skyline_desktop.storage.files import file_stem, free_path
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.shell.library_store import LibraryStore
from skyline_desktop.ui.shell.workspace import Workspace

FILTER = f"Campaigns (*{EXPORT_ENDING})"


def export_to_a_file(workspace: Workspace, campaign: Campaign, parent: QWidget) -> None:
    suggested = usual_folder() / f"{file_stem(campaign.title)}{EXPORT_ENDING}"
    chosen = QFileDialog.getSaveFileName(parent, "Export the campaign", str(suggested), FILTER)[0]
    if not chosen:
        return
    target = Path(chosen)
    if not is_exported_campaign(target.name):
        # The dialog asked about overwriting the name as typed, and not this one.
        target = Path(f"{chosen}{EXPORT_ENDING}")
        target = free_path(target.parent, target.stem, EXPORT_ENDING) if target.exists() else target
    try:
        if run_job(parent, "Exporting…", export_campaign(campaign, target, partial(_own_blocks, workspace.library))):
            workspace.notify(f"The campaign is in {target}. It holds your notes and hidden foes, so it is for a GM.")
    except SkylineError as error:
        workspace.notify(f"The campaign was not exported. {error}", "error")


def import_from(workspace: Workspace, source: Path, parent: QWidget) -> Path | None:
    """Returns the new campaign's file. Homebrew that the library has already is not added again."""
    imported, library = Imported(), workspace.library
    try:
        if not run_job(parent, "Importing…", import_campaign(source, imported)):
            return None
        had = list(_own_blocks(library, {str(each.get("title")) for each in imported.homebrew}))
        added = library.add_many([each for each in imported.homebrew if each not in had])
    except SkylineError as error:
        workspace.notify(str(error), "error")
    else:
        homebrew = f", and {counted(len(added), 'stat block')} in the library" if added else ""
        workspace.notify(f"{source.name} is now one of your campaigns{homebrew}.")
    return imported.path


def _own_blocks(library: LibraryStore, titles: set[str]) -> Iterator[Document]:
    for entry in library.entries:
        if entry.title in titles and not (entry.bundled or entry.copy or entry.cause):
            with suppress(SkylineError):
                yield library.read(entry)
