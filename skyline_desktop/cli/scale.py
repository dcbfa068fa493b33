"""``skyline scale``: writes a stat block at another challenge or level."""

import argparse
import sys
from fractions import Fraction
from pathlib import Path

from skyline_desktop.analysis.balance.rating import headline, rating_of, reason
from skyline_desktop.analysis.balance.scaling import scaled, summary
from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.cli.results import paths_in, write_results
from skyline_desktop.cli.sources import load_source
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import Options, export
from skyline_desktop.formats.registry import FORMATS
from skyline_desktop.statblocks.reading.typed import typed_challenge
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, System


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a bundled id, or a file that can be imported")
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument(
        "--challenge", type=_challenge, metavar="CR", help="a 5E challenge: 0, 1/8, 1/4, 1/2 or 1 to 30"
    )
    wanted.add_argument("--level", type=int, metavar="N", help="a Cypher level, from 1 to 15")
    parser.add_argument("-o", "--out", metavar="OUT", help="a file or a folder; standard output if there is none")
    parser.add_argument("--force", action="store_true", help="also replace a file that is no unchanged earlier result")


def _challenge(text: str) -> Fraction:
    challenge = typed_challenge(text)
    if challenge not in CHALLENGE_XP:
        raise argparse.ArgumentTypeError(f"“{text}” is no challenge: give 0, 1/8, 1/4, 1/2, or 1 to 30")
    return Fraction(challenge)


def run(arguments: argparse.Namespace) -> int:
    original, *others = load_source(arguments.source)
    if others:
        raise SkylineError(
            f"{arguments.source}: it holds {len(others) + 1} stat blocks, and scale takes one. "
            "Split it with skyline convert --to json --file-each."
        )
    system: System = "5e" if arguments.level is None else "cypher"
    document = scaled(original, system, arguments.challenge if system == "5e" else arguments.level)
    exporter = FORMATS["json"].load()
    result = export(exporter, [document], Options())
    if result.refused:
        raise SkylineError(result.refused[0])
    (file,) = result.files
    if arguments.out in (None, "-"):
        sys.stdout.buffer.write(file.data)
    else:
        out = Path(arguments.out)
        if out.is_dir() or arguments.out.endswith(("/", "\\")):
            (out,) = paths_in(out, [file], [arguments.source])
        # Each rating is a block of its own, which no other may replace.
        write_results(
            {out: file},
            lambda each: f"scaled {each.title} {arguments.challenge} {arguments.level}",
            force=arguments.force,
        )
    for line in summary(original, document):
        print(line, file=sys.stderr)
    rating = finish(rating_of(document, system))
    if rating and rating.is_far_off:
        print(f"warning: {headline(rating)}. {reason(rating)}", file=sys.stderr)
    return 0
