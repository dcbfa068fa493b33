"""Puts an imported 5E monster together as a creature, whichever tool it came from."""

import re
from collections.abc import Iterable
from typing import Any

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.fields import Fields, RecordError
from skyline_desktop.formats.monsters.lines import read_defenses
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_action, with_reading
from skyline_desktop.formats.prose.titles import read_title
from skyline_desktop.formats.pruning import pruned
from skyline_desktop.statblocks.reading.typed import typed_challenge, typed_number
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, Document, slug

DEFENSE_FIELDS = {"vulnerability": "vulnerabilities", "resistance": "resistances", "immunity": "immunities"}

_A_ROUND = re.compile(r"can take (\d{1,2}) legendary action|legendary action uses: (\d{1,2})", re.I | re.A)
_CHOICE = re.compile(r"\bone of the following\b|\bof the following [\w ]{1,30} at random\b", re.I)
_OPTION = re.compile(r"[-• ]{0,3}[*_]{0,3}((?:\d{1,2}[.:)] )?[A-Z][^.:\n*_]{1,40})[*_]{0,3}[.:][*_]{0,3} +(\S.*)")


def _options(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Several breaths or rays under one name are an action each, which print in turn as they did."""
    intro, *lines = [line for line in text.split("\n") if line.strip()] or [""]
    found = [option for line in lines if (option := _OPTION.fullmatch(line))] if _CHOICE.search(intro) else []
    rolled = sum("DC" in option[2] for option in found)
    if len(found) != len(lines) or not 2 <= rolled <= len(found) <= limits.ABILITY_ROWS:
        return text, []
    return intro, [(option[1], option[2]) for option in found]


class Monster:
    """The creature in the making. ``side`` holds its 5E fields, where empty ones may stay."""

    def __init__(self, title: str) -> None:
        if not title:
            raise RecordError("It has no name.")
        self.fields: dict[str, Any] = {"title": title}
        self.side: dict[str, Any] = {"conditional_defenses": []}
        self.notes: list[str] = []
        self._actions: list[Document] = []
        self._ids: dict[str, int] = {}

    def set_hit_points(self, points: int | None, dice: str) -> None:
        self.side["hit_points"] = points or None
        if try_dice(dice):
            self.side["hit_dice"] = dice
        elif dice:
            self.notes.append(f"Hit points: {dice}")

    def set_scores(self, scores: dict[str, int | None]) -> None:
        # A score of 0 is no score, as with an object's Wisdom, but its modifier still counts.
        self.side["abilities"] = {ability: score or None for ability, score in scores.items()}
        self.side["modifiers"] = {ability: -5 for ability, score in scores.items() if score == 0}

    def set_challenge(self, printed: str, xp: int | None = None) -> None:
        rating, _, rest = printed.partition("(")
        challenge = typed_challenge(rating)
        if challenge is None and typed_number(rating) is not None:
            raise RecordError(f"“{printed[:40]}” is no challenge rating. Use 0, 1/8, 1/4, 1/2, or 1 to 30.")
        if challenge is None and printed.strip("-–—"):
            self.notes.append(f"Challenge: {printed}")
        if xp is None and (stated := typed_number(rest.rstrip(")"))) is not None:
            xp = int(stated)
        self.side |= {"challenge": challenge, "xp": None if xp == CHALLENGE_XP.get(challenge or "") else xp}

    def add_defenses(self, effect: str, phrases: Iterable[str]) -> None:
        always, conditional = read_defenses(effect, phrases)
        self.side.setdefault(DEFENSE_FIELDS[effect], []).extend(always)
        self.side["conditional_defenses"] += conditional

    def add_legendary_text(self, text: str) -> None:
        self.side["legendary_text"] = "\n".join(filter(None, (self.side.get("legendary_text"), text)))
        if found := _A_ROUND.search(text):
            self.side["legendary_actions"] = int(found[1] or found[2])

    def add_action(self, kind: str, name: str, text: str) -> None:
        """Limits printed in the name, such as "(Recharge 5–6)", become fields."""
        if not name and not text:
            return
        if len(self._actions) >= limits.LIST_ITEMS:
            raise RecordError(f"It has more than the limit of {limits.LIST_ITEMS} traits and actions.")
        intro, options = _options(text) if kind != "trait" else (text, [])
        action = self._append(kind, name, intro)
        if options:
            action["sequence"] = [{"actions": [self._append(kind, *option)["id"] for option in options]}]

    def _append(self, kind: str, name: str, text: str) -> Document:
        action = {"kind": kind} | read_title(name or kind.replace("_", " ").capitalize())
        wanted = slug(action["title"])[:100] or "action"
        self._ids[wanted] = self._ids.get(wanted, 0) + 1
        # No slug has a dot, so a numbered id can't meet another title's.
        action["id"] = wanted if self._ids[wanted] == 1 else f"{wanted}.{self._ids[wanted]}"
        action["dnd5e"] = {"text": text, "verbatim": True} if text else None
        self._actions.append(action)
        return action

    def document(self, source: str, record: Fields) -> Document:
        figures = (self.side.get("armor_class"), self.side.get("hit_points"), *self.side.get("abilities", {}).values())
        if not any(figures) and not self.fields.get("player"):
            raise RecordError("It has no Armor Class, hit points or ability scores.")
        document: Document = pruned(
            {"kind": "creature", "id": slug(self.fields["title"])[:100], "notes": "\n".join(self.notes)}
            | self.fields
            | {"dnd5e": self.side, "actions": self._read_actions()},
            blanks=(None, False, "", [], {}),
        )
        return document | ({"foreign": {source: kept}} if (kept := record.unread()) else {})

    def _read_actions(self) -> list[Document]:
        """Twice, as a Multiattack of "two melee attacks" needs to know which of the others are such attacks."""
        block = self.fields | {"dnd5e": self.side}
        names = Names(block)
        first = [with_reading(action, read_action(action, names)) for action in self._actions]
        names = Names(block | {"actions": first})
        return [
            read if "attack" in read.get("dnd5e", {}) else with_reading(action, read_action(action, names))
            for action, read in zip(self._actions, first, strict=True)
        ]
