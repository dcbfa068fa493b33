"""Damage and repair whose amounts the GM types."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Blow, Mending
from skyline_desktop.engine.bodies.flexbot import damage as morph_damage
from skyline_desktop.engine.bodies.flexbot.joining import require_flexbot
from skyline_desktop.engine.bodies.hit_points import repair as components
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.model.commands import Blast, Emp, Give, Hit, Repair, Tear, TempHp
from skyline_desktop.engine.model.events import AreaPlaced, PartChanged, Rolled
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.engine.queries import find_part, find_parts, loose_weapon_id, named
from skyline_desktop.engine.rules.actions.attacks import aimed_part, is_made_critical, judge_typed, note_attack
from skyline_desktop.engine.rules.actions.choices import why_it_cannot_act
from skyline_desktop.engine.rules.actions.costs import begin_own_turn
from skyline_desktop.engine.rules.amounts import roll_typed, typed_dice, with_dice_again
from skyline_desktop.engine.rules.areas import caught_in, placement_of
from skyline_desktop.engine.rules.damage import deal, follow_damage, follow_loss, graze, shared
from skyline_desktop.engine.rules.effects.lasting import come_round, end_effects_on
from skyline_desktop.engine.rules.explosions import given_shares, spread
from skyline_desktop.engine.rules.saves import share_after_save, typed_save
from skyline_desktop.statblocks.figures.abilities import ActionFigures, AreaFigures
from skyline_desktop.statblocks.vocabulary import unused


def hit(transaction: Transaction, command: Hit) -> str:
    targets = transaction.find_all(command.target)
    attacker = transaction.find(command.attacker) if command.attacker else None
    command = _with_pools_apart(command, attacker)
    damage = roll_typed(transaction, command.damage)
    if command.doubled:
        damage = {kind: 2 * amount for kind, amount in damage.items()}
    blow = Blow(
        damage,
        "area" if command.area else "hit",
        armor_piercing=command.armor_piercing,
        ignores_armor=command.ignores_armor,
        critical=command.critical,
        stat_pool=command.stat_pool,
        source=attacker.id if attacker else None,
        overrule=command.overrule,
    )
    if command.eased or command.is_paid_for:
        _require_a_roll_or_a_payer(command, attacker)
    if attacker and (cause := why_it_cannot_act(transaction.state, attacker)):
        transaction.remind("cannot_act", attacker, cause)
    positions = find_parts(targets, None if command.area else command.part)
    outcomes = {
        target.id: _hit_one(transaction, command, attacker, target, position, blow)
        for target, position in sorted(zip(targets, positions, strict=True), key=lambda pair: pair[0].id)
    }
    if attacker:
        begin_own_turn(transaction, attacker)
    if attacker and attacker.effects:
        end_effects_on(transaction, transaction.combatants[attacker.id], "attack")
    struck = [each for each in targets if outcomes[each.id] is not None]
    reached = [position for each in struck if (position := outcomes[each.id]) is not None] or positions
    whom = named(struck or targets, BODY if BODY in reached else reached[0])
    if not struck:
        return f"{attacker.name} misses {whom}" if attacker else f"A miss on {whom}"
    return f"{attacker.name} hits {whom}" if attacker else f"{sum(damage.values())} damage to {whom}"


def _require_a_roll_or_a_payer(command: Hit, attacker: Combatant | None) -> None:
    """A character's own Effort or cost needs no roll. Steps do, and so does Effort on a defense."""
    needs_roll = command.eased or command.save or not _has_effort(attacker)
    if command.critical or (command.roll is None and needs_roll):
        raise Refusal("Give the player's roll too, as in “4 effort 1@12”.")
    if (command.damage_effort or command.cost) and not _has_effort(attacker):
        what = "Effort on damage" if command.damage_effort else "A cost"
        raise Refusal(f"{what} needs an attacker who is a Cypher character.")


def _has_effort(attacker: Combatant | None) -> bool:
    return attacker is not None and game_for(attacker).most_effort(attacker) > 0


def _with_pools_apart(command: Hit, attacker: Combatant | None) -> Hit:
    """A Pool that is named only to say who pays doesn't make the damage Speed or Intellect damage.

    Speed in a character's attack roll is always taken so, as it is how a bow's Effort is paid.
    """
    if not command.is_attack or command.stat_pool == "might" or not _has_effort(attacker):
        return command
    if (command.is_paid_for and not command.effort_pool) or command.stat_pool.casefold() == "speed":
        return replace(command, effort_pool=command.effort_pool or command.stat_pool, stat_pool="might")
    return command


