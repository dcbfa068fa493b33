"""What the GM must read in a fight is there to be read, down to the smallest window."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from skyline_desktop.drawing.diagram import callouts, strokes
from skyline_desktop.drawing.theme import colors
from skyline_desktop.engine.model import commands as do
from skyline_desktop.play.preview.rows import Cells, Piece, Row
from skyline_desktop.ui.encounter.entry.preview_layout import PreviewLayout
from skyline_desktop.ui.encounter.strokes import Face

LONG = "Þórunn Ævarsdóttir of the Nine Frozen Rivers"
SMALLEST = (960, 560)


def written_in(widget, monkeypatch):
    """The texts that painting it puts down, as they are cut."""
    texts, write = [], Face.write

    def note(face, painter, rect, text, *rest):
        texts.append(face.elided(text, rect.width()))
        write(face, painter, rect, text, *rest)

    monkeypatch.setattr(Face, "write", note)
    widget.grab()
    return texts


def test_the_smallest_turn_order_has_names_before_health(launch, monkeypatch):
    user = launch(size=SMALLEST).start("5e", "thunderjaw init 9", "2 scrappers", f"{LONG} 43 hp init 30")
    user.type("n")
    texts = written_in(user.screen.order, monkeypatch)
    assert {"Thunderjaw", "Scrapper 1", "Scrapper 2"} <= set(texts)
    assert any(each.startswith("Þórunn") for each in texts) and any(each.startswith("303") for each in texts)
    assert user.screen.whose_turn.shown_text().startswith("Þórunn")


def test_pools_and_chips_leave_a_name_its_room(launch, monkeypatch):
    user = launch(size=SMALLEST).start("cypher", "Brakka 16/11/18")
    user.fight.do(do.AddCondition("Brakka", "dazed"))
    user.type("20")
    assert "Brakka" in written_in(user.screen.order, monkeypatch)


def test_every_side_tab_is_in_sight_in_the_smallest_window(launch):
    user = launch(size=SMALLEST).start("5e", "thunderjaw")
    user.settle()
    bar = user.screen.side.bar
    assert bar.tabRect(bar.count() - 1).right() <= bar.width()


def test_the_add_box_stays_put_while_it_shows_matches(user):
    user.start("5e", "9 wolves")
    box = user.screen.add_box.box
    before = box.mapTo(user.window, box.rect().topLeft())
    user.press("/")
    user.type("bandit")
    assert user.screen.add_box.choices.isVisible()
    assert box.mapTo(user.window, box.rect().topLeft()) == before


def test_the_card_scrolls_back_after_an_action_far_down_it(launch):
    user = launch(size=SMALLEST).start("5e", "thunderjaw init 20", "Teb 46 hp init 3")
    user.type("n")
    bar = user.card().verticalScrollBar()
    user.use("cannon burst - side")
    assert bar.value() > 0
    user.type("\n")
    assert bar.value() == 0


def test_a_character_brings_up_the_map_only_once_it_is_in_use(user):
    user.start("cypher", "Mira 10/15/10", "Brakka 16/11/8")
    user.select("Mira")
    assert user.screen.stage.view == "diagram"
    user.place(Brakka=(0, 0))
    assert user.screen.stage.view == "map"


def test_the_palette_says_when_nothing_matches_and_lets_shortcuts_through(user):
    user.press("Ctrl+K")
    palette = QApplication.activePopupWidget()
    assert not palette.nothing.isVisible()
    user.type("zzz")
    assert palette.nothing.isVisible()
    user.press("Ctrl+Q")
    assert not user.window.isVisible()


def test_short_callouts_keep_their_target_numbers_and_health(launch, monkeypatch):
    user = launch(size=SMALLEST).start("cypher", "thunderjaw")
    diagram, texts = user.screen.diagram, []
    monkeypatch.setattr(callouts, "write", lambda painter, rect, text, *rest, **options: texts.append(text))
    for title, needed in (("Tail", ("Target 24", "8")), ("Right Disc Launcher", ("Target 27", "3"))):
        sprite = next(each for each in diagram._composition.sprites if each.key == ("callout", title))
        assert sprite.look.detail == "compact"
        texts.clear()
        page = QPixmap(300, 100)
        with QPainter(page) as painter:
            sprite.look.paint(painter, QRectF(0, 0, sprite.box.width, sprite.box.height), colors())
        assert all(any(each.startswith(start) for each in texts) for start in needed), texts


def test_many_new_wounds_read_as_before_and_after(qapp, monkeypatch):
    texts, page = [], QPixmap(100, 20)
    monkeypatch.setattr(strokes, "write", lambda painter, rect, text, *rest: texts.append(text))
    with QPainter(page) as painter:
        strokes.paint_pips(painter, 90, 10, 0, 15, colors())
    assert texts == ["0 → 15"]


@pytest.fixture
def layout(qapp):
    return PreviewLayout(qapp.font())


def dice(*pairs):
    return tuple(piece for total, label in pairs for piece in (Piece(total, "box"), Piece(label, "note")))


BURST = Row(Cells(target=(Piece("Kay", "bold"),), damage=dice(("17", "2d10+2"), ("2", "+1d10"), ("4", "+1d6"))))


def test_dice_take_one_line_where_there_is_room(layout):
    (row,) = layout.place([BURST], 660, 200)
    assert len({each.rect.top() for each in row.pieces}) == 1


@pytest.mark.parametrize("width", range(150, 300, 15))
def test_a_box_stays_beside_its_own_label(layout, width):
    (row,) = layout.place([BURST], width, 200)
    boxes, labels = row.pieces[1::2], row.pieces[2::2]
    assert [each.rect.top() for each in boxes] == [each.rect.top() for each in labels]


@pytest.mark.parametrize("width", [430, 660])
def test_what_a_hit_does_to_the_pools_is_never_cut(layout, qapp, width):
    health = Piece("Speed 15 → 0, Intellect 17 → 13")
    cells = Cells(
        action=(Piece("Foot Stomp", "bold"),),
        target=(Piece("Brakka", "link"),),
        roll=(*dice(("19", "Speed vs 27")), Piece("Effort", "link")),
        verdict=(Piece("hit", "bold"),),
        health=(health,),
        then=(Piece("debilitated", "chip"),),
    )
    (row,) = layout.place([Row(cells)], width, 200)
    placed = next(each for each in row.pieces if each.piece is health)
    assert placed.wraps or placed.rect.width() >= Face(qapp.font()).width(health.text)
    assert max(each.rect.right() for each in row.pieces) <= width


def test_long_arithmetic_is_cut_only_where_no_height_is_left(layout):
    row = Row(Cells(target=(Piece("Spider", "bold"),)), (Piece("Cracker 17 EMP; " * 20, "note"),), is_brief=True)
    assert layout.place([row], 500, 300)[0].pieces[-1].wraps
    assert not layout.place([row] * 12, 500, 300)[0].pieces[-1].wraps
