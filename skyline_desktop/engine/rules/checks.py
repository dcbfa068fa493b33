"""Checks that wait for the GM to roll or dismiss them."""

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Answer
from skyline_desktop.engine.model.events import Prompted
from skyline_desktop.engine.model.state import Prompt, has_effect
from skyline_desktop.engine.queries import is_knocked_out, is_out, status
from skyline_desktop.engine.rules.effects.effective import save_reasons
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING, come_round, end_effect
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.engine.rules.saves import roll_save, save_key
from skyline_desktop.statblocks.figures.abilities import SaveFigures


def answer(transaction: Transaction, command: Answer) -> str:
    prompt = next((each for each in transaction.state.prompts if command.prompt in (None, each.id)), None)
    if prompt is None:
        raise Refusal("No check is waiting." if command.prompt is None else "That check is no longer waiting.")
    transaction.change(prompts=tuple(each for each in transaction.state.prompts if each is not prompt))
    target = transaction.combatants[prompt.combatant]
    if command.dismiss:
        return f"Dismiss {prompt.title}"
    if prompt.kind != "concentration":
        game_for(target).answer(transaction, target, prompt, save_reasons(Situation(transaction.state, target), "som"))
        come_round(transaction, target)
    elif not roll_save(
        transaction, "check", target, SaveFigures("con", prompt.target or 0), about=CONCENTRATING, from_list=True
    ):
        end_effect(transaction, transaction.combatants[target.id], CONCENTRATING)
    return f"{target.name}: {prompt.title}"


def roll_key(prompt: Prompt) -> str:
    """The key of the roll that answers it."""
    return save_key("check", prompt.combatant) if prompt.kind == "concentration" else "check"


def drop_needless_checks(transaction: Transaction) -> None:
    """A check lapses once its result can change nothing. One that is moot at once is never announced."""
    prompts = transaction.state.prompts
    due = tuple(each for each in prompts if _is_due(transaction, each))
    if len(due) < len(prompts):
        transaction.change(prompts=due)
        moot = [each for each in prompts if each not in due]
        transaction.events = [
            each for each in transaction.events if not (isinstance(each, Prompted) and each.prompt in moot)
        ]


def _is_due(transaction: Transaction, prompt: Prompt) -> bool:
    target, clock = transaction.combatants[prompt.combatant], transaction.state.clock
    match prompt.kind:
        case "concentration":
            return has_effect(target, CONCENTRATING, clock)
        case "bleeding":
            return status(target) == "down"
        case "death_save":
            return status(target) == "dying"
        case "knockdown":
            return not (is_out(target) or is_knocked_out(target, clock) or has_effect(target, "prone", clock))
        case "offline":
            return not (is_out(target) or is_knocked_out(target, clock))
        case "integration" | "robotics":
            return status(target) != "destroyed"
    return True
