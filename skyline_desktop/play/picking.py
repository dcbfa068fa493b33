"""Entries that choose one thing from a short list, by its number or its letters."""

import re
from collections.abc import Callable
from typing import NamedTuple

from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects
from skyline_desktop.engine.queries import is_out
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.play.entry import Draft, Mode, Proposal, Selection, Suggestion
from skyline_desktop.statblocks.vocabulary import search_key

_ACT_WORD = re.compile(r"(?<!\S)(adv|dis|called|anyway|[+-][0-9]{1,3})(?!\S)", re.IGNORECASE)


class Option(NamedTuple):
    title: str
    command: do.Command
    obstacle: str = ""


def _attachments(own: Combatant, state: Encounter, _words: list[str]) -> list[Option]:
    others = (each for each in state.combatants.values() if each.figures.kind == "flexbot" and each is not own)
    return [Option(each.name, do.Attach(each.name, own.name)) for each in others if not is_out(each)]


def _heirs(own: Combatant, _state: Encounter, _words: list[str]) -> list[Option]:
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


def _conditions(own: Combatant, state: Encounter, _words: list[str]) -> list[Option]:
    return [Option(each.title, do.EndCondition(own.name, each.title)) for each in active_effects(own, state.clock)]


def _pools(own: Combatant, _state: Encounter, _words: list[str]) -> list[Option]:
    return [
        Option(f"{pool.capitalize()} {left} / {full}", do.Spend(own.name, f"pool:{pool}"), "" if left else "none left")
        for pool, (left, full) in pools_of(own).items()
    ]


def _actions(own: Combatant, _state: Encounter, words: list[str]) -> list[Option]:
    """Attacks first, as in the stat block."""
    usable = [each for each in choices_of(own) if each.figures.kind != "trait" or each.uses_left is not None]
    return [
        Option(
            each.title,
            do.Act(
                own.name,
                each.title,
                edge="advantage" if "adv" in words else "disadvantage" if "dis" in words else None,
                modifier=sum(int(word) for word in words if word[0] in "+-"),
                called_shot="called" in words,
                overrule="anyway" in words,
            ),
            each.lost or each.spent,
        )
        for each in sorted(usable, key=lambda each: not each.figures.damage)
    ]


LISTS: dict[Mode, tuple[Callable[[Combatant, Encounter, list[str]], list[Option]], str]] = {
    "act": (_actions, "action to roll"),
    "attach": (_attachments, "working flexbot to attach to"),
    "take_control": (_heirs, "privileged ego to take control"),
    "end_condition": (_conditions, "condition to end"),
    "spend": (_pools, "pool to spend"),
}


def pick(draft: Draft, chosen: Selection) -> Proposal:
    own, (list_for, what) = chosen.targets[0], LISTS[draft.mode]
    words = [word.lower() for word in _ACT_WORD.findall(draft.text)] if draft.mode == "act" else []
    typed = search_key((_ACT_WORD.sub(" ", draft.text) if words else draft.text).strip())
    numbered = list(enumerate(list_for(own, chosen.state, words), 1))
    if typed.isascii() and typed.isdigit():
        found = [(number, option) for number, option in numbered if str(number) == typed]
    else:
        found = [(number, option) for number, option in numbered if typed in search_key(option.title)]
    if not found:
        return Proposal(hint=f"{own.name} has no {'such ' * bool(numbered)}{what}.")
    best = min(
        (option for _, option in found),
        key=lambda each: (not search_key(each.title).startswith(typed), bool(each.obstacle)),
    )
    listed = tuple(
        Suggestion(
            f"{number}  {option.title}" + f" ({option.obstacle})" * bool(option.obstacle),
            " ".join((str(number), *words)),
            bool(option.obstacle),
        )
        for number, option in found
    )
    return Proposal(
        best.command, f"Enter rolls {best.title}." * (draft.mode == "act"), listed if len(found) > 1 else ()
    )
