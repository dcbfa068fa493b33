"""Damaged records give stat blocks or a SkylineError, never anything else. FUZZ_ROUNDS asks for a longer run."""

import copy
import os
from random import Random

import pytest

from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import export
from skyline_desktop.formats.monster_machine import machine_from_creature
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.statblocks.reading.documents import document_text
from tests.interchange.records import DATABASE, FIVETOOLS, FLEXBOT, INITIATIVE, MACHINE, import_value

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
ODD = [
    None, True, False, 0, -1, 2.5, 10**30, 1e300, "", " ", "x", "-", "½", "²", "٣", "1/0", "9" * 5000, "0d0",
    "9999d9999", "(", "((,;)", "{@", "{@hit}", "{@atk ?}", "{@scaledice}", "&#0;", "&#xD800;", "İ", "ſlaſhing from x",
    "DC 0 Wiſdom save", "(Recharge ٣) (1/ſhort reſt)", "Hit: 1 (0d6) damage", "and", "PB", "ſwim 5", "\x00\n\r",
    [], [[]], [None], ["x", 1], [{}], {}, {"special": []}, {"type": "table", "rows": [1]}, {"choose": 1},
    {"type": "spellcasting", "spells": {"x": 1}}, {"index": -9}, {"name": {}}, {"kind": "machine"},
]  # fmt: skip
CASTER = FIVETOOLS | {
    "spellcasting": [{"name": "Magic", "will": ["a"], "daily": {"1e": ["b"]}, "spells": {"2": {"slots": 1}}}],
    "initiative": {"proficiency": 1},
    "alignment": [{"alignment": ["C", "E"], "chance": 50}],
    "variant": [{"type": "table", "rows": [[{"type": "cell", "roll": {"min": 1, "max": 2}}]]}],
}
CHANGES = {
    "*": {"mode": "replaceTxt", "replace": "it", "with": "he", "flags": "i"},
    "action": [
        {"mode": "replaceArr", "replace": "Bite", "items": {"name": "Nip", "entries": ["x"]}},
        {"mode": "insertArr", "index": 1, "items": [{"name": "Hop"}]},
        {"mode": "removeArr", "names": ["Hop"]},
    ],
}
SEEDS = {
    "5e-database": [DATABASE],
    "5etools": {
        "monster": [CASTER, {"name": "B", "_copy": {"name": "Tar Wyrm", "source": "Homemade", "_mod": CHANGES}}]
    },
    "improved-initiative": {"Creatures.a": INITIATIVE, "PersistentCharacters.b": {"StatBlock": INITIATIVE}},
    "pack": {"kind": "pack", "format_version": 1, "blocks": [MACHINE, FLEXBOT]},
}


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def mutated(seed, random):
    value = copy.deepcopy(seed)
    for _ in range(random.randint(1, 4)):
        found = list(places(value))
        if not found:
            break
        (holder, key), (other, other_key) = random.choice(found), random.choice(found)
        old, odd, way = holder[key], copy.deepcopy(random.choice(ODD)), random.random()
        if way < 0.1:
            del holder[key]
        elif way < 0.2:
            holder[key] = copy.deepcopy(other[other_key])
        elif way < 0.3 and isinstance(holder, dict):
            holder[str(odd)] = holder.pop(key)
        elif way < 0.55 and isinstance(old, str):
            cut = random.randint(0, len(old))
            holder[key] = old[:cut] + str(odd) + old[cut + random.randint(0, 9) :]
        else:
            holder[key] = odd
    return value


@pytest.mark.parametrize("source", SEEDS)
def test_damaged_records(source):
    random = Random(source)
    exporters = [FORMATS[name].load() for name in ("5etools", "improved-initiative", "foundry")]
    came_in = 0
    for _ in range(ROUNDS):
        try:
            result = import_value(mutated(SEEDS[source], random), "fuzz.json")
        except SkylineError as error:
            assert str(error).startswith("fuzz.json")
            continue
        assert all(name and cause for name, cause in result.failures)
        came_in += 1
        document = random.choice(result.documents)
        assert document_text(document).encode()
        if document["kind"] == "creature" and random.random() < 0.2:
            document = machine_from_creature(document)
        exported = export(random.choice(exporters), [document])
        assert exported.files or exported.refused
    assert came_in > ROUNDS // 10
