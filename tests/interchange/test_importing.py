import json

import pytest

from skyline_desktop import limits
from skyline_desktop.dice import parse_dice
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.monster_machine import machine_from_creature
from skyline_desktop.statblocks.figures.derive import dnd5e_size, figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.statblocks.vocabulary import ABILITIES
from tests.interchange import records
from tests.interchange.records import MACHINE, RECORDS, import_value, imported, native, record

each_tool = pytest.mark.parametrize("source", RECORDS)


def faults(document):
    return [problem.message for problem in find_problems(document) if problem.severity != "hint"]


@each_tool
def test_each_tool_gives_the_same_creature(source):
    result = import_value(record(source), "wyrm.json")
    (document,) = result.documents
    assert (result.source, result.failures, faults(document)) == (source, [], [])
    assert document["dnd5e"] == {
        "size": "large", "type": "monstrosity", "subtype": "wyrm", "alignment": "chaotic evil",
        "armor_class": 16, "armor_note": "natural armor", "hit_points": 85, "hit_dice": "10d10 + 30",
        "speeds": {"walk": 30, "fly": 40, "hover": True},
        "abilities": {"str": 18, "dex": 12, "con": 16, "int": 5, "wis": 13, "cha": 7},
        "saves": {"con": 6}, "skills": {"perception": 7, "sleight of hand": 4},
        "senses": {"blindsight": 30, "note": "blind beyond this radius"}, "passive_perception": 17,
        "vulnerabilities": ["fire"], "resistances": ["cold"], "immunities": ["acid"],
        "conditional_defenses": [
            {"effect": "resistance", "types": ["bludgeoning", "piercing", "slashing"], "condition": records.MUNDANE}
        ],
        "condition_immunities": ["prone"], "languages": "Draconic, Terran", "challenge": "5",
    }  # fmt: skip
    stubborn, bite, spray, lunge = figures_of(parse_block(document)).actions
    assert (stubborn.title, stubborn.kind, stubborn.uses) == ("Stubborn", "trait", 2)
    assert (bite.text, bite.to_hit, bite.damage) == (records.BITE, 7, (("2d8 + 4", "piercing"), ("1d6", "acid")))
    assert (spray.title, spray.recharge, spray.save.half, spray.text) == ("Tar Spray", 5, True, records.SPRAY)
    assert (lunge.title, lunge.kind, lunge.cost) == ("Lunge", "legendary", 2)


@pytest.mark.parametrize("typed", [0.5, "0.5", "1/2", "½", " 1/2 (100 XP)"])
@pytest.mark.parametrize(("source", "field"), list(zip(RECORDS, ("challenge_rating", "cr", "Challenge"), strict=True)))
def test_a_half_challenge_however_typed(source, field, typed):
    given = {key: value for key, value in record(source, **{field: typed}).items() if key != "xp"}
    monster = parse_block(imported(given)).dnd5e
    assert (monster.challenge, monster.experience) == ("1/2", 100)


@pytest.mark.parametrize(
    ("source", "bad", "cause"),
    [
        ("5e-database", {"name": "Bad", "hit_points": "lots"}, "“hit_points” should be a whole number, not “lots”."),
        ("5e-database", {"name": "Bad", "strength": 99}, "50"),
        ("5e-database", {"name": "Bad", "challenge_rating": 0.3}, "no challenge rating"),
        ("5e-database", {"name": "Bad", "desc": "x" * 100_001}, "longer than the limit"),
        ("5etools", {"name": "Bad", "action": ["Bite"]}, "“action[0]” should be a group of fields."),
        ("5etools", {"name": "Bad", "STR": 3}, "“str” and “STR” are the same field"),
        ("improved-initiative", {"Name": "Bad", "HP": {"Value": -4}}, "should be at least 1"),
    ],
)
def test_three_good_records_and_one_bad(source, bad, cause):
    result = import_value([record(source), record(source, **bad), record(source), record(source)], "four.json")
    assert len(result.documents) == 3
    ((name, found),) = result.failures
    assert name == "Bad"
    assert cause in found


def test_records_with_no_name_are_known_by_number():
    result = import_value([7, {}, {"name": "Hollow"}, record("5e-database")], "list.json")
    assert [name for name, _ in result.failures] == ["Record 1", "Record 2", "Hollow"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'[{"name": "Cut', "not valid JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not UTF-8"),
        (b"[]", "no stat blocks"),
        (b'{"monster": []}', "no stat blocks"),
        (b"42", "no stat block"),
        (b'{"name": "left-pad", "version": "1.0.0", "dependencies": {}}', "no stat block"),
        (b'[{"name": "Knight", "hp": 10, "ac": 3}]', "no stat block"),
        (b'{"name": "Orc", "type": "npc", "system": {}, "items": []}', "only an NPC of the dnd5e system"),
        (b'{"kind": "pack", "format_version": 3, "blocks": []}', "format version 3"),
        (b'{"kind": "pack"}', "no list"),
        (b'{"kind": "machine", "format_version": 3}', "format version 3"),
        (b'[{"name": "Bad", "hit_points": [], "strength": 3}]', "nothing could be imported. Bad: "),
        pytest.param(b"[" + b"0," * limits.IMPORTED_RECORDS + b"0]", "limit of 50,000 records", id="too many"),
    ],
)
def test_importing_nothing_is_an_error_that_names_the_file(tmp_path, content, cause):
    (tmp_path / "given.json").write_bytes(content)
    with pytest.raises(SkylineError, match=rf"^given\.json.*{cause}"):
        import_file(tmp_path / "given.json")


