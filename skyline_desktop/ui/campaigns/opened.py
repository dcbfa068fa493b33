"""The campaign in hand, which the parts of the Campaigns tab share."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.care import with_care
from skyline_desktop.play.campaigns.course import Course, course_of
from skyline_desktop.play.campaigns.records import AwardEntry, Campaign, CareEntry, Entry
from skyline_desktop.play.campaigns.undoing import reverted
from skyline_desktop.play.campaigns.words import after_a_false_start
from skyline_desktop.storage.campaigns.catalog import course_for, is_quick_to_read, read_fights
from skyline_desktop.storage.campaigns.files import change_campaign
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.workspace import Notice, Workspace

Edit = Callable[[Campaign], Campaign]

_TOPIC = "campaign undo"
_REFUSAL = "campaign refusal"
_WAIT_SECONDS = 0.05


class _Change(NamedTuple):
    before: Campaign
    after: Campaign


_Changes = defaultdict[Path | None, list[_Change]]
"""By the campaign's file, with the latest last."""


class OpenCampaign(QObject):
    updated = Signal()
    reading = Signal(str)
    """The title of a campaign that takes a while to read. ``updated`` follows once it is in hand."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.path: Path | None = None
        self.course: Course = course_of(Campaign(""), {})
        self._done: _Changes = defaultdict(list)
        self._undone: _Changes = defaultdict(list)
        self._awaited: tuple[Path, Campaign] | None = None
        self.reader = JobRunner(self)
        self.reader.finished.connect(self._show_awaited)

    @property
    def campaign(self) -> Campaign:
        return self.course.campaign

    def open(self, path: Path, campaign: Campaign) -> None:
        """A long one's fights are read in a job the first time."""
        if is_quick_to_read(campaign):
            self._show(path, campaign)
            return
        self._awaited = (path, campaign)
        self.reader.start(read_fights(campaign))
        self.reader.wait(_WAIT_SECONDS)
        if self.reader.busy:
            self.reading.emit(campaign.title)

    def _show_awaited(self, error: SkylineError | None) -> None:
        if error:
            self.workspace.notify(str(error), "error")
        elif self._awaited:
            self._show(*self._awaited)

    def _show(self, path: Path, campaign: Campaign) -> None:
        self.reader.cancel()
        self.path, self.course = path, course_for(campaign)
        self.updated.emit()

    def write(self, edit: Edit, told: str = "") -> None:
        """It can be undone, and ``told`` says so in a notice. Raises ``SkylineError``."""
        if self.path is None:
            return
        path, change = self.path, _apply(self.path, edit)
        if change.before != change.after:
            self._done[path].append(change)
            self._undone[path].clear()
            self.workspace.offered.emit(Notice(told, "info", (("Undo", partial(self._undo, path)),), _TOPIC))
        # A field may be left, and so written, as another campaign is being read.
        if not self.reader.busy:
            self._show(path, change.after)

    def change(self, edit: Edit, told: str = "") -> bool:
        try:
            self.write(edit, told)
        except SkylineError as error:
            self.workspace.offered.emit(Notice(str(error), "error", topic=_REFUSAL))
            return False
        self.workspace.offered.emit(Notice("", topic=_REFUSAL))
        return True

    def add_now(self, entry: Entry) -> bool:
        """After all that has been played, and before the next fight."""

        def added(campaign: Campaign) -> Campaign:
            course = course_for(campaign)
            if isinstance(entry, CareEntry):
                return with_care(campaign, entry, course.place_for_care(entry.member))
            return campaign.with_entry(entry, course.now)

        return self.change(added, "" if isinstance(entry, AwardEntry) else after_a_false_start(self.course))

    @property
    def can_undo(self) -> bool:
        return bool(self._done[self.path])

    @property
    def can_redo(self) -> bool:
        return bool(self._undone[self.path])

    def undo(self) -> None:
        self._undo(self.path)

    def redo(self) -> None:
        self._revert(self.path, self._undone, self._done)

    def _undo(self, path: Path | None) -> None:
        """Another campaign may be in hand by the time that a notice's button is clicked."""
        self._revert(path, self._done, self._undone)

    def _revert(self, path: Path | None, source: _Changes, target: _Changes) -> None:
        if path is None or not source[path]:
            return
        try:
            change = _apply(path, lambda now: reverted(now, *source[path][-1]))
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
            return
        source[path].pop()
        target[path].append(change)
        self.workspace.offered.emit(Notice("", topic=_TOPIC))
        self._show(path, change.after)


def _apply(path: Path, edit: Edit) -> _Change:
    """``before`` is what the file held, which may be newer than what is shown."""
    stored: list[Campaign] = []

    def noting(campaign: Campaign) -> Campaign:
        stored.append(campaign)
        return edit(campaign)

    after = change_campaign(path, noting)
    return _Change(stored[0], after)
