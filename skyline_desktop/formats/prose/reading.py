"""Reads the text of a trait or action as the fields that mean the same, and says what it did not understand."""

import re
from bisect import bisect_left, bisect_right
from typing import Literal, NamedTuple

from skyline_desktop.formats.prose.ability import Ability
from skyline_desktop.formats.prose.clauses import circumstance
from skyline_desktop.formats.prose.meanings import read_sentence
from skyline_desktop.formats.prose.multiattack import Sequence
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.results import Result
from skyline_desktop.formats.prose.sentence import Sentence
from skyline_desktop.formats.prose.source import Source, Span
from skyline_desktop.formats.prose.subjects import Subjects
from skyline_desktop.formats.prose.words import DICE, NUMBER, TYPE, count
from skyline_desktop.statblocks.vocabulary import Document, System

FigureKind = Literal["dice", "dc", "type"]
FIGURE = re.compile(
    rf"(?P<dice>(?:\b\d{{1,5}} ?\()?(?<![a-z\d])(?=\d|d\d{{1,3}} \w{{1,12}} damage){DICE}\)?|\b\d{{1,4}} {TYPE} damage)"
    r"|(?P<dc>\b(?:dc|cd|sg|dd) ?\+?[lio]?\d{1,3})",
    re.IGNORECASE | re.ASCII,
)
_USES_OTHERS = re.compile(
    r"^(?:[\w' -]{1,60}?,? )?(?:makes|uses|can (?:make|use)|attacks) (?!its [^.]{1,60} whole|[^.]{0,200}\bdc \d)"
    r"(?!everyone|up to \w{1,12} characters)"
)
MULTIATTACK = re.compile(r"multi-? ?attack", re.IGNORECASE)
_EACH_ATTACK = re.compile(r"each attack (?P<apart>is against a different character and )?inflicts (?P<points>\d{1,3}) ")
_POINTS_EACH = re.compile(
    rf"(?:it attacks (?P<count>{NUMBER}) (?:different )?characters(?: (?:next to|near) it)?|.{{1,200}})"
    r", for (?P<points>\d{1,3}) points? each\.?"
)
_RIDER = re.compile(r"\bdc \d{1,3} [a-z]|\bdamage\b|\bgrappled \(escape(?!.{0,100}\buses\b)")
_GOES_ON = re.compile(r"\b(?:replace|swap|alternatively|in place of|instead of)\b")
_ITEM = re.compile(
    r"(?:[-•] |\d{1,2}[.:] )?(?!Hit\b|Miss\b|Success|Response|Trigger|At Will|\w* ?Failure|\w+ Saving Throw"
    r"|[\w ]{0,30}Attack)"
    r"(?P<name>[A-Z][a-z]{2,20}(?: [A-Z][a-z]{2,20}){0,3})[.:] |[-•] (?P<words>[A-Z]\w{0,20}(?: \w{1,20}){1,4})"
)
_MOST_SENTENCES = 12


class Unread(NamedTuple):
    """Dice, a DC or a damage type that is in the text and not in the data."""

    kind: FigureKind
    span: Span
    words: str


class Leftover(NamedTuple):
    """A sentence that says more than the fields do, as it was written."""

    words: str
    is_read_in_part: bool
    follows_rules: bool


class Reading(NamedTuple):
    fields: Document
    """Those of an action that the text states: ``dnd5e`` or ``cypher``, ``area``, ``outcomes`` and so on."""
    understood: list[Span]
    unread: list[Unread]
    leftovers: list[Leftover]

    @property
    def rest(self) -> str:
        return " ".join(each.words for each in self.leftovers)


def read_ability(
    text: str,
    names: Names | None = None,
    *,
    title: str = "",
    kind: str = "action",
    system: System = "5e",
    beside: Document | None = None,
) -> Reading:
    """``beside`` holds the figures that the action has apart from this text, such as ``to_hit`` and ``damage``."""
    beside = beside or {}
    is_attack = beside.get("to_hit") is not None
    source, names = Source(text), names or Names()
    subjects = Subjects(source.plain, names.own_words)
    has_figures = any(beside.get(name) for name in ("save", "damage", "area", "defense"))
    ability = Ability(source, names, subjects, title, kind, system, is_attack, has_figures, bool(beside.get("damage")))
    ability.is_aimed = bool(beside.get("range_feet"))
    placed: list[Span] = []
    rest: list[Span] = []
    for span in _after_sequence(ability, placed, rest):
        if span.start and source.shown[span.start - 1] == "\n" and (item := _ITEM.match(source.shown, span.start)):
            ability.option = [circumstance(f"“{item['name'] or item['words']}” applies")]
            ability.label, ability.label_only_if = "hit", []
        sentence = Sentence(ability, span)
        is_whole = read_sentence(sentence)
        placed += sentence.placed
        rest += [] if is_whole else [span]
    for result in ability.results if ability.fields["sequence"] else ():
        result.only_if = result.only_if or [circumstance("its attacks hit")]
    fields = ability.finished()
    if not fields:
        placed, rest = [], list(source.sentences())
    placed = sorted({*placed, *ability.included})
    return Reading(
        fields,
        [source.in_original(span) for span in placed],
        _unread(source, placed, ability.odd_types),
        [_leftover(source, span, placed) for span in sorted(rest)],
    )


