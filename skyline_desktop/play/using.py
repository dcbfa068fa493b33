"""Turns a chosen action into a ``Use``: whom each attack goes to, or where its area lies."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Use
from skyline_desktop.engine.model.state import Combatant, Encounter, Placement, Point
from skyline_desktop.engine.queries import distance, is_on_its_feet, part_position
from skyline_desktop.engine.rules.actions.choices import Choice, choice_by_id, choices_of, find_choice
from skyline_desktop.engine.rules.actions.costs import firing_mode
from skyline_desktop.engine.rules.actions.targets import farthest_feet, is_in_range, placements_for
from skyline_desktop.engine.rules.areas import caught_in
from skyline_desktop.play.areas import best_point, further_bursts, usual_catch, with_ticks
from skyline_desktop.play.entry import Proposal, Selection, Typing
from skyline_desktop.play.following import are_foes
from skyline_desktop.play.typed.manner import manner_of, take_manner
from skyline_desktop.play.typed.phrases import EntryError
from skyline_desktop.statblocks.figures.abilities import ActionFigures, AreaFigures

_KINDS_IN_ORDER = ("action", "bonus_action", "legendary", "lair", "reaction", "trait")


def in_order_of_use(state: Encounter, user: Combatant) -> list[Choice]:
    """What can be used by hand, as Ctrl+R numbers it: a Multiattack, what deals damage, and then the rest."""

    def place(choice: Choice) -> tuple[int, bool, bool, bool, bool]:
        action = choice.figures
        return (
            _KINDS_IN_ORDER.index(action.kind),
            not action.sequence,
            not action.damage,
            bool(action.only_if),
            not action.strikes,
        )

    return sorted((each for each in choices_of(state, user) if _is_used_by_hand(each)), key=place)


def _is_used_by_hand(choice: Choice) -> bool:
    action = choice.figures
    if action.kind != "trait":
        return True
    return choice.uses_left is not None or action.roll != "none" or bool(action.outcomes and not action.trigger)


def likeliest_action(state: Encounter, user: Combatant) -> Choice | None:
    """The first that can be used or, if the map puts every foe beyond that, the first of its kind that reaches one."""
    usable = [each for each in in_order_of_use(state, user) if not each.obstacle]
    if not usable:
        return None
    first = usable[0]
    if user.at is None or not first.figures.strikes:
        return first
    foes = [each for each in state.combatants.values() if are_foes(user, each) and is_on_its_feet(each, state.clock)]
    attacks = (each for each in usable if each.figures.strikes and each.figures.kind == first.figures.kind)
    return next((each for each in attacks if _reaches(state, user, each.figures, foes)), first)


def _reaches(state: Encounter, user: Combatant, action: ActionFigures, foes: list[Combatant]) -> bool:
    """A Multiattack does if any of the attacks that it starts out with does."""
    attacks = [step[0].figures for step in steps_of(state, user, action) if step] or [action]
    return any(_is_within_reach(each, user, foe) for each in attacks if each.strikes for foe in foes)


def _is_within_reach(action: ActionFigures, user: Combatant, foe: Combatant) -> bool:
    if action.area:
        return (distance(user, foe) or 0) <= farthest_feet(action) + action.area.feet
    return is_in_range(action, user, foe)


def steps_of(state: Encounter, user: Combatant, action: ActionFigures) -> list[list[Choice]]:
    """For each step of a Multiattack, the actions that it can be just now."""
    steps = ((choice_by_id(state, user, key) for key in step.actions) for step in action.sequence)
    return [[each for each in step if each and not each.obstacle] for step in steps]


def taken_in(step: list[Choice], wanted: str | None) -> Choice | None:
    return next((each for each in step if each.title == wanted), step[0] if step else None)


def compose_use(typing: Typing, chosen: Selection) -> Proposal:
    state = chosen.state
    user = state.combatants[typing.user or 0]
    action = find_choice(state, user, typing.action).figures
    words, rest = take_manner(typing.text)
    if rest:
        raise EntryError(f"“{rest}” does not say how {typing.action} is used. Esc cancels it.")
    manner = manner_of(words, target_rolls=game_for(user).target_rolls_against(user))
    manner = manner._replace(overrule=manner.overrule or typing.overrule)
    command = Use(user.name, typing.action, ego=typing.ego, **manner._asdict(), **typing.rulings.fields())
    if action.area:
        return _area(typing, chosen, user, action, action.area, command)
    if not action.takes_target:
        return Proposal(command)
    parts: list[tuple[ActionFigures, bool]] = [(action, False)]
    if action.sequence:
        taken = [taken_in(step, typing.choices.get(at)) for at, step in enumerate(steps_of(state, user, action))]
        steps = [(step, each) for step, each in zip(action.sequence, taken, strict=True) if each]
        parts = [(each.figures, step.another_target) for step, each in steps]
        choices = tuple(each.title for step, each in steps if len(step.actions) > 1)
        command = replace(command, choices=choices, named=tuple(typing.retargets))
    selected = [each.id for each in chosen.targets if each is not user or not action.strikes]
    able = [key for key in chosen.foes if is_on_its_feet(state.combatants[key], state.clock)]
    planned = _targets(state, user, parts, selected or list(chosen.foes[:1]), able) if action.strikes else selected
    is_spread = firing_mode(action, command) is not None
    if not action.sequence and (action.roll != "attack" or is_spread) and len(selected) > len(planned):
        planned = selected
    planned = [typing.retargets.get(at, key) for at, key in enumerate(planned)]
    if action.volley and action.volley.one_target and typing.retargets:
        planned = [next(reversed(typing.retargets.values()))] * len(planned)
    targets = [state.combatants[key] for key in planned]
    if any(each.area for each, _ in parts):
        # Off the map its area catches all who are selected, and not only those whom it attacks.
        targets += [state.combatants[key] for key in selected if key not in planned]
        command = replace(command, toward=targets[0].at if targets and user.at else None)
    part = chosen.part
    if typing.retargets and part and all(part_position(each, part) is None for each in targets):
        # The aim stays behind with the one that it was turned from.
        part = None
    return Proposal(replace(command, target=tuple(each.name for each in targets), part=part))


def _targets(
    state: Encounter, user: Combatant, parts: Sequence[tuple[ActionFigures, bool]], selected: list[int], foes: list[int]
) -> list[int]:
    """One for each attack: the selected in order, and the last takes the rest.

    What that one can't take goes to the next foe, and to one in range before any other.
    """
    planned: list[int] = []
    for action, wants_another in parts if selected else ():
        if action.area:
            continue
        volley = action.volley
        shots, most = (volley.shots, volley.most_per_target) if volley else (action.targets, 1)
        barred = planned[-1:] if wants_another else []
        taken: Counter[int] = Counter()
        out_of_range = {
            key for key in foes if key not in selected and not is_in_range(action, user, state.combatants[key])
        }
        for _ in range(shots):
            wanted = selected[min(len(planned), len(selected) - 1)]
            if volley and volley.one_target and taken:
                planned.append(planned[-1])
                continue
            others = sorted((*selected, *foes), key=planned.__contains__)
            free = [key for key in (wanted, *others) if key not in barred and taken[key] < most]
            if wants_another:
                free.sort(key=planned.__contains__)
            free.sort(key=out_of_range.__contains__)
            if free:
                planned.append(free[0])
                taken[free[0]] += 1
    return planned


def _area(
    typing: Typing, chosen: Selection, user: Combatant, action: ActionFigures, area: AreaFigures, command: Use
) -> Proposal:
    state = chosen.state
    foes = [state.combatants[key] for key in chosen.foes]

    def place(point: Point | None) -> tuple[Placement, ...]:
        return placements_for(action, user, _aimed(command, user, action, area, point))

    point = typing.center
    if point is None and not place(None):
        point = best_point(state, user, area, foes, place)
    placements = place(point)
    if placements and (typing.center or any(each.at for each in foes)):
        command = _aimed(command, user, action, area, point)
        if action.volley and point:
            command = replace(command, bursts=further_bursts(state, user, area, action.volley, foes, point))
            placements = placements_for(action, user, command)
        found = list(
            dict.fromkeys(key for each in placements for key in caught_in(state, each, user, area.spares_allies))
        )
        caught = with_ticks(found, typing.caught)
        if list(caught) == found:
            return Proposal(command, placements=placements, point=point, caught=caught)
    else:
        placements, found = (), [each.id for each in chosen.targets if each is not user]
        if action.zone and action.zone.holds_action and action.zone.when == "enter":
            # A mine waits for someone to come by.
            found = []
        elif len(found) < 2:
            standing = (each.id for each in foes if is_on_its_feet(each, state.clock))
            found = list(dict.fromkeys([*found, *standing]))[: usual_catch(area)]
        caught = with_ticks(found, typing.caught)
    if not caught and (found or not (action.zone or action.delay)):
        return Proposal(hint=f"Tick those whom {typing.action} catches.", placements=placements, point=point, caught=())
    names = tuple(state.combatants[key].name for key in caught)
    return Proposal(replace(command, target=names), placements=placements, point=point, caught=caught)


def _aimed(command: Use, user: Combatant, action: ActionFigures, area: AreaFigures, point: Point | None) -> Use:
    """What has a range is laid at the point, a line across the way to it. All else starts at its user."""
    if point is None:
        return command
    if area.shape == "sphere" or (area.shape == "cube" and action.range_feet):
        return replace(command, at=point)
    if area.shape == "line" and action.range_feet and user.at and user.at != point:
        across = (point[0] - (point[1] - user.at[1]), point[1] + (point[0] - user.at[0]))
        return replace(command, at=point, toward=across)
    return replace(command, toward=point)
