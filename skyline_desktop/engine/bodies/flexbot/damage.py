"""Damage, EMP and repair."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from skyline_desktop.engine.bodies.arithmetic import multipliers_at, stopped_by, work_out
from skyline_desktop.engine.bodies.blow import Blow
from skyline_desktop.engine.bodies.flexbot.condition import afflict, prompt_for_riders, settle, wake
from skyline_desktop.engine.bodies.flexbot.morph import (
    damage_of,
    has_failed,
    is_biomorph,
    is_swarm,
    morph_aftermath,
    morph_of,
    morph_status,
    som_check,
    wounds_of,
)
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import (
    DamageTaken,
    Healed,
    PartChanged,
    Rolled,
    Strike,
    Term,
)
from skyline_desktop.engine.model.state import (
    BODY,
    Combatant,
    Module,
    Prompt,
)
from skyline_desktop.statblocks.ability_terms import PartChange
from skyline_desktop.statblocks.vocabulary import KINETIC_TYPES, UNTYPED, divide

EMP_DICE = "3d10"
_Wounds = tuple[tuple[str, int, int, int], ...]


def require_target(target: Combatant, position: int) -> None:
    """A called shot needs a module that is there to be hit."""
    if position == BODY:
        return
    module = target.modules[position]
    if module.status == "destroyed":
        raise Refusal(f"{target.name}'s {module.title} is destroyed, and can't be targeted.")
    if module.figures.swarm:
        raise Refusal(f"{target.name}'s {module.title} is a swarm, and takes no called shots.")


def take_damage(transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
    """A hit on the morph is shared among its modules. A called shot is the module's own."""
    figures = morph_of(target) if position == BODY else target.modules[position].figures
    terms, net = _through_armor(target, position, figures.armor, blow)
    if is_swarm(target):
        terms = _against_swarm(terms, blow)
        net = sum(term.result for term in terms)
    threshold = figures.wound_threshold
    wounds = net // threshold if threshold else 0
    modules, morph_wounds, shares = list(target.modules), target.morph_wounds, []
    if position == BODY:
        shares = share_out(modules, net)
        modules = [replace(module, shared=module.shared + share) for module, share in zip(modules, shares, strict=True)]
    else:
        modules[position] = replace(modules[position], direct=modules[position].direct + net)
    if position == BODY and len(modules) > 1:
        morph_wounds += wounds
    else:
        modules[position] = replace(modules[position], wounds=modules[position].wounds + wounds)
    title = target.figures.body.title if position == BODY else modules[position].title
    return _apply(
        transaction,
        target,
        replace(target, modules=tuple(modules), morph_wounds=morph_wounds),
        blow,
        (Strike(title, terms, net),),
        (("", net, threshold, wounds),) if threshold and wounds else (),
        tuple(shares) if net and len(shares) > 1 else (),
    )


def _against_swarm(terms: tuple[Term, ...], blow: Blow) -> tuple[Term, ...]:
    """A morph that is only a swarm takes half from area and fire attacks, and 1 from anything else."""
    reduced = []
    points = 1
    for term in terms:
        if blow.form != "hit" or term.type == "fire":
            reduced.append(replace(term, result=divide(term.result, 2), then=(*term.then, (1, 2))))
        else:
            reduced.append(replace(term, result=min(points, term.result)))
            points -= reduced[-1].result
    return tuple(reduced)


def _through_armor(
    target: Combatant, position: int, armor: tuple[int, int], blow: Blow
) -> tuple[tuple[Term, ...], int]:
    """Each type meets its own armor. A machine's explosion is energy, whatever its type."""
    kinetic_types = frozenset() if blow.form == "explosion" else KINETIC_TYPES
    stopped: dict[str, int] = {}
    for own, kinetic in zip(() if blow.ignores_armor else armor, (False, True), strict=False):
        value = own + blow.armor
        matching = {kind: amount for kind, amount in blow.damage.items() if (kind in kinetic_types) == kinetic}
        stopped |= stopped_by(divide(value, 2) if blow.armor_piercing else value, matching)
    return work_out(target.figures.body, blow.damage, stopped, multipliers_at(blow, position))


