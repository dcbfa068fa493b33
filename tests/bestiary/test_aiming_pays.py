"""A sample of the table in docs/bestiary.md, which ``python -m tests.benchmarks.aiming`` gives whole."""

import pytest

from tests.benchmarks.aiming import saving
from tests.bestiary.roster import document


@pytest.mark.parametrize("system", ["5e", "cypher"])
@pytest.mark.parametrize("block_id", ["freeze-bellowback", "ravager", "longleg"])
def test_aiming_well_saves_a_quarter_of_the_damage(block_id, system):
    *_, saved, _ = saving(document(block_id), system, 60)
    assert saved >= 0.25
