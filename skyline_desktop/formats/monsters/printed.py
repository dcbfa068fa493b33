"""A stat block as it is printed, in labelled lines and named paragraphs."""

from dataclasses import dataclass, field
from typing import NamedTuple

ACTION_KINDS = ("trait", "action", "bonus_action", "reaction", "legendary", "lair")
SECTIONS = {
    "traits": "trait", "special traits": "trait", "actions": "action", "combat": "action", "weapons": "action",
    "bonus actions": "bonus_action", "extra actions": "bonus_action", "reactions": "reaction", "responses": "reaction",
    "legendary actions": "legendary", "mythic actions": "legendary", "villain actions": "legendary",
    "between turns": "legendary", "lair actions": "lair", "components": "components", "loot": "loot",
    "in play": "play", "description": "description", "notes": "description", "regional effects": "description",
    "variants": "description", "at the table": "description",
    "credit": "credit", "in its lair": "lair", "modules": "modules", "egos": "egos",
}  # fmt: skip


class Entry(NamedTuple):
    section: str
    """A kind of action, or else components, loot, modules, egos, play, description or credit."""
    name: str
    text: str


@dataclass
class Printed:
    title: str
    opening: list[str] = field(default_factory=list)
    """The lines between its name and its first figure."""
    figures: dict[str, str] = field(default_factory=dict)
    """By their labels, in lower case."""
    scores: str = ""
    entries: list[Entry] = field(default_factory=list)

    def take(self, *sections: str) -> list[Entry]:
        """Removes the entries of those sections, and returns them."""
        taken = [entry for entry in self.entries if entry.section in sections]
        self.entries = [entry for entry in self.entries if entry.section not in sections]
        return taken

    def text_of(self, section: str) -> str:
        """Takes that section, as prose."""
        return "\n".join(". ".join(filter(None, (entry.name, entry.text))) for entry in self.take(section))
