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


def strike_on_turn(transaction: Transaction, combatant_id: int, edge: str) -> None:
    """As its turn starts or ends: its own delayed strikes land, and the zones that it is in strike it."""
    for zone in active_zones(transaction.state):
        when = zone.rules.when
        if (
            when == f"next_turn_{edge}"
            and zone.user == combatant_id
            and (zone.due or 0) <= transaction.state.clock.round
        ):
            _go_off(transaction, zone, [])
        elif when == f"turn_{edge}" and is_in(zone, transaction.combatants[combatant_id]):
            _set_off(transaction, zone, combatant_id)


def strike_on_entering(transaction: Transaction, mover_id: int, start: Point | None) -> None:
    """Along the straight line from where it stood. Setting a fight up sets nothing off."""
    mover = transaction.combatants.get(mover_id)
    if mover is None or mover.at is None or start is None or not transaction.state.zones:
        return
    count = min(_MOST_PATH_POINTS, ceil(2 * feet_between(start, mover.at) / SQUARE_FEET))
    across, down = mover.at[0] - start[0], mover.at[1] - start[1]
    path = [(start[0] + across * each // count, start[1] + down * each // count) for each in range(1, count + 1)]
    for zone in active_zones(transaction.state):
        if zone.rules.when != "enter" or zone.user == mover_id or is_in(zone, replace(mover, at=start)):
            continue
        if any(catches(area, point, space_of(mover)) for area in zone.placements for point in path):
            _set_off(transaction, zone, mover_id)


def _set_off(transaction: Transaction, zone: Zone, target_id: int) -> None:
    if zone not in transaction.state.zones or not transaction.is_first_time(
        f"zone:{zone.id}:{target_id}:{transaction.state.clock.turn}"
    ):
        return
    if zone.rules.once:
        _go_off(transaction, zone, [target_id])
    else:
        _strike(transaction, zone, (target_id,))


def _go_off(transaction: Transaction, zone: Zone, also: list[int]) -> None:
    """It strikes everyone in it, and is gone. A delayed strike that has lost a part that it needs does nothing."""
    transaction.change(zones=tuple(each for each in transaction.state.zones if each.id != zone.id))
    user, action, clock = transaction.combatants[zone.user], zone.action, transaction.state.clock
    spared_side = user.side if action.area and action.area.spares_allies else None
    inside = [
        key
        for key, each in transaction.combatants.items()
        if is_in(zone, each) and each.side != spared_side and has_arrived(each, clock)
    ]
    targets = tuple(dict.fromkeys([*also, *inside]))
    if not (action.delay and zone.rules.holds_action and zone.rules.when == action.delay):
        _strike(transaction, zone, targets)
    elif has_needs(user, action):
        transaction.events.append(ActionUsed(user.id, action.title, "landed", action.text))
        placements = zone.placements if targets or action.zone else ()
        land(
            transaction, Usage(transaction.next_key(f"zone{zone.id}"), user.id, action, targets, placements=placements)
        )
    else:
        transaction.events.append(LeftOut(user.id, action.title, "cancelled"))


def _strike(transaction: Transaction, zone: Zone, targets: tuple[int, ...]) -> None:
    transaction.events.append(ActionUsed(zone.user, zone.rules.title, "zone"))
    usage = Usage(transaction.next_key(f"zone{zone.id}"), zone.user, zone.action, targets)
    if zone.rules.holds_action and targets:
        strike(transaction, usage)
    for target in targets:
        situation = Situation(
            transaction.state,
            transaction.combatants[zone.user],
            transaction.combatants[target],
            transaction=transaction,
        )
        due = [(row, each) for row, each in enumerate(zone.rules.outcomes) if holds(each.only_if, situation)]
        apply_outcomes(transaction, usage, f"{usage.key}z", due, target)


def drop_stale_zones(transaction: Transaction) -> None:
    """A strike whose user is out never lands. An ended zone is kept for a round, for going back a turn."""
    kept = []
    for zone in transaction.state.zones:
        if zone.due is not None and is_out(transaction.combatants[zone.user]):
            transaction.events.append(LeftOut(zone.user, zone.rules.title, "cancelled"))
        elif zone.round is None or zone.round + 1 >= transaction.state.clock.round:
            kept.append(zone)
    if len(kept) < len(transaction.state.zones):
        transaction.change(zones=tuple(kept))


def _find(transaction: Transaction, wanted: int | str) -> Zone:
    for zone in reversed(active_zones(transaction.state)):
        if wanted == zone.id or name_key(str(wanted)) == name_key(zone.rules.title):
            return zone
    raise Refusal(f"There is no zone “{wanted}”.")


def enter_zone(transaction: Transaction, command: EnterZone) -> str:
    zone, targets = _find(transaction, command.zone), transaction.find_all(command.target)
    ids = [each.id for each in targets]
    others = [each for each in zone.caught if each not in ids]
    changed = replace(zone, caught=tuple(others if command.leaves else others + ids))
    transaction.change(zones=tuple(changed if each is zone else each for each in transaction.state.zones))
    if zone.rules.when == "enter" and not command.leaves:
        for key in ids:
            _set_off(transaction, changed, key)
    return f"{'Out of' if command.leaves else 'Into'} {zone.rules.title}: {named(targets)}"


def end_zone(transaction: Transaction, command: EndZone) -> str:
    zone = _find(transaction, command.zone)
    transaction.change(zones=tuple(each for each in transaction.state.zones if each is not zone))
    transaction.events.append(ZoneChanged(zone.id, zone.rules.title, "ended"))
    return f"End {zone.rules.title}"
