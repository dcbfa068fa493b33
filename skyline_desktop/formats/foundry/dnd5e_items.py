"""A dnd5e actor's traits, actions and components."""

from collections.abc import Iterable

from skyline_desktop.formats.foundry.dnd5e_activities import Activities, damage_activity, save_activity, template
from skyline_desktop.formats.foundry.dnd5e_effects import standing_effects
from skyline_desktop.formats.foundry.documents import Actor, Json, paragraphs_html
from skyline_desktop.formats.monsters import extras
from skyline_desktop.formats.sheet import parts, wording
from skyline_desktop.formats.sheet.abilities import action_paragraphs, idiom_of
from skyline_desktop.formats.sheet.listed import listed_actions
from skyline_desktop.statblocks.figures.records import PartFigures
from skyline_desktop.statblocks.models.abilities import Area
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction

_ACTIVATIONS = {"trait": "special", "bonus_action": "bonus"}
"""The other kinds of action have the same name there."""
_TURN_EDGES = {"turn_start": "turnStart", "turn_end": "turnEnd"}
_PERIODS = {"day": "day", "encounter": "initiative", "short_rest": "sr", "long_rest": "lr"}


def legendary_resistances(action: Action) -> int:
    """How many the action gives."""
    known = action.trigger.kind == "fails_save" if action.trigger else action.name.startswith("Legendary Resistance")
    return (action.uses or 0) if known else 0


def add_items(actor: Actor) -> None:
    subject = actor.subject
    idiom = idiom_of(subject.block, "5e")
    for action in listed_actions(subject.block, "5e"):
        _add_action(actor, action, extras.with_worded_figures(idiom.as_played(action)))
    for entry, part, health in extras.component_traits(subject):
        uses = {"uses": {"max": str(health), "spent": 0, "recovery": []}} if health else {}
        actor.add(entry.name, "feat", _feat(entry.paragraphs, _explosion(part, actor), actor, passive=True) | uses)
    for entry in (*extras.extra_traits(subject), *extras.odd_xp(subject)):
        actor.add(entry.name, "feat", _feat(entry.paragraphs, [], actor, passive=True))


def _feat(text: Iterable[str], activities: list[Json], actor: Actor, *, passive: bool) -> Json:
    by_id = {actor.new_id(): {"activation": _activation("special")} | activity for activity in activities}
    return {
        "description": {"value": paragraphs_html(text)},
        "type": {"value": "monster"},
        "properties": ["trait"] if passive else [],
        "activities": {key: {"_id": key, "sort": at} | each for at, (key, each) in enumerate(by_id.items())},
    }


def _add_action(actor: Actor, written: Action, action: Action) -> None:
    rules, activities = action.dnd5e or Dnd5eAction(), Activities(actor, action)
    uses = {} if legendary_resistances(action) else _uses(action)
    if activities.all:
        activities.all[0] |= _cost(action)
    effects = activities.effects
    # An item has one counter. Where it has two limits or none of its own, the name states them.
    name = wording.action_name(action) if action.uses and (action.recharge or not uses) else action.name
    if action.kind == "trait" and not (action.only_if or (action.trigger and action.trigger.kind == "attacked")):
        effects += standing_effects(actor, action.name, action.modifiers)
    text = action_paragraphs(actor.subject.block, written, "5e")
    system = _feat(text, activities.all, actor, passive=action.kind == "trait") | uses
    if rules.to_hit is None or action.kind == "trait":
        actor.add(name, "feat", system, effects)
        return
    reach = {"reach": rules.reach_feet, "value": rules.range_feet, "long": rules.long_range_feet, "units": "ft"}
    actor.add(name, "weapon", system | {"type": {"value": "natural"}, "equipped": True, "range": reach}, effects)


def _cost(action: Action) -> Json:
    kind = _ACTIVATIONS.get(action.kind, action.kind)
    if action.kind == "trait" and action.trigger:
        kind = _TURN_EDGES.get(action.trigger.kind, kind)
    cost = {"activation": _activation(kind, action.cost if action.kind == "legendary" else 1)}
    if legendary_resistances(action):
        cost["consumption"] = {"targets": [{"type": "attribute", "value": "1", "target": "resources.legres.value"}]}
    elif action.uses or action.recharge:
        cost["consumption"] = {"targets": [{"type": "itemUses", "value": "1", "target": ""}]}
    return cost


def _activation(kind: str, count: int = 1) -> Json:
    return {"type": kind, "value": None if kind in ("special", *_TURN_EDGES.values()) else count}


def _uses(action: Action) -> Json:
    if action.recharge:
        most, recovery = 1, {"period": "recharge", "formula": str(action.recharge)}
    elif action.uses:
        most, recovery = action.uses, {"period": _PERIODS[action.uses_per]}
    else:
        return {}
    return {"uses": {"max": str(most), "spent": 0, "recovery": [recovery | {"type": "recoverAll"}]}}


def _explosion(part: PartFigures, actor: Actor) -> list[Json]:
    written = parts.component_of(part, actor.subject.figures, actor.subject.block).explosion
    if not (written and (blast := part.explosion)):
        return []
    damage = [Damage(dice=blast.dice, type=blast.type)]
    activity = save_activity(written.save, damage) if written.save and written.save.dc else damage_activity(damage)
    return [
        activity | {"name": "Explosion", "target": {"template": template(Area(shape="ring", feet=blast.range_feet))}}
    ]
