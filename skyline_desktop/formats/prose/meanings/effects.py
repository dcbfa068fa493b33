"""Conditions, states and modifiers, and how they end."""

import re

from skyline_desktop import limits
from skyline_desktop.formats.prose import clauses, words
from skyline_desktop.formats.prose.meanings import turns
from skyline_desktop.formats.prose.phrases import Phrase
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.statblocks.vocabulary import Document

_FIGURES = {"attack": "to_hit", "saving": "saves"}
_FACTORS = {"resistance": 0.5, "immune": 0, "vulnerable": 2}
_TASK_DC = 10
"""An escape with no DC needs no roll. In Cypher any DC makes it a task against its user's level."""
_ENDING = ("until", "rounds", "save", "escape")
_STATES = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed"}
_NO_STATE = re.compile(r"(?:halv|reduc|destroy|kill|us|remov|suppress|affect|increas|doubl|obscur|trapp|chang)ed")


def _state_title(said: str) -> str:
    """Of "in its second phase" or "its rage state", the name alone."""
    return said.removeprefix("in its ").removesuffix(" state")


def _read_ends(sentence: Sentence, phrase: Phrase) -> bool:
    return bool(sentence.add(phrase, "ends", _state_title(phrase.found["state"])))


def _read_state(sentence: Sentence, phrase: Phrase) -> bool:
    """Any word can be a state of the author's own, if the text says how long it lasts or what it does."""
    title = _state_title(phrase.found.get("noun") or phrase.found["words"])
    following = sentence.phrases[sentence.phrases.index(phrase) + 1 :][:1]
    is_timed = any(
        each.kind in ("until", "duration", "ends_when") and each.span.start == phrase.span.end + 1 for each in following
    )
    is_explained = title in sentence.ability.explained or sentence.plain.startswith(", taking", phrase.span.end)
    is_joined = sentence.plain.startswith("and ", phrase.span.start)
    if (is_joined and not sentence.results) or not (is_timed or is_explained) or _NO_STATE.fullmatch(title):
        return False
    return bool(sentence.add(phrase, "effect", {"title": title} | sentence.ending))


def _read_condition(sentence: Sentence, phrase: Phrase) -> bool:
    ability = sentence.ability
    is_rolled = ability.is_attack or ability.saves or "save" in sentence.kinds or sentence.on == "failure"
    is_rolled = is_rolled or (sentence.parent is not None and sentence.parent.effect.get("title") == "swallowed")
    is_bare = not sentence.plain.startswith(("and ", "or "), phrase.span.start) or bool(sentence.results)
    is_active = ability.kind != "trait" or "trigger" in ability.fields
    if is_active and not is_rolled and phrase.found.get("words") == "swallowed" and "branch" in sentence.kinds:
        # "If the attack hits" is about a bite that is rolled by itself.
        sentence.only_if.append(clauses.circumstance("its attack hits"))
        is_rolled = True
    is_stated = is_active and (sentence.kinds & {"until", "duration", "escape", "ends_when"} or sentence.is_plain())
    if not (is_rolled or is_stated) or not (is_bare or sentence.stated_save):
        return False
    if ability.subjects.is_user(phrase.span.start) and not sentence.stated_save and not sentence.is_plain():
        return False
    known = [result.effect.get("title") for result in ability.effects if not result.only_if]
    stated = [phrase.found["title"]] if "title" in phrase.found else words.conditions(phrase.found["words"])
    titles = [title for title in stated if title not in known]
    added = [sentence.add(phrase, "effect", {"title": title} | _ending_for(sentence, title)) for title in titles]
    return all(added)


def _ending_for(sentence: Sentence, title: str) -> Document:
    if title == "prone":
        return {}
    inherited = sentence.parent.effect if sentence.parent else {}
    return {name: inherited[name] for name in _ENDING if name in inherited} | sentence.ending


def _read_immune(sentence: Sentence, phrase: Phrase) -> bool:
    stated = phrase.found["words"].replace("down", "prone")
    pushed = ["pushed"] if re.search("pushed|moved", stated) else []
    return _add_modifier(sentence, phrase, {"kind": "immune", "conditions": pushed + words.conditions(stated)}, [])


def _read_modifier(sentence: Sentence, phrase: Phrase) -> bool:
    found = phrase.found
    kind = _FIGURES.get(found["figure"], found["figure"]) if "figure" in found else found["kind"]
    modifier: Document = {
        "kind": found.get("prefix", "") + kind + found.get("suffix", ""),
        "gait": found.get("gait"),
    }
    parts = sentence.ability.names.parts
    if "each" in found:
        modifier["per_part" if "standing" in found else "per_lost_part"] = parts.within(found["each"])
    if "of_parts" in found:
        modifier["parts"] = parts.within(found.pop("words"))
    if [] in modifier.values() or not int(found.get("amount") or found.get("less") or 1):
        return False
    if "defense" in found:
        modifier |= {"factor": _FACTORS[found["defense"]], "types": re.findall(words.TYPE, found.get("types", ""))}
    if "amount" in found or "less" in found:
        modifier["amount"] = int(found.get("amount") or f"-{found['less']}")
    if "abilities" in found:
        modifier["abilities"] = [words.ability(word) for word in re.findall(words.ABILITY, found["abilities"])]
    only_if = clauses.manner(found)
    if "words" in found and not re.fullmatch(rf"against (?:a|the) {words.VICTIM} ?", found["words"]):
        only_if += clauses.requirements(
            "if", sentence.ability.source.words(phrase.inner).strip(), sentence.ability.names
        )
    return _add_modifier(sentence, phrase, modifier, only_if)


