"""What a card is made of. Rows are plain values, so the window repaints only those that differ."""

from typing import Literal, NamedTuple, Protocol

from skyline_desktop.engine.model.commands import Command
from skyline_desktop.engine.model.state import Combatant, Template
from skyline_desktop.play.panels.standing import Chip, Gauge
from skyline_desktop.statblocks.figures.abilities import ActionFigures


class StartAction(NamedTuple):
    user: int
    action: str


class StartCheck(NamedTuple):
    who: int
    ability: str


class Show(NamedTuple):
    """Another combatant's card or, with None, this one's whole stat block."""

    who: int | None


Click = Command | StartAction | StartCheck | Show


class Printed(NamedTuple):
    summary: str = ""
    paragraphs: tuple[str, ...] = ()
    moment: str = ""
    """Its trigger."""


class Printer(Protocol):
    """The stat block's own words, which come from a layer above this one."""

    def action(self, who: Combatant, action: ActionFigures) -> Printed: ...

    def details(self, who: Combatant) -> tuple[tuple[str, str], ...]: ...


class Fact(NamedTuple):
    label: str
    value: str
    tip: str = ""
    is_changed: bool = False
    """It is not the printed figure just now."""


class Pips(NamedTuple):
    label: str
    left: int
    full: int
    spend: Command | None
    regain: Command | None
    tip: str = ""


class Button(NamedTuple):
    text: str
    click: Click
    tip: str = ""


class Tick(NamedTuple):
    text: str
    on: bool
    click: Command


Piece = Fact | Pips | Button | Tick | Chip


class Title(NamedTuple):
    name: str
    figure: str
    gauges: tuple[Gauge, ...]
    is_friend: bool


class Flow(NamedTuple):
    """Small pieces, which wrap as words do."""

    pieces: tuple[Piece, ...]


class Picture(NamedTuple):
    who: int
    template: Template
    parts: tuple[tuple[str, str], ...]
    """The title and the state of each."""
    lost: tuple[str, ...]


class Score(NamedTuple):
    label: str
    value: str
    tip: str
    click: StartCheck
    is_changed: bool = False


class Scores(NamedTuple):
    title: str
    scores: tuple[Score, ...]


class Heading(NamedTuple):
    text: str


class Caption(NamedTuple):
    text: str


class Prose(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]
    is_lost: bool = False


class Ability(NamedTuple):
    title: str
    summary: str
    rules: tuple[str, ...] = ()
    number: str = ""
    look: Literal["ready", "offered", "chosen", "unavailable", "lost"] = "ready"
    obstacle: str = ""
    pieces: tuple[Piece, ...] = ()
    click: StartAction | None = None


Row = Title | Flow | Picture | Scores | Heading | Caption | Prose | Ability


def section(title: str, rows: list[Row]) -> list[Row]:
    return [Heading(title), *rows] if rows else []


def spoken(item: Row | Piece) -> str:
    """For a screen reader."""
    said: tuple[str, ...]
    match item:
        case Title():
            said = (item.name, item.figure, *(f"{each.label} {each.figure}" for each in item.gauges if each.label))
        case Flow():
            said = tuple(map(spoken, item.pieces))
        case Picture():
            said = (f"Lost: {', '.join(item.lost)}" if item.lost else "No part is lost",)
        case Scores():
            said = (item.title, *(f"{each.label} {each.value}" for each in item.scores))
        case Prose():
            said = (item.title, *item.paragraphs, "lost" if item.is_lost else "")
        case Ability():
            said = (item.number, item.title, item.obstacle, item.summary, *map(spoken, item.pieces))
        case Fact():
            said = (f"{item.label} {item.value}".strip(),)
        case Pips():
            said = (f"{item.label} {item.left} of {item.full}".strip(),)
        case Tick():
            said = (f"{item.text}: {'yes' if item.on else 'no'}",)
        case Chip():
            said = (item.words,)
        case Heading() | Caption() | Button():
            said = (item.text,)
    return " · ".join(filter(None, said))
