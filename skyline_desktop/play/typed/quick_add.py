"""Reads "4 corrupted striders", "Teb 24 hp" or "3 bandits 11 hp ac 12 +3 1d6+1 slashing"."""

import re
from functools import cache
from typing import Any, NamedTuple

from skyline_desktop.dice import MINUS_SIGNS
from skyline_desktop.engine.model.commands import Add
from skyline_desktop.engine.model.state import Side
from skyline_desktop.play.typed.damage import Entry, parse_entry
from skyline_desktop.play.typed.dialects import DIALECTS
from skyline_desktop.play.typed.phrases import EntryError, require_short
from skyline_desktop.statblocks.figures.gear import stock_weapons
from skyline_desktop.statblocks.vocabulary import ABILITIES, Document, System, single_spaced

_SIDES: dict[str, Side] = {"ally": "party", "allies": "party", "neutral": "neutral", "enemy": "enemies"}
_NUMBER = "[0-9]{1,7}"
_BONUS = "[+−-][0-9]{1,3}"
_DICE = f"{_NUMBER}d{_NUMBER}"
_MORE = rf"(?: ?[+−-] ?{_NUMBER}(?:d{_NUMBER})?(?! to hit))*"
# A word before a number starts another figure, so it is no damage type.
_KEYWORDS = rf"hidden|in round|with|{'|'.join(_SIDES)}|synth\w*|biomorph"
_TYPE = rf"(?: (?!(?:{_KEYWORDS})\b)[^\W\d_]+(?!\S| {_NUMBER}(?:/\S+)?(?!\S)))"
_SAVE = rf"(?: save)? ?{_BONUS}"
_ANY_SAVE = rf"(?:{'|'.join(ABILITIES)}){_SAVE}"
_PATTERNS = {
    "hp": rf"{_NUMBER} ?(?:hp|health|dur)|(?:hp|health|dur) ?{_NUMBER}",
    "armor_class": rf"ac ?{_NUMBER}|{_NUMBER} ?ac",
    "armor_value": rf"(?:av|armor) ?{_NUMBER}/{_NUMBER}",
    "armor": rf"armor ?{_NUMBER}",
    "level": rf"(?:level|lvl) ?{_NUMBER}",
    "tier": rf"tier ?{_NUMBER}",
    "effort": rf"effort ?{_NUMBER}",
    "edge": rf"edge ?{_NUMBER}(?:/{_NUMBER}/{_NUMBER})?",
    "initiative": rf"init(?:iative)? ?{_NUMBER}",
    "initiative_bonus": rf"init(?:iative)? ?{_BONUS}",
    "arrives": rf"(?:in )?round ?{_NUMBER}",
    "pools": rf"{_NUMBER}/{_NUMBER}/{_NUMBER}",
    "to_hit": rf"{_BONUS} to hit|{_BONUS}(?= {_DICE}| damage| dmg)",
    "damage": rf"(?:(?:damage|dmg) ?(?:{_DICE}|{_NUMBER})|{_DICE}){_MORE}(?:(?! init| {_ANY_SAVE}){_TYPE}{_MORE})*",
}
_SEVERAL_NUMBERS = ("armor_value", "edge", "pools")
_COUNT = re.compile(rf"^({_NUMBER}) ?[x×]?(?= )|(?<!\S)[x×] ?({_NUMBER})$", re.IGNORECASE)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_NAME_MARK = "\0"
_FIGURE_WORDS = "|".join(word for each in DIALECTS.values() for word in (*each.ratings, *each.saves))
_STRAY_FIGURE = re.compile(
    rf"(?<= )(?:(?:{_FIGURE_WORDS}) ?{_NUMBER}|(?:[^\W\d_]+ ?)?\+{_NUMBER})(?!\S)", re.IGNORECASE
)
_STRAY_NUMBER = re.compile(rf"(?<!\S)(?:[^\W\d_]+ )?[+−-]?{_NUMBER}\S*")


class AddRequest(NamedTuple):
    name: str
    number: int = 1
    initiative: int | None = None
    arrives: int = 0
    hidden: bool = False
    side: Side | None = None
    # From here on they are figures, which make a stat block of its own.
    hp: int | None = None
    armor_class: int | None = None
    armor: int | None = None
    armor_value: tuple[int, ...] = ()
    level: int | None = None
    tier: int | None = None
    pools: tuple[int, ...] = ()
    edge: tuple[int, ...] = ()
    effort: int | None = None
    initiative_bonus: int | None = None
    morph: str | None = None
    ratings: tuple[tuple[str, int], ...] = ()
    """Skills, aptitudes, pools and saves, by name."""
    to_hit: int | None = None
    damage: Entry | None = None
    weapons: tuple[str, ...] = ()
    """From the catalogue."""

    @property
    def has_figures(self) -> bool:
        return any(figure not in (None, ()) for figure in self[self._fields.index("hp") :])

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


