"""What can be read off a machine's components, and off one pool of health."""

from skyline_desktop.engine.bodies.base import PartStatus
from skyline_desktop.engine.model.events import NO_AFTERMATH, Aftermath
from skyline_desktop.engine.model.state import Combatant, Part
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.records import LootFigures, PartFigures


def part_status(part: Part, figures: PartFigures) -> PartStatus:
    if part.torn:
        return "torn"
    if part.hp == 0:
        return "destroyed"
    return "damaged" if part.hp < figures.max_hp else "intact"


def pool_status(combatant: Combatant) -> str:
    if combatant.hp:
        return "active"
    if not combatant.template.figures.death_saves:
        return "down"
    successes, failures = combatant.death_saves
    if failures >= 3:
        return "dead"
    return "stable" if successes >= 3 else "dying"


def is_lost(combatant: Combatant, action: ActionFigures) -> bool:
    """An action needs all of its components, or any one of them."""
    positions = combatant.template.part_positions
    standing = [combatant.parts[positions[need]].is_standing for need in action.needs if need in positions]
    return not all(standing) and not (action.needs_any and any(standing))


def lost_actions(combatant: Combatant) -> list[str]:
    """Titles of the actions lost with a component, sorted."""
    return sorted(
        [each.title for each in combatant.template.figures.actions if each.needs and is_lost(combatant, each)]
    )


def needed_for(combatant: Combatant, position: int) -> list[str]:
    """Titles of the actions that depend on the component at this position."""
    figures = combatant.figures
    return [action.title for action in figures.actions if figures.parts[position].id in action.needs]


def aftermath(before: Combatant, after: Combatant, *, parts_changed: bool) -> Aftermath:
    status = ""
    if not (before.hp and after.hp) and pool_status(after) != pool_status(before):
        status = pool_status(after)
    if not parts_changed:
        return Aftermath(status) if status else NO_AFTERMATH
    was, now = lost_actions(before), lost_actions(after)
    lost = tuple([title for title in now if title not in was])
    return Aftermath(status, lost, tuple([title for title in was if title not in now]))


def loot_chance(item: LootFigures, part: Part, figures: PartFigures) -> int:
    """Damage lowers a component's chance, and tearing it off whole raises it. The Body's stays as listed."""
    if part.hp >= figures.max_hp:
        return (item.chance + 100) // 2 if part.clean_tear else item.chance
    return 0 if item.fragile else item.chance * part.hp // figures.max_hp
