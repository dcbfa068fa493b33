"""One sentence as it is read: its phrases, and what those before the present one have stated."""

import re

from skyline_desktop.formats.prose.ability import Ability
from skyline_desktop.formats.prose.phrases import Phrase, scan
from skyline_desktop.formats.prose.results import Result, Save
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import Document

_FILLER = re.compile(
    r"an?|the|it|its|it's|they|their|them|he|she|his|her|and|or|plus|also|then|to|of|on|in|at|is|are|be|has|have|must"
    r"|takes?|taking|(?:deal|inflict)(?:s|ing)?|does|that|this|each|(?:target|creature|character)(?:s|'s)?|one|with"
    r"|from|by|for|strikes|attacks|fills?|covers|bursts?|along|area|s|away|can|see|which|only|ground|burns|body"
    r"|centered|point|where|lands|stops|moment|extra|behind|use|exhales|fire|flame|flames|gas"
)
_ANYONE = re.compile(r"other|hostile|enemy|in|the|that|area|of|it|is|are|who")


class Sentence:
    def __init__(self, ability: Ability, span: Span) -> None:
        self.ability = ability
        self.span = span
        self.plain = ability.source.plain
        self.phrases, self.unclaimed = scan(self.plain[span.start : span.end], span.start)
        self.kinds = {phrase.kind for phrase in self.phrases}
        self.results: list[Result] = []
        self.modifiers: list[Document] = []
        self.only_if: list[Document] = [*ability.option, *ability.label_only_if]
        self.on = ability.label
        self.save = ability.saves[-1] if ability.saves else None
        self.stated_save: Save | None = None
        self.ending: Document = {}
        self.turns: Phrase | None = None
        self.parent: Result | None = None
        self.replaced: list[Result] = []
        self.alternative: Result | None = None
        self.previous: Phrase | None = None
        self.is_aside = bool(self.kinds & {"much_later", "aside"}) and "attack" not in self.kinds
        self.is_on_user = False
        self.placed: list[Span] = []

    def is_plain(self) -> bool:
        own = self.ability.names.own_words
        left = [word for word in re.findall(r"[\w']+", self.unclaimed) if not _FILLER.fullmatch(word)]
        left = [word for word in left if word.removesuffix("'s") not in own]
        # With no title to go by, one word may be the creature's name.
        return len(left) <= (0 if own or not self.unclaimed.startswith("the ") else 1)

    def narrows_its_targets(self) -> bool:
        """As "each living creature" does, which the data has no way to say."""
        said = " ".join(phrase.found.get(group, "") for phrase in self.phrases for group in ("sort", "which"))
        return not all(map(_ANYONE.fullmatch, re.findall(r"[\w'-]+", said)))

    def before(self, phrase: Phrase) -> str:
        return self.plain[max(self.span.start - 2, phrase.span.start - 20, 0) : phrase.span.start]

    def follows(self, phrase: Phrase, *kinds: str) -> bool:
        """Whether it comes straight after a phrase of one of those kinds."""
        previous = self.previous
        return bool(previous and previous.kind in kinds and phrase.span.start - previous.span.end <= 2)

    def add(
        self, phrase: Phrase, name: str, value: Document | list[Document] | int | str, to: str = ""
    ) -> Result | None:
        ability = self.ability
        if self.is_aside or ability.is_full:
            return None
        is_user = to == "self" or (not to and ability.subjects.is_user(phrase.span.start) and not self.stated_save)
        result = Result(name, value, phrase.span, self.save, only_if=list(self.only_if))
        if self.parent:
            is_user = self.parent.to == "self"
            result.save, result.only_if = self.parent.save, self.parent.only_if + result.only_if
        elif ability.is_attack and not self.stated_save and self.on != "failure" and not self._continues_save():
            result.save = None
        if self.stated_save and self.stated_save.is_users:
            result.to = "self"
        elif is_user:
            result.to, result.save = "self", None
            is_unrolled = not ability.is_attack and not ability.saves and "trigger" not in ability.fields
            if is_unrolled or self.is_on_user:
                result.on = "use"
        elif self.on in ("success", "miss"):
            # Only the action's own roll has a branch for a success.
            if self.on == "success" and (ability.is_attack or len(ability.saves) != 1):
                return None
            result.on = "miss"
        elif self.on == "either":
            return None
        self.results.append(result)
        ability.results.append(result)
        return result

    def _continues_save(self) -> bool:
        """After a hit's save, later sentences are about a failure unless they start afresh with the target."""
        return not self.plain.startswith("if the target is", self.span.start)

    def drop(self, result: Result) -> None:
        self.results.remove(result)
        self.ability.results.remove(result)
