import json
import re

from tests.interchange import records
from tests.interchange.records import DRAFTS, MACHINE, every_export, exported


def creatures(content):
    """As the tool's own import finds them."""
    return {key.split(".")[-1]: value for key, value in content.items() if key.startswith("Creatures.")}


def test_a_machine_has_its_figures_and_components():
    (creature,) = creatures(exported("improved-initiative", MACHINE)).values()
    assert creature["Type"] == "Large construct (machine), unaligned"
    assert creature["HP"] == {"Value": 60, "Notes": "(8d10+16)"}
    assert creature["InitiativeModifier"] == 3, "the tool adds Dexterity itself"
    assert list(creature["Abilities"]) == ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
    assert [trait["Name"] for trait in creature["Traits"][:2]] == ["Component: Power Cell", "Component: Scoop"]
    assert creature["Actions"][0]["Content"].startswith("Melee Weapon Attack: +2 to hit")
    assert creature["Actions"][1]["Name"] == "Gravel (Recharge 5–6)"


def test_no_id_replaces_another():
    titles = ["Mk 1.2", "Mk 1/2", "mk 1.2", "Mk 1.2", "!!!"]
    content = exported("improved-initiative", *(MACHINE | {"title": title} for title in titles))
    assert [(key, each["Name"]) for key, each in creatures(content).items()] == list(
        zip(content["Creatures"], titles, strict=True)
    )
    apart = [exported("improved-initiative", MACHINE | {"title": title})["Creatures"] for title in titles[:2]]
    assert apart[0] != apart[1]


def test_every_block_has_the_tools_fields_and_types(samples):
    real = json.loads((samples / "improved-initiative" / "iron-golem.statblock.json").read_bytes())
    for _, content in every_export("improved-initiative", [*records.bundled_blocks(), *DRAFTS]):
        (creature,) = creatures(content).values()
        assert {key: type(creature[key]) for key in real} == {key: type(value) for key, value in real.items()}
        assert not re.search(r": null\b", json.dumps(creature))
