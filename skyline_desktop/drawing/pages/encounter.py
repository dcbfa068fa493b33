"""An encounter as it stands, on paper for the GM: its texts, the map, the turn order, and tracks for everyone."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from skyline_desktop.drawing.diagram.describe import weakness_lines
from skyline_desktop.drawing.diagram.standing import standing_of
from skyline_desktop.drawing.grid import grid_lines
from skyline_desktop.drawing.pages.record import UNITS_PER_POINT, Page, Pager
from skyline_desktop.drawing.pages.tracks import BOX, TICKED, Track, TrackRow
from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.drawing.theme import LIGHT, faded
from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, morph_of, wounds_of
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter, has_arrived
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.engine.rules.effects.effective import shown_effects
from skyline_desktop.errors import counted
from skyline_desktop.formats.escaping import html_text, one_line
from skyline_desktop.formats.sheet import wording
from skyline_desktop.formats.sheet.abilities.grammar import literal
from skyline_desktop.formats.sheet.in_play import BlockPrinter, sheet_of
from skyline_desktop.play.campaigns.waves import describe_wave
from skyline_desktop.play.panels.card.rows import Printed
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.reading.documents import value_at

_TYPE = round(8.5 * UNITS_PER_POINT)
_TALLEST_MAP = 0.65
"""As a share of its width."""
_FEET_AROUND = 15
_MOST_GRID_LINES = 120
_FACTS = ("Speed", "Movement", "Damage Resistances", "Damage Immunities", "Condition Immunities", "Senses")
_DAMAGE_TRACK = ("impaired", "debilitated", "dead")


def encounter_pages(title: str, state: Encounter, backdrop: QImage | None, paper: QSizeF) -> list[Page]:
    """``backdrop`` is the map's picture, if it has one, and ``paper`` is in points."""
    return _EncounterSheet(title, state, backdrop, paper).pages


class _Map(NamedTuple):
    """Each token has its number in the turn order."""

    state: Encounter
    backdrop: QImage | None
    area: QRectF
    """In feet."""
    scale: float
    setter: Typesetter

    @property
    def height(self) -> float:
        return self.area.height() * self.scale + self.setter.size

    def paint(self, painter: QPainter) -> None:
        painter.translate(0, self.setter.size / 2)
        upright = painter.transform()
        painter.scale(self.scale, self.scale)
        painter.translate(-self.area.topLeft())
        on_map = painter.transform() * upright.inverted()[0]
        painter.setClipRect(self.area)
        if self.backdrop:
            painter.drawImage(_picture_rect(self.state), self.backdrop)
        painter.setPen(QPen(faded(LIGHT.text, 0.25), 1 / self.scale))
        if max(self.area.width(), self.area.height()) <= _MOST_GRID_LINES * SQUARE_FEET:
            painter.drawLines(grid_lines(self.area, SQUARE_FEET))
        painter.drawRect(self.area)
        painter.setTransform(upright)
        for number, combatant in enumerate(_in_order(self.state), 1):
            if space := _space_rect(combatant):
                self._paint_token(painter, on_map.mapRect(space), number, combatant)

    def _paint_token(self, painter: QPainter, space: QRectF, number: int, combatant: Combatant) -> None:
        grown = max(0.0, (1.2 * self.setter.size - space.width()) / 2)
        disc = space.marginsAdded(QMarginsF(grown, grown, grown, grown))
        is_friend = combatant.side == "party"
        painter.setPen(QPen(LIGHT.text, self.setter.size / 12))
        painter.setBrush(LIGHT.panel if is_friend else LIGHT.danger)
        painter.drawEllipse(disc)
        font = self.setter.font()
        font.setBold(True)
        font.setPixelSize(round(min(2 * self.setter.size, 0.6 * disc.height())))
        painter.setFont(font)
        painter.setPen(LIGHT.text if is_friend else QColor(Qt.GlobalColor.white))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))


def _in_order(state: Encounter) -> list[Combatant]:
    return [state.combatants[key] for key in state.order]


def _picture_rect(state: Encounter) -> QRectF:
    return QRectF(state.map.left, state.map.top, state.map.width, state.map.height)


def _space_rect(combatant: Combatant) -> QRectF | None:
    side = queries.space_of(combatant)
    return combatant.at and QRectF(combatant.at[0] - side / 2, combatant.at[1] - side / 2, side, side)


