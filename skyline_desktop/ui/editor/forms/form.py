"""The pieces that a form is laid out from.

A ``Piece`` says which fields it covers before any widget exists, so that pages are built only when first shown and a
problem can still be traced to its page. A string such as ``"dnd5e.speeds.walk"`` stands for that field; ``"title*2"``
takes twice the width.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from skyline_desktop.drawing.icons import icon
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.problems import SEVERITIES, Problem
from skyline_desktop.ui.editor.caption import Caption
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.forms.inputs import TickInput, input_for
from skyline_desktop.ui.editor.forms.marks import MarkedBar, help_for, severity_icon
from skyline_desktop.ui.theme import restyle
from skyline_desktop.ui.widgets import column, label, literal, row


class Control(QWidget):
    """A part of a form."""

    takes_spare_room = False

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place

    def refresh(self) -> None:
        """Shows the document as it is now."""

    def reveal(self, path: FieldPath) -> QWidget | None:
        """Brings the field at this path into being and into view, and returns the widget that edits it."""
        return self


class Piece(NamedTuple):
    build: Callable[[Place], Control]
    covers: tuple[FieldPath, ...] = ()
    stretch: int = 1


Item = Piece | str


def steps_of(dotted: str) -> FieldPath:
    return tuple(int(step) if step.isdigit() else step for step in dotted.split("."))


def covering(pieces: Sequence[Piece], path: FieldPath) -> int | None:
    """Which piece holds this field or, for the path of a whole group, the group's first field."""
    covers = [(position, cover) for position, piece in enumerate(pieces) for cover in piece.covers]
    inside = (position for position, cover in covers if path[: len(cover)] == cover)
    around = (position for position, cover in covers if cover[: len(path)] == path)
    return next(inside, next(around, None))


def _piece(item: Item) -> Piece:
    if isinstance(item, Piece):
        return item
    dotted, _, stretch = item.partition("*")
    return field(dotted, stretch=int(stretch or 1))


def _covers(pieces: Sequence[Piece]) -> tuple[FieldPath, ...]:
    return tuple(cover for piece in pieces for cover in piece.covers)


def _worst(place: Place, piece: Piece, *, of_groups: bool = False) -> Problem | None:
    """``of_groups`` counts a problem with a whole group, such as a missing system, whose fields the piece holds."""
    edited, base = place.edited, place.path
    found = [problem for cover in piece.covers if (problem := edited.problem_at(base + cover))]
    for group in {base + cover[:1] for cover in piece.covers if of_groups}:
        if (problem := edited.problem_at(group)) and problem.path == group:
            found.append(problem)
    return min(found, key=lambda problem: SEVERITIES.index(problem.severity), default=None)


def _within(place: Place, path: FieldPath) -> FieldPath:
    return path[len(place.path) :]


def page_around(widget: QWidget) -> QScrollArea | None:
    page = widget.parentWidget()
    while page and not isinstance(page, QScrollArea):
        page = page.parentWidget()
    return page if isinstance(page, QScrollArea) else None


def scroll_to(widget: QWidget) -> None:
    if page := page_around(widget):
        # What has just been built must be laid out first.
        for _ in range(8):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        page.ensureWidgetVisible(widget, 0, 40)


class Field(Control):
    def __init__(self, place: Place, steps: FieldPath, title: str | None) -> None:
        super().__init__(place.at(steps))
        self.input = input_for(self.place)
        title = self.place.title if title is None else title
        if isinstance(self.input, TickInput):
            self.input.setText(literal(title))
            self.input.setMinimumHeight(self.fontMetrics().height() + 10)
            self.setLayout(column(None, self.input, spacing=0))
        else:
            self.setLayout(column(*([Caption(title)] if title else []), self.input, None, spacing=2))

    def refresh(self) -> None:
        self.input.refresh()
        problem = self.place.problem
        restyle(self.input, "problem", problem and problem.severity)
        self.input.setToolTip(help_for(self.place))

    def reveal(self, path: FieldPath) -> QWidget:
        return self.input


