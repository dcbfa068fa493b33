"""Works out a stat block's figures for one system (rules M1 to M5, M10)."""

from fractions import Fraction

from msgspec.structs import replace

from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures import modules
from skyline_desktop.statblocks.figures.morph import death_rating_of, wound_threshold_of
from skyline_desktop.statblocks.figures.records import (
    ActionFigures,
    ConditionalFigures,
    EgoFigures,
    ExplosionFigures,
    Figures,
    LootFigures,
    ModuleFigures,
    PartFigures,
    Ratio,
    SaveFigures,
)
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.cypher import Cypher, CypherAction, StatPools
from skyline_desktop.statblocks.models.dnd5e import Dnd5e, Dnd5eAction, Save
from skyline_desktop.statblocks.models.ep2 import Armor, Ep2
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.vocabulary import (
    DIFFICULTY_AC,
    DIFFICULTY_STEPS,
    DND5E_SIZE,
    RANGE_FEET,
    UNTYPED,
    System,
    damage_type,
    unused,
)

DEFAULT_EXPLOSION_DICE = "2d8"
_DEFENSES: dict[str, Ratio] = {"vulnerability": (2, 1), "resistance": (1, 2), "immunity": (0, 1)}


def systems_of(block: Block) -> tuple[System, ...]:
    """The systems that the block has a side for."""
    if isinstance(block, Flexbot):
        return ("ep2",)
    sides: dict[System, object] = {
        "5e": block.dnd5e,
        "cypher": block.cypher,
        "ep2": isinstance(block, Creature) and block.ep2,
    }
    return tuple(system for system, side in sides.items() if side)


def system_for(block: Block, wanted: System) -> System:
    """Any combatant can join any encounter: without a side for that system, it brings one that it has."""
    has = systems_of(block)
    if wanted in has:
        return wanted
    return has[0] if has else "5e" if wanted == "ep2" and isinstance(block, Machine) else wanted


def figures_of(block: Block, system: System = "5e", variant: str | None = None) -> Figures:
    """Works on any draft. Health that is missing is 0, and a missing AC is None."""
    if isinstance(block, Flexbot):
        body = PartFigures("body", "Morph", 0)
        return Figures(
            "flexbot",
            block.name,
            "ep2",
            "wounds",
            body,
            role=block.role,
            modules=modules.module_figures(block),
            egos=modules.ego_figures(block),
        )
    if isinstance(block, Creature):
        return _creature(block, system_for(block, system))
    machine = with_variant(block, variant)
    return replace(_machine(machine, system_for(machine, system)), variant=variant)


def dnd5e_size(block: Machine | Creature) -> str | None:
    stated = block.dnd5e and block.dnd5e.size
    return stated or (DND5E_SIZE.get(block.size or "") if isinstance(block, Machine) else None)


