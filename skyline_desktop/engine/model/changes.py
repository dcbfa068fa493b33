"""What differs between two states, and how to apply that or take it back."""

from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import fields

from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.statblocks.figures.base import Record

_PLAIN_FIELDS = tuple(name for name in Encounter.__struct_fields__ if name != "combatants")
_PLACES = {name: place for place, name in enumerate(_PLAIN_FIELDS)}


class _CombatantChanges(Record, frozen=True):
    put: tuple[Combatant, ...] = ()
    drop: tuple[int, ...] = ()


if TYPE_CHECKING:

    class Change(_CombatantChanges, frozen=True):
        """Has each other field of ``Encounter`` too, which is ``UNSET`` where that did not change."""

else:
    Change = defstruct(
        "Change",
        [(each.name, each.type | UnsetType, UNSET) for each in fields(Encounter) if each.name in _PLACES],
        bases=(_CombatantChanges,),
        module=__name__,
        frozen=True,
    )

Frame = tuple[Any, ...]
"""All of a state, or of a change, but its combatants."""
_frame_of = attrgetter(*_PLAIN_FIELDS)
_NO_FRAME = _frame_of(Change())


def difference(before: Encounter, after: Encounter) -> Change:
    old = before.combatants
    put = tuple(each for key, each in after.combatants.items() if each is not old.get(key) and each != old.get(key))
    pairs = zip(_PLAIN_FIELDS, _frame_of(before), _frame_of(after), strict=True)
    plain = {name: now for name, was, now in pairs if now is not was and now != was}
    return Change(put, tuple(sorted(old.keys() - after.combatants.keys())), **plain)


def changes(change: Change, field: str) -> bool:
    return getattr(change, field) is not UNSET


class Reversal(NamedTuple):
    """How to take one change back."""

    frame: Frame
    restored: list[Combatant]
    added: list[int]


class MovingState:
    """A state that changes in place, so that passing through thousands of steps copies the combatants once."""

    def __init__(self, state: Encounter) -> None:
        self.combatants = dict(state.combatants)
        self.frame: Frame = _frame_of(state)
        self._unsorted = False

    def forward(self, change: Change) -> Reversal:
        combatants = self.combatants
        reversal = Reversal(self.frame, [], [])
        for combatant in change.put:
            if old := combatants.get(combatant.id):
                reversal.restored.append(old)
            else:
                reversal.added.append(combatant.id)
                self._unsorted = True
            combatants[combatant.id] = combatant
        for key in change.drop:
            reversal.restored.append(combatants.pop(key))
        if (given := _frame_of(change)) != _NO_FRAME:
            self.frame = tuple([old if new is UNSET else new for old, new in zip(self.frame, given, strict=True)])
        return reversal

    def backward(self, reversal: Reversal) -> None:
        self.frame = reversal.frame
        for combatant in reversed(reversal.restored):
            self._unsorted |= combatant.id not in self.combatants
            self.combatants[combatant.id] = combatant
        for key in reversal.added:
            del self.combatants[key]

    def field(self, name: str) -> Any:
        return self.frame[_PLACES[name]]

    def state(self) -> Encounter:
        combatants = dict(sorted(self.combatants.items()) if self._unsorted else self.combatants)
        return Encounter(combatants=combatants, **dict(zip(_PLAIN_FIELDS, self.frame, strict=True)))
