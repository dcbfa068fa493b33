"""One run of a fight, from where it stands to its end."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.analysis.simulation import ground
from skyline_desktop.analysis.simulation.lineup import enemy_waves, is_standing
from skyline_desktop.analysis.simulation.moves import mean_damage, modifier_kinds, victims_of
from skyline_desktop.analysis.simulation.tactics import Plan, Repertoire, Tactician, health_left
from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.flexbot.morph import heirs_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.roller import StreamRoller, seeded
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.commands import ById, Purpose
from skyline_desktop.engine.model.geometry import SQUARE_FEET, bearing
from skyline_desktop.engine.model.state import (
    Combatant,
    Encounter,
    Offer,
    Point,
    Side,
    active_effects,
    has_arrived,
    has_effect,
)
from skyline_desktop.engine.queries import is_able, status
from skyline_desktop.engine.resolver import Resolution, resolve
from skyline_desktop.engine.rules.actions.choices import find_choice
from skyline_desktop.engine.rules.effects.effective import first_cause
from skyline_desktop.statblocks.figures.abilities import ActionFigures, AreaFigures

Source = tuple[Side, str, str]
"""The side that was harmed, the stat block that did it, and the action."""

_NEXT_TURN, _ANSWER = do.NextTurn(), do.Answer()
_MOST_OFFERS = 50
"""In one turn. Traits that answer each other would otherwise never stop."""
EXPLOSIONS, LASTING = "explosions", "lasting damage"


class _KeptDice(StreamRoller):
    """A step that is resolved again, with another answer to a tick, has the same dice."""

    def __init__(self, stream: Random) -> None:
        super().__init__(stream)
        self.totals: dict[str, int] = {}

    def roll(self, key: str, purpose: Purpose, dice: Dice) -> int:
        total = self.totals.get(key)
        if total is None:
            total = self.totals[key] = dice.roll(self._stream)
        return total


class Run:
    def __init__(self, state: Encounter, tactician: Tactician, seed: int, number: int, *, record: bool = False) -> None:
        self.state = state
        self.winner: Side | None = None
        """None while it lasts, and if it has not ended by the last round allowed."""
        self.damage: Counter[Source] = Counter()
        self.dropped = {key for key, each in state.combatants.items() if not is_standing(each)}
        self.steps: list[Resolution] | None = [] if record else None
        self._tactician = tactician
        self._chance = seeded(seed, "run", number)
        self._dice = _KeptDice(self._chance)
        self._first_round = max(1, state.clock.round)
        self._sides: dict[Side, list[int]] = {}
        self._muster()

    @property
    def rounds(self) -> int:
        return min(limits.PLAYTEST_ROUNDS, max(1, self.state.clock.round - self._first_round + 1))

    def turns(self) -> Iterator[None]:
        """Plays it out, with a pause after each turn."""
        state = self.state
        if any(each.initiative is None for each in state.combatants.values()):
            self._do(do.Initiative())
        # One who has acted in the turn in hand does not act again.
        if state.clock.turn is None or f"action:{state.clock.turn}" in state.fired.keys:
            self._do(_NEXT_TURN)
        while self.winner is None and self.state.clock.round - self._first_round < limits.PLAYTEST_ROUNDS:
            self._settle()
            if self.winner is None and (user := self.state.acting):
                self._take_turn(user)
                self._settle()
            if self.winner is None:
                self._do(_NEXT_TURN)
            yield

    def _do(self, command: do.Command) -> None:
        self._dice.totals = {}
        resolution = resolve(self.state, command, self._dice)
        while (key := self._note(resolution)) and isinstance(command, do.Rolling):
            command = replace(command, ticks=command.ticks | {key: True})
            resolution = resolve(self.state, command, self._dice)
        if self.steps is not None:
            kept = replace(command, dice=self._dice.totals) if isinstance(command, do.Rolling) else None
            self.steps.append(resolution._replace(commands=(kept,)) if kept else resolution)  # type: ignore[arg-type]

    def _note(self, resolution: Resolution) -> str:
        """Takes the step, unless it offers a parry of a hit or a way out of a failed save: then returns that tick."""
        harm: list[tuple[facts.DamageTaken, int | None, str]] = []
        parry, action, bomber, has_changed = "", "", None, False
        for event in resolution.events:
            if type(event) in _PASSED_OVER:
                continue
            if type(event) is facts.ActionUsed:
                action = event.action
            elif type(event) is facts.DamageTaken:
                harm.append((event, bomber, EXPLOSIONS) if event.blast else (event, event.source, action))
            elif type(event) is facts.AttackRolled:
                if parry and event.lands:
                    return parry
                parry = ""
            elif type(event) is facts.Tick and not event.on:
                if event.kind == "rescue":
                    return event.key
                parry = event.key if event.kind == "reaction" else parry
            elif type(event) is facts.Explosion:
                bomber = event.source
            elif type(event) in _CHANGE_WHO_STANDS:
                has_changed = True
        self.state = resolution.state
        combatants = resolution.state.combatants
        for taken, source, action in harm:
            target = combatants[taken.target]
            lost = abs(taken.before - taken.after) + taken.absorbed
            for _, before, after in taken.pools:
                lost += before - after
            if source is None:
                self.damage[target.side, "", LASTING] += lost
            else:
                self.damage[target.side, combatants[source].template.figures.title, action] += lost
            has_changed = has_changed or bool(taken.aftermath.status or target.modules)
        if has_changed:
            self._muster()
        return ""

    def _muster(self) -> None:
        """Who stands on each side, with those who are yet to arrive."""
        self._sides = {"party": [], "enemies": [], "neutral": []}
        sides = self._sides
        for key, each in self.state.combatants.items():
            if is_standing(each):
                sides[each.side].append(key)
            else:
                self.dropped.add(key)
        if not sides["party"]:
            self.winner = "enemies"
        elif not (sides["enemies"] or any(wave.on == "round" for wave in enemy_waves(self.state))):
            self.winner = "party"

    def _foes(self, user: Combatant, speed: int = 0) -> list[Combatant]:
        if user.side == "neutral":
            return []
        combatants, clock = self.state.combatants, self.state.clock
        standing = map(combatants.__getitem__, self._sides["enemies" if user.side == "party" else "party"])
        foes = [each for each in standing if not each.arrives or has_arrived(each, clock)]
        return self._tactician.in_order(user, foes, speed, self._chance)

    def _try(self, plans: Iterable[Plan]) -> bool:
        """Carries out the first that the rules allow."""
        for plan in plans:
            if plan.target and isinstance(plan.use.attacker, ById):
                self._go(self.state.combatants[plan.use.attacker.id], plan.spot, plan.target)
            try:
                self._do(plan.use)
            except Refusal:
                continue
            return True
        return False

    def _go(self, user: Combatant, spot: Point | None, target: Combatant) -> None:
        if spot != user.at:
            self._do(do.Place(ById(user.id), spot))
        if (
            user.facing is not None
            and spot
            and target.at
            and (facing := round(bearing(spot, target.at))) != user.facing
        ):
            self._do(do.Edit(ById(user.id), facing=facing))

    def _settle(self) -> None:
        """Rolls the checks that wait, and takes what is on offer."""
        passed: list[Offer] = []
        while self.winner is None and (self.state.prompts or self.state.offers) and len(passed) < _MOST_OFFERS:
            if self.state.prompts:
                try:
                    self._do(_ANSWER)
                except Refusal:
                    self._do(do.Answer(dismiss=True))
                continue
            offer = next((each for each in self.state.offers if each.kind != "escape" and each not in passed), None)
            if offer is None:
                return
            passed.append(offer)
            self._take(offer)

    def _take(self, offer: Offer) -> None:
        state, tactician = self.state, self._tactician
        user = state.combatants[offer.combatant]
        if not (foes := self._foes(user)):
            return
        can = tactician.repertoire(state, user, foes[0], len(foes))
        if not offer.title:
            if not self._try(tactician.aids(state, user, can.aids.get(offer.kind, []))):
                self._try(tactician.attacks(state, user, can.attacks.get(offer.kind, []), foes, 0))
            return
        move = can.by_title.get(offer.title)
        if move is None or any(each.kind == "circumstance" for each in move.action.only_if):
            return
        if move.action.aura and not move.action.area:
            if self._is_in_aura(user, offer, move.action, len(foes)):
                self._try([Plan(do.Use(ById(user.id), move.title, target=ById(offer.other or 0)))])
            return
        if not move.action.takes_target:
            self._try([Plan(do.Use(ById(user.id), move.title))])
            return
        cause = [each for each in foes if each.id == offer.other]
        targets = cause + [each for each in foes if each.id != offer.other] if move.action.area else cause or foes
        self._try(tactician.attacks(state, user, [move], targets, 0))

    def _is_in_aura(self, user: Combatant, offer: Offer, action: ActionFigures, foes: int) -> bool:
        """Off the map a foe is in it as often as a ring of that size would catch it. Friends keep clear."""
        other = self.state.combatants.get(offer.other or 0)
        if other is None or action.aura is None or other.side in (user.side, "neutral"):
            return False
        ring = replace(action, area=AreaFigures("ring", action.aura.feet), volley=None)
        return bool(user.at and other.at) or self._chance.random() * foes < victims_of(ring, foes)

    def _take_turn(self, user: Combatant) -> None:
        if user.modules and status(user) == "incapacitated" and (heirs := heirs_of(user)):
            self._do(do.TakeControl(ById(user.id), heirs[0].name))
            user = self.state.combatants[user.id]
        if not is_able(user):
            return
        speed = ground.speed_of(self.state, user) if user.at else 0
        if user.effects:
            if self._escapes(user) or first_cause(self.state, user, "no_actions"):
                return
            if has_effect(user, "prone", self.state.clock):
                self._do(do.EndCondition(ById(user.id), "prone"))
                user, speed = self.state.combatants[user.id], speed // 2
        if not (foes := self._foes(user, speed)):
            return
        can = self._tactician.repertoire(self.state, user, foes[0], len(foes))
        if not self._act(user, can, "action", foes, speed):
            self._get_ready(user, can, foes[0], speed)
        if self.winner is None and ("bonus_action" in can.attacks or "bonus_action" in can.aids):
            user = self.state.combatants[user.id]
            if foes := self._foes(user):
                self._act(user, can, "bonus_action", foes, 0)

    def _act(self, user: Combatant, can: Repertoire, kind: str, foes: list[Combatant], speed: int) -> bool:
        if kind in can.aids and self._try(self._tactician.aids(self.state, user, can.aids[kind])):
            return True
        return kind in can.attacks and self._try(
            self._tactician.attacks(self.state, user, can.attacks[kind], foes, speed)
        )

    def _get_ready(self, user: Combatant, can: Repertoire, foe: Combatant, speed: int) -> None:
        """With nothing to strike with, or at, it reloads or runs."""
        for move in can.attacks.get("action", ()):
            if find_choice(self.state, user, move.title).ammo_left == 0:
                self._do(do.Reload(ById(user.id), move.title))
                return
        user = self.state.combatants[user.id]
        if user.at and foe.at:
            self._go(user, ground.approach(self.state, user, foe, SQUARE_FEET, 2 * speed), foe)

    def _escapes(self, user: Combatant) -> bool:
        """It gives its turn to getting out of what spoils its attacks, or is soon to bring it down."""
        for effect in active_effects(user, self.state.clock):
            rules = effect.rules
            if rules is None or rules.escape is None:
                continue
            is_dire = 3 * mean_damage(rules.ongoing) >= health_left(user)
            if is_dire or modifier_kinds(user, rules) & {"no_actions", "disadvantage"}:
                self._do(do.Escape(ById(user.id), effect.title))
                return True
        return False


_PASSED_OVER = frozenset({facts.Rolled, facts.TurnStarted, facts.SaveRolled, facts.InitiativeSet})
_CHANGE_WHO_STANDS = frozenset(
    {facts.EffectChanged, facts.Healed, facts.DeathSaves, facts.Arrived, facts.ControlTaken, facts.PartChanged}
)
