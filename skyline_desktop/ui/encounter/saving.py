"""An encounter saves itself. This is for choosing another place, and for when saving fails."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from skyline_desktop.errors import SkylineError
from skyline_desktop.storage.encounters.places import ENDING
from skyline_desktop.storage.files import file_stem
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.shell.screen import Screen
from skyline_desktop.ui.shell.workspace import Notice
from skyline_desktop.ui.widgets import ask

_ELSEWHERE, _LOSE = "Save in another place…", "Lose them"
_TRY_AGAIN_EVERY_MS = 2000


class Saving(QObject):
    def __init__(self, fight: OpenFight, screen: Screen) -> None:
        super().__init__(screen)
        self._fight, self._kept, self._screen = fight, fight.kept, screen
        fight.storage_changed.connect(self._tell)
        self._retry = QTimer(self, interval=_TRY_AGAIN_EVERY_MS)
        self._retry.timeout.connect(self._try_again)
        self._retry.start()

    def save(self) -> None:
        self._fight.commit_field()
        self._try_again()
        if self._kept.path and not self._kept.trouble:
            self._screen.workspace.notify(f"Every action is saved as it happens, in {self._kept.path}.")
        else:
            self.save_as()

    def save_as(self) -> bool:
        self._fight.commit_field()
        suggested = usual_folder() / f"{file_stem(self._kept.title)}{ENDING}"
        dialog = QFileDialog(self._screen, "Save the encounter as", str(suggested), f"Encounters (*{ENDING})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ENDING)
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        if not chosen:
            return False
        try:
            self._kept.save_as(Path(chosen[0]))
        except SkylineError as error:
            self._screen.workspace.notify(str(error), "error")
            return False
        self._tell("")
        return True

    def close(self) -> bool:
        """False if actions would be lost and the GM has not agreed to that."""
        self._try_again()
        if self._kept.unsaved:
            answer = ask(
                self._screen, f"The latest actions of “{self._kept.title}” are not on disk.", _ELSEWHERE, _LOSE
            )
            if answer is None or (answer == _ELSEWHERE and not self.save_as()):
                return False
        self._kept.close()
        self._retry.stop()
        return True

    def _try_again(self) -> None:
        if news := self._kept.try_again():
            self._tell(news)

    def _tell(self, said: str) -> None:
        choices = ((_ELSEWHERE, self.save_as),) if self._kept.trouble else ()
        tone = "error" if self._kept.unsaved else "warning"
        self._screen.workspace.offered.emit(Notice(said, tone, choices, f"encounter {id(self)}"))
        self._screen.changed.emit()
