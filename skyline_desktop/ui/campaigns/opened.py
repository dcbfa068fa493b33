"""The campaign in hand, which the parts of the Campaigns tab share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.course import Course, course_of
from skyline_desktop.play.campaigns.records import Campaign, Entry
from skyline_desktop.storage.campaigns.catalog import course_for
from skyline_desktop.storage.campaigns.files import change_campaign
from skyline_desktop.ui.shell.workspace import Notice, Workspace

Edit = Callable[[Campaign], Campaign]


class OpenCampaign(QObject):
    updated = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.path: Path | None = None
        self.course: Course = course_of(Campaign(""), {})

    @property
    def campaign(self) -> Campaign:
        return self.course.campaign

    def show(self, path: Path, campaign: Campaign) -> None:
        self.path, self.course = path, course_for(campaign)
        self.updated.emit()

    def write(self, edit: Edit) -> None:
        """Raises ``SkylineError``."""
        if self.path:
            self.show(self.path, change_campaign(self.path, edit))

    def change(self, edit: Edit) -> bool:
        try:
            self.write(edit)
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
            return False
        return True

    def add_now(self, entry: Entry) -> bool:
        """After all that has been played, and before the next fight."""
        return self.change(lambda campaign: campaign.with_entry(entry, course_for(campaign).now))

    def offer_undo(self, text: str, edit: Edit) -> None:
        if self.path:
            self.workspace.offered.emit(Notice(text, "info", (("Undo", partial(self._undo, self.path, edit)),)))

    def _undo(self, path: Path, edit: Edit) -> None:
        """Another campaign may be in hand by now."""
        try:
            campaign = change_campaign(path, edit)
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
        else:
            self.show(path, campaign)
