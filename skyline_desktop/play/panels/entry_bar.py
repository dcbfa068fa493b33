"""What the entry bar and the waiting check above it show."""

import re
from typing import NamedTuple

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.queries import part_noun
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.play.composing import is_area_attack
from skyline_desktop.play.entry import MODE_WORDS
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.following import next_check
from skyline_desktop.play.panels.hints import FIRING_EXAMPLE, HINTS

_ENDS_IN_AMOUNT = re.compile(r"^\s*[0-9d][^@]*(?<=[0-9])\s*$")
_MORE = (
    "area",
    "temp_hp",
    "condition",
    "ongoing",
    "act",
    "check",
    "give",
    "reload",
    "zone",
    "type_initiative",
    "attach",
    "shape",
    "emp",
    "countdown",
)
_WHOLE = {"component": "Body", "module": "Morph"}
_PART_ACTIONS = {"component": "tear", "module": "detach"}


class EntryLabels(NamedTuple):
    heading: str
    example: str
    tip: str
    roll_tip: str
    takes_roll: bool
    part_action: str | None
    """The id of what can be done to the aimed part."""
    is_aiming: bool
    mend: str


def entry_labels(fight: Fight) -> EntryLabels:
    mode, shown, hints = fight.typing.mode, fight.shown, HINTS[fight.state.system]
    if is_area_attack(fight.typing):
        mode = "area"
    noun = (shown and part_noun(shown)) or ""
    mend = body_of(shown).mending_word(shown) if shown else "Heal"
    several = f"{len(fight.selected)} targets" if len(fight.selected) > 1 else ""
    heading = hints.check if mode == "check" else MODE_WORDS[mode]
    if mode == "damage":
        heading = ", ".join(filter(None, (several, *fight.parts[-1:]))) or _WHOLE.get(noun, heading)
        if shown and not (several or noun):
            heading = f"{heading} to {shown.name}"
    elif mode == "heal":
        heading = " ".join((mend, *fight.parts[-1:]))
    elif mode == "escape" and fight.typing.action:
        heading = f"{heading}: {fight.typing.action}"
    elif mode == "use":
        heading = fight.typing.action
    elif mode == "act" and fight.user:
        heading = fight.user.name
    elif mode == "answer" and (prompt := next_check(fight.state)):
        heading = f"{fight.state.combatants[prompt.combatant].name}: {prompt.title}"
    elif mode in ("initiative", "check") and shown:
        heading = f"{heading}: {several or shown.name}"
    return EntryLabels(
        heading,
        FIRING_EXAMPLE if mode == "use" and _fires_bursts(fight) else hints.examples[mode],
        hints.entry_tip,
        hints.roll_tip,
        takes_roll=mode == "damage" or (mode == "area" and game_of(fight.state.system).defends_against_areas),
        part_action=_PART_ACTIONS.get(noun) if mode in ("damage", "heal", "detach") else None,
        is_aiming=bool(fight.parts),
        mend=mend if mode in ("damage", "heal") else "",
    )


def _fires_bursts(fight: Fight) -> bool:
    choices = choices_of(fight.state, fight.user) if fight.user else []
    modes = next((each.figures.firing_modes for each in choices if each.title == fight.typing.action), ())
    return "BF" in modes or "FA" in modes


def more_actions(fight: Fight) -> list[str]:
    return [each for each in _MORE if each != "temp_hp" or HINTS[fight.state.system].has_temp_hp]


def complete_type(fight: Fight) -> bool:
    """Adds the type last used to damage that ends in an amount. False if there is nothing to add."""
    typing = fight.typing
    if typing.mode not in ("damage", "area") or not fight.last_type or not _ENDS_IN_AMOUNT.match(typing.text):
        return False
    fight.write(text=f"{typing.text.rstrip()} {fight.last_type}")
    return True


def waiting_check(state: Encounter) -> str:
    """The check that is next to be rolled, or nothing."""
    first = next_check(state)
    if first is None:
        return ""
    said = f"{state.combatants[first.combatant].name}: {first.title}"
    if first.target is not None and str(first.target) not in first.title and not first.ego:
        said += f" (target {first.target})"
    if len(state.prompts) > 1:
        said += f", and {len(state.prompts) - 1} more"
    return said