def _read_steps(sentence: Sentence, phrase: Phrase) -> bool:
    """In Cypher a step is advantage, and more are a bonus. A hindered defense helps its user's attack."""
    found = phrase.found
    steps, is_hindered = words.count(found.get("count")), found["way"] == "hindered"
    if steps > 1:
        signed = steps if is_hindered else -steps
        return _add_modifier(sentence, phrase, {"kind": "to_hit" if "own" in found else "ac", "cypher": signed}, [])
    kinds = ("disadvantage", "advantage") if "own" in found else ("advantage_against", "disadvantage_against")
    return _add_modifier(sentence, phrase, {"kind": kinds[is_hindered]}, [])


def _read_more_points(sentence: Sentence, phrase: Phrase) -> bool:
    points = int(phrase.found["points"])
    modifier = {"kind": "damage", "cypher": -points if phrase.found["way"] == "fewer" else points}
    return bool(points) and _add_modifier(sentence, phrase, modifier, [])


def _read_pace(sentence: Sentence, phrase: Phrase) -> bool:
    feet = words.feet(phrase.found) or 0
    modifier = {"kind": "speed", "amount": -feet if phrase.found["way"] == "less" else feet}
    return bool(feet) and _add_modifier(sentence, phrase, modifier, [])


def _add_modifier(sentence: Sentence, phrase: Phrase, modifier: Document, only_if: list[Document]) -> bool:
    ability = sentence.ability
    is_timed = bool(sentence.kinds & {"until", "duration", "next_turn", "meanwhile"})
    is_timed = is_timed and not (sentence.kinds & {"meanwhile"} and sentence.parent is None)
    is_own_roll = "own" in phrase.found or sentence.plain.endswith("the attack roll", 0, phrase.span.end)
    is_user = (ability.subjects.is_user(phrase.span.start) or is_own_roll) and not sentence.stated_save
    if is_user and not is_timed and sentence.parent is None:
        sentence.modifiers.append(modifier | {"only_if": sentence.only_if + only_if})
        return True
    if (not is_timed and not sentence.stated_save and sentence.on != "failure") or (
        is_user and ability.kind == "trait" and "trigger" not in ability.fields
    ):
        return False
    modifier["only_if"] = only_if
    bearer = sentence.parent or next((each for each in reversed(sentence.results) if each.effect), None)
    if bearer is None or bearer.effect.get("title") == "prone":
        bearer = sentence.add(phrase, "effect", {"modifiers": []} | sentence.ending)
    if bearer is None or len(bearer.effect.setdefault("modifiers", [])) >= limits.ABILITY_ROWS:
        return False
    bearer.effect["modifiers"].append(modifier)
    return True


def settle_modifiers(sentence: Sentence, is_plain: bool) -> None:
    """A standing modifier would apply to every roll, so it is taken only from a sentence that is read whole."""
    if sentence.modifiers and is_plain:
        sentence.ability.extend("modifiers", sentence.modifiers)
    elif sentence.modifiers:
        sentence.placed = sentence.placed if sentence.results or sentence.stated_save else []


def _end(sentence: Sentence, ending: Document) -> bool:
    effects = [result for result in sentence.results if result.effect and result.effect.get("title") != "prone"]
    if not effects:
        sentence.ending |= ending
        return bool(sentence.kinds & {"condition", "state", "modifier", "each_turn"})
    for result in effects:
        if "until" not in result.effect:
            result.effect.update(ending)
    return True


def _read_until(sentence: Sentence, phrase: Phrase) -> bool:
    found = phrase.found
    if "until" in found:
        return _end(sentence, {"until": found["until"]})
    is_bearers = re.search(rf"^(?:its|their|his|her)$|{words.VICTIM}", found["whose"])
    is_on_user = sentence.results[-1].to == "self" if sentence.results else False
    whose = "target" if is_bearers and not is_on_user else "user"
    return _end(sentence, {"until": f"{whose}_turn_{'end' if found.get('edge') == 'end' else 'start'}"})


def _read_lasting(sentence: Sentence, phrase: Phrase) -> bool:
    """In an aura that strikes as a turn starts, "its turn" is this one. Any other such ending stays in words."""
    said = sentence.plain[phrase.span.start : phrase.span.end]
    is_this_turn = said == "until the end of its turn" and sentence.ability.aura.get("kind") == "near_turn_start"
    return is_this_turn and _end(sentence, {"until": "this_turn_end"})


