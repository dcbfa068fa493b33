"""Attacks and saves in words. Each game has its own way to say a roll, in ``_IDIOMS``."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled
from skyline_desktop.errors import counted
from skyline_desktop.play.wording.cypher import own_level_text
from skyline_desktop.play.wording.speaker import Speaker
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP, System, capitalized, signed


class _Idiom(NamedTuple):
    attack: Callable[[AttackRolled], str]
    save: Callable[[SaveRolled], str]
    reason: Callable[[Reason], str]
    off_its_part: str = "a near miss, which strikes the Body"
    critical: str = ""
    """What a critical does to the damage, where its dice don't show that."""
    points: str = "damage"
    """What an attack's extra points are, but for those of Effort."""
    opposing_reason: Callable[[Reason], str] | None = None
    """For one that belongs to the side that doesn't roll, if that is said in another way."""


def attack_line(event: AttackRolled, speaker: Speaker) -> str:
    whom = speaker.whose(event.target, event.part)
    reasons = _bracketed("; ".join(filter(None, _both_sides_reasons(event))))
    if not event.dice_keys and not event.defends and event.defense_roll is None and event.total is not None:
        against = "" if event.against is None else f", {game_of(event.system).defense_word} {event.against}"
        return f"{event.total} against {whom}{against}{reasons}: {verdict_text(event)}."
    said = f"{attack_roll_text(event)}{reasons}"
    if event.target is not None:
        return f"Attack on {whom}: {said}: {verdict_text(event)}."
    is_decided = event.critical or event.superior or event.verdict != "hit"
    return f"{capitalized(said)}" + (f": {verdict_text(event)}." if is_decided else ".")


def attack_roll_text(event: AttackRolled) -> str:
    """The dice and the sums, without who or the verdict."""
    return _IDIOMS[event.system].attack(event)


def _both_sides_reasons(event: AttackRolled) -> tuple[str, str]:
    """The attacker's, and the target's."""
    return (
        reasons_text(event.reasons, event.system, opposing=bool(event.defends)),
        reasons_text(event.defense_reasons, event.system, opposing=not event.defends),
    )


def attack_notes(event: AttackRolled) -> list[str]:
    """Sentences on why its rolls and its damage are not the plain ones. An opposed test keeps the sides apart."""
    attackers, targets = _both_sides_reasons(event)
    if targets and event.defense_key:
        notes = [capitalized(attackers), f"Defense ({targets})"]
    else:
        notes = [capitalized(", ".join(filter(None, (attackers, targets))))]
    if event.lands:
        notes += [
            _extra_damage(event),
            "Halved for the attacker's size" if event.halved else "",
            _IDIOMS[event.system].critical if event.critical else "",
        ]
    return [f"{note}." for note in notes if note]


def _extra_damage(event: AttackRolled) -> str:
    others = event.extra_points - event.effort_points
    points = {"damage from Effort": event.effort_points, _IDIOMS[event.system].points: others}
    return " and ".join(f"{signed(amount)} {what}" for what, amount in points.items() if amount)


def verdict_text(event: AttackRolled) -> str:
    strength = "critical " if event.critical else ("", "superior ", "twice superior ")[event.superior]
    words = {
        "hit": f"a {strength}hit",
        "body": _IDIOMS[event.system].off_its_part,
        "miss": "a miss",
        "half": "dodged, for half",
    }
    said = words[event.verdict]
    if event.lands and event.extra_points:
        said += f", for {_extra_damage(event)}"
    return said + (", overruled" if event.overruled else "")


def save_subject(event: SaveRolled) -> str:
    """What was rolled, and what for."""
    game = game_of(event.system)
    what = f"{game.ability_word(event.ability)} {'check' if event.is_check else game.save_word}"
    if event.about:
        what = f"{what} ({event.about})" if event.ability else event.about
    return what


def save_line(event: SaveRolled, speaker: Speaker) -> str:
    what = save_subject(event)
    reasons = _bracketed(reasons_text(event.reasons, event.system))
    said = f"{speaker.name(event.target)}, {what}: {save_roll_text(event)}{reasons}"
    if event.passed is None:
        return f"{said}."
    if event.rescued_by:
        return f"{said}, a success by {event.rescued_by}."
    return f"{said}, {'a success' if event.passed else 'a failure'}{', overruled' if event.overruled else ''}."


def save_roll_text(event: SaveRolled) -> str:
    return "no roll" if event.total is None else _IDIOMS[event.system].save(event)


