"""The Cypher System: players roll to defend, bonuses are steps, and distances are bands."""

from collections.abc import Iterator, Sequence

from skyline_desktop.errors import counted
from skyline_desktop.formats.sheet.abilities.grammar import Person, literal, series, several, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll, Strike, starts_at_user
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.actions import ActionDeriver
from skyline_desktop.statblocks.models.abilities import Amount, Area, Effect, Modifier
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.cypher import CypherAction
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction, Save
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import (
    ABILITY_POOL,
    CYPHER_FEET,
    RANGE_FEET,
    STAT_POOLS,
    UNTYPED,
    damage_type,
    type_word,
)

_POOLS = {ability: pool.capitalize() for ability, pool in ABILITY_POOL.items()}
_BANDS = {"immediate": RANGE_FEET["immediate"], "short": CYPHER_FEET["short"], "long": RANGE_FEET["long"]}
"""The most feet in each. They are Skyline's, with the Cypher System's own 50 for short."""


def band(feet: int) -> str:
    return next((name for name, most in _BANDS.items() if feet <= most), "very long")


def eased(steps: int) -> str:
    """Such as "hindered" or "eased by two steps"."""
    return words("eased" if steps > 0 else "hindered", abs(steps) > 1 and f"by {several(abs(steps), 'step')}")


