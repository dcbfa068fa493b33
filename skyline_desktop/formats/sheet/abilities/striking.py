"""Whom an action strikes, what they roll, and what befalls them."""

import re
from itertools import pairwise, permutations

from skyline_desktop.formats.sheet.abilities.circumstances import (
    is_adjective,
    provided,
    visitor,
)
from skyline_desktop.formats.sheet.abilities.effects import Result
from skyline_desktop.formats.sheet.abilities.grammar import Person, literal, number, several, times, with_article, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Strike, starts_at_user
from skyline_desktop.formats.sheet.abilities.outcomes import (
    befalls,
    grouped,
    is_plain,
    outcome_for_each,
    outcome_sentences,
    result_of,
    unless_saved,
)
from skyline_desktop.formats.sheet.abilities.places import caught, zone_catches
from skyline_desktop.statblocks.models.abilities import Outcome, Requirement
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.vocabulary import capitalized

_CAUSED_BY = {
    **dict.fromkeys(("damaged", "part_destroyed", "part_torn", "part_lost"), "the attacker"),
    **dict.fromkeys(("attacked", "is_hit", "is_missed"), "the attacker"),
    **dict.fromkeys(("hits", "misses"), "the target"),
}


def _describes_target(need: Requirement) -> bool:
    if need.unless:
        return False
    if need.kind == "target_effect":
        return is_adjective(need.effect or "") and " " not in (need.effect or "")
    return need.kind == "target_size_at_most"


def _is_other_grip(usual: Outcome, other: Outcome) -> bool:
    """As for a versatile weapon: the two are damage alone, the one unless a circumstance and the other if it."""
    if len(usual.only_if) != 1 or not usual.only_if[0].unless or not (usual.damage and other.damage):
        return False
    bare = not any(each.save or each.effect or each.part or each.to == "self" for each in (usual, other))
    return bare and other.only_if == (usual.only_if[0].model_copy(update={"unless": False}),)


