"""Sorts a block's lines into its labelled figures, its table of scores, and its named paragraphs."""

import re
from collections.abc import Iterator, Mapping
from string import capwords

from skyline_desktop.formats.monsters.printed import SECTIONS, Entry, Printed
from skyline_desktop.formats.pasted.furniture import furniture_in
from skyline_desktop.formats.pasted.lines import Line

_SMALL = "a|an|and|as|at|by|de|for|from|in|into|of|on|or|the|to|with|without|upon|vs"
_WORD = r"[A-ZÀ-Þ\d+][\w'’+/,&-]{0,30}"
_NAME = rf"{_WORD}(?: (?:{_WORD}|{_SMALL}|[-–—&])){{0,8}}"
_LIMITS = r"(?: ?\([^()]{1,120}\)){0,3}"
_TITLED = re.compile(
    rf"(?P<name>(?:Action \d: |Variant: |\d{{1,2}}: )?{_NAME}{_LIMITS})(?P<mark>[.:!?])(?: (?P<text>.*))?"
)
_LOOSELY_TITLED = re.compile(rf"(?P<name>{_WORD}(?: [a-z'’-]{{2,20}}){{1,2}}{_LIMITS})(?P<mark>\.) (?P<text>[A-Z].*)")
_UNCLOSED = re.compile(rf"{_NAME} \([^()]{{1,100}}")
_ALONE = re.compile(rf"(?=[^\d(]*(?:\(|$)){_NAME}{_LIMITS}")
_NO_NAME = re.compile(
    r"(?:hit|miss|(?:first |second )?failure|success|failure or success|hit or miss|trigger|response|at will|contains"
    r"|cantrips.*|\d.{0,20}(?:day|level|rest|each).*|.* saving throw|(?:melee|ranged) .*attack(?: roll)?|[\d\W]+"
    r"|ac \d.*"
    r"|dc \d.*|(?:it|the|if|a|an|each|on|this|they|he|she) (?-i:[a-z]).*|needs the .*|needed for .*|.* damage"
    r"|level \d.*)",
    re.IGNORECASE,
)
_ATTACK = re.compile(r"(?:melee|ranged)\b[\w ]{0,30}attack", re.IGNORECASE)
_SPELL_LINE = re.compile(r"(?:at will|cantrips|constant|\d(?:st|nd|rd|th)[ -]level|\d ?/ ?\w+)[^:]{0,30}:|[•●▪]", re.I)
_SCORE_WORD = (
    r"str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|mod|save|score|ability"
    r"|cog|ref|sav|som|wil|lev|tar|hea|arm|dam|mov"
)
_SCORES = re.compile(
    rf"(?:(?:{_SCORE_WORD})\b|[-+−–—_\d()|:• ]|(?<=\d )(?:immediate|short|long)\b|(?<=\| )\w+$)+", re.I
)
_KEEPS_HYPHEN = re.compile(r"(?:\d|\b(?:foot|half|non|self|well|one|two|three|off|long|shape))-$", re.IGNORECASE)
_CLOSED = (".", "!", "?", ":", '."', ".”", ".)")
_GAME = re.compile(r" · (?:5E|Cypher|Eclipse Phase)$")
_SHORT_LINE = 0.6
_WIDEST_COLUMN = 80
_MOST_LINES_IN_A_FIGURE = 6


class Layout:
    """``labels`` gives, for each way of writing a label, the name of its figure."""

    def __init__(self, labels: Mapping[str, str], *, has_long_figures: bool = False) -> None:
        self._labels = labels
        self.has_long_figures = has_long_figures
        """Its labels may open whole paragraphs, anywhere in the block, as Cypher's "Combat:" does."""
        names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
        self._label = re.compile(rf"({names})(?:(:)|(?= |$)) ?(.*)", re.IGNORECASE | re.ASCII)

    def read(self, title: str, lines: list[Line]) -> Printed:
        return _Sorter(self, Printed(_in_title_case(_GAME.sub("", title)))).sorted(lines)

    def labelled(self, line: Line) -> tuple[str, str, bool] | None:
        """The figure that the line states, its value, and whether a colon or bold type marks the label."""
        found = self._label.fullmatch(line.text)
        if found is None or not found[1][0].isupper() or (line.name and line.name.lower() != found[1].lower()):
            return None
        return self._labels[found[1].lower()], found[3], bool(found[2] or line.name)


