"""The ability in the making: what the sentences that were read so far have stated."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from skyline_desktop import limits
from skyline_desktop.formats.prose.names import Names
from skyline_desktop.formats.prose.results import Result, Save, own_save, result_fields
from skyline_desktop.formats.prose.source import Source, Span
from skyline_desktop.formats.prose.subjects import Subjects
from skyline_desktop.formats.pruning import pruned
from skyline_desktop.statblocks.ability_terms import AURAS
from skyline_desktop.statblocks.vocabulary import Document, System


@dataclass
class Ability:
    source: Source
    names: Names
    subjects: Subjects
    title: str
    kind: str
    system: System
    is_attack: bool
    has_figures: bool
    """The action has figures apart from the text, which the text adds to."""
    has_damage: bool
    fields: Document = field(default_factory=dict)
    """The action's own, other than its outcomes."""
    figures: Document = field(default_factory=dict)
    """Those of its game."""
    results: list[Result] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    label: str = "hit"
    """The last heading, such as "Success:", which holds until the next."""
    label_only_if: list[Document] = field(default_factory=list)
    option: list[Document] = field(default_factory=list)
    """The tick for the item of a list that is being read, such as "Second Roar: …"."""
    last_only_if: list[Document] = field(default_factory=list)
    """What "otherwise" turns around."""
    is_aimed: bool = False
    """It has a range, or lands elsewhere, so "everyone within 20 feet" is around a point and not its user."""
    strikes_all: bool = False
    has_second_attack: bool = False
    """An action has one attack roll. What follows another is left in words, and not added to the first."""
    moves_first: bool = False
    spares_allies: bool = False
    included: list[Span] = field(default_factory=list)
    """Damage that the text says another action includes."""
    odd_types: list[Span] = field(default_factory=list)

    @cached_property
    def explained(self) -> set[str]:
        """The states of which the text says "while burning, …"."""
        return set(re.findall(r"\bwhile (?:in its )?([\w ]{1,40}?)(?: state)?,", self.source.plain))

    @property
    def is_full(self) -> bool:
        return self.has_second_attack or max(len(self.results), len(self.saves)) >= limits.ABILITY_ROWS

    @property
    def effects(self) -> list[Result]:
        return [result for result in self.results if result.name == "effect"]

    @property
    def aura(self) -> Document:
        """Its trigger, if that is another creature's turn nearby. Otherwise empty."""
        trigger: Document = self.fields.get("trigger", {})
        return trigger if trigger.get("kind") in AURAS else {}

    def extend(self, name: str, rows: list[Document]) -> None:
        known = self.fields.setdefault(name, [])
        known += [row for row in rows if row not in known][: limits.ABILITY_ROWS - len(known)]

    def finished(self) -> Document:
        """The fields of an action, without those that say nothing."""
        is_trait = self.kind == "trait"
        own = own_save(self.results, self.saves, self.is_attack, is_trait) if self.system != "ep2" else None
        self._keep_bare_saves(own)
        for result in self.effects:
            result.effect.setdefault("title", self.title.lower()[: limits.LINE_CHARACTERS] or "affected")
        # A trait with no save or area of its own deals damage only through its outcomes.
        deals = self.system != "ep2" and (not is_trait or own is not None or self.is_attack or "area" in self.fields)
        stated = result_fields(self.results, own, self.system, has_own_damage=deals and not self.has_damage)
        fields, figures = self.fields | {"outcomes": stated["outcomes"]}, self.figures | stated["figures"]
        if not self._does_something():
            # The reach of a light or a voice is no area of effect.
            is_waiting = self.kind == "reaction" or self.source.plain.endswith(":")
            return {name: fields[name] for name in ("trigger", "only_if") if is_waiting and fields.get(name)}
        if self.system == "cypher" and own and not self.has_figures and not any(each.rolls for each in self.results):
            # Otherwise it would inflict the block's usual damage.
            figures["damage"] = 0
        if "area" in fields and self.spares_allies:
            fields["area"]["spares_allies"] = True
        if self.system == "5e" and self.strikes_all and "area" not in fields and "save" in figures:
            figures["area"] = True
        if "rounds" not in fields.get("cooldown", {"rounds": 1}):
            del fields["cooldown"]
        if "zone" in fields and "area" not in fields and "area" not in fields["zone"]:
            del fields["zone"]
        fields["dnd5e" if self.system == "5e" else self.system] = figures
        done: Document = pruned(fields, blanks=(None, [], {}), kept=("escape",))
        return done

    def _does_something(self) -> bool:
        deeds = any(self.fields.get(name) for name in ("sequence", "modifiers", "zone", "move", "cooldown", "volley"))
        resists = self.fields.get("trigger", {}).get("kind") == "fails_save"
        return bool(deeds or resists or self.results or self.saves or self.is_attack or self.has_figures)

    def _keep_bare_saves(self, own: Save | None) -> None:
        """A save whose result the vocabulary can't say is still rolled, and a failure shows the words."""
        for save in self.saves:
            if save is not own and not any(result.save is save for result in self.results):
                words = self.source.words(save.span)
                self.results.append(
                    Result(
                        "text", words, save.span, save, to="self" if save.is_users else "target", only_if=save.only_if
                    )
                )
        del self.results[limits.ABILITY_ROWS :]
