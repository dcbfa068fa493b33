"""Waves wait outside the encounter, so that nothing can strike them or show them, and come once."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.core.names import tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import AddWave, CallWave, EditWave, Join, RemoveWave
from skyline_desktop.engine.model.events import Arrived, Explosion
from skyline_desktop.engine.model.state import Combatant, Wave, WaveTrigger
from skyline_desktop.engine.queries import has_part, health, is_out, part_id, part_titles
from skyline_desktop.engine.rules.areas import require_on_the_map
from skyline_desktop.engine.rules.roster.arrivals import join, template_for
from skyline_desktop.engine.rules.roster.spawn import ready_template


def add_wave(transaction: Transaction, command: AddWave) -> str:
    if len(transaction.state.waves) >= limits.WAVES:
        raise Refusal(f"An encounter can have {limits.WAVES} waves at most.")
    if command.at:
        require_on_the_map(command.at)
    on = command.on or ("round" if command.arrives else "call")
    wave = Wave(
        template_for(transaction, command),
        within(command.count, "The count", 1, limits.COMBATANTS),
        on,
        within(command.arrives, "The round of arrival", 1) if on == "round" else 0,
        transaction.find(command.of).id if command.of else None,
        within(command.after, "The rounds that it takes"),
        command.side,
        command.hidden,
        at=command.at,
        facing=command.facing,
        group=tidy_name(command.group, "a group's name", least=0),
        initiative=None if command.initiative is None else within(command.initiative, "Initiative", -1000, 1000),
    )
    transaction.change(waves=(*transaction.state.waves, wave))
    return "Add a wave"


def edit_wave(transaction: Transaction, command: EditWave) -> str:
    position, waves = _position(transaction, command.wave), list(transaction.state.waves)
    if waves[position].called:
        raise Refusal("That wave has come already.")
    if command.at:
        require_on_the_map(command.at)
    waves[position] = replace(waves[position], after=within(command.after, "The rounds that it takes"), at=command.at)
    transaction.change(waves=tuple(waves))
    return "Change a wave"


def remove_wave(transaction: Transaction, command: RemoveWave) -> str:
    position, waves = _position(transaction, command.wave), transaction.state.waves
    transaction.change(waves=(*waves[:position], *waves[position + 1 :]))
    return "Remove a wave"


def call_wave(transaction: Transaction, command: CallWave) -> str:
    position = _position(transaction, command.wave)
    if transaction.state.waves[position].called:
        raise Refusal("That wave has come already.")
    _call(transaction, position, after=0)
    return "Call a wave"


def call_for_round(transaction: Transaction, round_number: int) -> None:
    """Before the round's first turn is given, so that they have their place in it."""
    for position, wave in _waiting(transaction):
        if wave.on == "round" and wave.round <= round_number:
            _call(transaction, position, wave.after)


def call_those_due(transaction: Transaction) -> None:
    for position, wave in _waiting(transaction):
        if _is_triggered(transaction, wave):
            _call(transaction, position, wave.after)


def _waiting(transaction: Transaction) -> Iterator[tuple[int, Wave]]:
    """One for which there is no room goes on waiting, and does not stop the step."""
    for position, wave in enumerate(transaction.state.waves):
        if not wave.called and len(transaction.combatants) + wave.count <= limits.COMBATANTS:
            yield position, wave


def _position(transaction: Transaction, number: int) -> int:
    if not 1 <= number <= len(transaction.state.waves):
        raise Refusal(f"There is no wave {number}.")
    return number - 1


def _call(transaction: Transaction, position: int, after: int) -> None:
    waves, system = list(transaction.state.waves), transaction.state.system
    wave = waves[position] = replace(waves[position], called=True)
    transaction.change(waves=tuple(waves))
    template = wave.template
    if template.figures.system != system:
        template = ready_template(template.document, system, template.figures.variant)
    arrives = max(1, transaction.state.clock.round) + after if after else 0
    as_added = {
        name: getattr(wave, name) for name in ("count", "side", "hidden", "at", "facing", "group", "initiative")
    }
    added = join(transaction, Join(template=template, arrives=arrives, **as_added))
    transaction.events += [Arrived(each.id, arrives) for each in added]


def _is_triggered(transaction: Transaction, wave: Wave) -> bool:
    if wave.on == "explosion":
        return any(isinstance(each, Explosion) and wave.of in (None, each.source) for each in transaction.events)
    has_happened = _HARMS.get(wave.on)
    if has_happened is None:
        return False
    for now in transaction.combatants.values():
        was = transaction.before.combatants.get(now.id, now)
        is_meant = now.side != "party" if wave.of is None else now.id == wave.of
        if was is not now and is_meant and has_happened(was, now):
            return True
    return False


def _is_at_half(combatant: Combatant) -> bool:
    points = health(combatant)
    return points is not None and 2 * points.left <= points.full


def _parts_lost(combatant: Combatant) -> int:
    return sum(not has_part(combatant, part_id(combatant, at)) for at in range(len(part_titles(combatant))))


_HARMS: dict[WaveTrigger, Callable[[Combatant, Combatant], bool]] = {
    "part_lost": lambda was, now: _parts_lost(now) > _parts_lost(was),
    "half_health": lambda was, now: _is_at_half(now) and not _is_at_half(was),
    "down": lambda was, now: is_out(now) and not is_out(was),
}
