"""No area attack takes more than three times its damage from a machine of ours, explosions apart."""

import pytest
from msgspec.structs import replace

from skyline_desktop.engine.model.commands import ById, Hit
from skyline_desktop.engine.model.state import Encounter, Template
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.vocabulary import DAMAGE_TYPES
from tests.bestiary.roster import DESIGNED, block

# Below these, the Sawtooth's canister and the Grazer's four can give more: docs/bestiary.md says why.
SMALLEST_FIRE = {("sawtooth", "5e"): 7, ("grazer", "5e"): 4, ("grazer", "cypher"): 2}
# Its slab and its heart are both weak to cold, and abilities hang on both.
MOST_TIMES = {("fireclaw", "cold"): 5}


def with_duds(figures):
    """Its parts still count as exploding with their type, so that an area attack strikes them."""
    parts = (replace(each, explosion=each.explosion and replace(each.explosion, dice="0")) for each in figures.parts)
    return replace(figures, parts=tuple(parts))


@pytest.mark.parametrize("system", ["5e", "cypher"])
@pytest.mark.parametrize("block_id", DESIGNED)
def test_an_area_attack_takes_at_most_three_times_its_damage(block_id, system):
    machine = block(block_id)
    for variant in machine.variants or [None]:
        target = fresh(Template({}, with_duds(figures_of(machine, system, variant and variant.id))), 1, "It")
        state = Encounter(system, combatants={1: target})
        for kind in DAMAGE_TYPES:
            smallest = SMALLEST_FIRE.get((block_id, system), 1) if kind == "fire" else 1
            for damage in (smallest, smallest + 3, 14):
                after = resolve(state, Hit(ById(1), {kind: damage}, area=True)).state.combatants[1]
                most = MOST_TIMES.get((block_id, kind), 3) * damage
                assert target.hp - after.hp <= most, (variant and variant.id, kind, damage)
