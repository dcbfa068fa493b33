"""Rows of tick boxes for health, damage and uses."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from skyline_desktop.drawing.pages.flow import Placed, Text, paint_all, typeset
from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.errors import counted
from skyline_desktop.formats.base import Subject
from skyline_desktop.formats.emphasis import HTML, prose, run_on, styled
from skyline_desktop.formats.escaping import html_text
from skyline_desktop.formats.sheet import BLANK, Entry, morphs, parts, wording
from skyline_desktop.statblocks.figures.morph import morph_figures
from skyline_desktop.statblocks.figures.records import Figures

BOX, TICKED = "□", "■"
_IN_A_GROUP, _IN_A_ROW, _MOST_ROWS = 5, 25, 4
_TEXT_SHARE = 0.48


class Track(NamedTuple):
    name: str
    vitals: str
    points: int
    """0 leaves a line to write on."""
    ticks: tuple[str, ...] = ()
    rules: str = ""
    shaded_from: int | None = None
    """Eclipse Phase damage is shaded past Durability."""
    lost: int = 0
    """The points that are struck through already."""
    is_minor: bool = False
    """It belongs to the track above."""
    has_line: bool = True
    """False for one that has nothing to count."""


def tracks_of(subject: Subject) -> Iterator[Track]:
    figures = subject.figures
    yield from _morph_tracks(figures) if figures.system == "ep2" else _pool_tracks(subject)
    if figures.legendary_actions and figures.system == "5e":
        yield Track("Legendary actions", "each round", figures.legendary_actions)
    for action in figures.actions:
        if action.uses:
            yield Track(action.title, counted(action.uses, "use"), action.uses)
        elif action.recharge:
            yield Track(action.title, wording.recharge_words(action.recharge, figures.system), 1)


def _pool_tracks(subject: Subject) -> Iterator[Track]:
    figures = subject.figures
    for pool, points in figures.stat_pools.items():
        yield Track(pool.capitalize(), f"Pool of {points}", points)
    for part in () if figures.stat_pools else (figures.body, *figures.parts):
        is_body = part is figures.body
        ticks = ("Down",) if is_body else ("Destroyed", *(("Torn off",) if part.removable else ()))
        rules = parts.component_rules(part, figures, subject.block) if figures.kind == "machine" else ""
        if is_body and figures.parts:
            rules += " What a component loses, this loses too."
        yield Track(
            part.title if figures.kind == "machine" else "Health",
            parts.component_vitals(part, figures),
            parts.known_health(part, figures),
            ticks,
            run_on(rules.strip(), *prose(part.notes)),
        )


def _morph_tracks(figures: Figures) -> Iterator[Track]:
    morph = morph_figures(figures.modules)
    vitals = f"DUR {morph.durability or BLANK}, WT {morph.wound_threshold or BLANK}, DR {morph.death_rating or BLANK}"
    armor = f"AV {morph.armor[0]}/{morph.armor[1]}"
    ticks = (f"Wounds {BOX * 6}", "Disabled", "Destroyed")
    shared = "Share each hit on the morph evenly among its modules." if len(figures.modules) > 1 else ""
    yield Track("Morph", f"{vitals}, {armor}", morph.death_rating, ticks, shared, morph.durability)
    for position, module in enumerate(figures.modules if figures.kind == "flexbot" else ()):
        egos = wording.joined(ego.name for ego in figures.egos if ego.module == position)
        own = (*ticks[module.swarm :], "Detached")
        yield Track(
            module.title,
            morphs.module_vitals(module),
            module.death_rating,
            own,
            egos and f"Holds {egos}.",
            module.durability,
        )


def box_values(points: int) -> list[int]:
    """The running total at each box. Large figures go by 2s, 5s, 10s and so on, and the last box takes the rest."""
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    step = next(step for step in steps if math.ceil(points / step) <= _IN_A_ROW * _MOST_ROWS)
    return [min(points, total) for total in range(step, points + step, step)]


class TrackRow:
    """Words on the left and boxes on the right."""

    def __init__(self, track: Track, setter: Typesetter, width: float, tallest: float) -> None:
        self._track, self._setter, self._width = track, setter, width
        self._values = box_values(track.points)
        self._left = width * _TEXT_SHARE
        self._gap = 0.4 * setter.size
        self._side = (width - self._left - self._gap * (_IN_A_ROW // _IN_A_GROUP - 1)) / _IN_A_ROW
        self._pitch = self._side + self._gap / 2
        words = self._words(track.rules)
        self.overflow = Entry(track.name, (track.rules,)) if words.height > tallest else None
        """Rules too long for a row, to be printed with the stat block."""
        words = self._words("") if self.overflow else words
        boxes = max(int(track.has_line), math.ceil(len(self._values) / _IN_A_ROW)) * self._pitch
        self._texts = [Placed(words, 0, self._gap / 2)]
        if caption := self._caption():
            self._texts.append(Placed(typeset(setter, caption, width - self._left), self._left, boxes + self._gap))
        self.height = max(self._gap + boxes, *(y + text.height for text, _, y in self._texts)) + self._gap / 2

    def _caption(self) -> str:
        notes = [tick if BOX in tick or TICKED in tick else f"{BOX} {tick}" for tick in self._track.ticks]
        if self._values and self._values[0] > 1:
            notes.append(f"({self._values[0]} to a box; exactly ______)")
        line = "&nbsp; ".join(note.replace(" ", "&nbsp;") for note in notes)
        return line and f'<p style="color:{self._setter.muted}">{line}</p>'

    def _words(self, rules: str) -> Text:
        track, setter = self._track, self._setter
        # A line breaks between figures, and never inside one such as "Armor 2".
        vitals = ", ".join(html_text(each).replace(" ", "&nbsp;") for each in track.vitals.split(", "))
        name = f'<b style="color:{setter.accent}">{html_text(track.name)}</b>&nbsp; <b>{vitals}</b>'
        if track.is_minor:
            name = f"<b>{html_text(track.name)}</b>&nbsp; {vitals}"
        words = wording.joined((name, styled(rules, HTML)), "<br>")
        if track.is_minor:
            words = f'<p style="margin-left:{setter.px(1.3)}">{words}</p>'
        return typeset(setter, words, self._left - 2 * self._gap)

    def paint(self, painter: QPainter) -> None:
        paint_all(painter, self._texts)
        track, scheme, thin = self._track, self._setter.scheme, self._setter.size / 20
        painter.setPen(QPen(scheme.border, thin))
        painter.drawLine(QLineF(0, self.height, self._width, self.height))
        painter.setPen(QPen(scheme.muted, thin))
        if track.has_line and not self._values:
            painter.drawLine(QLineF(self._left, self._gap + self._side, self._width, self._gap + self._side))
        font = self._setter.font()
        font.setPixelSize(round(self._side * min(0.5, 1.25 / len(str(track.points)))))
        painter.setFont(font)
        for position, total in enumerate(self._values):
            row, place = divmod(position, _IN_A_ROW)
            x = self._left + place * self._side + place // _IN_A_GROUP * self._gap
            box = QRectF(x, self._gap + row * self._pitch, self._side, self._side)
            shaded = track.shaded_from is not None and total > track.shaded_from
            painter.setBrush(scheme.track if shaded else scheme.panel)
            painter.drawRect(box)
            if total <= track.lost:
                painter.drawLine(QLineF(box.bottomLeft(), box.topRight()))
            if position % _IN_A_GROUP == _IN_A_GROUP - 1 or total == track.points:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(total))
