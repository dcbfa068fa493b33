"""The strip above one system's figures: a proposal from the other system, and a way to drop this one."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy

from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.proposals import Proposal, propose_cypher, propose_dnd5e
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.widgets import button, label, row

_Proposer = Callable[[Machine | Creature], Proposal | None]
_PROPOSERS: dict[str, tuple[_Proposer | None, str]] = {
    "dnd5e": (propose_dnd5e, "Cypher"),
    "cypher": (propose_cypher, "5E"),
}


class SideBar(Control):
    def __init__(self, place: Place, side: str) -> None:
        super().__init__(place.at((side,)))
        self._propose, other = _PROPOSERS.get(side, (None, ""))
        self._words = label(role="muted", wrap=True)
        self._words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._take = button(f"Propose from {other}", self._take_proposal, tip="Fills in the figures named here.")
        self._drop = button("", self._drop_side, icon_name="delete", tip=f"Remove all {self.place.title} figures")
        self._drop.setFlat(True)
        self.setLayout(row(self._take, self._words, self._drop, spacing=10))

    def refresh(self) -> None:
        proposal = self._proposal()
        self._take.setVisible(proposal is not None)
        self._drop.setEnabled(self.place.value is not None)
        self._words.setText(
            proposal.words if proposal else "Grey figures are worked out for you. Type over one to fix it."
        )

    def _proposal(self) -> Proposal | None:
        block = self.place.edited.block
        # The table is of enemies, and says nothing about a player character.
        if isinstance(block, Flexbot) or (isinstance(block, Creature) and block.player):
            return None
        return self._propose(block) if self._propose else None

    def _take_proposal(self) -> None:
        edited = self.place.edited
        if proposal := self._proposal():
            document = edited.document
            for name, figure in proposal.figures.items():
                document = with_value(document, (*self.place.path, name), figure)
            edited.commit(document, f"Propose {self.place.title} figures", self.place.path)

    def _drop_side(self) -> None:
        self.place.set(None)
        self.place.edited.notified.emit(f"The {self.place.title} figures are removed. Undo brings them back.", "info")
