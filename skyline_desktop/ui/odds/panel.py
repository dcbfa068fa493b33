"""Where to aim, how long it takes and whether it will chain, for the editor and the tracker."""

from copy import deepcopy
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar, QScrollArea, QToolButton, QWidget

from skyline_desktop.analysis.odds import wording
from skyline_desktop.analysis.odds.attack import party_attacks
from skyline_desktop.analysis.odds.question import Odds, Question, alone, narrowed
from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.engine.model.state import Encounter, Template
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.odds.chooser import AttackChooser
from skyline_desktop.ui.odds.sections import AimSection, ChainSection, HintSection, PlanSection, Section
from skyline_desktop.ui.odds.tasks import TOPICS, HintsWanted, News, Task, Topic, working_on
from skyline_desktop.ui.widgets import column, label, row, tooltip

_SETTLE_MS = 30
"""Changes that come this close together start the work once."""


class _Block(NamedTuple):
    document: Document
    system: System
    variant: str | None


class _Fight(NamedTuple):
    state: Encounter
    target_id: int | None
    shot: Hit | Blast | None


class OddsPanel(QWidget):
    annotations_changed = Signal(object)
    """Short texts by part title, with "" for the Body. An empty dict clears them."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._subject: _Block | _Fight | None = None
        self._tasks: dict[Topic, Task] = {}
        self._progress: dict[Topic, float] = {}
        self._odds = Odds()
        self._annotations: dict[str, str] = {}
        self._cancelled = self._stopped = False
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._take_news)
        self._runner.finished.connect(self._finish)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._refresh)
        self._build()

    def _build(self) -> None:
        self.chooser = AttackChooser()
        self.chooser.changed.connect(self._want_refresh)
        self.message = label(role="muted", wrap=True)
        self.message.setMinimumWidth(1)
        self.sections: dict[Topic, Section] = {
            "aims": AimSection(),
            "plans": PlanSection(),
            "chain": ChainSection(),
            "hints": HintSection(),
        }
        self._page = column(self.message, *self.sections.values(), None, spacing=12)
        page = QWidget()
        page.setLayout(self._page)
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setAccessibleName("Odds")
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setWidget(page)
        self.on_diagram = QCheckBox("Show on the diagram")
        self.on_diagram.setToolTip(tooltip("Each part's chance to hit, mean damage and chance to destroy."))
        self.on_diagram.toggled.connect(self._toggle_annotations)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Trials")
        self.progress.setFixedHeight(8)
        self.progress.setMinimumWidth(30)
        self.cancel_button = QToolButton()
        self.cancel_button.clicked.connect(self._cancel_or_restart)
        # The figures must not jump when the trials end.
        policy = self.cancel_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.cancel_button.setSizePolicy(policy)
        footer = row(self.on_diagram, self.progress, self.cancel_button)
        self.setLayout(column(self.chooser, self.scroll_area, footer))
        self._show_progress()

    def show_block(self, document: Document, system: System, variant: str | None) -> None:
        self._subject = _Block(document, system, variant)
        self._want_refresh()

    def show_fight(self, state: Encounter, target_id: int | None, shot: Hit | Blast | None) -> None:
        self._subject = _Fight(state, target_id, shot)
        self._want_refresh()

    @property
    def busy(self) -> bool:
        return self._runner.busy or self._settle.isActive()

    def stop(self) -> None:
        """For shutdown. Returns when every thread has ended, and starts no more."""
        self._stopped = True
        self._settle.stop()
        self._runner.cancel(wait=True)

    def showEvent(self, event: QShowEvent) -> None:
        self._want_refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._runner.cancel()
        self._settle.stop()
        self._want_refresh()

    def _is_seen(self) -> bool:
        return self.isVisible() and not self.window().isMinimized()

    def _want_refresh(self) -> None:
        if not self._stopped and (self._is_seen() or self.on_diagram.isChecked()):
            self._settle.start()

    def _refresh(self) -> None:
        tasks, message = self._wanted()
        self.message.setText(message)
        self.message.setVisible(bool(message))
        changed = [topic for topic in TOPICS if tasks.get(topic) != self._tasks.get(topic)]
        for topic in changed:
            self._progress.pop(topic, None)
            self.sections[topic].setEnabled(False)
            if topic not in tasks:
                self.sections[topic].hide()
        if "aims" in changed and _whom(tasks.get("aims")) != _whom(self._tasks.get("aims")):
            self._odds = Odds()
            self._annotate()
        if "chain" in changed:
            self._place_chain(first=isinstance(self._subject, _Fight) and self._subject.shot is not None)
        self._tasks = tasks
        if changed or not (self._runner.busy or self._cancelled):
            self._start()

    def _wanted(self) -> tuple[dict[Topic, Task], str]:
        """What there is to work out, and what to say in place of whatever can't be."""
        subject = self._subject
        tasks: dict[Topic, Task] = {}
        self.chooser.setEnabled(not isinstance(subject, _Fight) or subject.target_id in subject.state.combatants)
        try:
            if isinstance(subject, _Block):
                target = spawn(*subject)
                # Without the document, a change of wording leaves the odds as they are.
                target = replace(target, template=Template({}, target.figures))
                state = alone(target)
                if target.figures.kind == "machine" and target.max_hp:
                    tasks["hints"] = HintsWanted(deepcopy(subject.document), subject.system)
            else:
                if subject and subject.shot:
                    tasks["chain"] = Question(subject.state, chain=subject.shot)
                if subject is None or subject.target_id not in subject.state.combatants:
                    return tasks, "" if tasks else "Select a combatant to see where to aim."
                state, target = subject.state, subject.state.combatants[subject.target_id]
            attack = self.chooser.attack_on(target.figures, party_attacks(state))
        except SkylineError as error:
            return tasks, str(error)
        question = Question(state, target, attack, plans=False)
        tasks["aims"] = narrowed(question)
        if target.figures.health != "none":
            tasks["plans"] = narrowed(question)._replace(plans=True)
            if isinstance(subject, _Fight):
                tasks.setdefault("chain", question._replace(chain=True))
        return tasks, ""

    def _place_chain(self, *, first: bool) -> None:
        """The shot being typed is what the GM is waiting to hear about."""
        chain, place = self.sections["chain"], 1 if first else 3
        if self._page.indexOf(chain) != place:
            self._page.removeWidget(chain)
            self._page.insertWidget(place, chain)
            self.scroll_area.verticalScrollBar().setValue(0)

    def _unfinished(self) -> list[Topic]:
        return [topic for topic in TOPICS if topic in self._tasks and self._progress.get(topic, 0) < 1]

    def _start(self) -> None:
        self._cancelled = False
        self._runner.cancel()
        if due := [topic for topic in self._unfinished() if topic == "aims" or self._is_seen()]:
            self._runner.start(working_on({topic: self._tasks[topic] for topic in due}))
        self._show_progress()

    def _take_news(self, batch: list[News]) -> None:
        for topic, news in {each.topic: each for each in batch}.items():
            self._progress[topic] = news.done
            # What stops the aims stops all that builds on them, and once is enough to say why.
            if topic != "aims" and isinstance(news.result, SkylineError) and _whom(self._tasks[topic]) is not None:
                self.sections[topic].hide()
                continue
            self.sections[topic].show_news(self._tasks[topic], news)
            if topic == "aims":
                self._odds = news.result if isinstance(news.result, Odds) else Odds()
                self._annotate()
        self._show_progress()

    def _finish(self, error: SkylineError | None) -> None:
        self._cancelled = error is not None
        self._show_progress()
        if error:
            self.message.setText(str(error))
            self.message.show()

    def _cancel_or_restart(self) -> None:
        if self._cancelled:
            self._start()
            return
        self._cancelled = True
        self._runner.cancel()
        for section in self.sections.values():
            # Those that are disabled still show the answer to an earlier question.
            section.setVisible(section.isEnabled() and not section.isHidden())
        self._show_progress()

    def _show_progress(self) -> None:
        trials = [self._progress.get(topic, 0) for topic in ("chain", "plans") if topic in self._tasks]
        self.progress.setValue(round(100 * sum(trials) / max(1, len(trials))))
        self.cancel_button.setText("Run again" if self._cancelled else "Cancel")
        for widget in (self.progress, self.cancel_button):
            widget.setVisible(self._runner.busy or self._cancelled)

    def _toggle_annotations(self) -> None:
        self._annotate()
        self._want_refresh()

    def _annotate(self) -> None:
        annotations = wording.annotations(self._odds.aims) if self.on_diagram.isChecked() else {}
        if annotations != self._annotations:
            self._annotations = annotations
            self.annotations_changed.emit(annotations)


def _whom(task: Task | None) -> int | None:
    return task.target.id if isinstance(task, Question) and task.target else None
