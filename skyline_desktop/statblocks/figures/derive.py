"""Works out a stat block's figures for one system (rules M1 to M5, M10)."""

from fractions import Fraction

from msgspec.structs import replace

from skyline_desktop.errors import listing
from skyline_desktop.statblocks.ability_terms import CreatureSize
from skyline_desktop.statblocks.figures import modules
from skyline_desktop.statblocks.figures.abilities import CoverFigures
from skyline_desktop.statblocks.figures.actions import ActionDeriver, loose_weapon
from skyline_desktop.statblocks.figures.base import Ratio
from skyline_desktop.statblocks.figures.morph import death_rating_of, wound_threshold_of
from skyline_desktop.statblocks.figures.records import (
    ConditionalFigures,
    EgoFigures,
    ExplosionFigures,
    Figures,
    LootFigures,
    ModuleFigures,
    PartFigures,
)
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.creature import Creature
from skyline_desktop.statblocks.models.cypher import Cypher, StatPools
from skyline_desktop.statblocks.models.dnd5e import Dnd5e
from skyline_desktop.statblocks.models.ep2 import Armor, Ep2
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.models.machine import Component, Machine
from skyline_desktop.statblocks.models.variants import with_variant
from skyline_desktop.statblocks.vocabulary import (
    ABILITIES,
    CYPHER_FEET,
    CYPHER_STEP,
    DIFFICULTY_AC,
    DIFFICULTY_STEPS,
    DND5E_SIZE,
    GAITS,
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
    if has:
        return has[0]
    return "5e" if wanted == "ep2" and isinstance(block, Machine) else wanted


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
            actions=ActionDeriver("ep2").actions(block.actions, {each.id for each in block.modules if each.id}),
        )
    if isinstance(block, Creature):
        return _creature(block, system_for(block, system))
    machine = with_variant(block, variant)
    return replace(_machine(machine, system_for(machine, system)), variant=variant)


def dnd5e_size(block: Machine | Creature) -> CreatureSize | None:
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
    pool = replace(_part(body, body.name, machine, system), removable=False, accepts=(), arc=None, cover=None)
    figures = _pooled(machine, system, pool, {component.id for component in others if component.id})
    actions = {action.id: action for action in figures.actions}
    for position, component in enumerate(others):
        if (weapon := component.weapon) and weapon.action in actions:
            parts[position] = replace(parts[position], weapon=loose_weapon(actions[weapon.action], weapon.uses))
    return replace(
        figures,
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
            save=ActionDeriver(system, machine.cypher).save(blast.save),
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
        cover=_cover(component, system),
    )


def _cover(component: Component, system: System) -> CoverFigures | None:
    cover = component.cover
    if cover is None or not cover.parts:
        return None
    if cover.ac is None:
        return CoverFigures(cover.parts)
    return CoverFigures(cover.parts, CYPHER_STEP * cover.steps if system == "cypher" else cover.ac)


