"""Detaching, attaching and control."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.bodies.flexbot.condition import prompt_for_riders, settle
from skyline_desktop.engine.bodies.flexbot.morph import (
    IGNORED_WOUNDS,
    controller,
    has_failed,
    heirs_of,
    morph_aftermath,
    morph_of,
    morph_status,
    pools_of,
    som_check,
    summary_of,
)
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import (
    ControlTaken,
    Reconfigured,
)
from skyline_desktop.engine.model.state import (
    BODY,
    Combatant,
    Module,
    Prompt,
)
from skyline_desktop.statblocks.figures.morph import CORE_SYSTEM_FROM
from skyline_desktop.statblocks.vocabulary import unused


def require_flexbot(combatant: Combatant) -> Combatant:
    if combatant.figures.kind != "flexbot":
        raise Refusal(f"{combatant.name} is not a flexbot.")
    return combatant


def detach(
    transaction: Transaction, morph: Combatant, positions: Sequence[int], name: str | None, most_wounds: int | None
) -> Combatant:
    """Returns the new combatant."""
    leaving = sorted(set(positions))
    staying = [position for position in range(len(morph.modules)) if position not in leaving]
    _require_detachable(transaction, morph, leaving, staying)
    survivors = [position for position, module in enumerate(morph.modules) if module.status == "functional"]
    lots = deal_wounds(morph, survivors if has_failed(morph) else leaving, morph.morph_wounds)
    if most_wounds is not None:
        lots |= deal_wounds(morph, leaving, min(most_wounds, sum(lots[position] for position in leaving)))
    dealt = [
        replace(module, wounds=module.wounds + lots.get(position, 0)) for position, module in enumerate(morph.modules)
    ]
    wounded = replace(morph, modules=tuple(dealt), morph_wounds=morph.morph_wounds - sum(lots.values()))

    titles = tuple(morph.modules[position].title for position in leaving)
    own_name = morph.modules[leaving[0]].title if len(leaving) == 1 else f"{morph.name} part"
    name = transaction.free_name(unused(own_name, transaction.names()) if name is None else name)
    rest = _in_control(transaction, settle(transaction, _only(wounded, staying)))
    # Points that the rest no longer has to its name were the leavers' to spend.
    full = {f"pool:{pool}": points.full for pool, points in pools_of(rest).items()}
    pools = {what: points for what, points in morph.spent.items() if what.startswith("pool:")}
    owed = {pool: points - full.get(pool, 0) for pool, points in pools.items() if points > full.get(pool, 0)}
    rest = transaction.put(rest, spent={what: points - owed.get(what, 0) for what, points in morph.spent.items()})
    split = replace(
        _only(wounded, leaving),
        id=transaction.new_id(),
        name=name,
        morph_wounds=0,
        spent={what: points for what, points in morph.spent.items() if what not in (*pools, IGNORED_WOUNDS)} | owed,
        effects=(),
        remote=False,
        notes="",
        delaying=False,
        held=(),
        series="",
        shown_as="",
    )
    split = _in_control(transaction, settle(transaction, split, separating=True))

    transaction.events.append(Reconfigured(morph.id, split.id, False, titles, (summary_of(split), summary_of(rest))))
    _prompt_integration(transaction, _tester(rest, split), split.modules)
    prompt_for_riders(transaction, morph, rest)
    prompt_for_riders(transaction, morph, split)
    return split


def _tester(rest: Combatant, split: Combatant) -> Combatant:
    """The Integration Test is the morph's, unless only the leavers have an ego that can make it."""
    if not controller(rest) or has_failed(rest):
        return split
    is_left_helpless = morph_status(rest) == "incapacitated" and morph_status(split) == "active"
    return split if is_left_helpless and controller(split) else rest


def _require_detachable(transaction: Transaction, morph: Combatant, leaving: list[int], staying: list[int]) -> None:
    if not leaving or BODY in leaving:
        raise Refusal("Name the modules to detach.")
    if not staying:
        raise Refusal("At least one module must stay.")
    if morph.wrecked:
        raise Refusal(f"{morph.name} is destroyed, and nothing can detach from it.")
    if not has_failed(morph):
        return
    if not transaction.state.options.surviving_modules:
        raise Refusal(f"{morph.name} is disabled, and the optional rule for surviving modules is off.")
    for position in leaving:
        if morph.modules[position].status != "functional":
            raise Refusal(
                f"{morph.name} is disabled and {morph.modules[position].title} did not survive, so it can't detach."
            )


