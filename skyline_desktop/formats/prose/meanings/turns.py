"""What comes on later turns: ongoing damage, zones, and triggers such as regeneration."""

import re

from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.results import Result, in_zone
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.statblocks.vocabulary import DND5E_CONDITIONS, UNTYPED, Document

_ONGOING_TITLES = {"fire": "burning", "acid": "corroding", "cold": "freezing", "lightning": "shocked"}
_BEARER = re.compile(rf"{words.VICTIM}|host|prey|bearer|wearer|wielder|captive|one|it")
_WOUNDS = ("piercing", "slashing")


def read_each_turn(sentence: Sentence, phrase: Phrase) -> bool:
    sentence.turns = phrase
    if sentence.results and sentence.results[-1].rolls:
        settle_turns(sentence)
    elif sentence.plain.endswith(":") and sentence.ability.kind == "trait":
        sentence.ability.fields["trigger"] = {"kind": f"turn_{'end' if phrase.found.get('edge') == 'end' else 'start'}"}
        return True
    return bool(sentence.kinds & {"damage", "points", "healing", "save"})


def _read_zone_moment(sentence: Sentence, phrase: Phrase) -> bool:
    if not sentence.ability.fields.keys() & {"area", "zone"}:
        return False
    sentence.turns, sentence.save = phrase, None
    return True


def _read_zone(sentence: Sentence, phrase: Phrase) -> bool:
    title = sentence.ability.source.words(phrase.inner) if "words" in phrase.found else None
    sentence.ability.fields["zone"] = {"title": title}
    if words.feet(phrase.found):
        sentence.ability.fields["area"] = {"shape": "ring", "feet": words.feet(phrase.found)}
    return True


def settle_turns(sentence: Sentence) -> None:
    """What comes on later turns is a trait's trigger, a zone, or else ongoing damage."""
    phrase, sentence.turns = sentence.turns, None
    if phrase is None:
        return
    ability, found = sentence.ability, phrase.found
    edge = "end" if found.get("edge", "").startswith("end") else "start"
    damage = [result for result in sentence.results if result.rolls]
    earlier = [result for result in damage if result.span < phrase.span]
    later = _run_ending(sentence, earlier) if earlier else damage
    is_alone = len(ability.results) == len(sentence.results) and not ability.is_attack
    if phrase.kind == "zone_moment":
        _make_zone(sentence, found, edge)
    elif is_alone and ability.kind == "trait" and "trigger" not in ability.fields and "count" not in found:
        if sentence.results:
            _make_trigger(sentence, edge)
    elif later:
        make_ongoing(sentence, later, found | {"edge": edge})


def _run_ending(sentence: Sentence, damage: list[Result]) -> list[Result]:
    """The last damage, with any that "plus" joins to it."""
    run = damage[-1:]
    for result in reversed(damage[:-1]):
        between = sentence.plain[result.span.end : run[0].span.start]
        is_hit = sentence.ability.is_attack and result is sentence.ability.results[0]
        if not words.ADDED.fullmatch(between) or (is_hit and sentence.plain[: result.span.start].endswith(": ")):
            break
        run.insert(0, result)
    return run


def _make_trigger(sentence: Sentence, edge: str) -> None:
    ability = sentence.ability
    if all(result.to == "self" for result in sentence.results) or "area" in ability.fields:
        ability.fields["trigger"] = {"kind": f"turn_{edge}"}
        for result in sentence.results:
            result.on = "hit" if result.to == "target" else "use"
    else:
        ability.fields["trigger"] = {"kind": "other", "text": f"its turn {edge}s"}


def _make_zone(sentence: Sentence, found: Document, edge: str) -> None:
    ability = sentence.ability
    zone = ability.fields.setdefault("zone", {})
    # With nothing before it, what the zone does is the action's own roll, held back.
    if len(ability.results) == len(sentence.results) and sentence.stated_save:
        zone["holds_action"] = True
    elif sentence.results:
        zone["outcomes"] = in_zone(sentence.results)
        ability.saves = [save for save in ability.saves if save is not sentence.stated_save]
        for result in list(sentence.results):
            sentence.drop(result)
    if "next" in found:
        zone["when"] = f"next_turn_{found['next']}"
    else:
        zone["when"] = f"turn_{edge}" if "edge" in found else "enter"


def _is_users_turn(sentence: Sentence, found: Document) -> bool:
    """As in "each of the behir's turns". A block that was renamed still has its old name in its text."""
    whose = found.get("whose") or found.get("named") or ""
    if "'" not in whose or whose.startswith("that "):
        return False
    noun = whose.rpartition("'")[0].rpartition(" ")[2]
    return noun in sentence.ability.names.own_words or not _BEARER.fullmatch(noun)


def make_ongoing(sentence: Sentence, damage: list[Result], found: Document) -> None:
    rolls = [roll for result in damage for roll in result.rolls]
    is_users = damage[0].to == "target" and _is_users_turn(sentence, found)
    moment = ("user_" if is_users else "") + found.get("edge", "start")
    ongoing: Document = {"ongoing": rolls} | ({} if moment == "start" else {"ongoing_at": moment})
    if turns := words.count(found.get("count", "0")):
        ongoing |= {"until": "user_turn_end" if is_users else "target_turn_end"} | (
            {"rounds": turns} if turns > 1 else {}
        )
    held = [each for each in sentence.results if each.effect.get("title") not in (None, "prone")]
    if not held and "count" not in found and not sentence.ending:
        # Damage with no end of its own lasts as long as the grapple.
        held = [each for each in sentence.ability.effects if "escape" in each.effect]
    is_own = held and (
        "count" not in found or ("until" not in held[0].effect and held[0].effect["title"] not in DND5E_CONDITIONS)
    )
    bearer = sentence.parent or (held[0] if is_own else None)
    for result in damage[1:]:
        sentence.drop(result)
    if bearer and "ongoing" not in bearer.effect:
        sentence.drop(damage[0])
        bearer.effect.update(ongoing | sentence.ending)
        return
    kind = rolls[0].get("type") or UNTYPED
    title = "bleeding" if kind in _WOUNDS else _ONGOING_TITLES.get(kind, f"ongoing {kind} damage")
    damage[0].name, damage[0].value = "effect", {"title": title} | ongoing | sentence.ending


READERS = {
    "each_turn": read_each_turn,
    "zone_moment": _read_zone_moment,
    "zone": _read_zone,
}
