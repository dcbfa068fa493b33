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
from skyline_desktop.engine.rules.roster.carrying import OF_ITS_PLACE, fingerprints, refitted, unharmed, with_harms
from skyline_desktop.engine.rules.roster.spawn import ready_template
from skyline_desktop.engine.rules.roster.systems import in_system
from skyline_desktop.engine.rules.turns import clock, order
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.vocabulary import unused


def muster(step: Transaction, command: Muster) -> str:
    is_first = not any(each.member in command.members for each in step.combatants.values())
    for member, coming in command.members.items():
        here = [each for each in step.combatants.values() if each.member == member]
        bodies, prints, came = coming, fingerprints(coming), step.state.mustered.get(member)
        if came and came.sheet == prints.sheet:
            # Only its harm is news, so what was changed on its sheet while preparing this fight stays.
            bodies = with_harms([unharmed(each) for each in here], coming)
        for body, was in zip_longest(bodies, here):
            if body is None:
                clock.leave(step, was.id)
            else:
                _bring(step, replace(_for_this_game(step, body), member=member), was)
        # One that has become part of another is not absent, and comes back if that is undone.
        others = {key: value for key, value in step.state.mustered.items() if key != member}
        step.change(mustered=others | {member: prints} if bodies else others)
    clock.pass_vacant_turn(step)
    return "Add the party" if is_first else "Bring the party up to date"


def _for_this_game(step: Transaction, body: Combatant) -> Combatant:
    """Figures that were all set by hand have no counterpart in another game, and stay."""
    if body.figures.system == step.state.system:
        return body
    changed = in_system(body, ready_template(body.template.document, step.state.system, body.figures.variant))
    return body if health(body) and not health(changed) else changed


def _bring(step: Transaction, body: Combatant, was: Combatant | None) -> None:
    name = unused(body.name, step.names() - ({name_key(was.name)} if was else set()))
    if was:
        brought = step.put(replace(body, name=name, **{field: getattr(was, field) for field in OF_ITS_PLACE}))
    else:
        require_room(step, 1)
        brought = step.put(replace(body, id=step.new_id(), name=name))
        order.seat(step, order.set_score(step, brought, game_of(step.state.system).fixed_initiative(brought)))
    # This encounter may have other optional rules than the last.
    body_of(brought).settle(step, step.combatants[brought.id])


def enlist(step: Transaction, command: Enlist) -> str:
    for key, member in command.members.items():
        step.put(step.find(ById(key)), member=member)
    for member in dict.fromkeys(command.members.values()):
        bodies = [unharmed(each) for each in step.combatants.values() if each.member == member]
        step.change(mustered=step.state.mustered | {member: fingerprints(bodies)})
    return "Save the party"


def refit(step: Transaction, command: Refit) -> str:
    """It takes the new stat block's title only if that has changed."""
    target = step.find(command.target)
    document = as_document(command.block, "The stat block")
    template = ready_template(document, target.figures.system, target.figures.variant)
    name, title = target.name, template.figures.title
    if title != target.figures.title:
        name = title if name_key(title) == name_key(name) else step.free_name(title)
    changed = step.put(refitted(target, template), name=name, other_systems={})
    body_of(changed).settle(step, changed)
    return f"Change {name}'s sheet"
