"""How the rules say no."""

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError


class Refusal(SkylineError):
    """The rules do not allow the command."""


def within(value: int, what: str, least: int = 0, most: int = limits.FIGURE) -> int:
    if not least <= value <= most:
        raise Refusal(f"{what} should be from {least:,} to {most:,}, not {value:,}.")
    return value
