"""Events in words, with their arithmetic."""

from collections import Counter
from collections.abc import Iterable

from skyline_desktop.engine.events import Area, Attack, Defense, Landing, Note, Restricted
from skyline_desktop.engine.model.events import Event, Explosion, Rolled, Salvage, Strike, Term
from skyline_desktop.errors import counted
from skyline_desktop.statblocks.figures.base import ONE
from skyline_desktop.statblocks.vocabulary import ABILITIES, UNTYPED, System, multiplier_word, range_word, type_word


def lines(events: Iterable[Event], system: System = "5e") -> list[str]:
    """The log's lines for one step. A defense that was offered and not taken did not happen."""
    return [line(event, system) for event in events if not isinstance(event, Defense) or event.applied]


def line(event: Event, system: System) -> str:
    match event:
        case Note() | Restricted():
            return event.text
        case Landing():
            return _landing(event, system)
        case Explosion():
            total = event.dice if event.dice == str(event.total) else f"{event.dice} = {event.total}"
            return f"{explosion_heading(event, system)}: {total}."
        case Area():
            return f"Area attack, {range_word(event.range_feet, system)} around ({event.at[0]}, {event.at[1]})."
        case Rolled():
            return f"{event.label}: {event.dice} = {event.total}."
        case Defense():
            return f"{event.name}: {event.label}."
        case Attack():
            return f"{event.name}, {event.action}" + (f": {event.text}." if event.text else ".")
        case Salvage():
            found = [f"{quantity} × {title}" for title, quantity in event.items.items()] + [f"{event.xp:,} XP"] * bool(
                event.xp
            )
            return f"{event.name}: {', '.join(found) or 'nothing'}."


def explosion_heading(event: Explosion, system: System) -> str:
    whose = event.name if event.part == "Body" else f"{event.name}'s {event.part}"
    said = f"{whose} explodes, {type_word(event.type, system)}, {range_word(event.range_feet, system)}"
    if save := event.save:
        said += f", DC {save.dc} {ABILITIES.get(save.ability, save.ability)} save for {'half' if save.half else 'none'}"
    return said


def _landing(event: Landing, system: System) -> str:
    if event.share == "none":
        return f"{event.name}: untouched."
    strikes = "; ".join(strike_text(strike, system) for strike in event.strikes)
    change = f" ({event.before} → {event.after})" if event.before != event.after else ""
    halved = ", halved" if event.share == "half" else ""
    return " ".join((f"{event.name}{halved}: {strikes}{change}.", *event.notes))


def strike_text(strike: Strike, system: System) -> str:
    total = sum(term.result for term in strike.terms)
    said = f"{strike.part} " + ", ".join(_term(term, system) for term in strike.terms)
    if len(strike.terms) > 1:
        said += f", {total} in all"
    if strike.dealt < total:
        said += f", capped at {strike.dealt}"
    return said + (", destroyed" if strike.destroyed else "")


def _term(term: Term, system: System) -> str:
    said = str(term.amount) if term.type == UNTYPED else f"{term.amount} {type_word(term.type, system)}"
    if term.refused:
        return f"{said} does nothing"
    if term.armor:
        said = f"{said} − {term.armor} armor" if term.multiplier == ONE else f"({said} − {term.armor} armor)"
    if term.multiplier != ONE:
        said += f" × {multiplier_word(*term.multiplier)}"
    return said if not term.armor and term.multiplier == ONE else f"{said} = {term.result}"


def haul(events: Iterable[Event]) -> list[str]:
    """All that was salvaged, added up, as a list to copy."""
    items: Counter[str] = Counter()
    sources = xp = 0
    for event in events:
        if isinstance(event, Salvage):
            items.update(event.items)
            sources, xp = sources + 1, xp + event.xp
    if not sources:
        return []
    found = [f"{quantity} × {title}" for title, quantity in sorted(items.items())] or ["Nothing to salvage"]
    return found + [f"{xp:,} XP from {counted(sources, 'foe')}"] * bool(xp)
