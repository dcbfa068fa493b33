"""Changing an encounter's system."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import ChangeSystem
from skyline_desktop.engine.model.state import Combatant, Template
from skyline_desktop.engine.rules.roster.spawn import fresh, ready_template
from skyline_desktop.engine.rules.turns import order
from skyline_desktop.statblocks.figures.abilities import ActionFigures

_OF_ITS_BODY = ("template", "hp", "parts", "modules", "morph_wounds", "wrecked", "egos", "stat_pools")


def change_system(transaction: Transaction, command: ChangeSystem) -> str:
    """Everyone takes that system's figures, harmed by the same share. Changing back restores the old ones."""
    was, game = game_of(transaction.state.system), game_of(command.system)
    if game is was:
        raise Refusal(f"The encounter is in {game.title} already.")
    transaction.change(system=command.system, prompts=(), offers=())
    templates: dict[int, Template] = {}
    movers = []
    for combatant in list(transaction.combatants.values()):
        old = combatant.template
        if id(old) not in templates:
            templates[id(old)] = ready_template(old.document, command.system, old.figures.variant)
        changed = in_system(combatant, templates[id(old)])
        fixed = game.fixed_initiative(changed)
        if fixed is not None or was.fixed_initiative(combatant) is not None:
            earlier = combatant.other_systems.get(changed.figures.system)
            changed = replace(changed, initiative=earlier.initiative if earlier and fixed is None else fixed)
            movers.append(changed)
        transaction.put(changed)
    for holder in [each for each in transaction.combatants.values() if each.held]:
        transaction.put(holder, held=tuple(_as_its_machine_has_it(transaction, weapon) for weapon in holder.held))
    order.seat_all(transaction, movers, keep_turn=True)
    return f"Change to {game.title}"


def _as_its_machine_has_it(transaction: Transaction, held: ActionFigures) -> ActionFigures:
    """A torn-off weapon takes the new figures too, while its machine is in the encounter."""
    for machine in transaction.combatants.values():
        for part in machine.figures.parts:
            if part.weapon and held.id == f"{machine.id}/{part.id}":
                return replace(part.weapon, id=held.id, title=held.title, uses=held.uses)
    return held


def in_system(combatant: Combatant, template: Template) -> Combatant:
    system = template.figures.system
    if system == combatant.figures.system:
        return combatant
    earlier = combatant.other_systems.get(system)
    if earlier and _harm_of(_carried(earlier, combatant.template)) == _harm_of(combatant):
        body = earlier
    else:
        body = _carried(combatant, earlier.template if earlier else template)
    parts = tuple(replace(part, revealed=now.revealed) for part, now in zip(body.parts, combatant.parts, strict=True))
    others = combatant.other_systems | {combatant.figures.system: replace(combatant, other_systems={})}
    return replace(
        combatant, **{name: getattr(body, name) for name in _OF_ITS_BODY} | {"parts": parts}, other_systems=others
    )


def _carried(old: Combatant, template: Template) -> Combatant:
    new = fresh(template, old.id, old.name)
    return body_of(new).carried_over(old, body_of(old).health(old), new)


def _harm_of(combatant: Combatant) -> object:
    """Its harm, to tell whether it has changed since."""
    parts = [(part.hp, part.torn) for part in combatant.parts]
    return combatant.hp, parts, combatant.stat_pools, [module.damage for module in combatant.modules]
