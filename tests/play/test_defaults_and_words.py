"""What the entry picks for the GM, and what the preview says of it."""

import pytest

from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import AttackRolled
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play import operations
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.naming import title_after_a_foe
from skyline_desktop.play.panels.fixing import Fix
from skyline_desktop.play.preview.preview import Preview
from skyline_desktop.play.typed.phrases import EntryError
from skyline_desktop.play.typed.quick_add import parse_add
from skyline_desktop.play.typed.quick_blocks import creature_for
from tests.engine.fights import attack, bundled, machine
from tests.play.test_fixing import answer


def typed(text, system="5e", player=True, **fields):
    return do.Add(block=creature_for(parse_add(text, system), system, player=player), **fields)


def fight_of(*commands, system="5e"):
    fight = Fight(History(Encounter(system, seed=3)))
    for command in commands:
        assert fight.do(command), fight.refusal
    return fight


def preview_of(fight):
    preview = Preview(fight)
    preview.refresh()
    return preview


def said(fight):
    preview = preview_of(fight)
    return "\n".join((preview.headline, *(row.spoken for row in preview.rows)))


def scrapper(**fields):
    return do.Add("S", bundled("scrapper"), initiative=20, **fields)


def biter(dice):
    actions = [attack("Bite", dice, 30), {"title": "Multiattack", "sequence": [{"actions": ["bite"]}] * 3}]
    return do.Add("M", machine(actions=actions), initiative=20)


def test_saves_and_pools_can_be_typed_by_name():
    brakka = fight_of(typed("Brakka 49 hp ac 18 init +1 1d6 con +6 str save -1")).shown
    assert (brakka.name, brakka.figures.saves["con"], brakka.figures.saves["str"]) == ("Brakka", 6, -1)
    tove = fight_of(typed("Tove speed 10 might 9 intellect 17 tier 2", "cypher"), system="cypher").shown
    assert (tove.name, tove.stat_pools) == ("Tove", {"might": 9, "speed": 10, "intellect": 17})


@pytest.mark.parametrize(
    ("text", "system", "cause"),
    [
        ("Brakka 49 hp speed 30", "5e", "speed 30"),
        ("Brakka 49 hp ac 12 pp 14", "5e", "pp 14"),
        ("Brakka stealth +5 49 hp", "5e", r"stealth \+5"),
        ("Brakka str 16", "5e", "str 16"),
        ("Brakka con +1 con +2", "5e", "second time"),
        ("Tove might 9 speed 10", "cypher", "each Pool"),
        ("Kay 40 dur psi 40", "ep2", "psi 40"),
    ],
)
def test_an_unknown_figure_is_refused(text, system, cause):
    with pytest.raises(EntryError, match=cause):
        parse_add(text, system)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Guard 2 11 hp", "Guard 2"),
        ("11 hp Guard 2", "Guard 2"),
        ('"Old Speed 2" 9 hp', "Old Speed 2"),
        ("orc 9 hp x3", "orc"),
    ],
)
def test_a_name_may_still_hold_a_number(text, name):
    assert parse_add(text).name == name


def test_a_mended_amount_keeps_its_type():
    fix = Fix(fight_of(typed("Teb 40 hp"), do.Hit("Teb", {"poison": 9})).history, 1)
    for text, damage in (("9 p", {"piercing": 9}), ("6", {"poison": 6}), ("6 untyped", {"untyped": 6})):
        answer(fix, "Damage", text)
        assert fix.amendment.step.revisions[0].commands[0].damage == damage


@pytest.mark.parametrize(("feet", "title"), [(5, "Bite"), (55, "Laser Burst"), (5000, "Bite")])
def test_the_first_action_that_reaches_someone_is_the_default(feet, title):
    fight = fight_of(scrapper(at=(0, 0)), typed("Teb 40 hp", at=(feet, 0)), do.NextTurn())
    fight.choose_action()
    assert fight.proposal.leads_to.action == title


