"""The map in the real window."""

import random
from itertools import combinations, product

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QContextMenuEvent, QDragEnterEvent, QDropEvent, QImage, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.geometry import contains, direction_to
from skyline_desktop.engine.model.state import MapPicture, Placement
from skyline_desktop.engine.queries import space_of
from skyline_desktop.engine.rules.maps import map_of_squares
from skyline_desktop.formats.fights.maps import picture_bytes, read_map
from skyline_desktop.ui.encounter.map import pictures
from skyline_desktop.ui.encounter.map.shapes import outline_of
from skyline_desktop.ui.encounter.order.order_list import COMBATANTS_MIME
from tests.maps.pictures import png, universal_vtt
from tests.window.driver import LEFT, PLAIN

GREEN = QColor(60, 140, 70)


def on_the_map(user, system, *entries, **spots):
    user.start(system, *entries)
    if spots:
        user.fight.do(*(do.Place(name, at) for name, at in spots.items()))
    user.screen.stage.choose("map")
    user.settle()
    return user.screen.map.view


def drop(user, widget, data, at=None):
    at, how = at or widget.rect().center(), Qt.DropAction.CopyAction
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(at), how, data, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(QPointF(at), how, data, LEFT, PLAIN))
    user.activate()


def drop_file(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    drop(user, user.screen.map.view.viewport(), data)


def hover(view, at):
    pixel, none = QPointF(view.pixel_of(at)), Qt.MouseButton.NoButton
    QApplication.sendEvent(view.viewport(), QMouseEvent(QEvent.Type.MouseMove, pixel, pixel, none, none, PLAIN))


def color_at(view, at):
    return view.viewport().grab().toImage().pixelColor(view.pixel_of(at))


def caught(user):
    return sorted(user.fight.state.combatants[key].name for key in user.fight.proposal.caught)


class TestPictures:
    def test_a_dropped_picture_is_lined_up_in_two_clicks(self, user, tmp_path):
        view = on_the_map(user, "5e", "Teb 30 hp")
        (tmp_path / "ford.png").write_bytes(png(1000, 600))
        drop_file(user, tmp_path / "ford.png")
        guess = user.fight.state.map
        # Its squares are 50 pixels wide, and the clicks are three apart.
        for x, y in ((400, 200), (550, 350)):
            feet = (guess.left + x / 1000 * guess.width, guess.top + y / 600 * guess.height)
            user.click(view.viewport(), view.pixel_of(feet) + QPoint(1, 0))
        laid = user.fight.state.map
        assert (laid.left, laid.top, laid.width, laid.height) == (-2.5, -2.5, 100, 60)
        assert color_at(view, (50, 30)) == GREEN and not view.is_picking
        user.press("Ctrl+Z", "Ctrl+Z")
        assert color_at(view, view.middle()) != GREEN

    def test_a_picture_without_a_grid_is_given_its_width(self, user, tmp_path):
        on_the_map(user, "5e", "Teb 30 hp")
        (tmp_path / "ford.png").write_bytes(png(400, 200))
        drop_file(user, tmp_path / "ford.png")
        across = user.screen.map.lining_up.across
        across.setFocus()
        across.selectAll()
        user.type("12\n")
        assert (user.fight.state.map.width, user.fight.state.map.height) == (60, 30)

    def test_a_universal_vtt_file_comes_to_the_tokens_and_is_there_on_reopening(self, launch, qtbot, tmp_path):
        user = launch()
        view = on_the_map(user, "5e", "Teb 30 hp", Teb=(-200, 0))
        (tmp_path / "cave.dd2vtt").write_text(universal_vtt(10, 8))
        drop_file(user, tmp_path / "cave.dd2vtt")
        assert not view.is_picking and color_at(view, (-190, 10)) == GREEN
        path = user.screen.path()
        user.quit()
        pictures._decoded.clear()
        user = launch(path)
        user.screen.stage.choose("map")
        qtbot.waitUntil(lambda: color_at(user.screen.map.view, (-190, 10)) == GREEN)

    def test_a_damaged_picture_changes_nothing(self, user, tmp_path):
        on_the_map(user, "5e", "Teb 30 hp")
        (tmp_path / "ford.png").write_bytes(png(100, 100, pixels=False))
        drop_file(user, tmp_path / "ford.png")
        assert user.fight.state.map.picture is None and "damaged" in user.notices()[-1]

    def test_one_that_was_damaged_in_the_fights_file_leaves_the_fight_playable(self, user, qtbot):
        on_the_map(user, "5e", "Teb 30 hp")
        user.fight.do(do.LayMap(map_of_squares(MapPicture("AAAA"), "Ford", 4, 4)))
        qtbot.waitUntil(lambda: any("damaged" in each for each in user.notices()))
        user.type("5\n")
        assert user.health("Teb") == 25

    def test_a_large_lossless_picture_is_kept_smaller(self, qapp, tmp_path):
        image = QImage(2000, 1500, QImage.Format.Format_RGB32)
        image.fill(GREEN)
        image.save(str(tmp_path / "ford.bmp"))
        opening = pictures.Opening(tmp_path / "ford.bmp")
        list(opening.steps())
        kept = picture_bytes(opening.laid.picture.data, "")
        assert len(kept) < 2**20 and QImage.fromData(kept).size() == image.size()

    def test_real_universal_vtt_files_decode_at_the_shape_of_their_grid(self, qapp, samples):
        paths = sorted((samples / "vtt-maps").glob("*.dd2vtt"))
        if not paths:
            pytest.skip("../shared/samples/vtt-maps is absent")
        for found in map(read_map, paths):
            assert found.pixels[0] / found.pixels[1] == pytest.approx(found.squares[0] / found.squares[1], 0.001)
        assert QImage.fromData(found.content).size().toTuple() == found.pixels


class TestTokens:
    def test_they_fill_whole_squares_and_none_lands_on_another(self, user):
        view = on_the_map(user, "5e", "2 thunderjaws", "3 sawtooths", "2 watchers", "Teb 30 hp")
        user.click(user.screen.map.everyone)
        everyone = list(user.fight.state.combatants.values())
        assert {space_of(each) for each in everyone} == {5, 10, 15}
        for each in everyone:
            assert all((feet - space_of(each) / 2) % 5 == 2.5 for feet in each.at)
        for one, other in combinations(everyone, 2):
            apart = max(abs(one.at[0] - other.at[0]), abs(one.at[1] - other.at[1]))
            assert apart >= (space_of(one) + space_of(other)) / 2
        x, y = user.who("Thunderjaw 1").at
        user.click(view.viewport(), view.pixel_of((x - 6, y)))
        assert user.fight.shown.name == "Thunderjaw 1"

    def test_a_pack_dropped_from_the_turn_order_lands_there(self, user):
        view = on_the_map(user, "5e", "2 watchers")
        user.select("Watcher 1", "Watcher 2")
        data = QMimeData()
        data.setData(COMBATANTS_MIME, b"")
        drop(user, view.viewport(), data, view.pixel_of((10, 5)))
        assert {user.who(f"Watcher {number}").at for number in (1, 2)} == {(10, 5), (15, 5)}

    @pytest.mark.parametrize(
        ("system", "entry", "condition", "said"),
        [
            ("5e", "watcher", "dazed", "30 ft of 40 ft"),
            ("5e", "watcher", "grappled", "30 ft of 0 ft (grappled)"),
            ("ep2", "Teb 30 hp", "dazed", "9.1 m"),
        ],
    )
    def test_dragging_shows_the_distance_against_its_speed(self, user, system, entry, condition, said):
        name = entry.split()[0].capitalize()
        view = on_the_map(user, system, entry, **{name: (0, 0)})
        user.fight.do(do.AddCondition(name, condition))
        QTest.mousePress(view.viewport(), LEFT, PLAIN, view.pixel_of((0, 0)))
        QTest.mouseMove(view.viewport(), view.pixel_of((30, 0)))
        assert view.accessibleDescription().startswith(said) and user.who(name).at == (0, 0)
        QTest.mouseRelease(view.viewport(), LEFT, PLAIN, view.pixel_of((30, 0)))
        assert user.who(name).at == (30, 0)

    def test_several_are_picked_with_control_and_move_together(self, user):
        view = on_the_map(user, "5e", "Teb 9 hp", "Mira 9 hp", Teb=(0, 0), Mira=(10, 0))
        user.click(view.viewport(), view.pixel_of((0, 0)))
        user.click(view.viewport(), view.pixel_of((10, 0)), Qt.KeyboardModifier.ControlModifier)
        user.drag(view.viewport(), view.pixel_of((10, 0)), view.pixel_of((10, 10)))
        user.press("Right")
        assert (user.who("Teb").at, user.who("Mira").at) == ((5, 10), (15, 10))

    def test_they_speak_for_themselves(self, user):
        view = on_the_map(user, "5e", "Teb 30 hp", Teb=(10, 0))
        user.fight.do(do.AddCondition("Teb", "prone"))
        (stand_in,) = view.viewport().findChildren(QWidget)
        assert stand_in.accessibleName() == "Teb, 30 of 30, prone, at 10 ft across, 0 ft down"
        assert stand_in.geometry().contains(view.pixel_of((10, 0)))

    def test_a_weak_points_arc_shows_when_it_is_aimed_at(self, user):
        view = on_the_map(user, "5e", "watcher", Watcher=(0, 0))
        user.fight.do(do.Edit("Watcher", facing=0))
        plain = color_at(view, (15, 0)), color_at(view, (-15, 0))
        user.type("e")
        glance = user.screen.arc_glance
        assert glance.isVisible() and user.screen.diagram.isVisible()
        assert color_at(glance, (15, 0)) != plain[0]
        user.screen.stage.choose("map")
        assert color_at(view, (15, 0)) != plain[0] and color_at(view, (-15, 0)) == plain[1]


def test_the_grid_pans_and_the_wheel_zooms_about_the_pointer(user):
    view = on_the_map(user, "5e", "Teb 30 hp", Teb=(0, 0))
    start, scale = view.pixel_of((0, 0)), view.pixels_per_foot
    user.drag(view.viewport(), QPoint(10, 10), QPoint(70, 40))
    assert view.pixel_of((0, 0)) == start + QPoint(60, 30)
    at, none = QPointF(view.pixel_of((10, 0))), Qt.MouseButton.NoButton
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 240), none, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view.viewport(), wheel)
    assert view.pixels_per_foot == pytest.approx(scale * 1.44)
    assert (view.pixel_of((10, 0)) - at.toPoint()).manhattanLength() <= 2


