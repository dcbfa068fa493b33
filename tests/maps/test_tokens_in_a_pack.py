"""Tokens that stand shoulder to shoulder can each be read and taken hold of."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF

from skyline_desktop.engine.model import commands as do
from skyline_desktop.ui.encounter.map.tokens import tag_size

PARTY = ("Brakka", "Vala", "Þórunn Ævarsdóttir of the Nine Frozen Rivers", "Mira")


@pytest.fixture
def view(user):
    user.start("5e", "2 scrappers", *(f"{name} 30 hp" for name in PARTY))
    user.fight.do(*(do.AddCondition(name, "restrained") for name in PARTY))
    user.screen.stage.choose("map")
    user.settle()
    user.click(user.screen.map.everyone)
    return user.screen.map.view


def texts(user, view, name):
    return [each.text for each in view.captions[user.who(name).id]]


def test_no_caption_covers_another_or_the_middle_of_a_token(user, view):
    middles = {key: QPointF(view.pixel_of(each.at)) for key, each in view.shown.tokens.items()}
    rects = []
    for key, captions in view.captions.items():
        for each in captions:
            rect = QRectF(QPointF(), tag_size(each.text, each.size))
            rect.moveCenter(middles[key] + QPointF(*each.offset))
            rects.append(rect.adjusted(1, 1, -1, -1))
    assert len(rects) > len(middles)
    assert not any(one.intersects(other) for one, other in combinations(rects, 2))
    assert not any(rect.contains(middle) for rect in rects for middle in middles.values())
    for name in ("Brakka", "Vala", "Mira", "Scrapper 1", "Scrapper 2"):
        assert texts(user, view, name)[0] == name
    assert texts(user, view, PARTY[2])[0].startswith("Þórunn")


def test_the_handle_leaves_a_neighbor_to_be_dragged(user, view):
    user.place(Scrapper_1=(0, 30), Scrapper_2=(5, 30))
    user.select("Scrapper 1")
    user.screen.stage.choose("map")
    for scale in (4, 6, 8):
        view.zoom_by(scale / view.pixels_per_foot)
        view.centerOn(0, 30)
        user.drag(view.viewport(), view.pixel_of((5, 30)), view.pixel_of((20, 30)))
        assert (user.who("Scrapper 1").facing, user.who("Scrapper 2").at) == (None, (20, 30))
        user.press("Ctrl+Z")
        user.select("Scrapper 1")


def test_a_dying_character_is_marked_for_the_gm_and_the_players(user, view):
    user.fight.do(do.NextTurn(), do.Hit("Vala", {"fire": 31}), do.Hit("Vala", {"fire": 1}))
    user.screen.stage.choose("map")
    assert "dying 0✓ 1✗" in texts(user, view, "Vala")
    user.press("F8")
    players = user.screen.players
    assert "0 / 30, dying 0✓ 1✗" in [each.health_text for each in players.order.rows]
    assert [each.name for each in players.map.shown.tokens.values() if each.alarm] == ["Vala"]
    user.fight.do(do.Repair("Vala", 5))
    assert not any("dying" in each for each in texts(user, view, "Vala"))


def test_captions_leave_with_their_token(user, view):
    before = len(view.scene().items())
    gone = 1 + len(view.captions[user.who("Scrapper 2").id])
    user.fight.do(do.Place("Scrapper 2", None))
    assert len(view.scene().items()) == before - gone