class Striking:
    def __init__(self, action: Action, idiom: Idiom, strike: Strike) -> None:
        self._action, self._idiom = action, idiom
        self._count = (action.dnd5e and action.dnd5e.targets) or 0
        self.everyone = bool(action.area or (action.dnd5e and action.dnd5e.area))
        self.held = action.zone if action.zone and action.zone.holds_action else None
        """The zone that strikes in its place."""
        self.cause = _CAUSED_BY.get(action.trigger.kind, "") if action.trigger else ""
        """Who set off its trigger, and is its target."""
        if action.aura:
            self.cause = f"that {visitor(action.aura, idiom)}"
        self.victim = idiom.target._replace(name=self.cause or "the target")
        self.rolled = bool(strike.attack or strike.roll)
        self.idle_damage = ""
        """Dice on a trait that strikes no one, which are there for its words to refer to."""
        if action.kind == "trait" and not (self.rolled or self.everyone or action.aura):
            self.idle_damage, strike = strike.damage, strike._replace(damage="")
        self.strike = strike._replace(within="") if starts_at_user(action) else strike
        harms = self.rolled or bool(strike.damage)
        described = any(map(_describes_target, action.only_if))
        self._aimed = bool(harms or self.everyone or self._count or strike.within or self.cause or described)
        self.befalls_anyone = harms or any(map(self.reaches_target, action.outcomes))
        self.picked = [
            each for each in action.only_if if self.befalls_anyone and not self.cause and _describes_target(each)
        ]
        """Requirements that are said as adjectives, as in "one prone target"."""

    def reaches_target(self, outcome: Outcome) -> bool:
        return self._aimed and outcome.on != "use" and outcome.to == "target"

    def sentences(self) -> list[str]:
        idiom, strike, victim = self._idiom, self.strike, self.victim
        if not self.befalls_anyone:
            aims = strike.within and not (self._action.zone or self.cause)
            return [idiom.user.does(f"targets {self._subject().name.removeprefix('each of ')}")] if aims else []
        struck = [
            self._without_same_save(each)
            for each in self._action.outcomes
            if each.on == "hit" and (self.rolled or each.to == "target")
        ]
        plain = [each for each in struck if is_plain(each) and each.to == "target"]
        others = [each for each in struck if each not in plain]
        added = [amount for each in plain if not each.part for amount in each.damage]
        damage = " plus ".join(filter(None, (self._either_damage(others), strike.damage, idiom.damage(added))))
        rests = (each if each.part else each.model_copy(update={"damage": ()}) for each in plain)
        riders = result_of(rests, idiom, victim, strike.roll)
        whole = Result((Clause(f"takes {damage}"),) if damage else ()).plus(riders)
        groups = grouped(others)
        if strike.attack:
            sentences = [self._attack_line(), *self._hit(damage, riders, whole, groups)]
        elif strike.roll:
            sentences = unless_saved(whole, strike.roll, idiom, self._subject())
        else:
            sentences = befalls(whole, self._subject())
        for before, group in pairwise(([], *groups)):
            save, earlier = group[0].save, others[: others.index(group[0])]
            if save and group[0].to == "target" and any(each.save == save and not each.only_if for each in earlier):
                failed = [each.model_copy(update={"save": None}) for each in group]
                sentences += outcome_sentences(failed, idiom, victim, when=idiom.failure, extra=True)
            elif before and group[0].only_if and (before[0].only_if, before[0].to) == (group[0].only_if, group[0].to):
                same = [each.model_copy(update={"only_if": ()}) for each in group]
                who = idiom.user if group[0].to == "self" else victim
                sentences += outcome_sentences(same, idiom, who, when="in that case", extra=bool(damage), also=True)
            else:
                sentences += self._further(group, said=bool(sentences), extra=bool(damage))
        for group in grouped(each for each in self._action.outcomes if each.on == "miss" and self.rolled):
            when = "on a miss" if strike.attack else idiom.success
            sentences += outcome_sentences(group, idiom, idiom.user if group[0].to == "self" else victim, when=when)
        return [*sentences, *self._immunity(), *self._volley()]

    def _immunity(self) -> list[str]:
        aura, idiom = self._action.aura, self._idiom
        if not (aura and aura.immune_on_success and (self.rolled or any(each.save for each in self._action.outcomes))):
            return []
        when = "on a miss" if self.strike.attack else idiom.success
        return [
            f"{when}, {self.victim.does(f'is immune to {idiom.user.their} {literal(self._action.name)} for 24 hours')}"
        ]

    def _without_same_save(self, outcome: Outcome) -> Outcome:
        """One roll decides both."""
        rules = self._action.dnd5e
        same = self.strike.roll and rules and outcome.save and outcome.save == rules.save
        return outcome.model_copy(update={"save": None}) if same else outcome

    def _either_damage(self, others: list[Outcome]) -> str:
        """Such as "4 (1d8) damage, or 5 (1d10) damage if used with two hands". It takes both from ``others``."""
        idiom = self._idiom
        for usual, other in permutations(others, 2):
            if _is_other_grip(usual, other):
                others.remove(usual)
                others.remove(other)
                limit = provided(other.only_if, idiom, idiom.user)
                plus = "," if self.strike.damage else ""
                return f"{idiom.damage(usual.damage)}, or {idiom.damage(other.damage)} {limit}{plus}"
        return ""

    def _kind(self) -> str:
        """What the target must be, such as "prone" in "one prone target"."""
        idiom, kinds = self._idiom, []
        for each in self.picked:
            size = each.size.capitalize() if idiom.system == "5e" else each.size
            kinds.append(
                idiom.state(each.effect) if each.kind == "target_effect" and each.effect else f"{size} or smaller"
            )
        return ", ".join(kinds)

    def _subject(self) -> Person:
        """Whoever is struck, as the first sentence calls them."""
        action, idiom, within = self._action, self._idiom, self.strike.within
        noun = words(self._kind(), idiom.creature)
        if self.held:
            name = zone_catches(self.held, action, idiom)
        elif self.everyone:
            name = caught(action, idiom, within, self._kind())
        elif self._count > 1:
            name = words(f"each of up to {several(self._count, noun)}", within)
        elif self.cause:
            name = self.cause
        elif action.trigger and re.search(r"\b(?:creature|character|enemy|foe)\b", action.trigger.text or ""):
            name = f"that {idiom.creature}"
        elif action.kind == "trait" and not action.trigger:
            name = with_article(words(noun, within)) if within or self.picked else "the target"
        else:
            name = words("one", noun, within)
        return idiom.target._replace(name=name)

    def _attack_line(self) -> str:
        idiom, opening = self._idiom, self.strike.attack
        if self.strike.holds_damage:
            area = self.everyone and f". It strikes {caught(self._action, idiom, '')}"
            return opening + (area or "")
        if self.everyone:
            aim = caught(self._action, idiom, "", self._kind())
        else:
            aim = words(self._count > 1 and "up to", several(self._count or 1, words(self._kind(), "target")))
        return f"{opening} {aim}" if opening.endswith(":") else f"{opening}, {aim}"

    def _hit(self, damage: str, riders: Result, whole: Result, others: list[list[Outcome]]) -> list[str]:
        """The "Hit:" sentence and what explains it. It takes from ``others`` a save that can run on from the damage."""
        idiom, roll, victim = self._idiom, self.strike.roll, self.victim
        if roll and roll.half:
            damage, sentences = "", unless_saved(whole, roll, idiom, victim)
        elif roll:
            sentences = unless_saved(riders, roll, idiom, victim)
        elif not riders.clauses and others and not others[0][0].only_if and others[0][0].to == "target":
            sentences = outcome_sentences(others.pop(0), idiom, victim)
        else:
            sentences = befalls(riders, victim)
        first, *rest = sentences or [""]
        if self.strike.holds_damage:
            first = ", and ".join(filter(None, (damage and victim.does(f"takes an extra {damage}"), first)))
            return [first and f"on a hit, {first}", *rest]
        if damage:
            return [f"Hit: {damage}, and {first}" if first else f"Hit: {damage}", *rest]
        return [first and f"Hit: {capitalized(first)}", *rest]

    def _further(self, group: list[Outcome], *, said: bool, extra: bool) -> list[str]:
        """Outcomes of a hit that have a save or a requirement of their own, or befall the user."""
        idiom, strike, victim = self._idiom, self.strike, self.victim
        outcome = group[0]
        if outcome.to == "self":
            when = "on a hit" if strike.attack else f"if {'a' if self.everyone else 'the'} target fails"
            return outcome_sentences(group, idiom, idiom.user, when=when)
        if not said and outcome.only_if and self.cause:
            return outcome_sentences(group, idiom, victim)
        if not said:
            return outcome_for_each(group, idiom, self._subject().name)
        several_struck = self.everyone or self._count > 1
        if strike.roll and not strike.attack and outcome.only_if:
            return outcome_sentences(group, idiom, victim, when=idiom.failure, extra=extra)
        if strike.roll and not strike.attack:
            victim = victim._replace(name=f"a {idiom.creature} {idiom.that} fails")
        elif several_struck and not strike.attack and not outcome.only_if:
            victim = victim._replace(name=f"each such {idiom.creature}")
        return outcome_sentences(group, idiom, victim, extra=extra, also=True)

    def _volley(self) -> list[str]:
        volley, idiom = self._action.volley, self._idiom
        if not volley or volley.shots == 1:
            return []
        most = volley.most_per_target
        if self.everyone:
            limit = most and f", and no {idiom.creature} can be caught in more than {number(most)}"
            return [idiom.user.does(f"strikes {number(volley.shots)} such areas{limit or ''}")]
        if volley.one_target:
            limit = f"all against one {idiom.creature}" if volley.shots > 2 else f"both against one {idiom.creature}"
        elif most == 1:
            limit = f"each against a different {idiom.creature}"
        elif most:
            limit = f"no more than {times(most)} against any one {idiom.creature}"
        else:
            limit = "against the same target or different ones"
        return [idiom.user.does(f"makes this attack {times(volley.shots)}, {limit}")]
