"""Which modules still work, and the checks that follow from harm."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.flexbot.morph import (
    damage_of,
    has_failed,
    morph_of,
)
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import (
    EffectChanged,
)
from skyline_desktop.engine.model.state import (
    Combatant,
    Effect,
    Module,
    ModuleStatus,
    Prompt,
    effects_but,
)
from skyline_desktop.statblocks.vocabulary import divide

_BLACKOUTS = ("unconscious", "offline")


def settle(transaction: Transaction, morph: Combatant, *, separating: bool = False) -> Combatant:
    """Judges each module afresh, and keeps the result."""
    is_halving = transaction.state.options.half_durability
    if is_halving or morph.modules[-1].halved:
        fitted = (_fitted(module, halved=is_halving and at > 0) for at, module in enumerate(morph.modules))
        morph = replace(morph, modules=tuple(fitted))
    figures, damage = morph_of(morph), damage_of(morph)
    alone = len(morph.modules) == 1
    wrecked = morph.wrecked or damage >= figures.death_rating or (alone and morph.modules[0].status == "destroyed")
    disabled, surviving = damage >= figures.durability, transaction.state.options.surviving_modules
    judge_all = separating or alone or (disabled and surviving)
    modules = tuple([_judged(module, judge_all, disabled, surviving, wrecked) for module in morph.modules])
    return transaction.put(morph, modules=modules, wrecked=wrecked)


def _fitted(module: Module, *, halved: bool) -> Module:
    """By the optional Durability rule, its damage halves and doubles with its Durability."""
    if halved == module.halved:
        return module
    damage, direct = (divide(points, 2) if halved else 2 * points for points in (module.damage, module.direct))
    return replace(module, halved=halved, shared=damage - direct, direct=direct)


def _judged(module: Module, judge_all: bool, morph_disabled: bool, surviving: bool, morph_wrecked: bool) -> Module:
    figures, damage = module.figures, module.damage
    judged = judge_all or module.failed or module.direct > 0
    failed = judged and damage >= figures.durability
    verdict: ModuleStatus = "functional"
    if morph_wrecked or module.status == "destroyed" or ((judged or morph_disabled) and damage >= figures.death_rating):
        verdict = "destroyed"
    elif failed or (morph_disabled and not surviving):
        verdict = "disabled"
    return (
        module
        if (verdict, failed) == (module.status, module.failed)
        else replace(module, status=verdict, failed=failed)
    )


def prompt_for_riders(transaction: Transaction, before: Combatant, after: Combatant) -> None:
    for ego in after.egos:
        if not ego.infomorph:
            continue
        if after.wrecked and not before.wrecked:
            transaction.prompt(Prompt(0, after.id, "rider_lost", f"{ego.name} is lost on 75%", 74, ego.name))
        elif has_failed(after) and not has_failed(before):
            transaction.prompt(Prompt(0, after.id, "rider_offline", f"{ego.name} goes offline on 25%", 24, ego.name))


def wake(transaction: Transaction, morph: Combatant) -> None:
    """Ends the blackout that wounds have caused. One with a cause or a time of its own runs its course."""
    ending = [each for each in morph.effects if each.title in _BLACKOUTS and each.source is None and each.round is None]
    if ending and not has_failed(morph):
        transaction.put(morph, effects=tuple(each for each in morph.effects if each not in ending))
        transaction.events += [EffectChanged(morph.id, Effect(each.title), "ended") for each in ending]


def afflict(transaction: Transaction, target: Combatant, title: str) -> None:
    """A condition that lasts until the GM ends it, in place of any of that name."""
    effect = Effect(title)
    transaction.put(target, effects=(*effects_but(target, title), effect))
    transaction.events.append(EffectChanged(target.id, effect))