class CypherIdiom(Idiom):
    system = "cypher"
    roll_noun, health, goes_down = "defense roll", "health", "is reduced to 0 health"
    shrugs_off = "when {} would suffer an effect other than damage, it can ignore that effect"

    def as_played(self, action: Action) -> Action:
        """Its Cypher targets stand in for a volley or an area, and its Cypher range is the size of an area."""
        action, own = super().as_played(action), action.cypher or CypherAction()
        if own.targets and action.sequence:
            steps = tuple(step.model_copy(update={"another_target": False}) for step in action.sequence)
            return action.model_copy(update={"sequence": steps})
        if own.targets:
            rules = (action.dnd5e or Dnd5eAction()).model_copy(update={"targets": own.targets, "area": False})
            return action.model_copy(update={"dnd5e": rules, "area": None, "volley": None})
        if own.range and action.area and starts_at_user(action):
            feet = _BANDS.get(own.range, _BANDS["long"] + 1)
            return action.model_copy(update={"area": action.area.model_copy(update={"feet": feet})})
        return action

    def _played(self, action: Action) -> ActionFigures:
        """The figures that a fight uses, so that what is printed is what is played."""
        side = None if isinstance(self.block, Flexbot) else self.block.cypher
        return ActionDeriver("cypher", side).actions((action,), set())[0]

    def blow(self, action: Action) -> Amount | None:
        """The action's own damage. A Multiattack has none."""
        damage = () if action.sequence else self._played(action).damage
        return next((Amount(cypher=int(points), type=kind) for points, kind in damage), None)

    def defense(self, action: Action) -> str:
        """The Pool that resists it. Empty if nothing is rolled."""
        played = self._played(action)
        return literal((played.skill or "").title()) if played.roll == "attack" else ""

    def reach(self, action: Action) -> str:
        """Its band. Empty if it has none."""
        if action.cypher and action.cypher.range:
            return action.cypher.range.replace("_", " ")
        feet = action.dnd5e and (action.dnd5e.range_feet or action.dnd5e.reach_feet)
        return band(feet) if feet else ""

    def strike(self, action: Action) -> Strike:
        blow, pool, reach = self.blow(action), self.defense(action), self.reach(action)
        amounts = [blow] if blow else []
        piercing = blow and action.cypher and action.cypher.ignores_armor and "(ignores Armor)"
        each = action.sequence and action.cypher and action.cypher.damage
        return Strike(
            roll=_defense_roll(pool) if pool else None,
            damage=words(self.damage(amounts), piercing),
            within=reach and f"within {reach} range",
            brief=(reach, "", f"{counted(each, 'point')} each" if each else self.brief_damage(amounts)),
        )

    def own_text(self, action: Action) -> str:
        return (action.cypher and action.cypher.text) or ""

    def each_attack(self, action: Action) -> str:
        own = action.cypher or CypherAction()
        facts = [f"is against a different {self.creature}"] if own.targets else []
        if own.damage:
            facts.append(f"inflicts {counted(own.damage, 'point')} of damage")
        return f"each attack {series(facts)}" if facts else ""

    def condition(self, effect: Effect) -> str:
        return literal(effect.cypher_title or effect.title or "")

    def state(self, title: str) -> str:
        namesakes = (effect for effect in self._effects() if (effect.title or "").casefold() == title.casefold())
        return next(map(self.condition, namesakes), literal(title))

    def _effects(self) -> Iterator[Effect]:
        return (each.effect for action in self.block.actions for each in action.outcomes if each.effect)

    def distance(self, feet: int) -> str:
        return with_article(f"{band(feet)} distance")

    def at_most(self, feet: int | None) -> str:
        return self.distance(feet) if feet else ""

    def within(self, feet: int) -> str:
        return f"within {band(feet)} range"

    def shape(self, area: Area) -> str:
        if area.shape in ("sphere", "cube"):
            feet = area.feet and (area.feet if area.shape == "sphere" else area.feet // 2)
            return with_article(words(feet and band(feet), "area"))
        broad = area.shape == "line" and area.width_feet > 5 and "broad"
        return words("a", broad, area.shape, area.feet and f"out to {band(area.feet)} range")

    def brief_area(self, area: Area) -> str:
        if area.shape in ("sphere", "cube"):
            return self.shape(area).partition(" ")[2]
        return words(area.feet and band(area.feet), area.shape)

    def rounds(self, count: int) -> str:
        if count % 600 == 0:
            return several(count // 600, "hour")
        return several(count, "round") if count % 10 else several(count // 10, "minute")

    def damage(self, amounts: Sequence[Amount]) -> str:
        terms = (
            words(counted(each.points, "point"), "of", self.damage_type(each.type or UNTYPED), "damage")
            for each in amounts
            if each.points
        )
        return " plus ".join(terms)

    def brief_damage(self, amounts: Sequence[Amount]) -> str:
        points = sum(each.points for each in amounts)
        return counted(points, "point") if points else ""

    def healing(self, amount: Amount) -> str:
        return f"{counted(amount.points, 'point')} of health" if amount.points else "health"

    def damage_type(self, name: str) -> str:
        kind = damage_type(name)
        if kind in STAT_POOLS:
            return kind.capitalize()
        return "" if kind == UNTYPED else literal(type_word(kind, "cypher").lower())

    def roll(self, save: Save) -> Roll:
        return _defense_roll(_POOLS[save.ability or "dex"])._replace(half=save.half)

    def escape(self, check: Save) -> str:
        return with_article(f"{_POOLS[check.ability or 'str']} task")

    def modifier(self, modifier: Modifier, who: Person, *, one_attack: bool) -> Clause | None:
        kind, amount = modifier.kind, modifier.cypher_amount
        if "advantage" in kind:
            amount = -1 if "disadvantage" in kind else 1
        pools = series(dict.fromkeys(_POOLS[ability] for ability in modifier.abilities))
        defenses = words(who.their, pools, "defense rolls")
        attacks = "this attack" if one_attack else f"{who.their} attacks"
        match kind:
            case "critical_against":
                return None
            case "no_reactions":
                return Clause("can't act between turns")
            case "fails_saves":
                return Clause(words("fails all", pools, "defense rolls"))
            case _ if not amount:
                return None
            case "armor":
                return Clause(f"has {amount:+d} to Armor")
            case "damage":
                more = f"{abs(amount)} {'additional' if amount > 0 else 'fewer'} point{'s' if abs(amount) > 1 else ''}"
                return Clause(f"inflicts {more} of damage")
            case "ac" if one_attack and not modifier.parts:
                return Clause(f"that attack is {eased(-amount)}", whole=True)
            case "advantage_against" | "disadvantage_against" if one_attack:
                return Clause(f"that attack is {eased(amount)}", whole=True)
            case "ac":
                aim = f"{who.their} {self.parts(modifier.parts)}" if modifier.parts else who.them
                return Clause(f"attacks against {aim} are {eased(-amount)}", whole=True)
            case "advantage_against" | "disadvantage_against" if who.is_user:
                return Clause(f"attacks against {who.them} are {eased(amount)}", whole=True)
            case "advantage_against" | "disadvantage_against":
                return Clause(f"{who.their} defense rolls against attacks are {eased(-amount)}", whole=True)
            case "to_hit" | "advantage" | "disadvantage" if who.is_user:
                return Clause(f"defense rolls against {attacks} are {eased(-amount)}", whole=True)
            case "to_hit" | "advantage" | "disadvantage":
                return Clause(f"{who.their} attacks are {eased(amount)}", whole=True)
            case _ if who.is_user:
                attempts = (
                    f"attempts to overcome {who.their} {pools} defense" if pools else f"attempts to affect {who.them}"
                )
                return Clause(f"{attempts} are {eased(-amount)}", whole=True)
        return Clause(f"{defenses} are {eased(amount)}", whole=True)


class CypherPlayerIdiom(CypherIdiom):
    """A player character rolls to attack, and its foes roll nothing."""

    creature, that, they = "creature", "that", False

    def strike(self, action: Action) -> Strike:
        strike = super().strike(action)
        if strike.roll is None:
            return strike
        reach, _, damage = strike.brief
        attack = f"Attack roll, {reach} range" if reach else "Attack roll"
        return strike._replace(attack=attack, roll=None, brief=(reach, "attack roll", damage))


def _defense_roll(pool: str) -> Roll:
    return Roll(with_article(f"{pool} defense roll"), f"{pool} defense")
