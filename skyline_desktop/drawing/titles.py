"""A stat block's or a book's title, in a place that has only so much room."""

from collections.abc import Callable

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.statblocks.titles import short_name


def fitted_title(title: str, room: float, measure: Callable[[str], float]) -> str:
    """Whole if it fits. An epithet or a subtitle goes before anything is cut."""
    return title if measure(title) <= room else fitted_name(short_name(title), room, measure)
