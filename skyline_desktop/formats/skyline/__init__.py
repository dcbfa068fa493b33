"""Skyline's own ``*.machine.yaml``, both ways."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from skyline_desktop.formats.base import Format, Subject, brief_listing
from skyline_desktop.formats.skyline import remainder
from skyline_desktop.formats.skyline.facts import add_bundled_facts
from skyline_desktop.formats.skyline.layout import action_ids, machine_layout
from skyline_desktop.formats.skyline.losses import losses
from skyline_desktop.formats.skyline.reader import read_machine
from skyline_desktop.formats.skyline.remainder import ABSENT, Difference, Remainder, key_in
from skyline_desktop.formats.skyline.vocabulary import id_words
from skyline_desktop.formats.skyline.yaml_text import parse_yaml, yaml_text
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import ReadError
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document

_MACHINE_KEYS = ("id", "title", "plural", "overrideSource", "role", "size", "variant", "action", "component", "adapter")


def read_skyline(text: str, name: str) -> Document:
    """A machine with no errors: whatever is unfinished or out of place in the file is a gap."""
    source = parse_yaml(text, name)
    if source is None:
        raise ReadError(f"{name}: the file is empty.")
    if sum(key_in(source, key) is not ABSENT for key in _MACHINE_KEYS) < 3:
        raise ReadError(f"{name}: this is not a Skyline machine, which has keys such as id, title, action and adapter.")
    try:
        document, kept = read_machine(source)
    except ReadError as error:
        raise ReadError(f"{name}: {str(error).removeprefix(': ')}") from None
    add_bundled_facts(document)
    kept.differences = remainder.compare(machine_layout(Machine.model_validate(document), kept), source)
    return as_document(document | {"foreign": {"skyline": msgspec.to_builtins(kept)}}, name)


def skyline_gaps(document: Document) -> list[Problem]:
    """Gaps that only an imported machine's Skyline file has: repeated ids, and placeholders not yet filled."""
    machine = salvage_block(document)
    if not isinstance(machine, Machine) or not (kept := _kept(machine)):
        return []
    ids = action_ids(machine, kept)
    gaps = [
        Problem(
            "gap",
            ("actions", position, "id"),
            f"{action.name} › Id: the Skyline file lists “{key}” twice. Give this action an id of its own.",
        )
        for position, (action, key) in enumerate(zip(machine.actions, ids, strict=True))
        if key != action.id and ids.count(key) > 1
    ]
    if places := list(remainder.placeholders(machine_layout(machine, kept), kept.differences or Difference())):
        message = f"The Skyline file has a placeholder, or a value that can't be read, at {brief_listing(places)}."
        gaps.append(Problem("gap", ("foreign", "skyline"), message))
    return gaps


def _kept(machine: Machine) -> Remainder | None:
    """None if it was not imported, or if the remainder has been spoiled by hand."""
    try:
        return msgspec.convert(machine.foreign.get("skyline"), Remainder)
    except msgspec.ValidationError:
        return None


def _rendered(machine: Machine, kept: Remainder) -> dict[Any, Any]:
    written = remainder.render(machine_layout(machine, kept), kept.differences or Difference())
    return written if isinstance(written, dict) else {}


def _file_of(subject: Subject) -> tuple[Machine, dict[Any, Any], bool]:
    """The machine, its file's data, and whether its remainder could be used."""
    machine = subject.written
    assert isinstance(machine, Machine)
    with suppress(ReadError):
        if kept := _kept(machine):
            return machine, _rendered(machine, kept), True
    return machine, _rendered(machine, Remainder()), False


def _write(subjects: Iterable[Subject]) -> str:
    (subject,) = subjects
    return yaml_text(_file_of(subject)[1])


def _losses(subject: Subject) -> Iterator[str]:
    machine, written, restored = _file_of(subject)
    # Only a remainder spoiled by hand can keep the file from being read back.
    with suppress(ReadError):
        yield from losses(machine, written)
    if "skyline" in machine.foreign and not restored:
        yield "What was kept from its Skyline file is damaged, and is left out."


FORMAT = Format(
    ".machine.yaml",
    _write,
    _losses,
    "Put the file in the data/machine folder of a copy of Skyline. This app imports it too.",
    many="separate",
    kinds=("machine",),
    whole=True,
    stem_for=lambda subject: "".join(id_words(subject.written.id or subject.written.name)) or subject.written.name,
)
