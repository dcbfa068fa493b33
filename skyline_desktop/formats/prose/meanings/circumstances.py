"""Clauses that say when: requirements and triggers."""

import re
from collections.abc import Iterator

from skyline_desktop.formats.prose import clauses, words
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import Document

_HOSTILE = re.compile(r"(?<![\w-])(?:hostile|enem|foe|opponent|of [\w' -]{1,40} choice)")
_USER_IS_INCAPACITATED = re.compile(rf"the (?!{words.VICTIM})[\w -]{{1,60}} is incapacitated")
_NO_LIMIT = re.compile(r"(?<![\w-])(?:other|hostile|enemy) ")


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
    if ability.aura and word == "unless" and _USER_IS_INCAPACITATED.fullmatch(shown.lower()):
        ability.extend("only_if", [{"kind": "effect", "effect": "incapacitated", "unless": True}])
        return True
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
    ability, found = sentence.ability, phrase.found
    if ability.kind not in ("trait", "reaction"):
        # It holds only once the action has been taken, which the GM keeps track of.
        shown = re.sub(r" that (?=starts|ends|begins)", " ", ability.source.words(phrase.inner))
        ability.fields["trigger"] = {"kind": "other", "text": shown[0].lower() + shown[1:]}
        return True
    trigger = {"kind": "near_turn_end" if found["edge"] == "ends" else "near_turn_start", "feet": words.feet(found)}
    is_hostile = bool(_HOSTILE.search(found["of_a_kind"] + found["who"] + found.get("such", "")))
    ability.fields["trigger"] = trigger | ({"spares_allies": True} if is_hostile else {})
    # Whatever else limits it is for the GM to say, so it is offered and harms nobody by itself.
    limits = [f"the creature {each}" for each in _limits_of_aura(found)]
    if not limits and not sentence.is_plain():
        limits = ["its text applies"]
    ability.extend("only_if", [clauses.circumstance(each) for each in limits])
    return True


def _limits_of_aura(found: Document) -> Iterator[str]:
    """What must be so of a creature besides its side, as predicates."""
    kind, such = _NO_LIMIT.sub("", found["of_a_kind"]), found.get("such", "").strip(", ")
    if kind or found["who"].startswith("humanoid"):
        noun = kind + found["who"]
        yield f"is {'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    if such.startswith("other than "):
        yield f"is not {such.removeprefix('other than ')}"
    elif re.match(r"(?:that|who) (?:can|is|has)", such):
        yield such.partition(" ")[2]
    elif such and not _HOSTILE.match(such):
        yield f"is one {such}"
    if "also" in found:
        yield found["also"]


def _read_immunity(sentence: Sentence, _: Phrase) -> bool:
    if sentence.on != "success" or not sentence.ability.aura:
        return False
    sentence.ability.aura["immune_on_success"] = True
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
    "immunity": _read_immunity,
    "retaliation": _read_retaliation,
    "resists": _read_resists,
    "parry": _read_parry,
    "suspended": _read_suspended,
    "otherwise": _read_otherwise,
    "size": _read_size,
}
