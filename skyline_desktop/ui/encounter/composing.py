"""Turns what the GM has typed and selected into a command. The engine decides what comes of it."""

import re
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from skyline_desktop.engine import commands as do
from skyline_desktop.engine.acting import choices_of
from skyline_desktop.engine.entry import Entry, EntryError, parse_entry
from skyline_desktop.engine.events import Attack
from skyline_desktop.engine.queries import is_out
from skyline_desktop.engine.state import Combatant, Encounter, Point
from skyline_desktop.engine.timing_entry import conditions_starting, parse_condition, parse_countdown
from skyline_desktop.statblocks.tidy import typed_number
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, search_key

Mode = Literal[
    "damage", "heal", "temp_hp", "area", "detach", "attach", "emp", "act", "condition", "countdown", "initiative"
]
MODE_WORDS: dict[Mode, tuple[str, str]] = {
    "damage": ("", "12, 2d8+3 fire, 8 pi + 4 li"),
    "heal": ("Repair", "8, 2d4+2, 5 + 1 wound"),
    "temp_hp": ("Temporary HP", "5, 1d4+4"),
    "area": ("Area attack", "8d6 fire 20 ft"),
    "detach": ("Detach", "Fewer wounds to take along, if you like"),
    "attach": ("Attach to", "A number or a name"),
    "emp": ("EMP", "Enter applies it"),
    "act": ("Roll", "A number or a name; adv, dis, called, +2"),
    "condition": ("Condition", "prone, stu 2, bli until end of Vala"),
    "countdown": ("Countdown", "Alarm in 2 rounds"),
    "initiative": ("Initiative", "17, or nothing to roll"),
}
"""The label and the example for each."""
DEFAULT_AREA_FEET = 20
_RADIUS = re.compile(r"(?<![\w+])([0-9]{1,5}) ?(?:ft\.?|feet|')(?!\w)", re.IGNORECASE)
_ACT_WORD = re.compile(r"(?<!\S)(adv|dis|called|anyway|[+-][0-9]{1,3})(?!\S)", re.IGNORECASE)


class Draft(NamedTuple):
    """What is being typed, and the GM's say in its preview."""

    mode: Mode = "damage"
    text: str = ""
    roll: str = ""
    attacker: str | None = None
    """None is whoever's turn it is, if that is a foe; empty is nobody."""
    attack: Attack | None = None
    """The rolled action that this damage came from."""
    center: Point | None = None
    overrule: bool = False
    dice: dict[str, int] = {}
    shares: dict[str, dict[str, do.Share]] = {}
    defenses: dict[str, tuple[int, ...]] = {}


class Suggestion(NamedTuple):
    label: str
    text: str
    """What choosing it types."""
    lost: bool = False


class Proposal(NamedTuple):
    command: do.Command | None = None
    hint: str = ""
    suggestions: tuple[Suggestion, ...] = ()


class Selection(NamedTuple):
    state: Encounter
    targets: list[Combatant]
    """The first is the one on the diagram."""
    parts: list[str]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(target.name for target in self.targets)

    @property
    def part(self) -> str | None:
        return self.parts[-1] if self.parts else None


def compose(draft: Draft, chosen: Selection) -> Proposal:
    """Raises ``SkylineError`` for text that can't be understood."""
    if draft.mode == "countdown":
        return Proposal(parse_countdown(draft.text))
    if not chosen.targets:
        return Proposal(hint="Add combatants at the foot of the turn order, or from the library.")
    return _COMPOSERS[draft.mode](draft, chosen)


def attacker_of(draft: Draft, chosen: Selection) -> str | None:
    if draft.attacker is not None:
        return draft.attacker or None
    acting = chosen.state.combatants.get(chosen.state.clock.turn or 0)
    return acting.name if acting and all(each.side != acting.side for each in chosen.targets) else None


