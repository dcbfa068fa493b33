"""Lays a native machine out as Skyline's file would hold it. See ``remainder`` for the nodes."""

from collections.abc import Callable, Container
from fractions import Fraction
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.sheet.abilities import action_rules, rules_besides_figures
from skyline_desktop.formats.sheet.abilities.dnd5e import Dnd5eIdiom
from skyline_desktop.formats.sheet.pooled import skill_name
from skyline_desktop.formats.sheet.wording import joined
from skyline_desktop.formats.skyline import vocabulary
from skyline_desktop.formats.skyline.remainder import Cell, Group, Item, Items, Node, Remainder
from skyline_desktop.formats.skyline.vocabulary import ELEMENTS, VARIANTS, camel_id, is_id
from skyline_desktop.statblocks.figures.derive import component_health
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.cypher import Cypher
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5e, Dnd5eAction, Save
from skyline_desktop.statblocks.models.fields import Link, Model
from skyline_desktop.statblocks.models.machine import (
    OVERRIDE_SOURCES,
    ROLES,
    Component,
    Explosion,
    Loot,
    Machine,
    Variant,
)
from skyline_desktop.statblocks.models.variants import base_variant, with_variant
from skyline_desktop.statblocks.vocabulary import ABILITIES, ALL_TYPES, System, signed, slug, unused

_HALF = Fraction(1, 2)
RICH_FIELDS = (
    "cooldown", "trigger", "only_if", "move", "area", "volley", "delay", "sequence", "modifiers", "outcomes", "zone",
)  # fmt: skip


def _cell(ours: Any, convert: Callable[[Any], Any] | None = None, assumed: Any = None) -> Cell:
    if ours is None:
        return Cell(ours, assumed)
    return Cell(ours, convert(ours) if convert else ours)


def _derived(ours: Any, worked_out: Any) -> Cell:
    return Cell(ours, worked_out, basis=worked_out)


def _choice(ours: str | None, theirs: str | None, allowed: Container[str], nearest: str | None) -> Cell:
    return Cell(ours, theirs, fits=theirs is None or theirs in allowed, nearest=nearest)


def _flag(is_set: bool) -> Cell:
    return Cell(is_set or None, is_set or None)


def _stated(model: Model, name: str) -> Any:
    return getattr(model, name) if name in model.model_fields_set else None


def _prose(text: str | None) -> Cell:
    return _cell(text or None, lambda text: text.split("\n") if "\n" in text else text)


def _item(group: Group, model: Action | Component | Loot | Variant, key: Cell | None = None) -> Item:
    whole = model.model_dump(mode="json", exclude_defaults=True)
    rest = {name: value for name, value in whole.items() if name not in ("id", "title")}
    # Last, whatever is most its own, in case it has been renamed and changed at once.
    loot = sorted(item.get("id", "") for item in whole.get("loot", ()))
    own = (whole.get("description") or whole.get("explosion"), whole.get("dnd5e") or loot)
    marks = (whole, model.id, model.title, *(mark or None for mark in (rest, *own)))
    return Item(group, marks, key, (*rest.items(), *(rest.get("dnd5e") or {}).items()))


def _group(*, present: bool = True, **fields: Node) -> Group:
    return Group(fields, present)


