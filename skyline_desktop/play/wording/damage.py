"""Damage, explosions and repair in words."""

from skyline_desktop.engine.model.events import Aftermath, DamageTaken, Explosion, Healed, PartChanged, Strike, Term
from skyline_desktop.errors import counted, listing
from skyline_desktop.play.wording.speaker import Speaker
from skyline_desktop.statblocks.figures.abilities import SaveFigures
from skyline_desktop.statblocks.figures.base import ONE
from skyline_desktop.statblocks.vocabulary import UNTYPED, multiplier_word


def damage_line(event: DamageTaken, speaker: Speaker) -> str:
    name = speaker.name(event.target)
    if event.share == "none":
        return f"{name}: untouched."
    change = f" ({event.before} → {event.after})" if event.before != event.after else ""
    halved = ", halved" if event.share == "half" else ""
    return " ".join((f"{name}{halved}: {strikes_text(event, speaker)}{change}.", *damage_notes(event, speaker)))


def damage_notes(event: DamageTaken, speaker: Speaker) -> list[str]:
    """All that followed, as sentences."""
    name, notes = speaker.name(event.target), []
    if event.body_spared:
        notes.append("Body spared.")
    if event.parts_total:
        notes.append(
            f"The pool loses the greater of its components' {event.parts_total} and the Body's {event.body_total}."
        )
    if event.absorbed:
        notes.append(f"Temporary HP takes {event.absorbed}.")
    notes += [f"{pool.capitalize()} {before} → {after}." for pool, before, after in event.pools]
    if event.shared:
        notes.append(f"Shared as {', '.join(map(str, event.shared))}.")
    for module, net, threshold, wounds in event.wounds:
        where = f"{module}: " if module else ""
        notes.append(f"{where}{net} against WT {threshold}: {counted(wounds, 'wound')}.")
    if event.maximum:
        left_over = event.total - event.absorbed - event.before
        notes.append(f"{name} is killed outright: {left_over} left over, against a maximum of {event.maximum}.")
    elif event.outright:
        notes.append(f"{name} is killed outright.")
    elif event.death_failures >= 3:
        notes.append(f"{name} dies.")
    else:
        notes += aftermath_notes(event.aftermath, name)
        if event.death_failures:
            notes.append(f"Death save failures: {event.death_failures}.")
    return [*notes, *event.remarks]


def aftermath_notes(aftermath: Aftermath, name: str) -> list[str]:
    notes = []
    if aftermath.lost:
        notes.append(f"{listing(aftermath.lost)} {'is' if len(aftermath.lost) == 1 else 'are'} lost.")
    if aftermath.regained:
        notes.append(f"Back in use: {listing(aftermath.regained)}.")
    for title, status in aftermath.modules:
        notes.append(f"{title} works again." if status == "functional" else f"{title} is {status}.")
    if aftermath.status:
        notes.append(f"{name} is {aftermath.status}.")
    if aftermath.heirs:
        notes.append(f"{listing(aftermath.heirs, 'or')} can take control.")
    return notes


def strikes_text(event: DamageTaken, speaker: Speaker) -> str:
    if len(event.strikes) == 1 and event.strikes[0].part == "Body" and speaker.is_all_one(event.target):
        return _strike_sums(event.strikes[0], speaker)
    return "; ".join(f"{strike.part} {_strike_sums(strike, speaker)}" for strike in event.strikes)


def _strike_sums(strike: Strike, speaker: Speaker) -> str:
    total = sum(term.result for term in strike.terms)
    said = ", ".join(_term(term, speaker) for term in strike.terms)
    if len(strike.terms) > 1:
        said += f", {total} in all"
    if strike.dealt < total:
        said += f", capped at {strike.dealt}"
    return said + (", destroyed" if strike.destroyed else "")


def _term(term: Term, speaker: Speaker) -> str:
    said = amount_text(term.amount, term.type, speaker)
    if term.refused:
        return f"{said} does nothing"
    factors = [each for each in (term.multiplier, *term.then) if each != ONE]
    if not (term.armor or factors):
        return said if term.result == term.amount else f"{said}, of which {term.result} tells"
    if term.armor:
        said = f"({said} − {term.armor} armor)" if factors else f"{said} − {term.armor} armor"
    return " × ".join((said, *(multiplier_word(*each) for each in factors))) + f" = {term.result}"


def amount_text(amount: int | str, damage_type: str, speaker: Speaker) -> str:
    return str(amount) if damage_type == UNTYPED else f"{amount} {speaker.game.type_word(damage_type)}"


def save_text(save: SaveFigures, speaker: Speaker) -> str:
    return f"{speaker.game.save_text(save)} {'for half' if save.half else 'to avoid it'}"


def explosion_heading(event: Explosion, speaker: Speaker) -> str:
    game = speaker.game
    whose = speaker.whose(event.source, "" if event.part == "Body" else event.part)
    said = f"{whose} explodes, {game.type_word(event.type)}, {game.distance(event.range_feet)}"
    return f"{said}, {save_text(event.save, speaker)}" if event.save else said


def explosion_line(event: Explosion, speaker: Speaker) -> str:
    total = event.dice if event.dice == str(event.total) else f"{event.dice} = {event.total}"
    return f"{explosion_heading(event, speaker)}: {total}."


def healed_line(event: Healed, speaker: Speaker) -> str:
    name, whose, change = speaker.name(event.target), speaker.whose(event.target, event.part), _change(event)
    if event.measure == "temp_hp":
        return f"{name} has {event.after} temporary HP."
    if event.measure == "pool":
        said = [f"{name} recovers: {event.part.capitalize()} {change}."]
        if event.aftermath.status == "active":
            return f"{said[0]} {name} is hale."
    elif event.measure == "damage":
        said = [f"{whose} loses {event.amount} damage and {counted(event.wounds, 'wound')} (damage {change})."]
    elif event.part and not event.before:
        said = [f"{whose} regains {event.amount} (it stays down until its Body is repaired)."]
    else:
        said = [f"{whose} regains {event.amount} ({change})."]
    if event.hours is not None:
        said.append(f"By hand that takes {counted(event.hours, 'hour')}.")
    if event.stays_destroyed:
        said.append("What was destroyed stays destroyed.")
    return " ".join(said + aftermath_notes(event.aftermath, name))


def part_line(event: PartChanged, speaker: Speaker) -> str:
    verbs = {
        "torn": "is torn off",
        "torn_whole": "is torn off, undamaged",
        "restored": "is whole again",
        "used_up": "is used up",
        "given": f"goes to {speaker.name(event.receiver)}",
    }
    said = [f"{speaker.whose(event.target, event.part)} {verbs[event.change]}."]
    if event.cost:
        said.append(f"That costs {event.cost} ({_change(event)}).")
    return " ".join(said + aftermath_notes(event.aftermath, speaker.name(event.target)))


def _change(event: Healed | PartChanged) -> str:
    return f"{event.before} → {event.after}"
