"""Reads "4 corrupted striders" or "Teb 24 hp"."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple, Protocol, TypeVar

from skyline_desktop import limits
from skyline_desktop.engine.model.commands import Add
from skyline_desktop.engine.model.state import Side
from skyline_desktop.play.typed.damage import EntryError
from skyline_desktop.statblocks.vocabulary import Document, System, search_key

_NUMBER = "([0-9]{1,7})"
_PATTERNS = {
    "hp": rf"{_NUMBER} ?(?:hp|health|dur)|(?:hp|health|dur) ?{_NUMBER}",
    "armor_class": rf"ac ?{_NUMBER}|{_NUMBER} ?ac",
    "armor_value": rf"(?:av|armor) ?{_NUMBER}/{_NUMBER}",
    "armor": rf"armor ?{_NUMBER}",
    "level": rf"level ?{_NUMBER}",
    "initiative": rf"init(?:iative)? ?{_NUMBER}",
    "arrives": rf"(?:in )?round ?{_NUMBER}",
    "pools": rf"{_NUMBER}/{_NUMBER}/{_NUMBER}",
    "count": rf"^{_NUMBER} ?[x×]?(?= )|[x×] ?{_NUMBER}$",
}
# What it takes to offer a bundled creature by the start of its name: "Bo" is a player, not the Boar.
_FEWEST_LETTERS = 4
_SIDES: dict[str, Side] = {"ally": "party", "allies": "party", "neutral": "neutral", "enemy": "enemies"}


class Listed(Protocol):
    """A stat block in the library."""

    @property
    def title(self) -> str: ...
    @property
    def plural(self) -> str | None: ...
    @property
    def variants(self) -> tuple[str, ...]: ...
    @property
    def kind(self) -> str: ...
    @property
    def bundled(self) -> bool: ...
    @property
    def key(self) -> str:
        """Searchable text, starting with the title and a line break."""


L = TypeVar("L", bound=Listed)


class AddRequest(NamedTuple):
    name: str
    number: int = 1
    hp: int | None = None
    armor_class: int | None = None
    level: int | None = None
    pools: tuple[int, ...] = ()
    initiative: int | None = None
    arrives: int = 0
    hidden: bool = False
    side: Side | None = None
    armor: int | None = None
    armor_value: tuple[int, ...] = ()

    @property
    def has_figures(self) -> bool:
        return bool(self.pools or self.armor_value) or {self.hp, self.armor_class, self.level, self.armor} != {None}

    def add(self, block: Document, variant: str | None = None) -> Add:
        return Add(
            block=block,
            variant=variant,
            count=self.number,
            initiative=self.initiative,
            arrives=self.arrives,
            hidden=self.hidden,
            side=self.side,
        )

    def creature(self, system: System, *, player: bool) -> Document:
        """A stat block of just the figures that were typed."""
        title = self.name if self.number == 1 else _singular(self.name)
        document: Document = {"kind": "creature", "title": title[:1].upper() + title[1:], "player": player}
        if self.armor_value or (system == "ep2" and (self.hp, self.armor) != (None, None) and not self.pools):
            energy, kinetic = self.armor_value or (self.armor, self.armor)
            return document | {"ep2": {"durability": self.hp, "armor": {"energy": energy, "kinetic": kinetic}}}
        if self.pools:
            pools = dict(zip(("might", "speed", "intellect"), self.pools, strict=True))
            return document | {"cypher": {"pools": pools, "armor": self.armor}}
        if self.level is not None or (system == "cypher" and self.has_figures):
            attacks = [{"title": "Attack", "cypher": {"defense": "Speed"}}] if self.level else []
            return document | {
                "cypher": {"level": self.level, "health": self.hp, "armor": self.armor},
                "actions": attacks,
            }
        armor_class = self.armor if self.armor_class is None else self.armor_class
        return document | ({"dnd5e": {"hit_points": self.hp, "armor_class": armor_class}} if self.has_figures else {})


def _singular(name: str) -> str:
    for plural, singular in ((r"(ch|sh|x|ss)es", r"\1"), (r"(?<=l)ves", "f"), (r"(?<=\w[^\Ws])s", "")):
        if (shorter := re.sub(f"{plural}$", singular, name)) != name:
            return shorter
    return name


def parse_add(text: str) -> AddRequest:
    if len(text) > limits.ENTRY_CHARACTERS:
        raise EntryError(f"An entry can be {limits.ENTRY_CHARACTERS} characters at most.")
    found: dict[str, list[int]] = {}
    text = " ".join(text.replace(",", " ").split())
    for field, pattern in _PATTERNS.items():
        if match := re.search(rf"(?<!\S)(?:{pattern})(?!\S)", text, re.IGNORECASE):
            found[field] = [int(digits) for digits in match.groups() if digits]
            text = " ".join((text[: match.start()] + text[match.end() :]).split())
    words = text.split()
    hidden, side = False, None
    # Only after the name, which may itself start with "Hidden".
    while len(words) > 1 and (last := words[-1].casefold()) in (*_SIDES, "hidden"):
        hidden, side = hidden or last == "hidden", _SIDES.get(last, side)
        words.pop()
    if not words:
        raise EntryError("Type a name, such as “4 striders” or “Teb 24 hp”.")
    one = {field: numbers[0] for field, numbers in found.items()}
    pools = tuple(found.get("pools", ()))
    return AddRequest(
        " ".join(words),
        one.get("count", 1),
        one.get("hp"),
        one.get("armor_class"),
        one.get("level"),
        pools,
        one.get("initiative"),
        one.get("arrives", 0),
        hidden,
        side,
        one.get("armor"),
        tuple(found.get("armor_value", ())),
    )


def matches(name: str, library: Sequence[L], most: int = 6) -> list[tuple[L, str | None]]:
    """The best stat blocks for a name, each with the variant that was asked for."""
    words = re.findall(r"[^\W_]+", search_key(name))
    stems = {word[: max(3, len(word) - 3)] for word in words}
    ranked: list[tuple[int, int, int, L, str | None]] = []
    for listed in library:
        if any(stem in listed.key for stem in stems) and (fit := _fit(words, listed)):
            if fit[0] and listed.bundled and listed.kind == "creature" and len(name) < _FEWEST_LETTERS:
                continue
            ranked.append((fit[0], len(listed.title), len(ranked), listed, fit[1]))
    if not ranked and len(typed := " ".join(words)) > 4:
        alike = {listed.key.partition("\n")[0]: listed for listed in reversed(library) if listed.key[:2] == typed[:2]}
        return [(alike[title], None) for title in get_close_matches(typed, alike, n=2, cutoff=0.8)]
    return [(listed, variant) for _, _, _, listed, variant in sorted(ranked, key=lambda each: each[:3])[:most]]


def _fit(words: Sequence[str], listed: Listed) -> tuple[int, str | None] | None:
    title = re.findall(r"[^\W_]+", listed.key.partition("\n")[0])
    plural = re.findall(r"[^\W_]+", search_key(listed.plural or ""))
    stray = [word for word in words if not any(_names(word, each) for each in (*title, *plural))]
    variant = None
    if stray:
        fitting = (
            each
            for each in listed.variants
            if all(any(part.startswith(word) for part in re.findall(r"[^\W_]+", search_key(each))) for word in stray)
        )
        variant = next(fitting, None)
        if variant is None or len(stray) == len(words):
            return None
    named = [word for word in words if word not in stray]
    whole = named == plural or (
        len(named) == len(title)
        and all(word.startswith(each[:-1]) and len(word) >= len(each) for word, each in zip(named, title, strict=True))
    )
    return (0 if whole else 1 if title and _names(named[0], title[0]) else 2), variant


def _names(word: str, title_word: str) -> bool:
    """Its first letters, or an English plural of it."""
    return title_word.startswith(word) or word in (
        f"{title_word}s",
        f"{title_word}es",
        f"{title_word[:-1]}ies",
        f"{title_word[:-1]}ves",
    )
