"""What a component does besides take damage: its cover, its explosion, and its use once torn off."""

from skyline_desktop.formats.sheet.abilities.cypher import eased
from skyline_desktop.formats.sheet.abilities.effects import Result
from skyline_desktop.formats.sheet.abilities.grammar import times
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom
from skyline_desktop.formats.sheet.abilities.outcomes import befalls, unless_saved
from skyline_desktop.statblocks.figures.records import ExplosionFigures
from skyline_desktop.statblocks.models.abilities import Amount
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.vocabulary import UNTYPED


def cover_sentence(component: Component, idiom: Idiom) -> str:
    cover = component.cover
    if not cover or not cover.parts:
        return ""
    if cover.ac is None:
        shelter = "it can't be hit or damaged"
    elif idiom.system == "cypher":
        shelter = f"attacks against it are {eased(-cover.steps)}"
    else:
        shelter = f"it has a +{cover.ac} bonus to AC"
    verb = "are" if cover.parts[1:] else "is"
    parts = idiom.block.components if isinstance(idiom.block, Machine) else ()
    gone = "destroyed or torn off" if any(each.removable for each in parts if each.id in cover.parts) else "destroyed"
    return f"until the {idiom.parts(cover.parts)} {verb} {gone}, {shelter}"


def weapon_sentence(component: Component, idiom: Idiom) -> str:
    weapon = component.weapon
    if not weapon or not weapon.action:
        return ""
    return f"once it is torn off, whoever holds it can use {idiom.action_name(weapon.action)} {times(weapon.uses)}"


def explosion_sentences(component: Component, blast: ExplosionFigures, idiom: Idiom) -> list[str]:
    """``blast`` has the figures that the component leaves to the defaults."""
    points = int(blast.dice) if idiom.system == "cypher" else None
    amount = Amount(dice=blast.dice, type=None if blast.type == UNTYPED else blast.type, cypher=points)
    result = Result((Clause(f"takes {idiom.damage([amount]) or 'damage'}"),))
    who = idiom.target._replace(name=f"each {idiom.creature} {idiom.within(blast.range_feet)}")
    save = component.explosion and component.explosion.save
    if save and save.dc and idiom.system == "5e":
        first, *rest = unless_saved(result, idiom.roll(save), idiom, who)
    else:
        first, *rest = befalls(result, who)
    return [f"explodes when destroyed: {first}", *rest]
