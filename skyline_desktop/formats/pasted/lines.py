"""Turns plain text, Markdown or HTML into lines without markup."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from skyline_desktop.formats.monsters.fields import without_entities

_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "‐": "-", "‑": "-", "\f": "\n\n", "\v": "\n"}
    | dict.fromkeys("\u200b\u2060\ufeff\0", "")
)
# Joiners are debris from a PDF in Latin text, but part of the spelling in emoji, Persian and Indic scripts.
_INVISIBLE = re.compile("\xad(?:[^\\S\n]{0,4}\n)?|(?<![\u0600-\U0010ffff])[\u200c\u200d]{1,8}")
_IS_PAGE = re.compile(r"</(?:p|dd|td|li|h[1-6])>", re.IGNORECASE)
_UNSHOWN = re.compile(r"<(!--|style\b|script\b|head\b)", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]{0,12})(?:\s[^<>]{0,1000})?/?>", re.IGNORECASE)
_TAGS = {
    **dict.fromkeys(("p", "div", "li", "tr", "br", "dl", "section", "header", "table", "aside", "hr"), ("\n", "\n")),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5"), ("\n### ", "\n")),
    **dict.fromkeys(("b", "strong"), ("**", "**")),
    **dict.fromkeys(("i", "em"), ("*", "*")),
    **dict.fromkeys(("td", "th"), (" | ", " ")),
    **dict.fromkeys(("span", "a", "abbr", "u", "img", "html", "body", "thead", "tbody", "ul", "ol", "font"), ("", "")),
    "dt": ("\n**", "** "),
    "dd": ("", "\n"),
    **dict.fromkeys(("article", "blockquote"), ("\n", "\n}}\n")),
    "footer": ("\n### Credit\n", "\n"),
}
_QUOTE = re.compile(r"(?:\s{0,4}>){1,4}")
_HEADING = re.compile(r"(#{1,6})(?!#) ?")
_BULLET = re.compile(r"[-+*] (?=[*_]|[A-Z])")
_NOTHING = re.compile(r"[-_*=:|\s]*|\\column(?:break)?|```.*|\{\{[^{}]*")
_END = re.compile(r"\}\}|\\page(?:break)?\w*")
_UNDERSCORES = re.compile(r"(?<![\w\\])_{1,3}(?=[^\s_])|(?<=[^\s_\\])_{1,3}(?!\w)")
_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\([^()\n]{0,1000}\)|\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{1,200})\]\]")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_LITERAL_STAR = re.compile(r"&#42;|\\\*")
_BOLD_START = re.compile(r"\*{2,3} ?([^*]{1,160}?) ?\*{2,3}(?: ?(\([^()]{1,60}\)))?[.:]? ?")
_LEAD_IN = re.compile(
    r"\*{1,3}([\w ]{0,30}(?:Attack|Attack Roll|Hit|Saving Throw|Failure|Success)(?::\*{1,3}|\*{1,3}(?=[:,])))"
)


class Line(NamedTuple):
    text: str
    """Without emphasis."""
    name: str = ""
    """The words in bold that it starts with."""
    rest: str = ""
    """What follows the name, or all of it, with an author's bold and italics."""
    is_heading: bool = False
    after_gap: bool = False
    is_quoted: bool = False
    ends_block: bool = False
    """The frame, the quotation or the page that held a block has ended before it."""


def lines_of(text: str) -> list[Line]:
    text = _INVISIBLE.sub("", "\n".join(unicodedata.normalize("NFC", text).translate(_CHARACTERS).splitlines()))
    if "<" in text:
        text = _without_html(text)
    lines: list[Line] = []
    after_gap = has_ended = False
    for written in text.split("\n"):
        quote = _QUOTE.match(written)
        words = " ".join(written[quote.end() if quote else 0 :].split())
        has_ended |= bool(_END.fullmatch(words))
        if _NOTHING.fullmatch(words) or _END.fullmatch(words):
            after_gap = True
            continue
        has_ended |= after_gap and not quote and bool(lines) and lines[-1].is_quoted
        lines.append(_line(words)._replace(after_gap=after_gap, is_quoted=bool(quote), ends_block=has_ended))
        after_gap = has_ended = False
    return lines


def unmarked(words: str) -> str:
    """Markdown's links, escapes and entities as they show, and its emphasis in asterisks."""
    words = _LINK.sub(lambda link: link[1] or link[2] or "", words)
    words = _UNDERSCORES.sub(lambda marks: "*" * len(marks[0]), words)
    # The printer sets these in italics itself.
    words = _LEAD_IN.sub(lambda lead: lead[1].replace("*", ""), words)
    return without_entities(_ESCAPED.sub(r"\1", words))


def _line(words: str) -> Line:
    heading = _HEADING.match(words)
    opening = heading or _BULLET.match(words)
    written = words[opening.end() if opening else 0 :].replace(" :: ", " ")
    words = unmarked(written)
    bold = None if heading else _BOLD_START.match(words)
    # A star that is written as an escape is part of the name, and no emphasis.
    pieces = _LITERAL_STAR.split(written) if heading else []
    shown = [unmarked(piece) for piece in pieces] or [words]
    text = " ".join("*".join(piece.replace("*", "") for piece in shown).split())
    if bold is None or not bold[1].strip(".: "):
        is_listed = opening and not heading
        return Line(text, rest=f"• {words}" if is_listed else words, is_heading=bool(heading))
    return Line(text, " ".join(filter(None, (bold[1].rstrip(".: "), bold[2]))), words[bold.end() :])


def _without_html(text: str) -> str:
    text = "".join(_shown(text))
    # In a web page the line breaks mean nothing. In Markdown with a few tags, they do.
    if _IS_PAGE.search(text) and not re.search(r"^[> ]{0,4}(?:#{1,4} |[- ]{0,2}\*\*)", text, re.MULTILINE):
        return _TAG.sub(lambda tag: _TAGS.get(tag[2].lower(), ("", ""))[bool(tag[1])], " ".join(text.split()))
    return _TAG.sub(lambda tag: _TAGS.get(tag[2].lower(), (tag[0], tag[0]))[bool(tag[1])], text)


def _shown(text: str) -> Iterator[str]:
    """The pieces between comments, styles and scripts."""
    position = 0
    while found := _UNSHOWN.search(text, position):
        closing = re.compile("-->" if found[1] == "!--" else f"</{found[1]}>", re.IGNORECASE).search(text, found.end())
        if closing is None:
            break
        yield text[position : found.start()]
        position = closing.end()
    yield text[position:]
