import base64
from threading import Event

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from skyline_desktop import limits
from skyline_desktop.drawing.artwork import pictures
from skyline_desktop.drawing.artwork.pictures import decoded, picture_from_file
from skyline_desktop.drawing.diagram.bodies import Picture, Silhouette
from skyline_desktop.drawing.diagram.describe import describe
from skyline_desktop.drawing.diagram.render import diagram_image
from skyline_desktop.drawing.diagram.view import DiagramView
from skyline_desktop.errors import SkylineError
from tests.drawing.subjects import machine

pytestmark = pytest.mark.usefixtures("qapp")
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'


def saved(path, size=(60, 40), kind="png", color="#ff00ff"):
    image = QImage(*size, QImage.Format.Format_ARGB32)
    image.fill(QColor(color))
    image.setText("Author", "Home address")
    assert image.save(str(path), kind)
    return path


@pytest.mark.parametrize("kind", ["png", "jpeg", "bmp"])
def test_a_picture_travels_in_the_stat_block_whatever_its_file_is_called(tmp_path, kind):
    path = saved(tmp_path / "Зверь.GIF", kind=kind)
    picture = picture_from_file(path)
    path.unlink()
    assert b"Home address" not in base64.b64decode(picture["data"])
    middle = diagram_image(machine(0, diagram={"picture": picture}), QSize(640, 360), scale=1).pixelColor(300, 150)
    assert min(middle.red(), middle.blue()) > 245 > 10 > middle.green()


def test_a_large_picture_is_scaled_down_and_keeps_its_transparency(tmp_path):
    image = decoded(picture_from_file(saved(tmp_path / "big.png", (2800, 200), color="#00000000"))["data"])
    assert (image.size().toTuple(), image.pixelColor(5, 5).alpha()) == ((1400, 100), 0)


def test_the_window_does_not_wait_for_a_slow_picture(qtbot, tmp_path, monkeypatch):
    picture = picture_from_file(saved(tmp_path / "a.png", (63, 43)))
    go_on, decode = Event(), pictures._decode
    monkeypatch.setattr(pictures, "_decode", lambda data: go_on.wait(10) and decode(data))
    qtbot.addWidget(view := DiagramView())
    view.show()
    view.show_combatant(machine(2, diagram={"picture": picture}))
    view.select_parts(["Radar"])

    def looks():
        return {type(item.sprite.look) for item in view.items()}

    assert Silhouette in looks()
    go_on.set()
    qtbot.waitUntil(lambda: Picture in looks())
    assert view.selected_parts() == ["Radar"]


@pytest.mark.parametrize("content", [SVG, b"", b"words"])
def test_what_is_no_raster_picture_is_refused(tmp_path, content):
    (tmp_path / "a.png").write_bytes(content)
    with pytest.raises(SkylineError, match="not a PNG, JPEG"):
        picture_from_file(tmp_path / "a.png")


@pytest.mark.qt_log_ignore("libpng")
def test_a_cut_off_picture_is_refused(tmp_path):
    path = saved(tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(SkylineError, match="damaged"):
        picture_from_file(path)


@pytest.mark.parametrize("limit", ["PICTURE_PIXELS", "PICTURE_BYTES"])
def test_the_limits_hold_for_files_and_for_shared_blocks(tmp_path, monkeypatch, limit):
    path = saved(tmp_path / "a.png", (61, 41))
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(SkylineError, match="limit"):
        picture_from_file(path)
    assert decoded(base64.b64encode(path.read_bytes()).decode()).isNull()


@pytest.mark.parametrize("data", [base64.b64encode(SVG).decode(), "not base 64 é", "picture.png"])
def test_an_unreadable_picture_gives_way_to_the_silhouette_and_says_so(data):
    subject = describe(machine(1, diagram={"plan": "bird", "picture": {"data": data}}))
    assert (subject.plan, subject.picture) == ("bird", "")
    assert "The picture is not" in subject.subtitle
