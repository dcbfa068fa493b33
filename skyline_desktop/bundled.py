"""Where the shipped data lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parent
# An editable install holds stale copies, so a source checkout wins.
_ROOT = _CHECKOUT if (_CHECKOUT / "schemas" / "machine.schema.json").is_file() else _PACKAGE / "_data"

DOCS = _ROOT / "docs"
RESOURCES = _ROOT / "resources"
SCHEMAS = _ROOT / "schemas"
BESTIARY = RESOURCES / "bestiary"


def bundled_path(block_id: str) -> Path | None:
    """The file of the bundled stat block with this id, if there is one."""
    wanted = "-".join(block_id.casefold().split())
    return next((path for path in BESTIARY.glob("*.json") if path.name.partition(".")[0] == wanted), None)
