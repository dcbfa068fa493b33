"""Eclipse Phase: meters, Damage Values, aptitude checks and modifiers of 10."""

from collections.abc import Sequence

from skyline_desktop.dice import try_dice
from skyline_desktop.errors import counted
from skyline_desktop.formats.sheet.abilities.grammar import Person, literal, series, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll, Strike
from skyline_desktop.statblocks.models.abilities import Area, Modifier
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction, Save
from skyline_desktop.statblocks.models.flexbot import Flexbot
from skyline_desktop.statblocks.vocabulary import UNTYPED, damage_type, meters_of

_APTITUDES = {"str": "SOM", "con": "SOM", "dex": "REF", "int": "WIL", "wis": "WIL", "cha": "WIL"}
_EDGE = 10


def meters(feet: int) -> int:
    return max(1, meters_of(feet))


def _size(amount: Damage) -> str:
    return str(try_dice(amount.dice) or amount.average or "")


class EclipsePhaseIdiom(Idiom):
    system = "ep2"
    roll_noun, part_noun, health, goes_down = "check", "module", "Durability", "is incapacitated"
    shrugs_off = "if {} fails an aptitude check, it can choose to succeed instead"

    def strike(self, action: Action) -> Strike:
        """Besides its weapons, it has the dice and the save that an action gives for 5E."""
        rules = action.dnd5e or Dnd5eAction()
        roll = self.roll(rules.save) if rules.save else None
        if rules.to_hit is not None:
            roll = Roll("an opposed Fray test", "Fray")
        feet = rules.range_feet or rules.reach_feet
        brief = (f"{meters(feet)} m" if feet else "", "", self.brief_damage(rules.damage))
        return Strike(
            roll=roll, damage=self.damage(rules.damage), within=self.within(feet) if feet else "", brief=brief
        )

    def own_text(self, action: Action) -> str:
        return (isinstance(self.block, Flexbot) and action.dnd5e and action.dnd5e.text) or ""

    def distance(self, feet: int) -> str:
        return counted(meters(feet), "meter")

    def shape(self, area: Area) -> str:
        if not area.feet:
            return f"a {area.shape}"
        size = f"{meters(area.feet)}-meter{'-radius' if area.shape == 'sphere' else ''}"
        width = f"that is {self.distance(area.width_feet)} wide" if area.shape == "line" else ""
        return words(with_article(size), area.shape, width)

    def brief_area(self, area: Area) -> str:
        return words(area.feet and f"{meters(area.feet)}-m", area.shape)

    def rounds(self, count: int) -> str:
        return counted(count, "action turn") if count % 20 else counted(count // 20, "minute")

    def damage(self, amounts: Sequence[Damage]) -> str:
        terms = (
            words("DV", size, each.type and self.damage_type(each.type)) for each in amounts if (size := _size(each))
        )
        return " plus ".join(terms)

    def brief_damage(self, amounts: Sequence[Damage]) -> str:
        return " + ".join(size.replace(" ", "") for each in amounts if (size := _size(each)))

    def healing(self, amount: Damage) -> str:
        return words(_size(amount), "Durability")

    def damage_type(self, name: str) -> str:
        return "" if damage_type(name) == UNTYPED else literal(damage_type(name))

    def roll(self, save: Save) -> Roll:
        check = f"{_APTITUDES[save.ability or 'dex']} Check"
        return Roll(f"a {check}", check, save.half)

    def escape(self, check: Save) -> str:
        return f"a {_APTITUDES[check.ability or 'str']} Check"

    def modifier(self, modifier: Modifier, who: Person, *, one_attack: bool) -> Clause | None:
        kind, amount = modifier.kind, modifier.amount
        if "advantage" in kind:
            amount = -_EDGE if "disadvantage" in kind else _EDGE
        aptitudes = series(dict.fromkeys(_APTITUDES[ability] for ability in modifier.abilities))
        checks = f"{aptitudes} Checks" if aptitudes else "aptitude checks"
        match kind:
            case "ac" if one_attack and not modifier.parts:
                return Clause(f"that attack is at {-amount:+d}", whole=True)
            case "advantage_against" | "disadvantage_against" if one_attack:
                return Clause(f"that attack is at {amount:+d}", whole=True)
            case "ac":
                aim = f"{who.their} {self.parts(modifier.parts)}" if modifier.parts else who.them
                return Clause(f"attacks against {aim} are at {-amount:+d}", whole=True)
            case "advantage_against" | "disadvantage_against":
                return Clause(f"attacks against {who.them} are at {amount:+d}", whole=True)
            case "armor":
                return Clause(f"has {amount:+d}/{amount:+d} to AV")
            case "damage":
                return Clause(f"inflicts {amount:+d} DV")
            case "to_hit" | "advantage" | "disadvantage":
                return Clause(f"has {amount:+d} to {'the attack' if one_attack else 'attacks'}")
            case "saves" | "save_advantage" | "save_disadvantage":
                return Clause(f"has {amount:+d} to {checks}")
            case "fails_saves":
                return Clause(f"fails all {checks}")
            case "critical_against":
                return Clause(f"any attack that hits {who.them} is a critical success", whole=True)
        return Clause("can't act out of turn")
