"""One self-contained web page: no script, and nothing to fetch."""

from collections.abc import Iterable, Iterator

from skyline_desktop.formats.base import MANY_TITLE, Format, Subject, usual_losses
from skyline_desktop.formats.emphasis import HTML, styled
from skyline_desktop.formats.escaping import html_text
from skyline_desktop.formats.sheet import Entry, Property, Sheet, run_in

_GENERATOR = '<meta name="generator" content="Skyline Desktop">'
_STYLE = """\
:root { color-scheme: light dark; --page: #e9edf2; --card: #fff; --ink: #18212c; --muted: #526070;
  --accent: #1660c0; --tint: #dbeafd; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #14181d; --card: #1c222a; --ink: #e6ebf1; --muted: #98a4b3; --accent: #6cb2ff; --tint: #25384e; }
}
body { margin: 0; padding: 1rem; background: var(--page); color: var(--ink); font: 16px/1.4 system-ui, sans-serif; }
article { max-width: 42rem; margin: 0 auto 1.5rem; padding: 1rem 1.5rem; background: var(--card);
  border-block: 4px solid var(--accent); overflow-wrap: anywhere; }
h1, h2 { margin: 0; color: var(--accent); font-family: Georgia, "Noto Serif", serif; }
header { padding-bottom: .3rem; border-bottom: 2px solid var(--accent); }
header p { margin: 0; color: var(--muted); font-style: italic; }
h2 { margin-top: 1rem; border-bottom: 1px solid var(--accent); font-size: 1.25rem; font-weight: normal;
  break-after: avoid; }
p, dl, table { margin: .5rem 0; }
dt, dd { display: inline; margin: 0; }
dt, th { color: var(--accent); font-weight: bold; }
table { width: 100%; padding: .25rem 0; table-layout: fixed; background: var(--tint); text-align: center; }
footer { margin-top: 1rem; color: var(--muted); font-size: .8rem; }
@media print { body { background: none; } article + article { break-before: page; } }"""


def entry_html(entry: Entry) -> list[str]:
    """The inside of each paragraph, with the name leading the first."""
    return run_in(entry, HTML)


def _properties(properties: tuple[Property, ...]) -> Iterator[str]:
    if properties:
        yield "<dl>"
        yield from (
            f"<div><dt>{html_text(label)}</dt> <dd>{styled(value, HTML)}</dd></div>" for label, value in properties
        )
        yield "</dl>"


def _article(sheet: Sheet, language: str | None) -> Iterator[str]:
    yield f'<article lang="{html_text(language)}">' if language else "<article>"
    yield f"<header><h1>{html_text(sheet.title)}</h1><p>{html_text(sheet.subtitle)}</p></header>"
    yield from _properties(sheet.vitals)
    if sheet.scores:
        yield "<table><tr>" + "".join(f'<th scope="col">{label}</th>' for label, _ in sheet.scores) + "</tr>"
        yield "<tr>" + "".join(f"<td>{html_text(value)}</td>" for _, value in sheet.scores) + "</tr></table>"
    yield from _properties(sheet.details)
    for section in sheet.sections:
        yield f"<h2>{section.title}</h2>"
        yield from (f"<p>{styled(line, HTML)}</p>" for line in section.intro)
        yield from (f"<p>{html}</p>" for entry in section.entries for html in entry_html(entry))
    if sheet.credit:
        yield f"<footer>{styled(sheet.credit, HTML)}</footer>"
    yield "</article>"


def _write(subjects: Iterable[Subject]) -> str:
    sheets = [(subject.sheet, subject.block.language) for subject in subjects]
    lines = (
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        _GENERATOR,
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{html_text(sheets[0][0].title) if len(sheets) == 1 else MANY_TITLE}</title>",
        f"<style>\n{_STYLE}\n</style>",
        "</head>",
        "<body>",
        *(line for sheet, language in sheets for line in _article(sheet, language)),
        "</body>",
        "</html>",
    )
    return "\n".join(lines) + "\n"


FORMAT = Format(
    ".html",
    _write,
    usual_losses,
    "Open the file in any browser, or put it on a website. It needs no other file and no connection.",
)
