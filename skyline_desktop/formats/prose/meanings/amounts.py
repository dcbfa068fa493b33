"""Damage, healing and the other outcomes that happen at once."""

import re

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.prose import clauses, words
from skyline_desktop.formats.prose.meanings import turns
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.results import Save
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import STAT_POOLS, UNTYPED, Document

_DEALT = re.compile(r"(?:\b(?:takes?|taking|deals?|suffers?|plus|and|or)|[:.]) $")
_INSTEAD = re.compile(r"\binstead (?:deals|takes)\b|\bdamage instead\b")
_ALTERNATIVE = re.compile(r"\bor (?:takes? )?$")


def _read_damage(sentence: Sentence, phrase: Phrase) -> bool:
    found, before = phrase.found, sentence.before(phrase)
    word = found.get("type", UNTYPED)
    roll = words.amount(found)
    if roll is None or re.match(
        r" (?:for (?:every|each)|per) ", sentence.plain[phrase.span.end : phrase.span.end + 11]
    ):
        return False
    if re.fullmatch(words.ABILITY, word):
        # It lowers a score, and no hit points.
        return False
    if "fixed" in found:
        is_dealt = _DEALT.search(before) or "extra" in found or not before
        is_typed = word in words.KNOWN_TYPES or (word == UNTYPED and before.endswith((": ", "takes ")))
        if not is_dealt or not is_typed:
            return False
    if word in ("more", "extra", "additional", "total"):
        word = UNTYPED
    if not _add_damage(sentence, phrase, roll | {"type": word}):
        return False
    if "others" in found or (word != UNTYPED and word not in words.KNOWN_TYPES):
        odd: str = found.get("others") or word
        end = sentence.plain.rindex(odd, phrase.span.start, phrase.span.end) + len(odd)
        sentence.ability.odd_types.append(Span(end - len(odd.removeprefix(",").lstrip(" /")), end))
    # Misprinted dice leave only the average, and are pointed out.
    return "dice" not in found or "d" in roll["dice"] or "d" not in found["dice"]


def _read_points(sentence: Sentence, phrase: Phrase) -> bool:
    word = phrase.found.get("type")
    if word in STAT_POOLS:
        sentence.ability.figures.setdefault("defense", word.capitalize())
    return sentence.ability.system == "cypher" and _add_damage(
        sentence, phrase, {"cypher": int(phrase.found["points"]), "type": word}
    )


def _add_damage(sentence: Sentence, phrase: Phrase, roll: Document) -> bool:
    ability, before = sentence.ability, sentence.before(phrase)
    last = sentence.results[-1] if sentence.results and sentence.results[-1].rolls else None
    is_added = bool(last and words.ADDED.fullmatch(sentence.plain[last.span.end : phrase.span.start][:20]))
    if last and last is sentence.alternative and is_added:
        last.rolls.append(roll)
        return True
    if not last and before.endswith("damage plus "):
        # What it is added to could not be read, and a part would pass for the whole.
        return False
    settle_alternative(sentence)
    is_alternative = bool(last and last.save is _save_now(sentence) and _ALTERNATIVE.search(before))
    replaced = [result for result in sentence.results if result.rolls and last and result.save is last.save]
    is_taken = bool(re.search(r"\btakes? $", before)) and not (sentence.on == "failure" or ability.is_attack)
    result = sentence.add(phrase, "damage", [roll], "" if is_taken and ability.names.own_words else "target")
    if result and is_alternative and last:
        if roll["type"] == UNTYPED:
            roll["type"] = last.rolls[0]["type"]
        sentence.alternative, sentence.replaced = result, replaced
    if (
        result
        and result.only_if
        and not sentence.alternative
        and _INSTEAD.search(sentence.plain, sentence.span.start, sentence.span.end)
    ):
        # "If it is hurt, this attack instead deals …" stands for the first damage of an earlier sentence.
        first = [each for each in ability.results[:1] if each.rolls and not each.only_if and each.save is result.save]
        for each in first:
            each.only_if = [clauses.opposite(result.only_if[-1])]
    if result and "ongoing" in phrase.found:
        turns.make_ongoing(sentence, [result], {})
    return result is not None


