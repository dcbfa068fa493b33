"""The one road that all damage takes: the target's defenses, its body, and then what follows."""

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Amounts, Blow, Multiplier
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Share, Use
from skyline_desktop.engine.model.events import DamageTaken, Tick
from skyline_desktop.engine.model.state import BODY, Combatant, Prompt, active_effects, has_effect
from skyline_desktop.engine.queries import find_part, health, is_able, is_out, part_id, part_position, part_state
from skyline_desktop.engine.rules.effects.effective import armor_bonus, multipliers_of, shielded_parts
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING, end_effect, end_effects_on
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.engine.rules.saves import roll_save
from skyline_desktop.statblocks.vocabulary import UNTYPED

_ON_LOSS = frozenset({"part_torn", "part_destroyed", "part_lost", "health_at_most", "down"})


def shared(blow: Blow, share: Share, *, round_up: bool = False) -> Blow:
    if share == "full":
        return blow
    halved = {kind: (amount + round_up) // 2 for kind, amount in blow.damage.items()}
    return replace(blow, share=share, damage=halved if share == "half" else blow.damage)


def is_venom(damage: Amounts) -> bool:
    """Of damage that follows from a hit or a condition. Poison is in the blood by then, where armor is no help."""
    return damage.keys() == {"poison"}


def graze(transaction: Transaction, target: Combatant, blow: Blow, points: int) -> None:
    """What an area attack deals though it misses. It is of the first type, and reaches no component."""
    if points and blow.damage:
        glancing = replace(blow, damage={next(iter(blow.damage)): points}, form="hit")
        deal(transaction, transaction.combatants[target.id], BODY, glancing)


def deal(transaction: Transaction, target: Combatant, position: int, blow: Blow, is_melee: bool | None = None) -> None:
    template = target.template
    transaction.count_work(len(blow.damage) + len(target.modules))
    if blow.share == "none":
        transaction.events.append(
            DamageTaken(blow.key, target.id, "none", player=template.figures.player, source=blow.source)
        )
        return
    if target.effects or template.has_cover or not template.passive_kinds.isdisjoint(("armor", "multiplier")):
        situation = Situation(
            transaction.state, target, transaction.combatants.get(blow.source or 0), is_melee, transaction
        )
        blow = replace(
            blow,
            armor=armor_bonus(situation),
            multipliers=multipliers_of(situation),
            shielded=shielded_parts(situation),
        )
    if template.figures.conditionals and position == BODY:
        blow = replace(blow, multipliers=blow.multipliers + _conditional_defenses(transaction, target, blow))
    if blow.form == "area" and (titles := transaction.given_for(target, transaction.given.further_parts)):
        blow = replace(blow, further_parts=frozenset(find_part(target, title) for title in titles))
    taken = body_of(target).take_damage(transaction, target, position, blow)
    if taken.total:
        follow_damage(transaction, target, taken)


def _conditional_defenses(transaction: Transaction, target: Combatant, blow: Blow) -> tuple[Multiplier, ...]:
    """One holds if it names a condition that the target has. Otherwise the GM says, and that is kept by attacker."""
    transaction.count_work(len(target.figures.conditionals))
    chosen = transaction.given_for(target, transaction.given.defenses) or ()
    conditions = [effect.title.casefold() for effect in active_effects(target, transaction.state.clock)]
    applied = []
    for position, defense in enumerate(target.figures.conditionals):
        if defense.types and not any(kind in defense.types or kind == UNTYPED for kind in blow.damage):
            continue
        label = defense.label.casefold()
        is_known = position in chosen or any(label.endswith(f"while {title}") for title in conditions)
        topic = f"{blow.source}:{label}"
        is_on = is_known or transaction.state.circumstances.get(topic, False)
        tick = Tick(f"defense:{target.id}:{position}", "defense", is_on, target.id, text=defense.label)
        if transaction.ask(tick) if is_known or blow.source is None else transaction.ask_and_remember(tick, topic):
            applied.append(Multiplier(BODY, defense.multiplier, defense.types and (*defense.types, UNTYPED)))
    return tuple(applied)


def follow_damage(transaction: Transaction, before: Combatant, taken: DamageTaken) -> None:
    if before.effects:
        end_effects_on(transaction, transaction.combatants[before.id], "damage")
        _test_concentration(transaction, transaction.combatants[before.id], taken.total)
    if "damaged" in before.template.triggered:
        strikes = [strike for strike in taken.strikes if strike.dealt]
        positions = [part_position(before, strike.part) for strike in strikes]
        parts = tuple(part_id(before, each) for each in positions if each is not None)
        types = tuple(term.type for strike in strikes for term in strike.terms if term.result)
        transaction.cause(Cause("damaged", before.id, taken.source, parts, types))
    if not _ON_LOSS.isdisjoint(before.template.triggered):
        follow_loss(transaction, before, taken.source)


def follow_loss(transaction: Transaction, before: Combatant, source: int | None = None) -> None:
    """The causes that come of losing health or parts, in whatever way."""
    after = transaction.combatants[before.id]
    has_changed = after.parts != before.parts or after.modules is not before.modules
    for each in filter(None, body_of(before).part_ids(before) if has_changed else ()):
        was, now = part_state(before, each), part_state(after, each)
        if was in ("intact", "damaged") and now in ("destroyed", "torn"):
            transaction.cause(Cause("part_torn" if now == "torn" else "part_destroyed", before.id, source, (each,)))
            transaction.cause(Cause("part_lost", before.id, source, (each,)))
    was_left, (left, full) = (health(before) or (0, 0))[0], health(after) or (0, 0)
    if left < was_left:
        transaction.cause(Cause("health_at_most", before.id, source, health=(was_left, left, full)))
    if is_out(after) and not is_out(before):
        transaction.cause(Cause("down", before.id, source))


def _test_concentration(transaction: Transaction, target: Combatant, damage: int) -> None:
    """An action rolls it with the rest. After any other damage it waits as a check."""
    if not has_effect(target, CONCENTRATING, transaction.state.clock) or not is_able(target):
        return
    save = game_for(target).concentration_save(damage)
    if save is None:
        return
    if not isinstance(transaction.command, Use):
        transaction.prompt(Prompt(0, target.id, "concentration", f"Concentration, DC {save.dc}", save.dc))
    elif not roll_save(
        transaction, transaction.next_key(f"concentration:{target.id}"), target, save, about=CONCENTRATING
    ):
        end_effect(transaction, transaction.combatants[target.id], CONCENTRATING)
