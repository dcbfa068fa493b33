"""The machine rules, M1 to M15. A plain creature with one pool is a machine with no components."""

from bisect import bisect_left

from msgspec.structs import replace

from skyline_desktop.engine.arithmetic import Amounts, accepts, covers, multiplier_for, stopped_by, work_out
from skyline_desktop.engine.blow import Blow
from skyline_desktop.engine.commands import Hit
from skyline_desktop.engine.events import Defense, Landing, Restricted, Strike
from skyline_desktop.engine.geometry import in_arc
from skyline_desktop.engine.queries import is_standing, lacks_parts, part_status, status, unavailable
from skyline_desktop.engine.state import Combatant, Part
from skyline_desktop.engine.work import BODY, Refusal, Work
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.records import ConditionalFigures, PartFigures
from skyline_desktop.statblocks.vocabulary import UNTYPED


def defense_word(target: Combatant) -> str:
    return "target number" if target.figures.system == "cypher" else "AC"


def struck_by_roll(roll: int, part_defense: int | None, body_defense: int | None, near_miss: int) -> str:
    """M7: ``part``, ``body`` or ``miss``. For a shot at the Body, give its defense twice."""
    if part_defense is None or roll >= part_defense:
        return "part"
    return "body" if part_defense - roll <= near_miss and roll >= (body_defense or 0) else "miss"


def aim(work: Work, target: Combatant, position: int, command: Hit, damage: Amounts) -> int | None:
    """Where a hit ends up (M6, M7, M8, M14), or None for a miss."""
    figures = target.figures
    if position != BODY and not work.state.options.components:
        work.note("Component rules are off, so it strikes the Body.", "reminder")
        position = BODY
    if position != BODY:
        _require_standing(target, position)
        if not _reaches(work, target, figures.parts[position], command, damage):
            position = BODY
    if command.roll is None or command.critical:
        return position
    aimed = figures.body if position == BODY else figures.parts[position]
    if aimed.defense is None:
        work.note(f"{target.name} has no {defense_word(target)} to roll against, so it counts as a hit.", "reminder")
        return position
    outcome = struck_by_roll(command.roll, aimed.defense, figures.body.defense, work.state.options.near_miss)
    verdict = {"part": "a hit", "body": "a near miss, which strikes the Body", "miss": "a miss"}[outcome]
    whose = target.name if position == BODY else f"{target.name}'s {aimed.title}"
    work.note(f"{command.roll} against {whose}, {defense_word(target)} {aimed.defense}: {verdict}.")
    return {"part": position, "body": BODY, "miss": None}[outcome]


def _require_standing(target: Combatant, position: int) -> None:
    part, figures = target.parts[position], target.figures.parts[position]
    if not is_standing(part):
        raise Refusal(f"{target.name}'s {figures.title} is {part_status(part, figures)}, and can't be targeted.")


def _reaches(work: Work, target: Combatant, part: PartFigures, command: Hit, damage: Amounts) -> bool:
    obstacles = []
    if part.accepts:
        only = f"{part.title} takes only {listing(part.accepts, 'or')}"
        dealt = [kind for kind, amount in damage.items() if amount] or list(damage)
        if not any(accepts(part, kind) for kind in dealt):
            obstacles.append(only)
        elif UNTYPED in damage:
            work.note(f"{only}. Untyped damage is let through.", "reminder")
    if part.arc:
        only = f"{part.title} can be hit only from a {part.arc[1]}° {part.arc[0]} arc"
        origin = work.find(command.attacker).at if command.attacker else None
        if origin is None or target.at is None or target.facing is None or origin == target.at:
            work.note(f"{only}.", "reminder")
        elif not in_arc(target.at, target.facing, part.arc, origin):
            obstacles.append(only)
    verdict = "Overruled." if command.overrule else "It counts as aimed at the Body."
    if obstacles:
        work.events.append(Restricted(f"{'. '.join(obstacles)}. {verdict}"))
    return command.overrule or not obstacles


def hit(work: Work, target: Combatant, position: int, blow: Blow, *, overrule: bool = False) -> None:
    """M2 and M4, on one component or the Body."""
    stopped = _armor(target, blow)
    if position == BODY:
        strike, uncapped = _strike_body(work, target, blow, stopped)
        _land(work, target, blow, target.parts, (strike,), uncapped)
        return
    figures = target.figures.parts[position]
    parts = list(target.parts)
    strike = _strike_part(parts, position, replace(figures, accepts=()) if overrule else figures, blow, stopped)
    _land(work, target, blow, tuple(parts), (strike,), strike.dealt)


