"""What the main window needs of a tab."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.shell.workspace import Workspace


class Offer(NamedTuple):
    """How a screen answers one entry in the table of actions just now."""

    run: Callable[[], object]
    enabled: bool = True
    text: str | None = None
    checked: bool | None = None


class Screen(QWidget):
    changed = Signal()
    """Its title, path, modified mark or offers may be different."""

    icon_name = "library"

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace

    def title(self) -> str:
        raise NotImplementedError

    def path(self) -> Path | None:
        return None

    def header(self) -> QWidget | None:
        """Controls to show beside the tabs while this one is in front."""
        return None

    def is_modified(self) -> bool:
        return False

    def offers(self) -> dict[str, Offer]:
        """By action id. Asked often, so keep it cheap."""
        return {}

    def documents(self) -> list[Document] | list[Path]:
        """The stat blocks in hand, for Export and Print."""
        return []

    def may_close(self) -> bool:
        """The user is closing this tab. May ask about unsaved work."""
        return True

    def release(self) -> bool:
        """The tab or the app is going: stop work and keep what is unsaved. False if something would be lost."""
        return True
