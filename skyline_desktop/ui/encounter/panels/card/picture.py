"""A small diagram with no callouts, which shows at a glance what is lost."""

from collections import OrderedDict

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap

from skyline_desktop.drawing.diagram.render import paint_figure
from skyline_desktop.drawing.theme import colors
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.play.panels.card.rows import Picture

_KEPT = 48
_painted: OrderedDict[object, QPixmap] = OrderedDict()


def small_diagram(picture: Picture, who: Combatant, size: QSize, scale: float) -> QPixmap:
    """Those of a pack whose parts are alike share one, so a new turn seldom paints any."""
    key = (picture.template, picture.parts, size.width(), size.height(), scale, colors())
    if key not in _painted:
        pixmap = QPixmap(size * scale)
        pixmap.setDevicePixelRatio(scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_figure(painter, pixmap.deviceIndependentSize(), who, colors())
        _painted[key] = pixmap
        if len(_painted) > _KEPT:
            _painted.popitem(last=False)
    _painted.move_to_end(key)
    return _painted[key]
