"""What a combatant takes from one fight to the next, and from one stat block to another."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import with_figures
from skyline_desktop.engine.bodies.stat_pools import named_step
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
from skyline_desktop.engine.queries import part_titles, status
from skyline_desktop.engine.rules.actions.auras import is_immunity
from skyline_desktop.engine.rules.rests import spent_after
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.statblocks.figures.records import EgoFigures, Figures

_OF_THE_MOMENT = frozenset({"prone", "grappled", "restrained", "surprised", "concentrating"})
_HARM = ("temp_hp", "morph_wounds", "wrecked", "death_saves", "spent", "effects", "held", "track_steps")
OF_ITS_PLACE = ("id", "initiative", "at", "facing", "group", "hidden", "delaying", "arrives")
"""The fields that belong to one encounter."""


def after_the_fight(combatant: Combatant, clock: Clock) -> Combatant:
    """Harm, lasting conditions and what only a rest brings back, with nothing that refers to the encounter."""
    effects = [replace(each, source=None) for each in active_effects(combatant, clock) if _outlasts_the_fight(each)]
    nowhere = Combatant(0, "", combatant.template)
    steps = combatant.track_steps
    return replace(
        combatant,
        **{name: getattr(nowhere, name) for name in OF_ITS_PLACE},
        side="party",
        effects=tuple(effects),
        track_steps=steps if status(combatant) == "dead" else min(steps, named_step(effects)),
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
    return not (is_timed or is_shaken_off or is_immunity(effect) or effect.title.casefold() in _OF_THE_MOMENT)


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


def as_member(combatant: Combatant, member: str) -> Combatant:
    """A flexbot's stat block can't say that it is a player's. One with an ego is, once it joins the party."""
    if combatant.figures.egos and part_titles(combatant) and not combatant.figures.player:
        combatant = with_figures(combatant, player=True)
    return replace(combatant, member=member)


def refitted(old: Combatant, template: Template, *, is_main: bool = True) -> Combatant:
    """With another stat block. Of a flexbot that has split, only the main body gains the modules that are new."""
    whole = fresh(template, old.id, old.name)
    if part_titles(old) and old.modules and whole.modules:
        modules = _refitted_modules(old, whole, is_main=is_main)
        whole = replace(whole, modules=modules, egos=_refitted_egos(old, whole, modules))
    changed = with_harm(replace(old, template=template, modules=whole.modules, egos=whole.egos), old)
    return as_member(changed, old.member) if old.member else changed


def _refitted_modules(old: Combatant, whole: Combatant, *, is_main: bool) -> tuple[Module, ...]:
    """Only what differs between the two stat blocks changes, so modules that have come or gone in play stay so."""
    was = {each.title: each for each in old.figures.modules}
    written = {each.title: each for each in whole.modules}
    modules = []
    for module in old.modules:
        new = written.get(module.title)
        if module.title not in was or (new and new.printed == was[module.title]):
            modules.append(module)
        elif new:
            modules.append(new)
    known = {*was, *(each.title for each in modules)}
    if is_main:
        modules += [each for each in whole.modules if each.title not in known]
    return tuple(modules) or old.modules


def _refitted_egos(old: Combatant, whole: Combatant, modules: Sequence[Module]) -> tuple[EgoFigures, ...]:
    """Each stays where and as it is in play, unless the new stat block seats the egos differently."""
    homes = [(ego, old.modules[ego.module].title) for ego in old.egos]
    if _seating(old.figures) == _seating(whole.figures):
        written = {ego.name: ego for ego in whole.egos}
        homes = [(replace(written.get(ego.name, ego), role=ego.role), home) for ego, home in homes]
    else:
        own = {ego.name for ego in (*old.figures.egos, *whole.egos)}
        guests = [(ego, home) for ego, home in homes if ego.name not in own]
        homes = [(ego, whole.modules[ego.module].title) for ego in whole.egos] + guests
    positions = {module.title: at for at, module in enumerate(modules)}
    return tuple(replace(ego, module=positions[home]) for ego, home in homes if home in positions)


def _seating(figures: Figures) -> set[tuple[str, str, str]]:
    return {(ego.name, figures.modules[ego.module].title, ego.role) for ego in figures.egos}


def with_harms(sheets: Sequence[Combatant], harmed: Sequence[Combatant]) -> tuple[Combatant, ...]:
    """A member's sheets with its harm. Where the two are split differently, it is split as it was harmed."""
    if are_built_alike(sheets, harmed):
        return tuple(with_harm(sheet, each) for sheet, each in zip(sheets, harmed, strict=True))
    if not sheets or not harmed or sheets[0].figures.system != harmed[0].figures.system:
        return tuple(harmed)
    sheet = sheets[0]
    main, *others = (refitted(each, sheet.template, is_main=at == 0) for at, each in enumerate(harmed))
    return replace(main, name=sheet.name, notes=sheet.notes), *others


def are_built_alike(bodies: Sequence[Combatant], others: Sequence[Combatant]) -> bool:
    return list(map(_build, bodies)) == list(map(_build, others))


def _build(combatant: Combatant) -> object:
    return combatant.figures.system, [module.title for module in combatant.modules]


def fingerprints(bodies: Sequence[Combatant]) -> Fingerprints:
    return Fingerprints(_fingerprint([unharmed(each) for each in bodies]), _fingerprint(bodies))


def _fingerprint(combatants: Sequence[Combatant]) -> str:
    data = msgspec.json.encode(combatants, enc_hook=lambda each: (each.document, each.figures), order="sorted")
    return hashlib.sha256(data).hexdigest()[:16]
