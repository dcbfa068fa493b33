"""Ready-made components, abilities, modules and variants for an author to start from."""

import json
from functools import cache
from typing import NamedTuple

from skyline_desktop import limits
from skyline_desktop.bundled import RESOURCES
from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.models.variants import base_variant
from skyline_desktop.statblocks.vocabulary import Document, Kind

# The shares of the base form's hp that Skyline lists for these.
_USUAL_VARIANTS = {"Corrupted": 150, "Daemonic": 175}


class ReadyMade(NamedTuple):
    title: str
    item: Document
    about: str = ""
    needs: tuple[Document, ...] = ()
    """Items that are added just before it."""
    under: str = ""
    """The submenu that offers it."""
    components: tuple[Document, ...] = ()
    """Parts that an ability brings along. It may be nothing but those."""
    is_ability: bool = False
    """Its items are actions with ids, by which they and its parts refer to each other."""
    replaces: bool = False
    """In a variant, it takes the place of the base form's item with its id."""


@cache
def ready_made_components() -> tuple[ReadyMade, ...]:
    listed = json.loads((RESOURCES / "parts.json").read_bytes())["components"]
    return tuple(ReadyMade(component["title"], component) for component in listed)


@cache
def _abilities() -> list[Document]:
    listed: list[Document] = json.loads((RESOURCES / "abilities.json").read_bytes())["abilities"]
    return listed


def ready_made_abilities(kind: Kind) -> list[ReadyMade]:
    """Those that suit this kind of stat block. Values such as ``$dc`` are still to be filled in."""
    suitable = []
    for ability in _abilities():
        *others, action = ability.get("actions", [{}])
        components = tuple(ability.get("components", ()))
        if (kind == "machine" or not components) and (kind != "flexbot" or "dnd5e" not in action):
            suitable.append(
                ReadyMade(
                    ability["title"],
                    action,
                    ability["about"],
                    tuple(others),
                    ability["group"],
                    components,
                    is_ability=True,
                )
            )
    return suitable


def ready_made_riders() -> list[ReadyMade]:
    """Abilities whose outcomes can be put on any attack."""
    return [ReadyMade(each["title"], each["actions"][0], each["about"]) for each in _abilities() if each.get("rider")]


def ready_made_variants(machine: Machine) -> list[ReadyMade]:
    """Variants are scaled from one called Base, so the first brings that along. Its listed hp is the machine's own."""
    base = base_variant(machine)
    own_hp = (machine.dnd5e and machine.dnd5e.pool) or (machine.cypher and machine.cypher.pool) or 100
    base_hp = base.hp if base else own_hp
    needs = () if base else ({"title": "Base", "hp": own_hp},)
    taken = {variant.name.casefold() for variant in machine.variants}
    usual = [
        ReadyMade(
            title,
            {"title": title} | ({"hp": min(base_hp * percent // 100, limits.FIGURE)} if base_hp else {}),
            f"{percent}% of the base form's health.",
            needs,
        )
        for title, percent in _USUAL_VARIANTS.items()
        if title.casefold() not in taken
    ]
    only_base = [ReadyMade("Base", item) for item in needs if machine.variants]
    return [*only_base, *usual, ReadyMade("Another", {}, needs=needs)]


@cache
def ready_made_modules() -> tuple[ReadyMade, ...]:
    stock = (
        ReadyMade(
            module.title or name,
            {"catalogue": name},
            f"{module.mp} MP, Durability {module.durability}. {module.notes or ''}".strip(),
        )
        for name, module in catalogue().items()
    )
    return (
        *stock,
        ReadyMade("Bot", {"bot_size": "small"}, "A bot or device with Modular Design, serving as a module."),
        ReadyMade("Custom", {}, "A module of your own, from nothing."),
    )