def test_someone_unconscious_is_not_the_default_target():
    out_cold = do.Hit("Ana", {"fire": 1}), do.AddCondition("Ana", "unconscious")
    fight = fight_of(scrapper(), typed("Ana 40 hp"), typed("Bo 40 hp"), *out_cold, do.NextTurn())
    fight.use(1, "Bite")
    assert fight.proposal.command.target == ("Bo",)


def test_a_multiattack_moves_on_until_the_gm_turns_it_back():
    fight = fight_of(biter("30"), typed("Ana 20 hp"), typed("Bo 90 hp"), do.NextTurn())
    fight.use(1, "Multiattack")

    def struck():
        return [fight.history.names[each.target] for each in fight.pending.events if isinstance(each, AttackRolled)]

    assert struck() == ["Ana", "Bo", "Bo"]
    last = [row.cells.target[0] for row in preview_of(fight).rows if row.cells][-1]
    next(each for each in last.menu() if each.label == "Ana").choose()
    assert struck() == ["Ana", "Bo", "Ana"]


def test_the_headline_tells_of_a_drop_and_of_the_death_saves_after_it():
    fight = fight_of(
        biter("12"), typed("Teb 24 hp"), do.Use("M", "Multiattack", target=("Teb",) * 3, faces={"attack": 9})
    )
    assert preview_of(fight).headline.endswith("Teb drops to 0. Teb has failed 2 death saves.")
    assert "Unconscious: advantage and a hit is critical." in said(fight)


def test_the_headline_groups_those_whom_an_explosion_catches():
    names = [f"{name} of the Nine Frozen Rivers and the Far Hills" for name in ("Ana", "Bo", "Cy", "Di")]
    party = (
        typed(f'"{name}" 90 hp', at=at) for name, at in zip(names, [(5, 0), (0, 5), (-5, 0), (0, -5)], strict=True)
    )
    fight = fight_of(scrapper(at=(0, 0)), *party, do.Hit("S", {"lightning": 30}, "Power Cell"))
    assert preview_of(fight).headline.endswith(f"{names[1]} and 2 more are caught in 1 explosion.")


def test_being_out_of_range_is_said_once():
    fight = fight_of(scrapper(at=(0, 0)), typed("Teb 40 hp", at=(55, 0)))
    fight.use(1, "Bite")
    assert said(fight).count("out of range") == 1


def test_a_save_to_end_a_condition_is_told_of_and_says_what_it_is_for():
    fight = fight_of(scrapper(), typed("Teb 40 hp"), do.NextTurn())
    fight.begin("condition", "paralyzed wis 30")
    assert "DC 30 Wisdom save, rolled as each of their turns ends" in said(fight)
    operations.next_turn(fight)
    assert "Wisdom save to end paralyzed S " in said(fight)


def test_a_grenade_offers_the_rest_of_the_enemies_and_not_the_throwers_friends():
    party = [typed(f"{name} 40 dur athletics 50 with frag grenade", "ep2") for name in ("Kay", "Max", "Zoe")]
    foes = [typed(f"{name} 30 dur", "ep2", player=False) for name in ("G1", "G2", "G3")]
    fight = fight_of(*party, *foes, system="ep2")
    fight.select([4, 5])
    fight.use(1, "Frag Grenade")
    assert "All the enemies" in said(fight)
    assert "All the party" not in said(fight)


@pytest.mark.parametrize(
    ("title", "name"), [("Warden, Keeper of Bells", "Warden"), ("Very " * 11 + "Cathedral", "Very " * 10 + "Very…")]
)
def test_a_fight_is_named_in_whole_words(title, name):
    state = fight_of(do.Add("M", machine(title=title))).state
    assert title_after_a_foe(state, "Encounter, 3 May") == f"{name} fight, 3 May"


def test_a_typed_critical_shows_both_rolls_of_its_dice():
    held = do.AddCondition("S", "paralyzed")
    fight = fight_of(scrapper(at=(0, 0)), typed("Teb 40 hp init 30", at=(5, 0), initiative=30), held, do.NextTurn())
    fight.write(text="1d6+2 sl@25")
    assert [roll.key for roll in preview_of(fight).rolls()] == ["damage:slashing", "damage:slashing:again:1"]
