"""Compares what is read from a book's wording with the book's own structured fields.

`python -m tests.prose.measuring FILE` prints the figures and every disagreement, for a list of monsters from
5e-database or from version 1 of Open5e.
"""

import json
import re
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.importing import import_file
from skyline_desktop.formats.prose.names import stems

SECTIONS = ("special_abilities", "actions", "bonus_actions", "reactions", "legendary_actions")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}


def dice_of(rolls):
    return [try_dice(roll["dice"]) for roll in rolls]


def hit_dice(action):
    """What a hit deals when nothing is ticked."""
    usual = [
        outcome
        for outcome in action.get("outcomes", ())
        if "save" not in outcome and all(each.get("unless") for each in outcome.get("only_if", ()))
    ]
    return dice_of([roll for holder in (*usual, action["dnd5e"]) for roll in holder.get("damage", ())])


def all_dice(action):
    outcomes = action.get("outcomes", ())
    rolls = [roll for holder in (action["dnd5e"], *outcomes) for roll in holder.get("damage", ())]
    return dice_of(rolls + [roll for outcome in outcomes for roll in outcome.get("effect", {}).get("ongoing", ())])


def saves_of(actions):
    holders = [holder for action in actions for holder in (action["dnd5e"], *action.get("outcomes", ()))]
    return [
        (save["ability"], save["dc"], save.get("half", False)) for holder in holders if (save := holder.get("save"))
    ]


def attack_agrees(given, ours):
    if ours["dnd5e"].get("to_hit") != given["attack_bonus"]:
        return False
    if "damage_dice" in given:
        # Open5e gives one sum of dice, with or without its bonus.
        first = try_dice(re.match(r"\d*d?\d*", given["damage_dice"].strip())[0])
        return not (first and first.groups) or any(dice.groups == first.groups for dice in all_dice(ours))
    listed = [each for entry in given.get("damage", ()) for each in entry.get("from", {}).get("options", [entry])]
    stated = [try_dice(each["damage_dice"]) for each in listed]
    first_is_dealt = not stated or stated[0] in (hit_dice(ours) or all_dice(ours))
    return first_is_dealt and all(dice in all_dice(ours) for dice in stated)


def stated_saves(given):
    holders = (given, *given.get("damage", ()), *given.get("options", {}).get("from", {}).get("options", ()))
    return [
        (dc["dc_type"]["index"], dc["dc_value"], dc["success_type"] == "half")
        for each in holders
        if (dc := each.get("dc"))
    ]


def worded_save(given):
    """Open5e has no field for a save, so the first one in the text is found by a plain search."""
    # A monster's own save, to keep down what it has swallowed, is asked of no target.
    text = re.sub(r"If [^.]*(damage or more|or more damage)[^.]*", "", given["desc"])
    found = re.search(r"DC (?P<dc>\d+) (?P<ability>Str|Dex|Con|Int|Wis|Cha)\w* sav", text)
    found = found or re.search(r"(?P<ability>Str|Dex|Con|Int|Wis|Cha)\w* Saving Throw: DC (?P<dc>\d+)", text)
    halves = bool(
        re.search(
            r"[Hh]alf (as much|(the |that |of the )?(\w+ )?damage)|halves the|for half|damage to half|damage is halved",
            text,
        )
    )
    return [(found["ability"].lower(), int(found["dc"]), halves)] if found else []


def routines(given):
    """Each way of taking a Multiattack that 5e-database lists, as a count of each action."""
    options = given["action_options"]["from"]["options"] if "action_options" in given else [{"items": []}]
    listed = [given.get("actions", []) + option.get("items", [option]) for option in options]
    return [[(each["action_name"], each["count"]) for each in routine] for routine in listed]


def multiattack_agrees(given, ours, titles):
    """Its first choices are a routine of the source's, and the steps of every routine are among the choices."""
    slots = [step["actions"] for step in ours.get("sequence", ()) for _ in range(step.get("times", 1))]
    if "multiattack_type" not in given:
        return worded_count_agrees(given, slots, titles)
    if not all(str(count).isdecimal() for routine in routines(given) for _, count in routine):
        return False
    wanted = [Counter(key(name) for name, count in routine for _ in range(int(count))) for routine in routines(given)]
    choices = [[key(titles[action]["title"]) for action in slot] for slot in slots]
    possible = [Counter(choice) for choice in product(*choices)]
    ticked = Counter(key(titles[each["action"]]["title"]) for each in ours.get("outcomes", ()) if "action" in each)
    is_usual = possible[0] in wanted or possible[0] + ticked in wanted
    return is_usual and all(any(routine <= each + ticked for each in possible) for routine in wanted)


def worded_count_agrees(given, slots, titles):
    """With no field for it, the number of attacks that the first routine states is held against the steps."""
    first = re.split(
        r"\. (?=Alternatively|It can|If |The \w+ can|When|In |\w+ can )"
        r"|,? or (?:it |\w+ )?(?:makes|one|two|three|four)",
        given["desc"].partition("makes")[2],
    )[0]
    first = re.split(r":|\. |of which|but ", first)[0]
    counts = [NUMBERS.get(word) or int(word) for word in re.findall(rf"\b({'|'.join(NUMBERS)}|[1-9])\b", first)]
    attacks = sum("to_hit" in titles[slot[0]].get("dnd5e", {}) for slot in slots)
    return bool(slots) and (not counts or attacks in (counts[0], sum(counts)) or len(slots) in (counts[0], sum(counts)))


def key(title):
    return stems(title.partition("(")[0])


def compared(path):
    """For each attack, save and Multiattack: its kind, whether the two agree, the source's record and ours."""
    documents = {document["title"]: document for document in import_file(path).documents}
    for monster in json.loads(path.read_bytes()):
        actions = documents.get(monster["name"].strip(), {}).get("actions", [])
        titles = {action["id"]: action for action in actions}
        for given in (given for section in SECTIONS for given in monster.get(section) or ()):
            if not given.get("desc", "").strip():
                continue
            found = [each for each in actions if each.get("dnd5e") and each["dnd5e"]["text"] in given["desc"]]
            whole = [each for each in found if each["dnd5e"]["text"] == given["desc"].strip()]
            family = whole or found or [{"dnd5e": {}}]
            ours, record = family[0], given | {"monster": monster["name"]}
            if (
                "attack_bonus" in given
                and re.search("to hit|Attack Roll:", given["desc"])
                and given["name"] != "Spellcasting"
            ):
                yield "attacks", any(attack_agrees(given, each) for each in family), record, ours
            if stated := stated_saves(given) if "proficiencies" in monster else worded_save(given):
                yield "saves", all(save in saves_of(family) for save in stated), record, ours
            if given["name"].startswith("Multiattack"):
                yield "Multiattacks", multiattack_agrees(given, ours, titles), record, ours


def main():
    rows = list(compared(Path(sys.argv[1])))
    for kind, agrees, given, ours in rows:
        if not agrees:
            figures = {name: value for name, value in given.items() if name not in ("name", "monster", "desc")}
            read = {name: ours[name] for name in ("sequence", "outcomes") if name in ours} | ours["dnd5e"]
            read = {name: value for name, value in read.items() if name not in ("text", "verbatim")}
            print(f"{kind}: {given['monster']}, {given['name']}: {given['desc']}\n  source {figures}\n  read {read}")
    for kind, total in Counter(row[0] for row in rows).items():
        print(kind, sum(agrees for each, agrees, _, _ in rows if each == kind), "of", total)


if __name__ == "__main__":
    main()
