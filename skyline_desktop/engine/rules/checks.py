"""Checks that wait for the GM to roll or dismiss them."""

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import Answer
from skyline_desktop.engine.model.state import Prompt, has_effect
from skyline_desktop.engine.queries import status
from skyline_desktop.engine.rules.effects.effective import save_reasons
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING, end_effect
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.engine.rules.saves import roll_save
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
    elif not roll_save(
        transaction, "check", target, SaveFigures("con", prompt.target or 0), about=CONCENTRATING, from_list=True
    ):
        end_effect(transaction, transaction.combatants[target.id], CONCENTRATING)
    return f"{target.name}: {prompt.title}"


def drop_needless_checks(transaction: Transaction) -> None:
    prompts = transaction.state.prompts
    due = tuple(each for each in prompts if _is_due(transaction, each))
    if len(due) < len(prompts):
        transaction.change(prompts=due)


def _is_due(transaction: Transaction, prompt: Prompt) -> bool:
    target = transaction.combatants[prompt.combatant]
    if prompt.kind == "concentration":
        return has_effect(target, CONCENTRATING, transaction.state.clock)
    if prompt.kind == "bleeding":
        return status(target) == "down"
    return prompt.kind != "death_save" or status(target) == "dying"
