"""What one blow can do to an unharmed machine, by the exact odds and on the engine."""

from fractions import Fraction

from skyline_desktop import limits
from skyline_desktop.analysis.balance.ladders import stated_rating
from skyline_desktop.analysis.balance.sparring import party_level
from skyline_desktop.analysis.odds.aiming import Aim, Study
from skyline_desktop.analysis.odds.attack import Attack, ordinary_attack
from skyline_desktop.analysis.odds.chance import OddsError, Steps
from skyline_desktop.analysis.odds.question import alone
from skyline_desktop.analysis.odds.wording import percent
from skyline_desktop.analysis.simulation.aiming import AverageDice
from skyline_desktop.analysis.simulation.moves import mean_damage
from skyline_desktop.engine.model.commands import ById, Hit
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.state import BODY, Template
from skyline_desktop.engine.resolver import Resolution, resolve
from skyline_desktop.engine.rules.roster.spawn import fresh
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.derive import figures_of
from skyline_desktop.statblocks.models.machine import Machine
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, UNTYPED, System

_WEAPON_TYPES = ("piercing", "slashing", "bludgeoning")
_SPELL_TYPES = ("fire", "cold", "lightning", "thunder", "acid", "force")
_EXPERT_EDGE: dict[System, int] = {"5e": 5, "cypher": 2}


def area_spell_damage(system: System, level: int) -> int:
    """The mean of the best area spell that characters of this level or tier have: 3d6 at first, and 8d6 at level 5."""
    if system == "cypher":
        return 1 + level
    spell_level = min(9, (level + 1) // 2)
    return 7 * (spell_level + (5 if spell_level >= 3 else 2)) // 2


class WeakPoints:
    def __init__(self, machine: Machine, system: System) -> None:
        figures = figures_of(machine, system)
        self.target = fresh(Template({}, figures), 1, figures.title)
        self._state = alone(self.target)
        self._level = party_level(system, stated_rating(machine, system) or 1)
        self._studies: dict[Attack, Study] = {}

    def ends_fight(self, position: int) -> Steps[str]:
        """In words, if an ordinary hit on this part does, or else its explosion."""
        part = self.target.figures.parts[position]
        attacks = self._attacks(position)
        try:
            for attack in (attacks[kind] for kind in _WEAPON_TYPES if kind in attacks):
                aim, body = yield from self._compared(attack, position)
                if _downs(aim, body) >= Fraction(1, 2) > _downs(body, body):
                    return (
                        f"One ordinary hit on {part.title} ({attack.damage_text}) ends the fight "
                        f"{percent(_downs(aim, body))} of the time. A hit costs the machine up to the part's own "
                        "health, so lower its Health %, its multiplier or its explosion."
                    )
        except OddsError:
            # An explosion that is past counting can still be tried on average dice.
            pass
        # A part with over half the health is most of the fight by itself.
        if part.explosion and 2 * part.max_hp <= self.target.hp and self._falls_with(part.title):
            return (
                f"The explosion of {part.title} ends the fight: breaking its {part.max_hp} points costs the machine "
                f"all {self.target.hp}, on average dice. Make the blast smaller, or other parts resist "
                f"{part.explosion.type}."
            )
        return ""

    def falls_to_area(self) -> Steps[str]:
        """In words, if one area spell does through the parts what it could not do to the Body."""
        figures = self.target.figures
        damage = area_spell_damage(figures.system, self._level)
        for kind in _SPELL_TYPES:
            resolution = self.struck_by_area(kind, damage)
            yield
            plain = self._resolve(Hit(ById(self.target.id), {kind: damage}))
            if self.lost_in(resolution) == self.target.hp > self.lost_in(plain):
                after = resolution.state.combatants[self.target.id].parts
                struck = [part.title for part, now in zip(figures.parts, after, strict=True) if now.hp < part.max_hp]
                chain = (
                    ", and the explosions that follow" if any(type(e) is Explosion for e in resolution.events) else ""
                )
                return (
                    f"One area spell of {damage} {kind} damage ends the fight, through {listing(struck)}{chain}. "
                    f"Give fewer parts a weakness to {kind}, or give those parts less health."
                )
        return ""

    def pays(self, position: int) -> Steps[bool]:
        """Whether an ordinary attack, or an expert's, ever does more there than at the Body."""
        try:
            for attack in self._attacks(position).values():
                for edge in (0, _EXPERT_EDGE[attack.system]):
                    aim, body = yield from self._compared(attack._replace(bonus=attack.bonus + edge), position)
                    if aim.damage > body.damage:
                        return True
        except OddsError:
            return True
        return False

    def struck_by_area(self, kind: str, damage: int) -> Resolution:
        return self._resolve(Hit(ById(self.target.id), {kind: damage}, area=True))

    def lost_in(self, resolution: Resolution) -> int:
        return self.target.hp - resolution.state.combatants[self.target.id].hp

    def _falls_with(self, title: str) -> bool:
        """Whether it falls when this part is destroyed, though it would outlive an ordinary hit."""
        ordinary = self._resolve(Hit(ById(self.target.id), {UNTYPED: self._ordinary_mean()}))
        broken = self._resolve(Hit(ById(self.target.id), {UNTYPED: limits.FIGURE}, title, overrule=True))
        return self.lost_in(broken) == self.target.hp > self.lost_in(ordinary)

    def _ordinary_mean(self) -> int:
        return int(mean_damage(ordinary_attack(self.target.figures).damage))

    def _resolve(self, hit: Hit) -> Resolution:
        return resolve(self._state, hit, AverageDice())

    def _attacks(self, position: int) -> dict[str, Attack]:
        """The ordinary attack as piercing, and as each type that the part or the Body names."""
        figures = self.target.figures
        part, ordinary = figures.parts[position], ordinary_attack(figures)
        named = [kind for kind in (*part.accepts, *part.multipliers, *figures.body.multipliers) if kind != ALL_TYPES]
        return {kind: ordinary._replace(damage=((ordinary.damage[0][0], kind),)) for kind in ("piercing", *named)}

    def _compared(self, attack: Attack, position: int) -> Steps[tuple[Aim, Aim]]:
        if attack not in self._studies:
            self._studies[attack] = Study(self._state, self.target, attack)
        study = self._studies[attack]
        return (yield from study.aim(position)), (yield from study.aim(BODY))


def _downs(aim: Aim, body: Aim) -> Fraction:
    """About what share of the hits on a part down the machine, with its near misses taken out."""
    on_body = body.down / body.hit if body.hit else Fraction(0)
    return min(Fraction(1), (aim.down - aim.glance * on_body) / aim.hit) if aim.hit else Fraction(0)
