"""What a Cypher character's sheet brings to a fight, and what the card tells the GM."""

import pytest

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import AttackRolled, SaveRolled
from skyline_desktop.play.campaigns.sheet import layout_of, with_text


@pytest.fixture
def gm(user):
    user.start("cypher", "Teb 10/16/10 init 20", "bandit captain", "scrapper")
    user.type("n")
    return user


def fill_in(gm, label, text):
    teb = gm.who("Teb")
    field = next(each for _, fields in layout_of(teb).groups for each in fields if each.label == label)
    gm.fight.do(do.Refit("Teb", with_text(teb, field, text)))


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("4 effort 1@14", (10, 13, 10)),
        ("4 effort 1 might@14", (7, 16, 10)),
        ("4 might effort 1@14", (7, 16, 10)),
        ("4 intellect effort 1@14", (10, 16, 7)),
    ],
)
def test_effort_comes_from_the_usual_pool_unless_another_is_named(gm, typed, left):
    fill_in(gm, "Attacks with", "sp")
    gm.select("Bandit Captain")
    gm.type(f"{typed}\n")
    assert tuple(gm.who("Teb").stat_pools.values()) == left


def test_training_eases_each_roll_of_that_defense(gm):
    fill_in(gm, "Speed skill", "1")
    fill_in(gm, "Might skill", "-1")
    gm.select("Teb")
    assert "eased 1" in gm.card().text() and "hindered 1" in gm.card().text()
    gm.type("n")
    gm.select("Teb")
    for typed, kind, number in [
        ("1@10", AttackRolled, 9),
        ("1 speed 12", SaveRolled, 9),
        ("1 might 12", SaveRolled, 15),
    ]:
        gm.type(typed)
        assert gm.coming(kind)[0].against == number
        gm.press("Esc")
    gm.use()
    assert [each.against for each in gm.coming(AttackRolled)] == [9, 9, 9]


def test_the_card_has_the_intrusion_and_the_damage_of_a_multiattack(gm):
    gm.select("Scrapper")
    assert "A radar pulse finds" in gm.card().text()
    gm.select("Bandit Captain")
    assert "Scimitar ×2 + Dagger · 3 points each" in gm.card().text()


@pytest.mark.parametrize(("cost", "manner", "left"), [("2", "", 8), ("2", " effort 1", 5), ("", " effort 1", 7)])
def test_an_attack_on_the_sheet_is_paid_from_its_pool(gm, cost, manner, left):
    typed = {"Attack": "Onslaught", "Damage": "4", "Cost": cost, "Paid from": "int"}
    for field in layout_of(gm.who("Teb")).attacks.columns:
        in_first_row = field._replace(path=("actions", 0, *field.path))
        gm.fight.do(do.Refit("Teb", with_text(gm.who("Teb"), in_first_row, typed.get(field.label, ""))))
    gm.select("Bandit Captain")
    gm.use(f"onsl{manner}")
    gm.type("5\n")
    gm.type("\n")
    assert tuple(gm.who("Teb").stat_pools.values()) == (10, 16, left)
