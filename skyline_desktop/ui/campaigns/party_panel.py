"""The party as it stands now: a card for each member, and a box that adds one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.campaigns import members
from skyline_desktop.play.campaigns.care import parse_care, treated
from skyline_desktop.play.campaigns.records import Campaign, CareEntry, Fate, Member, new_id
from skyline_desktop.play.campaigns.sheet import document_of
from skyline_desktop.play.panels.adding import Candidate, candidates
from skyline_desktop.statblocks.vocabulary import Document, System, slug
from skyline_desktop.storage.campaigns.catalog import course_for
from skyline_desktop.storage.library.rows import Entry
from skyline_desktop.ui.campaigns.member_card import MemberCard
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.campaigns.sheet import CharacterSheet
from skyline_desktop.ui.shell.workspace import Notice
from skyline_desktop.ui.widgets import button, column, label, literal, named, row, shortened

_EXAMPLES: dict[System, str] = {
    "5e": "Teb 24 hp ac 15 level 3",
    "cypher": "Kay 10/12/9 tier 2 armor 1",
    "ep2": "Ash 35 dur av 8/6 fray 50",
}
_MOST_SHARES = 3


class PartyPanel(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened, self.drafts = opened, opened.workspace.drafts
        self._shown: object = None
        self.cards: list[MemberCard] = []
        self._main_cards: dict[str, MemberCard] = {}
        """By member."""
        self.sheet: CharacterSheet | None = None
        self.setProperty("panel", True)
        self._scroll = QScrollArea(self, widgetResizable=True)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add_box = named(QLineEdit(self), "Add a member")
        self._reading = label(role="muted", wrap=True)
        self._reading.hide()
        self.setLayout(column(label("The party now", "heading"), self._scroll, self._reading, self.add_box, margin=10))
        self.drafts.watch(self.add_box, "new member")
        self.add_box.textChanged.connect(self._foresee)
        self.add_box.returnPressed.connect(self._add)
        opened.updated.connect(self._follow)
        opened.workspace.library.changed.connect(self._offer_updates)

    def _follow(self) -> None:
        course = self._opened.course
        self.add_box.setPlaceholderText(f"Add… {_EXAMPLES[course.campaign.system]}")
        if (course.campaign.members, course.party) != self._shown:
            self._shown = (course.campaign.members, course.party)
            self._lay_out()
        self._offer_updates()

    def _lay_out(self) -> None:
        course = self._opened.course
        self.cards, self._main_cards, layout = [], {}, column()
        for member in course.campaign.active:
            for position in range(len(course.party[member.id])):
                self.cards.append(self._card(member, position))
                layout.addWidget(self.cards[-1])
            if not course.party[member.id]:
                layout.addWidget(label(f"{member.name} has become part of another.", "muted", wrap=True))
        for member in course.campaign.members:
            if member.retired:
                back = button("Bring back", partial(self._set, member.id, retired=False))
                layout.addLayout(row(label(f"{shortened(member.name, 20)} has retired.", "muted"), None, back))
        if not course.campaign.members:
            layout.addWidget(
                label("Nobody yet. Type a name below, with any figures that you know.", "muted", wrap=True)
            )
        layout.addStretch(1)
        holder = QWidget()
        holder.setLayout(layout)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        scrolled = self._scroll.verticalScrollBar().value()
        # The old cards may be in the middle of a signal of their own.
        if old := self._scroll.takeWidget():
            old.deleteLater()
        self._scroll.setWidget(holder)
        self._scroll.verticalScrollBar().setValue(scrolled)

    def _card(self, member: Member, position: int) -> MemberCard:
        bodies = self._opened.course.party[member.id]
        card = MemberCard(bodies[position], bodies[0].name if position else "")
        self._main_cards.setdefault(member.id, card)
        self.drafts.watch(card.care, f"care {member.id} {position}")
        card.care.returnPressed.connect(partial(self._heal, member.id, position, card.care))
        card.sheet_requested.connect(partial(self.open_sheet, member.id, position))
        card.menu_requested.connect(partial(self._show_menu, member, position, card))
        card.update_button.clicked.connect(partial(self._update, member))
        return card

    def _in_library(self, member: Member) -> Entry | None:
        """The user's own stat block of that member."""
        body = self._opened.course.party[member.id][0]
        kind, title = body.figures.kind, body.figures.title
        block_id = body.template.document.get("id") or slug(title)
        alike = [each for each in self._opened.workspace.library.entries if each.id == block_id or each.title == title]
        own = [each for each in alike if each.kind == kind and not (each.bundled or each.cause or each.copy)]
        return min(own, key=lambda each: each.title != title, default=None)

    def _newer_block(self, member: Member) -> Document | None:
        entry = self._in_library(member)
        try:
            block = self._opened.workspace.library.read(entry) if entry else None
        except SkylineError:
            return None
        return block if block and members.is_news(member, self._opened.course.party[member.id][0], block) else None

    def _offer_updates(self) -> None:
        if self.isVisible():
            for member in self._opened.campaign.active:
                if card := self._main_cards.get(member.id):
                    card.update_button.setVisible(self._newer_block(member) is not None)

    def _update(self, member: Member, _checked: bool = False) -> None:
        def updated(campaign: Campaign) -> Campaign:
            stored, block = campaign.member(member.id), self._newer_block(member)
            return members.updated(course_for(campaign), stored, block) if stored and block else campaign

        self._opened.change(updated, f"{shortened(member.name, 60)} now has the stat block that is in the library.")

    def _edit_block(self, member: Member, _checked: bool = False) -> None:
        workspace, body = self._opened.workspace, self._opened.course.party[member.id][0]
        if entry := self._in_library(member):
            workspace.open_requested.emit(entry.path)
        else:
            workspace.edit_requested.emit(document_of(body))
        workspace.notify(f"Once it is saved, {shortened(body.name, 60)}'s card under Campaigns offers to update.")

    def _best(self) -> Candidate:
        library = self._opened.workspace.library
        entries = [entry for entry in library.entries if not entry.cause and not entry.copy]
        return candidates(self.add_box.text(), self._opened.campaign.system, entries, library.read)[0]

    def _foresee(self) -> None:
        self._reading.setVisible(bool(self.add_box.text().strip()))
        try:
            self._reading.setText(f"Enter adds {self._best().label}. A name in quotes is taken as typed.")
        except SkylineError as error:
            self._reading.setText(str(error))

    def _add(self) -> None:
        if self._opened.change(lambda campaign: members.with_added(campaign, self._best().command())):
            self.add_box.clear()

    def _heal(self, member: str, position: int, box: QLineEdit) -> None:
        text = box.text()
        if not text.strip():
            return
        try:
            treatment = parse_care(text, member, position, self._opened.course.party[member][position])
        except SkylineError as error:
            self._opened.workspace.offered.emit(Notice(str(error), "warning", topic="care"))
            return
        # First, or the card that replaces this one would show the text again.
        box.clear()
        if not self._treat(treatment):
            box.setText(text)
        elif card := self._main_cards.get(member):
            # Left to itself, the focus would pass from the old card to some other member's box.
            card.care.setFocus()

    def _treat(self, treatment: CareEntry) -> bool:
        course, offered = self._opened.course, self._opened.workspace.offered
        try:
            treated(course.party[treatment.member], treatment, course.options)
        except SkylineError as error:
            offered.emit(Notice(str(error), "warning", topic="care"))
            return False
        offered.emit(Notice("", topic="care"))
        return self._opened.add_now(treatment)

    def _decide(self, member: Member, position: int, fate: Fate, _checked: bool = False) -> None:
        self._treat(CareEntry(new_id(), member.id, position, fate=fate))

    def open_sheet(self, member: str, position: int) -> None:
        self.close_sheet()
        self.sheet = CharacterSheet(
            self,
            partial(self._body, member, position),
            partial(self._rewrite, member, position),
            self.drafts,
            f"{member} {position}",
        )
        self._opened.updated.connect(self.sheet.follow)
        self.sheet.show()

    def close_sheet(self) -> None:
        for each in self.findChildren(CharacterSheet):
            each.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_updates()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.close_sheet()

    def _body(self, member: str, position: int) -> Combatant | None:
        bodies = self._opened.course.party.get(member, ())
        return bodies[position] if position < len(bodies) else None

    def _rewrite(self, member_id: str, position: int, block: Document | None, notes: str | None) -> None:
        def rewritten(campaign: Campaign) -> Campaign:
            member = campaign.member(member_id)
            return members.rewritten(course_for(campaign), member, position, block, notes) if member else campaign

        body = self._body(member_id, position)
        self._opened.write(rewritten, f"Changed the sheet of {shortened(body.name, 60)}." if body else "")

    def _show_menu(self, member: Member, position: int, card: MemberCard) -> None:
        """A detached module's is about that module alone."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        main, *detached = (literal(shortened(each.name, 30)) for each in self._opened.course.party[member.id])
        for at, name in enumerate(detached, 1):
            if position in (0, at):
                attach = menu.addAction(f"Attach {name} to {main}")
                attach.triggered.connect(partial(self._decide, member, at, "attached"))
        if position:
            leave = menu.addAction(f"Leave {detached[position - 1]} behind")
            leave.triggered.connect(partial(self._decide, member, position, "left_behind"))
        else:
            menu.addAction("Edit the whole stat block").triggered.connect(partial(self._edit_block, member))
            menu.addSeparator()
            for shares in range(_MOST_SHARES + 1):
                action = menu.addAction(f"{counted(shares, 'share')} of loot and XP")
                action.setCheckable(True)
                action.setChecked(shares == member.shares)
                action.triggered.connect(partial(self._set, member.id, shares=shares))
            menu.addSeparator()
            menu.addAction(f"Retire {main}").triggered.connect(partial(self._set, member.id, retired=True))
        menu.popup(card.more.mapToGlobal(card.more.rect().bottomLeft()))

    def _set(self, member_id: str, _checked: bool = False, **fields: object) -> None:
        def changed(campaign: Campaign) -> Campaign:
            member = campaign.member(member_id)
            return campaign.with_member(replace(member, **fields)) if member else campaign

        self._opened.change(changed)
