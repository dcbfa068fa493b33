"""What the odds say at the ends of the scale."""

import pytest

from skyline_desktop.analysis.odds.chance import Estimate, share_of
from skyline_desktop.analysis.odds.wording import chance_text
from skyline_desktop.cli.main import main


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (share_of(1000, 1000), ">99%"),
        (share_of(200, 200), ">98%"),
        (share_of(0, 1000), "<1%"),
        (share_of(1, 200), "<3%"),
        (share_of(500, 1000), "50% ±3"),
        (Estimate(1), "100%"),
    ],
)
def test_no_margin_reaches_past_certainty(chance, said):
    assert chance_text(chance) == said


def analysis(capsys, bonus):
    main(["analyze", "thunderjaw", "--system", "cypher", "--bonus", str(bonus), "--trials", "2"])
    return capsys.readouterr().out


def test_an_attack_that_cannot_hit_is_told_what_would(capsys):
    said = "No roll can hit. The Body (target number 27) needs eased 3. The Tail (target number 24) needs eased 2."
    assert said in analysis(capsys, 1)
    assert "No roll can hit" not in analysis(capsys, 2)
