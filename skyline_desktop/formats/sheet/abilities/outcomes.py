"""Outcomes, and the sentences in which someone rolls to avoid them."""

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.sheet.abilities.circumstances import being, provided
from skyline_desktop.formats.sheet.abilities.effects import Result, effect_result
from skyline_desktop.formats.sheet.abilities.grammar import (
    Person,
    as_clause,
    infinitive,
    literal,
    number,
    series,
    with_article,
    words,
)
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll
from skyline_desktop.formats.sheet.abilities.modifiers import compound
from skyline_desktop.formats.sheet.abilities.sequences import use_of
from skyline_desktop.statblocks.models.abilities import Arrival, Outcome


def is_plain(outcome: Outcome) -> bool:
    """It follows with no roll or requirement of its own, so it can join the sentence before."""
    return not (outcome.save or outcome.only_if)


def outcome_result(
    outcome: Outcome, idiom: Idiom, who: Person, cause: Roll | None = None, *, extra: bool = False
) -> Result:
    """With ``extra``, its damage is on top of other damage."""
    clauses = []
    if not outcome.part and (damage := idiom.damage(outcome.damage)):
        clauses.append(Clause(words("takes", extra and "an extra", damage)))
    if not outcome.part and outcome.healing:
        clauses.append(Clause(f"regains {idiom.healing(outcome.healing)}"))
    result = Result(tuple(clauses))
    if outcome.effect:
        result = result.plus(effect_result(outcome.effect, idiom, who, cause))
    clauses = []
    if outcome.ends == "any":
        clauses.append(Clause("shakes off one effect that a foe has caused"))
    elif outcome.ends:
        clauses.append(Clause(f"stops being {being(idiom.state(outcome.ends), who)}"))
    if outcome.push_feet:
        clauses.append(Clause(f"is pushed {idiom.distance(outcome.push_feet)} away"))
    if outcome.pull_feet:
        toward = "" if who.is_user else f"toward {idiom.user.them}"
        clauses.append(Clause(words("is pulled", idiom.distance(outcome.pull_feet), toward)))
    deeds = _users_deeds(outcome, idiom, who)
    if who.is_user:
        clauses += map(Clause, deeds)
    elif deeds:
        clauses.append(Clause(idiom.user.does(*deeds), whole=True))
    result = result.plus(Result(tuple(clauses)))
    if not (text := as_clause(outcome.text or "")):
        return result
    return result.plus(Result((), (text,)) if result.clauses else Result((Clause(text, whole=True),)))


def _users_deeds(outcome: Outcome, idiom: Idiom, who: Person) -> list[str]:
    deeds = []
    if outcome.part:
        part = f"its {idiom.parts([outcome.part])}"
        if damage := idiom.damage(outcome.damage):
            deeds.append(f"takes {damage} to {part}")
        if outcome.healing:
            deeds.append(f"restores {idiom.healing(outcome.healing)} to {part}")
        if outcome.part_change:
            deeds.append(f"loses {part}" if outcome.part_change == "destroy" else f"makes {part} whole")
    if outcome.action:
        deeds.append(use_of([outcome.action], idiom, on="" if who.is_user else who.again.them))
    if outcome.arrival:
        deeds.append(_call(outcome.arrival, idiom))
    return deeds


def _call(arrival: Arrival, idiom: Idiom) -> str:
    dice, name = try_dice(arrival.count), literal(arrival.block or "ally")
    if name.islower():
        name = name.replace("-", " ")
    if dice and not dice.groups and dice.bonus == 1:
        helpers, verb = with_article(name), "arrives"
    else:
        count = number(dice.bonus) if dice and not dice.groups and dice.bonus > 0 else dice
        helpers, verb = f"{count} {'allies' if name == 'ally' else name.removesuffix('s') + 's'}", "arrive"
    return f"calls {helpers}, which {verb} {f'in {idiom.rounds(arrival.rounds)}' if arrival.rounds else 'at once'}"


def befalls(result: Result, who: Person) -> list[str]:
    """Sentences for what happens with no roll."""
    return [compound(result.clauses, who), *result.afterwards] if result.clauses else []


def unless_saved(result: Result, roll: Roll, idiom: Idiom, who: Person, must: str = "must") -> list[str]:
    """Sentences in which ``who`` rolls to avoid the result, or all but half of its damage."""
    clauses = result.clauses
    if not clauses:
        return [who.does(f"{must} make {roll.words}")]
    harms = clauses[0].text.startswith("takes ") and not clauses[0].whole
    if roll.half and harms and len(clauses) == 1:
        taking = f"taking {clauses[0].text.removeprefix('takes ')} {idiom.failure}"
        half = "or half as much damage on a successful one" if idiom.system == "5e" else "or half on a success"
        sentences = [who.does(f"{must} make {roll.words}, {taking}, {half}")]
    elif (roll.half and harms) or any(clause.whole for clause in clauses):
        sentences = [who.does(f"{must} make {roll.words}"), f"{idiom.failure}, {compound(clauses, who.again)}"]
        if roll.half and harms:
            spared = who.again.does("takes half as much damage", "suffers no other effect")
            return [*sentences, *result.afterwards, f"{idiom.success}, {spared}"]
    else:
        fate = series(infinitive(clause.text) for clause in clauses)
        sentences = [who.does(f"{must} succeed on {roll.words} or {fate}")]
    return [*sentences, *result.afterwards]


def outcome_sentences(
    outcome: Outcome, idiom: Idiom, who: Person, *, subject: Person | None = None, when: str = "", extra: bool = False
) -> list[str]:
    """One outcome by itself. ``subject`` is how its first sentence calls ``who``, and ``when`` opens that sentence."""
    roll = idiom.roll(outcome.save) if outcome.save else None
    result = outcome_result(outcome, idiom, who, roll, extra=extra and not roll)
    limit = provided(outcome.only_if, idiom, idiom.user, None if who.is_user else who)
    first = subject or who
    if first == who and limit.startswith(f"if {who.name} ") and not who.is_user:
        first = who.again
    if roll:
        sentences = unless_saved(result, roll, idiom, first, "must also" if subject and not limit else "must")
    else:
        sentences = befalls(result, first)
    if sentences:
        sentences[0] = ", ".join(filter(None, (when, limit, sentences[0])))
    return sentences
