"""One line for each event."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.rules.actions.costs import spent_word
from skyline_desktop.engine.rules.by_hand import field_word
from skyline_desktop.errors import counted, listing
from skyline_desktop.play.wording import cypher, damage, reminders, rolls
from skyline_desktop.play.wording.lasting import describe_effect
from skyline_desktop.play.wording.rests import allowance_text
from skyline_desktop.play.wording.speaker import Speaker
from skyline_desktop.statblocks.vocabulary import capitalized, signed

Tone = Literal["plain", "reminder", "alert"]
_TURNS_A_MINUTE = 20
_REMINDERS = (
    facts.Reminder,
    facts.Prompted,
    facts.RechargeRolled,
    facts.DeathSaves,
    facts.LeftOut,
    facts.Obstructed,
    facts.EffectEarned,
)


def lines(events: Iterable[Event], speaker: Speaker) -> list[str]:
    """The log's lines for one step. What was offered and not ticked did not happen."""
    happened = (event for event in events if not isinstance(event, facts.Tick) or event.on)
    return [said for event in happened if (said := line(event, speaker))]


def tone_of(event: Event) -> Tone:
    if isinstance(event, facts.Remark):
        return event.tone
    if isinstance(event, facts.Arrived) or (isinstance(event, facts.RoundStarted) and event.countdowns):
        return "alert"
    has_ended = isinstance(event, facts.EffectChanged | facts.ZoneChanged) and event.change in ("ended", "immune")
    return "reminder" if has_ended or isinstance(event, _REMINDERS) else "plain"


def line(event: Event, speaker: Speaker) -> str:
    """Empty for an event that the step's label already tells."""
    name = speaker.name
    match event:
        case facts.DamageTaken():
            return damage.damage_line(event, speaker)
        case facts.Explosion():
            return damage.explosion_line(event, speaker)
        case facts.Healed():
            return damage.healed_line(event, speaker)
        case facts.PartChanged():
            return damage.part_line(event, speaker)
        case facts.AttackRolled():
            return rolls.attack_line(event, speaker)
        case facts.SaveRolled():
            return rolls.save_line(event, speaker)
        case facts.EffectEarned():
            return cypher.effect_line(event, speaker)
        case facts.Reminder():
            return reminders.reminder_line(event, speaker)
        case facts.Obstructed():
            return reminders.obstructed_line(event)
        case facts.Tick():
            return f"{reminders.tick_text(event, speaker)}."
        case facts.Remark():
            return event.text
        case facts.Rolled():
            return f"{rolled_label(event, speaker)}: {event.dice} = {event.total}."
        case facts.AreaPlaced():
            return _area(event, speaker)
        case facts.ActionUsed():
            return _action(event, speaker)
        case facts.DamageRolled():
            amounts = [damage.amount_text(amount, kind, speaker) for kind, amount in event.damage.items()]
            save = [damage.save_text(event.save, speaker)] if event.save else []
            return "; ".join(filter(None, (*save, " plus ".join(amounts)))) + "."
        case facts.LeftOut():
            causes = {"unavailable": "can't be used", "no_target": "has no other target", "cancelled": "never lands"}
            return f"{name(event.user)}'s {event.action} {causes[event.cause]}."
        case facts.EffectChanged():
            return _effect(event, speaker)
        case facts.OngoingDamage():
            return f"{name(event.target)} is {event.effect}:"
        case facts.ZoneChanged():
            verbs = {"laid": "stays", "aimed": "is under way, and takes effect on its next turn", "ended": "is gone"}
            return f"{capitalized(event.title)} {verbs[event.change]}."
        case facts.Pushed():
            moved = "pushed" if event.feet > 0 else "pulled"
            if event.resisted:
                return f"{name(event.target)} can't be {moved}."
            return f"{name(event.target)} is {moved} {speaker.game.distance(abs(event.feet))}."
        case facts.Spent():
            return _spent(event, speaker)
        case facts.RechargeRolled():
            return f"{event.action}: recharge roll {event.roll}, {'ready' if event.ready else 'not yet'}."
        case facts.InitiativeSet():
            return f"{name(event.target)}: initiative {_initiative(event)}."
        case facts.RoundStarted():
            return " ".join((f"Round {event.round}.", *(f"{title}: now!" for title in event.countdowns)))
        case facts.TurnStarted():
            return ""
        case facts.Arrived():
            return f"{name(event.combatant)} " + (f"will arrive in round {event.round}." if event.round else "arrives.")
        case facts.Prompted():
            return f"{name(event.prompt.combatant)}: {event.prompt.title}."
        case facts.DeathSaves():
            if event.status == "active":
                return f"{name(event.target)} is up, with 1 hit point."
            return f"{name(event.target)} is {event.status}. Successes: {event.successes}, failures: {event.failures}."
        case facts.Reconfigured():
            return " ".join(reconfigured_lines(event, speaker))
        case facts.ControlTaken():
            notes = damage.aftermath_notes(event.aftermath, name(event.morph))
            return " ".join((f"{event.ego} takes control of {name(event.morph)}.", *notes))
        case facts.ShapeChanged():
            return _shape(event, speaker)
        case facts.Exhausted():
            fate = "dies of exhaustion" if event.dies else "is held to half its hit points by exhaustion"
            return f"{name(event.target)} {fate} ({event.before} → {event.after})."
        case facts.Edited():
            whom = listing(map(name, event.targets)) if len(event.targets) <= 3 else f"{len(event.targets)} combatants"
            part = f" ({event.part})" if event.part else ""
            shown = ", ".join(f"{field_word(field)} {value}" for field, value in event.figures.items())
            return f"{whom}{part}, by hand: {shown}."
        case facts.Salvage():
            found = _items(event.items.items()) + ([f"{event.xp:,} XP"] if event.xp else [])
            return f"{name(event.source)}: {'; '.join(found) or 'nothing'}."