def as_typed(value):
    """Numbers in quotes, and keys in another case."""
    if isinstance(value, dict):
        return {key.upper(): as_typed(item) for key, item in value.items()}
    return [as_typed(item) for item in value] if isinstance(value, list) else str(value) if value != "" else value


@each_tool
def test_a_file_as_people_save_it(tmp_path, source):
    text = "// mine\n" + json.dumps(as_typed(record(source)), indent=1)
    (tmp_path / "WYRM.TXT").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (found,), clean = import_file(tmp_path / "WYRM.TXT").documents, imported(record(source))
    assert found | {"foreign": None} == clean | {"foreign": None}


@each_tool
def test_whole_numbers_written_with_a_point(source):
    assert imported(json.loads(json.dumps(record(source)), parse_int=float)) == imported(record(source))


def test_native_blocks_and_packs_arrive_unchanged():
    draft = {"kind": "machine", "title": "Грохот 鉄", "dnd5e": {"armor_class": "TODO"}, "mine": [1]}
    assert imported(draft) == native(draft)
    pack = {"kind": "pack", "format_version": 2, "blocks": [MACHINE, {"title": "Stray"}, draft]}
    result = import_value(pack, "pack.json")
    assert (result.source, result.documents) == ("pack", [native(MACHINE), native(draft)])
    assert [name for name, _ in result.failures] == ["Stray"]


def test_improved_initiatives_own_export():
    wyrm = record("improved-initiative", InitiativeModifier=2, MythicActions=[{"Name": "Rise", "Content": "_Up_."}])
    export = {
        "Creatures": ["a", "b"],
        "Creatures.a": wyrm,
        "ImprovedInitiative.Creatures.b": json.dumps(wyrm),
        "Creatures.cut": '{"Name": "Cu',
        "PersistentCharacters.c": {"Name": "Kit", "StatBlock": {"Name": "", "Player": "player", "Challenge": "40"}},
        "Spells.d": {"Name": "Light"},
    }
    result = import_value(export, "improved-initiative.json")
    first, second, kit = result.documents
    assert first == second
    assert first["dnd5e"]["initiative"] == 3
    assert (first["actions"][-1]["title"], first["actions"][-1]["dnd5e"]["text"]) == ("Rise (Mythic)", "Up.")
    assert (kit["title"], kit["player"]) == ("Kit", True)
    assert [name for name, _ in result.failures] == ["cut"]


def test_5etools_spellcasting_and_mythic_actions():
    casting = {
        "name": "Spellcasting", "headerEntries": ["It casts ({@dc 13}):"], "displayAs": "action",
        "will": ["{@spell light}", {"entry": "{@spell secret}", "hidden": True}], "daily": {"2e": ["{@spell web}"]},
        "spells": {"1": {"slots": 1, "spells": ["{@spell sleep}"]}}, "footerEntries": ["No components."],
    }  # fmt: skip
    mythic = {"mythic": [{"name": "Rise", "entries": ["Up."]}], "mythicHeader": ["Once roused."], "legendaryActions": 2}
    document = imported(record("5etools", spellcasting=[casting], environment=["swamp"], **mythic))
    actions = {action["title"]: action for action in document["actions"]}
    assert actions["Spellcasting"]["kind"] == "action"
    assert actions["Spellcasting"]["dnd5e"]["text"].split("\n") == [
        "It casts (DC 13):", "At will: light", "2/day each: web", "1st level (1 slot): sleep", "No components.",
    ]  # fmt: skip
    assert actions["Rise (Mythic)"]["kind"] == "legendary"
    assert (document["dnd5e"]["legendary_text"], document["dnd5e"]["legendary_actions"]) == ("Once roused.", 2)
    assert document["foreign"] == {"5etools": {"environment": ["swamp"]}}


def copy_of(name, original="Tar Wyrm", **copy):
    return {"name": name, "source": "Homemade", "_copy": {"name": original, "source": "homemade"} | copy}


