"""How names are shortened."""

import pytest

from skyline_desktop.drawing.diagram.strokes import initials
from skyline_desktop.drawing.names import fitted_name

LONG = "Þórunn Ævarsdóttir of the Nine Frozen Rivers"


@pytest.mark.parametrize(
    ("name", "room", "shown"),
    [
        ("Vala", 4, "Vala"),
        (LONG, 20, "Þórunn Ævarsdóttir…"),
        (LONG, 13, "Þórunn Ævars…"),
        (LONG, 9, "Þórunn…"),
        (LONG, 6, "Þórunn"),
        (LONG, 5, "Þóru…"),
        ("Corrupted Watcher 12", 14, "Corrupted… 12"),
        ("Scrapper 2", 7, "Scra… 2"),
        ("Scrapper 2", 2, "2"),
        ("Shoulder Cannon (left)", 16, "Shoulder… (left)"),
        ("Vala", 0, "V"),
    ],
)
def test_a_name_keeps_its_start_and_what_tells_it_from_its_pack(name, room, shown):
    assert fitted_name(name, room, len) == shown


def test_initials_are_two_letters_and_a_number():
    assert [initials(each) for each in (LONG, "Bandit Captain of Ash 12", "Vala", "")] == ["ÞÆ", "BC12", "V", ""]
