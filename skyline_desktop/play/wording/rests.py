"""Rests in words: what is left of them, and where their points go."""

from skyline_desktop.engine.games.cypher.rests import RECOVERY_ROLLS, ROLL_TIMES
from skyline_desktop.statblocks.vocabulary import capitalized


def pool_choice_title(pool: str) -> str:
    return f"{pool.capitalize()} first" if pool else "Emptiest pool first"


def allowance_text(name: str, left: int, full: int) -> str:
    """For one of a game's ``rest_allowances``: "Recovery rolls: 3 of 4 left, the next takes ten minutes"."""
    said = f"{capitalized(name)}: {left} of {full} left"
    if name == RECOVERY_ROLLS and 0 < left <= len(ROLL_TIMES):
        return f"{said}, the next takes {ROLL_TIMES[-left]}"
    return said
