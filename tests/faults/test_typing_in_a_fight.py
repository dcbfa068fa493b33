"""What was typed or aimed in a fight and came out wrong, misleading or lost."""

import pytest
from PySide6.QtWidgets import QApplication

from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import AttackRolled, DamageTaken, Rolled, SaveRolled
from tests.window.conftest import launch, user  # noqa: F401


@pytest.fixture
def gm(user):  # noqa: F811
    return user


@pytest.mark.parametrize("leave", ["Next turn", "Ctrl+S", "another combatant", "another tab", "closing"])
def test_what_is_typed_under_f2_is_committed(gm, leave):
    gm.start("5e", "Teb 30 hp", "Vala")
    fight = gm.fight
    gm.select("Teb")
    gm.press("F2", "Ctrl+A")
    gm.type("17")
    if leave == "Next turn":
        gm.click(gm.screen.header().next)
    elif leave == "another combatant":
        gm.select("Vala")
    else:
        gm.press({"another tab": "Ctrl+1", "closing": "Ctrl+W"}.get(leave, leave))
    assert fight.state.combatants[1].hp == 17


def test_what_is_typed_under_f2_is_committed_when_another_window_is_raised(gm):
    gm.start("5e", "Teb 30 hp")
    gm.press("F8")
    gm.activate()
    gm.press("F2", "Ctrl+A")
    gm.type("17")
    gm.screen.players.activateWindow()
    gm.settle()
    assert (QApplication.activeWindow(), gm.health("Teb")) == (gm.screen.players, 17)


@pytest.mark.parametrize(
    ("typed", "names"),
    [("hidden sawtooth", ["Sawtooth"]), ("2 hidden scrappers", ["Scrapper 1", "Scrapper 2"])],
)
def test_hidden_is_no_part_of_a_name(gm, typed, names):
    gm.start("5e", typed)
    assert gm.order() == names
    assert all(gm.who(name).hidden and gm.who(name).parts for name in names)


def test_a_level_in_5e_is_a_characters_level(gm):
    figures = gm.start("5e", "Mira 32 hp ac 12 level 5").who("Mira").figures
    assert (figures.system, figures.player, figures.character_level, figures.body.defense) == ("5e", True, 5, 12)


def test_init_edge_and_synth_are_figures(gm):
    assert gm.start("5e", "Teb 9 hp init +4").who("Teb").figures.initiative == 4
    assert gm.start("cypher", "Mira 9/9/9 edge 1").who("Mira").figures.edge["speed"] == 1
    assert gm.start("ep2", "Kay 40 dur synth").who("Kay").modules[0].figures.death_rating == 80


def test_a_cypher_defense_of_15_against_12_is_a_miss(gm):
    gm.start("cypher", "Mira 9/9/9 init 1", "Raider level 4").type("n")
    gm.use()
    gm.type("15\n")
    assert (gm.done(AttackRolled)[0].verdict, gm.health("Mira")) == ("miss", 27)


def test_an_eclipse_phase_critical_doubles_the_total(gm):
    gm.start("ep2", "Kay 200 dur").type("13 ki crit\n")
    assert gm.health("Kay") == 200 - 26
    gm.type("2d10+6 ki crit\n")
    (rolled,) = gm.done(Rolled)
    assert (rolled.dice, gm.done(DamageTaken)[0].total) == ("2d10 + 6", 2 * rolled.total)


def test_an_eclipse_phase_roll_is_an_opposed_test_with_superior_dice(gm):
    gm.start("ep2", "Kay 200 dur fray 2").type("13 ki@69\n")
    (attack,), (extra,) = gm.done(AttackRolled), gm.done(Rolled)
    assert (attack.defense_against, attack.superior, extra.dice) == (1, 2, "2d6")
    assert gm.health("Kay") == 200 - 13 - extra.total


def test_laser_sweep_stays_an_area_attack_when_a_target_is_clicked_or_ctrl_b_pressed(gm):
    gm.start("5e", "thunderjaw init 20", "Teb 90 hp init 2", "Vala 90 hp init 1").type("n")
    gm.use("laser")
    rolled = gm.coming(Rolled)[0]
    gm.select("Vala")
    gm.press("Ctrl+B")
    assert (sorted(gm.names(gm.coming(SaveRolled))), gm.coming(Rolled)[0]) == (["Teb", "Vala"], rolled)


