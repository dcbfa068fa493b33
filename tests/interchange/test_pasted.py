import json

import pytest

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.cli.main import main
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import import_file, text_records
from skyline_desktop.formats.review.findings import findings_in
from skyline_desktop.formats.review.fixes import fixed, fixes_for
from skyline_desktop.formats.review.marks import marks_in
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.ui.importing.review import Review
from tests.formats.blocks import bundled, exported
from tests.interchange.records import record
from tests.interchange.texts import ACTOR, BINDER, BITE, COMPENDIUM, DRONE, HOUND, MOTH, NOTE, OPEN5E, STALKER


def read(text):
    documents = [
        result for _, result in text_records(text if isinstance(text, str) else json.dumps(text), "given").results
    ]
    assert [each for each in documents if isinstance(each, str)] == []
    return documents


def actions(document):
    return {action["title"]: action for action in document["actions"]}


def test_the_2014_layout_out_of_a_pdf():
    (hound,) = read(HOUND)
    side, by_title = hound["dnd5e"], actions(hound)
    assert (hound["title"], side["armor_class"], side["hit_points"], side["challenge"]) == ("Cinder Hound", 14, 45, "2")
    assert (side["abilities"]["cha"], side["passive_perception"], side["immunities"]) == (5, 11, ["fire"])
    assert side["conditional_defenses"][0]["condition"] == "from nonmagical attacks"
    assert side["initiative_advantage"]
    assert by_title["Bite"]["dnd5e"]["text"].endswith("Hit: 7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage.")
    assert by_title["Multiattack"]["sequence"] == [{"actions": ["bite"]}, {"actions": ["claw"], "times": 2}]
    assert (by_title["Ember Breath"]["uses"], by_title["Ember Breath"]["area"]) == (1, {"shape": "cone", "feet": 15})
    assert [action["kind"] for action in hound["actions"]] == ["trait", *["action"] * 4, "lair", "lair"]
    assert by_title["Lair Action 1"]["dnd5e"]["save"] == {"ability": "con", "dc": 12}
    assert findings_in(hound) == []


def test_the_2024_layout():
    (moth,) = read(MOTH)
    side, flare = moth["dnd5e"], actions(moth)["Flare"]
    assert (side["initiative"], side["initiative_advantage"], side["saves"]) == (3, True, {"dex": 5})
    assert (side["immunities"], side["condition_immunities"]) == (["poison"], ["blinded", "poisoned"])
    assert (side["challenge"], side["speeds"]) == ("1/2", {"walk": 10, "fly": 40, "hover": True})
    assert (flare["recharge"], flare["dnd5e"]["save"]) == (5, {"ability": "con", "dc": 11, "half": True})
    assert actions(moth)["Flit"]["kind"] == "bonus_action"


def test_a_cypher_creature():
    (stalker,) = read(STALKER)
    side = stalker["cypher"]
    assert stalker["title"] == "Glass Stalker"
    assert [side[name] for name in ("level", "health", "damage", "armor", "movement")] == [4, 15, 5, 2, "short"]
    assert side["intrusion"] == "It shatters, and the pieces keep moving."
    assert stalker["description"] == "A thing of panes and wire that hunts at dusk."
    assert stalker["actions"][0]["outcomes"][0]["damage"] == [{"cypher": 2}]


def test_a_cypher_npc_in_one_line():
    (guard,) = read("Gate guard: level 3, perception as level 4; health 12; Armor 1")
    assert guard["cypher"] == {"modifications": "perception as level 4", "level": 3, "health": 12, "armor": 1}


def test_an_eclipse_phase_threat():
    (drone,) = read(DRONE)
    side = drone["ep2"]
    assert (side["morph"], side["durability"], side["armor"]) == ("synthmorph", 40, {"energy": 10, "kinetic": 8})
    assert (side["aptitudes"]["som"], side["skills"]["fray"], side["skills"]["guns"]) == (20, 40, 60)
    assert [(each["dice"], each["type"], each.get("ammo")) for each in side["weapons"]] == [
        ("2d10", "energy", 25),
        ("1d10 + 2", "kinetic", None),
    ]
    assert list(actions(drone)) == ["Tethered"]
    assert "Threat pool: 2" in drone["notes"]


