"""Works out an ability's figures for one game."""

from msgspec.structs import replace

from skyline_desktop.statblocks.ability_terms import AURAS
from skyline_desktop.statblocks.figures.abilities import (
    ActionFigures,
    AreaFigures,
    ArrivalFigures,
    CooldownFigures,
    DamageRolls,
    EffectFigures,
    ModifierFigures,
    OutcomeFigures,
    RequirementFigures,
    Requirements,
    SaveFigures,
    SequenceFigures,
    TriggerFigures,
    VolleyFigures,
    ZoneFigures,
)
from skyline_desktop.statblocks.figures.base import ONE
from skyline_desktop.statblocks.models.abilities import (
    Amount,
    Area,
    Cooldown,
    Effect,
    Modifier,
    Outcome,
    Requirement,
    Trigger,
    Volley,
    Zone,
    cypher_points,
)
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.cypher import Cypher, CypherAction
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction, Save
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.vocabulary import (
    ABILITY_POOL,
    CYPHER_FEET,
    CYPHER_STEP,
    UNTYPED,
    System,
    damage_type,
    feet_of,
    single_spaced,
    unused,
)

_FROM_THE_USER = ("ring", "cone", "line")
_IN_STEPS = ("ac", "to_hit", "saves")
_MOVE_FEET = 30
"""For a move that gives no figure."""


