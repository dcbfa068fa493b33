"""The GM's say in the preview: real dice, verdicts, who is reached, and how an action is used."""

from functools import partial
from typing import TypeVar

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.commands import GivenShare, Share
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import is_out, part_titles
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.following import still_standing
from skyline_desktop.play.preview.rows import MenuItem, RealRoll
from skyline_desktop.play.typed.manner import take_manner

V = TypeVar("V")
_NEXT_SHARE: dict[Share, Share] = {"full": "half", "half": "none", "none": "full"}
_MOST_TARGETS_LISTED = 30
_EXCLUDED_BY = {"adv": "dis", "dis": "adv", "eased": "hindered", "hindered": "eased", "burst": "auto", "auto": "burst"}


def use_real_dice(fight: Fight, roll: RealRoll, total: int | None) -> None:
    """None goes back to our own roll. Either way the dice decide again."""
    rulings = fight.typing.rulings
    given = _without(getattr(rulings, roll.field), roll.key)
    if total is not None:
        given[roll.key] = total
    fight.rule(**{roll.field: given}, verdicts=_without(rulings.verdicts, roll.key))


def overrule(fight: Fight, key: str, succeeds: bool) -> None:
    """Turns the verdict round, or leaves it to the dice again."""
    verdicts = fight.typing.rulings.verdicts
    fight.rule(verdicts=_without(verdicts, key) if key in verdicts else verdicts | {key: not succeeds})


def toggle_tick(fight: Fight, key: str, is_on: bool) -> None:
    ticks = fight.typing.rulings.ticks
    fight.rule(ticks=ticks | {key: not ticks.get(key, is_on)})


def toggle_obstacle(fight: Fight) -> None:
    fight.write(overrule=not fight.typing.overrule)


def set_share(fight: Fight, blast: str, name: str, share: GivenShare | None) -> None:
    """None leaves it to the map and the dice."""
    shares = fight.typing.rulings.shares
    given = _without(shares.get(blast, {}), name)
    if share:
        given[name] = share
    fight.rule(shares=shares | {blast: given})


def next_share(fight: Fight, blast: str, name: str, share: Share) -> None:
    set_share(fight, blast, name, _NEXT_SHARE[share])


def catch(fight: Fight, ids: tuple[int, ...], is_in: bool) -> None:
    fight.write(caught=fight.typing.caught | dict.fromkeys(ids, is_in))


def toggle_word(fight: Fight, word: str) -> None:
    """Adds a word such as ``adv`` to the entry, or takes it out."""
    words, _ = take_manner(fight.typing.text)
    others = [each for each in words if each not in (word, _EXCLUDED_BY.get(word))]
    fight.write(text=" ".join(others if word in words else [*others, word]))


def target_menu(fight: Fight, attack: int, now: int) -> list[MenuItem]:
    """The user's foes first."""
    state, foes = fight.state, fight.selection.foes
    others = (key for key in state.order if key not in foes and key != fight.typing.user)
    listed = [key for key in (*foes, *others) if not is_out(state.combatants[key])][:_MOST_TARGETS_LISTED]

    def choose(key: int) -> None:
        earlier = {other: whom for other, whom in fight.typing.retargets.items() if other != attack}
        fight.write(retargets=earlier | {attack: key})

    return [MenuItem(state.combatants[key].name, key == now, partial(choose, key)) for key in listed]


def choice_menu(fight: Fight, step: int, titles: list[str], now: str) -> list[MenuItem]:
    def choose(title: str) -> None:
        fight.write(choices=fight.typing.choices | {step: title})

    return [MenuItem(title, title == now, partial(choose, title)) for title in titles]


def effort_menu(fight: Fight, roller: Combatant, key: str, now: int) -> list[MenuItem]:
    effort = fight.typing.rulings.roll_effort
    return [
        MenuItem(
            f"Effort {levels}" if levels else "No Effort",
            levels == now,
            partial(fight.rule, roll_effort=effort | {key: levels}),
        )
        for levels in range(game_for(roller).most_effort(roller) + 1)
    ]


def parts_menu(fight: Fight, target: Combatant) -> list[MenuItem]:
    """The components that an area attack can be ruled to strike too."""
    further = fight.typing.rulings.further_parts
    ticked = further.get(target.name, ())

    def toggle(title: str) -> None:
        titles = tuple(each for each in ticked if each != title) if title in ticked else (*ticked, title)
        fight.rule(further_parts=further | {target.name: titles})

    standing = still_standing(target, part_titles(target))
    return [MenuItem(title, title in ticked, partial(toggle, title)) for title in standing]


def _without(given: dict[str, V], key: str) -> dict[str, V]:
    return {other: value for other, value in given.items() if other != key}
