"""Zones strike those who are in them, and delayed strikes land."""

from math import ceil

from msgspec.structs import replace

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import EndZone, EnterZone
from skyline_desktop.engine.model.events import ActionUsed, LeftOut, ZoneChanged
from skyline_desktop.engine.model.geometry import SQUARE_FEET, catches, feet_between
from skyline_desktop.engine.model.state import Combatant, Encounter, Point, Zone, has_arrived, has_ended
from skyline_desktop.engine.queries import is_out, named, space_of
from skyline_desktop.engine.rules.actions.performing import Usage, apply_outcomes, land, strike
from skyline_desktop.engine.rules.areas import is_inside
from skyline_desktop.engine.rules.effects.effective import has_needs
from skyline_desktop.engine.rules.effects.requirements import Situation, holds

_MOST_PATH_POINTS = 200


def active_zones(state: Encounter) -> list[Zone]:
    return [zone for zone in state.zones if not has_ended(zone, state.clock)]


def is_in(zone: Zone, combatant: Combatant) -> bool:
    """By the map where it can tell, and else by what the GM has said. A zone spares its own user."""
    if combatant.id == zone.user:
        return False
    if zone.placements and combatant.at:
        return is_inside(combatant, zone.placements)
    return combatant.id in zone.caught


def strike_on_turn(step: Transaction, combatant_id: int, edge: str) -> None:
    """As its turn starts or ends: its own delayed strikes land, and the zones that it is in strike it."""
    for zone in active_zones(step.state):
        when = zone.rules.when
        if when == f"next_turn_{edge}" and zone.user == combatant_id and (zone.due or 0) <= step.state.clock.round:
            _go_off(step, zone, [])
        elif when == f"turn_{edge}" and is_in(zone, step.combatants[combatant_id]):
            _set_off(step, zone, combatant_id)


def strike_on_entering(step: Transaction, mover_id: int, start: Point | None) -> None:
    """Along the straight line from where it stood. Setting a fight up sets nothing off."""
    mover = step.combatants.get(mover_id)
    if mover is None or mover.at is None or start is None or not step.state.zones:
        return
    count = min(_MOST_PATH_POINTS, ceil(2 * feet_between(start, mover.at) / SQUARE_FEET))
    across, down = mover.at[0] - start[0], mover.at[1] - start[1]
    path = [(start[0] + across * each // count, start[1] + down * each // count) for each in range(1, count + 1)]
    for zone in active_zones(step.state):
        if zone.rules.when != "enter" or zone.user == mover_id or is_in(zone, replace(mover, at=start)):
            continue
        if any(catches(area, point, space_of(mover)) for area in zone.placements for point in path):
            _set_off(step, zone, mover_id)


def _set_off(step: Transaction, zone: Zone, target_id: int) -> None:
    if zone not in step.state.zones or not step.is_first_time(f"zone:{zone.id}:{target_id}:{step.state.clock.turn}"):
        return
    if zone.rules.once:
        _go_off(step, zone, [target_id])
    else:
        _strike(step, zone, (target_id,))


def _go_off(step: Transaction, zone: Zone, also: list[int]) -> None:
    """It strikes everyone in it, and is gone. A delayed strike that has lost a part that it needs does nothing."""
    step.change(zones=tuple(each for each in step.state.zones if each.id != zone.id))
    user, action, clock = step.combatants[zone.user], zone.action, step.state.clock
    spared_side = user.side if action.area and action.area.spares_allies else None
    inside = [
        key
        for key, each in step.combatants.items()
        if is_in(zone, each) and each.side != spared_side and has_arrived(each, clock)
    ]
    targets = tuple(dict.fromkeys([*also, *inside]))
    if not (action.delay and zone.rules.holds_action and zone.rules.when == action.delay):
        _strike(step, zone, targets)
    elif has_needs(user, action):
        step.events.append(ActionUsed(user.id, action.title, "landed", action.text))
        placements = zone.placements if targets or action.zone else ()
        land(step, Usage(step.next_key(f"zone{zone.id}"), user.id, action, targets, placements=placements))
    else:
        step.events.append(LeftOut(user.id, action.title, "cancelled"))


def _strike(step: Transaction, zone: Zone, targets: tuple[int, ...]) -> None:
    step.events.append(ActionUsed(zone.user, zone.rules.title, "zone"))
    usage = Usage(step.next_key(f"zone{zone.id}"), zone.user, zone.action, targets)
    if zone.rules.holds_action and targets:
        strike(step, usage)
    for target in targets:
        situation = Situation(step.state, step.combatants[zone.user], step.combatants[target], step=step)
        due = [(row, each) for row, each in enumerate(zone.rules.outcomes) if holds(each.only_if, situation)]
        apply_outcomes(step, usage, f"{usage.key}z", due, target)


def drop_stale_zones(step: Transaction) -> None:
    """A strike whose user is out never lands. An ended zone is kept for a round, for going back a turn."""
    kept = []
    for zone in step.state.zones:
        if zone.due is not None and is_out(step.combatants[zone.user]):
            step.events.append(LeftOut(zone.user, zone.rules.title, "cancelled"))
        elif zone.round is None or zone.round + 1 >= step.state.clock.round:
            kept.append(zone)
    if len(kept) < len(step.state.zones):
        step.change(zones=tuple(kept))


def _find(step: Transaction, wanted: int | str) -> Zone:
    for zone in reversed(active_zones(step.state)):
        if wanted == zone.id or name_key(str(wanted)) == name_key(zone.rules.title):
            return zone
    raise Refusal(f"There is no zone “{wanted}”.")


def enter_zone(step: Transaction, command: EnterZone) -> str:
    zone, targets = _find(step, command.zone), step.find_all(command.target)
    ids = [each.id for each in targets]
    others = [each for each in zone.caught if each not in ids]
    changed = replace(zone, caught=tuple(others if command.leaves else others + ids))
    step.change(zones=tuple(changed if each is zone else each for each in step.state.zones))
    if zone.rules.when == "enter" and not command.leaves:
        for key in ids:
            _set_off(step, changed, key)
    return f"{'Out of' if command.leaves else 'Into'} {zone.rules.title}: {named(targets)}"


def end_zone(step: Transaction, command: EndZone) -> str:
    zone = _find(step, command.zone)
    step.change(zones=tuple(each for each in step.state.zones if each is not zone))
    step.events.append(ZoneChanged(zone.id, zone.rules.title, "ended"))
    return f"End {zone.rules.title}"