def rolled_label(event: facts.Rolled, speaker: Speaker) -> str:
    labels = {
        "damage": f"{speaker.game.type_word(event.subject).capitalize()} damage",
        "healing": "Regained",
        "temp_hp": "Temporary HP",
        "emp": f"EMP on {event.subject}",
        "superior": "For the superior result",
        "extra": "Further damage",
        "lost": "Damage lost beyond its range",
        "arrivals": "How many come",
    }
    return labels.get(event.purpose, event.subject)


def _effect(event: facts.EffectChanged, speaker: Speaker) -> str:
    verbs = {"gained": "is", "ended": "is no longer", "immune": "is immune, and so is not"}
    said = f"{speaker.name(event.target)} {verbs[event.change]} {describe_effect(event.effect, speaker)}."
    rules = event.effect.rules
    if rules and rules.save:
        return f"{said} To end it: {speaker.game.save_text(rules.save)}, rolled as each of their turns ends."
    return said


def _spent(event: facts.Spent, speaker: Speaker) -> str:
    name, (kind, _, title) = speaker.name(event.user), event.what.partition(":")
    if kind in cypher.PAID_FOR:
        return cypher.payment_line(event, speaker)
    if kind == "rest":
        return f"{name}. {allowance_text(title, event.left, event.full)}."
    if kind == "ammo" and event.full == 1:
        return f"{name}'s {title} is {'ready' if event.left else 'spent'}."
    if kind == "ammo":
        return f"{name}'s {title} has {event.left} of {event.full} shots left."
    return f"{name}: {spent_word(event.what)} {event.left} of {event.full}."


def _area(event: facts.AreaPlaced, speaker: Speaker) -> str:
    area = event.placement
    size, (x, y) = speaker.game.distance(area.feet), area.origin
    if area.shape in ("sphere", "ring"):
        return f"Area attack, {size} around ({x:.0f}, {y:.0f})."
    return f"Area attack, a {area.shape} of {size} at ({x:.0f}, {y:.0f})."


def _action(event: facts.ActionUsed, speaker: Speaker) -> str:
    name = speaker.name(event.user)
    heads = {"landed": f"{name}'s {event.action} lands.", "zone": f"{name}'s {event.action} strikes."}
    return " ".join((heads.get(event.how, f"{name}, {event.action}."), *event.text.split()))


def _initiative(event: facts.InitiativeSet) -> str:
    if event.sides and not event.bonus:
        return f"d{event.sides} {event.total}"
    if event.sides:
        return f"d{event.sides} {event.total - event.bonus} {signed(event.bonus)} = {event.total}"
    return f"3 × level = {event.total}" if event.fixed else str(event.total)


def reconfigured_lines(event: facts.Reconfigured, speaker: Speaker) -> list[str]:
    """What happened, and then each side's new figures."""
    return [_reconfigured(event, speaker), *(morph_text(each, speaker) for each in event.sides)]


def _reconfigured(event: facts.Reconfigured, speaker: Speaker) -> str:
    morph, other, modules = speaker.name(event.morph), speaker.name(event.other), listing(event.modules)
    new_name = "" if other == modules else f" as {modules if event.joined else other}"
    if event.joined:
        return f"{other} joins {morph}{new_name}."
    return f"{modules} {'leaves' if len(event.modules) == 1 else 'leave'} {morph}{new_name}."


def _shape(event: facts.ShapeChanged, speaker: Speaker) -> str:
    whose = speaker.whose(event.morph, event.module)
    if event.turns is None:
        given_up = f", in place of {listing(event.given_up)}" if event.given_up else ""
        return f"{whose} has its new shape: {event.shape}{given_up}."
    minutes = event.turns // _TURNS_A_MINUTE
    time = counted(minutes, "minute") if minutes else counted(event.turns, "turn")
    return f"{whose} starts a {event.change} change, to {event.shape}. That takes {time}."


def morph_text(morph: facts.MorphSummary, speaker: Speaker) -> str:
    control = f", {morph.controller} in control" if morph.controller else ""
    return (
        f"{speaker.name(morph.combatant)}: {morph.damage} damage, {counted(morph.wounds, 'wound')}; "
        f"DUR {morph.durability}, WT {morph.wound_threshold or 'none'}, DR {morph.death_rating}, "
        f"AV {morph.armor[0]}/{morph.armor[1]}, {morph.size}; {morph.status}{control}."
    )


def _items(items: Iterable[tuple[str, int]]) -> list[str]:
    return [f"{quantity} × {title}" for title, quantity in items]


def haul(events: Iterable[Event]) -> list[str]:
    """All that was salvaged, added up, as a list to copy."""
    salvaged = [event for event in events if isinstance(event, facts.Salvage)]
    if not salvaged:
        return []
    items: Counter[str] = Counter()
    for event in salvaged:
        items.update(event.items)
    xp = sum(event.xp for event in salvaged)
    found = _items(sorted(items.items())) or ["Nothing to salvage"]
    return [*found, f"{xp:,} XP from {counted(len(salvaged), 'foe')}"] if xp else found
