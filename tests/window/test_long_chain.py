"""The preview makes only the first rows of a chain, and the rest as the GM gets to them."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.window.driver import PLAIN


@pytest.fixture
def herd(user):
    user.sample(0)
    user.select("Grazer 1")
    user.type("w9")
    assert "Show more…" in user.preview()
    return user


def explosions_shown(user):
    return user.preview().count("explodes")


def explosions(user):
    return sum(type(each).__name__ == "Explosion" for each in user.fight.pending.events)


def test_the_wheel_reaches_every_explosion(herd):
    port = herd.screen.preview.viewport()
    assert explosions_shown(herd) < explosions(herd)
    for _ in range(40):
        at, turn = QPointF(port.rect().center()), QPoint(0, -120)
        wheel = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(port, wheel)
    assert explosions_shown(herd) == explosions(herd)
    assert herd.screen.preview.verticalScrollBar().value() > 0


def test_the_arrows_reach_every_explosion(herd):
    herd.screen.preview.setFocus()
    herd.press(*["Down"] * 20)
    assert explosions_shown(herd) == explosions(herd)
    assert herd.screen.preview.currentIndex().row() >= 19


def test_tab_reaches_the_real_dice_of_every_explosion(herd):
    count = explosions(herd)
    herd.screen.preview.type_roll()
    herd.press(*["Tab"] * (count - 1))
    herd.type("8")
    last = [each for each in herd.fight.pending.events if type(each).__name__ == "Explosion"][-1]
    assert herd.fight.typing.rulings.dice == {last.key: 8}
