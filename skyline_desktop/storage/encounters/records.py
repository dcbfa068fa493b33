"""The lines of an encounter file. Each is one JSON record; docs/encounter-files.md describes them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.history import History, Step, shared_steps
from skyline_desktop.engine.model.changes import Change, difference
from skyline_desktop.engine.model.state import Encounter, MapPicture, Template
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import decode_text, parse_json
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.encounters.checks import check_figures

FORMAT_VERSION = 2
LINE_NESTING = limits.NESTING + 1
"""A stat block lies one level down in its line."""


class _Line(msgspec.Struct, tag_field="is"):
    pass


class Block(_Line, tag="block"):
    key: int
    document: dict[str, Any]


class Worked(_Line, tag="figures"):
    key: int
    block: int
    figures: Figures


class Picture(_Line, tag="picture"):
    key: int
    data: str


class Start(_Line, tag="start"):
    change: Change


class Cursor(_Line, tag="cursor"):
    at: int


class Title(_Line, tag="title"):
    title: str


Line = Block | Worked | Picture | Start | Step | Cursor | Title


def head_line(title: str) -> bytes:
    return msgspec.json.encode({"kind": "encounter", "format_version": FORMAT_VERSION, "title": title}) + b"\n"


def lines_between(old: Sequence[Step], old_cursor: int, new: Sequence[Step], cursor: int) -> list[Line]:
    """The lines that take a file from one line of play, and place in it, to another."""
    shared = shared_steps(old, new)
    lines: list[Line] = []
    if shared < len(new):
        lines = [*([Cursor(shared)] if old_cursor != shared else []), *new[shared:]]
        old_cursor = len(new)
    return lines if old_cursor == cursor else [*lines, Cursor(cursor)]


class Codec:
    """Writes each stat block, set of figures and map picture once, and refers to them by number after that."""

    def __init__(self) -> None:
        self._blocks: dict[int, Document] = {}
        self._templates: dict[int, Template] = {}
        self._pictures: dict[int, MapPicture] = {}
        self._keys: dict[int, int] = {}
        """By the ``id()`` of a block, template or picture that is held above."""
        self._owed: list[Line] = []
        self._encoder = msgspec.json.Encoder(enc_hook=self._key_of)
        self.decoder = msgspec.json.Decoder(Line, dec_hook=self._held_under)

    def copy(self) -> "Codec":
        twin = Codec()
        twin._blocks, twin._templates, twin._keys = dict(self._blocks), dict(self._templates), dict(self._keys)
        twin._pictures = dict(self._pictures)
        return twin

    def encode(self, line: Line) -> bytes:
        """The line, after any that it needs to come first."""
        last = self._encoder.encode(line) + b"\n"
        owed, self._owed = self._owed, []
        return self._encoder.encode_lines(owed) + last

    def encode_all(self, title: str, history: History) -> bytes:
        start = msgspec.structs.replace(difference(Encounter(), history.start), system=history.start.system)
        lines: list[Line] = [Start(start)]
        written: Sequence[Step] = ()
        for steps in history.set_aside:
            lines += lines_between(written, len(written), steps, len(steps))
            written = steps
        lines += lines_between(written, len(written), history.steps, history.cursor)
        return head_line(title) + b"".join(map(self.encode, lines))

    def decode_own(self, text: bytes) -> Line | None:
        """The quick way, for a line that holds just what we would write. None for any other."""
        try:
            line: Line = self.decoder.decode(text)
        except (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError):
            return None
        # A picture is too long to write out again just to compare, and its length tells as well.
        if type(line) is Picture:
            return line if len(text) == len(line.data) + len(self._encoder.encode(Picture(line.key, ""))) else None
        own = self._encoder.encode(line)
        # A migrated line has its fields in another order.
        is_same = own == text or (len(own) == len(text) and msgspec.json.decode(own) == msgspec.json.decode(text))
        return line if is_same else None

    def decode_edited(self, text: bytes) -> Line:
        """The careful way, for a line that a person or another release has written."""
        from skyline_desktop.formats.fights.typed_json import converted

        line: Line = converted(parse_json(decode_text(text, ""), "", LINE_NESTING), Line, self._held_under)
        return line

    def take_in(self, line: Block | Worked | Picture) -> None:
        """Raises ``ValueError`` or ``LookupError`` if it makes no sense here."""
        if isinstance(line, Block):
            self._hold(self._blocks, as_document(line.document, "A stat block in it"), line.key)
        elif isinstance(line, Picture):
            self._hold(self._pictures, MapPicture(line.data), line.key)
        else:
            check_figures(line.figures)
            self._hold(self._templates, Template(self._blocks[line.block], line.figures), line.key)

    def _key_of(self, shared: Template | MapPicture) -> int:
        return self._template_key(shared) if isinstance(shared, Template) else self._picture_key(shared)

    def _picture_key(self, picture: MapPicture) -> int:
        key = next((key for key, held in self._pictures.items() if held == picture), None)
        if key is None:
            key = self._hold(self._pictures, picture)
            self._owed.append(Picture(key, picture.data))
        return key

    def _template_key(self, template: Template) -> int:
        if id(template) not in self._keys:
            if id(template.document) not in self._keys:
                self._owed.append(Block(self._hold(self._blocks, template.document), template.document))
            self._owed.append(
                Worked(self._hold(self._templates, template), self._keys[id(template.document)], template.figures)
            )
        return self._keys[id(template)]

    def _hold(self, table: dict[int, Any], item: object, key: int | None = None) -> int:
        if key is None:
            key = len(table) + 1
            while key in table:
                key += 1
        if key in table:
            raise ValueError(f"number {key} is used twice")
        table[key], self._keys[id(item)] = item, key
        return key

    def _held_under(self, wanted: type, key: Any) -> Template | MapPicture:
        return self._templates[key] if wanted is Template else self._pictures[key]


class Origin(NamedTuple):
    """A file that holds more than we would write, such as unknown fields or comments, as it was when it was read."""

    data: bytes
    codec: Codec
    title: str
    steps: tuple[Step, ...]
    cursor: int

    def continued(self, title: str, history: History) -> tuple[bytes, Codec]:
        """That file, and after it the lines that bring it up to date."""
        lines: list[Line] = [Title(title)] if title != self.title else []
        lines += lines_between(self.steps, self.cursor, history.steps, history.cursor)
        codec = self.codec.copy()
        return self.data.removesuffix(b"\n") + b"\n" + b"".join(map(codec.encode, lines)), codec
