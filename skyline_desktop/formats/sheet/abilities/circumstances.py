"""Requirements and triggers, as clauses to follow "if", "while" and "when"."""

import re
from collections.abc import Sequence

from skyline_desktop.formats.sheet.abilities.grammar import Person, as_clause, series, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Idiom
from skyline_desktop.statblocks.models.abilities import Requirement, Trigger
from skyline_desktop.statblocks.vocabulary import CONDITIONS

_SHARES = {50: "half", 25: "a quarter of", 33: "a third of", 75: "three quarters of"}
_STATES = ("part_standing", "part_damaged", "health_at_most", "effect")
_ATTACKS_ON_IT = ("attacked", "is_hit", "is_missed")
_OF_AN_ATTACK = ("melee", "ranged", "within", "from_front", "from_behind")
_ADJECTIVE_ENDINGS = ("ed", "ing", "en", "less", "ble", "ant", "ent", "ous", "borne", "ground", "bound", "ful")
_ADJECTIVES = frozenset((
    *(condition for listed in CONDITIONS.values() for condition in listed), "aloft", "alight", "aflame", "ablaze",
    "asleep", "alert", "blind", "deaf", "slow", "wet", "down", "stuck", "held", "caught", "sick", "hot",
    "cold", "weak", "angry", "berserk", "ready", "afraid", "hostile", "brittle", "active",
)) - {"exhaustion", "full defense"}  # fmt: skip
_KINDS_OF_STATE = ("phase", "mode", "form", "stance", "state", "defense")


def is_adjective(title: str) -> bool:
    """Whether one can be it ("overheated"), and is not in it ("second phase")."""
    folded = title.casefold()
    if folded.endswith(_KINDS_OF_STATE):
        return False
    if folded.startswith(("on ", "in ", "off ", "out ", "under ", "at ", "unable ")):
        return True
    return folded in _ADJECTIVES or re.sub(r" (?:up|down|in|out|off|over)$", "", folded).endswith(_ADJECTIVE_ENDINGS)


def state_noun(title: str, who: Person) -> str:
    """Such as "its second phase" or "its rage state"."""
    return words(who.again.their, title, not title.casefold().endswith(_KINDS_OF_STATE) and "state")


def being(title: str, who: Person) -> str:
    """To follow "is"."""
    if title.casefold() == "exhaustion":
        return "exhausted"
    return title if is_adjective(title) else f"in {state_noun(title, who)}"


def share(percent: int, idiom: Idiom, who: Person) -> str:
    return f"{_SHARES.get(percent, f'{percent}% of')} {who.again.their} {idiom.health}"


def provided(requirements: Sequence[Requirement], idiom: Idiom, who: Person, other: Person | None = None) -> str:
    """Such as "if the target is prone" or "while it has its Radar". Empty if there are none."""
    if not requirements:
        return ""
    lasting = all(each.kind in _STATES and not (each.unless and each.parts) for each in requirements)
    opening = "while" if lasting else "if"
    if all(each.kind == "circumstance" and each.unless for each in requirements):
        return "unless " + series((_circumstance(each) for each in requirements), "or")
    return f"{opening} {all_of(requirements, idiom, who, other)}"


def all_of(requirements: Sequence[Requirement], idiom: Idiom, who: Person, other: Person | None = None) -> str:
    return series(_requirement(each, idiom, who, other or idiom.target) for each in requirements)


def _circumstance(requirement: Requirement) -> str:
    return as_clause(requirement.text or "the GM says so")


def _requirement(need: Requirement, idiom: Idiom, who: Person, other: Person) -> str:
    verb, own = "isn't" if need.unless else "is", who.again.their
    state = idiom.state(need.effect or "affected")
    match need.kind:
        case "part_standing" | "part_lost" | "part_damaged" if not need.parts:
            fate = need.kind.removeprefix("part_")
            return f"{'none' if need.unless else 'any'} of {who.their} {idiom.part_noun}s is {fate}"
        case "part_standing" if need.unless:
            return who.does(f"has lost {own} {idiom.parts(need.parts)}")
        case "part_standing":
            return who.does(f"has {own} {idiom.parts(need.parts, 'or')}")
        case "part_lost" if need.unless:
            return who.does(f"has {own} {idiom.parts(need.parts)}")
        case "part_lost":
            return who.does(f"has lost {own} {idiom.parts(need.parts, 'or')}")
        case "part_damaged" if need.unless:
            return f"{who.their} {idiom.parts(need.parts)} {'are' if need.parts[1:] else 'is'} undamaged"
        case "part_damaged":
            return f"{who.their} {idiom.parts(need.parts, 'or')} is damaged"
        case "health_at_most":
            amount = share(need.percent, idiom, who)
            return who.does(f"has more than {amount}" if need.unless else f"has no more than {amount}")
        case "effect":
            return who.does(f"{verb} {being(state, who)}")
        case "target_effect":
            return other.does(f"{verb} {being(state, other)}")
        case "target_size_at_most":
            size = need.size.capitalize() if idiom.system == "5e" else need.size
            return other.does(f"is larger than {size}" if need.unless else f"is {size} or smaller")
        case "ally_near_target":
            ally = f"{'none' if need.unless else 'at least one'} of {who.their} allies"
            return f"{ally} is next to {other.them} and able to act"
        case "melee" | "ranged":
            return f"the attack {verb} made {'in melee' if need.kind == 'melee' else 'at range'}"
        case "within":
            return other.does(f"{verb} {idiom.within(need.feet)} of {who.them}")
        case "from_front" | "from_behind":
            return other.does(f"{verb} {'in front of' if need.kind == 'from_front' else 'behind'} {who.them}")
    return _denied(_circumstance(need)) if need.unless else _circumstance(need)


