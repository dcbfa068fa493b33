"""The GM's last word: any figure, state or option, set directly."""

from collections.abc import Iterable

from msgspec import structs
from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.engine.commands import Edit, Reveal, Set
from skyline_desktop.engine.flexbots.condition import settle
from skyline_desktop.engine.flexbots.harm import from_the_most, share_out
from skyline_desktop.engine.harm import named
from skyline_desktop.engine.queries import damage_of
from skyline_desktop.engine.refiguring import health_after, refigured
from skyline_desktop.engine.state import Combatant, Options, Template
from skyline_desktop.engine.work import BODY, Refusal, Work, find_part, group_name, name_key, within
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.records import PartFigures

OPTION_TITLES = {
    "components": "Component rules",
    "near_miss": "Near-miss margin",
    "surviving_modules": "Surviving modules",
    "emp": "EMP",
}
_FIELD_WORDS = {
    "armor_value": "AV",
    "hp": "health",
    "max_hp": "full health",
    "temp_hp": "temporary HP",
    "defense": "AC",
    "stat_pools": "Pools",
}
_FIGURES = {
    "pool": ("hp", "max_hp", "temp_hp", "defense", "death_saves"),
    "none": ("hp", "max_hp", "defense"),
    "stat_pools": ("stat_pools",),
    "wounds": ("damage", "wounds"),
    "part": ("hp", "max_hp", "defense", "torn"),
}


def set_options(work: Work, command: Set) -> str:
    changes = {name: value for name, value in structs.asdict(command.options).items() if value is not None}
    if "near_miss" in changes:
        margin = changes["near_miss"]
        changes["near_miss"] = (
            Options().near_miss if margin is True else within(int(margin), "The near-miss margin", 0, 100)
        )
    work.change(options=replace(work.state.options, **changes))
    for combatant in list(work.combatants.values()):
        if combatant.figures.health == "wounds" and "surviving_modules" in changes:
            settle(work, combatant)
    said = [f"{OPTION_TITLES[name]}: {'on' if value is True else value or 'off'}" for name, value in changes.items()]
    return ", ".join(said) or "Options unchanged"


def edit(work: Work, command: Edit) -> str:
    targets = work.find_all(command.target)
    given = {
        name: value
        for name, value in structs.asdict(command).items()
        if value is not None and name not in ("target", "part")
    }
    if not given:
        raise Refusal("There is nothing to set.")
    whom = named(targets, find_part(targets[0], command.part))
    for target in targets:
        position = find_part(target, command.part)
        _require_figures(target, position, given)
        edited = refigured(_general(work, target, command), position, command)
        if edited.figures.health == "wounds":
            settle(work, _morph(edited, position, command))
        else:
            work.put(_pool(edited, command) if position == BODY else _component(edited, position, command))
    words = {_FIELD_WORDS.get(name, name.replace("_", " ")): value for name, value in given.items()}
    shown = (f"{word} {'yes' if value is True else 'no' if value is False else value}" for word, value in words.items())
    work.note(f"{whom}, by hand: {', '.join(shown)}.")
    return f"Set {listing(words)} of {whom}"


def _require_figures(target: Combatant, position: int, given: Iterable[str]) -> None:
    """A figure that it does not have must not look as if it had been set."""
    has = _FIGURES["part" if position != BODY and target.figures.health != "wounds" else target.figures.health]
    for name in given:
        if name not in has and any(name in figures for figures in _FIGURES.values()):
            word = _FIELD_WORDS.get(name, name.replace("_", " "))
            raise Refusal(f"{named([target], position)} has no “{word}” to set.")


def _general(work: Work, target: Combatant, command: Edit) -> Combatant:
    plain = ("side", "hidden", "notes", "remote", "looted")
    changes = {name: value for name in plain if (value := getattr(command, name)) is not None}
    within(len(command.notes or ""), "The length of notes", 0, limits.PROSE_CHARACTERS)
    if command.group is not None:
        changes["group"] = group_name(command.group)
    if command.name is not None:
        same = name_key(command.name) == name_key(target.name)
        changes["name"] = " ".join(command.name.split()) if same else work.free_name(command.name)
    if command.facing is not None:
        changes["facing"] = command.facing % 360
    if command.arrives is not None:
        changes["arrives"] = within(command.arrives, "The round of arrival")
    return replace(target, **changes)


def _refigured(part: PartFigures, command: Edit) -> PartFigures:
    max_hp = part.max_hp if command.max_hp is None else within(command.max_hp, "Full health", 1)
    return replace(
        part, max_hp=max_hp, defense=part.defense if command.defense is None else within(command.defense, "AC")
    )


