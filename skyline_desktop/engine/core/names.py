"""Names as people type them."""

from skyline_desktop.engine.core.refusal import within

LONGEST_NAME = 1100


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def tidy_name(given: str, what: str, least: int = 1, most: int = LONGEST_NAME) -> str:
    tidy = " ".join(given.split())
    within(len(tidy), f"The length of {what}", least, most)
    return tidy
