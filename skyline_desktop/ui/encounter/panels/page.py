"""A page of the side panel. Each works only while it is in sight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.workspace import Workspace


class Page(QWidget):
    annotations_changed = Signal(object)
    """By part, what the diagram should say of it."""
    is_read_second = False
    """Whether it can wait until the rest of the window has answered a key."""

    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__()
        self.fight, self.workspace = fight, workspace
        (fight.painted if self.is_read_second else fight.updated).connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def show_diagram(self, wanted: bool) -> None:
        """Whether the middle of the screen lacks one."""

    def stop(self) -> None:
        """The encounter is closing."""

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
