"""Off the map the playtest takes up the auras that the engine offers."""

from skyline_desktop.engine.model import events
from tests.analysis.test_simulation import creature, facts, fight, strike
from tests.engine.rules.test_auras import heat


def test_an_aura_burns_foes_and_no_allies():
    state = fight([creature("Hero", 60, strike())], [creature("Salamander", 30, heat()), creature("Imp", 30)])
    burnt = {each.target for each in facts(state, events.DamageTaken) if each.source == 2}
    assert burnt == {1}
