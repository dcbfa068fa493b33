"""The little English that printed rules need. Predicates are written in the third person: "is knocked prone"."""

from collections.abc import Iterable
from typing import NamedTuple

from skyline_desktop.formats.escaping import one_line
from skyline_desktop.statblocks.vocabulary import capitalized

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IRREGULAR = {"is": "be", "has": "have", "can't": "be unable to", "flies": "fly", "goes": "go"}
_OPENERS = frozenset(("a", "an", "the", "it", "its", "they", "their", "each", "any", "every", "all", "no", "one", "if"))
STAR = "\ufdd0"
"""Stands for an asterisk in a name until the authors' emphasis has been read."""


def literal(name: str) -> str:
    return one_line(name).replace("*", STAR)


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def several(count: int, noun: str) -> str:
    """Such as "two attacks"."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def with_article(words: str) -> str:
    """Goes by sound for numbers: "an 80-foot line"."""
    digits = words.partition("-")[0]
    vowel = words[:1].lower() in ("a", "e", "i", "o", "u", "8") or digits in ("11", "18")
    return f"{'an' if vowel else 'a'} {words}"


def series(items: Iterable[str], joint: str = "and") -> str:
    """With the serial comma, as rule books have it."""
    *first, last = list(items) or [""]
    if len(first) > 1:
        return f"{', '.join(first)}, {joint} {last}"
    return f"{first[0]} {joint} {last}" if first else last


def words(*pieces: object) -> str:
    """The pieces that are there, with spaces between."""
    return " ".join(str(piece) for piece in pieces if piece)


def infinitive(predicate: str) -> str:
    """As it follows "or" in "must succeed on a save or be knocked prone"."""
    verb, _, rest = predicate.partition(" ")
    return words(_IRREGULAR.get(verb, verb.removesuffix("s")), rest)


def as_clause(text: str) -> str:
    """An author's sentence, fit to follow a comma. A word that may be a name keeps its capital."""
    line = one_line(text).removesuffix(".")
    return line[:1].lower() + line[1:] if line.partition(" ")[0].lower() in _OPENERS else line


def full_stop(clause: str) -> str:
    ended = clause.rstrip("*\"”')").endswith((".", "!", "?", "。", ":")) and not clause.endswith("ft.)")
    return capitalized(clause) + ("" if ended else ".")


class Person(NamedTuple):
    """Whom a clause is about. Without a name, it is the pronoun."""

    name: str
    is_user: bool = False
    they: bool = False
    """The pronoun is "they", as for a character."""

    @property
    def again(self) -> "Person":
        return self._replace(name="")

    @property
    def them(self) -> str:
        return self.name or ("them" if self.they else "it")

    @property
    def their(self) -> str:
        if self.name:
            return f"{self.name}'s"
        return "their" if self.they else "its"

    def does(self, *predicates: str, joint: str = "and") -> str:
        if self.name or not self.they:
            return f"{self.name or 'it'} {predicate_series(predicates, joint)}"
        return f"they {predicate_series(map(_plural, predicates), joint)}"


def predicate_series(predicates: Iterable[str], joint: str = "and") -> str:
    """A verb that they all share is said once: "is blinded and deafened"."""
    first, *rest = predicates
    verb = first.partition(" ")[0] + " "
    if verb in ("is ", "are ", "be ", "has ", "have ") and all(each.startswith(verb) for each in rest):
        rest = [each.removeprefix(verb) for each in rest]
    return series((first, *rest), joint)


def _plural(predicate: str) -> str:
    verb, _, rest = predicate.partition(" ")
    if verb == "also":
        return f"also {_plural(rest)}"
    if verb in ("is", "isn't"):
        return f"are{verb.removeprefix('is')} {rest}"
    return predicate if verb in ("can", "can't", "must") else infinitive(predicate)
