"""An encounter's log as Markdown."""

from skyline_desktop.engine.history import History
from skyline_desktop.formats.escaping import markdown_text
from skyline_desktop.formats.fight_report import log_of, standing


def log_markdown(title: str, history: History) -> str:
    lines = [f"# {markdown_text(title)}"]
    for heading, entries in (("Log", log_of(history)), ("How things stand", standing(history.state))):
        lines += ["", f"## {heading}", ""]
        for head, details in entries:
            lines += [f"- **{markdown_text(head)}**", *(f"  - {markdown_text(detail)}" for detail in details)]
    return "\n".join(lines) + "\n"
