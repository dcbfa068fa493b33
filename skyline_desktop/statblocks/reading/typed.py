"""Keys, truths and numbers as people type them. Every lenient reader reads them here, so that all agree."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from skyline_desktop.dice import MINUS_SIGNS
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP

_UNITS = re.compile(r"^(?:[×x*]|cr|dc|ac)\s*|\s*(?:[×x*%°]|ft\.?|feet|hp|xp)$", re.IGNORECASE)
_NUMBER = re.compile(
    r"([+-]?)\s*(?:(?:([0-9]{1,9})\s+)?([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})|([0-9]{1,12}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}))"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.000")
_WITH_XP = re.compile(r"([^(]{1,20})\(([^)]{1,20})\)\s*")
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def field_name(key: str) -> str:
    """A key, or one of a set of choices, as files spell it: "Bonus Action" and "bonus-action" are bonus_action."""
    return "_".join(key.replace("-", " ").lower().split())


def typed_truth(value: object) -> bool | None:
    return _TRUTHS.get(str(value).strip().lower()) if isinstance(value, int | str) else None


def is_percentage(value: object) -> bool:
    """25% is 25 only in a field that counts in percent."""
    return isinstance(value, str) and value.rstrip().endswith("%")


def typed_number(value: object) -> Fraction | None:
    """A figure as the rules print it: 25%, 2×, ½, 1/3, −2, 30 ft., 1,100."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if not isinstance(value, str):
        return Fraction(str(value)) if abs(value) < 1e15 else None
    return _number_in(value) if len(value) <= 60 else None


@lru_cache(maxsize=1024)
def _number_in(typed: str) -> Fraction | None:
    spaced = re.sub("(?=[¼-¾⅐-⅞])", " ", typed)
    text = _UNITS.sub(
        "", unicodedata.normalize("NFKC", spaced).replace("⁄", "/").translate(MINUS_SIGNS).strip()
    ).strip()
    # "2.000" is two thousand to half the world.
    if _DOTTED_THOUSANDS.fullmatch(text):
        return None
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    parts = _NUMBER.fullmatch(text)
    if parts is None:
        return None
    sign, whole, numerator, denominator, decimal = parts.groups()
    number = Fraction(decimal) if decimal else int(whole or 0) + Fraction(int(numerator), int(denominator))
    return -number if sign == "-" else number


def typed_challenge(value: object) -> str | None:
    """0.5, ½, CR 1/2 or 1/2 (100 XP). XP that does not follow from the rating would be lost, and so is refused."""
    printed = _WITH_XP.fullmatch(value) if isinstance(value, str) else None
    rating = str(typed_number(printed[1] if printed else value))
    if rating not in CHALLENGE_XP or (printed and typed_number(printed[2]) != CHALLENGE_XP[rating]):
        return None
    return rating
