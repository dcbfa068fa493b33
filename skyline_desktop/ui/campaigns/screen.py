"""The Campaigns tab: the list of them, and the party, the entries and the ledger of the chosen one."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QMenu, QSplitter, QStackedWidget, QWidget

from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.campaigns.records import Campaign
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System, single_spaced, unused
from skyline_desktop.storage.campaigns.catalog import Listed, catalog
from skyline_desktop.storage.campaigns.files import create_campaign
from skyline_desktop.ui.campaigns import exchanging
from skyline_desktop.ui.campaigns.course_panel import CoursePanel
from skyline_desktop.ui.campaigns.ledger_panel import LedgerPanel
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.campaigns.party_panel import PartyPanel
from skyline_desktop.ui.campaigns.undo_keys import UndoKeys
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Notice, Workspace
from skyline_desktop.ui.trash import discard, offer_undo
from skyline_desktop.ui.widgets import button, column, label, literal, named, panel, row, shortened, tool

_ROOM_FOR_THE_SHELF = 1180
_WELCOME = (
    "A campaign keeps a party and its encounters in order. Wounds carry from fight to fight, rests follow the game, "
    "and loot goes to a ledger. A one-off fight needs none."
)


class CampaignsScreen(Screen):
    icon_name = "campaign"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._listed: list[Listed] = []
        self.opened = OpenCampaign(workspace, self)
        self.party, self.course = PartyPanel(self.opened), CoursePanel(self.opened)
        self.ledger = LedgerPanel(self.opened)
        self.campaigns = named(QListWidget(self), "Your campaigns", spacing=2, wordWrap=True)
        self.campaigns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.campaigns.setStyleSheet("QListView::item { padding: 5px; }")
        self.name = named(QLineEdit(self, maxLength=200), "The campaign's name")
        self.name.setStyleSheet(
            f"QLineEdit {{ font-size: {self.font().pointSizeF() * 1.4:.1f}pt; font-weight: 700; }}"
            "QLineEdit:!focus:!hover { background: transparent; border-color: transparent; }"
        )
        self._game = label(role="muted")
        self.starters = {
            system: button(title, partial(self._create, system), icon_name="add")
            for system, title in SYSTEM_TITLES.items()
        }
        self.waiting = label(role="muted", wrap=True)
        self.waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._chosen = QStackedWidget(self)
        self._pages = QStackedWidget(self)
        self._pages.addWidget(self._welcome_page())
        self._pages.addWidget(self._campaign_page())
        self.setLayout(column(self._pages))
        self.campaigns.currentRowChanged.connect(self._choose)
        self.name.editingFinished.connect(self._rename)
        self.name.returnPressed.connect(self.party.add_box.setFocus)
        UndoKeys(self)
        self.opened.updated.connect(self._follow)
        self.opened.reading.connect(self._wait)

    def _welcome_page(self) -> QWidget:
        card = panel(
            column(
                label("Start a campaign", "title"),
                label(_WELCOME, "muted", wrap=True),
                row(*self.starters.values(), None, button("Import one…", self._choose_file, icon_name="import")),
                margin=24,
                spacing=14,
            )
        )
        card.setFixedWidth(600)
        page = QWidget()
        page.setLayout(column(None, row(None, card, None), None, None))
        return page

    def _campaign_page(self) -> QWidget:
        new, games = button("New", icon_name="add"), QMenu("New", self)
        for system, title in SYSTEM_TITLES.items():
            games.addAction(title).triggered.connect(partial(self._create, system))
        new.setMenu(games)
        adding = row(new, tool("import", "Import a campaign", self._choose_file))
        self.shelf = panel(column(label("Campaigns", "heading"), self.campaigns, adding, margin=10))
        self.shelf.setFixedWidth(190)
        self.switcher, self._others = button("", icon_name="campaign", tip="Your campaigns"), QMenu(self)
        self.switcher.setMenu(self._others)
        self._others.aboutToShow.connect(partial(self._fill_switcher, games))
        export = button("Export…", self._export, icon_name="export", tip="One file, with its maps and homebrew")
        top = row(
            self.switcher,
            self.name,
            self._game,
            export,
            tool("delete", "Move the campaign to the trash", self._delete),
            spacing=10,
        )
        right = _splitter(Qt.Orientation.Vertical, self.course, self.ledger, [6300, 3700])
        main = column(top, _splitter(Qt.Orientation.Horizontal, self.party, right, [3400, 6600]))
        main.setStretch(1, 1)
        shown, page = QWidget(), QWidget()
        shown.setLayout(main)
        self._chosen.addWidget(shown)
        self._chosen.addWidget(self.waiting)
        page.setLayout(row(self.shelf, self._chosen, spacing=8))
        return page

    def _fill_switcher(self, games: QMenu) -> None:
        self._others.clear()
        for position, each in enumerate(self._listed):
            action = self._others.addAction(literal(shortened(each.campaign.title, 60)))
            action.setCheckable(True)
            action.setChecked(position == self.campaigns.currentRow())
            action.triggered.connect(partial(self._switch, position))
        self._others.addSeparator()
        self._others.addMenu(games)
        self._others.addAction("Import…").triggered.connect(self._choose_file)

    def _switch(self, position: int, _checked: bool = False) -> None:
        self._rename()
        self.campaigns.setCurrentRow(position)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the list of campaigns folds into a menu."""
        is_narrow = self.width() < _ROOM_FOR_THE_SHELF
        self.shelf.setHidden(is_narrow)
        self.switcher.setVisible(is_narrow)

    def title(self) -> str:
        return "Campaigns"

    def offers(self) -> dict[str, Offer]:
        if not self._listed or self._chosen.currentWidget() is self.waiting:
            return {}
        return {
            "undo": Offer(self.opened.undo, self.opened.can_undo),
            "redo": Offer(self.opened.redo, self.opened.can_redo),
            "export": Offer(self._export, text="Export the campaign…"),
            "quick_add": Offer(self.party.add_box.setFocus, text="Add a member"),
            "move_up": Offer(partial(self.course.move_entry, -1)),
            "move_down": Offer(partial(self.course.move_entry, 1)),
            "remove": Offer(self.course.remove, text="Take out of the campaign"),
            "delete": Offer(self._delete),
        }

    def showEvent(self, event: QShowEvent) -> None:
        self._list()
        self.course.choose_next()

    def release(self) -> bool:
        self._rename()
        self.party.close_sheet()
        self.course.details.commit_dice()
        self.opened.reader.cancel(wait=True)
        return True

    def take_in(self, source: Path) -> None:
        if path := exchanging.import_from(self.workspace, source, self):
            self._list(path)

    def _list(self, wanted: Path | None = None) -> None:
        self._rename()
        found = catalog()
        if found.problems:
            self.workspace.offered.emit(Notice(" ".join(found.problems[:3]), "warning", (), "campaigns"))
        self._listed = found.campaigns
        name = wanted.name if wanted else self.workspace.settings.get("campaign", str, "")
        current = next((at for at, each in enumerate(self._listed) if each.path.name == name), 0)
        self.campaigns.blockSignals(True)
        self.campaigns.clear()
        self.campaigns.addItems([_listed_text(each.campaign) for each in self._listed])
        self.campaigns.setCurrentRow(current)
        self.campaigns.blockSignals(False)
        self._pages.setCurrentIndex(1 if self._listed else 0)
        self.setFocusProxy(self.course.entries if self._listed else next(iter(self.starters.values())))
        if self._listed:
            self._choose(current)
        self.changed.emit()

    def _choose(self, position: int) -> None:
        self.workspace.remember(campaign=self._listed[position].path.name)
        self.opened.open(*self._listed[position])

    def _wait(self, title: str) -> None:
        self.waiting.setText(f"Reading the fights of “{shortened(title, 60)}”…")
        self._chosen.setCurrentWidget(self.waiting)
        self.changed.emit()

    def _follow(self) -> None:
        campaign = self.opened.campaign
        self._chosen.setCurrentIndex(0)
        self.name.setText(campaign.title)
        self.name.setCursorPosition(0)
        self._game.setText(SYSTEM_TITLES[campaign.system])
        for position, each in enumerate(self._listed):
            if each.path == self.opened.path:
                self._listed[position] = each._replace(campaign=campaign)
                self.campaigns.item(position).setText(_listed_text(campaign))
                self.campaigns.setCurrentRow(position)
        self.changed.emit()

    def _create(self, system: System, _checked: bool = False) -> None:
        title = unused("New campaign", {each.campaign.title.casefold() for each in self._listed})
        try:
            self._list(create_campaign(Campaign(title, system)))
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
            return
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        title = single_spaced(self.name.text())
        if self._listed and self.name.isModified():
            self.name.setModified(False)
            self.opened.change(lambda campaign: replace(campaign, title=title or campaign.title))

    def _choose_file(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, "Import a campaign", str(usual_folder()), exchanging.FILTER)[0]:
            self.take_in(Path(chosen))

    def _export(self) -> None:
        exchanging.export_to_a_file(self.workspace, self.opened.campaign, self)

    def _delete(self) -> None:
        self._rename()
        what = f"“{shortened(self.opened.campaign.title, 60)}”, but not its encounters,"
        try:
            if self.opened.path:
                trashed = [discard(self.opened.path)]
                offer_undo(self.workspace.offered.emit, what, trashed, lambda paths: self._list(*paths))
        except SkylineError as error:
            self.workspace.notify(str(error), "error")
        self._list()


def _listed_text(campaign: Campaign) -> str:
    return (
        f"{shortened(campaign.title, 60)}\n{SYSTEM_TITLES[campaign.system]} · {counted(len(campaign.fights), 'fight')}"
    )


def _splitter(way: Qt.Orientation, first: QWidget, second: QWidget, sizes: list[int]) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes(sizes)
    return splitter
