"""What a diagram says, as plain values. Painters see only these, so what is left out of them cannot leak."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from skyline_desktop.errors import counted

State = Literal["intact", "damaged", "destroyed", "torn"]
Fill = Literal["health", "loss", "gain", "shared", "direct", "spare"]
Cover = Literal["none", "partial", "total", "exposed"]
Point = tuple[float, float]


class Bar(Struct, frozen=True):
    """Each span runs from the end of the one before it. Ends and marks are shares of the length."""

    spans: tuple[tuple[Fill, float], ...]
    marks: tuple[tuple[str, float], ...] = ()

    def towards(self, other: "Bar", share: float) -> "Bar":
        if len(self.spans) != len(other.spans):
            return other
        pairs = zip(self.spans, other.spans, strict=True)
        return replace(other, spans=tuple((fill, old + (new - old) * share) for (_, old), (fill, new) in pairs))


class Line(Struct, frozen=True):
    text: str
    role: str = "muted"  # a field of Colors
    minor: bool = False  # the first to go where room is short
    changes: bool = False  # with every hit, so it is held to one row and moves no callout


class Card(Struct, frozen=True):
    """A component or a module; or the whole combatant, whose title is empty."""

    title: str
    label: str
    value: Line = Line("")
    bar: Bar | None = None
    health: int = 0  # any figure that changes when damage is applied, but not when it is only previewed
    state: State = "intact"
    threatened: bool = False
    only_shared: bool = False  # a module whose damage is all its share of the morph's
    explodes: bool = False
    aim: str = ""
    lines: tuple[Line, ...] = ()
    defense: str = ""  # such as "AC 16", for a callout that has no room for its lines
    annotation: str = ""
    badges: tuple[tuple[str, str], ...] = ()  # icon and colour role
    wounds: int = 0
    pending_wounds: int = 0
    kind: str = "other"
    anchor: str = "body"
    position: Point | None = None
    actions: tuple[str, ...] = ()
    notes: str = ""
    component_id: str = ""
    cover: Cover = "none"
    covered_by: tuple[str, ...] = ()  # the titles of the components that cover it now
    reasons: tuple[str, ...] = ()  # why its figures are not the printed ones, for a tooltip
    flash: float = 0  # from 1 down to 0 just after a change

    @property
    def facts(self) -> tuple[Line, ...]:
        return (Line(self.annotation, "accent"), *self.lines) if self.annotation else self.lines

    def sentences(self) -> list[str]:
        """Everything on the card, uncut, for tooltips and screen readers."""
        wounds = counted(self.wounds, "wound") if self.wounds else ""
        # A module's lines tell a disabled one from a destroyed one.
        state = self.state if self.component_id and self.state not in self.value.text else ""
        standing = ", ".join(filter(None, (self.value.text, state, wounds)))
        return list(
            filter(None, (self.label, standing, *(line.text for line in self.facts), *self.reasons, self.notes))
        )


class Tag(Struct, frozen=True):
    """A condition, or a phase or other state of the machine's own."""

    text: str
    own: bool = False
    pending: bool = False  # the previewed hit would bring it on


class Subject(Struct, frozen=True):
    id: str
    kind: Literal["machine", "flexbot", "creature"]
    name: str
    subtitle: str
    whole: Card
    parts: tuple[Card, ...] = ()
    plan: str = ""
    picture: str = ""  # base64
    awaits_picture: bool = False
    parts_in_play: bool = True
    legend: bool = True
    tags: tuple[Tag, ...] = ()
