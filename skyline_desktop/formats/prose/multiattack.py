"""Reads wording that names a block's other actions: a Multiattack, or "The dragon makes a tail attack".

    sentence    = routine {"or" routine} | replacement
    routine     = [count "attacks" ":"] step {"and" step}
    step        = [count] names ["twice"] | count ("melee" | "ranged") "attacks"
    names       = name {"or" name}
    replacement = "replace" step "with" names | names "instead of" step

A sequence has a choice at each step and none between whole routines. So the first routine gives the steps, and each
other routine is laid over it as further choices.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.names import Names, Titles, stem, stems
from skyline_desktop.statblocks.vocabulary import Document, search_key

_TOKEN = re.compile(r"\d{1,3}d\d{1,3}|[^\W_]+|[:,;—]|--")
_KINDS = {
    **dict.fromkeys(("and", "then", "plus", "also", "followed"), "and"),
    **dict.fromkeys(("makes", "make", "uses", "use", "casts", "cast", "can"), "verb"),
    **dict.fromkeys(("attack", "attacks"), "attack"),
    **dict.fromkeys(("melee", "ranged", "weapon", "spell"), "manner"),
    **dict.fromkeys(("once", "twice", "thrice"), "times"),
    **dict.fromkeys((":", "—", "--"), "colon"),
    **dict.fromkeys((",", ";"), "comma"),
    "or": "or",
}
_COUNT = re.compile(rf"{words.NUMBER}|an?|both")
_ASIDE = re.compile(r"\([^()]{0,200}\)|\bto cast [^,.]{1,80}?(?= or \(|[,.]|$)|\bwith a different \w+")
_GUARD = re.compile(r"^(?:if|when|while|as long as|in [\w ,]{1,40}? form)\b[^,]{0,160},")
_REPLACE = re.compile(r"\b(?:replace|substitute|forgo)s?\b(?P<old>.{0,120}?)\b(?P<word>with|for|to)\b(?P<new>.{1,200})")
_INSTEAD = re.compile(r"\b(?:instead of|in place of|in lieu of|rather than)\b")
_ONLY_ONE = re.compile(r",? (?:but )?(?:only|no more than) one of which\b(?P<limited>.{1,120})")
_ANY = re.compile(r"\b(?:any|each|all|either)\b")
_OTHERWISE = re.compile(r"^(?:alternatively|or|otherwise|instead)\b|\binstead\.?$")
_ANOTHER = re.compile(r" (?:on|against|at) (?:another|a different|a second) (?:creature|target|character)")
_APART = re.compile(r"\bcan't (?:make|use) [^.]{1,60} (?:against|on) the same (?:target|creature)")
_NO_ROUTINE = re.compile(r"\bas many\b|\ba number of\b|^[\w' -]{1,40} (?:can't|cannot|has|gains)\b")
_AS_MANY = re.compile(r"\bas many ([\w ]{1,60}?) as it has (\w{1,30})")
_A_SPELL = re.compile(r"\bcasts? (?:an?|one) (?:spell|cantrip)\b")
_AT_HAND = re.compile(r"\b(?:drawn|available|it can|able)\b")
_MOST_CHARACTERS = 600


class _Token(NamedTuple):
    kind: str
    value: str


@dataclass
class _Step:
    actions: list[str] = field(default_factory=list)
    times: int | None = None
    manners: list[str] = field(default_factory=list)
    is_attack: bool = False
    another_target: bool = False


class Sequence:
    """The steps so far, one for each attack, as the sentences are read in turn."""

    def __init__(self, titles: Titles, names: Names) -> None:
        self._titles = titles
        self._own_words = names.own_words
        self._counts = names.counts
        self.slots: list[_Step] = []
        self.follow_ups: list[tuple[str, str]] = []
        """Each further action that depends on something else, after the clause that says on what."""

    def read(self, sentence: str) -> bool:
        """Whether the sentence is now wholly in the steps."""
        text = _ASIDE.sub("", sentence[:_MOST_CHARACTERS])
        if _APART.search(text) and len(self.slots) > 1:
            self.slots[-1].another_target = True
            return len(self.slots) == 2
        guard = _GUARD.match(text)
        if guard:
            text = text[guard.end() :]
        text = _AS_MANY.sub(lambda found: f"{self._counts.get(found[2], 'as many')} {found[1]}", text)
        if _NO_ROUTINE.search(text):
            return False
        if self.slots and self._replace(text):
            return not guard
        if tail := re.search(
            r",? (?:each|one|any|either) of which (?=.{0,30}\breplace)|,? and (?:it )?can (?=replace)", text
        ):
            return self.read(text[: tail.start()]) and self._replace(text[tail.end() :], each="each" in tail[0])
        limited = _ONLY_ONE.search(text)
        if guard and self.slots:
            # In "the target is grappled, and it uses Engulf", only the last clause names an action.
            text = text[max(0, text.rfind(", and ")) :] if "dc " in text else text
        routines = self._routines(text[: limited.start()] if limited else text)
        if not routines:
            return False
        is_choice = bool(self.slots) and bool(_OTHERWISE.search(text.strip()) or (guard and "form" in guard[0]))
        if self.slots and guard and not is_choice and not _AT_HAND.search(guard[0]):
            self.follow_ups += [(guard[0], slot.actions[0]) for slot in routines[0]]
            return False
        start = 0 if is_choice else len(self.slots)
        if not is_choice:
            self.slots += routines.pop(0)
        for routine in routines:
            self._lay_over(routine, start)
        if "with a different" in sentence:
            for number, slot in enumerate(self.slots):
                slot.actions = slot.actions[number:] + slot.actions[:number]
        if limited:
            self._limit(self._titles.within(limited["limited"]))
        del self.slots[limits.ABILITY_ROWS :]
        return not guard and not routines and not is_choice

    def steps(self) -> list[Document]:
        steps: list[Document] = []
        for slot in self.slots:
            actions = list(dict.fromkeys(slot.actions))[: limits.ABILITY_ROWS]
            if steps and steps[-1]["actions"] == actions and slot.another_target == ("another_target" in steps[-1]):
                steps[-1]["times"] = steps[-1].get("times", 1) + 1
            else:
                steps.append({"actions": actions} | ({"another_target": True} if slot.another_target else {}))
        return steps

    def _lay_over(self, routine: list[_Step], start: int) -> None:
        slots = self.slots[start:]
        if len(routine) < len(slots):
            slots = [slot for slot in slots if self._is_attack(slot)] or slots
        for slot, other in zip(slots, routine, strict=False):
            slot.actions += other.actions

    def _is_attack(self, slot: _Step) -> bool:
        return any(each.attack for each in self._titles.all if each.id == slot.actions[0])

    def _limit(self, limited: list[str]) -> None:
        for slot in self.slots[1:]:
            slot.actions = [action for action in slot.actions if action not in limited] or slot.actions

    def _replace(self, text: str, each: bool = False) -> bool:
        if found := _REPLACE.search(text):
            old, new = found["old"], found["new"]
            if found["word"] == "for":
                old, new = new, old
        elif found := _INSTEAD.search(text):
            new, old = text[: found.start()], text[found.end() :]
            if not new.strip():
                old, _, new = old.partition(",")
        else:
            return False
        tokens = self._tokens(old)
        replaced = [token.value for token in tokens if token.kind == "name"]
        choices = [token.value for token in self._tokens(new) if token.kind == "name"]
        choices = choices or [each.id for each in self._titles.all if each.stems[-1] in stems(new)][:1]
        slots = [slot for slot in self.slots if set(replaced) & set(slot.actions)]
        slots = slots or [slot for slot in self.slots if self._is_attack(slot)]
        counts = [words.count(token.value) for token in tokens if token.kind == "count"]
        if not each and not _ANY.search(old):
            # So many of each kind of attack can give way, as it is not said which.
            kinds = {slot.actions[0]: [other for other in slots if other.actions == slot.actions] for slot in slots}
            slots = [slot for alike in kinds.values() for slot in alike[-(counts[0] if counts else 1) :]]
        for slot in slots:
            slot.actions += choices
        return bool(choices and slots)

    def _tokens(self, text: str) -> list[_Token]:
        casting = next((each for each in self._titles.all if "spellcasting" in each.stems), None)
        if casting:
            text = _A_SPELL.sub(f"uses {' '.join(casting.stems)}", text)
        found = _TOKEN.findall(search_key(_ANOTHER.sub(" elsewhere", text)))
        stemmed = tuple(map(stem, found))
        tokens, position = [], 0
        while position < len(found):
            word, length = found[position], 1
            is_subject = word in self._own_words and (position == 0 or found[position - 1] == "the")
            titled = None if is_subject else self._titles.starting(stemmed, position)
            if titled and (titled[1] > 1 or word not in _KINDS):
                tokens.append(_Token("name", titled[0]))
                length = titled[1]
            elif word in _KINDS:
                tokens.append(_Token(_KINDS[word], word))
            elif _COUNT.fullmatch(word):
                is_times = found[position + 1 : position + 2] == ["times"]
                tokens.append(_Token("times" if is_times else "count", word))
            elif re.fullmatch(r"\d+d\d+", word):
                tokens.append(_Token("dice", word))
            elif word == "elsewhere":
                tokens.append(_Token("another", word))
            elif not is_subject and (named := self._titles.by_word(stemmed[position])):
                tokens.append(_Token("name", named))
            position += length
        return tokens

    def _routines(self, text: str) -> list[list[_Step]]:
        tokens = self._tokens(text)
        if any(token.kind == "dice" for token in tokens):
            return []
        parsed = _parse(tokens)
        # In "two with its spear or …", a block that has no spear has no such routine.
        known = [steps for steps in parsed if steps[-1].actions or steps[-1].is_attack or not steps[-1].times]
        routines = [self._slots_of(steps) for steps in known or parsed]
        return [routine for routine in routines if routine]

    def _slots_of(self, steps: list[_Step]) -> list[_Step]:
        """A step without names is a total for those that follow it, or else any attack of its kind."""
        slots: list[_Step] = []
        for position, step in enumerate(steps):
            times = step.times or 1
            if not step.actions and step.is_attack:
                following = [later for later in steps[position + 1 :] if later.actions and self._is_attack(later)]
                stated = sum(later.times or 1 for later in following)
                if following and (stated == times or not step.manners or len(following) > 1):
                    continue
                step.actions = self._any_attack(step.manners)
            if step.actions:
                repeats = min(times, limits.ABILITY_ROWS)
                slots += [_Step(list(step.actions), another_target=step.another_target) for _ in range(repeats)]
        return slots

    def _any_attack(self, manners: list[str]) -> list[str]:
        attacks = [each for each in self._titles.all if each.attack]
        if reaches := [manner for manner in manners if manner in ("melee", "ranged")]:
            attacks = [each for each in attacks if any(reach in each.attack for reach in reaches)]
        if ("weapon" in manners) != ("spell" in manners):
            attacks = [each for each in attacks if each.spell == ("spell" in manners)] or attacks
        return [each.id for each in attacks]


def _parse(tokens: list[_Token]) -> list[list[_Step]]:
    routines: list[list[_Step]] = [[_Step()]]
    for position, token in enumerate(tokens):
        steps = routines[-1]
        step = steps[-1]
        ahead = tokens[position + 1 : position + 12]
        match token.kind:
            case "count" if step.actions or step.is_attack:
                steps.append(_Step(times=words.count(token.value)))
            case "count" | "times":
                step.times = words.count(token.value)
            case "name":
                step.actions.append(token.value)
            case "manner":
                step.manners.append(token.value)
            case "attack":
                step.is_attack = True
            case "another":
                step.another_target = True
            case "or" if _starts_routine(step, ahead):
                routines.append([_Step()])
            case "and" | "verb" if step.actions or (step.is_attack and step.times):
                steps.append(_Step())
            case "comma" if step.actions and not _is_choice(ahead):
                steps.append(_Step())
    return routines


def _starts_routine(step: _Step, ahead: list[_Token]) -> bool:
    """After "or" comes another routine, unless it is only another name for this step."""
    if not ahead or (ahead[0].kind == "manner" and not step.is_attack):
        return False
    if ahead[0].kind == "name":
        return False
    if ahead[0].kind == "count" and len(ahead) > 1 and words.count(ahead[0].value) == (step.times or 1):
        # "One with its bite and one with its claws or one with its spear."
        return any(token.kind in ("and", "colon") for token in ahead) or ahead[1].kind != "name" or step.is_attack
    return True


def _is_choice(ahead: list[_Token]) -> bool:
    """Whether a comma is within a list such as "Bite, Claw, or Harpoon"."""
    return next((token.kind for token in ahead if token.kind not in ("name", "comma")), "") == "or"
