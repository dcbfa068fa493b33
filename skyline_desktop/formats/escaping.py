"""One routine per syntax for keeping users' text as text. Escape first, then put markup around the result."""

import html
import json
import re

from skyline_desktop.statblocks.vocabulary import single_spaced

# XML, YAML and PDF each refuse some of these, and none of them prints.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[&<>\\`*_{}\[\]|~^$#@]|:(?! )|^[:=]|^[-+](?![0-9])|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")
_FIVETOOLS = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "}": "&#125;"})


def one_line(text: str) -> str:
    """For names and table cells, and all that a plain-text field needs."""
    return single_spaced(_UNPRINTABLE.sub("", text))


def paragraphs(*texts: str | None) -> tuple[str, ...]:
    """Each line that holds anything."""
    return tuple(filter(None, (one_line(line) for text in texts for line in (text or "").splitlines())))


def markdown_text(text: str) -> str:
    """One line of Markdown, for every dialect that we write. It uses entities, as some ignore backslashes."""
    escaped = _MARKDOWN.sub(lambda mark: f"&#{ord(mark[0])};", one_line(text))
    return _LIST_NUMBER.sub(lambda start: f"{start[1]}&#{ord(start[2])};", escaped)


def html_text(text: str) -> str:
    """Fit for an element or a quoted attribute."""
    return html.escape(one_line(text))


def foundry_text(text: str) -> str:
    """HTML in which Foundry finds no ``[[roll]]`` or ``@UUID[link]``: a word joiner stands before each bracket."""
    return html_text(text).replace("[", "\u2060[")


def fivetools_text(text: str) -> str:
    """5etools puts its strings in the page as HTML, and reads braces as tags."""
    return one_line(text).translate(_FIVETOOLS)


def obsidian_name(text: str) -> str:
    """For the lines that Fantasy Statblocks shows as they are, but still searches for links."""
    return one_line(text.translate(str.maketrans("[]", "()", "\\")))


def yaml_string(text: str) -> str:
    """Quoted, on one physical line."""
    return json.dumps(one_line(text), ensure_ascii=False)


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet would run what starts like a formula, and make a date of what looks like one."""
    line = one_line(text)
    return f"'{line}" if re.match(r"[=+\-@＝＋－＠]|[0-9]+[/-][0-9]+$", line) else line
