from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skyline_desktop import limits
from skyline_desktop.analysis.odds import aiming, wording
from skyline_desktop.analysis.odds.attack import Attack, ordinary_attack, party_attacks, typed_attack
from skyline_desktop.analysis.odds.chance import OddsError, totals_of
from skyline_desktop.analysis.odds.question import Question, odds_of
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.model.commands import Add, AddCondition, EndCondition, Hit, OptionChanges, Set, Tear, TempHp
from skyline_desktop.engine.model.events import DamageTaken
from skyline_desktop.engine.model.state import BODY
from skyline_desktop.engine.queries import health, is_out, status
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.documents import read_document
from tests.analysis.subjects import archer, bundled, every_ending, every_hit, first, machine, part, played, solo

BOW = Attack("5e", 5, (("1d8 + 3", "piercing"),))


def aims_at(state, attack):
    return {aim.title: aim for aim in odds_of(Question(state, first(state), attack, plans=False)).aims}


def brute_force(state, attack, aim):
    target = first(state)
    hit = glance = damage = destroy = down = Fraction(0)
    for command, chance in every_hit(attack, target, None if aim.position == BODY else aim.title):
        for outcome, share in every_ending(state, command):
            after, weight = first(outcome.state), chance * share
            struck = next((each.strikes[0].part for each in outcome.events if isinstance(each, DamageTaken)), None)
            hit += weight * (struck == aim.title)
            glance += weight * (struck not in (aim.title, None))
            damage += weight * (health(target).left + target.temp_hp - health(after).left - after.temp_hp)
            fallen = is_out(after) or status(after) == "incapacitated"
            down += weight * fallen
            if aim.position == BODY:
                destroy += weight * fallen
            elif after.modules:
                module = after.modules[aim.position]
                destroy += weight * (module.failed or module.status == "destroyed")
            else:
                destroy += weight * (after.parts[aim.position].hp == 0)
    return hit, glance, damage, destroy, down


def assert_exact(state, attack):
    aims = aims_at(state, attack)
    assert aims
    for aim in aims.values():
        assert aim[2:] == (*brute_force(state, attack, aim), 0, 0), aim.title


@pytest.mark.parametrize(
    ("system", "attack"),
    [
        ("5e", BOW),
        ("5e", Attack("5e", -20, (("1d4", "lightning"),))),
        ("5e", Attack("5e", 30, (("1d3 - 1", "lightning"), ("1d2", "piercing"), ("2", "lightning")))),
        ("cypher", Attack("cypher", 1, (("4", "lightning"),))),
        ("cypher", Attack("cypher", -2, (("2", "piercing"),))),
    ],
)
def test_the_scrapper_matches_brute_force(system, attack):
    assert_exact(solo(bundled("scrapper"), system), attack)


def test_by_hand_a_plain_shot_at_the_body():
    body = aims_at(solo(bundled("scrapper")), BOW)["Body"]
    # AC 11 needs a 6. Fourteen faces do 7.5 and the 20 does 12.
    assert (body.hit, body.damage) == (Fraction(15, 20), (14 * Fraction(15, 2) + 12) / 20)


def test_a_chain_within_one_machine_matches_brute_force():
    cells = [part(f"Cell {letter}", 2, "1d3") for letter in "ABC"]
    rig = machine(*cells, part("Tank", 5, "1d4", difficulty="tricky"), hp=18)
    rig["components"][0]["explosion"] = {"type": "fire", "dice": "1d2"}
    assert_exact(solo(rig), Attack("5e", 4, (("1d3", "fire"),)))


def test_a_damaged_machine_is_taken_as_it_stands():
    state = solo(bundled("scrapper"))
    state = played(Hit("Scrapper", {"piercing": 30}), Tear("Scrapper", "Radar"), TempHp("Scrapper", 3), state=state)
    assert list(aims_at(state, BOW)) == ["Body", "Power Cell"]
    assert_exact(state, BOW)


@settings(max_examples=12)
@given(
    st.lists(
        st.builds(
            dict,
            hp=st.integers(1, 6),
            dice=st.sampled_from([None, "1d2", "1d3 - 1"]),
            difficulty=st.sampled_from(["easy", "tricky", "hard"]),
            multipliers=st.sampled_from([{}, {"fire": 2}, {"all": 0.5}, {"fire": 0}]),
            accepts=st.sampled_from([[], ["fire"], ["cold"]]),
        ),
        max_size=3,
    ),
    st.integers(3, 14),
    st.sampled_from(["5e", "cypher"]),
)
def test_random_machines_match_brute_force(parts, hp, system):
    rig = machine(*(part(f"P{number}", **each) for number, each in enumerate(parts)), hp=hp)
    assert_exact(solo(rig, system), Attack(system, 1, (("1d2", "fire"), ("2", "piercing"))))


