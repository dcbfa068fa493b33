"""Names as people type them."""

from skyline_desktop.engine.core.refusal import within
from skyline_desktop.statblocks.vocabulary import single_spaced

LONGEST_NAME = 1100


def name_key(name: str) -> str:
    return single_spaced(name.casefold())


def tidy_name(given: str, what: str, least: int = 1, most: int = LONGEST_NAME) -> str:
    tidy = single_spaced(given)
    within(len(tidy), f"The length of {what}", least, most)
    return tidy
