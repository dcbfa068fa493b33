import copy
import json
from pathlib import Path
from random import Random

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT7

from skyline_desktop import limits
from skyline_desktop.formats.base import export
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.skyline import FORMAT, read_skyline, skyline_gaps
from skyline_desktop.formats.skyline.vocabulary import camel_id, is_id
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import as_document, document_text
from skyline_desktop.statblocks.reading.files import ReadError, parse_json
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.formats.blocks import all_bundled, bundled, exported

TEXT = (Path(__file__).parent / "stiltwalker.machine.yaml").read_text(encoding="utf-8")


def imported(text=TEXT):
    """As it is after being saved and opened again."""
    return as_document(parse_json(document_text(read_skyline(text, "m.yaml")), "m.json"), "m.json")


def written(machine):
    return yaml.safe_load(exported("skyline", as_document(machine, "m")))


def comparable(value):
    """Tells 1 from true and from 1.0, takes NaN as equal to itself, and ignores the order of keys."""
    if isinstance(value, dict):
        return {repr(key): comparable(item) for key, item in value.items()}
    return [comparable(item) for item in value] if isinstance(value, list) else repr(value)


def errors(machine):
    return [problem.message for problem in find_problems(machine) if problem.severity == "error"]


@pytest.fixture
def source():
    return yaml.safe_load(TEXT)


def test_every_sample_opens_without_errors_and_comes_back_the_same(samples):
    paths = sorted((samples / "skyline" / "machine").glob("*.yaml"))
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        machine = imported(text)
        assert errors(machine) == []
        assert bool(skyline_gaps(machine)) == ("TODO" in text)
        assert "TODO" not in exported("markdown", machine).decode()
        assert comparable(written(machine)) == comparable(yaml.safe_load(text)), path.name


def test_placeholders_unknown_keys_and_repeated_ids_come_back(source):
    machine = imported()
    assert errors(machine) == []
    assert comparable(written(machine)) == comparable(source)


def test_placeholders_are_gaps_and_figures_are_read():
    machine = imported()
    assert machine["dnd5e"] == {"hit_points": 60, "abilities": {"dex": 14, "con": 12}, "modifiers": {"con": 3}}
    assert machine["components"][0]["multipliers"] == {"fire": 0.5, "cold": 2}
    assert machine["components"][1]["multipliers"] == {"lightning": 3, "all": 0.5}
    assert [action["id"] for action in machine["actions"]] == ["stamp", "wade", "spit", "stamp-2"]
    assert machine["actions"][1]["kind"] == "trait"
    assert machine["actions"][2]["dnd5e"] == {
        "attack": "ranged",
        "to_hit": 3,
        "range_feet": 60,
        "area": True,
        "save": {"ability": "dex", "dc": 12, "half": True},
    }
    gaps = {problem.path for problem in find_problems(machine) + skyline_gaps(machine)}
    assert {("dnd5e", "armor_class"), ("dnd5e", "challenge"), ("actions", 3, "id")} <= gaps


def test_only_the_remainder_is_kept():
    kept = json.dumps(imported()["foreign"])
    assert not [words for words in ("Stilt Walker", "Fuel Sac", "Water never", "2d6", "Oil") if words in kept]


def test_changing_a_figure_changes_nothing_else(source):
    machine = imported()
    machine["title"] = source["title"] = "Stilt Strider"
    machine["components"][1]["health_percent"] = source["component"]["fuelSac"]["damagePercent"] = 40
    machine["variants"][1]["hp"] = source["variant"]["apex"]["hp"] = 500
    assert comparable(written(machine)) == comparable(source)


