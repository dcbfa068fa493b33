"""What the players may know."""

from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.model.commands import Add, AddCondition, Edit, NextTurn
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.public import public_view, vague_health
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.statblocks.reading.documents import read_document

SEATS = st.tuples(st.booleans(), st.booleans(), st.integers(0, 3), st.integers(0, 5), st.sampled_from(["start", "end"]))


@given(st.lists(SEATS, min_size=1, max_size=6), st.integers(0, 6))
def test_a_hidden_combatants_turn_changes_nothing(others, place):
    seats = [*others[:place], (False, False, 0, 0, "end"), *others[place:]]
    names = [f"C{number}" for number in range(len(seats))]
    setup = [
        Add(name=name, hp=5, hidden=hidden, arrives=arrives)
        for name, (hidden, _, arrives, _, _) in zip(names, seats, strict=True)
    ]
    for name, (_, down, _, whose, edge) in zip(names, seats, strict=True):
        setup += [AddCondition(name, "dazed", names[whose % len(names)], edge), Edit(name, hp=0 if down else 5)]
    state = resolve_all(Encounter(), setup).state
    for _ in range(4 * len(seats)):
        before, state = public_view(state), resolve_all(state, [NextTurn()]).state
        view = public_view(state)
        assert all(not state.combatants[names.index(row.name) + 1].hidden for row in view.rows)
        if state.combatants[state.clock.turn].hidden:
            assert view == before


def test_words_for_health_are_honest():
    def told(*commands):
        state = resolve_all(Encounter(), [Add(block=read_document(bundled_path("thunderjaw"))), *commands]).state
        return vague_health(state.combatants[1])

    assert told() == ("unharmed", 4)
    assert told(Edit("Thunderjaw", hp=290)) == ("scratched", 4)
    assert told(Edit("Thunderjaw", hp=163)) == ("badly damaged", 2)
    assert told(Edit("Thunderjaw", hp=1)) == ("nearly down", 1)
    assert told(Edit("Thunderjaw", part="Tail", hp=0)) == ("damaged", 4)
