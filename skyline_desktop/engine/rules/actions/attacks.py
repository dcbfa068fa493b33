"""One attack: the part that it can reach, the figures of both sides, and the game's roll."""

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.blow import Aim
from skyline_desktop.engine.core.refusal import within
from skyline_desktop.engine.core.transaction import Cause, Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.base import Attempt
from skyline_desktop.engine.model.commands import Hit
from skyline_desktop.engine.model.events import AttackRolled, Event, Reason, Tick
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.engine.queries import distance, is_able, part_id, part_titles
from skyline_desktop.engine.rules.actions.choices import ready_for
from skyline_desktop.engine.rules.actions.costs import pay_for_answer
from skyline_desktop.engine.rules.effects.effective import (
    Sourced,
    applying,
    attack_reasons,
    defense_of,
    first_cause,
    modifiers_of,
    reasons_against,
    save_reasons,
    shielded_parts,
)
from skyline_desktop.engine.rules.effects.requirements import Situation, first_unmet
from skyline_desktop.engine.rules.saves import gm_reasons
from skyline_desktop.statblocks.figures.abilities import ActionFigures

_TYPED_ATTACK = ActionFigures("")


def is_melee(action: ActionFigures, user: Combatant, target: Combatant | None) -> bool:
    """One that can be either is melee unless the map puts the target out of reach."""
    if action.attack == "melee_or_ranged":
        feet = distance(user, target) if target else None
        return feet is None or feet <= (action.reach_feet or SQUARE_FEET)
    return action.attack == "melee" or (action.attack is None and not action.range_feet)


def aimed_part(
    transaction: Transaction,
    attacker: Combatant | None,
    target: Combatant,
    position: int,
    types: tuple[str, ...],
    *,
    overrule: bool,
) -> int:
    if position == BODY:
        return BODY
    shielded = shielded_parts(Situation(transaction.state, target, attacker, transaction=transaction))
    aim = Aim(types, attacker.at if attacker else None, overrule, shielded)
    return body_of(target).route(transaction, target, position, aim)


def roll_attack(transaction: Transaction, attempt: Attempt, position: int) -> AttackRolled:
    """``attempt`` has only who attacks whom with what. The figures are added here."""
    attacker, target, options = attempt.attacker, attempt.target, attempt.options
    assert attacker is not None
    situation = Situation(transaction.state, attacker, target, attempt.is_melee, transaction, options.overrule)
    parries: list[Sourced] = []
    if target:
        attempt, parries = _against(transaction, attempt, target, position, attempt.is_melee)
    reasons = attack_reasons(situation, attempt.action, parries) + gm_reasons(options, attacker)
    game, attempt = game_for(attacker), replace(attempt, reasons=reasons)
    if target is None or game_for(target) is game or not game_for(target).can_dodge(attempt):
        return _concluded(transaction, game.attack(transaction, attempt))
    attack = game.attack(transaction, replace(attempt, can_dodge=True))
    dodge = game_for(target).dodge(transaction, attempt) if attack.lands and not attack.critical else None
    attack = _concluded(transaction, replace(attack, verdict="miss") if dodge and dodge.passed else attack)
    transaction.events += [dodge] if dodge else []
    return attack


def judge_typed(
    transaction: Transaction, attacker: Combatant | None, target: Combatant, position: int, hit: Hit
) -> AttackRolled:
    """With no roll, the player has said that it hits."""
    typed = Attempt(f"hit:{target.id}", attacker, target, _TYPED_ATTACK, area_key="hit" if hit.area else "", typed=hit)
    if hit.roll is None:
        typed = replace(typed, part=_title_at(target, position))
        return _concluded(transaction, game_for(attacker or target).declared_hit(transaction, typed))
    melee = False if hit.area else None
    attempt, parries = _against(transaction, typed, target, position, melee)
    if game_for(target).typed_rolls_are_natural:
        attempt = replace(attempt, reasons=_typed_reasons(transaction, attacker, target, melee, parries))
    attack = game_for(target).judge(transaction, attempt, within(hit.roll, "The attack roll", -limits.FIGURE))
    lands = transaction.given.verdicts.get(attack.key, attack.lands)
    if lands and is_made_critical(transaction, attacker, target):
        attack = replace(attack, critical=True)
    return _concluded(transaction, attack)


