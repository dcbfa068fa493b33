"""What each table offers under Add."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from skyline_desktop.statblocks.figures.gear import gear
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.parts import (
    ReadyMade,
    ready_made_abilities,
    ready_made_components,
    ready_made_modules,
    ready_made_variants,
)
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import items_at, text_at
from skyline_desktop.ui.editor.usual_figures import usual_bonus, with_usual_figures

Starters = Callable[[Place], Sequence[ReadyMade]]


def component_starters(place: Place) -> Sequence[ReadyMade]:
    has_body = any(text_at(each, "kind") == "body" for each in items_at(place.edited.document, ("components",)))
    body = [] if has_body else [ReadyMade("Body", {"title": "Body", "kind": "body"})]
    sets = [each._replace(under="With rules of their own") for each in _abilities(place) if each.components]
    return [*body, *ready_made_components(), ReadyMade("Blank component", {"health_percent": 25}), *sets]


def change_starters(place: Place, new: Starters) -> Sequence[ReadyMade]:
    """In a variant: each thing of the base form that it does not change yet, then new things."""
    document = place.edited.document
    changed = {text_at(each, "id") for each in items_at(document, place.path)}
    offered = []
    for each in items_at(document, place.path[-1:]):
        if text_at(each, "id") not in changed | {""}:
            title = text_at(each, "title") or each["id"]
            offered.append(ReadyMade(title, {"id": each["id"]}, "State only what differs.", under="Change"))
            if text_at(each, "kind") != "body":
                fresh = {"id": each["id"], "title": title}
                offered.append(ReadyMade(title, fresh, "Start it from nothing.", under="Replace", replaces=True))
    return [*offered, *new(place)]


def variant_starters(place: Place) -> Sequence[ReadyMade]:
    block = place.edited.block
    return ready_made_variants(block) if isinstance(block, Machine) else ()


def module_starters(_: Place) -> Sequence[ReadyMade]:
    return ready_made_modules()


def weapon_starters(_: Place) -> Sequence[ReadyMade]:
    return [ReadyMade("Blank weapon", {}), *_from_shelves(gear().weapons, "dice", "firing_modes", "traits")]


def shape_starters(_: Place) -> Sequence[ReadyMade]:
    return [ReadyMade("Blank adjustment", {}), *_from_shelves(gear().shapes, "change", "notes")]


def _from_shelves(shelves: dict[str, list[Document]], *shown: str) -> list[ReadyMade]:
    return [
        ReadyMade(
            each["title"], deepcopy(each), " · ".join(each[name] for name in shown if name in each), under=heading
        )
        for heading, shelf in shelves.items()
        for each in shelf
    ]


def action_starters(place: Place) -> Sequence[ReadyMade]:
    block = place.edited.block
    others = (
        ReadyMade("Other action", {}),
        ReadyMade("Trait", {"kind": "trait"}),
        ReadyMade("Bonus action", {"kind": "bonus_action"}),
        ReadyMade("Reaction", {"kind": "reaction"}),
        ReadyMade("Legendary action", {"kind": "legendary"}),
    )
    # A flexbot attacks with its modules' weapons.
    return (*(() if isinstance(block, Flexbot) else _attacks(place)), *others, *_abilities(place))


def _abilities(place: Place) -> list[ReadyMade]:
    block = place.edited.block
    return [
        each._replace(item=with_usual_figures(each.item, block), needs=tuple(with_usual_figures([*each.needs], block)))
        for each in ready_made_abilities(block.kind)
    ]


def _attacks(place: Place) -> list[ReadyMade]:
    block = place.edited.block
    melee = {"attack": "melee", "reach_feet": 5, "targets": 1} | _usual(block, "to_hit", "str")
    ranged = {"attack": "ranged", "range_feet": 60, "targets": 1} | _usual(block, "to_hit", "dex")
    save = {"ability": "dex", "half": True} | _usual(block, "dc", "con", base=8)
    blast = {"area": {"shape": "cone", "feet": 30}, "dnd5e": {"save": save}}
    attacks = [
        ReadyMade("Melee attack", {"dnd5e": melee}, "To hit starts as STR plus proficiency."),
        ReadyMade("Ranged attack", {"dnd5e": ranged}, "To hit starts as DEX plus proficiency."),
        ReadyMade("Area attack with a save", blast, "The DC starts as 8 plus CON plus proficiency."),
    ]
    strikes = [action.id for action in block.actions if action.id and _is_plain_attack(action)]
    if strikes:
        sequence = [{"actions": strikes[:1], "times": 2}]
        attacks.append(ReadyMade("Multiattack", {"title": "Multiattack", "sequence": sequence}))
    return attacks


def _is_plain_attack(action: Action) -> bool:
    in_5e, in_cypher = action.dnd5e and action.dnd5e.attack, action.cypher and action.cypher.damage
    return action.kind == "action" and not action.sequence and bool(in_5e or (in_cypher and not action.dnd5e))


def _usual(block: Block, name: str, ability: str, base: int = 0) -> Document:
    bonus = usual_bonus(block, ability)
    return {} if bonus is None else {name: base + bonus}
