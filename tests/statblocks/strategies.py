"""Arbitrary JSON, and sound stat blocks with arbitrary JSON put into them."""

import copy
from functools import cache

from hypothesis import strategies as st

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import read_document, value_at
from skyline_desktop.statblocks.schema import expanded, schema_at

TYPED = ("", " ", "1/3", "½", "25%", "2×", "−1", "1/0", "9999/7", "0.33333", "1e9", "yes", "on", "2d6", "1d0", "body")
texts = st.sampled_from(TYPED) | st.text(max_size=8)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 40),
    st.integers(),
    st.floats(allow_nan=False, allow_infinity=False),
    texts,
)
keys = st.sampled_from(("id", "title", "kind", "Title", "fire", "FIRE", "level", "dice")) | texts
any_json = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=8
)

CREATURE = {
    "kind": "creature",
    "format_version": 1,
    "title": "Hyena",
    "dnd5e": {"armor_class": 11, "hit_dice": "1d8 + 1", "challenge": "0", "abilities": {"dex": 13}},
    "cypher": {"level": 2, "pools": {"might": 9}},
    "ep2": {"durability": 20, "weapons": [{"title": "Bite", "dice": "1d10"}]},
    "multipliers": {"fire": 2},
    "actions": [{"title": "Bite", "dnd5e": {"to_hit": 2, "damage": [{"dice": "1d6", "type": "piercing"}]}}],
}


@cache
def sound_blocks():
    flexbot = min(BESTIARY.glob("*.flexbot.json"))
    return read_document(BESTIARY / "scrapper.machine.json"), read_document(flexbot), CREATURE


def places(value, kind, path=()):
    """Every path that the block has, and every field that the schema would allow beside them."""
    if isinstance(value, list):
        for position, item in enumerate(value[:3]):
            yield (*path, position)
            yield from places(item, kind, (*path, position))
    elif isinstance(value, dict):
        for key in dict.fromkeys([*value, *schema_at(kind, path).get("properties", ())]):
            yield (*path, key)
            yield from places(value.get(key), kind, (*path, key))


@cache
def _places_in(position):
    block = sound_blocks()[position]
    return [path for path in places(block, block["kind"]) if path[0] not in ("kind", "format_version")]


@st.composite
def damaged_blocks(draw):
    position = draw(st.integers(0, 2))
    block = copy.deepcopy(sound_blocks()[position])
    for path in draw(st.lists(st.sampled_from(_places_in(position)), min_size=1, max_size=4)):
        holder, step = value_at(block, path[:-1]), path[-1]
        if isinstance(holder, dict) if isinstance(step, str) else isinstance(holder, list) and step < len(holder):
            holder[step] = draw(scalars | any_json)
    return block


def shaped_like(schema):
    """JSON with the schema's field names and shapes, and any values."""
    if "properties" in schema:
        fields = st.lists(st.sampled_from(list(schema["properties"])), max_size=6, unique=True)
        return fields.flatmap(
            lambda names: st.fixed_dictionaries({name: shaped_like(schema["properties"][name]) for name in names})
        )
    if "items" in schema:
        return st.lists(shaped_like(schema["items"]), max_size=3)
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    return {"integer": st.integers(0, 9), "boolean": st.booleans(), "string": texts}.get(
        str(schema.get("type")), any_json
    )


sparse_blocks = st.sampled_from(("machine", "flexbot", "creature")).flatmap(
    lambda kind: shaped_like(expanded(kind)).map(lambda block: block | {"kind": kind, "format_version": 1})
)
