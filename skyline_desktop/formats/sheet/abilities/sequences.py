"""Actions that use other actions, such as a Multiattack."""

from collections.abc import Sequence
from itertools import groupby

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


def merged(steps: Sequence[SequenceStep], idiom: Idiom) -> list[SequenceStep]:
    """Steps of one action are counted together, unless a new target or a deed that is no attack parts them."""
    said: list[SequenceStep] = []
    places: dict[frozenset[str], int] = {}
    for step in (each for each in steps if each.actions):
        choice = frozenset(step.actions)
        if choice in places and not step.another_target:
            earlier = said[places[choice]]
            said[places[choice]] = earlier.model_copy(update={"times": earlier.times + step.times})
            continue
        if step.another_target or not _are_attacks([*step.actions, *(said[-1].actions if said else ())], idiom):
            places.clear()
        if not step.another_target:
            places[choice] = len(said)
        said.append(step)
    return said


def sequence_sentence(steps: Sequence[SequenceStep], idiom: Idiom) -> str:
    """Such as "the dragon uses Roar and makes three attacks: one with its Bite and two with its Claw"."""
    deeds = []
    steps = merged(steps, idiom)
    for are_attacks, run in groupby(steps, lambda step: _are_attacks(step.actions, idiom)):
        together = list(run)
        if are_attacks and together[1:]:
            deeds.append(_attacks(together, idiom))
        else:
            deeds += (_step(step, idiom, first=step is steps[0]) for step in together)
    return idiom.user.does(*deeds) if deeds else ""


def _step(step: SequenceStep, idiom: Idiom, *, first: bool) -> str:
    if step.another_target and first and step.times > 1:
        return f"{use_of(step.actions, idiom, step.times)}, each against a different {idiom.creature}"
    return use_of(step.actions, idiom, step.times, f"another {idiom.creature}" if step.another_target else "")


def _attacks(steps: Sequence[SequenceStep], idiom: Idiom) -> str:
    each = (
        words(
            f"{number(step.times)} with its",
            series(map(idiom.action_name, step.actions), "or"),
            step.another_target and f"against another {idiom.creature}",
        )
        for step in steps
    )
    return f"makes {several(sum(step.times for step in steps), 'attack')}: {series(each)}"
