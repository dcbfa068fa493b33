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


def as_join(transaction: Transaction, command: Add) -> Join:
    if isinstance(command, Join):
        return command
    require_room(transaction, within(command.count, "The count", 1, limits.COMBATANTS))
    fields = structs.asdict(command)
    fields.update(block=None, modules=(), egos=None)
    return Join(**fields, template=template_for(transaction, command))


def template_for(transaction: Transaction, command: Add) -> Template:
    """The same stat block is stored once, however often it is added."""
    template = ready_template(
        quick_document(command, transaction.state.system), transaction.state.system, command.variant
    )
    return next((each.template for each in transaction.combatants.values() if each.template == template), template)


def join(transaction: Transaction, command: Join) -> list[Combatant]:
    template, count, game = command.template, command.count, game_of(transaction.state.system)
    require_room(transaction, count)
    series = tidy_name((command.name or "").strip() or template.figures.title, "a name")
    if command.name is not None and count == 1:
        series, names = "", [transaction.free_name(command.name)]
    elif template.figures.player and count == 1 and series.casefold() not in transaction.names():
        series, names = "", [series]
    else:
        names = numbered(transaction, series, count)
    spots = free_spots(transaction, command.at, count, ()) if command.at else [None] * count
    added = []
    for name, spot in zip(names, spots, strict=True):
        combatant = fresh(template, transaction.new_id(), name)
        combatant = transaction.put(
            combatant,
            at=spot,
            facing=None if command.facing is None else command.facing % 360,
            side=command.side or combatant.side,
            group=tidy_name(command.group, "a group's name", least=0),
            hidden=command.hidden,
            arrives=within(command.arrives, "The round of arrival"),
            series=series,
        )
        if transaction.state.options.half_durability:
            body_of(combatant).settle(transaction, combatant)
            combatant = transaction.combatants[combatant.id]
        score = game.fixed_initiative(combatant)
        if command.initiative is not None:
            score = within(command.initiative, "Initiative", -1000, 1000)
        added.append(order.set_score(transaction, combatant, score))
    order.seat_all(transaction, added)
    if transaction.state.clock.round and added[0].initiative is None and not template.figures.player:
        order.roll_for(transaction, added)
    if template.figures.system != transaction.state.system and health(added[0]) and game.expects_own_figures:
        transaction.remind("own_figures", added[0], template.figures.title)
    return added


def require_room(transaction: Transaction, count: int) -> None:
    if len(transaction.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"An encounter can hold {limits.COMBATANTS} combatants at most.")


def free_spots(transaction: Transaction, center: Point, count: int, moving: tuple[int, ...]) -> list[Point]:
    """One goes exactly where it is put; a pack takes the free squares around that."""
    require_on_the_map(center)
    taken = {each.at for each in transaction.combatants.values() if each.id not in moving} if count > 1 else set()
    return list(islice((spot for spot in squares_around(center) if spot not in taken), count))


def call_for_help(transaction: Transaction, key: str, caller: Combatant, arrival: ArrivalFigures) -> None:
    """They come on the caller's side, and off the map. Any but a bundled block or its own is for the GM to add."""
    count = transaction.amount(Rolled(f"{key}:arrivals", "arrivals", arrival.count, 0))
    count = min(count, limits.COMBATANTS - len(transaction.combatants))
    own_names = (caller.figures.title.casefold(), str(caller.template.document.get("id")).casefold())
    template = (
        caller.template if arrival.block.casefold() in own_names else _bundled(arrival.block, transaction.state.system)
    )
    round_number = max(1, transaction.state.clock.round) + arrival.rounds if arrival.rounds else 0
    if template is None:
        transaction.remind("add_by_hand", caller, arrival.block, str(count), str(round_number))
    elif count:
        added = join(transaction, Join(template=template, count=count, side=caller.side, arrives=round_number))
        transaction.events += [Arrived(each.id, round_number) for each in added]


@cache
def _bundled(block_id: str, system: System) -> Template | None:
    path = bundled_path(block_id)
    return ready_template(read_document(path), system, None) if path else None
