"""Turns a file into plain JSON, within the limits. Every reader starts here."""

import json
import re
from pathlib import Path
from typing import Any

import webencodings

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError

# Before Python 3.11.5 a possessive group keeps what its failed last try consumed. Ending it in |(?!) avoids that.
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+|(?!))*+"?'
_UP_TO_COMMENT = re.compile(rf'((?:[^"/]++|{_STRING}|/(?![/*])|(?!))*+)(//[^\r\n]*+|/\*.*?(?:\*/|\Z))?', re.DOTALL)
_CAUSES = {
    "Expecting value": "a value should come here, and text needs double quotes",
    "Expecting property name": "a field's name, in double quotes, should come here",
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Unterminated string": "the file ends too soon",
    "Invalid control character": "a closing quote is missing, or text holds a raw line break or tab",
    "Invalid \\": "a backslash in text should be doubled",
    "Extra data": "there is more after its end",
}
FENCE = "it has the ``` fence of a Markdown page. Remove both fence lines"
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class ReadError(SkylineError):
    """The file can't be read. ``line`` says where, if one line is to blame."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        # A device or a pipe would never end.
        if path.exists() and not path.is_file():
            raise ReadError(f"{path.name}: this is not a file.")
        if path.stat().st_size > limit:
            raise ReadError(f"{path.name}: the file is larger than the limit of {limit // 2**20} MiB.")
        return path.read_bytes()
    except OSError as error:
        raise ReadError(f"{path.name}: it can't be read: {error.strerror}.") from None
    except ValueError:
        raise ReadError(f"{path.name!r} can't be the name of a file.") from None


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return decode_text(read_bytes(path, limit), path.name)


def decode_text(data: bytes, name: str, errors: str = "strict") -> str:
    """UTF-8, or the UTF-16 that a byte-order mark announces."""
    try:
        return webencodings.decode(data, webencodings.UTF8, errors)[0]
    except UnicodeDecodeError:
        raise ReadError(f"{name}: this is not UTF-8 text. If it is text, save it as UTF-8.") from None


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path.name)


def parse_json(text: str, name: str, levels: int = limits.NESTING) -> Any:
    """JSON with ``//`` and ``/* */`` comments allowed. ``name`` starts each message."""
    if not text.strip():
        raise ReadError(f"{name}: the file is empty.")
    # Counted before parsing, since 32 MiB of brackets would take gigabytes as lists.
    if len(text) > limits.VALUES and sum(map(text.count, ",[{")) > limits.VALUES:
        raise _too_many(name, limits.VALUES)
    plain = _without_comments(text, name)
    try:
        value = json.loads(plain, object_pairs_hook=_object, parse_constant=_refuse_constant, parse_float=_finite)
        if _SURROGATE_ESCAPE.search(plain):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cause = _cause_of(error)
        raise ReadError(f"{name}, line {error.lineno}: this is not valid JSON: {cause}.", error.lineno) from None
    except _RepeatedKeyError as repeated:
        line = _line_of_repeat(plain)
        raise ReadError(f"{name}, line {line}: “{_shortened(str(repeated))}” is given twice. Keep one.", line) from None
    except RecursionError:
        raise _too_deep(name) from None
    except UnicodeEncodeError:
        raise ReadError(f"{name}: it holds a broken \\u escape that stands for no character.") from None
    except _NoNumberError as word:
        line = _line_of_word(plain, str(word))
        raise ReadError(
            f"{name}, line {line}: {_shortened(str(word))} is not a number that can be used.", line
        ) from None
    except ValueError:
        raise ReadError(f"{name}: it holds a number that is too large.") from None
    check_nesting(value, name, levels)
    return value


def check_nesting(value: object, name: str, levels: int = limits.NESTING, most: int = limits.VALUES) -> None:
    """Refuses a value with more than ``levels`` of nesting, or with more than ``most`` values in it."""
    level, count = [value] if isinstance(value, dict | list) else [], 0
    for _ in range(levels):
        inside: list[object] = []
        for holder in level:
            count += len(holder)
            if count > most:
                raise _too_many(name, most)
            inside += holder.values() if isinstance(holder, dict) else holder
        level = [item for item in inside if type(item) is dict or type(item) is list]
        if not level:
            return
    raise _too_deep(name)


def json_text(value: object) -> str:
    """JSON as we store it: readable, and good in a diff."""
    return json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _too_deep(name: str) -> ReadError:
    return ReadError(f"{name}: it is nested more than {limits.NESTING} levels deep.")


def _too_many(name: str, most: int) -> ReadError:
    return ReadError(f"{name}: it holds more than the limit of {most:,} values.")


def _shortened(key: str) -> str:
    return key[:60].encode(errors="replace").decode()


def _cause_of(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if after.startswith("```"):
        return FENCE
    if not after:
        return "the file ends too soon"
    # Python 3.13 points at the comma, and earlier ones at the bracket.
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return "the comma before a closing bracket should go"
    return next((cause for start, cause in _CAUSES.items() if error.msg.startswith(start)), error.msg)


def has_comments(text: str) -> bool:
    """Whether JSON text has comments, which parsing leaves out."""
    return ("//" in text or "/*" in text) and any(found[2] for found in _UP_TO_COMMENT.finditer(text))


def _without_comments(text: str, name: str) -> str:
    """Line numbers stay as they were."""
    # Most files have no slashes but those of their links.
    if text.count("//") == text.count("https://") and "/*" not in text:
        return text
    plain, count = _UP_TO_COMMENT.subn(_blank_comment, text, limits.VALUES)
    if count == limits.VALUES:
        raise _too_many(name, limits.VALUES)
    return plain


def _blank_comment(match: re.Match[str]) -> str:
    return match[1] + " " + "\n" * match[2].count("\n") if match[2] else match[1]


class _RepeatedKeyError(Exception):
    pass


class _NoNumberError(Exception):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) != len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKeyError(key)
            seen.add(key)
    return found


def _line_of_repeat(text: str) -> int:
    """The parser reports a repeat when its object closes, and not where; this finds the same one."""
    open_objects: list[tuple[set[str], list[int]]] = []
    for token in re.finditer(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|[{}]', text):
        if token[0] == "{":
            open_objects.append((set(), []))
        elif token[0] == "}":
            if repeats := open_objects.pop()[1]:
                return text.count("\n", 0, repeats[0]) + 1
        elif token[2]:
            keys, repeats = open_objects[-1]
            key = json.loads(token[1])
            if key in keys:
                repeats.append(token.start())
            keys.add(key)
    return 1


def _line_of_word(text: str, word: str) -> int:
    found = (token.start() for token in re.finditer(rf"{_STRING}|[-+.\w]+", text) if token[0] == word)
    return text.count("\n", 0, next(found, 0)) + 1


def _refuse_constant(word: str) -> float:
    raise _NoNumberError(word)


def _finite(digits: str) -> float:
    number = float(digits)
    return _refuse_constant(digits) if abs(number) == float("inf") else number
