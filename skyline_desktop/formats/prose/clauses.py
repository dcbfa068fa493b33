"""Reads a clause such as "if the target is Large or smaller" as requirements, or "when it dies" as a trigger."""

import re

from skyline_desktop import limits
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.words import CONDITION, FEET, SIZE, SOMEONE, TYPE, TYPES, VICTIM
from skyline_desktop.statblocks.vocabulary import Document, damage_type

_TARGET = rf"(?:(?:the|that|a) {VICTIM}|it)"
_USER = rf"(?:it|(?!the {VICTIM})the [\w-]{{1,30}}(?: [\w-]{{1,30}}){{0,2}}?)"
_ITS = r"(?:its|the(?: [\w -]{1,60}'s)?)"
_ALWAYS = re.compile(
    rf"{_TARGET} is a creature|{SOMEONE} has at least 1 (?:hit point|hp)|it can|able|possible|available"
    rf"|{SOMEONE} (?:isn't|is not) incapacitated"
)
_NEVER = re.compile(r"it is down")
_REQUIREMENTS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("target_size_at_most", rf"{_TARGET}(?: is|'s) (?:an? )?(?P<size>{SIZE}) or smaller(?: creature)?"),
        (
            "target_effect",
            rf"(?:the|that) {VICTIM} (?:is (?:already )?|has the )(?P<effect>{CONDITION})(?: condition)?",
        ),
        ("target_effect", rf"against an? (?P<effect>{CONDITION}) {VICTIM}"),
        (
            "health_at_most",
            rf"(?!the {VICTIM})(?:{SOMEONE} (?:is bloodied|(?:has|is at) half)|at half)"
            r"(?:(?: of)?(?: its)? (?:hit points|health|hp)(?: maximum)? or (?:fewer|less))?",
        ),
        (
            "health_at_most",
            rf"{SOMEONE} has no more than (?:half|(?P<percent>\d{{1,2}})% of) its (?:hit points|health)",
        ),
        ("ally_near_target", r"at least one of [\w' -]{1,40} allies is next to the target and able to act"),
        ("effect", rf"{_USER} is (?P<effect>{CONDITION}|\w{{2,20}}ed|underground)"),
        ("from_front", rf"{_TARGET} is in front of {_USER}"),
        ("from_behind", rf"{_TARGET} is behind {_USER}"),
        ("health_at_most", r"(?:it is )?at (?P<percent>\d{1,2})% (?:of its )?(?:hit points|health) or (?:fewer|less)"),
        (
            "ally_near_target",
            rf"(?:at least one of [\w' -]{{1,40}} allies|an ally(?: that can act)?|another \w+) (?:is|stands) "
            rf"(?:within 5{FEET} of|next to) the (?:same )?{VICTIM}(?: and the ally (?:isn't|is not|doesn't have the) "
            r"incapacitated(?: condition)?)?",
        ),
    )
]
_PARTS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("part_damaged", rf"{_ITS} (?P<parts>.+) is damaged"),
        ("part_lost", rf"{_ITS} (?P<parts>.+) is (?:destroyed|lost|gone)|{_USER} has lost (?P<lost>.+)"),
        ("part_standing", rf"{_USER} has (?:the|its) (?P<parts>.+)|(?:the|its) (?P<lost>.+) (?:stands|is intact)"),
    )
]
_ATTACK = (
    r"an? (?P<manner>melee |ranged )?(?:weapon )?attack(?: roll)?"
    r"(?: from(?: (?P<front>the front))?(?: (?P<behind>behind))?"
    r"(?:(?: and)? within (?:(?P<feet>\d{1,4}) feet|(?P<band>immediate|short|long) range))?)?"
)
_TRIGGERS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("down", rf"(?!(?:the|a) {VICTIM}){SOMEONE} (?:dies|is (?:killed|slain)|(?:drops|is reduced) to 0 hit points)"),
        ("attacked", rf"{_USER} is targeted by {_ATTACK}"),
        ("is_hit", rf"{_ATTACK} hits the [\w -]{{1,60}}'s (?P<parts>.+)"),
        ("hits", rf"{_USER} hits(?: a \w+)? with (?:an attack|a weapon attack|its (?P<actions>.+))"),
        ("misses", rf"{_USER} misses with (?:an attack|its (?P<actions>.+))"),
        ("action_used", rf"{_USER} (?:takes an action|uses (?P<actions>.+))"),
        ("is_hit", rf"{_ATTACK} hits {SOMEONE}"),
        ("is_hit", rf"(?:{SOMEONE} is|being) hit (?:by|with) {_ATTACK}(?: while holding a weapon)?"),
        ("is_hit", rf"an? {VICTIM}(?: [\w' ]{{1,60}}?)? hits {SOMEONE} with {_ATTACK}"),
        ("is_missed", rf"{_ATTACK} misses {SOMEONE}"),
        ("is_missed", rf"an? {VICTIM}(?: [\w' ]{{1,60}}?)? misses {SOMEONE} with {_ATTACK}"),
        ("damaged", rf"(?!(?:the|a) {VICTIM}){SOMEONE} (?:takes|is subjected to) (?:(?P<types>{TYPES}) )?damage"),
        ("part_lost", rf"{_USER} loses a (?:component|module)"),
        ("part_torn", r"(?:a component|one of .{1,60} components) is torn off(?: it)?"),
        ("part_torn", rf"{_ITS} (?P<parts>.+) is torn off"),
        ("part_destroyed", rf"{_ITS} (?P<parts>.+) is destroyed"),
        ("part_lost", rf"{_USER} loses (?P<last>the last of )?(?:the|its) (?P<parts>.+)"),
        (
            "health_at_most",
            rf"{_USER} is reduced to (?:half|(?P<percent>\d{{1,2}})% of) its (?:hit points|health) or less",
        ),
        ("health_at_most", r"(?:it (?:first )?(?:falls|drops) to half|it (?:first )?becomes bloodied).{0,40}"),
    )
]
_NEAR_ATTACKER = re.compile(rf"an? {VICTIM} [\w' ]{{0,40}}?within (?P<feet>\d{{1,4}}){FEET}")
_CHARGE = re.compile(
    r"(?P<run>.{1,40} (?:moves|is flying and dives) .{1,100}?),? and (?:then )?hits (?P<attack>.{1,100})"
)


