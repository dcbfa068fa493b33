"""The attack whose odds are asked for: typed, ordinary, or one of a party member's."""

from typing import NamedTuple

from skyline_desktop.analysis.odds.chance import OddsError
from skyline_desktop.engine.games.eclipse_phase.skill_tests import skill_of
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.actions.attacks import is_melee
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.play.typed.damage import parse_entry
from skyline_desktop.statblocks.figures.abilities import ActionFigures
from skyline_desktop.statblocks.figures.records import Figures
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, CHALLENGE_XP, System, signed, type_word

BONUS_WORDS: dict[System, str] = {"5e": "Attack bonus", "cypher": "Steps eased", "ep2": "Skill"}
BONUS_RANGES: dict[System, tuple[int, int]] = {"5e": (-20, 50), "cypher": (-10, 20), "ep2": (-100, 200)}


class Attack(NamedTuple):
    system: System
    bonus: int
    """The 5E attack bonus, the steps by which a Cypher attack is eased, or the Eclipse Phase skill."""
    damage: tuple[tuple[str, str], ...]
    """Pairs of dice and type."""
    armor_piercing: bool = False
    ignores_armor: bool = False
    attacker: str | None = None
    """A combatant, whose place on the map decides which arcs it stands in."""
    melee: bool = False

    @property
    def damage_text(self) -> str:
        """As ``typed_attack`` reads it."""
        rows = " + ".join(f"{dice} {type_word(kind, self.system)}" for dice, kind in self.damage)
        return f"{rows} AP" if self.armor_piercing else rows

    @property
    def roll_text(self) -> str:
        return {
            "5e": f"{signed(self.bonus)} to hit",
            "cypher": f"{'hindered' if self.bonus < 0 else 'eased'} {abs(self.bonus)}",
            "ep2": f"skill {self.bonus}",
        }[self.system]

    def __str__(self) -> str:
        words = f"{self.roll_text}, {self.damage_text}"
        return f"{words}, ignoring armor" if self.ignores_armor else words


def ordinary_attack(figures: Figures) -> Attack:
    """One weapon attack by a character who is a fair match for these figures."""
    if figures.system == "ep2":
        return Attack("ep2", 60, (("2d10 + 6", "kinetic"),))
    if figures.system == "cypher":
        level = min(10, figures.level or 0)
        tier = (level >= 5) + (level >= 7)
        return Attack("cypher", max(1, level - 3), ((str(4 + 2 * tier), "piercing"),))
    tier = sum(figures.xp >= CHALLENGE_XP[challenge] for challenge in ("5", "11"))
    return Attack("5e", 5 + 2 * tier, ((f"{1 + tier}d8 + {3 + tier}", "piercing"),))


def types_named_by(figures: Figures) -> list[str]:
    """The damage types that its parts single out, invented ones included."""
    named = (kind for part in (figures.body, *figures.parts) for kind in (*part.accepts, *part.multipliers))
    return [kind for kind in dict.fromkeys(named) if kind != ALL_TYPES]


def typed_attack(figures: Figures, bonus: int | None, damage: str | None) -> Attack:
    """An attack on these figures. What is not given is as in the ordinary one."""
    attack = ordinary_attack(figures)
    if bonus is not None:
        least, most = BONUS_RANGES[attack.system]
        if not least <= bonus <= most:
            raise OddsError(f"{BONUS_WORDS[attack.system]} should be from {least} to {most}, not {bonus}.")
        attack = attack._replace(bonus=bonus)
    if damage is None:
        return attack
    entry = parse_entry(damage, types_named_by(figures))
    if entry.save or entry.area:
        raise OddsError("These odds are for an attack roll on one target, with no save or area. Playtest the fight.")
    if entry.roll is not None or entry.flags - {"ap", "untyped"} or entry.wounds or entry.doubled:
        raise OddsError("Give only the damage, such as 2d6+3 fire. The odds cover every attack roll.")
    rows = tuple((str(amount), kind) for kind, amount in entry.damage.items())
    return attack._replace(damage=rows, armor_piercing="ap" in entry.flags)


def party_attacks(state: Encounter) -> dict[str, Attack]:
    """By "Name: Attack", every rolled attack that someone on the party's side can still make."""
    return {
        f"{member.name}: {choice.title}": attack
        for member in state.combatants.values()
        if member.side == "party"
        for choice in choices_of(state, member)
        if not choice.lost and (attack := _attack_of(member, choice.figures))
    }


def _attack_of(member: Combatant, action: ActionFigures) -> Attack | None:
    system = member.figures.system
    bonus = {"5e": action.to_hit, "cypher": 0, "ep2": skill_of(member, action.skill or "guns")}[system]
    if bonus is None or action.roll != "attack" or action.area or not action.damage:
        return None
    melee = is_melee(action, member, None)
    return Attack(system, bonus, action.damage, action.armor_piercing, action.ignores_armor, member.name, melee)
