"""The verdict in two lines under the turn order, while a fight is being prepared. A click opens the Playtest page."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from skyline_desktop.drawing.names import fitted_name
from skyline_desktop.drawing.theme import colors, faded
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.playtest.tester import Playtester
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import tooltip

_TONES = {"Easy": "health", "Costly": "health", "Hard": "warning", "Deadly": "danger", "Hopeless": "danger"}
_INSET = 8
_STALE_OPACITY = 0.5


def tone_of(verdict: str) -> QColor:
    color: QColor = getattr(colors(), _TONES.get(verdict, "muted"))
    return color


class VerdictStrip(QAbstractButton):
    def __init__(self, fight: OpenFight, workspace: Workspace) -> None:
        super().__init__()
        self.tester = Playtester.of(fight, workspace)
        self.verdict = ""
        self.lines = ("", "")
        self._shown: object = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Playtest")
        self.hide()
        self.tester.changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        return QSize(120, 2 * self.fontMetrics().height() + _INSET + 2)

    def _follow(self) -> None:
        findings = self.tester.findings
        self.setVisible(findings is not None and self.tester.is_preparing)
        if findings and findings is not self._shown:
            from skyline_desktop.analysis.simulation import wording

            self._shown, self.verdict = findings, wording.verdict(findings.report)
            self.lines = wording.in_brief(findings.report, findings.lineup, findings.budget)
            story = [wording.headline(findings.report), wording.summary(findings.report)]
            story += [wording.budget_text(findings.budget)] if findings.budget else []
            self.setToolTip(tooltip("\n".join([*story, wording.trials_note(findings.report, findings.lineup)])))
            self.setAccessibleDescription(" ".join(story))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, tone, line = colors(), tone_of(self.verdict), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(_STALE_OPACITY if self.tester.is_stale else 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(tone, 0.14))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0, 0, 0, -2), 6, 6)
            bold = QFont(self.font())
            bold.setBold(True)
            painter.setFont(bold)
            painter.setPen(tone)
            first = QRectF(_INSET, _INSET / 2, self.width() - 2 * _INSET, line)
            painter.drawText(first, self.verdict)
            taken = painter.fontMetrics().horizontalAdvance(self.verdict) + _INSET
            painter.setFont(self.font())
            beside, metrics = first.adjusted(taken, 0, 0, 0), self.fontMetrics()
            # The chance is at the end of the first line, and the word at the start of the second.
            painter.setPen(scheme.text)
            painter.drawText(
                beside, metrics.elidedText(self.lines[0], Qt.TextElideMode.ElideMiddle, int(beside.width()))
            )
            painter.setPen(scheme.muted)
            painter.drawText(
                first.translated(0, line), fitted_name(self.lines[1], first.width(), metrics.horizontalAdvance)
            )
