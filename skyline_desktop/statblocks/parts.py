"""Ready-made components and modules for an author to start from."""

import json
from functools import cache
from typing import NamedTuple

from skyline_desktop.bundled import RESOURCES
from skyline_desktop.statblocks.modules import catalogue
from skyline_desktop.statblocks.vocabulary import Document


class ReadyMade(NamedTuple):
    title: str
    item: Document
    about: str = ""


@cache
def ready_made_components() -> tuple[ReadyMade, ...]:
    listed = json.loads((RESOURCES / "parts.json").read_bytes())["components"]
    return tuple(ReadyMade(component["title"], component) for component in listed)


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
