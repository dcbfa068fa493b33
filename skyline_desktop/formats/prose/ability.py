"""The ability in the making: what the sentences that were read so far have stated."""

from dataclasses import dataclass, field

from skyline_desktop import limits
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.results import Result, Save, result_fields
from skyline_desktop.formats.prose.source import Source, Span
from skyline_desktop.formats.prose.subjects import Subjects
from skyline_desktop.formats.pruning import pruned
from skyline_desktop.statblocks.vocabulary import Document, System


@dataclass
class Ability:
    source: Source
    names: Names
    subjects: Subjects
    kind: str
    system: System
    is_attack: bool
    fields: Document = field(default_factory=dict)
    """The action's own, other than its outcomes."""
    figures: Document = field(default_factory=dict)
    """Those of its game."""
    results: list[Result] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    label: str = "hit"
    """The last heading, such as "Success:", which holds until the next."""
    label_only_if: list[Document] = field(default_factory=list)
    last_only_if: list[Document] = field(default_factory=list)
    """What "otherwise" turns around."""
    strikes_all: bool = False
    spares_allies: bool = False
    odd_types: list[Span] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        return max(len(self.results), len(self.saves)) >= limits.ABILITY_ROWS

    @property
    def effects(self) -> list[Result]:
        return [result for result in self.results if result.name == "effect"]

    def extend(self, name: str, rows: list[Document]) -> None:
        known = self.fields.setdefault(name, [])
        known += [row for row in rows if row not in known][: limits.ABILITY_ROWS - len(known)]

    def finished(self, title: str) -> Document:
        """The fields of an action, without those that say nothing."""
        self._keep_bare_saves()
        for result in self.effects:
            result.effect.setdefault("title", title.lower()[: limits.LINE_CHARACTERS] or "affected")
        stated = result_fields(self.results, self.saves, self.is_attack, self.system)
        fields = self.fields | {"outcomes": stated["outcomes"]}
        figures = self.figures | stated["figures"]
        if "area" in fields and self.spares_allies:
            fields["area"]["spares_allies"] = True
        if self.system == "5e" and self.strikes_all and "area" not in fields and "save" in figures:
            figures["area"] = True
        fields["dnd5e" if self.system == "5e" else self.system] = figures
        done: Document = pruned(fields, blanks=(None, [], {}))
        return done

    def _keep_bare_saves(self) -> None:
        """A save whose result the vocabulary can't say is still rolled, and a failure shows the words."""
        for save in self.saves:
            is_own = save is self.saves[0] and not self.is_attack
            is_own = is_own and all(result.save is save for result in self.results if result.to == "target")
            if not is_own and not any(result.save is save for result in self.results):
                words = self.source.words(save.span)
                self.results.append(Result("text", words, save.span, save, only_if=save.only_if))
        del self.results[limits.ABILITY_ROWS :]
