"""How the fight would stand after an amendment, set against how it stands."""

from collections.abc import Iterator

from skyline_desktop.engine import queries
from skyline_desktop.engine.amending import Amendment
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects
from skyline_desktop.engine.rules.actions.costs import spent_word
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.errors import counted
from skyline_desktop.play.panels.lines import Line, logged, plain_line
from skyline_desktop.play.panels.standing import gauges_of
from skyline_desktop.play.wording import speaker_for
from skyline_desktop.statblocks.vocabulary import capitalized

_MOST_STEPS_SHOWN = 20


def outcome_lines(history: History, amendment: Amendment, position: int) -> list[Line]:
    """Steps that no longer fit, then what is different now, then how the replayed steps read."""
    lines = [
        Line(f"Step {each.position + 1} no longer fits, and is struck out: {each.label}. {each.cause}", "danger")
        for each in amendment.misfits
    ]
    lines += differences(history.state, amendment.state) or [
        Line("Health, parts and conditions end up as they are now.", "muted")
    ]
    later = history.cursor - position - 1
    changed = [each for each in amendment.step.revisions if each.commands and each.position >= position]
    if later:
        count = sum(each.position > position for each in changed)
        said = f"{counted(later, 'later step')} replayed with the same dice; {count or 'none'} different."
        lines.append(Line(said, "muted"))
    speaker = speaker_for(history, amendment.state)
    for revision in changed[:_MOST_STEPS_SHOWN]:
        lines.append(Line(revision.label, "muted", bold=True, aside=str(revision.position + 1)))
        lines += (plain_line(each, speaker)._replace(ink="muted", indented=True) for each in logged(revision.events))
    return lines


def differences(now: Encounter, then: Encounter) -> list[Line]:
    lines = []
    if (now.clock.round, now.clock.turn) != (then.clock.round, then.clock.turn):
        said = f"round {then.clock.round}, {then.acting.name}'s turn" if then.acting else "before the first turn"
        lines.append(Line(f"It is then {said}.", "warning"))
    for key in dict.fromkeys((*now.order, *then.order)):
        old, new = now.combatants.get(key), then.combatants.get(key)
        if old and new:
            changes = list(_changes(old, now, new, then))
        else:
            changes = ["is in the fight" if new else "is not in the fight"]
        if changes:
            lines.append(Line((then if new else now).combatants[key].name, bold=True))
            lines += (Line(each, indented=True) for each in changes)
    zones, later_zones = ({each.id: each.rules.title for each in active_zones(state)} for state in (now, then))
    lines += (Line(f"No {zones[key]} is left.") for key in zones if key not in later_zones)
    lines += (Line(f"There is {later_zones[key]}.") for key in later_zones if key not in zones)
    return lines


def _changes(old: Combatant, now: Encounter, new: Combatant, then: Encounter) -> Iterator[str]:
    was, will_be = _figures(old), _figures(new)
    for name in dict.fromkeys((*was, *will_be)):
        if was.get(name) != will_be.get(name):
            none = 0 if name.endswith("spent") else "none"
            yield f"{name}: {was.get(name, none)} → {will_be.get(name, none)}"
    had, has = ([each.title for each in active_effects(who, state.clock)] for who, state in ((old, now), (new, then)))
    yield from (f"no longer {title}" for title in had if title not in has)
    yield from (f"now {title}" for title in has if title not in had)


def _figures(who: Combatant) -> dict[str, object]:
    figures: dict[str, object] = {each.label or "Health": each.now for each in gauges_of(who, who)}
    figures |= {"Status": queries.status(who), "Temporary HP": who.temp_hp, "Initiative": queries.initiative_of(who)}
    figures |= {"Name": who.name, "Side": who.side, "Hidden": "yes" if who.hidden else "no"}
    figures["On the map"] = "at ({:g}, {:g})".format(*who.at) if who.at else "no"
    figures["Holds"] = ", ".join(each.title for each in who.held) or None
    figures["Death saves"] = "{} made, {} failed".format(*who.death_saves)
    for own, part in zip(who.figures.parts, who.parts, strict=True):
        figures[own.title] = "torn off" if part.torn else part.hp or "destroyed"
    for module in who.modules:
        said = f"{module.damage} damage, {counted(module.wounds, 'wound')}"
        figures[module.title] = said if module.status == "functional" else f"{said}, {module.status}"
    for what, count in who.spent.items():
        if count:
            word = spent_word(what)
            figures[f"{capitalized(word)} spent"] = count
    return {name: value for name, value in figures.items() if value is not None}
