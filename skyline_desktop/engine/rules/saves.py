"""Saves and checks. The engine rolls every one, and the GM can give a real roll or just the outcome."""

from msgspec.structs import replace

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.base import SaveAttempt
from skyline_desktop.engine.model.commands import Acting, Check, Purpose, SaveSpec, Share
from skyline_desktop.engine.model.events import Reason, SaveRolled, Tick
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import is_out, named
from skyline_desktop.engine.rules.actions.choices import ready_for
from skyline_desktop.engine.rules.actions.costs import pay_for_answer
from skyline_desktop.engine.rules.effects.effective import save_reasons
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.vocabulary import ABILITIES, ABILITY_POOL, APTITUDES

_SHORT_NAMES = {name.casefold(): short for short, name in (ABILITIES | APTITUDES).items()}
_SAVES = {*ABILITIES, *ABILITY_POOL.values(), *APTITUDES}


def typed_save(given: SaveSpec | None) -> SaveFigures | None:
    if given is None:
        return None
    ability = _SHORT_NAMES.get(name_key(given.ability), name_key(given.ability))
    if ability not in _SAVES:
        raise Refusal(f"There is no “{given.ability}” save. There are {listing(ABILITIES)}.")
    return SaveFigures(ability, within(given.dc, "The DC", 1, 1000), given.half)


def save_key(cause: str, target: int) -> str:
    return f"{cause}:save:{target}"


def roll_save(
    transaction: Transaction,
    key: str,
    target: Combatant,
    save: SaveFigures,
    *,
    about: str = "",
    blast: str = "",
    is_check: bool = False,
    from_list: bool = False,
) -> bool:
    """Whether it is made. One who is out of the fight fails without a roll."""
    if is_out(target):
        return False
    key = save_key(key, target.id)
    reasons = _reasons_for(transaction, target, save.ability, is_check=is_check)
    rolled = _rolled(transaction, SaveAttempt(key, target, save, reasons, is_check, from_list=from_list))
    if not (rolled.passed or is_check):
        rolled = _rescued(transaction, rolled)
    transaction.events.append(replace(rolled, about=about, blast=blast) if about or blast else rolled)
    return bool(rolled.passed)


def _reasons_for(transaction: Transaction, target: Combatant, ability: str, *, is_check: bool) -> tuple[Reason, ...]:
    if is_check and not game_for(target).checks_are_saves:
        return ()
    return save_reasons(Situation(transaction.state, target, transaction=transaction), ability)


def share_after_save(
    transaction: Transaction, key: str, target: Combatant, save: SaveFigures | None, blast: str = ""
) -> Share:
    if save is None or not roll_save(transaction, key, target, save, blast=blast):
        return "full"
    return "half" if save.half else "none"


def _rolled(transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
    game, target = game_for(attempt.target), attempt.target
    if any(reason.kind == "fails" for reason in attempt.reasons):
        rolled = SaveRolled(attempt.key, game.system, target.id, attempt.save.ability, False, reasons=attempt.reasons)
    else:
        rolled = game.save(transaction, attempt)
    verdict = transaction.given.verdicts.get(attempt.key)
    return rolled if verdict in (None, rolled.passed) else replace(rolled, passed=verdict, overruled=True)


def _rescued(transaction: Transaction, failed: SaveRolled) -> SaveRolled:
    """Legendary Resistance is offered, and never taken for the GM."""
    target = transaction.combatants[failed.target]
    for choice in ready_for(transaction.state, target, "fails_save"):
        tick = Tick(
            f"{failed.key}:{choice.title}", "rescue", False, target.id, None, choice.title, choice.uses_left or 0
        )
        if transaction.ask(tick):
            pay_for_answer(transaction, target, choice)
            return replace(failed, passed=True, rescued_by=choice.title)
    return failed


def gm_reasons(command: Acting | Check, roller: Combatant) -> tuple[Reason, ...]:
    """The advantage or the modifier that the GM has given."""
    reasons: tuple[Reason, ...] = (Reason("", command.edge),) if command.edge else ()
    if not command.modifier:
        return reasons
    amount = within(command.modifier, "The modifier", -1000, 1000) * game_for(roller).bonus_unit
    return (*reasons, Reason("", amount=amount))


def check(transaction: Transaction, command: Check) -> str:
    targets, words = transaction.find_all(command.target), name_key(command.what)
    name = words.removesuffix(" check").removesuffix(" save")
    name = _SHORT_NAMES.get(name, name)
    is_check = words.endswith(" check") or name not in _SAVES
    if name not in _SAVES and not any(name in game_for(target).ratings(target) for target in targets):
        raise Refusal(f"There is no save or skill called “{command.what}”.")
    save = SaveFigures(name, within(command.dc or 0, "The DC", 0, 1000))
    for target in targets:
        reasons = _reasons_for(transaction, target, name, is_check=is_check)
        reasons += gm_reasons(command, target)
        purpose: Purpose = "save" if "save" in command.faces and not is_check else "check"
        rolled = _rolled(transaction, SaveAttempt(f"check:{target.id}", target, save, reasons, is_check, purpose, True))
        transaction.events.append(_rescued(transaction, rolled) if rolled.passed is False and not is_check else rolled)
    game = game_for(targets[0])
    return f"{game.ability_word(name)} {'check' if is_check else game.save_word}: {named(targets)}"
