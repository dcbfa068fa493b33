"""Builds the frozen models from plain JSON."""

import copy

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.reading.documents import path_text, value_at
from skyline_desktop.statblocks.vocabulary import Document, Kind

Block = Machine | Flexbot | Creature
MODELS: dict[Kind, type[Block]] = {"machine": Machine, "flexbot": Flexbot, "creature": Creature}


class BlockError(SkylineError):
    """The stat block has errors. Gaps never cause this."""


def parse_block(document: Document) -> Block:
    """The model of a document from ``documents.as_document``."""
    try:
        return MODELS[document["kind"]].model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        title = document.get("title")
        name = title[:200] if title and isinstance(title, str) else "The stat block"
        raise BlockError(f"{name}: {path_text(fault['loc'])}: {cause_of(fault)}") from None


def cause_of(fault: ErrorDetails) -> str:
    return fault["msg"].removeprefix("Value error, ").rstrip(".") + "."


def salvage_block(document: Document) -> Block:
    """The model of whatever is sound in a document, for previews while it is being edited.

    A faulty value counts as a gap, and a faulty item as an empty one, so that positions in lists still match.
    """
    model = MODELS[document["kind"]]
    while True:
        try:
            return model.model_validate(document)
        except ValidationError as error:
            document = copy.deepcopy(document)
            removed = [_remove(document, fault) for fault in reversed(error.errors(include_url=False))]
            if not any(removed):
                document = {"kind": document["kind"]}


def _remove(document: Document, fault: ErrorDetails) -> bool:
    if not fault["loc"]:
        return False
    holder, step = value_at(document, fault["loc"][:-1]), fault["loc"][-1]
    if isinstance(holder, dict) and step in holder:
        del holder[step]
    elif isinstance(holder, list) and isinstance(step, int):
        holder[step : step + 1] = [{}] if fault["type"] == "model_type" else []
    else:
        return False
    return True
