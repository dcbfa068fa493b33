"""The details of the chosen entry of a campaign."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.engine.queries import status
from skyline_desktop.play.campaigns.care import DEATH_SAVES, with_care, without_care
from skyline_desktop.play.campaigns.course import Stop
from skyline_desktop.play.campaigns.ledger import amounts_text
from skyline_desktop.play.campaigns.records import Campaign, CareEntry, Fate, RestEntry, new_id
from skyline_desktop.play.campaigns.resting import choice_in, with_choice
from skyline_desktop.play.campaigns.results import FightResult
from skyline_desktop.play.campaigns.words import EntryRow
from skyline_desktop.ui.campaigns.opened import OpenCampaign
from skyline_desktop.ui.campaigns.rests import RestRow
from skyline_desktop.ui.widgets import button, column, label, row, shortened, tool

_LONGEST_EXCERPT = 1500


class EntryDetails(QScrollArea):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__(widgetResizable=True)
        self._opened, self._drafts = opened, opened.workspace.drafts
        self._shown: Stop | None = None
        self.rests: dict[str, RestRow] = {}
        """By member."""
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_nothing(self) -> None:
        hint = "Name the first encounter. The party comes to each as the ones before it have left them."
        self._shown, self.rests = None, {}
        self._replace(column(label(hint, "muted", wrap=True)))

    def show_stop(self, stop: Stop, entry_row: EntryRow) -> None:
        if stop == self._shown:
            return
        is_same_entry = self._shown is not None and self._shown.entry.id == stop.entry.id
        scrolled = self.verticalScrollBar().value() if is_same_entry else 0
        focused = next((key for key, box in self._inputs().items() if box.hasFocus()), None)
        self._shown, self.rests = stop, {}
        layout = column(label(entry_row.title, "title", wrap=True), spacing=4)
        if stop.result:
            self._add_fight(layout, stop.result, entry_row.warning)
        elif isinstance(stop.entry, RestEntry):
            self._add_rest(layout, stop, stop.entry)
        elif isinstance(stop.entry, CareEntry):
            self._add_care(layout, stop, stop.entry)
        else:
            layout.addWidget(label(entry_row.detail, wrap=True))
        self._replace(layout)
        self.verticalScrollBar().setValue(scrolled)
        if focused and focused in self._inputs():
            self._inputs()[focused].setFocus()

    def _replace(self, layout: QBoxLayout) -> None:
        # The old inputs may be in the middle of a signal of their own.
        for each in self.findChildren(RestRow):
            each.blockSignals(True)
        if old := self.takeWidget():
            old.deleteLater()
        layout.addStretch(1)
        holder = QWidget()
        holder.setLayout(layout)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(holder)

    def _inputs(self) -> dict[tuple[str, int], QWidget]:
        return {
            (member, at): box for member, each in self.rests.items() for at, box in enumerate((each.box, each.pool))
        }

    def _add_fight(self, layout: QBoxLayout, result: FightResult, warning: str) -> None:
        if warning:
            layout.addWidget(label(warning, "warning", wrap=True))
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

    def _add_care(self, layout: QBoxLayout, stop: Stop, entry: CareEntry) -> None:
        for each in entry.treatments:
            problem = stop.problems.get(each.id)
            words = label(problem or " ".join(stop.said[each.id]), "warning" if problem else None, wrap=True)
            line = row(words, tool("remove", "Take this back", partial(self._take_back, entry, each.id)))
            line.setStretch(0, 1)
            layout.addLayout(line)

    def _take_back(self, entry: CareEntry, treatment_id: str, _checked: bool = False) -> None:
        self._opened.change(lambda campaign: without_care(campaign, entry, treatment_id))

    def _add_rest(self, layout: QBoxLayout, stop: Stop, entry: RestEntry) -> None:
        for member in self._opened.campaign.active:
            if not (bodies := stop.before[member.id]):
                continue
            choice = choice_in(entry, member.id)
            rest = self.rests[member.id] = RestRow(bodies, entry.length, choice)
            rest.words.setText("Sits it out." if choice.faces == () else " ".join(stop.said.get(member.id, ())))
            rest.words.setHidden(not rest.words.text())
            rest.show_problem(stop.problems.get(member.id, ""))
            if draft := self._drafts.get(f"dice {entry.id} {member.id}"):
                rest.box.setText(draft)
                rest.choice()
            rest.entered.connect(partial(self._set_choice, entry, member.id))
            layout.addSpacing(4)
            layout.addWidget(rest)
            if status(bodies[0]) == "dying":
                rest.box.hide()
                fates = (
                    button(each.capitalize(), partial(self._settle, entry, member.id, each)) for each in DEATH_SAVES
                )
                layout.addLayout(row(*fates, None))

    def _settle(self, entry: RestEntry, member: str, fate: Fate, _checked: bool = False) -> None:
        """The death saves end before the rest begins."""

        def settled(campaign: Campaign) -> Campaign:
            position = next((at for at, each in enumerate(campaign.entries) if each.id == entry.id), 0)
            return with_care(campaign, CareEntry(new_id(), member, fate=fate), position)

        self._opened.change(settled)

    def commit_dice(self) -> None:
        for each in [each for each in self.rests.values() if each.box.isModified()]:
            each.entered.emit()

    def _set_choice(self, entry: RestEntry, member: str) -> None:
        """Text that is refused changes nothing, and waits in its box."""
        rest = self.rests[member]
        choice = rest.choice()
        self._drafts.put(f"dice {entry.id} {member}", "" if choice else rest.box.text())
        if choice:
            self._opened.change(lambda campaign: campaign.with_entry(with_choice(entry, member, choice)))
