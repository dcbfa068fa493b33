"""The stat block being edited: its JSON, its undo history and its problems."""

from functools import cached_property
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from skyline_desktop.errors import listing
from skyline_desktop.statblocks.credit import with_true_credit
from skyline_desktop.statblocks.models.blocks import Block, salvage_block
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath, Schema, schema_at
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document, Kind
from skyline_desktop.ui.editor.edits import edit_field, with_ids, with_value
from skyline_desktop.ui.editor.forms.fallbacks import Fallbacks
from skyline_desktop.ui.editor.worded_actions import with_words_true
from skyline_desktop.ui.widgets import shortened

# Long enough for the keystroke to be painted first, short enough to seem at once.
_SETTLE_MS = 25


class EditedBlock(QObject):
    """Documents are never altered, only replaced, and each shares with the last whatever did not change."""

    changed = Signal()
    """The document was replaced, other than by typing."""
    stepped = Signal()
    """The undo history has moved. The stack's own signals also fire while it is being destroyed."""
    settled = Signal()
    """Edits have paused, and ``problems`` is up to date."""
    finishing = Signal()
    """Whatever is half entered should be written now."""
    revisited = Signal(object)
    """Undo or redo changed the field at this path."""
    selected = Signal(object)
    """The author turned to the list item at this path."""
    notified = Signal(str, str)
    trashed = Signal(str, object)
    """What to call a file that has gone to the trash, and its ``Trashed``. Its Undo outlasts the editor."""
    offered = Signal(object)
    """A ``Notice`` with buttons."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = self._opened = with_ids(document)
        self.kind: Kind = document["kind"]
        self.history = QUndoStack(self)
        self.problems: list[Problem] = []
        self._worst_within: dict[FieldPath, Problem] = {}
        self._worked_out: tuple[Document, Fallbacks] | None = None
        self._typing_run = 0
        self._run_began: tuple[FieldPath, int | None, Document] = ((), None, self.document)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.settle)
        self._settling.start()

    @property
    def fallbacks(self) -> Fallbacks:
        if self._worked_out is None or self._worked_out[0] is not self.document:
            self._worked_out = (self.document, Fallbacks(salvage_block(self.document)))
        return self._worked_out[1]

    @property
    def block(self) -> Block:
        return self.fallbacks.block

    def problem_at(self, path: FieldPath) -> Problem | None:
        """The worst one at or beneath this path."""
        return self._worst_within.get(path)

    def commit(self, document: Document, label: str, path: FieldPath = (), *, typing: bool = False) -> None:
        """One step of undo. A run of typing in one field is one step.

        ``path`` is the field that was edited. Without one, the document is a whole that is taken as it is.
        """
        if document is not self.document:
            if path:
                document = self._with_words_true(document, path, typing=typing)
            else:
                self._run_began = ((), None, document)
            document = with_true_credit(document, self._opened)
            self.history.push(_Change(self, document, label, path, self._typing_run if typing else None))
            self.stepped.emit()

    def _with_words_true(self, document: Document, path: FieldPath, *, typing: bool) -> Document:
        if not typing or self._run_began[:2] != (path, self._typing_run):
            self._run_began = (path, self._typing_run if typing else None, self.document)
        document, reworded = with_words_true(self._run_began[2], self.document, document)
        if reworded and not typing:
            names = shortened(listing(dict.fromkeys(reworded)), 200)
            self.notified.emit(f"The old wording of {names} no longer fits, so the rules are printed instead.", "info")
        return document

    def end_typing(self) -> None:
        self._typing_run += 1

    def finish(self) -> None:
        self.finishing.emit()
        self.end_typing()

    def undo(self) -> None:
        self.finish()
        self.rewind_to(self.history.index() - 1)

    def redo(self) -> None:
        self.finish()
        self.history.redo()
        self.stepped.emit()

    def rewind_to(self, index: int) -> None:
        self.end_typing()
        self.history.setIndex(min(index, self.history.index()))
        self.stepped.emit()

    def settle(self) -> None:
        from skyline_desktop.formats.problems import all_problems

        self._settling.stop()
        self.problems = all_problems(self.document)
        self._worst_within = {
            problem.path[:length]: problem
            for problem in reversed(self.problems)
            for length in range(len(problem.path) + 1)
        }
        self.settled.emit()

    def become(self, document: Document, *, typing: bool) -> None:
        """For the undo history alone."""
        self.document = document
        self._settling.start()
        if not typing:
            self.changed.emit()


class _Change(QUndoCommand):
    def __init__(self, edited: EditedBlock, after: Document, label: str, path: FieldPath, run: int | None) -> None:
        super().__init__(label)
        self._edited, self._path, self._run = edited, path, run
        self._before, self._after = edited.document, after
        self._fresh = True

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or (other._path, other._run) != (self._path, self._run):
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        self._go(self._after)

    def undo(self) -> None:
        self._go(self._before)

    def _go(self, document: Document) -> None:
        fresh, self._fresh = self._fresh, False
        self._edited.become(document, typing=fresh and self._run is not None)
        if not fresh:
            self._edited.revisited.emit(self._path)


class Place:
    """Where in the document a widget reads and writes. Those beneath a table's row move with its selection."""

    live = True
    """Whether each keystroke is written, rather than the finished text."""

    def __init__(self, edited: EditedBlock, steps: FieldPath = (), parent: "Place | None" = None) -> None:
        self.edited, self.steps, self._parent = edited, steps, parent
        if steps[-1:] == ("id",):
            self.live = False

    def at(self, steps: FieldPath) -> "Place":
        return Place(self.edited, steps, self)

    @property
    def path(self) -> FieldPath:
        return self._parent.path + self.steps if self._parent else self.steps

    @cached_property
    def schema(self) -> Schema:
        return schema_at(self.edited.kind, self.path)

    @property
    def title(self) -> str:
        return str(self.schema.get("title", self.path[-1]))

    @property
    def value(self) -> Any:
        return value_at(self.edited.document, self.path)

    @property
    def fallback(self) -> Any:
        """What holds while the field is blank."""
        found = self.edited.fallbacks.at(self.path)
        return self.schema.get("default") if found is None else found

    @property
    def problem(self) -> Problem | None:
        return self.edited.problem_at(self.path)

    def set(self, value: object, *, typing: bool = False) -> None:
        if (document := self.written(value)) != self.edited.document:
            self.edited.commit(document, f"Change {self.title}", self.path, typing=typing)

    def set_unless_usual(self, value: object) -> None:
        """For ticks, which can't be left blank: a value that would hold anyway is not stored."""
        usual = Fallbacks(salvage_block(with_value(self.edited.document, self.path, None))).at(self.path)
        self.set(None if value == usual or not (value or usual) else value)

    def written(self, value: object) -> Document:
        return edit_field(self.edited.document, self.path, value)
