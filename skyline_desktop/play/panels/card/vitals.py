"""The top of the card: figures as they stand now, what there is left to spend, and saves."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import ById, Spend
from skyline_desktop.engine.model.state import BODY, Combatant, Encounter
from skyline_desktop.engine.rules.actions.choices import Choice, legendary_left
from skyline_desktop.engine.rules.effects.effective import armor_bonus, save_reasons, speeds_of, usual_defense_of
from skyline_desktop.engine.rules.effects.requirements import Situation
from skyline_desktop.play.panels.card.rows import (
    Fact,
    Pips,
    Printer,
    Prose,
    Row,
    Score,
    Scores,
    StartCheck,
    section,
)
from skyline_desktop.play.wording import reasons_text
from skyline_desktop.play.wording.rests import allowance_text
from skyline_desktop.statblocks.figures.morph import explain_morph
from skyline_desktop.statblocks.vocabulary import CYPHER_STEP, System, signed


class _Idiom(NamedTuple):
    defense: str
    speed: str
    level: str
    """A player character's."""
    saves: str
    rating: Callable[[int], str]
    name_length: int | None = 3
    enemies_have_levels: bool = False
    """Their level stands in for every roll that they would make."""
    skills: tuple[str, ...] = ()
    """Those that are rolled as often as a save."""


def _cypher_rating(points: int) -> str:
    steps = points // CYPHER_STEP
    return f"{'eased' if steps > 0 else 'hindered'} {abs(steps)}" if steps else "d20"


_IDIOMS: dict[System, _Idiom] = {
    "5e": _Idiom("AC", "Speed", "Level", "Saves", signed),
    "cypher": _Idiom("Target", "Moves", "Tier", "Defense", _cypher_rating, name_length=None, enemies_have_levels=True),
    "ep2": _Idiom("Defense", "Moves", "Level", "Checks", str, name_length=4, skills=("fray",)),
}
_MORPH_FIGURES = ("WT", "DR", "AV")


def facts_of(state: Encounter, who: Combatant) -> Iterator[Fact]:
    figures, situation = who.figures, Situation(state, who)
    idiom, defense = _IDIOMS[figures.system], usual_defense_of(situation)
    if idiom.enemies_have_levels and figures.level is not None and not figures.player:
        yield Fact("Level", str(figures.level))
    if defense.value is not None:
        why = ", ".join(f"{each.title}: {signed(each.amount)}" for each in defense.reasons)
        tip = f"Printed {body_of(who).part_defense(who, BODY)}; {why}" if why else ""
        yield Fact(idiom.defense, str(defense.value), tip, bool(why))
    further = armor_bonus(situation)
    if figures.armor or further:
        tip = f"Printed {figures.armor}; {signed(further)} as it stands" if further else ""
        yield Fact("Armor", str(max(0, figures.armor + further)), tip, bool(further))
    if who.modules:
        explained = explain_morph([each.figures for each in who.modules])
        yield from (Fact(*each) for each in explained if each[0] in _MORPH_FIGURES)
    yield from _speeds(state, who, idiom)
    if figures.character_level:
        yield Fact(idiom.level, str(figures.character_level))
    if any(figures.edge.values()):
        yield Fact("Edge", "/".join(str(figures.edge.get(pool, 0)) for pool in figures.stat_pools))
    if figures.effort:
        yield Fact("Effort", str(figures.effort))


def _speeds(state: Encounter, who: Combatant, idiom: _Idiom) -> Iterator[Fact]:
    game = game_for(who)
    for gait, speed in speeds_of(state, who).items():
        feet = speed.value or 0
        printed = feet - sum(each.amount for each in speed.reasons)
        causes = ", ".join(each.title for each in speed.reasons)
        tip = f"Printed {game.distance(printed)}; changed by {causes}" if causes else ""
        label = idiom.speed if gait == "walk" else gait.capitalize()
        yield Fact(label, game.distance(feet).removesuffix(" range").lower() if feet else "0", tip, bool(causes))


def pips(label: str, who: Combatant, what: str, left: int, full: int, tip: str = "") -> Pips:
    """``what`` is a key of ``Combatant.spent``."""
    spend = Spend(ById(who.id), what) if left else None
    return Pips(label, left, full, spend, Spend(ById(who.id), what, -1) if left < full else None, tip)


def pips_of(state: Encounter, who: Combatant, choices: list[Choice]) -> Iterator[Pips]:
    is_rationed, full = game_for(who).rations_legendary, who.figures.legendary_actions
    if is_rationed and full:
        left = legendary_left(state, who)
        if left == full - who.spent.get("legendary", 0):
            yield pips("Legendary", who, "legendary", left, full, "Legendary actions")
        else:
            yield Pips("Legendary", left, full, None, None, "Left from the last round. They return as it acts")
    if is_rationed or any(each.figures.kind == "reaction" for each in choices):
        yield pips("Reaction", who, "reaction", 0 if who.spent.get("reaction") else 1, 1, "Its reaction")
    for choice in filter(is_counter, choices):
        label = choice.title.removeprefix("Legendary ")
        yield pips(label, who, f"action:{choice.title}", choice.uses_left or 0, choice.figures.uses or 0, choice.title)
    for pool, points in body_of(who).pools(who).items():
        yield pips(pool.capitalize(), who, f"pool:{pool}", *points, f"Its {pool.capitalize()} pool")


def is_counter(choice: Choice) -> bool:
    """A trait such as Legendary Resistance, of which the count is all that the GM needs to see."""
    action = choice.figures
    return action.kind == "trait" and bool(action.uses and action.trigger) and not (action.recharge or choice.lost)


def saves_of(state: Encounter, who: Combatant) -> list[Row]:
    game, idiom = game_for(who), _IDIOMS[who.figures.system]
    if idiom.enemies_have_levels and not who.figures.player:
        return []
    ratings, scores = game.ratings(who), []
    for ability in filter(ratings.__contains__, (*game.abilities, *idiom.skills)):
        reasons = save_reasons(Situation(state, who), ability)
        word, why = game.ability_word(ability), reasons_text(reasons, who.figures.system)
        value = idiom.rating(ratings[ability] + sum(each.amount for each in reasons))
        tip = "\n".join(filter(None, (f"Click to roll {word}", why)))
        click = StartCheck(who.id, ability)
        scores.append(Score(ability[: idiom.name_length].upper(), value, tip, click, bool(reasons)))
    return [Scores(idiom.saves, tuple(scores))] if scores else []


def reference_of(who: Combatant, printer: Printer) -> list[Row]:
    """What no rule reads: senses, skills, the GM's notes and the like."""
    rows: list[Row] = [Prose(label, (value,)) for label, value in printer.details(who)]
    if who.figures.player and (allowances := game_for(who).rest_allowances(who)):
        rows.insert(0, Prose("Rests", tuple(allowance_text(name, *left) for name, left in allowances.items())))
    if who.notes:
        rows.insert(0, Prose("Notes", tuple(filter(str.strip, who.notes.splitlines()))))
    return section("Also", rows)
