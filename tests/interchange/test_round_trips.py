"""Text and figures go out, and come back through parsers that are not ours, or through our importers."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skyline_desktop.formats.importing import import_file
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.blocks import parse_block
from tests.interchange.records import FLEXBOT, MACHINE, exported, import_value, imported, record

PIECES = [
    "<b>", "</p>", "<img src=x>", "&amp;", "&", "{@b x}", "{", "}", "[[/r 1d6]]", "@UUID[x]", "[a](b)", "![a](b)",
    "=1+1", "# h", "- ", "1. ", "* a*", "_a_", "`", "\\", '"', "'", "|", "\n", "\r\n", " ", "Грохот",
    "鉄の獣", "🦾", "a",
]  # fmt: skip
awkward = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: f"{''.join(pieces)}z")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.text += " "

    def handle_data(self, data):
        self.text += data


def flat(text):
    return " ".join(text.replace("\u2060", "").split())


def machine_with(text):
    actions = [{"title": text, "description": text}]
    return MACHINE | {"title": text, "description": text, "actions": actions, "components": [{"title": text}]}


@given(awkward)
@example("Грохот 鉄の獣")
def test_awkward_text_in_5etools(text):
    (monster,) = exported("5etools", machine_with(text))["monster"]
    (action,) = monster["action"]
    for written in (action["entries"], monster["fluff"]["entries"][: len(action["entries"])]):
        untagged = re.sub(r"\{@dice (1d6)\}", r"\1", " ".join(written))
        page = Page(untagged)
        assert (page.tags, flat(page.text)) == (set(), flat(text))
        assert "{" not in untagged
    for name in (monster["name"], action["name"], monster["trait"][0]["name"].removeprefix("Component: ")):
        assert not set(name) & set('<>{}"')
        assert re.sub("[“”]", '"', Page(name).text) == flat(text)


@given(awkward)
@example("Грохот 鉄の獣")
def test_awkward_text_in_improved_initiative(text):
    content = exported("improved-initiative", machine_with(text))
    creature = content[f"Creatures.{content['Creatures'][0]}"]
    assert creature["Name"] == creature["Actions"][0]["Name"] == flat(text)
    page = Page(MarkdownIt().render(creature["Actions"][0]["Content"]))
    assert (page.tags, flat(page.text)) == ({"p"}, flat(text))
    assert flat(imported(content)["actions"][-1]["dnd5e"]["text"]) == flat(text)


@given(awkward)
@example("Грохот 鉄の獣")
def test_awkward_text_in_foundry(text):
    fifth, cypher = (exported("foundry", machine_with(text), system=system) for system in ("5e", "cypher"))
    flexbot = exported("foundry", FLEXBOT | {"title": text, "modules": [{"title": text, "notes": text}]})
    assert fifth["name"] == fifth["items"][0]["name"] == cypher["name"] == flexbot["name"] == flat(text)
    for html in (
        fifth["items"][0]["system"]["description"]["value"],
        fifth["system"]["details"]["biography"]["value"],
        cypher["system"]["notes"],
        cypher["system"]["description"],
        flexbot["system"]["biography"],
    ):
        page = Page(html)
        assert page.tags <= {"p", "strong", "em", "h2", "table", "thead", "tbody", "tr", "th", "td"}
        assert flat(text) in flat(page.text)
        assert not re.search(r"\[\[|\w\[", page.text)


def fighting_figures(document):
    figures = figures_of(parse_block(document))
    actions = [(a.title, a.kind, flat(a.text), a.to_hit, a.damage, a.save, a.recharge, a.uses) for a in figures.actions]
    conditionals = [(each.multiplier, each.types) for each in figures.conditionals]
    return figures.title, figures.body, figures.initiative, conditionals, actions


@pytest.mark.parametrize("name", ["5etools", "improved-initiative"])
def test_our_exports_import_back(name):
    wyrm = imported(record("5e-database"))
    back = imported(exported(name, wyrm))
    assert (back["dnd5e"], back["actions"]) == (wyrm["dnd5e"], wyrm["actions"])
    actions = {action.title: action for action in figures_of(parse_block(imported(exported(name, MACHINE)))).actions}
    assert (actions["Scoop"].to_hit, actions["Scoop"].damage) == (2, (("1d8 + 1d4 - 1", "slashing"),))
    gravel = actions["Gravel"]
    assert (gravel.recharge, gravel.save.dc, gravel.save.half, gravel.damage) == (5, 14, True, (("9", "bludgeoning"),))


@pytest.mark.parametrize("name", ["5etools", "improved-initiative"])
def test_every_sample_monster_survives_the_round_trip(samples, name):
    monsters = import_file(samples / "5e-database" / "5e-SRD-Monsters.json").documents
    back = import_value(exported(name, *monsters), "back.json").documents
    for before, after in zip(monsters, back, strict=True):
        assert fighting_figures(after) == fighting_figures(before)
