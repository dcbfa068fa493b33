"""What the panels of a fight once showed wrongly."""

from skyline_desktop.engine.model import commands as do
from tests.window.conftest import launch, user  # noqa: F401


def test_the_card_follows_a_change_to_a_modules_armor(user):  # noqa: F811
    user.start("ep2", "duct scout")
    before = user.card().text()
    for module in user.who("Duct Scout").modules:
        user.fight.do(do.Edit("Duct Scout", module.title, armor_value=(21, 17)))
    assert "AV 21/17" not in before and "AV 21/17" in user.card().text()


def test_legendary_pips_and_the_reason_under_them_agree(user):  # noqa: F811
    user.start("5e", "thunderjaw", "Teb 99 hp")
    user.fight.do(do.Initiative("Teb", 40), do.Initiative(), do.NextTurn())
    for command in (
        do.Spend("Thunderjaw", "legendary", 2),
        do.NextTurn(),
        do.Decline(),
        do.Spend("Thunderjaw", "legendary", 3),
    ):
        user.fight.do(command)
        said = user.card().text()
        assert ("Legendary 0 of 3" in said) == ("no legendary actions left" in said)
        assert ("Legendary 1 of 3" in said) == ("costs 2, with 1 left" in said)
    assert "Legendary 0 of 3" in said


def test_a_cypher_row_shows_three_pools_and_not_their_sum(user):  # noqa: F811
    user.start("cypher", "Mira 10/12/9")
    user.type("4")
    assert user.row("Mira").spoken() == "Mira, Might 10 → 6, Speed 12 / 12, Intellect 9 / 9"


def test_two_fights_with_the_same_foe_get_different_names(user):  # noqa: F811
    titles = [user.start("5e", "watcher").fight.kept.title.partition(",")[0] for _ in range(3)]
    assert titles == ["Watcher fight", "Watcher fight 2", "Watcher fight 3"]
