"""The selected ability, as it is printed and as it plays."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame

from skyline_desktop.drawing.pages.typeset import Typesetter
from skyline_desktop.drawing.theme import colors
from skyline_desktop.formats.sheet import Entry
from skyline_desktop.formats.sheet.abilities import action_paragraphs, weapon_paragraphs
from skyline_desktop.formats.sheet.wording import action_name
from skyline_desktop.formats.text.web_page import entry_html
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import System
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.editor.forms.fallbacks import model_at
from skyline_desktop.ui.editor.preview.passage import Passage
from skyline_desktop.ui.widgets import button, column, label, row

if TYPE_CHECKING:
    from skyline_desktop.ui.editor.preview.trial_log import TrialLog

_MOST_LINES = 9


class AbilityCard(QFrame):
    def __init__(self, edited: EditedBlock) -> None:
        super().__init__()
        self.setProperty("inset", True)
        self._edited = edited
        self._entry = Entry("", ())
        self._subject: tuple[System, str | None, str] | None = None
        self.trial: TrialLog | None = None
        self.printed = Passage("The ability as it is printed", _MOST_LINES)
        self._try = button(
            "Try it", self._show_trial, icon_name="play", tip="Use it on a dummy, by the rules of a fight."
        )
        self._try.setCheckable(True)
        self._layout = column(row(label("As printed", "heading"), None, self._try), self.printed, margin=8, spacing=2)
        self.setLayout(self._layout)

    def show_ability(self, path: FieldPath, system: System, variant: str | None) -> None:
        block = self._edited.block
        form = with_variant(block, variant) if isinstance(block, Machine) else block
        ability = _in_form(block, path, form)
        self.setVisible(ability is not None)
        if ability is None:
            return
        if isinstance(ability, Action):
            self._entry = Entry(action_name(ability, system), action_paragraphs(form, ability, system))
            self._subject = (system, variant, ability.id or ability.name)
        else:
            self._entry = Entry(ability.title or "Weapon", weapon_paragraphs(form, ability))
            self._subject = ("ep2", None, self._entry.name)
        self._typeset()
        self._show_trial()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self.layout():
            self._typeset()
            if self.trial and self.trial.isVisible():
                self.trial.play()

    def _show_trial(self) -> None:
        if self._try.isChecked() and self.trial is None:
            from skyline_desktop.ui.editor.preview import trial_log

            self.trial = trial_log.TrialLog()
            self._layout.addWidget(self.trial)
        if self.trial:
            self.trial.setVisible(self._try.isChecked())
            if self._try.isChecked() and self._subject:
                self.trial.show_ability(self._edited.document, *self._subject)

    def _typeset(self) -> None:
        typesetter = Typesetter(colors(), self.fontInfo().pixelSize())
        self.printed.show_html("".join(map(typesetter.paragraph, entry_html(self._entry))))


def _in_form(block: Block, path: FieldPath, form: Block) -> Action | Weapon | None:
    """The ability at this path, as the variant on show has it."""
    written: Action | Weapon | None = model_at(block, path)
    if not isinstance(written, Action) or form is block:
        return written
    return next((action for action in form.actions if action.id == written.id), None)
