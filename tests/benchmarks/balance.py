"""The figures in docs/balance.md: how near bundled blocks play to their stated rating, and proposals to their source.

python -m tests.benchmarks.balance [SRD.json]

With the 5e-database's file of monsters, it rates those too. ``lasts`` and ``hits`` are the factors by which to multiply
that ladder's own in resources/conversions.json; near 1, it needs no change.
"""

import sys
from pathlib import Path
from statistics import mean, median

from skyline_desktop.analysis.balance.ladders import ladder_of
from skyline_desktop.analysis.balance.proposals import proposing
from skyline_desktop.analysis.balance.rating import TRIALS, rating_of
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.formats.importing import import_file
from tests.bestiary.roster import CYPHER_ONLY, FROM_THE_SRD, MACHINES, document


def calibration(name, documents, system, trials=TRIALS):
    rungs = [rung.rating for rung in ladder_of(documents[0]["kind"], system).rungs]
    ratings = {each["title"]: finish(rating_of(each, system, trials)) for each in documents}
    errors = {title: rungs.index(each.plays_like) - rungs.index(each.stated) for title, each in ratings.items()}
    sizes = list(map(abs, errors.values()))
    worst = sorted(errors, key=lambda title: -abs(errors[title]))[:3]
    cells = (
        name,
        len(sizes),
        f"{mean(sizes):.1f}",
        f"{mean(size <= 1 for size in sizes):.0%}",
        sum(each.is_far_off for each in ratings.values()),
        ", ".join(f"{title} {ratings[title].stated} as {ratings[title].plays_like}" for title in worst),
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    lasts, hits = (median(getattr(each, part) for each in ratings.values()) for part in ("toughness", "force"))
    print(f"  lasts {lasts:.2f}, hits {hits:.2f}", file=sys.stderr)


def proposals(name, system):
    found = [finish(proposing(document(each), system)) for each in MACHINES[::2] + FROM_THE_SRD[::4]]
    errors = sorted(abs(each.rounds / each.source_rounds - 1) for each in found)
    print(f"| {name} | {len(errors)} | {median(errors):.0%} | {mean(each <= 0.2 for each in errors):.0%} |", flush=True)


def main():
    print("| Blocks | Number | Mean error | Within one | Draw a hint | Furthest off |\n|---|--:|--:|--:|--:|---|")
    for name, ids, system in (
        ("Machines, 5E", MACHINES, "5e"),
        ("Machines, Cypher", MACHINES, "cypher"),
        ("Bundled SRD creatures, 5E", FROM_THE_SRD, "5e"),
        ("Bundled creatures, Cypher", FROM_THE_SRD + CYPHER_ONLY, "cypher"),
    ):
        calibration(name, list(map(document, ids)), system)
    for path in sys.argv[1:]:
        calibration("Imported SRD monsters, 5E", import_file(Path(path)).documents, "5e", TRIALS // 4)
    print("\n| Proposal | Blocks | Median gap in rounds | Within 20% |\n|---|--:|--:|--:|")
    proposals("From 5E", "cypher")
    proposals("From Cypher", "5e")


if __name__ == "__main__":
    main()
