"""A diagram as the players may see it."""

from msgspec.structs import replace

from skyline_desktop.drawing.diagram.cards import Bar, Card, Line, Subject
from skyline_desktop.drawing.diagram.describe import armor_text, describe, weakness_lines
from skyline_desktop.drawing.diagram.standing import cover_lines, standing_of
from skyline_desktop.engine import queries
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.public import public_name, vague_health

_QUARTERS = (("", 0.25), ("", 0.5), ("", 0.75))
_QUARTER_ROLES = ("danger", "danger", "warning", "muted", "muted")


def describe_for_players(
    combatant: Combatant, *, state: Encounter | None = None, components: bool = True, patient: bool = True
) -> Subject:
    """Revealed parts, the gaps that others have left, and no figure for health.

    Each card is built afresh from what may be told.
    """
    figures = combatant.figures
    state = state or Encounter(system=figures.system)
    told = describe(combatant, state=state, components=components, patient=patient)
    known = [each for each, part in zip(figures.parts, combatant.parts, strict=True) if part.revealed]
    parts = []
    lines: tuple[Line, ...]
    word: str
    for position, card in enumerate(told.parts):
        if figures.kind == "flexbot":
            revealed, lines = (
                combatant.modules[position].revealed,
                (Line(armor_text(combatant.modules[position].figures)),),
            )
        else:
            part, standing = figures.parts[position], standing_of(state, combatant, position)
            revealed = combatant.parts[position].revealed
            lines = weakness_lines(part, figures, standing, cover_lines(part, known, standing))
        if revealed:
            quarters = {"intact": 4, "damaged": 2}.get(card.state, 0)
            word = "failed" if figures.kind == "flexbot" and not quarters else card.state
            blank = _vague(Card(card.title, card.label, state=card.state, lines=lines), word, quarters)
            seen = tuple(each.title for each in known if each.title in card.covered_by)
            blank = replace(blank, kind=card.kind, anchor=card.anchor, position=card.position)
            parts.append(replace(blank, cover=card.cover, covered_by=seen))
        elif card.state in ("destroyed", "torn"):
            parts.append(_lost_unknown(card, len(parts), combatant))
    whole = Card("", "")
    if queries.health(combatant):
        word, quarters = vague_health(combatant)
        whole = _vague(Card("", "", state=told.whole.state), word, quarters)
    name = public_name(combatant)
    return replace(told, name=name, subtitle=figures.subtitle, whole=whole, parts=tuple(parts), legend=False)


def _lost_unknown(card: Card, number: int, combatant: Combatant) -> Card:
    """Anyone can see where it was and roughly what it looked like, but not what it was called or what it did."""
    noun = queries.part_noun(combatant) or "part"
    label = card.kind if card.component_id and card.kind != "other" else noun
    gone = Card(f"lost {number}", label.capitalize(), state=card.state)
    return replace(_vague(gone, card.state, 0), kind=card.kind, anchor=card.anchor, position=card.position)


def _vague(card: Card, word: str, quarters: int) -> Card:
    value = Line(word.capitalize(), _QUARTER_ROLES[quarters])
    return replace(card, value=value, bar=Bar((("health", quarters / 4),), _QUARTERS), health=quarters)
