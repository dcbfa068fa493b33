"""Damage, EMP and repair (F3 to F6, F12, F13)."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from skyline_desktop.dice import Dice
from skyline_desktop.engine.arithmetic import stopped_by, work_out
from skyline_desktop.engine.blow import Blow
from skyline_desktop.engine.events import Landing, Rolled, Strike, Term
from skyline_desktop.engine.flexbots.condition import changes, prompt_for_riders, settle, som_check
from skyline_desktop.engine.queries import damage_of, is_out, morph_of, status, wounds_of
from skyline_desktop.engine.state import Combatant, Effect, Module, Prompt
from skyline_desktop.engine.work import BODY, Refusal, Work, effects_but
from skyline_desktop.errors import counted, listing
from skyline_desktop.statblocks.vocabulary import KINETIC_TYPES, divide

EMP_DICE = Dice(((3, 10),))


def require_target(target: Combatant, position: int) -> None:
    """F6."""
    if position == BODY:
        return
    module = target.modules[position]
    if module.status == "destroyed":
        raise Refusal(f"{target.name}'s {module.title} is destroyed, and can't be targeted.")
    if module.figures.swarm:
        raise Refusal(f"{target.name}'s {module.title} is a swarm, and takes no called shots.")


def hit(work: Work, target: Combatant, position: int, blow: Blow) -> None:
    figures = morph_of(target) if position == BODY else target.modules[position].figures
    terms, net = _through_armor(target, figures.armor, blow)
    wounds = net // figures.wound_threshold if figures.wound_threshold else 0
    notes = [f"{net} against WT {figures.wound_threshold}: {counted(wounds, 'wound')}."] if wounds else []
    modules = list(target.modules)
    if position == BODY:
        shares = share_out(modules, net)
        modules = [replace(module, shared=module.shared + share) for module, share in zip(modules, shares, strict=True)]
        if net and len(modules) > 1:
            notes.insert(0, f"Shared as {', '.join(map(str, shares))}.")
    else:
        modules[position] = replace(modules[position], direct=modules[position].direct + net)
    if position == BODY and len(modules) > 1:
        harmed = replace(target, modules=tuple(modules), morph_wounds=target.morph_wounds + wounds)
    else:
        modules[position] = replace(modules[position], wounds=modules[position].wounds + wounds)
        harmed = replace(target, modules=tuple(modules))
    title = target.figures.body.title if position == BODY else modules[position].title
    _land(work, target, harmed, blow, [Strike(title, terms, net)], notes)


def _through_armor(target: Combatant, armor: tuple[int, int], blow: Blow) -> tuple[tuple[Term, ...], int]:
    """F3. A machine's explosion is energy, whatever its type."""
    kinetic_types = frozenset() if blow.form == "explosion" else KINETIC_TYPES
    stopped: dict[str, int] = {}
    for value, kinetic in zip(armor, (False, True), strict=True):
        matching = {kind: amount for kind, amount in blow.damage.items() if (kind in kinetic_types) == kinetic}
        stopped |= stopped_by(0 if blow.ignores_armor else divide(value, 2) if blow.armor_piercing else value, matching)
    return work_out(target.figures.body, blow.damage, stopped)


def share_out(modules: Sequence[Module], net: int) -> list[int]:
    """F5. A bot that counts as several modules (F2) has that many shares, each with its part of the bot's damage."""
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


def emp(work: Work, target: Combatant) -> None:
    """F12."""
    if not work.state.options.emp:
        raise Refusal("The optional EMP rule is off for this encounter.")
    modules, strikes, notes = [], [], []
    for module in target.modules:
        key = f"emp:{module.title}"
        total = work.total(key, EMP_DICE)
        work.events.append(Rolled(key, f"EMP on {module.title}", str(EMP_DICE), total))
        threshold = module.figures.wound_threshold
        wounds = total // threshold if threshold else 0
        modules.append(replace(module, direct=module.direct + total, wounds=module.wounds + wounds))
        strikes.append(Strike(module.title, (Term("EMP", total, total),), total))
        if wounds:
            notes.append(f"{module.title}: {total} against WT {threshold}, {counted(wounds, 'wound')}.")
    _land(work, target, replace(target, modules=tuple(modules)), Blow({}, key="emp"), strikes, notes)


def _land(
    work: Work, before: Combatant, harmed: Combatant, blow: Blow, strikes: list[Strike], notes: list[str]
) -> None:
    after = settle(work, harmed)
    wounds = 0 if is_out(after) else wounds_of(after) - wounds_of(before)
    notes += changes(before, after)
    heirs = [
        ego.name for ego in after.egos if ego.role == "privileged" and after.modules[ego.module].status == "functional"
    ]
    if heirs and status(after) == "incapacitated" != status(before):
        notes.append(f"{listing(heirs, 'or')} can take control.")
    if wounds > 1:
        notes.append("Knocked prone.")
        knock_prone(work, after)
    work.events.append(
        Landing(
            blow.key,
            after.name,
            blow.share,
            tuple(strikes),
            damage_of(before),
            damage_of(after),
            tuple(notes),
            after.figures.player,
        )
    )
    if wounds == 1:
        work.prompt(Prompt(0, after.id, "knockdown", "SOM Check against knockdown", som_check(after)))
    elif wounds:
        fate = "passing out" if after.modules[0].figures.type == "biomorph" else "going offline"
        work.prompt(Prompt(0, after.id, "offline", f"SOM Check against {fate}", som_check(after)))
    prompt_for_riders(work, before, after)


def knock_prone(work: Work, target: Combatant) -> None:
    afflict(work, target, "prone")


def afflict(work: Work, target: Combatant, title: str) -> None:
    """A condition that lasts until the GM ends it, in place of any of that name."""
    work.put(target, effects=(*effects_but(target, title), Effect(title)))


def repair(work: Work, target: Combatant, position: int, amount: int, wounds: int) -> None:
    """F13."""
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
    after = settle(work, replace(target, modules=tuple(modules), morph_wounds=target.morph_wounds - from_morph))
    points, removed = sum(mended), from_morph + sum(cured)
    whose = target.name if position == BODY else f"{target.name}'s {modules[position].title}"
    change = f"damage {damage_of(target)} → {damage_of(after)}"
    said = [f"{whose} loses {points} damage and {counted(removed, 'wound')} ({change})."]
    if target.figures.kind == "flexbot":
        hours = max(divide(points, 5), points > 0) + 8 * removed
        said.append(f"By hand that takes {counted(int(hours), 'hour')}.")
    if any(modules[each].status == "destroyed" for each in chosen):
        said.append("What was destroyed stays destroyed.")
    work.note(" ".join(said + changes(target, after)))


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
