"""Health and components, set by hand."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import health_after, with_figures
from skyline_desktop.engine.bodies.hit_points.repair import with_part
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.statblocks.figures.records import PartFigures


def edit_pool(target: Combatant, command: Edit) -> Combatant:
    was = target.figures.body
    body = _refigured(was, command)
    if command.hp is not None and not body.max_hp:
        raise Refusal(f"No health is tracked for {target.name}. Set the full health first.")
    hp = _health(target.hp, was.max_hp, body.max_hp, command.hp)
    successes, failures = command.death_saves or target.death_saves
    return replace(
        target if body == was else with_figures(target, body=body),
        hp=hp,
        temp_hp=target.temp_hp if command.temp_hp is None else within(command.temp_hp, "Temporary HP"),
        death_saves=(0, 0) if hp else (within(successes, "Successes", 0, 3), within(failures, "Failures", 0, 3)),
    )


def edit_component(target: Combatant, position: int, command: Edit) -> Combatant:
    """Changes that one component alone: the pool stays, and nothing explodes."""
    figures, part = list(target.figures.parts), target.parts[position]
    was = figures[position]
    figures[position] = now = _refigured(was, command)
    if now != was:
        target = with_figures(target, parts=tuple(figures))
    hp = _health(part.hp, was.max_hp, now.max_hp, command.hp)
    torn = part.torn if command.torn is None else command.torn
    clean = torn and (part.clean_tear if part.torn else target.hp > 0 and hp == now.max_hp)
    return replace(
        target, parts=with_part(target, position, hp=hp, torn=torn, clean_tear=clean, given=part.given and torn)
    )


def _refigured(part: PartFigures, command: Edit) -> PartFigures:
    max_hp = part.max_hp if command.max_hp is None else within(command.max_hp, "Full health", 1)
    defense = part.defense if command.defense is None else within(command.defense, "AC")
    return replace(part, max_hp=max_hp, defense=defense)


def _health(now: int, was_full: int, full: int, wanted: int | None) -> int:
    return health_after(now, was_full, full) if wanted is None else within(wanted, "Health", 0, full)
