import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.typed.damage import Entry, parse_entry
from skyline_desktop.statblocks.vocabulary import DAMAGE_TYPES
from tests.engine.fights import facing


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("12", {"untyped": 12}),
        ("2d8+3 fire", {"fire": "2d8 + 3"}),
        ("8 pi + 4 li", {"piercing": 8, "lightning": 4}),
        ("8pi+4li", {"piercing": 8, "lightning": 4}),
        ("8pi4li", {"piercing": 8, "lightning": 4}),
        ("8 Pi, 4 LI", {"piercing": 8, "lightning": 4}),
        ("2d6fire", {"fire": "2d6"}),
        ("2 D 6 − 1 f", {"fire": "2d6 - 1"}),
        ("d6", {"untyped": "1d6"}),
        ("8 + 4 li", {"lightning": 12}),
        ("3 sh + 1d4 lightning", {"lightning": "1d4 + 3"}),
        ("3 freeze + 2", {"cold": 3, "untyped": 2}),
        ("8 pi +", {"piercing": 8}),
        ("5 starlight", {"starlight": 5}),
        ("5 sta", {"star fire": 5}),
        ("5 огонь", {"огонь": 5}),
    ],
)
def test_damage(text, damage):
    assert parse_entry(text, ["star fire"]).damage == damage


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("8 pi @17", Entry({"piercing": 8}, 17)),
        ("@ 17 8", Entry({"untyped": 8}, 17)),
        ("8 @", Entry({"untyped": 8})),
        ("8 ap fire half", Entry({"fire": 8}, None, frozenset({"ap", "half"}))),
        ("8 critical", Entry({"untyped": 8}, None, frozenset({"crit"}))),
        ("4 inte", Entry({"untyped": 4}, None, frozenset({"intellect"}))),
        ("+10 + 2 wounds", Entry({"untyped": 10}, wounds=2)),
        ("2 w + 10", Entry({"untyped": 10}, wounds=2)),
    ],
)
def test_rolls_and_flags(text, entry):
    assert parse_entry(text) == entry


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type an amount"),
        ("@12345", "Type an amount"),
        ("fire 8", "amount first"),
        ("8 4", r"Put \+"),
        ("1.5", "neither"),
        ("8 zz", "No damage type"),
        ("-3", "negative"),
        ("8 fire-4", "negative"),
        ("2d6 fire - 1d4", "negative"),
        ("1d4 wounds", "as a number"),
        ("8 @1 @2", "one attack roll"),
        ("600d6 fi + 600d6 fi", "more than 1,000 dice"),
        ("1" * 201, "200 characters"),
    ],
)
def test_what_is_unclear_gets_its_cause(text, cause):
    with pytest.raises(SkylineError, match=cause):
        parse_entry(text)


@given(
    st.dictionaries(st.sampled_from(DAMAGE_TYPES), st.integers(0, 999), min_size=1, max_size=8),
    st.sampled_from(["", " "]),
)
def test_spaces_do_not_matter(damage, gap):
    assert parse_entry(f"{gap}+{gap}".join(f"{amount}{gap}{kind}" for kind, amount in damage.items())).damage == damage


PIECES = [
    "1",
    "20",
    "999",
    "d",
    "D",
    "%",
    "+",
    "-",
    "−",
    " ",
    ",",
    "@",
    "fi",
    "pi",
    "ap",
    "w",
    "'",
    "²",
    "ß",
    "İ",
    "all",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_is_refused_in_words_or_can_be_dealt(text):
    try:
        entry = parse_entry(text)
    except SkylineError as error:
        assert str(error).endswith(".")
        return
    fight = facing("strider")
    fight.hit(target="M", damage=entry.damage or {"fire": 0}, roll=entry.roll)
    assert 0 <= fight["M"]["hp"] <= 19
