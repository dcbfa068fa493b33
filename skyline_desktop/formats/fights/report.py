"""An encounter's log and state, as JSON and as text."""

from typing import Any

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import BattleMap, Combatant, Encounter, active_effects
from skyline_desktop.errors import counted
from skyline_desktop.play.wording import lines, speaker_for


def log_of(history: History) -> list[tuple[str, list[str]]]:
    """Each step in force: its label and its lines."""
    speaker = speaker_for(history)
    return [(step.label, lines(step.events, speaker)) for step in history.in_force()]


def report_json(history: History) -> dict[str, Any]:
    state = history.state
    return {
        "system": state.system,
        "round": state.clock.round,
        "turn": None if state.clock.turn is None else state.combatants[state.clock.turn].name,
        "order": [state.combatants[each].name for each in state.order],
        "combatants": {each.name: _combatant(each, state) for each in state.combatants.values()},
        "prompts": [
            {"id": each.id, "combatant": state.combatants[each.combatant].name, "title": each.title}
            for each in state.prompts
        ],
        "map": _map(state.map),
        "log": [line for label, said in log_of(history) for line in (label, *said)],
    }


def _map(laid: BattleMap) -> dict[str, Any] | None:
    if laid.picture is None:
        return None
    width, height = (round(feet, 2) if feet % 1 else int(feet) for feet in (laid.width, laid.height))
    return {"title": laid.title, "width": width, "height": height}


def _combatant(combatant: Combatant, state: Encounter) -> dict[str, Any]:
    figures = combatant.figures
    report: dict[str, Any] = {
        "kind": figures.kind,
        "status": queries.status(combatant),
        "side": combatant.side,
        "initiative": queries.initiative_of(combatant),
        "at": combatant.at,
        "conditions": [effect.title for effect in active_effects(combatant, state.clock)],
    }
    return report | body_of(combatant).report(combatant)


def standing(state: Encounter) -> list[tuple[str, list[str]]]:
    """Each combatant in turn order: a line for it, and one for each part."""
    found = []
    for combatant in map(state.combatants.__getitem__, state.order):
        report = _combatant(combatant, state)
        parts = [
            f"{title}: {_harm(part)}"
            for title, part in report.get("parts", {}).items()
            if title != combatant.figures.body.title
        ]
        if report.get("unavailable"):
            parts.append(f"Unavailable: {', '.join(report['unavailable'])}")
        found.append((", ".join([f"{combatant.name}: {_harm(report)}", *report["conditions"]]), parts))
    return found


def _harm(report: dict[str, Any]) -> str:
    if "damage" in report:
        against = f" of {report['durability']}" if "durability" in report else ""
        return f"{report['damage']}{against} damage, {counted(report['wounds'], 'wound')}, {report['status']}"
    return report["status"] if report["hp"] is None else f"{report['hp']} / {report['max_hp']}, {report['status']}"


def report_text(history: History) -> str:
    log = [
        text
        for number, (label, said) in enumerate(log_of(history), 1)
        for text in (f"{number}. {label}", *(f"   {line}" for line in said))
    ]
    state = [text for line, parts in standing(history.state) for text in (line, *(f"   {part}" for part in parts))]
    return "".join(f"{_printable(text)}\n" for text in (*log, "", *state))


def _printable(text: str) -> str:
    """A name must not be able to send a terminal its control codes."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
