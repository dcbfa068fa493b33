"""What modifiers do, in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from skyline_desktop.formats.sheet.abilities.circumstances import being, moment, provided, said_by_trigger
from skyline_desktop.formats.sheet.abilities.grammar import Person, series, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom
from skyline_desktop.statblocks.models.abilities import Modifier, Trigger
from skyline_desktop.statblocks.vocabulary import multiplier_word

_GAITS = {"walk": "walking", "fly": "flying", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
_SHARES = {"0": "no", "1/2": "half", "1": "normal", "2": "double", "3": "triple"}
_DEFENSES = {"0": "is immune to", "1/2": "has resistance to", "2": "is vulnerable to"}
_BY_AN_AMOUNT = ("ac", "armor", "to_hit", "damage", "saves")
_ON_THE_ROLL = ("ac", "advantage_against", "disadvantage_against")
_FACED = ("ac", "armor", "multiplier", "advantage_against", "disadvantage_against", "critical_against")


def modifier_clauses(modifiers: Iterable[Modifier], idiom: Idiom, who: Person) -> list[Clause]:
    """Each ends with its own requirements."""
    return [
        clause._replace(text=words(clause.text, _limit(modifier, idiom, who)))
        for modifier in modifiers
        if (clause := _clause(modifier, idiom, who, one_attack=False))
    ]


def modifier_sentences(modifiers: Iterable[Modifier], idiom: Idiom, *, one_attack: bool) -> list[str]:
    """The user's own. Those with the same requirements share a sentence, which opens with them."""
    user, sentences = idiom.user, []
    for (attack, limit), run in groupby(modifiers, key=lambda modifier: _occasion(modifier, idiom)):
        said = (_clause(each, idiom, user, one_attack=one_attack or bool(attack)) for each in run)
        if not (clauses := list(filter(None, said))):
            continue
        if limit.startswith("if it is against "):
            sentences.append(f"{compound(clauses, user)} {limit.removeprefix('if it is ')}")
        else:
            sentences.append(", ".join(filter(None, (attack, limit, compound(clauses, user)))))
    return sentences


def _occasion(modifier: Modifier, idiom: Idiom) -> tuple[str, str]:
    """The kind of attack on the user that it is for, if any, and its other requirements."""
    attacked = Trigger(kind="attacked")
    others = tuple(need for need in modifier.only_if if not said_by_trigger(need, attacked))
    if modifier.kind not in _ON_THE_ROLL or others == modifier.only_if:
        return "", _limit(modifier, idiom, idiom.user)
    limit = _limit(modifier.model_copy(update={"only_if": others}), idiom, idiom.user)
    return moment(attacked, modifier.only_if, idiom), limit


def _limit(modifier: Modifier, idiom: Idiom, who: Person) -> str:
    other = idiom.target._replace(name="the attacker") if modifier.kind in _FACED else None
    return provided(modifier.only_if, idiom, who, other)


def _clause(modifier: Modifier, idiom: Idiom, who: Person, *, one_attack: bool) -> Clause | None:
    if modifier.kind in _BY_AN_AMOUNT and not modifier.amount and idiom.system != "cypher":
        return None
    if modifier.kind in _COMMON_KINDS:
        clause = _common(modifier, idiom, who)
    else:
        clause = idiom.modifier(modifier, who, one_attack=one_attack)
    return clause and clause._replace(text=words(clause.text, _for_each(modifier, idiom)))


def compound(clauses: Sequence[Clause], who: Person) -> str:
    """One sentence. Predicates in a row share their subject."""
    pieces: list[str] = []
    for whole, run in groupby(clauses, key=lambda clause: clause.whole):
        texts = [clause.text for clause in run]
        pieces += texts if whole else [(who.again if pieces else who).does(*texts)]
    return f"{pieces[0]}, and {pieces[1]}" if len(pieces) == 2 else series(pieces)


def _for_each(modifier: Modifier, idiom: Idiom) -> str:
    counts = []
    for ids, fate in ((modifier.per_part, "still has"), (modifier.per_lost_part, "has lost")):
        if ids[1:]:
            counts.append(f"for each of the {idiom.parts(ids)} that it {fate}")
        elif ids:
            counts.append(f"if it {fate} its {idiom.parts(ids)}")
    return series(counts)


_COMMON_KINDS = (
    "uncover", "expose", "multiplier", "speed", "half_speed", "no_speed", "no_actions", "immune", "changes_sides",
)  # fmt: skip


def _common(modifier: Modifier, idiom: Idiom, who: Person) -> Clause | None:
    parts = f"{who.their} {idiom.parts(modifier.parts) or f'{idiom.part_noun}s'}"
    verb = "is" if len(modifier.parts) == 1 else "are"
    match modifier.kind:
        case "uncover":
            return Clause(f"{parts} {verb} uncovered", whole=True)
        case "expose":
            return Clause(f"{parts} {verb} exposed and as easy to hit as {who.again.their} body", whole=True)
        case "multiplier":
            return _multiplier(modifier, idiom, parts)
        case "speed" | "half_speed" | "no_speed":
            return _speed(modifier, idiom, who)
        case "no_actions":
            return Clause("can't take actions")
        case "immune" if modifier.conditions:
            states = ("moved against its will" if each == "pushed" else each for each in modifier.conditions)
            states = ("knocked prone" if each == "prone" else each for each in states)
            said = (each if " " in each else being(idiom.state(each), who) for each in states)
            return Clause(f"can't be {series(said, 'or')}".replace(" its ", f" {who.again.their} "))
        case "changes_sides":
            return Clause(f"fights on {idiom.user.their} side")
    return None


def _multiplier(modifier: Modifier, idiom: Idiom, parts: str) -> Clause | None:
    if (factor := modifier.factor) is None:
        return None
    types = series(map(idiom.damage_type, modifier.types))
    of_parts = modifier.parts and not idiom.is_all_of_it(modifier.parts)
    if idiom.system == "5e" and not of_parts and str(factor) in _DEFENSES:
        return Clause(f"{_DEFENSES[str(factor)]} {types or 'all'} damage")
    amount = _SHARES.get(str(factor), f"×{multiplier_word(factor.numerator, factor.denominator)}")
    damage = words(amount, "damage", types and f"from {types}")
    if of_parts:
        return Clause(f"{parts} {'take' if modifier.parts[1:] else 'takes'} {damage}", whole=True)
    return Clause(f"takes {damage}")


def _speed(modifier: Modifier, idiom: Idiom, who: Person) -> Clause | None:
    speed = words(who.their, modifier.gait and _GAITS[modifier.gait], "speed")
    if modifier.kind == "no_speed":
        return Clause(f"can't {modifier.gait or 'move'}")
    if modifier.kind == "half_speed":
        return Clause(f"{speed} is halved", whole=True)
    if not modifier.amount:
        return None
    if idiom.system == "cypher" and not (modifier.gait or modifier.per_part or modifier.per_lost_part):
        farther = "farther" if modifier.amount > 0 else "less"
        return Clause(f"moves {idiom.distance(abs(modifier.amount))} {farther} each round")
    change = "increases" if modifier.amount > 0 else "is reduced"
    return Clause(f"{speed} {change} by {idiom.distance(abs(modifier.amount))}", whole=True)