def _hit_one(
    transaction: Transaction, command: Hit, attacker: Combatant | None, target: Combatant, position: int, blow: Blow
) -> int | None:
    """The position of the part that it strikes. None for a miss."""
    if not command.area:
        types = tuple(kind for kind, amount in blow.damage.items() if amount) or tuple(blow.damage)
        position = aimed_part(transaction, attacker, target, position, types, overrule=command.overrule)
    share, is_dodged = given_shares(transaction, "").get(target.id), False
    is_critical = False
    is_opposed = not command.area or (game_for(target).defends_against_areas and share is None)
    if command.is_attack and not command.critical and is_opposed:
        attack = judge_typed(transaction, attacker, target, position, command)
        position, is_dodged = BODY if attack.verdict == "body" else position, attack.verdict == "half"
        note_attack(transaction, attacker, target, position, lands=attack.lands)
        if attack.verdict == "miss":
            graze(transaction, target, blow, attack.points_on_miss)
            return None
        # One who has typed the critical has it counted already.
        earned = replace(attack, critical=False) if command.doubled else attack
        blow = replace(blow, damage=game_of(attack.system).earned_damage(transaction, "hit", blow.damage, earned))
        is_critical = attack.critical and game_of(attack.system).criticals_double_dice
    elif not (command.save or command.area):
        note_attack(transaction, attacker, target, position, lands=True)
        is_critical = not command.critical and is_made_critical(transaction, attacker, target)
    if is_critical:
        blow = replace(blow, critical=True, damage=with_dice_again(transaction, command.damage, blow.damage, target))
    share = "half" if is_dodged else share or share_after_save(transaction, "hit", target, typed_save(command.save))
    deal(transaction, transaction.combatants[target.id], position, shared(blow, share, round_up=is_dodged))
    return position


def blast(transaction: Transaction, command: Blast) -> str:
    attacker = transaction.find(command.attacker) if command.attacker else None
    area = AreaFigures(command.shape, within(command.range, "The range"))
    placement = placement_of(area, attacker, command.at, command.toward)
    if placement is None:
        raise Refusal(f"A {command.shape} needs an attacker on the map, or a place to start and one to go toward.")
    damage = roll_typed(transaction, command.damage)
    if attacker:
        begin_own_turn(transaction, attacker)
    transaction.events.append(AreaPlaced(placement))
    before = len(transaction.events)
    blow = Blow(damage, "area", armor_piercing=command.armor_piercing, source=attacker.id if attacker else None)
    spread(transaction, blow, caught_in(transaction.state, placement, attacker), typed_save(command.save))
    if len(transaction.events) == before:
        transaction.remind("nobody_reached")
    return f"Area attack for {sum(damage.values())}"


def tear(transaction: Transaction, command: Tear) -> str:
    target = components.require_machine(transaction.find(command.target))
    position = find_part(target, command.part)
    components.tear(transaction, target, position, overrule=command.overrule)
    follow_loss(transaction, target)
    return f"Tear {named([target], position)}"


def give(transaction: Transaction, command: Give) -> str:
    source, target = components.require_machine(transaction.find(command.source)), transaction.find(command.target)
    position = find_part(source, command.part)
    figures = source.figures.body if position == BODY else source.figures.parts[position]
    if position == BODY or figures.weapon is None:
        raise Refusal(f"{source.name}'s {figures.title} is no weapon that anyone else can use.")
    if not source.parts[position].torn:
        raise Refusal(f"{source.name}'s {figures.title} has not been torn off.")
    # One that was handed over before passes on with the uses that it has left.
    weapon_id = loose_weapon_id(source, position)
    weapon = _taken_back(transaction, weapon_id) or replace(figures.weapon, id=weapon_id)
    transaction.put(transaction.combatants[source.id], parts=components.with_part(source, position, given=True))
    target = transaction.combatants[target.id]
    taken = {each.title.casefold() for each in (*target.figures.actions, *target.held)}
    transaction.put(target, held=(*target.held, replace(weapon, title=unused(figures.weapon.title, taken))))
    transaction.events.append(PartChanged(source.id, figures.title, "given", receiver=target.id))
    return f"{target.name} takes {named([source], position)}"


def _taken_back(transaction: Transaction, weapon_id: str) -> ActionFigures | None:
    for holder in transaction.combatants.values():
        for weapon in holder.held:
            if weapon.id == weapon_id:
                spent = dict(holder.spent)
                used = spent.pop(f"action:{weapon.title}", 0)
                transaction.put(holder, held=tuple(each for each in holder.held if each is not weapon), spent=spent)
                return replace(weapon, uses=(weapon.uses or 0) - used)
    return None


def emp(transaction: Transaction, command: Emp) -> str:
    target = require_flexbot(transaction.find(command.target))
    follow_damage(transaction, target, morph_damage.emp(transaction, target))
    return f"EMP on {target.name}"


def repair(transaction: Transaction, command: Repair) -> str:
    targets = transaction.find_all(command.target)
    amount = transaction.amount(Rolled("repair", "healing", typed_dice(command.amount), 0))
    mending = Mending(amount, within(command.wounds, "Wounds"), command.stat_pool)
    positions = find_parts(targets, command.part)
    for target, position in zip(targets, positions, strict=True):
        body_of(target).repair(transaction, target, position, mending)
        come_round(transaction, target)
    return f"{body_of(targets[0]).mending_word(targets[0])} {named(targets, positions[0])}"


def temp_hp(transaction: Transaction, command: TempHp) -> str:
    targets = transaction.find_all(command.target)
    amount = transaction.amount(Rolled("temp_hp", "temp_hp", typed_dice(command.amount), 0))
    for target in targets:
        body_of(target).add_temp_hp(transaction, target, amount)
    return f"Temporary HP for {named(targets)}"
