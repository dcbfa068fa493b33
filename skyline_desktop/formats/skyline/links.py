"""Skyline's prose is Markdown, with links to rules. A stat block holds their words, and the remainder the rest."""

import re
from typing import Any

_LINK = re.compile(
    r"(?<![\\!])\[([^\[\]\n]{1,200})\]"
    r'\((?=[^\s()]{0,500}[/#.])(?:[^\s()]|\([^\s()]{0,200}\)){1,500}(?: "[^"\n]{0,200}")?\)'
)
_MOST_RESTORED = 100


def without_links(text: str) -> str:
    return _LINK.sub(r"\1", text)


def with_links_of(source: str, prose: Any) -> Any:
    """Edited text, or a list of its lines, with each link of ``source`` put back where its words first stand."""
    links = {link[1]: link[0] for link in list(_LINK.finditer(source))[:_MOST_RESTORED]}
    lines = prose if isinstance(prose, list) else [prose]
    if not links or not all(isinstance(line, str) for line in lines):
        return prose
    words = "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
    # What the author has put in brackets, or after them, is a link of their own.
    pattern = re.compile(rf"\[[^\[\]]*\](?:\([^()]*\))?|(?<!\w)(?:{words})(?!\w)")
    linked = [pattern.sub(lambda found: links.pop(found[0], found[0]), line) for line in lines]
    return linked if isinstance(prose, list) else linked[0]