def test_5etools_copies_are_resolved_whole_or_reported():
    changes = {
        "*": {"mode": "replaceTxt", "replace": r"\bit\b", "with": "Gloop", "flags": "i"},
        "action": [{"mode": "removeArr", "names": "Bite"}, {"mode": "prependArr", "items": {"name": "Ooze"}}],
        "trait": "remove",
    }
    monsters = [
        copy_of("Gloop", _mod=changes) | {"cr": "6"},
        record("5etools"),
        copy_of("Orphan", "Goblin"),
        copy_of("Loop", "Loop"),
        copy_of("Dressed", _templates=[{"name": "Zombie"}]),
        copy_of("Scaled", _mod={"_": {"mode": "scalarMultXp", "scalar": 2}}),
        copy_of("Pattern", _mod={"*": {"mode": "replaceTxt", "replace": "(a+)+b", "with": ""}}),
    ]
    result = import_value({"monster": monsters}, "brew.json")
    gloop, wyrm = result.documents
    assert [action["title"] for action in gloop["actions"]] == ["Ooze", "Tar Spray", "Lunge"]
    assert (gloop["actions"][-1]["dnd5e"]["text"], gloop["dnd5e"]["challenge"]) == ("Gloop bites.", "6")
    assert wyrm == imported(record("5etools"))
    assert list(dict(result.failures)) == ["Orphan", "Loop", "Dressed", "Scaled", "Pattern"]
    assert "Goblin (homemade), which is not in this file" in result.failures[0][1]


def test_copies_cannot_grow_without_bound():
    growing = {"*": [{"mode": "replaceTxt", "replace": "t", "with": "t" * 1000}] * 6}
    result = import_value([record("5etools"), copy_of("Vast", _mod=growing)], "brew.json")
    assert "more than the limit" in dict(result.failures)["Vast"]


@pytest.mark.parametrize(
    ("size", "skyline_size"), [("Tiny", "small"), ("Medium", "small"), ("Large", "medium"), ("Gargantuan", "large")]
)
def test_make_a_machine(size, skyline_size):
    creature = imported(record("5e-database", size=size)) | {"multipliers": {"cold": 2}}
    before = json.dumps(creature)
    document = machine_from_creature(creature)
    machine = parse_block(document)
    assert (machine.size, dnd5e_size(machine), machine.dnd5e.based_on.title) == (skyline_size, size.lower(), "Tar Wyrm")
    assert machine.body.multipliers == {"cold": 2}
    assert (document["actions"], machine.dnd5e.pool) == (creature["actions"], 85)
    assert faults(document) == ["Role: is not filled in."]
    assert json.dumps(creature) == before
    with pytest.raises(SkylineError, match="no creature"):
        machine_from_creature(document)


def test_every_sample_monster_keeps_its_figures_and_text(samples):
    path = samples / "5e-database" / "5e-SRD-Monsters.json"
    result = import_file(path)
    assert result.failures == []
    for given, document in zip(json.loads(path.read_bytes()), result.documents, strict=True):
        assert faults(document) == []
        creature = parse_block(document)
        monster = creature.dnd5e
        assert (creature.title, monster.size, monster.type) == (given["name"], given["size"].lower(), given["type"])
        assert (monster.armor_class, monster.pool) == (given["armor_class"][0]["value"], given["hit_points"])
        assert parse_dice(monster.hit_dice) == parse_dice(given["hit_points_roll"])
        assert (monster.experience, monster.passive) == (given["xp"], given["senses"]["passive_perception"])
        assert all(getattr(monster.abilities, short) == given[name.lower()] for short, name in ABILITIES.items())
        assert all(f"{getattr(monster.speeds, way)} ft." == ft for way, ft in given["speed"].items() if way != "hover")
        bonuses = [*monster.saves.given().values(), *monster.skills.values()]
        assert sorted(bonuses) == sorted(each["value"] for each in given["proficiencies"])
        sections = ("special_abilities", "actions", "reactions", "legendary_actions")
        listed = [action for section in sections for action in given.get(section, ())]
        printed = "\n".join(f"{ours.title}. {ours.dnd5e.text}" for ours in creature.actions)
        recharges = {ours.title: ours.recharge for ours in creature.actions}
        for action in listed:
            assert action["desc"].strip() in printed
            if "min_value" in action.get("usage", {}):
                assert recharges[action["name"]] == action["usage"]["min_value"]


@pytest.mark.parametrize("name", ["hyena", "iron-golem"])
def test_the_tools_own_samples_agree(samples, name):
    paths = (f"5etools/{name}.monster.json", f"improved-initiative/{name}.statblock.json")
    first, second = (figures_of(parse_block(import_file(samples / path).documents[0])) for path in paths)
    assert (first.body, first.xp) == (second.body, second.xp)
    assert [each.types for each in first.conditionals] == [each.types for each in second.conditionals]
    rolls = [[(a.title, a.to_hit, a.damage, a.save, a.recharge) for a in each.actions] for each in (first, second)]
    assert rolls[0] == rolls[1]


def test_skyline_yaml(samples):
    result = import_file(samples / "skyline" / "machine" / "scrapper.machine.yaml")
    assert (result.source, result.documents[0]["title"]) == ("skyline", "Scrapper")


def test_a_mistyped_kind_is_named(tmp_path):
    (path := tmp_path / "a.machine.json").write_text('{"kind": "machin", "format_version": 2}')
    with pytest.raises(SkylineError, match="should be machine, flexbot, creature or pack, not “machin”"):
        import_file(path)
