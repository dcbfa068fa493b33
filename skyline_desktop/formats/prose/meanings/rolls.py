"""Saving throws, and which side of a roll the words are about."""

import re

from skyline_desktop.formats.prose import clauses, words
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.results import Save
from skyline_desktop.formats.prose.sentence import Sentence

_SUBJECT = re.compile(r"(?:^|, )(?:the )?(it|\w{1,30}(?: \w{1,30}){0,3}) $")
_HURT = re.compile(r"\b(?:takes|is dealt) [\w ]{0,40}damage")


def _read_nothing(sentence: Sentence, _: Phrase) -> bool:
    return True


def _read_aside(sentence: Sentence, _: Phrase) -> bool:
    """Damage that another action's figures include is accounted for there."""
    sentence.ability.included += [each.span for each in sentence.phrases if each.kind == "damage"]
    return True


def _read_afterward(sentence: Sentence, _: Phrase) -> bool:
    sentence.is_on_user = True
    return True


def _read_same_case(sentence: Sentence, _: Phrase) -> bool:
    sentence.only_if = list(sentence.ability.last_only_if)
    return True


def _read_much_later(sentence: Sentence, _: Phrase) -> bool:
    return False


def _read_save(sentence: Sentence, phrase: Phrase) -> bool:
    ability, found = sentence.ability, phrase.found
    is_required = sentence.plain.startswith(("must", "has to"), phrase.span.start)
    is_users = is_required and _is_users(sentence, phrase)
    # An action can't ask a save of its user on some later turn, as Swallow does.
    is_late = is_users and ability.kind != "trait"
    if is_late or sentence.is_aside or ability.is_full or not int(found.get("dc", 1)):
        sentence.is_aside = True
        return False
    dc = int(found["dc"]) if "dc" in found else None
    save = Save(words.ability(found["ability"]), dc, sentence.span, list(sentence.only_if), is_users=is_users)
    if (
        "unless" in found
        or ("successful" in found and not is_required)
        or sentence.follows(phrase, "half")
        or _halves_next(sentence, phrase)
    ):
        _take_over(sentence, save)
    save.half = "half" in sentence.kinds
    ability.saves.append(save)
    sentence.save = sentence.stated_save = save
    sentence.on = ability.label = "hit"
    return True


def _is_users(sentence: Sentence, phrase: Phrase) -> bool:
    """Whether "must" follows the user's own name, or "it" after a clause on the damage that the user takes."""
    before = sentence.plain[max(sentence.span.start, phrase.span.start - 200) : phrase.span.start]
    subject = _SUBJECT.search(before)
    if subject and subject[1] != "it":
        return set(subject[1].split()) <= sentence.ability.names.own_words
    return bool(subject) and sentence.ability.subjects.is_user(phrase.span.start) and bool(_HURT.search(before))


def _read_unclear_save(sentence: Sentence, _: Phrase) -> bool:
    """With no ability it can't be rolled, and what hangs on it must not pass for certain."""
    sentence.is_aside = True
    return False


def _halves_next(sentence: Sentence, phrase: Phrase) -> bool:
    return bool(
        re.match(r",? ?(?:(?:for )?half|halves|negates)", sentence.plain[phrase.span.end : phrase.span.end + 12])
    )


def _take_over(sentence: Sentence, save: Save) -> None:
    """A save that is worded after its result, as in "takes 14 damage, or half with a successful save"."""
    ability = sentence.ability
    earlier = [result for result in sentence.results or ability.results if result.save is None]
    if ability.is_attack and ability.results and (len(earlier) > 1 or "half" not in sentence.kinds):
        earlier = [result for result in earlier if result is not ability.results[0] or not result.rolls]
    for result in earlier:
        result.save = save


def _read_half(sentence: Sentence, _: Phrase) -> bool:
    if sentence.save and not sentence.is_aside and ("save" not in sentence.kinds or sentence.stated_save):
        # A second save may have come between, as in "takes 14 damage and must succeed on … or drop its weapon".
        harmful = [result.save for result in sentence.ability.results if result.rolls and result.save]
        (harmful[-1] if harmful and not sentence.stated_save else sentence.save).half = True
    return bool(sentence.save) or "save" in sentence.kinds


def _read_avoids(sentence: Sentence, _: Phrase) -> bool:
    return sentence.stated_save is not None


def _read_branch(sentence: Sentence, phrase: Phrase) -> bool:
    on = phrase.found["on"]
    if phrase.found.get("label"):
        sentence.ability.label, sentence.ability.label_only_if = on, []
        sentence.only_if = list(sentence.ability.option)
    elif on == "success" and sentence.follows(phrase, "damage", "points") and sentence.results:
        _retract_to_success(sentence)
        return True
    elif on == "success" and sentence.follows(phrase, "half"):
        return True
    if on == "hit":
        sentence.save = None
    elif on == "failure" and sentence.save and sentence.save is not sentence.stated_save:
        sentence.only_if = sentence.only_if or list(sentence.save.only_if)
    sentence.on = on
    return True


def _retract_to_success(sentence: Sentence) -> None:
    """In "22 damage on a failure, or 11 on a success", the second is what a success takes."""
    last = sentence.results[-1]
    if sentence.save and len(sentence.results) > 1:
        sentence.save.half = True
        sentence.drop(last)


def _read_later_failure(sentence: Sentence, phrase: Phrase) -> bool:
    stated = [clauses.circumstance(f"it is a {sentence.ability.source.words(phrase.inner).lower()}")]
    sentence.only_if = sentence.ability.label_only_if = stated
    sentence.on = sentence.ability.label = "failure"
    return True


READERS = {
    "unclear_save": _read_unclear_save,
    "nothing": _read_nothing,
    "aside": _read_aside,
    "afterward": _read_afterward,
    "same_case": _read_same_case,
    "much_later": _read_much_later,
    "save": _read_save,
    "half": _read_half,
    "avoids": _read_avoids,
    "branch": _read_branch,
    "later_failure": _read_later_failure,
}