class _Sorter:
    def __init__(self, layout: Layout, printed: Printed) -> None:
        self._layout = layout
        self._printed = printed
        self._section = "trait"
        self._in_head = True
        self._open: list[str] | None = None
        """The pieces of the figure or paragraph that the next line may continue."""
        self._open_is_figure = False
        self._figures: dict[str, list[str]] = {}
        self._entries: list[tuple[str, str, list[str]]] = []
        self._previous = Line("")
        self._width = 0

    def sorted(self, lines: list[Line]) -> Printed:
        lengths = sorted(len(line.text) for line in lines)
        self._width = min(lengths[len(lengths) * 9 // 10] if lengths else 0, _WIDEST_COLUMN)
        lines = list(_with_whole_names(lines))
        furniture = furniture_in(lines)
        for position, line in enumerate(lines):
            following = lines[position + 1] if position + 1 < len(lines) else Line("")
            if position not in furniture or self._may_be_a_figure(line):
                self._take(line, following)
                self._previous = line
        printed = self._printed
        printed.figures = {name: "".join(pieces).strip() for name, pieces in self._figures.items()}
        printed.entries = [Entry(section, name, "".join(pieces).strip()) for section, name, pieces in self._entries]
        return printed

    def _may_be_a_figure(self, line: Line) -> bool:
        """As a score is, on a line of its own or after its label."""
        if self._layout.labelled(line):
            return True
        is_in_prose = self._layout.has_long_figures and self._previous.text.endswith(".")
        return self._in_head and not is_in_prose and bool(_SCORES.fullmatch(line.text))

    def _take(self, line: Line, following: Line) -> None:
        if self._take_heading(line, following) or self._take_figure(line):
            return
        if self._in_head and _SCORES.fullmatch(line.text) and not self._continues_figure(line):
            self._printed.scores += f" {line.text}"
            self._open = None
        elif named := self._named(line, following):
            self._start_entry(*named)
        elif self._open is not None and not self._leaves_figure(line):
            _continue(self._open, line, self._is_closed(), is_figure=self._open_is_figure)
        elif self._in_head and not self._figures:
            self._printed.opening.append(line.text)
        else:
            self._start_entry("", line.rest)

    def _take_heading(self, line: Line, following: Line) -> bool:
        words = line.text.lower().rstrip(":")
        is_shown = line.is_heading or line.name or line.text.isupper() or self._is_closed() or self._in_head
        is_shown = is_shown or bool(_TITLED.fullmatch(following.text)) or self._section in ("loot", "components")
        if words in SECTIONS and line.text[0].isupper() and is_shown:
            self._section = SECTIONS[words]
        elif self._figures and (line.is_heading or (self._entries and self._is_closed() and _is_shouted(line.text))):
            self._section = "description"
            self._start_entry("", line.text)
        elif line.is_quoted and line.after_gap and not self._previous.is_quoted and self._entries:
            # Our own Markdown ends with the credit, as a quotation.
            self._section = "credit"
            self._start_entry("", line.rest)
            return True
        else:
            return False
        self._in_head, self._open, self._open_is_figure = False, None, False
        return True

    def _take_figure(self, line: Line) -> bool:
        found = self._layout.labelled(line)
        if found is None or found[0] in self._figures:
            return False
        name, value, is_marked = found
        is_late = name == "challenge" and value[:1].isdigit()
        is_long = self._layout.has_long_figures and (is_marked or not self._in_head)
        if not (self._in_head or is_late or (is_long and is_marked)) or (not is_marked and _is_trait(line.text)):
            return False
        self._open = self._figures[name] = [line.rest if line.name and is_long else value]
        self._open_is_figure = True
        return True

    def _continues_figure(self, line: Line) -> bool:
        """As "17" does after "passive Perception"."""
        is_lone = line.text.isdecimal() or (line.text[:1] in "+(" and line.text.count(" ") < 2)
        return self._open is not None and is_lone and (not self._open[-1] or self._open[-1][-1].isalpha())

    def _leaves_figure(self, line: Line) -> bool:
        if not self._open_is_figure or self._open is None or self._layout.has_long_figures:
            return False
        is_complete = any(self._open is self._figures.get(name) for name in ("armor class", "hit points"))
        if is_complete and self._open[-1].endswith(")") and line.text[0].isupper():
            return True
        return (line.after_gap and bool(self._open[0])) or len(self._open) > 2 * _MOST_LINES_IN_A_FIGURE

    def _start_entry(self, name: str, text: str) -> None:
        self._open, self._open_is_figure = [text], False
        self._entries.append((self._section, name, self._open))
        self._in_head = self._in_head and (not name or self._layout.has_long_figures)

    def _is_closed(self) -> bool:
        return self._previous.text.endswith(_CLOSED)

    def _is_in_spell_list(self) -> bool:
        return any(_SPELL_LINE.match(piece) for piece in (self._open or [])[-6:])

    def _named(self, line: Line, following: Line) -> tuple[str, str] | None:
        """The name and first words of a trait or an action, if the line starts one."""
        if self._section in ("description", "credit") or (self._in_head and not self._figures):
            return None
        if line.name and not _NO_NAME.fullmatch(line.name):
            return line.name, line.rest
        is_fresh = self._open is None or self._open_is_figure or line.after_gap or self._is_closed()
        found = _TITLED.fullmatch(line.text)
        if found := found or (_LOOSELY_TITLED.fullmatch(line.text) if is_fresh and not self._open_is_figure else None):
            return self._titled(found, line, is_fresh)
        is_alone = _ALONE.fullmatch(line.text) and following.text[:1].isupper() and not _NO_NAME.fullmatch(line.text)
        ends_list = not self._previous.text.endswith(",") and following.text.count(" ") > 2
        if is_alone and is_fresh and (ends_list or not self._open_is_figure) and self._section != "loot":
            return line.text, ""
        return None

    def _titled(self, found: re.Match[str], line: Line, is_fresh: bool) -> tuple[str, str] | None:
        name, text = found["name"], line.text[found.end("mark") :].strip()
        is_sure = bool(_ATTACK.match(text)) or (self._is_in_spell_list() and bool(text) and found["mark"] == ".")
        is_sure = is_sure or (self._layout.has_long_figures and found["mark"] == ":" and self._in_head)
        # A paragraph that lacks its full stop still ends in a short line.
        is_sure = is_sure or (
            len(self._previous.text) < _SHORT_LINE * self._width and found["mark"] == "." and bool(text)
        )
        is_option = self._open is not None and self._previous.text.endswith(":") and not self._open_is_figure
        if _NO_NAME.fullmatch(name) or not (is_fresh or is_sure) or (is_option and self._entries[-1][1]):
            return None
        if self._open_is_figure and self._layout.has_long_figures and found["mark"] != ":":
            return None
        return name + found["mark"].strip(".:"), text


def _with_whole_names(lines: list[Line]) -> Iterator[Line]:
    """Joins a name whose brackets close on the next line."""
    held: Line | None = None
    for line in lines:
        if held and _TITLED.fullmatch(joined := f"{held.text} {line.text}"):
            yield held._replace(text=joined, rest=joined)
            held = None
            continue
        if held:
            yield held
        held = line if _UNCLOSED.fullmatch(line.text) and not line.name else None
        if held is None:
            yield line
    if held:
        yield held


def _in_title_case(title: str) -> str:
    """Small capitals come out of a PDF as capitals. A short name may be initials."""
    return capwords(title) if title.isupper() and len(title) > 4 else title


def _is_shouted(text: str) -> bool:
    """A heading in small capitals."""
    return bool(re.fullmatch(r"[A-Z]{4,20}(?: [A-Z]{2,20}){1,3}", text))


def _is_trait(text: str) -> bool:
    """As "Speed Burst. It moves" is, though it starts with a label."""
    found = _TITLED.fullmatch(text)
    return bool(
        found and found["mark"] == "." and not re.search(r"\d", found["name"].partition("(")[0]) and found["text"]
    )


def _continue(pieces: list[str], line: Line, is_closed: bool, *, is_figure: bool) -> None:
    """Mends a broken line, or starts a paragraph."""
    words = line.text if is_figure else " ".join(filter(None, (line.name and f"**{line.name}:**", line.rest)))
    last = pieces[-1]
    is_paragraph = (line.after_gap and is_closed) or line.name or _SPELL_LINE.match(words)
    if is_paragraph or (
        last.endswith(":") and _TITLED.fullmatch(line.text) and not _NO_NAME.match(last[-8:-1].strip())
    ):
        pieces.append("\n")
    elif last.endswith("-") and last[-2:-1].isalnum():
        if words[:1].islower() and not _KEEPS_HYPHEN.search(last[-12:]):
            pieces[-1] = last[:-1]
    else:
        pieces.append(" ")
    pieces.append(words)
