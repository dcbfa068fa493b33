"""Events in the words that the players may hear.

Only the kinds of event that are listed here are told, from their facts. Labels and remarks are prose that may name
anything, so they are never used.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.public import is_seen, is_theirs, knows_part, public_name, vague_health
from skyline_desktop.engine.queries import health, is_able, is_out, part_titles, status
from skyline_desktop.errors import counted, listing

_VERDICTS = {"hit": "a hit", "body": "a hit", "miss": "a miss", "half": "a glancing hit"}


class Witness:
    """What the players saw of one step. ``unseen`` were hidden then, as an amendment has since made out."""

    def __init__(self, before: Encounter, after: Encounter, unseen: Container[int] = ()) -> None:
        self._before, self._after, self._unseen = before, after, unseen
        self._game = game_of(after.system)

    def lines(self, events: Iterable[facts.Event]) -> list[str]:
        """How an enemy stands after the step is said once, with the last blow that it takes in it."""
        events = list(events)
        blows = (each for each in events if isinstance(each, facts.DamageTaken) and each.share != "none")
        last = {each.target: each for each in blows}
        return [said for event in events if (said := self._line(event, last))]

    def worst_first(self, events: Sequence[facts.Event]) -> list[facts.Event]:
        """After the action that opens the step: the party's deaths, its falls, other blows, and last conditions."""
        opening = 1 if events and isinstance(events[0], facts.ActionUsed) else 0
        return [*events[:opening], *sorted(events[opening:], key=self._mildness)]

    def _mildness(self, event: facts.Event) -> int:
        if isinstance(event, facts.AttackRolled | facts.DamageTaken | facts.DeathSaves):
            victim = self._seen(event.target)
            if victim and is_theirs(victim) and not is_able(victim):
                return 0 if is_out(victim) else 1
        return 3 if isinstance(event, facts.EffectChanged) else 2

    def _was_dead(self, combatant: Combatant) -> bool:
        return status(self._before.combatants.get(combatant.id, combatant)) == "dead"

    def _now(self, enemy: Combatant) -> str:
        """How it stands after the step, and whether that is news."""
        word, before = vague_health(enemy)[0], self._before.combatants.get(enemy.id)
        return f"Still {word}." if before and vague_health(before)[0] == word else f"Now {word}."

    def _seen(self, key: int | None) -> Combatant | None:
        combatant = self._after.combatants.get(key or 0) or self._before.combatants.get(key or 0)
        if combatant and key not in self._unseen and is_seen(combatant, self._after.clock):
            return combatant
        return None

    def _line(self, event: facts.Event, last_blows: Mapping[int, facts.DamageTaken]) -> str:
        match event:
            case facts.ActionUsed() if user := self._seen(event.user):
                return _action(event, user)
            case facts.AttackRolled() if (attacker := self._seen(event.attacker)) and (hit := self._seen(event.target)):
                verdict = "a critical hit" if event.critical and event.lands else _VERDICTS[event.verdict]
                return f"{public_name(attacker)} attacks {public_name(hit)}: {verdict}."
            case facts.AttackRolled() if not event.lands and (target := self._seen(event.target)):
                return f"An attack misses {public_name(target)}." if event.attacker is None else ""
            case facts.SaveRolled() if event.passed is not None and (target := self._seen(event.target)):
                # A check may be one that the GM rolls in secret.
                if event.is_check or not event.ability:
                    return ""
                what = f"{self._game.ability_word(event.ability)} {self._game.save_word}"
                return f"{public_name(target)} {'makes' if event.passed else 'fails'} the {what}."
            case facts.DamageTaken() if event.share != "none" and (target := self._seen(event.target)):
                if is_theirs(target):
                    return "" if self._was_dead(target) else _own_damage(event, target)
                is_last = event is last_blows[event.target]
                return (
                    f"{_damage(event, target)} {self._now(target)}"
                    if is_last and health(target)
                    else _damage(event, target)
                )
            case facts.Explosion() if source := self._seen(event.source):
                if event.part in part_titles(source):
                    return f"{_part_of(source, event.part)} explodes."
                return f"{public_name(source)} explodes."
            case facts.Healed() if target := self._seen(event.target):
                if is_theirs(target):
                    return _own_healing(event, target)
                return "" if event.measure == "temp_hp" else f"{public_name(target)} recovers. {self._now(target)}"
            case facts.PartChanged() if target := self._seen(event.target):
                return self._part_changed(event, target)
            case facts.EffectChanged() if event.change != "immune" and (target := self._seen(event.target)):
                verb = "is" if event.change == "gained" else "is no longer"
                return f"{public_name(target)} {verb} {event.effect.title}."
            case facts.Pushed() if not event.resisted and (target := self._seen(event.target)):
                moved = "pushed" if event.feet > 0 else "pulled"
                return f"{public_name(target)} is {moved} {self._game.length(abs(event.feet))}."
            case facts.Arrived() if not event.round and (newcomer := self._seen(event.combatant)):
                return f"{public_name(newcomer)} arrives."
            case facts.DeathSaves() if (target := self._seen(event.target)) and is_theirs(target):
                if event.status == "active":
                    return f"{public_name(target)} is up again."
                tally = f"Successes: {event.successes}, failures: {event.failures}."
                return f"{public_name(target)} is {event.status}. {tally}"
            case facts.Reconfigured() if (morph := self._seen(event.morph)) and (other := self._seen(event.other)):
                return f"{public_name(other)} {'joins' if event.joined else 'splits from'} {public_name(morph)}."
            case facts.ControlTaken() if (morph := self._seen(event.morph)) and is_theirs(morph):
                return f"{event.ego} takes control of {public_name(morph)}."
            case facts.Salvage() if (event.items or event.xp) and (source := self._seen(event.source)):
                return f"From {public_name(source)}: {_haul(event.items, event.xp)}."
        return ""

    def _part_changed(self, event: facts.PartChanged, target: Combatant) -> str:
        part = _part_of(target, event.part)
        if event.change in ("torn", "torn_whole"):
            return f"{part} is torn off."
        if event.change == "given" and (receiver := self._seen(event.receiver)):
            return f"{part} goes to {public_name(receiver)}."
        return ""


