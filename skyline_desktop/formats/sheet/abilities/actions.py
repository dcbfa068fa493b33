"""All the rules of a trait, an action or a weapon, as sentences."""

from skyline_desktop.formats.sheet.abilities.circumstances import all_of, being, is_adjective, moment, provided
from skyline_desktop.formats.sheet.abilities.effects import Result
from skyline_desktop.formats.sheet.abilities.grammar import Person, number, series, several, times, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Strike
from skyline_desktop.formats.sheet.abilities.modifiers import compound, modifier_clauses
from skyline_desktop.formats.sheet.abilities.outcomes import (
    befalls,
    is_plain,
    outcome_result,
    outcome_sentences,
    unless_saved,
)
from skyline_desktop.formats.sheet.abilities.places import caught, move_clause, place, zone_catches, zone_sentences
from skyline_desktop.formats.sheet.abilities.sequences import sequence_sentence
from skyline_desktop.statblocks.models.abilities import Outcome, Requirement
from skyline_desktop.statblocks.models.action import Action

_CAUSED_BY = {
    **dict.fromkeys(("damaged", "part_destroyed", "part_torn", "part_lost"), "the attacker"),
    **dict.fromkeys(("attacked", "is_hit", "is_missed"), "the attacker"),
    **dict.fromkeys(("hits", "misses"), "the target"),
}


