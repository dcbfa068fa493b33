"""Keeps one fight's playtest up to date, beside the window, for whichever widgets show it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.errors import SkylineError
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from skyline_desktop.analysis.simulation.survey import Findings

_SETTLE_MS = 40
"""Changes that come this close together start the work once."""


class Wish(NamedTuple):
    state: Encounter
    stock: tuple[int, int] | None
    """The size and level of a party to use, in place of any in the fight."""
    aim: bool
    thorough: bool


class Playtester(QObject):
    """While a fight is being prepared it follows every change. In play it runs only when asked."""

    changed = Signal()

    @classmethod
    def of(cls, fight: OpenFight, workspace: Workspace) -> "Playtester":
        return fight.findChild(cls) or cls(fight, workspace)

    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight)
        self._fight, self._workspace = fight, workspace
        self.findings: Findings | None = None
        self.message = ""
        """Why there are none."""
        self.is_stale = False
        """They are for an earlier state of the fight, or other choices."""
        self.use_stock, self.aim = False, True
        self._watchers: dict[str, bool] = {}
        self._wish: Wish | None = None
        self._seen: Encounter | None = None
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._take)
        self._runner.finished.connect(self._finish)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._start)
        fight.updated.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._runner.busy or self._settle.isActive()

    @property
    def is_preparing(self) -> bool:
        return self._fight.history.prepared() is self._fight.state

    @property
    def has_party(self) -> bool:
        return any(each.side == "party" for each in self._fight.state.combatants.values())

    @property
    def stock(self) -> tuple[int, int]:
        """Its size and level, as last chosen for this game."""
        from skyline_desktop.analysis.simulation.parties import nearest_stock

        system = self._fight.state.system
        return nearest_stock(system, self._remembered().get(system))

    def _remembered(self) -> dict[str, tuple[int, int]]:
        return self._workspace.settings.get("stock_party", dict[str, tuple[int, int]], {})

    def choose(self, *, use_stock: bool, stock: tuple[int, int], aim: bool) -> None:
        self.use_stock, self.aim = use_stock, aim
        if stock != self.stock:
            self._workspace.remember(stock_party=self._remembered() | {self._fight.state.system: stock})
        self.is_stale = True
        self.run()

    def watch(self, who: str, *, shown: bool, thorough: bool = False) -> None:
        """Nothing is worked out that nobody sees."""
        if shown:
            self._watchers[who] = thorough
        else:
            self._watchers.pop(who, None)
        if not self._watchers:
            self.stop(wait=False)
        elif shown and (thorough or (self.is_preparing and self._fight.state.combatants)):
            self.run()

    def run(self) -> None:
        self._settle.start()
        self.changed.emit()

    def stop(self, *, wait: bool = True) -> None:
        if self._runner.busy:
            self._wish = None
        self._settle.stop()
        self._runner.cancel(wait=wait)

    def _follow(self) -> None:
        state = self._fight.state
        if state is self._seen:
            return
        self._seen = state
        self.is_stale = self._wish is None or self._wish.state is not state
        if self.is_stale:
            self.stop(wait=False)
        if self._watchers and self.is_preparing:
            self._settle.start()
        self.changed.emit()

    def _start(self) -> None:
        state = self._seen = self._fight.state
        stock = self.stock if self.use_stock or not self.has_party else None
        wish, last = Wish(state, stock, self.aim, any(self._watchers.values())), self._wish
        if last and last.state is state and wish[1:3] == last[1:3] and last.thorough >= wish.thorough:
            self.is_stale = self.is_stale and self._runner.busy
        else:
            self._wish = wish
            self._runner.start(_working(wish))
        self.changed.emit()

    def _take(self, batch: "list[Findings]") -> None:
        self.findings, self.message, self.is_stale = batch[-1], "", False
        self.changed.emit()

    def _finish(self, error: SkylineError | None) -> None:
        if error:
            self.findings, self.message, self.is_stale = None, str(error), False
        self.changed.emit()


def _working(wish: Wish) -> "Iterator[Findings | None]":
    # The first paint of a fight should not wait for this import.
    from skyline_desktop.analysis.simulation.parties import StockParty
    from skyline_desktop.analysis.simulation.survey import surveying

    stock = StockParty(*wish.stock) if wish.stock else None
    yield from surveying(wish.state, stock, aim=wish.aim, thorough=wish.thorough)