def machine_layout(machine: Machine, kept: Remainder) -> Group:
    body = machine.body or Component()
    moved = {name for name in kept.strong_or_weak if body.multipliers.get(name) in (_HALF, 2)}
    ids = action_ids(machine, kept)
    source, name = machine.override_source, machine.id or machine.title
    wiki = next((link.url for link in machine.links if link.title == vocabulary.WIKI_TITLE), None)
    fields: dict[str, Node] = {
        "$schema": _cell("../schema/machine.schema.json"),
        "id": _id(machine.id, camel_id(name, "machine")),
        "title": _cell(machine.title),
        "plural": _cell(machine.plural, assumed=machine.title and f"{machine.title}s"),
        "lang": _cell(machine.language),
        "overrideSource": _choice(source, source or "unknown", OVERRIDE_SOURCES, "unknown"),
        "role": _choice(machine.role, machine.role, ROLES, "Combat"),
        "size": _cell(machine.size, str.capitalize),
        "link": _group(horizonWiki=_cell(wiki)),
        "variant": _variants(machine),
        "strong": _listed_elements(body, moved, _HALF),
        "weak": _listed_elements(body, moved, Fraction(2)),
        "action": Items([_action(action, key) for action, key in zip(machine.actions, ids, strict=True)]),
        "component": _components(machine, moved),
        "adapter": _group(cypher=_cypher(machine.cypher), dnd5e=_monster(machine, ids)),
    }
    return Group(fields)


def _id(ours: str | None, allowed: str) -> Cell:
    return Cell(ours, ours or allowed, fits=ours is None or is_id(ours), nearest=allowed)


def action_ids(machine: Machine, kept: Remainder) -> list[str]:
    """A repeated id is restored only while its actions have the same 5E figures, as the file keeps those by id."""
    own = {action.id or "" for action in machine.actions}
    holders = {action.id: action for action in machine.actions if action.id and action.id not in kept.action_ids}
    ids: list[str] = []
    for action in machine.actions:
        original = kept.action_ids.get(action.id or "")
        if original and holders.setdefault(original, action).dnd5e == action.dnd5e:
            ids.append(original)
        else:
            taken = {*ids, *own - {action.id or ""}, *kept.action_ids.values()}
            holds = holders.get(action.id or "") is action and is_id(action.id or "")
            ids.append(action.id or "" if holds else camel_id(action.id or action.title, "action", taken))
    return ids


