"""The bundled blocks, read once."""

from functools import cache

from skyline_desktop.bundled import bundled_path
from skyline_desktop.statblocks.models.blocks import parse_block
from skyline_desktop.statblocks.reading.documents import read_document

FINISHED = ("lancehorn", "scrapper", "strider", "watcher")
DESIGNED = (
    "behemoth", "broadhead", "charger", "corruptor", "fire-bellowback", "fireclaw", "freeze-bellowback", "frostclaw",
    "glinthawk", "grazer", "longleg", "ravager", "rockbreaker", "sawtooth", "scorcher", "shell-walker", "snapmaw",
    "stalker", "stormbird", "thunderjaw", "trampler",
)  # fmt: skip
MACHINES = FINISHED + DESIGNED
FLEXBOTS = ("breach-team", "duct-scout", "field-surgeon", "relay-spider", "salvage-hauler", "siege-colossus")


@cache
def document(block_id):
    return read_document(bundled_path(block_id))


@cache
def block(block_id):
    return parse_block(document(block_id))


def parts(machine):
    return [component for component in machine.components if component.kind != "body"]
