"""Every bundled action goes through the preview as the window takes it, with no Qt."""

import json
from random import Random

import pytest

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import AttackRolled, DamageTaken, SaveRolled
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play import operations
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.preview.preview import Preview
from skyline_desktop.play.preview.rulings import use_real_dice
from skyline_desktop.play.typed.quick_add import parse_add
from skyline_desktop.play.typed.quick_blocks import creature_for
from skyline_desktop.play.using import in_order_of_use

PLAYERS = {"5e": "60 hp ac 14", "cypher": "12/12/12 armor 1", "ep2": "60 dur av 4/4 fray 50"}
BLOCKS = [json.loads(path.read_bytes()) for path in sorted(bundled_path("scrapper").parent.glob("*.json"))]
SIDES = {"5e": "dnd5e", "cypher": "cypher"}


def fight_with(block, system, on_map):
    fight = Fight(History(Encounter(system, seed=3)))
    assert fight.do(do.Add("Foe", block, initiative=30, at=(0, 0) if on_map else None))
    for place, name in enumerate(("Ana", "Bo", "Cy")):
        player = creature_for(parse_add(f"{name} {PLAYERS[system]}", system), system, player=True)
        assert fight.do(do.Add(block=player, initiative=1, at=(15, 5 * place) if on_map else None))
    operations.next_turn(fight)
    return fight


def have_a_say(fight, preview, random):
    controls = [piece for row in preview.rows for piece in row.pieces if piece.is_control]
    for piece in random.sample(controls, min(1, len(controls))):
        if piece.roll:
            use_real_dice(fight, piece.roll, random.randint(0, 25))
        elif piece.menu:
            for item in random.sample(piece.menu(), min(1, len(piece.menu()))):
                item.choose()
        else:
            piece.click()
    preview.refresh()


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", PLAYERS)
def test_every_action_has_a_row_for_each_target_and_takes_rulings(system, on_map):
    random, played = Random(1), 0
    for block in BLOCKS:
        if not (SIDES[system] in block if system in SIDES else block["kind"] == "flexbot"):
            continue
        fight = fight_with(block, system, on_map)
        preview, start = Preview(fight), fight.history.cursor
        for choice in in_order_of_use(fight.state, fight.state.combatants[1]):
            fight.use(1, choice.title, "anyway")
            preview.refresh()
            assert fight.pending or fight.proposal.caught == (), (block["title"], choice.title, fight.refusal)
            named = {piece.text for row in preview.rows if row.cells for piece in row.cells.target}
            for event in fight.pending.events if fight.pending and len(preview.rows) < 30 else ():
                if isinstance(event, AttackRolled | SaveRolled | DamageTaken):
                    assert fight.history.names[event.target] in named, (block["title"], choice.title)
            for _ in range(3):
                have_a_say(fight, preview, random)
            previewed = fight.pending
            fight.apply()
            preview.refresh()
            if previewed:
                played += 1
                assert fight.state == previewed.state
                fight.do(do.Undo())
            fight.clear()
            assert fight.history.cursor == start
    assert played > 20
