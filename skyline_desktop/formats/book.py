"""What a book says about each stat block, and in its credits. The PDF and the Homebrewery export set these words."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from skyline_desktop.errors import counted, listing
from skyline_desktop.formats.base import Book, Subject, usual_losses
from skyline_desktop.formats.emphasis import Rich, Span, excerpt, run_on
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.sheet import Entry, Section, Sheet, build_sheet
from skyline_desktop.statblocks.figures.derive import systems_of
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import base_variant, with_variant
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Kind

T = TypeVar("T", bound=Hashable)
CHAPTERS: dict[Kind, str] = {"machine": "Machines", "flexbot": "Flexbots", "creature": "Creatures"}
_USUAL_TITLE = "Bestiary"
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?= [^a-z(])|$)")
_CREATIVE_COMMONS = re.compile(r"\bCC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -]([34]\.0)\b", re.IGNORECASE)


def sheets_of(subject: Subject) -> list[Sheet]:
    """One for each system in the book. With all variants, each ends in a section on how they differ."""
    book = subject.options.book
    others = [system for system in systems_of(subject.block) if book.all_systems and system != subject.system]
    sheets = [subject.sheet, *(build_sheet(subject.written, system, subject.variant) for system in others)]
    machine = subject.written
    if not (book.all_variants and isinstance(machine, Machine)):
        return sheets
    return [_with_variants(sheet, machine) for sheet in sheets]


def book_losses(subject: Subject, *, diagram: bool = False) -> Iterator[str]:
    book = subject.options.book
    return usual_losses(subject, diagram=diagram, systems=book.all_systems, variants=book.all_variants)


def _with_variants(sheet: Sheet, machine: Machine) -> Sheet:
    entries = []
    for variant in machine.variants:
        if variant is not base_variant(machine):
            # Under the base form's name, or every sentence that names it would differ.
            form = with_variant(machine, variant.id or variant.name)
            other = build_sheet(
                form.model_copy(update={"title": machine.title, "plural": machine.plural}), sheet.system
            )
            entries.append(Entry(one_line(variant.name), tuple(_changes(sheet, other)) or ("As the base form.",)))
    if not entries:
        return sheet
    return sheet._replace(sections=(*sheet.sections, Section("variants", "Variants", tuple(entries))))


def _changes(base: Sheet, variant: Sheet) -> Iterator[str]:
    """Its figures as one paragraph, then each action or component that is new, changed or gone."""
    before = dict((*base.vitals, *base.scores, *base.details))
    after = dict((*variant.vitals, *variant.scores, *variant.details))
    figures = [variant.subtitle] if variant.subtitle != base.subtitle else []
    figures += (run_on(_bold(label), value) for label, value in after.items() if before.get(label) != value)
    figures += (run_on(_bold(label), "none") for label in before if label not in after)
    if figures:
        yield run_on(*figures, joint="; ")
    for key in dict.fromkeys(section.key for section in (*variant.sections, *base.sections)):
        yield from _section_changes(base.section(key), variant.section(key))
    kept = {(section.key, entry.name) for section in variant.sections for entry in section.entries}
    had = ((section.key, entry.name) for section in base.sections if section.key != "loot" for entry in section.entries)
    if gone := [name for key, name in had if (key, name) not in kept]:
        yield f"It has no {listing(gone, 'or')}."


def _section_changes(base: Section, variant: Section) -> Iterator[str]:
    yield from (paragraph for paragraph in variant.intro if paragraph not in base.intro)
    before = {entry.name: entry.paragraphs for entry in base.entries}
    components = []
    suffix = " (loot)." if variant.key == "loot" else "."
    for name, paragraphs in variant.entries:
        old = before.get(name)
        if old == paragraphs:
            continue
        if old is not None and variant.key == "components" and (figures := _new_figures(old, paragraphs)):
            components.append((name, figures))
        else:
            yield run_on(_bold(name + suffix), *paragraphs)
    if components:
        yield run_on(
            _bold(variant.title), "; ".join(f"{listing(names)}: {said}" for names, said in grouped(components))
        )


def _new_figures(old: Sequence[str], new: Sequence[str]) -> str:
    """Such as "16 HP", where a component differs only in its opening figures, as most do in a tougher variant."""
    before, after = sentences(old), sentences(new)
    if not before or not after or before[1:] != after[1:]:
        return ""
    known = before[0].rstrip(".").split(", ")
    return ", ".join(figure for figure in after[0].rstrip(".").split(", ") if figure not in known)


def _bold(text: str) -> str:
    return Rich(text, [Span(0, len(text), "bold")])


def sentences(paragraphs: Iterable[str]) -> list[str]:
    return [excerpt(each, *found.span()) for each in paragraphs for found in _SENTENCE.finditer(each)]


class Row(NamedTuple):
    """A component or a variant in every system at once, or several that are alike."""

    name: str
    cells: tuple[tuple[str, ...], ...]
    """The paragraphs that hold in each system alone."""
    shared: tuple[str, ...]


def side_by_side(sheets: Sequence[Sheet], key: str) -> list[Row]:
    """The entries of one section. What every system says alike is said once."""
    sections = [dict(sheet.section(key).entries) for sheet in sheets]
    rows = []
    for name in dict.fromkeys(name for section in sections for name in section):
        texts = [section.get(name, ()) for section in sections]
        pieces = [sentences(text) if key == "components" else list(text) for text in texts]
        shared = tuple(piece for piece in pieces[0] if all(piece in others for others in pieces))
        cells = tuple(tuple(piece for piece in own if piece not in shared) for own in pieces)
        if key == "components":
            cells, shared = tuple((run_on(*cell),) for cell in cells), (run_on(*shared),)
        rows.append((name, (cells, tuple(filter(None, shared)))))
    return [Row(each_of(names), *texts) for names, texts in grouped(rows)]


def grouped(named: Iterable[tuple[str, T]]) -> list[tuple[tuple[str, ...], T]]:
    """Each thing once, with all the names that it comes under."""
    names: dict[T, list[str]] = {}
    for name, thing in named:
        names.setdefault(thing, []).append(name)
    return [(tuple(own), thing) for thing, own in names.items()]


def each_of(names: Sequence[str]) -> str:
    """Such as "Left Fin and Right Fin (each)"."""
    return f"{listing(names)} (each)" if names[1:] else names[0]


def title_of(book: Book, sheets: Sequence[Sheet]) -> str:
    """`sheets` has one for each stat block, here and below."""
    return one_line(book.title) or (sheets[0].title if len(sheets) == 1 else _USUAL_TITLE)


def blurb(blocks: Sequence[Sequence[Sheet]]) -> str:
    """Such as "25 machines and 6 flexbots for 5E, Cypher and Eclipse Phase"."""
    kinds = [sheets[0].kind for sheets in blocks]
    systems = {sheet.system for sheets in blocks for sheet in sheets}
    counts = listing(counted(kinds.count(kind), kind) for kind in CHAPTERS if kind in kinds)
    return f"{counts} for {listing(title for system, title in SYSTEM_TITLES.items() if system in systems)}"


def credit_section(book: Book, sheets: Sequence[Sheet]) -> Section:
    """The author's terms, then each credit once, with the blocks that carry it."""
    author, licence = one_line(book.author), one_line(book.licence)
    intro = [f"{title_of(book, sheets)} is by {author.rstrip('.')}."] if author else []
    if licence:
        intro.append(run_on(_bold("Licence:"), licence))
    names: dict[str, list[str]] = {}
    for sheet in sheets:
        if sheet.credit:
            names.setdefault(sheet.credit, []).append(sheet.title)
    if names:
        intro.append("The work credited below stays under its own terms.")
    terms = {(found[1].upper(), found[2]) for text in (licence, *names) for found in _CREATIVE_COMMONS.finditer(text)}
    intro += (
        f"The terms of CC {kind} {version} are at creativecommons.org/licenses/{kind.lower()}/{version}."
        for kind, version in sorted(terms)
    )
    entries = tuple(Entry(listing(titles), (credit,)) for credit, titles in names.items())
    return Section("credits", "Credits and licence", entries, tuple(intro))
