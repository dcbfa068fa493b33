"""Changes to components and health other than damage: tearing off, repair and healing."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.hit_points.aiming import require_standing
from skyline_desktop.engine.bodies.hit_points.components import aftermath, pool_status
from skyline_desktop.engine.bodies.hit_points.damage import light_fuses
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Healed, PartChanged
from skyline_desktop.engine.model.state import BODY, Combatant, Part
from skyline_desktop.statblocks.ability_terms import PartChange


def with_part(target: Combatant, position: int, **changes: object) -> tuple[Part, ...]:
    return (*target.parts[:position], replace(target.parts[position], **changes), *target.parts[position + 1 :])


def require_machine(combatant: Combatant) -> Combatant:
    if combatant.figures.kind != "machine":
        raise Refusal(f"{combatant.name} is not a machine, and has nothing to tear off.")
    return combatant


def tear(transaction: Transaction, target: Combatant, position: int, *, overrule: bool) -> None:
    """A torn component does not explode, and costs the pool its removal damage."""
    if not transaction.state.options.components:
        raise Refusal("Component rules are off, so nothing can be torn off.")
    if position == BODY:
        raise Refusal("The Body can't be torn off.")
    require_standing(target, position)
    figures = target.figures.parts[position]
    if not (figures.removable or overrule):
        raise Refusal(f"{target.name}'s {figures.title} can't be torn off.")
    clean = target.parts[position].hp >= figures.max_hp and target.hp > 0
    parts = with_part(target, position, torn=True, clean_tear=clean)
    after = transaction.put(target, parts=parts, hp=max(0, target.hp - figures.removal_damage))
    light_fuses(transaction, target, after)
    transaction.events.append(
        PartChanged(
            target.id,
            figures.title,
            "torn_whole" if clean else "torn",
            target.hp,
            after.hp,
            figures.removal_damage,
            aftermath=aftermath(target, after, parts_changed=True),
        )
    )


def repair(transaction: Transaction, target: Combatant, position: int, amount: int) -> None:
    """The pool regains what a component does, unless the machine is down."""
    if pool_status(target) == "dead":
        raise Refusal(f"{target.name} is dead. Set the figures by hand to bring them back.")
    if position == BODY:
        title, regained = "", min(amount, target.max_hp - target.hp)
        hp = target.hp + regained
        after = transaction.put(target, hp=hp, death_saves=(0, 0) if hp else target.death_saves)
    else:
        figures, part = target.figures.parts[position], target.parts[position]
        if part.torn:
            raise Refusal(f"{target.name}'s {figures.title} is torn off, and can't be repaired.")
        title, regained = figures.title, min(amount, figures.max_hp - part.hp)
        hp = min(target.max_hp, target.hp + regained) if target.hp else 0
        after = transaction.put(target, parts=with_part(target, position, hp=part.hp + regained), hp=hp)
    changes = aftermath(target, after, parts_changed=position != BODY)
    transaction.events.append(Healed(target.id, "health", regained, target.hp, hp, title, aftermath=changes))


def change_part(transaction: Transaction, target: Combatant, position: int, change: PartChange) -> None:
    """The pool stays as it is, and nothing explodes."""
    figures = target.figures.parts[position]
    whole = change == "restore"
    if whole:
        parts = with_part(target, position, hp=figures.max_hp, torn=False, clean_tear=False, given=False)
    else:
        parts = with_part(target, position, hp=0)
    changes = aftermath(target, transaction.put(target, parts=parts), parts_changed=True)
    transaction.events.append(
        PartChanged(target.id, figures.title, "restored" if whole else "used_up", aftermath=changes)
    )
