"""Shorter ways to say a stat block's title."""

import re

_ASIDE = re.compile(r"[,:] | \(| [–—] ")
_EPITHET = re.compile(r", [Tt]he | the ")


def proper_name(title: str) -> str:
    """What comes before an epithet, as in "Grukk the Mighty" or "Ys, the Drowned". Empty if there is none."""
    name, *epithet = _EPITHET.split(title, maxsplit=1)
    # "Keeper of the Flame" and "Wolf (of the North)" have no epithet.
    is_phrase = name.rpartition(" ")[2].islower() and not title[len(name) :].startswith(",")
    return name if epithet and not is_phrase and not _ASIDE.search(name) else ""


def short_name(title: str) -> str:
    """Without an epithet, a subtitle, or a form as in "Vampire, Bat Form"."""
    return proper_name(title) or _ASIDE.split(title, maxsplit=1)[0] or title
