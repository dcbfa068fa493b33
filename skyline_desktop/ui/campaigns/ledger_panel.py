"""The ledger: what the party has won, and each member's share."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFrame,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
)

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.ledger import amounts_text, award_example, ledger_of, parse_amounts
from skyline_desktop.play.campaigns.members import name_of
from skyline_desktop.play.campaigns.records import AwardEntry, new_id
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.shell.workspace import Notice
from skyline_desktop.ui.widgets import column, label, literal, named, row, shortened, tool

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class LedgerPanel(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened = opened
        self.setProperty("panel", True)
        self.table = named(QTreeWidget(self), "Ledger", rootIsDecorated=False, uniformRowHeights=True)
        self.table.setAlternatingRowColors(True)
        self.table.setStyleSheet("QTreeView::item { padding: 2px; }")
        self.table.setToolTip("Double-click a row to hand out what is left over.")
        self.table.itemActivated.connect(self._offer_left_over)
        self.table.header().setMinimumSectionSize(64)
        self.table.header().setMaximumSectionSize(320)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setStretchLastSection(False)
        self.box = named(QLineEdit(self), "Award or spend")
        self.who = named(QComboBox(self), "For whom")
        top = row(
            label("Ledger", "heading"), None, self.box, self.who, tool("copy", "Copy each one's share", self._copy)
        )
        top.setStretch(1, 1)
        top.setStretch(2, 3)
        self.setLayout(column(top, self.table, margin=10))
        opened.workspace.drafts.watch(self.box, "award")
        self.box.returnPressed.connect(self._award)
        opened.updated.connect(self._follow)

    def _follow(self) -> None:
        course, chosen = self._opened.course, self.who.currentData()
        ledger = ledger_of(course)
        self.box.setPlaceholderText(f"Award or spend… {award_example(course.campaign.system, ledger)}")
        self.who.clear()
        self.who.addItem("Shared", "")
        for member in course.campaign.active:
            self.who.addItem(shortened(name_of(member, course.party), 18), member.id)
        self.who.setCurrentIndex(max(0, self.who.findData(chosen)))
        sharers = [
            member
            for member in course.campaign.members
            if (member.shares and not member.retired) or any(each.shares.get(member.id) for each in ledger)
        ]
        titles = ["", "In all", *(shortened(name_of(each, course.party), 14) for each in sharers), "Left over"]
        self.table.clear()
        self.table.setColumnCount(len(titles))
        self.table.setHeaderLabels(titles)
        items = [self.table.headerItem()]
        for each in ledger:
            amounts = (each.total, *(each.shares.get(member.id, 0) for member in sharers), each.left_over)
            items.append(
                QTreeWidgetItem(self.table, [each.title, *(f"{amount:,}" if amount else "" for amount in amounts)])
            )
        for item in items:
            for position in range(1, len(titles)):
                item.setTextAlignment(position, _RIGHT)

    def _award(self) -> None:
        offered = self._opened.workspace.offered
        try:
            amounts = parse_amounts(self.box.text(), [each.title for each in ledger_of(self._opened.course)])
        except SkylineError as error:
            offered.emit(Notice(str(error), "warning", topic="award"))
            return
        offered.emit(Notice("", topic="award"))
        one = self.who.currentData()
        members = (one,) if one else tuple(member.id for member in self._opened.campaign.active)
        if amounts and self._opened.add_now(AwardEntry(new_id(), members, amounts)):
            self.box.clear()
            for item in self.table.findItems(list(amounts)[-1], Qt.MatchFlag.MatchFixedString):
                self.table.setCurrentItem(item)

    def _offer_left_over(self, item: QTreeWidgetItem) -> None:
        course = self._opened.course
        chosen = ledger_of(course)[self.table.indexOfTopLevelItem(item)]
        if chosen.left_over <= 0:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for member in course.campaign.active:
            entry = AwardEntry(new_id(), (member.id,), {chosen.title: 1}, from_left_over=True)
            action = menu.addAction(literal(f"Give one to {shortened(name_of(member, course.party), 30)}"))
            action.triggered.connect(partial(self._hand_out, entry))
        menu.popup(self.table.viewport().mapToGlobal(self.table.visualItemRect(item).center()))

    def _hand_out(self, entry: AwardEntry, _checked: bool = False) -> None:
        self._opened.add_now(entry)

    def _copy(self) -> None:
        course = self._opened.course
        ledger = ledger_of(course)
        piles = [
            (
                name_of(member, course.party),
                {each.title: each.shares[member.id] for each in ledger if each.shares.get(member.id)},
            )
            for member in course.campaign.members
        ]
        piles.append(("Left over", {each.title: each.left_over for each in ledger if each.left_over}))
        QApplication.clipboard().setText("".join(f"{name}: {amounts_text(pile)}\n" for name, pile in piles if pile))
        self._opened.workspace.notify("The shares are on the clipboard.")
