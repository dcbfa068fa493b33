"""Only ``engine/games`` and ``engine/bodies`` may ask which game, kind or health model they have before them."""

import ast
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import skyline_desktop
from skyline_desktop.statblocks.figures.records import HealthModel
from skyline_desktop.statblocks.vocabulary import Kind, System

PACKAGE = Path(skyline_desktop.__file__).parent
HOMES = (PACKAGE / "engine" / "games", PACKAGE / "engine" / "bodies")
GUARDED = [
    path
    for folder in ("engine", "play", "ui/encounter")
    for path in sorted((PACKAGE / folder).rglob("*.py"))
    if not any(path.is_relative_to(home) for home in HOMES)
]
TELLTALES = {*get_args(System), *get_args(Kind)}


def branches(source):
    """The lines that compare or match something with the name of a game, a kind of stat block or a health model."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.Match):
            tested = [node] if isinstance(node, ast.Compare) else [node.subject, *(case.pattern for case in node.cases)]
            within = [inner for each in tested for inner in ast.walk(each)]
            words = {each.value for each in within if isinstance(each, ast.Constant)}
            about_health = any(isinstance(each, ast.Attribute) and each.attr == "health" for each in within)
            if words & TELLTALES or (about_health and words & set(get_args(HealthModel))):
                yield node.lineno


@pytest.mark.parametrize(
    "source",
    [
        'x = 1 if state.system == "cypher" else 2',
        'x = figures.kind in ("machine", "flexbot")',
        'match figures.health:\n case "pool": pass',
    ],
)
def test_a_branch_is_noticed(source):
    assert list(branches(source)) == [1]


def test_nothing_else_branches_on_the_game_or_the_body():
    found = [f"{path.relative_to(PACKAGE)}:{line}" for path in GUARDED for line in branches(path.read_text("utf-8"))]
    assert len(GUARDED) > 50
    assert found == []


def tables_lacking(source, systems):
    """The lines of the tables that have a row for each of the first three games, but not for all of these."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Dict):
            keys = {key.value for key in node.keys if isinstance(key, ast.Constant)}
            if keys >= {"5e", "cypher", "ep2"} and not keys >= set(systems):
                yield node.lineno


def test_a_table_that_lacks_a_game_is_noticed():
    assert list(tables_lacking('x = {"5e": 1, "cypher": 2, "ep2": 3}', ["5e", "fourth"])) == [1]


def test_every_table_of_games_has_a_row_for_each():
    """mypy can't tell, so this lists the places that a new game must go."""
    found = [
        f"{path.relative_to(PACKAGE)}:{line}"
        for path in sorted(PACKAGE.rglob("*.py"))
        if '"ep2":' in (source := path.read_text("utf-8"))
        for line in tables_lacking(source, get_args(System))
    ]
    assert not found, "\n".join(found)


def test_a_fight_opens_without_the_slow_libraries():
    code = (
        "import sys, skyline_desktop.ui.encounter.screen; print({'pydantic', 'jsonschema', 'yaml'} & set(sys.modules))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == "set()"
