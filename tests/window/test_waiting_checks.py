"""A waiting check is previewed as any other roll is, and takes the player's total."""

from skyline_desktop.engine.model.commands import AddCondition, Hit
from skyline_desktop.engine.model.events import SaveRolled


def concentrating(user):
    user.start("5e", "Brakka 49 hp con +6 init 20", "Vala 10 hp init 15", "watcher init 5")
    user.type("n")
    user.fight.do(AddCondition("Brakka", "concentrating"), Hit("Brakka", {"fire": 8}))


def test_a_dying_characters_number_is_their_death_save_though_an_older_check_waits(user):
    concentrating(user)
    user.fight.do(Hit("Vala", {"fire": 10}))
    health = user.health("Watcher")
    user.type("n")
    assert user.screen.prompts.text.text() == "Vala: Death saving throw (target 10), and 1 more"
    user.type("14\n")
    assert (user.who("Vala").death_saves, user.health("Watcher")) == ((1, 0), health)
    assert user.screen.prompts.text.text() == "Brakka: Concentration, DC 10"


def test_its_box_takes_the_total_and_previews_it(user):
    concentrating(user)
    user.click(user.screen.prompts.real)
    user.type("23")
    assert "keeps" in user.preview()
    user.press("Backspace", "Backspace")
    user.type("8")
    assert "Brakka loses concentration." in user.preview()
    assert user.effects("Brakka") == ["concentrating"]
    user.type("\n")
    assert (user.done(SaveRolled)[0].total, user.effects("Brakka")) == (8, [])


def test_its_preview_offers_pool_spends(user):
    user.start("ep2", "Kay 40 dur som 15 vigor 2")
    user.type("8 ki\n")
    user.click(user.screen.prompts.real)
    user.type("52")
    assert "prone" in user.preview()
    user.click_word("Kay spends Vigor on its check, to flip")
    user.type("\n")
    assert (user.effects("Kay"), user.who("Kay").spent, user.fight.state.prompts) == ([], {"pool:vigor": 1}, ())
