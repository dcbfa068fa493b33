"""How the Body, components and loot are put in words."""

from skyline_desktop.formats.emphasis import prose
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.sheet.abilities import finished, idiom_of, run_together
from skyline_desktop.formats.sheet.abilities.components import cover_sentence, explosion_sentences, weapon_sentence
from skyline_desktop.formats.sheet.abilities.grammar import literal, series
from skyline_desktop.formats.sheet.model import BLANK
from skyline_desktop.formats.sheet.wording import joined
from skyline_desktop.statblocks.figures.base import Ratio
from skyline_desktop.statblocks.figures.records import Figures, LootFigures, PartFigures
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.vocabulary import (
    ALL_TYPES,
    STAT_POOLS,
    System,
    multiplier_word,
    type_word,
)

_ARCS = {"front": "in front", "rear": "behind", "left": "on its left", "right": "on its right", "flank": "on a flank"}
_EFFECTS = {(2, 1): "vulnerability", (1, 2): "resistance", (0, 1): "immunity"}


def _type_word(name: str, system: System) -> str:
    """As it stands in a sentence, where only a Pool keeps its capital."""
    word = type_word(name, system)
    return word if name in STAT_POOLS else word.lower()


def multiplier_words(multipliers: dict[str, Ratio], system: System) -> str:
    """Such as "lightning ×3, other damage ×2"."""
    terms = [
        f"{_type_word(name, system)} ×{multiplier_word(*factor)}"
        for name, factor in multipliers.items()
        if name != ALL_TYPES
    ]
    if ALL_TYPES in multipliers:
        terms.append(f"{'other' if terms else 'all'} damage ×{multiplier_word(*multipliers[ALL_TYPES])}")
    return one_line(", ".join(terms))


def body_multipliers(figures: Figures) -> dict[str, Ratio]:
    """A ×1 is worth saying only as an exception to "all"."""
    multipliers = figures.body.multipliers
    return {name: factor for name, factor in multipliers.items() if factor != (1, 1) or ALL_TYPES in multipliers}


def body_defenses(figures: Figures) -> tuple[dict[str, list[str]], dict[str, Ratio]]:
    """The Body's damage types by vulnerability, resistance and immunity, and the multipliers that are none."""
    named: dict[str, list[str]] = {effect: [] for effect in _EFFECTS.values()}
    rest: dict[str, Ratio] = {}
    for name, factor in body_multipliers(figures).items():
        # Beside an "all" multiplier, "resistance" would read as applying on top of it.
        if factor in _EFFECTS and ALL_TYPES not in figures.body.multipliers:
            named[_EFFECTS[factor]].append(name)
        else:
            rest[name] = factor
    return named, rest


def defense_words(part: PartFigures, system: System) -> str:
    """Such as "AC 16", or "Level 4 (12)"."""
    if system != "cypher":
        return f"AC {BLANK if part.defense is None else part.defense}"
    if part.defense is None:
        return f"Level {BLANK}"
    return f"Target {part.defense}" if part.defense % 3 else f"Level {part.defense // 3} ({part.defense})"


def component_of(part: PartFigures, figures: Figures, block: Block) -> Component:
    """As the author wrote it. An empty one for a Body that is not written."""
    if not isinstance(block, Machine):
        return Component()
    if part is figures.body:
        return block.body or Component()
    others = (component for component in block.components if component is not block.body)
    return next(component for component, each in zip(others, figures.parts, strict=True) if each is part)


def component_rules(part: PartFigures, figures: Figures, block: Block) -> str:
    """All about a component but its defense, health, notes and loot."""
    system, idiom, component = figures.system, idiom_of(block, figures.system), component_of(part, figures, block)
    sentences = []
    multipliers = dict(part.multipliers)
    if part.accepts:
        # "Takes only piercing damage. Takes all damage ×2" would contradict itself.
        factors = {multipliers.get(name, multipliers.get(ALL_TYPES)) for name in part.accepts}
        factor = ""
        if len(factors) == 1 and (common := factors.pop()):
            factor, multipliers = f", at ×{multiplier_word(*common)}", {}
        types = series((_type_word(name, system) for name in part.accepts), "or")
        sentences.append(f"Takes only {types} damage{factor}.")
    if part.arc:
        sentences.append(f"Can be hit only from a {part.arc[1]}° arc {_ARCS[part.arc[0]]}.")
    if multipliers:
        sentences.append(f"Takes {multiplier_words(multipliers, system)}.")
    if part.removable:
        cost = f", which deals {part.removal_damage} damage to the machine" if part.removal_damage else ""
        sentences.append(f"Can be torn off{cost}.")
    sentences = [cover_sentence(component, idiom), *map(literal, sentences), weapon_sentence(component, idiom)]
    if part.explosion:
        sentences += explosion_sentences(component, part.explosion, idiom)
    if needing := [literal(action.name) for action in block.actions if component.id in idiom.needed(action)]:
        sentences.append(f"Needed for {series(needing)}.")
    return finished(sentences, idiom)


def known_health(part: PartFigures, figures: Figures) -> int:
    """0 for a share of a pool that the draft lacks."""
    return part.max_hp if figures.body.max_hp or part.max_hp > 1 else 0


def component_vitals(part: PartFigures, figures: Figures) -> str:
    """Such as "AC 16, 11 HP"."""
    unit = "Health" if figures.system == "cypher" else "HP"
    return f"{defense_words(part, figures.system)}, {known_health(part, figures) or BLANK} {unit}"


def component_paragraphs(part: PartFigures, figures: Figures, block: Block) -> tuple[str, ...]:
    vitals = f"{component_vitals(part, figures)}."
    return run_together([(vitals,), (component_rules(part, figures, block),), prose(part.notes)])


def loot_words(item: LootFigures) -> str:
    """Such as "Wire ×5–11" or "Lens (40%, fragile)"."""
    quantity = f"×{item.fewest}–{item.most}" if item.most > item.fewest else item.fewest != 1 and f"×{item.fewest}"
    odds = joined((item.chance < 100 and f"{item.chance}%", item.fragile and "fragile"))
    return one_line(joined((item.title, quantity, odds and f"({odds})"), " "))
