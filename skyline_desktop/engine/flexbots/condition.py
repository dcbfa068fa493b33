"""Which modules still work, and the checks that follow from harm (F4, F7, F10, F11)."""

from msgspec.structs import replace

from skyline_desktop.engine.queries import controller, damage_of, is_out, morph_of, status, wounds_of
from skyline_desktop.engine.state import Combatant, Module, ModuleStatus, Prompt
from skyline_desktop.engine.work import Work

WOUND_PENALTY = 10


def settle(work: Work, morph: Combatant, *, separating: bool = False) -> Combatant:
    """Judges each module afresh, and keeps the result."""
    figures, damage = morph_of(morph), damage_of(morph)
    alone = len(morph.modules) == 1
    wrecked = morph.wrecked or damage >= figures.death_rating or (alone and morph.modules[0].status == "destroyed")
    disabled, surviving = damage >= figures.durability, work.state.options.surviving_modules
    judge_all = separating or alone or (disabled and surviving)
    modules = tuple([_judged(module, judge_all, disabled, surviving, wrecked) for module in morph.modules])
    return work.put(morph, modules=modules, wrecked=wrecked)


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


def changes(before: Combatant, after: Combatant) -> list[str]:
    """Changes of status, in words."""
    said = []
    if after.figures.kind == "flexbot" and not after.wrecked and len(after.modules) > 1:
        was = {module.title: module.status for module in before.modules}
        for module in after.modules:
            out_with_the_rest = module.status == "disabled" and not module.failed
            if module.status != was.get(module.title, module.status) and not out_with_the_rest:
                said.append(
                    f"{module.title} {'works again' if module.status == 'functional' else 'is ' + module.status}."
                )
    if status(after) != status(before):
        said.append(f"{after.name} is {status(after)}.")
    return said


def som_check(morph: Combatant, modifier: int = 0) -> int | None:
    """The number to roll at or under, if the controlling ego's Somatics is known."""
    ego = controller(morph)
    if ego is None or "som" not in ego.aptitudes:
        return None
    return 3 * ego.aptitudes["som"] + modifier - WOUND_PENALTY * wounds_of(morph)


def prompt_for_riders(work: Work, before: Combatant, after: Combatant) -> None:
    for ego in after.egos:
        if not ego.infomorph:
            continue
        if after.wrecked and not before.wrecked:
            work.prompt(Prompt(0, after.id, "rider_lost", f"{ego.name} is lost on 75%", 74, ego.name))
        elif is_out(after) and not is_out(before):
            work.prompt(Prompt(0, after.id, "rider_offline", f"{ego.name} goes offline on 25%", 24, ego.name))
