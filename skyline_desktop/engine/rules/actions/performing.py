"""Carries out an action: its attacks or its area, its outcomes, and the actions that it is made of."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.bodies.blow import Blow
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.base import Attempt
from skyline_desktop.engine.model.commands import Share, Use
from skyline_desktop.engine.model.events import ActionUsed, AreaPlaced, AttackRolled, LeftOut, Tick, ZoneChanged
from skyline_desktop.engine.model.state import BODY, Combatant, Placement, Zone
from skyline_desktop.engine.queries import has_part, is_able, part_id, part_position
from skyline_desktop.engine.rules.actions.attacks import aimed_part, is_melee, note_attack, roll_attack
from skyline_desktop.engine.rules.actions.auras import make_immune
from skyline_desktop.engine.rules.actions.choices import Choice, choice_by_id
from skyline_desktop.engine.rules.actions.costs import owe_points, pay_for, pay_points_owed
from skyline_desktop.engine.rules.actions.outcomes import apply_outcome, joins_the_hit
from skyline_desktop.engine.rules.actions.targets import (
    has_fallen,
    next_foe,
    placements_for,
    remind_of_range,
    shots_at,
    zone_placements,
)
from skyline_desktop.engine.rules.amounts import roll_damage
from skyline_desktop.engine.rules.areas import caught_in
from skyline_desktop.engine.rules.damage import deal, graze, shared
from skyline_desktop.engine.rules.effects.effective import damage_bonus
from skyline_desktop.engine.rules.effects.lasting import end_effects_on, round_of_turn
from skyline_desktop.engine.rules.effects.requirements import Situation, first_unmet, holds
from skyline_desktop.engine.rules.explosions import given_shares, set_off_chain
from skyline_desktop.engine.rules.saves import roll_save, share_after_save
from skyline_desktop.statblocks.figures.abilities import (
    ActionFigures,
    OutcomeFigures,
    SaveFigures,
    SequenceFigures,
    ZoneFigures,
)
from skyline_desktop.statblocks.figures.base import Record

NO_OPTIONS = Use("", "")
_WORK_OF_AN_ACTION = 50
"""Toward the limit on one step, which is what stops actions that multiply each other."""


class Usage(Record, frozen=True):
    """One use of one action. Each of its rolls has a key that starts with ``key``."""

    key: str
    user: int
    action: ActionFigures
    targets: tuple[int, ...] = ()
    options: Use = NO_OPTIONS
    outer: tuple[str, ...] = ()
    """The ids of the actions that it is part of. None of them can be used again within it."""
    placements: tuple[Placement, ...] = ()


def perform(transaction: Transaction, usage: Usage, choice: Choice, *, triggered: bool = False) -> int:
    """Pays for it and carries it out. Returns how many attacks it made."""
    transaction.count_work(_WORK_OF_AN_ACTION)
    action, user = usage.action, transaction.combatants[usage.user]
    pay_for(transaction, user, choice)
    transaction.events.append(
        ActionUsed(user.id, choice.title, "triggered" if triggered else "used", action.text, action.move_feet)
    )
    # A typed cost is for the whole, and not again for each action that it is made of.
    points = (0 if usage.outer else usage.options.cost) or action.pool_cost
    if points:
        owe_points(transaction, user, action, points, usage.options.effort_pool)
    if action.area:
        usage = replace(usage, placements=placements_for(action, user, usage.options))
        transaction.events += [AreaPlaced(each) for each in dict.fromkeys(usage.placements)]
    if action.delay:
        _lay(transaction, usage, ZoneFigures(action.title, action.delay, holds_action=True, once=True))
    attacks = 0 if action.delay else land(transaction, usage)
    if points:
        pay_points_owed(transaction, user, action, usage.options.effort_pool)
    return attacks


def land(transaction: Transaction, usage: Usage) -> int:
    action, attacks, first_event = usage.action, 0, len(transaction.events)
    if action.sequence:
        attacks = _perform_sequence(transaction, usage)
        # Such as a save when two of its attacks hit: it comes once, after them all.
        for target in usage.targets[:1]:
            apply_outcomes(transaction, usage, usage.key, _due(transaction, usage, ("hit",), target), target)
    elif not (action.zone and action.zone.holds_action):
        attacks = strike(transaction, usage)
    if action.trigger and action.trigger.immune_on_success:
        make_immune(transaction, usage.user, action, first_event)
    if action.outcomes:
        first = usage.targets[0] if usage.targets else None
        apply_outcomes(transaction, usage, usage.key, _due(transaction, usage, ("use",), first), None)
    if action.zone:
        _lay(transaction, usage, action.zone)
    if action.roll != "none" and transaction.combatants[usage.user].effects:
        end_effects_on(transaction, transaction.combatants[usage.user], "attack")
    if transaction.combatants[usage.user].template.triggered:
        transaction.cause(Cause("action_used", usage.user, action=action))
    set_off_chain(transaction)
    return attacks


def strike(transaction: Transaction, usage: Usage) -> int:
    """Its roll, its damage and what follows, on each target. Returns how many attacks it made."""
    action = usage.action
    if action.area:
        struck = 0
        for burst, target in _bursts(transaction, usage):
            _strike_one(transaction, usage, f"{usage.key}.{burst}", target)
            struck += 1
        if not struck:
            transaction.remind("nobody_reached")
        return 0
    if not usage.targets:
        apply_outcomes(transaction, usage, usage.key, _due(transaction, usage, ("hit",), None), None)
        return 0
    if action.roll != "attack" and not action.volley:
        for target in dict.fromkeys(usage.targets[: action.targets] if usage.outer else usage.targets):
            _strike_one(transaction, usage, usage.key, target)
        return 1
    shots = shots_at(action, usage.targets)
    for shot, target in enumerate(shots):
        _strike_one(transaction, usage, f"{usage.key}.{shot}", target)
        set_off_chain(transaction)
    return len(shots)


def caught_by(transaction: Transaction, usage: Usage, placement: Placement) -> list[int]:
    area = usage.action.area
    return caught_in(
        transaction.state, placement, transaction.combatants[usage.user], area is not None and area.spares_allies
    )


def _bursts(transaction: Transaction, usage: Usage) -> Iterator[tuple[int, int]]:
    """Each burst's number with each who is caught by it. Named targets go before the map."""
    volley = usage.action.volley
    ticked_in = [key for key in given_shares(transaction, "") if key not in usage.targets]
    if usage.targets or not usage.placements:
        named = (*usage.targets, *ticked_in)
        shots = shots_at(usage.action, named) if volley and len(named) < volley.shots else dict.fromkeys(named)
        caught = list(shots)
    else:
        caught = [key for placement in usage.placements for key in caught_by(transaction, usage, placement)]
        caught += [key for key in ticked_in if key not in caught]
    times: Counter[int] = Counter()
    for key in caught:
        if times[key] < (volley.most_per_target if volley else 1):
            yield times[key], key
            times[key] += 1


