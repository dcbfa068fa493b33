"""What can be read off any combatant. Displays ask here and work nothing out themselves."""

from string import ascii_uppercase

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.base import OUT_OF_THE_FIGHT, Health, PartNoun
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.geometry import SPACE_FEET, feet_apart
from skyline_desktop.engine.model.state import BODY, Clock, Combatant, Encounter, has_arrived, has_effect
from skyline_desktop.errors import listing

BODY_KEY = "B"
NEXT_TURN_KEY = "N"


def health(combatant: Combatant) -> Health | None:
    return body_of(combatant).health(combatant)


def status(combatant: Combatant) -> str:
    """``active`` or ``down``; a flexbot's five; the Cypher damage track; ``dying``, ``stable`` or ``dead``."""
    return body_of(combatant).status(combatant)


def is_out(combatant: Combatant) -> bool:
    return body_of(combatant).status(combatant) in OUT_OF_THE_FIGHT


def is_able(combatant: Combatant) -> bool:
    """Whether its health lets it act."""
    return body_of(combatant).status(combatant) in ("active", "impaired")


def is_knocked_out(combatant: Combatant, clock: Clock) -> bool:
    """By a condition, whatever its health."""
    return bool(combatant.effects) and any(has_effect(combatant, each, clock) for each in ("unconscious", "offline"))


def is_on_its_feet(combatant: Combatant, clock: Clock) -> bool:
    return is_able(combatant) and not is_knocked_out(combatant, clock)


def is_remains(combatant: Combatant) -> bool:
    """Dead, with no components that could still be harmed. Areas and explosions pass over it."""
    if combatant.hp or combatant.parts:
        return False
    now = status(combatant)
    return now in ("dead", "destroyed") or (now == "down" and not combatant.modules)


def takes_turns(combatant: Combatant, clock: Clock) -> bool:
    """Players keep their turns while down, to make their saves."""
    out = ("dead", "destroyed") if combatant.template.figures.player else OUT_OF_THE_FIGHT
    if body_of(combatant).status(combatant) in out:
        return False
    return not combatant.arrives or has_arrived(combatant, clock)


def initiative_of(combatant: Combatant) -> int | None:
    if combatant.initiative is None:
        return None
    return combatant.initiative - body_of(combatant).initiative_penalty(combatant)


def space_of(combatant: Combatant) -> int:
    """The side of the square that it fills, in feet."""
    return SPACE_FEET[body_of(combatant).size(combatant)]


def distance(one: Combatant, other: Combatant) -> int | None:
    """Between the nearest squares of the two, if both are on the map. 5 is next to each other."""
    if one.at is None or other.at is None:
        return None
    return feet_apart(one.at, space_of(one), other.at, space_of(other))


def part_noun(combatant: Combatant) -> PartNoun | None:
    return body_of(combatant).part_noun(combatant)


def part_titles(combatant: Combatant) -> list[str]:
    """Its components or modules."""
    return body_of(combatant).part_titles(combatant)


def part_id(combatant: Combatant, position: int) -> str:
    return combatant.figures.body.id if position == BODY else body_of(combatant).part_ids(combatant)[position]


def part_state(combatant: Combatant, wanted_id: str) -> str:
    """``intact``, ``damaged``, ``destroyed`` or ``torn``. A part that it does not have counts as destroyed."""
    body = body_of(combatant)
    position = body.position_of(combatant, wanted_id)
    return "destroyed" if position is None else body.part_status(combatant, position)


def has_part(combatant: Combatant, wanted_id: str) -> bool:
    return part_state(combatant, wanted_id) in ("intact", "damaged")


def part_title(combatant: Combatant, wanted_id: str) -> str:
    position = body_of(combatant).position_of(combatant, wanted_id)
    if position is None:
        return wanted_id
    return combatant.figures.body.title if position == BODY else part_titles(combatant)[position]


def part_position(combatant: Combatant, title: str | None) -> int | None:
    """By title or id; ``BODY`` for no title or the Body's; None if it has no such part."""
    if title is None:
        return BODY
    wanted = name_key(title)
    for names in (part_titles(combatant), body_of(combatant).part_ids(combatant)):
        for position, name in enumerate(names):
            if name and name_key(name) == wanted:
                return position
    return BODY if wanted in ("body", combatant.figures.body.title.casefold()) else None


def find_part(combatant: Combatant, title: str | None) -> int:
    position = part_position(combatant, title)
    if position is None:
        known = listing(part_titles(combatant))
        raise Refusal(f"{combatant.name} has no part called “{title}”." + (f" It has {known}." if known else ""))
    return position


def find_parts(targets: list[Combatant], title: str | None) -> list[int]:
    """Among several targets, one that lacks the part takes it on the Body."""
    if title is None:
        return [BODY] * len(targets)
    found = [part_position(target, title) for target in targets]
    if targets and all(position is None for position in found):
        find_part(targets[0], title)
    return [BODY if position is None else position for position in found]


def loose_weapon_id(source: Combatant, position: int) -> str:
    """What a torn-off component goes by among someone's ``held`` weapons."""
    return f"{source.id}/{source.figures.parts[position].id}"


def loose_weapons(state: Encounter) -> dict[str, tuple[Combatant, int]]:
    """By that id, each weapon that has been torn off: the machine that it came from, and its position there."""
    return {
        loose_weapon_id(source, position): (source, position)
        for source in state.combatants.values()
        for position, part in enumerate(source.parts)
        if part.torn and source.figures.parts[position].weapon
    }


def named(targets: list[Combatant], position: int = BODY) -> str:
    """Who a step was about, for its label."""
    if len(targets) > 3:
        return f"{len(targets)} combatants"
    part = "" if position == BODY else f" ({part_titles(targets[0])[position]})"
    return listing([target.name for target in targets]) + part


def aim_keys(combatant: Combatant) -> dict[str, str]:
    """The letter that aims at each part: an initial where one is free. Past 24 parts, the rest have none."""
    free = [letter for letter in ascii_uppercase if letter not in (BODY_KEY, NEXT_TURN_KEY)]
    titles = part_titles(combatant)
    keys: dict[str, str] = {}
    # Every part gets a try at its first letter before any settles for another.
    for first_letter_only in (True, False):
        for title in titles:
            choices = (
                title[:1] if first_letter_only else "".join(word[0] for word in title.split()) + title + ascii_uppercase
            )
            letter = None if title in keys else next((each for each in choices.upper() if each in free), None)
            if letter:
                keys[title] = letter
                free.remove(letter)
    return keys
