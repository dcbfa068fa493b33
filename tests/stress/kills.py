"""Kills the real app at random moments: ``python -m tests.stress.kills [KILLS] [SEED]``.

A child plays a campaign's fight, on a map, with random keys and clicks, and now and then rests the party or makes an
award. It reports each state as the window is told to show it. After the kill, the files must hold that state or the
one after it, and the next start must come back to it.
"""

import hashlib
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from skyline_desktop.formats.fights.report import report_json
from skyline_desktop.storage.campaigns.files import read_campaign
from skyline_desktop.storage.campaigns.places import campaign_files
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.folders import data_folder

ROOT = Path(__file__).resolve().parents[2]
_FRESH_HOME_EVERY = 10
_FIGHT = "The ford"
_CAMPAIGN_SHARE = 0.2


def fingerprint(history):
    report = report_json(history)
    return hashlib.sha256(
        repr((history.cursor, len(history.steps), report["turn"], report["combatants"])).encode()
    ).hexdigest()


def child(seed):
    from PySide6.QtWidgets import QApplication

    from tests.campaigns import gm
    from tests.maps.pictures import png
    from tests.stress.monkey import act
    from tests.window.driver import User

    app = QApplication([])
    user = User()
    if campaign_files():
        gm.open_fight(user, _FIGHT)
    else:
        gm.start_campaign(user, "5e", "Kills", "Ona 60 hp ac 15 level 5", "Rook 50 hp ac 13 level 5")
        picture = data_folder() / "ford 40x30.png"
        picture.write_bytes(png(1600, 1200))
        gm.prepare(user, _FIGHT, "3 striders").map.open_picture(picture)
        user.screen.map.place_everyone()
        user.activate()
    history, path, tabs = user.fight.history, user.screen.path(), user.window.tabs
    fight_tab, campaigns = tabs.front, tabs.screen_of(user.window.open_documents.campaigns)

    def report():
        """The size is that of the file as the window comes to show the state."""
        print(fingerprint(history), path.stat().st_size, len(campaigns.opened.campaign.entries), flush=True)

    print(fingerprint(history), path, flush=True)
    user.fight.updated.connect(report)
    campaigns.opened.updated.connect(report)
    chance = random.Random(seed)
    while app:
        act(user, chance)
        if chance.random() < _CAMPAIGN_SHARE:
            tabs.show_tab(user.window.open_documents.campaigns)
            user.click(campaigns.course.rests[chance.choice(("short", "long"))])
            gm.enter(user, campaigns.ledger.box, "5 xp")
            tabs.show_tab(fight_tab)


def kill_once(home, chance, expected):
    """Returns the fingerprint of what the file holds, and how many states the window had shown."""
    command = [sys.executable, "-m", "tests.stress.kills", "child", str(chance.randrange(10**9))]
    environment = os.environ | {"SKYLINE_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as app:
        try:
            resumed, name = app.stdout.readline().rstrip("\n").split(" ", 1)
            time.sleep(chance.uniform(0.02, 0.7))
            assert app.poll() is None, "the app ended by itself"
        finally:
            app.kill()
        shown = [line.split() for line in app.stdout if line.endswith("\n")]
    assert expected in (None, resumed), "the next start did not return to where the file was"
    path = Path(name)
    history = read_encounter(path).history
    held = fingerprint(history)
    assert history.state.map.picture, "the map is gone"
    (campaign,) = map(read_campaign, (home / "campaigns").glob("*.json"))
    assert [each.file for each in campaign.fights] == [path.name] and len(campaign.members) == 2
    if shown:
        last, size, entries = shown[-1]
        assert len(campaign.entries) >= int(entries), "a rest or an award that the window showed is missing"
        as_shown = home / "as-shown.part"
        as_shown.write_bytes(path.read_bytes()[: int(size)])
        assert fingerprint(read_encounter(as_shown).history) == last, "an action that the window showed is missing"
    return held, len(shown)


def run(folder, kills, seed):
    chance, expected, shown = random.Random(seed), None, 0
    for number in range(kills):
        expected = expected if number % _FRESH_HOME_EVERY else None
        expected, count = kill_once(Path(folder, str(number // _FRESH_HOME_EVERY)), chance, expected)
        shown += count
    return shown


def main(kills=200, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        shown = run(folder, kills, seed)
    print(f"{kills} kills after {shown:,} shown states: none missing, every file readable, every start resumed")


if __name__ == "__main__":
    child(int(sys.argv[2])) if sys.argv[1:2] == ["child"] else main(*map(int, sys.argv[1:]))
