"""Every command, in any order, with the encounter saved and opened again in between."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from skyline_desktop.engine import queries
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter, Options
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.formats.fights.report import report_text
from skyline_desktop.formats.fights.script import COMMANDS
from skyline_desktop.play.wording import lines, speaker_for
from skyline_desktop.storage.encounters.journal import write_encounter
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.encounters.records import Cursor
from tests.engine import strategies as some

KINDS = [
    *(each for each in COMMANDS.values() if each not in (do.BringBack, do.OpenMap)),
    *[do.Hit, do.Use, do.NextTurn] * 4,
    do.Detach,
    do.Edit,
    do.Edit,
]


def test_there_is_a_strategy_for_every_command():
    # A map is a file, and has its own tests.
    assert {*some.FIELDS, do.Add, do.OpenMap} == set(COMMANDS.values())


class LongUse(RuleBasedStateMachine):
    journal = None

    @initialize(system=some.systems, cast=st.lists(some.additions(), min_size=2, max_size=3))
    def begin(self, system, cast):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "fight.encounter")
        self.history = History(Encounter(system, Options(emp=True)))
        self.states = [self.history.state]
        self.journal = write_encounter(self.path, "Fight", self.history)
        for addition in cast:
            self.perform(addition)

    @rule(data=st.data())
    def play(self, data):
        for _ in range(4):
            self.perform(data.draw(some.commands(self.history.state, KINDS)))

    def perform(self, command):
        history = self.history
        before, written = history.state, repr(history.state)
        try:
            preview = None if isinstance(command, do.Undo | do.Redo | do.Reset) else resolve(before, command)
            step = history.do(command)
        except Refusal:
            assert history.state is before
        else:
            self.journal.add(step or Cursor(history.cursor))
            if step:
                self.states[history.cursor :] = [history.state]
                assert all(lines(step.events, speaker_for(history)))
            if preview:
                assert (preview.state, preview.label, preview.events) == (history.state, step.label, step.events)
            assert history.state == self.states[history.cursor]
            assert list(history.state.combatants) == list(self.states[history.cursor].combatants)
        assert repr(before) == written

    @rule(rewrite=st.booleans(), comment=st.booleans())
    def reopen(self, rewrite, comment):
        self.journal.close()
        if rewrite:
            write_encounter(self.path, "Fight", self.history)
        if comment:
            self.path.write_bytes(self.path.read_bytes() + b"// By hand.\n")
        stored = read_encounter(self.path)
        assert (stored.history.steps, stored.history.state) == (self.history.steps, self.history.state)
        assert report_text(stored.history) == report_text(self.history)
        assert (stored.warning, stored.history.origin is None) == ("", b"// By hand." not in self.path.read_bytes())
        self.history, self.journal = stored.history, stored.journal

    @rule(data=st.data())
    def jump(self, data):
        self.history.move_to(data.draw(st.integers(max(0, self.history.cursor - 3), len(self.history.steps))))
        self.journal.add(Cursor(self.history.cursor))
        assert self.history.state == self.states[self.history.cursor]

    @invariant()
    def is_sound(self):
        state = self.history.state
        everyone, clock = state.combatants.values(), state.clock
        assert sorted(state.order) == list(state.combatants)
        assert len({each.name.casefold() for each in everyone}) == len(everyone)
        assert clock.turn not in clock.acted and len(set(clock.acted)) == len(clock.acted)
        assert (clock.turn is not None) == bool(clock.round and everyone)
        scores = [queries.initiative_of(state.combatants[each]) for each in state.order]
        assert scores == sorted(scores, key=lambda score: (score is None, -(score or 0)))
        for each in everyone:
            assert 0 <= each.hp <= each.max_hp
            assert all(0 <= part.hp <= full.max_hp for part, full in zip(each.parts, each.figures.parts, strict=True))
            assert all(
                min(module.shared, module.direct, module.wounds, each.morph_wounds) >= 0 for module in each.modules
            )
            assert sum(ego.role == "control" for ego in each.egos) <= 1
            assert len({module.title.casefold() for module in each.modules}) == len(each.modules)

    def teardown(self):
        if self.journal:
            self.journal.close()
            self.folder.cleanup()


TestLongUse = LongUse.TestCase
TestLongUse.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=25)
