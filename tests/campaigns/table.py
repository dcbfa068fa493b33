"""A campaign with its fights in memory, and no window."""

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.play.campaigns.course import course_of
from skyline_desktop.play.campaigns.ledger import ledger_of
from skyline_desktop.play.campaigns.members import bringing_up_to_date, with_added
from skyline_desktop.play.campaigns.records import Campaign, FightEntry, RestEntry, new_id
from skyline_desktop.play.campaigns.results import result_of


def character(title, **fields):
    return do.Add(block={"kind": "creature", "title": title, "player": True} | fields)


class Table:
    def __init__(self, system, *members):
        self.campaign, self.fights = Campaign("Test", system), {}
        for each in members:
            self.campaign = with_added(self.campaign, each)

    @property
    def course(self):
        return course_of(self.campaign, {key: result_of(key, each) for key, each in self.fights.items()})

    def play(self, title, *commands):
        """Opens that fight, which is added if it is new, as the window does."""
        if title not in self.fights:
            self.fights[title] = History(Encounter(self.campaign.system))
            self.campaign = self.campaign.with_entry(FightEntry(title, title))
        history = self.fights[title]
        if not history.is_played and (
            due := bringing_up_to_date(self.campaign, self.course.stop(title).before, history.state)
        ):
            history.commit(resolve_all(history.state, due))
        for command in commands:
            history.do(command)
        return {each.name: each for each in history.state.combatants.values()}

    def rest(self, length, *dice):
        spent = {each.id: dice for each in self.campaign.members} if dice else {}
        self.campaign = self.campaign.with_entry(RestEntry(new_id(), length, 1, spent))

    def who(self, name):
        return next(each for bodies in self.course.party.values() for each in bodies if each.name == name)

    def shares(self, title):
        row = next(each for each in ledger_of(self.course) if each.title == title)
        return [row.shares.get(each.id, 0) for each in self.campaign.members], row.left_over
