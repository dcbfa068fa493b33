import json
import re

import pytest

from tests.interchange import records
from tests.interchange.records import DRAFTS, FLEXBOT, MACHINE, every_export, exported, imported, native, record

# In each system's source, but in none of the sample files.
DND5E_BEYOND_SAMPLES = {
    "system.details.type.custom",
    "system.source.custom",
    "system.activities.*.range.value",
    *(f"system.attributes.movement.{way}" for way in ("burrow", "climb", "fly", "swim")),
}
DND5E_GROUPS_BEYOND_SAMPLES = (
    "effects.",
    *(f"system.activities.*.{group}." for group in ("effects", "healing", "check")),
)
# The samples quote these figures, and the system reads either form.
EP_QUOTED_FIGURES = {"system.energy", "system.kinetic", "system.mode1.range"}


def items(actor, kind=None):
    return {item["name"]: item["system"] for item in actor["items"] if kind in (None, item["type"])}


def activities(item):
    return list(item["activities"].values())


def key_types(value, path=""):
    """Each leaf's path and JSON type. Ids and positions in lists are written as *."""
    same = {"dr": "di", "dv": "di"}  # The three defenses share one schema.
    if isinstance(value, dict):
        for key, item in value.items():
            yield from key_types(
                item, f"{path}.{'*' if path.endswith('activities') else same.get(key, key)}".lstrip(".")
            )
    elif isinstance(value, list):
        for item in value:
            yield from key_types(item, f"{path}.*")
    else:
        yield path, {int: float}.get(type(value), type(value))


def strangers(ours, real_ones):
    """Paths that no real document has, and those whose type none of them has. Null fits any type."""
    known = {}
    for real in real_ones:
        for path, kind in key_types(real):
            known.setdefault(path, set()).add(kind)
    nothing = type(None)
    return {
        path
        for path, kind in key_types({key: value for key, value in ours.items() if key not in ("items", "flags")})
        if path not in known or not (kind is nothing or kind in known[path] or known[path] == {nothing})
    }


def real(samples, system):
    return [json.loads(path.read_bytes()) for path in sorted((samples / f"foundry-{system}").glob("*.json"))]


def blocks():
    return [*records.bundled_blocks(), MACHINE, FLEXBOT, imported(record("5e-database")), *DRAFTS]


def actors(system):
    made = every_export("foundry", blocks(), {"dnd5e": "5e", "cyphersystem": "cypher"}.get(system, "ep2"))
    return [actor for _, actor in made if actor["_stats"]["systemId"] == system]


def test_dnd5e_paths_and_types_are_those_of_real_actors(samples):
    theirs = real(samples, "dnd5e")
    their_items = [item for actor in theirs for item in actor["items"]]
    found = set()
    for actor in actors("dnd5e"):
        found |= strangers(actor, theirs).union(*(strangers(item, their_items) for item in actor["items"]))
    assert {path for path in found if not path.startswith(DND5E_GROUPS_BEYOND_SAMPLES)} <= DND5E_BEYOND_SAMPLES


def test_cypher_paths_and_types_are_those_of_real_actors(samples):
    npcs = [actor for actor in actors("cyphersystem") if actor["type"] == "npc"]
    assert npcs
    assert set().union(*(strangers(actor, real(samples, "cypher")) for actor in npcs)) == set()


def test_eclipse_phase_paths_and_types_are_those_of_real_items(samples):
    theirs = {item["type"]: item for item in real(samples, "eclipsephase")}
    ours = [item for actor in actors("eclipsephase") for item in actor["items"] if item["type"] in theirs]
    assert {item["type"] for item in ours} == set(theirs)
    assert set().union(*(strangers(item, [theirs[item["type"]]]) for item in ours)) <= EP_QUOTED_FIGURES


@pytest.mark.parametrize(
    ("system", "core"), [("dnd5e", "13.347"), ("cyphersystem", "12.331"), ("eclipsephase", "13.346")]
)
def test_what_foundry_demands_of_every_actor(system, core):
    for actor in actors(system):
        assert set(actor) == {"name", "type", "system", "items", "effects", "flags", "prototypeToken", "_stats"}
        ids = [item["_id"] for item in actor["items"]]
        for item in actor["items"]:
            assert all(key == each["_id"] for key, each in item["system"].get("activities", {}).items())
            ids += item["system"].get("activities", ())
        assert len(set(ids)) == len(ids)
        assert all(re.fullmatch("[A-Za-z0-9]{16}", each) for each in ids)
        assert all(each["name"].strip() and each["_stats"]["coreVersion"] == core for each in (actor, *actor["items"]))


