"""What can be added to a sentence, and the changes that add it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath, child
from skyline_desktop.statblocks.vocabulary import capitalized
from skyline_desktop.ui.editor.sentences.clauses import RARELY
from skyline_desktop.ui.editor.sentences.composing import Opening, Sentence, inner_schema, kinds_of
from skyline_desktop.ui.editor.sentences.phrasebook import PHRASES

Choices = Callable[[FieldPath], Mapping[str, str]]
"""The parts or actions that the field at these steps can name."""
_OWNERS = {"Effect": "The condition", "Save": "The save", "Amount": "The damage", "Requirement": "The requirement"}


class ClauseOffer(NamedTuple):
    menus: tuple[str, ...]
    title: str
    changes: Mapping[FieldPath, Any]
    opens: FieldPath
    opens_list: bool = False


def offers_for(sentence: Sentence, has: frozenset[str], choices: Choices) -> list[ClauseOffer]:
    """Those for the sentence's own record come first, and the unusual ones last."""
    found: list[ClauseOffer] = []
    # The save in "A condition, unless it saves" is worded before the damage, but its options matter less.
    for opening in sorted(sentence.openings, key=lambda opening: len(opening.record.steps)):
        clause = opening.clause
        under = clause.under if clause.wants in ("", *has) else RARELY
        for offer in _ways(opening, has, choices):
            menus = (under, *offer.menus) if under else offer.menus
            if any(each[:2] == (menus, offer.title) for each in found):
                owner = _OWNERS.get(opening.record.name, "The next")
                offer = offer._replace(title=f"{offer.title} ({owner.lower()})")
            found.append(offer._replace(menus=menus))
    return sorted(found, key=lambda offer: offer.menus[:1] == (RARELY,))


def _ways(opening: Opening, has: frozenset[str], choices: Choices) -> Iterator[ClauseOffer]:
    clause, record = opening
    first = clause.fields[0]
    schema, path = record.schema_of(first), record.steps + first
    inner = inner_schema(schema)
    if "properties" in schema.get("items", ()):
        listed = value_at(record.value, first)
        count = len(listed) if isinstance(listed, list) else 0
        if count >= schema["maxItems"]:
            return
        path = (*path, count)
    title = clause.offer or schema["title"]
    also = {(*record.steps, *name.split(".")): value for name, value in clause.also.items() if value is not None}
    starts = dict(clause.starts)
    for kind, words in kinds_of(inner.get("x-record", "")).items():
        if words.wants in ("", *has):
            starts[capitalized(words.names_kind)] = {"kind": kind, **words.also}
    # Where it begins by naming a part or an action, the menu lists them.
    naming = PHRASES[inner["x-record"]][0].fields[0] if "properties" in inner else ()
    named = child(inner, naming[0]) if naming else schema
    if not (starts or clause.opens_list) and inner_schema(named).get("x-refers") in ("parts", "actions"):
        for name, shown in choices(path + naming).items():
            value = [name] if "items" in named else name
            starts[shown] = {naming[0]: value, **clause.start} if naming else value
    for name, start in starts.items():
        yield ClauseOffer((title,), name, {path: start, **also}, path)
    if not starts:
        yield ClauseOffer((), title, {path: clause.start, **also}, path, clause.opens_list)