def _entry(text: str, chosen: Selection) -> Entry:
    figures = chosen.targets[0].figures
    own = (kind for part in (figures.body, *figures.parts) for kind in (*part.multipliers, *part.accepts))
    return parse_entry(text, [kind for kind in own if kind != ALL_TYPES])


def _whole(text: str, what: str) -> int | None:
    if not text.strip():
        return None
    number = typed_number(text)
    if number is None or number.denominator != 1:
        raise EntryError(f"{what} should be a whole number.")
    return number.numerator


def _say(draft: Draft) -> dict[str, Any]:
    return {"dice": draft.dice, "shares": draft.shares, "defenses": draft.defenses}


def _stat_pool(entry: Entry) -> str:
    return next((pool for pool in ("speed", "intellect") if pool in entry.flags), "might")


def _damage(draft: Draft, chosen: Selection) -> Proposal:
    if draft.text.lstrip().startswith("+"):
        return _heal(draft._replace(text=draft.text.lstrip()[1:]), chosen)
    return Proposal(_hit(draft, chosen, _entry(draft.text, chosen))) if draft.text.strip() else Proposal()


def _hit(draft: Draft, chosen: Selection, entry: Entry, *, area: bool = False) -> do.Hit:
    attack, typed_roll = draft.attack, _whole(draft.roll, "The attack roll")
    halved: dict[str, do.Share] = dict.fromkeys(chosen.names, "half") if "half" in entry.flags else {}
    return do.Hit(
        chosen.names,
        entry.damage,
        part=None if area else chosen.part,
        roll=None if area else entry.roll if typed_roll is None else typed_roll,
        attacker=attacker_of(draft, chosen),
        armor_piercing="ap" in entry.flags or bool(attack and attack.armor_piercing),
        ignores_armor=bool(attack and attack.ignores_armor),
        critical="crit" in entry.flags or bool(attack and attack.critical),
        overrule=draft.overrule,
        area=area,
        stat_pool=_stat_pool(entry),
        **_say(draft._replace(shares=draft.shares | {"": halved | draft.shares.get("", {})})),
    )


def area_of(draft: Draft, chosen: Selection) -> tuple[Point, int] | None:
    """Where an area attack lies on the map: where it was clicked or, given a radius, on the selected combatant."""
    radius = _RADIUS.search(draft.text)
    center = draft.center or (chosen.targets[0].at if radius and chosen.targets else None)
    if draft.mode != "area" or center is None:
        return None
    return center, int(radius[1]) if radius else DEFAULT_AREA_FEET


def _area(draft: Draft, chosen: Selection) -> Proposal:
    text = _RADIUS.sub(" ", draft.text)
    if not text.strip():
        return Proposal(hint="Type its damage. It strikes those selected, or click its center on the map.")
    entry = _entry(text, chosen)
    if area := area_of(draft, chosen):
        return Proposal(do.Blast(*area, entry.damage, "ap" in entry.flags, **_say(draft)))
    return Proposal(_hit(draft, chosen, entry, area=True))


def _heal(draft: Draft, chosen: Selection) -> Proposal:
    if not draft.text.strip():
        return Proposal(hint="Type how much is regained.")
    entry = _entry(draft.text, chosen)
    return Proposal(do.Repair(chosen.names, entry.amount, chosen.part, entry.wounds, _stat_pool(entry)))


def _temp_hp(draft: Draft, chosen: Selection) -> Proposal:
    return Proposal(do.TempHp(chosen.names, _entry(draft.text, chosen).amount))


def _detach(draft: Draft, chosen: Selection) -> Proposal:
    if not chosen.parts:
        return Proposal(hint="Select the modules on the diagram. Ctrl-click, or Shift and a letter, adds one more.")
    return Proposal(do.Detach(chosen.names[0], tuple(chosen.parts), wounds=_whole(draft.text, "The number of wounds")))


def _emp(draft: Draft, chosen: Selection) -> Proposal:
    return Proposal(do.Emp(chosen.names[0], dice=draft.dice))


