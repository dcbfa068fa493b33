"""``skyline convert`` replaced files that people had added to."""

import shutil

import pytest

from skyline_desktop.cli.main import main


def convert(source, to, out, *more):
    return main(["convert", source, "--to", to, "-o", str(out), *more])


@pytest.mark.parametrize("to", ["markdown", "html", "homebrewery", "obsidian", "csv"])
@pytest.mark.parametrize("then", ["the folder is renamed", "the cache is cleared"])
def test_additions_to_an_export_are_never_replaced_unforced(to, then, tmp_path, home):
    (tmp_path / "game").mkdir()
    out = tmp_path / "game" / "notes.txt"
    assert convert("watcher", to, out) == 0
    added_to = out.read_bytes() + b"\nThe party tamed this one.\n"
    out.write_bytes(added_to)
    if then == "the folder is renamed":
        out = out.parent.rename(tmp_path / "campaign") / out.name
    else:
        shutil.rmtree(home / "cache")
    assert (convert("watcher", to, out), out.read_bytes()) == (1, added_to)
    assert convert("watcher", to, out, "--force") == 0
    assert convert("strider", to, out) == 0
    assert b"Strider" in out.read_bytes()
