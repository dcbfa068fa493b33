"""The abilities that make each machine's puzzle, played. Each damage die shows 1."""

import pytest

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled, EffectChanged, SaveRolled
from skyline_desktop.engine.queries import is_out, part_position
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.engine.rules.effects.effective import defense_of, speeds_of
from skyline_desktop.engine.rules.effects.requirements import Situation
from tests.bestiary.roster import document
from tests.bestiary.table import PARTY, Table

BOTH_GAMES = pytest.mark.parametrize("system", ["5e", "cypher"])


def defense(table, part=None):
    it = table["It"]
    return defense_of(Situation(table.state, it), part_position(it, part or "Body")).value


def speed(table, gait):
    return speeds_of(table.state, table["It"])[gait].value


def losses(table):
    return [table.lost(name) for name in PARTY]


def test_a_cypher_multiattack_has_its_own_damage_and_takes_two_characters():
    table = Table("sawtooth", "cypher")
    table.use("Multiattack", "Ana", "Ben")
    assert losses(table) == [4, 4, 0]
    table.use("Multiattack", "Cy")
    assert table.lost("Cy") == 4


def test_a_barrage_strikes_one_creature_twice_in_5e_and_once_in_cypher():
    table, cypher = Table("thunderjaw"), Table("thunderjaw", "cypher")
    table.use("Disc Launcher - Barrage", "Ana")
    cypher.use("Disc Launcher - Barrage", "Ana", "Ben")
    assert (losses(table), losses(cypher)) == ([14, 0, 0], [9, 9, 0])


def test_a_cypher_ring_reaches_as_far_as_its_range_says():
    places = {"It": (0, 0), "Ana": (10, 0), "Ben": (20, 0), "Cy": (60, 0)}
    table, cypher = Table("trampler", **places), Table("trampler", "cypher", **places)
    table.use("Mineral Explosion")
    cypher.use("Mineral Explosion")
    assert (losses(table), losses(cypher)) == ([9, 9, 0], [8, 0, 0])


def test_a_stomp_allows_a_save_in_5e_and_just_knocks_down_in_cypher():
    table, cypher = Table("sawtooth"), Table("sawtooth", "cypher")
    table.use("Jumping Jaw Smash", "Ana", faces={"save": 20})
    cypher.use("Jumping Jaw Smash", "Ana")
    assert len(cypher.happened(AttackRolled) + cypher.happened(SaveRolled)) == 1
    assert (table.effects("Ana"), cypher.effects("Ana")) == ([], ["prone"])


def test_a_tramplers_track_burns_behind_it():
    table = Table("trampler", It=(0, 0), Ana=(10, 0), Ben=(-20, 20), Cy=(25, 20))
    table.use("Charge", "Ana")
    table.roll(do.Place, target="Ben", at=(-20, -20))
    table.roll(do.Place, target="Cy", at=(25, -20))
    assert losses(table) == [6, 1, 0]


def test_lava_burns_where_its_target_stood_and_only_in_5e():
    table, cypher = Table("fireclaw", It=(0, 0), Ana=(50, 0), Ben=(60, 0)), Table("fireclaw", "cypher")
    table.use("Lava Burst", "Ana")
    cypher.use("Lava Burst", "Ana")
    struck = table.lost("Ana")
    table.next_round(5)
    assert losses(table) == [struck + 3, 0, 0]
    assert active_zones(cypher.state) == []


@BOTH_GAMES
def test_the_slab_covers_the_heart_until_it_is_thrown_and_again_once_ripped_up(system):
    table = Table("fireclaw", system)
    covered = defense(table, "Furnace Heart")
    table.use("Rock Shield - Throw", "Ana")
    assert covered - defense(table, "Furnace Heart") == {"5e": 5, "cypher": 6}[system]
    table.use("Rip Up a Slab")
    assert (defense(table, "Furnace Heart"), table.lost("It")) == (covered, 0)


@BOTH_GAMES
@pytest.mark.parametrize("broken", [False, True])
def test_the_smash_lands_a_turn_later_unless_the_slab_is_broken(system, broken):
    table = Table("fireclaw", system)
    table.use("Rock Shield - Smash", "Ana")
    assert (table.lost("Ana"), table["It"].parts[0].is_standing) == (0, True)
    if broken:
        table.lose("Rock Slab")
    table.next_round()
    assert (table.lost("Ana") == 0, table["It"].parts[0].is_standing) == (broken, False)


