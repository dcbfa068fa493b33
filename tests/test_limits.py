"""The limits as the manual states them, and input that is just inside or past one."""

import json
import re
from pathlib import Path

import pytest

from skyline_desktop import limits
from skyline_desktop.cli.main import main
from skyline_desktop.formats.importing import import_file
from skyline_desktop.statblocks.reading.documents import as_document
from skyline_desktop.statblocks.reading.files import ReadError

MANUAL = Path(__file__).parents[1] / "docs" / "files.md"
UNITS = {"": 1, " MiB": 2**20, " GiB": 2**30}


def test_the_manual_states_each_limit_once():
    rows = re.findall(r"^\|.*\| ([\d,]+)( .iB)? \| `(\w+)` \|$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    stated = [(name, int(figure.replace(",", "")) * UNITS[unit]) for figure, unit, name in rows]
    assert sorted(stated) == sorted((name, value) for name, value in vars(limits).items() if name.isupper())


@pytest.mark.parametrize(
    ("inside", "more", "cause"),
    [
        ("w" * (limits.BLOCK_CHARACTERS - len("machine")), "w", "1,000,000 characters"),
        ("w\r\n" * limits.BLOCK_LINE_BREAKS + "w", "\u2028w", "5,000 line breaks"),
    ],
    ids=["characters", "line breaks"],
)
def test_a_block_holds_no_more_text_than_can_be_typeset(inside, more, cause):
    untypeset = {"diagram": {"picture": {"data": "A" * 2_000_000}}, "foreign": {"notes": "\n" * 9_000}}
    assert as_document({"kind": "machine", "notes": inside} | untypeset, "x")["notes"]
    with pytest.raises(ReadError, match=f"limit of {cause}"):
        as_document({"kind": "machine", "notes": inside + more}, "x")


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 100_000])
def test_deep_yaml_is_told_the_limit(tmp_path, depth):
    (path := tmp_path / "deep.yaml").write_text("[" * depth + "]" * depth)
    with pytest.raises(ReadError, match="more than 64 levels"):
        import_file(path)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("analyze", "a.machine.json"),
        ("analyze", "a.md"),
        ("validate", "a.machine.json"),
        ("run", "a.json"),
        ("show", "a.encounter"),
    ],
)
def test_json_in_a_markdown_fence_is_told_so(tmp_path, capsys, command, name):
    (tmp_path / name).write_text('```json\n{"kind": "machine"}\n```\n')
    assert main([command, str(tmp_path / name)]) == 1
    assert re.search(f"{name}.*``` fence", "".join(capsys.readouterr()))


@pytest.mark.parametrize("start", ["//", "\\\\"])
def test_a_script_names_no_network_path(tmp_path, capsys, start):
    block = f"{start}./{tmp_path.name}/a.json"
    (script := tmp_path / "script.json").write_text(json.dumps({"steps": [{"do": "add", "block": block}]}))
    assert main(["run", str(script)]) == 1
    assert "is a network path" in capsys.readouterr().err
