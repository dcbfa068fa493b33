"""Puts a combatant into the words and bars of a diagram. The rules are asked of the engine."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.drawing.artwork.pictures import is_decoded, picture_fault
from skyline_desktop.drawing.artwork.plans import PLANS, guess_anchor, guess_kind, guess_plan
from skyline_desktop.drawing.diagram.cards import Bar, Card, Fill, Line, State, Subject
from skyline_desktop.drawing.diagram.standing import Standing, cover_lines, standing_of, tags_of
from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import controller, damage_of, morph_of, would_fail_alone, wounds_of
from skyline_desktop.engine.bodies.hit_points.components import needed_for, part_status
from skyline_desktop.engine.model.state import Combatant, Encounter, Module
from skyline_desktop.errors import counted, listing
from skyline_desktop.statblocks.figures.morph import MorphFigures
from skyline_desktop.statblocks.figures.records import Figures, ModuleFigures, PartFigures
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.vocabulary import DND5E_SIZE, multiplier_word, range_word, type_word

_EGO_ROLES = {"control": "in control", "privileged": "privileged", "passenger": "passenger"}


def describe(
    combatant: Combatant,
    pending: Combatant | None = None,
    *,
    state: Encounter | None = None,
    components: bool = True,
    aim: bool = False,
    patient: bool = True,
) -> Subject:
    """All that the GM may see. `pending` is the same combatant after a hit that is only being previewed.

    `state` is the fight that it is in, which says whether its effects have ended.
    Unless `patient`, the silhouette stands in for a picture that is still being decoded.
    """
    after = pending or combatant
    figures = combatant.figures
    state = state or Encounter(system=figures.system)
    in_play = components or figures.kind != "machine"
    keys = queries.aim_keys(combatant) if aim and in_play else {}
    if figures.kind == "flexbot":
        later = {module.title: module for module in after.modules}
        parts = [
            _module(combatant, position, later.get(module.title, module), keys.get(module.title, ""))
            for position, module in enumerate(combatant.modules)
        ]
    else:
        parts = [
            _component(
                combatant, after, position, standing_of(state, combatant, position), keys.get(part.title, ""), in_play
            )
            for position, part in enumerate(figures.parts)
        ]
    whole = _whole(combatant, after, standing_of(state, combatant))
    if keys:
        whole = replace(whole, aim=queries.BODY_KEY)
    subtitle = figures.subtitle
    if figures.kind == "flexbot":
        subtitle = f"{morph_of(combatant).size.capitalize()} flexbot · {counted(len(parts), 'module')}"
    subject = Subject(
        str(combatant.id),
        figures.kind,
        combatant.name,
        subtitle,
        whole,
        tuple(parts),
        parts_in_play=in_play,
        tags=tags_of(state, combatant, after),
    )
    return _with_artwork(subject, combatant, patient) if figures.kind == "machine" else subject


def describe_outside(combatant: Combatant) -> Subject:
    """Only what anyone sees at a glance. It is quick, and the same for every machine of a kind."""
    figures = combatant.figures
    name = combatant.name if figures.kind == "creature" else ""
    pods = tuple(Card("", "", kind="module") for _ in combatant.modules if figures.kind == "flexbot")
    subject = Subject("", figures.kind, name, "", Card("", ""), pods)
    return _with_artwork(subject, combatant, patient=False) if figures.kind == "machine" else subject


def _with_artwork(subject: Subject, combatant: Combatant, patient: bool) -> Subject:
    figures, document = combatant.figures, combatant.template.document
    # An encounter that was edited by hand may name a plan that we don't have.
    named = figures.plan if figures.plan in PLANS else None
    plan = named or _guessed_plan(
        figures.title,
        DND5E_SIZE.get(figures.size or "", figures.subtitle.partition(" ")[0]),
        figures.role or "",
        tuple(part.title for part in figures.parts),
        flies=bool(value_at(document, ("dnd5e", "speeds", "fly"))),
    )
    picture = value_at(document, ("diagram", "picture", "data"))
    if not picture or not isinstance(picture, str):
        return replace(subject, plan=plan)
    if not patient and not is_decoded(picture):
        return replace(subject, plan=plan, awaits_picture=True)
    if fault := picture_fault(picture):
        return replace(subject, plan=plan, subtitle=f"{subject.subtitle} · {fault}")
    return replace(subject, plan=plan, picture=picture)


_guessed_plan = lru_cache(maxsize=256)(guess_plan)


class _Reading(NamedTuple):
    value: Line
    bar: Bar


def _pool(now: int, after: int, full: int, unit: str = "", spare: int = 0) -> _Reading:
    """Health that drains, with temporary points beyond its end."""
    length = max(full, max(now, after) + spare, 1)
    change: Fill = "gain" if after > now else "loss"
    spans: tuple[tuple[Fill, float], ...] = (
        ("health", min(now, after) / length),
        (change, max(now, after) / length),
        ("spare", (max(now, after) + spare) / length if spare else 0),
    )
    if after != now:
        return _Reading(Line(f"{now} → {after}{unit}", "danger" if after < now else "health"), Bar(spans))
    return _Reading(Line(f"{now} / {full}{unit}", "text" if unit else "muted"), Bar(spans))


def _track(shared: int, direct: int, after: int, limits: ModuleFigures | MorphFigures, *, whole: bool) -> _Reading:
    """Eclipse Phase damage, which fills a bar as long as the Death Rating. Durability left shows as health."""
    now, length = shared + direct, max(1, limits.death_rating)
    kept = min(now, after)
    ends: tuple[tuple[Fill, int], ...] = (
        ("shared", min(shared, kept)),
        ("direct", kept),
        ("gain" if after < now else "loss", max(now, after)),
        ("health", limits.durability),
    )
    named = (("WT", limits.wound_threshold), ("DUR", limits.durability), ("DR", limits.death_rating))
    bar = Bar(
        tuple((fill, min(1, end / length)) for fill, end in ends),
        tuple((f"{name} {figure}", figure / length) for name, figure in named if figure),
    )
    unit = " damage" if whole else ""
    if after != now:
        return _Reading(Line(f"{now} → {after}{unit}", "danger" if after > now else "health"), bar)
    return _Reading(Line(f"{now}{unit or ' dmg'}", "text" if whole else "muted"), bar)


def _state(*, lost: bool, hurt: bool) -> State:
    if lost:
        return "destroyed"
    return "damaged" if hurt else "intact"


def _whole(combatant: Combatant, after: Combatant, standing: Standing) -> Card:
    figures = combatant.figures
    label = {"flexbot": "Whole morph", "machine": figures.body.title}.get(figures.kind, "")
    lines = (*weakness_lines(figures.body, figures, standing, explained=True), *_vitals(combatant))
    health, later = queries.health(combatant), queries.health(after)
    if not health or not later or not health.full:
        return Card("", label, lines=lines)
    if figures.health == "wounds":
        shared, direct = sum(each.shared for each in combatant.modules), sum(each.direct for each in combatant.modules)
        value, bar = _track(shared, direct, damage_of(after), morph_of(combatant), whole=True)
    else:
        unit = " Health" if figures.system == "cypher" else " HP"
        if figures.stat_pools:
            unit = " in Pools"
        value, bar = _pool(health.left, later.left, health.full, unit, after.temp_hp)
        if combatant.temp_hp or after.temp_hp:
            change = f" → {after.temp_hp}" if after.temp_hp != combatant.temp_hp else ""
            value = Line(f"{value.text} · {combatant.temp_hp}{change} temporary", value.role)
    if (status := queries.status(after)) != "active":
        value = Line(f"{value.text} · {status}", "danger" if queries.is_out(after) else "warning")
    wounds = wounds_of(combatant)
    hurt = health.left < health.full or wounds > 0
    return Card(
        "",
        label,
        value,
        bar,
        health=health.left - damage_of(combatant),
        state=_state(lost=queries.is_out(combatant), hurt=hurt),
        lines=lines,
        wounds=min(wounds, wounds_of(after)),
        pending_wounds=abs(wounds_of(after) - wounds),
        actions=("repair",) if hurt and figures.kind != "creature" and not combatant.wrecked else (),
    )


def _vitals(combatant: Combatant) -> list[Line]:
    figures = combatant.figures
    lines = [Line(f"Armor {figures.armor}")] if figures.armor else []
    if combatant.modules:
        lines.append(Line(armor_text(morph_of(combatant))))
    if figures.kind == "flexbot":
        ego = controller(combatant)
        otherwise = "remotely operated" if combatant.remote else "no ego in control"
        lines.append(Line(f"{ego.name} in control" if ego else otherwise))
    lines += (
        Line(f"{pool.capitalize()} {left} / {figures.stat_pools[pool]}") for pool, left in combatant.stat_pools.items()
    )
    return lines


def _component(
    combatant: Combatant, after: Combatant, position: int, standing: Standing, aim: str, in_play: bool
) -> Card:
    part, figures = combatant.parts[position], combatant.figures.parts[position]
    later = after.parts[position]
    state = part_status(part, figures)
    value, bar = _pool(part.hp * (not part.torn), later.hp * (not later.torn), figures.max_hp)
    if later.torn:
        value = Line("torn") if part.torn else Line(f"{part.hp} → torn", "danger")
    lines = list(
        weakness_lines(figures, combatant.figures, standing, cover_lines(figures, combatant.figures.parts, standing))
    )
    if needed := needed_for(combatant, position):
        lines.append(Line(f"Needed for {listing(needed)}", minor=True))
    defense = "" if standing.defense is None else f"{_defense_word(combatant.figures)} {standing.defense}"
    offered = {
        "tear": in_play and figures.removable and part.is_standing,
        "repair": state in ("damaged", "destroyed"),
        "conceal" if part.revealed else "reveal": True,
    }
    return Card(
        figures.title,
        figures.title,
        value,
        bar,
        health=-1 if part.torn else part.hp,
        state=state,
        threatened=later.hp < part.hp or later.torn > part.torn,
        explodes=bool(figures.explosion),
        aim=aim,
        lines=tuple(lines),
        defense=defense if part.is_standing else "",
        kind=_kind(figures),
        anchor=_anchor(figures, combatant.figures),
        cover=standing.cover,
        covered_by=standing.covered_by,
        reasons=(f"{_defense_word(combatant.figures)} {figures.defense}, {standing.why}",) if standing.why else (),
        position=figures.position,
        actions=tuple(action for action, possible in offered.items() if possible),
        notes=figures.notes,
        component_id=figures.id,
    )


def _kind(part: PartFigures) -> str:
    return part.kind if part.kind and part.kind != "body" else guess_kind(part.title)


def _anchor(part: PartFigures, figures: Figures) -> str:
    """A cover whose name says nothing of its place goes with what it covers."""
    covered = next((other for other in figures.parts if other.cover and part.id in other.cover.parts), None)
    usual = guess_anchor(covered.title, _kind(covered), covered.anchor or "") if covered else ""
    return guess_anchor(part.title, _kind(part), part.anchor or "", usual)


def _defense_word(figures: Figures) -> str:
    return "Target" if figures.system == "cypher" else "AC"


def weakness_lines(
    part: PartFigures, figures: Figures, standing: Standing, cover: Sequence[Line] = (), *, explained: bool = False
) -> tuple[Line, ...]:
    """How to hit it now, and what comes of that. If `explained`, its defense is followed by the reasons."""
    system = figures.system
    basics = [] if standing.defense is None else [f"{_defense_word(figures)} {standing.defense}"]
    if basics and explained and standing.why:
        basics[0] += f" ({standing.why})"
    by_factor: dict[str, list[str]] = {}
    # The best way to hurt it comes first, and so survives in a short callout.
    for name, ratio in sorted(part.multipliers.items(), key=lambda each: -Fraction(*each[1])):
        by_factor.setdefault(multiplier_word(*ratio), []).append(name if name == "all" else type_word(name, system))
    basics += (f"{factor}× {', '.join(names)}" for factor, names in by_factor.items())
    if part.removable:
        basics.append(f"can tear (costs {part.removal_damage})" if part.removal_damage else "can tear")
    lines = [Line(" · ".join(basics), "muted" if standing.defense == part.defense else "accent")] if basics else []
    if standing.multipliers:
        lines.append(Line(f"Now also {standing.multipliers}", "accent"))
    lines += cover
    if blast := part.explosion:
        save = f", DC {blast.save.dc} {blast.save.ability.upper()}" if blast.save and system == "5e" else ""
        reach = range_word(blast.range_feet, system)
        lines.append(Line(f"Explodes: {blast.dice} {type_word(blast.type, system)}, {reach}{save}", "warning"))
    only = [listing((type_word(name, system) for name in part.accepts), "or")] if part.accepts else []
    if part.arc:
        only.append(f"{part.arc[0]} {part.arc[1]}°" if only else f"from the {part.arc[0]}, {part.arc[1]}° arc")
    if only:
        lines.append(Line(f"Only {', '.join(only)}", "text"))
    return tuple(lines)


def armor_text(figures: ModuleFigures | MorphFigures) -> str:
    return f"AV {figures.armor[0]}/{figures.armor[1]}"


def _module(combatant: Combatant, position: int, later: Module, aim: str) -> Card:
    module = combatant.modules[position]
    figures = module.figures
    value, bar = _track(module.shared, module.direct, later.damage, figures, whole=False)
    failed = module.status != "functional" or combatant.wrecked
    alone = would_fail_alone(module) and not failed
    state = _state(lost=failed, hurt=bool(module.damage or module.wounds))
    harm = " + ".join(
        f"{points} {how}" for points, how in ((module.shared, "shared"), (module.direct, "direct")) if points
    )
    if failed:
        standing = Line("Destroyed" if combatant.wrecked else module.status.capitalize(), "danger")
    elif alone:
        standing = Line("Would fail alone", "warning")
    else:
        standing = Line(f"{harm} · {armor_text(figures)}" if harm else armor_text(figures), changes=True)
    lines = [Line(" · ".join(label for label, _ in bar.marks)), standing]
    badges = [("warning", "warning")] if alone else []
    if egos := sorted((ego for ego in combatant.egos if ego.module == position), key=lambda ego: ego.role != "control"):
        role = "accent" if egos[0].role == "control" else "muted"
        lines.append(Line(", ".join(f"{ego.name} ({_EGO_ROLES[ego.role]})" for ego in egos), role))
        badges.append(("control" if egos[0].role == "control" else "ego", role))
    offered = {
        "detach": len(combatant.modules) > 1,
        "repair": state != "intact" and module.status != "destroyed" and not combatant.wrecked,
        "conceal" if module.revealed else "reveal": True,
    }
    return Card(
        module.title,
        module.title,
        value,
        bar,
        health=module.damage,
        state=state,
        threatened=later.damage > module.damage and (later.direct > module.direct or later.status != module.status),
        aim=aim,
        lines=tuple(lines),
        badges=tuple(badges),
        wounds=min(module.wounds, later.wounds),
        pending_wounds=abs(later.wounds - module.wounds),
        only_shared=state == "damaged" and not (module.direct or module.wounds or alone),
        kind=figures.type,
        notes=f"{armor_text(figures)} · {harm}" if failed or alone else "",
        actions=tuple(action for action, possible in offered.items() if possible),
    )