def test_a_dying_characters_death_in_a_chain_is_the_headline(gm):
    gm.start("5e", "3 striders", "Mira 30 hp")
    gm.fight.do(Edit("Mira", hp=0, death_saves=(0, 2)), Edit(tuple(gm.order()), group="herd"))
    gm.select("Strider 1")
    gm.aim("Blaze Canister")
    gm.type("9 fire")
    assert gm.screen.preview.headline.text().startswith("Mira dies.")
    assert "0 → 0" not in gm.preview()
    first = gm.screen.preview.model().stringList()
    assert first[next(at for at, text in enumerate(first) if "explodes" in text) + 1].startswith("Mira")


def test_ctrl_r_for_a_second_attack_acts_for_the_one_whose_turn_it_is(gm):
    gm.start("5e", "scrapper init 20", "Teb 90 hp init 1").type("n")
    for _ in range(2):
        gm.use("bite")
        gm.type("\n")
        assert gm.fight.history.to_undo.label == "Scrapper uses Bite on Teb"


@pytest.mark.parametrize(
    ("system", "typed", "caught"),
    [
        ("5e", "8d6 fire dc 15 dex", ["Near"]),
        ("5e", "8d6 fire dc 15 dex 30 ft cone", ["Near", "Behind"]),
        ("ep2", "3d10 en 10 m", ["Caster", "Near", "Behind"]),
    ],
)
def test_saves_and_areas_are_understood(gm, system, typed, caught):
    gm.start(system, "Caster 90 hp init 20", *(f"{name} 90 hp init 1 enemy" for name in ("Near", "Behind", "Far")))
    gm.place(Caster=(0, 0), Near=(10, 0), Behind=(25, 0), Far=(90, 0))
    gm.type("n")
    gm.select("Near")
    gm.type(f"{typed}\n")
    assert gm.names(gm.done(DamageTaken)) == caught


def test_up_and_down_go_through_an_enemys_foes_first(gm):
    gm.start("5e", "Ana 9 hp init 9", "watcher init 20", "scrapper init 8", "Bo 9 hp init 7").type("n")
    gm.use()
    targets = [gm.fight.shown.name]
    for _ in range(2):
        gm.press("Down")
        targets.append(gm.fight.shown.name)
    assert targets == ["Ana", "Bo", "Scrapper"]


def test_the_die_typed_on_a_dying_characters_turn_is_the_death_save(gm):
    gm.start("5e", "Teb 10 hp init 20", "scrapper init 1").select("Teb")
    gm.type("10\nn14")
    assert gm.screen.entry.aimed.text().startswith("Teb: Death sav")
    gm.type("\n")
    assert (gm.who("Teb").death_saves, gm.health("Scrapper")) == ((1, 0), 44)


def test_ctrl_r_finds_a_title_by_its_digits(gm):
    gm.start("5e", "thunderjaw", "Teb 90 hp").select("Thunderjaw")
    gm.use("360")
    assert gm.fight.typing.action == "Disc Launcher - 360 Attack"


@pytest.mark.parametrize(("system", "entry"), [("cypher", "Mira 9/9/9"), ("ep2", "Kay 40 dur")])
def test_the_hints_are_those_of_the_game_in_play(gm, system, entry):
    gm.start(system, entry)
    said = []
    for keys in ("Esc", "Ctrl+B", "Ctrl+R", "Ctrl+Shift+K", "Ctrl+J"):
        gm.press(keys)
        for box in (gm.screen.entry.box, gm.screen.add_box.box):
            said += [box.placeholderText(), box.toolTip()]
    assert not {"hp", "ac", "dex", "adv", "8d6"} & set(" ".join(said).replace(",", " ").replace("”", " ").split())


def test_a_called_shot_is_a_reminder_of_its_penalty(gm):
    gm.start("ep2", "relay spider").type("c")
    assert "A called shot is at −10" in gm.preview()