@pytest.mark.parametrize("skill", [5, 60, 110])
def test_a_flexbot_matches_brute_force(skill):
    state = played(Add("F", modules=("rogue", "fighter")), Hit("F", {"kinetic": 12}, "Rogue 1"), system="ep2")
    state = played(EndCondition("F", "prone"), state=state)
    assert_exact(state, Attack("ep2", skill, (("1d2 + 9", "kinetic"),), armor_piercing=True))


def test_an_eclipse_phase_attack_on_a_machine_matches_brute_force():
    assert_exact(solo(machine(part("Cell", 4, "1d2")), "ep2"), Attack("ep2", 50, (("1d2", "kinetic"),)))


def test_the_targets_conditions_count():
    state = solo(bundled("scrapper"))
    restrained = played(AddCondition("Scrapper", "restrained"), state=state)
    assert aims_at(restrained, BOW)["Body"].hit == 1 - Fraction(5, 20) ** 2


def test_a_swarm_takes_no_called_shots():
    state = played(Add("F", modules=("rogue", "conjurer")), system="ep2")
    assert list(aims_at(state, ordinary_attack(first(state).figures))) == ["Morph", "Rogue 1"]


def test_the_encounters_options_count():
    state = solo(bundled("scrapper"))
    assert aims_at(state, BOW)["Power Cell"].glance == Fraction(1, 4)
    assert aims_at(played(Set(OptionChanges(near_miss=0)), state=state), BOW)["Power Cell"].glance == 0
    assert list(aims_at(played(Set(OptionChanges(components=False)), state=state), BOW)) == ["Body"]


@pytest.mark.parametrize(("spot", "reaches"), [((30, 0), True), ((-30, 0), False)])
def test_a_party_members_place_decides_the_arc(spot, reaches):
    state = played(Add(block=bundled("watcher"), at=(0, 0), facing=0), Add(block=archer(), at=spot))
    attacks = party_attacks(state)
    assert list(attacks) == ["Mara: Bow"]
    assert bool(aims_at(state, attacks["Mara: Bow"])["Eye"].hit) is reaches


@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_every_bundled_block_has_odds(system):
    for path in BESTIARY.glob("*.machine.json" if system == "cypher" else "*.json"):
        state = solo(read_document(path), system)
        body, *_ = aims_at(state, ordinary_attack(first(state).figures)).values()
        assert body.hit >= Fraction(1, 3), path.name
        assert body.damage > 0, path.name


def test_dice_can_subtract_and_never_go_below_zero():
    assert totals_of(parse_dice("1d2 - 1d2")).chances == {0: Fraction(3, 4), 1: Fraction(1, 4)}


@pytest.mark.parametrize(
    ("bonus", "damage", "cause"),
    [
        (999, None, "from -20 to 50"),
        (5, "lots", "amount first"),
        (5, "2d6 @17", "only the damage"),
        (5, "8d6 fire dex 15", "no save or area"),
        (5, "8d6 fire 30 ft cone", "no save or area"),
        (5, "2d10 crit", "only the damage"),
        (5, "1000d1000", "too many"),
        (5, "20d6 fire + 20d6 cold + 20d6 acid", "fewer dice"),
    ],
)
def test_attacks_past_the_limits_are_refused(bonus, damage, cause):
    state = solo(bundled("scrapper"))
    with pytest.raises(SkylineError, match=cause):
        aims_at(state, typed_attack(first(state).figures, bonus, damage))


def test_a_chain_past_counting_is_sampled_and_says_so(monkeypatch):
    state = solo(machine(part("A", 1, "2d8"), part("B", 1, "2d8"), part("C", 99), hp=200))
    exact = aims_at(state, BOW)
    monkeypatch.setattr(aiming, "MOST_EFFORT", 20)
    aims = aims_at(state, BOW)
    assert (aims["C"], aims["A"].hit, aims["A"].trials) == (exact["C"], exact["A"].hit, 1000)
    assert abs(aims["A"].damage - exact["A"].damage) < 2 * aims["A"].damage_margin
    assert "±" in wording.aim_cells(aims["A"])[1]
    monkeypatch.setattr(limits, "ODDS_CHAINING_PARTS", 1)
    with pytest.raises(OddsError, match="too many"):
        aims_at(state, BOW)


@pytest.mark.parametrize("system", ["5e", "cypher", "ep2"])
def test_an_attack_reads_back_as_it_is_written(system):
    figures = first(solo(bundled("breach-team" if system == "ep2" else "scrapper"), system)).figures
    attack = typed_attack(figures, 2, "2D6+3 Shock + 4 explosion ap")
    assert attack.damage == (("2d6 + 3", "lightning"), ("4", "force"))
    assert typed_attack(figures, 2, attack.damage_text) == attack


def test_rounding_never_claims_certainty():
    assert [wording.percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
