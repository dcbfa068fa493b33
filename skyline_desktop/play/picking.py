"""Entries that choose one thing from a short list, by its number or its letters."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, active_effects
from skyline_desktop.engine.queries import is_out, loose_weapons, part_noun
from skyline_desktop.engine.rules.actions.choices import choices_of, find_choice, inability
from skyline_desktop.engine.rules.actions.zones import active_zones, is_in
from skyline_desktop.play.entry import Mode, Proposal, Selection, Suggestion, Typing
from skyline_desktop.play.typed.dialects import DIALECTS
from skyline_desktop.play.typed.manner import manner_of, take_manner
from skyline_desktop.play.typed.phrases import require_target_number, with_target_numbers
from skyline_desktop.play.using import in_order_of_use, likeliest_action
from skyline_desktop.statblocks.figures.gear import stock_shapes
from skyline_desktop.statblocks.figures.records import ShapeChange
from skyline_desktop.statblocks.vocabulary import search_key

_DC = re.compile(r"(?<=\S) (?:dc ?)?([0-9]{1,3})$", re.IGNORECASE)


class Option(NamedTuple):
    title: str
    command: do.Command | None
    obstacle: str = ""

    @property
    def label(self) -> str:
        return f"{self.title} ({self.obstacle})" if self.obstacle else self.title


def _attachments(chosen: Selection) -> list[Option]:
    own = chosen.targets[0]
    others = (each for each in chosen.state.combatants.values() if part_noun(each) == "module" and each is not own)
    return [Option(each.name, do.Attach(each.name, own.name)) for each in others if not is_out(each)]


def _heirs(chosen: Selection) -> list[Option]:
    own, options = chosen.targets[0], []
    for ego in own.egos:
        if ego.role == "privileged":
            home = own.modules[ego.module]
            obstacle = "" if home.status == "functional" else f"{home.title} is {home.status}"
            options.append(Option(ego.name, do.TakeControl(own.name, ego.name), obstacle))
    return options


def _conditions(chosen: Selection) -> list[Option]:
    titles = (effect.title for each in chosen.targets for effect in active_effects(each, chosen.state.clock))
    return [Option(title, do.EndCondition(chosen.names, title)) for title in dict.fromkeys(titles)]


def _escapes(chosen: Selection) -> list[Option]:
    own = chosen.targets[0]
    effects = (each for each in active_effects(own, chosen.state.clock) if each.rules and each.rules.escape)
    return [Option(each.title, do.Escape(own.name, each.title)) for each in effects]


def _pools(chosen: Selection) -> list[Option]:
    """A player's turn selects a foe, so the acting one's pools then come first, and each option says whose it is."""
    selected, acting = chosen.targets[0], chosen.state.acting
    if not (acting and acting.figures.player and acting.side != selected.side and body_of(acting).pools(acting)):
        return _pools_of(selected)
    return [each._replace(title=f"{own.name}: {each.title}") for own in (acting, selected) for each in _pools_of(own)]


def _pools_of(own: Combatant) -> list[Option]:
    """A plain point of each, and then what a point can buy. Those spent on a roll are ticks in its preview."""
    pools = body_of(own).pools(own)
    obstacles = {pool: "" if points.left else "none left" for pool, points in pools.items()}
    options = [
        Option(f"{pool.capitalize()} {left} / {full}", do.Spend(own.name, f"pool:{pool}"), obstacles[pool])
        for pool, (left, full) in pools.items()
    ]
    uses = {
        "Go first": do.UsePool(own.name, "go_first"),
        "Extra action": do.UsePool(own.name, "extra_action"),
        "Ignore a wound": do.UsePool(own.name, "ignore_wound"),
        "Go first, in the mesh": do.UsePool(own.name, "go_first", "insight"),
        "Extra action, in the mesh": do.UsePool(own.name, "extra_action", "insight"),
    }
    return options + [Option(title, use, obstacles[use.pool]) for title, use in uses.items() if use.pool in pools]


def _shapes(chosen: Selection) -> list[Option]:
    """For the module that is aimed at: a change of each size for the GM to describe, and then the catalogue."""
    name, part = chosen.names[0], chosen.part
    return [
        *(
            Option(f"Any {change} change", do.ChangeShape(name, "another form", part, change))
            for change in get_args(ShapeChange)
        ),
        *(Option(each.title, do.ChangeShape(name, each.title, part)) for each in stock_shapes().values()),
    ]


def _torn_weapons(chosen: Selection) -> list[Option]:
    """They go to the selected or to the one whose turn it is, the machine's foes before its friends."""
    options = []
    for source, position in loose_weapons(chosen.state).values():
        takers = {each.id: each for each in (chosen.targets[0], chosen.state.acting) if each and each is not source}
        for taker in sorted(takers.values(), key=lambda each: each.side == source.side):
            part = source.figures.parts[position].title
            give = do.Give(source.name, part, taker.name)
            obstacle = "held" if source.parts[position].given else ""
            options.append(Option(f"{taker.name} takes {source.name}'s {part}", give, obstacle))
    return options


def _magazines(chosen: Selection) -> list[Option]:
    """Those of the one whose turn it is, and of the selected."""
    owners = {each.id: each for each in (chosen.state.acting, *chosen.targets) if each}
    return [
        Option(f"{own.name}'s {each.title}, {each.ammo_left} / {each.figures.ammo}", do.Reload(own.name, each.title))
        for own in owners.values()
        for each in choices_of(chosen.state, own)
        if each.ammo_left is not None and each.ammo_left < each.figures.ammo
    ]


