"""Outcomes, and the sentences in which someone rolls to avoid them."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.sheet.abilities.circumstances import being, provided
from skyline_desktop.formats.sheet.abilities.effects import Result, effect_result
from skyline_desktop.formats.sheet.abilities.grammar import (
    Person,
    as_clause,
    infinitive,
    literal,
    number,
    predicate_series,
    with_article,
    words,
)
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll
from skyline_desktop.formats.sheet.abilities.modifiers import compound
from skyline_desktop.formats.sheet.abilities.sequences import use_of
from skyline_desktop.statblocks.models.abilities import Arrival, Outcome
from skyline_desktop.statblocks.models.dnd5e import Save

_DURATION = re.compile(r" (?:for \w+ (?:round|minute|hour|action turn)s?|until the (?:start|end) of .*)$")


def is_plain(outcome: Outcome) -> bool:
    """It follows with no roll or requirement of its own, so it can join the sentence before."""
    return not (outcome.save or outcome.only_if)


def grouped(outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
    """Those that come about in the same way, and so share a sentence and any roll."""
    groups: list[list[Outcome]] = []
    for outcome in outcomes:
        if same := next((group for group in groups if _cause(group[0]) == _cause(outcome)), None):
            same.append(outcome)
        else:
            groups.append([outcome])
    return groups


def _cause(outcome: Outcome) -> tuple[object, ...]:
    return outcome.on, outcome.to, outcome.save, outcome.only_if


def result_of(
    outcomes: Iterable[Outcome], idiom: Idiom, who: Person, cause: Roll | None = None, *, extra: bool = False
) -> Result:
    """``cause`` is the roll that was failed. With ``extra``, their damage is on top of other damage."""
    result, asides = Result(), list[str]()
    escapes: list[Save | None] = []
    for outcome in outcomes:
        result = result.plus(_result(_escaping_once(outcome, escapes), idiom, who, cause, extra=extra))
        escapes.append(outcome.effect.escape if outcome.effect else None)
        if deeds := _users_deeds(outcome, idiom, who):
            if who.is_user:
                result = result.plus(Result(tuple(map(Clause, deeds))))
            else:
                asides.append(idiom.user.does(*deeds))
        asides += filter(None, [as_clause(outcome.text or "")])
    if asides and not result.clauses:
        result = Result((Clause(asides.pop(0), whole=True),))
    later = (f"{idiom.failure}, {aside}" if cause else aside for aside in asides)
    return Result(_lasting_once(result.clauses), tuple(dict.fromkeys((*result.afterwards, *later))))


def _lasting_once(clauses: tuple[Clause, ...]) -> tuple[Clause, ...]:
    """As in "is poisoned and paralyzed for 1 minute"."""
    said = list(clauses)
    for position, (clause, following) in enumerate(pairwise(clauses)):
        if (lasting := _DURATION.search(clause.text)) and following.text.endswith(lasting[0]):
            said[position] = clause._replace(text=clause.text[: lasting.start()])
    return tuple(said)


def _escaping_once(outcome: Outcome, escapes: list[Save | None]) -> Outcome:
    """Effects with the same escape end together, as "grappled (escape DC 14) and restrained" do."""
    if outcome.effect and outcome.effect.escape and outcome.effect.escape in escapes:
        return outcome.model_copy(update={"effect": outcome.effect.model_copy(update={"escape": None})})
    return outcome


def _result(outcome: Outcome, idiom: Idiom, who: Person, cause: Roll | None, *, extra: bool) -> Result:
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
    return result.plus(Result(tuple(clauses)))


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
        deeds.append(use_of([outcome.action], idiom, on="" if who.is_user else who.them))
    if outcome.arrival:
        deeds.append(_call(outcome.arrival, idiom))
    return deeds


def _call(arrival: Arrival, idiom: Idiom) -> str:
    dice, name = try_dice(arrival.count), literal(arrival.block or "ally")
    if name.islower():
        name = name.replace("-", " ")
    if dice and not dice.groups and dice.bonus == 1:
        helpers = with_article(name)
    else:
        count = number(dice.bonus) if dice and not dice.groups and dice.bonus > 0 else dice
        helpers = f"{count} {'allies' if name == 'ally' else name.removesuffix('s') + 's'}"
    return f"calls {helpers} to arrive {f'in {idiom.rounds(arrival.rounds)}' if arrival.rounds else 'at once'}"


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
            return [*sentences, f"{idiom.success}, {spared}", *result.afterwards]
    else:
        fate = predicate_series(infinitive(clause.text) for clause in clauses)
        sentences = [who.does(f"{must} succeed on {roll.words} or {fate}")]
    return [*sentences, *result.afterwards]


def outcome_sentences(
    group: Sequence[Outcome], idiom: Idiom, who: Person, *, when: str = "", extra: bool = False, also: bool = False
) -> list[str]:
    """One of ``grouped``. ``when`` opens its first sentence, and ``also`` says that ``who`` has rolled before."""
    limit = provided(group[0].only_if, idiom, idiom.user, None if who.is_user else who)
    first = who
    if not who.is_user:
        # In an author's circumstance "it" is the user, which the reader would here take for the target.
        limit = re.sub(r"^(if|unless) it (?!is)", lambda found: f"{found[1]} {idiom.user.name} ", limit)
        limit = re.sub("^while", "if", limit)
        if limit.startswith(f"if {who.name} ") and not re.search(r"\bit\b", limit):
            first = who.again
    sentences = _sentences(group, idiom, who, first, extra=extra, also=also and not limit)
    if sentences:
        sentences[0] = ", ".join(filter(None, (when, limit, sentences[0])))
    return sentences


def outcome_for_each(group: Sequence[Outcome], idiom: Idiom, subject: str) -> list[str]:
    """One of ``grouped``, for a subject such as "each creature that enters the area"."""
    victim = idiom.target._replace(name=f"the {idiom.creature}")
    sentences = _sentences(group, idiom, victim, victim._replace(name=subject))
    if sentences and (limit := provided(group[0].only_if, idiom, idiom.user, victim.again)):
        sentences[0] = f"{sentences[0]} {limit}"
    return sentences


def _sentences(
    group: Sequence[Outcome], idiom: Idiom, who: Person, subject: Person, *, extra: bool = False, also: bool = False
) -> list[str]:
    roll = idiom.roll(group[0].save) if group[0].save else None
    result = result_of(group, idiom, who, roll, extra=extra and not roll)
    if roll and roll.words in (said := group[0].text or "") and not (result.clauses[1:] or result.afterwards):
        # Its words call for the roll themselves, as those do that were read from a book.
        return [as_clause(said)]
    if roll:
        return unless_saved(result, roll, idiom, subject, "must also" if also else "must")
    return befalls(result, subject)
