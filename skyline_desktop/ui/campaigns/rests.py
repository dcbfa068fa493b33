"""Takes each player's real rolls for a rest, and where their points go: in a campaign's list, or in a fight."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QScrollArea, QSizePolicy, QWidget

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, RestLength
from skyline_desktop.engine.queries import named as named_targets
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.rests import pools_to_choose_from
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.resting import RestChoice, choice_text, dice_of, parse_choice, rest_command
from skyline_desktop.play.wording.rests import pool_choice_title, rest_text
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import NameLabel, button, column, label, named, row, shortened, tooltip

_POPUP_WIDTH = 420
_LINES_FOR_EACH, _LINES_AROUND = 7, 6


class RestRow(QWidget):
    edited = Signal()
    """With each key, and when a pool is chosen."""
    entered = Signal()
    """When the box is left, and when a pool is chosen."""

    def __init__(self, bodies: Sequence[Combatant], length: RestLength, choice: RestChoice) -> None:
        super().__init__()
        self._length = length
        self._body = next((each for each in bodies if dice_of(each, length)), bodies[0])
        self._dice = dice_of(self._body, length)
        name, pools = bodies[0].name, pools_to_choose_from(self._body, length) if self._dice else []
        self.box = named(QLineEdit(choice_text(choice, self._dice), self), f"{name}'s real roll", chip=True)
        self.box.setPlaceholderText(f"Real {self._dice}" if self._dice else "0 sits out")
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("5 might 3 speed") + 16)
        divided = f", or how it is divided, such as “2 {pools[0]} 1 {pools[1]}”" if pools else ""
        self.box.setToolTip(tooltip(f"The player's total for each roll{divided}. Type 0 to sit this rest out."))
        self.pool = named(QComboBox(self), f"Where {name}'s points go")
        for pool in dict.fromkeys(("", *pools, choice.first)):
            self.pool.addItem(pool_choice_title(pool), pool)
        self.pool.setCurrentIndex(self.pool.findData(choice.first))
        self.pool.setHidden(self.pool.count() == 1)
        self.words, self.problem = label(role="muted", wrap=True), label(role="danger", wrap=True)
        top = row(NameLabel(name), self.box)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.pool, self.problem, self.words, spacing=4))
        self.problem.hide()
        self.box.textEdited.connect(self.edited)
        self.box.editingFinished.connect(self.entered)
        self.pool.activated.connect(self.edited)
        self.pool.activated.connect(self.entered)

    @property
    def rolls(self) -> bool:
        return self._dice is not None

    def choice(self) -> RestChoice | None:
        """None for text that is refused, which it then says."""
        try:
            typed = parse_choice(self.box.text(), self._body, self._length, self._dice)
        except SkylineError as error:
            self.show_problem(str(error))
            restyle(self.box, "problem", "error")
            return None
        self.show_problem("")
        restyle(self.box, "problem", None)
        return typed._replace(first=self.pool.currentData())

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))


class RestPopup(QFrame):
    """Shows what a rest in a fight would do, before Enter does it."""

    def __init__(
        self,
        parent: QWidget,
        state: Encounter,
        resting: list[Combatant],
        length: RestLength,
        apply: Callable[[list[do.Command], str], object],
    ) -> None:
        """``apply`` is given the commands and their step's label."""
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("panel", True)
        self._state, self._resting, self._length, self._apply = state, resting, length, apply
        self._commands: dict[int, do.Command] = {}
        """By the id of each who does rest."""
        self._title = game_of(state.system).rests[length]
        self.rows = [RestRow((each,), length, RestChoice()) for each in resting]
        self._done = button("Apply", self._finish, primary=True)
        holder, scroll = QWidget(), QScrollArea(self, widgetResizable=True)
        holder.setLayout(column(*self.rows, None, spacing=10))
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(holder)
        hint = label("Type a player's total, or Enter takes the app's roll.", "muted", wrap=True)
        bottom = row(hint, self._done)
        bottom.setStretch(0, 1)
        self.setLayout(column(label(shortened(self._title, 40), "title"), scroll, bottom, margin=12))
        for each in self.rows:
            each.edited.connect(self._foresee)
        self._foresee()
        height = (_LINES_FOR_EACH * len(resting) + _LINES_AROUND) * self.fontMetrics().height()
        self.resize(_POPUP_WIDTH, min(height, parent.height()))
        self.move(parent.mapToGlobal(parent.rect().center()) - self.rect().center())
        next((each for each in self.rows if each.rolls), self.rows[0]).box.setFocus()

    def _foresee(self) -> None:
        state, self._commands = self._state, {}
        choices = [each.choice() for each in self.rows]
        for each, body, choice in zip(self.rows, self._resting, choices, strict=True):
            each.words.setText("Sits it out." if choice else "")
            if choice is None or choice.faces == ():
                continue
            command = rest_command(body, self._length, choice)
            try:
                done = resolve(state, command)
            except Refusal as refusal:
                each.show_problem(str(refusal))
                continue
            state = done.state
            self._commands[body.id] = command
            each.words.setText(rest_text(body, state.combatants[body.id], done.events))
        self._done.setEnabled(None not in choices and bool(self._commands))

    def _finish(self) -> None:
        if self._done.isEnabled():
            self.close()
            rested = [each for each in self._resting if each.id in self._commands]
            self._apply(list(self._commands.values()), f"{self._title} for {named_targets(rested)}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)
