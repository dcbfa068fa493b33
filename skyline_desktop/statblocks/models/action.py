"""Traits and actions, as machines and creatures share them."""

from typing import Annotated, Literal

from pydantic import Field

from skyline_desktop.statblocks.models.cypher import CypherAction
from skyline_desktop.statblocks.models.dnd5e import Dnd5eAction
from skyline_desktop.statblocks.models.fields import Id, Line, Model, Positive, Prose, about, some

ActionKind = Literal["trait", "action", "bonus_action", "reaction", "legendary"]


class Action(Model):
    """A trait, or something that it can do."""

    id: Annotated[Id | None, about("Id", "What variants know it by.")] = None
    title: Annotated[Line | None, about("Title", "Its name.")] = None
    kind: Annotated[ActionKind, about("Kind", "Where the stat block lists it.")] = "action"
    description: Annotated[Prose | None, about("Description", "What happens, in words that suit any system.")] = None
    needs: Annotated[tuple[Id, ...], some("Needs", "Ids of the components that it depends on.")] = ()
    needs_mode: Annotated[Literal["all", "any"], about("Needs all or any", "Whether one of those is enough.")] = "all"
    recharge: Annotated[
        Annotated[int, Field(strict=True, ge=2, le=6)] | None,
        about("Recharge", "Once used, it returns on a d6 roll of this or more."),
    ] = None
    uses: Annotated[Positive | None, about("Uses", "How often it can be used.")] = None
    uses_per: Annotated[
        Literal["day", "encounter", "short_rest", "long_rest"], about("Uses per", "When the uses return.")
    ] = "day"
    cost: Annotated[Positive, about("Legendary cost", "How many legendary actions it takes.")] = 1
    dnd5e: Annotated[Dnd5eAction | None, about("5E", "Its 5E figures.")] = None
    cypher: Annotated[CypherAction | None, about("Cypher", "Its Cypher figures.")] = None

    @property
    def name(self) -> str:
        return " ".join((self.title or "").split()) or self.id or "Untitled action"
