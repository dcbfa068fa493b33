"""What can be read off a combatant. Displays ask here and work nothing out themselves."""

from string import ascii_uppercase
from typing import Literal, NamedTuple

from skyline_desktop.engine.state import Clock, Combatant, Effect, Module, Part
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.morph import MorphFigures, morph_figures, morph_pools
from skyline_desktop.statblocks.figures.records import ActionFigures, EgoFigures, LootFigures, PartFigures

PartStatus = Literal["intact", "damaged", "destroyed", "torn"]
BODY_KEY = "B"
NEXT_TURN_KEY = "N"
OUT_OF_THE_FIGHT = frozenset({"down", "dead", "disabled", "destroyed"})


class Health(NamedTuple):
    """What is left of what, however the combatant counts harm."""

    left: int
    full: int


def part_status(part: Part, figures: PartFigures) -> PartStatus:
    if part.torn:
        return "torn"
    return "destroyed" if part.hp == 0 else "damaged" if part.hp < figures.max_hp else "intact"


def is_standing(part: Part) -> bool:
    return part.hp > 0 and not part.torn


def morph_of(combatant: Combatant) -> MorphFigures:
    return morph_figures([module.figures for module in combatant.modules])


def damage_of(combatant: Combatant) -> int:
    return sum(module.shared + module.direct for module in combatant.modules)


def wounds_of(combatant: Combatant) -> int:
    return combatant.morph_wounds + sum(module.wounds for module in combatant.modules)


def would_fail_alone(module: Module) -> bool:
    """F7: it works only because its damage is all shared."""
    return module.status == "functional" and module.damage >= module.figures.durability


def controller(combatant: Combatant) -> EgoFigures | None:
    return next((ego for ego in combatant.egos if ego.role == "control"), None)


def health(combatant: Combatant) -> Health | None:
    figures = combatant.template.figures
    match figures.health:
        case "pool":
            return Health(combatant.hp, figures.body.max_hp)
        case "stat_pools":
            return Health(sum(combatant.stat_pools.values()), sum(figures.stat_pools.values()))
        case "wounds":
            durability = sum(module.figures.durability for module in combatant.modules)
            return Health(max(0, durability - damage_of(combatant)), durability)
    return None


def status(combatant: Combatant) -> str:
    """``active`` or ``down``; a flexbot's five; the Cypher damage track; ``dying``, ``stable`` or ``dead``."""
    figures = combatant.template.figures
    match figures.health:
        case "pool":
            if combatant.hp:
                return "active"
            if not (figures.player and figures.system == "5e"):
                return "down"
            successes, failures = combatant.death_saves
            return "dead" if failures >= 3 else "stable" if successes >= 3 else "dying"
        case "stat_pools":
            empty = sum(not points for points in combatant.stat_pools.values())
            return (
                "dead" if empty == len(combatant.stat_pools) else ("active", "impaired", "debilitated")[min(empty, 2)]
            )
        case "wounds":
            return _morph_status(combatant)
    return "active"


def _morph_status(combatant: Combatant) -> str:
    plain = combatant.figures.kind == "creature"
    if combatant.wrecked:
        return "dead" if plain else "destroyed"
    durability = sum(module.figures.durability for module in combatant.modules)
    if durability and damage_of(combatant) >= durability:
        return "down" if plain else "disabled"
    ego = controller(combatant)
    if ego is None:
        return "active" if combatant.remote else "dormant"
    if ego.module < len(combatant.modules) and combatant.modules[ego.module].status != "functional":
        return "incapacitated"
    return "active"


def is_out(combatant: Combatant) -> bool:
    return status(combatant) in OUT_OF_THE_FIGHT


def vague_health(combatant: Combatant) -> tuple[str, int]:
    """What players may know: a word, and the quarters of a bar (0 to 4) to go with it."""
    left, full = health(combatant) or (1, 1)
    if is_out(combatant) or not left:
        return "down", 0
    if left >= full:
        return "unharmed", 4
    return ("scratched", 3) if 2 * left > full else ("damaged", 2) if 4 * left > full else ("failing", 1)


