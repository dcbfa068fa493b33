"""Makes a stat block of just the figures that a quick add gives."""

import re
from collections.abc import Callable

from skyline_desktop.play.typed.dialects import DIALECTS
from skyline_desktop.play.typed.phrases import EntryError
from skyline_desktop.play.typed.quick_add import AddRequest
from skyline_desktop.statblocks.figures.gear import stock_weapons
from skyline_desktop.statblocks.figures.morph import death_rating_of, wound_threshold_of
from skyline_desktop.statblocks.vocabulary import KINETIC_TYPES, STAT_POOLS, UNTYPED, Document, System, capitalized


def creature_for(request: AddRequest, system: System, *, player: bool) -> Document:
    title = request.name if request.number == 1 else _singular(request.name)
    document: Document = {"kind": "creature", "title": capitalized(title), "player": player}
    if request.to_hit is not None and request.damage is None:
        raise EntryError("Give the attack's damage too, as in “+3 1d6+1 slashing”.")
    if request.ratings and _game_of(request, system) != system:
        raise EntryError("Those are the figures of two different games.")
    return document | _FIGURES[_game_of(request, system)](request) if request.has_figures else document


def is_likely_player(request: AddRequest, system: System) -> bool:
    enemy_level = request.level is not None and not request.pools and not DIALECTS[system].characters_have_levels
    # "guard 30 dur guns 50 2d10" is a kind of foe, where "Kay 30 dur guns 50 2d10" is somebody.
    is_foe = enemy_level or (request.damage is not None and request.name.islower() and request.side is None)
    return request.number == 1 and not is_foe and request.side in (None, "party")


def _game_of(request: AddRequest, system: System) -> System:
    """The encounter's, unless a figure belongs to another game alone."""
    if request.armor_value:
        return "ep2"
    enemy_level = request.level is not None and not DIALECTS[system].characters_have_levels
    if request.pools or request.edge or request.effort or request.tier is not None or enemy_level:
        return "cypher"
    return system


def _singular(name: str) -> str:
    for plural, singular in ((r"(ch|sh|x|ss)es", r"\1"), (r"(?<=l)ves", "f"), (r"(?<=\w[^\Ws])s", "")):
        if (shorter := re.sub(f"{plural}$", singular, name)) != name:
            return shorter
    return name


def _given(**fields: object) -> Document:
    return {key: value for key, value in fields.items() if value not in (None, [], {})}


def _named_type(kind: str) -> str | None:
    return None if kind == UNTYPED else kind


def _dnd5e(request: AddRequest) -> Document:
    actions = []
    if request.damage:
        rows = [_given(dice=str(amount), type=_named_type(kind)) for kind, amount in request.damage.damage.items()]
        attack = None if request.to_hit is None else "melee"
        actions.append({"title": "Attack", "dnd5e": _given(attack=attack, to_hit=request.to_hit, damage=rows)})
    armor_class = request.armor if request.armor_class is None else request.armor_class
    figures = _given(
        hit_points=request.hp, armor_class=armor_class, initiative=request.initiative_bonus, saves=dict(request.ratings)
    )
    return _given(level=request.level, dnd5e=figures, actions=actions)


def _cypher(request: AddRequest) -> Document:
    if request.initiative_bonus is not None:
        raise EntryError("Cypher has no initiative bonus. Give the roll, as in “init 12”.")
    if request.to_hit is not None:
        raise EntryError("Cypher has no attack bonus. Give a level, as in “level 3 damage 4”.")
    kind, amount = _one_amount(request) or (UNTYPED, None)
    if isinstance(amount, str):
        raise EntryError("Cypher damage is a fixed number, as in “damage 4”.")
    # One who has Pools is a character, whose level is a tier.
    level, tier = (None, request.tier or request.level) if request.pools else (request.level, request.tier)
    edge = request.edge * 3 if len(request.edge) == 1 else request.edge
    figures = _given(
        level=level,
        health=None if request.pools else request.hp,
        armor=request.armor,
        damage=amount,
        pools=dict(zip(STAT_POOLS, request.pools, strict=False)),
        edge=dict(zip(STAT_POOLS, edge, strict=False)),
        effort=request.effort,
    )
    attack = {"title": "Attack", "cypher": _given(defense="Speed", damage_type=_named_type(kind))}
    return _given(level=tier, actions=[attack] if level or amount else None) | {"cypher": figures}


def _eclipse_phase(request: AddRequest) -> Document:
    if request.to_hit is not None:
        raise EntryError("Eclipse Phase has no attack bonus. Give a skill, as in “guns 50 2d10”.")
    dialect = DIALECTS["ep2"]
    skills, aptitudes, pools = (
        {name: rating for name, rating in request.ratings if name in names}
        for names in (dialect.skills, dialect.aptitudes, dialect.pools)
    )
    weapons = [stock_weapons()[title] for title in request.weapons]
    if request.damage and (rolled := _one_amount(request)):
        skill = next((each for each in ("guns", "melee", "athletics") if each in skills), "guns")
        weapons.append(
            {
                "title": "Attack",
                "skill": skill,
                "dice": str(rolled[1]),
                "type": "kinetic" if rolled[0] in KINETIC_TYPES else "energy",
                "armor_piercing": "ap" in request.damage.flags,
            }
        )
    energy, kinetic = request.armor_value or (request.armor, request.armor)
    figures = _given(
        morph=_morph(request),
        durability=request.hp,
        armor=_given(energy=energy, kinetic=kinetic),
        initiative=request.initiative_bonus,
        skills=skills,
        aptitudes=aptitudes,
        pools=pools,
        weapons=weapons,
    )
    return {"ep2": figures}


def _morph(request: AddRequest) -> str | None:
    """A sheet's WT and DR must be what the rules make of its Durability. The DR tells a synthmorph."""
    ratings, durability, morph = dict(request.ratings), request.hp or 0, request.morph
    if not durability and ratings.keys() & {"wt", "dr"}:
        raise EntryError("Give the Durability too, as in “40 dur”.")
    if morph is None and ratings.get("dr") == death_rating_of(durability, "synthmorph"):
        morph = "synthmorph"
    derived = {"wt": wound_threshold_of(durability), "dr": death_rating_of(durability, morph or "biomorph")}
    for name, figure in derived.items():
        if ratings.get(name, figure) != figure:
            raise EntryError(f"A {morph or 'biomorph'} with DUR {durability} has {name.upper()} {figure}.")
    return morph


def _one_amount(request: AddRequest) -> tuple[str, int | str] | None:
    amounts = list(request.damage.damage.items()) if request.damage else []
    if len(amounts) > 1:
        raise EntryError("In this game an attack has one type of damage.")
    return amounts[0] if amounts else None


_FIGURES: dict[System, Callable[[AddRequest], Document]] = {"5e": _dnd5e, "cypher": _cypher, "ep2": _eclipse_phase}
