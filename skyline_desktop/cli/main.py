"""``skyline``: finds the subcommand and turns errors into an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from skyline_desktop import __version__
from skyline_desktop.errors import SkylineError

SUMMARIES = {
    "validate": "check stat blocks and encounters, in files or folders",
    "convert": "write stat blocks in another format",
    "run": "play a script through the engine",
    "show": "print a saved encounter",
    "analyze": "odds and balance figures",
}


def _load(name: str) -> ModuleType:
    """Only the chosen subcommand is imported. Each has ``add_arguments(parser)`` and ``run(arguments) -> int``."""
    match name:
        case "validate":
            from skyline_desktop.cli import validate

            return validate
        case "convert":
            from skyline_desktop.cli import convert

            return convert
        case "run":
            from skyline_desktop.cli import run

            return run
        case "show":
            from skyline_desktop.cli import show

            return show
    from skyline_desktop.cli import analyze

    return analyze


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows would otherwise get the ANSI code page, which lacks × and most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="skyline", description="Skyline Desktop without a window.")
    parser.add_argument("--version", action="version", version=f"Skyline Desktop {__version__}")
    subcommands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in SUMMARIES.items():
        subparser = subcommands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if words[:1] == [name]:
            _load(name).add_arguments(subparser)
            subparser.set_defaults(usage_error=subparser.error)
    arguments = parser.parse_args(words)
    try:
        status: int = _load(arguments.command).run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except (SkylineError, OSError) as error:
        print(f"skyline: {error}", file=sys.stderr)
        return 1
    except Exception as error:
        from skyline_desktop.storage.faults import record_fault

        print(f"skyline: {record_fault(error)}", file=sys.stderr)
        return 1
    return status
