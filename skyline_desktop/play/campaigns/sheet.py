"""A character's compact sheet: the few fields of a stat block that a GM needs at the table."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.play.typed.damage import parse_entry
from skyline_desktop.statblocks.figures.gear import stock_weapons
from skyline_desktop.statblocks.figures.records import ModuleFigures
from skyline_desktop.statblocks.reading.documents import as_document, value_at
from skyline_desktop.statblocks.schema import FieldPath, Schema, schema_at
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    APTITUDES,
    STAT_POOLS,
    UNTYPED,
    Document,
    Kind,
    System,
    single_spaced,
    type_word,
)


class SheetField(NamedTuple):
    label: str
    path: FieldPath
    width: int = 1
    """In columns, of six to a row. Those of an attack share their row in proportion."""
    example: str = ""
    in_play: Callable[[Combatant], object] | None = None
    """The figure as it stands, where a fight can set it by hand."""
    usual: Callable[[Combatant], object] | None = None
    """What holds while the field is blank."""


class Attacks(NamedTuple):
    path: FieldPath
    columns: tuple[SheetField, ...]
    blank: Document
    """What a new one starts as."""
    catalogue: Callable[[], dict[str, Document]] = dict
    """Whole attacks, by their titles in lower case."""


class Layout(NamedTuple):
    groups: tuple[tuple[str, tuple[SheetField, ...]], ...]
    attacks: Attacks | None = None


def _each(names: Iterable[str], *path: str | int, word: Callable[[str], str] = str.upper) -> tuple[SheetField, ...]:
    return tuple(SheetField(word(name), (*path, name)) for name in names)


def _pool(name: str) -> SheetField:
    return SheetField(name.title(), ("cypher", "pools", name), in_play=lambda each: each.figures.stat_pools.get(name))


def _defense_steps(name: str) -> SheetField:
    return SheetField(f"{name.title()} skill", ("cypher", "defenses", name), example="steps eased")


_SKILLS = ("fray", "guns", "melee", "athletics", "perceive", "infiltrate")
_NAME = SheetField("Name", ("title",), 3)
_ROLE = SheetField("Role", ("role",), 2)
_ATTACK = SheetField("Attack", ("title",), 2, "Add an attack")
_DND5E_DEFENSES = (
    SheetField("Hit points", ("dnd5e", "hit_points"), in_play=lambda each: each.max_hp),
    SheetField("AC", ("dnd5e", "armor_class"), in_play=lambda each: each.figures.body.defense),
    SheetField("Initiative", ("dnd5e", "initiative")),
    SheetField("Speed", ("dnd5e", "speeds", "walk")),
    SheetField("Hit Dice", ("dnd5e", "hit_dice"), 2, "A d8 for each level"),
    SheetField("Resists", ("dnd5e", "resistances"), 2),
    SheetField("Immune to", ("dnd5e", "immunities"), 2),
    SheetField("Vulnerable to", ("dnd5e", "vulnerabilities"), 2),
)
_EFFORT = SheetField("Effort", ("cypher", "effort"), usual=lambda each: each.figures.effort or "")
_EFFORT_POOL = SheetField("Attacks with", ("cypher", "effort_pool"), example="a Pool")
_CYPHER_ARMOR = SheetField("Armor", ("cypher", "armor"), in_play=lambda each: each.figures.armor)
_CYPHER_HEALTH = SheetField("Health", ("cypher", "health"), example="NPC", in_play=lambda each: each.max_hp)
_CYPHER_LEVEL = SheetField("Level", ("cypher", "level"), example="NPC")

_LAYOUTS: dict[tuple[Kind, System], Layout] = {
    ("creature", "5e"): Layout(
        (
            ("", (_NAME, _ROLE, SheetField("Level", ("level",)))),
            ("Defenses", _DND5E_DEFENSES),
            ("Scores", _each(ABILITIES, "dnd5e", "abilities")),
            ("Saves", _each(ABILITIES, "dnd5e", "saves", word=lambda name: f"{name.upper()} save")),
        ),
        Attacks(
            ("actions",),
            (
                _ATTACK,
                SheetField("To hit", ("dnd5e", "to_hit")),
                SheetField("Damage", ("dnd5e", "damage", 0, "dice")),
                SheetField("Type", ("dnd5e", "damage", 0, "type")),
                SheetField("Range, ft", ("dnd5e", "range_feet"), example="melee"),
            ),
            {"dnd5e": {"attack": "melee"}},
        ),
    ),
    ("creature", "cypher"): Layout(
        (
            (
                "",
                (
                    _NAME._replace(width=2),
                    _ROLE._replace(width=1),
                    SheetField("Tier", ("level",)),
                    _EFFORT,
                    _EFFORT_POOL,
                ),
            ),
            (
                "Pools",
                (
                    *map(_pool, STAT_POOLS),
                    *_each(STAT_POOLS, "cypher", "edge", word=lambda name: f"{name.title()} Edge"),
                ),
            ),
            ("Defenses", (_CYPHER_ARMOR, *map(_defense_steps, STAT_POOLS), _CYPHER_LEVEL, _CYPHER_HEALTH)),
        ),
        Attacks(
            ("actions",),
            (
                _ATTACK._replace(width=5),
                SheetField("Damage", ("cypher", "damage"), 2),
                SheetField("Type", ("cypher", "damage_type"), 3),
                SheetField("Range", ("cypher", "range"), 3, "immediate"),
                SheetField("Cost", ("pool_cost",), 2),
                SheetField("Paid from", ("paid_from",), 3, "a Pool"),
            ),
            {"cypher": {"defense": "Speed"}},
        ),
    ),
    ("creature", "ep2"): Layout(
        (
            ("", (_NAME, _ROLE._replace(width=3))),
            (
                "Defenses",
                (
                    SheetField("Durability", ("ep2", "durability"), in_play=lambda each: _morph(each).durability),
                    SheetField("Energy AV", ("ep2", "armor", "energy"), in_play=lambda each: _morph(each).armor[0]),
                    SheetField("Kinetic AV", ("ep2", "armor", "kinetic"), in_play=lambda each: _morph(each).armor[1]),
                    SheetField("Initiative", ("ep2", "initiative")),
                    SheetField("Morph", ("ep2", "morph"), 2, "biomorph"),
                ),
            ),
            ("Aptitudes", _each(APTITUDES, "ep2", "aptitudes")),
            ("Skills", _each(_SKILLS, "ep2", "skills", word=str.title)),
            ("Pools", _each(("insight", "moxie", "vigor", "flex"), "ep2", "pools", word=str.title)),
        ),
        Attacks(
            ("ep2", "weapons"),
            (
                _ATTACK._replace(width=5, example="Add a weapon"),
                SheetField("Skill", ("skill",), 3, "guns"),
                SheetField("DV", ("dice",), 3),
                SheetField("Type", ("type",), 3, "kinetic"),
                SheetField("Range, m", ("range_meters",), 3, "melee"),
                SheetField("Modes", ("firing_modes",), 3),
                SheetField("Ammo", ("ammo",), 2),
                SheetField("AP", ("armor_piercing",), 2, "no"),
            ),
            {},
            stock_weapons,
        ),
    ),
    ("machine", "5e"): Layout((("", (_NAME,)), ("Defenses", _DND5E_DEFENSES))),
    ("machine", "cypher"): Layout((("", (_NAME,)), ("Defenses", (_CYPHER_LEVEL, _CYPHER_HEALTH, _CYPHER_ARMOR)))),
}


def _morph(combatant: Combatant) -> ModuleFigures:
    return combatant.modules[0].figures


def layout_of(combatant: Combatant) -> Layout:
    """A morph of modules has a sheet of its egos."""
    figures = combatant.figures
    if layout := _LAYOUTS.get((figures.kind, figures.system)):
        return layout
    groups: list[tuple[str, tuple[SheetField, ...]]] = [("", (_NAME, _ROLE._replace(width=3)))]
    aboard = {ego.name for ego in combatant.egos}
    for at, ego in enumerate(figures.egos):
        if ego.name in aboard and value_at(combatant.template.document, ("egos", at)):
            skills = _each(_SKILLS, "egos", at, "skills", word=str.title)
            flex = SheetField("Flex", ("egos", at, "flex"))
            groups.append((ego.name, (*_each(APTITUDES, "egos", at, "aptitudes"), *skills, flex)))
    return Layout(tuple(groups))


def document_of(combatant: Combatant) -> Document:
    """Its stat block, with the figures that were set by hand written into it."""
    document, figures = combatant.template.document, combatant.figures
    as_written = spawn(document, figures.system, figures.variant)
    for _, fields in layout_of(combatant).groups:
        for field in fields:
            if field.in_play and (figure := field.in_play(combatant)) != field.in_play(as_written):
                document = _with_value(document, field.path, figure)
    return document


def text_at(combatant: Combatant, document: Document, path: FieldPath) -> str:
    value = value_at(document, path)
    if value is None:
        return ""
    schema = _schema_of(combatant, path)
    return ", ".join(_word(each, schema, combatant) for each in (value if isinstance(value, list) else [value]))


def _schema_of(combatant: Combatant, path: FieldPath) -> Schema:
    """Of the value or, in a list, of each."""
    schema = schema_at(combatant.figures.kind, path)
    items: Schema = schema.get("items", schema)
    return items


def _word(value: object, schema: Schema, combatant: Combatant) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if schema.get("x-figure") == "damage-type":
        return type_word(str(value), combatant.figures.system).lower()
    return str(value).replace("_", " ") if "enum" in schema else str(value)


def catalogue_titles(combatant: Combatant, path: FieldPath) -> list[str]:
    """To complete the name of an attack."""
    attacks = layout_of(combatant).attacks
    if attacks and path == (*_attack_at(attacks, path), "title") and path != _NAME.path:
        return [each["title"] for each in attacks.catalogue().values()]
    return []


def _attack_at(attacks: Attacks | None, path: FieldPath) -> FieldPath:
    """The attack that a field belongs to, if any."""
    return path[: len(attacks.path) + 1] if attacks and path[: len(attacks.path)] == attacks.path else ()


def attack_rows(document: Document, attacks: Attacks) -> list[int]:
    """The positions of its plain actions, and then of the next one to be added."""
    listed = value_at(document, attacks.path) or []
    return [*(at for at, each in enumerate(listed) if each.get("kind", "action") == "action"), len(listed)]


def with_text(combatant: Combatant, field: SheetField, text: str) -> Document:
    """Its stat block with that typed into the field, and read as a file's figures are. Raises ``SkylineError``."""
    from skyline_desktop.statblocks.models.blocks import BlockError, parse_block

    document, attacks = document_of(combatant), layout_of(combatant).attacks
    typed, row = _in_full(combatant, field, text.strip()) or None, _attack_at(attacks, field.path)
    if field.path == _NAME.path and not typed:
        raise SkylineError("It needs a name.")
    if attacks and row and typed and value_at(document, row) is None:
        document = _with_value(document, row, {"title": "Attack"} | attacks.blank)
    if attacks and field.path == (*row, "title"):
        document = _with_title(document, attacks, row, typed)
    else:
        document = _with_value(document, field.path, typed)
    if field.path[-1] == "range_feet" and value_at(document, (*row, "dnd5e", "attack")) in ("melee", "ranged"):
        document = _with_value(document, (*row, "dnd5e", "attack"), "ranged" if typed else "melee")
    document = as_document(document, "The sheet")
    try:
        parse_block(document)
    except BlockError as error:
        raise SkylineError(f"{field.label} can't be “{typed}”: {str(error).rpartition(': ')[2]}") from None
    return document


