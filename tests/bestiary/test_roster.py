import pytest

from skyline_desktop.bundled import BESTIARY, bundled_path
from skyline_desktop.dice import parse_dice
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.machine import ANCHORS
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.reading.documents import document_text
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.statblocks.vocabulary import slug
from tests.bestiary.roster import (
    CREATURES,
    CYPHER_ONLY,
    DESIGNED,
    ECLIPSE_PHASE,
    EVERYONE,
    FLEXBOTS,
    FROM_THE_SRD,
    MACHINES,
    block,
    document,
    parts,
)

CREDITS = (
    (MACHINES, ("Rick Osborne", "CC BY-NC-SA 4.0")),
    (FLEXBOTS + ECLIPSE_PHASE, ("Posthuman Studios", "CC BY-NC-SA 4.0")),
    (FROM_THE_SRD, ("Wizards of the Coast", "CC BY 4.0")),
    (CYPHER_ONLY, ()),
)


def test_the_roster_is_complete():
    expected = {f"{each}.machine.json" for each in MACHINES} | {f"{each}.flexbot.json" for each in FLEXBOTS}
    expected |= {f"{each}.creature.json" for each in CREATURES}
    assert {path.name for path in BESTIARY.iterdir()} == expected
    assert (len(MACHINES), len(FLEXBOTS), len(CREATURES)) == (25, 6, 30)


@pytest.mark.parametrize("block_id", EVERYONE)
def test_each_file_is_sound_credited_and_as_the_app_would_save_it(block_id):
    stored = document(block_id)
    assert find_problems(stored) == []
    assert stored["id"] == slug(stored["title"]) == block_id
    text = bundled_path(block_id).read_text(encoding="utf-8")
    assert text.replace('"format_version": 1', '"format_version": 2', 1) == document_text(stored)
    credit = next(words for blocks, words in CREDITS if block_id in blocks)
    assert all(words in stored["credit"] for words in (*credit, "homebrew, not playtested"))


@pytest.mark.parametrize("block_id", MACHINES)
def test_each_machine_is_whole_in_both_systems_and_placed(block_id):
    machine = block(block_id)
    assert machine.diagram.plan
    assert all(component.anchor in ANCHORS for component in machine.components)
    assert machine.body.loot
    assert all(getattr(machine.cypher, part) for part in ("motive", "combat", "interaction", "use", "intrusion"))
    for variant in machine.variants:
        monster = with_variant(machine, variant.id).dnd5e
        assert monster.hit_dice is None or parse_dice(monster.hit_dice).fits_average(monster.hit_points)
        cypher = figures_of(machine, "cypher", variant.id)
        assert max(part.defense for part in cypher.parts) <= 30, "Cypher difficulty stops at level 10"


@pytest.mark.parametrize("block_id", MACHINES)
def test_cypher_has_damage_for_every_action_that_has_it_in_5e(block_id):
    machine = block(block_id)
    for action, cypher in zip(machine.actions, figures_of(machine, "cypher").actions, strict=True):
        if action.kind != "trait" and not action.sequence:
            assert bool(cypher.damage) == bool(action.dnd5e and action.dnd5e.damage), action.title


def test_no_two_machines_share_a_component_layout():
    layouts = {
        tuple(sorted((part.kind, part.removable, bool(part.explosion)) for part in parts(block(each))))
        for each in MACHINES
    }
    assert len(layouts) == len(MACHINES)


@pytest.mark.parametrize("block_id", DESIGNED)
def test_every_designed_component_powers_something_explodes_or_is_a_weak_point(block_id):
    machine = block(block_id)
    needed = {need for action in machine.actions for need in action.needs}
    needed.update(part for action in machine.actions if action.trigger for part in action.trigger.parts)
    for part in parts(machine):
        worth_stealing = part.removable and any(item.fragile for item in part.loot)
        assert part.id in needed or part.explosion or worth_stealing or max(part.multipliers.values()) >= 3, part.title


def test_the_flexbots_run_from_one_module_to_ten_and_show_each_feature():
    flexbots = [block(each) for each in FLEXBOTS]
    counts = sorted(len(flexbot.modules) for flexbot in flexbots)
    assert (counts[0], counts[-1]) == (1, 10)
    assert all(flexbot.egos and any(module.weapons for module in flexbot.modules) for flexbot in flexbots)
    modules = [module for flexbot in flexbots for module in flexbot.modules]
    assert {module.armor_addon for module in modules} == {None, "industrial", "light_combat", "heavy_combat"}
    assert len({module.catalogue for module in modules if module.catalogue}) == 9
    assert any(module.bot_size for module in modules)
    assert any(module.shape_adjustments for module in modules)
    egos = [ego for flexbot in flexbots for ego in flexbot.egos]
    assert {ego.role for ego in egos} == {"control", "privileged", "passenger"}
    assert any(ego.infomorph for ego in egos)


@pytest.mark.parametrize("block_id", FLEXBOTS)
def test_the_ego_in_control_can_use_every_weapon(block_id):
    flexbot = block(block_id)
    pilot = next(ego for ego in flexbot.egos if ego.role == "control")
    assert {weapon.skill for module in flexbot.modules for weapon in module.weapons} <= pilot.skills.keys()
