"""A 5E foe can be run from the encounter's printed sheet."""

from io import BytesIO

from pypdf import PdfReader

from skyline_desktop.drawing.pages.booklet import paper_points, pdf_of
from skyline_desktop.drawing.pages.encounter import encounter_pages
from skyline_desktop.engine.model import commands as do
from tests.engine.fights import creature

CLAW = {"attack": "melee", "to_hit": 7, "damage": [{"dice": "2d6", "type": "slashing"}]}
HAG = creature(
    dnd5e={"hit_points": 90, "speeds": {"walk": 30, "swim": 40}, "saves": {"con": 7}},
    actions=[
        {"id": "claw", "title": "Claw", "dnd5e": CLAW},
        {"title": "Slip", "kind": "bonus_action", "description": "It hides."},
        {"title": "Slap", "kind": "reaction", "trigger": {"kind": "is_missed"}, "outcomes": [{"action": "claw"}]},
        {"title": "Swipe", "kind": "legendary", "cost": 2, "sequence": [{"actions": ["claw"]}]},
    ],
)


def test_it_has_speed_saves_and_when_each_ability_is_used(user):
    user.start("5e", "Teb 40 hp")
    user.fight.do(do.Add("Hag", HAG))
    pdf = pdf_of(encounter_pages("Fen", user.fight.state, None, paper_points("a4")), "Fen", "a4")
    text = " ".join(word for page in PdfReader(BytesIO(pdf)).pages for word in page.extract_text().split())
    for wanted in (
        "swim 40 ft.",
        "CON +7",
        "Slip bonus action · It hides.",
        "Slap When an attack misses",
        "Swipe between turns · costs 2 · Claw",
        "Legendary actions",
    ):
        assert wanted in text
