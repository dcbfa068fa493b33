"""Plays one ability against a dummy, by the real rules: sets up what it needs, sets it off, and sees what follows."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal, NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine import queries
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.roller import SeededRoller
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import (
    ActionUsed,
    AttackRolled,
    Event,
    RoundStarted,
    SaveRolled,
    Tick,
    TurnStarted,
)
from skyline_desktop.engine.model.geometry import SQUARE_FEET
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects
from skyline_desktop.engine.resolver import Resolution, resolve
from skyline_desktop.engine.rules.actions.choices import Choice, choices_of
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.play.wording import lines, speaker_for
from skyline_desktop.statblocks.figures.abilities import ActionFigures, RequirementFigures, TriggerFigures
from skyline_desktop.statblocks.references import ids_in
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, UNTYPED, Document, System

Luck = Literal["lands", "avoided", "any"]
ROUNDS = 4
_USER, _DUMMY = do.ById(1), do.ById(2)
_DICE_TRIED = 60
_BLOWS_TO_WOUND = 8
_LEVEL_IN_REACH = 5
_STRIKE, _SHOT, _BLAST = "Strike", "Shot", "Blast"
_BLOW = [{"dice": "1d10", "type": "bludgeoning"}]
_ROLLS_AGAINST_LEVELS: tuple[System, ...] = ("cypher",)
_ATTACKS_AS_ACTIONS: tuple[System, ...] = ("5e", "cypher")
"""Elsewhere the dummy's attacks are the weapons among its figures."""
_DUMMY_SIDES: dict[System, Document] = {
    "5e": {"dnd5e": {"armor_class": 13, "hit_points": 500}},
    "cypher": {"player": True, "cypher": {"pools": {"might": 100, "speed": 100, "intellect": 100}}},
    "ep2": {
        "ep2": {
            "durability": 300,
            "aptitudes": dict.fromkeys(("cog", "int", "ref", "sav", "som", "wil"), 15),
            "skills": {"fray": 40, "melee": 60, "guns": 60},
            "weapons": [
                {"title": _STRIKE, "skill": "melee", "dice": "1d10"},
                {"title": _SHOT, "dice": "1d10", "range_meters": 30},
            ],
        }
    },
}
_DUMMY_ATTACKS = [
    {"title": _STRIKE, "dnd5e": {"attack": "melee", "to_hit": 8, "damage": _BLOW}, "cypher": {"damage": 4}},
    {"title": _SHOT, "dnd5e": {"attack": "ranged", "to_hit": 8, "damage": _BLOW}, "cypher": {"damage": 4}},
]
_DUMMY_BLAST = {"title": _BLAST, "outcomes": [{"save": {"ability": "con", "dc": 20}, "effect": {"title": "stunned"}}]}


class Stage(NamedTuple):
    heading: str
    events: tuple[Event, ...]
    state: Encounter


class Trial(NamedTuple):
    stages: list[Stage]
    refusal: str = ""
    """Why it went no further."""
    lasting: tuple[str, ...] = ()
    """The effects that have not ended when it does."""


def try_ability(
    document: Document, system: System, variant: str | None, title: str, luck: Luck = "lands", seed: int = 0
) -> Trial:
    """No roll is overruled for ``luck``: dice are tried until some fall that way."""
    player = _Player(Encounter(system=system, seed=seed), luck)
    try:
        player.play(document, variant, title)
    except Refusal as refusal:
        return Trial(player.stages, str(refusal))
    state = player.state
    lasting = (
        f"{each.name} is still {effect.title}."
        for each in state.combatants.values()
        for effect in active_effects(each, state.clock)
    )
    return Trial(player.stages, lasting=tuple(lasting))


def told(trial: Trial) -> list[tuple[str, list[str]]]:
    """Headings, each with its lines. A turn in which nothing happens has none."""
    passages: list[tuple[str, list[str]]] = []
    for stage in trial.stages:
        heading, speaker = stage.heading, speaker_for(None, stage.state)
        for event in stage.events:
            if isinstance(event, TurnStarted):
                heading = f"Round {stage.state.clock.round}, {speaker.name(event.combatant)}'s turn"
            elif not isinstance(event, RoundStarted) and (said := lines([event], speaker)):
                if not passages or passages[-1][0] != heading:
                    passages.append((heading, []))
                passages[-1][1].extend(said)
    if trial.refusal:
        passages.append(("It goes no further", [trial.refusal]))
    elif trial.lasting:
        passages.append(("At the end of the trial", list(trial.lasting)))
    return passages


