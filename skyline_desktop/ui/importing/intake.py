"""Reads files and saves what is new in them. No Qt here: it runs beside the window."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import Records, open_records
from skyline_desktop.formats.review.findings import OWN_SOURCES, Finding, findings_in
from skyline_desktop.statblocks.vocabulary import Document, capitalized, single_spaced
from skyline_desktop.storage.files import WriteError, make_folder
from skyline_desktop.storage.library.block_files import BlockFile
from skyline_desktop.storage.library.rows import Entry, read_block

Result = Literal["failed", "beside", "skipped", "added"]


class Given(NamedTuple):
    """Records that come from no file, such as those that were pasted."""

    name: str
    records: Callable[[], Records]


class Receipt(NamedTuple):
    result: Result
    name: str
    file: str
    """The name of the file that it came from."""
    cause: str = ""
    path: Path | None = None
    """Where it is in the library, unless it failed."""
    findings: tuple[Finding, ...] = ()


@dataclass
class Intake:
    """One import. ``steps`` does the work, and the other fields may be read at any time."""

    files: Sequence[Path | Given]
    folder: Path
    entries: list[Entry]
    receipts: list[Receipt] = field(default_factory=list)
    reading: str = ""
    share_done: float = 0.0
    stopping: bool = False
    """Set it to stop after the record in hand."""
    stopped_by: str = ""
    """Why the library could take no more, if it couldn't."""

    def __post_init__(self) -> None:
        self._unread: defaultdict[str, list[Path]] = defaultdict(list)
        self._titles: set[str] = set()
        self._contents: dict[str, Path] = {}

    def steps(self) -> Iterator[Path | None]:
        """Yields each file that it makes."""
        for entry in self.entries:
            if entry.native and not entry.cause:
                self._unread[_title_key(entry.title)].append(entry.path)
            yield None
        for number, file in enumerate(self.files):
            self.reading = file.name.encode(errors="replace").decode()
            try:
                records = file.records() if isinstance(file, Given) else open_records(file)
            except SkylineError as error:
                cause = str(error).removeprefix(file.name).lstrip(":, ").encode(errors="replace").decode()
                self.receipts.append(Receipt("failed", self.reading, self.reading, capitalized(cause)))
            else:
                yield from self._take(records, number)
            if self.stopping or self.stopped_by:
                return

    def _take(self, records: Records, number: int) -> Iterator[Path | None]:
        for done, (name, read) in enumerate(records.results):
            if self.stopping:
                return
            self.share_done = (number + done / records.total) / len(self.files)
            if isinstance(read, str):
                self.receipts.append(Receipt("failed", name, self.reading, read))
                yield None
                continue
            title = _title_key(name)
            yield from self._read_namesakes(title)
            content = _content(read)
            if content in self._contents:
                self.receipts.append(Receipt("skipped", name, self.reading, path=self._contents[content]))
                yield None
                continue
            try:
                path = BlockFile.create(make_folder(self.folder), read).path
            except WriteError as error:
                self.stopped_by = str(error)
                return
            except SkylineError as error:
                self.receipts.append(Receipt("failed", name, self.reading, str(error)))
                continue
            result: Result = "beside" if title in self._titles else "added"
            findings = () if records.source in OWN_SOURCES else tuple(findings_in(read))
            self.receipts.append(Receipt(result, name, self.reading, path=path, findings=findings))
            self._titles.add(title)
            self._contents[content] = path
            yield path

    def _read_namesakes(self, title: str) -> Iterator[None]:
        for path in self._unread.pop(title, ()):
            self._titles.add(title)
            # One that can't be read just now is no twin, so the new block is kept beside it.
            with suppress(SkylineError):
                self._contents.setdefault(_content(read_block(path)), path)
            yield None


def _title_key(title: str) -> str:
    return single_spaced(title)[:200].casefold()


def _content(document: Document) -> str:
    return hashlib.sha256(json.dumps(document | {"$schema": None}, sort_keys=True).encode()).hexdigest()
