"""What a campaign stores. It holds no wound and no loot of any fight: those are read from the fights themselves.

Campaign files store these records, so their field names are a file format.
"""

import secrets
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from skyline_desktop.engine.model.state import Combatant, RestLength
from skyline_desktop.statblocks.figures.base import Count, Record
from skyline_desktop.statblocks.vocabulary import System

Bodies = tuple[Combatant, ...]
"""A member as it stands: one combatant, several for a split flexbot, or none for one that has joined another."""
Fate = Literal["stable", "dead", "attached", "left_behind"]
"""How death saves have ended, or what has become of a flexbot's detached modules."""


def new_id() -> str:
    return secrets.token_hex(6)


class Member(Record, frozen=True):
    id: str
    name: str
    bodies: Bodies = ()
    """Its sheet as it was last written in the campaign, unharmed."""
    shares: Count = 1
    retired: bool = False
    """It comes to no more fights, and keeps what it has earned."""
    replaces: dict[str, str] = {}
    """By a fight's id, the fingerprint of the sheet that it left that fight with, which ``bodies`` is newer than."""
    source: str = ""
    """The fingerprint of the stat block that it joined with, or was last updated from."""


class _Entry(Record, frozen=True, tag_field="is"):
    id: str


class FightEntry(_Entry, frozen=True, tag="fight"):
    file: str
    """Relative to the encounters folder, if it is in there."""


class RestEntry(_Entry, frozen=True, tag="rest"):
    length: RestLength
    seed: int = 0
    dice: dict[str, tuple[int, ...]] = {}
    """By member, the faces of the real dice that it spends. With none, it sits this rest out."""
    pools: dict[str, str] = {}
    """By member, the pool that is filled first."""
    points: dict[str, dict[str, Count]] = {}
    """By member and then by pool, the points that its player has placed."""


class CareEntry(_Entry, frozen=True, tag="care"):
    """Healing, a repair or a cure between fights."""

    member: str
    body: Count = 0
    points: Count = 0
    wounds: Count = 0
    pool: str = ""
    ends: str = ""
    fate: Fate | None = None
    more: "tuple[CareEntry, ...]" = ()
    """What was done straight after it, and shares its row."""
    part: str | None = None
    """The module or component that is repaired, if one was named."""

    @property
    def treatments(self) -> "tuple[CareEntry, ...]":
        return replace(self, more=()), *self.more

    def with_treatments(self, treatments: "Sequence[CareEntry]") -> "CareEntry":
        return replace(treatments[0], id=self.id, more=tuple(treatments[1:]))


class AwardEntry(_Entry, frozen=True, tag="award"):
    """Loot or XP from outside a fight. A negative amount is spent."""

    members: tuple[str, ...]
    amounts: dict[str, int]
    from_left_over: bool = False
    """It hands out what could not be divided, and adds nothing."""


Entry = FightEntry | RestEntry | CareEntry | AwardEntry


class Campaign(Record, frozen=True):
    title: str
    system: System = "5e"
    members: tuple[Member, ...] = ()
    entries: tuple[Entry, ...] = ()
    """In the order in which they happen."""

    @property
    def fights(self) -> list[FightEntry]:
        return [each for each in self.entries if isinstance(each, FightEntry)]

    @property
    def active(self) -> list[Member]:
        return [each for each in self.members if not each.retired]

    def member(self, member_id: str) -> Member | None:
        return next((each for each in self.members if each.id == member_id), None)

    def with_member(self, member: Member) -> "Campaign":
        """In place of the one with its id, or else at the end."""
        members = {each.id: each for each in self.members} | {member.id: member}
        return replace(self, members=tuple(members.values()))

    def with_entry(self, entry: Entry, position: int | None = None) -> "Campaign":
        """At that position. Without one, in place of the entry with its id, or else at the end."""
        entries = list(({each.id: each for each in self.entries} | {entry.id: entry}).values())
        if position is not None:
            entries.remove(entry)
            entries.insert(max(0, position), entry)
        return replace(self, entries=tuple(entries))

    def without_entry(self, entry_id: str) -> "Campaign":
        return replace(self, entries=tuple(each for each in self.entries if each.id != entry_id))
