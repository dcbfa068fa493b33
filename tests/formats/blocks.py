"""Stat blocks and helpers that the export tests share."""

from skyline_desktop.bundled import BESTIARY, bundled_path
from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.statblocks.reading.documents import as_document, read_document

TWO_SCRIPTS = "Скребок 機械獣"


def bundled(block_id):
    return read_document(bundled_path(block_id))


def all_bundled():
    return [read_document(path) for path in sorted(BESTIARY.glob("*.json"))]


def exported(format_id, *documents, **options):
    """The bytes of the one file."""
    result = export(FORMATS[format_id].load(), documents, Options(**options))
    assert result.refused == []
    (file,) = result.files
    return file.data


def many_parts(count=20):
    machine = bundled("scrapper")
    machine["dnd5e"] |= {"hit_points": 303}
    del machine["dnd5e"]["hit_dice"]
    machine["components"] += [
        {
            "id": f"part{number}",
            "title": f"Flank Canister No {number:02}",
            "health_percent": 3 * number,
            "removable": number % 2 == 0,
            "multipliers": {"fire": 2},
            "explosion": {"type": "fire", "range_feet": 15} if number % 3 == 0 else None,
            "loot": [{"title": f"Blaze Lot {number:02}", "chance": 40}],
        }
        for number in range(3, count + 1)
    ]
    return as_document(machine, "many parts")


def flexbot(title="Doorkicker"):
    rifle = {"title": "Rifle", "dice": "2d10 + 2", "range_meters": 100, "firing_modes": "SA/BF", "ammo": 30}
    return {
        "kind": "flexbot",
        "title": title,
        "modules": [
            {"id": "a", "catalogue": "fighter", "armor_addon": "light_combat", "weapons": [rifle]},
            {"catalogue": "rogue"},
            {"catalogue": "rogue"},
            {"catalogue": "wizard"},
            {"catalogue": "conjurer"},
        ],
        "egos": [
            {
                "name": "Pilot",
                "module": "a",
                "role": "control",
                "aptitudes": {"int": 15, "ref": 20},
                "skills": {"guns": 60},
            }
        ],
    }
