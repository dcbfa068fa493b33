"""Detaching, attaching and control (F8 to F11)."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.flexbots.condition import changes, prompt_for_riders, settle, som_check
from skyline_desktop.engine.queries import controller, damage_of, is_out, morph_of, pools_of, status, wounds_of
from skyline_desktop.engine.state import Combatant, Module, Prompt
from skyline_desktop.engine.work import BODY, Refusal, Work, name_key
from skyline_desktop.errors import counted, listing
from skyline_desktop.statblocks.figures.morph import CORE_SYSTEM_FROM
from skyline_desktop.statblocks.vocabulary import unused


def detach(
    work: Work, morph: Combatant, positions: Sequence[int], name: str | None, most_wounds: int | None
) -> Combatant:
    """Returns the new combatant."""
    leaving = sorted(set(positions))
    staying = [position for position in range(len(morph.modules)) if position not in leaving]
    _require_detachable(work, morph, leaving, staying)
    survivors = [position for position, module in enumerate(morph.modules) if module.status == "functional"]
    lots = deal_wounds(morph, survivors if is_out(morph) else leaving, morph.morph_wounds)
    if most_wounds is not None:
        lots |= deal_wounds(morph, leaving, min(most_wounds, sum(lots[position] for position in leaving)))
    dealt = [
        replace(module, wounds=module.wounds + lots.get(position, 0)) for position, module in enumerate(morph.modules)
    ]
    wounded = replace(morph, modules=tuple(dealt), morph_wounds=morph.morph_wounds - sum(lots.values()))

    titles = listing(morph.modules[position].title for position in leaving)
    own_name = morph.modules[leaving[0]].title if len(leaving) == 1 else f"{morph.name} part"
    name = work.free_name(unused(own_name, work.names()) if name is None else name)
    rest = _in_control(work, settle(work, _only(wounded, staying)))
    # Points that the rest no longer has to its name were the leavers' to spend.
    full = {f"pool:{pool}": points.full for pool, points in pools_of(rest).items()}
    owed = {pool: points - full.get(pool, 0) for pool, points in morph.spent.items() if points > full.get(pool, 0)}
    rest = work.put(rest, spent={pool: points - owed.get(pool, 0) for pool, points in morph.spent.items()})
    split = replace(
        _only(wounded, leaving),
        id=work.new_id(),
        name=name,
        morph_wounds=0,
        spent=owed,
        effects=(),
        remote=False,
        notes="",
        delaying=False,
    )
    split = _in_control(work, settle(work, split, separating=True))

    work.note(f"{titles} {'leaves' if len(leaving) == 1 else 'leave'} {morph.name} as {name}.")
    work.note(_summary(split))
    work.note(_summary(rest))
    _prompt_integration(work, rest if controller(rest) and not is_out(rest) else split, split.modules)
    prompt_for_riders(work, morph, rest)
    prompt_for_riders(work, morph, split)
    return split


def _require_detachable(work: Work, morph: Combatant, leaving: list[int], staying: list[int]) -> None:
    if not leaving or BODY in leaving:
        raise Refusal("Name the modules to detach.")
    if not staying:
        raise Refusal("At least one module must stay.")
    if morph.wrecked:
        raise Refusal(f"{morph.name} is destroyed, and nothing can detach from it.")
    if not is_out(morph):
        return
    if not work.state.options.surviving_modules:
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


def _in_control(work: Work, morph: Combatant) -> Combatant:
    """F10: a side with no controlling ego goes to its first privileged one in a working module."""
    able = (ego for ego in morph.egos if ego.role == "privileged" and morph.modules[ego.module].status == "functional")
    heir = None if controller(morph) else next(able, None)
    return work.put(morph, egos=tuple(replace(ego, role="control") if ego is heir else ego for ego in morph.egos))


def _summary(morph: Combatant) -> str:
    figures, ego = morph_of(morph), controller(morph)
    return (
        f"{morph.name}: {damage_of(morph)} damage, {counted(wounds_of(morph), 'wound')}; DUR {figures.durability}, "
        f"WT {figures.wound_threshold or 'none'}, DR {figures.death_rating}, AV {figures.armor[0]}/{figures.armor[1]}, "
        f"{figures.size}; {status(morph)}" + (f", {ego.name} in control." if ego else ".")
    )


def _prompt_integration(work: Work, tester: Combatant, moved: Sequence[Module]) -> None:
    modifier = min(module.figures.integration_modifier for module in (*tester.modules, *moved))
    work.prompt(Prompt(0, tester.id, "integration", "Integration Test", som_check(tester, modifier)))
    for module in moved:
        if module.damage >= module.figures.durability:
            work.prompt(Prompt(0, tester.id, "robotics", f"Hardware: Robotics Test for {module.title}"))


def attach(work: Work, morph: Combatant, other: Combatant) -> None:
    """F9. The caller takes ``other`` out of the encounter."""
    if morph.id == other.id:
        raise Refusal(f"{morph.name} can't attach to itself.")
    for side in (morph, other):
        if is_out(side):
            raise Refusal(f"{side.name} is {status(side)}, and can't attach. Survivors detach first.")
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
        spent={what: morph.spent.get(what, 0) + other.spent.get(what, 0) for what in morph.spent | other.spent},
    )
    joined = _in_control(work, settle(work, joined))
    work.note(f"{other.name} joins {morph.name} as {listing(module.title for module in joining)}.")
    work.note(_summary(joined))
    if morph_of(joined).count >= CORE_SYSTEM_FROM:
        work.note(f"{CORE_SYSTEM_FROM} or more modules need a core-system cyberbrain.", "reminder")
    _prompt_integration(work, joined, joining)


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


def take_control(work: Work, morph: Combatant, name: str) -> None:
    """F10."""
    heir = next((ego for ego in morph.egos if name_key(ego.name) == name_key(name)), None)
    if heir is None:
        raise Refusal(f"{morph.name} has no ego called “{name}”.")
    if heir.role != "privileged":
        raise Refusal(f"{heir.name} is {'already in control' if heir.role == 'control' else 'only a passenger'}.")
    home = morph.modules[heir.module]
    if home.status != "functional":
        raise Refusal(f"{heir.name} can't take control from {home.title}, which is {home.status}.")
    egos = tuple(
        replace(ego, role="control" if ego is heir else "privileged" if ego.role == "control" else ego.role)
        for ego in morph.egos
    )
    work.note(" ".join([f"{heir.name} takes control of {morph.name}.", *changes(morph, work.put(morph, egos=egos))]))