@pytest.mark.parametrize("joint", ["", "\n", "\f"])
def test_several_blocks_in_one_paste(joint):
    texts = (HOUND, STALKER, MOTH, DRONE)
    together = read("\ufeff" + joint.join(texts).replace("\n", "\r\n"))
    assert together == [read(text)[0] for text in texts]
    assert [problem for each in together for problem in find_problems(each) if problem.severity != "hint"] == []


@pytest.mark.parametrize(
    "text",
    [
        NOTE,
        BINDER,
        BINDER.replace("> ### Actions", "\n> ### Actions"),
        COMPENDIUM,
        OPEN5E,
        {"results": [OPEN5E]},
        ACTOR,
    ],
)
def test_each_source_gives_the_same_monster(text):
    (hound,) = read(text)
    side, (bite,) = hound["dnd5e"], hound["actions"]
    assert (side["size"], side["armor_class"], side["hit_points"], side["challenge"]) == ("large", 14, 45, "2")
    assert (side["abilities"]["str"], side["saves"]) == (17, {"con": 4})
    assert bite["dnd5e"]["text"] == BITE
    assert (bite["dnd5e"]["to_hit"], bite["dnd5e"]["damage"]) == (5, [{"dice": "1d8 + 3", "type": "piercing"}])


@pytest.mark.parametrize("name", ["hyena-2014", "iron-golem-2014"])
def test_foundrys_own_actors_agree_with_5etools(samples, name):
    paths = (f"foundry-dnd5e/{name}.json", f"5etools/{name.removesuffix('-2014')}.monster.json")
    ours, theirs = (figures_of(parse_block(import_file(samples / path).documents[0])) for path in paths)
    assert (ours.body, ours.xp) == (theirs.body, theirs.xp)
    # Foundry's golem has +12 to hit where the book prints +13, so that is left out.
    rolls = [{(each.title, each.damage, each.save) for each in figures.actions} for figures in (ours, theirs)]
    assert rolls[0] == rolls[1]


def parts_of(document, system):
    figures = figures_of(parse_block(document), system)
    return [
        (
            part.title,
            part.defense,
            part.max_hp,
            # For a part that takes only some types, "all" is those.
            {name: part.multipliers.get(name, part.multipliers.get("all")) for name in part.accepts}
            or part.multipliers,
            part.accepts,
            part.arc,
            part.removable,
            part.removal_damage,
            # Cypher prints a range in words, which are too coarse to give the feet back.
            part.explosion if system == "5e" else part.explosion and part.explosion.dice,
            [item.title for item in part.loot],
        )
        for part in figures.parts
    ]


@pytest.mark.parametrize(
    ("target", "system"),
    [
        *((each, "5e") for each in ("markdown", "homebrewery", "html", "obsidian", "fight-club")),
        ("markdown", "cypher"),
        ("obsidian", "cypher"),
    ],
)
def test_our_own_exports_come_back_with_their_components(tmp_path, capsys, target, system):
    paths = [BESTIARY / f"{name}.machine.json" for name in ("thunderjaw", "watcher", "fireclaw", "scrapper")]
    for path in paths:
        exported = tmp_path / f"{path.stem}.txt"
        assert main(["convert", str(path), "--to", target, "--system", system, "-o", str(exported)]) == 0
        (machine,), original = import_file(exported).documents, json.loads(path.read_bytes())
        assert parts_of(machine, system) == parts_of(original, system)
        assert {each["title"]: len(each.get("needs", ())) for each in machine["actions"]} == {
            each["title"]: len(each.get("needs", ())) for each in original["actions"]
        }


@pytest.mark.parametrize(
    "declaration",
    ['<!ENTITY name "Hound">', '<!ENTITY name SYSTEM "name.txt">', '<!ENTITY % outer SYSTEM "name.txt"> %outer;'],
)
def test_xml_entities_are_refused(tmp_path, monkeypatch, declaration):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "name.txt").write_text("Hound")
    text = COMPENDIUM.replace("<compendium", f"<!DOCTYPE compendium [{declaration}]><compendium")
    with pytest.raises(SkylineError, match="line 2: XML with entities of its own is not read"):
        read(text.replace("Cinder Hound", "&name;"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A shopping list: eggs, wire, 2d6 apples.", "no stat block was found"),
        (
            "Sabueso\nClase de Armadura 14\nPuntos de golpe 45\nMordisco. Ataque con el arma: 7 de daño al objetivo",
            "in Spanish",
        ),
        (COMPENDIUM[:-20], r"line \d: this is not valid XML"),
        ("<compendium/>", "holds no stat blocks"),
        ("x" * (limits.TEXT_CHARACTERS + 1), "longer than the limit"),
    ],
    ids=range(5),
)
def test_bad_text_gets_a_clear_error(text, cause):
    with pytest.raises(SkylineError, match=cause):
        read(text)


