"""5E, as its 2014 books word it."""

from collections.abc import Sequence

from skyline_desktop.dice import try_dice
from skyline_desktop.errors import counted
from skyline_desktop.formats.sheet.abilities.grammar import Person, literal, series, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll, Strike
from skyline_desktop.statblocks.models.abilities import Area, Modifier
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction, Save
from skyline_desktop.statblocks.vocabulary import ABILITIES, UNTYPED, damage_type, signed

_KINDS = {"melee": "Melee", "ranged": "Ranged", "melee_or_ranged": "Melee or Ranged"}


def attack_kind(rules: Dnd5eAction) -> str | None:
    """None where only a save is rolled. A draft may give a bonus without saying what kind of attack it is."""
    if rules.to_hit is None:
        return None if stated_save(rules) else rules.attack
    return rules.attack or ("ranged" if rules.range_feet else "melee")


def stated_save(rules: Dnd5eAction) -> Save | None:
    return rules.save if rules.save and (rules.save.dc or rules.save.ability) else None


def bonus_words(amount: int) -> str:
    return f"a {signed(amount)} {'penalty' if amount < 0 else 'bonus'}"


def _amount(roll: Damage) -> str:
    """Such as "8 (1d8 + 4)"."""
    dice = try_dice(roll.dice)
    if not (dice or roll.average):
        return ""
    return f"{roll.printed_average} ({dice})" if dice and dice.groups else str(roll.printed_average)


class Dnd5eIdiom(Idiom):
    system = "5e"
    creature, that, they = "creature", "that", False
    failure, success = "on a failed save", "on a successful save"
    roll_noun, health, goes_down = "saving throw", "hit points", "drops to 0 hit points"
    shrugs_off = "if {} fails a saving throw, it can choose to succeed instead"
    unprovoking = "without provoking opportunity attacks"

    def strike(self, action: Action) -> Strike:
        rules = action.dnd5e or Dnd5eAction()
        least = f" (minimum {rules.min_range_feet} ft.)" if rules.min_range_feet else ""
        long = f"/{rules.long_range_feet}" if rules.long_range_feet else ""
        reaches = [f"reach {rules.reach_feet} ft."] if rules.reach_feet else []
        if rules.range_feet:
            reaches.append(f"range {rules.range_feet}{long} ft.{least}")
        bonus = "" if rules.to_hit is None else f"{signed(rules.to_hit)} to hit"
        attack = ""
        if kind := attack_kind(rules):
            attack = words(f"{_KINDS[kind]} Weapon Attack:", ", ".join(filter(None, (bonus, " or ".join(reaches)))))
        within = self.within(feet) if (feet := rules.range_feet or rules.reach_feet) else ""
        if within and rules.min_range_feet:
            within = f"between {rules.min_range_feet} and {feet} feet away"
        save = stated_save(rules)
        brief = (" or ".join(reaches).replace("ft.", "ft"), bonus, self.brief_damage(rules.damage))
        return Strike(attack, self.roll(save) if save else None, self.damage(rules.damage), within, brief)

    def own_text(self, action: Action) -> str:
        return (action.dnd5e and action.dnd5e.text) or ""

    def distance(self, feet: int) -> str:
        return "1 foot" if feet == 1 else f"{feet:,} feet"

    def shape(self, area: Area) -> str:
        if not area.feet:
            return f"a {area.shape}"
        size = f"{area.feet}-foot-radius" if area.shape == "sphere" else f"{area.feet}-foot"
        width = f"that is {self.distance(area.width_feet)} wide" if area.shape == "line" else ""
        return words(with_article(size), area.shape, width)

    def brief_area(self, area: Area) -> str:
        return words(area.feet and f"{area.feet}-ft", area.shape)

    def rounds(self, count: int) -> str:
        if count % 600 == 0:
            return counted(count // 600, "hour")
        return counted(count, "round") if count % 10 else counted(count // 10, "minute")

    def damage(self, amounts: Sequence[Damage]) -> str:
        terms = (
            words(size, roll.type and self.damage_type(roll.type), "damage")
            for roll in amounts
            if (size := _amount(roll))
        )
        return " plus ".join(terms)

    def brief_damage(self, amounts: Sequence[Damage]) -> str:
        sizes = (try_dice(roll.dice) or roll.average for roll in amounts)
        return " + ".join(str(size).replace(" ", "") for size in sizes if size)

    def healing(self, amount: Damage) -> str:
        size = _amount(amount)
        return words(size, "hit point" if size == "1" else "hit points")

    def damage_type(self, name: str) -> str:
        return "" if damage_type(name) == UNTYPED else literal(damage_type(name))

    def roll(self, save: Save) -> Roll:
        dc, ability = save.dc and f"DC {save.dc}", save.ability or ""
        throw = with_article(words(dc, ABILITIES.get(ability), "saving throw"))
        return Roll(throw, words(dc, ability.upper() or "save"), save.half)

    def escape(self, check: Save) -> str:
        return f"a DC {check.dc} {ABILITIES[check.ability or 'str']} check"

    def modifier(self, modifier: Modifier, who: Person, *, one_attack: bool) -> Clause | None:
        bonus, attacks = bonus_words(modifier.amount), "the attack roll" if one_attack else "attack rolls"
        saves = words(series(ABILITIES[ability] for ability in modifier.abilities), "saving throws")
        ac = words(bonus, "to AC", one_attack and "against that attack")
        match modifier.kind:
            case "ac" if modifier.parts:
                verb = "have" if modifier.parts[1:] else "has"
                return Clause(f"{who.their} {self.parts(modifier.parts)} {verb} {ac}", whole=True)
            case "ac":
                return Clause(f"has {ac}")
            case "to_hit":
                return Clause(f"has {bonus} to {attacks}")
            case "damage":
                return Clause(f"has {bonus} to {'the damage roll' if one_attack else 'damage rolls'}")
            case "saves":
                return Clause(f"has {bonus} to {saves}")
            case "advantage" | "disadvantage":
                return Clause(f"has {modifier.kind} on {attacks}")
            case "advantage_against" | "disadvantage_against":
                edge = modifier.kind.removesuffix("_against")
                rolls = "the attack roll has" if one_attack else f"attack rolls against {who.them} have"
                return Clause(f"{rolls} {edge}", whole=True)
            case "critical_against":
                return Clause(f"any attack that hits {who.them} is a critical hit", whole=True)
            case "save_advantage" | "save_disadvantage":
                return Clause(f"has {modifier.kind.removeprefix('save_')} on {saves}")
            case "fails_saves":
                return Clause(f"fails {saves} automatically")
            case "no_reactions":
                return Clause("can't take reactions")
        return None
