"""What an ability's wording says will happen, and how that is put as an action's fields."""

from dataclasses import dataclass, field

from skyline_desktop import limits
from skyline_desktop.formats.prose.source import Span
from skyline_desktop.statblocks.vocabulary import Document, System

_CYPHER_DEFENSES = {"str": "Might", "con": "Might", "dex": "Speed"}


@dataclass(eq=False)
class Save:
    ability: str
    dc: int | None
    span: Span
    only_if: list[Document] = field(default_factory=list)
    half: bool = False
    is_users: bool = False
    """The user rolls it, and no target."""

    def fields(self, half: bool = False) -> Document:
        return {"ability": self.ability} | ({"dc": self.dc} if self.dc else {}) | ({"half": True} if half else {})


@dataclass(eq=False)
class Result:
    """One field of an outcome, and what it hangs on."""

    name: str
    value: Document | list[Document] | int | str
    span: Span
    save: Save | None = None
    on: str = "hit"
    to: str = "target"
    only_if: list[Document] = field(default_factory=list)
    part: str | None = None

    @property
    def effect(self) -> Document:
        """Empty unless it is one."""
        return self.value if self.name == "effect" and isinstance(self.value, dict) else {}

    @property
    def rolls(self) -> list[Document]:
        """Empty unless it is damage."""
        return self.value if isinstance(self.value, list) else []


def result_fields(results: list[Result], own: Save | None, system: System, *, has_own_damage: bool) -> Document:
    """The action's own save and damage, as its game's figures, and its ``outcomes``."""
    figures: Document = {}
    if own:
        figures["save"] = own.fields(own.half)
    outcomes: list[Document] = []
    groups: list[tuple[object, ...]] = []
    for result in results:
        is_plain = result.save is own and (result.on, result.to, result.only_if) == ("hit", "target", [])
        if result.rolls and is_plain and has_own_damage:
            figures["damage"] = (figures.get("damage", []) + result.rolls)[: limits.DAMAGE_ROLLS]
            continue
        group = (result.save, result.on, result.to, result.only_if, result.part)
        if not groups or groups[-1] != group or (result.name in outcomes[-1] and not result.rolls):
            groups.append(group)
            outcomes.append(_outcome(result, own))
        if result.rolls:
            outcomes[-1]["damage"] = (outcomes[-1].get("damage", []) + result.rolls)[: limits.ABILITY_ROWS]
        else:
            outcomes[-1][result.name] = result.value
    return {"figures": _in_cypher(figures) if system == "cypher" else figures, "outcomes": outcomes}


def own_save(results: list[Result], saves: list[Save], is_attack: bool, is_trait: bool) -> Save | None:
    """The first save is the action's own if nothing befalls the target whatever it rolls."""
    if (
        is_attack
        or not saves
        or saves[0].is_users
        or any(result.save is not saves[0] for result in results if result.to == "target")
    ):
        return None
    return None if saves[0].only_if and is_trait else saves[0]


def _outcome(result: Result, own: Save | None) -> Document:
    outcome: Document = {}
    if result.on != "hit":
        outcome["on"] = result.on
    if result.to == "self" and result.on != "use":
        outcome["to"] = "self"
    if result.only_if:
        outcome["only_if"] = result.only_if[: limits.ABILITY_ROWS]
    if result.save and result.save is not own:
        outcome["save"] = result.save.fields(result.save.half)
    if result.part:
        outcome["part"] = result.part
    return outcome


def in_zone(results: list[Result]) -> list[Document]:
    outcomes: list[Document] = result_fields(results, None, "5e", has_own_damage=False)["outcomes"]
    return outcomes


def _in_cypher(figures: Document) -> Document:
    stated: Document = {}
    if save := figures.get("save"):
        stated["defense"] = _CYPHER_DEFENSES.get(save["ability"], "Intellect")
    if rolls := figures.get("damage"):
        stated["damage"] = sum(roll.get("cypher", 0) for roll in rolls)
        stated["damage_type"] = rolls[0].get("type")
    return stated
