"""Every action, trigger and zone of every bundled block is played, in each of its games."""

import pytest

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled, Pushed, SaveRolled
from skyline_desktop.engine.queries import health, part_title
from skyline_desktop.engine.rules.actions.choices import choices_of, find_choice
from skyline_desktop.engine.rules.actions.zones import active_zones
from skyline_desktop.statblocks.figures.derive import systems_of
from tests.bestiary.roster import EVERYONE, block
from tests.bestiary.table import PARTY, Table

GAMES = [(block_id, system) for block_id in EVERYONE for system in systems_of(block(block_id))]
EVERY_TICK = ("",)


def abilities(block_id, system):
    table = Table(block_id, system)
    return choices_of(table.state, table["It"])


def sights(table):
    """What a GM can see of the combatants."""
    return [(health(each), each.parts, each.side, table.effects(each.name)) for each in table.state.combatants.values()]


def prepared(block_id, system, action):
    """It is hurt and held, so that there is something to mend, and all that the action asks for is so."""
    table = Table(block_id, system)
    if table["It"].hp:
        table.do(do.Edit(target="It", hp=table["It"].hp // 2))
    table.do(do.AddCondition(target="It", title="netted"))
    table.lose(
        *(part_title(table["It"], each.part) for each in action.outcomes if each.part not in (None, *action.needs))
    )
    for need in action.only_if:
        titles = [part_title(table["It"], each) for each in need.parts]
        if need.kind == "target_effect":
            table.do(do.AddCondition(target=PARTY, title=need.text))
        elif need.kind == "part_lost":
            table.lose(*titles)
        elif need.kind == "part_standing" and need.unless:
            table.lose(*titles[1:])
        elif need.kind == "part_damaged":
            table.do(do.Edit(target="It", part=titles[0], hp=1))
    return table


def bring_on(table, zone):
    """Has a zone strike Ana."""
    if zone.rules.when == "enter":
        table.roll(do.EnterZone, zone=zone.id, target="Ana")
    else:
        table.do(do.AddCondition(target="Ana", title="prone"))
        table.next_round()
        table.next_turn()


@pytest.mark.parametrize(("block_id", "system"), GAMES)
def test_every_action_does_something(block_id, system):
    actions = [each for each in abilities(block_id, system) if each.figures.kind != "trait"]
    assert actions
    for title, action, *_ in actions:
        if action.trigger and action.trigger.kind == "attacked":
            continue
        table = prepared(block_id, system, action)
        before = sights(table)
        table.use(title, *(PARTY if action.takes_target else ()))
        is_shown = any(each.text or each.move_feet for each in table.happened(ActionUsed))
        if action.delay:
            assert sights(table) == before, title
            table.next_round()
            table.next_turn()
        if action.damage and not action.zone:
            assert table.lost("Ana") > 0, title
        elif action.outcomes or action.sequence:
            assert sights(table) != before or table.happened(Pushed), title
        else:
            assert active_zones(table.state) or is_shown, title


@pytest.mark.parametrize(("block_id", "system"), GAMES)
def test_every_zone_is_laid_and_strikes(block_id, system):
    for title, action, *_ in abilities(block_id, system):
        if action.zone:
            table = prepared(block_id, system, action)
            table.use(title, "Ana")
            (zone,) = active_zones(table.state)
            lost = table.lost("Ana")
            if zone.rules.outcomes or zone.rules.holds_action:
                bring_on(table, zone)
                assert table.lost("Ana") > lost, title
            else:
                assert zone.rules.difficult or zone.rules.obscures, title


def cause(table, action):
    """Does what its trigger waits for."""
    trigger, it = action.trigger, table["It"]
    named = [part_title(it, each) for each in trigger.parts]
    spare = [each.title for each in it.figures.parts if each.id not in action.needs and not each.explosion]
    attacks = [each for each in it.figures.actions if each.id in trigger.actions or not trigger.actions]
    match trigger.kind:
        case "turn_start":
            table.next_round()
        case "turn_end":
            table.next_turn()
        case "damaged":
            table.roll(do.Hit, target="It", attacker="Ana", damage={(*trigger.types, "piercing")[0]: 3})
        case "down":
            table.roll(do.Hit, target="It", damage={"piercing": it.hp})
        case "health_at_most":
            table.do(do.Edit(target="It", hp=it.max_hp))
            table.roll(do.Hit, target="It", damage={"piercing": it.max_hp * 3 // 4})
        case "part_torn":
            removable = [each.title for each in it.figures.parts if each.removable]
            table.roll(do.Tear, target="It", part=(named or removable)[0])
        case "part_lost":
            table.do(do.Edit(target="It", hp=it.max_hp))
            table.roll(do.Hit, target="It", part=(named or spare)[0], damage={"piercing": 999})
        case "action_used" | "hits":
            table.use(next(each.title for each in attacks if each.kind != "trait"), "Ana", ticked=EVERY_TICK)
        case "is_hit" | "is_missed" | "attacked":
            roll = 1 if trigger.kind == "is_missed" else 40
            fields = {"part": (*named, None)[0], "roll": roll, "damage": {"piercing": 1}, "ticked": EVERY_TICK}
            table.roll(do.Hit, target="It", attacker="Ana", **fields)
        case "fails_save":
            save = do.SaveSpec("dex", 40)
            table.roll(do.Hit, target="It", damage={"fire": 1}, save=save, ticked=("rescue",))


@pytest.mark.parametrize(("block_id", "system"), GAMES)
def test_every_trigger_fires_or_is_offered_and_then_does_something(block_id, system):
    for title, action, *_ in abilities(block_id, system):
        if action.trigger is None:
            continue
        table = prepared(block_id, system, action)
        cause(table, action)
        kind = action.trigger.kind
        if kind == "attacked":
            (attack,) = table.happened(AttackRolled)
            assert table["It"].spent.get("reaction") and title in repr(attack), title
        elif kind == "fails_save":
            assert [each.rescued_by for each in table.happened(SaveRolled)] == [title]
        elif kind == "other" or title in table.offered():
            before = sights(table)
            table.use(title, *(["Ana"] if action.takes_target else []))
            assert sights(table) != before, title
        else:
            (fired,) = [each for each in table.happened(ActionUsed) if each.action == title]
            assert fired.text or table.events[table.events.index(fired) + 1 :], title
            assert find_choice(table.state, table["It"], title).uses_left in (None, 0)
