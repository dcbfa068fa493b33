"""Finds the figures in a 5E action's printed text, in the wording of 2014 or of 2024.

The text is the authority: other tools' own lists of an action's damage mix alternatives and later damage with the hit.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from skyline_desktop.dice import MINUS_SIGNS, try_dice
from skyline_desktop.statblocks.vocabulary import ABILITIES, DAMAGE_TYPES, TYPE_SYNONYMS, UNTYPED

DICE = r"\d{0,4}d\d{1,4}(?: ?[+-] ?(?:\d{1,4}d\d{1,4}|\d{1,5}(?![\dd]))){0,8}"
_TYPE = "|".join((*DAMAGE_TYPES, *TYPE_SYNONYMS))
_ABILITY = "|".join((*ABILITIES.values(), *ABILITIES))
_FEET = r"(\d{1,5})(?: ?(?:ft\.?|feet))?"
_ATTACK = re.compile(
    r"\b(melee or ranged|melee|ranged) (?:\w{1,12} (?:or \w{1,12} )?)?attack(?: roll)?[:.] ?(?:([+-]?) ?(\d{1,3})\b)?",
    re.I,
)
_TO_HIT = re.compile(r"([+-]) ?(\d{1,3}) to hit(?! with)", re.I)
_HIT = re.compile(r"\bhit:", re.I)
_REACH = re.compile(rf"\breach {_FEET}", re.I)
_RANGE = re.compile(rf"\branged? {_FEET}(?: ?/ ?(\d{{1,5}}))?", re.I)
_DAMAGE = re.compile(
    r"(?<![\w+-])(?<![+-] )"
    rf"(?:(?P<average>\d{{1,5}}) ?\((?P<dice>[^()]{{1,60}})\)|(?P<bare>{DICE})|(?P<fixed>\d{{1,5}}))"
    rf"(?: (?:non)?magical)?(?: (?P<type>[a-z]{{3,20}})(?:,? (?:or )?(?:{_TYPE})){{0,6}})??"
    # Books sometimes leave the word out of one half of a choice or a sum.
    r"(?: damage\b|(?<=[a-z])(?=, or \d)|(?<=\))(?= (?:if|when) used)|(?<=[a-z)])(?= plus \d+ \())",
    re.I,
)
_SAVE = re.compile(
    rf"\bDC ?(?P<dc>\d{{1,3}}) (?P<ability>{_ABILITY})(?: or \w{{3,12}})? sav(?:ing throw|e)"
    rf"|\b(?P<ability_first>{_ABILITY}) sav(?:ing throw|e):? \(?DC ?(?P<dc_last>\d{{1,3}})",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= |$)|\n")
_ADDED = re.compile(r",? (?:plus|and)(?: an (?:extra|additional))? ", re.I)
_ADDED_AFTER_CHOICE = re.compile(r" (?:if|when|with|while|in|at) [^.]{1,80} plus ", re.I)
_OR = re.compile(r"(?: (?:in melee|if [^.,]{1,80}))?[,—]? ?\(?or ", re.I)
_CONDITIONAL = re.compile(r" (?:if|when|while|against|to an?) ", re.I)
_LATER = re.compile(r"\bat the (?:start|end|beginning) of\b|\b(?:every|each|per) (?:\d+ )?(?:round|minute|hour)", re.I)
_FAILURE = re.compile(r"\bfail|\bor (?:it )?takes?\b|\btaking\b|\bunless the sav", re.I)
_HALF = re.compile(r"\bhalf (?:as much|(?:the |of the |that |\w+ )?damage|on a success)|\bfor half\b|\bhalves\b", re.I)
# A monster's own saving throw, such as to keep down what it has swallowed.
_OWN_SAVE = re.compile(r"\bdamage or more\b|\bor more damage\b", re.I)
_AREA = re.compile(r"\b(?:each|every|all|any) (?:\w+ ){0,2}creatures?\b|-foot[- ](?:cone|line|radius|cube)", re.I)
_ABOUT_EARLIER_DAMAGE = re.compile(r" (?:halves|avoids) the damage", re.I)
_CHOICE = re.compile(r"one of the following", re.I)
_HALF_LATER = re.compile(r"\bsav(?:e|ing throw) is successful, [^.]{0,60} half\b", re.I)
_UNREAD = re.compile(r"\dd\d[^,;]{0,80}damage", re.I)
_NEARBY = 400

Rolls = list[dict[str, Any]]


class PrintedSave(NamedTuple):
    ability: str
    dc: int
    half: bool
    damage: Rolls
    position: int


def action_figures(printed: str) -> dict[str, Any]:
    """The fields of a ``Dnd5eAction`` that the text states."""
    text = _plain(printed)
    attack, save = _attack(text), printed_save(printed)
    figures = attack or ({"area": True} if save and _AREA.search(text) else {})
    if attack:
        damage = hit_damage(text)
    else:
        # Damage that comes before a save, as in a charge, does not depend on it.
        damage = [] if save and save.damage else _any_damage(text[: save.position] if save else text)
    if save:
        # There is one list of damage. Where it is the hit's, the save must not halve it.
        figures["save"] = {"ability": save.ability, "dc": save.dc} | (
            {"half": True} if save.half and not damage else {}
        )
        damage = damage or save.damage
    return figures | ({"damage": damage} if damage else {})


def hit_damage(printed: str) -> Rolls:
    """What an attack's hit deals by itself."""
    text = _plain(printed)
    hit = _HIT.search(text)
    after = hit.end() if hit else 0
    return _damage_in(text, after, _sentence(text, after)[1]) if hit else _any_damage(text)


