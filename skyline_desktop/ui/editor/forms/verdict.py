"""What a stat block plays like, worked out beside the window whenever its figures come to rest."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.credit import figures_in
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import column, label

_START_AFTER_MS = 300
_MOST_FLAGS = 3
_REASON_LINES = 2


class _Words(NamedTuple):
    headline: str
    reason: str
    is_far_off: bool = False
    flags: tuple[str, ...] = ()


def _judging(document: Document, system: System) -> Iterator[_Words | None]:
    # The simulation loads here, beside the window.
    from skyline_desktop.analysis.balance.hints import fight_enders
    from skyline_desktop.analysis.balance.rating import headline, rating_of, reason

    rating = yield from rating_of(document, system)
    if rating is None:
        yield _Words("Not rated yet", "Once it has health and an attack, a playtest says what it plays like.")
        return
    words = _Words(headline(rating), reason(rating), rating.is_far_off)
    block = salvage_block(document)
    if isinstance(block, Machine):
        words = words._replace(flags=tuple(hint.message for hint in (yield from fight_enders(block, system))))
    yield words


class Verdict(QWidget):
    """The last verdict stays, greyed, until the next one comes, so that the fields below don't jump."""

    def __init__(self, edited: EditedBlock, system: System) -> None:
        super().__init__()
        self._edited, self._system = edited, system
        self._seen: Document | None = None
        self._judged: object = None
        self.headline, self.reason = label("Playtesting…"), label(role="muted", wrap=True)
        font = self.headline.font()
        font.setBold(True)
        self.headline.setFont(font)
        self.reason.setMinimumHeight(_REASON_LINES * self.fontMetrics().lineSpacing())
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.flags = label(role="warning", wrap=True)
        self.flags.hide()
        self.setLayout(column(self.headline, self.reason, self.flags, spacing=2))
        self._runner = JobRunner(self)
        self._runner.produced.connect(self._show)
        self._runner.finished.connect(self._finished)
        self._resting = QTimer(self, singleShot=True, interval=_START_AFTER_MS)
        self._resting.timeout.connect(self._judge)

    @property
    def busy(self) -> bool:
        return self._resting.isActive() or self._runner.busy

    def refresh(self) -> None:
        if self.isVisible() and self._edited.document is not self._seen:
            self._seen = self._edited.document
            self._resting.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._runner.busy:
            self._judged = None
        self._seen = None
        self._resting.stop()
        self._runner.cancel()

    def _judge(self) -> None:
        figures = figures_in(self._edited.document)
        if figures != self._judged:
            self._judged = figures
            self.setEnabled(False)
            self._runner.start(_judging(self._edited.document, self._system))

    def _finished(self, error: SkylineError | None) -> None:
        if error:
            self._show([_Words("Not rated", str(error))])

    def _show(self, results: list[_Words]) -> None:
        words = results[-1]
        self.setEnabled(True)
        self.headline.setText(words.headline)
        restyle(self.headline, "role", "warning" if words.is_far_off else "")
        self.reason.setText(words.reason)
        flags = list(words.flags[:_MOST_FLAGS])
        if more := len(words.flags) - len(flags):
            flags.append(f"The Odds tab lists {more} more.")
        self.flags.setText("\n".join(flags))
        self.flags.setVisible(bool(flags))
