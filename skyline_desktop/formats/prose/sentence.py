"""Puts one sentence's phrases together, and adds what they mean to the ability."""

import re
from collections.abc import Callable

from skyline_desktop.formats.prose import clauses, words
from skyline_desktop.formats.prose.ability import Ability
from skyline_desktop.formats.prose.phrases import Phrase, scan
from skyline_desktop.formats.prose.places import PLACE_READERS
from skyline_desktop.formats.prose.results import Result, Save
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import UNTYPED, Document

_FILLER = re.compile(
    r"an?|the|it|its|it's|they|their|them|he|she|his|her|and|or|plus|also|then|to|of|on|in|at|is|are|be|has|have|must"
    r"|takes?|taking|(?:deal|inflict)(?:s|ing)?|does|that|this|each|(?:target|creature|character)(?:s|'s)?|one|with"
    r"|from|by|for|strikes|attacks|fills?|covers|bursts?|along|area|s|away|can|see|which|only|ground|burns|body"
)
_ROUNDS = {"turn": 1, "round": 1, "minute": 10, "hour": 600, "day": 14_400}
_MOST_ROUNDS = 1_000_000
_ENDING = ("until", "rounds", "save", "escape")
_STATES = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed"}
_ONGOING_TITLES = {"fire": "burning", "acid": "corroding", "cold": "freezing", "lightning": "shocked"}
_WOUNDS = ("piercing", "slashing")
_DEALT = re.compile(r"(?:\b(?:takes?|taking|deals?|suffers?|plus|and|or)|[:.]) $")
_ALTERNATIVE = re.compile(r"\bor (?:takes? )?$")
_ADDED = re.compile(r",? (?:plus|and) ")
_MOST_PHRASES = 60


