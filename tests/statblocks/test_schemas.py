import pytest
from jsonschema import Draft202012Validator

from skyline_desktop.bundled import SCHEMAS
from skyline_desktop.statblocks.publish import schema_text
from skyline_desktop.statblocks.schema import expanded, published
from skyline_desktop.statblocks.vocabulary import KINDS

pytestmark = pytest.mark.parametrize("kind", KINDS)


def fields(schema):
    for name, field in schema.get("properties", {}).items():
        yield name, field
        yield from fields(field.get("items", field))


def test_the_published_schema_has_not_drifted_from_the_models(kind):
    stored = (SCHEMAS / f"{kind}.schema.json").read_text(encoding="utf-8")
    assert stored == schema_text(kind), "Run: python -m skyline_desktop.statblocks.publish"


def test_it_is_valid_draft_2020_12(kind):
    assert published(kind)["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    Draft202012Validator.check_schema(published(kind))


def test_every_field_has_a_title_and_a_description(kind):
    assert [
        name for name, field in fields(expanded(kind)) if not (field.get("title") and field.get("description"))
    ] == []
