"""Changes to a stat block's JSON, with what follows from them. Each returns a new document and alters none."""

import re
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.prose.titles import read_title
from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.statblocks.models.cypher import Cypher
from skyline_desktop.statblocks.parts import ReadyMade
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import form_of, ids_in, list_name, records, references
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.vocabulary import CHALLENGE_XP, Document, slug, unused

_LISTS_WITH_IDS = ("components", "actions", "variants", "modules")
# These mean something even when empty: "it explodes".
_SWITCHES = ("explosion", "arc")
_DERIVED_FROM = {"dice": "average", "hit_dice": "hit_points", "challenge": "xp", "level": "target"}


def with_value(holder: object, path: FieldPath, value: object) -> Document:
    """None takes the field away, and with it any group that this leaves empty."""
    changed: Document = _replaced(holder, path, value)
    return changed


def _replaced(holder: object, path: FieldPath, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(holder) if isinstance(holder, list) else []
        if step >= len(items) and value is None:
            return holder
        items += [{}] * (step + 1 - len(items))
        items[step] = _replaced(items[step], rest, value)
        return items
    if value is None and not (isinstance(holder, dict) and step in holder):
        return holder
    fields = dict(holder) if isinstance(holder, dict) else {}
    fields[step] = _replaced(fields.get(step), rest, value)
    if fields[step] is None or (rest and fields[step] == {} and step not in _SWITCHES):
        del fields[step]
    return fields


def items_at(document: Document, path: FieldPath) -> list[Any]:
    """A copy of the list there; empty where a draft has something else."""
    found = value_at(document, path)
    return list(found) if isinstance(found, list) else []


def text_at(holder: object, *path: str | int) -> str:
    found = value_at(holder, path)
    return found if isinstance(found, str) else ""


def with_listed(document: Document, path: FieldPath, name: str, *, listed: bool) -> Document:
    """Puts a name on the list there, or takes it off."""
    names = items_at(document, path)
    if (name in names) == listed:
        return document
    return with_value(document, path, [*names, name] if listed else [each for each in names if each != name] or None)


def edit_field(document: Document, path: FieldPath, value: object) -> Document:
    """Sets one field as an author means it."""
    if path[-3:-2] + path[-1:] == ("actions", "title") and isinstance(value, str) and value.endswith(")"):
        # "Breath (Recharge 5–6)" would print as a limit, so it must play as one.
        stated = read_title(value)
        value = stated.pop("title") if len(stated) > 1 else value
        for name in stated.keys() - {"title"}:
            document = with_value(document, (*path[:-1], name), stated[name])
    match path:
        case (*_, str(name), int(), "id") if _has_own_id(document, path[:-1]):
            return _with_id(document, path[:-1], str(value or _id_for(name, value_at(document, path[:-1]))))
        case (*_, str(name), int(), "title" | "catalogue") if _has_own_id(document, path[:-1]):
            before = value_at(document, path[:-1])
            document = with_value(document, path, value)
            # An id that the author chose, or that another tool knows it by, stays. One made from the title follows it.
            imported = "foreign" in document and text_at(before, "id") and text_at(before, "title")
            if not imported and re.fullmatch(rf"({re.escape(_id_for(name, before))}(-\d+)?)?", text_at(before, "id")):
                document = _with_id(document, path[:-1], _id_for(name, value_at(document, path[:-1])))
            return document
        case ("title",) if text_at(document, "plural").removesuffix("s") == text_at(document, "title").removesuffix(
            "s"
        ):
            # It would go on naming what this used to be.
            document = with_value(document, ("plural",), None)
        case ("variants", int(), "actions", int(), "dnd5e", "damage", int(), str()) if value is not None:
            document = _with_a_row_for_each_roll(document, path[:6])
        case ("egos", int(), "role") if value == "control":
            for row in range(len(items_at(document, ("egos",)))):
                if value_at(document, ("egos", row, "role")) == "control":
                    document = with_value(document, ("egos", row, "role"), "privileged")
        case ("modules", int(), "armor" | "pools" as group, str(name)):
            # The group replaces the catalogue's as a whole, so the figures left blank must be carried over.
            if stock := getattr(catalogue().get(text_at(document, *path[:2], "catalogue")), str(group), None):
                usual = stock.model_dump(exclude_defaults=True)
                own = with_value(value_at(document, path[:3]) or usual, (name,), value)
                own = usual | own if isinstance(own, dict) else usual
                return with_value(document, path[:3], None if own == usual else own)
    return with_value(_without_stale_figure(document, path), path, value)


def _with_a_row_for_each_roll(document: Document, path: FieldPath) -> Document:
    """A variant's first change to an action's damage leaves blank rows, so that its other rolls are never dropped."""
    action_id = text_at(document, *path[:4], "id")
    base: Document = next((each for each in items_at(document, ("actions",)) if text_at(each, "id") == action_id), {})
    rolls = items_at(base, ("dnd5e", "damage"))
    if len(rolls) < 2 or items_at(document, path):
        return document
    return with_value(document, path, [{} for _ in rolls])


def _without_stale_figure(document: Document, path: FieldPath) -> Document:
    """Imported blocks state what could be derived. A figure that only repeated its source goes on following it."""
    derived_path = (*path[:-1], _DERIVED_FROM.get(str(path[-1]), ""))
    source, stated = value_at(document, path), value_at(document, derived_path)
    if not isinstance(stated, int) or not isinstance(source, str | int):
        return document
    if path[-1] == "level":
        repeats = isinstance(source, int) and stated == Cypher.model_construct(level=source).target_number
    elif path[-1] == "challenge":
        repeats = stated == CHALLENGE_XP.get(str(source))
    else:
        dice = try_dice(str(source))
        repeats = dice is not None and dice.fits_average(stated)
    return with_value(document, derived_path, None) if repeats else document


def insert_items(document: Document, path: FieldPath, row: int, new: list[Any]) -> Document:
    """Adds or pastes items, each made fit for the list that it joins."""
    items = items_at(document, path)
    for offset, item in enumerate(new):
        items.insert(row + offset, _fitted(dict(item), document, path, items))
    document = with_ids(with_value(document, path, items))
    return _with_egos_housed(document) if path == ("modules",) else document


def _with_egos_housed(document: Document) -> Document:
    """An ego that was made before any module moves into the first."""
    for row, ego in records(document, "egos"):
        if "module" not in ego:
            document = with_value(document, ("egos", row, "module"), text_at(document, "modules", 0, "id") or None)
    return document


def with_ids(document: Document) -> Document:
    """Gives an id to everything that others may refer to."""
    for name in _LISTS_WITH_IDS:
        items = items_at(document, (name,))
        taken = _ids(items)
        for row, item in enumerate(items):
            if isinstance(item, dict) and "id" not in item:
                made = unused(_id_for(name, item), taken, "-")
                taken.add(made)
                document = with_value(document, (name, row), {"id": made} | item)
    return document


def _fitted(item: Document, document: Document, path: FieldPath, others: list[Any]) -> Document:
    def in_use(field: str) -> set[str]:
        return {text_at(other, field).casefold() for other in others}

    for field in ("title", "name"):
        if path[-1] in (*_LISTS_WITH_IDS, "egos") and text_at(item, field).casefold() in in_use(field) - {""}:
            item[field] = unused(re.sub(r" \d+$", "", item[field]), in_use(field))
            item.pop("id", None)
            item.pop("position", None)
    if path[-1] in _LISTS_WITH_IDS and text_at(item, "id").casefold() in in_use("id"):
        item.pop("id", None)
    if path[0] == "variants" and path[-1] in ("components", "actions") and "id" not in item:
        taken = in_use("id") | _ids(items_at(document, path[-1:]))
        item["id"] = unused(_id_for(str(path[-1]), item), taken, "-")
    if item.get("kind") == "body" and "body" in in_use("kind"):
        item["kind"] = "other"
    if path == ("actions",) and document["kind"] == "creature":
        item.pop("needs", None)
    if path == ("egos",):
        if "control" not in in_use("role"):
            item["role"] = "control"
        elif item.get("role") == "control":
            item["role"] = "privileged"
        homes = [home for module in items_at(document, ("modules",)) if (home := text_at(module, "id"))]
        if homes and item.get("module") not in homes:
            item["module"] = next((home for home in homes if home.casefold() not in in_use("module")), homes[0])
    return item


def _ids(items: list[Any]) -> set[str]:
    return {text_at(item, "id").casefold() for item in items}


def _id_for(field: str, item: object) -> str:
    return slug(text_at(item, "title") or text_at(item, "catalogue"))[:60] or field.removesuffix("s")


def _has_own_id(document: Document, item: FieldPath) -> bool:
    """Whether others know the item by its id. That of a variant's change is a reference itself."""
    form = form_of(item[:-2])
    if len(item) != len(form) + 2 or item[-2] not in _LISTS_WITH_IDS:
        return False
    return not form or text_at(document, *item, "id") not in ids_in(document, str(item[-2]))


def _with_id(document: Document, item: FieldPath, wanted: str) -> Document:
    """Gives an item this id, numbered if it is taken, and keeps whatever refers to the item linked."""
    form, field, items = item[:-2], str(item[-2]), items_at(document, item[:-1])
    old = text_at(items.pop(int(item[-1])), "id")
    others = _ids(items) | (_ids(items_at(document, (field,))) if form else set())
    links = _links_to(document, form, field)
    # A broken link keeps its id, or typing a title would capture it in passing.
    new = unused(wanted, others | {each.casefold() for each in links.values() if each != old}, "-")
    if old and old.casefold() not in others:
        for path in (path for path, each in links.items() if each == old):
            document = with_value(document, path, new)
    return with_value(document, (*item, "id"), new)


def _links_to(document: Document, form: FieldPath, field: str) -> dict[FieldPath, str]:
    """Every name that could be that of an item in this list, by its path."""
    links = {
        link.path: link.name
        for link in references(document)
        if list_name(document, link.target) == field and link.path[: len(form)] == form
    }
    for variant_row, variant in () if form else records(document, "variants"):
        for row, change in records(variant, field):
            links["variants", variant_row, field, row, "id"] = text_at(change, "id")
    return links


def with_ready_made(document: Document, path: FieldPath, starter: ReadyMade) -> Document:
    """Adds it to the list, and whatever it brings along to theirs."""
    form, lists = path[:-1], {path: [*starter.needs, starter.item]}
    if starter.replaces:
        document = with_listed(document, (*form, f"without_{path[-1]}"), starter.item["id"], listed=True)
    if starter.is_ability:
        bundle = _named_apart(document, form, [*starter.components], [item for item in lists[path] if item])
        lists = {(*form, field): bundle[field] for field in ("components", "actions") if bundle[field]}
    for listed, items in lists.items():
        document = insert_items(document, listed, row_for(starter, items_at(document, listed)), items)
    return document


def row_for(starter: ReadyMade, items: list[Any]) -> int:
    """A Multiattack goes before the other actions, as books print it. Anything else goes last."""
    if starter.item.get("title") != "Multiattack" or not starter.item.get("sequence"):
        return len(items)
    return next((row for row, each in enumerate(items) if text_at(each, "kind") in ("", "action")), len(items))


def _named_apart(document: Document, form: FieldPath, components: list[Any], actions: list[Any]) -> Document:
    """Things that refer to each other, renamed where the stat block has their titles or ids already."""
    bundle: Document = {"kind": "machine", "components": components, "actions": actions}
    for field in ("components", "actions"):
        present = items_at(document, (field,)) + items_at(document, (*form, field))
        titles = {text_at(each, "title").casefold() for each in present}
        ids = _ids(present) | {each.casefold() for each in _links_to(document, (), field).values()}
        for row, item in enumerate(bundle[field]):
            bundle = with_value(bundle, (field, row, "title"), unused(item["title"], titles))
            bundle = _with_id(bundle, (field, row), unused(item["id"], ids, "-"))
    return bundle
