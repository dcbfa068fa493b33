"""What the engine makes of each shot at one target, remembered, so that it is asked about each state only once."""

from msgspec.structs import replace

from skyline_desktop.analysis.odds.attack import Attack
from skyline_desktop.analysis.odds.chance import Table, totals_of
from skyline_desktop.analysis.odds.shots import Shot
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.bodies.flexbot.morph import heirs_of
from skyline_desktop.engine.model.commands import Hit
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter
from skyline_desktop.engine.queries import health, is_out, status
from skyline_desktop.engine.resolver import resolve

_MOST_REMEMBERED = 4_000
_COST_OF_ASKING = 20


def is_down(combatant: Combatant) -> bool:
    """Out of the fight, at 0 hit points, or incapacitated with no other ego to take over."""
    word = status(combatant)
    if word == "incapacitated":
        return not heirs_of(combatant)
    return word != "active" and (word in ("dying", "stable") or is_out(combatant))


def is_gone(combatant: Combatant, position: int) -> bool:
    """Whether a component is destroyed or torn, or a module has failed. The Body goes when all is over."""
    if position == BODY:
        return is_down(combatant)
    if combatant.modules:
        module = combatant.modules[position]
        return module.failed or module.status == "destroyed"
    return not combatant.parts[position].is_standing


def health_left(combatant: Combatant) -> int:
    return (health(combatant) or (0, 0))[0] + combatant.temp_hp


def stance(combatant: Combatant) -> object:
    """All that can change how hard it is to hit, in the course of being shot at."""
    template = combatant.template
    if not (template.has_cover or template.passives or template.triggered):
        return None
    return *[part.is_standing for part in combatant.parts], *[effect.title for effect in combatant.effects]


class Node:
    """The target at rest, or part-way through a chain, with ``fuse`` the dice of the next explosion."""

    __slots__ = ("cause", "down", "following", "fuse", "stance", "target")

    def __init__(self, target: Combatant, waiting: list[Explosion], cause: tuple[Combatant, Hit, tuple[int, ...]]):
        self.target = target
        self.down = is_down(target)
        self.stance = stance(target)
        self.fuse: Table[int] | None = totals_of(parse_dice(waiting[0].dice)) if waiting else None
        self.cause = cause
        """One way to get here: the target before the shot, the shot, and its explosions' totals so far."""
        self.following: dict[Shot | int, Node] = {}


class Transitions:
    """The target stands alone, so only its own explosions reach it."""

    def __init__(self, state: Encounter, target: Combatant, attack: Attack) -> None:
        self._empty = Encounter(state.system, state.options, clock=state.clock)
        self._attack = attack
        self._nodes: dict[object, Node] = {}
        # An explosion rolled as 0 changes nothing, which stops a chain where it has got to and shows what is waiting.
        self._duds = (0,) * (len(target.parts) + 1)
        self.start = Node(replace(target, initiative=None), [], (target, Hit(target.name, {}), ()))
        self.effort = 0
        """Roughly, the strikes that the engine has worked out."""
        self.cost = 0
        """Roughly, the time that it has taken, which also grows with a flexbot's modules."""

    def after_shot(self, node: Node, shot: Shot) -> Node:
        if (known := node.following.get(shot)) is None:
            known = node.following[shot] = self._ask(node.target, shot.command(node.target, self._attack), ())
        return known

    def after_explosion(self, node: Node, total: int) -> Node:
        if (known := node.following.get(total)) is None:
            before, hit, totals = node.cause
            known = node.following[total] = self._ask(before, hit, (*totals, total))
        return known

    def trim(self) -> None:
        """Starts afresh once much is remembered. A big flexbot is seldom in the same state twice."""
        if len(self._nodes) > _MOST_REMEMBERED:
            for node in (self.start, *self._nodes.values()):
                node.following.clear()
            self._nodes.clear()

    def struck(self, before: Combatant, hit: Hit, totals: tuple[int, ...] = ()) -> tuple[Combatant, list[Explosion]]:
        """The target after that hit and explosions of those totals, and the explosions that still wait."""
        state = replace(self._empty, combatants={before.id: before})
        outcome = resolve(state, replace(hit, rolls=totals + self._duds))
        strikes = len(outcome.events) * len(self._duds)
        self.effort += strikes
        self.cost += _COST_OF_ASKING + 2 * len(before.modules) + strikes // 4
        waiting = [event for event in outcome.events if type(event) is Explosion][len(totals) :]
        return outcome.state.combatants[before.id], waiting

    def _ask(self, before: Combatant, hit: Hit, totals: tuple[int, ...]) -> Node:
        after, waiting = self.struck(before, hit, totals)
        # Wounds are left out: they change nothing about what a later shot does.
        # One flat tuple, since ten small ones a state would keep the garbage collector busy.
        modules = tuple(
            [fact for each in after.modules for fact in (each.shared, each.direct, each.status, each.failed)]
        )
        key = (
            after.hp,
            after.temp_hp,
            after.parts,
            modules,
            stance(after),
            *after.stat_pools.values(),
            *[each.key for each in waiting],
        )
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = Node(after, waiting, (before, hit, totals))
        return node