def _creature(creature: Creature, system: System) -> Figures:
    body = PartFigures("body", "Body", 0, kind="body", multipliers=_ratios(creature.multipliers))
    subtitle = creature.role or ""
    if system == "ep2":
        figures = _character(creature, creature.ep2 or Ep2(), body)
    elif system == "cypher":
        side = creature.cypher or Cypher()
        figures = _pooled(creature, system, replace(body, max_hp=side.pool or 0, defense=side.target_number), set())
        stated = creature.cypher and creature.cypher.pools
        if pools := {pool: points for pool in StatPools.model_fields if (points := getattr(stated, pool, None))}:
            figures = replace(figures, health="stat_pools", stat_pools=pools)
        if own := creature.cypher:
            edge = {pool: points for pool in StatPools.model_fields if (points := getattr(own.edge, pool, 0))}
            figures = replace(
                figures,
                edge=edge,
                effort=own.effort or creature.level or 0,
                effort_pool=own.effort_pool or "",
                defense_steps={
                    pool: steps for pool in StatPools.model_fields if (steps := getattr(own.defenses, pool, 0))
                },
            )
    else:
        monster = creature.dnd5e or Dnd5e()
        figures = _pooled(creature, system, replace(body, max_hp=monster.pool or 0, defense=monster.armor_class), set())
        subtitle = " ".join(filter(None, (monster.size, monster.type))).capitalize() or subtitle
    return replace(
        figures,
        player=creature.player,
        death_saves=creature.player and system == "5e",
        character_level=creature.level,
        subtitle=subtitle or ("Player character" if creature.player else ""),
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
        weapons=tuple(map(ActionDeriver("ep2").weapon, side.weapons)),
    )
    ego = EgoFigures(
        creature.name, aptitudes=modules.aptitude_scores(side.aptitudes), skills=side.skills, initiative=initiative
    )
    return Figures(
        "creature",
        creature.name,
        "ep2",
        "wounds" if durability else "none",
        body,
        actions=ActionDeriver("ep2").actions(creature.actions, set()),
        initiative=initiative,
        modules=(morph,),
        egos=(ego,),
        role=creature.role,
    )


def _pooled(block: Machine | Creature, system: System, body: PartFigures, parts: set[str]) -> Figures:
    """What machines and creatures with one pool of health have in common."""
    monster, cypher = block.dnd5e or Dnd5e(), block.cypher or Cypher()
    figures = Figures(
        kind=block.kind,
        title=block.name,
        system=system,
        health="pool" if body.max_hp else "none",
        body=body,
        actions=ActionDeriver(system, cypher).actions(block.actions, parts),
        initiative=monster.modifier("dex") if monster.initiative is None else monster.initiative,
        initiative_advantage=monster.initiative_advantage,
        dexterity=monster.abilities.dex or 10,
        level=cypher.level,
        role=block.role,
        creature_size=dnd5e_size(block) or "medium",
        speeds={gait: feet for gait in GAITS if (feet := getattr(monster.speeds, gait))},
        condition_immunities=tuple(each.casefold() for each in monster.condition_immunities),
    )
    has_legendary = any(action.kind == "legendary" for action in block.actions)
    if system == "cypher":
        speeds = {"walk": CYPHER_FEET[cypher.movement]} if cypher.movement else figures.speeds
        return replace(figures, armor=cypher.armor or 0, speeds=speeds, legendary_actions=int(has_legendary))
    legendary = 3 if monster.legendary_actions is None else monster.legendary_actions
    conditionals = tuple(
        ConditionalFigures(
            f"{each.effect.capitalize()} to {listing(each.types) or 'damage'} {each.condition or ''}".strip(),
            _DEFENSES[each.effect],
            tuple(map(damage_type, each.types)),
        )
        for each in monster.conditional_defenses
    )
    listed = _listed_defenses(monster)
    weak = dict.fromkeys(map(damage_type, monster.vulnerabilities))
    doubled = tuple(name for name in weak if listed[name] == _DEFENSES["resistance"] and name not in body.multipliers)
    modifiers = {ability: monster.modifier(ability) for ability in ABILITIES}
    return replace(
        figures,
        body=replace(body, multipliers=listed | body.multipliers, doubled=doubled),
        saves=modifiers | monster.saves.given(),
        checks=modifiers | monster.skills,
        conditionals=conditionals,
        legendary_actions=legendary if has_legendary else 0,
        xp=monster.experience or 0,
    )


def _listed_defenses(monster: Dnd5e) -> dict[str, Ratio]:
    """Immunity goes before resistance, and that before vulnerability."""
    lists = {
        "vulnerability": monster.vulnerabilities,
        "resistance": monster.resistances,
        "immunity": monster.immunities,
    }
    return {damage_type(name): _DEFENSES[effect] for effect, types in lists.items() for name in types}


def _ratios(multipliers: dict[str, Fraction]) -> dict[str, Ratio]:
    return {damage_type(name): (factor.numerator, factor.denominator) for name, factor in multipliers.items()}
