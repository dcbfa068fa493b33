"""Makes a 5E creature or machine of a printed stat block, whichever source printed it."""

import re

from skyline_desktop.dice import MINUS_SIGNS
from skyline_desktop.formats.monsters.building import DEFENSE_FIELDS, Monster, finished_block, with_actions_read
from skyline_desktop.formats.monsters.fields import NOT_UNDERSTOOD
from skyline_desktop.formats.monsters.lines import pieces, read_kind, read_senses, read_speeds
from skyline_desktop.formats.monsters.machines import as_machine, multipliers
from skyline_desktop.formats.monsters.printed import ACTION_KINDS, Entry, Printed
from skyline_desktop.statblocks.vocabulary import ABILITIES, DND5E_CONDITIONS, Document, single_spaced

_ANY_CASE = re.IGNORECASE | re.ASCII
_FIGURE = re.compile(r"(\d{1,3},\d{3}|\d{1,6})(?!\d)[ ,]?(.*)", re.DOTALL | re.ASCII)
_BONUS = re.compile(r"([^\d+-]{2,40}?):? ?([+-] ?\d{1,3})", re.ASCII)
_SCORE = re.compile(r"(?<![+\d(-])(?:(\d{1,2})(?!\d)|_+|—)")
_WITH_SAVE = re.compile(r"(\d{1,2})[ |]{1,3}([+-]?\d{1,2})[ |]{1,3}([+-]?\d{1,2})\b", re.ASCII)
_MARKED = re.compile(
    r"(?P<section>component|loot|lair action): (?P<name>.+)|(?P<action>.+) \((?P<kind>bonus|lair) action\)", re.I
)
_AS_TRAITS = ("role", "override source", "damage multipliers", "initiative")
_MARKED_SECTIONS = {
    "component": "components",
    "loot": "loot",
    "lair action": "lair",
    "bonus": "bonus_action",
    "lair": "lair",
}


def read_monster(printed: Printed) -> Document:
    monster = Monster(printed.title)
    _sort_marked(printed)
    figures = {
        name: value.translate(MINUS_SIGNS) if name in ("initiative", "saving throws", "skills") else value
        for name, value in printed.figures.items()
    }
    printed.figures = {name: figures.pop(name) for name in ("role", "override source") if name in figures}
    kind = " ".join(printed.opening)
    side = monster.side
    side |= read_kind(kind)
    side["armor_class"], side["armor_note"] = _figure(figures.pop("armor class", ""))
    monster.set_hit_points(*_figure(figures.pop("hit points", "")))
    side["speeds"] = read_speeds(figures.pop("speed", "").strip("_"))
    _scores(monster, printed.scores.translate(MINUS_SIGNS))
    _bonuses(monster, figures)
    _defenses(monster, figures)
    side |= read_senses(figures.pop("senses", ""))
    side["languages"] = re.sub(r"^(?:[-–—]+|None)$", "", figures.pop("languages", ""))
    _challenge(monster, figures.pop("challenge", ""))
    figures.pop("proficiency bonus", None)
    monster.fields |= {"description": printed.text_of("description"), "credit": printed.text_of("credit")}
    monster.fields["multipliers"] = multipliers(figures.pop("damage multipliers", ""))
    monster.notes += [f"{name.capitalize()}: {value}" for name, value in figures.items() if value]
    for entry in printed.take(*ACTION_KINDS, "play", "modules", "egos"):
        _add(monster, entry)
    return finished_block(with_actions_read(as_machine(monster.unread_block(), printed, kind)))


def _sort_marked(printed: Printed) -> None:
    """Formats with no place for them hold components and the like as traits, with a mark in the name."""
    entries = []
    for entry in printed.entries:
        name = entry.name.lower()
        if found := _MARKED.fullmatch(entry.name):
            section = _MARKED_SECTIONS[(found["section"] or found["kind"]).lower()]
            entries.append(Entry(section, found["name"] or found["action"], entry.text))
        elif name == "loot":
            entries += [Entry("loot", *line.rpartition(": ")[::2]) for line in entry.text.split("\n")]
        elif name in ("description", "credit"):
            entries.append(Entry(name, "", entry.text))
        elif name in ("legendary actions", "lair actions"):
            entries.append(Entry(name.partition(" ")[0], "", entry.text))
        elif name in _AS_TRAITS and name not in printed.figures and len(entry.text) < 100:
            printed.figures[name] = entry.text
        else:
            entries.append(entry)
    printed.entries = entries


