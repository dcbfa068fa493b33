"""Reads conditions and countdowns as a GM types them."""

import re

from msgspec.structs import replace

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.commands import AddCondition, Names, SaveSpec, SetCountdown
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.typed.damage import parse_entry
from skyline_desktop.play.typed.dialects import DIALECTS
from skyline_desktop.play.typed.phrases import EntryError, require_short, take_save
from skyline_desktop.statblocks.vocabulary import capitalized, search_key, single_spaced

_UNTIL = re.compile(r"(.+?) until (?:the )?(?:(start|end)(?: of)? )?(.+?)(?:['’]s)?(?: next)?(?: turn)?", re.IGNORECASE)
_ROUNDS = re.compile(r"(.+?)(?: (?:for|in))? ([0-9]{1,4})( ?r(?:ounds?)?)?", re.IGNORECASE)
_CONCENTRATION = re.compile(r" conc(?:entration)? (?:of )?(.+?)(?= until | for [0-9]|$)", re.IGNORECASE)
_TYPE = r" (?!(?:r|rounds?|for|until|in)\b)[^\W\d_]+"
# Dice, or a number with a type. A bare number is rounds.
_ONGOING = re.compile(rf"(?<=\s)(?:[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?(?:{_TYPE})?|[0-9]+{_TYPE})(?!\S)", re.IGNORECASE)


def conditions_starting(letters: str, state: Encounter) -> list[str]:
    """In the order of the game's table, so that the commonest comes first."""
    return [each for each in game_of(state.system).conditions if each.startswith(letters.strip().casefold())]


def parse_condition(text: str, state: Encounter, target: Names) -> AddCondition:
    """A condition and how long it lasts, with any damage, save and concentration: ``burning 2d6 fire dex 15``."""
    require_short(text)
    text = single_spaced(text)
    if overrule := text.casefold().endswith(" anyway"):
        text = text.rpartition(" ")[0]
    holder = _CONCENTRATION.search(text)
    text = _CONCENTRATION.sub("", text)
    save, text = take_save(text) if DIALECTS[state.system].has_saves else (None, text)
    damage = _ONGOING.search(text)
    return replace(
        _lasting(single_spaced(_ONGOING.sub("", text, count=1)), state, target, harms=bool(damage)),
        damage=parse_entry(damage[0], system=state.system).damage if damage else {},
        save=SaveSpec(save.ability, save.dc) if save else None,
        concentration=_whose(holder[1], state) if holder else None,
        overrule=overrule,
    )


def _lasting(text: str, state: Encounter, target: Names, *, harms: bool) -> AddCondition:
    """``prone``, ``pro 2``, ``blinded until Vala`` or ``stunned until end of Vala``."""
    if not text:
        raise EntryError("Type a condition's first letters, or any words.")

    def titled(letters: str) -> str:
        title = next(iter(conditions_starting(letters, state)), letters)
        # "bleeding 1d10" is the GM's own, and not the start of "bleeding out".
        return letters if harms and " " in title else title

    if until := _UNTIL.fullmatch(text):
        at_end = (until[2] or "").casefold() == "end"
        return AddCondition(target, titled(until[1]), _whose(until[3], state), "end" if at_end else "start")
    lasting = _ROUNDS.fullmatch(text)
    if lasting is None:
        return AddCondition(target, titled(text))
    title, number, unit = titled(lasting[1]), lasting[2], lasting[3]
    # Some conditions have levels, such as "exhaustion 2" and "impaired 20". There a bare number is no duration.
    if not unit and f"{title} {number}" in game_of(state.system).conditions:
        return AddCondition(target, f"{title} {number}")
    return AddCondition(target, title, rounds=int(number))


def _whose(letters: str, state: Encounter) -> str:
    names = sorted((each.name for each in state.combatants.values()), key=len)
    found = next((name for name in names if search_key(name).startswith(search_key(letters))), None)
    if found is None:
        raise EntryError(f"Nobody's name starts with “{letters}”.")
    return found


def parse_countdown(text: str) -> SetCountdown:
    """``Alarm 2`` or ``the pack raises the alarm in 2 rounds``; 0 removes it."""
    found = _ROUNDS.fullmatch(single_spaced(text))
    if found is None:
        raise EntryError("Type what will happen and when, such as “Alarm in 2 rounds”.")
    return SetCountdown(capitalized(found[1]), int(found[2]) or None)
