"""The panel's four sections. Each shows what is known so far about one topic."""

from PySide6.QtWidgets import QWidget

from skyline_desktop.analysis.odds import wording
from skyline_desktop.analysis.odds.question import Odds, Question
from skyline_desktop.errors import SkylineError
from skyline_desktop.ui.odds.charts import Figures, PlanChart, Row
from skyline_desktop.ui.odds.tasks import News, Task
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import column, label


class Section(QWidget):
    """A table, what it comes to, and a footnote. It is hidden while it has nothing to say."""

    def __init__(self, table: Figures) -> None:
        super().__init__()
        self.table = table
        self.summary = label(wrap=True)
        self.note = label(role="muted", wrap=True)
        for text in (self.summary, self.note):
            # A long name with no spaces must not widen the panel.
            text.setMinimumWidth(1)
            text.setIndent(5)
        self.setLayout(column(table, self.summary, self.note, spacing=3))
        self.hide()

    def show_news(self, task: Task, news: News) -> None:
        result = news.result
        if isinstance(result, SkylineError):
            self.table.show_rows(())
            summary, note = str(result), ""
        elif isinstance(result, Odds) and isinstance(task, Question):
            said = self._show_odds(task, result)
            if said is None and news.done < 1:
                return
            summary, note = said or ("", "")
        else:
            hints = result if isinstance(result, list) else []
            summary, note = "\n\n".join(hint.message for hint in hints) or "Nothing stands out.", ""
        restyle(self.summary, "role", "warning" if result and not isinstance(result, Odds) else None)
        for widget, text in ((self.summary, summary), (self.note, note)):
            widget.setText(text)
            widget.setVisible(bool(text))
        self.setEnabled(True)
        self.setVisible(bool(summary or note))

    def _show_odds(self, question: Question, odds: Odds) -> tuple[str, str] | None:
        """Fills the table, and returns the summary and the footnote; or None if these odds hold nothing for it."""
        return None


class AimSection(Section):
    def __init__(self) -> None:
        super().__init__(Figures("Where to aim", "Hit", "Damage", "Destroy"))

    def _show_odds(self, question: Question, odds: Odds) -> tuple[str, str] | None:
        most = max(aim.damage for aim in odds.aims) or 1
        self.table.show_rows(
            [
                Row(
                    aim.title,
                    wording.aim_cells(aim),
                    wording.aim_story(aim, odds.aims[0].title),
                    float(aim.damage / most),
                    marked=aim.damage == most,
                )
                for aim in odds.aims
            ]
        )
        return wording.already_down(question) or wording.out_of_reach(question, odds), wording.aims_note(odds.aims)


class PlanSection(Section):
    def __init__(self) -> None:
        self.chart = PlanChart()
        super().__init__(self.chart)

    def _show_odds(self, question: Question, odds: Odds) -> tuple[str, str] | None:
        if not odds.plans:
            return None
        if odds.reaches:
            # No duel can end, and the aims have said why.
            return "", ""
        self.chart.show_plans(odds.plans, odds.best)
        return wording.verdict(odds) if len(odds.plans) == len(odds.aims) else "", wording.duels_note(odds.plans)


class ChainSection(Section):
    def __init__(self) -> None:
        super().__init__(Figures("Will it chain?", "Down", "Damage"))

    def _show_odds(self, question: Question, odds: Odds) -> tuple[str, str] | None:
        chain = odds.chain
        if chain is None:
            return None
        self.table.show_rows(
            [
                Row(
                    wording.fate_title(fate),
                    wording.fate_cells(fate),
                    wording.fate_story(fate),
                    fate.down.value,
                    "danger" if fate.player else "warning",
                    marked=fate.player,
                )
                for fate in sorted(chain.fates, key=lambda fate: not fate.player)
            ]
        )
        return wording.chain_summary(chain), f"{wording.chain_subject(question, odds)} {wording.chain_note(chain)}"


class HintSection(Section):
    def __init__(self) -> None:
        super().__init__(Figures("Balance hints"))
