"""Ties a fight to campaigns: it saves the party, brings one in, and keeps it up to date until play starts.

Campaigns are imported on first use, as a one-off fight needs none.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QTimer

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.history import Step
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import RestLength
from skyline_desktop.engine.queries import named
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.following import who_rests
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.campaigns.places import campaign_files, stored_name
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.shell.screen import Offer, Screen
from skyline_desktop.ui.shell.workspace import Notice

if TYPE_CHECKING:
    from skyline_desktop.play.campaigns.course import Course, Party
    from skyline_desktop.play.campaigns.records import Campaign, FightEntry
    from skyline_desktop.storage.campaigns.catalog import Listed
    from skyline_desktop.ui.campaigns.sheet import CharacterSheet


class PartyLink(QObject):
    def __init__(self, fight: OpenFight, screen: Screen) -> None:
        super().__init__(screen)
        self._fight, self._screen, self._workspace = fight, screen, screen.workspace
        self._path = fight.kept.path
        self._overtaken: tuple[Path, FightEntry] | None = None
        """Its campaign's file and its entry, if later fights were played first. It follows them once it begins."""
        self.sheet: CharacterSheet | None = None
        screen.installEventFilter(self)
        screen.changed.connect(self._follow_file)
        fight.stepped.connect(self._after_step)

    def offers(self) -> dict[str, Offer]:
        fight = self._fight
        rests, resting = game_of(fight.state.system).rests, who_rests(fight.state, fight.selection.targets)
        return {
            "add_party": Offer(self._add),
            "save_party": Offer(self._save),
            "character_sheet": Offer(self._open_sheet, fight.shown is not None),
            "short_rest": Offer(
                partial(self._rest, "short"),
                bool(resting),
                f"{rests['short']} for {named(resting)[:60]}" if resting else rests["short"],
            ),
            "long_rest": Offer(partial(self._rest, "long"), text=f"{rests['long']} for the party"),
        }

    def _rest(self, length: RestLength) -> None:
        """Asks for the players' rolls first, if there are any to make."""
        from skyline_desktop.play.campaigns.resting import dice_of
        from skyline_desktop.ui.campaigns.rests import RestPopup

        self._fight.commit_field()
        state = self._fight.state
        resting = who_rests(state, self._fight.selection.targets)
        if length == "long":
            resting = [each for each in state.combatants.values() if each.side == "party"]
        if any(dice_of(each, length) for each in resting):
            RestPopup(self._screen, state, resting, length, self._apply).show()
        else:
            self._fight.do(do.Rest(tuple(do.ById(each.id) for each in resting), length))

    def _apply(self, commands: list[do.Command], label: str) -> None:
        self._fight.do(*commands, label=label)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._bring_up_to_date()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close_sheet()
        return False

    def _after_step(self, step: Step | None) -> None:
        if step and step.stage == "reset":
            QTimer.singleShot(0, self, self._bring_up_to_date)
        elif step and step.stage == "play" and self._overtaken:
            self._follow_those_played(*self._overtaken)

    def _follow_those_played(self, path: Path, entry: "FightEntry") -> None:
        from skyline_desktop.storage.campaigns.catalog import course_for
        from skyline_desktop.storage.campaigns.files import change_campaign

        def moved(campaign: "Campaign") -> "Campaign":
            stored = next((each for each in campaign.fights if each.id == entry.id), None)
            return campaign.with_entry(stored, course_for(campaign).now - 1) if stored else campaign

        self._overtaken = None
        try:
            change_campaign(path, moved)
        except SkylineError as error:
            self._workspace.notify(str(error), "error")

    def _preferred(self) -> str:
        return self._workspace.settings.get("campaign", str, "")

    def _own_entry(self) -> "tuple[Listed, FightEntry] | None":
        path = self._path
        if path is None or not campaign_files():
            return None
        from skyline_desktop.storage.campaigns.catalog import catalog, entry_for

        listed = catalog().first(lambda campaign: entry_for(campaign, path), self._preferred())
        entry = entry_for(listed.campaign, path) if listed else None
        return (listed, entry) if listed and entry else None

    def _course_of(self, campaign: "Campaign") -> "Course":
        """A long campaign is first read behind a dialog, as no step may be taken with a party that is out of date."""
        from skyline_desktop.storage.campaigns.catalog import course_for, is_quick_to_read, read_fights

        if not is_quick_to_read(campaign):
            run_job(self._screen, "Reading the campaign's fights…", read_fights(campaign))
        return course_for(campaign)

    def _own_campaign(self) -> "tuple[Listed, Party] | None":
        """The campaign that this fight is in, and its party as it comes to this fight."""
        if (own := self._own_entry()) is None:
            return None
        listed, entry = own
        course, history = self._course_of(listed.campaign), self._fight.history
        # One that has been played before is being replayed, and keeps its place.
        is_new = all(step.stage == "preparation" for steps in (history.steps, *history.set_aside) for step in steps)
        self._overtaken = (listed.path, entry) if is_new and course.is_overtaken(entry) else None
        stop = course.stop(entry.id)
        return listed, stop.before if stop and not self._overtaken else course.party

    def _bring_up_to_date(self) -> None:
        """The fight is shown first if its campaign has yet to be read."""
        if self._fight.history.is_played or (own := self._own_entry()) is None:
            return
        from skyline_desktop.storage.campaigns.catalog import is_quick_to_read

        if is_quick_to_read(own[0].campaign):
            self._muster()
        else:
            QTimer.singleShot(0, self, self._muster)

    def _muster(self) -> None:
        if self._fight.history.is_played or (own := self._own_campaign()) is None:
            return
        from skyline_desktop.play.campaigns.members import bringing_up_to_date

        if commands := bringing_up_to_date(own[0].campaign, own[1], self._fight.state):
            self._fight.do(*commands)

    def _follow_file(self) -> None:
        """A fight that is saved in another place keeps its place in its campaign."""
        old, new = self._path, self._fight.kept.path
        self._path = new
        if old is None or new is None or old == new or not campaign_files():
            return
        from skyline_desktop.storage.campaigns.catalog import catalog, entry_for
        from skyline_desktop.storage.campaigns.files import change_campaign

        def moved(campaign: "Campaign") -> "Campaign":
            entry, replaced = entry_for(campaign, old), entry_for(campaign, new)
            campaign = campaign.without_entry(replaced.id) if replaced and replaced != entry else campaign
            return campaign.with_entry(replace(entry, file=stored_name(new))) if entry else campaign

        try:
            if listed := catalog().first(lambda campaign: entry_for(campaign, old), self._preferred()):
                change_campaign(listed.path, moved)
        except SkylineError as error:
            self._workspace.notify(f"{error} The campaign still goes by {old.name}.", "error")

    def _add(self) -> None:
        """A campaign's fight gets its own party as it stands. Any other gets the one last in hand, unharmed."""
        from skyline_desktop.play.campaigns.members import missing_from, rested
        from skyline_desktop.storage.campaigns.catalog import catalog

        found, own = catalog(), self._own_campaign()
        listed = own[0] if own else found.first(lambda campaign: campaign.active, self._preferred())
        if listed is None:
            none_yet = "No party is saved yet. Add its members, then choose Encounter › Save the party."
            self._fight.refuse(found.problems[0] if found.problems else none_yet)
            return
        party = own[1] if own else rested(self._course_of(listed.campaign).party)
        if not (missing := missing_from(listed.campaign, party, self._fight.state)):
            self._fight.refuse("The whole party is here.")
        elif self._fight.do(do.Muster(missing)) and not own and len(found.campaigns) > 1:
            self._workspace.notify(
                f"This is the party of “{listed.campaign.title}”. For another, choose it under Campaigns first."
            )

    def _save(self) -> None:
        """Into the campaign that this fight or these members belong to, or else into a new one."""
        from skyline_desktop.play.campaigns.members import campaign_for, party_in, with_party
        from skyline_desktop.storage.campaigns.catalog import catalog
        from skyline_desktop.storage.campaigns.files import change_campaign, create_campaign

        self._fight.commit_field()
        state, own = self._fight.state, self._own_campaign()
        try:
            party = party_in(state)
            theirs = catalog().first(lambda each: any(each.member(one.member) for one in party), self._preferred())
            listed = own[0] if own else theirs
            campaign, newcomers = with_party(self._course_of(listed.campaign if listed else campaign_for(state)), state)
            path = listed.path if listed else create_campaign(campaign)
            change_campaign(path, lambda stored: replace(stored, members=campaign.members))
        except SkylineError as error:
            self._workspace.notify(str(error), "error")
            return
        if newcomers:
            self._fight.do(do.Enlist(newcomers))
        self._workspace.remember(campaign=path.name)
        text = (
            f"The party is saved, with {counted(len(campaign.active), 'member')}, as the campaign “{campaign.title}”."
        )
        self._workspace.offered.emit(
            Notice(text, "info", (("Show it", partial(self._workspace.request, "campaigns")),), "party")
        )

    def _open_sheet(self) -> None:
        from skyline_desktop.ui.campaigns.sheet import CharacterSheet

        if shown := self._fight.shown:
            self.close_sheet()
            key = shown.id
            self.sheet = CharacterSheet(
                self._screen,
                lambda: self._fight.state.combatants.get(key),
                partial(self._rewrite, key),
                self._workspace.drafts,
                f"{self._fight.state.seed} {key}",
            )
            self._fight.updated.connect(self.sheet.follow)
            self.sheet.finished.connect(self._forget_sheet)
            self.sheet.show()

    def close_sheet(self) -> None:
        if self.sheet:
            self.sheet.close()

    def _forget_sheet(self) -> None:
        self.sheet = None

    def _rewrite(self, key: int, block: Document | None, notes: str | None) -> None:
        self._fight.commit_field()
        command = do.Refit(do.ById(key), block) if block else do.Edit(do.ById(key), notes=notes)
        self._fight.commit(resolve(self._fight.state, command))