def share_out(modules: Sequence[Module], net: int) -> list[int]:
    """Odd points go to the least damaged. A bot that counts as several modules has that many shares."""
    weights = [module.figures.weight for module in modules]
    each, odd = divmod(net, sum(weights))
    shares = [each * weight for weight in weights]
    so_far = [
        ((module.shared + slot) // weight, position)
        for position, (module, weight) in enumerate(zip(modules, weights, strict=True))
        for slot in range(weight)
    ]
    for _, position in sorted(so_far)[:odd]:
        shares[position] += 1
    return shares


def emp(transaction: Transaction, target: Combatant) -> DamageTaken:
    """Each module takes its own roll, past its armor. A swarm needs no optional rule for that."""
    if not (transaction.state.options.emp or is_swarm(target)):
        raise Refusal("The optional EMP rule is off for this encounter.")
    modules, strikes, wounded = [], [], []
    for module in target.modules:
        total = transaction.amount(Rolled(f"emp:{module.title}", "emp", EMP_DICE, 0, module.title), from_list=True)
        threshold = module.figures.wound_threshold
        wounds = total // threshold if threshold else 0
        modules.append(replace(module, direct=module.direct + total, wounds=module.wounds + wounds))
        strikes.append(Strike(module.title, (Term("EMP", total, total),), total))
        if threshold and wounds:
            wounded.append((module.title, total, threshold, wounds))
    harmed = replace(target, modules=tuple(modules))
    return _apply(transaction, target, harmed, Blow({}, key="emp"), tuple(strikes), tuple(wounded))


def _apply(
    transaction: Transaction,
    before: Combatant,
    harmed: Combatant,
    blow: Blow,
    strikes: tuple[Strike, ...],
    wounded: _Wounds,
    shared: tuple[int, ...] = (),
) -> DamageTaken:
    """One wound calls for a check against knockdown. Two or more knock it prone, and may put it out."""
    after = settle(transaction, harmed)
    taken = DamageTaken(
        blow.key,
        after.id,
        blow.share,
        strikes,
        damage_of(before),
        damage_of(after),
        damage_of(after) - damage_of(before),
        morph_aftermath(before, after),
        after.figures.player,
        blow.source,
        shared=shared,
        wounds=wounded,
    )
    transaction.events.append(taken)
    wounds = 0 if has_failed(after) else wounds_of(after) - wounds_of(before)
    if wounds == 1:
        transaction.prompt(Prompt(0, after.id, "knockdown", "SOM Check against knockdown", som_check(after)))
    elif wounds:
        afflict(transaction, after, "prone")
        fate = "passing out" if is_biomorph(after) else "going offline"
        transaction.prompt(Prompt(0, after.id, "offline", f"SOM Check against {fate}", som_check(after)))
    if is_biomorph(after) and _is_in_danger_of_bleeding(after) and not _is_in_danger_of_bleeding(before):
        transaction.prompt(Prompt(0, after.id, "bleeding", "SOM Check against bleeding out", som_check(after)))
    prompt_for_riders(transaction, before, after)
    return taken


def _is_in_danger_of_bleeding(biomorph: Combatant) -> bool:
    """It is wounded and past its Durability. Medichines stop the bleeding by themselves."""
    has_medichines = "medichines" in map(str.casefold, biomorph.modules[0].figures.ware)
    return morph_status(biomorph) == "down" and wounds_of(biomorph) > 0 and not has_medichines


def bleed(transaction: Transaction, target: Combatant) -> None:
    """A point for each wound, which causes no further wound."""
    first, *others = target.modules
    points = wounds_of(target)
    harmed = replace(target, modules=(replace(first, shared=first.shared + points), *others))
    strike = Strike(target.figures.body.title, (Term(UNTYPED, points, points),), points)
    _apply(transaction, target, harmed, Blow({}), (strike,), ())


def change_module(transaction: Transaction, target: Combatant, position: int, change: PartChange) -> None:
    """An ability makes a module whole, or burns it out."""
    modules = list(target.modules)
    whole = change == "restore"
    if whole:
        modules[position] = replace(modules[position], shared=0, direct=0, wounds=0, status="functional")
    else:
        modules[position] = replace(modules[position], status="destroyed")
    changes = morph_aftermath(target, settle(transaction, replace(target, modules=tuple(modules))))
    title = modules[position].title
    transaction.events.append(PartChanged(target.id, title, "restored" if whole else "used_up", aftermath=changes))


def repair(transaction: Transaction, target: Combatant, position: int, amount: int, wounds: int) -> None:
    """Point by point from the most damaged. What was destroyed stays so."""
    modules = list(target.modules)
    chosen = list(range(len(modules))) if position == BODY else [position]
    # A repair to the whole takes the morph's wounds first; one to a module takes that module's first.
    from_morph = min(wounds, target.morph_wounds) if position == BODY else 0
    cured = from_the_most([modules[each].wounds for each in chosen], wounds - from_morph)
    from_morph = min(target.morph_wounds, wounds - sum(cured))
    mended = from_the_most([modules[each].damage for each in chosen], amount)
    for each, points, own_wounds in zip(chosen, mended, cured, strict=True):
        module = modules[each]
        direct = min(points, module.direct)
        modules[each] = replace(
            module,
            direct=module.direct - direct,
            shared=module.shared - points + direct,
            wounds=module.wounds - own_wounds,
        )
    after = settle(transaction, replace(target, modules=tuple(modules), morph_wounds=target.morph_wounds - from_morph))
    points, removed = sum(mended), from_morph + sum(cured)
    hours = max(divide(points, 5), min(points, 1)) + 8 * removed
    transaction.events.append(
        Healed(
            target.id,
            "damage",
            points,
            damage_of(target),
            damage_of(after),
            "" if position == BODY else modules[position].title,
            removed,
            hours if target.figures.kind == "flexbot" else None,
            any(modules[each].status == "destroyed" for each in chosen),
            morph_aftermath(target, after),
        )
    )
    if points or removed:
        wake(transaction, after)


def from_the_most(heaps: Sequence[int], amount: int) -> list[int]:
    """What each heap gives up if ``amount`` is taken point by point from the largest, ties in listed order."""
    level = bisect_left(
        range(max(heaps) + 1), True, key=lambda top: sum(max(0, heap - top) for heap in heaps) <= amount
    )
    taken = [max(0, heap - level) for heap in heaps]
    odd = amount - sum(taken) if level else 0
    for position in [position for position, heap in enumerate(heaps) if heap >= level][:odd]:
        taken[position] += 1
    return taken
