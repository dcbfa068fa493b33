"""What the rules ask of a game."""

from abc import ABC, abstractmethod
from string import digits
from typing import Literal, NamedTuple

from skyline_desktop.dice import Dice
from skyline_desktop.engine.bodies.base import Health
from skyline_desktop.engine.bodies.blow import Amounts
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Acting, Hit, Purpose
from skyline_desktop.engine.model.events import AttackRolled, Reason, SaveRolled
from skyline_desktop.engine.model.state import Clock, Combatant, Effect, Encounter, Placement, Prompt, RestLength
from skyline_desktop.statblocks.figures.abilities import ActionFigures, ModifierFigures, OutcomeFigures, SaveFigures
from skyline_desktop.statblocks.figures.base import Record
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System, range_word, type_word

D20 = Dice(((1, 20),))
PLAIN_ATTACK = Acting("", "")


class Condition(NamedTuple):
    """One of a game's conditions: what it means, in our words, and what of that the engine applies."""

    meaning: str
    modifiers: tuple[ModifierFigures, ...] = ()


class Attempt(Record, frozen=True):
    """One attack, with the effective figures of both sides. There is no target for an ``act``."""

    key: str
    attacker: Combatant | None
    target: Combatant | None
    action: ActionFigures
    options: Acting = PLAIN_ATTACK
    is_melee: bool = True
    reasons: tuple[Reason, ...] = ()
    part: str = ""
    defense: int | None = None
    body_defense: int | None = None
    defense_reasons: tuple[Reason, ...] = ()
    feet: int | None = None
    """Between the two, if both are on the map."""
    area_key: str = ""
    """The same for everyone in one area."""
    is_helpless: bool = False
    """The target can neither act nor react."""
    can_dodge: bool = False
    """The target is of another game, and has a roll of its own in place of an AC."""
    placements: tuple[Placement, ...] = ()
    """Where the area lies, if it is on the map."""
    typed: Hit | None = None
    """What the GM typed, where it is no action that is used."""


class SaveAttempt(Record, frozen=True):
    key: str
    target: Combatant
    save: SaveFigures
    reasons: tuple[Reason, ...] = ()
    is_check: bool = False
    purpose: Purpose = "save"
    from_list: bool = False
    """Whether it takes its die from a command's ``rolls``."""


