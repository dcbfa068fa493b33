"""A campaign's entries in order, what can be added to them, and the details of the chosen one."""

import secrets
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame, QLineEdit

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.state import RestLength
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.course import Stop
from skyline_desktop.play.campaigns.records import Campaign, FightEntry, RestEntry, new_id
from skyline_desktop.play.campaigns.words import row_of
from skyline_desktop.storage.campaigns.catalog import catalog, entry_for
from skyline_desktop.storage.campaigns.places import encounter_path, stored_name
from skyline_desktop.storage.encounters.places import ENDING, note_encounter
from skyline_desktop.storage.encounters.reading import read_title
from skyline_desktop.storage.folders import encounters_folder
from skyline_desktop.ui.campaigns.entry_details import EntryDetails
from skyline_desktop.ui.campaigns.entry_list import EntryList
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.encounter.starting import empty_encounter
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.widgets import button, column, label, named, row, shortened, tool


class CoursePanel(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened = opened
        self._chosen_id = ""
        self.setProperty("panel", True)
        self.entries = EntryList()
        self.new_box = named(QLineEdit(self, placeholderText="Name a new encounter, then Enter"), "New encounter")
        lengths: tuple[RestLength, ...] = ("short", "long")
        self.rests = {each: button("", partial(self._rest, each), icon_name="clock") for each in lengths}
        self.open_button = button("Open", self._open, primary=True)
        self.tools = (
            tool("up", "Move it earlier", partial(self.move_entry, -1)),
            tool("down", "Move it later", partial(self.move_entry, 1)),
            tool("remove", "Take it out of the campaign", self.remove),
        )
        self.details = EntryDetails(opened)
        adding = row(self.new_box, tool("open", "Add an encounter that you have saved", self._choose_saved))
        body = row(
            column(self.entries, adding), column(self.details, row(self.open_button, None, *self.tools)), spacing=12
        )
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.setLayout(
            column(row(label("Encounters and rests", "heading"), None, *self.rests.values()), body, margin=10)
        )
        opened.workspace.drafts.watch(self.new_box, "new encounter")
        self.new_box.returnPressed.connect(self._new_encounter)
        self.entries.currentRowChanged.connect(self._choose)
        self.entries.itemActivated.connect(self._open)
        opened.updated.connect(self._follow)

    @property
    def chosen(self) -> Stop | None:
        return self._opened.course.stop(self._chosen_id)

    def choose_next(self) -> None:
        self._chosen_id = ""
        self._follow()

    def _follow(self) -> None:
        course = self._opened.course
        ids = [stop.entry.id for stop in course.stops]
        current = ids.index(self._chosen_id) if self._chosen_id in ids else min(course.now, len(ids) - 1)
        self.entries.show_rows([row_of(course, at) for at in range(len(ids))], course.now, current)
        for length, title in game_of(course.campaign.system).rests.items():
            self.rests[length].setText(title)
            self.rests[length].setAccessibleName(title)
            self.rests[length].setEnabled(bool(course.campaign.active))
        self._choose(current)

    def _choose(self, position: int) -> None:
        stops = self._opened.course.stops
        self._chosen_id = stops[position].entry.id if position >= 0 else ""
        stop = self.chosen
        self.open_button.setEnabled(bool(stop and stop.result))
        for each in self.tools:
            each.setEnabled(stop is not None)
        if stop is None:
            self.details.show_nothing()
        else:
            self.details.show_stop(stop, self.entries.rows[position])

    def _rest(self, length: RestLength, _checked: bool = False) -> None:
        entry = RestEntry(new_id(), length, secrets.randbits(32))
        self._chosen_id = entry.id
        self._opened.add_now(entry)

    def _open(self) -> None:
        if (stop := self.chosen) and isinstance(stop.entry, FightEntry):
            self._opened.workspace.open_requested.emit(encounter_path(stop.entry.file))

    def _new_encounter(self) -> None:
        kept = empty_encounter(self._opened.workspace, self._opened.campaign.system)
        kept.title = self.new_box.text().strip() or f"Encounter {len(self._opened.campaign.fights) + 1}"
        try:
            kept.save_as()
        except SkylineError as error:
            self._opened.workspace.notify(str(error), "error")
            return
        kept.close()
        if kept.path and self.add_saved(kept.path):
            self.new_box.clear()
            self._open()
            # Foes are typed next. In the turn order, their letters and figures would start the fight and deal damage.
            self._opened.workspace.request("quick_add")

    def _choose_saved(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self, "Add encounters", str(usual_folder(str(encounters_folder()))), f"Encounters (*{ENDING})"
        )
        for name in names:
            self.add_saved(Path(name))

    def add_saved(self, path: Path) -> bool:
        """A fight belongs to one campaign, once, so that it can't pay twice."""

        def added(campaign: Campaign) -> Campaign:
            title = read_title(path)
            if holder := catalog().first(lambda each: entry_for(each, path)):
                raise SkylineError(f"“{title}” is in {holder.campaign.title} already. Run it as a copy, and add that.")
            note_encounter(path)
            self._chosen_id = new_id()
            return campaign.with_entry(FightEntry(self._chosen_id, stored_name(path)))

        return self._opened.change(added)

    def move_entry(self, by: int, _checked: bool = False) -> None:
        if stop := self.chosen:
            position = self.entries.currentRow() + by
            self._opened.change(lambda campaign: campaign.with_entry(stop.entry, position))

    def remove(self) -> None:
        stop, position = self.chosen, self.entries.currentRow()
        if stop is None:
            return
        title = shortened(self.entries.rows[position].title, 60)
        stays = " It stays under Your encounters." if stop.result else ""
        self._opened.change(lambda campaign: campaign.without_entry(stop.entry.id), f"Took “{title}” out.{stays}")