def _save_now(sentence: Sentence) -> Save | None:
    return sentence.stated_save or (None if sentence.ability.is_attack and sentence.on != "failure" else sentence.save)


def settle_alternative(sentence: Sentence) -> None:
    """Of "A, or B if C", one tick chooses B in place of A."""
    other, sentence.alternative = sentence.alternative, None
    sentence.replaced = [result for result in sentence.replaced if result.rolls]
    if other is None or other not in sentence.results or not other.rolls:
        return
    stated = [each for each in other.only_if if each not in sentence.only_if]
    if len(stated) != 1:
        tail = sentence.ability.source.words(Span(other.span.end, min(sentence.span.end, other.span.end + 120)))
        when = re.split(r"[,.;—]| plus ", tail)[0].strip()
        stated = [clauses.circumstance(f"it is {when}" if when else "it deals the other damage")]
        other.only_if = sentence.only_if + stated
    # With fewer rolls than the first choice, it stands for the one of its own type.
    same_type = [result for result in sentence.replaced if result.rolls[0]["type"] == other.rolls[0]["type"]]
    for result in same_type if same_type and len(other.rolls) < len(sentence.replaced) else sentence.replaced:
        result.only_if = [*result.only_if, clauses.opposite(stated[0])]


def _read_healing(sentence: Sentence, phrase: Phrase) -> bool:
    found = phrase.found
    amount = {"cypher": int(found["points"])} if "points" in found else words.amount(found)
    return bool(amount and sentence.add(phrase, "healing", amount))


def _read_repair(sentence: Sentence, phrase: Phrase) -> bool:
    parts, amount = sentence.ability.names.parts.within(phrase.found["words"]), words.amount(phrase.found)
    if sentence.ability.system == "cypher" and "fixed" in phrase.found:
        amount = {"cypher": int(phrase.found["fixed"])}
    result = sentence.add(phrase, "healing", amount, "self") if parts and amount else None
    if result:
        result.part = parts[0]
    return result is not None


def _read_part_change(sentence: Sentence, phrase: Phrase) -> bool:
    parts = sentence.ability.names.parts.within(phrase.found["words"])
    result = sentence.add(phrase, "part_change", phrase.found["change"], "self") if len(parts) == 1 else None
    if result:
        result.part = parts[0]
    return result is not None


def _read_follow_up(sentence: Sentence, phrase: Phrase) -> bool:
    # No attack can name a trait or a reaction back, so no loop can form.
    may_name = sentence.ability.kind in ("trait", "reaction")
    named = sentence.ability.names.attacks.within(phrase.found["words"]) if may_name else []
    return bool(named and sentence.add(phrase, "action", named[0], "target"))


def _read_calls(sentence: Sentence, phrase: Phrase) -> bool:
    found = phrase.found
    count = found["count"] if re.search(r"d\d", found["count"]) else str(words.count(found["count"]))
    name = found["words"] if count == "1" else found["words"].removesuffix("s")
    arrival = {"block": name.replace(" ", "-"), "count": count, "rounds": words.count(found.get("rounds", "0"))}
    return bool(try_dice(count) and sentence.add(phrase, "arrival", arrival, "self"))


def _read_shove(sentence: Sentence, phrase: Phrase) -> bool:
    name = "pull_feet" if phrase.found["verb"].startswith(("pull", "drag")) else "push_feet"
    feet = words.feet(phrase.found)
    if "effect" in phrase.found:
        sentence.only_if.append({"kind": "target_effect", "effect": phrase.found["effect"]})
    return bool(feet and sentence.add(phrase, name, feet, "target"))


READERS = {
    "damage": _read_damage,
    "points": _read_points,
    "healing": _read_healing,
    "repair": _read_repair,
    "part_change": _read_part_change,
    "follow_up": _read_follow_up,
    "calls": _read_calls,
    "shove": _read_shove,
}
