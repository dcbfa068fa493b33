"""All the rules of a trait, an action or a weapon, as sentences."""

from skyline_desktop.formats.sheet.abilities.circumstances import (
    all_of,
    moment,
    provided,
    said_by_trigger,
)
from skyline_desktop.formats.sheet.abilities.grammar import Person, series, words
from skyline_desktop.formats.sheet.abilities.idiom import Idiom, Strike, starts_at_user
from skyline_desktop.formats.sheet.abilities.modifiers import modifier_sentences
from skyline_desktop.formats.sheet.abilities.outcomes import (
    befalls,
    grouped,
    is_plain,
    outcome_sentences,
    result_of,
)
from skyline_desktop.formats.sheet.abilities.places import move_clause, place, zone_catches, zone_sentences
from skyline_desktop.formats.sheet.abilities.sequences import sequence_sentence
from skyline_desktop.formats.sheet.abilities.striking import Striking
from skyline_desktop.statblocks.models.abilities import Requirement
from skyline_desktop.statblocks.models.action import Action


class ActionRules:
    """Sentences have no capital or full stop yet, so that a trigger can open the first."""

    def __init__(self, action: Action, idiom: Idiom, strike: Strike | None = None) -> None:
        action = idiom.as_played(action)
        self._action, self._idiom = action, idiom
        self._striking = Striking(action, idiom, strike or idiom.strike(action))
        self._passive = action.kind == "trait" and not action.trigger

    @property
    def opens_with_attack(self) -> bool:
        return bool(self._striking.strike.attack) and not (self._action.trigger or self._striking.held)

    def sentences(self) -> list[str]:
        action, idiom = self._action, self._idiom
        before = self._before()
        sentences = self._striking.sentences()
        sentences = sentences + before if self.opens_with_attack else before + sentences
        # A trait's modifiers always hold, whatever else its trigger sets off.
        standing = action.kind == "trait" and not (action.trigger and action.trigger.kind == "attacked")
        modifiers = modifier_sentences(action.modifiers, idiom, one_attack=not standing)
        last = modifiers if standing and action.trigger else []
        sentences += [] if last else modifiers
        sentences += self._to_itself(after=bool(sentences) and not standing)
        if action.zone and not self._striking.held:
            said = self._striking.befalls_anyone and not action.zone.area
            sentences += zone_sentences(action, idiom, "the area" if said else self._place())
        if action.move and action.move.when == "after":
            sentences.append(idiom.user.does(words(sentences and "then", move_clause(action.move, idiom))))
        if self._striking.idle_damage and not action.outcomes:
            sentences.append(f"this deals {self._striking.idle_damage}")
        if action.delay and not self._striking.befalls_anyone:
            sentences.append(f"this takes effect {self._delay(idiom.user)}")
        sentences = self._opened(list(filter(None, sentences)), has_more=bool(last))
        said = bool(sentences) and self._opens_with_requirements
        return [*sentences, *last, *([] if said else self._only_if()), *self._cooldown()]

    def _delay(self, owner: Person) -> str:
        action, idiom = self._action, self._idiom
        needs = idiom.parts(idiom.needed(action), "and" if action.needs_mode == "any" else "or")
        edge = (action.delay or "").removeprefix("next_turn_")
        return f"at the {edge} of {owner.their} next turn" + (needs and f", unless it has lost its {needs}")

    @property
    def _opens_with_requirements(self) -> bool:
        trigger = self._action.trigger
        return trigger.kind != "fails_save" if trigger else self._passive and not self.opens_with_attack

    def _place(self) -> str:
        """Of its zone."""
        zone = self._action.zone
        area = (zone and zone.area) or self._action.area
        laid = not starts_at_user(self._action.model_copy(update={"area": area}))
        return place(area, self._idiom, self._striking.strike.within if laid else "")

    def _before(self) -> list[str]:
        action, idiom, user = self._action, self._idiom, self._idiom.user
        sentences = []
        if action.move and action.move.when == "before" and self.opens_with_attack:
            sentences.append(f"before the attack, {user.does(move_clause(action.move, idiom))}")
        elif action.move and action.move.when != "after":
            sentences.append(user.does(move_clause(action.move, idiom)))
        if action.delay and self._striking.befalls_anyone:
            aim = "marks the area" if self._striking.everyone else "takes aim"
            sentences.append(user.does(aim, f"strikes {self._delay(user.again)}"))
        if action.sequence:
            sentences += (sequence_sentence(action.sequence, idiom), idiom.each_attack(action))
        if self._striking.held:
            sentences += zone_sentences(action, idiom, self._place())
        if self._striking.strike.attack and not self.opens_with_attack:
            victims = (
                zone_catches(self._striking.held, self._action, idiom) if self._striking.held else self._striking.cause
            )
            sentences.append(user.does(words("makes the following attack", victims and f"against {victims}")))
        return sentences

    def _to_itself(self, *, after: bool) -> list[str]:
        idiom, user, striking = self._idiom, self._idiom.user, self._striking
        own = [
            each
            for each in self._action.outcomes
            if each.on == "use" or (each.on == "hit" and not striking.rolled and not striking.reaches_target(each))
        ]
        result = result_of(filter(is_plain, own), idiom, user)
        sentences = befalls(result, user)
        if after and sentences and not result.clauses[0].whole:
            sentences[0] = f"afterward, {sentences[0]}"
        for group in grouped(each for each in own if not is_plain(each)):
            sentences += outcome_sentences(group, idiom, user)
        return sentences

    def _opened(self, sentences: list[str], *, has_more: bool) -> list[str]:
        """With the trigger, and a trait's requirements, at the head of the first."""
        action, idiom, trigger = self._action, self._idiom, self._action.trigger
        if trigger and trigger.kind == "fails_save":
            # In Cypher it rolls no saves, so any outcomes are what it does instead.
            if idiom.system == "cypher" and sentences:
                return sentences
            return [idiom.shrugs_off.format(idiom.user.name), *sentences]
        opening = [moment(trigger, action.only_if, idiom)] if trigger else []
        if self._opens_with_requirements:
            limit = provided(self._requirements(), idiom, idiom.user, self._striking.victim)
            opening += [limit.replace("while ", "if ", 1) if trigger else limit] if limit else []
        if sentences:
            first = sentences[0]
            if opening and opening[-1].startswith("if ") and first.startswith("if "):
                if sentences[1:]:
                    return [f"{', '.join(opening)}, the following happens", *sentences]
                victim = self._striking.victim.name
                if first.startswith(f"if {victim} "):
                    # After a clause about the user, "it" could be either.
                    first = first.replace(", it ", f", {victim} ", 1)
                first = f"{opening.pop()} and {first.removeprefix('if ')}"
            elif trigger and first.startswith("while "):
                first = first.replace("while", "if", 1)
            return [", ".join((*opening, first)), *sentences[1:]]
        if not trigger or (has_more and not idiom.own_text(action)):
            return []
        if idiom.own_text(action) and not (has_more or action.cooldown):
            return [f"{', '.join(opening)}:"]
        return [f"this {'applies' if action.kind == 'trait' else 'can be used'} {', '.join(opening)}"]

    def _requirements(self) -> list[Requirement]:
        """Those that the target's description and the trigger do not say."""
        trigger, picked = self._action.trigger, self._striking.picked
        return [
            each
            for each in self._action.only_if
            if each not in picked and not (trigger and said_by_trigger(each, trigger))
        ]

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