def _denied(clause: str) -> str:
    denied, found = re.subn(
        r"^((?:it|they|(?:the|its) \w+) (?:is|are|was|were|has(?= just|.\w+ed\b))) ", r"\1n't ", clause
    )
    return denied if found else f"it isn't true that {clause}"


def said_by_trigger(need: Requirement, trigger: Trigger) -> bool:
    """As in "when a melee attack from behind hits", or "when it loses the last of its engines"."""
    if trigger.kind == "part_lost":
        return need.kind == "part_standing" and need.unless and bool(need.parts[1:]) and need.parts == trigger.parts
    return trigger.kind in _ATTACKS_ON_IT and need.kind in _OF_AN_ATTACK and not need.unless


def _attack(requirements: Sequence[Requirement], idiom: Idiom) -> str:
    kinds = {need.kind: need for need in requirements}
    sides = [side for kind, side in (("from_front", "the front"), ("from_behind", "behind")) if kind in kinds]
    if near := kinds.get("within"):
        sides.append(idiom.within(near.feet))
    attack = words(*(kind for kind in ("melee", "ranged") if kind in kinds), "attack")
    return words(with_article(attack), sides and f"from {series(sides)}")


def visitor(aura: Trigger, idiom: Idiom) -> str:
    """The noun for whoever sets off an aura."""
    return "enemy" if aura.spares_allies else idiom.creature


def moment(trigger: Trigger, requirements: Sequence[Requirement], idiom: Idiom) -> str:
    """Such as "when the thunderjaw loses its Radar"."""
    user, parts = idiom.user, idiom.parts(trigger.parts, "or")
    part = f"{user.their} {parts}" if parts else f"one of {user.their} {idiom.part_noun}s"
    actions = series(map(idiom.action_name, trigger.actions), "or")
    aim = part if parts else user.them
    said = [need for need in requirements if said_by_trigger(need, trigger)]
    attack = _attack(said, idiom)
    match trigger.kind:
        case "turn_start" | "turn_end":
            return f"at the {trigger.kind.removeprefix('turn_')} of each of {user.their} turns"
        case "near_turn_start" | "near_turn_end":
            who, edge = with_article(visitor(trigger, idiom)), trigger.kind.removeprefix("near_turn_")
            return f"when {who} {edge}s {idiom.target.again.their} turn {idiom.within(trigger.feet)} of {user.them}"
        case "damaged":
            return words("when", aim, "takes", series(map(idiom.damage_type, trigger.types), "or"), "damage")
        case "part_destroyed":
            return f"when {part} is destroyed"
        case "part_torn":
            return f"when {part} is torn off"
        case "part_lost" if said:
            return f"when {user.them} loses the last of its {idiom.parts(trigger.parts)}"
        case "part_lost":
            return f"when {user.them} loses {f'its {parts}' if parts else f'a {idiom.part_noun}'}"
        case "health_at_most":
            return f"when {user.them} is reduced to {share(trigger.percent, idiom, user)} or less"
        case "action_used":
            return f"when {user.them} {f'uses {actions}' if actions else 'takes an action'}"
        case "attacked":
            return f"when {aim} is targeted by {attack}"
        case "is_hit" | "is_missed":
            return f"when {attack} {'hits' if trigger.kind == 'is_hit' else 'misses'} {aim}"
        case "hits" | "misses":
            return f"when {user.them} {trigger.kind} with {f'its {actions}' if actions else 'an attack'}"
        case "down":
            return f"when {user.them} {idiom.goes_down}"
    text = as_clause(trigger.text or "the GM sees fit")
    return text[0].lower() + text[1:] if text.lower().startswith(("when", "at ", "after ", "if ")) else f"when {text}"