def _strike_one(transaction: Transaction, usage: Usage, key: str, target_id: int) -> None:
    action, user, target = usage.action, transaction.combatants[usage.user], transaction.combatants[target_id]
    share = given_shares(transaction, "").get(target_id) if transaction.given.shares else None
    melee = is_melee(action, user, target)
    position, attack = BODY, None
    if not action.area:
        if user.at:
            remind_of_range(transaction, action, user, target)
        if usage.options.part is not None:
            position = _aim(transaction, usage, user, target)
    if action.roll == "attack" and share is None:
        attempt = Attempt(f"{key}:{target_id}" if action.area else key, user, target, action, usage.options, melee)
        attempt = replace(attempt, area_key=key, placements=usage.placements) if action.area else attempt
        attack, key = roll_attack(transaction, attempt, position), game_for(user).area_key(attempt)
        position = BODY if attack.verdict == "body" else position
        note_attack(transaction, user, target, position, lands=attack.lands, action=action)
        share, succeeds = _after_attack(transaction, key, action, attack)
    else:
        share = share or share_after_save(transaction, key, target, action.save)
        succeeds = share == "full"
    due = _due(transaction, usage, ("hit",) if succeeds else ("miss",), target_id, melee) if action.outcomes else []
    if action.traits and succeeds:
        due += enumerate(game_for(target).trait_outcomes(action, target), len(action.outcomes))
    rolls = action.damage
    for _, outcome in due:
        rolls += outcome.damage if joins_the_hit(outcome) else ()
    if rolls and not (attack and attack.verdict == "miss" and not attack.points_on_miss):
        situation = Situation(transaction.state, user, target, melee, transaction, usage.options.overrule)
        bonus = damage_bonus(situation, action) if attack else 0
        blow = Blow(
            roll_damage(transaction, key, rolls, user, attack, bonus),
            "area" if action.area else "hit",
            armor_piercing=action.armor_piercing,
            ignores_armor=action.ignores_armor,
            critical=attack is not None and attack.critical,
            stat_pool="intellect" if action.skill == "intellect" else "might",
            source=user.id,
            overrule=usage.options.overrule,
        )
        if attack and attack.verdict == "miss":
            graze(transaction, target, blow, attack.points_on_miss)
        else:
            blow = shared(blow, share, round_up=attack is not None and attack.verdict == "half")
            deal(transaction, transaction.combatants[target_id], position, blow, melee if attack else None)
    if due:
        apply_outcomes(transaction, usage, key, due, target_id, joined=True)