class Sentence:
    """Each kind of phrase has a method of that name, which says whether it found a place for it."""

    def __init__(self, ability: Ability, span: Span) -> None:
        self._ability = ability
        self._span = span
        self._plain = ability.source.plain
        self._phrases, self._unclaimed = scan(self._plain[span.start : span.end], span.start)
        self._kinds = {phrase.kind for phrase in self._phrases}
        self._results: list[Result] = []
        self._modifiers: list[Document] = []
        self._only_if: list[Document] = list(ability.label_only_if)
        self._on = ability.label
        self._save = ability.saves[-1] if ability.saves else None
        self._stated_save: Save | None = None
        self._ending: Document = {}
        self._turns: Phrase | None = None
        self._parent: Result | None = None
        self._replaced: list[Result] = []
        self._alternative: Result | None = None
        self._previous: Phrase | None = None
        self._is_aside = "much_later" in self._kinds and "attack" not in self._kinds
        self.placed: list[Span] = []
        self.is_whole = False
        """Whether the data says all that the sentence does."""

    def read(self) -> None:
        for phrase in self._phrases[:_MOST_PHRASES]:
            if self._place(phrase):
                self.placed.append(phrase.span)
            self._previous = phrase
        is_plain = self._is_plain() and len(self.placed) == len(self._phrases)
        self._settle_alternative()
        self._settle_turns()
        self._settle_modifiers(is_plain)
        if self._only_if:
            self._ability.last_only_if = self._only_if
        stated = self._kinds - {"clause", "duration", "lasting", "until", "each_turn", "meanwhile", "size", "everyone"}
        if not stated and "trigger" not in self._ability.fields and not self._kinds & {"clause"}:
            self.placed.clear()
        self.is_whole = is_plain and bool(self.placed) and len(self.placed) == len(self._phrases)

    def _place(self, phrase: Phrase) -> bool:
        if phrase.kind in PLACE_READERS:
            return PLACE_READERS[phrase.kind](self._ability, phrase.found)
        reader: Callable[[Phrase], bool] = getattr(self, f"_read_{phrase.kind}")
        return reader(phrase)

    def _is_plain(self) -> bool:
        own = self._ability.names.own_words
        left = [word for word in re.findall(r"[\w']+", self._unclaimed) if not _FILLER.fullmatch(word)]
        left = [word for word in left if word.removesuffix("'s") not in own]
        # With no title to go by, one word may be the creature's name.
        return len(left) <= (0 if own or not self._unclaimed.startswith("the ") else 1)

    def _before(self, phrase: Phrase) -> str:
        return self._plain[max(self._span.start - 2, phrase.span.start - 20, 0) : phrase.span.start]

    def _follows(self, phrase: Phrase, *kinds: str) -> bool:
        """Whether it comes straight after a phrase of one of those kinds."""
        previous = self._previous
        return bool(previous and previous.kind in kinds and phrase.span.start - previous.span.end <= 2)

    # Rolls

    def _read_nothing(self, _: Phrase) -> bool:
        return True

    def _read_much_later(self, _: Phrase) -> bool:
        return False

    def _read_lasting(self, _: Phrase) -> bool:
        return False

    def _read_save(self, phrase: Phrase) -> bool:
        ability, found = self._ability, phrase.found
        is_own = ability.subjects.is_user(phrase.span.start) and self._plain.startswith("must", phrase.span.start)
        is_own = is_own and bool(
            re.search(r"\b(?:damage|hit points?)\b", self._plain[self._span.start : phrase.span.start])
        )
        if (
            (is_own and "clause" in self._kinds)
            or self._is_aside
            or ability.is_full
            or found.get("dc", "1").strip("0") == ""
        ):
            self._is_aside = True
            return False
        save = Save(words.ability(found["ability"]), int(found.get("dc", 0)) or None, self._span, list(self._only_if))
        if "unless" in found or "successful" in found or self._follows(phrase, "half") or self._halves_next(phrase):
            self._take_over(save)
        save.half = "half" in self._kinds
        ability.saves.append(save)
        self._save = self._stated_save = save
        self._on = ability.label = "hit"
        return True

    def _halves_next(self, phrase: Phrase) -> bool:
        return bool(re.match(r",? ?(?:for half|halves|negates)", self._plain[phrase.span.end : phrase.span.end + 12]))

    def _take_over(self, save: Save) -> None:
        """A save that is worded after its result, as in "takes 14 damage, or half with a successful save"."""
        ability = self._ability
        earlier = [result for result in self._results or ability.results[-1:] if result.save is None]
        if ability.is_attack and ability.results and (len(earlier) > 1 or "half" not in self._kinds):
            earlier = [result for result in earlier if result is not ability.results[0] or not result.rolls]
        for result in earlier:
            result.save = save

    def _read_half(self, _: Phrase) -> bool:
        if self._save and not self._is_aside and ("save" not in self._kinds or self._stated_save):
            self._save.half = True
        return bool(self._save) or "save" in self._kinds

    def _read_avoids(self, _: Phrase) -> bool:
        return self._stated_save is not None

    def _read_branch(self, phrase: Phrase) -> bool:
        on = phrase.found["on"]
        if phrase.found.get("label"):
            self._ability.label, self._ability.label_only_if = on, []
            self._only_if = []
        elif on == "success" and self._follows(phrase, "damage", "points") and self._results:
            self._retract_to_success()
            return True
        elif on == "success" and self._follows(phrase, "half"):
            return True
        if on == "hit":
            self._save = None
        elif on == "failure" and self._save and self._save is not self._stated_save:
            self._only_if = self._only_if or list(self._save.only_if)
        self._on = on
        return True

    def _retract_to_success(self) -> None:
        """In "22 damage on a failure, or 11 on a success", the second is what a success takes."""
        last = self._results[-1]
        if self._save and len(self._results) > 1:
            self._save.half = True
            self._drop(last)

    def _read_later_failure(self, phrase: Phrase) -> bool:
        stated = [clauses.circumstance(f"it is a {self._ability.source.words(phrase.inner).lower()}")]
        self._only_if = self._ability.label_only_if = stated
        self._on = self._ability.label = "failure"
        return True

    # Requirements and triggers

    def _read_clause(self, phrase: Phrase) -> bool:
        ability, word = self._ability, phrase.found["word"]
        shown = ability.source.words(phrase.inner)
        is_first = not ability.results and not ability.saves and not self._modifiers and "trigger" not in ability.fields
        if is_first and word not in ("while", "unless", "without", "only", "first") and self._read_trigger(word, shown):
            return True
        if self._results and re.match(r"(?:it|they) (?:is|are) (?:already|flying)|it takes|it fails", shown):
            return False
        stated = clauses.requirements(word, shown, ability.names)
        is_alone = len(self._phrases) == 1 and self._is_plain()
        if word in ("only", "first") or (is_alone and self._plain.startswith("only", phrase.span.start)):
            ability.extend("only_if", stated)
        elif self._alternative:
            self._alternative.only_if += stated
        elif self._modifiers:
            self._modifiers[-1]["only_if"] += stated
        elif self._results and not self._opens_clause(phrase):
            self._results[-1].only_if += stated
        else:
            self._only_if += stated
            return len(self._phrases) > 1
        return True

    def _opens_clause(self, phrase: Phrase) -> bool:
        return bool(re.search(r"(?:\band,?|\bbut|[;.:]) $", self._before(phrase)))

    def _read_trigger(self, word: str, shown: str) -> bool:
        ability = self._ability
        if ability.is_attack and ability.kind != "reaction":
            return False
        known = clauses.trigger(shown, ability.names)
        has_result = bool(self._kinds & {"damage", "points", "save", "healing", "area", "condition"})
        if known and (has_result or ability.kind == "reaction" or known[0]["kind"] not in ("damaged", "is_hit")):
            ability.fields["trigger"] = known[0]
            ability.extend("only_if", known[1])
        elif word != "if" and (ability.kind == "reaction" or (ability.kind == "trait" and has_result)):
            ability.fields["trigger"] = {"kind": "other", "text": shown}
        else:
            return False
        return True

    def _second_trigger(self) -> bool:
        """An action has one trigger. What hangs on another stays in words."""
        self._is_aside = "trigger" in self._ability.fields and bool(self._ability.results)
        return self._is_aside

    def _read_aura(self, phrase: Phrase) -> bool:
        if self._second_trigger():
            return False
        shown = self._ability.source.words(phrase.inner).replace(" that ", " ")
        self._ability.fields["trigger"] = {"kind": "other", "text": shown[0].lower() + shown[1:]}
        return True

    def _read_retaliation(self, phrase: Phrase) -> bool:
        if self._second_trigger():
            return False
        self._ability.fields["trigger"] = {"kind": "is_hit"}
        self._ability.extend("only_if", clauses.manner(phrase.found | {"manner": "melee"}))
        return True

    def _read_resists(self, _: Phrase) -> bool:
        self._ability.fields["trigger"] = {"kind": "fails_save"}
        return True

    def _read_parry(self, phrase: Phrase) -> bool:
        self._ability.fields["trigger"] = {"kind": "attacked"}
        self._ability.extend("only_if", clauses.manner(phrase.found))
        self._ability.extend("modifiers", [{"kind": "ac", "amount": int(phrase.found["amount"])}])
        return True

    def _read_suspended(self, phrase: Phrase) -> bool:
        shown = self._ability.source.words(phrase.inner)
        self._ability.extend("only_if", [clauses.circumstance(f"it has taken no {shown} since its last turn")])
        return True

    def _read_otherwise(self, _: Phrase) -> bool:
        last = self._ability.last_only_if
        self._only_if = [clauses.opposite(last[0]) if len(last) == 1 else clauses.circumstance("it is otherwise")]
        return True

    def _read_size(self, phrase: Phrase) -> bool:
        stated = [{"kind": "target_size_at_most", "size": phrase.found["size"]}]
        if self._stated_save or "attack" in self._kinds:
            self._ability.extend("only_if", stated)
        else:
            self._only_if += stated
        return True

    # Results

    def _add(self, phrase: Phrase, name: str, value: Document | list[Document] | int, to: str = "") -> Result | None:
        ability = self._ability
        if self._is_aside or ability.is_full:
            return None
        is_user = to == "self" or (not to and ability.subjects.is_user(phrase.span.start) and not self._stated_save)
        result = Result(name, value, phrase.span, self._save, only_if=list(self._only_if))
        if self._parent:
            result.save, result.only_if = self._parent.save, self._parent.only_if + result.only_if
        elif ability.is_attack and not self._stated_save and self._on != "failure" and not self._continues_save():
            result.save = None
        if is_user:
            result.to, result.save = "self", None
            if not ability.is_attack and not ability.saves and "trigger" not in ability.fields:
                result.on = "use"
        elif self._on in ("success", "miss"):
            # Only the action's own roll has a branch for a success.
            if self._on == "success" and (ability.is_attack or len(ability.saves) != 1):
                return None
            result.on = "miss"
        elif self._on == "either":
            return None
        self._results.append(result)
        ability.results.append(result)
        return result

    def _continues_save(self) -> bool:
        """After a hit's save, later sentences are about a failure unless they start afresh with the target."""
        return not self._plain.startswith("if the target is", self._span.start)

    def _drop(self, result: Result) -> None:
        self._results.remove(result)
        self._ability.results.remove(result)

    def _read_damage(self, phrase: Phrase) -> bool:
        found, before = phrase.found, self._before(phrase)
        word = found.get("type", UNTYPED)
        roll = words.amount(found)
        if roll is None:
            return False
        if "fixed" in found:
            is_dealt = _DEALT.search(before) or "extra" in found or not before
            if not is_dealt or (word not in words.KNOWN_TYPES and not before.endswith(": ")):
                return False
        if word in ("more", "extra", "additional", "total"):
            word = UNTYPED
        if not self._add_damage(phrase, roll | {"type": word}):
            return False
        if "others" in found or (word != UNTYPED and word not in words.KNOWN_TYPES):
            odd: str = found.get("others") or word
            end = self._plain.rindex(odd, phrase.span.start, phrase.span.end) + len(odd)
            self._ability.odd_types.append(Span(end - len(odd.removeprefix(",").lstrip(" /")), end))
        # Misprinted dice leave only the average, and are pointed out.
        return "dice" not in found or "d" in roll["dice"] or "d" not in found["dice"]

    def _read_points(self, phrase: Phrase) -> bool:
        word = phrase.found.get("type")
        if word in ("might", "speed", "intellect"):
            self._ability.figures.setdefault("defense", word.capitalize())
        return self._ability.system == "cypher" and self._add_damage(
            phrase, {"cypher": int(phrase.found["points"]), "type": word}
        )

    def _add_damage(self, phrase: Phrase, roll: Document) -> bool:
        ability, before = self._ability, self._before(phrase)
        last = self._results[-1] if self._results and self._results[-1].rolls else None
        is_added = bool(last and _ADDED.fullmatch(self._plain[last.span.end : phrase.span.start][:20]))
        if last and last is self._alternative and is_added:
            last.rolls.append(roll)
            return True
        if not last and before.endswith("damage plus "):
            # What it is added to could not be read, and a part would pass for the whole.
            return False
        self._settle_alternative()
        is_alternative = bool(last and last.save is self._save_now() and _ALTERNATIVE.search(before))
        replaced = [result for result in self._results if result.rolls and last and result.save is last.save]
        is_taken = bool(re.search(r"\btakes? $", before)) and not (self._on == "failure" or ability.is_attack)
        result = self._add(phrase, "damage", [roll], "" if is_taken and ability.names.own_words else "target")
        if result and is_alternative and last:
            if roll["type"] == UNTYPED:
                roll["type"] = last.rolls[0]["type"]
            self._alternative, self._replaced = result, replaced
        if result and "ongoing" in phrase.found:
            self._make_ongoing([result], {})
        return result is not None

    def _save_now(self) -> Save | None:
        return self._stated_save or (None if self._ability.is_attack and self._on != "failure" else self._save)

    def _settle_alternative(self) -> None:
        """Of "A, or B if C", one tick chooses B in place of A."""
        other, self._alternative = self._alternative, None
        if other is None or other not in self._results:
            return
        stated = [each for each in other.only_if if each not in self._only_if]
        if len(stated) != 1:
            tail = self._ability.source.words(Span(other.span.end, min(self._span.end, other.span.end + 120)))
            when = re.split(r"[,.;—]| plus ", tail)[0].strip()
            stated = [clauses.circumstance(f"it is {when}" if when else "it deals the other damage")]
            other.only_if = self._only_if + stated
        # With fewer rolls than the first choice, it stands for the one of its own type.
        same_type = [result for result in self._replaced if result.rolls[0]["type"] == other.rolls[0]["type"]]
        for result in same_type if same_type and len(other.rolls) < len(self._replaced) else self._replaced:
            result.only_if = [*result.only_if, clauses.opposite(stated[0])]

    def _read_healing(self, phrase: Phrase) -> bool:
        found = phrase.found
        amount = {"cypher": int(found["points"])} if "points" in found else words.amount(found)
        return bool(amount and self._add(phrase, "healing", amount))

    def _read_repair(self, phrase: Phrase) -> bool:
        parts, amount = self._ability.names.parts.within(phrase.found["words"]), words.amount(phrase.found)
        result = self._add(phrase, "healing", amount, "self") if parts and amount else None
        if result:
            result.part = parts[0]
        return result is not None

    def _read_condition(self, phrase: Phrase) -> bool:
        ability = self._ability
        is_rolled = ability.is_attack or ability.saves or "save" in self._kinds or self._on == "failure"
        is_bare = not self._plain.startswith(("and ", "or ", "but "), phrase.span.start) or bool(self._results)
        is_stated = ability.kind != "trait" and (self._kinds & {"until", "duration", "escape"} or self._is_plain())
        if not (is_rolled or is_stated) or not (is_bare or self._stated_save):
            return False
        if ability.subjects.is_user(phrase.span.start) and not self._stated_save and not self._is_plain():
            return False
        known = [result.effect.get("title") for result in ability.effects if not result.only_if]
        titles = [title for title in words.conditions(phrase.found["words"]) if title not in known]
        added = [self._add(phrase, "effect", {"title": title} | self._ending_for(title)) for title in titles]
        return all(added)

    def _ending_for(self, title: str) -> Document:
        if title == "prone":
            return {}
        inherited = self._parent.effect if self._parent else {}
        return {name: inherited[name] for name in _ENDING if name in inherited} | self._ending

    def _read_shove(self, phrase: Phrase) -> bool:
        name = "pull_feet" if phrase.found["verb"].startswith(("pull", "drag")) else "push_feet"
        feet = words.feet(phrase.found)
        return bool(feet and self._add(phrase, name, feet, "target"))

    def _read_immune(self, phrase: Phrase) -> bool:
        stated = phrase.found["words"].replace("down", "prone")
        pushed = ["pushed"] if re.search("pushed|moved", stated) else []
        return self._add_modifier(phrase, {"kind": "immune", "conditions": pushed + words.conditions(stated)}, [])

    def _read_modifier(self, phrase: Phrase) -> bool:
        found = phrase.found
        modifier: Document = {"kind": found.get("prefix", "") + found["kind"] + found.get("suffix", "")}
        if "amount" in found or "less" in found:
            modifier["amount"] = int(found.get("amount") or f"-{found['less']}")
        if "abilities" in found:
            modifier["abilities"] = [words.ability(word) for word in re.findall(words.ABILITY, found["abilities"])]
        only_if = clauses.manner(found)
        if "words" in found and not re.fullmatch(rf"against (?:a|the) {words.VICTIM} ?", found["words"]):
            only_if += clauses.requirements("if", self._ability.source.words(phrase.inner).strip(), self._ability.names)
        return self._add_modifier(phrase, modifier, only_if)

    def _add_modifier(self, phrase: Phrase, modifier: Document, only_if: list[Document]) -> bool:
        ability = self._ability
        is_timed = bool(self._kinds & {"until", "duration", "next_turn", "meanwhile"})
        is_user = ability.subjects.is_user(phrase.span.start) and not self._stated_save
        if is_user and not is_timed:
            self._modifiers.append(modifier | {"only_if": self._only_if + only_if})
            return True
        if (not is_timed and not self._stated_save and self._on != "failure") or (is_user and ability.kind == "trait"):
            return False
        modifier["only_if"] = only_if
        bearer = self._parent or next((each for each in reversed(self._results) if each.effect), None)
        if bearer is None or bearer.effect.get("title") == "prone":
            bearer = self._add(phrase, "effect", {"modifiers": []} | self._ending)
        if bearer is None or len(bearer.effect.setdefault("modifiers", [])) >= _MOST_PHRASES // 4:
            return False
        bearer.effect["modifiers"].append(modifier)
        return True

    def _settle_modifiers(self, is_plain: bool) -> None:
        """A standing modifier would apply to every roll, so it is taken only from a sentence that is read whole."""
        if self._modifiers and is_plain:
            self._ability.extend("modifiers", self._modifiers)
        elif self._modifiers:
            self.placed.clear()

    # Endings

    def _end(self, ending: Document) -> bool:
        effects = [result for result in self._results if result.effect and result.effect.get("title") != "prone"]
        if not effects:
            self._ending |= ending
            return bool(self._kinds & {"condition", "modifier", "each_turn"})
        for result in effects:
            if "until" not in result.effect:
                result.effect.update(ending)
        return True

    def _read_until(self, phrase: Phrase) -> bool:
        found = phrase.found
        if "until" in found:
            return self._end({"until": found["until"]})
        is_bearers = re.search(rf"^(?:its|their|his|her)$|{words.VICTIM}", found["whose"])
        is_on_user = self._results[-1].to == "self" if self._results else False
        whose = "target" if is_bearers and not is_on_user else "user"
        return self._end({"until": f"{whose}_turn_{'end' if found.get('edge') == 'end' else 'start'}"})

    def _read_next_turn(self, phrase: Phrase) -> bool:
        if self._follows(phrase, "damage"):
            return self._read_each_turn(phrase._replace(found={"count": "1"}))
        return self._end({"until": "target_turn_end"})

    def _read_duration(self, phrase: Phrase) -> bool:
        rounds = min(words.count(phrase.found["count"]) * _ROUNDS[phrase.found["unit"]], _MOST_ROUNDS)
        if not rounds:
            return False
        if "zone_moment" in self._kinds or self._plain.startswith("lasts", phrase.span.start):
            if "area" not in self._ability.fields:
                return False
            self._ability.fields.setdefault("zone", {})["rounds"] = rounds
            return True
        return self._end({"until": "target_turn_end"} | ({"rounds": rounds} if rounds > 1 else {}))

    def _read_meanwhile(self, phrase: Phrase) -> bool:
        title = phrase.found.get("condition") or _STATES[phrase.found["state"]]
        effects = self._ability.effects
        parent = next((result for result in reversed(effects) if result.effect.get("title") == title), None)
        if parent is None:
            self._only_if.append(clauses.circumstance(f"it is {title}"))
            return len(self._phrases) > 1
        self._parent = parent
        for result in self._results:
            if result.effect and result is not parent and result.span > parent.span:
                result.effect.update(self._ending_for(result.effect.get("title", "")))
                result.save, result.only_if = parent.save, list(parent.only_if)
        return True

    def _read_repeat(self, phrase: Phrase) -> bool:
        found, save = phrase.found, self._save
        if "dc" in found and ("ability" in found or save):
            stated = {
                "ability": words.ability(found.get("ability") or (save.ability if save else "")),
                "dc": int(found["dc"]) or None,
            }
        elif save:
            stated = save.fields()
        else:
            return False
        effects = [result for result in self._ability.effects if result.save is save or result.save is None]
        effects = [result for result in effects if result.effect.get("title") not in ("prone", "grappled")]
        for result in effects:
            result.effect["save"] = dict(stated)
        return bool(effects)

    def _read_escape(self, phrase: Phrase) -> bool:
        found = phrase.found
        dc = int(found.get("dc") or found.get("dc_first") or 0)
        escape = {"ability": words.ability(found.get("ability", "str"))} | ({"dc": dc} if dc else {})
        effects = [result for result in self._ability.effects if result.effect.get("title") != "prone"]
        if (
            "check" not in found
            and dc
            and not any(each.effect.get("title") in ("grappled", "restrained") for each in effects)
        ):
            return bool(self._add(phrase, "effect", {"title": "grappled", "escape": escape}, "target"))
        if "each_turn" in self._kinds and not any(result.effect for result in self._results):
            self._ending["escape"] = escape
            return True
        held = [each for each in effects if each.effect.get("title") in ("grappled", "restrained", "engulfed")]
        open_ended = [result for result in held or effects[-1:] if "escape" not in result.effect]
        for result in open_ended:
            result.effect["escape"] = dict(escape)
        return bool(open_ended)

    # Later turns

    def _read_each_turn(self, phrase: Phrase) -> bool:
        self._turns = phrase
        if self._results and self._results[-1].rolls:
            self._settle_turns()
        return bool(self._kinds & {"damage", "points", "healing", "save"})

    def _read_zone_moment(self, phrase: Phrase) -> bool:
        self._turns = phrase
        return "area" in self._ability.fields

    def _settle_turns(self) -> None:
        """What comes on later turns is a trait's trigger, a zone, or else ongoing damage."""
        phrase, self._turns = self._turns, None
        if phrase is None:
            return
        ability, found = self._ability, phrase.found
        edge = "end" if found.get("edge", "").startswith("end") else "start"
        damage = [result for result in self._results if result.rolls]
        earlier = [result for result in damage if result.span < phrase.span]
        later = self._run_ending(earlier) if earlier else damage
        is_alone = len(ability.results) == len(self._results) and not ability.is_attack
        if phrase.kind == "zone_moment":
            self._make_zone(later, found, edge)
        elif is_alone and ability.kind == "trait" and "trigger" not in ability.fields and "count" not in found:
            if self._results:
                self._make_trigger(edge)
        elif later:
            self._make_ongoing(later, found | {"edge": edge})

    def _run_ending(self, damage: list[Result]) -> list[Result]:
        """The last damage, with any that "plus" joins to it."""
        run = damage[-1:]
        for result in reversed(damage[:-1]):
            between = self._plain[result.span.end : run[0].span.start]
            is_hit = self._ability.is_attack and result is self._ability.results[0]
            if not _ADDED.fullmatch(between) or (is_hit and self._plain[: result.span.start].endswith(": ")):
                break
            run.insert(0, result)
        return run

    def _make_trigger(self, edge: str) -> None:
        ability = self._ability
        if all(result.to == "self" for result in self._results) or "area" in ability.fields:
            ability.fields["trigger"] = {"kind": f"turn_{edge}"}
            for result in self._results:
                result.on = "hit" if result.to == "target" else "use"
        else:
            ability.fields["trigger"] = {"kind": "other", "text": f"its turn {edge}s"}

    def _make_zone(self, damage: list[Result], found: Document, edge: str) -> None:
        for result in damage:
            self._drop(result)
        if "area" not in self._ability.fields or not damage:
            self.placed.clear()
            return
        zone = self._ability.fields.setdefault("zone", {})
        if "next" in found:
            zone |= {"when": f"next_turn_{found['next'][:-1]}", "rounds": 1}
        else:
            zone["when"] = f"turn_{edge}" if "edge" in found else "enter"
        zone["outcomes"] = [{"damage": [roll for result in damage for roll in result.rolls]}]

    def _make_ongoing(self, damage: list[Result], found: Document) -> None:
        rolls = [roll for result in damage for roll in result.rolls]
        ongoing: Document = {"ongoing": rolls} | ({"ongoing_at": "end"} if found.get("edge") == "end" else {})
        if turns := words.count(found.get("count", "0")):
            ongoing |= {"until": "target_turn_end"} | ({"rounds": turns} if turns > 1 else {})
        held = [each for each in self._results if each.effect.get("title") not in (None, "prone")]
        bearer = self._parent or (held[0] if held and "count" not in found else None)
        for result in damage[1:]:
            self._drop(result)
        if bearer and "ongoing" not in bearer.effect:
            self._drop(damage[0])
            bearer.effect.update(ongoing | self._ending)
            return
        kind = rolls[0].get("type") or UNTYPED
        title = "bleeding" if kind in _WOUNDS else _ONGOING_TITLES.get(kind, f"ongoing {kind} damage")
        damage[0].name, damage[0].value = "effect", {"title": title} | ongoing | self._ending
