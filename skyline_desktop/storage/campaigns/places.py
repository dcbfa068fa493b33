"""Where campaigns and their fights lie. It is light enough to ask at every start."""

import os
from pathlib import Path, PureWindowsPath

from skyline_desktop.storage.encounters.places import is_elsewhere, restored_name
from skyline_desktop.storage.folders import campaigns_folder, data_folder, encounters_folder

ENDING = ".campaign.json"
EXPORT_ENDING = ".campaign"


def is_campaign(name: str) -> bool:
    """A sync tool's conflict copy counts."""
    return name.lower().endswith(".json") and ".campaign" in name.lower() and not name.startswith(".")


def is_exported_campaign(name: str) -> bool:
    return name.lower().endswith(EXPORT_ENDING)


def campaign_files() -> list[Path]:
    return sorted(path for path in campaigns_folder().glob("*") if is_campaign(path.name))


def party_files() -> list[Path]:
    """Saved parties of release 1.0: its own, and those that came out of its backups."""
    return [*data_folder().glob("party.json"), *sorted(data_folder().glob("party-restored*.json"))]


def stored_name(encounter: Path) -> str:
    """Relative where it can be, so that it holds on another computer."""
    path = Path(os.path.realpath(encounter))
    return str(path) if is_elsewhere(path) else path.relative_to(os.path.realpath(encounters_folder())).as_posix()


def encounter_path(name: str) -> Path:
    """One that was kept elsewhere is also looked for where a restored backup has put it."""
    path = encounters_folder() / name
    if not os.path.lexists(path):
        restored = encounters_folder() / restored_name(Path(PureWindowsPath(name).as_posix()))
        if os.path.lexists(restored):
            return restored
    return path
