"""A Cypher book tells all that a creature does in one paragraph, Combat. This makes actions of it."""

import re
from collections.abc import Iterator

from skyline_desktop import limits
from skyline_desktop.formats.monsters.building import ActionList
from skyline_desktop.formats.prose import words
from skyline_desktop.formats.prose.clauses import circumstance
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.prose.source import Source
from skyline_desktop.statblocks.vocabulary import Document

_DEFENSE = re.compile(r"\b(?:might|speed|intellect) defense (?:roll|task|action)", re.IGNORECASE)
_FAILURE = re.compile(r"\bfail", re.IGNORECASE)
_SOMETIMES = re.compile(r"\b(?:if|when|whenever|while|unless|once|every|instead|or|except|until|as long as)\b")
_EVERY_OTHER_ROUND = re.compile(r"\bevery other (?:round|turn)\b", re.IGNORECASE)
_BLOWS = re.compile(
    rf"\battacks? (?P<often>twice|{words.NUMBER}(?= times))|\bmakes? (?P<many>{words.NUMBER}) (?:\w+ )?attacks\b"
)
_FOES = re.compile(rf"\battacks? (?:up to )?(?P<count>{words.NUMBER}) (?:different )?{words.VICTIM}")
_REGAINS = re.compile(
    r"\b(?:regains?|regenerates?) (?P<points>\d{1,3}) (?:points? of health|health|points?) (?:each|every|per) round"
)
_QUOTED_WORDS = 7


def add_combat_actions(actions: ActionList, combat: str, title: str) -> None:
    """Its usual attack comes first. A defense roll is an action if it has an area, and else a tick on that attack."""
    attack = actions.append("action", "Attack")
    attack |= {"cypher": {"defense": "Speed"}, "outcomes": []}
    names, previous = Names({"title": title}), ""
    for passage in _passages(combat):
        if not _DEFENSE.search(passage):
            _add_routine(actions, attack, passage.lower())
            previous = passage
            continue
        alone = read_ability(passage, names, system="cypher").fields
        if "area" in alone:
            blast = actions.append("action", "Area Attack")
            blast |= alone
            if _EVERY_OTHER_ROUND.search(f"{previous} {passage}"):
                blast["cooldown"] = {"rounds": 1}
        elif alone.get("cypher", {}).get("ignores_armor"):
            # Only a whole action can ignore Armor, and the attack itself does not.
            rider = actions.append("action", f"{alone['cypher'].get('defense', 'Other')} Attack")
            rider |= alone
            _offer(attack, passage, [{"action": rider["id"]}])
        else:
            stated = read_ability(passage, names, system="cypher", beside={"to_hit": 0}).fields
            _offer(attack, passage, [outcome for outcome in stated.get("outcomes", ()) if "save" in outcome])
        previous = ""


def _passages(combat: str) -> Iterator[str]:
    """Its sentences, with what a failure brings kept beside the roll that it is a failure of."""
    source, passage = Source(combat), ""
    for span in source.sentences():
        sentence = source.words(span)
        if _DEFENSE.search(passage) and _FAILURE.search(sentence) and not _DEFENSE.search(sentence):
            passage += f" {sentence}"
        else:
            yield passage
            passage = sentence
    yield passage


def _add_routine(actions: ActionList, attack: Document, sentence: str) -> None:
    """What it does every round. What it does only sometimes is left for the GM to read."""
    if _SOMETIMES.search(_REGAINS.sub("", sentence)):
        return
    if found := _REGAINS.search(sentence):
        healing = {"on": "use", "healing": {"cypher": int(found["points"])}}
        trait = actions.append("trait", "Regeneration")
        trait |= {"trigger": {"kind": "turn_start"}, "outcomes": [healing]}
    elif "volley" in attack or "targets" in attack["cypher"]:
        return
    elif found := _FOES.search(sentence):
        if (count := words.count(found["count"])) > 1:
            attack["cypher"]["targets"] = count
    elif (found := _BLOWS.search(sentence)) and (count := words.count(found[found.lastindex or 0])) > 1:
        attack["volley"] = {"shots": min(count, limits.ABILITY_ROWS)}


def _offer(attack: Document, passage: str, outcomes: list[Document]) -> None:
    """Each passage has a tick of its own, which quotes how it starts."""
    tick = circumstance(f"“{' '.join(passage.split()[:_QUOTED_WORDS])}…” applies")
    attack["outcomes"] += [outcome | {"only_if": [tick, *outcome.get("only_if", ())]} for outcome in outcomes]
    del attack["outcomes"][limits.ABILITY_ROWS :]
