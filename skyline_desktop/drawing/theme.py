"""The two colour schemes, and which of them is in force."""

from typing import NamedTuple

from PySide6.QtGui import QColor, qGray


class Colors(NamedTuple):
    """Shared by every painter: copy a colour (see `faded`) rather than change it."""

    window: QColor
    panel: QColor  # cards on the window
    inset: QColor  # inputs and callouts on a panel
    raised: QColor  # buttons
    hover: QColor
    border: QColor
    track: QColor  # the empty part of a bar
    text: QColor
    muted: QColor
    disabled: QColor
    accent: QColor
    on_accent: QColor
    selection: QColor  # behind selected rows; `text` reads on it
    health: QColor
    danger: QColor
    warning: QColor
    shared: QColor  # damage that a flexbot spread over its modules
    # A silhouette's materials.
    ink: QColor
    frame: QColor
    metal: QColor
    armor: QColor
    shine: QColor

    def __hash__(self) -> int:
        # QColor has no hash, and painters key their caches by scheme.
        return self.panel.rgba()

    @property
    def is_dark(self) -> bool:
        return self.panel.lightness() < 128

    @property
    def is_plain(self) -> bool:
        return self.accent.saturation() == 0

    def toned(self, color: QColor) -> QColor:
        """A colour from outside the scheme, which is grey for a plain printer."""
        return _grey(color) if self.is_plain else color


def _grey(color: QColor) -> QColor:
    level = qGray(color.rgb())
    return QColor(level, level, level)


def _scheme(**names: str) -> Colors:
    return Colors(**{role: QColor(name) for role, name in names.items()})


DARK = _scheme(
    window="#14181d",
    panel="#1c222a",
    inset="#14181d",
    raised="#29313c",
    hover="#354050",
    border="#333d4a",
    track="#0b0e12",
    text="#e6ebf1",
    muted="#98a4b3",
    disabled="#626e7d",
    accent="#6cb2ff",
    on_accent="#0d1520",
    selection="#25384e",
    health="#4db6ac",
    danger="#f67e72",
    warning="#eab54e",
    shared="#b49cf5",
    ink="#0c1015",
    frame="#323d4c",
    metal="#56667a",
    armor="#8d9fb5",
    shine="#cfdbe8",
)

LIGHT = _scheme(
    window="#e9edf2",
    panel="#ffffff",
    inset="#f5f7fa",
    raised="#e3e8ef",
    hover="#d3dbe5",
    border="#c9d2dd",
    track="#d8dfe8",
    text="#18212c",
    muted="#526070",
    disabled="#929dab",
    accent="#1660c0",
    on_accent="#ffffff",
    selection="#dbeafd",
    health="#0b756b",
    danger="#bd2f24",
    warning="#8a5a00",
    shared="#6d48c9",
    ink="#1d2733",
    frame="#465365",
    metal="#8595a9",
    armor="#ccd6e2",
    shine="#ffffff",
)

ALERT = QColor("#ff8a3d")
"""The lights of a machine in a state of its own, and the glow of a part that is exposed."""

_BLACK, _WHITE = QColor("black"), QColor("white")
PLAIN = Colors(*map(_grey, LIGHT))._replace(text=_BLACK, accent=_BLACK, inset=_WHITE, border=QColor("#aaaaaa"))
"""For paper only: black and grey, with no tinted grounds."""

_current = LIGHT


def colors() -> Colors:
    """The scheme in force. Cheap enough to call in every paintEvent."""
    return _current


def set_colors(scheme: Colors) -> None:
    global _current
    _current = scheme


def faded(color: QColor, opacity: float) -> QColor:
    """A see-through copy."""
    copy = QColor(color)
    copy.setAlphaF(opacity)
    return copy


def mixed(base: QColor, other: QColor, share: float) -> QColor:
    """`base` with a share, from 0 to 1, of `other` stirred in."""
    return QColor(
        round(base.red() + (other.red() - base.red()) * share),
        round(base.green() + (other.green() - base.green()) * share),
        round(base.blue() + (other.blue() - base.blue()) * share),
    )