def _read_next_turn(sentence: Sentence, phrase: Phrase) -> bool:
    if sentence.follows(phrase, "damage"):
        return turns.read_each_turn(sentence, phrase._replace(found={"count": "1"}))
    return _end(sentence, {"until": "target_turn_end"})


def _read_duration(sentence: Sentence, phrase: Phrase) -> bool:
    rounds = words.rounds(phrase.found)
    if not rounds:
        return False
    if sentence.kinds & {"zone", "zone_moment"} or sentence.plain.startswith("lasts", phrase.span.start):
        if not sentence.ability.fields.keys() & {"area", "zone"}:
            return False
        sentence.ability.fields.setdefault("zone", {})["rounds"] = rounds
        return True
    return _end(sentence, {"until": "target_turn_end"} | ({"rounds": rounds} if rounds > 1 else {}))


def _read_ends_when(sentence: Sentence, phrase: Phrase) -> bool:
    said = phrase.found["words"]
    ending = {
        "ends_on": [cause for cause in ("attack", "damage") if cause in said],
        "concentration": "concentration" in said or None,
        "needs": sentence.ability.names.parts.within(said.partition("loses its")[2]),
    }
    effects = [result for result in sentence.results if result.effect] or sentence.ability.effects[-1:]
    for result in effects:
        result.effect.update(ending)
    return bool(effects) and any(ending.values()) and "someone" not in said


def _read_meanwhile(sentence: Sentence, phrase: Phrase) -> bool:
    title = _state_title(phrase.found.get("condition") or _STATES[phrase.found["state"]])
    effects = sentence.ability.effects
    parent = next((result for result in reversed(effects) if result.effect.get("title") == title), None)
    if parent is None:
        sentence.only_if.append(clauses.requirements("while", f"it is {title}", sentence.ability.names)[0])
        return len(sentence.phrases) > 1
    sentence.parent, sentence.on = parent, "hit"
    for result in sentence.results:
        if result.effect and result is not parent and result.span > parent.span:
            result.effect.update(_ending_for(sentence, result.effect.get("title", "")))
            own = [need for need in result.only_if if need not in parent.only_if]
            result.save, result.only_if = parent.save, parent.only_if + own
    return True


def _read_repeat(sentence: Sentence, phrase: Phrase) -> bool:
    found, save = phrase.found, sentence.save
    if "dc" in found and ("ability" in found or save):
        stated = {
            "ability": words.ability(found.get("ability") or (save.ability if save else "")),
            "dc": int(found["dc"]) or None,
        }
    elif save:
        stated = save.fields()
    else:
        return False
    effects = [result for result in sentence.ability.effects if result.save is save or result.save is None]
    effects = [result for result in effects if result.effect.get("title") not in ("prone", "grappled")]
    for result in effects:
        result.effect["save"] = dict(stated)
    return bool(effects)


def _read_escape(sentence: Sentence, phrase: Phrase) -> bool:
    found = phrase.found
    dc = int(found.get("dc") or found.get("dc_first") or 0)
    escape: Document = {"ability": words.ability(found.get("ability", "str"))} if dc or "ability" in found else {}
    escape |= {"dc": dc or _TASK_DC} if escape else {}
    if any(result.effect.get("escape") == escape for result in sentence.ability.effects):
        return True
    if sentence.plain.startswith("instead of", sentence.span.start):
        sentence.only_if.append(clauses.circumstance("it grapples the target"))
        for result in sentence.ability.results:
            result.only_if = [*result.only_if, clauses.opposite(sentence.only_if[-1])]
    effects = [result for result in sentence.ability.effects if result.effect.get("title") != "prone"]
    if (
        "check" not in found
        and dc
        and not any(each.effect.get("title") in ("grappled", "restrained") for each in effects)
    ):
        return bool(sentence.add(phrase, "effect", {"title": "grappled", "escape": escape}, "target"))
    if "each_turn" in sentence.kinds and not any(result.effect for result in sentence.results):
        sentence.ending["escape"] = escape
        return True
    held = [each for each in effects if each.effect.get("title") in ("grappled", "restrained", "engulfed")]
    open_ended = [result for result in held or effects[-1:] if "escape" not in result.effect]
    for result in open_ended:
        result.effect["escape"] = dict(escape)
    return bool(open_ended)


READERS = {
    "steps": _read_steps,
    "more_points": _read_more_points,
    "pace": _read_pace,
    "ends": _read_ends,
    "state": _read_state,
    "condition": _read_condition,
    "immune": _read_immune,
    "modifier": _read_modifier,
    "until": _read_until,
    "lasting": _read_lasting,
    "next_turn": _read_next_turn,
    "duration": _read_duration,
    "ends_when": _read_ends_when,
    "meanwhile": _read_meanwhile,
    "repeat": _read_repeat,
    "escape": _read_escape,
}
