"""Which attack the odds are for: a party member's, or one that is typed."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from skyline_desktop import limits
from skyline_desktop.analysis.odds.attack import BONUS_RANGES, BONUS_WORDS, Attack, ordinary_attack, typed_attack
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.vocabulary import System
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import column, label, row, tooltip

_TYPED = "Another attack"
_SHORT_WORDS: dict[System, str] = {"5e": "To hit", "cypher": "Eased", "ep2": "Skill"}


class AttackChooser(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.party = QComboBox()
        self.party.setAccessibleName("Whose attack")
        self.party.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.party.hide()
        self.bonus = QSpinBox()
        self.damage = QLineEdit()
        self.damage.setAccessibleName("Damage")
        self.damage.setPlaceholderText("2d6+3 fire")
        self.damage.setMaxLength(limits.ENTRY_CHARACTERS)
        self.damage.setToolTip(tooltip("Dice and type, such as 1d8+3 piercing + 1d6 fire. Add AP for armor-piercing."))
        self._word = label(role="muted")
        self._word.setBuddy(self.bonus)
        self.setLayout(column(self.party, row(self._word, self.bonus, self.damage), spacing=4))
        self._attacks: dict[str, Attack] = {}
        self._system: System = "5e"
        self._picked: str | None = None
        self._typed: dict[System, tuple[int, str]] = {}
        self.party.activated.connect(self._pick)
        self.bonus.valueChanged.connect(self._type)
        self.damage.textEdited.connect(self._type)

    def attack_on(self, figures: Figures, party: dict[str, Attack]) -> Attack:
        """Brings the fields up to date for this target. Raises SkylineError if what is typed makes no sense."""
        if list(party) != list(self._attacks):
            self.party.clear()
            self.party.addItems([*party, _TYPED])
            self.party.setVisible(bool(party))
        self._attacks = party
        title = self._picked if self._picked in (*party, _TYPED) else next(iter(party), _TYPED)
        self.party.setCurrentText(title or _TYPED)
        restyle(self.damage, "problem", None)
        if title in party or figures.system not in self._typed:
            attack = party.get(title or "") or ordinary_attack(figures)
            self._fill(attack.system, attack.bonus, attack.damage_text)
            return attack
        self._fill(figures.system, *self._typed[figures.system])
        try:
            return typed_attack(figures, *self._typed[figures.system])
        except SkylineError:
            restyle(self.damage, "problem", "error")
            raise

    def _fill(self, system: System, bonus: int, damage: str) -> None:
        self._system = system
        self._word.setText(_SHORT_WORDS[system])
        self.bonus.setAccessibleName(BONUS_WORDS[system])
        self.bonus.setToolTip(BONUS_WORDS[system])
        # Setting what is already there would move the cursor of someone who is typing.
        with QSignalBlocker(self.bonus):
            if (self.bonus.minimum(), self.bonus.maximum()) != BONUS_RANGES[system]:
                self.bonus.setRange(*BONUS_RANGES[system])
            if self.bonus.value() != bonus:
                self.bonus.setValue(bonus)
        if self.damage.text() != damage:
            self.damage.setText(damage)
            self.damage.setCursorPosition(0)

    def _pick(self) -> None:
        self._picked = self.party.currentText()
        self.changed.emit()

    def _type(self) -> None:
        self._picked = _TYPED
        self._typed[self._system] = (self.bonus.value(), self.damage.text())
        self.changed.emit()
