"""Cypher Pools, and those whose health is not tracked."""

from tests.engine.fights import Fight, creature, facing


def test_cypher_pools_and_the_damage_track():
    fight = facing(
        creature(player=True, cypher={"armor": 1, "pools": {"might": 5, "speed": 5, "intellect": 5}}), "cypher"
    )
    track = []
    for pool, amount in (("might", 3), ("Intellect", 6), ("might", 3), ("speed", 9)):
        fight.hit(target="M", damage={"untyped": amount}, stat_pool=pool)
        track.append((*fight["M"]["pools"].values(), fight["M"]["status"]))
    assert track == [(3, 5, 5, "active"), (2, 5, 0, "impaired"), (0, 5, 0, "debilitated"), (0, 0, 0, "dead")]
    fight.repair(target="M", amount=9, stat_pool="speed")
    assert fight["M"]["pools"] == {"might": 0, "speed": 5, "intellect": 0}
    fight.refuses("no sped Pool", "hit", target="M", damage={"fire": 1}, stat_pool="sped")


def test_a_player_needs_no_health():
    fight = Fight()
    fight.add(name="P", player=True)
    assert "tell P's player" in fight.hit(target="P", damage={"fire": 5})
    fight.refuses("full health first", "edit", target="P", hp=3)
    fight.edit(target="P", max_hp=12)
    assert (fight["P"]["hp"], fight["P"]["side"]) == (12, "party")