def test_filling_placeholders_shows(source):
    machine = imported()
    machine["dnd5e"] |= {"armor_class": 14, "challenge": "1/2", "hit_dice": "11d8 + 11"}
    machine["dnd5e"]["abilities"]["str"] = 18
    machine["components"][0]["difficulty"] = "normal"
    machine["actions"][2]["description"] = "Hot oil."
    side = source["adapter"]["dnd5e"]
    side["armor"]["num"], side["hp"]["roll"], side["hitDie"] = 14, "11d8 + 11", 8
    side["challenge"], side["attr"]["STR"] = {"rating": "1/2", "xp": 100}, {"score": 18, "bonus": "+4"}
    source["component"]["body"]["targetDifficulty"] = "Normal"
    source["action"][2]["description"] = "Hot oil."
    assert comparable(written(machine)) == comparable(source)


def test_unknown_keys_follow_an_item_that_is_renamed_and_moved(source):
    machine = imported()
    sac = machine["components"][1] | {"id": "tank", "title": "Tank"}
    sac["loot"].reverse()
    machine["components"] = [sac, machine["components"][0]]
    machine["actions"] = [machine["actions"][2] | {"id": "spray"}, machine["actions"][0]]
    machine["actions"][1]["dnd5e"]["damage"].reverse()
    result = written(machine)
    expected = source["component"]["fuelSac"] | {"title": "Tank"}
    expected["loot"].reverse()
    assert list(result["component"].items()) == [("tank", expected), ("body", source["component"]["body"])]
    assert result["action"] == [source["action"][2] | {"id": "spray"}, source["action"][0]]
    ours, theirs = result["adapter"]["dnd5e"]["action"], source["adapter"]["dnd5e"]["action"]
    assert ours["stamp"]["onHit"] == theirs["stamp"]["onHit"][::-1]
    assert ours["spray"] == theirs["spit"]
    assert "spit" not in ours


def test_what_is_deleted_stays_deleted():
    machine = imported()
    del machine["dnd5e"], machine["components"][1]["loot"][0], machine["components"][1]["explosion"]
    del machine["actions"][0], machine["variants"][1], machine["components"][0]["multipliers"]["cold"]
    result = written(machine)
    assert list(result["adapter"]) == ["cypher"]
    assert result["component"]["fuelSac"]["loot"] == [{"id": "hose", "title": "Hose", "percent": 100, "quantity": 1}]
    assert "explode" not in result["component"]["fuelSac"]
    assert result["action"][-1] == {"id": "stamp", "title": "Stamp Again", "description": "TODO"}
    assert (list(result["variant"]), "weak" in result) == (["base"], False)


def test_a_strength_that_is_edited_moves_to_the_body():
    machine = imported()
    machine["components"][0]["multipliers"] = {"fire": 2, "cold": 3}
    result = written(machine)
    assert (result["strong"], result["weak"]) == ({"corruption": False}, {"fire": True})
    assert result["component"]["body"]["damage"] == {"freeze": 3}


def test_a_repeated_action_keeps_its_own_id_once_its_figures_differ():
    machine = imported()
    machine["actions"][3]["dnd5e"]["to_hit"] = 5
    result = written(machine)
    assert [action["id"] for action in result["action"]] == ["stamp", "wade", "spit", "stampNo2"]
    rules = result["adapter"]["dnd5e"]["action"]
    assert (rules["stamp"]["toHit"], rules["stampNo2"]["toHit"]) == ("TODO", "+5")
    assert ("actions", 3, "id") not in {gap.path for gap in skyline_gaps(machine)}


def test_imports_take_the_facts_that_yaml_cannot_hold_from_the_bundled_block():
    scrapper = figures_of(parse_block(imported(exported("skyline", bundled("scrapper")).decode())))
    needs = {
        action.title: [part.title for part in scrapper.parts if part.id in action.needs] for action in scrapper.actions
    }
    assert (needs["Radar Ping"], needs["Laser Sweep"], needs["Bite"]) == (["Radar"], ["Power Cell"], [])
    (eye,) = figures_of(parse_block(imported(exported("skyline", bundled("watcher")).decode()))).parts
    assert (eye.accepts, eye.arc, eye.loot[0].fragile) == (("piercing",), ("front", 30), True)


