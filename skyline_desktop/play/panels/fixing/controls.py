"""What can be changed in a step: whom it was aimed at, its amounts, and the result of each roll in it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine import queries
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.cypher.effort import easing_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.typed.damage import parse_entry, parse_whole
from skyline_desktop.play.typed.phrases import EntryError
from skyline_desktop.play.wording import Speaker, tick_text
from skyline_desktop.play.wording.events import rolled_label
from skyline_desktop.play.wording.rolls import save_subject
from skyline_desktop.statblocks.vocabulary import STAT_POOLS, UNTYPED, System

Commands = tuple[do.Command, ...]
_MOST_QUESTIONS = 80
_BODY = "Body"
_HITS = {"yes": "hits", "no": "misses"}
_PASSES = {"yes": "succeeds", "no": "fails"}
_RECHARGES = {"yes": "ready", "no": "not yet"}
_HOLDS = {"yes": "yes", "no": "no"}
_USUAL = "usual"
_POOLS = {_USUAL: "the usual Pool"} | {pool: pool.capitalize() for pool in STAT_POOLS}
_SHARES = {"full": "all of it", "half": "half", "none": "none"}


class Control(NamedTuple):
    """A box to type in or, with ``choices``, a list to pick from."""

    key: str
    value: str
    change: Callable[[Commands, str], Commands]
    choices: dict[str, str] | None = None


class Question(NamedTuple):
    label: str
    controls: tuple[Control, ...]
    is_wide: bool = False
    """Its answer is words, and not a roll."""


def questions_about(
    commands: Commands, events: Sequence[facts.Event], before: Encounter, speaker: Speaker
) -> list[Question]:
    """``before`` is the fight as the step found it."""
    asked = (each for at, command in enumerate(commands) for each in _about_command(at, command, before))
    questions = [each._replace(is_wide=True) for each in asked]
    if any(isinstance(each, do.Rolling) for each in commands):
        asks = (partial(_about_event, speaker=speaker), partial(_about_effort, before=before))
        questions += filter(None, (ask(each) for each in events for ask in asks))
    # Everyone in one area may share a roll.
    return list({each.controls[0].key: each for each in questions}.values())[:_MOST_QUESTIONS]


def _set(at: int, field: str, read: Callable[[str], object], commands: Commands, text: str) -> Commands:
    return (*commands[:at], replace(commands[at], **{field: read(text)}), *commands[at + 1 :])


def _about_command(at: int, command: do.Command, before: Encounter) -> Iterator[Question]:
    def typed(label: str, field: str, value: object, read: Callable[[str], object]) -> Question:
        return Question(label, (Control(f"{at}:{field}", str(value), partial(_set, at, field, read)),))

    yield from _about_targets(at, command, before)
    if isinstance(command, do.Hit | do.Blast):
        said = " + ".join(
            str(amount) if kind == UNTYPED else f"{amount} {kind}" for kind, amount in command.damage.items()
        )
        yield Question("Damage", (Control(f"{at}:damage", said, partial(_set_damage, at, before.system)),))
    if isinstance(command, do.Hit) and command.roll is not None:
        yield typed("Attack roll", "roll", command.roll, partial(parse_whole, what="The roll"))
    if isinstance(command, do.Hit | do.Use) and _is_attack_with_effort(command, before):
        yield typed("Effort on damage", "damage_effort", command.damage_effort, partial(parse_whole, what="Effort"))
        yield typed("Ability's cost", "cost", command.cost, partial(parse_whole, what="The cost"))
        named = command.stat_pool if isinstance(command, do.Hit) and command.stat_pool != "might" else _USUAL
        control = Control(f"{at}:effort_pool", command.effort_pool or named, partial(_set_effort_pool, at), _POOLS)
        yield Question("Paid from", (control,))
    if isinstance(command, do.Repair | do.TempHp):
        yield typed("Amount", "amount", command.amount, lambda text: parse_entry(text).amount)
    if isinstance(command, do.Initiative) and command.value is not None:
        yield typed("Initiative", "value", command.value, partial(parse_whole, what="Initiative"))
    if isinstance(command, do.AddCondition):
        yield typed("Condition", "title", command.title, str)


def _is_attack_with_effort(command: do.Hit | do.Use, before: Encounter) -> bool:
    """Whether it is made by one who could have put Effort into it."""
    who = command.attacker
    attacker = next((each for each in before.combatants.values() if who in (each.name, do.ById(each.id))), None)
    is_attack = isinstance(command, do.Use) or command.is_attack
    return is_attack and attacker is not None and game_for(attacker).most_effort(attacker) > 0


def _set_effort_pool(at: int, commands: Commands, pool: str) -> Commands:
    return _set(at, "effort_pool", str, commands, "" if pool == _USUAL else pool)


def _set_damage(at: int, system: System, commands: Commands, text: str) -> Commands:
    """A bare amount keeps the step's first type."""
    command = commands[at]
    assert isinstance(command, do.Hit | do.Blast)
    kinds = [kind for kind in command.damage if kind != UNTYPED]
    entry = parse_entry(text, kinds, system)
    if any(entry.steps):
        raise EntryError("Give only the damage here. Effort has its own boxes below.")
    damage = entry.typed_as(next(iter(kinds), ""))
    return (*commands[:at], replace(command, damage=damage), *commands[at + 1 :])


def _targets_of(command: do.Command) -> tuple[do.Who, ...]:
    target = getattr(command, "target", ())
    return target if isinstance(target, tuple) else (target,)


