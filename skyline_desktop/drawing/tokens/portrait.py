"""The `portrait` export."""

from collections.abc import Iterable

from skyline_desktop.drawing.pages.png import png_bytes
from skyline_desktop.drawing.pages.record import combatant_of
from skyline_desktop.drawing.tokens.painting import portrait_image
from skyline_desktop.drawing.tokens.round import art_losses
from skyline_desktop.formats.base import Format, Subject

_PIXELS = 1200


def _write(subjects: Iterable[Subject]) -> bytes:
    (subject,) = subjects
    return png_bytes(portrait_image(combatant_of(subject), _PIXELS))


FORMAT = Format(
    ".portrait.png",
    _write,
    art_losses,
    "Choose the file as an actor's portrait or a handout in your virtual tabletop. Its background is transparent.",
    many="separate",
    wordless=True,
)
