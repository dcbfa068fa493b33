"""Puts an imported 5E monster together as a creature, whichever tool it came from."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from skyline_desktop import limits
from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.fields import NOT_UNDERSTOOD, Fields, RecordError
from skyline_desktop.formats.monsters.lines import SIZES, read_defenses
from skyline_desktop.formats.monsters.searing import with_searing
from skyline_desktop.formats.prose.names import Names, stems
from skyline_desktop.formats.prose.reading import read_action, with_reading
from skyline_desktop.formats.prose.titles import read_title
from skyline_desktop.formats.pruning import pruned
from skyline_desktop.statblocks.reading.typed import typed_challenge, typed_number
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, Document, slug

DEFENSE_FIELDS = {"vulnerability": "vulnerabilities", "resistance": "resistances", "immunity": "immunities"}

_ATTACK = re.compile(r"to hit\b|attack(?: roll)?\W{0,3}:", re.I)
_QUICK = re.compile(r"\bhas advantage on (?:its )?initiative(?: rolls| checks)?(?:\.|,| and )", re.I)
_ON_INITIATIVE_20 = re.compile(r"on initiative count 20", re.I)
_BULLETS = ("- ", "•", "* ")
_A_ROUND = re.compile(r"can take (\d{1,2}) legendary action|legendary action uses: (\d{1,2})", re.I | re.A)
_CHOICE = re.compile(r"\bone of the following\b|\bof the following [\w ]{1,30} at random\b|\broll a d\d", re.I)
_OPTION = re.compile(r"(?:[-•*] )?[*_]{0,3}((?:\d{1,2}[.:)] )?[A-Z][^.:\n*_]{1,40})[*_]{0,3}[.:][*_]{0,3} +(\S.*)")


def _options(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Several breaths or rays under one name are an action each, which print in turn as they did."""
    intro, *lines = [line for line in text.split("\n") if line.strip()] or [""]
    found = [option for line in lines if (option := _OPTION.fullmatch(line))] if _CHOICE.search(intro) else []
    rolled = sum("DC" in option[2] for option in found)
    if len(found) != len(lines) or not 2 <= rolled <= len(found) <= limits.ABILITY_ROWS:
        return text, []
    return intro, [(option[1], option[2]) for option in found]


def _link_options(actions: list[Document]) -> None:
    """On paper, the breaths that "one of the following breath weapons" offers look like the actions that follow it."""
    for position, action in enumerate(actions):
        text = action["dnd5e"]["text"] if action["dnd5e"] and action["kind"] != "trait" else ""
        if "sequence" in action or "DC" in text or not _CHOICE.search(text):
            continue
        said = set(stems(text))
        options = []
        for option in actions[position + 1 : position + 1 + limits.ABILITY_ROWS]:
            if option["kind"] != action["kind"] or said.isdisjoint(stems(option["title"])[-1:]):
                break
            options.append(option["id"])
        if len(options) > 1:
            action["sequence"] = [{"actions": options}]


class ActionList:
    """Gives each action an id of its own."""

    def __init__(self) -> None:
        self.rows: list[Document] = []
        self._ids: Counter[str] = Counter()

    def append(self, kind: str, name: str) -> Document:
        """Limits printed in the name, such as "(Recharge 5–6)", become fields."""
        if len(self.rows) >= limits.LIST_ITEMS:
            raise RecordError(f"It has more than the limit of {limits.LIST_ITEMS} traits and actions.")
        action = {"kind": kind} | read_title(name or kind.replace("_", " ").capitalize())
        wanted = slug(action["title"])[:100] or "action"
        self._ids[wanted] += 1
        # No slug has a dot, so a numbered id can't meet another title's.
        action["id"] = wanted if self._ids[wanted] == 1 else f"{wanted}.{self._ids[wanted]}"
        self.rows.append(action)
        return action


