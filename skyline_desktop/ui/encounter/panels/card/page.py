"""The page that keeps the acting combatant's card in view, with its whole stat block a click away."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout, QWidget

from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.play.panels.card import card_of
from skyline_desktop.play.panels.card.rows import Ability, Click, Show, StartAction, StartCheck
from skyline_desktop.play.staging import on_the_diagram
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.card.view import CardView
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, label, row

if TYPE_CHECKING:
    from skyline_desktop.ui.sheet_view import SheetView


class CardPage(Page):
    is_read_second = True

    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self.view = CardView(fight, self)
        self.sheet: SheetView | None = None
        self.back = button("Back to the card", self._close_sheet, icon_name="left")
        self.back.setParent(self)
        self.back.hide()
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.view)
        self._wants_diagram = False
        self._sees_selected = False
        """The GM has asked for the selected one's card in place of the acting one's, until either changes."""
        self._user: object = None
        self._basis: tuple[object, ...] = ()
        self._in_use = ""
        self._scrolled_to = 0
        """Where the card was before an action in use was brought into view."""
        self._clock = fight.state.clock
        self.setFocusProxy(self.view)
        self.view.chosen.connect(self._clicked)

    def show_diagram(self, wanted: bool) -> None:
        self._wants_diagram = wanted
        self._follow()

    def _pair(self) -> tuple[Combatant | None, Combatant | None]:
        """Whose card it is, and the other of the acting and the selected one."""
        fight = self.fight
        user, shown = fight.user, fight.shown
        now = (user and user.id, fight.state.clock.turn, fight.typing.action)
        if now != self._user or user is shown:
            self._user, self._sees_selected = now, False
        if user is shown:
            return user, None
        return (shown, user) if self._sees_selected else (user, shown)

    def refresh(self) -> None:
        from skyline_desktop.formats.sheet.in_play import BlockPrinter, sheet_of

        fight, state = self.fight, self.fight.state
        who, other = self._pair()
        if who is None:
            self._basis = ()
            self._stack.setCurrentIndex(0)
            self.view.show_rows([])
            return
        after = fight.foreseen.combatants.get(who.id)
        in_use = fight.typing.action if fight.typing.user == who.id else ""
        with_picture = self._wants_diagram or who is not on_the_diagram(fight)
        basis = (state, who, after, other, in_use, with_picture)
        if basis == self._basis:
            return
        self._basis = basis
        rows = card_of(
            state, who, BlockPrinter(state), after=after, other=other, in_use=in_use, with_picture=with_picture
        )
        self.view.show_rows(rows)
        self._scroll_for(in_use)
        if self.sheet and self._stack.currentIndex():
            self.sheet.show_sheet(sheet_of(who.template))

    def _scroll_for(self, in_use: str) -> None:
        """To the action in use, and back when it is done with. A new turn starts at the top."""
        bar, clock = self.view.verticalScrollBar(), self.fight.state.clock
        if clock != self._clock:
            bar.setValue(0)
            self._clock, self._scrolled_to = clock, 0
        if in_use == self._in_use:
            return
        if not self._in_use:
            self._scrolled_to = bar.value()
        self._in_use = in_use
        if not in_use:
            bar.setValue(self._scrolled_to)
            return
        self._stack.setCurrentIndex(0)
        for position, each in enumerate(self.view.rows):
            if isinstance(each, Ability) and each.look == "chosen":
                self.view.reveal(position)

    def _clicked(self, click: Click) -> None:
        fight = self.fight
        fight.leave_entry()
        match click:
            case StartAction():
                fight.use(click.user, click.action)
            case StartCheck():
                fight.select([click.who])
                fight.begin("check", f"{click.ability} ")
            case Show(None):
                self._open_sheet()
            case Show():
                self._sees_selected = not self._sees_selected
                self.refresh()
            case _:
                fight.do(click)

    def _open_sheet(self) -> None:
        from skyline_desktop.ui.sheet_view import SheetView

        if self.sheet is None:
            self.sheet, holder = SheetView(), QWidget()
            self.sheet.document().setDocumentMargin(2)
            holder.setLayout(column(row(self.back, None, label("As printed", "muted")), self.sheet))
            self._stack.addWidget(holder)
            self.back.show()
        self._stack.setCurrentIndex(1)
        self._basis = ()
        self.refresh()

    def _close_sheet(self) -> None:
        self._stack.setCurrentIndex(0)
        self.fight.leave_entry()
