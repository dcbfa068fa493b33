"""What the GM is asked, and reminded of."""

from skyline_desktop.engine.model.events import Obstructed, Reminder, Tick
from skyline_desktop.errors import listing
from skyline_desktop.play.wording.speaker import Speaker


def tick_text(tick: Tick, speaker: Speaker) -> str:
    """What is so if it is ticked."""
    name = speaker.name(tick.about)
    other = "the other" if tick.other is None else speaker.name(tick.other)
    uses = tick.number - 1 if tick.on else tick.number
    left = f" ({uses} left)" if tick.number else ""
    words = {
        "rescue": f"{name} uses {tick.text} to succeed{left}",
        "reaction": f"{name} uses {tick.text}",
        "extra_damage": f"Add {tick.number} damage for the high roll",
        "minor_effect": f"A minor effect, in place of {tick.number} more damage",
        "major_effect": f"A major effect, in place of {tick.number} more damage",
        "pool_bonus": f"{name} spends {tick.text}, for +{tick.number}",
        "pool_flip": f"{name} spends {tick.text}, to flip the roll to {tick.number:02}",
        "near_edge": f"{name} is within 1 m of the edge or of cover, and gets clear",
        "blind_miss": f"{name} misses for being blinded (d100 {tick.number:02}, under 50)",
        "critical": f"A critical hit from close by, as {name} is {tick.text}",
        "fallen": f"{name} keeps to {other}, who has fallen, with {tick.text}",
        "over_skill": f"Modifiers make {tick.text} a success, though {name}'s best attack skill is {tick.number}",
        "melee": "It is a melee attack",
        "ranged": "It is a ranged attack",
        "within": f"{other} is within {speaker.game.distance(tick.number)} of {name}",
        "from_front": f"{other} is in front of {name}",
        "from_behind": f"{other} is behind {name}",
        "ally_near_target": f"An ally of {name} is next to {other}",
        "target_effect": f"{other} is {tick.text}",
        "target_size_at_most": f"{other} is small enough for {name}",
    }
    return words.get(tick.kind, f"{name}: {tick.text}")


def reminder_line(event: Reminder, speaker: Speaker) -> str:
    name, game = speaker.name(event.about), speaker.game
    first, *rest = event.facts or ("",)
    match event.kind:
        case "components_off":
            return "Component rules are off, so it strikes the Body."
        case "no_defense":
            return f"{name} has no {game.defense_word} to roll against, so it counts as a hit."
        case "no_health":
            return f"No health is tracked here: tell {name}'s player."
        case "untyped_passes":
            return f"{_only_types(first, rest)}. Untyped damage is let through."
        case "arc_unknown":
            return f"{_only_arc(first, rest[0], rest[1])}."
        case "nobody_reached":
            return "It reaches nobody."
        case "own_figures":
            return f"{first} has no figures for this system, and brings its own."
        case "core_system":
            return f"{first} or more modules need a core-system cyberbrain."
        case "out_of_range":
            return f"{name} is out of range of {first}, at {game.distance(event.feet)}."
        case "too_near":
            return f"{name} is too near for {first}, at {game.distance(event.feet)}."
        case "too_many_targets":
            return f"{first} strikes no more than {rest[0]}, so the other targets are left out."
        case "acted_already":
            return f"{name} has taken an action in this turn already."
        case "cannot_act":
            return f"{name} is {first}, and can't attack."
        case "add_by_hand":
            when = "" if rest[1] == "0" else f" in round {rest[1]}"
            return f"{name} calls for help. Add “{rest[0]} {first}{when}”."
        case "intrusion":
            return f"A 1 is a GM intrusion. {first}".strip()
        case "critical_as_typed":
            return "A plain number is taken as typed, so it should count the critical's dice already."
        case "no_rating" if rest:
            return f"{name} has no {first.upper()} on record, so it is taken as {rest[0]}."
        case "no_rating":
            return f"{name} has no {first.title()} skill on record, so it counts as a success."


def obstructed_line(event: Obstructed) -> str:
    if event.cover:
        verdict = "Overruled." if event.overruled else "The hit strikes that."
        return f"{event.part} is behind the {event.cover}. {verdict}"
    obstacles = [_only_types(event.part, list(event.accepts))] if event.accepts else []
    if event.arc:
        obstacles.append(_only_arc(event.part, event.arc[0], str(event.arc[1])))
    return f"{'. '.join(obstacles)}. {'Overruled.' if event.overruled else 'It counts as aimed at the Body.'}"


def _only_types(part: str, types: list[str]) -> str:
    return f"{part} takes only {listing(types, 'or')}"


def _only_arc(part: str, direction: str, degrees: str) -> str:
    return f"{part} can be hit only from a {degrees}° {direction} arc"
