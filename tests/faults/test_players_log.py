"""The exported log told the players of hidden combatants, enemies' health and the GM's notes."""

import json

from skyline_desktop.engine.history import History
from skyline_desktop.formats.fights import script as scripts
from skyline_desktop.formats.fights.log import log_markdown

SETUP = [
    {"do": "add", "name": "Teb", "hp": 41, "armor_class": 15, "player": True, "initiative": 20},
    {"do": "add", "block": "sawtooth", "initiative": 15},
    {"do": "add", "block": "stalker", "initiative": 10},
    {"do": "edit", "target": "Stalker", "hidden": True},
    {"do": "add", "block": "snapmaw", "arrives": 5, "initiative": 5},
    {"do": "edit", "target": "Sawtooth", "notes": "It serves the Eclipse"},
    {"do": "countdown", "title": "The dam breaks", "rounds": 1},
    {"do": "next_turn"},
]


def played(tmp_path, *steps):
    (tmp_path / "script.json").write_text(json.dumps({"steps": steps}))
    script = scripts.read_script(tmp_path / "script.json")
    history = History(script.start)
    scripts.play(script, history)
    return history


def test_the_log_is_the_players_unless_the_gms_is_asked_for(tmp_path):
    history = played(
        tmp_path,
        *SETUP,
        {"do": "hit", "target": "Sawtooth", "attacker": "Teb", "roll": 29, "damage": {"slashing": 7}},
        {"do": "hit", "target": "Stalker", "damage": {"slashing": 3}},
        {"do": "hit", "target": "Teb", "attacker": "Stalker", "roll": 19, "damage": {"slashing": 9}},
        *[{"do": "next_turn"}] * 4,
    )
    sawtooth = history.state.combatants[2]
    log = log_markdown("The Stalker's ambush", history)
    figures = (sawtooth.hp, sawtooth.max_hp, "AC", sawtooth.figures.body.defense)
    for secret in ("Stalker", "Snapmaw", "Eclipse", "dam ", *figures, *(part.title for part in sawtooth.figures.parts)):
        assert str(secret) not in log
    for told in ("Teb attacks Sawtooth: a hit", "Sawtooth is hit for 7", "Teb takes 9", "32 / 41"):
        assert told in log.replace("\\", "")
    whole = log_markdown("The Stalker's ambush", history, for_gm=True)
    assert "Stalker" in whole and str(sawtooth.max_hp) in whole


def test_a_part_is_named_only_once_it_has_been_revealed(tmp_path):
    part = played(tmp_path, *SETUP).state.combatants[2].figures.parts[0].title
    aimed = {"do": "hit", "target": "Sawtooth", "part": part, "damage": {"untyped": 1}, "overrule": True}
    log = log_markdown("", played(tmp_path, *SETUP, aimed, {"do": "reveal", "target": "Sawtooth", "part": part}, aimed))
    assert (log.count("Sawtooth is hit"), log.count(part)) == (2, 1)


def test_what_was_done_in_hiding_or_in_rehearsal_stays_untold(tmp_path):
    def hit(amount):
        return {"do": "hit", "target": "Stalker", "damage": {"untyped": amount}}

    show = {"do": "edit", "target": "Stalker", "hidden": False}
    log = log_markdown("", played(tmp_path, *SETUP, show, hit(11), {"do": "reset"}, hit(12), show, hit(13)))
    assert [amount for amount in ("11", "12", "13") if amount in log] == ["13"]


def test_their_numbers_give_nothing_away(tmp_path):
    steps = [{"do": "add", "block": "strider", "count": 3, "hidden": True}, {"do": "add", "block": "strider"}]
    log = log_markdown("", played(tmp_path, *steps, {"do": "hit", "target": "Strider 4", "damage": {"fire": 2}}))
    assert "Strider is hit" in log and "Strider 4" not in log


def test_a_fireball_is_told_as_rolled_and_what_it_leaves_is_said_once(tmp_path):
    """It was told as 78, which is what a canister would take, and every blow of the chain ended in "Now down"."""
    fireball = {"do": "hit", "target": "Grazer", "damage": {"fire": 26}, "area": True}
    history = played(tmp_path, {"do": "add", "block": "grazer"}, {"do": "next_turn"}, fireball)
    blows = [line for line in log_markdown("", history).replace("\\", "").splitlines() if "is hit for" in line]
    assert blows[0].endswith("Grazer is hit for 26 and loses 4 parts.")
    assert [line for line in blows if "Now" in line] == blows[-1:]
