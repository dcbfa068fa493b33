"""The Playtest page: how the fight is likely to go, why, and which parts to take first."""

from collections.abc import Iterator

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QProgressBar, QScrollArea, QSpinBox, QWidget

from skyline_desktop import limits
from skyline_desktop.analysis.odds.wording import chance_text, mean_text
from skyline_desktop.analysis.simulation import wording
from skyline_desktop.analysis.simulation.parties import RANKS
from skyline_desktop.analysis.simulation.parts import PartValues
from skyline_desktop.analysis.simulation.playtest import Report, replaying
from skyline_desktop.analysis.simulation.survey import Findings
from skyline_desktop.engine.history import History
from skyline_desktop.storage.encounters.autosave import KeptEncounter
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.encounter.panels.page import Page
from skyline_desktop.ui.jobs import run_job
from skyline_desktop.ui.odds.charts import Figures, Row
from skyline_desktop.ui.playtest.charts import EndingsChart
from skyline_desktop.ui.playtest.tester import Playtester
from skyline_desktop.ui.shell.menus import key_text
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import button, column, label, named, row, tooltip

_MOST_HARMS, _MOST_FATES = 6, 14


def _paragraph(role: str | None = None) -> QLabel:
    made = label(role=role, wrap=True)
    # A long name with no spaces must not widen the panel.
    made.setMinimumWidth(1)
    made.setIndent(5)
    return made


class PlaytestPage(Page):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__(fight, workspace)
        self.tester = Playtester.of(fight, workspace)
        self._shown: Findings | None = None
        self.message = _paragraph("muted")
        self.results = self._build_results()
        page = QWidget()
        page.setLayout(column(self.message, self.results, None))
        self.scroll_area = named(QScrollArea(widgetResizable=True), "Playtest")
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setWidget(page)
        self.progress = named(QProgressBar(textVisible=False), "Fights played")
        self.progress.setFixedHeight(4)
        # The figures must not jump when the work ends.
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.again = button("Play it out from here", self.tester.run, primary=True)
        self.setLayout(column(self._build_choices(), self.progress, self.again, self.scroll_area, spacing=4))
        self.setFocusProxy(self.aim)
        self.tester.changed.connect(self._follow)

    def _build_choices(self) -> QWidget:
        self.party = named(QComboBox(), "Party")
        self.party.addItems(["Fight's party", "Stock party"])
        self.size_box = named(QSpinBox(minimum=1, maximum=limits.STOCK_PARTY), "Characters", prefix="Party of ")
        self.level = QSpinBox(minimum=1)
        self.aim = QCheckBox("Aims well")
        self.aim.setToolTip(tooltip("The party goes for the parts that are worth it. Otherwise it strikes the Body."))
        for signal in (self.party.activated, self.size_box.valueChanged, self.level.valueChanged, self.aim.clicked):
            signal.connect(self._choose)
        choices = QWidget()
        choices.setLayout(column(row(self.party, self.aim, None), row(self.size_box, self.level), spacing=4))
        return choices

    def _build_results(self) -> QWidget:
        self.headline, self.summary, self.budget = _paragraph("title"), _paragraph(), _paragraph("muted")
        self.chart = EndingsChart()
        self.fates = Figures("Who falls", "Drops", "Dies")
        self.harms = {
            "party": Figures("Damage to the party", "A fight"),
            "enemies": Figures("To the enemies", "A fight"),
        }
        self.parts, self.parts_note = Figures("Take first", "Spares", "Wins"), _paragraph("muted")
        self.typical = button(
            "Typical run", lambda: self._open_run(worst=False), tip="Open it as a fight to step through"
        )
        self.worst = button("Worst run", lambda: self._open_run(worst=True), tip="Open it as a fight to step through")
        self.left_out = _paragraph("muted")
        heading = label("Left out", "heading")
        heading.setIndent(5)
        results = QWidget()
        results.setLayout(
            column(
                column(self.headline, self.summary, self.budget, spacing=3),
                self.chart,
                row(self.typical, self.worst),
                self.fates,
                column(self.parts, self.parts_note, spacing=3),
                *self.harms.values(),
                column(heading, self.left_out, spacing=3),
                spacing=12,
            )
        )
        return results

    def showEvent(self, event: QShowEvent) -> None:
        self.tester.watch("page", shown=True, thorough=True)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.tester.watch("page", shown=False)

    def stop(self) -> None:
        self.tester.stop()

    def _choose(self) -> None:
        stock = self.size_box.value(), self.level.value()
        use_stock = self.tester.has_party and self.party.currentIndex() == 1
        self.tester.choose(use_stock=use_stock, stock=stock, aim=self.aim.isChecked())

    def refresh(self) -> None:
        tester, findings = self.tester, self.tester.findings
        self._show_choices()
        self.progress.setVisible(tester.busy)
        self.progress.setValue(round(100 * findings.done) if findings and not tester.is_stale else 0)
        self.again.setVisible(tester.is_stale and not tester.busy and not tester.is_preparing)
        self.message.setText(tester.message)
        self.message.setVisible(bool(tester.message))
        self.results.setVisible(findings is not None)
        self.results.setEnabled(not tester.is_stale)
        if findings and findings is not self._shown:
            if self._shown is None or findings.report is not self._shown.report:
                self._show_report(findings)
            self._show_parts(findings.parts)
            self._shown = findings

    def _show_choices(self) -> None:
        tester, ranks = self.tester, RANKS[self.fight.state.system]
        is_stock = tester.use_stock or not tester.has_party
        self.party.setCurrentIndex(is_stock)
        self.party.setEnabled(tester.has_party)
        self.aim.setChecked(tester.aim)
        with QSignalBlocker(self.level):
            if self.level.accessibleName() != ranks.word.capitalize():
                named(self.level, ranks.word.capitalize(), prefix=f"{ranks.word.capitalize()} ", maximum=ranks.highest)
        for box, value in zip((self.size_box, self.level), tester.stock, strict=True):
            box.setVisible(is_stock)
            with QSignalBlocker(box):
                # Setting what is already there would move the cursor of someone who is typing.
                if box.value() != value:
                    box.setValue(value)

    def _show_report(self, findings: Findings) -> None:
        report = findings.report
        self.headline.setText(wording.headline(report))
        self.summary.setText(wording.summary(report))
        notes = [f"{wording.budget_text(findings.budget)}."] if findings.budget else []
        self.budget.setText(" ".join([*notes, wording.trials_note(report, findings.lineup)]))
        self.chart.show_endings(report.endings)
        self.fates.show_rows(_fate_rows(report))
        for side, table in self.harms.items():
            table.show_rows(_harm_rows(report, side))
            table.setVisible(bool(table.rows))
        self.left_out.setText("\n".join(findings.left_out))

    def _show_parts(self, values: PartValues | None) -> None:
        for widget in (self.parts, self.parts_note):
            widget.setVisible(bool(values and values.ways))
        if values:
            self.parts.show_rows(_part_rows(values))
            self.parts_note.setText(wording.parts_note(values))

    def _open_run(self, *, worst: bool) -> None:
        # The screen holds this page, so neither can import the other at the top.
        from skyline_desktop.ui.encounter.screen import EncounterScreen

        assert self._shown is not None
        report, histories = self._shown.report, list[History]()

        def replay() -> Iterator[None]:
            histories.append((yield from replaying(report.playtest, report.worst_run if worst else report.typical_run)))

        if not run_job(self, "Playing that run again…", replay()):
            return
        history = histories[0]
        history.move_to(next(at for at, step in enumerate(history.steps, 1) if step.stage == "play"))
        title = f"{'Worst' if worst else 'Typical'} run of {self.fight.kept.title}"
        self.workspace.screen_requested.emit(EncounterScreen(self.workspace, KeptEncounter(title, history)))
        self.workspace.notify(f"Redo ({key_text('redo')}) steps through this run. Do anything else to take it over.")


