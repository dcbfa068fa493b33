"""The card's actions in order of use, what waits for its moment, and traits."""

from collections.abc import Iterator
from typing import Literal

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.base import bonus_of
from skyline_desktop.engine.model.commands import ById, Reload
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.actions.choices import Choice, inability
from skyline_desktop.engine.rules.effects.effective import attack_reasons
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.play.panels.card.rows import (
    Ability,
    Button,
    Caption,
    Piece,
    Printer,
    Prose,
    Row,
    StartAction,
    section,
)
from skyline_desktop.play.panels.card.vitals import is_counter, pips
from skyline_desktop.play.using import in_order_of_use
from skyline_desktop.statblocks.figures.abilities import ActionFigures

_MOMENTS = {"legendary": "As another's turn ends", "lair": "Once a round, in its lair", "reaction": "As a reaction"}


def abilities_of(state: Encounter, who: Combatant, choices: list[Choice], printer: Printer, in_use: str) -> list[Row]:
    by_hand = in_order_of_use(state, who)
    numbers = {each.title: str(number) for number, each in enumerate(by_hand, 1)}
    actions: list[Row] = []
    traits: list[Row] = []
    moments: dict[str, list[Row]] = {}
    for choice in (*by_hand, *(each for each in choices if each.title not in numbers)):
        number, moment = numbers.get(choice.title, ""), _moment(who, choice.figures, printer)
        if moment or (number and not is_counter(choice)):
            ability = _ability(state, who, choice, printer, is_chosen=choice.title == in_use)._replace(number=number)
            (moments.setdefault(moment, [Caption(moment)]) if moment else actions).append(ability)
        else:
            traits.append(_trait(who, choice, printer))
    waiting = [row for rows in moments.values() for row in rows]
    return [
        *section("Actions · Ctrl+R", actions),
        *section("Waiting for its moment", waiting),
        *section("Traits", traits),
    ]


def _moment(who: Combatant, action: ActionFigures, printer: Printer) -> str:
    """Empty for what is used on its own turn, and for what the rules set off by themselves."""
    if action.trigger and (action.trigger.kind == "other" or action.kind == "reaction"):
        return printer.action(who, action).moment or "When its moment comes"
    return _MOMENTS.get(action.kind, "")


def _ability(state: Encounter, who: Combatant, choice: Choice, printer: Printer, *, is_chosen: bool) -> Ability:
    action, printed = choice.figures, printer.action(who, choice.figures)
    obstacle = choice.obstacle or inability(state, who, choice)
    look: Literal["ready", "offered", "chosen", "unavailable", "lost"] = "ready"
    if is_chosen:
        look = "chosen"
    elif obstacle:
        look = "lost" if choice.lost else "unavailable"
    elif _is_offered(state, who, choice):
        look = "offered"
    says_cost = action.cost > 1 and game_for(who).rations_legendary and not obstacle.startswith("costs")
    said = (
        game_for(who).bonus_action_word if action.kind == "bonus_action" else "",
        f"costs {action.cost}" if says_cost else "",
        f"costs {action.pool_cost} {action.paid_from.capitalize()}" if action.pool_cost and not choice.spent else "",
        _with_rating(printed.summary, state, who, action) or " ".join(printed.paragraphs),
    )
    return Ability(
        choice.title,
        "" if choice.lost else " · ".join(filter(None, said)),
        printed.paragraphs,
        look=look,
        obstacle=obstacle,
        pieces=() if choice.lost else tuple(_counters(who, choice)),
        click=StartAction(who.id, choice.title),
    )


def _with_rating(summary: str, state: Encounter, who: Combatant, action: ActionFigures) -> str:
    """A weapon's skill is printed without a figure, which depends on who is in control, wounds and conditions."""
    game = game_for(who)
    rating = game.ratings(who).get(action.skill) if action.skill and action.skill not in game.abilities else None
    if rating is None:
        return summary
    rating += bonus_of(attack_reasons(Situation(state, who), action))
    return summary.replace(action.skill.title(), f"{action.skill.title()} {rating}", 1)


def _is_offered(state: Encounter, who: Combatant, choice: Choice) -> bool:
    return any(
        offer.title == choice.title or (not offer.title and offer.kind == choice.figures.kind)
        for offer in state.offers
        if offer.combatant == who.id
    )


def _counters(who: Combatant, choice: Choice) -> Iterator[Piece]:
    action, title = choice.figures, choice.title
    if action.recharge:
        on = "6" if action.recharge == 6 else f"{action.recharge}–6"
        yield pips(on, who, f"action:{title}", choice.uses_left or 0, 1, f"It recharges on a roll of {on}")
    elif action.uses:
        yield pips("", who, f"action:{title}", choice.uses_left or 0, action.uses, "Uses left")
    if choice.ammo_left is not None:
        if choice.ammo_left < action.ammo:
            yield Button("Reload", Reload(ById(who.id), title))
        yield pips("", who, f"ammo:{title}", choice.ammo_left, action.ammo, "Shots left")


def _trait(who: Combatant, choice: Choice, printer: Printer) -> Row:
    """Rules that remain words are the GM's to apply, so they are shown whole. The rest take a line."""
    action, printed = choice.figures, printer.action(who, choice.figures)
    is_played = bool(action.modifiers or action.outcomes or action.trigger)
    if not choice.lost and (action.text or not is_played):
        return Prose(choice.title, printed.paragraphs)
    if choice.lost:
        return Ability(choice.title, "", printed.paragraphs, look="lost", obstacle=choice.lost)
    return Ability(choice.title, printed.summary or " ".join(printed.paragraphs), printed.paragraphs)