def reasons_text(reasons: tuple[Reason, ...], system: System, *, opposing: bool = False) -> str:
    """What one cause does is said together, as in “unconscious: advantage and a hit is critical”."""
    said: list[str] = []
    reasons, idiom = _summed(reasons), _IDIOMS[system]
    word = (opposing and idiom.opposing_reason) or idiom.reason
    for last, reason in zip((None, *reasons), reasons, strict=False):
        title = f"behind the {reason.title}" if reason.kind == "cover" else reason.title
        effect = word(reason)
        if last and title and last.title == reason.title and last.kind != reason.kind:
            said[-1] += f" and {effect}"
        else:
            said.append(f"{title}: {effect}" if title else effect)
    return ", ".join(said)


def _summed(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """One cause may bear on a roll twice, as on all tests and on physical ones."""
    summed: list[Reason] = []
    for reason in reasons:
        last = summed[-1] if summed else None
        if last and reason.title and last.title == reason.title and last.kind == reason.kind == "bonus":
            summed[-1] = replace(last, amount=last.amount + reason.amount)
        else:
            summed.append(reason)
    return tuple(summed)


def _bracketed(text: str) -> str:
    return f" ({text})" if text else ""


def _d20_sum(event: AttackRolled | SaveRolled) -> str:
    if not event.faces:
        return str(event.total)
    natural = (event.total or 0) - event.bonus
    both = f" (rolled {event.faces[0]} and {event.faces[1]})" if len(event.faces) > 1 else ""
    return f"d20 {natural}{both}" + (f" {signed(event.bonus)} = {event.total}" if event.bonus else "")


def _dnd5e_attack(event: AttackRolled) -> str:
    return _d20_sum(event) + (" to hit" if event.against is None else f" against AC {event.against}")


def _dnd5e_save(event: SaveRolled) -> str:
    return _d20_sum(event) + ("" if event.against is None else f" against DC {event.against}")


def _dnd5e_reason(reason: Reason) -> str:
    words = {"critical": "a hit is critical", "fails": "it fails"}
    return signed(reason.amount) if reason.kind in ("bonus", "cover") else words.get(reason.kind, reason.kind)


def _cypher_attack(event: AttackRolled) -> str:
    if event.total is None and not event.defends:
        return "no roll"
    roll = f"{event.defends.capitalize()} defense" if event.defends else "d20"
    if event.total is not None:
        roll += f" {event.total}"
    return roll + ("" if event.against is None else f" against {event.against}")


def _cypher_save(event: SaveRolled) -> str:
    if event.against is None:
        return f"d20 {event.total}"
    if event.dice_keys:
        return f"d20 {event.total} against {event.against}"
    return f"{event.total} {own_level_text(event.against)}"


def _cypher_reason(reason: Reason, sign: int = 1) -> str:
    """As steps on the player's roll."""
    if reason.kind == "fails":
        return "no defense"
    steps = {"advantage": 1, "disadvantage": -1}.get(reason.kind, round(reason.amount / CYPHER_STEP))
    return f"{'eased' if sign * steps > 0 else 'hindered'} {counted(abs(steps), 'step')}"


def _ep2_attack(event: AttackRolled) -> str:
    if event.total is None:
        return "a swarm needs no roll"
    said = _d100(event)
    if event.against is not None:
        said += f" against {event.skill.title()} {event.against}"
    if event.defense_roll is not None:
        said += f", defense {event.defense_roll:02} against {event.defense_against}"
    return said


def _ep2_save(event: SaveRolled) -> str:
    if event.against is None:
        return f"d100 {event.total:02}. There is no rating on record, so the GM decides"
    return f"{_d100(event)} against {event.against}"


def _d100(event: AttackRolled | SaveRolled) -> str:
    if event.faces and event.faces[0] != event.total:
        return f"d100 {event.faces[0]:02} flipped to {event.total:02}"
    return f"d100 {event.total:02}"


def _ep2_reason(reason: Reason) -> str:
    return {"advantage": "+10", "disadvantage": "-10", "fails": "it fails"}.get(reason.kind, signed(reason.amount))


_IDIOMS: dict[System, _Idiom] = {
    "5e": _Idiom(_dnd5e_attack, _dnd5e_save, _dnd5e_reason),
    "cypher": _Idiom(_cypher_attack, _cypher_save, _cypher_reason, opposing_reason=partial(_cypher_reason, sign=-1)),
    "ep2": _Idiom(
        _ep2_attack,
        _ep2_save,
        _ep2_reason,
        "a hit on the morph and not the module",
        "Doubled for the critical",
        "damage at that distance from the center",
    ),
}
