"""Hits, blasts, chains and repairs: finds who is reached and hands each to its own rules."""

from collections import defaultdict
from collections.abc import Container

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine import characters, machines
from skyline_desktop.engine.blow import Blow
from skyline_desktop.engine.commands import Blast, Emp, Hit, Repair, Share, Tear, TempHp
from skyline_desktop.engine.events import Area, Explosion, Landing
from skyline_desktop.engine.flexbots import harm as flexbots
from skyline_desktop.engine.geometry import in_range
from skyline_desktop.engine.queries import has_arrived, part_titles
from skyline_desktop.engine.state import Combatant, Point
from skyline_desktop.engine.work import BODY, Refusal, Work, find_part, part_position, within
from skyline_desktop.errors import listing


def named(targets: list[Combatant], position: int = BODY) -> str:
    """Who a step was about, for its label."""
    if len(targets) > 3:
        return f"{len(targets)} combatants"
    part = "" if position == BODY else f" ({part_titles(targets[0])[position]})"
    return listing(target.name for target in targets) + part


def flexbot(work: Work, name: str) -> Combatant:
    found = work.find(name)
    if found.figures.kind != "flexbot":
        raise Refusal(f"{found.name} is not a flexbot.")
    return found


def require_on_the_map(point: Point) -> None:
    for feet in point:
        within(feet, "A position", -limits.FIGURE)


def hit(work: Work, command: Hit) -> str:
    targets = work.find_all(command.target)
    attacker = work.find(command.attacker).name if command.attacker else None
    if command.roll is not None:
        within(command.roll, "The attack roll", -limits.FIGURE)
    damage = work.damage(command.damage)
    blow = Blow(
        damage,
        "area" if command.area else "hit",
        "",
        "full",
        command.armor_piercing,
        command.ignores_armor,
        command.critical,
        command.stat_pool,
    )
    shares = _shares(work, "")
    positions = _positions(targets, None if command.area else command.part)
    for target, aimed in sorted(zip(targets, positions, strict=True), key=lambda pair: pair[0].id):
        position: int | None = aimed
        if target.figures.health == "wounds":
            flexbots.require_target(target, aimed)
            if command.roll is not None:
                work.note(f"{target.name} has no AC to roll against, so it counts as a hit.", "reminder")
        elif not command.area:
            position = machines.aim(work, target, aimed, command, damage)
        if position is not None:
            _strike(work, target, position, _shared(blow, shares.get(target.id, "full")), overrule=command.overrule)
    _set_off_chain(work)
    whom = named(targets, positions[0] if all(each != BODY for each in positions) else BODY)
    return f"{attacker} hits {whom}" if attacker else f"{sum(damage.values())} damage to {whom}"


def _positions(targets: list[Combatant], part: str | None) -> list[int]:
    """Among several targets, one that lacks the part takes it on the Body."""
    found = [part_position(target, part) for target in targets]
    if all(position is None for position in found):
        find_part(targets[0], part)
    return [BODY if position is None else position for position in found]


def blast(work: Work, command: Blast) -> str:
    feet = within(command.range, "The range")
    require_on_the_map(command.at)
    damage = work.damage(command.damage)
    work.events.append(Area(command.at, feet))
    before = len(work.events)
    _spread(work, Blow(damage, "area", armor_piercing=command.armor_piercing), _in_reach(work, command.at, feet))
    if len(work.events) == before:
        work.note("It reaches nobody.", "reminder")
    _set_off_chain(work)
    return f"Area attack for {sum(damage.values())}"


