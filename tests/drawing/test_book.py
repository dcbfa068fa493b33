"""Books, read back by pypdf."""

import io
import re

import pytest
from pypdf import PdfReader

from skyline_desktop.drawing.book.binding import bind, page_images
from skyline_desktop.drawing.book.pdf import FORMAT
from skyline_desktop.drawing.book.style import BOTTOM, TOP, Style
from skyline_desktop.formats.base import Book, Options, prepare
from skyline_desktop.formats.book import sheets_of
from skyline_desktop.formats.sheet import build_sheet
from skyline_desktop.statblocks.models.blocks import salvage_block
from skyline_desktop.statblocks.reading.documents import new_document
from tests.formats.blocks import all_bundled, bundled, exported, flexbot, many_parts

pytestmark = pytest.mark.usefixtures("qapp")
BOOK = Book("Wild Machines", "A. Writer", "CC BY 4.0", all_systems=True, all_variants=True)
WOLF = {"kind": "creature", "title": "Grey Wolf", "dnd5e": {"armor_class": 13, "hit_points": 11}}


def read(*documents, book=BOOK, **options):
    return PdfReader(io.BytesIO(exported("book", *documents, book=book, **options)))


def squeezed(text):
    return "".join(text.replace("\u200b", "").replace("−", "-").split())


def words(reader):
    return squeezed("".join(page.extract_text() for page in reader.pages))


def test_bookmarks_contents_and_running_heads_agree():
    reader = read(WOLF, bundled("watcher"), flexbot(), bundled("thunderjaw"))
    texts = [squeezed(page.extract_text()) for page in reader.pages]
    assert (reader.metadata.title, reader.metadata.author) == ("Wild Machines", "A. Writer")
    assert "WildMachines" in texts[0]
    assert "2machines,1flexbotand1creature" in texts[0]
    tops = [item.title for item in reader.outline if not isinstance(item, list)]
    assert tops == ["About this book", "Contents", "Machines", "Flexbots", "Creatures"]
    blocks = [item for group in reader.outline if isinstance(group, list) for item in group]
    assert [item.title for item in blocks] == ["Watcher", "Thunderjaw", "Doorkicker", "Grey Wolf"]
    links = [each.get_object()["/Dest"][0] for each in reader.pages[2]["/Annots"]]
    for item, link in zip(blocks, links, strict=True):
        page = reader.get_destination_page_number(item)
        assert link == reader.pages[page].indirect_reference
        assert f"{squeezed(item.title)}{page + 1}" in texts[2]
        assert f"·{squeezed(item.title).upper()}" in texts[page]
    assert all(f"WILDMACHINES{number}" in text for number, text in enumerate(texts[1:], 2))


@pytest.mark.parametrize("document", [bundled("scrapper"), many_parts(), flexbot()], ids=lambda each: each["title"])
def test_every_sentence_of_every_system_is_printed(document):
    printed = words(read(document, notes=True))
    for system in ("5e", "cypher"):
        for section in build_sheet(salvage_block(document), system).sections:
            paragraphs = (*section.intro, *(each for entry in section.entries for each in entry.paragraphs))
            for sentence in (each for paragraph in paragraphs for each in re.split(r"(?<=\.) ", paragraph)):
                # A sentence may be parted by the top of a page.
                assert squeezed(sentence)[:20] in printed or squeezed(sentence)[-20:] in printed


def test_variants_say_only_what_differs():
    machine = {
        "kind": "machine",
        "title": "Serpent",
        "dnd5e": {"armor_class": 14, "hit_points": 100},
        "components": [{"id": "body", "kind": "body"}, {"id": "sac", "title": "Sac", "health_percent": 10}],
        "actions": [{"id": "spit", "title": "Spit", "text": "It spits."}, {"id": "bite", "title": "Bite"}],
        "variants": [
            {
                "title": "Apex",
                "dnd5e": {"hit_points": 200},
                "without_actions": ["spit"],
                "actions": [{"id": "cone", "title": "Cone", "description": "It breathes."}],
            }
        ],
    }
    (sheet,) = sheets_of(prepare(FORMAT, machine, Options(book=BOOK)))
    assert sheet.section("variants").entries == (
        ("Apex", ("Hit Points 200", "Cone. It breathes.", "Components Sac: 20 HP", "It has no Spit.")),
    )


def test_credits_are_given_once_and_notes_only_when_asked_for():
    documents = [WOLF | {"title": name, "credit": "By someone (CC BY-SA 4.0).", "notes": "Traitor"} for name in "AB"]
    printed = words(read(*documents))
    assert printed.count("Bysomeone") == 1
    for expected in ("AandB.", "Licence:CCBY4.0", "licenses/by/4.0", "licenses/by-sa/4.0"):
        assert expected in printed
    assert "Traitor" not in printed
    assert "Traitor" in words(read(*documents, notes=True))


