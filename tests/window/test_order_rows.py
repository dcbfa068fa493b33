"""A row of the turn order is kept from step to step, but never past a change in what it says."""

from skyline_desktop.engine.model import commands as do


def test_a_chip_follows_the_name_of_whoever_caused_it(user):
    user.start("5e", "Teb 20 hp", "Mara 20 hp")
    user.fight.do(do.AddCondition("Teb", "paralyzed", concentration="Mara"))
    assert "From Mara." in user.row("Teb").chips[0].meaning
    user.fight.do(do.Edit("Mara", name="Vala"))
    assert "From Vala." in user.row("Teb").chips[0].meaning


def test_a_chip_and_a_tokens_tag_go_when_their_time_is_up(user):
    user.start("5e", "Teb 20 hp init 20", "Mara 20 hp init 10", "Vala 20 hp init 5")
    user.fight.do(do.Place(("Teb", "Mara", "Vala"), (0, 0)))
    user.type("n")
    user.fight.do(do.AddCondition("Vala", "blinded", turn_of="Mara", edge="start"))
    token = user.who("Vala").id
    assert user.row("Vala").chips
    assert user.screen.map.view.shown.tokens[token].conditions == ("blinded",)
    user.type("n")
    assert not user.row("Vala").chips
    assert user.screen.map.view.shown.tokens[token].conditions == ()
