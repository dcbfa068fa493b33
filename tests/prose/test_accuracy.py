from collections import Counter

from tests.prose.measuring import compared

WRONG_IN_THE_SOURCE = {
    # Their fields say that a success avoids the damage, and their text says half.
    ("Adult Red Dragon", "Fire Breath"),
    ("Ancient White Dragon", "Cold Breath"),
    ("Green Dragon Wyrmling", "Poison Breath"),
    ("Lich", "Disrupt Life (Costs 3 Actions)"),
    ("Winter Wolf", "Cold Breath"),
    # Two shortsword attacks where the text has one, and a count that is no number.
    ("Veteran", "Multiattack"),
    ("Hydra", "Multiattack"),
}


def test_the_srd_agrees_with_its_own_fields(samples):
    rows = list(compared(samples / "5e-database" / "5e-SRD-Monsters.json"))
    rows = [row for row in rows if (row[2]["monster"], row[2]["name"]) not in WRONG_IN_THE_SOURCE]
    assert min(Counter(kind for kind, *_ in rows).values()) > 50
    missed = [(given["monster"], given["name"]) for _, agrees, given, _ in rows if not agrees]
    assert len(missed) <= 0.01 * len(rows), missed
