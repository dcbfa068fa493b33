"""Reads conditions and countdowns as a GM types them."""

import re

from skyline_desktop.engine.model.commands import AddCondition, Names, SetCountdown
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.typed.phrases import EntryError
from skyline_desktop.statblocks.vocabulary import CONDITIONS, search_key

_UNTIL = re.compile(r"(.+?) until (?:the )?(?:(start|end)(?: of)? )?(.+?)(?:['’]s)?(?: next)?(?: turn)?", re.IGNORECASE)
_ROUNDS = re.compile(r"(.+?)(?: (?:for|in))? ([0-9]{1,4})( ?r(?:ounds?)?)?", re.IGNORECASE)


def conditions_starting(letters: str, state: Encounter) -> list[str]:
    return [each for each in CONDITIONS[state.system] if each.startswith(letters.strip().casefold())]


def parse_condition(text: str, state: Encounter, target: Names) -> AddCondition:
    """``prone``, ``pro 2``, ``blinded until Vala`` or ``stunned until end of Vala``."""
    text = " ".join(text.split())
    if not text:
        raise EntryError("Type a condition's first letters, or any words.")

    def titled(letters: str) -> str:
        return next(iter(conditions_starting(letters, state)), letters)

    if until := _UNTIL.fullmatch(text):
        at_end = (until[2] or "").casefold() == "end"
        return AddCondition(target, titled(until[1]), _whose(until[3], state), "end" if at_end else "start")
    lasting = _ROUNDS.fullmatch(text)
    # Exhaustion has levels, so a bare number after it is no duration.
    if lasting and titled(lasting[1]) == "exhaustion" and not lasting[3]:
        return AddCondition(target, f"exhaustion {lasting[2]}")
    return (
        AddCondition(target, titled(lasting[1]), rounds=int(lasting[2]))
        if lasting
        else AddCondition(target, titled(text))
    )


def _whose(letters: str, state: Encounter) -> str:
    names = sorted((each.name for each in state.combatants.values()), key=len)
    found = next((name for name in names if search_key(name).startswith(search_key(letters))), None)
    if found is None:
        raise EntryError(f"Nobody's name starts with “{letters}”.")
    return found


def parse_countdown(text: str) -> SetCountdown:
    """``Alarm 2`` or ``the pack raises the alarm in 2 rounds``; 0 removes it."""
    found = _ROUNDS.fullmatch(" ".join(text.split()))
    if found is None:
        raise EntryError("Type what will happen and when, such as “Alarm in 2 rounds”.")
    return SetCountdown(found[1][:1].upper() + found[1][1:], int(found[2]) or None)
