"""What a combatant can do, and why it can't."""

from collections.abc import Iterator
from typing import NamedTuple

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.queries import has_part, is_able, part_title, part_titles, status
from skyline_desktop.engine.rules.effects.effective import first_cause, has_needs
from skyline_desktop.engine.rules.effects.requirements import Situation, first_unmet
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.ability_terms import TriggerKind
from skyline_desktop.statblocks.figures.abilities import ActionFigures, RequirementFigures
from skyline_desktop.statblocks.vocabulary import unused


class Choice(NamedTuple):
    """Something that a combatant can do. Each of the three causes is empty, or says why it can't just now."""

    title: str
    figures: ActionFigures
    lost: str = ""
    spent: str = ""
    unmet: str = ""
    uses_left: int | None = None
    ammo_left: int | None = None

    @property
    def obstacle(self) -> str:
        return self.lost or self.spent or self.unmet


def choices_of(state: Encounter, combatant: Combatant) -> list[Choice]:
    return [_choice(state, combatant, *each) for each in _listed(combatant)]


def choices_of_kind(state: Encounter, combatant: Combatant, kind: str) -> Iterator[Choice]:
    return (_choice(state, combatant, *each) for each in _listed(combatant) if each[1].kind == kind)


def find_choice(state: Encounter, combatant: Combatant, title: str) -> Choice:
    for action in combatant.template.figures.actions:
        if action.title == title:
            return _choice(state, combatant, title, action, "")
    listed = _listed(combatant)
    found = next((each for each in listed if each[0] == title), None)
    found = found or next((each for each in listed if name_key(each[0]) == name_key(title)), None)
    if found is None:
        raise Refusal(f"{combatant.name} has no action called “{title}”.")
    return _choice(state, combatant, *found)


def choice_by_id(state: Encounter, combatant: Combatant, action_id: str) -> Choice | None:
    """None for a broken link, as when a variant has removed the action."""
    action = combatant.template.actions_by_id.get(action_id)
    return _choice(state, combatant, action.title, action, "") if action else None


def ready_for(state: Encounter, combatant: Combatant, kind: TriggerKind) -> list[Choice]:
    """Its abilities with that trigger that are neither lost nor spent, and that it is in a state to use."""
    triggered = combatant.template.triggered.get(kind)
    if not triggered or not (is_able(combatant) or kind == "down"):
        return []
    choices = [_choice(state, combatant, each.title, each, "") for each in triggered]
    return [each for each in choices if not each.obstacle and (kind == "down" or not inability(state, combatant, each))]


def why_it_cannot_act(state: Encounter, combatant: Combatant) -> str:
    """The status or the condition that leaves it no action; empty if none does."""
    if not is_able(combatant):
        return status(combatant)
    return first_cause(state, combatant, "no_actions") if combatant.effects or combatant.template.passives else ""


def inability(state: Encounter, combatant: Combatant, choice: Choice) -> str:
    """The status or the condition that keeps it from this; empty if none does. A trait needs no action."""
    if choice.figures.kind == "trait" and is_able(combatant):
        return ""
    cause = why_it_cannot_act(state, combatant)
    return cause or (first_cause(state, combatant, "no_reactions") if choice.figures.kind == "reaction" else "")


def legendary_left(state: Encounter, combatant: Combatant) -> int:
    """As its own turn starts, what is on offer is still what the round before left it."""
    if state.clock.turn == combatant.id:
        for offer in state.offers:
            if (offer.combatant, offer.kind) == (combatant.id, "legendary"):
                return offer.points
    return max(0, combatant.figures.legendary_actions - combatant.spent.get("legendary", 0))


def cooldown_key(action: ActionFigures) -> str:
    return (action.cooldown and action.cooldown.group) or action.title


def _listed(combatant: Combatant) -> list[tuple[str, ActionFigures, str]]:
    """Each action with its title and, for a module's weapon, why that module is of no use."""
    listed = [(action.title, action, "") for action in (*combatant.template.figures.actions, *combatant.held)]
    if not combatant.modules:
        return listed
    taken = {title.casefold() for title, _, _ in listed}
    for module in combatant.modules:
        where = f" ({module.title})" if part_titles(combatant) else ""
        lost = "" if module.status == "functional" else f"{module.title} is {module.status}"
        for weapon in module.figures.weapons:
            listed.append((unused(weapon.title + where, taken), weapon, lost))
            taken.add(listed[-1][0].casefold())
    return listed


def _choice(
    state: Encounter, combatant: Combatant, title: str, action: ActionFigures, lost: str, depth: int = 0
) -> Choice:
    if action.needs and not has_needs(combatant, action):
        gone = [part_title(combatant, need) for need in action.needs if not has_part(combatant, need)]
        lost = f"needs {listing(gone, 'or' if action.needs_any else 'and')}"
    uses = 1 if action.recharge else action.uses
    left = None if uses is None else max(0, uses - combatant.spent.get(f"action:{title}", 0))
    ammo = max(0, action.ammo - combatant.spent.get(f"ammo:{title}", 0)) if action.ammo else None
    unmet = ""
    if action.only_if and (requirement := first_unmet(action.only_if, Situation(state, combatant))):
        unmet = requirement_words(requirement, combatant)
    if action.sequence and not depth and not _has_a_usable_action(state, combatant, action):
        unmet = "none of its attacks can be used"
    return Choice(title, action, lost, _why_spent(state, combatant, action, left, ammo), unmet, left, ammo)


def _has_a_usable_action(state: Encounter, combatant: Combatant, action: ActionFigures) -> bool:
    for entry in action.sequence:
        for each in map(combatant.template.actions_by_id.get, entry.actions):
            if each and not _choice(state, combatant, each.title, each, "", 1).obstacle:
                return True
    return False


def _why_spent(
    state: Encounter, combatant: Combatant, action: ActionFigures, left: int | None, ammo: int | None
) -> str:
    if left == 0:
        return "recharging" if action.recharge else "no uses left"
    if ammo == 0:
        return "out of ammunition"
    if action.cooldown and combatant.cooldowns.get(cooldown_key(action), -1) >= state.clock.round:
        return f"ready after round {combatant.cooldowns[cooldown_key(action)]}"
    if action.kind == "reaction" and combatant.spent.get("reaction"):
        return "its reaction is used"
    if action.kind == "legendary" and game_for(combatant).rations_legendary:
        points = legendary_left(state, combatant)
        if action.cost > points:
            return f"costs {action.cost}, with {points} left" if points else "no legendary actions left"
    return game_for(combatant).shortfall(combatant, action, state.clock) if action.pool_cost else ""


def requirement_words(requirement: RequirementFigures, combatant: Combatant) -> str:
    parts = listing((part_title(combatant, each) for each in requirement.parts), "or")
    distance = game_for(combatant).distance(requirement.number)
    words = {
        "part_standing": f"while it has its {parts}",
        "part_damaged": f"while its {parts} is damaged",
        "part_lost": f"once its {parts} is lost",
        "health_at_most": f"at {requirement.number}% of its health or less",
        "effect": f"while {requirement.text}",
        "target_effect": f"against a target that is {requirement.text}",
        "target_size_at_most": f"against a {requirement.size} or smaller target",
        "ally_near_target": "with an ally next to the target",
        "melee": "against a melee attack",
        "ranged": "against a ranged attack",
        "within": f"within {distance}",
        "from_front": "against someone in front of it",
        "from_behind": "against someone behind it",
        "circumstance": f"if {requirement.text}",
    }
    return f"{'not' if requirement.unless else 'only'} {words[requirement.kind]}"