def _figure(line: str) -> tuple[int | None, str]:
    """Of "15 (natural armor)", the number and the note."""
    found = _FIGURE.fullmatch(line)
    if found is None:
        return None, line.strip("_— ")
    note = found[2].strip()
    is_bracketed = re.fullmatch(r"\([^()]*\)", note)
    return int(found[1].replace(",", "")) or None, note[1:-1] if is_bracketed else note


def _scores(monster: Monster, table: str) -> None:
    """In 2014's table each has its modifier in brackets. In 2024's the modifier and the save follow it."""
    rows = [] if "(" in table else _WITH_SAVE.findall(table)
    if len(rows) == len(ABILITIES) and re.search("[+-]", table):
        order = list(dict.fromkeys(re.findall("|".join(ABILITIES), table.lower())))
        named = dict(zip(order if len(order) == len(rows) else ABILITIES, rows, strict=True))
        monster.set_scores({ability: int(named[ability][0]) for ability in ABILITIES})
        monster.side["saves"] = {name: int(save) for name, (_, bonus, save) in named.items() if int(save) != int(bonus)}
        return
    scores = [int(score) if score else None for score in _SCORE.findall(re.sub(r"\([^()]{0,8}\)", "", table))]
    if len(scores) != len(ABILITIES):
        monster.set_scores({})
        monster.notes += [f"{NOT_UNDERSTOOD}the ability scores “{single_spaced(table)}”"] if scores else []
        return
    monster.set_scores(dict(zip(ABILITIES, scores, strict=True)))
    printed = [int(bonus) for bonus in re.findall(r"\(([+-]?\d{1,2})\)", table)]
    for ability, score, bonus in zip(ABILITIES, scores, printed, strict=False) if len(printed) == len(scores) else ():
        if score and bonus != (score - 10) // 2:
            monster.side["modifiers"][ability] = bonus


def _bonuses(monster: Monster, figures: dict[str, str]) -> None:
    side = monster.side
    for label, name in (("saving throws", "saves"), ("skills", "skills")):
        for piece in pieces(figures.pop(label, "")):
            found = _BONUS.fullmatch(piece.rstrip("."))
            word = found[1].lower() if found else ""
            if found and (name == "skills" or word[:3] in ABILITIES):
                side.setdefault(name, {})[word if name == "skills" else word[:3]] = int(found[2].replace(" ", ""))
            elif piece.strip("-–—"):
                monster.notes.append(f"{NOT_UNDERSTOOD}“{piece}” under {label.capitalize()}")
    initiative = figures.pop("initiative", "")
    if found := re.search(r"[+-]\d{1,2}", initiative):
        side["initiative"] = int(found[0])
        # The score in brackets is 10 more than the bonus, and 15 more with advantage.
        side["initiative_advantage"] = f"({int(found[0]) + 15})" in initiative
    if "advantage" in initiative.lower().replace("disadvantage", ""):
        side["initiative_advantage"] = True


def _defenses(monster: Monster, figures: dict[str, str]) -> None:
    conditions = pieces(figures.pop("condition immunities", ""))
    # Since 2024 one line holds both kinds.
    both = pieces(figures.pop("immunities", ""))
    is_condition = [piece.lower().partition(" ")[0] in DND5E_CONDITIONS for piece in both]
    conditions += [piece for piece, said in zip(both, is_condition, strict=True) if said]
    monster.add_defenses("immunity", [", ".join(p for p, said in zip(both, is_condition, strict=True) if not said)])
    monster.side["condition_immunities"] = [each.lower() for each in conditions if each.strip("-–—")]
    for effect, name in DEFENSE_FIELDS.items():
        monster.add_defenses(effect, [figures.pop(f"damage {name}", "")])


def _challenge(monster: Monster, line: str) -> None:
    found = re.match(r"(\d{1,2}(?: ?/ ?\d|\.\d{1,3})?|[½¼⅛])(?!\d)", line, re.ASCII)
    xp = re.search(r"XP (\d[\d,]{0,8})|(\d[\d,]{0,8}) ?XP", line, _ANY_CASE)
    points = int((xp[1] or xp[2]).replace(",", "")) if xp else None
    monster.set_challenge(found[1].replace(" ", "") if found else line.strip("_"), points)


def _add(monster: Monster, entry: Entry) -> None:
    if entry.name:
        monster.add_action(entry.section if entry.section in ACTION_KINDS else "trait", entry.name, entry.text)
    elif entry.section == "legendary":
        monster.add_legendary_text(entry.text)
    elif entry.section == "lair":
        monster.add_lair_actions(entry.text)
    elif entry.text:
        monster.notes.append(NOT_UNDERSTOOD + entry.text if re.search(r"\d", entry.text) else entry.text)