def _fate_rows(report: Report) -> list[Row]:
    rows = []
    for fate in sorted(report.fates, key=lambda each: each.side != "party")[:_MOST_FATES]:
        drops, dies = chance_text(fate.down), chance_text(fate.dead) if fate.dead.value else "–"
        tip = f"{fate.name} drops in {drops} of fights" + (f", and dies in {dies}." if fate.dead.value else ".")
        is_ours = fate.side == "party"
        rows.append(Row(fate.name, (drops, dies), tip, fate.down.value, "danger" if is_ours else "muted", is_ours))
    return rows


def _harm_rows(report: Report, side: str) -> list[Row]:
    harms = [each for each in report.harms if each.to == side][:_MOST_HARMS]
    return [
        Row(
            wording.harm_title(harm),
            (mean_text(harm.damage),),
            f"{wording.harm_title(harm)} deals {mean_text(harm.damage)} in a fight.",
            harm.damage.value / harms[0].damage.value,
            "warning" if side == "party" else "accent",
        )
        for harm in harms
    ]


def _part_rows(values: PartValues) -> list[Row]:
    most = max((way.saved.value for way in values.ways), default=0)
    rows = []
    for way in values.ways:
        title, saved, wins = wording.way_title(way, values), mean_text(way.saved), chance_text(way.party_wins)
        share = max(0, way.saved.value) / most if most > 0 else 0
        tip = f"{title}: spares the party {saved} damage in a fight, and wins {wins}."
        rows.append(Row(title, (saved, wins), tip, share, marked=way.saved.value > way.saved.margin))
    return rows
