"""The outlines of areas and arcs, in feet. They enclose just what the engine counts as inside."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from skyline_desktop.engine.model.state import Placement
from skyline_desktop.ui.encounter.map.scene import Arc

ARC_FEET = 40


def outline_of(area: Placement) -> QPainterPath:
    path, origin = QPainterPath(), QPointF(*area.origin)
    if area.shape in ("sphere", "ring"):
        path.addRoundedRect(_square(origin, area.feet + area.inner_feet), area.feet, area.feet)
    elif area.shape == "cube":
        path.addRect(_square(origin, area.feet / 2))
    else:
        x, y = area.direction
        end, aside = origin + QPointF(x, y) * area.feet, QPointF(-y, x)
        near, far = (0, area.feet) if area.shape == "cone" else (area.width_feet, area.width_feet)
        near_side, far_side = aside * near / 2, aside * far / 2
        path.addPolygon(QPolygonF([origin + near_side, end + far_side, end - far_side, origin - near_side]))
        path.closeSubpath()
    return path


def wedge_of(arc: Arc) -> QPainterPath:
    path = QPainterPath(QPointF(*arc.at))
    # Qt counts degrees anticlockwise.
    path.arcTo(_square(QPointF(*arc.at), ARC_FEET), -arc.center - arc.degrees / 2, arc.degrees)
    path.closeSubpath()
    return path


def _square(center: QPointF, reach: float) -> QRectF:
    return QRectF(center - QPointF(reach, reach), center + QPointF(reach, reach))
