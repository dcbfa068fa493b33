import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT202012

from skyline_desktop.formats.base import export
from skyline_desktop.formats.registry import FORMATS
from tests.interchange import records
from tests.interchange.records import DRAFTS, FLEXBOT, MACHINE, every_export, exported, imported, native, record


@pytest.fixture(scope="module")
def schema_faults():
    folder = os.environ.get("FIVETOOLS_SCHEMA")
    if not folder:
        pytest.skip("FIVETOOLS_SCHEMA does not name the schema folder of the npm package 5etools-utils")
    brew = Path(folder).resolve() / "brew"
    # The shipped ids omit their folders, so each file is known by its own address.
    resources = [
        (path.as_uri(), Resource(json.loads(path.read_bytes()) | {"$id": path.as_uri()}, DRAFT202012))
        for path in brew.rglob("*.json")
    ]
    registry = Registry().with_resources(resources).crawl()
    validator = Draft202012Validator({"$ref": (brew / "homebrew.json").as_uri()}, registry=registry)
    return lambda content: [f"{error.json_path}: {error.message[:300]}" for error in validator.iter_errors(content)]


def together(documents):
    """One file, so that the schema's long list of official sources is gone through once."""
    files = [content for _, content in every_export("5etools", documents)]
    monsters = {json.dumps(monster): monster for content in files for monster in content["monster"]}
    return files[0] | {"monster": list(monsters.values())}


def test_the_schema_check_can_fail(schema_faults):
    content = exported("5etools", MACHINE)
    content["monster"][0]["reaction"] = []
    assert schema_faults(content)


def test_bundled_blocks_and_drafts_pass_the_official_schema(schema_faults):
    wyrm = imported(record("5etools"))
    assert schema_faults(together([*records.bundled_blocks(), MACHINE, wyrm, *DRAFTS])) == []


def test_every_sample_passes_the_official_schema(schema_faults, samples):
    assert schema_faults(together(records.sample_blocks(samples))) == []


def test_a_machine():
    content = exported("5etools", MACHINE)
    (monster,) = content["monster"]
    assert monster["source"] == content["_meta"]["sources"][0]["json"]
    assert (monster["size"], monster["type"]) == (["L"], {"type": "construct", "tags": ["machine"]})
    assert (monster["save"], monster["cr"]) == ({"str": "+9"}, "3")
    assert monster["resist"] == ["lightning", {"special": "corruption"}]
    assert "vulnerable" not in monster, "a component's weakness is not the whole machine's"
    scoop, gravel = monster["action"]
    assert scoop["entries"] == [
        "{@atk mw} {@hit 2} to hit, reach 10 ft., one target. "
        "{@h}6 ({@damage 1d8 + 1d4 - 1}) slashing damage. Needs the Scoop."
    ]
    assert gravel["name"] == "Gravel {@recharge 5}"
    assert "{@dc 14}" in gravel["entries"][0]
    traits = {trait["name"]: " ".join(trait["entries"]) for trait in monster["trait"]}
    assert list(traits) == ["Component: Power Cell", "Component: Scoop", "Damage Multipliers", "Other Skills", "Loot"]
    assert "15 HP" in traits["Component: Power Cell"]
    assert "({@damage 3d6}) lightning" in traits["Component: Power Cell"]


def test_imported_text_gets_its_tags_back():
    (monster,) = exported("5etools", imported(record("5e-database")))["monster"]
    assert monster["action"][0] == records.FIVETOOLS["action"][0]


def test_blocks_of_one_title_stay_apart():
    content = exported("5etools", MACHINE, MACHINE | {"title": "Dredger 2"}, MACHINE)
    assert [monster["name"] for monster in content["monster"]] == ["Dredger", "Dredger 2", "Dredger 3"]


@pytest.mark.parametrize("name", ["improved-initiative", "foundry"])
@pytest.mark.parametrize(("xp", "is_told"), [(700, False), (650, True)])
def test_only_unusual_xp_is_put_in_words(name, xp, is_told):
    made = exported(name, MACHINE | {"dnd5e": MACHINE["dnd5e"] | {"xp": xp}})
    assert (f"It is worth {xp} XP." in str(made)) == is_told


@pytest.mark.parametrize("name", ["5etools", "improved-initiative"])
def test_what_has_no_5e_figures_is_refused_with_the_reason(name):
    result = export(FORMATS[name].load(), map(native, [FLEXBOT, {"kind": "machine", "cypher": {"level": 1}}]))
    assert result.files == []
    assert "is a flexbot" in result.refused[0]
    assert "no 5E figures" in result.refused[1]
