"""What is left of a machine's rules in a variant that lacks some of the components and actions that they name."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from skyline_desktop.statblocks.models.abilities import Cooldown, Effect, Modifier, Outcome, Requirement
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.machine import Component, Machine

T = TypeVar("T")
Conditional = TypeVar("Conditional", Action, Cooldown, Modifier, Outcome)


def without_absent(form: Machine, base: Machine) -> Machine:
    """``form`` with no word of what ``base`` has and it lacks, and without the rules that could then never apply."""
    parts = _ids(base.components) - _ids(form.components)
    every_action = _ids((*base.actions, *form.actions))
    while True:
        absent = _Absent(parts, every_action - _ids(form.actions))
        if not (absent.parts or absent.actions):
            return form
        actions = _kept(absent.action, form.actions)
        is_settled = len(actions) == len(form.actions)
        form = form.model_copy(update={"actions": actions, "components": _kept(absent.component, form.components)})
        # An action that has just gone may be named by another.
        if is_settled:
            return form


def _ids(items: Iterable[Component | Action]) -> set[str]:
    return {item.id for item in items if item.id}


def _kept(trim: Callable[[T], T | None], items: Iterable[T]) -> tuple[T, ...]:
    return tuple(trimmed for item in items if (trimmed := trim(item)) is not None)


def _less(ids: tuple[str, ...], absent: set[str]) -> tuple[str, ...]:
    return tuple(each for each in ids if each not in absent)


def _all_among(ids: tuple[str, ...], absent: set[str]) -> bool:
    return bool(ids) and absent.issuperset(ids)


def _changed(piece: Conditional, **fields: object) -> Conditional:
    """Only the fields that differ are set, as exporters ask which ones an author stated."""
    return piece.model_copy(update={name: value for name, value in fields.items() if getattr(piece, name) != value})


class _Absent:
    """Each method gives its piece as it holds without these ids, or None if nothing of it holds."""

    def __init__(self, parts: set[str], actions: set[str]) -> None:
        self.parts, self.actions = parts, actions

    def component(self, component: Component) -> Component:
        changes: dict[str, object] = {}
        if (cover := component.cover) and self.parts.intersection(cover.parts):
            left = _less(cover.parts, self.parts)
            changes["cover"] = cover.model_copy(update={"parts": left}) if left else None
        if component.weapon and component.weapon.action in self.actions:
            changes["weapon"] = None
        return component.model_copy(update=changes)

    def action(self, written: Action) -> Action | None:
        action = self._if_possible(written)
        if action is None or _all_among(action.needs, self.parts):
            return None
        if action.needs_mode == "all" and self.parts.intersection(action.needs):
            return None
        steps = [step.model_copy(update={"actions": _less(step.actions, self.actions)}) for step in action.sequence]
        if any(step.actions for step in action.sequence) and not any(step.actions for step in steps):
            return None
        zone = action.zone
        action = _changed(
            action,
            needs=_less(action.needs, self.parts),
            sequence=tuple(step for step in steps if step.actions),
            modifiers=_kept(self._modifier, action.modifiers),
            outcomes=_kept(self._outcome, action.outcomes),
            zone=zone and zone.model_copy(update={"outcomes": _kept(self._outcome, zone.outcomes)}),
            cooldown=action.cooldown and self._if_possible(action.cooldown),
        )
        is_hollow = (written.modifiers or written.outcomes) and not (action.modifiers or action.outcomes)
        if is_hollow and not (action.dnd5e or action.cypher or action.sequence or action.move or action.zone):
            return None
        return self._triggered(action)

    def _triggered(self, action: Action) -> Action | None:
        trigger = action.trigger
        if trigger is None:
            return action
        if not (_all_among(trigger.parts, self.parts) or _all_among(trigger.actions, self.actions)):
            left = {"parts": _less(trigger.parts, self.parts), "actions": _less(trigger.actions, self.actions)}
            return _changed(action, trigger=trigger.model_copy(update=left))
        # A trait's modifiers hold whether or not its trigger ever comes, unless they are for the attack that it awaits.
        if action.kind == "trait" and action.modifiers and trigger.kind != "attacked":
            return _changed(action, trigger=None, outcomes=())
        return None

    def _modifier(self, written: Modifier) -> Modifier | None:
        modifier = self._if_possible(written)
        if modifier is None or _all_among(modifier.parts, self.parts):
            return None
        if _all_among(modifier.per_part + modifier.per_lost_part, self.parts):
            return None
        return _changed(
            modifier,
            parts=_less(modifier.parts, self.parts),
            per_part=_less(modifier.per_part, self.parts),
            per_lost_part=_less(modifier.per_lost_part, self.parts),
        )

    def _outcome(self, written: Outcome) -> Outcome | None:
        outcome = self._if_possible(written)
        if outcome is None or outcome.part in self.parts:
            return None
        action = None if outcome.action in self.actions else outcome.action
        return _changed(outcome, action=action, effect=outcome.effect and self._effect(outcome.effect))

    def _effect(self, effect: Effect) -> Effect:
        left = {"needs": _less(effect.needs, self.parts), "modifiers": _kept(self._modifier, effect.modifiers)}
        return effect.model_copy(update=left)

    def _if_possible(self, piece: Conditional) -> Conditional | None:
        """Without the requirements that are now always met. None if one can never be."""
        open_ones = []
        for need in piece.only_if:
            is_so = self._settled(need)
            if is_so is None:
                open_ones.append(need.model_copy(update={"parts": _less(need.parts, self.parts)}))
            elif is_so == need.unless:
                return None
        return _changed(piece, only_if=tuple(open_ones))

    def _settled(self, need: Requirement) -> bool | None:
        """A part that is absent counts as lost, and is never standing or damaged. None if the fight must tell."""
        if need.kind == "part_lost" and self.parts.intersection(need.parts):
            return True
        if need.kind in ("part_standing", "part_damaged") and _all_among(need.parts, self.parts):
            return False
        return None