def test_text_stays_text():
    text = "<b>Eye</b> &amp; <img src=x>"
    machine = {"kind": "machine", "title": text, "credit": text, "components": [{"id": "a", "title": text}]}
    reader = read(machine, book=Book(text, text, text))
    assert squeezed(reader.pages[0].extract_text()).count(squeezed(text)) == 2
    assert words(reader).count(squeezed(text)) >= 8
    assert reader.outline[-1][0].title == text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_page_of_the_bestiary_is_half_empty_or_overfull(paper):
    documents = all_bundled()[paper == "letter" :: 4]
    bound = bind(prepare(FORMAT, each, Options(paper=paper, book=BOOK)) for each in documents)
    height = bound.style.paper.height()
    for page in bound.pages[bound.bookmarks[2].page :]:
        body = [each for each in page if TOP <= each.y < height - BOTTOM]
        assert 0.8 < (max(each.y + each.piece.height for each in body) - TOP) / bound.style.height < 1.001


def test_drafts_and_huge_texts_make_a_book():
    long = bundled("watcher") | {"description": "It watches the herd. " * 2000 + "Last word."}
    reader = read(long, *(new_document(kind) for kind in ("machine", "flexbot", "creature")), paper="letter")
    assert "Lastword." in words(reader)
    assert {(page.mediabox.width, page.mediabox.height) for page in reader.pages} == {(612, 792)}


@pytest.mark.parametrize("block_id", ["thunderjaw", "relay-spider"])
def test_a_plain_book_has_no_colour(block_id):
    def is_grey(book):
        subject = prepare(FORMAT, bundled(block_id), Options(book=book))
        return [image.allGray() for image in page_images(subject, 200)]

    assert all(is_grey(BOOK._replace(plain=True)))
    assert not any(is_grey(BOOK))


def test_a_brew_with_a_title_is_a_book():
    text = exported("homebrewery", WOLF, bundled("watcher"), book=BOOK._replace(title="A }} B"), one_file=True).decode()
    pages = text.split("\n\\page\n")
    assert "{{insideCover}}" in pages[0]
    assert "A }} B" not in text.split("```")[2]
    listed = re.findall(r"#### \[\{\{ (.+?)\}\}\{\{ (\d+)\}\}\]\(#p\2\)", pages[1])
    assert [name for name, _ in listed] == ["Watcher", "Grey Wolf"]
    assert all(f"## {name}" in pages[int(number) - 1] for name, number in listed)
    assert "(Cypher)" in text or "Cypher&#41;" in text
    assert "### Variants" in text
    assert "Credits and licence" in pages[-1]


def serpent(title="Serpent"):
    plates = [{"id": each, "title": f"{each} Plate", "health_percent": 10, "removable": True} for each in "AB"]
    sides = {"dnd5e": {"armor_class": 14, "hit_points": 100}, "cypher": {"level": 4}}
    return {"kind": "machine", "title": title, "components": plates} | sides


def test_like_components_share_a_row_and_rules_for_both_games_say_so():
    assert "APlateandBPlate(each)AC14,10HP.Level4(12),1Health.BOTHGAMESCanbetornoff." in words(read(serpent()))
    assert "BOTH" not in words(read(serpent(), book=BOOK._replace(all_systems=False)))


def test_long_titles_lose_their_epithets_and_are_not_cut():
    epithet = ", the Bell-Warden of the Drowned Cathedral of the Northern Fens"
    book = BOOK._replace(title="Bells and Bogs: " + "A Very Little Bestiary " * 4)
    printed = words(read(serpent(f"Ørn-Žižka{epithet}"), WOLF | {"title": f"Ys{epithet}"}, book=book))
    assert "…" not in printed
    for expected in ("Ørn-Žižka·5E", "Ys·5E", "MACHINES·ØRN-ŽIŽKA"):
        assert expected in printed


def test_a_small_book_shows_a_diagram_once_and_keeps_its_spreads():
    reader = read(bundled("watcher"), bundled("scrapper"))
    assert not {"Eye", "Radar"} & set(reader.pages[1].extract_text().split())
    assert [reader.get_destination_page_number(item) + 1 for item in reader.outline[-1]] == [4, 6]


def test_a_creature_that_runs_over_a_page_is_named_again():
    traits = [{"title": f"Trait {number}", "kind": "trait", "description": "It howls. " * 30} for number in range(30)]
    assert "GreyWolf·5E,continued" in squeezed(read(WOLF | {"actions": traits}).pages[-1].extract_text())


def test_dice_stay_on_one_line_and_only_a_minus_becomes_one():
    text = Style.of(Options()).text("Takes 3 (2d4 - 2) at -1 on a roll of 1 - 5").document.toRawText()
    assert text == "Takes 3\xa0(2d4\xa0−\xa02) at −1 on a roll of 1 - 5"