@cache
def _figures_pattern(system: System) -> re.Pattern[str]:
    """One pattern, read from left to right, so that the 12 of "ac 12 hp 30" is never taken for the health."""
    patterns = _PATTERNS | {skill: rf"{skill} ?{_NUMBER}" for skill in DIALECTS[system].ratings}
    patterns |= {ability: ability + _SAVE for ability in DIALECTS[system].saves}
    if DIALECTS[system].skills:
        # Only after "with", as "Knife" or "Torch" may be a name.
        weapon = _any_weapon()
        patterns["weapons"] = rf"with (?:an? )?(?:{weapon})s?(?: (?:and )?(?:an? )?(?:{weapon})s?)*"
    any_figure = "|".join(f"(?P<{field}>{pattern})" for field, pattern in patterns.items())
    return re.compile(rf"(?<!\S)(?:{any_figure})(?!\S)", re.IGNORECASE)


def _any_weapon() -> str:
    return "|".join(map(re.escape, sorted(stock_weapons(), key=len, reverse=True)))


def _weapons_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(_any_weapon(), text)))


def parse_add(text: str, system: System = "5e", *, whole_name: bool = False) -> AddRequest:
    """With ``whole_name``, a word such as "hidden" is part of the name unless it comes after it."""
    require_short(text)
    dialect = DIALECTS[system]
    # A name that is all in quotes is set aside, so that nothing in it is read as a figure.
    quoted = _QUOTED.search(text)
    marked = _QUOTED.sub(f" {_NAME_MARK} ", text, count=1)
    _require_known_figures(marked, system)
    fields, words = _take_figures(marked, system)
    if quoted and words.count(_NAME_MARK) == 1 and not _has_name(words, dialect.morphs):
        name = single_spaced(quoted[1])
    else:
        name, (fields, words) = "", _take_figures(text, system)
    keywords = ("hidden", *dialect.morphs)
    said = []
    while len(words) > 1 and words[-1].casefold() in (*_SIDES, *keywords):
        said.append(words.pop().casefold())
    for keyword in () if whole_name and not name else keywords:
        others = [word for word in words if word.casefold() != keyword]
        if keyword not in said and others != words and not all(word.isdecimal() for word in others):
            said.append(keyword)
            words = others
    rest = " ".join(words)
    if count := _COUNT.search(rest):
        fields["number"] = int(count[1] or count[2])
        rest = _COUNT.sub("", rest, count=1).strip()
    if not rest:
        raise EntryError("Type a name, such as “4 striders”.")
    morph = next((word for word in said if word in dialect.morphs), None)
    return AddRequest(
        name or rest,
        hidden="hidden" in said,
        side=next((_SIDES[word] for word in reversed(said) if word in _SIDES), None),
        morph="synthmorph" if morph == "synth" else morph,
        **fields,
    )


def _require_known_figures(text: str, system: System) -> None:
    """A name may hold a number, as "Guard 2" does, but no bonus or rating, and no number after its figures begin."""
    text = _COUNT.sub("", single_spaced(text.replace(",", " "))).strip()
    pattern = _figures_pattern(system)
    stray = _STRAY_FIGURE.search(pattern.sub(" ", text).strip())
    first = pattern.search(text)
    if stray is None and first and first.start():
        stray = _STRAY_NUMBER.search(pattern.sub(" ", text[first.start() :]))
    if stray:
        raise EntryError(
            f"“{stray[0]}” is no figure that is known here. If it is part of the name, put that in quotes."
        )


def _has_name(words: list[str], morphs: tuple[str, ...]) -> bool:
    """Whether any word outside the quotes is a name, as in ``Teb "Red" Smith``."""
    known = (_NAME_MARK, "hidden", *_SIDES, *morphs)
    return any(word.casefold() not in known and word.strip("x×0123456789") for word in words)


def _take_figures(text: str, system: System) -> tuple[dict[str, Any], list[str]]:
    """The figures by their field of ``AddRequest``, and the words that are left."""
    text, pattern = single_spaced(text.replace(",", " ")), _figures_pattern(system)
    dialect = DIALECTS[system]
    fields: dict[str, Any] = {}
    for match in pattern.finditer(text):
        field, typed = match.lastgroup or "", match[0].translate(MINUS_SIGNS)
        numbers = tuple(map(int, re.findall("-?[0-9]+", typed)))
        if field in fields:
            raise EntryError(f"“{match[0]}” gives a figure a second time.")
        if field == "damage":
            fields[field] = parse_entry(re.sub("(?i)^(damage|dmg)| damage$", "", typed), system=system)
        elif field == "weapons":
            fields[field] = _weapons_in(match[0].casefold())
        elif field in (*dialect.ratings, *dialect.saves):
            if field in dict(fields.get("ratings", ())):
                raise EntryError(f"“{match[0]}” gives a figure a second time.")
            fields["ratings"] = (*fields.get("ratings", ()), (field, numbers[0]))
        else:
            fields[field] = numbers if field in _SEVERAL_NUMBERS else numbers[0]
    if dialect.stat_pools and (named := dict(fields.pop("ratings", ()))):
        if "pools" in fields or len(named) < len(dialect.stat_pools):
            raise EntryError("Give each Pool once, as in “might 9 speed 10 intellect 17” or “9/10/17”.")
        fields["pools"] = tuple(named[pool] for pool in dialect.stat_pools)
    return fields, pattern.sub(" ", text).split()