class TestAreas:
    @pytest.fixture
    def view(self, user):
        spots = {"Thunderjaw": (0, 0), "Teb": (40, 0), "Mira": (40, 15), "Sona": (-30, 0)}
        view = on_the_map(user, "5e", "thunderjaw", "Teb 90 hp", "Mira 90 hp", "Sona 90 hp", **spots)
        user.fight.use(user.who("Thunderjaw").id, "Laser Sweep")
        user.settle()
        return view

    def test_a_cone_starts_on_most_foes_and_swings_with_the_arrows(self, user, view):
        assert caught(user) == ["Mira", "Teb"]
        assert color_at(view, (25, 0)) != color_at(view, (-15, 0))
        user.press(*["Left"] * 18)
        assert caught(user) == ["Sona"]
        user.type("\n")
        assert user.health("Sona") < user.health("Teb") == 90

    def test_it_follows_the_pointer_until_that_leaves_or_clicks(self, user, view):
        hover(view, (-20, 0))
        assert caught(user) == ["Sona"]
        QApplication.sendEvent(view.viewport(), QEvent(QEvent.Type.Leave))
        assert caught(user) == ["Mira", "Teb"]
        user.click(view.viewport(), view.pixel_of((-20, 0)))
        hover(view, (20, 0))
        QApplication.sendEvent(view.viewport(), QEvent(QEvent.Type.Leave))
        assert caught(user) == ["Sona"]

    @pytest.mark.parametrize("shape", ["cone", "line", "sphere", "cube", "ring"])
    def test_what_is_drawn_is_what_the_rules_catch(self, shape):
        chance = random.Random(shape)
        direction = direction_to((0, 0), (chance.randint(-9, 9), chance.randint(1, 9)))
        area = Placement(shape, (3, -4), 30, direction, 10, 7.5 if shape == "ring" else 0)
        outline = outline_of(area)
        points = [(x + 0.37, y + 0.21) for x, y in product(range(-45, 45, 4), repeat=2)]
        inside = [point for point in points if contains(area, point)]
        assert inside and inside == [point for point in points if outline.contains(QPointF(*point))]


def test_a_right_click_selects_a_token_and_offers_its_menu(user):
    view = on_the_map(user, "5e", "Teb 9 hp", "Mira 9 hp", Teb=(0, 0), Mira=(10, 0))
    user.select("Teb")
    at = view.pixel_of((10, 0))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, PLAIN, at)
    QApplication.sendEvent(view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    assert user.fight.shown.name == "Mira"
    assert QApplication.activePopupWidget().close()
