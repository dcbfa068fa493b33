"""The GM gives and ends conditions."""

from msgspec.structs import replace

from skyline_desktop.engine.core.names import name_key, tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import AddCondition, EndCondition, Escape, SetCircumstance
from skyline_desktop.engine.model.state import Effect, active_effects
from skyline_desktop.engine.queries import named
from skyline_desktop.engine.rules.amounts import typed_rolls
from skyline_desktop.engine.rules.effects.lasting import add_effect, end_effect, end_effects, round_of_turn, tied_to
from skyline_desktop.engine.rules.saves import roll_save, typed_save
from skyline_desktop.statblocks.figures.abilities import EffectFigures
from skyline_desktop.statblocks.vocabulary import capitalized


def add_condition(transaction: Transaction, command: AddCondition) -> str:
    targets, clock = transaction.find_all(command.target), transaction.state.clock
    title = tidy_name(command.title, "a condition", most=200)
    rounds = within(1 if command.rounds is None else command.rounds, "Rounds", 1)
    if command.turn_of:
        whose = transaction.find(command.turn_of).id
        effect = Effect(title, round_of_turn(clock, whose, rounds), whose, command.edge)
    elif command.rounds:
        effect = Effect(title, clock.round + rounds, clock.turn, "start")
    else:
        effect = Effect(title)
    if command.damage or command.save or command.concentration:
        rules = EffectFigures(
            title,
            ongoing=typed_rolls(command.damage) if command.damage else (),
            save=typed_save(command.save),
            concentration=command.concentration is not None,
        )
        effect = replace(
            effect, rules=rules, source=command.concentration and transaction.find(command.concentration).id
        )
    for target in targets:
        add_effect(transaction, transaction.combatants[target.id], effect, overrule=command.overrule)
    return f"{title.capitalize()}: {named(targets)}"


def end_condition(transaction: Transaction, command: EndCondition) -> str:
    targets = transaction.find_all(command.target)
    ended = [end_effect(transaction, target, command.title) for target in targets]
    if not any(ended):
        raise Refusal(f"{named(targets)}: there is no “{command.title}” to end.")
    return f"End {command.title}: {named(targets)}"


def escape(transaction: Transaction, command: Escape) -> str:
    target = transaction.find(command.target)
    effects = active_effects(target, transaction.state.clock)
    effect = next((each for each in effects if name_key(each.title) == name_key(command.title)), None)
    if effect is None or effect.rules is None or effect.rules.escape is None:
        raise Refusal(f"{target.name} has no “{command.title}” to escape.")
    tied = tied_to(transaction, target, effect)
    taken = {(target.id, each.title) for each in tied}
    transaction.change(
        offers=tuple(each for each in transaction.state.offers if (each.combatant, each.title) not in taken)
    )
    check = effect.rules.escape
    if not check.dc or roll_save(transaction, "escape", target, check, about=effect.title, is_check=True):
        end_effects(transaction, transaction.combatants[target.id], tied.__contains__)
    return f"{target.name} tries to end {effect.title}"


def set_circumstance(transaction: Transaction, command: SetCircumstance) -> str:
    text = tidy_name(command.text, "a circumstance")
    transaction.change(circumstances=transaction.state.circumstances | {name_key(text): command.holds})
    return f"{capitalized(text)}: {'yes' if command.holds else 'no'}"