def homemade():
    machine = bundled("scrapper") | {"id": "mk-2 x", "title": "Мк II", "role": "Siege"}
    del machine["plural"], machine["override_source"]
    machine["variants"] = [{"title": "Apex", "dnd5e": {"hit_points": 90}}, {"title": "Corrupted"}]
    machine["cypher"] = {"level": 3, "movement": "very_long"}
    machine["dnd5e"] |= {"skills": {"stealth": 4}, "hit_dice": "3d7", "speeds": {"fly": 60}}
    machine["components"].append(
        {
            "title": "3rd Sac",
            "hit_points": 7,
            "difficulty": "legendary",
            "multipliers": {"acid": "1/3"},
            "explosion": {"type": "acid", "range_feet": 5},
            "loot": [{"title": "Ёмкость", "chance": 0, "quantity": 0}],
        }
    )
    hit = {"attack": "melee", "to_hit": -1, "damage": [{"dice": "1d6", "type": "acid"}]}
    machine["actions"] += [
        {"title": "Bite 2", "dnd5e": hit},
        {"title": "噛む", "dnd5e": hit},
        {"title": "噛む", "dnd5e": hit},
    ]
    return as_document(machine, "m")


def test_finished_machines_pass_skylines_own_schema(samples):
    schemas = {path.name: json.loads(path.read_bytes()) for path in (samples / "skyline" / "schema").glob("*.json")}
    registry = Registry().with_resources((each["$id"], Resource(each, DRAFT7)) for each in schemas.values())
    validator = Draft7Validator(schemas["machine.schema.json"], registry=registry)
    for machine in [homemade(), *(each for each in all_bundled() if each["kind"] == "machine")]:
        assert [problem for problem in find_problems(machine) if problem.severity != "hint"] == []
        assert [error.message for error in validator.iter_errors(written(machine))] == [], machine["title"]


def test_what_skyline_cannot_hold_is_listed():
    lines = export(FORMAT, [homemade()]).loss_lines(named=False)
    left_out, changed = (
        " ".join(line for line in lines if line.startswith(start)) for start in ("Left out", "Changed")
    )
    assert any(line.startswith("Left out of its actions: ") for line in lines)
    for words in ("Components needed (Radar Ping", "Variants (Apex)", "“stealth” skill", "“acid” multiplier (3rd Sac)"):
        assert words in left_out
    for words in ("Role", "Difficulty (3rd Sac)", "Explosion type (3rd Sac)"):
        assert words in changed


def test_a_fixed_figure_becomes_the_share_that_gives_it():
    machine = imported(exported("skyline", homemade()).decode())
    assert figures_of(parse_block(machine)).parts[-1].max_hp == 7


@pytest.mark.parametrize("words", ["", "A", "3", "x 1 y 2", "Mk I/II", "a b c", "噛む", "laser-burst-2", "AB9c"])
def test_made_up_ids_fit_the_schema(words):
    first = camel_id(words, "action")
    assert is_id(first)
    assert is_id(camel_id(words, "action", {first}))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("size: Medium", "size: MEDIUM  # a comment"),
        ("role: Transport", "Role: transport"),
        ("damagePercent: 25", "damagePercent: 25%"),
        ("damagePercent: 25", "damage_percent: '25'"),
        ("average: 60", "average: 060"),
        ('toHit: "+3"', "toHit: +3"),
        ("shock: 3, all: 0.5", "Lightning: 3×, ALL: ½"),
        ("remove: true", "remove: yes"),
        ("roll: 2d6 + 1", "roll: 2 D6+1"),
        ("rangeFeet: 30", "rangeFeet: 30 ft."),
        ("{ min: 2, max: 5 }", "2–5"),
        ("attribute: Dexterity", "attribute: dex"),
        ("target: all", "target: All"),
        ("element: fire", "element: Fire"),
        ("title: Fuel Sac", "<<: { title: Fuel Sac, remove: false }"),
    ],
)
def test_figures_as_people_type_them_read_the_same(clean, typed):
    assert clean in TEXT
    text = TEXT.replace(clean, typed)
    machine = imported(text)
    assert machine | {"foreign": 0} == imported() | {"foreign": 0}
    assert comparable(written(machine)) == comparable(yaml.safe_load(text))


