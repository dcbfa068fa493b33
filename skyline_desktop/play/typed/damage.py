"""The damage entry: what a GM types to deal damage or to heal."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.dice import MINUS_SIGNS, Dice, parse_dice
from skyline_desktop.engine.model.commands import Damage
from skyline_desktop.errors import listing
from skyline_desktop.play.typed.dialects import DIALECTS
from skyline_desktop.play.typed.phrases import (
    Area,
    EntryError,
    Save,
    Steps,
    require_no_leftovers,
    require_short,
    take_area,
    take_defense,
    take_ignores_armor,
    take_save,
    take_steps,
)
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, DAMAGE_TYPES, TYPE_SYNONYMS, UNTYPED, System, damage_type

_AMOUNT = r"(?:[0-9]*\s*d\s*(?:[0-9]+|%)|[0-9]+)"
_LETTERS = r"[^\W\d_]+"
_TOKEN = re.compile(
    rf"\s*(?:(?P<amount>[+-]?\s*{_AMOUNT}(?:\s*[+-]\s*{_AMOUNT})*)|(?P<word>{_LETTERS}(?:['-]{_LETTERS})*)|[+,])",
    re.IGNORECASE,
)
_ROLL = re.compile(r"@\s*(-?[0-9]+)?")
_FLAGS = {"ap": "ap", "half": "half", "critical": "crit", "might": "might", "speed": "speed", "intellect": "intellect"}


class Entry(NamedTuple):
    damage: Damage
    roll: int | None = None
    flags: frozenset[str] = frozenset()
    """Any of ap, half, crit, might, speed and intellect, and untyped if that is said in so many words."""
    wounds: int = 0
    save: Save | None = None
    area: Area | None = None
    doubled: bool = False
    """Whatever the damage comes to counts twice, as on an Eclipse Phase critical."""
    steps: Steps = Steps()
    ignores_armor: bool = False

    @property
    def amount(self) -> int | str:
        """All of it as one figure or one roll, for healing."""
        return " + ".join(map(str, self.damage.values())) or 0

    def typed_as(self, kind: str) -> Damage:
        """A bare amount takes that type, if there is one. What is said to be untyped stays so."""
        if kind and list(self.damage) == [UNTYPED] and UNTYPED not in self.flags:
            return {kind: self.damage[UNTYPED]}
        return self.damage


def parse_whole(text: str, what: str) -> int:
    number = typed_number(text)
    if number is None or number.denominator != 1:
        raise EntryError(f"{what} should be a whole number.")
    return number.numerator


def parse_entry(text: str, own_types: Sequence[str] = (), system: System = "5e") -> Entry:
    """Reads ``12``, ``2d8+3 fire`` or ``8 pi + 4 li``, with ``@17`` for the attack roll, a save and an area.

    A type is its first letters. ``own_types`` are those that the stat blocks in play have invented.
    """
    require_short(text)
    dialect = DIALECTS[system]
    area, text = take_area(text.translate(MINUS_SIGNS))
    save, text = take_save(text) if dialect.has_saves else (None, text)
    steps, ignores_armor = Steps(), False
    if dialect.has_steps:
        steps, text = take_steps(text)
        ignores_armor, text = take_ignores_armor(text)
        save, text = take_defense(text)
    require_no_leftovers(text, has_saves=dialect.has_saves)
    rolls = [int(total) for total in _ROLL.findall(text) if total]
    if len(rolls) > 1:
        raise EntryError("Give one attack roll.")
    if rolls and abs(rolls[0]) > limits.FIGURE:
        raise EntryError(f"An attack roll can be {limits.FIGURE:,} at most.")
    sums: dict[str, Dice] = {}
    flags: set[str] = set()
    waiting: Dice | None = None
    typed = ""
    for amount, word in _tokens(_ROLL.sub(" ", text).rstrip(" +-,")):
        if amount and waiting is not None:
            raise EntryError("Put + between the amounts.")
        if amount:
            waiting, typed = parse_dice(amount), amount
        elif flag := _flag_for(word, own_types):
            flags.add(flag)
        elif waiting is None:
            raise EntryError(f"Put the amount first, as in “8 {word}”.")
        else:
            kind = _type_for(word, own_types, dialect.damage_types)
            if kind == UNTYPED:
                flags.add(UNTYPED)
            points, _, last = typed.rpartition("+")
            # "10 + 2 wounds" is ten points and two wounds, where "10 + 2 fire" is all fire.
            if kind == "wounds" and points.strip():
                sums[UNTYPED], waiting = _plus(sums.get(UNTYPED), parse_dice(points)), parse_dice(last)
            sums[kind], waiting = _plus(sums.get(kind), waiting), None
    if waiting is not None:
        sums[UNTYPED] = _plus(sums.get(UNTYPED), waiting)
    if not sums:
        raise EntryError("Type an amount, such as 12 or 6 fire.")
    if any(dice.mean < 0 and all(count < 0 for count, _ in dice.groups) for dice in sums.values()):
        raise EntryError("An amount can't be negative. To heal, start with +.")
    wounds = sums.pop("wounds", Dice(()))
    if wounds.groups:
        raise EntryError("Give wounds as a number, not as dice.")
    if "crit" in flags and dialect.crit_doubles == "dice":
        sums = {kind: dice.doubled() for kind, dice in sums.items()}
    damage: Damage = {kind: str(dice) if dice.groups else dice.bonus for kind, dice in sums.items()}
    doubled = "crit" in flags and dialect.crit_doubles == "total"
    return Entry(
        damage, rolls[0] if rolls else None, frozenset(flags), wounds.bonus, save, area, doubled, steps, ignores_armor
    )


def _tokens(text: str) -> Iterable[tuple[str, str]]:
    position = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise EntryError(f"“{text[position:].strip()}” is neither an amount nor a damage type.")
        if token["amount"] or token["word"]:
            yield token["amount"] or "", (token["word"] or "").casefold()
        position = token.end()


def _plus(so_far: Dice | None, more: Dice) -> Dice:
    """Parsed anew, so that the sum is held to the limits too."""
    return parse_dice(str(more if so_far is None else Dice(so_far.groups + more.groups, so_far.bonus + more.bonus)))


def _flag_for(word: str, own_types: Sequence[str]) -> str | None:
    """A flag is its first two letters or more, unless a damage type starts so too."""
    flag = next((flag for whole, flag in _FLAGS.items() if len(word) > 1 and whole.startswith(word)), None)
    shadowed = word != flag and any(each.startswith(word) for each in (*DAMAGE_TYPES, *own_types))
    return None if shadowed else flag


def _type_for(word: str, own_types: Sequence[str], games_types: Sequence[str]) -> str:
    """The commonest type that starts so. A longer word that is like none is a type of the GM's own."""
    known = [
        *DAMAGE_TYPES,
        *own_types,
        *(each for each in TYPE_SYNONYMS if TYPE_SYNONYMS[each] != ALL_TYPES),
        *games_types,
        UNTYPED,
        "wounds",
    ]
    found = word if word in known else next((each for each in known if each.startswith(word)), None)
    if found is None and len(word) < 4:
        raise EntryError(f"No damage type starts with “{word}”. There are {listing(games_types)}.")
    if found is None and (near := get_close_matches(word, known, n=1, cutoff=0.75)):
        raise EntryError(f"“{word}” is no damage type here. Did you mean {near[0]}?")
    return damage_type(found or word)