def part_titles(combatant: Combatant) -> list[str]:
    """Its components or modules."""
    if combatant.figures.kind == "flexbot":
        return [module.title for module in combatant.modules]
    return [part.title for part in combatant.figures.parts]


def aim_keys(combatant: Combatant) -> dict[str, str]:
    """The letter that aims at each part: an initial where one is free. Past 24 parts, the rest have none."""
    free = [letter for letter in ascii_uppercase if letter not in (BODY_KEY, NEXT_TURN_KEY)]
    titles = part_titles(combatant)
    keys: dict[str, str] = {}
    # Every part gets a try at its first letter before any settles for another.
    for first_letter_only in (True, False):
        for title in titles:
            choices = (
                title[:1] if first_letter_only else "".join(word[0] for word in title.split()) + title + ascii_uppercase
            )
            letter = None if title in keys else next((each for each in choices.upper() if each in free), None)
            if letter:
                keys[title] = letter
                free.remove(letter)
    return keys


def lacks_parts(combatant: Combatant, action: ActionFigures) -> bool:
    """M8."""
    standing = [is_standing(combatant.parts[position]) for position in action.needs]
    return not all(standing) and not (action.needs_any and any(standing))


def missing_for(combatant: Combatant, action: ActionFigures) -> str:
    """M8: the components that keep an action from being used, in words; empty if it can be."""
    if not lacks_parts(combatant, action):
        return ""
    lost = [position for position in action.needs if not is_standing(combatant.parts[position])]
    return listing((combatant.figures.parts[position].title for position in lost), "or" if action.needs_any else "and")


def unavailable(combatant: Combatant) -> list[str]:
    """Titles of the actions lost with a component, sorted."""
    return sorted(
        action.title for action in combatant.figures.actions if action.needs and lacks_parts(combatant, action)
    )


def needed_for(combatant: Combatant, position: int) -> list[str]:
    """Titles of the actions that depend on the component at this position."""
    return [action.title for action in combatant.figures.actions if position in action.needs]


def loot_chance(item: LootFigures, part: Part, figures: PartFigures) -> int:
    """M13, for a component's loot. The Body's keeps its listed chance."""
    if part.hp >= figures.max_hp:
        return (item.chance + 100) // 2 if part.clean_tear else item.chance
    return 0 if item.fragile else item.chance * part.hp // figures.max_hp


def pools_of(combatant: Combatant) -> dict[str, Health]:
    """Eclipse Phase pools: those of the working modules, and the controlling ego's own Flex."""
    full = morph_pools([module.figures for module in combatant.modules if module.status == "functional"])
    ego = controller(combatant)
    if ego and ego.flex:
        full["flex"] = full.get("flex", 0) + ego.flex
    return {
        pool: Health(max(0, points - combatant.spent.get(f"pool:{pool}", 0)), points) for pool, points in full.items()
    }


def initiative_of(combatant: Combatant) -> int | None:
    """F4: each wound takes 1 off."""
    if combatant.initiative is None or not combatant.modules:
        return combatant.initiative
    return combatant.initiative - wounds_of(combatant)


def has_arrived(combatant: Combatant, clock: Clock) -> bool:
    return combatant.arrives <= max(1, clock.round)


def takes_turns(combatant: Combatant, clock: Clock) -> bool:
    """Players keep their turns while down, to make their saves."""
    out = status(combatant) in ("dead", "destroyed") if combatant.figures.player else is_out(combatant)
    return has_arrived(combatant, clock) and not out


def active_effects(combatant: Combatant, clock: Clock) -> tuple[Effect, ...]:
    return tuple(effect for effect in combatant.effects if not _has_ended(effect, clock))


def _has_ended(effect: Effect, clock: Clock) -> bool:
    if effect.round is None or clock.round != effect.round:
        return effect.round is not None and clock.round > effect.round
    return effect.turn_of in clock.acted or (
        effect.edge == "start" and effect.turn_of is not None and effect.turn_of == clock.turn
    )
