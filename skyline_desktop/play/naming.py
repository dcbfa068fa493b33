"""The names that encounters get until the GM gives them one."""

import textwrap
from collections.abc import Iterable
from datetime import date

from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.statblocks.vocabulary import unused

_LONGEST_FOE = 60


def dated_title(today: date) -> str:
    return f"Encounter, {today.day} {today:%B}"


def title_after_a_foe(state: Encounter, dated: str) -> str | None:
    foe = next((each for each in state.combatants.values() if each.side == "enemies"), None)
    if foe is None:
        return None
    # What follows a comma is an epithet, and a comma would be taken for the start of the date.
    name = foe.figures.title.partition(", ")[0]
    whole_words = textwrap.wrap(name, _LONGEST_FOE, max_lines=1, placeholder="…")
    if whole_words and whole_words[0] != "…":
        name = whole_words[0]
    return f"{name[:_LONGEST_FOE]} fight, {dated.partition(', ')[2]}"


def distinct_title(wanted: str, taken: Iterable[str]) -> str:
    """Any number goes before the date, where a narrow tab still shows it: "Watcher fight 2, 3 May"."""
    name, comma, rest = wanted.partition(", ")
    ending = (comma + rest).casefold()
    rivals = {title.removesuffix(ending) for title in map(str.casefold, taken) if title.endswith(ending)}
    return unused(name, rivals) + comma + rest
