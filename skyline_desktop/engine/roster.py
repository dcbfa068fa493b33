"""Who is in the encounter and where: adding, removing, placing, splitting and joining."""

from itertools import islice

from skyline_desktop import limits
from skyline_desktop.engine import order, turns
from skyline_desktop.engine.commands import Add, Attach, Detach, Place, Remove, TakeControl
from skyline_desktop.engine.flexbots import joining
from skyline_desktop.engine.geometry import squares_around
from skyline_desktop.engine.harm import flexbot, named, require_on_the_map
from skyline_desktop.engine.queries import initiative_of
from skyline_desktop.engine.spawn import fresh, quick_document, ready_template
from skyline_desktop.engine.state import Point
from skyline_desktop.engine.work import Refusal, Work, find_part, group_name, name_key, within


def add(work: Work, command: Add) -> str:
    count = within(command.count, "The count", 1, limits.COMBATANTS)
    _require_room(work, count)
    template = ready_template(quick_document(command, work.state.system), work.state.system, command.variant)
    # The same stat block is stored once, however often it is added.
    template = next((each.template for each in work.combatants.values() if each.template == template), template)
    if command.name is not None and count == 1:
        names = [work.free_name(command.name)]
    else:
        names = _numbered(work, " ".join((command.name or "").split()) or template.figures.title, count)
    spots = _spots(work, command.at, count, ()) if command.at else [None] * count
    added = []
    for name, spot in zip(names, spots, strict=True):
        combatant = fresh(template, work.new_id(), name)
        combatant = work.put(
            combatant,
            at=spot,
            facing=None if command.facing is None else command.facing % 360,
            side=command.side or combatant.side,
            group=group_name(command.group),
            hidden=command.hidden,
            arrives=within(command.arrives, "The round of arrival"),
        )
        score = (
            order.fixed_score(work, combatant)
            if command.initiative is None
            else within(command.initiative, "Initiative", -1000, 1000)
        )
        added.append(order.set_score(work, combatant, score))
    order.seat_all(work, added)
    if work.state.clock.round and added[0].initiative is None and not template.figures.player:
        order.roll_for(work, added)
    if (
        template.figures.system != work.state.system
        and template.figures.health != "none"
        and work.state.system != "ep2"
    ):
        work.note(f"{template.figures.title} has no figures for this system, and brings its own.", "reminder")
    turns.pass_vacant_turn(work)
    return f"Add {named(added)}"


def _require_room(work: Work, count: int) -> None:
    if len(work.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold {limits.COMBATANTS} combatants at most.")


def _numbered(work: Work, title: str, count: int) -> list[str]:
    """The first and only one of its kind has no number. No number is used twice, and nobody is renumbered."""
    key, taken = name_key(title), work.names()
    within(len(title), "The length of a name", 1, 1100)
    number = work.state.numbering.get(key, int(key in taken))
    names = [title] if count == 1 and not number else []
    number += len(names)
    while len(names) < count:
        number += 1
        if f"{key} {number}" not in taken:
            names.append(f"{title} {number}")
    work.change(numbering=work.state.numbering | {key: number})
    return names


def _spots(work: Work, center: Point, count: int, moving: tuple[int, ...]) -> list[Point]:
    """One goes exactly where it is put; a pack takes the free squares around that."""
    require_on_the_map(center)
    taken = {each.at for each in work.combatants.values() if each.id not in moving} if count > 1 else set()
    return list(islice((spot for spot in squares_around(center) if spot not in taken), count))


def remove(work: Work, command: Remove) -> str:
    targets = work.find_all(command.target)
    turns.leave(work, *(target.id for target in targets))
    turns.pass_vacant_turn(work)
    return f"Remove {named(targets)}"


def place(work: Work, command: Place) -> str:
    targets, lead = work.find_all(command.target), command.at
    if lead is None:
        for target in targets:
            work.put(target, at=None)
        return f"Take {named(targets)} off the map"
    spots = _spots(work, lead, len(targets), tuple(target.id for target in targets))
    origin = targets[0].at
    for target, spot in zip(targets, spots, strict=True):
        if command.keep_formation and origin and target.at:
            spot = (lead[0] + target.at[0] - origin[0], lead[1] + target.at[1] - origin[1])
            require_on_the_map(spot)
        work.put(target, at=spot)
    return f"Move {named(targets)}"


def detach(work: Work, command: Detach) -> str:
    morph = flexbot(work, command.target)
    _require_room(work, 1)
    positions = [find_part(morph, title) for title in command.parts]
    most_wounds = None if command.wounds is None else within(command.wounds, "Wounds")
    split = joining.detach(work, morph, positions, command.name, most_wounds)
    # It has had the morph's turn, or will have it. It keeps the morph's roll, less only its own wounds.
    order.seat_at(work, split.id, work.state.order.index(morph.id) + 1)
    if initiative_of(split) != initiative_of(morph):
        order.seat(work, split, keep_turn=True)
    return f"Detach {split.name} from {morph.name}"


def attach(work: Work, command: Attach) -> str:
    morph, other = flexbot(work, command.target), flexbot(work, command.source)
    joining.attach(work, morph, other)
    turns.leave(work, other.id)
    turns.pass_vacant_turn(work)
    return f"Attach {other.name} to {morph.name}"


def take_control(work: Work, command: TakeControl) -> str:
    morph = flexbot(work, command.target)
    joining.take_control(work, morph, command.ego)
    return f"{command.ego} takes control of {morph.name}"
