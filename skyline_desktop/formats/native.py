"""Our own JSON: one stat block, or several as a pack."""

from collections.abc import Iterable

from skyline_desktop import limits
from skyline_desktop.formats.base import ExportError, Format, Subject
from skyline_desktop.statblocks.documents import as_document
from skyline_desktop.statblocks.reading import json_text
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION


def _write(subjects: Iterable[Subject]) -> bytes:
    blocks = [as_document(subject.document, subject.written.name) for subject in subjects]
    pack = {"kind": "pack", "format_version": FORMAT_VERSION, "blocks": blocks}
    data = json_text(blocks[0] if len(blocks) == 1 else pack).encode()
    if len(blocks) > 1 and (len(data) > limits.FILE_BYTES or data.count(b",") > limits.VALUES):
        raise ExportError(
            f"This pack could not be imported again: the limit is {limits.FILE_BYTES // 2**20} MiB or "
            f"{limits.VALUES:,} values. Export fewer stat blocks at a time, or a file for each."
        )
    return data


FORMAT = Format(
    ".pack.json",
    _write,
    lambda subject: (),
    "In Skyline Desktop, open or import the file. It holds everything, pictures included.",
    whole=True,
    ending_for=lambda subject: f".{subject.written.kind}.json",
)
