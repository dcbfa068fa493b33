"""Areas, zones and movement."""

from skyline_desktop.formats.sheet.abilities.grammar import literal, series, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Idiom
from skyline_desktop.formats.sheet.abilities.outcomes import grouped, outcome_for_each
from skyline_desktop.statblocks.models.abilities import Area, Move, Zone
from skyline_desktop.statblocks.models.action import Action

_VERBS = {"move": "moves", "run": "runs", "jump": "jumps", "fly": "flies", "burrow": "burrows", "slide": "slides"}
_UNCOUNTED = (
    "s", "ground", "fire", "smoke", "ice", "fog", "mist", "mud", "rubble", "rock", "acid", "lightning", "water",
    "oil", "fuel", "corruption", "dust", "earth", "sand", "steam", "static", "slime", "poison", "air", "blaze", "foam",
    "chaff", "terrain", "snow", "sleet", "hail", "rain", "light", "lava", "ash", "frost",
)  # fmt: skip
"""How the names of things that take no article end."""
_ZONE_MOMENTS = {
    "enter": "enters the area",
    "turn_start": "starts {} turn in the area",
    "turn_end": "ends {} turn in the area",
    "next_turn_start": "is in the area at the start of {user} next turn",
    "next_turn_end": "is in the area at the end of {user} next turn",
}


def place(area: Area | None, idiom: Idiom, within: str) -> str:
    """To follow "in". ``within`` is how far off it can be, and is empty for one that starts at the user."""
    if area is None:
        return words("the area", within and f"({within})")
    if area.shape == "ring":
        return f"the area {_around(area, idiom)}"
    if area.shape in ("cone", "line"):
        laid = area.shape == "line" and within and f"(laid anywhere {within})"
        return words(idiom.shape(area), area.behind and f"behind {idiom.user.them}", laid)
    centered = "centered on a point" if area.shape == "sphere" and idiom.system != "cypher" else ""
    return words(idiom.shape(area), within and words(centered, within))


def _around(area: Area, idiom: Idiom) -> str:
    return f"{idiom.within(area.feet)} of {idiom.user.them}" if area.feet else f"around {idiom.user.them}"


def _each(action: Action, idiom: Idiom, kind: str = "") -> str:
    return words("each", kind, "enemy" if action.area and action.area.spares_allies else idiom.creature)


def caught(action: Action, idiom: Idiom, within: str, kind: str = "") -> str:
    """Such as "each creature in a 30-foot cone". ``kind`` is an adjective, such as "prone"."""
    area, move, each = action.area, action.move, _each(action, idiom, kind)
    if area and area.shape == "ring" and area.feet and move and move.when == "before":
        return f"{each} {idiom.within(area.feet)} of where it {'lands' if move.manner == 'jump' else 'stops'}"
    if area and area.shape == "ring":
        return f"{each} {_around(area, idiom)}"
    if area and area.shape == "line" and move and move.when == "along":
        if idiom.system == "cypher":
            return words(each, "in its", area.width_feet > 5 and "broad", "path")
        if area.feet and area.feet != move.feet:
            return f"{each} in its path, {idiom.shape(area)},"
        return words(each, "in its path", area.width_feet > 5 and f"({idiom.distance(area.width_feet)} wide)")
    return f"{each} in {place(area, idiom, within)}"


def move_clause(move: Move, idiom: Idiom) -> str:
    straight = move.when == "along" and "in a straight line"
    return words(_VERBS[move.manner], idiom.at_most(move.feet), straight, not move.provokes and idiom.unprovoking)


def _visit(zone: Zone, idiom: Idiom) -> str:
    return _ZONE_MOMENTS[zone.when].format(idiom.target.again.their, user=idiom.user.their)


def zone_catches(zone: Zone, action: Action, idiom: Idiom) -> str:
    """Such as "each creature that enters the area"."""
    if zone.once and not zone.when.startswith("next"):
        return f"{_each(action, idiom)} in the area at that moment"
    return f"{_each(action, idiom)} {idiom.that} {_visit(zone, idiom)}"


def zone_sentences(action: Action, idiom: Idiom, where: str) -> list[str]:
    zone = action.zone or Zone()
    lasting = zone.rounds and f"for {idiom.rounds(zone.rounds)}"
    if thing := literal(zone.title or ""):
        if not (thing.lower().endswith(_UNCOUNTED) or thing.lower().startswith(("a ", "an ", "the "))):
            thing = with_article(thing)
        sentences = [
            idiom.user.does(
                words("leaves", thing, "in" if where.startswith("the area") else "covering", where, lasting)
            )
        ]
    else:
        sentences = [words("the effect lingers in", where, lasting)]
    if idiom.system == "5e":
        ground, sight = "difficult terrain", f"{zone.obscures} obscured"
    else:
        ground, sight = (
            "hard to cross",
            "impossible to see through" if zone.obscures == "heavily" else "hard to see through",
        )
    if qualities := [quality for quality, holds in ((ground, zone.difficult), (sight, zone.obscures)) if holds]:
        sentences.append(f"the area is {series(qualities)}")
    if zone.once and not zone.when.startswith("next"):
        sentences.append(f"this goes off once, when {with_article(idiom.creature)} {_visit(zone, idiom)}")
    for group in grouped(zone.outcomes):
        sentences += outcome_for_each(group, idiom, zone_catches(zone, action, idiom))
    return sentences
