"""Reads how an action or a check is made: ``adv``, ``+2``, ``burst``, ``effort 2``, ``anyway``."""

import re
from typing import Literal, NamedTuple

from skyline_desktop.engine.model.commands import Edge
from skyline_desktop.play.typed.phrases import take_steps
from skyline_desktop.statblocks.vocabulary import single_spaced

_WORD = re.compile(
    r"(?<!\S)(?:adv(?:antage)?|dis(?:advantage)?|(?:eased|hindered)(?: [2-9])?|called|anyway|burst"
    r"|(?:full )?auto|effort ?[0-9]?(?: to (?:hit|ease))?|to hit|cost ?[0-9]{1,2}|[+-][0-9]{1,3})(?!\S)",
    re.IGNORECASE,
)
_EDGES: dict[str, Edge] = {"adv": "advantage", "eas": "advantage", "dis": "disadvantage", "hin": "disadvantage"}
_MODES: dict[str, Literal["burst", "full_auto"]] = {"burst": "burst", "auto": "full_auto", "full auto": "full_auto"}


class Manner(NamedTuple):
    """Its fields are those of the engine's ``Acting``."""

    edge: Edge | None = None
    modifier: int = 0
    called_shot: bool = False
    overrule: bool = False
    mode: Literal["burst", "full_auto"] | None = None
    mode_for: Literal["damage", "hit"] = "damage"
    damage_effort: int = 0
    ease_effort: int = 0
    cost: int = 0
    effort_pool: str = ""


def take_manner(text: str) -> tuple[list[str], str]:
    """The words that say how, and the rest of the text."""
    text = single_spaced(text.replace("−", "-"))
    words, rest = [word.lower() for word in _WORD.findall(text)], single_spaced(_WORD.sub(" ", text))
    # A Pool pays only when it comes after the Effort or the cost. Otherwise it is the name of a defense.
    pool = take_steps(text)[0].effort_pool
    if pool and rest and pool.startswith(last := rest.split()[-1].lower()):
        return [*words, pool], rest[: -len(last)].strip()
    return words, rest


def manner_of(words: list[str], *, target_rolls: bool = False) -> Manner:
    """``eased`` and ``hindered`` are said of whoever rolls, so an eased defense is the attacker's disadvantage."""
    meanings = _EDGES | {"eas": _EDGES["hin"], "hin": _EDGES["eas"]} if target_rolls else _EDGES
    edges = {meanings[word[:3]] for word in words if word[:3] in meanings and word.isalpha()}
    counted = [(meanings[word[:3]], int(word[-1])) for word in words if word[:3] in meanings and not word.isalpha()]
    steps = sum(count if edge == "advantage" else -count for edge, count in counted)
    spent = take_steps(" ".join(words))[0]
    return Manner(
        # One of each cancels out.
        edge=edges.pop() if len(edges) == 1 else None,
        modifier=steps + sum(int(word) for word in words if word[0] in "+-"),
        called_shot="called" in words,
        overrule="anyway" in words,
        mode=next((_MODES[word] for word in reversed(words) if word in _MODES), None),
        mode_for="hit" if "to hit" in words else "damage",
        damage_effort=0 if target_rolls else spent.damage_effort,
        ease_effort=spent.ease_effort + (spent.damage_effort if target_rolls else 0),
        cost=spent.cost,
        effort_pool=spent.effort_pool,
    )
