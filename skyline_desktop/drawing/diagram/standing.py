"""How a combatant stands now, where that is not as printed: cover, effective figures, and the states that it is in."""

from collections.abc import Sequence
from typing import NamedTuple

from skyline_desktop.drawing.diagram.cards import Cover, Line, Tag
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.events import Reason
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.rules.effects.effective import (
    applying,
    cover_of,
    multipliers_of,
    shown_effects,
    usual_defense_of,
)
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.records import PartFigures
from skyline_desktop.statblocks.vocabulary import multiplier_word, type_word


class Standing(NamedTuple):
    """Of the Body or one component."""

    defense: int | None
    reasons: tuple[Reason, ...] = ()
    cover: Cover = "none"
    covered_by: tuple[str, ...] = ()
    multipliers: str = ""  # those that its state adds
    is_lost: bool = False

    @property
    def why(self) -> str:
        """Such as "+5 behind Rock Slab, −2 overheated"."""
        terms = (
            f"{each.amount:+} {'behind ' if each.kind == 'cover' else ''}".replace("-", "−") + each.title
            for each in self.reasons
            if each.amount
        )
        return ", ".join(terms)


def standing_of(state: Encounter, combatant: Combatant, position: int = BODY) -> Standing:
    figures, situation = combatant.figures, Situation(state, combatant)
    part = figures.body if position == BODY else figures.parts[position]
    # A draft with no health has components to draw, but none that the rules know.
    if position != BODY and not (part_titles(combatant) and combatant.parts[position].is_standing):
        return Standing(part.defense, is_lost=not combatant.parts[position].is_standing)
    defense, reasons = usual_defense_of(situation, position)
    covered_by = tuple(figures.parts[each].title for each in cover_of(situation, position))
    cover: Cover = "none"
    if covered_by and part.cover:
        cover = "total" if part.cover.bonus is None else "partial"
    elif position != BODY and any(
        part.id in (each.modifier.parts or [part.id]) for each in applying(situation, ["expose"])
    ):
        cover = "exposed"
    multipliers = " · ".join(
        f"{multiplier_word(*each.factor)}× {', '.join(type_word(name, figures.system) for name in each.types) or 'all'}"
        for each in multipliers_of(situation)
        if each.position == position
    )
    return Standing(defense, reasons, cover, covered_by, multipliers)


def cover_lines(part: PartFigures, known: Sequence[PartFigures], standing: Standing) -> list[Line]:
    """A part that ever has cover always has its line, so that losing the cover moves no callout.

    Only the `known` parts are named.
    """
    names = listing(each.title for each in known if each.title in standing.covered_by) or "cover"
    lines = []
    if standing.cover == "total":
        lines.append(Line(f"Shut behind {names}", "shared", changes=True))
    elif standing.cover == "partial":
        lines.append(Line(f"Behind {names}", "shared", changes=True))
    elif standing.cover == "exposed":
        lines.append(Line("Exposed", "danger", changes=True))
    elif part.cover:
        lines.append(Line("Uncovered", changes=True))
    if covered := [other.title for other in known if other.cover and part.id in other.cover.parts]:
        verb, role = ("Covered", "muted") if standing.is_lost else ("Covers", "shared")
        lines.append(Line(f"{verb} {listing(covered)}", role, minor=True))
    return lines


def tags_of(state: Encounter, combatant: Combatant, after: Combatant) -> tuple[Tag, ...]:
    """What the previewed hit would bring on, then its own states, then the game's conditions."""
    conditions = game_for(combatant).conditions
    now = {
        effect.title: Tag(effect.title, own=effect.source == combatant.id and effect.title.casefold() not in conditions)
        for effect in shown_effects(combatant, state.clock)
    }
    coming = (Tag(each.title, pending=True) for each in shown_effects(after, state.clock) if each.title not in now)
    return (*dict.fromkeys(coming), *sorted(now.values(), key=lambda tag: not tag.own))