def _in_full(combatant: Combatant, field: SheetField, text: str) -> str:
    """A damage type, or one of a few choices, may be its first letters."""
    schema = _schema_of(combatant, field.path)
    if schema.get("x-figure") == "damage-type":
        return ", ".join(_damage_type(word.strip()) for word in text.split(",") if word.strip())
    if text and "enum" in schema:
        choices, typed = [_word(each, schema, combatant) for each in schema["enum"]], text.casefold().replace("_", " ")
        if chosen := next((each for each in choices if each.casefold().startswith(typed)), None):
            return chosen
        raise SkylineError(f"{field.label} can be {listing(choices, 'or')}, not “{text}”.")
    return text


def _damage_type(word: str) -> str:
    """As the entry of a fight reads it."""
    if not word.isalpha():
        return word
    entry = parse_entry(f"1 {word}")
    named = (entry.damage.keys() - {UNTYPED}) | (entry.flags & set(STAT_POOLS))
    return next(iter(named), word)


def _with_title(document: Document, attacks: Attacks, row: FieldPath, title: str | None) -> Document:
    """An attack goes with its name. One from the catalogue brings its figures, unless the GM has typed some."""
    if title is None:
        return _with_value(document, row, None)
    catalogue, attack = attacks.catalogue(), value_at(document, row)
    stock = catalogue.get(single_spaced(title).casefold())
    if stock and (attack.keys() == {"title"} or attack.get("title", "").casefold() in catalogue):
        return _with_value(document, row, stock)
    return _with_value(document, (*row, "title"), title)


def _with_value(document: Document, path: FieldPath, value: object) -> Document:
    """None takes the value away."""
    changed = copy.deepcopy(document)
    holder: Any = changed
    for step, following in zip(path, (*path[1:], None), strict=True):
        if value_at(holder, (step,)) is None:
            if value is None:
                break
            empty: object = [] if isinstance(following, int) else {}
            if isinstance(holder, list):
                holder.append(empty)
            else:
                holder[step] = empty
        if following is not None:
            holder = holder[step]
        elif value is None:
            del holder[step]
        else:
            holder[step] = copy.deepcopy(value)
    return changed
