"""Whatever is done to a text, it gives valid stat blocks or a clear error, and no figure goes unaccounted for."""

import json
import os
import random
import re

import pytest

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import text_records
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.reading import read_ability
from skyline_desktop.formats.review.findings import findings_in
from skyline_desktop.formats.review.fixes import fixed, fixes_for
from skyline_desktop.formats.review.marks import marks_in
from skyline_desktop.formats.sheet.abilities import action_rules
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import parse_block
from tests.interchange import texts

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
ODD = (
    "0",
    "999",
    "00",
    "(",
    ")",
    "\n",
    "\n\n",
    ".",
    ",",
    ":",
    "**",
    "_",
    "-\n",
    "²",
    "٣",
    "İ",
    "ſ",
    "😀",
    "<b>",
    "1d0",
    "DC",
    "or",
    "if",
    "\0",
)
MACHINE = texts.HOUND + (
    "Components\nCell. AC 17, 10 HP. Takes fire ×1½, other damage ×2. Can be hit only from a 90° arc behind. "
    "Explodes when destroyed: each creature within 10 feet takes 7 (2d6) cold damage.\n"
    "Loot\nCell. Wire ×2–5 (40%, fragile).\n"
)


def damaged(text, dice, donors):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(dice.randint(1, 6)):
        start = dice.randrange(len(pieces) + 1)
        donor = re.findall(r"\w+|\W", dice.choice(donors))
        taken = dice.randrange(len(donor))
        pieces[start : start + dice.choice((0, 1, 1, 8))] = dice.choice(
            ([], [dice.choice(ODD)], donor[taken : taken + 24])
        )
    return "".join(pieces)


@pytest.mark.parametrize(
    "name",
    ["HOUND", "MOTH", "STALKER", "DRONE", "FLEXBOT", "NOTE", "BINDER", "COMPENDIUM", "ACTOR", "OPEN5E", "MACHINE"],
)
def test_damaged_text(name):
    whole, dice, read = getattr(texts, name, MACHINE), random.Random(name), 0
    whole = whole if isinstance(whole, str) else json.dumps(whole)
    for _ in range(ROUNDS):
        text = damaged(whole, dice, (whole, whole, texts.MOTH, texts.STALKER))
        try:
            documents = [result for _, result in text_records(text, "given").results if isinstance(result, dict)]
        except SkylineError as error:
            assert str(error).startswith("given")
            continue
        findings = [findings_in(document) for document in documents]
        marks_in(text, documents, findings)
        for document, found in zip(documents, findings, strict=True):
            parse_block(document)
            for finding in found:
                for fix in fixes_for(finding, document):
                    parse_block(fixed(document, finding, fix))
        read += len(documents)
    assert read


@pytest.mark.parametrize("system", ["5e", "cypher"])
def test_damaged_wording(system):
    dice = random.Random(system)
    documents = [json.loads(path.read_bytes()) for path in sorted(BESTIARY.glob("*.machine.json"))]
    blocks = [(parse_block(document), Names(document)) for document in documents]
    printed = [
        (text, action, names)
        for block, names in blocks
        for action in block.actions
        if (text := action_rules(block, action, system))
    ]
    donors = [text for text, _, _ in printed] + [texts.HOUND, texts.MOTH]
    for _ in range(10 * ROUNDS):
        text, action, names = dice.choice(printed)
        text = damaged(text, dice, donors)
        reading = read_ability(text, names, title=action.name, kind=action.kind, system=system)
        Action.model_validate(reading.fields)
        accounted = [*reading.understood, *(each.span for each in reading.unread)]
        assert all(0 <= start < end <= len(text) for start, end in accounted), text
        for figure in re.finditer(r"(?<=[ (])(?:[1-9]d[1-9]\d?|DC [1-9]\d)(?=[ )])", text, re.ASCII):
            assert any(start <= figure.start() < end for start, end in accounted), text