class Group(Control):
    def __init__(self, place: Place, pieces: Sequence[Piece], across: bool) -> None:
        super().__init__(place)
        self._pieces = pieces
        self._controls = [piece.build(place) for piece in pieces]
        layout = row(spacing=8) if across else column(spacing=8)
        for piece, control in zip(pieces, self._controls, strict=True):
            layout.addWidget(control, piece.stretch if across else 0)
        if not across and self._controls[-1].takes_spare_room:
            layout.setStretch(len(pieces) - 1, 1)
        elif not across:
            layout.addStretch(1)
        self.setLayout(layout)

    def refresh(self) -> None:
        for control in self._controls:
            control.refresh()

    def reveal(self, path: FieldPath) -> QWidget | None:
        position = covering(self._pieces, _within(self.place, path))
        return None if position is None else self._controls[position].reveal(path)


class Words(Control):
    """Text that follows the document."""

    def __init__(self, place: Place, words: Callable[[Place], str], role: str) -> None:
        super().__init__(place)
        self._words, self._label = words, label(role=role, wrap=role != "heading")
        self.setLayout(column(self._label))
        self.setContentsMargins(0, 8 if role == "heading" else 0, 0, 0)

    def refresh(self) -> None:
        self._label.setText(self._words(self.place))
        self.setVisible(bool(self._label.text()))


class Lazy(Control):
    """Builds its piece when it is first opened."""

    def __init__(self, place: Place, piece: Piece) -> None:
        super().__init__(place)
        self._piece = piece
        self._inner: Control | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self.hide()

    def refresh(self) -> None:
        if self._inner is None:
            self._inner = self._piece.build(self.place)
            self._layout.addWidget(self._inner)
            self._join_tab_order()
        self._inner.refresh()

    def set_open(self, wanted: bool) -> None:
        if wanted:
            self.refresh()
        self.setVisible(wanted)

    def first_input(self) -> QWidget | None:
        inputs = (each for each in self._tab_stops() if isinstance(each, QLineEdit | QComboBox | QAbstractScrollArea))
        return next((each for each in inputs if each.isVisibleTo(self)), None)

    def reveal(self, path: FieldPath) -> QWidget | None:
        self.set_open(True)
        return self._inner and self._inner.reveal(path)

    def _tab_stops(self) -> Iterator[QWidget]:
        """With the lazy parts within, each of which marks where its own will go."""
        each = self.nextInFocusChain()
        while each is not None and each is not self:
            takes_focus = each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
            if self.isAncestorOf(each) and (takes_focus or isinstance(each, Lazy)):
                yield each
            each = each.nextInFocusChain()

    def _join_tab_order(self) -> None:
        """Widgets made late would otherwise come last, after the rest of the window."""
        stops = [self, *self._tab_stops()]
        anchors = [each for each in stops if isinstance(each, Lazy)]
        # Qt orders only what can take the focus, so these stand in for a moment.
        for anchor in anchors:
            anchor.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        for anchor in anchors:
            anchor.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class Fold(Control):
    """Fields that most authors never need. It opens by itself where one of ``opened_by`` is filled in."""

    def __init__(self, place: Place, title: str, piece: Piece, opened_by: Sequence[FieldPath]) -> None:
        super().__init__(place)
        self._piece, self._inner = piece, Lazy(place, piece)
        self._open = self._was_filled = False
        self._opened_by = opened_by
        self._shown_path: FieldPath | None = None
        self._button = QToolButton()
        self._button.setText(literal(title))
        self._button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._button.clicked.connect(self._toggle)
        self.setLayout(column(row(self._button, None), self._inner))

    @property
    def problem(self) -> Problem | None:
        """The worst that it hides."""
        return None if self._open else _worst(self.place, self._piece)

    def refresh(self) -> None:
        is_filled = any(self.place.at(steps).value for steps in self._opened_by)
        if self._opened_by and (self._shown_path != self.place.path or (is_filled and not self._was_filled)):
            self._shown_path, self._open = self.place.path, is_filled
        self._was_filled = is_filled
        problem = self.problem
        self._button.setIcon(severity_icon(problem.severity) if problem else icon("down" if self._open else "right"))
        self._inner.set_open(self._open)

    def reveal(self, path: FieldPath) -> QWidget | None:
        self._open, self._shown_path = True, self.place.path
        self.refresh()
        return self._inner.reveal(path)

    def _toggle(self) -> None:
        self._open = not self._open
        self.refresh()


