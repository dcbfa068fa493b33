"""Gives an imported machine what its bundled namesake knows and Skyline's YAML has no field for."""

from typing import Any

from skyline_desktop.bundled import bundled_path
from skyline_desktop.formats.skyline.vocabulary import id_words
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.vocabulary import Document


def add_bundled_facts(machine: Document) -> None:
    path = bundled_path("-".join(id_words(machine.get("id", ""))))
    if path is None:
        return
    bundled = read_document(path)
    if plan := bundled.get("diagram", {}).get("plan"):
        machine["diagram"] = {"plan": plan}
    for ours, theirs in _namesakes(machine, bundled, "components"):
        _copy(
            theirs, ours, "accepts", "arc", "anchor", "position", *(("kind",) if theirs.get("kind") != "body" else ())
        )
        for item, stock in _namesakes(ours, theirs, "loot"):
            _copy(stock, item, "fragile")
    components = {component["id"] for component in machine["components"]}
    for ours, theirs in _namesakes(machine, bundled, "actions"):
        if needs := [need for need in theirs.get("needs", ()) if need in components]:
            ours["needs"] = needs
            _copy(theirs, ours, "needs_mode")


def _namesakes(ours: Document, theirs: Document, field: str) -> list[tuple[Document, Document]]:
    by_id: dict[Any, Document] = {item["id"]: item for item in theirs.get(field, ()) if "id" in item}
    return [(item, by_id[item["id"]]) for item in ours.get(field, ()) if item.get("id") in by_id]


def _copy(source: Document, target: Document, *fields: str) -> None:
    for field in fields:
        if field in source:
            target.setdefault(field, source[field])
