"""Clauses that say when: requirements and triggers."""

import re

from skyline_desktop.formats.prose import clauses
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.formats.prose.source import Span


def _read_needs(sentence: Sentence, phrase: Phrase) -> bool:
    shown = sentence.ability.source.words(phrase.inner)
    sentence.ability.extend("only_if", clauses.requirements(phrase.found["word"], shown, sentence.ability.names))
    return True


def _read_clause(sentence: Sentence, phrase: Phrase) -> bool:
    ability, word = sentence.ability, phrase.found["word"]
    shown = ability.source.words(phrase.inner)
    if sentence.is_aside:
        return False
    if "extra" in sentence.plain[sentence.span.start : sentence.span.end] and _is_extra_on_a_hit(sentence):
        ability.fields["trigger"] = {"kind": "hits"}
        if sentence.results:
            # All the rest of the sentence says when, often with an "or" that requirements can't hold.
            when = ability.source.words(Span(phrase.inner.start, sentence.span.end)).removesuffix(".")
            for result in sentence.results:
                result.only_if.append(clauses.circumstance(when))
            sentence.is_aside = True
            return True
    is_first = not ability.results and not ability.saves and not sentence.modifiers and "trigger" not in ability.fields
    if (
        is_first
        and word not in ("while", "unless", "without", "only", "first")
        and _read_trigger(sentence, word, shown)
    ):
        return True
    if "zone_moment" in sentence.kinds:
        shown = re.sub("^it is", "the target is", shown)
    if sentence.results and (shown.startswith("it fails") or (word == "when" and shown.startswith("it takes"))):
        return False
    stated = clauses.requirements(word, shown, ability.names)
    is_alone = len(sentence.phrases) == 1 and sentence.is_plain()
    if word in ("only", "first") or (is_alone and sentence.plain.startswith("only", phrase.span.start)):
        ability.extend("only_if", stated)
    elif sentence.alternative:
        sentence.alternative.only_if += stated
    elif "cooldown" in sentence.kinds:
        ability.fields["cooldown"] = {"only_if": stated}
    elif sentence.modifiers and not sentence.results:
        sentence.modifiers[-1]["only_if"] += stated
    elif len(sentence.phrases) > 1 and word == "if" and _limits_trigger(sentence, phrase):
        ability.extend("only_if", stated)
    elif sentence.results and not _opens_clause(sentence, phrase):
        sentence.results[-1].only_if += stated
    else:
        sentence.only_if += stated
        return len(sentence.phrases) > 1
    return True


def _is_extra_on_a_hit(sentence: Sentence) -> bool:
    """As Sneak Attack is. A charge names its attack, and has a trigger of its own."""
    ability, said = sentence.ability, sentence.plain[sentence.span.start : sentence.span.end]
    is_free = ability.kind == "trait" and "trigger" not in ability.fields and "damage" in sentence.kinds
    return is_free and not sentence.is_aside and bool(re.search(r"\bhits\b", said)) and " moves " not in said


def _limits_trigger(sentence: Sentence, phrase: Phrase) -> bool:
    """Whether it is the second clause of "when it hits, if it has run, …:", which opens all that follows."""
    is_opening = "nothing" in sentence.kinds or sentence.plain.startswith(":", phrase.span.end)
    return is_opening and not sentence.results and sentence.follows(phrase, "clause", "each_turn")


def _opens_clause(sentence: Sentence, phrase: Phrase) -> bool:
    return bool(re.search(r"(?:\band,?|\bbut|[;.:]) $", sentence.before(phrase)))


def _read_trigger(sentence: Sentence, word: str, shown: str) -> bool:
    ability = sentence.ability
    if ability.is_attack and ability.kind != "reaction":
        return False
    known = clauses.trigger(shown, ability.names)
    has_result = bool(
        sentence.kinds & {"damage", "points", "save", "healing", "area", "condition", "state", "modifier"}
    )
    if known and known[0]["kind"] == "attacked" and ability.kind == "trait":
        sentence.only_if += known[1]
    elif known and known[0]["kind"] == "hits" and known[1]:
        # A tick that the whole trait needs would start ticked, and it would charge with every hit.
        ability.fields["trigger"] = known[0]
        sentence.only_if += known[1]
        ability.label_only_if = list(known[1])
    elif known and (has_result or ability.kind == "reaction" or known[0]["kind"] not in ("damaged", "is_hit")):
        ability.fields["trigger"] = known[0]
        ability.extend("only_if", known[1])
    elif word != "if" and (ability.kind == "reaction" or (ability.kind == "trait" and has_result)):
        ability.fields["trigger"] = {"kind": "other", "text": shown}
    else:
        return False
    return True


def _second_trigger(sentence: Sentence) -> bool:
    """An action has one trigger. What hangs on another stays in words."""
    sentence.is_aside = "trigger" in sentence.ability.fields and bool(sentence.ability.results)
    return sentence.is_aside


def _read_aura(sentence: Sentence, phrase: Phrase) -> bool:
    if _second_trigger(sentence):
        return False
    shown = sentence.ability.source.words(phrase.inner).replace(" that ", " ")
    sentence.ability.fields["trigger"] = {"kind": "other", "text": shown[0].lower() + shown[1:]}
    return True


def _read_retaliation(sentence: Sentence, phrase: Phrase) -> bool:
    if _second_trigger(sentence):
        return False
    sentence.ability.fields["trigger"] = {"kind": "is_hit"}
    sentence.ability.extend("only_if", clauses.manner(phrase.found | {"manner": "melee"}))
    return True


def _read_resists(sentence: Sentence, _: Phrase) -> bool:
    sentence.ability.fields["trigger"] = {"kind": "fails_save"}
    return True


def _read_parry(sentence: Sentence, phrase: Phrase) -> bool:
    sentence.ability.fields["trigger"] = {"kind": "attacked"}
    sentence.ability.extend("only_if", clauses.manner(phrase.found))
    sentence.ability.extend("modifiers", [{"kind": "ac", "amount": int(phrase.found["amount"])}])
    return True


def _read_suspended(sentence: Sentence, phrase: Phrase) -> bool:
    shown = sentence.ability.source.words(phrase.inner)
    sentence.ability.extend("only_if", [clauses.circumstance(f"it has taken no {shown} since its last turn")])
    return True


def _read_otherwise(sentence: Sentence, _: Phrase) -> bool:
    last = sentence.ability.last_only_if
    sentence.only_if = [clauses.opposite(last[0]) if len(last) == 1 else clauses.circumstance("it is otherwise")]
    return True


def _read_size(sentence: Sentence, phrase: Phrase) -> bool:
    stated = [{"kind": "target_size_at_most", "size": phrase.found["size"]}]
    if sentence.stated_save or "attack" in sentence.kinds:
        sentence.ability.extend("only_if", stated)
    else:
        sentence.only_if += stated
    return True


READERS = {
    "needs": _read_needs,
    "clause": _read_clause,
    "aura": _read_aura,
    "retaliation": _read_retaliation,
    "resists": _read_resists,
    "parry": _read_parry,
    "suspended": _read_suspended,
    "otherwise": _read_otherwise,
    "size": _read_size,
}