def _aim(transaction: Transaction, usage: Usage, user: Combatant, target: Combatant) -> int:
    """Once an earlier attack of the same action has broken the part, the rest strike the Body."""
    position = part_position(target, usage.options.part)
    if position is None or position == BODY:
        return BODY
    if target is not transaction.before.combatants.get(target.id) and not has_part(target, part_id(target, position)):
        return BODY
    types = tuple(kind for _, kind in usage.action.damage)
    return aimed_part(transaction, user, target, position, types, overrule=usage.options.overrule)


def _after_attack(
    transaction: Transaction, key: str, action: ActionFigures, attack: AttackRolled
) -> tuple[Share, bool]:
    """The share of the damage, and whether the outcomes of a hit follow."""
    if not attack.lands:
        return "half" if attack.verdict == "half" else "none", False
    if action.save and roll_save(transaction, key, transaction.combatants[attack.target or 0], action.save):
        return "half" if action.save.half else "full", False
    return "full", True


def _due(
    transaction: Transaction, usage: Usage, moments: tuple[str, ...], target: int | None, melee: bool | None = None
) -> list[tuple[int, OutcomeFigures]]:
    """The outcomes of that moment whose requirements hold, each with its place in the list."""
    other = None if target is None else transaction.combatants[target]
    situation = Situation(
        transaction.state, transaction.combatants[usage.user], other, melee, transaction, usage.options.overrule
    )
    outcomes = enumerate(usage.action.outcomes)
    return [(row, each) for row, each in outcomes if each.on in moments and holds(each.only_if, situation)]


def apply_outcomes(
    transaction: Transaction,
    usage: Usage,
    key: str,
    due: Sequence[tuple[int, OutcomeFigures]],
    target: int | None,
    *,
    joined: bool = False,
) -> None:
    """``joined`` says that the damage of a plain hit's outcomes has been dealt with the hit.

    Outcomes that state the same save share one roll.
    """
    shares: dict[tuple[int, SaveFigures | None], Share] = {}
    for row, outcome in due:
        bearer = usage.user if target is None or outcome.to_self else target
        with_damage = not (joined and joins_the_hit(outcome))
        if (bearer, outcome.save) not in shares:
            shares[bearer, outcome.save] = share_after_save(
                transaction, f"{key}/{row}", transaction.combatants[bearer], outcome.save
            )
        share = shares[bearer, outcome.save]
        apply_outcome(transaction, f"{key}/{row}", outcome, usage.user, bearer, share, with_damage=with_damage)
        if share == "full" and outcome.action:
            targets = usage.targets if target is None else (target,)
            _perform_within(transaction, usage, f"{key}/{row}:{bearer}", (outcome.action,), targets)


def _perform_sequence(transaction: Transaction, usage: Usage) -> int:
    """Attacks go to the named targets in order, and the last takes the rest. They move on from one who falls."""
    wanted, attacks, previous = list(map(name_key, usage.options.choices)), 0, None
    for number, each in enumerate(usage.action.sequence):
        user = transaction.combatants[usage.user]
        if (
            user is not (before := transaction.before.combatants.get(user.id, user))
            and not is_able(user)
            and is_able(before)
        ):
            break
        targets = usage.targets[min(attacks, len(usage.targets) - 1) :]
        actions = _preferring(transaction, user, each, wanted)
        if each.another_target and previous is not None:
            targets = tuple(key for key in (*targets, *usage.targets) if key != previous)
            if not targets:
                transaction.events.append(LeftOut(user.id, _title_of(transaction, user, actions), "no_target"))
                continue
        if targets and has_fallen(transaction, targets[0]) and (attack := _aimed_attack(transaction, user, actions)):
            foe = _in_place_of(transaction, usage, attack, attacks, targets, previous if each.another_target else None)
            if foe is None:
                transaction.events.append(LeftOut(user.id, attack.title, "no_target"))
                attacks += len(shots_at(attack, targets))
                continue
            targets = tuple([foe if key == targets[0] else key for key in targets])
        made = _perform_within(transaction, usage, f"{usage.key}.{number}", actions, targets)
        if made:
            attacks, previous = attacks + made, targets[min(made, len(targets)) - 1]
    return attacks