def test_a_file_in_spanish_comes_with_a_warning(tmp_path, capsys):
    words = "Ataque con arma cuerpo a cuerpo: +4 a impactar, un objetivo. Impacto: 5 (1d6 + 2) de daño del colmillo."
    path = tmp_path / "lobo.json"
    path.write_text(
        json.dumps(
            record(
                "5e-database",
                special_abilities=[],
                reactions=[],
                legendary_actions=[],
                actions=[{"name": "Mordisco", "desc": words}],
            )
        )
    )
    assert main(["convert", str(path), "--to", "json", "-o", str(tmp_path / "out.json")]) == 0
    said = capsys.readouterr().err
    assert "seems to be in Spanish" in said
    assert "Mordisco: “5 (1d6 + 2)” is not rolled." in said


def test_a_misplaced_field_is_lifted_or_set_aside():
    given = {name: value for name, value in record("5etools").items() if name != "skill"}
    (lifted,) = read(given | {"save": {"dex": "+5", "skill": {"athletics": "+9"}}})
    assert (lifted["dnd5e"]["skills"], findings_in(lifted)) == ({"athletics": 9}, [])
    (aside,) = read(given | {"save": {"dex": "+5", "mood": {"glum": True}}})
    assert aside["foreign"]["5etools"]["save.mood"] == {"glum": True}
    assert "save.mood" in findings_in(aside)[0].message


def test_5etools_lair_actions_and_advantage_on_initiative():
    lair = {"name": "Kiln", "source": "X"}
    effects = {"type": "list", "items": ["Each creature within 10 feet of it takes {@damage 1d6} fire damage."]}
    monster = record("5etools", legendaryGroup=lair, initiative={"advantageMode": "adv"})
    (wyrm,) = read(
        {"monster": [monster], "legendaryGroup": [lair | {"lairActions": ["On initiative count 20:", effects]}]}
    )
    assert wyrm["dnd5e"]["initiative_advantage"]
    assert [each["dnd5e"]["damage"] for each in wyrm["actions"] if each["kind"] == "lair"] == [
        [{"dice": "1d6", "type": "fire"}]
    ]


@pytest.mark.parametrize(
    ("old", "new", "marked", "title", "action", "field", "value"),
    [
        (
            "slashing damage.",
            "slahsing damage.",
            "slahsing",
            "Read as slashing",
            "Claw",
            "damage",
            [{"dice": "1d6 + 3", "type": "slashing"}],
        ),
        (
            "a DC 12 Dexterity saving",
            "a DC 12 Dexterty saving",
            "DC 12",
            "DEX save",
            "Ember Breath",
            "save",
            {"ability": "dex", "dc": 12, "half": True},
        ),
        (
            "6 (1d6 + 3) slashing damage",
            "6\n(1d6 + 3) of harm",
            "6\n(1d6 + 3)",
            "Roll as damage",
            "Claw",
            "damage",
            [{"dice": "1d6 + 3", "type": "untyped"}],
        ),
    ],
)
def test_a_finding_is_marked_and_its_first_fix_mends_it(old, new, marked, title, action, field, value):
    text = MOTH + HOUND.replace(old, new)
    documents = read(text)
    findings = [findings_in(document) for document in documents]
    finding, mark = findings[1][0], marks_in(text, documents, findings)[1][0]
    assert (text[slice(*mark)], mark.start) == (marked, text.index(new) + new.index(marked))
    fix = fixes_for(finding, documents[1])[0]
    assert fix.title == title
    assert actions(fixed(documents[1], finding, fix))[action]["dnd5e"][field] == value


def test_mending_a_save_brings_in_what_hangs_on_it_once():
    review = Review()
    review.read(HOUND.replace("Dexterity", "Dexterty"))
    (block,) = review.blocks
    save, dice = block.findings
    review.choose(block, save, "DEX save")
    assert review.settled(block) == [True, True]
    review.choose(block, dice, "Roll as damage")
    ours, right = (actions(each)["Ember Breath"] for each in (review.result(block), read(HOUND)[0]))
    assert ours | {"dnd5e": ours["dnd5e"] | {"text": right["dnd5e"]["text"]}} == right


