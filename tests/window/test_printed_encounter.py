"""What a Cypher table needs is on the encounter's printed sheet."""

from io import BytesIO

from pypdf import PdfReader

from skyline_desktop.drawing.pages.booklet import paper_points, pdf_of
from skyline_desktop.drawing.pages.encounter import encounter_pages
from skyline_desktop.engine.model import commands as do


def test_it_has_the_characters_figures_and_the_machines_weak_points_and_attacks(user):
    user.start("cypher", "thunderjaw", "2 grazers", "Brakka 16/11/8 armor 2 edge 2/0/0 tier 2 effort 2")
    user.fight.do(do.Hit("Brakka", {"fire": 20}))
    pdf = pdf_of(encounter_pages("Night", user.fight.state, None, paper_points("a4")), "Night", "a4")
    text = " ".join(word for page in PdfReader(BytesIO(pdf)).pages for word in page.extract_text().split())
    for wanted in (
        "Tier 2, Effort 2, Armor 2",
        "Might 0 of 16, Edge 2",
        "■ Impaired □ Debilitated",
        "Recovery rolls 1d6+2",
        "level 9",
        "3× Piercing",
        "15 points",
        "It sweeps its tail",
    ):
        assert wanted in text
    assert text.count("A burning Grazer") == 1
    assert text.count("Explodes") == 4