def _aimed_attack(transaction: Transaction, user: Combatant, action_ids: tuple[str, ...]) -> ActionFigures | None:
    """The first of those actions that can be used, if it strikes a target and not an area."""
    for action_id in action_ids:
        choice = choice_by_id(transaction.state, user, action_id)
        if choice and not choice.obstacle:
            return choice.figures if choice.figures.strikes and not choice.figures.area else None
    return None


def _in_place_of(
    transaction: Transaction,
    usage: Usage,
    attack: ActionFigures,
    place: int,
    targets: tuple[int, ...],
    barred: int | None,
) -> int | None:
    """Whom an attack goes to once its target has fallen. A tick keeps to that one, as does naming it for the attack."""
    named = usage.options.named
    is_named = usage.targets[place : place + 1] == targets[:1] and (named is None or place in named)
    if transaction.ask(Tick(f"{usage.key}:fallen:{place}", "fallen", is_named, usage.user, targets[0], attack.title)):
        return targets[0]
    return next_foe(transaction, attack, transaction.combatants[usage.user], targets, barred)


def _preferring(
    transaction: Transaction, user: Combatant, choices: SequenceFigures, wanted: list[str]
) -> tuple[str, ...]:
    """The GM's next choice, if it is one of this step's, or else them all."""
    if len(choices.actions) > 1 and wanted:
        for action_id in choices.actions:
            if wanted[0] in (name_key(action_id), name_key(_title_of(transaction, user, (action_id,)))):
                del wanted[0]
                return (action_id,)
    return choices.actions


def _title_of(transaction: Transaction, user: Combatant, action_ids: tuple[str, ...]) -> str:
    choice = choice_by_id(transaction.state, user, action_ids[0])
    return choice.title if choice else action_ids[0]


def _perform_within(
    transaction: Transaction, usage: Usage, key: str, action_ids: tuple[str, ...], targets: tuple[int, ...]
) -> int:
    """The first of those actions that can be used, as part of another."""
    user, outer = transaction.combatants[usage.user], (*usage.outer, usage.action.id)
    target = transaction.combatants[targets[0]] if targets else None
    for action_id in action_ids:
        choice = None if action_id in outer else choice_by_id(transaction.state, user, action_id)
        if choice is None or choice.obstacle:
            continue
        action = choice.figures
        if action.only_if and first_unmet(action.only_if, Situation(transaction.state, user, target)):
            continue
        if usage.action.sequence and usage.action.damage and action.damage:
            action = replace(action, damage=((usage.action.damage[0][0], action.damage[0][1]),))
        if action.area and usage.action.sequence:
            targets = () if placements_for(action, user, usage.options) else usage.targets
        elif action.strikes and not targets:
            transaction.events.append(LeftOut(user.id, choice.title, "no_target"))
            return 0
        return perform(transaction, Usage(key, user.id, action, targets, usage.options, outer), choice)
    transaction.events.append(LeftOut(user.id, _title_of(transaction, user, action_ids), "unavailable"))
    return 0


def _lay(transaction: Transaction, usage: Usage, rules: ZoneFigures) -> None:
    """Named targets count as in it, where the map can't tell."""
    clock, zones = transaction.state.clock, transaction.state.zones
    if rules.area:
        target = transaction.combatants[usage.targets[0]] if usage.targets else None
        placements = zone_placements(rules.area, transaction.combatants[usage.user], target, usage.options)
        usage = replace(usage, placements=placements, targets=() if rules.area.behind else usage.targets)
    zone = Zone(
        transaction.new_id(),
        usage.user,
        usage.action,
        rules,
        usage.placements,
        tuple(dict.fromkeys(usage.targets)),
    )
    if rules.when in ("next_turn_start", "next_turn_end"):
        zone = replace(zone, due=round_of_turn(clock, usage.user))
    elif rules.rounds:
        zone = replace(zone, round=round_of_turn(clock, usage.user, rules.rounds), turn_of=usage.user)
    transaction.change(zones=(*zones, zone)[-limits.ZONES :])
    transaction.events.append(ZoneChanged(zone.id, rules.title, "aimed" if zone.due is not None else "laid"))
