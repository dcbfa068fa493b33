"""Makes the sentences for a record's JSON from the phrasebook and the schema, with only the words that apply."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from skyline_desktop.statblocks.ability_terms import AURAS
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath, Schema, child
from skyline_desktop.statblocks.vocabulary import ABILITIES
from skyline_desktop.ui.editor.sentences.clauses import Clause, Gap, rare, tokens
from skyline_desktop.ui.editor.sentences.phrasebook import (
    CHOICE_WORDS,
    DECIDED_BY,
    EITHER,
    EP2_SAVES,
    MOMENTS,
    PHRASES,
)

# Tables and forms have the other fields of these.
_ROOTS = ("Action", "Weapon", "Component", "Variant")
# After a 1.
_SINGULAR = {"rounds": "round", "rounds,": "round,", "times": "time"}


class Record(NamedTuple):
    """One JSON object within the thing that is being edited."""

    name: str
    steps: FieldPath
    schema: Schema
    value: Any

    @property
    def decider(self) -> str:
        return DECIDED_BY.get(self.name, "kind")

    @property
    def kind(self) -> Any:
        stated = value_at(self.value, (self.decider,))
        return child(self.schema, self.decider).get("default") if stated is None else stated

    def schema_of(self, steps: FieldPath) -> Schema:
        schema = self.schema
        for step in steps:
            schema = child(schema, step)
        return schema

    def states(self, steps: FieldPath) -> bool:
        value, schema = value_at(self.value, steps), self.schema_of(steps)
        return value not in (None, [], schema.get("default")) and bool(schema)


class Removal(NamedTuple):
    title: str
    fields: tuple[FieldPath, ...]


class Slot(NamedTuple):
    steps: FieldPath
    record: Record
    note: str
    """What a blank means or, for a record's kind, the words that stand for it."""
    names: Mapping[Any, str]
    joint: str
    removal: Removal | None
    """What takes its clause away."""


class Opening(NamedTuple):
    """A clause that could be added."""

    clause: Clause
    record: Record


@dataclass
class Sentence:
    steps: FieldPath = ()
    depth: int = -1
    removal: Removal | None = None
    tokens: list[str | Slot] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)
    removals: list[Removal] = field(default_factory=list)

    @property
    def slots(self) -> list[Slot]:
        return [token for token in self.tokens if isinstance(token, Slot)]


def compose(schema: Schema, value: Any, has: frozenset[str], held: FieldPath = ()) -> list[Sentence]:
    """The first sentence has no words, and holds what can be added to the whole.

    ``has`` is what clauses may want of the stat block. The field at ``held`` is shown even while it is blank.
    """
    composer = _Composer(value, has, held)
    composer.record(Record(schema["x-record"], (), schema, value), composer.sentences[0], None)
    return composer.sentences


def kinds_of(record_name: str) -> dict[str, Clause]:
    return {clause.kinds[0]: clause for clause in PHRASES.get(record_name, ()) if clause.names_kind}


def fields_for(record_name: str, kind: object) -> set[str | int]:
    """The fields that some clause has for this kind of the record, or for any kind where that is None."""
    clauses = (each for each in PHRASES[record_name] if kind is None or not each.kinds or kind in each.kinds)
    return {steps[0] for clause in clauses for steps in clause.fields}


def inner_schema(schema: Schema) -> Schema:
    """Of a list's items, or else the field's own."""
    inner: Schema = schema.get("items", schema)
    return inner


@cache
def _spare_clause(name: str, title: str) -> Clause:
    return rare(f"({title.lower()}: {{{name}}})", title)


