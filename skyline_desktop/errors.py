"""The one kind of exception that is meant for users' eyes."""

from collections.abc import Iterable


class SkylineError(Exception):
    """Something that a user can put right. The message is plain text and names the cause."""


def listing(words: Iterable[str], joint: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
