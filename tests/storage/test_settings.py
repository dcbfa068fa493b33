import json
from pathlib import Path

import pytest

from skyline_desktop.storage.files import WriteError
from skyline_desktop.storage.settings import Settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


def test_values_last_and_the_file_names_its_version(file):
    Settings().update(theme="dark", size=(3, 4), folder=Path("here"))
    assert Settings().get("size", tuple[int, int], (0, 0)) == (3, 4)
    assert json.loads(file.read_text()) == {
        "kind": "settings", "format_version": 1, "theme": "dark", "size": [3, 4], "folder": "here",
    }  # fmt: skip


def test_a_hand_edited_file_is_understood_and_its_unknown_keys_survive(file):
    file.write_bytes(b'\xef\xbb\xbf{ // mine\r\n"zoom": "12", "theme": [], "mine": {"a": 1}}')
    settings = Settings()
    assert (settings.get("zoom", int, 0), settings.get("theme", str, "system")) == (12, "system")
    settings.update(theme="light")
    assert json.loads(file.read_text())["mine"] == {"a": 1}


def test_two_copies_keep_each_others_changes():
    first, second = Settings(), Settings()
    first.update(a=1)
    second.update(b=2)
    assert [Settings().get(key, int, 0) for key in "ab"] == [1, 2]


def test_a_newer_file_is_left_untouched(file):
    file.write_text('{"format_version": 2, "theme": "dark"}')
    settings = Settings()
    assert "format version 2" in settings.problem
    settings.update(theme="light")
    assert (settings.get("theme", str, ""), file.read_text()) == ("light", '{"format_version": 2, "theme": "dark"}')


@pytest.mark.parametrize("data", [b"", b'{"theme": "da', b"[]", b"\xff\xfe"])
def test_a_broken_file_is_set_aside_and_not_lost(file, data):
    file.write_bytes(data)
    settings = Settings()
    settings.update(theme="light")
    assert "unreadable-settings.json" in settings.problem
    assert (file.parent / "unreadable-settings.json").read_bytes() == data
    assert Settings().get("theme", str, "") == "light"


def test_a_change_that_could_not_be_written_goes_with_the_next(home):
    home.write_text("in the way")
    settings = Settings()
    with pytest.raises(WriteError):
        settings.update(a=1)
    home.unlink()
    settings.update(b=2)
    assert [Settings().get(key, int, 0) for key in "ab"] == [1, 2]
