"""A campaign's entries in order, what can be added to them, and the details of the chosen one."""

import secrets
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFileDialog, QFrame, QLineEdit, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.state import RestLength
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.course import Stop
from skyline_desktop.play.campaigns.ledger import amounts_text
from skyline_desktop.play.campaigns.members import name_of
from skyline_desktop.play.campaigns.records import Campaign, FightEntry, RestEntry, new_id
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.campaigns.words import parse_dice_spent, row_of
from skyline_desktop.play.wording.rests import pool_choice_title
from skyline_desktop.storage.campaigns.catalog import catalog, entry_for
from skyline_desktop.storage.campaigns.places import encounter_path, stored_name
from skyline_desktop.storage.encounters.places import ENDING, note_encounter
from skyline_desktop.storage.encounters.reading import read_title
from skyline_desktop.storage.folders import encounters_folder
from skyline_desktop.ui.campaigns.entry_list import EntryList
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.encounter.starting import empty_encounter
from skyline_desktop.ui.widgets import button, column, label, named, row, shortened, tool, tooltip

_LONGEST_EXCERPT = 1500


class CoursePanel(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened = opened
        self._chosen_id = ""
        self._detailed: Stop | None = None
        self.dice: dict[str, QLineEdit] = {}
        self.pools: dict[str, QComboBox] = {}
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
        self._details = QScrollArea(self, widgetResizable=True)
        self._details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        adding = row(self.new_box, tool("open", "Add an encounter that you have saved", self._choose_saved))
        body = row(
            column(self.entries, adding), column(self._details, row(self.open_button, None, *self.tools)), spacing=12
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
        if stop is None or stop != self._detailed:
            self._detailed = stop
            self._show_details(stop, position)

    def _show_details(self, stop: Stop | None, position: int) -> None:
        focused = next((key for key, box in self._inputs().items() if box.hasFocus()), None)
        # The old inputs may be in the middle of a signal of their own.
        for box in self._inputs().values():
            box.blockSignals(True)
        if old := self._details.takeWidget():
            old.deleteLater()
        self.dice, self.pools, layout = {}, {}, column(spacing=4)
        if stop is None:
            hint = "Name the first encounter. The party comes to each as the ones before it have left them."
            layout.addWidget(label(hint, "muted", wrap=True))
        else:
            entry_row = self.entries.rows[position]
            layout.addWidget(label(entry_row.title, "title", wrap=True))
            if entry_row.warning:
                layout.addWidget(label(entry_row.warning, "warning", wrap=True))
            if stop.result:
                self._add_fight(layout, stop.result)
            elif isinstance(stop.entry, RestEntry):
                self._add_rest(layout, stop, stop.entry)
            else:
                layout.addWidget(label(entry_row.detail, wrap=True))
        layout.addStretch(1)
        holder = QWidget()
        holder.setLayout(layout)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._details.setWidget(holder)
        if focused and focused in self._inputs():
            self._inputs()[focused].setFocus()

    def _inputs(self) -> dict[tuple[str, str], QWidget]:
        kinds = (("dice", self.dice), ("pool", self.pools))
        return {(kind, member): box for kind, boxes in kinds for member, box in boxes.items()}

    def _add_fight(self, layout: QBoxLayout, result: FightResult) -> None:
        for heading, text in (
            ("Foes", ", ".join(f"{number} × {title}" for title, number in result.foes)),
            ("Loot", amounts_text(result.haul)),
            ("Read aloud", result.read_aloud),
            ("Notes", result.notes),
        ):
            if text:
                layout.addSpacing(4)
                layout.addWidget(label(heading, "heading"))
                layout.addWidget(label(shortened(text, _LONGEST_EXCERPT), wrap=True))

    def _add_rest(self, layout: QBoxLayout, stop: Stop, entry: RestEntry) -> None:
        for member in self._opened.campaign.active:
            name, faces = name_of(member, stop.before), entry.dice.get(member.id)
            typed = "" if faces is None else " ".join(map(str, faces)) or "0"
            typed = self._opened.workspace.drafts.get(f"dice {entry.id} {member.id}") or typed
            box = self.dice[member.id] = named(
                QLineEdit(typed, placeholderText="Real dice"), f"{name}'s dice", chip=True
            )
            box.setFixedWidth(84)
            box.setToolTip(tooltip("What the player's dice show, such as “5 3”. Type 0 to sit this rest out."))
            box.editingFinished.connect(partial(self._set_dice, entry, member.id))
            layout.addLayout(row(label(shortened(name, 20)), None, box))
            bodies = stop.before[member.id]
            pools = dict.fromkeys(pool for body in bodies for pool in game_for(body).rest_pools(body, entry.length))
            if len(pools) > 1:
                layout.addWidget(self._pool_choice(entry, member.id, name, list(pools)))
            layout.addWidget(label(" ".join(stop.said.get(member.id, ())) or "Nothing changes.", "muted", wrap=True))

    def _pool_choice(self, entry: RestEntry, member: str, name: str, pools: list[str]) -> QComboBox:
        choice = self.pools[member] = named(QComboBox(), f"Where {name}'s points go")
        for pool in ("", *pools):
            choice.addItem(pool_choice_title(pool), pool)
        choice.setCurrentIndex(max(0, choice.findData(entry.pools.get(member, ""))))
        choice.activated.connect(partial(self._set_pool, entry, member))
        return choice

    def _set_pool(self, entry: RestEntry, member: str, _position: int) -> None:
        pools = entry.pools | {member: self.pools[member].currentData()}
        changed = replace(entry, pools={key: pool for key, pool in pools.items() if pool})
        self._opened.change(lambda campaign: campaign.with_entry(changed))

    def commit_dice(self) -> None:
        for box in [each for each in self.dice.values() if each.isModified()]:
            box.editingFinished.emit()

    def _set_dice(self, entry: RestEntry, member: str) -> None:
        drafts, key, text = self._opened.workspace.drafts, f"dice {entry.id} {member}", self.dice[member].text()
        try:
            faces = parse_dice_spent(text)
        except SkylineError as error:
            drafts.put(key, text)
            self._opened.workspace.notify(str(error), "warning")
            return
        drafts.put(key, "")
        others = {each: dice for each, dice in entry.dice.items() if each != member}
        changed = replace(entry, dice=others if faces is None else others | {member: faces})
        self._opened.change(lambda campaign: campaign.with_entry(changed))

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

    def _choose_saved(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self, "Add encounters", str(encounters_folder()), f"Encounters (*{ENDING})"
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
