"""Entries that choose one thing from a short list, by its number or its letters."""

from collections.abc import Callable
from typing import NamedTuple

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects
from skyline_desktop.engine.queries import is_out, part_noun
from skyline_desktop.engine.rules.actions.choices import find_choice, inability
from skyline_desktop.play.entry import Mode, Proposal, Selection, Suggestion, Typing
from skyline_desktop.play.typed.manner import take_manner
from skyline_desktop.play.using import in_order_of_use
from skyline_desktop.statblocks.vocabulary import search_key


class Option(NamedTuple):
    title: str
    command: do.Command | None
    obstacle: str = ""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.obstacle})" if self.obstacle else self.title


def _attachments(own: Combatant, state: Encounter) -> list[Option]:
    others = (each for each in state.combatants.values() if part_noun(each) == "module" and each is not own)
    return [Option(each.name, do.Attach(each.name, own.name)) for each in others if not is_out(each)]


def _heirs(own: Combatant, _state: Encounter) -> list[Option]:
    return [
        Option(
            ego.name,
            do.TakeControl(own.name, ego.name),
            "" if home.status == "functional" else f"{home.title} is {home.status}",
        )
        for ego in own.egos
        if ego.role == "privileged"
        for home in [own.modules[ego.module]]
    ]


def _conditions(own: Combatant, state: Encounter) -> list[Option]:
    return [Option(each.title, do.EndCondition(own.name, each.title)) for each in active_effects(own, state.clock)]


def _pools(own: Combatant, _state: Encounter) -> list[Option]:
    return [
        Option(f"{pool.capitalize()} {left} / {full}", do.Spend(own.name, f"pool:{pool}"), "" if left else "none left")
        for pool, (left, full) in body_of(own).pools(own).items()
    ]


LISTS: dict[Mode, tuple[Callable[[Combatant, Encounter], list[Option]], str]] = {
    "attach": (_attachments, "working flexbot to attach to"),
    "take_control": (_heirs, "privileged ego to take control"),
    "end_condition": (_conditions, "condition to end"),
    "spend": (_pools, "pool to spend"),
}


def _narrowed(options: list[Option], text: str) -> tuple[Option | None, list[tuple[int, Option]]]:
    """The best fit, and all that fit with their numbers. Digits that are no option's number are part of a title."""
    typed, numbered = search_key(text.strip()), list(enumerate(options, 1))
    found = [(number, option) for number, option in numbered if str(number) == typed]
    if not found:
        found = [(number, option) for number, option in numbered if typed in search_key(option.title)]
    best = min(
        (option for _, option in found),
        key=lambda each: (not search_key(each.title).startswith(typed), bool(each.obstacle)),
        default=None,
    )
    return best, found


def pick(typing: Typing, chosen: Selection) -> Proposal:
    own, (list_for, what) = chosen.targets[0], LISTS[typing.mode]
    options = list_for(own, chosen.state)
    best, found = _narrowed(options, typing.text)
    if best is None:
        return Proposal(hint=f"{own.name} has no such {what}." if options else f"{own.name} has no {what}.")
    listed = tuple(Suggestion(f"{number}  {each.label}", str(number), bool(each.obstacle)) for number, each in found)
    return Proposal(best.command, suggestions=listed if len(found) > 1 else ())


def pick_action(typing: Typing, chosen: Selection) -> Proposal:
    """Nothing is rolled until one is chosen."""
    user = chosen.state.combatants[typing.user or 0]
    words, text = take_manner(typing.text)
    options = [Option(each.title, None, each.obstacle) for each in in_order_of_use(chosen.state, user)]
    # "Cannon Burst" is a title, though "burst" alone is a firing mode.
    if words and any(search_key(typing.text.strip()) in search_key(each.title) for each in options if text):
        words, text = [], typing.text
    best, found = _narrowed(options, text)
    if best is None:
        return Proposal(hint=f"{user.name} has no such action." if options else f"{user.name} has no actions.")
    listed = tuple(
        Suggestion(f"{number}  {each.label}", " ".join((str(number), *words)), bool(each.obstacle))
        for number, each in found
    )
    cause = inability(chosen.state, user, find_choice(chosen.state, user, best.title))
    if cause and "anyway" not in words:
        return Proposal(hint=f"{user.name} is {cause}, and can't act. Type “anyway” to overrule.", suggestions=listed)
    chosen_action = Typing("use", " ".join(words), user=user.id, action=best.title)
    return Proposal(hint=f"Enter rolls {best.title}.", suggestions=listed, leads_to=chosen_action)
