"""What must hold in any fight."""

from collections import Counter
from fractions import Fraction
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.engine.bodies.flexbot.damage import from_the_most
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, wounds_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.state import Encounter, Options, active_effects
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.statblocks.vocabulary import damage_type
from tests.engine import strategies as some
from tests.engine.fights import nearest


def steps(data, blocks, kinds, count=8):
    """Each command that was not refused, with the states before and after it, and its events."""
    history = History(Encounter(data.draw(some.systems), Options(surviving_modules=data.draw(st.booleans()), emp=True)))
    for addition in data.draw(st.lists(some.additions(blocks), min_size=1, max_size=3)):
        history.do(addition)
    for _ in range(count):
        before, command = history.state, data.draw(some.commands(history.state, kinds))
        try:
            step = history.do(command)
        except Refusal:
            continue
        yield command, before, history.state, step.events


def by_the_book(part, damage, armor):
    """M4 and M6, written again from the rules with fractions."""
    total = 0
    for kind, amount in sorted(damage.items(), key=lambda each: -each[1]):
        left, armor = max(0, amount - armor), max(0, armor - amount)
        own = kind != "untyped" and part.multipliers.get(kind)
        if not part.accepts or kind in (*part.accepts, "untyped"):
            total += floor(left * Fraction(*(own or part.multipliers.get("all", (1, 1)))))
    return total


def squares_of(combatant):
    offsets = {"large": (-2.5, 2.5), "huge": (-5, 0, 5)}.get(combatant.figures.creature_size, (0,))
    return [(x, y) for x in offsets for y in offsets]


def is_weak(part, kind):
    return Fraction(*part.multipliers.get(kind, (1, 1))) > 1 or (part.explosion and part.explosion.type == kind)


@given(st.data())
def test_a_chain_ends_and_comes_out_as_the_rules_say(data):
    history = History(Encounter(data.draw(some.systems)))
    for block in data.draw(st.lists(some.plain_machines, min_size=1, max_size=3)):
        history.do(do.Add(block=block, count=2, at=data.draw(some.points)))
    herd = list(history.state.combatants.values())
    pool = {each.id: each.hp for each in herd}
    parts = {each.id: [part.hp for part in each.parts] for each in herd}
    word, amount, center = data.draw(some.types), data.draw(some.amounts), data.draw(some.points)
    step = history.do(do.Blast(at=center, range=30, damage={word: amount}))
    rolled = [(event.key, event.total) for event in step.events if isinstance(event, Explosion)]
    assert len(dict(rolled)) == len(rolled)

    queue, went_off = [(center, 30, {damage_type(word): amount}, False)], []
    for (x, y), feet, damage, is_explosion in queue:
        for each in herd:
            spots = [(0, 0)] if is_explosion else squares_of(each)
            if all((each.at[0] + dx - x) ** 2 + (each.at[1] + dy - y) ** 2 > feet**2 for dx, dy in spots):
                continue
            figures, left = each.figures, parts[each.id]
            lost = [
                min(hp, by_the_book(part, damage, figures.armor)) if is_explosion or is_weak(part, *damage) else 0
                for hp, part in zip(left, figures.parts, strict=True)
            ]
            body = 0 if is_explosion and any(lost) else by_the_book(figures.body, damage, figures.armor)
            destroyed = [figures.body] * (0 < pool[each.id] <= max(body, sum(lost)))
            destroyed += [part for part, hp, loss in zip(figures.parts, left, lost, strict=True) if 0 < hp == loss]
            pool[each.id] = max(0, pool[each.id] - max(body, sum(lost)))
            parts[each.id] = [hp - loss for hp, loss in zip(left, lost, strict=True)]
            for part in destroyed:
                if charge := part.explosion:
                    went_off.append(key := f"{each.name}/{part.title}")
                    queue.append((each.at, charge.range_feet, {charge.type: dict(rolled)[key]}, True))
    assert went_off == list(dict(rolled))
    after = history.state.combatants.values()
    assert ({each.id: each.hp for each in after}, {each.id: [part.hp for part in each.parts] for each in after}) == (
        pool,
        parts,
    )


