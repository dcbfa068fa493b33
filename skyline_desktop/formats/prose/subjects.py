"""Tells whether the words at some point are about an ability's user or its target."""

import re
from bisect import bisect_right

from skyline_desktop.formats.prose.words import VICTIM

_CLAUSE_START = r"(?:^|(?<=[,.:;] )|(?<=\band )|(?<=\bif )|(?<=\bwhen )|(?<=\bwhenever )|(?<=\bthen ))"
_SUBJECT = re.compile(
    rf"{_CLAUSE_START}(?:(?P<target>(?:(?:the|an?|each|any|that|all|every|one|those) (?:[\w-]{{1,20}} ){{0,3}}?)?"
    rf"{VICTIM}\b"
    r"|whoever|everyone|anyone|those)|(?P<the>the )?(?P<noun>[\w-]{1,30})(?= (?P<second>[\w-]{1,30}))?)"
    r"|(?P<roll>\bhit:|\bfailure:|\bto hit\b|\battack roll:)"
)


class Subjects:
    """A pronoun stands for the last subject that was named. At first that is the user."""

    def __init__(self, plain: str, own_words: frozenset[str]) -> None:
        self._starts, self._are_user = [0], [True]
        rolled = False
        for found in _SUBJECT.finditer(plain):
            is_named = (found["noun"] or "").partition("-")[0] in own_words or (
                found["the"] and found["second"] in own_words
            )
            if found["target"] or found["roll"] or re.match("hit:|failure:", plain[found.start() : found.start() + 8]):
                rolled = True
                self._add(found.start(), False)
            elif is_named or (found["the"] and not own_words and not rolled):
                self._add(found.start(), True)

    def _add(self, position: int, is_user: bool) -> None:
        self._starts.append(position)
        self._are_user.append(is_user)

    def is_user(self, position: int) -> bool:
        return self._are_user[bisect_right(self._starts, position) - 1]
