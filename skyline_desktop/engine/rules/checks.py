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


def answer(step: Transaction, command: Answer) -> str:
    prompt = next((each for each in step.state.prompts if command.prompt in (None, each.id)), None)
    if prompt is None:
        raise Refusal("No check is waiting." if command.prompt is None else "That check is no longer waiting.")
    step.change(prompts=tuple(each for each in step.state.prompts if each is not prompt))
    target = step.combatants[prompt.combatant]
    if command.dismiss:
        return f"Dismiss {prompt.title}"
    if prompt.kind != "concentration":
        game_for(target).answer(step, target, prompt, save_reasons(Situation(step.state, target), "som"))
    elif not roll_save(
        step, "check", target, SaveFigures("con", prompt.target or 0), about=CONCENTRATING, from_list=True
    ):
        end_effect(step, step.combatants[target.id], CONCENTRATING)
    return f"{target.name}: {prompt.title}"


def drop_needless_checks(step: Transaction) -> None:
    prompts = step.state.prompts
    due = tuple(each for each in prompts if _is_due(step, each))
    if len(due) < len(prompts):
        step.change(prompts=due)


def _is_due(step: Transaction, prompt: Prompt) -> bool:
    target = step.combatants[prompt.combatant]
    if prompt.kind == "concentration":
        return has_effect(target, CONCENTRATING, step.state.clock)
    if prompt.kind == "bleeding":
        return status(target) == "down"
    return prompt.kind != "death_save" or status(target) == "dying"