def _typed_reasons(
    transaction: Transaction, attacker: Combatant | None, target: Combatant, melee: bool | None, parries: list[Sourced]
) -> tuple[Reason, ...]:
    """With no attacker named, only the target's side is known."""
    if attacker:
        return attack_reasons(
            Situation(transaction.state, attacker, target, melee, transaction), _TYPED_ATTACK, parries
        )
    return reasons_against(Situation(transaction.state, target, None, melee, transaction), parries)


def is_made_critical(transaction: Transaction, attacker: Combatant | None, target: Combatant) -> bool:
    """Whether the target's condition makes a typed hit critical. It is a tick, which starts on if the map says so."""
    if attacker is None or not game_for(target).criticals_double_dice:
        return False
    possible = applying(Situation(transaction.state, target, attacker, assumed=True), ("critical_against",))
    if not possible:
        return False
    certain = applying(Situation(transaction.state, target, attacker), ("critical_against",))
    cause = (certain or possible)[0].title
    return transaction.ask(Tick(f"critical:{target.id}", "critical", bool(certain), target.id, attacker.id, cause))


def _against(
    transaction: Transaction, attempt: Attempt, target: Combatant, position: int, melee: bool | None
) -> tuple[Attempt, list[Sourced]]:
    """With the target's figures, and the modifiers of the reaction that it takes against this attack."""
    situation = Situation(transaction.state, target, attempt.attacker, melee, transaction)
    parries = _parries(transaction, attempt.key, situation) if target.template.triggered else []
    defense = defense_of(situation, position, parries)
    reasons, is_helpless = defense.reasons, not is_able(target)
    if target.effects:
        is_helpless = is_helpless or all(
            first_cause(transaction.state, target, each) for each in ("no_actions", "no_reactions")
        )
        reasons += tuple(each for each in save_reasons(situation, attempt.action.skill) if each.kind == "fails")
    attempt = replace(
        attempt,
        part=_title_at(target, position),
        defense=defense.value,
        body_defense=defense.value if position == BODY else defense_of(situation, BODY, parries).value,
        defense_reasons=reasons,
        feet=distance(attempt.attacker, target) if attempt.attacker else None,
        is_helpless=is_helpless,
    )
    return attempt, parries


def _title_at(target: Combatant, position: int) -> str:
    return "" if position == BODY else part_titles(target)[position]


def _parries(transaction: Transaction, key: str, situation: Situation) -> list[Sourced]:
    """A reaction to being attacked is a tick, as it must be taken before the roll is judged."""
    for choice in ready_for(transaction.state, situation.me, "attacked"):
        if first_unmet(choice.figures.only_if, situation):
            continue
        is_trait = choice.figures.kind == "trait" and choice.uses_left is None
        tick = Tick(_parry_key(key, choice.title), "reaction", is_trait, situation.me.id, text=choice.title)
        if transaction.ask(tick):
            pay_for_answer(transaction, situation.me, choice)
            return modifiers_of(choice.figures)
    return []


def _concluded(transaction: Transaction, attack: AttackRolled) -> AttackRolled:
    """Adds it to the events, with the GM's verdict. A parry is not offered against what misses without it."""
    hits = transaction.given.verdicts.get(attack.key)
    if hits is not None and attack.verdict != ("hit" if hits else "miss"):
        attack = replace(attack, verdict="hit" if hits else "miss", critical=attack.critical and hits, overruled=True)
    if attack.verdict == "miss" and attack.target and transaction.combatants[attack.target].template.triggered:
        transaction.events[:] = [each for each in transaction.events if not _is_untaken_parry(each, attack)]
    transaction.events.append(attack)
    return attack


def _is_untaken_parry(event: Event, attack: AttackRolled) -> bool:
    return isinstance(event, Tick) and not event.on and event.key == _parry_key(attack.key, event.text)


def _parry_key(attack_key: str, title: str) -> str:
    return f"{attack_key}:{title}"


def note_attack(
    transaction: Transaction,
    attacker: Combatant | None,
    target: Combatant,
    position: int,
    *,
    lands: bool,
    action: ActionFigures | None = None,
) -> None:
    """Tells both sides' triggers."""
    if target.template.triggered:
        parts = (part_id(target, position),)
        other = attacker.id if attacker else None
        transaction.cause(Cause("is_hit" if lands else "is_missed", target.id, other, parts, action=action))
    if attacker and attacker.template.triggered:
        transaction.cause(Cause("hits" if lands else "misses", attacker.id, target.id, action=action))
