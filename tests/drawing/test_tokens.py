import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.pages.png import png_bytes
from skyline_desktop.drawing.tokens.painting import named_token_image, portrait_image, token_image
from tests.drawing.subjects import altered, creature, flexbot, machine
from tests.formats.blocks import bundled, exported


@pytest.mark.parametrize("block_id", ["watcher", "relay-spider"])
def test_a_token_is_round_and_solid(qapp, block_id):
    image = QImage.fromData(exported("token", bundled(block_id)))
    assert image.size().toTuple() == (512, 512)
    for x in range(0, 512, 16):
        for y in range(0, 512, 16):
            distance = ((x - 256) ** 2 + (y - 256) ** 2) ** 0.5
            if abs(distance - 253) > 5:
                assert image.pixelColor(x, y).alpha() == (255 if distance < 253 else 0)


@pytest.mark.parametrize("plan", PLANS)
def test_a_portrait_is_on_nothing_and_nothing_is_cut_off(qapp, plan):
    image = portrait_image(machine(6, plan), 300)
    width, height = image.size().toTuple()
    assert max(width, height) == 300
    edge = [(x, y) for x in range(width) for y in (0, height - 1)] + [
        (x, y) for x in (0, width - 1) for y in range(height)
    ]
    assert max(image.pixelColor(*point).alpha() for point in edge) < 128
    assert any(image.pixelColor(width // 2, y).alpha() == 255 for y in range(height))


def test_a_map_token_gives_nothing_away(qapp):
    plain = token_image(machine(0, "bear"), 64)
    hurt = replace(altered(machine(5, "bear"), 1, hp=0), name="The Traitor")
    assert token_image(hurt, 64) == plain
    assert token_image(machine(0, "crab"), 64) != plain
    assert token_image(hurt, 64, QColor("gold")).pixelColor(32, 1).hue() == pytest.approx(QColor("gold").hue(), abs=3)


def test_every_kind_has_its_own_token(qapp):
    combatants = [creature(), creature(title="Wolf"), flexbot(1), flexbot(5), machine(2, title="機械 " * 200)]
    for paint in (token_image, named_token_image):
        assert len({bytes(paint(each, 48).constBits()) for each in combatants}) == len(combatants)


@pytest.mark.parametrize("form", [QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32])
@pytest.mark.parametrize("pixels", [1, 33, 64])
def test_qt_reads_back_every_pixel_of_our_png(qapp, form, pixels):
    image = portrait_image(machine(3), pixels).convertToFormat(form)
    assert QImage.fromData(png_bytes(image)).convertToFormat(form) == image


def test_a_long_name_loses_its_epithet_on_the_rim(qapp):
    def token(title):
        return exported("token", bundled("watcher") | {"title": title})

    assert (
        token("Glockenwächter, the Bell-Warden of the Drowned Cathedral") == token("Glockenwächter") != token("Glock")
    )
