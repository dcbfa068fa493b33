"""The odds of the selected combatant, and of the shot that is being typed."""

from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.odds.panel import OddsPanel
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column


class OddsPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self.odds = OddsPanel(self)
        self.odds.annotations_changed.connect(self.annotations_changed)
        self.setLayout(column(self.odds))

    def _follow(self) -> None:
        """Even out of sight, as its figures may be on the diagram."""
        self.refresh()

    def refresh(self) -> None:
        fight, shot = self.fight, self.fight.proposal.command
        self.odds.show_fight(
            fight.state,
            fight.shown.id if fight.shown else None,
            shot if fight.pending and isinstance(shot, Hit | Blast) else None,
        )

    def stop(self) -> None:
        self.odds.stop()
