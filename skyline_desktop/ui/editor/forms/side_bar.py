"""The strip above one system's figures: what they play like, scaling, a proposal, and a way to drop them."""

from collections.abc import Iterator

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import FIELD_SYSTEMS
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.editor.forms.verdict import Verdict
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.widgets import button, column, row

_SOURCES = {"dnd5e": "Cypher", "cypher": "5E"}


class SideBar(Control):
    def __init__(self, place: Place, side: str) -> None:
        super().__init__(place.at((side,)))
        self._system = FIELD_SYSTEMS[side]
        words = Caption("Grey figures are worked out for you. Type over one to fix it.")
        words.setToolTip(words.text())
        self._take = button(
            f"Propose from {_SOURCES.get(side)}",
            self._propose,
            tip="Sets this game's figures, with those of the parts and attacks, so that it plays alike in both.",
        )
        self._scale = button("Scale…", self._ask_to_scale, tip="Moves every figure to another challenge or level.")
        self._drop = button("", self._drop_side, icon_name="delete", tip=f"Remove all {self.place.title} figures")
        self._drop.setFlat(True)
        self.verdict = Verdict(place.edited, self._system)
        buttons = row(self._take, self._scale, words, self._drop, spacing=10)
        buttons.setStretch(2, 1)
        self.setLayout(column(buttons, self.verdict, spacing=8))

    def refresh(self) -> None:
        has_source, has_own = self._sides()
        self._take.setVisible(has_source)
        self._scale.setVisible(self._is_rated())
        self._scale.setEnabled(has_own)
        self.verdict.setVisible(self._is_rated())
        self.verdict.refresh()
        self._drop.setEnabled(self.place.value is not None)

    def _is_rated(self) -> bool:
        """A player character has no rating, and nor has anything in Eclipse Phase."""
        block = self.place.edited.block
        return self._system != "ep2" and not (isinstance(block, Creature) and block.player)

    def _sides(self) -> tuple[bool, bool]:
        """Whether the other game, and this one, has a rating or health."""
        block = self.place.edited.block
        if isinstance(block, Flexbot) or not self._is_rated():
            return False, False
        in_5e = bool(block.dnd5e and (block.dnd5e.challenge or block.dnd5e.pool))
        in_cypher = bool(block.cypher and block.cypher.pool)
        return (in_5e, in_cypher) if self._system == "cypher" else (in_cypher, in_5e)

    def _propose(self) -> None:
        from skyline_desktop.analysis.balance.proposals import Proposal, proposing

        edited = self.place.edited
        edited.finish()
        document = edited.document
        proposals: list[Proposal] = []

        def working() -> Iterator[None]:
            proposals.append((yield from proposing(document, self._system)))

        try:
            is_complete = run_job(self, "Playtesting the figures…", working())
        except SkylineError as error:
            edited.notified.emit(f"Nothing can be proposed yet. {error}", "warning")
            return
        if is_complete:
            edited.commit(proposals[0].document, f"Propose {self.place.title} figures", self.place.path)
            edited.notified.emit(proposals[0].words, "info")

    def _ask_to_scale(self) -> None:
        from skyline_desktop.ui.editor.scale_dialog import ask_to_scale

        ask_to_scale(self.place.edited, self._system, self)

    def _drop_side(self) -> None:
        self.place.set(None)
        self.place.edited.notified.emit(f"The {self.place.title} figures are removed. Undo brings them back.", "info")
