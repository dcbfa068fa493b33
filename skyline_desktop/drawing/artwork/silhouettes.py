"""The body plans' artwork, in the colours of a scheme."""

import re
from functools import lru_cache
from typing import Literal

from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.drawing.theme import ALERT, Colors, mixed

Lights = Literal["on", "off", "alert"]
FOLDER = RESOURCES / "silhouettes"


@lru_cache(maxsize=32)
def silhouette(plan: str, scheme: Colors, *, lights: Lights = "on") -> QSvgRenderer:
    """A machine that is down has its lights out, and one in a phase or other state of its own has them orange."""
    drawing = (FOLDER / f"{plan}.svg").read_text(encoding="utf-8")
    themed = re.sub(r"(?<=text/css\">).*(?=</style>)", style_sheet(scheme, lights=lights), drawing, flags=re.DOTALL)
    return QSvgRenderer(themed.encode())


def style_sheet(scheme: Colors, *, lights: Lights = "on") -> str:
    """Every class that a silhouette may use. The files carry the light version, to open well in an SVG editor."""
    usual = mixed(scheme.accent, scheme.toned(QColor("#6cc8ff")), 0.6)
    light = {"on": usual, "off": scheme.frame, "alert": scheme.toned(ALERT)}[lights]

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
        "spark": wash(QColor("white") if lights != "off" else scheme.metal),
        "seam": line(scheme.ink, 2),
        "vent": line(scheme.ink, 5),
        "strand": line(mixed(scheme.frame, scheme.metal, 0.85), 3),
        "hose-edge": line(scheme.ink, 10),
        "hose": line(scheme.metal, 5),
        "wire": line(light, 3.5),
    }
    return "".join(f"\n.{name}{{{look}}}" for name, look in classes.items()) + "\n"