class ActionRules:
    """Sentences have no capital or full stop yet, so that a trigger can open the first."""

    def __init__(self, action: Action, idiom: Idiom, strike: Strike | None = None) -> None:
        action = idiom.as_played(action)
        self._action, self._idiom = action, idiom
        self._strike = strike or idiom.strike(action)
        self._count = (action.dnd5e and action.dnd5e.targets) or 0
        self._everyone = bool(action.area or (action.dnd5e and action.dnd5e.area))
        self._held = action.zone if action.zone and action.zone.holds_action else None
        self._passive = action.kind == "trait" and not action.trigger
        self._outcomes = action.outcomes
        self._cause = _CAUSED_BY.get(action.trigger.kind, "") if action.trigger else ""
        rolls = self._strike.attack or self._strike.roll or self._strike.damage
        self._aimed = bool(rolls or self._everyone or self._count or self._strike.within or self._cause)
        self._picked = [each for each in action.only_if if self._strike.attack and self._describes_target(each)]

    @property
    def opens_with_attack(self) -> bool:
        return bool(self._strike.attack) and not (self._action.trigger or self._held)

    def sentences(self) -> list[str]:
        action, idiom = self._action, self._idiom
        before = self._before()
        sentences = [*self._strike_sentences(), *self._volley()]
        sentences = sentences + before if self.opens_with_attack else before + sentences
        sentences += self._modifiers()
        sentences += self._to_itself(after=bool(sentences))
        if action.zone and not self._held:
            said = self._strikes_area and not action.zone.area
            sentences += zone_sentences(action, idiom, "the area" if said else self._place())
        if action.move and action.move.when == "after":
            sentences.append(idiom.user.does(words(sentences and "then", move_clause(action.move, idiom))))
        sentences = list(filter(None, sentences))
        said = bool(sentences) and self._opens_with_requirements
        return [*self._opened(sentences), *([] if said else self._only_if()), *self._cooldown()]

    @property
    def _opens_with_requirements(self) -> bool:
        trigger = self._action.trigger
        return trigger.kind != "fails_save" if trigger else self._passive and not self.opens_with_attack

    @property
    def _strikes_area(self) -> bool:
        strike = self._strike
        return bool(strike.attack or strike.roll or strike.damage or any(map(self._hits_target, self._outcomes)))

    def _hits_target(self, outcome: Outcome) -> bool:
        return self._aimed and outcome.on != "use" and outcome.to == "target"

    def _describes_target(self, need: Requirement) -> bool:
        """It can be said in the attack line, as in "one prone target"."""
        if need.unless or self._everyone:
            return False
        return need.kind == "target_size_at_most" or (need.kind == "target_effect" and is_adjective(need.effect or ""))

    def _place(self) -> str:
        """Of its zone."""
        zone = self._action.zone
        return place((zone and zone.area) or self._action.area, self._idiom, self._strike.within)

    def _before(self) -> list[str]:
        action, idiom, user = self._action, self._idiom, self._idiom.user
        sentences = []
        if action.move and action.move.when == "before" and self.opens_with_attack:
            sentences.append(f"before the attack, {user.does(move_clause(action.move, idiom))}")
        elif action.move and action.move.when != "after":
            sentences.append(user.does(move_clause(action.move, idiom)))
        if action.delay:
            needs = idiom.parts(idiom.needed(action), "and" if action.needs_mode == "any" else "or")
            lands = f"strikes at the {action.delay.removeprefix('next_turn_')} of its next turn"
            aim = "marks the area" if self._everyone else "takes aim"
            sentences.append(user.does(aim, lands) + (needs and f", unless it has lost its {needs}"))
        if action.sequence:
            sentences += (sequence_sentence(action.sequence, idiom), idiom.each_attack(action))
        if self._held:
            sentences += zone_sentences(action, idiom, self._place())
        if self._strike.attack and not self.opens_with_attack:
            victims = zone_catches(self._held, self._action, idiom) if self._held else self._cause
            sentences.append(user.does(words("makes the following attack", victims and f"against {victims}")))
        return sentences

    def _subject(self) -> Person:
        """Whoever is struck, as the first sentence calls them."""
        action, idiom, within = self._action, self._idiom, self._strike.within
        if self._held:
            name = zone_catches(self._held, action, idiom)
        elif self._everyone:
            name = caught(action, idiom, within)
        elif self._count > 1:
            name = words(f"each of up to {several(self._count, idiom.creature)}", within)
        elif self._cause:
            name = self._cause
        elif self._passive:
            name = words("a", idiom.creature, within) if within else "the target"
        else:
            name = words("one", idiom.creature, within)
        return idiom.target._replace(name=name)

    def _victim(self) -> Person:
        """Whoever is struck, as later sentences call them."""
        if self._strike.attack or not (self._everyone or self._held or self._count > 1):
            return self._idiom.target._replace(name=self._cause or "the target")
        return self._idiom.target._replace(name=f"the {self._idiom.creature}")

    def _strike_sentences(self) -> list[str]:
        if not self._aimed:
            return []
        idiom, strike, victim = self._idiom, self._strike, self._victim()
        rolled = bool(strike.attack or strike.roll)
        struck = [each for each in self._outcomes if each.on == "hit" and (rolled or each.to == "target")]
        plain = [each for each in struck if is_plain(each) and each.to == "target"]
        others = [each for each in struck if not any(each is other for other in plain)]
        added = [amount for each in plain if not each.part for amount in each.damage]
        damage = " plus ".join(filter(None, (strike.damage, idiom.damage(added))))
        riders = Result()
        for each in plain:
            rest = each if each.part else each.model_copy(update={"damage": ()})
            riders = riders.plus(outcome_result(rest, idiom, victim, strike.roll))
        whole = Result((Clause(f"takes {damage}"),) if damage else ()).plus(riders)
        if strike.attack:
            sentences = [self._attack_line(), *self._hit(damage, riders, whole, others)]
        elif strike.roll:
            sentences = unless_saved(whole, strike.roll, idiom, self._subject())
        else:
            sentences = befalls(whole, self._subject())
        for each in others:
            sentences += self._further(each, said=bool(sentences), extra=bool(damage))
        for each in self._outcomes:
            if each.on == "miss" and rolled:
                when = "on a miss" if strike.attack else idiom.success
                sentences += outcome_sentences(each, idiom, idiom.user if each.to == "self" else victim, when=when)
        return sentences

    def _attack_line(self) -> str:
        idiom, opening = self._idiom, self._strike.attack
        if idiom.system != "5e":
            area = self._everyone and f". It strikes {caught(self._action, idiom, '')}"
            return opening + (area or "")
        kinds = (
            f"{each.size.capitalize()} or smaller"
            if each.kind == "target_size_at_most"
            else being(each.effect or "", idiom.target)
            for each in self._picked
        )
        if self._everyone:
            aim = caught(self._action, idiom, "")
        else:
            aim = words(self._count > 1 and "up to", several(self._count or 1, words(*kinds, "target")))
        return f"{opening} {aim}" if opening.endswith(":") else f"{opening}, {aim}"

    def _hit(self, damage: str, riders: Result, whole: Result, others: list[Outcome]) -> list[str]:
        """The "Hit:" sentence and what explains it. It takes from ``others`` a save that can run on from the damage."""
        idiom, roll, victim = self._idiom, self._strike.roll, self._victim()
        if roll and roll.half:
            damage, sentences = "", unless_saved(whole, roll, idiom, victim)
        elif roll:
            sentences = unless_saved(riders, roll, idiom, victim)
        elif not riders.clauses and others and not others[0].only_if and others[0].to == "target":
            sentences = outcome_sentences(others.pop(0), idiom, victim)
        else:
            sentences = befalls(riders, victim)
        first, *rest = sentences or [""]
        if idiom.system != "5e":
            first = ", and ".join(filter(None, (damage and victim.does(f"takes an extra {damage}"), first)))
            return [first and f"on a hit, {first}", *rest]
        if damage:
            return [f"Hit: {damage}, and {first}" if first else f"Hit: {damage}", *rest]
        return [first and f"Hit: {first[0].upper()}{first[1:]}", *rest]

    def _further(self, outcome: Outcome, *, said: bool, extra: bool) -> list[str]:
        """An outcome of a hit that has a save or a requirement of its own, or befalls the user."""
        idiom, strike, victim = self._idiom, self._strike, self._victim()
        if outcome.to == "self":
            when = "on a hit" if strike.attack else f"if {'a' if self._everyone else 'the'} target fails"
            return outcome_sentences(outcome, idiom, idiom.user, when=when)
        if not said:
            if outcome.only_if:
                chooses = idiom.user.does(f"targets {self._subject().name}")
                return [chooses, *outcome_sentences(outcome, idiom, victim)]
            return outcome_sentences(outcome, idiom, self._subject())
        if strike.roll and not strike.attack and outcome.only_if:
            return outcome_sentences(outcome, idiom, victim, when=idiom.failure, extra=extra)
        subject = victim
        if strike.roll and not strike.attack:
            subject = victim._replace(name=f"a {idiom.creature} {idiom.that} fails")
        elif not strike.attack and (self._everyone or self._count > 1):
            subject = victim._replace(name=f"each such {idiom.creature}")
        return outcome_sentences(outcome, idiom, victim, subject=None if outcome.only_if else subject, extra=extra)

    def _volley(self) -> list[str]:
        volley, idiom = self._action.volley, self._idiom
        if not volley or volley.shots == 1:
            return []
        most = volley.most_per_target
        if self._everyone:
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

    def _modifiers(self) -> list[str]:
        action, user = self._action, self._idiom.user
        one_attack = action.kind != "trait" and not (action.trigger and action.trigger.kind == "attacked")
        clauses = modifier_clauses(action.modifiers, self._idiom, user, one_attack=one_attack)
        if not clauses:
            return []
        if action.trigger and action.trigger.kind == "attacked":
            return [f"for that attack only, {compound(clauses, user)}"]
        return [compound(clauses, user)]

    def _to_itself(self, *, after: bool) -> list[str]:
        idiom, user = self._idiom, self._idiom.user
        rolled = self._strike.attack or self._strike.roll
        own = [
            each
            for each in self._outcomes
            if each.on == "use" or (each.on == "hit" and not rolled and not self._hits_target(each))
        ]
        result = Result()
        for each in filter(is_plain, own):
            result = result.plus(outcome_result(each, idiom, user))
        sentences = befalls(result, user)
        if after and sentences and not result.clauses[0].whole:
            sentences[0] = f"afterward, {sentences[0]}"
        return sentences + [line for each in own if not is_plain(each) for line in outcome_sentences(each, idiom, user)]

    def _opened(self, sentences: list[str]) -> list[str]:
        """With the trigger, and a trait's requirements, at the head of the first."""
        action, idiom = self._action, self._idiom
        trigger = action.trigger
        if trigger and trigger.kind == "fails_save":
            return [idiom.shrugs_off.format(idiom.user.name), *sentences]
        opening = [moment(trigger, idiom)] if trigger else []
        if not sentences:
            return [f"this {'applies' if action.kind == 'trait' else 'can be used'} {each}" for each in opening]
        if self._opens_with_requirements:
            other = idiom.target._replace(name=self._cause or "the target")
            limit = provided(self._requirements(), idiom, idiom.user, other)
            opening += [limit.replace("while ", "if ", 1) if trigger else limit]
        return [", ".join(filter(None, (*opening, sentences[0]))), *sentences[1:]]

    def _requirements(self) -> list[Requirement]:
        return [each for each in self._action.only_if if each not in self._picked]

    def _only_if(self) -> list[str]:
        user = self._idiom.user
        if not (limit := provided(self._requirements(), self._idiom, user)):
            return []
        if limit.startswith("unless "):
            limit = limit.replace("unless", "if", 1)
            return [f"this doesn't apply {limit}" if self._passive else user.does(f"can't use this {limit}")]
        return [f"this applies only {limit}" if self._passive else user.does(f"can use this only {limit}")]

    def _cooldown(self) -> list[str]:
        action, idiom, user = self._action, self._idiom, self._idiom.user
        if not (wait := action.cooldown):
            return []
        group = (wait.group or "").casefold()
        sharing = [
            idiom.action_name(key)
            for key, other in idiom.actions.items()
            if group and key != action.id and other.cooldown and (other.cooldown.group or "").casefold() == group
        ]
        until = "until the end of the next round" if wait.rounds == 1 else f"for {idiom.rounds(wait.rounds)}"
        limit = wait.only_if and f"if {all_of(wait.only_if, idiom, user)},"
        return [words(limit, user.does(f"can't use {series(('this', *sharing), 'or')} again {until}"))]