def component_health(component: Component, machine: Machine, system: System) -> int:
    """A component with no share and no figure is as tough as the whole machine."""
    pools = {"5e": (machine.dnd5e and machine.dnd5e.pool) or 0, "cypher": (machine.cypher and machine.cypher.pool) or 0}
    fixed = {"5e": component.hit_points, "cypher": component.cypher_health}
    here, other = ("cypher", "5e") if system == "cypher" else ("5e", "cypher")
    if component.kind == "body":
        return pools[here]
    if own := fixed[here]:
        return own
    if component.health_percent is None and (theirs := fixed[other]) and pools[other]:
        return max(1, pools[here] * theirs // pools[other])
    return max(1, pools[here] * (100 if component.health_percent is None else component.health_percent) // 100)


def component_defense(component: Component, machine: Machine, system: System) -> int | None:
    """The 5E AC or the Cypher target number."""
    difficulty = component.difficulty or "normal"
    if system == "cypher":
        base = machine.cypher.target_number if machine.cypher else None
        if component.cypher_level is not None:
            return 3 * component.cypher_level
        return None if base is None else max(0, base + 3 * DIFFICULTY_STEPS[difficulty])
    base = machine.dnd5e.armor_class if machine.dnd5e else None
    return component.armor_class or (None if base is None else base + DIFFICULTY_AC[difficulty])


def _machine(machine: Machine, system: System) -> Figures:
    body = machine.body or Component(id="body", title="Body", kind="body")
    others = [component for component in machine.components if component is not body]
    taken = {body.name.casefold()}
    parts = []
    for component in others:
        parts.append(_part(component, unused(component.name, taken), machine, system))
        taken.add(parts[-1].title.casefold())
    size = (dnd5e_size(machine) if system == "5e" else machine.size) or ""
    subtitle = " ".join(filter(None, (size, (machine.role or "").lower(), "machine"))).capitalize()
    pool = replace(_part(body, body.name, machine, system), removable=False, accepts=(), arc=None)
    positions = {component.id: position for position, component in enumerate(others) if component.id}
    return replace(
        _pooled(machine, system, pool, positions),
        subtitle=subtitle,
        parts=tuple(parts),
        body_position=next((at for at, component in enumerate(machine.components) if component is body), 0),
        size=machine.size,
        plan=machine.diagram.plan if machine.diagram else None,
    )


def _part(component: Component, title: str, machine: Machine, system: System) -> PartFigures:
    explosion = None
    if blast := component.explosion:
        level = (machine.cypher and machine.cypher.level) or 0
        fixed = level if blast.cypher_damage is None else blast.cypher_damage
        explosion = ExplosionFigures(
            type=damage_type(blast.type or UNTYPED),
            range_feet=RANGE_FEET["close"] if blast.range_feet is None else blast.range_feet,
            dice=str(fixed) if system == "cypher" else blast.dice or DEFAULT_EXPLOSION_DICE,
            save=_save(blast.save),
        )
    in_cypher = component.cypher_removal_damage if system == "cypher" else None
    return PartFigures(
        id=component.id or title,
        title=title,
        max_hp=component_health(component, machine, system),
        defense=component_defense(component, machine, system),
        kind=component.kind,
        multipliers=_ratios(component.multipliers),
        accepts=tuple(map(damage_type, component.accepts)),
        arc=(component.arc.direction, component.arc.degrees) if component.arc else None,
        removable=component.removable,
        removal_damage=component.removal_damage if in_cypher is None else in_cypher,
        explosion=explosion,
        loot=tuple(
            LootFigures(
                item.title or item.id or "Item",
                item.chance,
                item.quantity,
                max(item.quantity, item.quantity_max or 0),
                item.fragile,
            )
            for item in component.loot
        ),
        notes=component.notes or "",
        anchor=component.anchor,
        position=(component.position.x, component.position.y) if component.position else None,
    )


def _creature(creature: Creature, system: System) -> Figures:
    body = PartFigures("body", "Body", 0, kind="body", multipliers=_ratios(creature.multipliers))
    subtitle = creature.role or ""
    if system == "ep2":
        figures = _character(creature, creature.ep2 or Ep2(), body)
    elif system == "cypher":
        side = creature.cypher or Cypher()
        figures = _pooled(creature, system, replace(body, max_hp=side.pool or 0, defense=side.target_number), {})
        stated = creature.cypher and creature.cypher.pools
        if pools := {pool: points for pool in StatPools.model_fields if (points := getattr(stated, pool, None))}:
            figures = replace(figures, health="stat_pools", stat_pools=pools)
    else:
        monster = creature.dnd5e or Dnd5e()
        figures = _pooled(creature, system, replace(body, max_hp=monster.pool or 0, defense=monster.armor_class), {})
        subtitle = " ".join(filter(None, (monster.size, monster.type))).capitalize() or subtitle
    return replace(
        figures, player=creature.player, subtitle=subtitle or ("Player character" if creature.player else "")
    )


def _character(creature: Creature, side: Ep2, body: PartFigures) -> Figures:
    durability, armor = side.durability or 0, side.armor or Armor()
    initiative = modules.initiative_of(side.aptitudes) if side.initiative is None else side.initiative
    morph = ModuleFigures(
        title="Body",
        durability=durability,
        wound_threshold=wound_threshold_of(durability),
        death_rating=death_rating_of(durability, side.morph),
        armor=(armor.energy, armor.kinetic),
        type=side.morph,
        pools=modules.pool_points(side.pools),
        movement=modules.movement_figures(side.movement),
        ware=side.ware,
        weapons=tuple(map(modules.weapon_figures, side.weapons)),
    )
    ego = EgoFigures(
        creature.name, aptitudes=modules.aptitude_scores(side.aptitudes), skills=side.skills, initiative=initiative
    )
    actions = tuple(
        ActionFigures(action.name, action.kind, action.description or "", uses=action.uses)
        for action in creature.actions
    )
    return Figures(
        "creature",
        creature.name,
        "ep2",
        "wounds" if durability else "none",
        body,
        actions=actions,
        initiative=initiative,
        modules=(morph,),
        egos=(ego,),
        role=creature.role,
    )


def _pooled(block: Machine | Creature, system: System, body: PartFigures, positions: dict[str, int]) -> Figures:
    """What machines and creatures with one pool of health have in common."""
    monster, cypher = block.dnd5e or Dnd5e(), block.cypher or Cypher()
    figures = Figures(
        kind=block.kind,
        title=block.name,
        system=system,
        health="pool" if body.max_hp else "none",
        body=body,
        actions=tuple(_action(action, cypher if system == "cypher" else None, positions) for action in block.actions),
        initiative=monster.modifier("dex") if monster.initiative is None else monster.initiative,
        dexterity=monster.abilities.dex or 10,
        level=cypher.level,
        role=block.role,
    )
    if system == "cypher":
        return replace(figures, armor=cypher.armor or 0)
    legendary = 3 if monster.legendary_actions is None else monster.legendary_actions
    conditionals = tuple(
        ConditionalFigures(
            f"{each.effect.capitalize()} to {listing(each.types) or 'damage'} {each.condition or ''}".strip(),
            _DEFENSES[each.effect],
            tuple(map(damage_type, each.types)),
        )
        for each in monster.conditional_defenses
    )
    return replace(
        figures,
        body=replace(body, multipliers=_listed_defenses(monster) | body.multipliers),
        conditionals=conditionals,
        legendary_actions=legendary if any(action.kind == "legendary" for action in block.actions) else 0,
        xp=monster.experience or 0,
    )


def _listed_defenses(monster: Dnd5e) -> dict[str, Ratio]:
    factors: dict[str, Fraction] = {}
    for types, effect in (
        (monster.vulnerabilities, "vulnerability"),
        (monster.resistances, "resistance"),
        (monster.immunities, "immunity"),
    ):
        for name in dict.fromkeys(map(damage_type, types)):
            factors[name] = factors.get(name, 1) * Fraction(*_DEFENSES[effect])
    return _ratios(factors)


def _ratios(multipliers: dict[str, Fraction]) -> dict[str, Ratio]:
    return {damage_type(name): (factor.numerator, factor.denominator) for name, factor in multipliers.items()}


def _save(save: Save | None) -> SaveFigures | None:
    return SaveFigures(save.ability or "dex", save.dc, save.half) if save and save.dc else None


def _action(action: Action, cypher: Cypher | None, positions: dict[str, int]) -> ActionFigures:
    rules = action.dnd5e or Dnd5eAction()
    damage = tuple(
        (roll.dice or str(roll.average), damage_type(roll.type or UNTYPED))
        for roll in rules.damage
        if roll.dice or roll.average
    )
    needs_body_or_any = action.needs_mode == "any" and any(need not in positions for need in action.needs)
    figures = ActionFigures(
        title=action.name,
        kind=action.kind,
        # What is no component, such as the Body, is always there.
        needs=() if needs_body_or_any else tuple(positions[need] for need in action.needs if need in positions),
        needs_any=action.needs_mode == "any",
        recharge=action.recharge,
        uses=action.uses,
        cost=action.cost,
    )
    if cypher is None:
        text = rules.text if rules.verbatim else "\n".join(filter(None, (action.description, rules.text)))
        return replace(
            figures, text=text or "", to_hit=rules.to_hit, damage=damage, save=_save(rules.save), reach=_reach(rules)
        )
    own = action.cypher or CypherAction()
    attacks = (
        action.kind != "trait"
        and (damage or rules.attack or own.damage_type or own.defense)
        and (damage or not rules.save)
    )
    points = own.damage if own.damage is not None else cypher.inflicts if attacks else None
    kind = damage_type(own.damage_type or (damage[0][1] if damage else UNTYPED))
    return replace(
        figures,
        text="\n".join(filter(None, (action.description, own.text))),
        damage=((str(points), kind),) if points else (),
        skill=own.defense or ("Speed" if points else None),
        reach=f"{own.range.replace('_', ' ')} range" if own.range else "",
    )


def _reach(rules: Dnd5eAction) -> str:
    reaches = [f"reach {rules.reach_feet} ft"] if rules.reach_feet else []
    if rules.range_feet:
        least = f"{rules.min_range_feet}–" if rules.min_range_feet else ""
        long = f"/{rules.long_range_feet}" if rules.long_range_feet else ""
        reaches.append(f"range {least}{rules.range_feet}{long} ft")
    return " or ".join(reaches)
