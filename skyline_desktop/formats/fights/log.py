"""An encounter's log as Markdown: the players', unless the GM's is asked for."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from skyline_desktop.engine.history import History
from skyline_desktop.engine.public import public_view
from skyline_desktop.formats.escaping import markdown_text
from skyline_desktop.formats.fights.report import log_of, standing
from skyline_desktop.play.players import players_log

PLAYERS_TITLE = "The fight"
"""An encounter's own title often names what lies in wait."""


def log_markdown(title: str, history: History, *, for_gm: bool = False) -> str:
    lines = _for_gm(title, history) if for_gm else _for_players(history)
    return "\n".join(lines) + "\n"


def _for_gm(title: str, history: History) -> list[str]:
    lines = [f"# {markdown_text(title)}"]
    for heading, entries in (("Log", log_of(history)), ("How things stand", standing(history.state))):
        lines += ["", f"## {heading}", ""]
        for head, details in entries:
            lines += [f"- **{markdown_text(head)}**", *_indented(details)]
    return lines


def _for_players(history: History) -> list[str]:
    lines = [f"# {PLAYERS_TITLE}"]
    for number, steps in groupby(players_log(history), itemgetter(0)):
        lines += ["", f"## Round {number}" if number else "## Log", ""]
        for _, (first, *rest) in steps:
            lines += [f"- {markdown_text(first)}", *_indented(rest)]
    lines += ["", "## How things stand", ""]
    for row in public_view(history.state).rows:
        state = ", ".join(filter(None, (row.health_text, *row.conditions)))
        lines.append(f"- **{markdown_text(row.name)}** {markdown_text(state)}".rstrip())
    return lines


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  - {markdown_text(line)}" for line in lines]