@BOTH_GAMES
def test_a_launcher_bares_the_corruptors_core_until_its_next_turn_ends(system):
    table = Table("corruptor", system)
    hidden = defense(table, "Heat Core")
    table.use("Corruption Spike", "Ana")
    table.next_round()
    assert defense(table, "Heat Core") == defense(table) < hidden
    table.next_turn()
    assert defense(table, "Heat Core") == hidden


def test_a_corrupted_machine_changes_sides_until_the_tail_is_broken():
    table = Table("corruptor")
    table.do(do.Add(name="Mount", block=document("strider"), side="party"))
    table.use("Corrupt", "Mount")
    assert table["Mount"].side == "enemies"
    table.roll(do.Hit, target="It", part="Override Tail", damage={"piercing": 99})
    assert table["Mount"].side == "party"


@BOTH_GAMES
def test_a_sawtooth_shows_its_canister_until_its_next_turn(system):
    table = Table("sawtooth", system)
    table.use("Berserker Fury", "Ana")
    assert defense(table, "Belly Canister") == defense(table)
    table.next_round()
    assert defense(table, "Belly Canister") > defense(table)


@BOTH_GAMES
def test_a_scrappers_lasers_all_wait_out_the_next_round(system):
    table = Table("scrapper", system)
    table.use("Laser Burst", "Ana")
    table.next_round()
    with pytest.raises(Refusal, match="ready after round 2"):
        table.use("Laser Sweep", "Ana")
    table.next_round()
    table.use("Laser Sweep", "Ben")
    assert table.lost("Ben") > 0


def test_a_ravagers_cannon_waits_only_without_its_coolant():
    table = Table("ravager")
    table.use("Cannon Burst", "Ana")
    table.next_round()
    table.roll(do.Tear, target="It", part="Coolant Canister")
    table.use("Cannon Burst", "Ana")
    table.next_round()
    with pytest.raises(Refusal, match="ready after round 3"):
        table.use("Cannon Burst", "Ana")


def test_a_torn_off_launcher_holds_three_discs():
    table = Table("thunderjaw")
    table.roll(do.Tear, target="It", part="Left Disc Launcher")
    table.do(do.Give(source="It", part="Left Disc Launcher", target="Ana"))
    before = table.lost("It")
    for _ in range(3):
        table.use("Disc Launcher - Homing", "It", attacker="Ana")
    assert table.lost("It") > before
    with pytest.raises(Refusal, match="no uses left"):
        table.use("Disc Launcher - Homing", "It", attacker="Ana")


@pytest.mark.parametrize(("system", "points"), [("5e", 8), ("cypher", 1)])
def test_a_snapmaw_is_asked_about_daylight_once_and_then_basks_until_its_fins_break(system, points):
    table = Table("snapmaw", system)
    table.do(do.Edit(target="It", hp=1))
    table.use("Bask")
    table.next_round()
    assert table["It"].hp == 1 + 2 * points
    table.lose("Solar Fins")
    table.next_round()
    assert table["It"].hp == 1 + 2 * points


@pytest.mark.parametrize(("system", "points"), [("5e", 15), ("cypher", 2)])
def test_a_trampler_without_its_hump_cooks_itself_through_its_armor(system, points):
    table = Table("trampler", system)
    table.use("Ground Blast", "Ana")
    assert table.lost("It") == 0
    table.lose("Radiator Hump")
    table.use("Mineral Explosion", "Ana")
    assert table.lost("It") == points


def test_lost_parts_change_speeds():
    stormbird, behemoth, snapmaw, rockbreaker = map(Table, ("stormbird", "behemoth", "snapmaw", "rockbreaker"))
    flying = []
    for engine in ("Wing Engine", "Shoulder Engine", "Tail Engine"):
        stormbird.roll(do.Tear, target="It", part=engine)
        flying.append((speed(stormbird, "fly"), stormbird.effects("It")))
    assert flying == [(70, []), (40, []), (0, ["prone"])]
    behemoth.lose("Cargo Hold")
    snapmaw.lose("Tail Rudder")
    rockbreaker.lose("Hind Digger")
    assert (speed(behemoth, "walk"), speed(snapmaw, "swim"), speed(rockbreaker, "burrow")) == (50, 25, 0)