class Game(ABC):
    system: System
    conditions: dict[str, Condition]
    defense_word = "AC"
    save_word = "save"
    saves_word = "saves"
    """What is said of one who makes a save."""
    near_miss_word = "near miss"
    """For a hit that misses its part."""
    bonus_action_word = "bonus action"
    level_word = "Level"
    initiative_die = D20
    bonus_unit = 1
    """What a GM's +1 is worth."""
    rations_legendary = False
    """Whether a legendary action is refused once they are spent."""
    criticals_double_dice = False
    """Whether a condition can make a hit critical, which then rolls its dice twice."""
    expects_own_figures = True
    """Whether the GM is told of one who joins with another game's figures."""
    checks_are_saves = False
    """Whether what bears on saves bears on checks too."""
    defends_against_areas = False
    """Whether the roll that is typed with an area attack is opposed."""
    typed_rolls_are_natural = False
    """Whether the roll that is typed with a hit is the bare die, so that conditions have yet to be counted."""
    settable: tuple[str, ...] = ()
    """The fields of an ``Edit`` that anyone in this game has."""
    abilities: tuple[str, ...] = ()
    """What saves are made with."""
    checks_differ_from_saves = False
    """Whether each of those is also rolled as a check, with another bonus."""
    rests: dict[RestLength, str]
    """What it calls each rest."""

    @property
    def title(self) -> str:
        return SYSTEM_TITLES[self.system]

    def distance(self, feet: int) -> str:
        return range_word(feet, self.system)

    def length(self, feet: float) -> str:
        """A measurement on the map, where a band of range would be too coarse."""
        return f"{round(feet, 1):,g} ft"

    def type_word(self, damage_type: str) -> str:
        return type_word(damage_type, self.system)

    def ability_word(self, ability: str) -> str:
        return ability.capitalize()

    def save_text(self, save: SaveFigures) -> str:
        return f"DC {save.dc} {self.ability_word(save.ability)} save"

    def ratings(self, combatant: Combatant) -> dict[str, int]:
        """By ability or skill, what it rolls with."""
        return {}

    def target_rolls_against(self, attacker: Combatant) -> bool:
        """Whether the dice of its attacks are a defense, which its target rolls."""
        return False

    def most_effort(self, combatant: Combatant) -> int:
        """The levels of Effort that it can put into a roll."""
        return 0

    def shortfall(self, user: Combatant, action: ActionFigures, clock: Clock) -> str:
        """Why it can't pay that action's ``pool_cost``, if it can't."""
        return ""

    def pay_points(  # noqa: B027
        self, transaction: Transaction, user: Combatant, action: ActionFigures, points: int, pool: str = ""
    ) -> None:
        """An ability's own cost, where no roll pays it. ``pool`` is one that the GM has named."""

    def plain_figures(self, hp: int | None, armor_class: int | None) -> Document:
        """The side of a stat block that has only these figures."""
        return {"dnd5e": {"hit_points": hp, "armor_class": armor_class}}

    def initiative_bonus(self, own_bonus: int) -> int:
        return own_bonus

    def fixed_initiative(self, combatant: Combatant) -> int | None:
        return None

    def tie_break(self, combatant: Combatant) -> int:
        """The higher goes first."""
        return 0

    def implied_conditions(self, combatant: Combatant) -> tuple[str, ...]:
        """Those that follow from its health."""
        return ()

    def initiative_hindrance(self, combatant: Combatant, clock: Clock) -> int:
        """What its conditions take off an initiative roll."""
        return 0

    def usual_defense(self, state: Encounter, combatant: Combatant) -> tuple[Reason, ...]:
        """What its stat block changes, in words, about the defense that an ordinary attack meets."""
        return ()

    def deepened(self, title: str, effects: tuple[Effect, ...]) -> str:
        """What a condition becomes on one who has those already."""
        return title

    def settle(self, transaction: Transaction, combatant: Combatant) -> None:  # noqa: B027
        """As each step ends, applies what its conditions do that no modifier can say."""

    def trait_outcomes(self, action: ActionFigures, target: Combatant) -> list[OutcomeFigures]:
        """What a weapon's traits do to one of this game whom it hits."""
        return []

    def concentration_save(self, damage: int) -> SaveFigures | None:
        return None

    def area_key(self, attempt: Attempt) -> str:
        """The key of the attacker's roll and of the damage. Each in an area has its own, unless the game shares one."""
        return attempt.key

    @abstractmethod
    def attack(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        """Rolls both sides."""

    def judge(self, transaction: Transaction, attempt: Attempt, roll: int) -> AttackRolled:
        """An attack whose roll the GM has typed."""
        assert attempt.target is not None
        return AttackRolled(
            attempt.key,
            self.system,
            attempt.attacker.id if attempt.attacker else None,
            attempt.target.id,
            struck_by(transaction, attempt, roll),
            attempt.part,
            total=roll,
            against=attempt.defense,
            defense_reasons=attempt.defense_reasons,
        )

    def declared_hit(self, transaction: Transaction, attempt: Attempt) -> AttackRolled:
        """A typed hit with no roll, for which its attacker has yet to pay."""
        raise Refusal(f"{self.title} has no Effort.")

    def dodge(self, transaction: Transaction, attempt: Attempt) -> SaveRolled | None:
        """The target's roll against an attack from another game. None if it has none."""
        return None

    def can_dodge(self, attempt: Attempt) -> bool:
        return False

    def damage_dice(self, dice: Dice, attack: AttackRolled) -> Dice:
        return dice

    def earned_damage(
        self, transaction: Transaction, key: str, damage: Amounts, attack: AttackRolled, *, average: bool = False
    ) -> Amounts:
        """The damage with what the attack roll has earned."""
        return plus(damage, attack.extra_points)

    @abstractmethod
    def save(self, transaction: Transaction, attempt: SaveAttempt) -> SaveRolled:
        """Rolls a save or a check. It takes another game's abilities too, as anyone can join any encounter."""

    @abstractmethod
    def rest(self, transaction: Transaction, target: Combatant, length: RestLength, pool: str) -> None:
        """What a rest restores besides the uses of actions. ``pool``, if the target has it, is filled first."""

    def rest_pools(self, combatant: Combatant, length: RestLength) -> tuple[str, ...]:
        """The pools among which a rest's points are divided."""
        return ()

    def rest_allowances(self, combatant: Combatant) -> dict[str, Health]:
        """What short rests use up, by its name."""
        return {}

    def answer(self, transaction: Transaction, target: Combatant, prompt: Prompt, reasons: tuple[Reason, ...]) -> None:
        """Rolls a waiting check of this game's own. ``reasons`` are those that bear on a save of the body."""
        raise Refusal(f"{self.title} has no such check. Dismiss it.")


def plus(damage: Amounts, points: int) -> Amounts:
    """Further points are of the first type."""
    if not (points and damage):
        return damage
    first = next(iter(damage))
    return damage | {first: max(0, damage[first] + points)}


def ruled_key(rulings: dict[str, int], key: str, shared_key: str) -> str:
    """Where several face one roll, the GM's last word on any of theirs holds for all.

    Each target's own ``key`` is the shared one, a mark and a number.
    """
    if shared_key in ("", key):
        return key
    stem = key[: len(shared_key) + 1]
    return next((each for each in reversed(rulings) if each.rstrip(digits) == stem), key)


def bonus_of(reasons: tuple[Reason, ...]) -> int:
    return sum([reason.amount for reason in reasons]) if reasons else 0


def net_edge(reasons: tuple[Reason, ...]) -> int:
    """Advantages less disadvantages, for games in which they add up."""
    return sum([(reason.kind == "advantage") - (reason.kind == "disadvantage") for reason in reasons])


def struck_by(transaction: Transaction, attempt: Attempt, total: int) -> Literal["hit", "body", "miss"]:
    """A roll that falls a little short of a component strikes the Body, if it would hit that."""
    if attempt.defense is None:
        if attempt.target and not attempt.can_dodge:
            transaction.remind("no_defense", attempt.target)
        return "hit"
    if total >= attempt.defense:
        return "hit"
    is_near = attempt.defense - total <= transaction.state.options.near_miss
    return "body" if attempt.part and is_near and total >= (attempt.body_defense or 0) else "miss"


class D20Roll(Record, frozen=True):
    keys: tuple[str, ...]
    faces: tuple[int, ...]
    natural: int
    total: int


def roll_d20(
    transaction: Transaction,
    key: str,
    purpose: Purpose,
    bonus: int,
    edge: int = 0,
    *,
    from_list: bool,
    typed_as: str = "",
) -> D20Roll:
    """With an ``edge`` above or below 0, the higher or the lower of two.

    A total that the GM has typed stands. It goes by ``key``, unless ``typed_as`` is another.
    """
    keys: tuple[str, ...] = (f"{key}:0",)
    natural = transaction.face(keys[0], purpose, D20, from_list=from_list)
    faces: tuple[int, ...] = (natural,)
    if edge:
        keys += (f"{key}:1",)
        faces += (transaction.face(keys[1], purpose, D20, from_list=from_list),)
        natural = min(faces) if edge < 0 else max(faces)
    typed = transaction.given.totals.get(typed_as or key)
    if typed is not None:
        return D20Roll(keys, (), within(typed, "A roll", -1000, 1000) - bonus, typed)
    return D20Roll(keys, faces, natural, natural + bonus)
