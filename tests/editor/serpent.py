"""The walk-through in docs/stat-blocks.md, by clicks and keys alone. Its test and its pictures both follow this."""

from tests.editor.author import CTRL, Key


def build_serpent(author):
    """Yields the name of each stage as it is finished."""
    author.type("Coilfang\tl\tcom")
    author.turn("5E")
    author.mouse(author.field("dnd5e.armor_class"))
    author.type("15\t200\t\t9\t\t40")
    author.mouse(author.field("dnd5e.abilities.str"))
    author.type("20\t14\t18\t4\t12\t6")
    author.turn("Look")
    author.click("Serpent")
    yield "figures"

    author.turn("Components")
    for title in ("Upper Plate", "Lower Plate"):
        author.add("components", "Armor Plate")
        author.type(f"{title}\n")
    author.add("components", "Heart")
    author.add_rule("Other parts cover it")
    author.tick(None, "Upper Plate", "Lower Plate")
    author.add("components", "Weapon")
    author.type("Cannon\n")
    author.add("components", "Cargo Sac")
    author.type("Venom Sac\n")
    retype(author, "fire", "acid")
    author.click_cell("components", 3, "Title")
    yield "parts"

    author.turn("Actions")
    author.add("actions", "Melee attack")
    author.type("Bite\t\t\t\t4d12+5\tpi\n")
    author.add_rule("Ready-made", "Knock-down")
    yield "bite"
    for title, damage, part in (("Cannon Shot", "6d10\tfo", "Cannon"), ("Spit", "6d8\tac", "Venom Sac")):
        author.add("actions", "Ranged attack")
        author.type(f"{title}\t\t\t\t{damage}\n")
        author.add_rule("It needs a part", part)
    author.add("actions", "Multiattack")
    retype(author, "2", "3")
    author.add("actions", "Defenses and tactics", "Second phase")
    yield "phase"

    author.turn("Components")
    author.click_cell("components", 4, "Title")
    author.add_rule("Torn off, it fires", "Cannon Shot")
    yield "cannon"

    author.turn("Variants")
    author.add("variants", "Another")
    author.type("Apex\n")
    author.tick("none", "Cannon")
    author.turn("Actions", author.table("variants"))
    author.add("variants.1.actions", "Blasts and traps", "Breath cone")
    yield "apex"


def retype(author, words, text):
    author.mouse(author.chip(words))
    author.press(Key.Key_A, CTRL)
    author.type(text)
