"""A stat block's own words for what a combatant has in a fight, worked out once for each template."""

from collections.abc import Iterator
from functools import lru_cache

from skyline_desktop.engine import queries
from skyline_desktop.engine.model.state import Combatant, Effect, Encounter, Template
from skyline_desktop.formats.emphasis import prose, run_on
from skyline_desktop.formats.sheet import Sheet, build_sheet
from skyline_desktop.formats.sheet.abilities import (
    action_moment,
    action_paragraphs,
    action_summary,
    effect_rules,
    weapon_paragraphs,
    weapon_summary,
)
from skyline_desktop.play.panels.card.rows import Printed
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.modules import completed
from skyline_desktop.statblocks.models import abilities
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.models.flexbot import Flexbot

_TEMPLATES_KEPT = 128
_ON_THE_CARD = frozenset({"Saving Throws", "Challenge", "Proficiency Bonus", "Pools", "Edge", "Effort"})


class BlockPrinter:
    """Torn-off weapons are printed by the block that they came from, so it needs the whole fight."""

    def __init__(self, state: Encounter) -> None:
        self._state = state

    def action(self, who: Combatant, action: ActionFigures) -> Printed:
        if action in who.held:
            return self._held(action)
        for module in who.modules:
            for position, weapon in enumerate(module.figures.weapons):
                if weapon is action:
                    return _weapon(module.template, module.position, position) or _from_figures(action)
        return _action(who.template, action.id) or _from_figures(action)

    def _held(self, weapon: ActionFigures) -> Printed:
        """Only its summary is the block's, whose sentences are about the machine."""
        plain = _from_figures(weapon)
        if origin := queries.loose_weapons(self._state).get(weapon.id):
            source, position = origin
            own = source.figures.parts[position].weapon
            for action in source.figures.actions:
                if own and action.title == own.title and (printed := _action(source.template, action.id)):
                    return plain._replace(summary=printed.summary)
        return plain

    def details(self, who: Combatant) -> tuple[tuple[str, str], ...]:
        """A flexbot has none, as it may be several blocks by now."""
        if queries.part_noun(who) == "module":
            return ()
        sheet = sheet_of(who.template)
        details = [(each.label, each.value) for each in sheet.details if each.label not in _ON_THE_CARD]
        # The GM may intrude at any time, and not only on a 1.
        in_play = (entry for section in sheet.sections if section.key == "play" for entry in section.entries)
        return (*details, *((each.name, run_on(*each.paragraphs)) for each in in_play if each.name == "GM Intrusion"))

    def modifiers(self, effect: Effect) -> str:
        """What the effect's own modifiers do, as the block of whoever caused it prints them."""
        source = self._state.combatants.get(effect.source or 0)
        if not (source and effect.rules and effect.rules.modifiers):
            return ""
        template = source.template
        for written, derived in _effects(template):
            if derived == (effect.rules.title, effect.rules.modifiers):
                return effect_rules(
                    template.block, abilities.Effect(modifiers=written.modifiers), template.figures.system
                )
        return ""


@lru_cache(maxsize=_TEMPLATES_KEPT)
def sheet_of(template: Template) -> Sheet:
    return build_sheet(template.block, template.figures.system)


def _from_figures(action: ActionFigures) -> Printed:
    return Printed(" + ".join(dice for dice, _ in action.damage), prose(action.flavor, action.text))


@lru_cache(maxsize=16 * _TEMPLATES_KEPT)
def _action(template: Template, action_id: str) -> Printed | None:
    block, system = template.block, template.figures.system
    for written, derived in zip(block.actions, template.figures.actions, strict=False):
        if derived.id == action_id:
            return Printed(
                action_summary(block, written, system),
                action_paragraphs(block, written, system),
                action_moment(block, written, system),
            )
    return None


@lru_cache(maxsize=4 * _TEMPLATES_KEPT)
def _weapon(template: Template, module: int, position: int) -> Printed | None:
    block = template.block
    weapons: tuple[Weapon, ...] = ()
    if isinstance(block, Flexbot) and module < len(block.modules):
        weapons = completed(block.modules[module]).weapons
    elif isinstance(block, Creature) and block.ep2:
        weapons = block.ep2.weapons
    if position >= len(weapons):
        return None
    return Printed(weapon_summary(block, weapons[position]), weapon_paragraphs(block, weapons[position]))


def _effects(template: Template) -> Iterator[tuple[abilities.Effect, object]]:
    """Each effect as it is written, with the title and the modifiers that it has in play."""
    system = template.figures.system
    for written, derived in zip(template.block.actions, template.figures.actions, strict=False):
        outcomes = (*written.outcomes, *(written.zone.outcomes if written.zone and derived.zone else ()))
        in_game = (each for each in outcomes if each.only_in in (None, system))
        figures = (*derived.outcomes, *(derived.zone.outcomes if derived.zone else ()))
        for outcome, own in zip(in_game, figures, strict=False):
            if outcome.effect and own.effect:
                yield outcome.effect, (own.effect.title, own.effect.modifiers)
