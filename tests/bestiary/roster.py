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
FROM_THE_SRD = (
    "bandit", "bandit-captain", "boar", "brown-bear", "dire-wolf", "giant-rat", "giant-spider", "goblin", "guard",
    "ogre", "orc", "skeleton", "thug", "troll", "veteran", "wolf",
)  # fmt: skip
CYPHER_ONLY = ("marsh-strangler", "mind-leech", "ridge-cat", "sharpshooter", "street-tough", "warlord")
ECLIPSE_PHASE = (
    "ganger", "guard-dog", "guardian-angel", "mercenary", "police-baboon", "security-officer", "sentry-bot",
    "zephyr-drone",
)  # fmt: skip
CREATURES = FROM_THE_SRD + CYPHER_ONLY + ECLIPSE_PHASE
EVERYONE = MACHINES + FLEXBOTS + CREATURES


@cache
def document(block_id):
    return read_document(bundled_path(block_id))


@cache
def block(block_id):
    return parse_block(document(block_id))


def parts(machine):
    return [component for component in machine.components if component.kind != "body"]
