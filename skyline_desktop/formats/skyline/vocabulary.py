"""The words that Skyline's schema allows, and its ids."""

import re
from collections.abc import Container

from skyline_desktop.statblocks.vocabulary import slug

ELEMENTS = {"corruption": "corruption", "force": "explosion", "fire": "fire", "cold": "freeze", "lightning": "shock"}
"""By native damage type."""
HIT_TYPES = ("bludgeoning", "cold", "corruption", "fire", "force", "lightning", "piercing", "slashing")
VARIANTS = ("base", "corrupted", "daemonic")
HIT_DICE = (4, 6, 8, 10, 12, 20)
CYPHER_PROSE = {
    "movementNotes": "movement_notes",
    "modifications": "modifications",
    "motive": "motive",
    "combatNotes": "combat",
    "interaction": "interaction",
    "use": "use",
    "lootNotes": "loot",
    "intrusion": "intrusion",
}
WIKI_TITLE = "Horizon Wiki"
_ID = re.compile(r"[a-z]+(?:[A-Z][a-z]+[0-9]*)*")


def is_id(word: str) -> bool:
    return bool(_ID.fullmatch(word))


def id_words(text: str) -> list[str]:
    """The same for shellWalker as for Shell-Walker."""
    return re.findall("[a-z]+|[0-9]+", slug(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)))


def camel_id(words: str | None, otherwise: str, taken: Container[str] = ()) -> str:
    """An id that the schema allows: it has no lone capital, and no digit in its first word."""
    made = words or ""
    if not is_id(made):
        made = ""
        for word in id_words(words or ""):
            if word.isdigit():
                made = f"{made or otherwise}No{word}"
            elif not made or (len(word) == 1 and not made[-1].isdigit()):
                made += word
            else:
                made += word.capitalize() if len(word) > 1 else f"No{word}"
    candidate, number = made or otherwise, 1
    while candidate in taken:
        number += 1
        candidate = f"{made or otherwise}No{number}"
    return candidate
