"""A new author builds the serpent of docs/stat-blocks.md in the window, with no JSON, and then fights it."""

from skyline_desktop.analysis.balance.proposals import proposing
from skyline_desktop.analysis.balance.rating import rating_of, reason
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.engine.model.commands import Add, Give, Use
from skyline_desktop.engine.resolver import resolve_all
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.validation.validate import find_problems
from tests.editor.author import Author
from tests.editor.serpent import build_serpent

# At a leisurely five seconds a click and one a key, this is under ten minutes.
MOST_CLICKS, MOST_KEYS = 70, 200


def test_the_serpent_is_built_and_fought(user):
    user.command("new machine")
    author = Author(user.screen)
    for _ in build_serpent(author):
        author.settle()
    assert author.problems() == []
    assert author.screen.form.json is None
    author.click("Save")
    assert author.clicks <= MOST_CLICKS and author.keys <= MOST_KEYS
    assert find_problems(read_document(author.screen.path())) == []

    for system in ("5e", "cypher"):
        document = author.document if system == "5e" else finish(proposing(author.document, system)).document
        rating = finish(rating_of(document, system))
        assert abs(rating.plays_like - rating.stated) <= 1, reason(rating)

    author.click("Add to encounter")
    user.settle()
    user.add("coilfang")
    base, apex = user.who("Coilfang"), user.who("Apex Coilfang")
    assert [each.title for each in base.figures.actions] == [
        "Multiattack",
        "Bite",
        "Cannon Shot",
        "Spit",
        "Second Phase",
    ]
    assert [each.title for each in apex.figures.actions] == [
        "Multiattack",
        "Bite",
        "Spit",
        "Second Phase",
        "Fire Breath",
    ]
    assert "Cannon" not in [each.title for each in apex.figures.parts]

    user.select("Coilfang")
    user.aim("Venom Sac")
    user.type("60\n")
    assert "needs Venom Sac" in user.card().text()
    user.aim("Cannon")
    user.click(user.screen.entry.part_action)
    assert "needs Cannon" in user.card().text()

    for plate, heart_left in (("Upper Plate", 60), ("Lower Plate", 30)):
        user.aim(plate)
        user.click(user.screen.entry.part_action)
        user.aim("Heart")
        user.type("10\n")
        assert user.who("Coilfang").parts[2].hp == heart_left
    assert user.health("Coilfang") <= 100
    assert [effect.title for effect in user.who("Coilfang").effects] == ["enraged"]

    shot = Use("Mira", "Cannon Shot", target="Coilfang", faces={"attack": 19})
    fired = resolve_all(user.fight.state, [Add("Mira", hp=40, player=True), Give("Coilfang", "Cannon", "Mira"), shot])
    assert fired.state.combatants[base.id].hp < user.health("Coilfang")