def blast(work: Work, target: Combatant, blow: Blow) -> None:
    """M11: every standing component is struck, and the Body is never counted twice."""
    stopped = _armor(target, blow)
    parts, total = target.parts, 0
    strikes: tuple[Strike, ...] = ()
    if work.state.options.components:
        standing = [position for position, part in enumerate(parts) if part.hp and not part.torn]
        if standing:
            struck, figures = list(parts), target.template.figures.parts
            work.count_terms(len(standing) * len(blow.damage))
            strikes = tuple([_strike_part(struck, each, figures[each], blow, stopped) for each in standing])
            parts, total = tuple(struck), sum([strike.dealt for strike in strikes])
    if total and blow.form == "explosion":
        _land(work, target, blow, parts, strikes, total, "Body spared.")
        return
    body, uncapped = _strike_body(work, target, blow, stopped)
    note = f"The pool loses the greater of its components' {total} and the Body's {uncapped}." if total else ""
    _land(work, target, blow, parts, (*strikes, body), max(total, uncapped), note)


def is_past_harm(work: Work, target: Combatant, kind: str) -> bool:
    """Whether it is a wreck from which an explosion of this type can take nothing more."""
    figures = target.template.figures
    if target.hp or target.temp_hp or figures.player or figures.health != "pool":
        return False
    return not work.state.options.components or not any(
        part.hp and not part.torn and accepts(each, kind) and multiplier_for(each, kind)[0]
        for part, each in zip(target.parts, figures.parts, strict=True)
    )


def _armor(target: Combatant, blow: Blow) -> Amounts:
    return stopped_by(0 if blow.ignores_armor else target.template.figures.armor, blow.damage)


def _strike_part(parts: list[Part], position: int, figures: PartFigures, blow: Blow, stopped: Amounts) -> Strike:
    part = parts[position]
    terms, total = work_out(figures, blow.damage, stopped)
    dealt = min(total, part.hp)
    if dealt:
        parts[position] = replace(part, hp=part.hp - dealt)
    return Strike(figures.title, terms, dealt, dealt == part.hp)


def _strike_body(work: Work, target: Combatant, blow: Blow, stopped: Amounts) -> tuple[Strike, int]:
    figures = target.template.figures
    defenses = _offer_defenses(work, target, blow) if figures.conditionals else ()
    terms, total = work_out(figures.body, blow.damage, stopped, defenses)
    return Strike(figures.body.title, terms, min(total, target.hp + target.temp_hp)), total


def _offer_defenses(work: Work, target: Combatant, blow: Blow) -> tuple[ConditionalFigures, ...]:
    """M5: a conditional defense applies only if the GM says so."""
    work.count_terms(len(target.figures.conditionals))
    chosen = next((held for name, held in work.say.defenses.items() if work.find(name).id == target.id), ())
    applied = []
    for position, defense in enumerate(target.figures.conditionals):
        if any(covers(defense, kind) or kind == UNTYPED for kind in blow.damage):
            offer = Defense(target.name, position, defense.label, position in chosen)
            if (target.id, position) not in work.offered:
                work.offered.add((target.id, position))
                work.events.append(offer)
            if offer.applied:
                applied.append(replace(defense, types=(*defense.types, UNTYPED)) if defense.types else defense)
    return tuple(applied)


def _land(
    work: Work,
    target: Combatant,
    blow: Blow,
    parts: tuple[Part, ...],
    strikes: tuple[Strike, ...],
    loss: int,
    note: str = "",
) -> None:
    """Takes the loss off the pool, and says what followed."""
    figures = target.template.figures
    notes: tuple[str, ...] = (note,) if note else ()
    before, absorbed = target.hp, min(loss, target.temp_hp)
    after = work.put(target, parts=parts, hp=max(0, before - loss + absorbed), temp_hp=target.temp_hp - absorbed)
    if absorbed:
        notes += (f"Temporary HP takes {absorbed}.",)
    destroyed = any(strike.destroyed for strike in strikes)
    if destroyed:
        notes += _lost_actions(target, after)
    if destroyed or (before and not after.hp):
        _light_fuses(work, target, after)
    if figures.player and figures.system == "5e":
        notes += _near_death(work, after, before, loss - absorbed, blow.critical)
    elif before and not after.hp:
        notes += (f"{target.name} is down.",)
    work.events.append(Landing(blow.key, target.name, blow.share, strikes, before, after.hp, notes, figures.player))


