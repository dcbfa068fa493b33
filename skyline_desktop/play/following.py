"""Who the GM will want selected next."""

from collections.abc import Iterator

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.commands import Hit
from skyline_desktop.engine.model.events import AttackRolled, DamageTaken, PartChanged
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Encounter, Prompt, has_arrived
from skyline_desktop.engine.queries import distance, is_on_its_feet, is_out, part_titles
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.statblocks.vocabulary import UNTYPED

_STEPS_REMEMBERED = 60
_STEPS_TYPE_IS_KEPT = 400


def are_foes(one: Combatant, other: Combatant) -> bool:
    return (one.side == "party") != (other.side == "party")


def who_rests(state: Encounter, selected: list[Combatant]) -> list[Combatant]:
    """A player's turn selects a foe, but a recovery roll in it is the player's own."""
    acting = state.acting
    is_aiming = acting and acting.figures.player and len(selected) == 1 and are_foes(acting, selected[0])
    return [acting] if acting and is_aiming else selected


def foes_of(history: History, attacker: Combatant) -> list[Combatant]:
    """The likeliest target first: one who is on their feet, then near, then lately struck, then first in the order."""
    state = history.state
    struck = {key: age for age, key in enumerate(dict.fromkeys(_lately_struck(history)))}

    def unlikeliness(foe: Combatant) -> tuple[bool, int, int]:
        # A player's token is seldom moved before the shot is called, so only an enemy goes by the map.
        feet = None if attacker.figures.player else distance(attacker, foe)
        return not is_on_its_feet(foe, state.clock), max(feet or 0, SQUARE_FEET), struck.get(foe.id, len(struck))

    present = (each for each in map(state.combatants.__getitem__, state.order) if has_arrived(each, state.clock))
    foes = (each for each in present if are_foes(attacker, each) and not each.hidden and not is_out(each))
    return sorted(foes, key=unlikeliness)


def _lately_struck(history: History) -> Iterator[int]:
    """The first target of each step, the latest first."""
    for step in reversed(history.steps[max(0, history.cursor - _STEPS_REMEMBERED) : history.cursor]):
        for event in step.events[:8]:
            if isinstance(event, AttackRolled | DamageTaken | PartChanged) and event.target is not None:
                yield event.target
                break


def usual_type(history: History, attacker: Combatant) -> str:
    """The first type in the last attack that the GM typed one for."""
    for step in reversed(history.steps[max(0, history.cursor - _STEPS_TYPE_IS_KEPT) : history.cursor]):
        for command in step.commands:
            if isinstance(command, Hit) and command.attacker == attacker.name and not (command.area or command.save):
                kinds = [kind for kind in command.damage if kind != UNTYPED]
                if kinds:
                    return kinds[0]
    return ""


def likely_user(state: Encounter, shown: Combatant | None) -> Combatant | None:
    """The one whose turn it is acts. If that one has no actions here, as most players don't, the selected one does."""
    acting = state.acting
    return acting if acting and choices_of(state, acting) else shown


def in_focus(history: History) -> list[int]:
    """On a player's turn the GM's next move is damage to an enemy; on an enemy's, it is that enemy's attack."""
    state = history.state
    acting = state.acting
    if acting is None:
        return list(state.order[:1])
    foes = foes_of(history, acting) if acting.figures.player else []
    return [foes[0].id if foes else acting.id]


def own_death_save(state: Encounter) -> Prompt | None:
    """That of the one whose turn it is, if it is waiting."""
    turn = state.clock.turn
    return next((each for each in state.prompts if each.kind == "death_save" and each.combatant == turn), None)


def next_check(state: Encounter) -> Prompt | None:
    """On a dying character's turn, their death save. Otherwise the check that has waited longest."""
    if not state.prompts:
        return None
    return own_death_save(state) or state.prompts[0]


def is_new_turn(before: Encounter, state: Encounter) -> bool:
    now, then = state.clock, before.clock
    return now.turn is not None and (now.turn, now.round) != (then.turn, then.round)


def selection_after(before: Encounter, history: History, selected: list[int]) -> list[int]:
    """Follows a new turn or a newcomer, and lets go of whoever is gone."""
    state = history.state
    if is_new_turn(before, state):
        return in_focus(history)
    newest = next(reversed(state.combatants), None)
    if newest is not None and newest not in before.combatants:
        return [next(each for each in state.combatants if each not in before.combatants)]
    if left := [each for each in selected if each in state.combatants]:
        return left
    place = before.order.index(selected[0]) if selected else 0
    return list(state.order[place : place + 1] or state.order[-1:])


def still_standing(combatant: Combatant, aimed: list[str]) -> list[str]:
    lost = {title for title, part in zip(part_titles(combatant), combatant.parts, strict=False) if not part.is_standing}
    return [title for title in aimed if title in part_titles(combatant) and title not in lost]


def without_initiative(state: Encounter) -> list[int]:
    return [each for each in state.order if state.combatants[each].initiative is None]
