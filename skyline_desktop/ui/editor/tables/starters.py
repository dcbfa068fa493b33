"""What each table offers under Add."""

from collections.abc import Callable, Sequence

from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.parts import ReadyMade, ready_made_components, ready_made_modules, ready_made_variants
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import items_at, text_at

Starters = Callable[[Place], Sequence[ReadyMade]]


def component_starters(place: Place) -> Sequence[ReadyMade]:
    has_body = any(text_at(each, "kind") == "body" for each in items_at(place.edited.document, ("components",)))
    body = [] if has_body else [ReadyMade("Body", {"title": "Body", "kind": "body"})]
    return [*body, *ready_made_components(), ReadyMade("Blank component", {"health_percent": 25})]


def change_starters(place: Place, new: Starters) -> Sequence[ReadyMade]:
    """In a variant: each thing of the base form that it does not change yet, then new things."""
    document = place.edited.document
    changed = {text_at(each, "id") for each in items_at(document, place.path)}
    changes = [
        ReadyMade(f"Change {text_at(each, 'title') or each['id']}", {"id": each["id"]})
        for each in items_at(document, place.path[-1:])
        if text_at(each, "id") not in changed | {""}
    ]
    return [*changes, *(starter._replace(title=f"New: {starter.title}") for starter in new(place))]


def variant_starters(place: Place) -> Sequence[ReadyMade]:
    block = place.edited.block
    return ready_made_variants(block) if isinstance(block, Machine) else ()


def module_starters(_: Place) -> Sequence[ReadyMade]:
    return ready_made_modules()


def action_starters(place: Place) -> Sequence[ReadyMade]:
    block = place.edited.block
    monster = None if isinstance(block, Flexbot) else block.dnd5e
    melee = {"attack": "melee", "reach_feet": 5, "targets": 1} | _usual(monster, "to_hit", "str")
    ranged = {"attack": "ranged", "range_feet": 60, "targets": 1} | _usual(monster, "to_hit", "dex")
    save = {"ability": "dex", "half": True} | _usual(monster, "dc", "con", base=8)
    return (
        ReadyMade("Melee attack", {"dnd5e": melee}, "To hit starts as STR plus proficiency."),
        ReadyMade("Ranged attack", {"dnd5e": ranged}, "To hit starts as DEX plus proficiency."),
        ReadyMade(
            "Area attack with a save",
            {"dnd5e": {"area": True, "save": save}},
            "The DC starts as 8 plus CON plus proficiency.",
        ),
        ReadyMade("Other action", {}),
        ReadyMade("Trait", {"kind": "trait"}),
        ReadyMade("Bonus action", {"kind": "bonus_action"}),
        ReadyMade("Reaction", {"kind": "reaction"}),
        ReadyMade("Legendary action", {"kind": "legendary"}),
    )


def _usual(monster: Dnd5e | None, name: str, ability: str, base: int = 0) -> Document:
    """The figure that 5E would give, once the challenge and the score are known."""
    from skyline_desktop.formats.monsters.lines import proficiency_bonus

    if not (monster and monster.challenge and getattr(monster.abilities, ability)):
        return {}
    return {name: base + monster.modifier(ability) + proficiency_bonus(monster.challenge)}
