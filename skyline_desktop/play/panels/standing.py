"""How a combatant stands, as the turn order and the card both show it: its health in bars, and its states as chips."""

from typing import NamedTuple

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import wounds_of
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import ById, EndCondition
from skyline_desktop.engine.model.state import Combatant, Effect, Encounter, has_arrived
from skyline_desktop.engine.rules.effects.effective import shown_effects
from skyline_desktop.engine.rules.loot import can_be_looted
from skyline_desktop.errors import counted
from skyline_desktop.play.wording import Speaker, describe_effect
from skyline_desktop.play.wording.damage import amount_text
from skyline_desktop.statblocks.figures.abilities import EffectFigures
from skyline_desktop.statblocks.vocabulary import capitalized


class Gauge(NamedTuple):
    """Health, or one Cypher Pool, now and after the previewed step."""

    label: str
    now: int
    then: int
    full: int

    @property
    def shares(self) -> tuple[float, float]:
        return min(1, self.now / self.full), min(1, self.then / self.full)

    @property
    def figure(self) -> str:
        return f"{self.now} / {self.full}" if self.now == self.then else f"{self.now} → {self.then}"

    @property
    def brief(self) -> str:
        return str(self.now) if self.now == self.then else f"{self.now}→{self.then}"


class Chip(NamedTuple):
    title: str
    words: str
    """The title with its end."""
    meaning: str = ""
    is_urgent: bool = True
    effect: Effect | None = None
    ends: EndCondition | None = None
    """What a click does."""


def gauges_of(combatant: Combatant, after: Combatant) -> tuple[Gauge, ...]:
    """One for each Pool of those who have Pools, whose sum would mean nothing."""
    later = body_of(after).gauges(after)
    return tuple(
        Gauge(name.capitalize(), now.left, later.get(name, now).left, now.full)
        for name, now in body_of(combatant).gauges(combatant).items()
        if now.full
    )


def health_figure(combatant: Combatant, after: Combatant, gauges: tuple[Gauge, ...]) -> str:
    """Pools carry their own figures."""
    if queries.is_out(combatant) and all(each.now == each.then for each in gauges):
        return queries.status(combatant)
    if len(gauges) != 1:
        return ""
    return f"{gauges[0].figure} +{after.temp_hp}" if after.temp_hp else gauges[0].figure


def chips_of(combatant: Combatant, state: Encounter) -> tuple[Chip, ...]:
    """Its status, then its conditions, then what is merely so."""
    status, is_out = queries.status(combatant), queries.is_out(combatant)
    chips = []
    effects = shown_effects(combatant, state.clock)
    if status != "active" and not is_out and all(each.title.casefold() != status for each in effects):
        chips.append(Chip(status, status, _meaning(status, combatant)))
    if status == "dying":
        made, failed = combatant.death_saves
        chips.append(Chip(f"saves {made}✓ {failed}✗", f"saves {made} made, {failed} failed"))
    chips += [_effect_chip(each, combatant, state) for each in effects]
    wounds = wounds_of(combatant)
    plain = (
        wounds and counted(wounds, "wound"),
        combatant.delaying and "delaying",
        combatant.hidden and "hidden",
        combatant.shown_as not in ("", combatant.name) and f"“{combatant.shown_as}” to the players",
        not has_arrived(combatant, state.clock) and f"arrives in round {combatant.arrives}",
        is_out and can_be_looted(combatant) and "loot ready",
        combatant.side == "party" and not combatant.figures.player and "ally",
        combatant.side == "neutral" and "neutral",
        combatant.group and f"with {combatant.group}",
    )
    return (*chips, *(Chip(each, each, is_urgent=False) for each in plain if isinstance(each, str) and each))


def _meaning(title: str, bearer: Combatant) -> str:
    condition = game_for(bearer).conditions.get(title.casefold())
    return condition.meaning if condition else ""


def _effect_chip(effect: Effect, bearer: Combatant, state: Encounter) -> Chip:
    involved = (state.combatants.get(each or 0) for each in (effect.turn_of, effect.source))
    speaker = Speaker(bearer.figures.system, {each.id: each.name for each in involved if each})
    sentences = [_meaning(effect.title, bearer)]
    if effect.rules:
        sentences += _upkeep(effect.rules, speaker)
    if effect.source != bearer.id and effect.source in speaker.names:
        sentences.append(f"From {speaker.name(effect.source)}.")
    words, meaning = describe_effect(effect, speaker, state.clock), " ".join(filter(None, sentences))
    return Chip(effect.title, words, meaning, effect=effect, ends=EndCondition(ById(bearer.id), effect.title))


def _upkeep(rules: EffectFigures, speaker: Speaker) -> list[str]:
    """What it does each turn, and the ways out of it."""
    sentences, game = [], speaker.game
    if rules.ongoing:
        amounts = " plus ".join(amount_text(dice, kind, speaker) for dice, kind in rules.ongoing)
        turns = "each turn of whoever caused it" if rules.harms_on_users_turn else "each of its turns"
        sentences.append(f"It takes {amounts} at the {rules.ongoing_at.removeprefix('user_')} of {turns}.")
    if rules.save:
        sentences.append(f"A {game.save_text(rules.save)} at the end of its turn ends it.")
    if rules.escape and rules.escape.dc:
        sentences.append(f"To escape: an action, and {game.ability_word(rules.escape.ability)} {rules.escape.dc}.")
    elif rules.escape:
        sentences.append("An action ends it.")
    if rules.concentration:
        sentences.append("It lasts while whoever caused it concentrates.")
    return sentences


def chip_tip(chip: Chip, modifiers: str = "") -> str:
    """``modifiers`` is what its stat block prints about the effect's own modifiers."""
    said = (
        capitalized(chip.words),
        " ".join(filter(None, (modifiers, chip.meaning))),
        "Click to end it." if chip.ends else "",
    )
    return "\n".join(filter(None, said))