def _map_area(state: Encounter) -> QRectF:
    """The picture and every token."""
    area = _picture_rect(state) if state.map.picture else QRectF()
    around = 0 if state.map.picture else _FEET_AROUND
    for space in filter(None, map(_space_rect, state.combatants.values())):
        area = area.united(space.adjusted(-around, -around, around, around))
    return area


class _EncounterSheet(Pager):
    def __init__(self, title: str, state: Encounter, backdrop: QImage | None, paper: QSizeF) -> None:
        super().__init__(paper, _TYPE)
        setter, when = self._setter, f"round {state.clock.round}" if state.clock.round else "before the start"
        title = one_line(title)[:200]
        heading = f'<p style="font-size:{setter.px(1.9)}; color:{setter.accent}"><b>{html_text(title)}</b></p>'
        about = f"{game_of(state.system).title}, {when}. For the GM: it shows all that is hidden."
        self._add(self._text(heading + setter.small_print(about)))
        waves = "\n".join(describe_wave(wave, state) for wave in state.waves if not wave.called)
        self._flow(list(self._texts({"Read aloud": state.read_aloud, "Notes": state.notes, "Waves": waves})))
        if not (area := _map_area(state)).isEmpty():
            scale = min(self._width / area.width(), _TALLEST_MAP * self._width / area.height())
            self._add(_Map(state, backdrop, area, scale, setter))
        self._add(self._text(setter.title("Turn order")))
        told = set()
        for number, combatant in enumerate(_in_order(state), 1):
            for track in _tracks(number, combatant, state):
                # A pack's weak points are given once, under the first of it.
                facts = (combatant.figures.title, track.name, track.rules)
                is_repeated = bool(combatant.parts) and track.is_minor and facts in told
                told.add(facts)
                self._add(TrackRow(track._replace(rules="") if is_repeated else track, setter, self._width, 12 * _TYPE))
        if actions := list(self._actions(state)):
            self._add(self._text(setter.paragraph("&nbsp;")))
            self._flow(actions)
        self._number_pages(title)

    def _texts(self, texts: dict[str, str]) -> Iterator[str]:
        for title, text in texts.items():
            paragraphs = [self._setter.paragraph(html_text(line)) for line in text.splitlines() if line.strip()]
            if paragraphs:
                yield self._setter.title(title) + "".join(paragraphs)

    def _actions(self, state: Encounter) -> Iterator[str]:
        """What each kind of combatant that the GM runs can do, once for a whole pack."""
        printer, setter = BlockPrinter(state), self._setter
        kinds = {each.figures.title: each for each in reversed(_in_order(state)) if not each.figures.player}
        for title, each in reversed(kinds.items()):
            sheet = sheet_of(each.template)
            saves = (f"{name.upper()} {bonus:+}" for name, bonus in each.figures.saves.items())
            lines = [(label, sheet.value(label)) for label in _FACTS]
            lines.insert(1, ("Saves", wording.joined(saves)))
            lines += [
                (choice.title, _action_line(each, choice.figures, printer.action(each, choice.figures)))
                for choice in choices_of(state, each)
                if not choice.lost
            ]
            intrusion = value_at(each.template.document, ("cypher", "intrusion"))
            if state.system == "cypher" and isinstance(intrusion, str):
                lines.append(("GM intrusion", one_line(intrusion)))
            said = [f"<b>{html_text(name)}</b>&nbsp; {html_text(words)}" for name, words in lines if words]
            if said:
                yield setter.title(title[:80]) + "".join(map(setter.paragraph, said))


def _action_line(user: Combatant, action: ActionFigures, printed: Printed) -> str:
    """When it can be used, and then its figures or, with none, its words."""
    game = game_for(user)
    when = {
        "bonus_action": game.bonus_action_word,
        "reaction": printed.moment or "reaction",
        "legendary": "between turns",
        "lair": "in its lair",
    }
    cost = f"costs {action.cost}" if action.cost > 1 and game.rations_legendary else ""
    points = f"costs {action.pool_cost} {action.paid_from.capitalize()}" if action.pool_cost else ""
    what = printed.summary or one_line(" ".join(printed.paragraphs))
    return wording.joined((when.get(action.kind, ""), cost, points, what), " · ")


def _tracks(number: int, combatant: Combatant, state: Encounter) -> Iterator[Track]:
    """The first has its name and its place in the order. Those of its parts and uses are set in."""
    first, *others = _pool_tracks(combatant) if combatant.stat_pools else _health_tracks(combatant, state)
    score = queries.initiative_of(combatant)
    remarks = (
        f"Initiative {'____' if score is None else score}",
        "hidden" if combatant.hidden else "",
        "" if has_arrived(combatant, state.clock) else f"arrives in round {combatant.arrives}",
        *(effect.title for effect in shown_effects(combatant, state.clock)),
        one_line(combatant.notes)[:200],
    )
    yield first._replace(
        name=f"{number}. {combatant.name[:80]}",
        rules=wording.joined((*remarks, first.rules), " · "),
    )
    for track in (*others, *_use_tracks(combatant)):
        yield track._replace(is_minor=True)