def _part_of(combatant: Combatant, title: str) -> str:
    name = public_name(combatant)
    return f"{name}'s {title}" if knows_part(combatant, title) else f"A part of {name}"


def _action(event: facts.ActionUsed, user: Combatant) -> str:
    """An enemy's traits are its inner workings, and only what comes of them shows."""
    name = public_name(user)
    if event.how == "triggered" and not is_theirs(user):
        return ""
    if event.how in ("landed", "zone"):
        return f"{name}'s {event.action} strikes."
    return f"{name} uses {event.action}."


def _own_damage(event: facts.DamageTaken, target: Combatant) -> str:
    changes = [f"{pool.capitalize()} {before} → {after}" for pool, before, after in event.pools]
    if not changes and event.before != event.after:
        changes = [f"{event.before} → {event.after}"]
    said = f"{public_name(target)} takes {event.total}"
    if changes:
        said += f" ({', '.join(changes)})"
    return f"{said}, and is {event.aftermath.status}." if event.aftermath.status else f"{said}."


def _force(strikes: Sequence[facts.Strike]) -> int:
    """Not what a blow dealt: that is capped at what a part had left, and so would tell.

    One that strikes several parts has another multiplier on each, and is told as it was rolled.
    """
    if len(strikes) == 1:
        return sum(term.result for term in strikes[0].terms)
    return max((sum(term.amount for term in strike.terms) for strike in strikes), default=0)


def _damage(event: facts.DamageTaken, target: Combatant) -> str:
    name = public_name(target)
    struck = [strike.part for strike in event.strikes if knows_part(target, strike.part)]
    said = f"{name} is hit for {_force(event.strikes)}"
    if struck:
        said += f" on its {listing(struck)}"
    broken = [strike.part for strike in event.strikes if strike.destroyed and strike.part in part_titles(target)]
    lost = [f"its {title}" for title in broken if title in struck]
    if unknown := len(broken) - len(lost):
        lost.append("a part" if unknown == 1 else counted(unknown, "part"))
    if lost:
        said += f" and loses {listing(lost)}"
    return f"{said}."


def _own_healing(event: facts.Healed, target: Combatant) -> str:
    name = public_name(target)
    if event.measure == "temp_hp":
        return f"{name} has {event.after} temporary HP."
    return f"{name} recovers {event.amount}."


def _haul(items: Mapping[str, int], xp: int) -> str:
    found = [f"{quantity} × {title}" for title, quantity in items.items()]
    return ", ".join([*found, f"{xp:,} XP"] if xp else found)