@given(st.data())
def test_what_a_component_loses_or_regains_the_pool_does_too(data):
    for command, before, after, events in steps(
        data, some.plain_machines, [do.Hit, do.Hit, do.Blast, do.Tear, do.Repair]
    ):
        for old, new in zip(before.combatants.values(), after.combatants.values(), strict=True):
            lost = sum(part.hp for part in old.parts) - sum(part.hp for part in new.parts)
            one_blow = isinstance(command, do.Hit) and not command.area and Explosion not in map(type, events)
            if isinstance(command, do.Repair):
                assert new.hp >= old.hp
                assert not lost or new.hp == (min(old.max_hp, old.hp - lost) if old.hp else 0)
            elif one_blow and lost:
                assert new.hp == max(0, old.hp - lost)
            else:
                assert lost >= 0 and new.hp <= max(0, old.hp - lost)


def totals(state):
    everyone = state.combatants.values()
    figures = (damage_of, wounds_of, lambda each: len(each.modules), lambda each: len(each.egos))
    return [sum(map(figure, everyone)) for figure in figures]


@given(st.data())
def test_damage_wounds_modules_and_egos_are_conserved(data):
    kinds = [do.Hit, do.Hit, do.Emp, do.Detach, do.Detach, do.Attach, do.Repair]
    for command, before, after, events in steps(data, some.plain_flexbots, kinds, 12):
        gained = [new - old for old, new in zip(totals(before), totals(after), strict=True)]
        dealt = sum(strike.dealt for event in events for strike in getattr(event, "strikes", ()))
        assert gained[2:] == [0, 0]
        if isinstance(command, do.Detach | do.Attach):
            assert gained[:2] == [0, 0]
        elif not isinstance(command, do.Repair):
            assert gained[0] == dealt
        elif isinstance(command.target, str) and command.part is None:
            (old,) = (each for each in before.combatants.values() if each.name == command.target)
            assert gained[:2] == [
                -min(command.amount, damage_of(old)),
                -min(command.wounds, wounds_of(old)),
            ]


@given(some.plain_flexbots, st.lists(some.amounts, max_size=8))
def test_hits_on_a_morph_wound_by_its_threshold_and_are_shared_evenly(block, hits):
    history = History(Encounter("ep2"))
    history.do(do.Add(name="F", block=block))
    for amount in hits:
        history.do(do.Hit(target="F", damage={"fire": amount}))
    (morph,) = history.state.combatants.values()
    figures = [module.figures for module in morph.modules]
    count = sum(each.weight for each in figures)
    nets = [max(0, amount - nearest(sum(each.armor[0] * each.weight for each in figures), count)) for amount in hits]
    if all(each.swarm for each in figures):
        nets = [nearest(net, 2) for net in nets]
    threshold = (
        max(1, nearest(sum(each.durability for each in figures), 5))
        if figures[1:] and not all(each.swarm for each in figures)
        else figures[0].wound_threshold
    )
    assert wounds_of(morph) == sum(net // threshold for net in nets if threshold)
    slots = [position for position, each in enumerate(figures) for _ in range(each.weight)]
    one_by_one = Counter(slots[point % count] for point in range(sum(nets)))
    assert [module.damage for module in morph.modules] == [one_by_one[position] for position in range(len(figures))]


@given(st.lists(st.integers(0, 12), min_size=1, max_size=5), st.integers(0, 70))
def test_taking_from_the_most_is_the_same_as_point_by_point(heaps, amount):
    left = list(heaps)
    for _ in range(min(amount, sum(heaps))):
        left[left.index(max(left))] -= 1
    assert [heap - taken for heap, taken in zip(heaps, from_the_most(heaps, amount), strict=True)] == left


PEOPLE = some.flexbots | some.creatures


def durations(state):
    return [active_effects(each, state.clock) for each in state.combatants.values()]


@given(st.data())
def test_next_turn_then_previous_turn_leaves_the_turn_and_every_duration(data):
    kinds = (
        [do.NextTurn] * 4
        + [do.AddCondition] * 3
        + [do.Hit, do.Hit, do.Delay, do.Reorder, do.Add, do.Remove, do.Initiative]
    )
    for _, _, state, _ in steps(data, PEOPLE, kinds, 15):
        if state.combatants:
            ahead = resolve(state, do.NextTurn()).state
            back = resolve(ahead, do.PreviousTurn()).state
            assert (back.clock.round, back.clock.turn, durations(back)) == (
                state.clock.round,
                state.clock.turn,
                durations(state),
            )
            assert resolve(back, do.NextTurn()).state.clock.turn == ahead.clock.turn
