"""A campaign's members in an encounter, and changes to a character's stat block."""

from itertools import zip_longest

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import ById, Enlist, Muster, Refit
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import health
from skyline_desktop.engine.rules.roster.arrivals import require_room
from skyline_desktop.engine.rules.roster.carrying import (
    OF_ITS_PLACE,
    as_member,
    fingerprints,
    refitted,
    unharmed,
    with_harms,
)
from skyline_desktop.engine.rules.roster.spawn import ready_template
from skyline_desktop.engine.rules.roster.systems import in_system
from skyline_desktop.engine.rules.turns import clock, order
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.vocabulary import unused


def muster(transaction: Transaction, command: Muster) -> str:
    is_first = not any(each.member in command.members for each in transaction.combatants.values())
    for member, coming in command.members.items():
        here = [each for each in transaction.combatants.values() if each.member == member]
        bodies, prints, came = coming, fingerprints(coming), transaction.state.mustered.get(member)
        if came and came.sheet == prints.sheet:
            # Only its harm is news, so what was changed on its sheet while preparing this fight stays.
            bodies = with_harms([unharmed(each) for each in here], coming)
        for body, was in zip_longest(bodies, here):
            if body is None:
                clock.leave(transaction, was.id)
            else:
                _bring(transaction, as_member(_for_this_game(transaction, body), member), was)
        # One that has become part of another is not absent, and comes back if that is undone.
        others = {key: value for key, value in transaction.state.mustered.items() if key != member}
        transaction.change(mustered=others | {member: prints} if bodies else others)
    clock.pass_vacant_turn(transaction)
    return "Add the party" if is_first else "Bring the party up to date"


def _for_this_game(transaction: Transaction, body: Combatant) -> Combatant:
    """Figures that were all set by hand have no counterpart in another game, and stay."""
    if body.figures.system == transaction.state.system:
        return body
    changed = in_system(body, ready_template(body.template.document, transaction.state.system, body.figures.variant))
    return body if health(body) and not health(changed) else changed


def _bring(transaction: Transaction, body: Combatant, was: Combatant | None) -> None:
    name = unused(body.name, transaction.names() - ({name_key(was.name)} if was else set()))
    if was:
        brought = transaction.put(replace(body, name=name, **{field: getattr(was, field) for field in OF_ITS_PLACE}))
    else:
        require_room(transaction, 1)
        brought = transaction.put(replace(body, id=transaction.new_id(), name=name))
        order.seat(
            transaction,
            order.set_score(transaction, brought, game_of(transaction.state.system).fixed_initiative(brought)),
        )
    # This encounter may have other optional rules than the last.
    body_of(brought).settle(transaction, transaction.combatants[brought.id])


def enlist(transaction: Transaction, command: Enlist) -> str:
    for key, member in command.members.items():
        transaction.put(as_member(transaction.find(ById(key)), member))
    for member in dict.fromkeys(command.members.values()):
        bodies = [unharmed(each) for each in transaction.combatants.values() if each.member == member]
        transaction.change(mustered=transaction.state.mustered | {member: fingerprints(bodies)})
    return "Save the party"


def refit(transaction: Transaction, command: Refit) -> str:
    """It takes the new stat block's title only if that has changed."""
    target = transaction.find(command.target)
    document = as_document(command.block, "The stat block")
    template = ready_template(document, target.figures.system, target.figures.variant)
    name, title = target.name, template.figures.title
    if title != target.figures.title:
        name = title if name_key(title) == name_key(name) else transaction.free_name(title)
    changed = transaction.put(refitted(target, template), name=name, other_systems={})
    body_of(changed).settle(transaction, changed)
    return f"Change {name}'s sheet"
