"""Writes an encounter's printable sheet as a PDF."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from skyline_desktop.drawing.pages.booklet import paper_points, pdf_of
from skyline_desktop.drawing.pages.encounter import encounter_pages
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import Paper
from skyline_desktop.storage.files import file_stem, write_atomic
from skyline_desktop.ui.encounter.map.pictures import decode, pyramid_of
from skyline_desktop.ui.exporting.choices import usual_paper
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.shell.workspace import Workspace

_MAP_PIXELS = 2400
"""Enough for 300 to the inch across a page."""


def export_encounter_sheet(workspace: Workspace, title: str, state: Encounter, parent: QWidget) -> None:
    suggested = usual_folder(workspace.settings.get("export_folder", str, "")) / f"{file_stem(title)}.pdf"
    if name := QFileDialog.getSaveFileName(parent, "Export a sheet to print", str(suggested), "PDF (*.pdf)")[0]:
        try:
            if run_job(
                parent, "Drawing…", _write(Path(name), title, state, usual_paper(workspace.settings)), draws=True
            ):
                workspace.notify(f"The sheet is in {name}.")
        except SkylineError as error:
            workspace.notify(str(error), "error")


def _write(path: Path, title: str, state: Encounter, paper: Paper) -> Iterator[None]:
    backdrop, picture = None, state.map.picture
    pyramid = pyramid_of(picture) if picture else None
    if picture and pyramid is None:
        for pyramid in decode(picture):  # noqa: B007
            yield None
    if pyramid:
        backdrop = next(each for each in pyramid.levels if max(each.width(), each.height()) <= _MAP_PIXELS)
    yield None
    write_atomic(path, pdf_of(encounter_pages(title, state, backdrop, paper_points(paper)), title, paper))
