"""One set of line icons, drawn on demand in the colours of the theme in force."""

import json
from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.drawing.theme import colors

FOLDER = RESOURCES / "icons"
_CLONES: list[QIconEngine] = []


@cache
def outlines() -> dict[str, str]:
    """Each icon's SVG path, on a grid of 24."""
    paths: dict[str, str] = json.loads((FOLDER / "icons.json").read_bytes())
    return paths


@cache
def icon(name: str, role: str = "text") -> QIcon:
    """`role` names a field of `Colors`: "on_accent" suits a primary button, "danger" an error."""
    if name not in outlines():
        raise KeyError(f"no icon is called {name!r}")
    return QIcon(_Engine(name, role))


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "app.svg"))


def paint_icon(painter: QPainter, name: str, rect: QRectF, color: QColor) -> None:
    """Draws an icon as vectors, so that it suits any zoom and PDF."""
    _renderer(name, color.name()).render(painter, rect)


@lru_cache(maxsize=256)
def _renderer(name: str, color: str) -> QSvgRenderer:
    return QSvgRenderer(
        f'<svg viewBox="0 0 24 24"><path d="{outlines()[name]}" fill="none" stroke="{color}" stroke-width="1.8" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )


@lru_cache(maxsize=512)
def _pixmap(name: str, color: str, side: int, scale: float) -> QPixmap:
    pixels = max(1, round(side * scale))
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _renderer(name, color).render(painter)
    pixmap.setDevicePixelRatio(scale)
    return pixmap


class _Engine(QIconEngine):
    def __init__(self, name: str, role: str) -> None:
        super().__init__()
        self._name = name
        self._role = role

    def clone(self) -> QIconEngine:
        # PySide does not hand a clone over to Qt, so it must be kept alive here. Only altering an icon clones it.
        _CLONES.append(_Engine(self._name, self._role))
        return _CLONES[-1]

    def scaledPixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State, scale: float) -> QPixmap:
        color: QColor = getattr(colors(), "disabled" if mode == QIcon.Mode.Disabled else self._role)
        return _pixmap(self._name, color.name(), min(size.width(), size.height()), scale)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return self.scaledPixmap(size, mode, state, 1.0)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        pixmap = self.scaledPixmap(rect.size(), mode, state, painter.device().devicePixelRatioF())
        painter.drawPixmap(rect.x() + (rect.width() - side) // 2, rect.y() + (rect.height() - side) // 2, pixmap)
