"""The `token` export."""

from collections.abc import Iterable, Iterator

from skyline_desktop.drawing.pages.png import png_bytes
from skyline_desktop.drawing.pages.record import combatant_of, picture_losses
from skyline_desktop.drawing.tokens.painting import named_token_image
from skyline_desktop.formats.base import Format, Subject

_PIXELS = 512


def _write(subjects: Iterable[Subject]) -> bytes:
    (subject,) = subjects
    return png_bytes(named_token_image(combatant_of(subject), _PIXELS))


def art_losses(subject: Subject) -> Iterator[str]:
    yield "It is only a picture: the figures and the text are left out."
    yield from picture_losses(subject)


FORMAT = Format(
    ".token.png",
    _write,
    art_losses,
    "Drag the file onto a map in your virtual tabletop, or choose it as an actor's token image.",
    many="separate",
    wordless=True,
)
