"""Page numbers and running footers, which come along when a stat block is copied across a page's end."""

import re

from skyline_desktop.formats.pasted.lines import Line

_NUMBER = re.compile(r"(?:[Pp]age |PAGE |[-–—] )?(\d{1,3})(?: (?:of|/) \d{1,3}| [-–—])?")
_BAR = r" ?[|·•] ?"
_CHAPTER = rf"(?i:chapter|part|appendix) (?:\d{{1,2}}|[A-Z][A-Za-z]{{0,8}})(?:{_BAR}|: | [-–—] )[A-Z][^.|]{{2,60}}?"
_SHOUTED = r"(?=.*[A-Z]{4})[A-Z][A-Z\d'’&:,|·•–— -]{4,70}"
_TITLE = r"[A-Z][^.|\d]{2,60}"
_FOOTER = re.compile(
    rf"(?:\d{{1,3}}(?:{_BAR}| ))?{_CHAPTER}(?:(?:{_BAR}| )\d{{1,3}})?"
    rf"|\d{{1,3}} {_SHOUTED}|{_SHOUTED} \d{{1,3}}|\d{{1,3}}{_BAR}{_TITLE}|{_TITLE}{_BAR}\d{{1,3}}"
)
_WANTS_A_NUMBER = re.compile(r"(?::|\b(?:DC|AC|[Ll]evel|Armor|Perception|Challenge|count))$")
_FOLLOWS_A_NUMBER = re.compile(
    r"[.,;)%]|\(\d|(?:feet|foot|ft|miles?|meters?|(?:hit )?points?|(?:[a-z]+ )?damage|rounds?|minutes?|hours?|days?"
    r"|percent|pounds?|to (?:hit|its AC)|or (?:more|less|fewer|higher|lower))\b"
)
_LONGEST_TABLE = 20


def furniture_in(lines: list[Line]) -> set[int]:
    """The positions of the lines that look like it. Among a block's opening figures, looks are not enough."""
    plain = {at: line.text for at, line in enumerate(lines) if not line.is_heading}
    numbers = {at: int(found[1]) for at, text in plain.items() if (found := _NUMBER.fullmatch(text))}
    footers = {at for at, text in plain.items() if _FOOTER.fullmatch(text)}
    # A table's rows come one after another, and are numbered so.
    rows = {number for number in numbers.values() if number <= _LONGEST_TABLE}
    pages = {at for at, number in numbers.items() if not rows & {number - 1, number + 1} and _stands_apart(lines, at)}
    return pages | {at for at in footers if not footers & {at - 1, at + 1}}


def _stands_apart(lines: list[Line], position: int) -> bool:
    """The number is no part of the sentence round it."""
    before = lines[position - 1].text if position else ""
    after = lines[position + 1].text if lines[position + 1 : position + 2] else ""
    if after[:1].isdigit() or lines[position].after_gap:
        return True
    return not (_WANTS_A_NUMBER.search(before) or _FOLLOWS_A_NUMBER.match(after))
