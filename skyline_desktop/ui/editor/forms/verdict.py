"""What a stat block plays like, worked out beside the window whenever its figures come to rest."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.credit import figures_in
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import Document, System
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import EditedBlock
from skyline_desktop.ui.jobs import JobRunner
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import column, label, row, tooltip

_START_AFTER_MS = 300
_LONGEST_REASON = (
    "Against 4 characters of level 20 it lasts 10.0 rounds, like challenge 20, and deals 200 a round, like challenge"
    " 20. That is 200% of the staying power and 200% of the damage that are usual at challenge 20."
)


class _Words(NamedTuple):
    headline: str
    reason: str
    is_far_off: bool = False
    flags: tuple[str, ...] = ()


_NOT_RATED = _Words("Not rated yet", "Once it has health and an attack, a playtest says what it plays like.")


def _judging(document: Document, system: System) -> Iterator[_Words | None]:
    # The simulation loads here, beside the window.
    from skyline_desktop.analysis.balance.hints import fight_enders
    from skyline_desktop.analysis.balance.rating import headline, rating_of, reason

    rating = yield from rating_of(document, system)
    if rating is None:
        yield _NOT_RATED
        return
    block = salvage_block(document)
    has_begun = rating.pace or block.actions
    words = _Words(headline(rating), reason(rating), rating.is_far_off) if has_begun else _NOT_RATED
    if isinstance(block, Machine):
        words = words._replace(flags=tuple(hint.message for hint in (yield from fight_enders(block, system))))
    yield words


class Verdict(QWidget):
    """Its height follows from its width alone, so that the fields below never move while they are filled in."""

    def __init__(self, edited: EditedBlock, system: System) -> None:
        super().__init__()
        self._edited, self._system = edited, system
        self._seen: Document | None = None
        self._judged: object = None
        self.headline, self.reason = label(), label(role="muted", wrap=True)
        font = self.headline.font()
        font.setBold(True)
        self.headline.setFont(font)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.flags = Caption(color="warning")
        top = row(self.headline, self.flags, spacing=12)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.reason, spacing=2))
        if system in systems_of(edited.block):
            self.headline.setText("Playtesting…")
        else:
            self._show([_NOT_RATED])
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = QRect(0, 0, self.width(), 0)
        self.reason.setFixedHeight(
            self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, _LONGEST_REASON).height()
        )

    def hideEvent(self, event: QHideEvent) -> None:
        if self._runner.busy:
            self._judged = None
        self._seen = None
        self._resting.stop()
        self._runner.cancel()

    def _judge(self) -> None:
        figures = figures_in(self._edited.document)
        if self._system not in systems_of(self._edited.block):
            # A blank page need not load the simulation.
            self._judged = None
            self._runner.cancel()
            self._show([_NOT_RATED])
        elif figures != self._judged:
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
        count = f"{len(words.flags)} weak points. " if words.flags[1:] else ""
        self.flags.setText(count + " ".join(words.flags))
        self.flags.setToolTip(tooltip("\n".join(words.flags)))