def _leftover(source: Source, sentence: Span, placed: list[Span]) -> Leftover:
    before, to_its_end = (bisect_left(placed, (edge,)) for edge in sentence)
    return Leftover(source.original[slice(*source.in_original(sentence))], to_its_end > before, before > 0)


def _after_sequence(ability: Ability, placed: list[Span], rest: list[Span]) -> list[Span]:
    """Reads the sentences that name other actions, and returns the others."""
    spans, names = list(ability.source.sentences()), ability.names
    said = [ability.source.plain[span.start : span.end] for span in spans[:_MOST_SENTENCES]]
    is_multiattack = bool(MULTIATTACK.match(ability.title))
    if not is_multiattack:
        may_name = ability.kind != "trait" and not ability.is_attack
        said = [first for first in said[:1] if may_name and _names_others(first)]
    # Those that can be named themselves may name only attacks, which name nothing: so no loop can form.
    may_name_any = is_multiattack or ability.kind in ("reaction", "legendary", "lair")
    sequence = Sequence(names.actions if may_name_any else names.attacks, names)
    others: list[Span] = []
    for span, words in zip(spans, said, strict=False):
        before = sequence.steps()
        if each := _EACH_ATTACK.match(words) if ability.system == "cypher" else None:
            ability.figures |= {"damage": int(each["points"]), "targets": each["apart"] and len(sequence.slots)}
            placed.append(span)
        elif each := _POINTS_EACH.fullmatch(words) if ability.system == "cypher" else None:
            ability.figures |= {"damage": int(each["points"]), "targets": each["count"] and count(each["count"])}
            ability.has_figures = True
            placed.append(span)
            rest += [] if each["count"] else [span]
        elif sequence.slots and (_RIDER.search(words) or (others and not _GOES_ON.search(words))):
            others.append(span)
        elif (is_whole := sequence.read(words)) or sequence.steps() != before:
            placed += [] if FIGURE.search(words) else [span]
            rest += [] if is_whole else [span]
        else:
            (rest if is_multiattack else others).append(span)
    ability.fields["sequence"] = sequence.steps()
    for clause, action in sequence.follow_ups:
        tick = circumstance(clause.rstrip(",").partition(" ")[2])
        ability.results.append(Result("action", action, Span(0, 0), on="use", to="self", only_if=[tick]))
    if is_multiattack and sequence.slots:
        # What follows its attacks, such as a save when two of them hit, is read as what follows a hit.
        ability.is_attack = True
    ability.has_damage |= bool(sequence.slots)
    return others + spans[len(said) :]


def _names_others(sentence: str) -> bool:
    return bool(_USES_OTHERS.match(sentence)) and not re.search(
        r"\b(?:when|if|while|whenever|until it attacks)\b", sentence
    )


def _unread(source: Source, placed: list[Span], odd_types: list[Span]) -> list[Unread]:
    starts = [span.start for span in placed]
    figures: list[tuple[FigureKind, Span]] = [("type", span) for span in odd_types]
    for found in FIGURE.finditer(source.plain):
        row = bisect_right(starts, found.start()) - 1
        if row < 0 or placed[row].end <= found.start():
            is_unopened = found[0].endswith(")") and "(" not in found[0]
            figures.append(("dc" if found["dc"] else "dice", Span(found.start(), found.end() - is_unopened)))
    figures.sort(key=lambda figure: figure[1])
    return [Unread(kind, source.in_original(span), source.words(span)) for kind, span in figures]


def read_action(action: Document, names: Names, system: System = "5e") -> Reading:
    """Reads the text that an action has for that game, in the light of the figures that it has."""
    side = action.get("dnd5e" if system == "5e" else system) or {}
    figures = action.get("dnd5e") or {}
    return read_ability(
        side.get("text") or "",
        names,
        title=action.get("title") or "",
        kind=action.get("kind", "action"),
        system=system,
        beside=None if side.get("verbatim") else figures | side,
    )


def with_reading(action: Document, reading: Reading, system: System = "5e") -> Document:
    """The action with the reading's fields, and in its text only what they don't say. Verbatim text stays whole."""
    name = "dnd5e" if system == "5e" else system
    side = (action.get(name) or {}) | reading.fields.get(name, {})
    if not side.get("verbatim"):
        side = {field: value for field, value in side.items() if field != "text"}
        shown = [outcome.get("text") for outcome in reading.fields.get("outcomes", ())]
        rest = " ".join(each.words for each in reading.leftovers if each.words not in shown)
        side |= {"text": rest} if rest else {}
    merged = action | reading.fields | {name: side}
    if action.get("sequence"):
        merged["sequence"] = action["sequence"]
    for field in ("outcomes", "modifiers", "only_if"):
        if had := action.get(field):
            merged[field] = had + [row for row in reading.fields.get(field, ()) if row not in had]
    return merged