def _health(now: int, was_full: int, full: int, wanted: int | None) -> int:
    return health_after(now, was_full, full) if wanted is None else within(wanted, "Health", 0, full)


def _pool(target: Combatant, command: Edit) -> Combatant:
    figures, body = target.figures, _refigured(target.figures.body, command)
    if body != figures.body:
        health = "pool" if figures.health == "none" and body.max_hp else figures.health
        target = replace(
            target, template=Template(target.template.document, replace(figures, body=body, health=health))
        )
    if command.hp is not None and not body.max_hp:
        raise Refusal(f"No health is tracked for {target.name}. Set the full health first.")
    hp = _health(target.hp, figures.body.max_hp, body.max_hp, command.hp)
    successes, failures = command.death_saves or target.death_saves
    pools = dict(target.stat_pools)
    for word, points in (command.stat_pools or {}).items():
        pool = name_key(word)
        if pool not in pools:
            raise Refusal(f"{target.name} has no {pool.capitalize()} Pool.")
        pools[pool] = within(points, pool.capitalize(), 0, figures.stat_pools[pool])
    return replace(
        target,
        hp=hp,
        temp_hp=target.temp_hp if command.temp_hp is None else within(command.temp_hp, "Temporary HP"),
        death_saves=(0, 0) if hp else (within(successes, "Successes", 0, 3), within(failures, "Failures", 0, 3)),
        stat_pools=pools,
    )


def _component(target: Combatant, position: int, command: Edit) -> Combatant:
    """Changes that one component alone: the pool stays, and nothing explodes."""
    figures, parts = list(target.figures.parts), list(target.parts)
    was, part = figures[position], parts[position]
    figures[position] = _refigured(was, command)
    if figures[position] != was:
        target = replace(
            target, template=Template(target.template.document, replace(target.figures, parts=tuple(figures)))
        )
    hp = _health(part.hp, was.max_hp, figures[position].max_hp, command.hp)
    torn = part.torn if command.torn is None else command.torn
    clean = torn and (part.clean_tear if part.torn else target.hp > 0 and hp == figures[position].max_hp)
    parts[position] = replace(part, hp=hp, torn=torn, clean_tear=clean)
    return replace(target, parts=tuple(parts))


def _morph(target: Combatant, position: int, command: Edit) -> Combatant:
    """Lowering damage by hand undoes destruction, as a repair does not: it corrects a mistake."""
    modules = list(target.modules)
    chosen = range(len(modules)) if position == BODY else [position]
    morph_wounds, wrecked = target.morph_wounds, target.wrecked
    if command.damage is not None:
        change = within(command.damage, "Damage") - (
            damage_of(target) if position == BODY else modules[position].damage
        )
        if change >= 0:
            shares = share_out(modules, change) if position == BODY else [change]
        else:
            shares = [-points for points in from_the_most([modules[each].damage for each in chosen], -change)]
        for each, share in zip(chosen, shares, strict=True):
            module = modules[each]
            direct = module.direct if position == BODY and share > 0 else max(0, module.direct + share)
            modules[each] = replace(module, direct=direct, shared=module.damage + share - direct)
        if change < 0:
            revived = range(len(modules)) if wrecked else chosen
            modules = [replace(each, status="functional") if at in revived else each for at, each in enumerate(modules)]
            wrecked = False
    if command.wounds is not None and position != BODY:
        modules[position] = replace(modules[position], wounds=within(command.wounds, "Wounds"))
    elif command.wounds is not None:
        own = [module.wounds for module in modules]
        morph_wounds = max(0, within(command.wounds, "Wounds") - sum(own))
        cured = from_the_most(own, max(0, sum(own) - command.wounds))
        modules = [replace(module, wounds=module.wounds - each) for module, each in zip(modules, cured, strict=True)]
    return replace(target, modules=tuple(modules), morph_wounds=morph_wounds, wrecked=wrecked)


def reveal(work: Work, command: Reveal) -> str:
    targets = work.find_all(command.target)
    for target in targets:
        position = find_part(target, command.part)
        shown = command.revealed
        work.put(
            target,
            parts=tuple(
                replace(part, revealed=shown) if position in (BODY, at) else part
                for at, part in enumerate(target.parts)
            ),
            modules=tuple(
                replace(each, revealed=shown) if position in (BODY, at) else each
                for at, each in enumerate(target.modules)
            ),
        )
    first = find_part(targets[0], command.part)
    verb = "Conceal" if not command.revealed else "Scan" if first == BODY else "Reveal"
    return f"{verb} {named(targets, first)}"
