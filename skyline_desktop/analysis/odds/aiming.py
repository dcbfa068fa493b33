"""Where to aim: what one attack does to each part, exactly."""

from bisect import bisect_left
from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.analysis.odds.attack import BONUS_RANGES, Attack
from skyline_desktop.analysis.odds.chance import OddsError, Steps, mean_of
from skyline_desktop.analysis.odds.shots import Shooter, Shots
from skyline_desktop.analysis.odds.transitions import Node, Transitions, health_left, is_down, is_gone
from skyline_desktop.engine.bodies.flexbot.damage import require_target
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.roller import seeded
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.effects.effective import usual_defense_of
from skyline_desktop.engine.rules.effects.requirements import Situation

MOST_EFFORT = 1_000_000
"""About a second's work on one part's chain."""
AIM_TRIALS = 1_000
_Endings = list[tuple[Combatant, Fraction]]


class Aim(NamedTuple):
    """One attack at one part. All but ``hit`` and ``glance`` count misses, and the target's own explosions."""

    position: int
    title: str
    hit: Fraction
    glance: Fraction
    """The chance that it strikes the Body, or the morph, instead."""
    damage: Fraction
    """The mean health that the target loses."""
    destroy: Fraction
    down: Fraction
    trials: int = 0
    """0 where the figures are exact. Only a chain past counting is sampled."""
    damage_margin: float = 0.0


class Reach(NamedTuple):
    """What it would take to hit a part that no roll can hit now."""

    title: str
    defense: int | None
    bonus: int
    """The least with which some roll would."""


class Study:
    """One attack on one target as it stands."""

    def __init__(self, state: Encounter, target: Combatant, attack: Attack) -> None:
        if target.figures.health == "none" or not (health_left(target) or is_down(target)):
            raise OddsError(f"{target.name} has no health on record, so there are no odds to work out.")
        self.state, self.target, self.attack = state, target, attack
        self.transitions = Transitions(state, target, attack)
        self.positions = [BODY, *filter(self._is_open, range(len(part_titles(target))))]
        """The Body, and the parts that can be aimed at."""
        self._shooter = Shooter(state, target, attack)
        self._shots: dict[tuple[int, object], Shots] = {}
        self._aims: dict[int, Aim] = {}
        self._gave_up = False

    def _is_open(self, position: int) -> bool:
        if not self.target.modules:
            return self.state.options.components and not is_gone(self.target, position)
        try:
            require_target(self.target, position)
        except Refusal:
            return False
        return not is_gone(self.target, position)

    def title(self, position: int) -> str:
        return self.target.figures.body.title if position == BODY else part_titles(self.target)[position]

    def shots(self, position: int, node: Node | None = None) -> Shots:
        """At the target as it stands, or as it has come to be."""
        node = node or self.transitions.start
        if (position, node.stance) not in self._shots:
            self._shots[position, node.stance] = self._shooter.shots_at(node.target, position)
        return self._shots[position, node.stance]

    def first_twin(self, position: int) -> int:
        """The first in a run of like components, which all have the same odds. Order matters in a chain."""
        while position > 0 and self.target.parts and self._likeness(position) == self._likeness(position - 1):
            position -= 1
        return position

    def _likeness(self, position: int) -> object:
        part, figures = self.target.parts[position], self.target.figures.parts[position]
        if self.transitions.start.stance is not None:
            # An ability or a cover may tell them apart.
            return position
        return part.hp, part.torn, replace(figures, id="", title="", loot=(), notes="", anchor=None, position=None)

    def aim(self, position: int) -> Steps[Aim]:
        twin = self.first_twin(position)
        if twin not in self._aims:
            self._aims[twin] = yield from self._work_out(twin)
        return self._aims[twin]._replace(position=position, title=self.title(position))

    def reaches(self) -> Steps[tuple[Reach, ...]]:
        """The Body's, and that of the easiest part if it takes less. One that no bonus reaches is left out."""
        found: list[Reach] = []
        bonuses = range(self.attack.bonus + 1, BONUS_RANGES[self.attack.system][1] + 1)
        for position in self.positions:
            place = bisect_left(bonuses, True, key=partial(self._can_hit, position))
            if place < len(bonuses):
                defense = usual_defense_of(Situation(self.state, self.target), position)[0]
                body = found[:1] if found and found[0].title == self.title(BODY) else []
                found, bonuses = [*body, Reach(self.title(position), defense, bonuses[place])], bonuses[:place]
            yield
        return tuple(found)

    def _can_hit(self, position: int, bonus: int) -> bool:
        shots = Shooter(self.state, self.target, self.attack._replace(bonus=bonus)).shots_at(self.target, position)
        return any(shot and shot.position == position for shot in shots.chances)

    def _work_out(self, position: int) -> Steps[Aim]:
        shots, full = self.shots(position).chances, health_left(self.target)
        endings, trials = (yield from self._every_ending(position)), 0
        if endings is None:
            endings, trials = (yield from self._some_endings(position)), AIM_TRIALS
        hit = glance = damage = destroy = down = Fraction(0)
        for shot, chance in shots.items():
            if shot and shot.position == position:
                hit += chance
            elif shot:
                glance += chance
        losses: Counter[int] = Counter()
        for after, chance in endings:
            loss = full - health_left(after)
            losses[loss] += 1
            damage += chance * loss
            destroy += chance * is_gone(after, position)
            down += chance * is_down(after)
        margin = mean_of(losses).margin if trials else 0.0
        return Aim(position, self.title(position), hit, glance, damage, destroy, down, trials, margin)

    def _every_ending(self, position: int) -> Steps[_Endings | None]:
        """None if the target's explosions can chain in too many ways to count."""
        transitions, endings = self.transitions, []
        reached: dict[Node, Fraction] = defaultdict(Fraction)
        for shot, chance in self.shots(position).chances.items():
            reached[transitions.after_shot(transitions.start, shot) if shot else transitions.start] += chance
            yield
        # After one chain past counting, the next is likely to be so too.
        give_up_at = transitions.effort + MOST_EFFORT // (20 if self._gave_up else 1)
        # One explosion a round. Totals that leave the target in the same state carry on as one.
        while reached:
            exploding, reached = reached, defaultdict(Fraction)
            for node, chance in exploding.items():
                if node.fuse is None or (node.down and is_gone(node.target, position)):
                    endings.append((node.target, chance))
                    continue
                for total, share in node.fuse.chances.items():
                    reached[transitions.after_explosion(node, total)] += chance * share
                    yield
                if transitions.effort > give_up_at:
                    self._gave_up = True
                    return None
        return endings

    def _some_endings(self, position: int) -> Steps[_Endings]:
        target = self.target
        if sum(bool(part.explosion) for part in target.figures.parts) > limits.ODDS_CHAINING_PARTS:
            raise OddsError(
                f"{target.name} has over {limits.ODDS_CHAINING_PARTS} parts that chain, too many to give odds for."
            )
        generator, endings = seeded("aim", position), []
        for trial in range(AIM_TRIALS):
            after = target
            if shot := self.shots(position).draw(generator):
                state = Encounter(self.state.system, self.state.options, trial, combatants={target.id: target})
                after = resolve(state, shot.command(target, self.attack)).state.combatants[target.id]
            endings.append((after, Fraction(1, AIM_TRIALS)))
            yield
        return endings
