"""What the players' screen shows, and that what is hidden changes none of it."""

import pytest

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.formats.fights.maps import read_map
from tests.maps.pictures import universal_vtt


def opened(user):
    user.press("F8")
    user.activate()
    return user.screen.players


def pixels(user):
    user.settle()
    user.screen.players.diagram._animation.setCurrentTime(10_000)
    return user.screen.players.grab().toImage()


@pytest.fixture
def players(user, tmp_path):
    user.start("5e", "thunderjaw init 20", "scorcher hidden init 15", "Teb 46 hp ac 15 init 10")
    (tmp_path / "ford.uvtt").write_text(universal_vtt(30, 20))
    spots = {"Thunderjaw": (80, 40), "Scorcher": (30, 70), "Teb": (40, 40)}
    user.fight.do(do.LayMap(read_map(tmp_path / "ford.uvtt").laid((30, 20))), *map(do.Place, spots, spots.values()))
    user.fight.do(do.NextTurn(), do.Hit("Teb", {"fire": 9}))
    user.select("Thunderjaw")
    return opened(user)


def test_it_shows_the_map_their_own_health_and_the_last_blow(user, players):
    assert [each.name for each in players.map.shown.tokens.values()] == ["Thunderjaw", "Teb"]
    assert players.map.isVisible() and players.diagram.isVisible()
    assert [each.health_text for each in players.order.rows] == ["unharmed", "37 / 46"]
    assert players.last_blow.accessibleDescription() == "Teb takes 9 (46 → 37)."
    before = pixels(user)
    user.fight.do(do.Place("Teb", (45, 40)))
    assert pixels(user) != before
    user.press("Ctrl+Z", "Ctrl+Z")
    assert players.last_blow.text() == ""


def test_a_hidden_combatants_turn_move_zone_and_damage_change_no_pixel(user, players):
    before, scorcher = pixels(user), user.who("Scorcher")
    mines = next(each for each in scorcher.figures.actions if each.zone)
    for command in (
        do.NextTurn(),
        do.Place("Scorcher", (40, 40)),
        do.Place("Scorcher", (900, 900)),
        do.Place("Scorcher", (60, 70)),
        do.Use("Scorcher", mines.title, at=(65, 85), overrule=True),
        do.Hit("Scorcher", {"slashing": 20}, attacker="Teb", roll=25),
        do.AddCondition("Scorcher", "prone"),
        do.Reveal("Scorcher"),
        do.Add(block=user.who("Thunderjaw").template.document, hidden=True, at=(60, 40)),
    ):
        assert user.fight.do(command), user.fight.refusal
        user.select("Scorcher")
        assert pixels(user) == before, command
    assert user.turn() == (1, "Scorcher") and active_zones(user.fight.state)[0].placements
    user.fight.do(do.Edit("Scorcher", hidden=False))
    assert players.map.shown.areas and pixels(user) != before
    assert "Scorcher" not in players.last_blow.text()


def test_a_mine_that_has_to_be_found_is_on_the_gms_map_alone(user, players):
    user.add("stalker")
    assert user.fight.do(do.Place("Stalker", (100, 70)), do.Use("Stalker", "Mine Launch", at=(65, 70)))
    user.screen.stage.choose("map")
    assert [each.title for each in user.screen.map.view.shown.areas if each.title] == ["mine"]
    assert players.map.shown.areas == ()


def test_a_small_strikes_title_is_clear_of_the_token_under_it(user, players):
    user.add("fireclaw")
    assert user.fight.do(do.Place("Fireclaw", (100, 70)), do.Use("Fireclaw", "Volcanic Meteor Shower", at=(40, 40)))
    label = players.map._area_items[-1]
    assert label.y() <= 35 and label.boundingRect().bottom() <= 1


def test_what_the_gm_is_only_trying_out_changes_no_pixel(user, players):
    before = pixels(user)
    user.fight.use(user.who("Thunderjaw").id, "Laser Sweep")
    assert user.fight.placements and pixels(user) == before


def test_a_battered_machine_looks_it_without_naming_what_it_lost(user, players):
    lost = ("Radar", "Tail", "Left Disc Launcher")
    user.fight.do(*(do.Edit("Thunderjaw", part=title, hp=0) for title in lost), do.Edit("Thunderjaw", hp=163))
    machine = players.diagram.subject
    assert machine.whole.value.text == "Badly damaged"
    assert [card.state for card in machine.parts] == ["destroyed"] * 3
    assert not any(secret in repr(machine) for secret in (*lost, "163", "303"))


def test_cypher_characters_see_each_of_their_pools(user):
    user.start("cypher", "Teb 14/11/9")
    user.type("4\n")
    players = opened(user)
    assert players.order.rows[0].health_text == "Might 10 / 14, Speed 11 / 11, Intellect 9 / 9"
    assert not players.map.isVisible()


def test_the_machine_goes_by_the_name_that_they_know(user):
    user.start("5e", "3 striders hidden", "strider")
    user.fight.do(do.Place("Strider 4", (0, 0)))
    players = opened(user)
    assert players.diagram.subject.name == players.map.shown.tokens[0].name == "Strider"


def test_the_worst_news_comes_first_and_the_dead_are_left_in_peace(user):
    user.start("5e", "wolf", "Vala 5 hp", "Teb 90 hp", "Mira 20 hp", "Sona 9 hp")
    user.fight.do(do.NextTurn(), do.Hit("Vala", {"fire": 50}))
    user.fight.do(do.Hit(("Vala", "Teb", "Mira", "Sona"), {"fire": 25}))
    assert opened(user).last_blow.accessibleDescription() == (
        "Sona takes 25 (9 → 0), and is dead. Mira takes 25 (20 → 0), and is dying. Teb takes 25 (90 → 65)."
    )


def test_an_enemys_bar_is_to_the_nearest_quarter_and_now_means_a_change(user):
    user.start("5e", "thunderjaw")
    user.fight.do(do.NextTurn(), do.Hit("Thunderjaw", {"force": 50}, "Left Disc Launcher"))
    players = opened(user)
    assert (user.health("Thunderjaw"), players.order.rows[0].quarters) == (279, 4)
    assert players.last_blow.accessibleDescription().endswith("Now damaged.")
    user.fight.do(do.Hit("Thunderjaw", {"force": 20}))
    assert players.order.rows[0].quarters == 3
    assert players.last_blow.accessibleDescription().endswith("Still damaged.")