def _zone_moves(chosen: Selection) -> list[Option]:
    options = []
    for zone in reversed(active_zones(chosen.state)):
        leaves = all(is_in(zone, each) for each in chosen.targets)
        title = f"{'Out of' if leaves else 'Into'} {zone.rules.title}"
        options.append(Option(title, do.EnterZone(zone.id, chosen.names, leaves)))
    return options


def _zones(chosen: Selection) -> list[Option]:
    names = chosen.state.combatants
    return [
        Option(f"{names[zone.user].name}'s {zone.rules.title}", do.EndZone(zone.id))
        for zone in active_zones(chosen.state)
    ]


LISTS: dict[Mode, tuple[Callable[[Selection], list[Option]], str]] = {
    "attach": (_attachments, "{name} has no working flexbot to attach to."),
    "take_control": (_heirs, "{name} has no privileged ego to take control."),
    "end_condition": (_conditions, "{name} has no condition to end."),
    "escape": (_escapes, "{name} has nothing to break free of."),
    "spend": (_pools, "{name} has no pool to spend."),
    "shape": (_shapes, ""),
    "give": (_torn_weapons, "Tear a weapon off a machine, and select whoever takes it up."),
    "reload": (_magazines, "{name} has nothing to reload."),
    "zone": (_zone_moves, "No action has left a zone behind."),
    "end_zone": (_zones, "No action has left a zone behind."),
}
"""By mode: its options, and what to say when there are none."""


def _narrowed(
    options: list[Option], text: str, words: Sequence[str] = (), usual: str = ""
) -> tuple[Option | None, tuple[Suggestion, ...]]:
    """The best fit, and those to list, which keep ``words``. Digits that are no option's number are part of a title.

    ``usual`` is the title of the best while nothing is typed.
    """
    typed, numbered = search_key(text.strip()), list(enumerate(options, 1))
    best = next((option for number, option in numbered if str(number) == typed), None)
    if not typed:
        best = next((option for option in options if option.title == usual), None)
    if best is None:
        numbered = [(number, option) for number, option in numbered if typed in search_key(option.title)]
        best = min(
            (option for _, option in numbered),
            key=lambda each: (not search_key(each.title).startswith(typed), bool(each.obstacle)),
            default=None,
        )
    listed = tuple(
        Suggestion(f"{number}  {each.label}", " ".join((str(number), *words)), bool(each.obstacle), each is best)
        for number, each in numbered
    )
    return best, listed


def _ruled(command: do.Command | None, typing: Typing) -> do.Command | None:
    return replace(command, **typing.rulings.fields()) if isinstance(command, do.Rolling) else command


def pick(typing: Typing, chosen: Selection) -> Proposal:
    list_for, nothing = LISTS[typing.mode]
    options = list_for(chosen)
    best, listed = _narrowed(options, typing.text or typing.action)
    if best is None:
        return Proposal(hint="Nothing here is called that." if options else nothing.format(name=chosen.names[0]))
    return Proposal(_ruled(best.command, typing), suggestions=listed if len(listed) > 1 else ())


def pick_action(typing: Typing, chosen: Selection) -> Proposal:
    """Nothing is rolled until one is chosen."""
    user = chosen.state.combatants[typing.user or 0]
    words, text = take_manner(typing.text)
    options = [Option(each.title, None, each.obstacle) for each in in_order_of_use(chosen.state, user)]
    # "Cannon Burst" is a title, though "burst" alone is a firing mode.
    if words and any(search_key(typing.text.strip()) in search_key(each.title) for each in options):
        words, text = [], typing.text
    usual = likeliest_action(chosen.state, user)
    best, listed = _narrowed(options, text, words, usual.title if usual else "")
    if best is None:
        return Proposal(hint=f"{user.name} has no such action." if options else f"{user.name} has no actions.")
    cause = inability(chosen.state, user, find_choice(chosen.state, user, best.title))
    if cause and "anyway" not in words:
        return Proposal(hint=f"{user.name} is {cause}, and can't act. Type “anyway” to overrule.", suggestions=listed)
    chosen_action = Typing("use", " ".join(words), user=user.id, action=best.title)
    return Proposal(hint=f"Enter rolls {best.title}.", suggestions=listed, leads_to=chosen_action)


def pick_check(typing: Typing, chosen: Selection) -> Proposal:
    """A save or a skill for all the selected, such as ``dex``, ``perc 15`` or ``ste adv``."""
    words, text = take_manner(typing.text)
    if DIALECTS[chosen.state.system].has_steps:
        text = with_target_numbers(text)
    manner, dc = manner_of(words), _DC.search(text)
    if dc and DIALECTS[chosen.state.system].has_steps:
        require_target_number(int(dc[1]))
    game = game_for(chosen.targets[0])
    skills = sorted({name for each in chosen.targets for name in game.ratings(each)} - set(game.abilities))
    titles = {name: f"{game.ability_word(name)} {game.save_word}" for name in game.abilities}
    titles |= {name: game.ability_word(name) for name in skills}
    if game.checks_differ_from_saves:
        titles |= {f"{name} check": f"{game.ability_word(name)} check" for name in game.abilities}
    number, levels = int(dc[1]) if dc else None, manner.damage_effort + manner.ease_effort
    effort = {each.name: levels for each in chosen.targets if levels and game_for(each).most_effort(each)}
    options = [
        Option(title, do.Check(chosen.names, what, number, manner.edge, manner.modifier, effort=effort))
        for what, title in titles.items()
    ]
    name = _DC.sub("", text)
    best, listed = _narrowed(options, titles.get(name.casefold(), name), [*dc.groups(), *words] if dc else words)
    if best is None:
        return Proposal(hint="There is no such roll.")
    if not name:
        return Proposal(hint="Type its first letters or its number, and any number to reach.", suggestions=listed)
    return Proposal(_ruled(best.command, typing), suggestions=listed if 1 < len(listed) < len(options) else ())