def _variants(machine: Machine) -> Items:
    base = base_variant(machine)
    pool = _pool(machine)
    base_hp = (base and base.hp) or pool
    items, taken = [], set[str]()
    for variant in machine.variants if base else (Variant(id="base"), *machine.variants):
        key = unused(variant.id or slug(variant.name), taken)
        taken.add(key.casefold())
        # A variant that states its own pool is listed with the hp that scales to it.
        theirs = _pool(with_variant(machine, variant.id or variant.name))
        hp = -(-base_hp * theirs // pool) if base_hp and pool and theirs else None
        group = _group(challengeLevel=_cell(variant.challenge_level, assumed=0), hp=_cell(variant.hp, assumed=hp))
        nearest = next((name for name in (key.casefold(), slug(variant.name)) if name in VARIANTS), None)
        items.append(_item(group, variant, _choice(key, key, VARIANTS, nearest)))
    return Items(items, keyed=True)


def _pool(machine: Machine) -> int | None:
    return (machine.dnd5e.pool if machine.dnd5e else None) or (machine.cypher.pool if machine.cypher else None)


def _listed_elements(body: Component, moved: set[str], factor: Fraction) -> Group:
    fields: dict[str, Node] = {}
    for name, own in body.multipliers.items():
        listed = name in moved and own == factor
        fields[ELEMENTS.get(name, name)] = Cell(str(own), listed or None)
    return Group(fields)


def _action(action: Action, key: str) -> Item:
    group = _group(
        id=Cell(key if action.id or action.dnd5e else None, key),
        title=_cell(action.title),
        description=_prose(action.description),
        attack=_flag(action.kind != "trait"),
        effect=_flag(action.kind == "trait"),
    )
    return _item(group, action)


def _components(machine: Machine, moved: set[str]) -> Items:
    items, taken = [], {"body"}
    for component in machine.components:
        if component is machine.body:
            key = component.id if component.id and component.id.casefold() == "body" else "body"
        else:
            key = camel_id(component.id or component.title, "component", taken)
            key = component.id if component.id and component.id not in taken else key
        taken.add(key)
        group = _component(component, machine, moved if component is machine.body else set())
        items.append(_item(group, component, _cell(key)))
    return Items(items, keyed=True)


def _percent(component: Component, machine: Machine) -> Cell:
    if component.kind == "body":
        return _cell(component.health_percent, assumed=100)
    system: System = "5e" if machine.dnd5e else "cypher"
    fixed = component.hit_points or (component.health_percent is None and component.cypher_health)
    if not fixed or not (pool := _pool(machine)):
        return _cell(component.health_percent)
    # Rounded up, as the share is rounded down when it is read.
    share = min(100, -(-100 * component_health(component, machine, system) // pool))
    return Cell(share, share)


def _component(component: Component, machine: Machine, moved: set[str]) -> Group:
    damage: dict[str, Node] = {key: _cell(None) for key in (ALL_TYPES, *ELEMENTS.values())}
    for name, factor in component.multipliers.items():
        if name not in moved:
            number = factor.numerator if factor.denominator == 1 else float(factor)
            damage[ELEMENTS.get(name, name)] = Cell(number, number, fits=name in ELEMENTS or name == ALL_TYPES)
    blast, difficulty = component.explosion or Explosion(), component.difficulty
    element = blast.type and ELEMENTS.get(blast.type, blast.type)
    return _group(
        title=_cell(component.title),
        remove=_cell(_stated(component, "removable"), assumed=False),
        damagePercent=_percent(component, machine),
        targetDifficulty=_cell(difficulty, str.capitalize)._replace(fits=difficulty != "legendary", nearest="Epic"),
        targetNotes=_prose(component.notes),
        damage=Group(damage),
        explode=_group(
            present=component.explosion is not None,
            rangeFeet=_cell(blast.range_feet),
            element=_choice(blast.type, element, ELEMENTS.values(), "explosion"),
        ),
        loot=Items([_item(_loot(item), item) for item in component.loot]),
    )


def _loot(item: Loot) -> Group:
    quantity: Node = _cell(_stated(item, "quantity"), assumed=1)
    if item.quantity_max is not None or not item.quantity:
        quantity = _group(min=quantity, max=_cell(item.quantity_max, assumed=0))
    return _group(
        id=_id(item.id, camel_id(item.id or item.title, "item")),
        title=_cell(item.title),
        percent=_cell(_stated(item, "chance"), assumed=100)._replace(fits=item.chance > 0, nearest=1),
        quantity=quantity,
        sell=_cell(item.value),
    )


def _based_on(link: Link | None) -> Group:
    return _group(present=link is not None, title=_cell(link and link.title), href=_cell(link and link.url))


def _cypher(stated: Cypher | None) -> Group:
    side = stated or Cypher()
    movement = (side.movement or "short").replace("_", " ").title()
    fields: dict[str, Node] = {
        "basedOn": _based_on(side.based_on),
        "level": _cell(side.level),
        "target": _derived(side.target, side.target_number),
        "armor": _cell(side.armor, assumed=0),
        "damage": _derived(side.damage, side.inflicts),
        "movement": _choice(side.movement, movement, ("Short", "Long"), "Long" if "Long" in movement else "Short"),
        "health": _derived(side.health, side.pool or (None if side.level is None else 0)),
    }
    prose = {key: _prose(getattr(side, name)) for key, name in vocabulary.CYPHER_PROSE.items()}
    return Group({**fields, **prose}, stated is not None)


def _monster(machine: Machine, ids: list[str]) -> Group:
    monster = machine.dnd5e or Dnd5e()
    dice = try_dice(monster.hit_dice)
    sides = dice.groups[0][1] if dice and dice.groups else 0
    skills: dict[str, Node] = {"Perception": _cell(None)}
    for skill, bonus in monster.skills.items():
        skills[skill_name(skill)] = Cell(bonus, signed(bonus), fits=skill == "perception")
    return _group(
        present=machine.dnd5e is not None,
        basedOn=_based_on(monster.based_on),
        hitDie=Cell(sides, sides if sides in vocabulary.HIT_DICE else 8),
        hp=_group(average=_derived(monster.hit_points, monster.pool), roll=_cell(monster.hit_dice)),
        speedFeet=_cell(monster.speeds.walk, assumed=0),
        flyFeet=_cell(monster.speeds.fly),
        swimFeet=_cell(monster.speeds.swim),
        skill=Group(skills),
        passive=_group(Perception=_cell(monster.passive_perception)),
        challenge=_group(
            rating=_cell(monster.challenge, lambda rating: int(rating) if rating.isdigit() else rating),
            xp=_derived(monster.xp, monster.experience),
        ),
        attr=Group({ability.upper(): _ability(monster, ability) for ability in ABILITIES}),
        armor=_group(num=_cell(monster.armor_class), type=_cell(monster.armor_note)),
        action=Items(
            [
                _item(_rules(machine, action), action, _cell(key))
                for action, key in zip(machine.actions, ids, strict=True)
            ],
            keyed=True,
        ),
    )


def _ability(monster: Dnd5e, ability: str) -> Group:
    score, printed = getattr(monster.abilities, ability), getattr(monster.modifiers, ability)
    bonus = None if score is None and printed is None else signed(monster.modifier(ability))
    return _group(score=_cell(score), bonus=_derived(printed, bonus))


def _rules_text(machine: Machine, action: Action) -> Cell:
    """Skyline has fields for a plain attack or save alone, and prints nothing of a trait but its text."""
    rules = action.dnd5e or Dnd5eAction()
    printed = ""
    if action.kind == "trait" and not rules.verbatim:
        printed = action_rules(machine, action, "5e")
        if (damage := Dnd5eIdiom(machine).damage(rules.damage)) not in printed:
            printed += f" It deals {damage}."
    elif not rules.verbatim and any(getattr(action, field) for field in RICH_FIELDS):
        printed = rules_besides_figures(machine, action)
    if not printed:
        return _prose(rules.text)
    return Cell(rules.text or None, _prose(joined((printed, rules.text), " ")).theirs, basis=str(printed))


def _target(action: Action) -> Cell:
    """Skyline prints “undefined targets” for an action that has none, and nothing for “all”."""
    rules = action.dnd5e or Dnd5eAction()
    assumed = 1 if rules.attack or rules.damage or rules.save or rules.reach_feet or rules.range_feet else "all"
    stated = "all" if rules.area or action.area else rules.targets
    return _cell(stated, assumed=None if action.kind == "trait" else assumed)


def _rules(machine: Machine, action: Action) -> Group:
    stated = action.dnd5e
    rules, text = stated or Dnd5eAction(), _rules_text(machine, action)
    save = rules.save or Save()
    distances = (
        (rules.range_feet, rules.reach_feet) if rules.attack == "ranged" else (rules.reach_feet, rules.range_feet)
    )
    return _group(
        present=stated is not None or text.theirs is not None,
        description=text,
        melee=_flag("melee" in (rules.attack or "")),
        ranged=_flag("ranged" in (rules.attack or "")),
        toHit=_cell(rules.to_hit, signed),
        minRangeFeet=_cell(rules.min_range_feet),
        reachFeet=_cell(next((feet for feet in distances if feet is not None), None)),
        target=_target(action),
        save=_group(
            present=rules.save is not None,
            attribute=_cell(save.ability, ABILITIES.get),
            difficulty=_cell(save.dc),
            half=_flag(save.half),
        ),
        onHit=Items([_hit(roll, position) for position, roll in enumerate(rules.damage)]),
    )


def _hit(roll: Damage, position: int) -> Item:
    group = _group(
        type=_choice(roll.type, roll.type, vocabulary.HIT_TYPES, None),
        roll=_cell(roll.dice),
        average=_derived(roll.average, roll.printed_average),
    )
    return Item(group, ((roll.dice, roll.average, roll.type), roll.dice, roll.average, roll.type, position))
