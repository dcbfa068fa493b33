import json
import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop import limits
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.statblocks.reading.documents import as_document, decode_document, read_document
from skyline_desktop.statblocks.reading.files import ReadError, json_text, parse_json, read_json
from tests.statblocks.strategies import any_json

SCRAPPER = BESTIARY / "scrapper.machine.json"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "// made by hand\r" + text.replace("\n", "\r"),
        lambda text: text.replace("\n", ' // a "note", {with} brackets\n'),
        lambda text: "/* one\n two */" + text.replace(",\n", ", /* x */\n"),
    ],
)
def test_ordinary_files_read_as_clean_ones(saved):
    assert decode_document(saved(SCRAPPER.read_text(encoding="utf-8")).encode(), "x") == read_document(SCRAPPER)


def test_what_looks_like_a_comment_inside_text_stays():
    value = {"url": "https://example.org/*a*/", "odd": 'a\\"//b\\'}
    assert parse_json(json.dumps(value) + "// end", "x") == value


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"", "is empty", None),
        (b'{"kind": "machine",\n"title": "Scr', "ends too soon", 2),
        (b'{"kind": "machine",\n', "ends too soon", 2),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8", None),
        ('{"kind": "machine"}'.encode("utf-16")[:-1], "not UTF-8", None),
        (b"\0" * 50, "not valid JSON", 1),
        (b'{"name": "left-pad"}', "not a stat block", None),
        (b"[]", "not a stat block", None),
        (b'{"tags": ["a",]}', "comma before a closing bracket", 1),
        (b'{"a": 1\n"b": 2}', "comma or a closing bracket is missing", 2),
        (b'/*\n*/{"a": {"b": 1},\n"c": {"b": 1,\n"\\u0062": 2}}', "“b” is given twice", 4),
        (b'{"a": "NaN",\n"b": NaN}', "NaN is not a number", 2),
        (b'{"a": 1e999}', "1e999 is not a number", 1),
        (b'{"a": ' + b"9" * 5000 + b"}", "too large", None),
        (b'{"a": "\\ud800"}', "stands for no character", None),
        (b'{"kind": "machine", "format_version": 3}', "format version 3", None),
        (b'{"kind": "machine", "format_version": "3"}', "format version 3", None),
        (b'{"kind": "machine", "format_version": 1.5}', "whole number", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(data, cause, line):
    with pytest.raises(ReadError, match=cause) as raised:
        decode_document(data, "odd.machine.json")
    assert str(raised.value).startswith("odd.machine.json")
    assert raised.value.line == line


def test_nesting_is_refused_just_past_the_limit():
    assert parse_json("[" * limits.NESTING + "]" * limits.NESTING, "x")
    for depth in (limits.NESTING + 1, 100_000):
        with pytest.raises(ReadError, match="64 levels"):
            parse_json("[" * depth + "]" * depth, "x")


def test_too_many_values_are_refused_with_or_without_commas():
    for text in ("[" + "0," * limits.VALUES + "0]", "[" + "[[[[[[[[[[]]]]]]]]]]," * (limits.VALUES // 10) + "0]"):
        with pytest.raises(ReadError, match="1,000,000 values"):
            parse_json(text, "x")
    with pytest.raises(ReadError, match="50,000 values"):
        as_document({"kind": "machine", "tags": ["a"] * limits.BLOCK_VALUES}, "x")


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(ReadError, match=r"huge\.json.*32 MiB"):
        read_json(tmp_path / "huge.json")


def test_what_is_no_file_is_refused(tmp_path):
    for path, cause in ((tmp_path, "not a file"), (tmp_path / "gone", "can't be read"), (tmp_path / "a\0b", "name of")):
        with pytest.raises(ReadError, match=cause):
            read_json(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    with pytest.raises(ReadError, match="not a file"):
        read_json(tmp_path / "pipe.json")


@given(any_json, st.text(st.sampled_from('"\\/*{}, a'), max_size=8))
def test_comments_change_nothing(value, remark):
    assert parse_json(json_text([value]).replace("\n", f" //{remark}\n"), "x") == [value]


@given(
    st.lists(st.sampled_from([*'{}[]",:\\/*\n 1e-', '"a"', '"a":', "//", "/*", "*/", "\\ud800", "null"])).map("".join)
)
def test_any_text_is_read_or_refused(text):
    with suppress(ReadError):
        value = parse_json(text, "x")
        assert parse_json(json_text(value), "x") == value


@given(st.data())
def test_a_file_with_bytes_changed_is_read_or_refused(data):
    whole = SCRAPPER.read_bytes()
    start = data.draw(st.integers(0, len(whole)))
    changed = whole[:start] + data.draw(st.binary(max_size=3)) + whole[start + data.draw(st.integers(0, 300)) :]
    with suppress(ReadError):
        assert decode_document(changed, "x")["kind"] == "machine"
