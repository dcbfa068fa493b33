"""Stat blocks under review: what was read from a text, what was not, and what the user chose to do. No Qt here."""

from dataclasses import dataclass, field

from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import text_records
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.formats.review.findings import OWN_SOURCES, Finding, findings_in
from skyline_desktop.formats.review.fixes import fixed, fixes_for, is_rolled_now
from skyline_desktop.formats.review.marks import marks_in
from skyline_desktop.statblocks.vocabulary import Document, capitalized

LEAVE = "Leave as text"
PASTED = "The pasted text"


@dataclass
class Reviewed:
    document: Document
    """As it was read, with no fix."""
    findings: list[Finding]
    marks: list[Span | None]


@dataclass
class Review:
    text: str = ""
    blocks: list[Reviewed] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    """Why the text, or some of its blocks, could not be read."""
    _choices: dict[tuple[str, Finding], str] = field(default_factory=dict)
    """The title of each chosen fix. It outlasts changes to other parts of the text."""

    def read(self, text: str) -> None:
        self.text, self.causes = text, []
        documents, is_worded = [], False
        try:
            records = text_records(text, PASTED)
            is_worded = records.source not in OWN_SOURCES
            for name, result in records.results:
                if isinstance(result, str):
                    self.causes.append(f"{name}: {result}")
                else:
                    documents.append(result)
        except SkylineError as error:
            cause = str(error).removeprefix(PASTED).lstrip(":, ")
            self.causes.append(capitalized(cause))
        self._hold(documents, [findings_in(document) if is_worded else [] for document in documents])

    def show_saved(self, document: Document, findings: list[Finding]) -> None:
        """A block from a file of another shape has its own paragraphs as its text."""
        actions = (each for each in document.get("actions", ()) if each.get("dnd5e", {}).get("text"))
        paragraphs = (f"{each['title']}. {each['dnd5e']['text']}" for each in actions)
        self.text = "\n\n".join((document["title"], *paragraphs, document.get("notes", "")))
        self._hold([document], [findings])

    def _hold(self, documents: list[Document], findings: list[list[Finding]]) -> None:
        marks = marks_in(self.text, documents, findings) if any(findings) else [[] for _ in documents]
        self.blocks = [Reviewed(*each) for each in zip(documents, findings, marks, strict=True)]

    def choice(self, block: Reviewed, finding: Finding) -> str | None:
        return self._choices.get((block.document["title"], finding))

    def choose(self, block: Reviewed, finding: Finding, title: str | None) -> None:
        """None takes a choice back."""
        self._choices.pop((block.document["title"], finding), None)
        if title:
            self._choices[block.document["title"], finding] = title

    def settled(self, block: Reviewed) -> list[bool]:
        """For each finding, whether nothing is left to choose."""
        result = self.result(block)
        return [
            self.choice(block, finding) is not None or is_rolled_now(finding, block.document, result)
            for finding in block.findings
        ]

    def result(self, block: Reviewed) -> Document:
        document = block.document
        mended = document
        # A save comes first, as damage may hang on it, and may then need no fix of its own.
        for finding in sorted(block.findings, key=lambda finding: finding.kind != "dc"):
            title = self.choice(block, finding)
            if title is None or is_rolled_now(finding, block.document, mended):
                continue
            for fix in fixes_for(finding, block.document):
                if fix.title == title:
                    document = fixed(document, finding, fix)
            if finding.kind == "dc":
                mended = document
        return document
