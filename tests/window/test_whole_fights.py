"""Whole fights in the window, by keys and clicks alone, with nothing left to keep on paper."""

import pytest
from PySide6.QtWidgets import QApplication

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import damage_of
from skyline_desktop.engine.model import events as facts
from skyline_desktop.storage.encounters.reading import read_encounter


class Table:
    """Plays turns, and checks after each that what was previewed is what happened."""

    def __init__(self, user):
        self.user = user

    def apply(self, real_rolls=""):
        user = self.user
        user.type(real_rolls)
        assert user.fight.pending, user.preview()
        previewed = user.fight.pending.state
        self.look()
        user.press("Enter")
        assert user.fight.state == previewed

    def look(self):
        """No dialog is open, and the window has not had to grow."""
        assert QApplication.activeModalWidget() is None
        assert self.user.window.size().toTuple() == (1280, 720)

    def next_turn(self, name):
        self.user.type("n")
        self.look()
        assert self.user.turn()[1] == name

    def shoots(self, name, keys, at=None):
        self.next_turn(name)
        if at:
            self.user.select(at)
        self.apply(keys)

    def acts(self, name, action="", real_rolls=""):
        self.next_turn(name)
        self.user.use(action)
        self.apply(real_rolls)

    def takes(self, offer, real_rolls=""):
        self.user.click_word(offer)
        self.apply(real_rolls)

    def events(self, kind):
        return [event for step in self.user.fight.history.in_force() for event in step.events if type(event) is kind]

    def finish(self, rounds):
        assert self.user.turn()[0] == rounds
        assert read_encounter(self.user.screen.path()).history.state == self.user.fight.state


@pytest.fixture
def table(user):
    return Table(user)


def test_four_rounds_against_a_thunderjaw_and_its_escort(user, table):
    party = ("Sona 120 hp ac 14 init 21", "Teb 160 hp ac 15 init 18", "Mira 60 hp ac 13 init 14")
    user.start("5e", *party, "thunderjaw init 15", "2 watchers init 11")
    user.place(Thunderjaw=(0, 0), Teb=(15, 0), Mira=(15, -10), Sona=(70, 10), Watcher_1=(15, 25), Watcher_2=(5, -25))

    table.next_turn("Sona")
    user.select("Sona")
    user.press("Ctrl+J")
    table.apply("conc")
    table.shoots("Teb", "t14 sl@19", at="Thunderjaw")
    table.acts("Thunderjaw")
    table.shoots("Mira", "l9 pi@22", at="Thunderjaw")
    table.acts("Watcher 1")
    table.acts("Watcher 2")

    table.next_turn("Sona")
    user.type("8d6 fire dex 15")
    user.click_map((0, -10))
    table.apply()
    table.next_turn("Teb")
    table.takes("Tail Swipe", "20")
    user.select("Thunderjaw")
    table.apply("t16@18")
    assert queries.part_state(user.who("Thunderjaw"), "tail") == "destroyed"
    table.next_turn("Thunderjaw")
    user.use("laser")
    table.apply("3\t3\t3")

    while user.turn() != (4, "Mira"):
        user.type("n")
        acting = user.fight.state.acting
        if queries.status(acting) == "dying":
            table.apply("12")
        elif acting.figures.player:
            table.apply("11@20")
        else:
            user.use()
            table.apply()
        while user.fight.state.prompts:
            user.press("Ctrl+Shift+R", "Return")
    assert table.events(facts.OngoingDamage)
    assert any(each.about == "concentrating" for each in table.events(facts.SaveRolled))
    assert not any(each.action == "Tail Slam" for each in table.events(facts.ActionUsed)[4:])
    table.finish(rounds=4)


def test_three_rounds_in_cypher(user, table):
    user.start("cypher", "Mira 14/16/9 armor 1 edge 1 init 20", "Teb 18/12/9 armor 2 init 19", "sawtooth", "watcher")
    for defenses in ("3\t18", "19\t2", "8\t8"):
        table.shoots("Mira", "4 pi@18", at="Sawtooth")
        table.shoots("Teb", "2@12", at="Watcher")
        table.acts("Sawtooth", real_rolls=defenses)
        if not queries.is_out(user.who("Watcher")):
            table.next_turn("Watcher")
            user.use()
            user.click_word("Effort")
            user.choose("Effort 1")
            table.apply("10")
    defenses = [each for each in table.events(facts.AttackRolled) if each.defends]
    assert {each.verdict for each in defenses} == {"hit", "miss"}
    assert all((each.total < each.against) == each.lands for each in defenses)
    assert table.events(facts.Spent)
    assert sum(user.who("Mira").stat_pools.values()) < 39
    table.finish(rounds=3)


def test_three_rounds_against_a_flexbot_that_splits(user, table):
    user.start("ep2", "Kay 90 dur av 6/4 fray 60 init 20", "breach team init 9")

    table.shoots("Kay", "16 ki@41")
    table.acts("Breach Team", "rail burst", "30\t55")

    table.shoots("Kay", "2d10+6 en ap crit")
    while user.fight.state.prompts:
        user.click(user.screen.prompts.real)
        user.type("5\n")
    table.next_turn("Breach Team")
    whole = damage_of(user.who("Breach Team"))
    module = queries.part_titles(user.who("Breach Team"))[-1]
    user.aim(module)
    user.press("Ctrl+D")
    table.apply()
    half = user.fight.shown.name
    assert damage_of(user.who(half)) + damage_of(user.who("Breach Team")) == whole > 0
    user.use()
    table.apply("20\t90")
    assert user.fight.history.to_undo.label.startswith("Breach Team uses")

    acted = set()
    while user.turn()[0] < 3 or len(acted) < 3:
        user.type("n")
        acting = user.fight.state.acting
        if acting.figures.player:
            table.apply("9@35")
        elif queries.is_able(acting):
            user.use()
            table.apply()
        acted |= {acting.name} if user.turn()[0] == 3 else set()
    assert any(each.defense_roll is not None for each in table.events(facts.AttackRolled))
    table.finish(rounds=3)


def test_the_manuals_first_fight(user):
    user.press("Ctrl+N")
    user.type("Teb 46 hp ac 15 init 20\nscrapper init 10\n")
    user.press("Esc")
    user.type("n12\n")
    assert user.health("Scrapper") == 32
    user.type("p4 li")
    assert all(words in user.preview() for words in ("4 lightning × 3", "Power Cell explodes", "Laser Burst"))
    user.press("Esc", "Esc", "N", "Ctrl+R", "Enter", "Enter")
    assert user.names(user.done(facts.AttackRolled))[0] == "Teb"
    user.press("Ctrl+Z")
    assert (user.health("Teb"), user.health("Scrapper")) == (46, 32)
