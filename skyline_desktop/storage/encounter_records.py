"""The lines of an encounter file. Each is one JSON record; docs/encounter-files.md describes them."""

from typing import Any

import msgspec

from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.history import Change, History, Step, changed, difference
from skyline_desktop.engine.state import Combatant, Encounter, Template
from skyline_desktop.statblocks.documents import as_document
from skyline_desktop.statblocks.figures import Figures
from skyline_desktop.statblocks.vocabulary import Document

FORMAT_VERSION = 1


class _Line(msgspec.Struct, tag_field="is"):
    pass


class Block(_Line, tag="block"):
    key: int
    document: dict[str, Any]


class Worked(_Line, tag="figures"):
    key: int
    block: int
    figures: Figures


class Start(_Line, tag="start"):
    change: Change


class Cursor(_Line, tag="cursor"):
    at: int


class Title(_Line, tag="title"):
    title: str


Line = Block | Worked | Start | Step | Cursor | Title


class Codec:
    """Writes each stat block and each set of figures once, and refers to them by number after that."""

    def __init__(self) -> None:
        self._blocks: dict[int, Document] = {}
        self._templates: dict[int, Template] = {}
        self._keys: dict[int, int] = {}
        """By the ``id()`` of a block or template that is held above."""
        self._owed: list[Line] = []
        self._encoder = msgspec.json.Encoder(enc_hook=self._key_of)
        self.decoder = msgspec.json.Decoder(Line, dec_hook=self._template_of, strict=False)

    def encode(self, line: Line) -> bytes:
        """The line, after any that it needs to come first."""
        last = self._encoder.encode(line) + b"\n"
        owed, self._owed = self._owed, []
        return self._encoder.encode_lines(owed) + last

    def encode_all(self, title: str, history: History) -> bytes:
        head = msgspec.json.encode({"kind": "encounter", "format_version": FORMAT_VERSION, "title": title}) + b"\n"
        start = msgspec.structs.replace(difference(Encounter(), history.start), system=history.start.system)
        lines: list[Line] = [Start(start), *history.steps, *[Cursor(history.cursor)] * bool(history.to_redo)]
        return head + b"".join(map(self.encode, lines))

    def _key_of(self, template: Template) -> int:
        if id(template) not in self._keys:
            if id(template.document) not in self._keys:
                self._owed.append(Block(self._hold(self._blocks, template.document), template.document))
            self._owed.append(
                Worked(self._hold(self._templates, template), self._keys[id(template.document)], template.figures)
            )
        return self._keys[id(template)]

    def _hold(self, table: dict[int, Any], item: object, key: int | None = None) -> int:
        key = max(table, default=0) + 1 if key is None else key
        if key in table:
            raise ValueError(f"number {key} is used twice")
        table[key], self._keys[id(item)] = item, key
        return key

    def _template_of(self, _wanted: type, key: Any) -> Template:
        return self._templates[int(key)]

    def replay(self, line: Line, history: History) -> None:
        """Takes in one stored line. Raises ``ValueError`` or ``LookupError`` if it makes no sense here."""
        match line:
            case Step():
                history.append(line)
                _check(history.state, line.change)
            case Cursor():
                if not 0 <= line.at <= len(history.steps):
                    raise ValueError(f"there is no step {line.at}")
                history.move_to(line.at)
            case Block():
                self._hold(self._blocks, as_document(line.document, "a stat block in it"), line.key)
            case Worked():
                _check_figures(line.figures)
                self._hold(self._templates, Template(self._blocks[line.block], line.figures), line.key)
            case Start():
                if history.steps:
                    raise ValueError("the start comes after a step")
                history.start = history.state = changed(Encounter(), line.change)[0]
                _check(history.state, line.change)


def _check(state: Encounter, change: Change) -> None:
    """What the engine takes for granted, in a file that someone may have edited."""
    known = state.combatants
    reseated = change.order is not None or change.drop or len(known) != len(state.order)
    if reseated and sorted(state.order) != list(known):
        raise ValueError("the turn order does not match the combatants")
    if state.clock.turn not in known and state.clock.turn is not None:
        raise ValueError("it is the turn of someone who is not there")
    if any(prompt.combatant not in known for prompt in state.prompts):
        raise ValueError("a check waits for someone who is not there")
    for combatant in change.put:
        if not _fits(combatant):
            raise ValueError(f"{combatant.name} does not match its stat block")


def _fits(combatant: Combatant) -> bool:
    figures, modules = combatant.template.figures, combatant.modules
    return (
        len(combatant.parts) == len(figures.parts)
        and combatant.stat_pools.keys() == figures.stat_pools.keys()
        and (bool(modules) or figures.health != "wounds")
        and all(0 <= module.position < len(module.template.figures.modules) for module in modules)
        and all(0 <= ego.module < len(modules) for ego in combatant.egos)
    )


def _check_figures(figures: Figures) -> None:
    parts = (figures.body, *figures.parts)
    for part in parts:
        if part.explosion:
            parse_dice(part.explosion.dice)
    sound = (
        all(bottom > 0 for part in parts for _, bottom in part.multipliers.values())
        and all(part.max_hp > 0 for part in figures.parts)
        and all(0 <= need < len(figures.parts) for action in figures.actions for need in action.needs)
        and all(1 <= module.weight <= 10 for module in figures.modules)
    )
    if not sound:
        raise ValueError(f"the figures of {figures.title} make no sense")
