"""The selected ability, as it is printed."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser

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
from skyline_desktop.ui.editor.forms.fallbacks import model_at
from skyline_desktop.ui.widgets import column, label, row

_MOST_LINES = 9


class Passage(QTextBrowser):
    """As tall as its text, up to a point."""

    def __init__(self, name: str, most_lines: int) -> None:
        super().__init__()
        self._most_lines, self._html = most_lines, ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        # A bar that came as needed would wrap the text anew, and could then be needless again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)
        self._range_changed()
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def show_html(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def sizeHint(self) -> QSize:
        most = self._most_lines * self.fontMetrics().lineSpacing()
        return QSize(200, min(int(self.document().size().height()) + 4, most))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, min(self.sizeHint().height(), 3 * self.fontMetrics().lineSpacing()))

    def _range_changed(self) -> None:
        bar = self.verticalScrollBar()
        bar.setStyleSheet("" if bar.maximum() else "QScrollBar::handle { background: transparent; }")


class AbilityCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("inset", True)
        self._entry = Entry("", ())
        self.printed = Passage("The ability as it is printed", _MOST_LINES)
        self.setLayout(column(row(label("As printed", "heading"), None), self.printed, margin=8, spacing=2))

    def show_ability(self, block: Block, path: FieldPath, system: System, variant: str | None) -> None:
        form = with_variant(block, variant) if isinstance(block, Machine) else block
        ability = _in_form(block, path, form)
        self.setVisible(ability is not None)
        if isinstance(ability, Action):
            self._entry = Entry(action_name(ability, system), action_paragraphs(form, ability, system))
        elif ability:
            self._entry = Entry(ability.title or "Weapon", weapon_paragraphs(form, ability))
        self._typeset()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self.layout():
            self._typeset()

    def _typeset(self) -> None:
        typesetter = Typesetter(colors(), self.fontInfo().pixelSize())
        self.printed.show_html("".join(map(typesetter.paragraph, entry_html(self._entry))))


def _in_form(block: Block, path: FieldPath, form: Block) -> Action | Weapon | None:
    """The ability at this path, as the variant on show has it."""
    written: Action | Weapon | None = model_at(block, path)
    if not isinstance(written, Action) or form is block:
        return written
    return next((action for action in form.actions if action.id == written.id), None)