def test_several_breaths_are_a_choice_that_shares_one_recharge():
    intro = "The moth uses one of the following breath weapons."
    breaths = [
        "Dust Breath. Each creature in a 15-foot cone must succeed on a DC 11 Constitution saving throw or be blinded.",
        "Hot Breath. Each creature in a 30-foot line must make a DC 11 Dexterity save or take 7 (2d6) fire damage.",
    ]
    paragraph = "\n".join((intro, *breaths))
    on_paper = MOTH.replace("Bonus Actions", f"Breath Weapons (Recharge 6). {paragraph}\nBonus Actions")
    for given in (on_paper, OPEN5E | {"actions": [{"name": "Breath Weapons (Recharge 6)", "desc": paragraph}]}):
        by_title = actions(read(given)[0])
        choice = by_title["Breath Weapons"]
        assert (choice["recharge"], choice["sequence"]) == (6, [{"actions": ["dust-breath", "hot-breath"]}])
        assert [by_title[name]["area"]["shape"] for name in ("Dust Breath", "Hot Breath")] == ["cone", "line"]


@pytest.mark.parametrize(("ticked", "conditions"), [(False, []), (True, ["prone"])])
def test_a_save_after_a_multiattack_comes_once_and_only_when_ticked(tmp_path, capsys, ticked, conditions):
    rider = " If both claws hit, the target must succeed on a DC 30 Str save or take 5 fire damage and fall prone."
    (tmp_path / "hound.txt").write_text(HOUND.replace("its claws.", f"its claws.{rider}"), encoding="utf-8")
    use = {"do": "use", "attacker": "H", "action": "Multiattack", "target": "P", "faces": {"attack": 1, "save": 2}}
    hero = {"kind": "creature", "title": "P", "player": True, "dnd5e": {"armor_class": 15, "hit_points": 20}}
    steps = [{"do": "add", "name": "H", "block": "hound.txt"}, {"do": "add", "name": "P", "block": hero}]
    (tmp_path / "script.json").write_text(
        json.dumps({"steps": [*steps, use | {"ticks": {"circumstance:1::both claws hit": ticked}}]})
    )
    assert main(["run", str(tmp_path / "script.json"), "--json"]) == 0
    hero = json.loads(capsys.readouterr().out)["combatants"]["P"]
    assert (hero["hp"], hero["conditions"]) == (15 if ticked else 20, conditions)


def test_advantage_on_initiative_reaches_the_fight():
    assert figures_of(parse_block(read(HOUND)[0]), "5e").initiative_advantage


@pytest.mark.parametrize("target", ["markdown", "homebrewery", "html", "obsidian"])
def test_a_flexbot_comes_back_with_its_modules_and_egos(tmp_path, target):
    def modules_and_egos(document):
        figures = figures_of(parse_block(document), "ep2")
        modules = [
            (
                each.title,
                each.durability,
                each.wound_threshold,
                each.death_rating,
                each.armor,
                each.weight,
                each.swarm,
                each.pools,
                each.movement,
                sorted(each.ware),
                [(weapon.title, weapon.damage) for weapon in each.weapons],
            )
            for each in figures.modules
        ]
        return modules, figures.egos

    for path in BESTIARY.glob("*.flexbot.json"):
        exported = tmp_path / f"{path.stem}.txt"
        assert main(["convert", str(path), "--to", target, "-o", str(exported)]) == 0
        (flexbot,) = import_file(exported).documents
        assert modules_and_egos(flexbot) == modules_and_egos(json.loads(path.read_bytes()))


def test_names_and_sentences_that_look_alike():
    text = HOUND.replace("CINDER HOUND\n", "Cinder Hound · 5E ").replace(
        "Claw. M", "Needs the Fuel Cell.\nThe Last Word. M"
    )
    (hound,) = read(text)
    assert (hound["title"], hound["dnd5e"]["size"]) == ("Cinder Hound", "large")
    assert list(actions(hound))[2:5] == ["Bite", "The Last Word", "Ember Breath"]


