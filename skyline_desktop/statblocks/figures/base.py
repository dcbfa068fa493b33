"""The record that all figures, states and events are built on, and the numbers in them."""

from typing import Annotated

from msgspec import Meta, Struct

# Only a file's reader checks these bounds. They lie far beyond anything that a fight can reach.
Count = Annotated[int, Meta(ge=0, le=10**18)]
Positive = Annotated[int, Meta(ge=1, le=10**18)]

Ratio = tuple[Count, Positive]
"""A multiplier as numerator and denominator."""
ONE: Ratio = (1, 1)


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, quick to build and quick to store. Change one with ``msgspec.structs.replace``."""
