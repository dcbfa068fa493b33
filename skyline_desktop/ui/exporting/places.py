"""Where a file dialog starts."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def usual_folder(remembered: str = "") -> Path:
    """The first that exists of that folder, Documents and home. Given one that doesn't, Qt shows the working folder."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next((Path(folder) for folder in (remembered, documents) if folder and Path(folder).is_dir()), Path.home())
