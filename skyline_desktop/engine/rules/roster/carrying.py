"""What a combatant takes from one fight to the next, and from one stat block to another."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from skyline_desktop.engine.model.state import (
    Clock,
    Combatant,
    Effect,
    Fingerprints,
    Module,
    Part,
    Template,
    active_effects,
)
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.rules.rests import spent_after
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.records import EgoFigures

_OF_THE_MOMENT = frozenset({"prone", "grappled", "restrained", "surprised", "concentrating"})
_HARM = ("temp_hp", "morph_wounds", "wrecked", "death_saves", "spent", "effects", "held")
OF_ITS_PLACE = ("id", "initiative", "at", "facing", "group", "hidden", "delaying", "arrives")
"""The fields that belong to one encounter."""


def after_the_fight(combatant: Combatant, clock: Clock) -> Combatant:
    """Harm, lasting conditions and what only a rest brings back, with nothing that refers to the encounter."""
    effects = [replace(each, source=None) for each in active_effects(combatant, clock) if _outlasts_the_fight(each)]
    nowhere = Combatant(0, "", combatant.template)
    return replace(
        combatant,
        **{name: getattr(nowhere, name) for name in OF_ITS_PLACE},
        side="party",
        effects=tuple(effects),
        spent=spent_after(combatant, ("encounter",)),
        modules=tuple(replace(each, reshaping=None) for each in combatant.modules),
        cooldowns={},
        looted=False,
        series="",
        shown_as="",
        other_systems={},
    )


def _outlasts_the_fight(effect: Effect) -> bool:
    rules = effect.rules
    is_shaken_off = rules and (rules.save or rules.escape or rules.concentration or rules.needs or rules.ongoing)
    is_timed = effect.round is not None or effect.side is not None
    return not (is_timed or is_shaken_off or effect.title.casefold() in _OF_THE_MOMENT)


def unharmed(combatant: Combatant) -> Combatant:
    """Whole and rested, with the figures, modules, egos and notes that it has now."""
    return replace(
        fresh(combatant.template, 0, combatant.name),
        side="party",
        modules=tuple(Module(each.template, each.position, each.title) for each in combatant.modules),
        egos=combatant.egos,
        remote=combatant.remote,
        notes=combatant.notes,
        member=combatant.member,
        absorbed=combatant.absorbed,
    )


def with_harm(new: Combatant, old: Combatant) -> Combatant:
    """``new`` lacks as many points as ``old`` does. Parts go by id, and modules by title."""
    parts = []
    for figures in new.figures.parts:
        position = old.template.part_positions.get(figures.id)
        if position is None:
            parts.append(Part(figures.max_hp))
        else:
            was = old.parts[position]
            parts.append(replace(was, hp=_left(was.hp, old.figures.parts[position].max_hp, figures.max_hp)))
    harmed = {each.title: each for each in old.modules}
    modules = [
        replace(harmed.get(each.title, each), template=each.template, position=each.position) for each in new.modules
    ]
    pools = {
        pool: _left(old.stat_pools.get(pool, 0), old.figures.stat_pools.get(pool, 0), full)
        for pool, full in new.figures.stat_pools.items()
    }
    return replace(
        new,
        **{name: getattr(old, name) for name in _HARM},
        hp=_left(old.hp, old.max_hp, new.max_hp),
        parts=tuple(parts),
        modules=tuple(modules),
        stat_pools=pools,
    )


def _left(left: int, was_full: int, full: int) -> int:
    """A change of figures neither fells nor raises anyone."""
    if not was_full or not full:
        return full
    return max(1, full - (was_full - left)) if left else 0


def refitted(old: Combatant, template: Template) -> Combatant:
    """With another stat block. A morph keeps its modules, unless it has just its own and those are what changed."""
    whole = fresh(template, old.id, old.name)
    own = [(each.title, each.template.document) for each in old.modules]
    is_rebuilt = own != [(each.title, old.template.document) for each in old.figures.modules]
    if is_rebuilt or (old.modules and part_titles(old) and template.figures.modules == old.figures.modules):
        whole = replace(whole, modules=old.modules, egos=_same_egos(old, whole.egos))
    elif len(old.egos) > 1 and len(old.modules) == len(whole.modules):
        whole = replace(whole, egos=_same_egos(old, whole.egos))
    return with_harm(replace(old, template=template, modules=whole.modules, egos=whole.egos), old)


def _same_egos(old: Combatant, written: Sequence[EgoFigures]) -> tuple[EgoFigures, ...]:
    by_name = {ego.name: ego for ego in written}
    return tuple(replace(by_name.get(ego.name, ego), module=ego.module, role=ego.role) for ego in old.egos)


def with_harms(sheets: Sequence[Combatant], harmed: Sequence[Combatant]) -> tuple[Combatant, ...]:
    """A member's sheets with its harm. Where the two are split differently or in other games, as it was harmed."""
    if list(map(_build, sheets)) != list(map(_build, harmed)):
        return tuple(harmed)
    return tuple(with_harm(sheet, each) for sheet, each in zip(sheets, harmed, strict=True))


def _build(combatant: Combatant) -> object:
    return combatant.figures.system, [module.title for module in combatant.modules]


def fingerprints(bodies: Sequence[Combatant]) -> Fingerprints:
    return Fingerprints(_fingerprint([unharmed(each) for each in bodies]), _fingerprint(bodies))


def _fingerprint(combatants: Sequence[Combatant]) -> str:
    data = msgspec.json.encode(combatants, enc_hook=lambda each: (each.document, each.figures), order="sorted")
    return hashlib.sha256(data).hexdigest()[:16]
