"""Will it chain? What one shot does to everyone in an encounter as it stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from skyline_desktop.analysis.odds.aiming import Study
from skyline_desktop.analysis.odds.chance import Estimate, Table, mean_of, share_of
from skyline_desktop.analysis.odds.transitions import health_left, is_down
from skyline_desktop.engine.core.roller import StreamRoller, seeded
from skyline_desktop.engine.model.commands import Blast, Hit
from skyline_desktop.engine.model.events import DamageTaken, Explosion
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import Resolution, resolve

CHAIN_TRIALS = 1_000
_REPORT_EVERY = 50
_FEWEST_TRIALS = 100
_CHANCE_MARGIN, _DAMAGE_MARGIN = 0.032, 0.03
"""What 1,000 trials give an even chance; and a share of the mean."""
_MOST_EVENTS = 100_000
"""About a second's work."""

Commands = list[tuple[Hit | Blast, Fraction]]
"""The forms that a shot can take. What their chances lack of 1 is a miss."""


class Fate(NamedTuple):
    name: str
    player: bool
    down: Estimate
    damage: Estimate


class Chain(NamedTuple):
    fates: tuple[Fate, ...]
    """Of those who were up, and whom it harmed at least once."""
    explodes: Estimate
    """The chance of at least one explosion."""
    explosions: Estimate
    all_down: Estimate
    """The chance that no enemy is left up."""
    trials: int
    """0 where no dice were left to roll, and the figures are exact."""


def aimed_commands(study: Study, position: int) -> Commands:
    shots = study.shots(position).chances
    return [(shot.command(study.target, study.attack), chance) for shot, chance in shots.items() if shot]


_Measure = tuple[str, int]


def _measure(state: Encounter, resolution: Resolution, enemies: list[int]) -> Mapping[_Measure, int]:
    """Whatever is not listed is 0."""
    after = resolution.state.combatants
    explosions = sum(type(event) is Explosion for event in resolution.events)
    found = {
        ("explosions", 0): explosions,
        ("explodes", 0): explosions > 0,
        ("all_down", 0): bool(enemies) and all(is_down(after[each]) for each in enemies),
    }
    for each in state.combatants.values():
        if each.figures.health == "none":
            landings = (event for event in resolution.events if type(event) is DamageTaken and event.target == each.id)
            found["damage", each.id] = sum(strike.dealt for landing in landings for strike in landing.strikes)
        elif after[each.id] is not each:
            found["damage", each.id] = health_left(each) - health_left(after[each.id])
            found["down", each.id] = is_down(after[each.id])
    return found


class _Tally:
    """Forms of the shot that leave no dice to roll are counted exactly. Only the rest is sampled."""

    def __init__(self, state: Encounter) -> None:
        self.up = [each for each in state.combatants.values() if not is_down(each)]
        self.exact: dict[_Measure, Fraction] = defaultdict(Fraction)
        self.sampled: dict[_Measure, Counter[int]] = defaultdict(Counter)
        self.sampled_share = 0.0
        self.trials = self.events = 0

    def estimate(self, what: str, whose: int = 0) -> Estimate:
        exact = float(self.exact[what, whose])
        if not self.trials:
            return Estimate(exact)
        counts = self.sampled[what, whose]
        if what in ("damage", "explosions"):
            value, margin = mean_of(counts + Counter({0: self.trials - counts.total()}))
        else:
            value, margin = share_of(counts[1], self.trials)
        return Estimate(exact + self.sampled_share * value, self.sampled_share * margin)

    def is_enough(self, chain: Chain) -> bool:
        """Whether more trials would tell nothing that matters, or take too long."""
        if self.trials < _FEWEST_TRIALS:
            return False
        chances = (chain.explodes, chain.all_down, *(fate.down for fate in chain.fates))
        means = (chain.explosions, *(fate.damage for fate in chain.fates))
        return self.events > _MOST_EVENTS or (
            all(each.margin <= _CHANCE_MARGIN for each in chances)
            and all(each.margin <= _DAMAGE_MARGIN * max(1, each.value) for each in means)
        )

    def chain(self) -> Chain:
        fates = (
            Fate(each.name, each.figures.player, self.estimate("down", each.id), self.estimate("damage", each.id))
            for each in self.up
        )
        return Chain(
            tuple(fate for fate in fates if fate.damage.value),
            self.estimate("explodes"),
            self.estimate("explosions"),
            self.estimate("all_down"),
            self.trials,
        )


def chain_odds(
    state: Encounter, commands: Commands, trials: int | None = None, seed: int = 0
) -> Iterator[Chain | None]:
    """Yields None between steps, and now and then the figures so far. The last that it yields is the result."""
    tally, open_forms = _Tally(state), {}
    enemies = [each.id for each in tally.up if each.side == "enemies"]
    for form, (command, chance) in enumerate(commands):
        resolution = resolve(state, command)
        if resolution.state.dice_position == state.dice_position:
            for measure, value in _measure(state, resolution, enemies).items():
                tally.exact[measure] += chance * value
        else:
            open_forms[form] = chance
        yield None
    if open_forms:
        forms, generator = Table(open_forms), seeded(seed, "chain")
        tally.sampled_share = float(sum(open_forms.values()))
        while tally.trials < (trials or CHAIN_TRIALS):
            # Dice apart from the encounter's, so that the odds give nothing away about its next roll.
            resolution = resolve(state, commands[forms.draw(generator)][0], StreamRoller(generator))
            for measure, value in _measure(state, resolution, enemies).items():
                tally.sampled[measure][value] += 1
            tally.trials += 1
            tally.events += len(resolution.events)
            so_far = None if tally.trials % _REPORT_EVERY else tally.chain()
            if so_far and not trials and tally.is_enough(so_far):
                break
            yield so_far
    yield tally.chain()
