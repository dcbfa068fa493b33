"""Tells when a text is not in English, whose wording is the only one that can be read."""

import re
from collections import Counter

_COMMON_WORDS = {
    "English": "the of and to with its hit damage is it must target attack",
    "Spanish": "el los las del una con que daño ataque puntos golpe objetivo tirada pies y impacto",
    "French": "le les des une avec dégâts attaque cible jet sauvegarde et du est touché",
    "German": "der das und mit schaden angriff ein eine ziel treffer ist rettungswurf",
    "Portuguese": "uma com dano alvo acerto não os da pontos em teste ataque que",
    "Italian": "il gli della danni attacco bersaglio colpito per che di tiro salvezza",
}
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH = 4


def foreign_language(text: str) -> str | None:
    """Judged by the commonest words of the first few pages."""
    counts = Counter(_WORD.findall(text[:20_000].lower()))
    scores = {name: sum(counts[word] for word in words.split()) for name, words in _COMMON_WORDS.items()}
    likeliest = max(scores, key=scores.__getitem__)
    return likeliest if likeliest != "English" and scores[likeliest] >= _ENOUGH else None