@BOTH_GAMES
@pytest.mark.parametrize("torn", [False, True])
def test_a_longlegs_call_goes_through_only_with_its_antenna(system, torn):
    table = Table("longleg", system)
    table.use("Long Call")
    if torn:
        table.roll(do.Tear, target="It", part="Antenna")
    table.next_round()
    table.next_turn()
    arriving = {each.arrives for each in table.state.combatants.values() if each.name not in ("It", *PARTY)}
    assert arriving == (set() if torn else {4})


def test_a_rockbreaker_cannot_be_hurt_after_it_dives():
    table = Table("rockbreaker")
    table.use("Dive")
    table.roll(do.Hit, target="It", damage={"piercing": 20})
    table.roll(do.Hit, target="It", part="Fore Digger", damage={"piercing": 20})
    assert table.lost("It") == 0


def test_a_stalkers_cloak_ends_when_it_attacks():
    table = Table("stalker")
    table.use("Cloak")
    assert table.effects("It") == ["invisible"]
    table.use("Claw Swipe", "Ana")
    assert table.effects("It") == []


def test_a_strider_that_has_run_hits_harder_and_trips_in_the_same_step():
    table = Table("strider")
    table.use("Double Strike", "Ana")
    assert (table.lost("Ana"), table.effects("Ana"), table.offered()) == (2, [], [])
    table.use("Double Strike", "Ben", ticked=["15 feet"])
    assert (table.lost("Ben"), table.effects("Ben")) == (6, ["prone"])


def test_a_running_watcher_trips_one_who_stands_and_strikes_again_at_one_who_is_down():
    table = Table("watcher")
    table.use("Head Strike", "Ana", ticked=["just run"])
    assert (table.lost("Ana"), table.effects("Ana")) == (1, ["prone"])
    table.use("Head Strike", "Ana", ticked=["just run"])
    assert (table.lost("Ana"), len(table.happened(AttackRolled))) == (3, 2)


def test_a_watchers_flash_blinds_until_the_next_round_ends():
    table = Table("watcher")
    table.use("Blinding Stun Flash", "Ana")
    table.next_turn(7)
    assert table.effects("Ana") == ["blinded"]
    table.next_turn()
    assert table.effects("Ana") == []


def test_one_check_escapes_all_of_a_frostclaws_hug():
    table = Table("frostclaw")
    table.use("Frost Crush", "Ana")
    assert table.effects("Ana") == ["grappled", "restrained"]
    table.roll(do.Escape, target="Ana", title="grappled", faces={"save": 20, "check": 20})
    assert table.effects("Ana") == []


def test_fire_stops_a_trolls_regeneration_for_one_turn():
    table = Table("troll")
    table.roll(do.Hit, target="It", damage={"fire": 30})
    table.next_round()
    assert table.lost("It") == 30
    table.next_round()
    assert table.lost("It") == 20


def test_a_boar_gets_up_once():
    table = Table("boar")
    table.roll(do.Hit, target="It", damage={"piercing": 6})
    table.roll(do.Hit, target="It", damage={"piercing": 6})
    table.use("Relentless")
    assert (table["It"].hp, is_out(table["It"])) == (1, False)
    table.roll(do.Hit, target="It", damage={"piercing": 6})
    assert (table.offered(), is_out(table["It"])) == ([], True)


def test_a_volley_gains_its_aim_once_and_loses_it_at_the_end():
    table = Table("thunderjaw")
    table.use("Cannon Burst - Lead Up", "Ana")
    assert [len(each.faces) for each in table.happened(AttackRolled)] == [1, 2, 2, 2, 2]
    assert [each.change for each in table.happened(EffectChanged)] == ["gained", "ended"]


def test_a_parry_can_give_the_attack_disadvantage():
    dodge = {"title": "Dodge", "kind": "reaction", "trigger": {"kind": "attacked"}}
    dodge["modifiers"] = [{"kind": "disadvantage_against"}]
    table = Table("ogre")
    table.do(do.Add(name="Dee", block=document("guard") | {"actions": [dodge]}, side="party"))
    table.use("Greatclub", "Dee", ticked=["Dodge"], faces={"attack": (19, 2)})
    assert (table.lost("Dee"), table["Dee"].spent) == (0, {"reaction": 1})


def test_regeneration_is_silent_at_full_health():
    troll, snapmaw = Table("troll"), Table("snapmaw")
    assert (troll.happened(ActionUsed), snapmaw.offered()) == ([], [])
