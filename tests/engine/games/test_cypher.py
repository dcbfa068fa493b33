"""Defense rolls, Effort, special rolls and recovery."""

from tests.engine.fights import BITE, facing, machine


def test_a_cypher_attack_is_fixed():
    rolled, dealt = facing(machine(actions=[BITE]), "cypher").roll("Bite")
    assert (dealt, rolled.total, rolled.defends, rolled.against) == ({"piercing": 4}, None, "speed", 12)
