"""The map's grid, on screen and on paper."""

import math

from PySide6.QtCore import QLineF, QRectF

from skyline_desktop.engine.model.geometry import SQUARE_FEET


def grid_lines(area: QRectF, step: int) -> list[QLineF]:
    """Tokens stand in the middle of squares."""

    def between(start: float, end: float) -> list[float]:
        first, last = ((feet + SQUARE_FEET / 2) / step for feet in (start, end))
        return [line * step - SQUARE_FEET / 2 for line in range(math.floor(first), math.ceil(last) + 1)]

    return [
        *(QLineF(x, area.top(), x, area.bottom()) for x in between(area.left(), area.right())),
        *(QLineF(area.left(), y, area.right(), y) for y in between(area.top(), area.bottom())),
    ]
