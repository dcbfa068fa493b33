"""Users' text goes through each format, and an independent parser must find it again as text."""

import csv
import io
import json
import re

import html5lib
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pypdf import PdfReader

from skyline_desktop.formats.emphasis import prose, spans_of
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.ui.sheet_view import SheetView
from tests.formats.blocks import TWO_SCRIPTS, exported

PIECES = (
    "<b>x</b>", "<script>", "<img src=x>", "<!--", "&amp;", "&#60;", "{{", "}}", "{@hit 2}", "[[x]]", "[a](http://b.c)",
    "**", "_", "`", "```", "~~", "# ", "#", "\\", "\\page", "|", "::", ":", ": ", "---", "___", "- ", "+4", "1. ", "2)",
    "=SUM(A1)", "=", "@x", ";", ",", '"', "'", "$[a]", "^", "www.a.bc", "Hit:", "Hit: 5 (2d4)", "%s", "{0}",
    "null", "1e3", "\n", "\r\n", "\t", "    ", " ", "\u2028", "\x85", "Скребок", "機械", "word",
)  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)
texts = texts.filter(lambda text: not any(map(spans_of, prose(text))))
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
REPORTED = 'Hit: 5 (2d4), "quoted" # and ' + "a long line " * 17


def machine(text):
    return {
        "kind": "machine",
        "title": text,
        "role": text,
        "description": text,
        "credit": text,
        "language": text,
        "dnd5e": {"armor_class": 12, "armor_note": text, "hit_points": 9, "languages": text, "type": text},
        "components": [
            {"id": "body", "kind": "body"},
            {"id": "a", "title": text, "health_percent": 50, "notes": text, "loot": [{"title": text}]},
        ],
        "actions": [{"id": "b", "title": text, "description": text, "needs": ["a"]}],
    }


def flexbot(text):
    module = {"id": "a", "title": text, "durability": 9, "ware": [text], "weapons": [{"title": text, "notes": text}]}
    return {"kind": "flexbot", "title": text, "modules": [module], "egos": [{"name": text, "skills": {text: 5}}]}


def folded(text):
    return " ".join(text.split())


def page(html):
    """Its text, and its elements other than paragraphs, of which line breaks may add some."""
    tree = html5lib.parse(html, namespaceHTMLElements=False)
    tags = [(each.tag, sorted(each.attrib)) for each in tree.iter() if each.tag not in ("p", "i", "em")]
    return folded("".join(tree.itertext())), tags


def as_html(format_id, document):
    text = exported(format_id, document).decode()
    if format_id == "homebrewery":
        metadata, text = text.removeprefix("```metadata\n").split("\n```\n\n", 1)
        assert yaml.safe_load(metadata)["title"] == folded(document["title"])
        assert "`" not in metadata
        assert re.findall(r"[{}\\^$]+", text) == ["{{", "}}"]
        assert not re.search(r"(?<!\*\* )::|:\w+:", text)
    return text if format_id == "html" else MARKDOWN.render(text)


@pytest.mark.parametrize("format_id", ["markdown", "homebrewery", "html"])
@pytest.mark.parametrize("make", [machine, flexbot])
@given(text=texts)
@example(text=TWO_SCRIPTS)
def test_text_adds_no_markup_and_is_found_wherever_a_plain_word_is(format_id, make, text):
    plain_words, plain_tags = page(as_html(format_id, make("Zzz")))
    words, tags = page(as_html(format_id, make(text)))
    assert tags == plain_tags
    if format_id == "homebrewery":
        # A lone colon also stands between paragraphs.
        words, text = (re.sub("( :)+ ", " ", f" {folded(each)} ") for each in (words, text))
    assert words.casefold().count(folded(text).casefold()) >= plain_words.count("Zzz") - 1


@given(text=texts)
@example(text=REPORTED)
@example(text=TWO_SCRIPTS)
def test_obsidian(text):
    (fence,) = [
        token for token in MARKDOWN.parse(exported("obsidian", machine(text)).decode()) if token.type == "fence"
    ]
    assert not re.search(r"\[\[|\]\(|\\#|```", fence.content)
    assert all(re.match(r" *(- )?\w+:", line) for line in fence.content.splitlines())
    block = yaml.safe_load(fence.content)
    assert block["name"] == folded(text.translate(str.maketrans("[]", "()", "\\"))).replace("```", "'''")
    for markdown in (block["languages"], block["actions"][0]["desc"]):
        words, tags = page(MARKDOWN.render(markdown))
        assert words.startswith(folded(text))
        assert tags == page("")[1]


@given(text=texts)
@example(text=TWO_SCRIPTS)
def test_csv(text):
    data = exported("csv", machine(text), flexbot(text))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["Title"] in (folded(text), f"'{folded(text)}") for row in rows] == [True, True]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


@given(text=texts)
@example(text=REPORTED)
@example(text=TWO_SCRIPTS)
def test_skyline_and_json(text):
    data = exported("skyline", machine(text)).decode()
    assert all(re.match(r" *(- |\S+:)", line) for line in data.splitlines())
    back = yaml.safe_load(data)
    assert back["title"] == back["component"]["a"]["loot"][0]["title"] == text
    assert back["action"][0]["description"] in (text, text.split("\n"))
    assert json.loads(exported("json", machine(text)))["title"] == text


@settings(max_examples=12)
@given(text=texts)
@example(text=TWO_SCRIPTS)
@example(text="<b>Eye</b> &amp; <img src=x>")
def test_pdf_and_the_sheet_view(qapp, text):
    pages = PdfReader(io.BytesIO(exported("pdf", machine(text)))).pages
    assert "".join(text.split()) in "".join(pages[0].extract_text().split())
    view = SheetView()
    view.show_block(salvage_block(machine(text)), "5e")
    assert folded(view.toPlainText()).count(folded(text)) >= 9