class ActionDeriver:
    """Turns one stat block's abilities into figures for one game."""

    def __init__(self, system: System, cypher: Cypher | None = None) -> None:
        self._system = system
        self._cypher = (cypher or Cypher()) if system == "cypher" else None

    def actions(self, actions: tuple[Action, ...], parts: set[str]) -> tuple[ActionFigures, ...]:
        """A repeated title is numbered. A need that is none of ``parts``, such as the Body, is always met."""
        taken: set[str] = set()
        derived = []
        for action in actions:
            title = unused(action.name, taken)
            taken.add(title.casefold())
            needs = tuple(need for need in action.needs if need in parts)
            if action.needs_mode == "any" and len(needs) < len(action.needs):
                needs = ()
            derived.append(replace(self._action(action), title=title, id=action.id or title, needs=needs))
        return tuple(derived)

    def weapon(self, weapon: Weapon) -> ActionFigures:
        modes = (weapon.firing_modes or "").upper().replace("/", " ").replace(",", " ").split()
        traits = tuple(filter(None, (single_spaced(each.casefold()) for each in (weapon.traits or "").split(","))))
        is_melee = weapon.skill.casefold() == "melee" and not weapon.range_meters
        return ActionFigures(
            title=weapon.title or "Weapon",
            text=weapon.notes or "",
            roll="attack",
            attack="melee" if is_melee else "ranged",
            skill=weapon.skill.casefold(),
            damage=((weapon.dice, weapon.type),) if weapon.dice else (),
            armor_piercing=weapon.armor_piercing,
            ignores_armor=weapon.ignores_armor,
            range_feet=feet_of(weapon.range_meters or 0),
            area=_area(weapon.area) or (AreaFigures() if "cone" in traits else None),
            outcomes=self._outcomes(weapon.outcomes),
            firing_modes=tuple(modes),
            ammo=weapon.ammo or 0,
            traits=traits,
        )

    def save(self, save: Save | None) -> SaveFigures | None:
        """In Cypher it is a defense roll against the level of whoever causes it."""
        if save is None:
            return None
        ability = save.ability or "dex"
        if self._cypher is not None:
            return SaveFigures(ABILITY_POOL[ability], self._cypher.target_number or save.dc or 0, save.half)
        return SaveFigures(ability, save.dc or 0, save.half) if save.dc or self._system == "ep2" else None

    def _action(self, action: Action) -> ActionFigures:
        rules = action.dnd5e or Dnd5eAction()
        only_if = self._requirements(action.only_if)
        shared = ActionFigures(
            title=action.name,
            kind=action.kind,
            flavor=action.description or "",
            attack=rules.attack,
            reach_feet=rules.reach_feet or 0,
            min_range_feet=rules.min_range_feet or 0,
            range_feet=rules.range_feet or 0,
            long_range_feet=rules.long_range_feet or 0,
            move_feet=(action.move.feet or _MOVE_FEET) if action.move and action.move.when == "before" else 0,
            targets=rules.targets or 1,
            area=_area(action.area) or (AreaFigures() if rules.area else None),
            volley=_volley(action.volley),
            delay=action.delay,
            sequence=tuple(
                SequenceFigures(step.actions, step.another_target)
                for step in action.sequence
                if step.actions
                for _ in range(step.times)
            ),
            modifiers=self._modifiers(action.modifiers),
            outcomes=self._outcomes(action.outcomes),
            zone=self._zone(action.zone, action.name) if action.zone else None,
            trigger=_trigger(action.trigger) if action.trigger else None,
            only_if=only_if,
            needs_any=action.needs_mode == "any",
            recharge=action.recharge,
            uses=action.uses,
            uses_per=action.uses_per,
            cooldown=self._cooldown(action.cooldown),
            cost=action.cost,
        )
        if self._cypher is not None:
            return _in_cypher(shared, action, self._cypher)
        return self._with_dice(shared, rules)

    def _with_dice(self, shared: ActionFigures, rules: Dnd5eAction) -> ActionFigures:
        figures = replace(shared, text=rules.text or "", damage=_dice(rules.damage), save=self.save(rules.save))
        if rules.verbatim:
            figures = replace(figures, flavor="")
        has_victims = rules.to_hit is not None or figures.save or figures.area or figures.aura
        if shared.kind == "trait" and shared.trigger and not has_victims:
            # Nothing says whom such damage would strike. Skyline lists it for reference.
            figures = replace(figures, damage=())
        if rules.to_hit is None:
            return replace(figures, roll="save" if figures.save else "none")
        if rules.verbatim and figures.save:
            # After a hit, an imported "half" is about further damage that only the text states.
            figures = replace(figures, save=replace(figures.save, half=False))
        return replace(figures, roll="attack", to_hit=rules.to_hit)

    def _requirements(self, requirements: tuple[Requirement, ...]) -> Requirements:
        return tuple(_requirement(each) for each in requirements if each.only_in in (None, self._system))

    def _zone(self, zone: Zone, action_title: str) -> ZoneFigures | None:
        if zone.only_in not in (None, self._system):
            return None
        return ZoneFigures(
            title=zone.title or action_title,
            when=zone.when,
            rounds=zone.rounds,
            holds_action=zone.holds_action,
            once=zone.once,
            difficult=zone.difficult,
            obscures=zone.obscures or "",
            outcomes=self._outcomes(zone.outcomes),
            area=_area(zone.area),
        )

    def _outcomes(self, outcomes: tuple[Outcome, ...]) -> tuple[OutcomeFigures, ...]:
        return tuple(self._outcome(each) for each in outcomes if each.only_in in (None, self._system))

    def _outcome(self, outcome: Outcome) -> OutcomeFigures:
        arrival, healing = outcome.arrival, self._amounts((outcome.healing,) if outcome.healing else ())
        return OutcomeFigures(
            on=outcome.on,
            to_self=outcome.to == "self" or outcome.part is not None,
            only_if=self._requirements(outcome.only_if),
            save=self.save(outcome.save),
            damage=self._amounts(outcome.damage),
            healing=healing[0][0] if healing else "",
            part=outcome.part,
            part_change=outcome.part_change,
            effect=self._effect(outcome.effect) if outcome.effect else None,
            ends=outcome.ends or "",
            push_feet=(outcome.push_feet or 0) - (outcome.pull_feet or 0),
            action=outcome.action,
            arrival=ArrivalFigures(arrival.block, arrival.count, arrival.rounds) if arrival and arrival.block else None,
            text=outcome.text or "",
        )

    def _effect(self, effect: Effect) -> EffectFigures:
        title = (effect.cypher_title if self._cypher else None) or effect.title or "affected"
        return EffectFigures(
            title=single_spaced(title),
            modifiers=self._modifiers(effect.modifiers),
            ongoing=self._amounts(effect.ongoing),
            ongoing_at=effect.ongoing_at,
            until=effect.until,
            rounds=effect.rounds,
            save=self.save(effect.save),
            escape=self._escape(effect.escape),
            concentration=effect.concentration,
            needs=effect.needs,
            ends_on=effect.ends_on,
        )

    def _escape(self, escape: Save | None) -> SaveFigures | None:
        """With no DC, an action alone is enough."""
        if escape is None or escape.dc:
            return self.save(escape)
        return SaveFigures(escape.ability or "str", 0)

    def _cooldown(self, cooldown: Cooldown | None) -> CooldownFigures | None:
        if cooldown is None:
            return None
        return CooldownFigures(cooldown.rounds, (cooldown.group or "").casefold(), self._requirements(cooldown.only_if))

    def _modifiers(self, modifiers: tuple[Modifier, ...]) -> tuple[ModifierFigures, ...]:
        return tuple(self._modifier(each) for each in modifiers if each.only_in in (None, self._system))

    def _modifier(self, modifier: Modifier) -> ModifierFigures:
        amount = modifier.amount
        abilities: tuple[str, ...] = modifier.abilities
        if self._cypher is not None:
            amount = modifier.cypher_amount * (CYPHER_STEP if modifier.kind in _IN_STEPS else 1)
            abilities = tuple(ABILITY_POOL[each] for each in abilities)
        return ModifierFigures(
            kind=modifier.kind,
            amount=amount,
            names=(*map(damage_type, modifier.types), *abilities, *(each.casefold() for each in modifier.conditions)),
            parts=modifier.parts,
            per_part=modifier.per_part,
            per_lost_part=modifier.per_lost_part,
            factor=ONE if modifier.factor is None else (modifier.factor.numerator, modifier.factor.denominator),
            gait=modifier.gait,
            only_if=self._requirements(modifier.only_if),
        )

    def _amounts(self, amounts: tuple[Amount, ...]) -> DamageRolls:
        if self._cypher is None:
            return _dice(amounts)
        return tuple((str(each.points), damage_type(each.type or UNTYPED)) for each in amounts if each.points)


