import math
import re
from typing import get_args

import pytest

from skyline_desktop.drawing.artwork.plans import PLANS, guess_anchor, guess_kind, guess_plan
from skyline_desktop.drawing.artwork.silhouettes import FOLDER, silhouette, style_sheet
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.geometry.placement import mount
from skyline_desktop.drawing.theme import DARK
from skyline_desktop.statblocks.models.machine import ANCHORS, BodyPlan
from tests.drawing.subjects import machine


@pytest.mark.parametrize("name", get_args(BodyPlan))
def test_every_plan_has_its_anchors_and_artwork(qapp, name):
    plan = PLANS[name]
    assert set(plan.anchors) == set(ANCHORS)
    assert all(0 < anchor.x < 1 and 0 < anchor.y < 1 for anchor in plan.anchors.values())
    assert silhouette(name, DARK).viewBoxF().size().toTuple() == (plan.width, plan.height)
    used = set(re.findall(r'class="([^"]+)"', (FOLDER / f"{name}.svg").read_text(encoding="utf-8")))
    assert used <= set(re.findall(r"\.([a-z-]+)\{", style_sheet(DARK)))


@pytest.mark.parametrize(
    ("clues", "plan"),
    [
        ({"title": "Duskhawk"}, "bird"),
        ({"title": "Thing", "components": ["Left Wing"]}, "bird"),
        ({"title": "Ironfang", "flies": True}, "bird"),
        ({"title": "Tomb Spider"}, "many_legged"),
        ({"components": ["Digging Arm"]}, "burrower"),
        ({"title": "Marsh Gator"}, "low_crawler"),
        ({"title": "Slitherfang"}, "serpent"),
        ({"title": "Ash Serpent", "components": ["Fang"]}, "serpent"),
        ({"title": "Tremortusk"}, "mammoth"),
        ({"components": ["Trunk", "Left Tusk"]}, "mammoth"),
        ({"title": "Tallneck"}, "tall_walker"),
        ({"title": "Siege Tank"}, "gun_platform"),
        ({"title": "Fuel Tanker"}, "tanker"),
        ({"components": ["Left Tread", "Tracking Dish"]}, "gun_platform"),
        ({"title": "Iron Bear"}, "bear"),
        ({"title": "Warhorse"}, "horse"),
        ({"title": "Ash Hound"}, "hound"),
        ({"title": "Hermit Crab"}, "crab"),
        ({"title": "Acid Bellowback"}, "tanker"),
        ({"title": "Ostrich", "components": ["Left Wing"]}, "tall_bird"),
        ({"size": "huge", "role": "Combat", "components": ["Horn"]}, "giant_biped"),
        ({"size": "large", "role": "COMBAT"}, "predator"),
        ({"role": "Transport"}, "heavy_quadruped"),
        ({"role": "Reconnaissance"}, "small_biped"),
        ({"size": "medium", "role": "Acquisition"}, "grazer"),
        ({"title": "Battering Unit"}, "predator"),
    ],
)
def test_the_plan_is_guessed(clues, plan):
    assert guess_plan(**clues) == plan


@pytest.mark.parametrize(
    ("title", "kind", "anchor"),
    [
        ("BLAZE CANISTER", "canister", "back_rear"),
        ("Tail Laser", "weapon", "tail"),
        ("Hind leg armor", "plate", "rear_leg"),
        ("Left Antler", "horn", "horn"),
        ("Gullet", "sac", "neck"),
        ("Heart", "cell", "chest"),
        ("Штуковина", "other", "flank"),
    ],
)
def test_kind_and_anchor_are_guessed(title, kind, anchor):
    assert (guess_kind(title), guess_anchor(title, kind)) == (kind, anchor)


def test_the_author_overrules_the_guesses_however_the_anchor_is_typed():
    parts = [{"title": "Eye", "kind": "sac", "anchor": "Tail Tip"}, {"title": "Eye", "anchor": "under the throat"}]
    subject = describe(machine(parts, "bird", title="Spider"))
    assert subject.plan == "bird"
    assert [(part.kind, part.anchor) for part in subject.parts] == [("sac", "tail_tip"), ("eye", "neck")]


def test_a_flying_speed_makes_a_bird():
    assert describe(machine(1, dnd5e={"speeds": {"fly": 60}})).plan == "bird"


@pytest.mark.parametrize("name", PLANS)
@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_crowded_chest_never_spills_onto_the_head(qapp, name, count):
    plan = PLANS[name]

    def distance(point, anchor):
        x, y, _ = plan.anchors[anchor]
        return math.hypot((point[0] - x) * plan.width, (point[1] - y) * plan.height)

    for point in mount(name, ("chest",) * count).points:
        assert min(ANCHORS, key=lambda anchor: distance(point, anchor)) not in ("head", "eye", "jaw", "horn", "neck")
