"""Actions that use other actions, such as a Multiattack."""

from collections.abc import Sequence

from skyline_desktop.formats.sheet.abilities.grammar import number, series, several, times, words
from skyline_desktop.formats.sheet.abilities.idiom import Idiom
from skyline_desktop.statblocks.models.abilities import SequenceStep


def _are_attacks(ids: Sequence[str], idiom: Idiom) -> bool:
    """Each is one attack on one creature."""
    actions = [idiom.actions.get(each) for each in ids]
    return all(
        action and action.dnd5e and action.dnd5e.to_hit is not None and not (action.area or action.volley)
        for action in actions
    )


def use_of(ids: Sequence[str], idiom: Idiom, count: int = 1, on: str = "") -> str:
    """Such as "makes two Claw attacks against it" or "uses Roar". Several ids are a choice."""
    names = [idiom.action_name(each) for each in ids]
    if not _are_attacks(ids, idiom):
        return words("uses", series(names, "or"), count > 1 and times(count), on and f"on {on}")
    choice = series((name.removesuffix(" Attack") for name in names), "or")
    return words("makes", several(count, f"{choice} attack"), on and f"against {on}")


def sequence_sentence(steps: Sequence[SequenceStep], idiom: Idiom) -> str:
    steps = [step for step in steps if step.actions]
    another = f"another {idiom.creature}"
    if not steps:
        return ""
    if len(steps) == 1 or not all(_are_attacks(step.actions, idiom) for step in steps):
        uses = [use_of(step.actions, idiom, step.times, another if step.another_target else "") for step in steps]
        if len(steps) == 1 and steps[0].another_target:
            uses = [f"{use_of(steps[0].actions, idiom, steps[0].times)}, each against a different {idiom.creature}"]
        return idiom.user.does(*uses)
    each = (
        words(
            f"{number(step.times)} with its",
            series(map(idiom.action_name, step.actions), "or"),
            step.another_target and f"against {another}",
        )
        for step in steps
    )
    return idiom.user.does(f"makes {several(sum(step.times for step in steps), 'attack')}: {series(each)}")