def _set_off_chain(work: Work) -> None:
    """M10 and M12. It ends because a part explodes only on reaching 0, and nothing here raises it again."""
    # Nobody moves during a chain, so each reach is measured once, and wrecks drop out of it as they are spent.
    reaches: dict[tuple[int, int, str], list[int]] = {}
    spent: defaultdict[str, set[int]] = defaultdict(set)
    while work.fuses:
        source_id, position = work.fuses.popleft()
        source = work.combatants[source_id]
        part = source.figures.body if position == BODY else source.figures.parts[position]
        if (charge := part.explosion) is None:
            continue
        key = f"{source.name}/{part.title}"
        total = work.total(key, parse_dice(charge.dice))
        work.events.append(
            Explosion(
                key, source.name, part.title, charge.type, charge.range_feet, charge.dice, total, source.at, charge.save
            )
        )
        work.count_terms(1)
        past_harm, circle = spent[charge.type], (source_id, charge.range_feet, charge.type)
        if circle not in reaches:
            work.count_terms(len(work.combatants) // 20)
            reaches[circle] = _in_reach(work, source.at, charge.range_feet, source, past_harm)
        past_harm.update(
            each
            for each in reaches[circle]
            if not (target := work.combatants[each]).hp and machines.is_past_harm(work, target, charge.type)
        )
        reaches[circle] = [each for each in reaches[circle] if each not in past_harm]
        _spread(work, Blow({charge.type: total}, "explosion", key), reaches[circle])


def _in_reach(
    work: Work, center: Point | None, feet: int, source: Combatant | None = None, leave_out: Container[int] = ()
) -> list[int]:
    """By distance where both are on the map, else by standing in one group. An explosion reaches its own machine."""
    clock, group = work.state.clock, source.group.casefold() if source else ""
    return [
        key
        for key, target in work.combatants.items()
        if key not in leave_out
        and (
            target is source
            or (
                (
                    in_range(center, target.at, feet)
                    if center and target.at
                    else group and group == target.group.casefold()
                )
                and (not target.arrives or has_arrived(target, clock))
            )
        )
    ]


def _spread(work: Work, blow: Blow, reached: list[int]) -> None:
    shares = _shares(work, blow.key)
    for key in sorted({*reached, *shares}) if shares else reached:
        _strike(work, work.combatants[key], BODY, _shared(blow, shares[key]) if key in shares else blow)


def _shares(work: Work, key: str) -> dict[int, Share]:
    return {work.find(name).id: share for name, share in work.say.shares.get(key, {}).items()}


def _shared(blow: Blow, share: Share) -> Blow:
    halved = {kind: amount // 2 for kind, amount in blow.damage.items()}
    return replace(blow, share=share, damage=halved if share == "half" else blow.damage)


def _strike(work: Work, target: Combatant, position: int, blow: Blow, *, overrule: bool = False) -> None:
    figures = target.template.figures
    work.count_terms(len(blow.damage) + len(target.modules))
    if blow.share == "none":
        work.events.append(Landing(blow.key, target.name, "none", player=figures.player))
    elif figures.health == "pool" and blow.form == "hit":
        machines.hit(work, target, position, blow, overrule=overrule)
    elif figures.health == "pool":
        machines.blast(work, target, blow)
    elif figures.health == "wounds":
        flexbots.hit(work, target, position, blow)
    else:
        characters.hit(work, target, blow)


def tear(work: Work, command: Tear) -> str:
    target = work.find(command.target)
    if target.figures.kind != "machine":
        raise Refusal(f"{target.name} is not a machine, and has nothing to tear off.")
    position = find_part(target, command.part)
    machines.tear(work, target, position, overrule=command.overrule)
    _set_off_chain(work)
    return f"Tear {named([target], position)}"


def emp(work: Work, command: Emp) -> str:
    target = flexbot(work, command.target)
    flexbots.emp(work, target)
    return f"EMP on {target.name}"


def repair(work: Work, command: Repair) -> str:
    targets = work.find_all(command.target)
    amount, wounds = work.amount("repair", "Regained", command.amount), within(command.wounds, "Wounds")
    positions = _positions(targets, command.part)
    for target, position in zip(targets, positions, strict=True):
        if target.figures.health == "pool":
            machines.repair(work, target, position, amount)
        elif target.figures.health == "wounds":
            flexbots.repair(work, target, position, amount, wounds)
        else:
            characters.recover(work, target, command.stat_pool, amount)
    return f"{'Heal' if targets[0].figures.kind == 'creature' else 'Repair'} {named(targets, positions[0])}"


def temp_hp(work: Work, command: TempHp) -> str:
    """Temporary hit points do not add up: the greater stays."""
    targets = work.find_all(command.target)
    amount = work.amount("temp_hp", "Temporary HP", command.amount)
    for target in targets:
        if target.figures.health != "pool":
            raise Refusal(f"{target.name} has no hit points to add temporary ones to.")
        work.note(f"{target.name} has {work.put(target, temp_hp=max(amount, target.temp_hp)).temp_hp} temporary HP.")
    return f"Temporary HP for {named(targets)}"
