"""An action in a few words, for a list."""

from collections.abc import Iterator
from copy import copy

from skyline_desktop.formats.sheet.abilities.circumstances import moment, provided, said_by_trigger, share
from skyline_desktop.formats.sheet.abilities.grammar import series, words
from skyline_desktop.formats.sheet.abilities.idiom import Idiom, Strike
from skyline_desktop.formats.sheet.abilities.outcomes import grouped
from skyline_desktop.formats.sheet.abilities.sequences import merged
from skyline_desktop.statblocks.models.abilities import Outcome
from skyline_desktop.statblocks.models.action import Action

_VERBS = {"burning": "burns", "grappled": "grapples", "stunned": "stuns", "blinded": "blinds", "dazed": "dazes"}


def summary_pieces(action: Action, idiom: Idiom, strike: Strike) -> list[str]:
    action = idiom.as_played(action)
    reach, bonus, damage = strike.brief
    count = action.volley.shots if action.volley else (action.dnd5e and action.dnd5e.targets) or 1
    if action.area:
        reach = words(idiom.brief_area(action.area), action.area.behind and "behind")
    steps = (
        words(series(map(idiom.action_name, step.actions), "or"), step.times > 1 and f"×{step.times}")
        for step in merged(action.sequence, idiom)
    )
    pieces = (
        " + ".join(steps),
        action.move and words(action.move.manner),
        words(reach, count > 1 and f"×{count}"),
        bonus,
        strike.roll and strike.roll.brief,
        damage,
        *_outcomes([each for each in action.outcomes if each.on != "miss"], idiom),
        action.zone and (action.zone.title or "lingers"),
        action.delay and "next turn",
    )
    said: list[str] = []
    for piece in pieces:
        # Extra damage counts each time. A state that befalls two parties, or names its zone too, is said once.
        if piece and (piece not in said or piece.startswith("+")):
            said.append(piece if said else piece.removeprefix("then "))
    return _with_occasion(said, action, idiom) if said else []


def _with_occasion(pieces: list[str], action: Action, idiom: Idiom) -> list[str]:
    """Between its trigger and its requirements. What the GM sets off is listed under its moment instead."""
    trigger = action.trigger
    if trigger is None or trigger.kind == "other" or action.kind == "reaction":
        return pieces
    unnamed = copy(idiom)
    unnamed.user = user = idiom.user.again
    if trigger.kind == "health_at_most":
        when = f"at {share(trigger.percent, idiom, user)}"
    elif trigger.kind == "fails_save":
        when = "when it would suffer an effect" if idiom.system == "cypher" else "when it fails a save"
    else:
        when = moment(trigger, action.only_if, unnamed)
    limit = provided([need for need in action.only_if if not said_by_trigger(need, trigger)], unnamed, user)
    first = pieces[0].removeprefix("+") if action.aura and not pieces[0].endswith("to hit") else pieces[0]
    return [f"{when}: {first}", *pieces[1:], *filter(None, [limit])]


def _outcomes(outcomes: list[Outcome], idiom: Idiom) -> Iterator[str]:
    """Those that share a save are said together, as it is rolled once."""
    for group in grouped(outcomes):
        results = [", ".join(filter(None, _results(each, idiom))) for each in group]
        if (save := group[0].save) and any(results):
            yield f"{idiom.roll(save).brief} or {', '.join(filter(None, results))}"
        else:
            yield from results


def _results(outcome: Outcome, idiom: Idiom) -> Iterator[str]:
    if damage := idiom.brief_damage(outcome.damage):
        if outcome.part:
            yield f"{damage} to its {idiom.parts([outcome.part])}"
        elif outcome.to == "self" or outcome.on == "use":
            yield f"takes {damage}"
        else:
            yield damage if outcome.save else f"+{damage}"
    if outcome.healing:
        yield words("repairs" if outcome.part else "heals", idiom.brief_damage([outcome.healing]))
    if outcome.part and outcome.part_change:
        yield f"{'restores' if outcome.part_change == 'restore' else 'uses up'} {idiom.parts([outcome.part])}"
    if effect := outcome.effect:
        title, ongoing = idiom.condition(effect), idiom.brief_damage(effect.ongoing)
        yield (title if outcome.save else _VERBS.get(title, title)) or (ongoing and f"{ongoing} a turn")
    if outcome.ends:
        yield "ends an effect" if outcome.ends == "any" else f"ends {idiom.state(outcome.ends)}"
    if outcome.push_feet or outcome.pull_feet:
        verb = "push" if outcome.push_feet else "pull"
        yield f"{verb}ed" if outcome.save else {"push": "pushes", "pull": "pulls"}[verb]
    if outcome.action:
        yield f"then {idiom.action_name(outcome.action)}"
    if outcome.arrival:
        yield "calls for help"
