"""Where the user's own files go. ``SKYLINE_HOME`` replaces the platform's folders."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("skyline-desktop", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("SKYLINE_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    return _home() or _PLATFORM.user_data_path


def cache_folder() -> Path:
    home = _home()
    return home / "cache" if home else _PLATFORM.user_cache_path


def library_folder() -> Path:
    return data_folder() / "library"


def encounters_folder() -> Path:
    return data_folder() / "encounters"


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def versions_folder() -> Path:
    return data_folder() / "versions"


def originals_folder() -> Path:
    return data_folder() / "originals"


def recovery_folder() -> Path:
    """It has the name that release 1.0 gave it, so that work left there is found."""
    return data_folder() / "drafts"


def trash_folder() -> Path:
    return data_folder() / "trash"


def settings_file() -> Path:
    return (_home() or _PLATFORM.user_config_path) / "settings.json"


def log_file() -> Path:
    return (_home() or _PLATFORM.user_log_path) / "errors.log"