def circumstance(shown: str) -> Document:
    return {"kind": "circumstance", "text": shown[: limits.LINE_CHARACTERS]}


def opposite(requirement: Document) -> Document:
    return {name: value for name, value in requirement.items() if name != "unless"} | (
        {} if requirement.get("unless") else {"unless": True}
    )


def requirements(word: str, shown: str, names: Names) -> list[Document]:
    """``word`` is the one that opens the clause. What the vocabulary can't test is a circumstance for the GM."""
    plain = shown.lower()
    if word == "without":
        lost = names.parts.within(plain)
        return [{"kind": "part_lost", "parts": lost} if lost else circumstance(f"it is without {shown}")]
    if (_NEVER if word == "unless" else _ALWAYS).fullmatch(plain):
        return []
    if known := _known(plain, names):
        return [opposite(known) if word == "unless" else known]
    if "n't " in plain and (known := _known(plain.replace("isn't ", "is "), names)):
        return [known if word == "unless" else opposite(known)]
    if word == "unless":
        return [opposite(circumstance(shown))]
    first, joint, _ = plain.partition(" and ")
    if joint and (known := _known(first, names)):
        return [known, *requirements(word, shown[len(first + joint) :], names)]
    if joint and (known := _known(plain.rpartition(joint)[2], names)):
        return [*requirements(word, shown[: plain.rindex(joint)], names), known]
    if word == "first":
        return [circumstance(f"it could first {shown}")]
    if re.match(r"(?:used|wielded|in|from|at|on|against)\b", plain):
        return [circumstance(f"it is {shown}")]
    return [circumstance(shown)]


def _known(plain: str, names: Names) -> Document | None:
    for kind, pattern in _REQUIREMENTS:
        # A state of its own is known only if something in the block brings it about.
        if (found := pattern.fullmatch(plain)) and (kind != "effect" or found["effect"] in names.states):
            stated = {name: int(word) if word.isdecimal() else word for name, word in found.groupdict().items() if word}
            return {"kind": kind} | stated
    for kind, pattern in _PARTS:
        if (found := pattern.fullmatch(plain)) and (parts := names.parts.within(found[found.lastindex or 0])):
            needs_all = kind == "part_lost" and parts[1:] and " and " in plain
            return (
                {"kind": "part_standing", "unless": True, "parts": parts}
                if needs_all
                else {"kind": kind, "parts": parts}
            )
    return None


def trigger(shown: str, names: Names) -> tuple[Document, list[Document]] | None:
    """The trigger that the clause describes, and what else must be so."""
    plain = shown.lower()
    if (found := _CHARGE.fullmatch(plain)) and (actions := names.actions.within(found["attack"])):
        return {"kind": "hits", "actions": actions}, [circumstance(shown[: found.end("run")])]
    for kind, pattern in _TRIGGERS:
        if not (found := pattern.fullmatch(plain)):
            continue
        groups, stated = found.groupdict(), {}
        if near := _NEAR_ATTACKER.match(plain):
            groups["feet"] = near["feet"]
        if groups.get("parts"):
            stated["parts"] = names.parts.within(groups["parts"])
            if not stated["parts"]:
                continue
        if groups.get("types"):
            stated["types"] = [damage_type(word) for word in re.findall(TYPE, groups["types"])]
        if groups.get("actions"):
            stated["actions"] = names.actions.within(groups["actions"])
            if not stated["actions"]:
                continue
        last = [{"kind": "part_standing", "unless": True, "parts": stated["parts"]}] if groups.get("last") else []
        share = {"percent": int(groups["percent"])} if groups.get("percent") else {}
        return {"kind": kind} | stated | share, manner(groups) + last
    return None


def manner(found: Document) -> list[Document]:
    """Requirements for a phrase that speaks only of melee or ranged attacks, or of those from in front."""
    kinds = [(found.get("manner") or "").strip(), *(f"from_{side}" for side in ("front", "behind") if found.get(side))]
    near = [{"kind": "within", "feet": words.feet(found)}] if words.feet(found) else []
    return [{"kind": kind} for kind in kinds if kind] + near