def _about_targets(at: int, command: do.Command, before: Encounter) -> Iterator[Question]:
    names = {key: before.combatants[key].name for key in before.order}
    targets = [names.get(each.id, "") if isinstance(each, do.ById) else each for each in _targets_of(command)]
    for place, target in enumerate(targets):
        choices = {name: name for name in (*names.values(), target)}
        control = Control(f"{at}:target:{place}", target, partial(_retarget, at, place), choices)
        yield Question(f"Target {place + 1}" if len(targets) > 1 else "Target", (control,))
    struck = next((each for each in before.combatants.values() if [each.name] == targets), None)
    if isinstance(command, do.Hit | do.Repair | do.Use) and struck and (titles := queries.part_titles(struck)):
        change = partial(_set, at, "part", lambda title: None if title == _BODY else title)
        choices = {title: title for title in (_BODY, *titles)}
        yield Question(
            "Part",
            (
                Control(
                    f"{at}:part:{struck.id}", command.part or _BODY, partial(_for, struck.name, at, change), choices
                ),
            ),
        )


def _retarget(at: int, place: int, commands: Commands, name: str) -> Commands:
    """What was aimed at a part of another strikes the Body, until a part is picked."""
    command, targets = commands[at], _targets_of(commands[at])
    if targets[place] == name:
        return commands
    is_list = isinstance(getattr(command, "target"), tuple)  # noqa: B009
    changes: dict[str, Any] = {"target": (*targets[:place], name, *targets[place + 1 :]) if is_list else name}
    if isinstance(command, do.Hit | do.Repair | do.Use) and len(targets) == 1:
        changes["part"] = None
    if isinstance(command, do.Use) and command.named is not None:
        changes["named"] = (*command.named, place)
    return (*commands[:at], replace(command, **changes), *commands[at + 1 :])


def _for(name: str, at: int, change: Callable[[Commands, str], Commands], commands: Commands, text: str) -> Commands:
    """A part that was picked holds only while its owner is the target."""
    named = [each for each in _targets_of(commands[at]) if isinstance(each, str)]
    return change(commands, text) if named in ([], [name]) else commands


def _rule(field: str, key: str, read: Callable[[str], object], commands: Commands, text: str) -> Commands:
    """Adds to the GM's say in the step. It goes last, as the last word on a roll that several share holds."""

    def ruled(command: do.Rolling) -> do.Command:
        others = {other: value for other, value in getattr(command, field).items() if other != key}
        return replace(command, **{field: others | {key: read(text)}})

    return tuple(ruled(each) if isinstance(each, do.Rolling) else each for each in commands)


def _number(field: str, key: str, value: int) -> Control:
    return Control(f"{field}:{key}", str(value), partial(_rule, field, key, partial(parse_whole, what="A roll")))


def _either(field: str, key: str, value: bool, words: dict[str, str]) -> Control:
    return Control(f"{field}:{key}", "yes" if value else "no", partial(_rule, field, key, "yes".__eq__), words)


def _share(blast: str, name: str, commands: Commands, share: str) -> Commands:
    given = next((each.shares.get(blast, {}) for each in commands if isinstance(each, do.Rolling)), {})
    return _rule("shares", blast, lambda _: given | {name: share}, commands, share)


def _about_effort(event: facts.Event, before: Encounter) -> Question | None:
    """The Effort that eased a roll, where whoever rolled has any."""
    if not isinstance(event, facts.AttackRolled | facts.SaveRolled) or event.total is None:
        return None
    roller = before.combatants.get(event.roller or 0)
    if roller is None or not game_for(roller).most_effort(roller):
        return None
    control = _number("roll_effort", *easing_of(event))
    choices = {str(each): str(each) for each in range(game_for(roller).most_effort(roller) + 1)}
    return Question(f"{roller.name}'s Effort to ease it", (control._replace(choices=choices),))


def _about_event(event: facts.Event, speaker: Speaker) -> Question | None:
    controls: list[Control] = []
    match event:
        case facts.AttackRolled():
            label = f"Attack on {speaker.name(event.target)}" if event.target else "Attack"
            if event.defends:
                label = f"{speaker.name(event.target)}'s {event.defends.capitalize()} defense, and the attack"
            if event.dice_keys and event.total is not None:
                controls.append(_number("totals", event.key, event.total))
            if event.defense_roll is not None and event.defense_key:
                controls.append(_number("dice", event.defense_key, event.defense_roll))
            controls.append(_either("verdicts", event.key, event.lands, _HITS))
        case facts.SaveRolled():
            label = f"{speaker.name(event.target)}, {save_subject(event)}"
            if event.dice_keys and event.total is not None:
                controls.append(_number("totals", event.key, event.total))
            if event.passed is not None:
                controls.append(_either("verdicts", event.key, event.passed, _PASSES))
        case facts.RechargeRolled():
            label = f"{event.action} recharges"
            controls += [
                _number("dice", event.key, event.roll),
                _either("verdicts", event.key, event.ready, _RECHARGES),
            ]
        case facts.Rolled():
            label = f"{rolled_label(event, speaker)}, {event.dice}"
            controls.append(_number("dice", event.key, event.total))
        case facts.Explosion():
            label = f"{speaker.whose(event.source, event.part)} explodes, {event.dice}"
            controls.append(_number("dice", event.key, event.total))
        case facts.DamageTaken() if event.blast:
            name = speaker.name(event.target)
            label = f"Of the blast, {name} takes"
            controls.append(
                Control(f"shares:{event.blast}:{name}", event.share, partial(_share, event.blast, name), _SHARES)
            )
        case facts.Tick():
            label = tick_text(event, speaker)
            controls.append(_either("ticks", event.key, event.on, _HOLDS))
    return Question(label, tuple(controls)) if controls else None