def deal_wounds(morph: Combatant, takers: Sequence[int], wounds: int) -> dict[int, int]:
    """One at a time, in listed order, to each module whose damage accounts for more wounds than it has."""
    room = {}
    for position in takers:
        module = morph.modules[position]
        threshold = module.figures.wound_threshold
        room[position] = max(0, module.damage // threshold - module.wounds) if threshold else 0
    lots = dict.fromkeys(takers, 0)
    while wounds and (still_open := [position for position in takers if lots[position] < room[position]][:wounds]):
        rounds = min(wounds // len(still_open), *(room[position] - lots[position] for position in still_open))
        for position in still_open:
            lots[position] += rounds
        wounds -= rounds * len(still_open)
    return lots


def _only(morph: Combatant, positions: list[int]) -> Combatant:
    egos = tuple(replace(ego, module=positions.index(ego.module)) for ego in morph.egos if ego.module in positions)
    return replace(morph, modules=tuple(morph.modules[position] for position in positions), egos=egos)


def _in_control(transaction: Transaction, morph: Combatant) -> Combatant:
    """A side with no controlling ego goes to its first privileged one in a working module."""
    heir = None if controller(morph) else next(iter(heirs_of(morph)), None)
    return transaction.put(
        morph, egos=tuple(replace(ego, role="control") if ego is heir else ego for ego in morph.egos)
    )


def _prompt_integration(transaction: Transaction, tester: Combatant, moved: Sequence[Module]) -> None:
    modifier = min(module.figures.integration_modifier for module in (*tester.modules, *moved))
    transaction.prompt(Prompt(0, tester.id, "integration", "Integration Test", som_check(tester, modifier)))
    for module in moved:
        if module.damage >= module.figures.durability:
            transaction.prompt(Prompt(0, tester.id, "robotics", f"Hardware: Robotics Test for {module.title}"))


def attach(transaction: Transaction, morph: Combatant, other: Combatant) -> None:
    """Its modules go to the end of the list. The caller takes ``other`` out of the encounter."""
    if morph.id == other.id:
        raise Refusal(f"{morph.name} can't attach to itself.")
    for side in (morph, other):
        if has_failed(side):
            raise Refusal(f"{side.name} is {morph_status(side)}, and can't attach. Survivors detach first.")
    if len(morph.modules) + len(other.modules) > limits.MODULES:
        raise Refusal(f"A flexbot can have {limits.MODULES} modules at most.")
    joining = _renumbered(other.modules, morph.modules)
    if len(morph.egos) + len(other.egos) > limits.MODULES:
        raise Refusal(f"A flexbot can hold {limits.MODULES} egos at most.")
    egos = list(morph.egos)
    for ego in other.egos:
        name = unused(ego.name, {each.name.casefold() for each in egos})
        role = "privileged" if ego.role == "control" else ego.role
        egos.append(replace(ego, name=name, role=role, module=ego.module + len(morph.modules)))
    joined = replace(
        morph,
        modules=(*morph.modules, *joining),
        egos=tuple(egos),
        morph_wounds=morph.morph_wounds + other.morph_wounds,
        spent=_spent_together(morph, other),
        member=morph.member or other.member,
        absorbed=tuple(sorted({*morph.absorbed, *other.absorbed, other.member} - {"", morph.member or other.member})),
    )
    joined = _in_control(transaction, settle(transaction, joined))
    titles = tuple(module.title for module in joining)
    transaction.events.append(Reconfigured(morph.id, other.id, True, titles, (summary_of(joined),)))
    if morph_of(joined).count >= CORE_SYSTEM_FROM:
        transaction.remind("core_system", joined, str(CORE_SYSTEM_FROM))
    _prompt_integration(transaction, joined, joining)


def _spent_together(morph: Combatant, other: Combatant) -> dict[str, int]:
    """Pools add up. A weapon's ammunition is as the side that had the weapon left it."""
    spent = other.spent | morph.spent
    carried = tuple(f" ({module.title})" for module in other.modules)
    for what in spent:
        if what.startswith("pool:"):
            spent[what] = morph.spent.get(what, 0) + other.spent.get(what, 0)
        elif what.endswith(carried) and not what.endswith(tuple(f" ({each.title})" for each in morph.modules)):
            spent[what] = other.spent.get(what, 0)
    return spent


def _renumbered(joining: Sequence[Module], present: Sequence[Module]) -> list[Module]:
    """Only a title that is taken changes, to the lowest number from 2 that neither side has."""
    taken = {module.title.casefold() for module in present}
    spoken_for = taken | {module.title.casefold() for module in joining}
    renamed = []
    for module in joining:
        title = module.title
        if title.casefold() in taken:
            stem = re.sub(r" [0-9]+$", "", title)
            title = unused(stem, spoken_for | {stem.casefold()})
            spoken_for.add(title.casefold())
        renamed.append(replace(module, title=title))
    return renamed


def take_control(transaction: Transaction, morph: Combatant, name: str) -> None:
    """The ego that was in control becomes privileged."""
    heir = next((ego for ego in morph.egos if name_key(ego.name) == name_key(name)), None)
    if heir is None:
        raise Refusal(f"{morph.name} has no ego called “{name}”.")
    if heir.role != "privileged":
        raise Refusal(f"{heir.name} is {'already in control' if heir.role == 'control' else 'only a passenger'}.")
    if heir not in heirs_of(morph):
        home = morph.modules[heir.module]
        raise Refusal(f"{heir.name} can't take control from {home.title}, which is {home.status}.")
    demoted = (replace(ego, role="privileged") if ego.role == "control" else ego for ego in morph.egos)
    egos = tuple(replace(ego, role="control") if ego is heir else ego for ego in demoted)
    transaction.events.append(
        ControlTaken(morph.id, heir.name, morph_aftermath(morph, transaction.put(morph, egos=egos)))
    )
