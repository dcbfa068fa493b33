"""Links that lead nowhere, and links that go round in a circle."""

from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from itertools import groupby

from skyline_desktop.statblocks.figures.modules import module_figures
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.references import (
    BOOK_STATES,
    Reference,
    ids_in,
    list_name,
    records,
    references,
    states_given,
)
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.statblocks.validation.common import Problems
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import Document

_LOOPS_LISTED = 5
_NAMES_COMPARED = 50


def check_links(document: Document, block: Block) -> Problems:
    links = references(document)
    by_form = {form: list(group) for form, group in groupby(sorted(links, key=_form), _form)}
    base = by_form.get((), [])
    yield from _broken(document, block, (), base)
    yield from _loops(document, (), base, [])
    for row, _ in records(document, "variants"):
        form = ("variants", row)
        if own := by_form.get(form):
            inherited = _inherited(document, form, base)
            yield from _broken(document, block, form, own)
            yield from _loops(document, form, own, inherited)
            yield from _left_hanging(document, form, inherited)
    yield from _states(document, [link for link in links if link.target == "states"])


def _form(link: Reference) -> FieldPath:
    return link.form


def _listed(holder: object, field: str) -> set[str]:
    found = value_at(holder, (field,))
    return {name for name in found if isinstance(name, str)} if isinstance(found, list) else set()


def _removed(variant: Document, field: str) -> set[str]:
    """What it takes away, without putting another in its place."""
    return _listed(variant, f"without_{field}").difference(ids_in(variant, field))


def _owner(document: Document, link: Reference) -> str:
    """The id of the action or component that holds the link."""
    return str(value_at(document, (*link.path[: len(link.form) + 2], "id")))


def _title(document: Document, form: FieldPath, field: str, item_id: str) -> str:
    items = (item for holder in (value_at(document, form), document) for _, item in records(holder, field))
    return str(next((item["title"] for item in items if item.get("id") == item_id and "title" in item), item_id))[:60]


def _broken(document: Document, block: Block, form: FieldPath, links: list[Reference]) -> Problems:
    holder = value_at(document, form)
    for target in ("parts", "actions"):
        field = list_name(document, target)
        known = {*ids_in(document, field), *ids_in(holder, field)}
        if field == "modules" and isinstance(block, Flexbot):
            known.update(module.id for module in module_figures(block))
        removed = _removed(holder, field) if form else set()
        for link in (link for link in links if link.target == target):
            if link.name not in known:
                yield Problem("error", link.field, f"there is no {field.removesuffix('s')} “{link.name[:60]}”.")
            elif link.name in removed and link.path[2] in ("components", "actions"):
                yield Problem("error", link.field, f"this variant has no {_title(document, form, field, link.name)}.")


def _inherited(document: Document, form: FieldPath, base: list[Reference]) -> list[Reference]:
    """The base form's links that still stand in a variant."""
    variant = value_at(document, form)
    fields = ("components", "actions")
    dropped = {(field, name) for field in fields for name in _listed(variant, f"without_{field}")}
    restated = {
        (field, str(change.get("id")), name)
        for field in fields
        for _, change in records(variant, field)
        for name in change
    }
    kept = []
    for link in base:
        owner = (link.path[0], _owner(document, link))
        if owner not in dropped and (*owner, *link.path[2:3]) not in restated:
            kept.append(link)
    return kept


def _left_hanging(document: Document, form: FieldPath, inherited: list[Reference]) -> Problems:
    """A torn-off weapon or an outcome whose action the variant removes. All else simply does without."""
    removed = _removed(value_at(document, form), "actions")
    for link in inherited:
        if link.path[-1] == "action" and link.name in removed:
            user = _title(document, form, str(link.path[0]), _owner(document, link))
            gone = _title(document, form, "actions", link.name)
            yield Problem("hint", (*form, "without_actions"), f"{user} still uses {gone}.")


def _leads_on(link: Reference) -> str | None:
    """The list that a link could go round in: actions use actions, and components cover components."""
    within = link.path[len(link.form) :]
    if within[0] == "actions" and link.target == "actions" and "trigger" not in within:
        return "actions"
    return "components" if within[0] == "components" and within[2:3] == ("cover",) else None


def _loops(document: Document, form: FieldPath, own: list[Reference], inherited: list[Reference]) -> Problems:
    for field, verb in (("actions", "uses"), ("components", "is covered by")):
        edges = {(_owner(document, link), link.name): link for link in (*inherited, *own) if _leads_on(link) == field}
        for _ in range(_LOOPS_LISTED):
            loop = _find_loop(list(edges))
            if not loop:
                break
            steps = [edges.pop(pair) for pair in zip(loop, [*loop[1:], loop[0]], strict=True)]
            # A loop that lies wholly in the base form is reported there.
            start = next((position for position, link in enumerate(steps) if link.form == form), None)
            if start is not None:
                names = [_title(document, form, field, each) for each in (*loop[start:], *loop[: start + 1])]
                way = "itself" if len(loop) == 1 else f", which {verb} ".join(names[1:])
                yield Problem("error", steps[start].field, f"this goes round in a circle: {names[0]} {verb} {way}.")


def _find_loop(edges: list[tuple[str, str]]) -> list[str]:
    """Ids of which each leads to the next, and the last to the first."""
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for source, target in edges:
        sorter.add(target, source)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1][:-1])
    return []


def _states(document: Document, links: list[Reference]) -> Problems:
    """Only hints, since the GM or another creature can give any state."""
    given = [name.casefold() for name in states_given(document)] if links else []
    known = BOOK_STATES.union(given)
    unknown = [link for link in links if link.name.casefold() not in known]
    for link in unknown[:_NAMES_COMPARED]:
        name = link.name[:60]
        likely = get_close_matches(name.casefold(), [*given[:_NAMES_COMPARED], *sorted(BOOK_STATES)], 1, 0.8)
        about_another = value_at(document, (*link.path[:-1], "kind")) == "target_effect"
        if likely:
            yield Problem("hint", link.path, f"nothing here ever gives “{name}”. Did you mean “{likely[0]}”?")
        elif not about_another:
            yield Problem("hint", link.path, f"nothing here ever gives “{name}”.")
