from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.dice import Dice, DiceError, parse_dice, try_dice

small_dice = st.builds(
    Dice,
    st.lists(st.tuples(st.integers(-2, 2).filter(bool), st.integers(1, 6)), max_size=2).map(tuple),
    st.integers(-9, 9),
)


def outcomes(dice):
    faces = [[face * (1 if count > 0 else -1) for face in range(1, sides + 1)] for count, sides in dice.groups]
    each_die = [die for die, (count, _) in zip(faces, dice.groups, strict=True) for _ in range(abs(count))]
    return [sum(roll) + dice.bonus for roll in product(*each_die)]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("2d8+3", "2d8 + 3"),
        (" 2 D 8 +\u00a03\n", "2d8 + 3"),
        ("d20", "1d20"),
        ("d%", "1d100"),
        ("1d6 − 1", "1d6 - 1"),
        ("1d6–1", "1d6 - 1"),
        ("3 + 1d4 - 1d6 + 2", "1d4 - 1d6 + 5"),
        ("-1d4", "-1d4"),
        ("+7", "7"),
        ("0d6", "0"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, printed):
    assert str(parse_dice(typed)) == printed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "is not dice") for typed in ("", " ", "d", "2d", "2d6 3", "2d6+", "1.5d6", "2d6*2", "٢d٦", "2d6d6")),
        ("1d0", "1 to 1,000 sides"),
        ("1d1001", "1 to 1,000 sides"),
        ("1001d6", "more than 1,000 dice"),
        ("600d6 - 600d6", "more than 1,000 dice"),
        ("1000001", "more than 1,000,000"),
        ("1+" * 100 + "1", "200 characters"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(DiceError, match=cause):
        parse_dice(typed)
    assert try_dice(typed) is None


def test_averages_are_those_that_stat_blocks_print():
    assert [parse_dice(text).average for text in ("8d8 + 8", "1d8 + 4", "1d6", "1d4 - 5")] == [44, 8, 3, 0]
    assert [printed for printed in range(10) if parse_dice("1d6").fits_average(printed)] == [3, 4]
    assert [printed for printed in range(10) if parse_dice("2d6").fits_average(printed)] == [7]


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    assert str(parse_dice("2d8 + 1d4 + 3").doubled()) == "4d8 + 2d4 + 3"


def test_a_seed_always_gives_the_same_rolls():
    generator = Random(1)
    assert [parse_dice("1d20").roll(generator) for _ in range(4)] == [3, 17, 16, 6]


def test_every_face_comes_up_about_as_often():
    generator = Random(2)
    counts = Counter(parse_dice("1d6").roll(generator) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(880 < count < 1120 for count in counts.values())


@given(small_dice, st.integers())
def test_mean_and_rolls_agree_with_counting_every_outcome(dice, seed):
    possible = outcomes(dice)
    assert dice.mean == Fraction(sum(possible), len(possible))
    assert dice.roll(Random(seed)) in possible
    assert parse_dice(str(dice)) == dice


@given(st.text("0123456789dD%+-− ", max_size=14) | st.text())
def test_any_text_is_dice_or_is_refused(text):
    with suppress(DiceError):
        dice = parse_dice(text)
        assert parse_dice(str(dice)) == dice
