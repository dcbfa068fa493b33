"""Parties that were lost or changed by saving them."""

from skyline_desktop.engine.model import commands as do
from tests.window.conftest import launch, user

__all__ = ["launch", "user"]


def save_and_add_again(user, system):
    user.command("save the party")
    user.start(system)
    user.command("add the saved party")


def test_saving_another_party_replaces_nothing(user, home):
    for members in (("Teb 24 hp", "Vala"), ("Kay 18 hp",)):
        user.start("5e", *members)
        user.command("save the party")
    saved = "".join(path.read_text("utf-8") for path in home.rglob("*.json") if path.name != "settings.json")
    assert '"Teb"' in saved and '"Kay"' in saved
    user.start("5e")
    user.command("add the saved party")
    assert user.order() == ["Kay"]


def test_members_notes_are_saved(user):
    user.start("5e", "Teb 24 hp")
    user.fight.do(do.Edit("Teb", notes="Owes Vala 10 shards"))
    save_and_add_again(user, "5e")
    assert user.who("Teb").notes == "Owes Vala 10 shards"


def test_a_split_flexbot_comes_back_as_it_was(user):
    def halves():
        return {
            each.name: ([module.title for module in each.modules], [(ego.name, ego.role) for ego in each.egos])
            for each in user.fight.state.combatants.values()
        }

    user.start("ep2")
    egos = (do.EgoSpec("Ash"), do.EgoSpec("Bo", "Rogue 1", "privileged"))
    user.fight.do(do.Add(name="Team", modules=("fighter", "wizard", "rogue"), egos=egos, side="party"))
    user.fight.do(do.Detach("Team", ("Rogue 1",)))
    save_and_add_again(user, "ep2")
    assert halves() == {
        "Team": (["Fighter 1", "Wizard 1"], [("Ash", "control")]),
        "Rogue 1": (["Rogue 1"], [("Bo", "control")]),
    }
