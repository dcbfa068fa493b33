"""Turns what the GM has typed and selected into a command. The engine decides what comes of it."""

from collections.abc import Callable

from msgspec.structs import replace

from skyline_desktop.engine.games import game_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.areas import caught_in, placement_of
from skyline_desktop.engine.rules.checks import roll_key
from skyline_desktop.play.areas import with_ticks
from skyline_desktop.play.entry import Mode, Proposal, Selection, Suggestion, Typing
from skyline_desktop.play.following import next_check
from skyline_desktop.play.picking import LISTS, pick, pick_action, pick_check
from skyline_desktop.play.typed.damage import Entry, parse_entry, parse_whole
from skyline_desktop.play.typed.phrases import Area, EntryError, take_area
from skyline_desktop.play.typed.timing import conditions_starting, parse_condition, parse_countdown
from skyline_desktop.play.using import compose_use
from skyline_desktop.statblocks.figures.abilities import AreaFigures
from skyline_desktop.statblocks.vocabulary import ALL_TYPES, STAT_POOLS

DEFAULT_AREA_FEET = 20


def compose(typing: Typing, chosen: Selection) -> Proposal:
    """Raises ``SkylineError`` for text that can't be understood."""
    if typing.mode == "countdown":
        return Proposal(parse_countdown(typing.text))
    if typing.mode == "revise":
        return Proposal(hint="The last step rolled nothing.")
    if not chosen.targets:
        return Proposal(hint="Add combatants at the foot of the turn order, or from the library.")
    return _COMPOSERS[typing.mode](typing, chosen)


def attacker_of(typing: Typing, chosen: Selection) -> str | None:
    if typing.attacker is not None:
        return typing.attacker or None
    acting = chosen.state.acting
    return acting.name if acting and all(each.side != acting.side for each in chosen.targets) else None


def _entry(text: str, chosen: Selection) -> Entry:
    figures = chosen.targets[0].figures
    own = (kind for part in (figures.body, *figures.parts) for kind in (*part.multipliers, *part.accepts))
    return parse_entry(text, [kind for kind in own if kind != ALL_TYPES], chosen.state.system)


def _whole(text: str, what: str) -> int | None:
    return parse_whole(text, what) if text.strip() else None


def _stat_pool(entry: Entry) -> str:
    return next((pool for pool in ("speed", "intellect") if pool in entry.flags), "might")


def _damage(typing: Typing, chosen: Selection) -> Proposal:
    if typing.text.lstrip().startswith("+"):
        return _heal(typing._replace(text=typing.text.lstrip()[1:]), chosen)
    if is_area_attack(typing):
        return _area(typing, chosen)
    if not typing.text.strip():
        return Proposal()
    entry = _entry(typing.text, chosen)
    if entry.save:
        proposal = _among(typing, chosen, entry, [each.id for each in chosen.targets], area=chosen.part is None)
        if len(proposal.caught or ()) == 1 and chosen.targets[0].at and chosen.part is None:
            return proposal._replace(hint=f"A click on the map makes it an area of {_default_size(chosen)}.")
        return proposal
    return Proposal(_hit(typing, chosen, entry, chosen.names))


def _default_size(chosen: Selection) -> str:
    return game_of(chosen.state.system).length(DEFAULT_AREA_FEET)


def _save_of(entry: Entry) -> do.SaveSpec | None:
    return do.SaveSpec(*entry.save) if entry.save else None


def _hit(typing: Typing, chosen: Selection, entry: Entry, names: tuple[str, ...], *, area: bool = False) -> do.Hit:
    typed_roll = _whole(typing.roll, "The attack roll")
    roll = entry.roll if typed_roll is None else typed_roll
    rulings, damage = typing.rulings, entry.damage
    if "half" in entry.flags:
        halved: dict[str, do.GivenShare] = dict.fromkeys(names, "half")
        rulings = rulings._replace(shares=rulings.shares | {"": halved | rulings.shares.get("", {})})
    # Only an attack takes its attacker's usual type, so that a bare number deals just that.
    if roll is not None and not area:
        damage = entry.typed_as(chosen.usual_type)
    hit = do.Hit(
        names,
        damage,
        part=None if area else chosen.part,
        roll=roll,
        attacker=attacker_of(typing, chosen),
        armor_piercing="ap" in entry.flags,
        critical="crit" in entry.flags,
        doubled=entry.doubled,
        overrule=typing.overrule,
        area=area,
        stat_pool=_stat_pool(entry),
        save=_save_of(entry),
        ignores_armor=entry.ignores_armor,
        **rulings.fields(),
    )
    return _with_steps(hit, entry, chosen.state)


