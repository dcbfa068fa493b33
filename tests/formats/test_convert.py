import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from skyline_desktop.cli.main import main
from skyline_desktop.formats.registry import FORMATS
from tests.formats.blocks import bundled, flexbot

DRAFT = str(Path(__file__).parent / "stiltwalker.machine.yaml")


@pytest.fixture
def convert(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main(["convert", *words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def saved(name, value):
    Path(name).write_text(json.dumps(value), encoding="utf-8")
    return name


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_one_result_goes_to_standard_output_and_losses_to_standard_error(convert):
    status, out, err = convert("Scrapper", "--to", "markdown", "--system", "cypher", "--variant", "corrupted")
    assert (status, out.splitlines()[0]) == (0, "## Corrupted Scrapper")
    assert "- **Health** 15" in out
    assert "lost: Corrupted Scrapper: The 5E figures are left out." in err


def test_a_draft_converts_with_warnings(convert):
    status, out, err = convert(DRAFT, "--to", "json")
    assert (status, json.loads(out)["title"]) == (0, "Stilt Walker")
    assert "Armor Class: is not filled in" in err
    assert "lists “stamp” twice" in err


def test_errors_give_status_1_and_do_not_stop_the_rest(convert):
    bad = saved("bad.machine.json", bundled("watcher") | {"size": "vast"})
    status, _, err = convert(bad, "scraper", "strider", "--to", "html", "-o", "out")
    assert (status, names("out")) == (1, ["strider.html"])
    assert "error: bad.machine.json: Size" in err
    assert "Did you mean “scrapper”?" in err


def test_three_good_records_and_one_bad(convert):
    pack = saved("p.json", {"kind": "pack", "blocks": [flexbot("A"), flexbot("B"), 7, flexbot("C")]})
    status, _, err = convert(pack, "--to", "json", "-o", "out")
    assert (status, names("out")) == (1, ["a.flexbot.json", "b.flexbot.json", "c.flexbot.json"])
    assert "3 of 4 stat blocks were read, and 1 left out" in err


@pytest.mark.parametrize(
    "words",
    [
        ("scrapper", "watcher", "--to", "markdown"),
        ("scrapper", "watcher", "--to", "skyline", "-o", "both.yaml"),
        ("scrapper", "--to", "docx"),
        ("scrapper", "--to", "json", "--variant", "corrupted"),
    ],
)
def test_wrong_usage_gives_status_2(convert, words):
    assert convert(*words)[:2] == (2, "")
    assert names(".") == []


def test_what_a_format_cannot_hold_is_refused(convert):
    status, out, err = convert(saved("f.json", flexbot()), "--to", "skyline")
    assert (status, out) == (1, "")
    assert "holds only machines" in err
    assert "It has base, corrupted and daemonic" in convert("watcher", "--to", "csv", "--variant", "apex")[2]


def test_file_names_never_collide_or_leave_the_folder(convert):
    titles = ("Mk I/II", "A\\B", "CON", "Twin", "TWIN", "Twin 2", "../../up", "...")
    pack = saved("p.json", {"kind": "pack", "blocks": [flexbot(title) for title in titles]})
    assert convert(pack, "--to", "markdown", "-o", "out")[0] == 0
    stems = ["a-b", "con-file", "mk-i-ii", "twin-2-2", "twin-2", "twin", "untitled", "up"]
    assert names("out") == [f"{stem}.md" for stem in stems]
    assert names(".") == ["home", "out", "p.json"]


def test_a_source_in_the_output_folder_is_not_replaced(convert):
    source = saved("twin.flexbot.json", flexbot("Other"))
    status, _, err = convert(source, saved("b.json", flexbot("Twin")), "--to", "json", "-o", ".")
    assert (status, json.loads(Path(source).read_bytes())["title"]) == (1, "Other")
    assert "is one of the sources" in err


def test_several_blocks_share_a_file_that_is_named(convert, qapp):
    assert convert("scrapper", "watcher", "--to", "json", "-o", "both.json")[0] == 0
    assert convert("both.json", "--to", "pdf", "--paper", "Letter", "-o", "book.pdf")[0] == 0
    assert {page.mediabox.width for page in PdfReader("book.pdf").pages} == {612}
    assert len(convert("both.json", "--to", "csv")[1].splitlines()) == 3


@pytest.mark.parametrize(("format_id", "uses_qt"), [("markdown", False), ("png", True)])
def test_qt_is_imported_only_to_draw_and_needs_no_display(tmp_path, format_id, uses_qt):
    program = "import sys; from skyline_desktop.cli.main import main; print(main(), 'PySide6' in sys.modules)"
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    done = subprocess.run(
        [sys.executable, "-c", program, "convert", "watcher", "--to", format_id, "-o", tmp_path / "result"],
        env={key: value for key, value in os.environ.items() if key not in hidden},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.split() == ["0", str(uses_qt)]
    assert (tmp_path / "result").stat().st_size > 1000


@pytest.mark.parametrize("format_id", FORMATS)
def test_only_an_earlier_result_is_replaced_without_force(convert, qapp, format_id):
    def again(role, *more):
        document = bundled("watcher") | {"role": role, "diagram": {"plan": "bear" if role == "Combat" else "crab"}}
        return convert(saved("s.json", document), "--to", format_id, "-o", "result", *more)

    result = Path("result")
    result.touch()
    assert again("Combat")[0] == 0
    first = result.read_bytes()
    assert again("Transport")[0] == 0
    assert result.read_bytes() != first

    result.write_bytes(edited := result.read_bytes() + b"\n# My own notes\n")
    status, _, err = again("Combat")
    assert (status, result.read_bytes()) == (1, edited)
    assert "add --force" in err
    assert again("Combat", "--force")[0] == 0
    assert b"My own notes" not in result.read_bytes()


def test_another_stat_block_is_never_replaced_and_nothing_else_is_written(convert):
    assert convert("strider", "--to", "json", "-o", "out/watcher.machine.json")[0] == 0
    status, _, err = convert("scrapper", "watcher", "--to", "json", "-o", "out")
    assert (status, names("out")) == (1, ["watcher.machine.json"])
    assert json.loads(Path("out/watcher.machine.json").read_bytes())["title"] == "Strider"
    assert "watcher.machine.json" in err


def test_a_folder_stands_for_its_stat_blocks(convert):
    Path("mine/deeper").mkdir(parents=True)
    assert "this folder has no files with names such as" in convert("mine", "--to", "json")[2]
    saved("mine/deeper/a.flexbot.json", flexbot("A"))
    saved("mine/package.json", {"name": "other"})
    for _ in range(2):
        assert convert("mine", "--to", "json", "-o", "mine/out")[0] == 0
        assert names("mine/out") == ["a.flexbot.json"]


@pytest.mark.parametrize(
    ("name", "cause"), [("notes.md", "no stat block was found"), ("a.encounter", "this is an encounter")]
)
def test_another_kind_of_file_is_not_called_bad_json(convert, name, cause):
    Path(name).write_text("[Scrapper](scrapper.md)", encoding="utf-8")
    status, _, err = convert(name, "--to", "json")
    assert status == 1
    assert cause in err


def test_a_book_holds_every_system_and_variant_unless_one_is_named(convert, qapp):
    def printed(*more):
        assert convert("watcher", "strider", "--to", "book", "--title", "Herd", "-o", "herd.pdf", *more)[0] == 0
        return {word for page in PdfReader("herd.pdf").pages for word in page.extract_text().split()}

    assert {"Herd", "5E", "CYPHER", "Corrupted"} <= printed()
    assert not {"CYPHER", "Corrupted"} & printed("--system", "5e", "--variant", "base")