@pytest.mark.parametrize("rating", ["0.5", "1/2", "½", '"0.5"'])
def test_a_challenge_of_one_half_however_it_is_typed(rating):
    assert parse_block(imported(TEXT.replace(".nan", rating))).dnd5e.experience == 100


def test_a_title_that_old_yaml_takes_for_false_is_a_title():
    assert imported(TEXT.replace("title: Spit", "title: Off"))["actions"][2]["title"] == "Off"


def test_a_byte_order_mark_and_windows_line_ends(tmp_path):
    path = tmp_path / "M.MACHINE.YML"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert import_file(path).documents == [imported()]


def doubling(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(levels))


BAD = {
    "the file is empty": "# nothing\n",
    "not a Skyline machine": "name: build\non: push\n",
    "not a Skyline machine, which": "- a\n- b\n",
    "line 5: “title” is given twice": TEXT.replace("overrideSource", "title: Again\noverrideSource"),
    "“shock” and “lightning” are the same": TEXT.replace("shock: 3", "shock: 3, lightning: 2"),
    "line 2: this is not valid YAML: it is indented with a tab": "variant:\n\tbase: 1\n",
    "line 1: this is not valid YAML.*quotes": "title: Hit: 5\n",
    "not valid YAML": TEXT[: TEXT.index("roll: TODO")],
    "line 1.*fence": f"```yaml\n{TEXT}```\n",
    "line 3.*no-break space": TEXT.replace("title: Stilt", "title:\xa0Stilt"),
    "control characters": "id: \x00\x01",
    "type tag": "id: !custom x\n",
    "second document": TEXT + "---\nid: other\n",
    "no finished anchor": "id: &a [*a]\n",
    "where a key should be": "{a: b}: c\n",
    "aliases expanded": doubling(40),
    "aliases expanded, it": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]\n",
    "nested more than 64": "[" * 100 + "]" * 100,
    "nest": "[" * 100_000,
    "nested more than": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
    "larger than the limit": "#" * (limits.YAML_BYTES + 1),
    "“action” has more than the limit of 500": "id: a\ntitle: b\naction:\n" + "  - id: c\n" * 501,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause):
    with pytest.raises(ReadError, match=rf"^m\.yaml.*{cause}"):
        read_skyline(BAD[cause], "m.yaml")


@pytest.mark.parametrize("kept", [5, {"differences": []}, {"differences": {"unknown": "[1"}}])
def test_a_remainder_spoiled_by_hand_is_reported(kept):
    result = export(FORMAT, [imported() | {"foreign": {"skyline": kept}}])
    assert yaml.safe_load(result.files[0].data)["title"] == "Stilt Walker"
    assert "damaged" in result.lost[-1][1]


ODD_VALUES = (
    None, True, False, 0, -1, 1, 2.5, 1.0, 10**30, float("nan"), float("inf"), "", " ", "TODO", "no", "1/3", "1/30000",
    "all", "body", "Body", "stamp", "stamp-2", "base", "Corrupted", "9999d9999", "x" * 1200, "a\nb\n", "\x85", "機械",
    "1e3", "<<", [], {}, [None], ["TODO"], [[1]], [{}], {"a": {}}, {"min": 3}, {"max": 0}, {"effective": 9}, {1: 2},
)  # fmt: skip


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(item)