class Monster:
    """The creature in the making. ``side`` holds its 5E fields, where empty ones may stay."""

    def __init__(self, title: str) -> None:
        if not title:
            raise RecordError("It has no name.")
        self.fields: dict[str, Any] = {"title": title}
        self.side: dict[str, Any] = {"conditional_defenses": []}
        self.notes: list[str] = []
        self._actions = ActionList()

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
        if not name and not text:
            return
        if name.lower() == "lair actions" or (kind == "legendary" and _ON_INITIATIVE_20.match(text) and "\n" in text):
            self.add_lair_actions(text)
            return
        intro, options = _options(text) if kind != "trait" else (text, [])
        action = self._append(kind, name, intro)
        if options:
            action["sequence"] = [{"actions": [self._append(kind, *option)["id"] for option in options]}]
        if kind == "trait" and _QUICK.search(text):
            self.side["initiative_advantage"] = True

    def add_lair_actions(self, text: str) -> None:
        """A list, whose items often have no names. Our stat block has its own words for when they are taken."""
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        is_listed = any(line.startswith(_BULLETS) for line in lines)
        items: list[str] = []
        for line in lines:
            if not items and (_ON_INITIATIVE_20.search(line) or (is_listed and not line.startswith(_BULLETS))):
                self.notes.append(f"Lair actions: {line}")
            elif items and is_listed and not line.startswith(_BULLETS):
                items[-1] += f"\n{line}"
            else:
                items.append(line.lstrip("-• ") if line.startswith(_BULLETS) else line)
        for item in items:
            option = _OPTION.fullmatch(item)
            number = 1 + sum(action["kind"] == "lair" for action in self._actions.rows)
            is_named = option and option[1].count(" ") < 4 and option[1].split()[-1][0].isupper()
            self._append("lair", *((option[1], option[2]) if option and is_named else (f"Lair Action {number}", item)))

    def _append(self, kind: str, name: str, text: str) -> Document:
        action = self._actions.append(kind, name)
        action["dnd5e"] = {"text": text, "verbatim": True} if text else None
        return action

    def unread_block(self) -> Document:
        """With its actions' text, and none of the figures in that."""
        figures = (self.side.get("armor_class"), self.side.get("hit_points"), *self.side.get("abilities", {}).values())
        if not any(figures) and not self.fields.get("player"):
            raise RecordError("It has no Armor Class, hit points or ability scores.")
        size = self.side.get("size") or ""
        if size and size.lower() not in SIZES:
            self.notes.append(f"{NOT_UNDERSTOOD}the size “{self.side.pop('size')}”")
        _link_options(self._actions.rows)
        stated = {"kind": "creature", "notes": "\n".join(self.notes)} | self.fields
        return stated | {"dnd5e": self.side, "actions": self._actions.rows}

    def document(self, source: str, record: Fields) -> Document:
        document = finished_block(with_actions_read(self.unread_block()))
        return document | ({"foreign": {source: kept}} if (kept := record.unread()) else {})


def with_actions_read(block: Document) -> Document:
    """Attacks come first, as a Multiattack of "two melee attacks" needs to know which those are."""
    actions = list(block["actions"])
    for attacks_only in (True, False):
        names = Names(block | {"actions": actions})
        for row, action in enumerate(block["actions"]):
            if action["dnd5e"] and bool(_ATTACK.search(action["dnd5e"]["text"])) == attacks_only:
                actions[row] = with_a_trigger(with_reading(action, read_action(action, names)))
    return block | {"actions": with_searing(actions)}


def with_a_trigger(action: Document) -> Document:
    """A trait that rolls something, at a moment that the vocabulary lacks, waits in the tracker for the GM."""
    if action["kind"] != "trait" or "trigger" in action or not (action.get("outcomes") or "save" in action["dnd5e"]):
        return action
    needs = (need for outcome in action.get("outcomes", ()) for need in outcome.get("only_if", ()))
    stated = next((need["text"] for need in needs if "text" in need and not need.get("unless")), "its text applies")
    return action | {"trigger": {"kind": "other", "text": stated}}


def finished_block(block: Document) -> Document:
    """With an id, and without the fields that say nothing."""
    if not block["title"]:
        raise RecordError("It has no name.")
    named = {"kind": block["kind"], "id": slug(block["title"])[:100]} | block
    document: Document = pruned(named, blanks=(None, False, "", [], {}), kept=("escape",))
    return document
