"""The published schemas, as the app reads them."""

import json
from functools import cache
from typing import Any

from skyline_desktop.bundled import SCHEMAS

Schema = dict[str, Any]
FieldPath = tuple[str | int, ...]


@cache
def published(kind: str) -> Schema:
    schema: Schema = json.loads((SCHEMAS / f"{kind}.schema.json").read_bytes())
    return schema


@cache
def expanded(kind: str) -> Schema:
    """The schema with every ``$ref`` put in place, for walking beside a document. Do not change the result.

    ``x-record`` has the name of the definition that stood there.
    """
    root = published(kind)

    @cache
    def definition(record: str) -> Schema:
        return expand(root["$defs"][record]) | {"x-record": record}

    def expand(given: Schema) -> Schema:
        node = {key: value for key, value in given.items() if key not in ("$ref", "$defs")}
        if "properties" in node:
            node["properties"] = {name: expand(child) for name, child in node["properties"].items()}
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                node[key] = expand(node[key])
        return definition(given["$ref"].rpartition("/")[2]) | node if "$ref" in given else node

    return expand(root)


def child(node: Schema, step: str | int) -> Schema:
    """The schema of one field or item; empty where the schema does not know it."""
    found = (
        node.get("items")
        if isinstance(step, int)
        else node.get("properties", {}).get(step, node.get("additionalProperties"))
    )
    return found if isinstance(found, dict) else {}


def schema_at(kind: str, path: FieldPath) -> Schema:
    node = expanded(kind)
    for step in path:
        node = child(node, step)
    return node
