"""Our own JSON: one stat block, or several as a pack."""

from collections.abc import Iterable

from skyline_desktop import limits
from skyline_desktop.formats.base import ExportError, Format, Subject
from skyline_desktop.formats.importing import check_record_count
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import ReadError, json_text, parse_json
from skyline_desktop.statblocks.vocabulary import FORMAT_VERSION

_REFUSED = "This pack could not be imported again"


def _write(subjects: Iterable[Subject]) -> bytes:
    blocks = [as_document(subject.document, subject.written.name) for subject in subjects]
    if len(blocks) == 1:
        return json_text(blocks[0]).encode()
    text = json_text({"kind": "pack", "format_version": FORMAT_VERSION, "blocks": blocks})
    data = text.encode()
    try:
        if len(data) > limits.FILE_BYTES:
            raise ReadError(f"{_REFUSED}: it is larger than the limit of {limits.FILE_BYTES // 2**20} MiB.")
        # The importer's own checks, so that the two can't drift apart.
        check_record_count(len(blocks), _REFUSED)
        parse_json(text, _REFUSED)
    except ReadError as error:
        raise ExportError(f"{error} Export fewer stat blocks at a time, or a file for each.") from None
    return data


FORMAT = Format(
    ".pack.json",
    _write,
    lambda subject: (),
    "In Skyline Desktop, open or import the file. It holds everything, pictures included.",
    whole=True,
    ending_for=lambda subject: f".{subject.written.kind}.json",
)
