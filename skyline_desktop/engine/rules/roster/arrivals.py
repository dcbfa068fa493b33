"""Combatants join the encounter: added by the GM, or called for by an ability."""

from functools import cache
from itertools import islice

from msgspec import structs

from skyline_desktop import limits
from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import Add, Join
from skyline_desktop.engine.model.events import Arrived, Rolled
from skyline_desktop.engine.model.geometry import squares_around
from skyline_desktop.engine.model.state import Combatant, Point, Template
from skyline_desktop.engine.queries import health
from skyline_desktop.engine.rules.areas import require_on_the_map
from skyline_desktop.engine.rules.roster.numbering import numbered
from skyline_desktop.engine.rules.roster.spawn import fresh, quick_document, ready_template
from skyline_desktop.engine.rules.turns import order
from skyline_desktop.statblocks.figures.abilities import ArrivalFigures
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.vocabulary import System


def as_join(step: Transaction, command: Add) -> Join:
    if isinstance(command, Join):
        return command
    require_room(step, within(command.count, "The count", 1, limits.COMBATANTS))
    fields = structs.asdict(command)
    fields.update(block=None, modules=(), egos=None)
    return Join(**fields, template=template_for(step, command))


def template_for(step: Transaction, command: Add) -> Template:
    """The same stat block is stored once, however often it is added."""
    template = ready_template(quick_document(command, step.state.system), step.state.system, command.variant)
    return next((each.template for each in step.combatants.values() if each.template == template), template)


def join(step: Transaction, command: Join) -> list[Combatant]:
    template, count, game = command.template, command.count, game_of(step.state.system)
    require_room(step, count)
    series = tidy_name((command.name or "").strip() or template.figures.title, "a name")
    if command.name is not None and count == 1:
        series, names = "", [step.free_name(command.name)]
    elif template.figures.player and count == 1 and series.casefold() not in step.names():
        series, names = "", [series]
    else:
        names = numbered(step, series, count)
    spots = free_spots(step, command.at, count, ()) if command.at else [None] * count
    added = []
    for name, spot in zip(names, spots, strict=True):
        combatant = fresh(template, step.new_id(), name)
        combatant = step.put(
            combatant,
            at=spot,
            facing=None if command.facing is None else command.facing % 360,
            side=command.side or combatant.side,
            group=tidy_name(command.group, "a group's name", least=0),
            hidden=command.hidden,
            arrives=within(command.arrives, "The round of arrival"),
            series=series,
        )
        if step.state.options.half_durability:
            body_of(combatant).settle(step, combatant)
            combatant = step.combatants[combatant.id]
        score = game.fixed_initiative(combatant)
        if command.initiative is not None:
            score = within(command.initiative, "Initiative", -1000, 1000)
        added.append(order.set_score(step, combatant, score))
    order.seat_all(step, added)
    if step.state.clock.round and added[0].initiative is None and not template.figures.player:
        order.roll_for(step, added)
    if template.figures.system != step.state.system and health(added[0]) and game.expects_own_figures:
        step.remind("own_figures", added[0], template.figures.title)
    return added


def require_room(step: Transaction, count: int) -> None:
    if len(step.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold {limits.COMBATANTS} combatants at most.")


def free_spots(step: Transaction, center: Point, count: int, moving: tuple[int, ...]) -> list[Point]:
    """One goes exactly where it is put; a pack takes the free squares around that."""
    require_on_the_map(center)
    taken = {each.at for each in step.combatants.values() if each.id not in moving} if count > 1 else set()
    return list(islice((spot for spot in squares_around(center) if spot not in taken), count))


def call_for_help(step: Transaction, key: str, caller: Combatant, arrival: ArrivalFigures) -> None:
    """They come on the caller's side, and off the map. Any but a bundled block or its own is for the GM to add."""
    count = step.amount(Rolled(f"{key}:arrivals", "arrivals", arrival.count, 0))
    count = min(count, limits.COMBATANTS - len(step.combatants))
    own_names = (caller.figures.title.casefold(), str(caller.template.document.get("id")).casefold())
    template = caller.template if arrival.block.casefold() in own_names else _bundled(arrival.block, step.state.system)
    round_number = max(1, step.state.clock.round) + arrival.rounds if arrival.rounds else 0
    if template is None:
        step.remind("add_by_hand", caller, arrival.block, str(count), str(round_number))
    elif count:
        added = join(step, Join(template=template, count=count, side=caller.side, arrives=round_number))
        step.events += [Arrived(each.id, round_number) for each in added]


@cache
def _bundled(block_id: str, system: System) -> Template | None:
    path = bundled_path(block_id)
    return ready_template(read_document(path), system, None) if path else None