def test_dnd5e_sums_come_to_the_printed_totals():
    system = exported("foundry", MACHINE)["system"]
    proficiency = 2

    def modifier(ability):
        return (system["abilities"][ability]["value"] - 10) // 2

    def skill(code):
        each = system["skills"][code]
        return modifier(each["ability"]) + each["value"] * proficiency + int(each["bonuses"]["check"] or 0)

    strength = system["abilities"]["str"]
    assert modifier("str") + strength["proficient"] * proficiency + int(strength["bonuses"]["save"]) == 9
    assert (skill("prc"), skill("per"), skill("ath")) == (5, -1, 3)
    assert modifier("dex") + int(system["attributes"]["init"]["bonus"]) == 4
    assert system["traits"]["dr"] == {"value": ["lightning"], "bypasses": [], "custom": "corruption"}
    assert system["traits"]["dv"]["value"] == []


def test_dnd5e_attacks_and_components_roll():
    actor = exported("foundry", MACHINE)
    assert actor["prototypeToken"]["width"] == 2
    found = items(actor)
    (attack,) = activities(items(actor, "weapon")["Scoop"])
    assert (attack["attack"]["flat"], attack["attack"]["bonus"], attack["damage"]["includeBase"]) == (True, "2", False)
    assert attack["damage"]["parts"] == [{"number": 1, "denomination": 8, "bonus": "1d4 - 1", "types": ["slashing"]}]
    (save,) = activities(found["Gravel"])
    assert save["damage"] == {"parts": [{"bonus": "9", "types": ["bludgeoning"]}], "onSave": "half"}
    assert save["target"]["template"] == {"type": "line", "size": "25", "width": "10", "units": "ft"}
    assert save["consumption"]["targets"][0]["type"] == "itemUses"
    assert found["Gravel"]["uses"]["recovery"] == [{"period": "recharge", "formula": "5", "type": "recoverAll"}]
    cell = found["Component: Power Cell"]
    assert cell["uses"]["max"] == "15"
    assert [(each["activation"]["type"], each["save"]["dc"]["formula"]) for each in activities(cell)] == [
        ("special", "13")
    ]


def test_dnd5e_gives_a_bites_poison_to_its_save():
    actor = exported("foundry", imported(record("5e-database")))
    attack, save = activities(items(actor)["Bite"])
    assert [part["types"] for part in attack["damage"]["parts"]] == [["piercing"], ["acid"]]
    assert ([part["types"] for part in save["damage"]["parts"]], save["damage"]["onSave"]) == ([["poison"]], "half")
    assert activities(items(actor)["Lunge"])[0]["activation"] == {"type": "legendary", "value": 2}
    assert actor["system"]["traits"]["dr"]["bypasses"] == ["mgc", "sil"]


def test_cypher():
    actor = exported("foundry", MACHINE, system="cypher", notes=True)
    system = actor["system"]
    assert (system["basic"], system["combat"]) == ({"level": 4}, {"damage": 4, "armor": 2})
    assert system["pools"]["health"] == {"value": 20, "max": 20}
    assert system["settings"]["equipment"]["attacks"]["active"]
    assert items(actor, "attack")["Scoop"]["basic"]["damage"] == 4
    assert items(actor, "equipment")["Sparker"]["basic"]["quantity"] == 2
    assert "<td>Power Cell</td><td>Level 4 (12)</td><td>5</td>" in system["notes"]
    assert "A secret for the GM." in system["notes"]
    assert system["description"] == "<p>It digs.</p>", "players can read this"


def test_eclipse_phase():
    actor = exported("foundry", FLEXBOT)
    system = actor["system"]
    (morph,) = (item for item in actor["items"] if item["_id"] == system["activeMorph"])
    assert (morph["type"], morph["system"]["type"], morph["system"]["dur"]) == ("morph", "synth", 50)
    assert morph["system"]["movement"]["move1"] | {"label": ""} == {
        "label": "", "active": True, "type": "walker", "base": 4, "full": 12,
    }  # fmt: skip
    assert [(each["energy"], each["kinetic"]) for each in items(actor, "armor").values()] == [(6, 4)]
    skills = {name: each["value"] for name, each in system["skillsVig"].items() if each["value"]}
    assert skills == {"fray": 50 - 2 * 15, "guns": 60 - 15, "free fall": 30 - 10}
    assert items(actor, "specialSkill") == {"Hardware: Robotics": {"value": 55}}
    assert (system["pools"]["flex"]["value"], system["mods"]) == (2, {"iniMod": 0})
    rifle = items(actor, "rangedWeapon")["Rifle (Alpha)"]
    assert rifle["mode1"] == {
        "d10": 2, "d6": 1, "bonus": 2, "range": 50, "firingMode": "saBF", "traits": {"armorPiercing": {"value": True}},
    }  # fmt: skip
    assert list(items(actor, "ccWeapon")) == ["Claw (Beta)"]
    assert {name: each["dur"] for name, each in items(actor, "vehicle").items()} == {"Alpha": 20, "Beta": 30}
    assert {each["boundTo"] for each in items(actor, "ware").values()} == {"activeMorph"}


@pytest.mark.parametrize("block", [MACHINE, FLEXBOT])
def test_our_actors_import_back_whole(block):
    assert imported(exported("foundry", block, notes=True)) == native(block)
