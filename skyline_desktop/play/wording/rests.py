"""Rests and care in words: what they change, what is left of them, and where their points go."""

from collections.abc import Iterable

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, wounds_of
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.cypher.rests import RECOVERY_ROLLS, ROLL_TIMES
from skyline_desktop.engine.model.events import Event, Rolled
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import status
from skyline_desktop.statblocks.vocabulary import capitalized


def pool_choice_title(pool: str) -> str:
    return f"{pool.capitalize()} first" if pool else "Emptiest pool first"


def allowance_text(name: str, left: int, full: int) -> str:
    """For one of a game's ``rest_allowances``: "Recovery rolls: 3 of 4 left, the next takes ten minutes"."""
    said = f"{capitalized(name)}: {left} of {full} left"
    if name == RECOVERY_ROLLS and 0 < left <= len(ROLL_TIMES):
        return f"{said}, the next takes {ROLL_TIMES[-left]}"
    return said


def rest_text(before: Combatant, after: Combatant, events: Iterable[Event]) -> str:
    """All that a rest did for one, however many rolls it took."""
    rolls = [each for each in events if isinstance(each, Rolled)]
    sentences = [f"{rolls[0].dice}: {', '.join(str(each.total) for each in rolls)}"] if rolls else []
    sentences.append(capitalized(", ".join(changes_between(before, after))) or "Nothing changes")
    sentences += [allowance_text(name, *left) for name, left in game_for(after).rest_allowances(after).items()]
    return ". ".join(sentences) + "."


def changes_between(before: Combatant, after: Combatant) -> list[str]:
    """Such as "Might 0 → 8" and "no longer impaired"."""
    was, now = _figures(before), _figures(after)
    changes = [f"{name} {was[name]} → {now[name]}" for name in was if was[name] != now.get(name, was[name])]
    if status(before) != status(after):
        changes.append(f"no longer {status(before)}" if status(after) == "active" else f"now {status(after)}")
    had, has = ([effect.title for effect in each.effects] for each in (before, after))
    changes += [f"no longer {title}" for title in had if title not in has]
    changes += [f"now {title}" for title in has if title not in had]
    for action in before.figures.actions:
        if f"action:{action.title}" in before.spent.keys() - after.spent.keys():
            changes.append(f"{action.title} is ready")
    return changes


def _figures(combatant: Combatant) -> dict[str, int]:
    body = body_of(combatant)
    if combatant.modules:
        figures = {"damage": damage_of(combatant), "wounds": wounds_of(combatant)}
    else:
        figures = {name.capitalize() or "health": each.left for name, each in body.gauges(combatant).items()}
    figures["temporary HP"] = combatant.temp_hp
    return figures | {name.capitalize(): each.left for name, each in body.pools(combatant).items()}
