"""What the selected ability does to a dummy."""

from html import escape

from PySide6.QtWidgets import QComboBox, QWidget

from skyline_desktop.drawing.theme import colors
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.ability_trial import Luck, told, try_ability
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.preview.passage import Passage
from skyline_desktop.ui.widgets import button, column, label, row

_MOST_LINES = 16
_LUCK: dict[Luck, str] = {"lands": "It lands", "avoided": "It is avoided", "any": "As the dice fall"}


class TrialLog(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._subject: tuple[Document, System, str | None, str] | None = None
        self._seed = 0
        self.luck = QComboBox()
        self.luck.setAccessibleName("How the rolls go")
        for luck, words in _LUCK.items():
            self.luck.addItem(words, luck)
        self.luck.activated.connect(self.play)
        again = button("Roll again", self._roll_again, icon_name="dice")
        self.log = Passage("What happens to the dummy", _MOST_LINES)
        self.setLayout(column(row(label("On a dummy", "heading"), None, self.luck, again), self.log, spacing=2))
        self.setContentsMargins(0, 6, 0, 0)

    def show_ability(self, document: Document, system: System, variant: str | None, name: str) -> None:
        if self._subject != (document, system, variant, name):
            self._subject = (document, system, variant, name)
            self.play()

    def play(self) -> None:
        if self._subject is None:
            return
        try:
            passages = told(try_ability(*self._subject, self.luck.currentData(), self._seed))
        except SkylineError as error:
            passages = [("It can't be tried yet", [str(error)])]
        muted = colors().muted.name()
        self.log.show_html(
            "".join(
                f'<p style="margin:4px 0 0 0; color:{muted}"><b>{escape(heading)}</b></p>'
                + "".join(f'<p style="margin:0 0 0 10px">{escape(line)}</p>' for line in lines)
                for heading, lines in passages
            )
        )

    def _roll_again(self) -> None:
        self._seed += 1
        self.play()
