"""Writes ``schemas/`` from the models: ``python -m skyline_desktop.statblocks.publish``."""

import json

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from skyline_desktop.bundled import SCHEMAS
from skyline_desktop.statblocks.models.blocks import MODELS
from skyline_desktop.statblocks.vocabulary import KINDS, Kind


class _Generator(GenerateJsonSchema):
    """A gap is an absent field, never a null, and fields keep the models' order."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        generated = super().default_schema(schema)
        if generated.get("default") in (None, [], {}):
            generated.pop("default", None)
        return generated


def schema_text(kind: Kind) -> str:
    schema = MODELS[kind].model_json_schema(schema_generator=_Generator)
    definitions = schema.pop("$defs")
    head = {"$schema": _Generator.schema_dialect, "$id": f"urn:skyline-desktop:{kind}:1"}
    return json.dumps(head | schema | {"$defs": definitions}, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for each in KINDS:
        (SCHEMAS / f"{each}.schema.json").write_text(schema_text(each), encoding="utf-8", newline="\n")