class Tabs(Control):
    turned = Signal(str)

    def __init__(self, place: Place, pages: dict[str, Piece]) -> None:
        super().__init__(place)
        self._titles, self._pieces = list(pages), list(pages.values())
        self.pages = [Lazy(place, piece) for piece in self._pieces]
        self.bar = MarkedBar()
        for title in pages:
            self.bar.addTab(literal(title))
        self.bar.currentChanged.connect(self._turn)
        self.setLayout(column(self.bar, *self.pages, spacing=8))

    @property
    def current(self) -> str:
        return self._titles[self.bar.currentIndex()]

    def page(self, title: str) -> Lazy:
        return self.pages[self._titles.index(title)]

    def turn_to(self, title: str) -> None:
        self.bar.setCurrentIndex(self._titles.index(title))

    def page_of(self, path: FieldPath) -> str | None:
        position = covering(self._pieces, _within(self.place, path))
        return None if position is None else self._titles[position]

    def refresh(self) -> None:
        current = self.bar.currentIndex()
        worst = (_worst(self.place, piece, of_groups=True) for piece in self._pieces)
        marks = [problem.severity if problem and problem.severity != "hint" else None for problem in worst]
        if marks != self.bar.marks:
            self.bar.marks = marks
            self.bar.update()
        for position, page in enumerate(self.pages):
            if position != current:
                page.set_open(False)
        self.pages[current].set_open(True)

    def reveal(self, path: FieldPath) -> QWidget | None:
        title = self.page_of(path)
        if title is None:
            return None
        self.turn_to(title)
        return self.pages[self.bar.currentIndex()].reveal(path)

    def _turn(self) -> None:
        self.place.edited.finish()
        focus = self.window().focusWidget()
        was_in_a_page = focus is not None and any(page.isAncestorOf(focus) for page in self.pages)
        self.refresh()
        if was_in_a_page:
            # Qt would hand it to whatever follows the form.
            (self.pages[self.bar.currentIndex()].first_input() or self.bar).setFocus()
        self.turned.emit(self.current)


def field(dotted: str, title: str | None = None, stretch: int = 1) -> Piece:
    steps = steps_of(dotted)
    return Piece(partial(Field, steps=steps, title=title), (steps,), stretch)


def line(*items: Item) -> Piece:
    """Side by side."""
    pieces = [_piece(item) for item in items]
    return Piece(partial(Group, pieces=pieces, across=True), _covers(pieces))


def stack(*items: Item) -> Piece:
    """One above another."""
    pieces = [_piece(item) for item in items]
    return Piece(partial(Group, pieces=pieces, across=False), _covers(pieces))


def space(stretch: int = 1) -> Piece:
    return Piece(Control, (), stretch)


def heading(text: str) -> Piece:
    return Piece(partial(Words, words=lambda _: text, role="heading"))


def note(words: str | Callable[[Place], str]) -> Piece:
    return Piece(partial(Words, words=words if callable(words) else lambda _: words, role="muted"))


def fold(title: str, *items: Item, opened_by: Sequence[str] = ()) -> Piece:
    inner = stack(*items)
    return Piece(partial(Fold, title=title, piece=inner, opened_by=[*map(steps_of, opened_by)]), inner.covers)


def tabs(pages: dict[str, Piece]) -> Piece:
    return Piece(partial(Tabs, pages=pages), _covers(list(pages.values())))