class _Composer:
    def __init__(self, root: Any, has: frozenset[str], held: FieldPath) -> None:
        self._root, self._has, self._held = root, has, held
        self.sentences = [Sentence()]
        self._with_deeds: set[FieldPath] = set()

    def record(self, record: Record, sentence: Sentence, removal: Removal | None) -> None:
        for clause in PHRASES[record.name]:
            if not clause.kinds or record.kind in clause.kinds:
                self._clause(clause, record, sentence, removal)
        if record.name in _ROOTS:
            return
        # Nothing that a file states is hidden, even where it does not apply.
        worded, ever_worded = fields_for(record.name, record.kind), fields_for(record.name, None)
        for name, schema in record.schema["properties"].items():
            if name not in worded and (name not in ever_worded or self._shows(record, (name,))):
                self._clause(_spare_clause(name, schema["title"]), record, sentence, removal)

    def _shows(self, record: Record, steps: FieldPath) -> bool:
        whole = record.steps + steps
        return record.states(steps) or self._held[: len(whole)] == whole

    def _held_in(self, record: Record) -> FieldPath:
        depth = len(record.steps)
        return self._held[depth:] if self._held[:depth] == record.steps else ()

    def _clause(self, clause: Clause, record: Record, sentence: Sentence, removal: Removal | None) -> None:
        if not clause.fields:
            if clause.when is None or clause.when(record.value, self._held_in(record)):
                self._say(clause, record, sentence, removal, None)
            return
        first = clause.fields[0]
        schema = record.schema_of(first)
        if not schema:
            return
        optional = bool(clause.offer) or (not clause.names_kind and clause.wants not in ("", *self._has))
        shown = not optional or any(self._shows(record, steps) for steps in clause.fields)
        if shown and clause.when:
            shown = clause.when(record.value, self._held_in(record))
        is_list = "properties" in schema.get("items", ())
        if optional and (is_list or not shown):
            sentence.openings.append(Opening(clause, record))
        if not shown:
            return
        path = record.steps + first
        title = clause.offer or schema["title"]
        if not is_list:
            if optional:
                removal = Removal(title, tuple(record.steps + steps for steps in clause.fields))
                removal = removal._replace(fields=(*removal.fields, *_going_with(clause, record)))
            self._say(clause, record, self._sentence_for(clause, sentence, path, removal, optional), removal, None)
            return
        count = self._rows(path, schema)
        for row in range(count):
            removal = Removal(f"{title} ({row + 1})" if count > 1 else title, ((*path, row),))
            self._say(clause, record, self._sentence_for(clause, sentence, (*path, row), removal, True), removal, row)
        for inner in clause.more:
            self._clause(inner, record, sentence, None)

    def _rows(self, path: FieldPath, schema: Schema) -> int:
        listed = value_at(self._root, path)
        count = min(len(listed), schema["maxItems"]) if isinstance(listed, list) else 0
        return max(count, 1) if self._held[: len(path)] == path else count

    def _sentence_for(
        self, clause: Clause, sentence: Sentence, steps: FieldPath, removal: Removal | None, optional: bool
    ) -> Sentence:
        if clause.own_line:
            self.sentences.append(Sentence(steps, sentence.depth + 1, removal if optional else None))
            return self.sentences[-1]
        if optional and removal:
            sentence.removals.append(removal)
        return sentence

    def _say(
        self, clause: Clause, record: Record, sentence: Sentence, removal: Removal | None, row: int | None
    ) -> None:
        words = clause.again if row and clause.again else clause.words
        if clause.deed:
            if record.steps in self._with_deeds:
                sentence.tokens.append("and")
            self._with_deeds.add(record.steps)
        is_one = False
        for token in tokens(words):
            if isinstance(token, str):
                forms = token.split("~")
                word = forms[-1] if self._shows(record, ("save",)) else forms[0]
                sentence.tokens.append(_SINGULAR.get(word, word) if is_one else word)
                is_one = False
            else:
                is_one = value_at(record.value, token.steps) == 1
                self._fill(token, record, sentence, removal, row)
        for inner in clause.more if row is None else ():
            self._clause(inner, record, sentence, removal)

    def _fill(self, gap: Gap, record: Record, sentence: Sentence, removal: Removal | None, row: int | None) -> None:
        schema = inner_schema(record.schema_of(gap.steps))
        steps = record.steps + gap.steps
        if "properties" in schema:
            steps = steps if row is None else (*steps, row)
            inner = Record(gap.note or schema["x-record"], steps, schema, value_at(self._root, steps))
            self.record(inner, sentence, removal)
        else:
            name = f"{record.name}.{gap.steps[-1]}"
            joint = "or" if name in EITHER else "and"
            names = self._names(record, str(gap.steps[-1]), schema)
            sentence.tokens.append(Slot(steps, record, gap.note, names, joint, removal))

    def _names(self, record: Record, name: str, schema: Schema) -> Mapping[Any, str]:
        """The words for a closed list's choices."""
        if name == "kind":
            return {kind: clause.names_kind for kind, clause in kinds_of(record.name).items()}
        if name == "on":
            return MOMENTS["no roll" if "zone" in record.steps else self._roll()]
        if name == "to":
            return {"target": self._target(record), "self": "it"}
        if words := CHOICE_WORDS.get(f"{record.name}.{name}") or CHOICE_WORDS.get(name):
            return words
        if schema.get("type") == "boolean":
            return {True: "yes", False: "no"}
        if schema.get("enum") == list(ABILITIES):
            return EP2_SAVES if self._has - {"parts"} == {"ep2"} else ABILITIES
        return {choice: choice.replace("_", " ") for choice in schema.get("enum", ())}

    def _states(self, *steps: str) -> bool:
        return value_at(self._root, steps) is not None

    def _roll(self) -> str:
        if self._states("dnd5e", "attack") or self._states("dnd5e", "to_hit") or self._states("dice"):
            return "attack"
        if self._states("dnd5e", "save"):
            return "save"
        return "attack" if self._states("cypher", "damage") else "no roll"

    def _target(self, outcome: Record) -> str:
        if "zone" in outcome.steps:
            return "whoever is there"
        if self._states("area"):
            return "each one caught"
        if value_at(self._root, ("trigger", "kind")) in ("turn_start", "turn_end"):
            return "it (there is no target)"
        if value_at(self._root, ("trigger", "kind")) in AURAS:
            return "that one"
        return "whoever caused it" if self._states("trigger") else "the target"


def _going_with(clause: Clause, record: Record) -> list[FieldPath]:
    return [(*record.steps, *name.split(".")) for name, value in clause.also.items() if value is None]
