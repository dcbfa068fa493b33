"""The manual's commands run, and its links lead somewhere.

Each page's `skyline` commands run in order in a scratch folder. It holds `resources/` and `schemas/`, the reader's own
`homebrew/` and `monsters.json`, and each JSON block of the page whose file is named, as `NAME.json`, in the paragraph
above it.
"""

import re
import shlex
import shutil
from itertools import takewhile
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.packaging.programs import ROOT, skyline

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def commands(page):
    blocks = (token.content for token in tokens(page) if token.type == "fence" and token.info in ("sh", "console"))
    lines = (line for block in blocks for line in block.replace("\\\n", "").splitlines())
    found = (re.match(r"(?:\$ )?(?:\.venv/bin/)?skyline (.*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def shown_files(page):
    above = ""
    for token in tokens(page):
        if token.type == "inline":
            above = token.content
        elif token.type == "fence" and token.info == "json":
            for name in re.findall(r"`(\w[\w.-]*\.json)`", above)[-1:]:
                yield name, token.content
            above = ""


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    return [token.attrs.get("href") or token.attrs["src"] for token in inline if token.type in ("link_open", "image")]


def anchors(page):
    """As GitHub names them."""
    found = tokens(page)
    headings = (found[number + 1].content for number, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_its_commands_run(page, tmp_path):
    for name in ("resources", "schemas"):
        shutil.copytree(ROOT / name, tmp_path / name)
    (tmp_path / "homebrew").mkdir()
    shutil.copy(ROOT / "resources" / "bestiary" / "watcher.machine.json", tmp_path / "homebrew")
    if any("monsters.json" in words for words in commands(page)):
        skyline("convert", "watcher", "strider", "--to", "5etools", "-o", "monsters.json", cwd=tmp_path)
    for name, content in shown_files(page):
        (tmp_path / name).write_text(content, encoding="utf-8")
    for words in commands(page):
        # `skyline` fails the test on any exit status but 0.
        done = skyline(*takewhile(lambda word: word not in (">", "|"), words), cwd=tmp_path)
        if ">" in words:
            (tmp_path / words[words.index(">") + 1]).write_text(done.stdout, encoding="utf-8")
        assert done.stdout or {"-o", "--out"} & set(words), f"{words} gave nothing"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_and_pictures_resolve(page):
    def resolves(link):
        target = page.parent / unquote(link.path) if link.path else page
        return target.exists() and (not link.fragment or unquote(link.fragment) in anchors(target))

    relative = [link for link in map(urlsplit, links(page)) if not link.scheme]
    assert [link.geturl() for link in relative if not resolves(link)] == []
