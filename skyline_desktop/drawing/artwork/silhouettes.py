"""The body plans' artwork, in the colours of a scheme."""

import re
from functools import lru_cache

from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.drawing.theme import Colors, mixed

FOLDER = RESOURCES / "silhouettes"


@lru_cache(maxsize=32)
def silhouette(plan: str, scheme: Colors, *, powered: bool = True) -> QSvgRenderer:
    """A machine that is down has its lights out."""
    drawing = (FOLDER / f"{plan}.svg").read_text(encoding="utf-8")
    themed = re.sub(r"(?<=text/css\">).*(?=</style>)", style_sheet(scheme, powered=powered), drawing, flags=re.DOTALL)
    return QSvgRenderer(themed.encode())


def style_sheet(scheme: Colors, *, powered: bool = True) -> str:
    """Every class that a silhouette may use. The files carry the light version, to open well in an SVG editor."""
    light = mixed(scheme.accent, scheme.toned(QColor("#6cc8ff")), 0.6) if powered else scheme.frame

    def solid(fill: QColor, edge: QColor = scheme.ink) -> str:
        return f"fill:{fill.name()};stroke:{edge.name()};stroke-width:3"

    def wash(fill: QColor, opacity: float = 1) -> str:
        return f"fill:{fill.name()};fill-opacity:{opacity}"

    def line(color: QColor, width: float) -> str:
        return f"fill:none;stroke:{color.name()};stroke-width:{width}"

    far_edge = mixed(scheme.ink, scheme.panel, 0.25)
    classes = {
        "armor": solid(scheme.armor),
        "metal": solid(scheme.metal),
        "frame": solid(scheme.frame),
        "shine": solid(scheme.shine),
        "trim": solid(mixed(scheme.metal, light, 0.45)),
        "far": solid(mixed(scheme.frame, scheme.metal, 0.12), far_edge),
        "far-armor": solid(mixed(scheme.frame, scheme.metal, 0.6), far_edge),
        "lit": wash(scheme.shine, 0.75),
        "dim-lit": wash(scheme.shine, 0.3),
        "shade": wash(scheme.frame, 0.32),
        "cast": wash(scheme.ink, 0.35),
        "ground": wash(scheme.ink, 0.55 if scheme.is_dark else 0.1),
        "hole": wash(scheme.ink),
        "glow": wash(light),
        "halo": wash(light, 0.22),
        "spark": wash(QColor("white") if powered else scheme.metal),
        "seam": line(scheme.ink, 2),
        "vent": line(scheme.ink, 5),
        "strand": line(mixed(scheme.frame, scheme.metal, 0.85), 3),
        "hose-edge": line(scheme.ink, 10),
        "hose": line(scheme.metal, 5),
        "wire": line(light, 3.5),
    }
    return "".join(f"\n.{name}{{{look}}}" for name, look in classes.items()) + "\n"
