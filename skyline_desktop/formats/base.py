"""What an export format is, and the one way in which both fronts run one."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.formats.gm_text import without_gm_text
from skyline_desktop.formats.sheet import Sheet, build_sheet
from skyline_desktop.statblocks.figures.derive import figures_of, system_for, systems_of
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.models.blocks import Block, salvage_block
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.vocabulary import KINDS, SYSTEM_TITLES, SYSTEMS, Document, Kind, System

Paper = Literal["a4", "letter"]
MANY_TITLE = "Stat blocks"


class ExportError(SkylineError):
    """The format can't hold this stat block."""


class Book(NamedTuple):
    """Choices for the formats that can be bound as a book."""

    title: str = ""
    author: str = ""
    licence: str = ""
    all_systems: bool = False
    all_variants: bool = False
    plain: bool = False
    """Black and grey on white, for a plain printer."""


class Options(NamedTuple):
    system: System | None = None
    """None is whichever the block has, 5E first. A block with no side for the chosen one uses its own."""
    variant: str | None = None
    paper: Paper = "a4"
    one_file: bool | None = None
    """Whether several blocks share a file, where the format allows both. None is the format's habit."""
    notes: bool = False
    """Whether the GM's notes go too. See ``gm_text``."""
    book: Book = Book()


@dataclass
class Subject:
    """One stat block, made ready for an exporter."""

    document: Document
    """Like the two blocks, it lacks the GM's notes unless they were asked for or the format is ``whole``."""
    written: Block
    """As its file has it, with every variant."""
    block: Block
    """As the chosen variant."""
    system: System
    options: Options

    @property
    def variant(self) -> str | None:
        return self.options.variant if isinstance(self.written, Machine) else None

    @property
    def identity(self) -> str:
        """A digest that outlasts edits to the figures, for tools in which an import replaces its namesake."""
        return hashlib.sha256(ascii((self.block.kind, self.block.id, self.block.name)).encode()).hexdigest()

    @cached_property
    def figures(self) -> Figures:
        return figures_of(self.written, self.system, self.variant)

    @cached_property
    def sheet(self) -> Sheet:
        return build_sheet(self.written, self.system, self.variant)


@dataclass(frozen=True)
class Format:
    """Each exporter module has one, called ``FORMAT``."""

    ending: str
    """Of its files' names, such as ``.5etools.json``."""
    write: Callable[[Iterable[Subject]], str | bytes]
    """One file's content. Go through the subjects once: progress is counted, and Cancel raised, as each is taken."""
    losses: Callable[[Subject], Iterable[str]]
    """What the file will lack of this block, as sentences that do not name it. Start from ``usual_losses``."""
    how_to_load: str
    many: Literal["separate", "either", "together"] = "either"
    """Several blocks go one to a file always; one to a file unless asked; or in one file unless asked."""
    kinds: tuple[Kind, ...] = KINDS
    systems: tuple[System, ...] = SYSTEMS
    whole: bool = False
    """It is a source file, with every system and variant and the GM's text, so there is nothing to choose."""
    paged: bool = False
    """The paper size matters."""
    wordless: bool = False
    """It holds only artwork, so neither the system nor the GM's notes matter."""
    binding: Literal["never", "if_titled", "always"] = "never"
    """When it is a book, with a cover and contents. Unless never, it reads ``Options.book``."""
    stem_for: Callable[[Subject], str] | None = None
    """Where the target names its files by something other than the title."""
    ending_for: Callable[[Subject], str] | None = None
    """Where a lone block's file has another ending."""

    def joins(self, options: Options) -> bool:
        """Whether several blocks will share one file."""
        return self.many != "separate" and (self.many == "together" if options.one_file is None else options.one_file)


class ExportedFile(NamedTuple):
    title: str
    """To name it by. It is the user's text, and no safe file name yet."""
    ending: str
    data: bytes


class Export(NamedTuple):
    files: list[ExportedFile]
    lost: list[tuple[str, str]]
    """Pairs of a block's name and something that its file lacks."""
    refused: list[str]
    """Why each block that the format can't hold was left out."""

    def loss_lines(self, *, named: bool = True) -> list[str]:
        """Each loss once, with the blocks that it befalls."""
        names: dict[str, list[str]] = {}
        for name, loss in self.lost:
            names.setdefault(loss, []).append(name)
        return [f"{brief_listing(each)}: {loss}" if named else loss for loss, each in names.items()]


