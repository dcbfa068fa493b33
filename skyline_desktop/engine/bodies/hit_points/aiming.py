"""Which component a hit can reach."""

from skyline_desktop.engine.bodies.arithmetic import accepts
from skyline_desktop.engine.bodies.blow import Aim
from skyline_desktop.engine.bodies.hit_points.components import part_status
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.events import Obstructed
from skyline_desktop.engine.model.geometry import in_arc
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.statblocks.vocabulary import UNTYPED


def route(transaction: Transaction, target: Combatant, position: int, aim: Aim) -> int:
    """A hit on a covered component strikes its cover, and one that can't reach it otherwise strikes the Body."""
    if position == BODY:
        return BODY
    if not transaction.state.options.components:
        transaction.remind("components_off")
        return BODY
    require_standing(target, position)
    passed = set()
    while position in aim.shielded and position not in passed:
        passed.add(position)
        title, cover = target.figures.parts[position].title, standing_cover(target, position)[0]
        transaction.events.append(
            Obstructed(target.id, title, cover=target.figures.parts[cover].title, overruled=aim.overrule)
        )
        if aim.overrule:
            break
        position = cover
    return position if _reaches(transaction, target, position, aim) else BODY


def standing_cover(target: Combatant, position: int) -> list[int]:
    """Positions of the components that still cover this one."""
    cover, positions = target.figures.parts[position].cover, target.template.part_positions
    listed = [positions[each] for each in cover.parts if each in positions] if cover else []
    return [each for each in listed if each != position and target.parts[each].is_standing]


def require_standing(target: Combatant, position: int) -> None:
    part, figures = target.parts[position], target.figures.parts[position]
    if not part.is_standing:
        raise Refusal(f"{target.name}'s {figures.title} is {part_status(part, figures)}, and can't be targeted.")


def _reaches(transaction: Transaction, target: Combatant, position: int, aim: Aim) -> bool:
    part = target.figures.parts[position]
    wrong_type = bool(part.accepts) and not any(accepts(part, kind) for kind in aim.types)
    if part.accepts and UNTYPED in aim.types:
        transaction.remind("untyped_passes", target, part.title, *part.accepts)
    wrong_side = False
    if part.arc:
        if aim.origin is None or target.at is None or target.facing is None or aim.origin == target.at:
            transaction.remind("arc_unknown", target, part.title, part.arc[0], str(part.arc[1]))
        else:
            wrong_side = not in_arc(target.at, target.facing, part.arc, aim.origin)
    if not (wrong_type or wrong_side):
        return True
    types, arc = part.accepts if wrong_type else (), part.arc if wrong_side else None
    transaction.events.append(Obstructed(target.id, part.title, types, arc, overruled=aim.overrule))
    return aim.overrule
