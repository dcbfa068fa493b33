"""Fixing an old mistake: what the GM has changed in one step of the log, and what would follow from that."""

from skyline_desktop.engine.amending import Amendment, amend
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.commands import Command
from skyline_desktop.errors import SkylineError
from skyline_desktop.play.panels.fixing.controls import Control, Question, questions_about
from skyline_desktop.play.panels.fixing.differences import outcome_lines
from skyline_desktop.play.panels.lines import Line
from skyline_desktop.play.wording import speaker_for


class Fix:
    def __init__(self, history: History, position: int) -> None:
        self._history, self.position = history, position
        self._step = history.steps[position]
        revision = self._revision = history.revisions().get(position)
        self._was_struck = revision is not None and not revision.commands
        standing = revision if revision and revision.commands else self._step
        self.label, self._commands, self._events = standing.label, standing.commands, standing.events
        self._before = history.state_before(position)
        self._answers: dict[str, tuple[Control, str]] = {}
        self.is_struck = self._was_struck
        self.amendment: Amendment | None = None
        """What applying it would append to the history. None while nothing is changed, or it is refused."""
        self.questions: list[Question] = []
        self.lines: list[Line] = []
        self.replay()

    @property
    def is_current(self) -> bool:
        """False once its step has been undone, or another fix of it has come or gone."""
        history, position = self._history, self.position
        is_there = position < history.cursor and history.steps[position] is self._step
        return is_there and history.revisions().get(position) is self._revision

    @property
    def can_be_changed(self) -> bool:
        return bool(self._commands)

    def strike_out(self, is_struck: bool) -> None:
        self.is_struck = is_struck
        self.replay()

    def answer(self, control: Control, text: str) -> None:
        """With no text it is as it was."""
        # The latest goes last, as several rows may be about one roll.
        self._answers.pop(control.key, None)
        self._answers[control.key] = (control, text.strip())
        self.replay()

    def replay(self) -> None:
        self.amendment = None
        if not self.can_be_changed:
            self.lines = [Line(self._why_fixed(), "muted")]
            return
        try:
            commands = self._changed_commands()
            events = self._events
            if self.is_struck != self._was_struck or (not self.is_struck and commands != self._commands):
                self.amendment = amend(self._history, self.position, () if self.is_struck else commands)
        except SkylineError as error:
            self.lines = [Line(str(error), "danger")]
            return
        if self.amendment is None:
            hint = "Untick it to bring this step back." if self.is_struck else "Change anything, and see what follows."
            self.lines = [Line(hint, "muted")]
        else:
            events = next(each.events for each in self.amendment.step.revisions if each.position == self.position)
            self.lines = outcome_lines(self._history, self.amendment, self.position)
        speaker = speaker_for(self._history, self._history.state)
        self.questions = [] if self.is_struck else questions_about(commands, events, self._before, speaker)

    def _changed_commands(self) -> tuple[Command, ...]:
        commands: tuple[Command, ...] = self._commands
        for control, text in self._answers.values():
            if text and not self.is_struck:
                commands = control.change(commands, text)
        return commands

    def _why_fixed(self) -> str:
        if self._step.revisions:
            return "This is a fix itself. Undo it, or pick the step that it changed."
        if self._step.stage == "reset":
            return "A reset can only be undone."
        return "An earlier release played this step, and kept too little of it for a replay."
