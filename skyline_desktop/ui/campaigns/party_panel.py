"""The party as it stands now: a card for each member, and a box that adds one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.drawing.theme import colors, mixed
from skyline_desktop.drawing.tokens.painting import token_image
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.campaigns import members
from skyline_desktop.play.campaigns.records import Campaign, Member
from skyline_desktop.play.campaigns.words import card_of, parse_care
from skyline_desktop.play.panels.adding import Candidate, candidates
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.storage.campaigns.catalog import course_for
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.campaigns.sheet import CharacterSheet
from skyline_desktop.ui.widgets import button, column, label, named, row, shortened, tool, tooltip

_EXAMPLES: dict[System, str] = {
    "5e": "Teb 24 hp ac 15 level 3",
    "cypher": "Kay 10/12/9 tier 2 armor 1",
    "ep2": "Ash 35 dur av 8/6 fray 50",
}
_TOKEN = 40
_MOST_SHARES = 3


class _Bar(QWidget):
    def __init__(self, title: str, health: Health) -> None:
        super().__init__()
        self._health, self._text = health, f"{title} {health.left} / {health.full}".strip()
        self._short_text = (
            f"{title[:3]} {health.left}/{health.full}" if len(title) > 5 else f"{title} {health.left}/{health.full}"
        )
        self.setAccessibleName(self._text)
        self.setFixedHeight(self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, painter = colors(), QPainter(self)
        share = self._health.left / max(1, self._health.full)
        track = QRectF(0, self.height() - 6, self.width(), 5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(scheme.text)
        fits = self.fontMetrics().horizontalAdvance(self._text) <= self.width()
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignTop, self._text if fits else self._short_text)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(mixed(scheme.inset, scheme.muted, 0.25))
        painter.drawRoundedRect(track, 2.5, 2.5)
        painter.setBrush(scheme.health if share > 0.5 else scheme.warning)
        painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), 2.5, 2.5)


class _Token(QWidget):
    def __init__(self, body: Combatant) -> None:
        super().__init__()
        self._body = body
        self.setFixedSize(_TOKEN, _TOKEN)

    def paintEvent(self, event: QPaintEvent) -> None:
        image = token_image(self._body, round(_TOKEN * self.devicePixelRatio()), colors().health)
        QPainter(self).drawImage(self.rect(), image)


class MemberCard(QFrame):
    def __init__(self, panel: "PartyPanel", member: Member, position: int, body: Combatant) -> None:
        super().__init__()
        self.setProperty("inset", True)
        self.said = card = card_of(body)
        name = label(shortened(card.name, 22))
        name.setStyleSheet("font-weight: 700")
        self.care = named(QLineEdit(self, placeholderText="Heal…"), f"Heal {card.name}", chip=True)
        self.care.setFixedWidth(76)
        self.care.setToolTip(tooltip("Points such as “8”, “5 might” or “1 wound”, or a condition to end. Then Enter."))
        panel.drafts.watch(self.care, f"care {member.id} {position}")
        self.care.returnPressed.connect(partial(panel.give_care, member.id, position, self.care))
        self.sheet = tool("edit", f"{card.name}'s sheet", partial(panel.open_sheet, member.id, position))
        self.more = tool("more", f"{card.name}'s shares and retirement", partial(panel.show_menu, member, self))
        for each in (self.sheet, self.more):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row(name, self.care, self.sheet, self.more, spacing=2)
        top.setStretch(0, 1)
        words = column(top, spacing=2)
        if card.subtitle:
            words.addWidget(label(card.subtitle, "muted", wrap=True))
        words.addLayout(row(*(_Bar(title, health) for title, health in card.bars.items())))
        for text, role in ((card.troubles, "warning"), (card.supplies, "muted")):
            if text:
                words.addWidget(label(text, role, wrap=True))
        self.setLayout(row(column(_Token(body), None), words, margin=8, spacing=10))


class PartyPanel(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened, self.drafts = opened, opened.workspace.drafts
        self._shown: object = None
        self.cards: list[MemberCard] = []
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

    def _follow(self) -> None:
        course = self._opened.course
        self.add_box.setPlaceholderText(f"Add… {_EXAMPLES[course.campaign.system]}")
        if (course.campaign.members, course.party) == self._shown:
            return
        self._shown = (course.campaign.members, course.party)
        self.cards, layout = [], column()
        for member in course.campaign.active:
            for position, body in enumerate(course.party[member.id]):
                self.cards.append(MemberCard(self, member, position, body))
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

    def give_care(self, member: str, position: int, box: QLineEdit) -> None:
        try:
            if box.text().strip():
                body = self._opened.course.party[member][position]
                text, entry = box.text(), parse_care(box.text(), member, position, body)
                # First, or the card that replaces this one would show the text again.
                box.clear()
                if not self._opened.add_now(entry):
                    box.setText(text)
        except SkylineError as error:
            self._opened.workspace.notify(str(error), "warning")

    def open_sheet(self, member: str, position: int, _checked: bool = False) -> None:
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

    def show_menu(self, member: Member, card: MemberCard, _checked: bool = False) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for shares in range(_MOST_SHARES + 1):
            action = menu.addAction(f"{counted(shares, 'share')} of loot and XP")
            action.setCheckable(True)
            action.setChecked(shares == member.shares)
            action.triggered.connect(partial(self._set, member.id, shares=shares))
        menu.addSeparator()
        menu.addAction("Retire").triggered.connect(partial(self._set, member.id, retired=True))
        menu.popup(card.more.mapToGlobal(card.more.rect().bottomLeft()))

    def _set(self, member_id: str, _checked: bool = False, **fields: object) -> None:
        def changed(campaign: Campaign) -> Campaign:
            member = campaign.member(member_id)
            return campaign.with_member(replace(member, **fields)) if member else campaign

        self._opened.change(changed)