def mutated(source, random):
    source = copy.deepcopy(source)
    for _ in range(random.randint(1, 6)):
        holder, key = random.choice(list(places(source)))
        odd, way = copy.deepcopy(random.choice(ODD_VALUES)), random.random()
        if way < 0.6:
            holder[key] = odd
        elif way < 0.75:
            del holder[key]
        elif isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        else:
            holder[odd if isinstance(odd, str | int) and way < 0.9 else str(key).upper()] = holder.pop(key)
    return source


def check_survives(source):
    text = yaml.dump(source, Dumper=yaml.CSafeDumper, sort_keys=False)
    machine = imported(text)
    assert errors(machine) == []
    assert comparable(written(machine)) == comparable(source)
    assert all(gap.severity == "gap" for gap in skyline_gaps(machine))


@pytest.mark.parametrize("seed", range(100))
def test_fuzzed_values_are_never_errors_and_always_come_back(source, seed):
    check_survives(mutated(source, Random(seed)))


def test_an_action_with_no_id_leaves_the_figures_listed_under_its_title_alone(source):
    del source["action"][2]["id"]
    source["adapter"]["dnd5e"]["action"]["spit"]["onHit"] = [{"roll": "1d4"}]
    check_survives(source)


def spoiled(random):
    text = TEXT
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text))
        text = (
            text[:at] + random.choice([*"\t\n:-&*!|>'\"[]{}#%?= ", "", "<<: ", "~"]) + text[at + random.randint(0, 9) :]
        )
    return text


def test_fuzzed_text_is_read_or_refused_by_name():
    random, outcomes = Random(7), set()
    for _ in range(200):
        try:
            outcomes.add(len(errors(read_skyline(spoiled(random), "m.yaml"))))
        except ReadError as error:
            outcomes.add(str(error)[:6])
    assert outcomes == {0, "m.yaml"}


def test_links_show_their_words_and_come_back_even_after_an_edit(source):
    link = "[prone](https://example.org/rules_(basic)#Prone)"
    source["action"][1]["description"] = [f"Knocks {link}.", "Rolls [twice](1d4)."]
    machine = imported(yaml.safe_dump(source))
    assert machine["actions"][1]["description"] == "Knocks prone.\nRolls [twice](1d4)."
    assert comparable(written(machine)) == comparable(source)
    machine["actions"][1]["description"] = "Proneness aside, it leaves them prone, and prone they stay."
    assert (
        written(machine)["action"][1]["description"] == f"Proneness aside, it leaves them {link}, and prone they stay."
    )
    machine["actions"][1]["description"] = "Knocks [prone](other.md)."
    assert written(machine)["action"][1]["description"] == "Knocks [prone](other.md)."


def test_an_average_that_follows_from_the_dice_goes_on_following(source):
    source["adapter"]["dnd5e"]["action"]["spit"] = {"onHit": [{"roll": "1d8 + 4", "average": 8, "type": "fire"}]}
    machine = imported(yaml.safe_dump(source))
    assert comparable(written(machine)) == comparable(source)
    machine["actions"][2]["dnd5e"]["damage"][0]["dice"] = "4d8"
    assert written(machine)["adapter"]["dnd5e"]["action"]["spit"]["onHit"][0]["average"] == 18


def test_an_unknown_key_follows_a_part_that_is_renamed_and_edited_but_not_a_new_one(source):
    radar = {"title": "Radar", "remove": True, "damagePercent": 50, "targetDifficulty": "Hard", "damage": {"all": 2}}
    source["component"]["radar"] = radar | {"paint": "red"}
    machine = imported(yaml.safe_dump(source, sort_keys=False))
    machine["components"][-1] |= {"id": "dish", "title": "Dish", "health_percent": 30}
    assert written(machine)["component"]["dish"] == radar | {"title": "Dish", "damagePercent": 30, "paint": "red"}
    machine["components"][-1] = {"id": "horn", "title": "Horn", "health_percent": 50, "removable": True}
    assert "paint" not in written(machine)["component"]["horn"]
