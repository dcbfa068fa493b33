import subprocess
import sys

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.storage.encounters.journal import write_encounter

FIRST_KEY = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from skyline_desktop.ui.app import open_window

app = QApplication([])
window = open_window(app, [Path(sys.argv[1])])
while "pydantic" not in sys.modules:
    app.processEvents()
print("skyline_desktop.formats.sheet" in sys.modules)
window.run("next_turn")
print(window.tabs.current.fight.state.clock.round)
while not any(type(each).__name__ == "CardView" for each in app.allWidgets()):
    app.processEvents()
print(window.tabs.current.side.page("Stats").view.text().split()[0])
"""


def test_a_key_is_answered_while_the_card_is_still_loading(tmp_path):
    history = History(Encounter(seed=1))
    history.do(do.Add("Teb", hp=20))
    write_encounter(tmp_path / "a.encounter", "Fight", history).close()
    run = subprocess.run([sys.executable, "-c", FIRST_KEY, tmp_path / "a.encounter"], capture_output=True, timeout=60)
    assert run.stdout.decode().replace(",", "").split() == ["False", "1", "Teb"], run.stderr