def _in_cypher(shared: ActionFigures, action: Action, cypher: Cypher) -> ActionFigures:
    """Whatever is resisted is an attack, which a defense roll avoids."""
    rules, own = action.dnd5e or Dnd5eAction(), action.cypher or CypherAction()
    dice = _dice(rules.damage)
    is_attack = bool(dice or rules.attack or own.damage_type or own.defense) and bool(dice or not rules.save)
    points = own.damage
    if points is None and action.aura and rules.damage:
        # It comes every round, so it is not as hard as the creature's blows.
        points = cypher_points(sum(roll.printed_average or 0 for roll in rules.damage))
    if points is None and is_attack and action.kind != "trait" and not action.sequence:
        points = cypher.inflicts
    kind = damage_type(own.damage_type or (dice[0][1] if dice else UNTYPED))
    defense = (own.defense or "").casefold()
    if not defense and points and (rules.to_hit is not None or not (rules.save or action.aura)):
        defense = "speed"
    elif not defense and rules.save and (points or action.kind != "trait" or action.aura):
        defense = ABILITY_POOL[rules.save.ability or "dex"]
    figures = replace(
        shared,
        text=own.text or "",
        roll="attack" if defense and not action.sequence else "none",
        skill=defense,
        damage=((str(points), kind),) if points else (),
        ignores_armor=own.ignores_armor,
    )
    if action.pool_cost or "paid_from" in action.model_fields_set:
        figures = replace(figures, pool_cost=action.pool_cost or 0, paid_from=action.paid_from)
    if own.targets and figures.sequence:
        figures = replace(figures, sequence=tuple(replace(each, another_target=True) for each in figures.sequence))
    elif own.targets:
        figures = replace(figures, targets=own.targets, area=None, volley=None)
    if own.range is None:
        return figures
    feet = CYPHER_FEET[own.range]
    if figures.area and figures.area.shape in _FROM_THE_USER and not figures.range_feet:
        figures = replace(figures, area=replace(figures.area, feet=feet))
    if own.range == "immediate":
        return replace(figures, attack=figures.attack or "melee", reach_feet=max(feet, figures.reach_feet))
    if figures.attack == "melee":
        return figures
    return replace(figures, attack=figures.attack or "ranged", range_feet=feet, long_range_feet=0)


def loose_weapon(action: ActionFigures, uses: int) -> ActionFigures:
    """The action in other hands: without all that depends on the machine."""
    outcomes = tuple(each for each in action.outcomes if not (each.part or each.action or each.on == "use"))
    return replace(
        action,
        kind="action",
        cost=1,
        id="",
        outcomes=outcomes,
        modifiers=tuple(each for each in action.modifiers if not any(need.parts for need in each.only_if)),
        sequence=(),
        trigger=None,
        only_if=(),
        needs=(),
        recharge=None,
        cooldown=None,
        uses=uses,
    )


def _dice(rolls: tuple[Damage, ...]) -> DamageRolls:
    return tuple(
        (roll.dice or str(roll.average), damage_type(roll.type or UNTYPED))
        for roll in rolls
        if roll.dice or roll.average
    )


def _area(area: Area | None) -> AreaFigures | None:
    if area is None:
        return None
    shape = area.shape if area.feet else None
    return AreaFigures(shape, area.feet or 0, area.width_feet, area.behind, area.spares_allies)


def _volley(volley: Volley | None) -> VolleyFigures | None:
    if volley is None:
        return None
    return VolleyFigures(volley.shots, volley.most_per_target or volley.shots, volley.one_target)


def _trigger(trigger: Trigger) -> TriggerFigures:
    percent = trigger.percent if trigger.kind == "health_at_most" else 0
    types = tuple(map(damage_type, trigger.types))
    if trigger.kind in AURAS:
        return TriggerFigures(
            trigger.kind,
            feet=trigger.feet,
            spares_allies=trigger.spares_allies,
            immune_on_success=trigger.immune_on_success,
        )
    return TriggerFigures(trigger.kind, trigger.parts, types, percent, trigger.actions, trigger.text or "")


def _requirement(requirement: Requirement) -> RequirementFigures:
    return RequirementFigures(
        kind=requirement.kind,
        unless=requirement.unless,
        parts=requirement.parts,
        number={"health_at_most": requirement.percent, "within": requirement.feet}.get(requirement.kind, 0),
        text=(requirement.text if requirement.kind == "circumstance" else requirement.effect) or "",
        size=requirement.size,
        lasting=requirement.lasting,
    )