def _lost_actions(before: Combatant, after: Combatant) -> tuple[str, ...]:
    lost = sorted(
        action.title
        for action in after.template.figures.actions
        if action.needs and lacks_parts(after, action) and not lacks_parts(before, action)
    )
    return (f"{listing(lost)} {'is' if len(lost) == 1 else 'are'} lost.",) if lost else ()


def _light_fuses(work: Work, before: Combatant, after: Combatant) -> None:
    """M12: what has just been destroyed joins the queue in listed order. A Body is destroyed by going down."""
    figures = after.template.figures
    lit = [
        at for at, part in enumerate(after.parts) if not part.hp and before.parts[at].hp and figures.parts[at].explosion
    ]
    if figures.body.explosion and before.hp and not after.hp and work.state.options.components:
        lit.insert(bisect_left(lit, figures.body_position), BODY)
    work.fuses.extend([(after.id, position) for position in lit])


def _near_death(work: Work, target: Combatant, before: int, loss: int, critical: bool) -> tuple[str, ...]:
    """A 5E player character at 0 hit points."""
    if target.hp or not loss or status(target) == "dead":
        return ()
    if loss - before >= target.max_hp:
        work.put(target, death_saves=(0, 3))
        return (f"{target.name} is killed outright.",)
    if before:
        work.put(target, death_saves=(0, 0))
        return (f"{target.name} is dying.",)
    successes, failures = (0, 0) if status(target) == "stable" else target.death_saves
    failures = min(3, failures + 1 + critical)
    work.put(target, death_saves=(successes, failures))
    return (f"{target.name} dies." if failures == 3 else f"Death save failures: {failures}.",)


def tear(work: Work, target: Combatant, position: int, *, overrule: bool) -> None:
    """M9."""
    if not work.state.options.components:
        raise Refusal("Component rules are off, so nothing can be torn off.")
    if position == BODY:
        raise Refusal("The Body can't be torn off.")
    _require_standing(target, position)
    figures, parts = target.figures.parts[position], list(target.parts)
    if not (figures.removable or overrule):
        raise Refusal(f"{target.name}'s {figures.title} can't be torn off.")
    clean = parts[position].hp >= figures.max_hp and target.hp > 0
    parts[position] = replace(parts[position], torn=True, clean_tear=clean)
    after = work.put(target, parts=tuple(parts), hp=max(0, target.hp - figures.removal_damage))
    said = [f"{target.name}'s {figures.title} is torn off" + (", undamaged." if clean else ".")]
    if figures.removal_damage:
        said.append(f"That costs {figures.removal_damage} ({target.hp} → {after.hp}).")
    said += _lost_actions(target, after)
    if target.hp and not after.hp:
        said.append(f"{target.name} is down.")
        _light_fuses(work, target, after)
    work.note(" ".join(said))


def repair(work: Work, target: Combatant, position: int, amount: int) -> None:
    """M15, and healing."""
    if status(target) == "dead":
        raise Refusal(f"{target.name} is dead. Set the figures by hand to bring them back.")
    if position == BODY:
        hp = min(target.max_hp, target.hp + amount)
        work.put(target, hp=hp, death_saves=(0, 0) if hp else target.death_saves)
        work.note(f"{target.name} regains {hp - target.hp} ({target.hp} → {hp}).")
        return
    figures, parts = target.figures.parts[position], list(target.parts)
    if parts[position].torn:
        raise Refusal(f"{target.name}'s {figures.title} is torn off, and can't be repaired.")
    regained = min(amount, figures.max_hp - parts[position].hp)
    parts[position] = replace(parts[position], hp=parts[position].hp + regained)
    after = work.put(target, parts=tuple(parts), hp=min(target.max_hp, target.hp + regained) if target.hp else 0)
    pool = f"{target.hp} → {after.hp}" if target.hp else "it stays down until its Body is repaired"
    back = [title for title in unavailable(target) if title not in unavailable(after)]
    work.note(
        f"{target.name}'s {figures.title} regains {regained} ({pool})."
        + (f" Back in use: {listing(back)}." if back else "")
    )
