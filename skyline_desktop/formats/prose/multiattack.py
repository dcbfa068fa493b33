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
_GUARD = re.compile(r"(?:if|when|while|as long as|in [\w ,]{1,40}? form)\b[^,]{0,160}(?:,|$)")
_REPLACE = re.compile(
    r"\b(?P<verb>replace|substitute|forgo|swap)s?\b(?P<old>.{0,120}?)\b(?P<word>with|for|to)\b(?P<new>.{1,200})"
)
_INSTEAD = re.compile(r"\b(?:instead of|in place of|in lieu of|rather than)\b")
_ONLY_ONE = re.compile(r",? (?:but )?(?:only|no more than) one of (?:which|them)\b(?P<limited>.{1,120})")
_ANY = re.compile(r"\b(?:any|each|all|either)\b")
_OTHERWISE = re.compile(r"^(?:alternatively|or|otherwise|instead)\b|\binstead\.?$")
_ANOTHER = re.compile(r" (?:on|against|at) (?:another|a different|a second) (?:creature|target|character)")
_APART = re.compile(r"\bcan't (?:make|use) [^.]{1,60} (?:against|on) the same (?:target|creature)")
_NO_ROUTINE = re.compile(r"\bas many\b|\ba number of\b|^[\w' -]{1,40} (?:can't|cannot|has|gains)\b")
_AS_MANY = re.compile(r"\bas many ([\w ]{1,60}?) as it has (\w{1,30})")
_A_SPELL = re.compile(r"\bcasts? (?:an?|one) (?:spell|cantrip)\b")
_SUBJECT = re.compile(r" ?(?:the |an? )?[\w' -]{1,60}? (?=(?:then |also )?(?:makes|can|may|uses|attacks)\b)")
_RESTRICTION = re.compile(
    r"\b(?:only|no more than|one of (?:these|those|its|the)|bonus action|reaction|against (?:each|every)|limits?|must"
    r"|advantage|dc \d|takes|is (?:\w+ed|\w+ \w+ed))\b|^no "
)
_TAIL = re.compile(
    r",? (?:but\b|(?:at least )?one of which|(?:and|or) (?:it )?(?:may|can) (?:use|take) a bonus action)"
)
_COMBINATION = re.compile(r"\b(?:in )?any combination of .{1,200}|\b(?:using|with) .{1,200}? in any combination")
_THEN_REPLACES = re.compile(r",? (?:each|one|any|either) of which (?=.{0,30}\breplace)|,? and (?:it )?can (?=replace)")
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
        found = _GUARD.match(text)
        guard = found[0] if found else ""
        text = _AS_MANY.sub(lambda many: f"{self._counts.get(many[2], 'as many')} {many[1]}", text[len(guard) :])
        if _NO_ROUTINE.search(text):
            return False
        if tail := _THEN_REPLACES.search(text):
            is_whole = self.read(text[: tail.start()])
            return self._replace(text[tail.end() :], each="each" in tail[0]) and is_whole
        if self.slots and (_REPLACE.search(text) or _INSTEAD.search(text)):
            return self._replace(self._without_subject(text)) and not guard
        is_choice = bool(_OTHERWISE.search(text.strip())) or "form" in guard
        is_whole = self._add(self._without_subject(text), guard, is_choice)
        if "with a different" in sentence:
            for number, slot in enumerate(self.slots):
                slot.actions = slot.actions[number:] + slot.actions[:number]
        del self.slots[limits.ABILITY_ROWS :]
        return is_whole

    def _add(self, text: str, guard: str, is_choice: bool) -> bool:
        limited, aside = _ONLY_ONE.search(text), _TAIL.search(text)
        text = text[: min(cut.start() for cut in (limited, aside) if cut)] if limited or aside else text
        if guard and self.slots:
            # In "the target is grappled, and it uses Engulf", only the last clause names an action.
            text = text[max(0, text.rfind(", and ")) :]
        if self.slots and _RESTRICTION.search(text):
            return False
        if mixed := _COMBINATION.search(text):
            choices = re.sub(r"\battacks?\b", "", mixed[0]).replace(" and ", " or ")
            text = text[: mixed.start()] + choices + text[mixed.end() :]
        routines = self._routines(text)
        if not routines:
            return False
        if self.slots and guard and not is_choice and not _AT_HAND.search(guard):
            self.follow_ups += [(guard, slot.actions[0]) for slot in routines[0]]
            return False
        is_choice = is_choice and any(map(self._is_attack, self.slots))
        start = 0 if is_choice else len(self.slots)
        if not is_choice:
            self.slots += routines.pop(0)
        for routine in routines:
            self._lay_over(routine, start)
        if limited:
            self._limit(self._titles.within(limited["limited"]), start)
        return not (guard or routines or aside)

    def _without_subject(self, text: str) -> str:
        """A word of its name may be in an action's title too."""
        found = _SUBJECT.match(text)
        return text[found.end() :] if found and self._own_words & set(_TOKEN.findall(found[0])) else text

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

    def _limit(self, limited: list[str], start: int) -> None:
        for slot in self.slots[start + 1 :]:
            slot.actions = [action for action in slot.actions if action not in limited] or slot.actions

    def _replace(self, text: str, each: bool = False) -> bool:
        if found := _REPLACE.search(text):
            old, new = found["old"], found["new"]
            if found["word"] == "for" and found["verb"] != "swap":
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
            case "count" if position and tokens[position - 1].kind == "or" and step.actions:
                pass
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
            case "or" if _starts_routine(steps, ahead):
                routines.append([_Step()])
            case "and" | "verb" if step.actions or (step.is_attack and step.times):
                steps.append(_Step())
            case "comma" if step.actions and not _is_choice(ahead):
                steps.append(_Step())
    return routines


def _starts_routine(steps: list[_Step], ahead: list[_Token]) -> bool:
    """After "or" comes another routine, unless it is only another name for this step."""
    if not ahead or (ahead[0].kind == "manner" and not steps[-1].is_attack):
        return False
    if ahead[0].kind == "name":
        return False
    return not _is_same_count(steps, ahead)


def _is_same_count(steps: list[_Step], ahead: list[_Token]) -> bool:
    """As in "one with its bite and one with its claws or one with its spear", where the last step has a choice."""
    is_late = sum(bool(step.actions) for step in steps) > 1
    is_same = ahead[0].kind == "count" and words.count(ahead[0].value) == (steps[-1].times or 1)
    return is_late and is_same and not any(token.kind in ("and", "colon") for token in ahead)


def _is_choice(ahead: list[_Token]) -> bool:
    """Whether a comma is within a list such as "Bite, Claw, or Harpoon"."""
    return next((token.kind for token in ahead if token.kind not in ("name", "comma")), "") == "or"
