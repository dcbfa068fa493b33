"""Whose pool a point comes from while a foe is selected."""


def test_on_a_players_turn_their_own_pools_come_first(user):
    user.start("ep2", "Kay 40 dur vigor 2 init 30", "guard 30 dur vigor 2 guns 50 2d10 init 1 enemy")
    user.type("n")
    foe = user.fight.shown.name
    assert foe != "Kay"
    user.command("spend from")
    assert f"{foe}: Vigor" in user.preview()
    user.type("vig\n")
    assert (user.who("Kay").spent, user.who(foe).spent) == ({"pool:vigor": 1}, {})
