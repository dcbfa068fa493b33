"""YAML text to plain values and back, within the limits."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

from skyline_desktop import limits
from skyline_desktop.statblocks.reading.files import FENCE, ReadError

_CORE = "tag:yaml.org,2002:"
_PLAIN_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})(\.[0-9]*)?")
_WORDS = {"true": True, "false": False, ".nan": float("nan"), ".inf": float("inf"), "-.inf": float("-inf")}
_SLIPS = {
    " *\t": "it is indented with a tab. Use spaces.",
    "```": f"{FENCE}.",
    "[^:]*:\xa0| *\xa0": "it has a no-break space, as pasted text often does. Type an ordinary one.",
}
_TOO_DEEP = f"it is nested more than {limits.NESTING} levels deep."
_NO_KEY = object()
_RESOLVER = yaml.resolver.Resolver()


class Bare(str):
    """An unquoted word on which YAML's versions disagree, such as No, 010 or a date.

    It is read as the text that was typed, and written back unquoted.
    """

    def __repr__(self) -> str:
        return f"Bare({str(self)!r})"


class _Value(NamedTuple):
    value: Any
    count_: int
    characters: int
    depth: int


@dataclass
class _Open:
    """A list or mapping whose end has not come yet, and the totals at its start."""

    value: Any
    anchor: str | None
    count: int
    characters: int
    depth: int = 0
    key: Any = _NO_KEY
    merged: dict[Any, Any] | None = None


class _FaultError(Exception):
    pass


def parse_yaml(text: str, name: str, *, aliases: bool = True) -> Any:
    """Built from the parser's events, as PyYAML's own loader keeps a repeated key silently and has no limits."""
    if len(text.encode(errors="replace")) > limits.YAML_BYTES:
        raise ReadError(f"{name}: the file is larger than the limit of {limits.YAML_BYTES // 2**20} MiB for YAML.")
    builder, line = _Builder(aliases), 1
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            line = event.start_mark.line + 1 if event.start_mark else line
            builder.take(event)
    except _FaultError as fault:
        raise ReadError(f"{name}, line {line}: {fault}", line) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else line
        # The scanner looks ahead, and so may meet a depth limit of its own before ours.
        if "nesting depth" in str(error.problem):
            raise ReadError(f"{name}, line {line}: {_TOO_DEEP}", line) from None
        line, cause = _likely_cause(text, line) or (line, f"{error.problem}.")
        advice = " Put quotes around text that holds a colon." if "mapping values" in cause else ""
        raise ReadError(f"{name}, line {line}: this is not valid YAML: {cause}{advice}", line) from None
    except (yaml.YAMLError, UnicodeError):
        raise ReadError(f"{name}: this is not YAML: it holds control characters.") from None
    return builder.root


def _likely_cause(text: str, line: int) -> tuple[int, str] | None:
    """Slips that the parser reports obscurely, and sometimes a line late."""
    lines = text.split("\n")
    for number in (line, line - 1):
        for pattern, cause in _SLIPS.items():
            if 0 < number <= len(lines) and re.match(pattern, lines[number - 1]):
                return number, cause
    return None


class _Builder:
    def __init__(self, aliases: bool) -> None:
        self.root: Any = None
        self._aliases = aliases
        self._open: list[_Open] = []
        self._anchors: dict[str, _Value] = {}
        self._count = self._characters = 0

    def take(self, event: yaml.Event) -> None:
        if getattr(event, "tag", None) not in (None, "!", f"{_CORE}str", f"{_CORE}seq", f"{_CORE}map"):
            raise _FaultError("it has a type tag, which starts with “!”. Remove it, or put the text in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            self._charge(1, len(event.value), 0)
            self._place(_Value(_scalar(event), 1, len(event.value), 0), event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            if not self._aliases or event.anchor not in self._anchors:
                raise _FaultError(f"“*{event.anchor}” names no finished anchor. If it is text, put it in quotes.")
            repeated = self._anchors[event.anchor]
            self._charge(*repeated[1:])
            self._place(repeated, None)
        elif isinstance(event, yaml.CollectionStartEvent):
            empty: Any = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._open.append(_Open(empty, event.anchor, self._count, self._characters))
            self._charge(1, 0, 0)
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            value = done.merged | done.value if done.merged else done.value
            totals = (self._count - done.count, self._characters - done.characters, done.depth + 1)
            self._place(_Value(value, *totals), done.anchor)

    def _charge(self, count: int, characters: int, depth: int) -> None:
        self._count += count
        self._characters += characters
        if len(self._open) + depth > limits.NESTING:
            raise _FaultError(_TOO_DEEP)
        if self._count > limits.YAML_VALUES or self._characters > limits.YAML_BYTES:
            most = f"{limits.YAML_VALUES:,} values or {limits.YAML_BYTES // 2**20} MiB of text"
            raise _FaultError(f"with any aliases expanded, it holds more than the limit of {most}.")

    def _place(self, made: _Value, anchor: str | None) -> None:
        if anchor:
            self._anchors[anchor] = made
        value = made.value
        if not self._open:
            if self.root is not None and value is not None:
                raise _FaultError("it holds a second document. Keep one machine to a file.")
            self.root = self.root if value is None else value
            return
        holder = self._open[-1]
        holder.depth = max(holder.depth, made.depth)
        if isinstance(holder.value, list):
            holder.value.append(value)
        elif holder.key is not _NO_KEY:
            _put(holder, value)
        elif isinstance(value, dict | list):
            raise _FaultError("a list or a group stands where a key should be. If it is text, put it in quotes.")
        elif value in holder.value:
            raise _FaultError(f"“{value}” is given twice. Keep one.")
        else:
            holder.key = value


def _put(holder: _Open, value: Any) -> None:
    key, holder.key = holder.key, _NO_KEY
    if not (isinstance(key, Bare) and key == "<<"):
        holder.value[key] = value
        return
    holder.merged = holder.merged or {}
    for merged in value if isinstance(value, list) else [value]:
        if not isinstance(merged, dict):
            raise _FaultError("“<<” can merge only groups of fields.")
        for name, item in merged.items():
            holder.merged.setdefault(name, item)


def _tag(text: str) -> str:
    return str(_RESOLVER.resolve(yaml.ScalarNode, text, (True, False)))


def _scalar(event: yaml.ScalarEvent) -> Any:
    text: str = event.value
    tag = _tag(text) if event.implicit[0] and not event.tag else f"{_CORE}str"
    if tag == f"{_CORE}str":
        return text
    if tag == f"{_CORE}null":
        return None
    if number := _PLAIN_NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text.lower(), Bare(text))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        """Lists are indented under their key, as in Skyline's own files."""
        super().increase_indent(flow, False)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    # Double quotes keep a string on one line, and keep 1e3 a string for a YAML 1.2 reader too.
    quoted = not text.isprintable() or _tag(text) != f"{_CORE}str" or re.fullmatch(r"[-+.0-9][-+.0-9eEo]*", text)
    return dumper.represent_scalar(f"{_CORE}str", text, '"' if quoted else None)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Bare, lambda dumper, text: dumper.represent_scalar(_tag(text), str(text)))


def yaml_text(value: object) -> str:
    """No string is folded."""
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**31).removesuffix("...\n")
