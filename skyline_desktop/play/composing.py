"""Turns what the GM has typed and selected into a command. The engine decides what comes of it."""

import re
from collections.abc import Callable
from typing import Any

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Point
from skyline_desktop.play.entry import Draft, Mode, Proposal, Selection, Suggestion, attack_text
from skyline_desktop.play.picking import LISTS, pick
from skyline_desktop.play.typed.damage import Entry, EntryError, parse_entry, parse_whole
from skyline_desktop.play.typed.timing import conditions_starting, parse_condition, parse_countdown
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, RANGE_FEET

DEFAULT_AREA_FEET = 20
_RADIUS = re.compile(r"(?<![\w+])([0-9]{1,5}) ?(?:ft\.?|feet|')(?!\w)|\b(immediate|close|short|long)\b", re.IGNORECASE)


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
    acting = chosen.state.acting
    return acting.name if acting and all(each.side != acting.side for each in chosen.targets) else None


def _entry(text: str, chosen: Selection) -> Entry:
    figures = chosen.targets[0].figures
    own = (kind for part in (figures.body, *figures.parts) for kind in (*part.multipliers, *part.accepts))
    return parse_entry(text, [kind for kind in own if kind != ALL_TYPES])


def _whole(text: str, what: str) -> int | None:
    return parse_whole(text, what) if text.strip() else None


def _say(draft: Draft) -> dict[str, Any]:
    return {"dice": draft.dice, "shares": draft.shares, "defenses": draft.defenses}


def _stat_pool(entry: Entry) -> str:
    return next((pool for pool in ("speed", "intellect") if pool in entry.flags), "might")


def _damage(draft: Draft, chosen: Selection) -> Proposal:
    if draft.attack and draft.text == attack_text(draft.attack):
        return Proposal(_hit(draft, chosen, Entry(dict(draft.attack.damage))))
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
    return center, (int(radius[1]) if radius[1] else RANGE_FEET[radius[2].lower()]) if radius else DEFAULT_AREA_FEET


def _area(draft: Draft, chosen: Selection) -> Proposal:
    text = _RADIUS.sub(" ", draft.text)
    if not text.strip():
        return Proposal(hint="Type its damage. It strikes those selected, or click its center on the map.")
    entry = _entry(text, chosen)
    if area := area_of(draft, chosen):
        if "half" in entry.flags:
            raise EntryError("Leave out “half”, and halve it in the preview for each who makes the save.")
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


def _condition(draft: Draft, chosen: Selection) -> Proposal:
    titles = conditions_starting(draft.text, chosen.state)
    if not draft.text.strip():
        return Proposal(suggestions=tuple(Suggestion(title, title) for title in titles))
    command = parse_condition(draft.text, chosen.state, chosen.names)
    if command.turn_of or command.rounds:
        return Proposal(command)
    acting = chosen.state.acting or chosen.targets[0]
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
    "emp": _emp,
    **dict.fromkeys(LISTS, pick),
    "condition": _condition,
    "initiative": _initiative,
}
