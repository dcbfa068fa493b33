import pytest
from markdown_it import MarkdownIt

from skyline_desktop.formats.emphasis import HTML, MARKDOWN, prose, styled
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.ui.sheet_view import SheetView
from tests.formats.blocks import bundled, exported, flexbot

TEXT = "It **sheds** its plates *slowly*."


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (TEXT, "It <b>sheds</b> its plates <i>slowly</i>."),
        ("**bold *both***, *a **b** c*", "<b>bold <i>both</i></b>, <i>a <b>b</b> c</i>"),
        ("(**<x>**)", "(<b>&lt;x&gt;</b>)"),
        ("機械**獣**は", "機械<b>獣</b>は"),
        *((text, text) for text in ("2*3*4", "a * b * c", "**open", "note*", "****x****", "* item *", "_a_")),
    ],
)
def test_what_is_emphasis(text, html):
    (line,) = prose(text)
    assert styled(line, HTML) == html
    rendered = MarkdownIt().renderInline(styled(line, MARKDOWN))
    assert rendered.replace("strong>", "b>").replace("em>", "i>") == html


def machine():
    block = bundled("watcher") | {"description": TEXT, "actions": [{"title": "*Shed*", "description": TEXT}]}
    block["components"][1]["notes"] = TEXT
    return block


@pytest.mark.parametrize("system", ["5e", "cypher"])
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("markdown", TEXT),
        ("homebrewery", TEXT),
        ("obsidian", TEXT),
        ("improved-initiative", TEXT),
        ("html", "It <b>sheds</b> its plates <i>slowly</i>."),
        ("foundry", "It <strong>sheds</strong> its plates <em>slowly</em>."),
        ("5etools", "It {@b sheds} its plates {@i slowly}."),
        ("fight-club", "It sheds its plates slowly."),
        ("csv", "It sheds its plates slowly."),
    ],
)
def test_each_format_has_its_own_emphasis_or_none(name, shown, system):
    assert exported(name, machine(), system=system).decode().count(shown) == 3


def test_a_weapons_notes_have_emphasis():
    bot = flexbot()
    bot["modules"][0]["weapons"][0]["notes"] = TEXT
    assert b"<b>sheds</b>" in exported("html", bot)


def test_the_window_shows_emphasis_but_none_in_a_title(qapp):
    view = SheetView()
    view.show_block(salvage_block(machine()), "5e")
    assert view.toPlainText().count("It sheds its plates slowly.") == 3
    assert "*Shed*." in view.toPlainText()
    assert view.document().find("sheds").charFormat().font().bold()
    assert view.document().find("slowly").charFormat().fontItalic()
