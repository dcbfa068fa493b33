"""Which files the library lists, by their names: ``hound.creature.json``, and the copies that other programs make."""

import re

from skyline_desktop.statblocks.vocabulary import KINDS

# Sync tools and file managers put their mark before the last dot: " (1)", " - Copy", "-LAPTOP", ".sync-conflict-…".
_LISTED = re.compile(
    rf"(?P<stem>.*)\.(?P<kind>{'|'.join(KINDS)})"
    r"(?P<mark>(?:[ (_-]|\.sync-conflict|\.conflict).*)?\.(?P<type>json|ya?ml)",
    re.IGNORECASE | re.DOTALL,
)
_USUAL_ENDINGS = tuple(f".{kind}.json" for kind in KINDS)
_MARK_IN_STEM = re.compile(
    r"conflicted copy|\.sync-conflict-|(?: \([0-9]+\)| - copy|-restored(?:-[0-9]+)?)$", re.IGNORECASE
)


def _parts(name: str) -> re.Match[str] | None:
    parts = _LISTED.fullmatch(name)
    # Skyline has machines only.
    return parts if parts and (parts["type"].lower() == "json" or parts["kind"].lower() == "machine") else None


def is_listed(name: str) -> bool:
    return name.endswith(_USUAL_ENDINGS) or _parts(name) is not None


def is_skyline(name: str) -> bool:
    """Of a listed file. These are imported whenever they are read."""
    return name.lower().endswith((".yaml", ".yml"))


def is_native(name: str) -> bool:
    return is_listed(name) and not is_skyline(name)


def is_copy(name: str) -> bool:
    parts = _parts(name)
    return parts is not None and bool(parts["mark"] or _MARK_IN_STEM.search(parts["stem"]))


def stem_and_kind(name: str) -> tuple[str, str]:
    """Of a listed file."""
    parts = _parts(name)
    assert parts
    return parts["stem"], parts["kind"].lower()