def _picked(text: str, titles: list[str]) -> list[int]:
    """Positions of the titles that a number or some letters pick out, the likeliest first."""
    typed = search_key(text.strip())
    if typed.isascii() and typed.isdigit():
        return [position for position in range(len(titles)) if str(position + 1) == typed]
    found = [position for position, title in enumerate(titles) if typed in search_key(title)]
    return sorted(found, key=lambda position: not search_key(titles[position]).startswith(typed))


def _attach(draft: Draft, chosen: Selection) -> Proposal:
    own = chosen.targets[0]
    others = [
        each.name
        for each in chosen.state.combatants.values()
        if each.figures.kind == "flexbot" and each is not own and not is_out(each)
    ]
    picked = _picked(draft.text, others)
    if not picked:
        return Proposal(hint="There is no such working flexbot to attach to.")
    more = tuple(Suggestion(f"{position + 1}  {others[position]}", str(position + 1)) for position in picked[1:])
    return Proposal(do.Attach(others[picked[0]], own.name), suggestions=more)


def _act(draft: Draft, chosen: Selection) -> Proposal:
    actor = chosen.targets[0]
    choices = [each for each in choices_of(actor) if each.figures.kind != "trait" or each.uses_left is not None]
    words = [word.lower() for word in _ACT_WORD.findall(draft.text)]
    wanted = _ACT_WORD.sub(" ", draft.text)
    picked = _picked(wanted, [each.title for each in choices])
    if not wanted.strip():
        picked.sort(key=lambda at: (bool(choices[at].lost or choices[at].spent), not choices[at].figures.damage))
    if not picked:
        return Proposal(
            hint=f"{actor.name} has no such action." if choices else f"{actor.name} has no actions to roll."
        )
    listed = tuple(
        Suggestion(
            f"{at + 1}  {choices[at].title}" + f" ({why})" * bool(why), " ".join((str(at + 1), *words)), bool(why)
        )
        for at in picked
        for why in [choices[at].lost or choices[at].spent]
    )
    command = do.Act(
        actor.name,
        choices[picked[0]].title,
        edge="advantage" if "adv" in words else "disadvantage" if "dis" in words else None,
        modifier=sum(int(word) for word in words if word[0] in "+-"),
        called_shot="called" in words,
        overrule="anyway" in words,
    )
    return Proposal(command, f"Enter rolls {command.action}.", listed)


def _condition(draft: Draft, chosen: Selection) -> Proposal:
    titles = conditions_starting(draft.text, chosen.state)
    if not draft.text.strip():
        return Proposal(suggestions=tuple(Suggestion(title, title) for title in titles))
    command = parse_condition(draft.text, chosen.state, chosen.names)
    if command.turn_of or command.rounds:
        return Proposal(command)
    acting = chosen.state.combatants.get(chosen.state.clock.turn or 0, chosen.targets[0])
    lasting = [
        f"until {edge}{name}'s turn"
        for name in dict.fromkeys((acting.name, chosen.names[0]))
        for edge in ("", "the end of ")
    ]
    texts = [*(f"{command.title} {each}" for each in (*lasting, "for 1 round", "for 10 rounds")), *titles[1:]]
    return Proposal(command, suggestions=tuple(Suggestion(text, text) for text in texts))


def _initiative(draft: Draft, chosen: Selection) -> Proposal:
    value = _whole(draft.text, "Initiative")
    return Proposal(do.Initiative(chosen.names, value, together=True), "Enter rolls it." if value is None else "")


_COMPOSERS: dict[Mode, Callable[[Draft, Selection], Proposal]] = {
    "damage": _damage,
    "heal": _heal,
    "temp_hp": _temp_hp,
    "area": _area,
    "detach": _detach,
    "attach": _attach,
    "emp": _emp,
    "act": _act,
    "condition": _condition,
    "initiative": _initiative,
}
