"""Renders the diagram's contact sheets from the real widget.

python -m tests.drawing.contact_sheet            rewrites docs/images/diagram-*.png, book.png and tokens.png
python -m tests.drawing.contact_sheet FOLDER     writes them there, with sheets of the bestiary and of small views
"""

import math
import os
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from skyline_desktop.bundled import BESTIARY, DOCS, bundled_path
from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.drawing.book.binding import bind
from skyline_desktop.drawing.book.pdf import FORMAT as BOOK
from skyline_desktop.drawing.book.style import PT
from skyline_desktop.drawing.diagram.for_players import describe_for_players
from skyline_desktop.drawing.diagram.view import DiagramView, PublicDiagram
from skyline_desktop.drawing.pages.booklet import images_of
from skyline_desktop.drawing.theme import colors
from skyline_desktop.drawing.tokens.painting import named_token_image
from skyline_desktop.engine.rules.roster.spawn import spawn
from skyline_desktop.formats.base import Book, Options, prepare
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.ui.theme import apply_theme
from tests.drawing.subjects import altered, creature, flexbot, machine, serpent_fight, struck

GAP = 8
UNBUNDLED = {
    "serpent": ("Chest Plate", "Cannon"),
    "mammoth": ("Left Tusk", "Blaze Canister"),
    "tall_walker": ("Radar", "Power Cell"),
    "gun_platform": ("Front Tread", "Heart"),
}


def picture_of(view):
    """A diagram draws nothing until it has been shown."""
    view.show()
    image = view.grab().toImage()
    image.setDevicePixelRatio(1)
    return image


def shot(combatant, pending=None, selected=(), size=(640, 360), state=None, **options):
    view = DiagramView(**options)
    view.resize(*size)
    view.show_combatant(combatant, pending, state=state)
    view.select_parts(selected)
    return picture_of(view)


def players_shot(combatant):
    view = PublicDiagram()
    view.resize(640, 360)
    view.show_subject(describe_for_players(combatant))
    return picture_of(view)


def plans():
    """Each with two components of a bundled machine, or of its own if none has that plan."""
    documents = [read_document(path) for path in sorted(BESTIARY.glob("*.machine.json"))]
    documents.sort(key=lambda document: len(document["components"]))
    states = cycle(({}, {"hp": 5}, {}, {"hp": 0}, {"torn": True}))
    for name, plan in PLANS.items():
        if name in UNBUNDLED:
            subject = machine(
                [{"title": title} for title in UNBUNDLED[name]], name, title=plan.title, size="large", actions=[]
            )
            yield shot(altered(subject, 0, **next(states)), size=(520, 320))
            continue
        document = next(each for each in documents if each["diagram"]["plan"] == name)
        chosen = [
            {key: part[key] for key in ("title", "kind", "anchor", "removable", "explosion") if key in part}
            for part in document["components"][1:3]
        ]
        subject = machine(chosen, name, title=plan.title, size=document["size"], role=document["role"], actions=[])
        yield shot(altered(subject, 0, **next(states)), size=(520, 320))


def crowded():
    subject = machine(24, "giant_biped", title="Siege Engine", dnd5e={"armor_class": 16, "hit_points": 400})
    for position, changes in {0: {"hp": 0}, 4: {"hp": 30}, 6: {"torn": True}, 12: {"hp": 55}, 15: {"hp": 12}}.items():
        subject = altered(subject, position, **changes)
    return subject, altered(subject, 3, hp=25), ["Blaze Canister"]


def worn_flexbot(count):
    subject = flexbot(count)
    for position in range(count):
        subject = altered(subject, position, shared={1: 7, 5: 8}.get(count, 3))
    if count > 1:
        subject = altered(replace(subject, morph_wounds=1), 1, shared=21)
        subject = altered(altered(subject, 2, direct=17, wounds=4, status="disabled"), 4, direct=5, wounds=1)
    return subject, altered(subject, 0, direct=9, wounds=1), [subject.modules[0].title]


def parts():
    yield shot(*crowded(), size=(800, 450))
    for count in (1, 5, 20):
        yield shot(*worn_flexbot(count), size=(800, 450))


def cover():
    stripped = struck(serpent_fight(), "Outer Plate", 10)
    overheated = struck(stripped, None, 90)
    for state, after in ((stripped, overheated), (overheated, overheated)):
        yield shot(*state.combatants.values(), *after.combatants.values(), size=(800, 450), state=state)


def small():
    for size in ((640, 360), (460, 330)):
        yield shot(*crowded(), size=size)
        yield shot(machine(4, "grazer"), size=size, editable=size[0] < 600)
        yield shot(*worn_flexbot(20), size=size)
        yield shot(*worn_flexbot(5), size=size)
    bandit = creature(dnd5e={"armor_class": 15, "hit_points": 65, "resistances": ["fire"]})
    yield shot(replace(bandit, hp=40), replace(bandit, hp=28))
    yield shot(creature(player=True))
    yield players_shot(altered(altered(machine(4), 1, revealed=True, hp=5), 2, revealed=True))
    yield shot(machine([{"title": f"Auxiliary cryogenic suppression manifold no. {n}"} for n in range(9)]))


def bestiary():
    for path in sorted(BESTIARY.glob("*.json")):
        yield shot(spawn(read_document(path)), size=(666, 386))


def book():
    """The cover, and a machine's two pages."""
    options = Options(book=Book("Machines of the Wilds", all_systems=True, all_variants=True))
    names = ("sawtooth", "thunderjaw", "stormbird", "behemoth", "watcher", "shell-walker")
    bound = bind(prepare(BOOK, read_document(bundled_path(name)), options) for name in names)
    return list(images_of([bound.pages[number] for number in (0, 3, 4)], bound.style.paper / PT, 560))


def tokens():
    names = ("watcher", "scrapper", "thunderjaw", "behemoth", "corruptor", "relay-spider")
    return [named_token_image(spawn(read_document(bundled_path(name))), 160) for name in names]


def sheet(images, across):
    width, height = max(image.width() for image in images) + GAP, max(image.height() for image in images) + GAP
    page = QImage(width * across + GAP, height * math.ceil(len(images) / across) + GAP, QImage.Format.Format_RGB32)
    page.fill(colors().window)
    with QPainter(page) as painter:
        for number, image in enumerate(images):
            painter.drawImage(GAP + number % across * width, GAP + number // across * height, image)
    return page


def indexed(image):
    """In 256 colours, a third of the size: the commonest, and for edges the commonest of each shade."""
    common = [color for color, _ in Counter(image.constBits().cast("I")).most_common()]
    shades = {}
    for color in common:
        shades.setdefault(color & 0xE0E0E0, color)
    palette = list(dict.fromkeys([*common[:40], *list(shades.values())[:130], *common]))[:256]
    return image.convertToFormat(QImage.Format.Format_Indexed8, palette)


def main(folder=None):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    sheets = {plans: 3, parts: 2, cover: 2} | ({small: 3, bestiary: 3} if folder else {})
    folder = Path(folder or DOCS / "images")
    folder.mkdir(parents=True, exist_ok=True)
    for mode in ("dark", "light"):
        apply_theme(app, mode)
        for shots, across in sheets.items():
            indexed(sheet(list(shots()), across)).save(str(folder / f"diagram-{shots.__name__}-{mode}.png"))
    for shots, across in ((book, 3), (tokens, 6)):
        sheet(shots(), across).save(str(folder / f"{shots.__name__}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
