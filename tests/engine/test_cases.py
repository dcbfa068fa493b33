import json
from pathlib import Path

import pytest

from skyline_desktop.cli.main import main

CASES = [
    case for path in sorted(Path(__file__).with_name("cases").glob("*.json")) for case in json.loads(path.read_bytes())
]


def stated(got, want):
    """The part of a result that a case says anything about. Of a list it may say what word it has or lacks."""
    if isinstance(want, dict) and isinstance(got, list):
        return {test: word for test, word in want.items() if (word in str(got).lower()) == (test == "has")}
    return {key: stated(got[key], value) for key, value in want.items()} if isinstance(want, dict) else got


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path, capsys):
    script, saved = tmp_path / "script.json", tmp_path / "fight.encounter"
    script.write_text(json.dumps(case["script"]))
    for name, content in case.get("files", {}).items():
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    status = main(["run", str(script), "--json", "--save", str(saved)])
    printed = capsys.readouterr()
    if "refused_step" in case:
        assert (status, printed.out, saved.exists()) == (1, "", False)
        assert f"step {case['refused_step']}: " in printed.err
        return
    assert status == 0
    assert stated(json.loads(printed.out)["combatants"], case["expect"]) == case["expect"]
    assert main(["show", str(saved), "--json"]) == 0
    assert capsys.readouterr().out == printed.out
