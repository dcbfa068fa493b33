"""Carries a change of strength through every figure of a stat block's JSON, in place."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.analysis.balance.dice_fitting import dice_with_same_bonus, hit_dice_near, whole
from skyline_desktop.dice import Dice, try_dice
from skyline_desktop.statblocks.figures.derive import DEFAULT_EXPLOSION_DICE
from skyline_desktop.statblocks.models.abilities import cypher_points
from skyline_desktop.statblocks.models.fields import LARGEST_BONUS
from skyline_desktop.statblocks.references import records
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, CYPHER_STEP, Document

_HIGHEST_LEVEL, _HARDEST_TASK = 30, 10
_DICE = r"\d+d\d+(?:\s?[+\-−]\s?\d+)?"
_IN_WORDS = re.compile(
    rf"DC (?P<dc>\d{{1,3}})\b|(?P<bonus>[+-]\d{{1,3}})(?= to hit)"
    rf"|(?:\b\d+ \((?P<printed>{_DICE})\)|\b(?P<bare>{_DICE}))(?=(?: \w+)? (?P<of>damage|hit points))"
)
_FIXED_IN_WORDS = re.compile(r"\b\d{1,5}(?= \w+ damage)|(?<=regains )\d{1,5}(?= hit points?)")
_POINTS_IN_WORDS = re.compile(r"\b\d{1,4}(?= points? of(?: \w+)? damage)")


class Change(NamedTuple):
    """For one game. The defaults change nothing."""

    health: float = 1
    damage: float = 1
    rungs: int = 0
    """Challenges or levels, up or down."""
    defense: int = 0
    attack: int = 0
    proficiency: int = 0


class Rewriter:
    def __init__(self, dnd5e: Change, cypher: Change) -> None:
        self._dnd5e, self._cypher = dnd5e, cypher
        self._rewritten: dict[tuple[str, Dice], Dice] = {}
        """What each roll of "damage" or "hit points" in the action or component at hand has become."""

    def block(self, document: Document) -> None:
        """A variant's figures move in step with the base form's."""
        for form in (document, *_each(document, "variants")):
            self._monster(form.get("dnd5e") or {})
            self._cypher_side(form.get("cypher") or {})
            for component in _each(form, "components"):
                self._component(component, is_whole=form is document)
            for action in _each(form, "actions"):
                self._action(action)

    def _monster(self, side: Document) -> None:
        change = self._dnd5e
        if (dice := try_dice(side.get("hit_dice"))) and change.health != 1:
            dice = hit_dice_near(dice, whole((side.get("hit_points") or dice.average) * change.health))
            side |= {"hit_dice": str(dice), "hit_points": whole(dice.average)}
        else:
            _multiply(side, "hit_points", change.health)
        if side.get("challenge") and change.rungs:
            challenges = list(CHALLENGE_XP)
            place = challenges.index(side["challenge"]) + change.rungs
            side["challenge"] = challenges[max(0, min(place, len(challenges) - 1))]
            side.pop("xp", None)
        _add(side, "armor_class", change.defense, least=1)
        if "perception" in side.get("skills", {}):
            _add(side, "passive_perception", change.proficiency, least=0)
        for totals in (side.get("saves", {}), side.get("skills", {})):
            for name in totals:
                _add(totals, name, change.proficiency)

    def _cypher_side(self, side: Document) -> None:
        change = self._cypher
        _add(side, "level", change.rungs, least=1, most=_HIGHEST_LEVEL)
        _add(side, "target", CYPHER_STEP * change.rungs, least=0)
        _multiply(side, "health", change.health)
        _multiply(side, "damage", change.damage)
        self._cypher_words(side, "combat")
        if side.get("modifications") and change.rungs:
            side["modifications"] = re.sub(
                r"(?<=\blevel )\d{1,2}\b",
                lambda found: str(max(1, int(found[0]) + change.rungs)),
                side["modifications"],
            )

    def _component(self, component: Document, *, is_whole: bool) -> None:
        """An explosion follows health, as it decides how much of the machine one shot is worth."""
        dnd5e, cypher = self._dnd5e, self._cypher
        self._rewritten = {}
        if component.get("removal_damage"):
            component.setdefault("cypher_removal_damage", component["removal_damage"])
        _multiply(component, "hit_points", dnd5e.health)
        _multiply(component, "removal_damage", dnd5e.health)
        _add(component, "armor_class", dnd5e.defense, least=1)
        _multiply(component, "cypher_health", cypher.health)
        _multiply(component, "cypher_removal_damage", cypher.health)
        if (level := component.get("cypher_level")) is not None:
            most = max(level, _HARDEST_TASK) if level + cypher.rungs <= _HARDEST_TASK + 1 else _HIGHEST_LEVEL
            _add(component, "cypher_level", cypher.rungs, least=0, most=most)
        if (explosion := component.get("explosion")) is not None:
            if is_whole and dnd5e.health != 1:
                explosion["dice"] = explosion.get("dice") or DEFAULT_EXPLOSION_DICE
            self._roll(explosion, dnd5e.health)
            _multiply(explosion, "cypher_damage", cypher.health)
            self._saves(explosion)
        self._words(component, "notes")

    def _action(self, action: Document) -> None:
        rules, own = action.get("dnd5e") or {}, action.get("cypher") or {}
        self._rewritten = {}
        _add(rules, "to_hit", self._dnd5e.attack)
        self._saves(rules)
        for roll in _each(rules, "damage"):
            self._roll(roll, self._dnd5e.damage)
        _multiply(own, "damage", self._cypher.damage)
        self._modifiers(action)
        for outcome in (*_each(action, "outcomes"), *_each(action.get("zone"), "outcomes")):
            self._outcome(outcome)
        self._words(action, "description")
        self._words(rules, "text")
        self._cypher_words(own, "text")

    def _outcome(self, outcome: Document) -> None:
        """What it does to itself follows its health, and what it does to others its damage."""
        is_own = outcome.get("to") == "self" or outcome.get("on") == "use" or bool(outcome.get("part"))
        effect = outcome.get("effect") or {}
        for amount in (*_each(outcome, "damage"), *_each(effect, "ongoing")):
            self._amount(amount, follows_health=is_own)
        if outcome.get("healing"):
            self._amount(outcome["healing"], follows_health=True, of="hit points")
        self._saves(outcome)
        self._saves(effect)
        self._modifiers(effect)
        self._words(outcome, "text")

    def _amount(self, amount: Document, *, follows_health: bool, of: str = "damage") -> None:
        dnd5e, cypher = (each.health if follows_health else each.damage for each in (self._dnd5e, self._cypher))
        dice = try_dice(amount.get("dice"))
        if amount.get("cypher") is None and cypher != 1:
            # Left to follow the dice, it would grow at 5E's pace.
            amount["cypher"] = cypher_points(amount.get("average") or (dice.average if dice else 0))
        _multiply(amount, "cypher", cypher)
        self._roll(amount, dnd5e, of)

    def _modifiers(self, holder: Document) -> None:
        for modifier in _each(holder, "modifiers"):
            if modifier.get("kind") == "damage":
                _multiply(modifier, "amount", self._dnd5e.damage, most=LARGEST_BONUS)
                _multiply(modifier, "cypher", self._cypher.damage, most=LARGEST_BONUS)

    def _roll(self, roll: Document, factor: float, of: str = "damage") -> None:
        dice = try_dice(roll.get("dice"))
        if dice is None:
            _multiply(roll, "average", factor)
            return
        old, dice = dice, _scaled(dice, factor)
        self._rewritten[of, old] = dice
        if dice != old:
            roll["dice"] = str(dice)
            if "average" in roll:
                roll["average"] = min(limits.FIGURE, dice.average)

    def _saves(self, holder: Document) -> None:
        for name in ("save", "escape"):
            _add(holder.get(name) or {}, "dc", self._dnd5e.attack, least=1)

    def _words(self, holder: Document, name: str) -> None:
        """Imported actions print their text alone, so it must agree with the figures that are rolled."""
        if holder.get(name):
            holder[name] = _IN_WORDS.sub(self._reworded, _FIXED_IN_WORDS.sub(self._refixed, holder[name]))

    def _refixed(self, found: re.Match[str]) -> str:
        """A plain number changes only if a roll had it, since words also count rounds, feet and thresholds."""
        of = "hit points" if found.string.startswith(" hit point", found.end()) else "damage"
        is_bonus = found.string[: found.start()].rstrip().endswith(("+", "-", "−"))
        return found[0] if is_bonus else str(self._rewritten.get((of, Dice((), int(found[0]))), found[0]))

    def _reworded(self, found: re.Match[str]) -> str:
        change = self._dnd5e
        if found["dc"]:
            return f"DC {max(1, int(found['dc']) + change.attack)}"
        if found["bonus"]:
            return f"{int(found['bonus']) + change.attack:+}"
        old = try_dice(found["printed"] or found["bare"])
        factor = change.damage if found["of"] == "damage" else change.health
        dice = old and (self._rewritten.get((found["of"], old)) or _scaled(old, factor))
        if dice is None or dice == old:
            return found[0]
        return f"{dice.average} ({dice})" if found["printed"] and dice.groups else str(dice)

    def _cypher_words(self, holder: Document, name: str) -> None:
        if holder.get(name):
            factor = self._cypher.damage
            holder[name] = _POINTS_IN_WORDS.sub(lambda found: str(whole(int(found[0]) * factor)), holder[name])


def rungs_between(old: Fraction, new: Fraction) -> int:
    challenges = list(map(Fraction, CHALLENGE_XP))
    return challenges.index(new) - challenges.index(old)


def _scaled(dice: Dice, factor: float) -> Dice:
    return dice if factor == 1 or dice.mean <= 0 else dice_with_same_bonus(dice, float(dice.mean) * factor)


def _each(holder: object, field: str) -> Iterator[Document]:
    return (item for _, item in records(holder, field))


def _multiply(holder: Document, name: str, factor: float, most: int = limits.FIGURE) -> None:
    """Nothing stays nothing, and something stays at least 1."""
    if figure := holder.get(name):
        size = min(most, whole(abs(figure) * factor))
        holder[name] = size if figure > 0 else -size


def _add(holder: Document, name: str, step: int, least: int = -LARGEST_BONUS, most: int = LARGEST_BONUS) -> None:
    if holder.get(name) is not None and step:
        holder[name] = max(least, min(most, holder[name] + step))
