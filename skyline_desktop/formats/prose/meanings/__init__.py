"""What each kind of phrase adds to an ability. A reader says whether it found a place for its phrase."""

from skyline_desktop.formats.prose.meanings import amounts, circumstances, effects, places, rolls, turns
from skyline_desktop.formats.prose.sentence import Sentence

_READERS = rolls.READERS | circumstances.READERS | amounts.READERS | effects.READERS | turns.READERS
_MOST_PHRASES = 60
_QUALIFIERS = frozenset(("duration", "lasting", "until", "each_turn", "meanwhile", "size", "everyone"))


def read_sentence(sentence: Sentence) -> bool:
    """Whether the data now says all that the sentence does."""
    ability = sentence.ability
    for phrase in sentence.phrases[:_MOST_PHRASES]:
        if phrase.kind in places.READERS:
            is_placed = places.READERS[phrase.kind](ability, phrase.found)
        else:
            is_placed = _READERS[phrase.kind](sentence, phrase)
        if is_placed:
            sentence.placed.append(phrase.span)
        sentence.previous = phrase
    sentence.placed = sorted(set(sentence.placed))
    is_whole = sentence.is_plain() and len(sentence.placed) == len(sentence.phrases)
    amounts.settle_alternative(sentence)
    turns.settle_turns(sentence)
    effects.settle_modifiers(sentence, is_whole)
    if sentence.only_if:
        ability.last_only_if = sentence.only_if
    if sentence.kinds <= _QUALIFIERS and "trigger" not in ability.fields:
        sentence.placed.clear()
    return is_whole and bool(sentence.placed) and not sentence.narrows_its_targets()