def printed_save(printed: str) -> PrintedSave | None:
    """The first saving throw that the text asks of a target. Of several to choose from, the first with damage."""
    text = _plain(printed)
    saves = [save for found in islice(_SAVE.finditer(text), 20) if (save := _save(text, found))]
    harmful = [save for save in saves if save.damage] if _CHOICE.search(text) else []
    return next(iter(harmful + saves), None)


def _save(text: str, found: re.Match[str]) -> PrintedSave | None:
    start, end = _sentence(text, found.start())
    if _OWN_SAVE.search(text, start, end):
        return None
    damage = _damage_in(text, found.end(), end)
    if _ABOUT_EARLIER_DAMAGE.match(text, found.end()):
        damage = _damage_in(text, max(0, start - _NEARBY), start)
    for _ in range(4):
        if damage or end + 1 >= len(text):
            break
        start, end = _sentence(text, end + 2)
        if _SAVE.search(text, start, end):
            break
        if _FAILURE.search(text, start, end):
            damage = _damage_in(text, start, end)
    half = bool(damage and (_HALF.search(text, found.end(), end + _NEARBY) or _HALF_LATER.search(text, end)))
    ability = (found["ability"] or found["ability_first"])[:3].casefold()
    dc = int(found["dc"] or found["dc_last"])
    return PrintedSave(ability, dc, half, damage, found.start()) if dc and ability in ABILITIES else None


def _plain(printed: str) -> str:
    """Without Markdown's emphasis, with single spaces, and with one kind of minus sign between figures."""
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"[*_]", "", printed))
    return re.sub(r"[−–—‒](?= ?\d)", lambda sign: sign[0].translate(MINUS_SIGNS), text)


def _attack(text: str) -> dict[str, Any]:
    named = _ATTACK.search(text)
    # "Makes one melee attack." is no attack line.
    if named and not named[3] and named[0].rstrip().endswith("."):
        named = None
    start = named.start() if named else 0
    hit = _HIT.search(text, start)
    line = text[start : hit.start() if hit else start + _NEARBY]
    bonus = _TO_HIT.search(line)
    if not named and not (bonus and hit):
        return {}
    reach, distance = _REACH.search(line), _RANGE.search(line)
    kind = named[1].lower().replace(" ", "_") if named else "ranged" if distance and not reach else "melee"
    to_hit = int(named[2] + named[3]) if named and named[3] else int(bonus[1] + bonus[2]) if bonus else None
    figures = {
        "attack": kind,
        "to_hit": to_hit,
        "reach_feet": int(reach[1]) if reach else None,
        "range_feet": int(distance[1]) if distance else None,
        "long_range_feet": int(distance[2]) if distance and distance[2] else None,
    }
    return {name: value for name, value in figures.items() if value is not None}


def _sentence(text: str, position: int) -> tuple[int, int]:
    start = max(0, position - _NEARBY)
    for stop in _SENTENCE_END.finditer(text, start, position + _NEARBY):
        if stop.start() >= position:
            return start, stop.start()
        start = stop.end()
    return start, min(len(text), position + _NEARBY)


def _damage_in(text: str, after: int, end: int) -> Rolls:
    """The first damage in a sentence with what is added to it, unless it comes later or depends on another roll."""
    found = [roll for roll in _DAMAGE.finditer(text, after, end) if _roll(roll)]
    # Dice that are passed over, such as "1d8 + PB", would leave only part of the damage.
    if not found or _SAVE.search(text, after, found[0].start()) or _UNREAD.search(text, after, found[0].start()):
        return []
    if _LATER.search(text, after, found[0].start()) or _LATER.match(text, found[0].end() + 1):
        return []
    return _added_up(text, found)


def _any_damage(text: str) -> Rolls:
    """For text with no attack or save, such as a burning aura: the first dice that it deals."""
    for roll in _DAMAGE.finditer(text):
        if not roll["fixed"] and _roll(roll):
            _, end = _sentence(text, roll.start())
            return _added_up(text, [roll, *filter(_roll, _DAMAGE.finditer(text, roll.end(), end))])
    return []


def _added_up(text: str, found: Sequence[re.Match[str]]) -> Rolls:
    rolls = [_roll(found[0])]
    in_alternative = False
    for position in range(1, min(len(found), 20)):
        roll = found[position]
        between = text[found[position - 1].end() : roll.start()]
        if _OR.fullmatch(between):
            in_alternative = True
        elif _ADDED.fullmatch(between) and in_alternative:
            continue
        elif _ADDED.fullmatch(between) or (in_alternative and _ADDED_AFTER_CHOICE.fullmatch(between)):
            in_alternative = False
            if not _LATER.match(text, roll.end() + 1) and not _CONDITIONAL.match(text, roll.end()):
                rolls.append(_roll(roll))
        else:
            break
    return rolls


def _roll(found: re.Match[str]) -> dict[str, Any]:
    """Empty where the words are no damage after all, as in "30 damage" or "10 more damage"."""
    stated = (found["dice"] or "").replace("plus", "+") or found["bare"] or found["fixed"]
    # Where the dice are misprinted, the average still holds.
    dice, word = try_dice(stated) or try_dice(found["average"]), (found["type"] or "").lower()
    needs_type = found["fixed"] or (word and not found[0].lower().endswith("damage"))
    if dice is None or (needs_type and word not in DAMAGE_TYPES and word not in TYPE_SYNONYMS):
        return {}
    roll: dict[str, Any] = {"dice": str(dice), "type": UNTYPED if word in ("", "extra", "additional") else word}
    if found["average"] and int(found["average"]) != dice.average:
        roll["average"] = int(found["average"])
    return roll