def _with_steps(hit: do.Hit, entry: Entry, state: Encounter) -> do.Hit:
    """Effort is the attacker's, unless it is the party's characters who roll: then it eases their defense."""
    steps, levels = entry.steps, entry.steps.damage_effort + entry.steps.ease_effort
    players = {each.name for each in state.combatants.values() if each.figures.player}
    defenders = [name for name in players if name in hit.target] if isinstance(hit.target, tuple) else []
    is_defended = hit.save or (hit.roll is not None and hit.attacker not in players)
    if levels and defenders and is_defended:
        return replace(hit, eased=steps.eased, cost=steps.cost, effort=dict.fromkeys(sorted(defenders), levels))
    # Any Pool that is named pays, also for Effort that is chosen in the preview.
    pool = steps.effort_pool or next((each for each in STAT_POOLS if each in entry.flags), "")
    return replace(hit, **steps._replace(effort_pool=pool)._asdict())


def is_area_attack(typing: Typing) -> bool:
    """Damage that names an area, or that has been aimed on the map, is one with no need to say so first."""
    if typing.mode == "damage":
        return typing.center is not None or take_area(typing.text)[0] is not None
    return typing.mode == "area"


def _area(typing: Typing, chosen: Selection) -> Proposal:
    area, rest = take_area(typing.text)
    state, (shape, feet) = chosen.state, area or Area("sphere", DEFAULT_AREA_FEET)
    attacker = _caster(typing, chosen)
    point = typing.center or (chosen.targets[0].at if area else None)
    placement = placement_of(AreaFigures(shape, feet), attacker, point, None)
    placements = (placement,) if placement else ()
    if not rest.strip():
        hint = "Type its damage. It strikes those selected, or click where it goes on the map."
        return Proposal(hint=hint, placements=placements, point=point, caught=())
    entry = _entry(typing.text, chosen)
    if point is None or placement is None:
        return _among(typing, chosen, entry, [each.id for each in chosen.targets], area=True)
    found = caught_in(state, placement, attacker)
    is_rolled = entry.roll is not None or typing.roll.strip() or any(entry.steps)
    is_plain = not (is_rolled or "half" in entry.flags or entry.doubled or entry.ignores_armor)
    if list(with_ticks(found, typing.caught)) != found or not is_plain or _stat_pool(entry) != "might":
        return _among(typing, chosen, entry, found, area=True)._replace(placements=placements, point=point)
    blast = do.Blast(
        point,
        feet,
        entry.damage,
        "ap" in entry.flags,
        _save_of(entry),
        attacker.name if attacker else None,
        shape,
        **typing.rulings.fields(),
    )
    hint = "" if area else f"An area of {_default_size(chosen)}. Type another size to change it."
    return Proposal(blast, hint, placements=placements, point=point, caught=tuple(found))


def _caster(typing: Typing, chosen: Selection) -> Combatant | None:
    """A cone or a line starts at the one whose turn it is, unless the GM has named another."""
    if typing.attacker is None:
        return chosen.state.acting
    return next((each for each in chosen.state.combatants.values() if each.name == typing.attacker), None)


def _among(typing: Typing, chosen: Selection, entry: Entry, found: list[int], *, area: bool) -> Proposal:
    """Damage to those who were found, and whomever the GM has ticked in."""
    caught = with_ticks(found, typing.caught)
    if not caught:
        return Proposal(hint="Tick those whom it catches.", caught=())
    names = tuple(chosen.state.combatants[key].name for key in caught)
    is_area = area and (len(caught) > 1 or is_area_attack(typing))
    return Proposal(_hit(typing, chosen, entry, names, area=is_area), caught=caught)