def brief_listing(names: Sequence[str], most: int = 4) -> str:
    """Such as "a, b, c and 12 more"."""
    return listing(names if len(names) <= most else (*names[: most - 1], f"{len(names) - most + 1:,} more"))


def prepare(exporter: Format, document: Document, options: Options) -> Subject:
    """Takes any draft. Raises ``SkylineError`` if the format can't hold it, or it has no such variant."""
    if not (options.notes or exporter.whole):
        document = without_gm_text(document)
    written = salvage_block(document)
    if written.kind not in exporter.kinds:
        kinds = listing(f"{kind}s" for kind in exporter.kinds)
        raise ExportError(f"{written.name} is a {written.kind}, and this format holds only {kinds}.")
    block = with_variant(written, options.variant) if isinstance(written, Machine) else written
    system = system_for(block, options.system or exporter.systems[0])
    if system not in exporter.systems:
        system = system_for(block, exporter.systems[0])
    if system not in exporter.systems:
        wanted = listing((SYSTEM_TITLES[each] for each in exporter.systems), "or")
        raise ExportError(f"{block.name} has no {wanted} figures, and this format holds no others.")
    return Subject(document, written, block, system, options)


def export(
    exporter: Format,
    documents: Iterable[Document],
    options: Options | None = None,
    deliver: Callable[[ExportedFile], None] | None = None,
) -> Export:
    """``documents`` is read lazily, so a generator can report progress, or raise to cancel.

    With ``deliver``, each file goes there as it is made, and none is kept in the result.
    """
    options = options or Options()
    result = Export([], [], [])
    taken: list[tuple[str, str]] = []

    def subjects() -> Iterator[Subject]:
        for document in documents:
            try:
                subject = prepare(exporter, document, options)
            except SkylineError as error:
                result.refused.append(str(error))
                continue
            name = subject.written.name if exporter.whole else subject.block.name
            stem = exporter.stem_for(subject) if exporter.stem_for else name
            taken.append((stem, exporter.ending_for(subject) if exporter.ending_for else exporter.ending))
            losses = dict.fromkeys((*_choices_not_met(exporter, subject), *exporter.losses(subject)))
            if subject.document != document and not exporter.wordless:
                losses["The GM's notes are left out."] = None
            result.lost.extend((name, loss) for loss in losses)
            yield subject

    for batch in [subjects()] if exporter.joins(options) else ([subject] for subject in subjects()):
        try:
            content = exporter.write(batch)
        except ExportError as error:
            result.refused.append(str(error))
            taken.clear()
        if taken:
            title, ending = taken[0] if len(taken) == 1 else (MANY_TITLE, exporter.ending)
            if exporter.binding != "never" and exporter.joins(options):
                title = options.book.title.strip() or title
            (deliver or result.files.append)(
                ExportedFile(title, ending, content.encode() if isinstance(content, str) else content)
            )
        taken.clear()
    return result


def _choices_not_met(exporter: Format, subject: Subject) -> Iterator[str]:
    wanted = subject.options.system
    if wanted and wanted != subject.system and not exporter.whole and subject.block.kind != "flexbot":
        why = "It has no" if wanted in exporter.systems else "This format holds no"
        yield f"{why} {SYSTEM_TITLES[wanted]} figures, so the {SYSTEM_TITLES[subject.system]} ones are used."


def usual_losses(
    subject: Subject, *, diagram: bool = False, tags: bool = False, systems: bool = False, variants: bool = False
) -> Iterator[str]:
    """What a format loses by holding one system and one variant, as text. The flags say what it keeps besides."""
    written = subject.written
    others = [SYSTEM_TITLES[system] for system in systems_of(written) if system != subject.system]
    if others and not systems:
        yield f"The {listing(others)} figures are left out."
    if isinstance(written, Machine):
        if len(written.variants) > 1 and not variants:
            yield "The other variants are left out."
        if not diagram:
            yield "The diagram is left out."
    if subject.figures.parts:
        yield "Components are described in words: nothing works out their damage."
    if written.kind == "flexbot":
        yield "Modules are described in words: nothing shares damage among them."
    if left_out := [name for name, lost in (("tags", written.tags and not tags), ("links", written.links)) if lost]:
        yield f"{listing(left_out).capitalize()} are left out."