def _pool_tracks(combatant: Combatant) -> Iterator[Track]:
    """A Cypher character: its damage track beside its name, and then its Pools."""
    figures, status = combatant.figures, queries.status(combatant)
    named = (("Tier", figures.character_level), ("Effort", figures.effort), ("Armor", figures.armor))
    steps = tuple(f"{TICKED if step == status else BOX} {step.capitalize()}" for step in _DAMAGE_TRACK)
    yield Track("", wording.joined(f"{name} {figure}" for name, figure in named if figure), 0, steps, has_line=False)
    for pool, left in combatant.stat_pools.items():
        full = figures.stat_pools[pool]
        yield Track(pool.capitalize(), f"{left} of {full}, Edge {figures.edge.get(pool, 0)}", full, lost=full - left)
    for title, (left, full) in game_for(combatant).rest_allowances(combatant).items():
        roll = f"1d6+{figures.character_level or 1}"
        yield Track(title.capitalize(), roll, full, rules="One action, 10 minutes, 1 hour, 10 hours", lost=full - left)


def _health_tracks(combatant: Combatant, state: Encounter) -> Iterator[Track]:
    figures = combatant.figures
    if combatant.modules and queries.health(combatant):
        morph = morph_of(combatant)
        vitals = f"DUR {morph.durability}, WT {morph.wound_threshold or 'none'}, AV {morph.armor[0]}/{morph.armor[1]}"
        wounds = (f"{counted(wounds_of(combatant), 'wound')} so far {BOX * 5}",)
        yield Track("", vitals, morph.death_rating, wounds, shaded_from=morph.durability, lost=damage_of(combatant))
        for module in combatant.modules if len(combatant.modules) > 1 else ():
            own = module.figures
            vitals = f"DUR {own.durability}, {counted(module.wounds, 'wound')}"
            yield Track(module.title, vitals, own.death_rating, shaded_from=own.durability, lost=module.damage)
        return
    defenses = (
        f"level {figures.level}" if figures.level and figures.system == "cypher" else "",
        _defense(combatant, figures.body.defense),
        f"Armor {figures.armor}" if figures.armor else "",
    )
    left, full = queries.health(combatant) or (0, 0)
    vitals = wording.joined((f"{left} of {full}" if full else "", *defenses))
    yield Track("", vitals, full, rules=_weaknesses(combatant, BODY, state), lost=full - left)
    for position, (part, printed) in enumerate(zip(combatant.parts, figures.parts, strict=True)):
        left = 0 if part.torn else part.hp
        health = "torn off" if part.torn else f"{left} of {printed.max_hp}"
        vitals = wording.joined((health, _defense(combatant, printed.defense)))
        rules = _weaknesses(combatant, position, state) if part.is_standing else ""
        yield Track(printed.title, vitals, printed.max_hp, rules=rules, lost=printed.max_hp - left)


def _weaknesses(combatant: Combatant, position: int, state: Encounter) -> str:
    """As its callout has them, but for its defense, which stands beside its name."""
    figures = combatant.figures
    part = figures.body if position == BODY else figures.parts[position]
    standing = standing_of(state, combatant, position)._replace(defense=None)
    return literal(" · ".join(line.text for line in weakness_lines(part, figures, standing)))


def _defense(combatant: Combatant, defense: int | None) -> str:
    return "" if defense is None else f"{game_for(combatant).defense_word} {defense}"


def _use_tracks(combatant: Combatant) -> Iterator[Track]:
    if game_for(combatant).rations_legendary and (points := combatant.figures.legendary_actions):
        yield Track("Legendary actions", "each round", points)
    for pool, (left, full) in body_of(combatant).pools(combatant).items():
        yield Track(pool.capitalize(), f"{left} of {full}", full, lost=full - left)
    for action in combatant.figures.actions:
        spent = combatant.spent.get(f"action:{action.title}", 0)
        if action.uses:
            yield Track(action.title, counted(action.uses, "use"), action.uses, lost=spent)
        elif action.recharge:
            yield Track(action.title, wording.recharge_words(action.recharge, combatant.figures.system), 1, lost=spent)
