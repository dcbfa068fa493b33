"""What a stat block calls itself, its actions and its parts, so that wording can refer to them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from skyline_desktop.formats.prose.words import NUMBER
from skyline_desktop.statblocks.vocabulary import Document, search_key

_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"\([^()]{0,200}\)")
_IRREGULAR = {"hooves": "hoof", "knives": "knife", "teeth": "tooth", "feet": "foot", "staves": "staff"}
_HAS = re.compile(rf"\bhas ({NUMBER}) (\w{{1,30}}s)\b")
_LONGEST_TITLE = 6
_TELLING_LETTERS = 6


class Named(NamedTuple):
    id: str
    stems: tuple[str, ...]
    attack: str = ""
    """melee, ranged or melee_or_ranged, if it is an attack."""
    spell: bool = False


def stem(word: str) -> str:
    """The same for a word's singular and plural."""
    word = _IRREGULAR.get(word, word)
    return word.removesuffix("s").removesuffix("e") if len(word) > 3 and not word.endswith("ss") else word


def stems(words: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in _WORD.findall(search_key(words)))


class Titles:
    """Finds things by their titles, in the singular or the plural."""

    def __init__(self, named: Iterable[Named]) -> None:
        self.all = [each for each in named if each.stems]
        self._whole: dict[tuple[str, ...], str] = {}
        self._partial: dict[str, str] = {}
        for each in self.all:
            self._whole.setdefault(each.stems[:_LONGEST_TITLE], each.id)
        # "Its bite" may be the Vicious Bite, if that is an attack.
        for position in (-1, 0):
            for each in self.all:
                if each.attack and each.stems[position] != "attack":
                    self._partial.setdefault(each.stems[position], each.id)
                    self._partial.setdefault(each.stems[position][:_TELLING_LETTERS], each.id)

    def starting(self, words: tuple[str, ...], position: int) -> tuple[str, int] | None:
        """The longest title that starts at that word, and how many words it has."""
        for length in range(min(_LONGEST_TITLE, len(words) - position), 0, -1):
            if found := self._whole.get(words[position : position + length]):
                return found, length
        return None

    def by_word(self, word: str) -> str | None:
        """Or by its first letters, as "its constriction" is Constrict."""
        return self._partial.get(word) or self._partial.get(word[:_TELLING_LETTERS])

    def within(self, text: str) -> list[str]:
        words, position = stems(text), 0
        ids = []
        while position < len(words):
            found, length = self.starting(words, position) or (self.by_word(words[position]), 1)
            ids.append(found)
            position += length
        return list(dict.fromkeys(filter(None, ids)))


class Names:
    """Made from a stat block's JSON, which may be a draft, or from nothing."""

    def __init__(self, block: Document | None = None) -> None:
        block = block or {}
        own = f"{block.get('title') or ''} {_group(block, 'dnd5e').get('type') or ''}"
        self.own_words = frozenset(_WORD.findall(own.lower())) - {"the", "of", "a", "humanoid"}
        rows = [row for row in _rows(block, "actions") if not _is_multiattack(row)]
        kinds = ("action", "bonus_action", "trait")
        self.actions = Titles(_named(row) for kind in kinds for row in rows if row.get("kind", "action") == kind)
        self.attacks = Titles(each for each in self.actions.all if each.attack)
        effects = (_group(outcome, "effect") for row in rows for outcome in _list(row, "outcomes"))
        self.states = frozenset(str(effect.get("title")).lower() for effect in effects)
        traits = " ".join(str(_group(row, "dnd5e").get("text"))[:200] for row in rows if row.get("kind") == "trait")
        self.counts = {things: count for count, things in _HAS.findall(traits.lower())}
        """Such as five, for heads."""
        self.parts = Titles(_named(row) for field in ("components", "modules") for row in _rows(block, field))


def _is_multiattack(row: Document) -> bool:
    return stems(str(row.get("title")))[:1] == ("multiattack",)


def _group(record: Document, field: str) -> Document:
    value = record.get(field)
    return value if isinstance(value, dict) else {}


def _rows(block: Document, field: str) -> list[Document]:
    return [row for row in _list(block, field) if row.get("id")]


def _list(record: Document, field: str) -> list[Document]:
    rows = record.get(field)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _named(row: Document) -> Named:
    rules = _group(row, "dnd5e")
    attack = rules.get("attack") or ("melee" if rules.get("to_hit") is not None else "")
    if row.get("kind", "action") != "action":
        attack = ""
    title = _BRACKETED.sub("", str(row.get("title") or row["id"]))
    spell = "spell attack" in str(rules.get("text"))[:60].lower()
    return Named(str(row["id"]), stems(re.sub(r"^\+\d ", "", title)), str(attack), spell)