class _Player:
    def __init__(self, state: Encounter, luck: Luck) -> None:
        self.state = state
        self.stages: list[Stage] = []
        self._luck = luck
        self._title = ""
        self._dummies: tuple[do.ById, ...] = (_DUMMY,)

    @property
    def _user(self) -> Combatant:
        return self.state.combatants[_USER.id]

    def play(self, document: Document, variant: str | None, title: str) -> None:
        self._quietly(do.Add(block=_with_a_pilot(document), variant=variant, side="enemies", initiative=20))
        choice = self._choice(title)
        self._title, action = choice.title, choice.figures
        self._add_dummies(action)
        self._arrange(action)
        trigger = action.trigger
        if trigger and trigger.kind == "turn_start":
            self._next_turn()
        else:
            self._quietly(do.NextTurn())
        if trigger:
            self._set_off(trigger, action)
        if action.kind == "trait" and action.modifiers and not trigger:
            self._trade_blows(action)
        elif not self._has_run():
            self._use(choice)
        self._go_on(action)

    def _choice(self, title: str) -> Choice:
        choices = choices_of(self.state, self._user)
        # A flexbot's weapon may be named after its module too.
        exact = (each for each in choices if title in (each.figures.id, each.title))
        found = next(exact, None) or next((each for each in choices if each.figures.title == title), None)
        if found is None:
            raise Refusal("It has nothing to play in this game.")
        return found

    def _add_dummies(self, action: ActionFigures) -> None:
        system = self.state.system
        actions = [*_DUMMY_ATTACKS, _DUMMY_BLAST] if system in _ATTACKS_AS_ACTIONS else [_DUMMY_BLAST]
        if system in _ROLLS_AGAINST_LEVELS:
            actions = [*actions, *_training_against(self._user)]
        dummy = {"kind": "creature", "title": "Dummy", "actions": actions, **_DUMMY_SIDES[system]}
        self._quietly(do.Add("Dummy", dummy, side="party", initiative=10))
        if any(step.another_target for step in action.sequence):
            self._quietly(do.Add("Second dummy", dummy, side="party", initiative=5))
            self._dummies += (do.ById(3),)
        if any(each.kind == "ally_near_target" for each in _requirements_of(action)):
            self._quietly(do.Add("Ally", dummy, side="enemies", initiative=1))

    def _arrange(self, action: ActionFigures) -> None:
        """Makes its requirements so, and gives healing something to heal."""
        for requirement in _requirements_of(action):
            self._meet(requirement)
        for outcome in action.outcomes:
            if outcome.part and (outcome.healing or outcome.part_change == "restore"):
                self._damage_part(outcome.part, wholly=outcome.part_change == "restore")
            elif outcome.healing:
                self._wound_to(60)
            if outcome.ends:
                bearer = _DUMMY if action.takes_target and not outcome.to_self and outcome.on != "use" else _USER
                self._give("prone" if outcome.ends == "any" else outcome.ends, bearer)

    def _meet(self, requirement: RequirementFigures) -> None:
        match requirement.kind, requirement.unless:
            case ("part_lost" | "part_damaged", False):
                for part in requirement.parts[:1]:
                    self._damage_part(part, wholly=requirement.kind == "part_lost")
            case ("part_standing", True):
                for part in requirement.parts:
                    self._damage_part(part, wholly=True)
            case ("health_at_most", False):
                self._wound_to(requirement.number)
            case ("effect" | "target_effect", False):
                self._give(requirement.text, _USER if requirement.kind == "effect" else _DUMMY)

    def _give(self, title: str, bearer: do.ById) -> None:
        self._show("Beforehand", do.AddCondition(bearer, title, overrule=True))

    def _blow(self, amount: int, part_id: str | None, types: Iterable[str] = ()) -> do.Hit:
        part = queries.part_title(self._user, part_id) if part_id else None
        kind = next((each for each in types if each != ALL_TYPES), UNTYPED)
        return do.Hit(_USER, {kind: max(amount, 1)}, part, attacker=_DUMMY, ignores_armor=True, overrule=True)

    def _damage_part(self, part_id: str, *, wholly: bool, heading: str = "Beforehand") -> None:
        for _ in range(_BLOWS_TO_WOUND):
            if not queries.has_part(self._user, part_id):
                return
            figures = self._user.figures
            full = [each.max_hp for each in figures.parts if each.id == part_id]
            full += [each.durability for each in figures.modules if each.id == part_id]
            self._show(heading, self._blow(max(full, default=0) if wholly else 2, part_id))
            if not wholly:
                return

    def _wound_to(self, percent: int, heading: str = "Beforehand") -> None:
        """In several blows, should it resist them."""
        for _ in range(_BLOWS_TO_WOUND):
            left, full = queries.health(self._user) or (0, 0)
            if 100 * left <= percent * full:
                return
            self._show(heading, self._blow(left - percent * full // 100, None))

    def _set_off(self, trigger: TriggerFigures, action: ActionFigures) -> None:
        heading, parts = "What sets it off", self._user.figures.parts
        part = next(iter(trigger.parts), None)
        match trigger.kind:
            case "turn_end":
                self._next_turn()
            case "near_turn_start" | "near_turn_end":
                self._quietly(do.Place(_USER, (0, 0)))
                self._quietly(do.Place(_DUMMY, (SQUARE_FEET, 0)))
                for _ in range(1 if trigger.kind == "near_turn_start" else 2):
                    self._next_turn(self._luck)
            case "damaged":
                self._show(heading, self._blow(5, part, trigger.types))
            case "health_at_most" | "down":
                self._wound_to(trigger.percent if trigger.kind == "health_at_most" else 0, heading)
            case "part_torn":
                torn = part or next((each.id for each in parts if each.removable), "")
                self._show(heading, do.Tear(_USER, queries.part_title(self._user, torn), overrule=True))
            case "part_destroyed" | "part_lost":
                spare = [each.id for each in parts if each.id not in action.needs]
                spare += [each.figures.id for each in self._user.modules[::-1]]
                for each in [part] if part else spare[:1]:
                    self._damage_part(each, wholly=True, heading=heading)
            case "action_used" | "hits" | "misses":
                self._attack(heading, trigger.actions, "avoided" if trigger.kind == "misses" else "lands")
            case "attacked" | "is_hit" | "is_missed":
                self._be_attacked(heading, action, part, "avoided" if trigger.kind == "is_missed" else "lands")
            case "fails_save":
                self._show(heading, do.Use(_DUMMY, _BLAST, target=_USER, overrule=True), "lands")

    def _attack(self, heading: str, among: tuple[str, ...], luck: Luck) -> None:
        for choice in choices_of(self.state, self._user):
            if not choice.obstacle and (choice.figures.id in among if among else choice.figures.roll == "attack"):
                self._show(heading, self._command_for(choice), luck)
                return

    def _be_attacked(self, heading: str, action: ActionFigures, part_id: str | None, luck: Luck) -> None:
        weapon = (
            _SHOT if any(each.kind == "ranged" and not each.unless for each in _requirements_of(action)) else _STRIKE
        )
        part = queries.part_title(self._user, part_id) if part_id else None
        self._show(heading, do.Use(_DUMMY, weapon, target=_USER, part=part), luck)

    def _trade_blows(self, action: ActionFigures) -> None:
        """A trait that only changes figures shows in the rolls that they go into."""
        self._attack("It attacks", (), self._luck)
        part = next((part for modifier in action.modifiers for part in modifier.parts), None)
        self._be_attacked("It is attacked", action, part, self._luck)

    def _has_run(self) -> bool:
        events = (event for stage in self.stages for event in stage.events)
        return any(
            (isinstance(event, ActionUsed) and event.action == self._title)
            or (isinstance(event, Tick) and event.on and event.text == self._title)
            for event in events
        )

    def _command_for(self, choice: Choice) -> do.Use:
        action = choice.figures
        targets = self._dummies if action.takes_target or action.zone else ()
        return do.Use(_USER, choice.title, target=targets)

    def _use(self, choice: Choice) -> None:
        zone = choice.figures.zone
        is_trap = zone is not None and zone.when == "enter"
        self._show("It is used", self._command_for(choice), self._luck)
        for laid in active_zones(self.state) if is_trap else ():
            self._show("The dummy steps in", do.EnterZone(laid.id, _DUMMY), self._luck)

    def _go_on(self, action: ActionFigures) -> None:
        while self.state.clock.round <= ROUNDS and self._is_unsettled(action):
            before = self.state.clock
            self._next_turn()
            if self.state.clock == before:
                return

    def _is_unsettled(self, action: ActionFigures) -> bool:
        clock = self.state.clock
        lasting = any(active_effects(each, clock) for each in self.state.combatants.values())
        is_coming = any(each.arrives > clock.round for each in self.state.combatants.values())
        is_spent = action.recharge and self._choice(self._title).obstacle
        return bool(lasting or is_coming or is_spent or active_zones(self.state))

    def _next_turn(self, luck: Luck = "any") -> None:
        clock = self.state.clock
        ending = self.state.combatants.get(clock.turn) if clock.turn is not None else None
        heading = f"Round {clock.round}, as {ending.name}'s turn ends" if ending else "As the fight starts"
        # A zone or a late strike is the ability itself. Any other roll by now is a try at ending an effect.
        is_striking = not self.stages or bool(active_zones(self.state))
        outcome = self._resolved(do.NextTurn(), self._luck if is_striking else luck)
        self.state = outcome.state
        if any(not isinstance(event, TurnStarted | RoundStarted) for event in outcome.events):
            self.stages.append(Stage(heading, outcome.events, self.state))

    def _quietly(self, command: do.Command) -> None:
        self.state = resolve(self.state, command).state

    def _show(self, heading: str, command: do.Command, luck: Luck = "any") -> None:
        outcome = self._resolved(command, luck)
        self.state = outcome.state
        self.stages.append(Stage(heading, outcome.events, self.state))

    def _resolved(self, command: do.Command, luck: Luck) -> Resolution:
        """With the dice that go most that way, of those tried."""
        tried = []
        for number in range(1 if luck == "any" else _DICE_TRIED):
            roller = SeededRoller(self.state.seed * _DICE_TRIED + number, self.state.dice_position)
            outcome = resolve(self.state, command, roller)
            against = sum(_lands(event) is (luck == "avoided") for event in outcome.events)
            tried.append((against, number, roller, outcome))
            if not against:
                break
        *_, roller, outcome = min(tried)
        ticks = {event.key: True for event in outcome.events if isinstance(event, Tick) and self._is_wanted(event)}
        if ticks and isinstance(command, do.Rolling):
            return resolve(self.state, replace(command, ticks=ticks), roller)
        return outcome

    def _is_wanted(self, tick: Tick) -> bool:
        """The GM says yes to the ability itself, and to what its outcomes and modifiers ask."""
        action = self._choice(self._title).figures
        wanted = {(each.kind, each.text) for each in _requirements_of(action) if not each.unless}
        return not tick.on and (tick.text == self._title or (tick.kind, tick.text) in wanted)


def _with_a_pilot(document: Document) -> Document:
    """A flexbot that has no ego yet would lie dormant, so one is lent to it."""
    modules = ids_in(document, "modules")
    if document.get("egos") or not modules:
        return document
    pilot = {"name": "Test pilot", "role": "control", "module": modules[0], "skills": {"guns": 60, "melee": 60}}
    return document | {"egos": [pilot]}


def _training_against(user: Combatant) -> list[Document]:
    """No d20 reaches the target number of a level above 6, so the dummy could neither hit nor defend itself."""
    steps = (user.figures.level or 0) - _LEVEL_IN_REACH
    modifiers = [{"kind": kind, "cypher": steps} for kind in ("to_hit", "ac", "saves")]
    return [{"title": "Training", "kind": "trait", "modifiers": modifiers}] if steps > 0 else []


def _requirements_of(action: ActionFigures) -> list[RequirementFigures]:
    """Its own, and those of its modifiers and outcomes."""
    inner = [each.only_if for each in action.modifiers] + [each.only_if for each in action.outcomes]
    return list(dict.fromkeys(chain(action.only_if, *inner)))


def _lands(event: Event) -> bool | None:
    """None for all but attacks and saves."""
    if isinstance(event, AttackRolled):
        return event.lands
    return None if not isinstance(event, SaveRolled) or event.passed is None else not event.passed