def _amount(text: str, chosen: Selection) -> Entry:
    entry = _entry(text, chosen)
    if entry.save or entry.area:
        raise EntryError("Only damage has a save or an area. Select those who gain it.")
    return entry


def _heal(typing: Typing, chosen: Selection) -> Proposal:
    if not typing.text.strip():
        return Proposal(hint="Type how much is regained.")
    entry = _amount(typing.text, chosen)
    return Proposal(
        do.Repair(chosen.names, entry.amount, chosen.part, entry.wounds, _stat_pool(entry), dice=typing.rulings.dice)
    )


def _temp_hp(typing: Typing, chosen: Selection) -> Proposal:
    return Proposal(do.TempHp(chosen.names, _amount(typing.text, chosen).amount, dice=typing.rulings.dice))


def _detach(typing: Typing, chosen: Selection) -> Proposal:
    if not chosen.parts:
        return Proposal(hint="Select the modules on the diagram. Ctrl-click, or Shift and a letter, adds one more.")
    return Proposal(do.Detach(chosen.names[0], tuple(chosen.parts), wounds=_whole(typing.text, "The number of wounds")))


def _emp(typing: Typing, chosen: Selection) -> Proposal:
    return Proposal(do.Emp(chosen.names[0], **typing.rulings.fields()))


def _condition(typing: Typing, chosen: Selection) -> Proposal:
    titles = conditions_starting(typing.text, chosen.state)
    if not typing.text.strip():
        return Proposal(suggestions=tuple(Suggestion(title, title) for title in titles))
    command = parse_condition(typing.text, chosen.state, chosen.names)
    if command.save:
        return Proposal(command, "It takes hold with no roll. If a first save can avoid it, roll that beforehand.")
    if command.turn_of or command.rounds or command.damage or command.concentration:
        return Proposal(command)
    acting = chosen.state.acting or chosen.targets[0]
    lasting = [
        f"until {edge}{name}'s turn"
        for name in dict.fromkeys((acting.name, chosen.names[0]))
        for edge in ("", "the end of ")
    ]
    texts = [*(f"{command.title} {each}" for each in (*lasting, "for 1 round", "for 10 rounds")), *titles[1:]]
    return Proposal(command, suggestions=tuple(Suggestion(text, text) for text in texts))


def _ongoing(typing: Typing, chosen: Selection) -> Proposal:
    if typing.text.strip():
        return _condition(typing, chosen)
    return Proposal(hint="Name it. Any damage is taken as each of its turns starts, and any save rolled as each ends.")


def _answer(typing: Typing, chosen: Selection) -> Proposal:
    """What is typed is the player's total, as it is for any other roll."""
    prompt, rulings = next_check(chosen.state), typing.rulings
    if prompt is None:
        return Proposal(hint="No check is waiting.")
    if (total := _whole(typing.text, "The roll")) is not None:
        rulings = rulings._replace(totals={roll_key(prompt): total} | rulings.totals)
    return Proposal(do.Answer(prompt.id, **rulings.fields()))


def _initiative(typing: Typing, chosen: Selection) -> Proposal:
    value = _whole(typing.text, "Initiative")
    command = do.Initiative(chosen.names, value, together=True)
    return Proposal(command, "Enter rolls it.", is_secret=True) if value is None else Proposal(command)


_COMPOSERS: dict[Mode, Callable[[Typing, Selection], Proposal]] = {
    "damage": _damage,
    "heal": _heal,
    "temp_hp": _temp_hp,
    "area": _area,
    "detach": _detach,
    "emp": _emp,
    "act": pick_action,
    "use": compose_use,
    **dict.fromkeys(LISTS, pick),
    "condition": _condition,
    "ongoing": _ongoing,
    "check": pick_check,
    "answer": _answer,
    "initiative": _initiative,
}
