"""The diagram's geometry, over generated machines and flexbots."""

import math
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage, QPainter

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.diagram.callouts import Details
from skyline_desktop.drawing.diagram.compose import compose
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.geometry.placement import mount
from skyline_desktop.drawing.theme import LIGHT
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.statblocks.models.machine import ANCHORS
from skyline_desktop.statblocks.reading.documents import read_document
from tests.drawing.subjects import PARTS, altered, flexbot, machine

pytestmark = pytest.mark.usefixtures("qapp")

SHARE = st.floats(0, 1)
COMPONENTS = st.builds(
    lambda part, extra: part | extra,
    st.sampled_from(PARTS),
    st.fixed_dictionaries(
        {},
        optional={
            "title": st.text("Wide name ЖЯ機械", min_size=1, max_size=120),
            "anchor": st.sampled_from(ANCHORS),
            "position": st.fixed_dictionaries({"x": SHARE, "y": SHARE}),
        },
    ),
)
SIZES = st.sampled_from([(640, 360), (460, 330)]) | st.tuples(st.integers(260, 1400), st.integers(160, 900))


def segments(sprite):
    points = [(x + sprite.box.x, y + sprite.box.y) for x, y in sprite.look.points]
    return [QLineF(*start, *end) for start, end in pairwise(points)]


def meet(first, second):
    """Anywhere but at a shared end: two parts may have been dragged to one spot."""
    kind, point = first.intersects(second)
    ends = (first.p2(), second.p2())
    return kind == QLineF.IntersectionType.BoundedIntersection and all(
        QLineF(point, end).length() > 0.01 for end in ends
    )


def covered_pixels(composition, boxes):
    """Of the picture itself, whose rectangle the callouts may share. Its shadow does not count."""
    (body,) = (sprite for sprite in composition.sprites if sprite.role == "body")
    shared = [box.toRect() for box in boxes if box.intersects(QRectF(*body.box))]
    if not shared:
        return 0
    image = QImage(math.ceil(composition.width), math.ceil(composition.height), QImage.Format.Format_Alpha8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(body.box.x, body.box.y)
        body.look.paint(painter, QRectF(0, 0, *body.box[2:]), LIGHT)
    pieces = [image.copy(box).convertToFormat(QImage.Format.Format_ARGB32) for box in shared]
    return sum(alpha > 100 for piece in pieces for alpha in bytes(piece.constBits())[3::4])


def assert_tidy(composition, count):
    page = QRectF(0, 0, composition.width, composition.height)
    written = [QRectF(*s.box) for s in composition.sprites if s.role in ("callout", "details", "header", "legend")]
    leaders = [sprite for sprite in composition.sprites if sprite.role == "leader"]
    assert sum(bool(leader.card.title) for leader in leaders) == count
    assert all(page.contains(box) for box in written)
    assert not any(a.intersects(b) for a, b in combinations(written, 2))
    assert covered_pixels(composition, written) == 0
    for marker in (sprite for sprite in composition.sprites if sprite.role == "marker"):
        assert not any(box.contains(*marker.box.at((0.5, 0.5))) for box in written)
    for first, second in combinations(leaders, 2):
        assert not any(meet(a, b) for a in segments(first) for b in segments(second))
    for line in (line for leader in leaders for line in segments(leader)):
        for box in (box.adjusted(0.1, 0.1, -0.1, -0.1) for box in written):
            assert not any(box.contains(line.pointAt(step / 8)) for step in range(9))


@settings(max_examples=settings().max_examples * 2)
@given(
    (st.integers(1, 8) | st.integers(1, 24)).flatmap(
        lambda count: st.lists(COMPONENTS, min_size=count, max_size=count)
    ),
    st.sampled_from(list(PLANS)),
    SIZES,
    st.sampled_from(["print", "body", "part"]),
)
def test_callouts_never_overlap_or_leave_the_view_and_leaders_never_cross(parts, plan, size, chosen):
    subject = describe(machine(parts, plan), aim=True)
    selected = {"print": None, "body": [], "part": [subject.parts[-1].title]}[chosen]
    assert_tidy(compose(subject, *size, selected), len(parts))


@pytest.mark.parametrize(("size", "text_scale"), [((640, 360), 1), ((460, 330), 0.94)])
def test_24_components_and_20_modules_stay_readable_in_a_small_window(size, text_scale):
    for combatant in [*(machine(24, plan) for plan in PLANS), *map(flexbot, range(1, 21))]:
        subject = describe(combatant, aim=True)
        composition = compose(subject, *size, [subject.parts[0].title])
        assert size[0] / composition.width >= text_scale
        assert_tidy(composition, len(subject.parts))


@pytest.mark.parametrize("path", sorted(BESTIARY.glob("*.machine.json")), ids=lambda path: path.name)
def test_a_bundled_machine_is_large_and_tidy_in_the_tracker(path):
    subject = describe(spawn(read_document(path)), aim=True)
    for size in ((666, 386), (752, 473)):
        composition = compose(subject, *size, [])
        assert_tidy(composition, len(subject.parts))
        assert composition.detail != "compact"
        assert composition.picture.width >= 0.39 * size[0]


def test_in_the_editor_eight_components_leave_a_large_picture_that_stays_put():
    dragged = [PARTS[0] | {"position": {"x": 0.02, "y": 0.98}}, *PARTS[1:8]]
    before, after = (compose(describe(machine(parts)), 540, 430, [], movable=True) for parts in (8, dragged))
    assert before.picture == after.picture
    assert before.picture.width > 330
    assert not any(QRectF(*box).intersects(QRectF(*after.picture)) for box in callout_boxes(after.sprites).values())
    assert_tidy(after, 8)


def test_the_most_parts_allowed_still_fit():
    assert_tidy(compose(describe(machine(limits.COMPONENTS - 1)), 640, 360, []), limits.COMPONENTS - 1)
    assert_tidy(compose(describe(flexbot(limits.MODULES)), 640, 360, []), limits.MODULES)


def test_short_callouts_leave_the_rest_to_the_selected_one_and_do_not_move():
    subject = describe(machine(24))
    idle, chosen = (compose(subject, 640, 360, selected).sprites for selected in ([], ["Power Cell"]))
    assert {s.look.detail for s in chosen if s.role == "callout" and s.card.title} == {"compact"}
    (details,) = (sprite.look for sprite in chosen if isinstance(sprite.look, Details))
    assert "Explodes: 2d8 fire, 30 ft" in details.card.sentences()
    assert callout_boxes(idle) == callout_boxes(chosen)


def callout_boxes(sprites):
    return {sprite.key: sprite.box for sprite in sprites if sprite.role == "callout" and sprite.card.title}


def test_a_hit_moves_no_callout():
    for before, after in (
        (machine(4), altered(machine(4), 1, hp=0)),
        (flexbot(5), altered(flexbot(5), 1, shared=9, direct=12, wounds=3, status="disabled")),
    ):
        was, now = (callout_boxes(compose(describe(each), 640, 360, []).sprites) for each in (before, after))
        assert was == now


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("count", [3, 24])
def test_components_on_one_anchor_spread_out(plan, count):
    placed = mount(plan, ("back",) * count)
    points = [(x * placed.width, y * placed.height) for x, y in placed.points]
    assert min(math.dist(a, b) for a, b in combinations(points, 2)) >= 2 * placed.radius
