"""``skyline``: finds the subcommand and turns errors into an exit status."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from glob import glob
from importlib import import_module
from types import ModuleType

from skyline_desktop import __version__
from skyline_desktop.errors import SkylineError

_WINDOWS = sys.platform == "win32"
SUMMARIES = {
    "validate": "check stat blocks and encounters, in files or folders",
    "convert": "write stat blocks in another format",
    "run": "play a script through the engine",
    "show": "print a saved encounter",
    "scale": "move a stat block to another challenge or level",
    "analyze": "odds and balance figures",
    "simulate": "play a fight to its end many times",
}


def _load(name: str) -> ModuleType:
    """Only the chosen subcommand is imported. Each has ``add_arguments(parser)`` and ``run(arguments) -> int``."""
    return import_module(f"skyline_desktop.cli.{name}")


def _with_wildcards_filled(words: list[str]) -> Iterator[str]:
    """Does what other systems' shells do, and Windows' leave to the program. No file's name there holds * or ?."""
    for word in words:
        matches = []
        if "*" in word or "?" in word:
            # Brackets are ordinary letters in a name. Path.glob takes no drive or root.
            matches = sorted(glob(word.replace("[", "[[]")))  # noqa: PTH207
        yield from matches or [word]


def _is_closed_pipe(error: Exception) -> bool:
    if _WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if _WINDOWS:
        words = list(_with_wildcards_filled(words))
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
    except KeyboardInterrupt:
        return 130
    except (SkylineError, OSError) as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has had enough. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            print(f"skyline: {error}", file=sys.stderr)
        return 1
    except Exception as error:
        from skyline_desktop.storage.faults import record_fault

        print(f"skyline: {record_fault(error)}", file=sys.stderr)
        return 1
    return status
