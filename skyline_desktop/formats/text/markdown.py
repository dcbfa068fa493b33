"""Plain Markdown, with one pipe table."""

from collections.abc import Iterable, Iterator

from skyline_desktop.formats.base import Format, Subject, usual_losses
from skyline_desktop.formats.emphasis import MARKDOWN, styled
from skyline_desktop.formats.escaping import markdown_text
from skyline_desktop.formats.sheet import Property, Section, Sheet, run_in


def score_table(scores: tuple[Property, ...]) -> str:
    rows = (
        [label for label, _ in scores],
        [":-:"] * len(scores),
        [markdown_text(value) for _, value in scores],
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def section_paragraphs(section: Section) -> Iterator[str]:
    yield from (styled(line, MARKDOWN) for line in section.intro)
    for entry in section.entries:
        yield from run_in(entry, MARKDOWN)


def _properties(properties: tuple[Property, ...]) -> str:
    return "\n".join(f"- **{label}** {styled(value, MARKDOWN)}" for label, value in properties)


def body_blocks(sheet: Sheet) -> list[str]:
    """All between the title and the credit."""
    blocks = [sheet.subtitle and f"*{markdown_text(sheet.subtitle)}*"]
    if sheet.scores:
        blocks += (_properties(sheet.vitals), score_table(sheet.scores), _properties(sheet.details))
    else:
        blocks.append(_properties(sheet.vitals + sheet.details))
    for section in sheet.sections:
        blocks += (f"### {section.title}", *section_paragraphs(section))
    return list(filter(None, blocks))


def _blocks(sheet: Sheet) -> Iterator[str]:
    yield f"## {markdown_text(sheet.title)}"
    yield from body_blocks(sheet)
    yield sheet.credit and f"> {styled(sheet.credit, MARKDOWN)}"


def _write(subjects: Iterable[Subject]) -> str:
    return "\n\n".join(block for subject in subjects for block in _blocks(subject.sheet) if block) + "\n"


FORMAT = Format(
    ".md",
    _write,
    usual_losses,
    "Open the file in any Markdown editor, or paste it into a wiki or a forum post. The ability scores are a pipe "
    "table, as on GitHub.",
)
