"""What is salvaged."""

import pytest

from skyline_desktop.engine.model.events import Salvage
from skyline_desktop.play.wording import haul
from tests.engine.fights import Fight, machine, part


def test_loot_comes_once_from_the_downed_at_its_chances():
    fin = part("Fin", hit_points=2, loot=[{"title": "Wire", "chance": 80}, {"title": "Lens", "fragile": True}])
    block = machine(
        fin, body={"loot": [{"title": "Shard", "quantity": 2, "quantity_max": 4}]}, dnd5e={"challenge": "1/2"}
    )
    fight = Fight()
    fight.add(block=block, count=401)
    fight.refuses("Nothing that is down", "loot")
    downed = [f"Rig {number}" for number in range(1, 401)]
    fight.hit(target=downed, part="Fin", damage={"fire": 1})
    fight.hit(target=downed, damage={"fire": 99})
    fight.loot()
    found = [event.items for event in fight.events(Salvage)]
    assert {items["Shard"] for items in found} == {2, 3, 4}
    assert not any("Lens" in items for items in found)
    assert sum("Wire" in items for items in found) == pytest.approx(160, abs=30)
    assert haul(fight.step.events)[-1] == "40,000 XP from 400 foes"
    fight.refuses("Nothing that is down", "loot")
