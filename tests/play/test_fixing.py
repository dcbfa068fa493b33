"""Fixing an old step, and the log that shows it."""

import pytest

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.panels.fixing import Fix
from skyline_desktop.play.panels.log import Log
from tests.play.test_card import TEB, add, who


def played(*commands, system="5e"):
    history = History(Encounter(system, seed=3))
    for command in commands:
        history.do(command)
    return history


def answer(fix, label, text, nth=0):
    fix.answer(next(each for each in fix.questions if label in each.label).controls[nth], text)


def said(fix):
    return [line.text for line in fix.lines]


def test_nothing_is_to_apply_until_something_is_changed():
    fix = Fix(played(TEB, do.Hit("Teb", {"fire": 5})), 1)
    assert [(each.label, each.controls[0].value) for each in fix.questions] == [("Target", "Teb"), ("Damage", "5 fire")]
    assert fix.amendment is None
    answer(fix, "Damage", "9 zz")
    assert fix.amendment is None and "zz" in said(fix)[0]
    answer(fix, "Damage", "9 co")
    assert said(fix)[:2] == ["Teb", "Health: 195 → 191"]
    answer(fix, "Damage", "")
    assert fix.amendment is None


def test_a_hit_goes_to_another_target_and_then_to_one_of_its_parts():
    history = played(add("scrapper"), add("watcher"), do.Hit("Scrapper", {"cold": 3}, "Radar"))
    fix = Fix(history, 2)
    answer(fix, "Target", "Watcher")
    assert said(fix)[:2] == ["Scrapper", "Health: 38 → 44"] and "Radar: 16 → 22" in said(fix)
    answer(fix, "Part", "Eye")
    assert fix.amendment.step.revisions[0].commands[0].part == "Eye"
    answer(fix, "Target", "Scrapper")
    assert fix.amendment is None


def test_a_step_that_no_longer_fits_is_named_first():
    history = played(TEB, add("watcher"), do.Hit("Watcher", {"fire": 5}), do.Hit("Teb", {"fire": 1}))
    fix = Fix(history, 1)
    fix.strike_out(True)
    assert said(fix)[0].startswith("Step 3 no longer fits, and is struck out: 5 damage to Watcher.")
    assert said(fix)[1:3] == ["Watcher", "is not in the fight"]


def test_a_failed_save_at_the_end_of_a_turn_is_overruled_later():
    held = do.AddCondition("Teb", "paralyzed", save=do.SaveSpec("wis", 25))
    history = played(TEB, add("watcher"), do.Initiative("Teb", 30), do.Initiative(), held, do.NextTurn(), do.NextTurn())
    history.do(do.Hit("Watcher", {"fire": 5}))
    fix = Fix(history, 6)
    answer(fix, "Teb, Wisdom save (paralyzed)", "yes", nth=1)
    assert said(fix)[:3] == ["Teb", "no longer paralyzed", "1 later step replayed with the same dice; none different."]


def test_a_recharge_is_overruled_later():
    history = played(add("thunderjaw"), TEB, do.Initiative(), do.Spend("Thunderjaw", "action:Laser Sweep"))
    history.do(do.Initiative("Thunderjaw", 40))
    history.do(do.NextTurn(faces={"recharge": 1}))
    fix = Fix(history, 5)
    answer(fix, "Laser Sweep recharges", "6")
    assert said(fix)[:2] == ["Thunderjaw", "Laser Sweep spent: 1 → 0"]


@pytest.mark.parametrize(
    ("system", "block_id", "victim", "action"),
    [
        ("5e", "thunderjaw", TEB, "Multiattack"),
        ("5e", "thunderjaw", TEB, "Laser Sweep"),
        (
            "cypher",
            "watcher",
            do.Add(
                "Teb",
                {"kind": "creature", "player": True, "cypher": {"pools": {"might": 30, "speed": 30, "intellect": 30}}},
            ),
            None,
        ),
        ("ep2", "relay-spider", add("security-officer", name="Teb"), "Pulse Laser (Sentry)"),
    ],
)
def test_every_control_of_an_attack_takes_effect(system, block_id, victim, action):
    history = played(add(block_id, name="It"), victim, system=system)
    action = action or next(each.title for each in who(history.state, "It").figures.actions if each.roll == "attack")
    history.do(do.Use("It", action, target="Teb"))
    controls = [each for question in Fix(history, 2).questions if not question.is_wide for each in question.controls]
    assert len(controls) >= 2
    for control in controls:
        fix = Fix(history, 2)
        wanted = next(each for each in control.choices or ("9", "8") if each != control.value)
        fix.answer(control, wanted)
        shown = {each.key: each.value for question in fix.questions for each in question.controls}
        assert (control.key, shown[control.key]) == (control.key, wanted)
        assert fix.amendment is not None


def test_the_log_marks_fixed_steps_and_follows_undo():
    history = played(TEB, do.Hit("Teb", {"fire": 5}), do.Hit("Teb", {"fire": 7}), do.Hit("Teb", {"fire": 1}))
    log = Log(history)

    def labels(search=""):
        log.refresh()
        return [log.line(item).text for item in log.items(search) if item[1] is None]

    plain = labels()
    assert labels("struck") == []
    fix = Fix(history, 1)
    fix.strike_out(True)
    history.append(fix.amendment.step)
    fix = Fix(history, 2)
    answer(fix, "Damage", "8 fire")
    history.append(fix.amendment.step)
    assert labels()[2:5] == ["1 damage to Teb (replayed)", "8 damage to Teb (amended)", "5 damage to Teb (struck out)"]
    assert labels("struck") == ["5 damage to Teb (struck out)"]
    assert "(192 → 191)" in log.line(log.items()[3]).text
    history.move_to(4)
    assert labels() == plain


def test_a_struck_out_step_is_brought_back_and_a_fix_is_not_fixed():
    history = played(TEB, do.Hit("Teb", {"fire": 5}))
    for is_struck, left in ((True, 200), (False, 195)):
        fix = Fix(history, 1)
        assert fix.is_struck != is_struck
        fix.strike_out(is_struck)
        history.append(fix.amendment.step)
        assert who(history.state, "Teb").hp == left
    assert said(Fix(history, 2))[0].startswith("This is a fix itself")


def test_the_log_is_made_searchable_in_pieces_and_follows_a_new_name():
    history = played(TEB, do.Hit("Teb", {"fire": 5}), do.Hit("Teb", {"cold": 7}))
    log = Log(history)
    log.refresh()
    assert [log.make_searchable(2), log.make_searchable(2)] == [False, True]
    history.do(do.Edit("Teb", name="Vala"))
    log.refresh()
    assert {position for position, _ in log.items("vala cold")} == {2}
