"""A long campaign: ``python -m tests.benchmarks.campaigns [FIGHTS]``."""

import os
import random
import sys
import tempfile
import time
from base64 import b64encode

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import BattleMap, MapPicture
from skyline_desktop.play.campaigns.ledger import ledger_of
from skyline_desktop.play.campaigns.records import FightEntry
from skyline_desktop.play.campaigns.words import row_of
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.storage.campaigns import catalog, results
from skyline_desktop.storage.campaigns.files import create_campaign
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from tests.campaigns.table import Table, character
from tests.maps.pictures import png

_NAMES = ("Teb", "Vala", "Mira", "Sona", "Rook")


def write_campaign(fights):
    """Each fight has 200 steps and a map of 3 MB, and is followed by a rest."""
    table = Table("5e", *(character(name, level=5, dnd5e={"hit_points": 90}) for name in _NAMES))
    picture = MapPicture(b64encode(png(64, 64) + random.Random(1).randbytes(3 * 2**20)).decode())
    table.play("fight", do.LayMap(BattleMap(picture, "Map", 0, 0, 200, 200)))
    table.play("fight", do.Add(block=read_document(bundled_path("scrapper")), count=4))
    for step in range(100):
        table.play("fight", do.NextTurn(), do.Hit(_NAMES[step % len(_NAMES)], {"fire": 1}))
    table.campaign = table.campaign.without_entry("fight")
    for number in range(fights):
        kept = KeptEncounter(f"Fight {number}", table.fights["fight"])
        kept.save_as()
        table.campaign = table.campaign.with_entry(FightEntry(str(number), kept.path.name))
        table.rest("short")
    create_campaign(table.campaign)


def show():
    started = time.process_time()
    course = catalog.course_for(catalog.catalog().campaigns[0].campaign)
    ledger_of(course)
    for position in range(len(course.stops)):
        row_of(course, position)
    return f"{1000 * (time.process_time() - started):.0f} ms"


def main(fights=50):
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKYLINE_HOME"] = home
        write_campaign(fights)
        print(f"A campaign of {fights} fights, never seen before: {show()}")
        results._result.cache_clear()
        catalog._campaign.cache_clear()
        print(f"After a restart: {show()}")
        print(f"Again: {show()}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
