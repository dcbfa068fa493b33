"""What can be read off a morph and its modules."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies.base import OUT_OF_THE_FIGHT, Health
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.events import Aftermath, MorphSummary
from skyline_desktop.engine.model.state import Combatant, Module
from skyline_desktop.statblocks.figures.morph import MorphFigures, morph_figures, morph_pools
from skyline_desktop.statblocks.figures.records import EgoFigures

WOUND_PENALTY = 10
MOST_MODIFIER = 60
USUAL_APTITUDE = 15
"""Stands in for one that is not on record, so that a check has a result."""
IGNORED_WOUNDS = "ignored wounds"
"""The key in ``Combatant.spent``."""
_MOST_IGNORED = 3


def morph_of(combatant: Combatant) -> MorphFigures:
    return morph_figures([module.figures for module in combatant.modules])


def durability_of(combatant: Combatant) -> int:
    return sum([module.figures.durability for module in combatant.modules])


def damage_of(combatant: Combatant) -> int:
    return sum([module.shared + module.direct for module in combatant.modules])


def wounds_of(combatant: Combatant) -> int:
    return combatant.morph_wounds + sum([module.wounds for module in combatant.modules])


def wound_modifier(combatant: Combatant) -> int:
    """−10 for each wound but those that it ignores: one in any synthmorph, and one for each Vigor spent."""
    wounds = wounds_of(combatant)
    return -WOUND_PENALTY * max(0, wounds - _ignored_wounds(combatant)) if wounds else 0


def _ignored_wounds(combatant: Combatant) -> int:
    return min(_MOST_IGNORED, combatant.spent.get(IGNORED_WOUNDS, 0) + (not is_biomorph(combatant)))


def can_ignore_a_wound(combatant: Combatant) -> bool:
    return _ignored_wounds(combatant) < min(_MOST_IGNORED, wounds_of(combatant))


def would_fail_alone(module: Module) -> bool:
    """It works only because its damage is all shared."""
    return module.status == "functional" and module.damage >= module.figures.durability


def controller(combatant: Combatant) -> EgoFigures | None:
    return next((ego for ego in combatant.egos if ego.role == "control"), None)


def heirs_of(morph: Combatant) -> list[EgoFigures]:
    """The egos that can take control: the privileged ones in working modules."""
    return [ego for ego in morph.egos if ego.role == "privileged" and morph.modules[ego.module].status == "functional"]


def controlled_by(morph: Combatant, name: str) -> Combatant:
    """As it is for the tests of that ego, who shares control. No name is the ego in control."""
    if not name:
        return morph
    ego = next(
        (each for each in (controller(morph), *heirs_of(morph)) if each and name_key(each.name) == name_key(name)), None
    )
    if ego is None:
        raise Refusal(f"{morph.name} has no ego called “{name}” that can share control.")
    return replace(morph, egos=(replace(ego, role="control"),))


def is_biomorph(combatant: Combatant) -> bool:
    return any(module.figures.type == "biomorph" for module in combatant.modules)


def is_swarm(combatant: Combatant) -> bool:
    return bool(combatant.modules) and all(module.figures.swarm for module in combatant.modules)


def morph_status(combatant: Combatant) -> str:
    plain = combatant.figures.kind == "creature"
    if combatant.wrecked:
        return "dead" if plain else "destroyed"
    durability = durability_of(combatant)
    if durability and damage_of(combatant) >= durability:
        return "down" if plain else "disabled"
    ego = controller(combatant)
    if ego is None:
        return "active" if combatant.remote else "dormant"
    if ego.module < len(combatant.modules) and combatant.modules[ego.module].status != "functional":
        return "incapacitated"
    return "active"


def has_failed(morph: Combatant) -> bool:
    return morph_status(morph) in OUT_OF_THE_FIGHT


def pools_of(combatant: Combatant) -> dict[str, Health]:
    """Eclipse Phase pools: those of the working modules, and the controlling ego's own Flex."""
    full = morph_pools([module.figures for module in combatant.modules if module.status == "functional"])
    ego = controller(combatant)
    if ego and ego.flex:
        full["flex"] = full.get("flex", 0) + ego.flex
    return {
        pool: Health(max(0, points - combatant.spent.get(f"pool:{pool}", 0)), points) for pool, points in full.items()
    }


def som_check(morph: Combatant, modifier: int = 0) -> int | None:
    """The number to roll at or under, if an ego is in control."""
    ego = controller(morph)
    if ego is None:
        return None
    return 3 * ego.aptitudes.get("som", USUAL_APTITUDE) + max(-MOST_MODIFIER, modifier + wound_modifier(morph))


def morph_aftermath(before: Combatant, after: Combatant) -> Aftermath:
    modules = []
    if after.figures.kind == "flexbot" and not after.wrecked and len(after.modules) > 1:
        was = {module.title: module.status for module in before.modules}
        for module in after.modules:
            out_with_the_rest = module.status == "disabled" and not module.failed
            if module.status != was.get(module.title, module.status) and not out_with_the_rest:
                modules.append((module.title, module.status))
    status = "" if morph_status(after) == morph_status(before) else morph_status(after)
    heirs = tuple(ego.name for ego in heirs_of(after)) if status == "incapacitated" else ()
    return Aftermath(status, modules=tuple(modules), heirs=heirs)


def summary_of(morph: Combatant) -> MorphSummary:
    figures, ego = morph_of(morph), controller(morph)
    return MorphSummary(
        morph.id,
        damage_of(morph),
        wounds_of(morph),
        figures.durability,
        figures.wound_threshold,
        figures.death_rating,
        figures.armor,
        figures.size,
        morph_status(morph),
        ego.name if ego else "",
    )
