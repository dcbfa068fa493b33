"""What a GM types to add combatants, conditions and countdowns."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.engine.model.commands import Add, AddCondition, SaveSpec, SetCountdown
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.typed.matching import matches
from skyline_desktop.play.typed.quick_add import AddRequest, parse_add
from skyline_desktop.play.typed.quick_blocks import creature_for
from skyline_desktop.play.typed.timing import parse_condition, parse_countdown
from skyline_desktop.storage.library.rows import bundled_entries

LIBRARY = bundled_entries()
WITH_VALA = resolve(Encounter(), Add(name="Vala", player=True)).state
WORDS = st.sampled_from(
    [
        "4",
        "0",
        "9999999",
        "x2",
        "hp",
        "ac",
        "level",
        "round",
        "in",
        "hidden",
        "ally",
        "1/2/3",
        "striders",
        "until",
        "end of",
        "Vala",
        "²",
        "s",
        ",",
    ]
)
TYPED = st.one_of(st.text(max_size=40), st.lists(WORDS, max_size=6).map(" ".join))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("4 striders", AddRequest("striders", 4)),
        ("strider x4", AddRequest("strider", 4)),
        ("Teb 24 hp", AddRequest("Teb", hp=24)),
        ("Teb, HP 24, AC15, init 9", AddRequest("Teb", hp=24, armor_class=15, initiative=9)),
        ("Mira 10/12/9", AddRequest("Mira", pools=(10, 12, 9))),
        ("2x Hidden Blade hidden ally in round 3", AddRequest("Hidden Blade", 2, arrives=3, hidden=True, side="party")),
        ("Unit 7 30 hp", AddRequest("Unit 7", hp=30)),
    ],
)
def test_a_request(typed, expected):
    assert parse_add(typed) == expected


@pytest.mark.parametrize(
    ("name", "title", "variant"),
    [
        ("STRIDERS", "Strider", None),
        ("thu", "Thunderjaw", None),
        ("shell walkers", "Shell-Walker", None),
        ("corrupted scrappers", "Scrapper", "corrupted"),
        ("watcher dae", "Watcher", "daemonic"),
        ("corruptor", "Corruptor", None),
        ("orc", "Orc", None),
        ("wolves", "Wolf", None),
        ("guard", "Guard", None),
        ("gobl", "Goblin", None),
        ("freeze bell", "Freeze Bellowback", None),
    ],
)
def test_the_best_match(name, title, variant):
    entry, found = matches(name, LIBRARY)[0]
    assert (entry.title, found and found.lower()) == (title, variant)


def test_a_short_name_is_not_taken_for_the_start_of_a_bundled_creature():
    assert matches("Bo", LIBRARY) == matches("Mer", LIBRARY) == []


def test_a_name_that_is_in_no_library_matches_nothing():
    assert matches("Teb", LIBRARY) == []


@pytest.mark.parametrize(
    ("typed", "condition"),
    [
        ("pro", AddCondition("Vala", "prone")),
        ("stu 2", AddCondition("Vala", "stunned", rounds=2)),
        ("on fire for 3 rounds", AddCondition("Vala", "on fire", rounds=3)),
        ("exh 2", AddCondition("Vala", "exhaustion 2")),
        ("blinded until va", AddCondition("Vala", "blinded", "Vala", "start")),
        ("Blinded until the end of Vala's next turn", AddCondition("Vala", "blinded", "Vala", "end")),
    ],
)
def test_a_condition(typed, condition):
    assert parse_condition(typed, WITH_VALA, "Vala") == condition


def test_a_countdown():
    assert parse_countdown("the pack raises the alarm in 2 rounds") == SetCountdown("The pack raises the alarm", 2)
    assert parse_countdown("alarm 0") == SetCountdown("Alarm", None)


@given(TYPED, st.sampled_from(["5e", "cypher", "ep2"]), st.booleans())
def test_any_text_adds_what_it_asked_for_or_is_refused(typed, system, player):
    with suppress(SkylineError):
        request = parse_add(typed, system)
        assert len(matches(request.name, LIBRARY)) <= 6
        added = resolve(Encounter(system), request.add(creature_for(request, system, player=player))).state
        assert len(added.combatants) == request.number


@given(TYPED)
def test_any_text_is_a_condition_or_a_countdown_or_is_refused(typed):
    with suppress(SkylineError):
        assert resolve(WITH_VALA, parse_condition(typed, WITH_VALA, "Vala")).state.combatants[1].effects
    with suppress(SkylineError):
        assert resolve(WITH_VALA, parse_countdown(typed)).label


@pytest.mark.parametrize(
    ("typed", "condition"),
    [
        ("burning 2d6 fire dex 15", AddCondition("Vala", "burning", damage={"fire": "2d6"}, save=SaveSpec("dex", 15))),
        ("bleeding 3 sl for 2 rounds", AddCondition("Vala", "bleeding", rounds=2, damage={"slashing": 3})),
        ("burning 1d10 2", AddCondition("Vala", "burning", rounds=2, damage={"untyped": "1d10"})),
        ("par wis 14 conc va", AddCondition("Vala", "paralyzed", save=SaveSpec("wis", 14), concentration="Vala")),
        ("poisoned anyway", AddCondition("Vala", "poisoned", overrule=True)),
        ("stu 2 r", AddCondition("Vala", "stunned", rounds=2)),
    ],
)
def test_a_condition_with_damage_a_save_or_concentration(typed, condition):
    assert parse_condition(typed, WITH_VALA, "Vala") == condition


@pytest.mark.parametrize(
    ("system", "typed", "dice"),
    [
        ("5e", "3 bandits 11 hp ac 12 +3 1d6+1 slashing", "1d6 + 1"),
        ("cypher", "3 raiders level 3 damage 4", "4"),
        ("ep2", "2 guards 30 dur guns 50 2d10", "2d10"),
    ],
)
def test_plain_enemies_come_with_an_attack(system, typed, dice):
    request = parse_add(typed, system)
    state = resolve(Encounter(system), request.add(creature_for(request, system, player=False))).state
    (attack,) = choices_of(state, state.combatants[1])
    assert (attack.figures.roll, attack.figures.damage[0][0]) == ("attack", dice)
