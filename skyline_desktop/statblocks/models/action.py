"""Traits and actions, as machines and creatures share them."""

from typing import Annotated, Literal

from pydantic import Field

from skyline_desktop.statblocks.ability_terms import AURAS, ActionKind, Delay, UsesPer
from skyline_desktop.statblocks.models.abilities import (
    Area,
    Cooldown,
    Modifier,
    Move,
    Outcomes,
    Requirements,
    SequenceStep,
    Trigger,
    Volley,
    Zone,
    rows,
)
from skyline_desktop.statblocks.models.cypher import CypherAction, Pool
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction
from skyline_desktop.statblocks.models.fields import Id, Line, Model, PartId, Positive, Prose, about, some
from skyline_desktop.statblocks.vocabulary import single_spaced


class Action(Model):
    """A trait, or something that it can do."""

    id: Annotated[Id | None, about("Id", "What variants know it by.")] = None
    title: Annotated[Line | None, about("Title", "Its name.")] = None
    kind: Annotated[ActionKind, about("Kind", "Where the stat block lists it.")] = "action"
    description: Annotated[
        Prose | None, about("In words", "Flavor, or rules as a book would word them, for any game.")
    ] = None
    needs: Annotated[tuple[PartId, ...], some("Needs", "Ids of the components that it depends on.")] = ()
    needs_mode: Annotated[Literal["all", "any"], about("Needs all or any", "Whether one of those is enough.")] = "all"
    recharge: Annotated[
        Annotated[int, Field(strict=True, ge=2, le=6, json_schema_extra={"x-figure": "recharge"})] | None,
        about("Recharge", "Once used, it returns on a d6 roll of this or more."),
    ] = None
    uses: Annotated[Positive | None, about("Uses", "How often it can be used.")] = None
    uses_per: Annotated[UsesPer, about("Uses per", "When the uses return.")] = "day"
    cost: Annotated[Positive, about("Legendary cost", "How many legendary actions it takes.")] = 1
    pool_cost: Annotated[Positive | None, about("Pool cost", "The points that a Cypher character pays to use it.")] = (
        None
    )
    paid_from: Annotated[Pool, about("Paid from", "The Pool that pays that cost, and for Effort on it.")] = "might"
    cooldown: Annotated[Cooldown | None, about("Cooldown", "A wait between uses.")] = None
    trigger: Annotated[Trigger | None, about("Trigger", "When it happens.")] = None
    only_if: Requirements = ()
    move: Annotated[Move | None, about("Move", "How its user moves as part of it.")] = None
    area: Annotated[Area | None, about("Area", "It strikes everyone there.")] = None
    volley: Annotated[Volley | None, about("Volley", "It has several shots, blows or bursts.")] = None
    delay: Annotated[
        Delay | None, about("Lands later", "It lands on its user's next turn, unless a part that it needs is lost.")
    ] = None
    sequence: Annotated[tuple[SequenceStep, ...], rows("Multiattack", "The actions that it is made of.")] = ()
    modifiers: Annotated[
        tuple[Modifier, ...], rows("Modifiers", "A trait's always hold. Any other's hold for its own rolls.")
    ] = ()
    outcomes: Outcomes = ()
    zone: Annotated[Zone | None, about("Zone", "What stays in its area afterwards.")] = None
    dnd5e: Annotated[Dnd5eAction | None, about("5E", "Its 5E figures.")] = None
    cypher: Annotated[CypherAction | None, about("Cypher", "Its Cypher figures.")] = None

    @property
    def aura(self) -> Trigger | None:
        """Its trigger, if that is another creature's turn nearby."""
        return self.trigger if self.trigger and self.trigger.kind in AURAS else None

    @property
    def name(self) -> str:
        return single_spaced(self.title or "") or self.id or "Untitled action"