SHRIEKER = """SHRIEKER 5 (15)
Health: 22
Damage Inflicted: 6 points
Combat: A shrieker attacks twice as a single action. A creature struck by a blade must succeed on a Might
defense roll or take 2 points of Speed damage (ignores Armor). Once every other round, it can shriek. All creatures
within short range must succeed on an Intellect defense roll or be stunned for one round. A shrieker regains 2 points
of health each round. If it is in water, it attacks three times.
"""


def test_each_thing_under_combat_is_an_ability_of_its_own():
    (shrieker,) = read(SHRIEKER)
    by_title = actions(shrieker)
    assert list(by_title) == ["Attack", "Might Attack", "Area Attack", "Regeneration"]
    assert by_title["Attack"]["volley"] == {"shots": 2}
    assert (by_title["Area Attack"]["area"]["shape"], by_title["Area Attack"]["cooldown"]) == ("ring", {"rounds": 1})
    assert by_title["Regeneration"]["outcomes"] == [{"on": "use", "healing": {"cypher": 2}}]
    assert find_problems(shrieker) == []


def test_a_cypher_rider_ignores_armor_and_its_attack_does_not(tmp_path, capsys):
    (shrieker,) = read(SHRIEKER.replace("attacks twice as a single action", "slashes").replace("5 (15)", "9 (27)"))
    side = {"armor": 2, "pools": dict.fromkeys(("might", "speed", "intellect"), 20)}
    tick = actions(shrieker)["Attack"]["outcomes"][0]["only_if"][0]["text"].lower()
    steps = [
        {"do": "add", "name": "S", "block": shrieker},
        {"do": "add", "name": "P", "block": {"kind": "creature", "title": "P", "player": True, "cypher": side}},
        {"do": "use", "attacker": "S", "action": "Attack", "target": "P", "ticks": {f"circumstance:1::{tick}": True}},
    ]
    (tmp_path / "script.json").write_text(json.dumps({"system": "cypher", "steps": steps}))
    assert main(["run", str(tmp_path / "script.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["combatants"]["P"]["hp"] == 60 - (6 - 2) - 2


def test_stars_in_a_title_come_back_from_markdown():
    (hound,) = read(HOUND.replace(HOUND.splitlines()[0], "## *The* &#42;Star&#42; Hound", 1))
    assert hound["title"] == "The *Star* Hound"


TROLL = """Fen Troll
Large giant
Armor Class 14
Hit Points 80
Regeneration. The troll regains 10 hit points at the start of its turn. If the troll takes acid or fire damage, this
trait doesn't function at the start of the troll's next turn.
"""


@pytest.mark.parametrize(("kind", "health"), [("cold", 70), ("fire", 60)])
@pytest.mark.parametrize("exported", [False, True])
def test_fire_stops_a_pasted_trolls_regeneration_for_one_turn(tmp_path, capsys, kind, health, exported):
    source = tmp_path / "troll.txt"
    source.write_text(TROLL)
    if exported:
        source = tmp_path / "troll.md"
        assert main(["convert", str(tmp_path / "troll.txt"), "--to", "markdown", "-o", str(source)]) == 0
    assert list(actions(read(source.read_text("utf-8"))[0])) == ["Regeneration", "Seared"]
    steps = [
        {"do": "add", "name": "P", "hp": 9, "initiative": 20},
        {"do": "add", "name": "T", "block": source.name, "initiative": 1},
        {"do": "next_turn"},
        {"do": "hit", "target": "T", "damage": {kind: 30}},
        *[{"do": "next_turn"}] * 3,
    ]
    (tmp_path / "script.json").write_text(json.dumps({"steps": steps}))
    capsys.readouterr()
    assert main(["run", str(tmp_path / "script.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["combatants"]["T"]["hp"] == health


def test_joiners_stay_where_they_are_spelling():
    title = "Troll 👨\u200d🎨 می\u200cرود"
    (troll,) = read(TROLL.replace("Fen Troll", title).replace("regains", "re\u200cgains"))
    assert troll["title"] == title
    assert actions(troll)["Regeneration"]["outcomes"][0]["healing"] == {"dice": "10"}


def test_three_types_that_a_part_takes_come_back():
    original = bundled("rockbreaker")
    (machine,) = read(exported("markdown", original).decode())
    assert parts_of(machine, "5e") == parts_of(original, "5e")
