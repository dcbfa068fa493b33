"""What the preview is made of: rows of pieces, some of which can be clicked or typed in."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from skyline_desktop.play.panels.lines import Ink

Style = Literal["text", "bold", "note", "caption", "link", "button", "chip", "tick", "box"]


class RealRoll(NamedTuple):
    """Where the total of real dice goes: a field of the rulings, and the key in it."""

    field: Literal["dice", "totals"]
    key: str
    by_player: bool = False


class MenuItem(NamedTuple):
    label: str
    is_checked: bool
    choose: Callable[[], None]


class Piece(NamedTuple):
    text: str
    style: Style = "text"
    ink: Ink = "text"
    is_on: bool = False
    """A tick that is ticked, a box with real dice in it, or the button that Enter presses."""
    tip: str = ""
    click: Callable[[], None] | None = None
    menu: Callable[[], list[MenuItem]] | None = None
    roll: RealRoll | None = None

    @property
    def is_control(self) -> bool:
        return bool(self.click or self.menu or self.roll)


Pieces = tuple[Piece, ...]


class Cells(NamedTuple):
    """The columns of the table. One that is empty in every row takes no room."""

    tick: Pieces = ()
    action: Pieces = ()
    target: Pieces = ()
    roll: Pieces = ()
    verdict: Pieces = ()
    damage: Pieces = ()
    health: Pieces = ()
    then: Pieces = ()


class Row(NamedTuple):
    cells: Cells | None = None
    line: Pieces = ()
    """Runs across the table, under any cells."""
    is_brief: bool = False
    """Its line is cut short where it does not fit."""
    is_ruled: bool = False
    """A rule is drawn above it."""
    halve: Callable[[], None] | None = None

    @property
    def pieces(self) -> list[Piece]:
        return [piece for cell in (*(self.cells or ()), self.line) for piece in cell]

    @property
    def spoken(self) -> str:
        return " ".join(piece.text for piece in self.pieces if piece.text)


def said(text: str, ink: Ink = "text") -> Row:
    return Row(line=(Piece(text, ink=ink),))
