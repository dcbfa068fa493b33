"""Whatever an author writes, chains end, undo is exact, nothing fires twice, and the only error is a refusal."""

from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve, resolve_all
from skyline_desktop.engine.rules.roster.spawn import template_of
from skyline_desktop.play.wording import lines, speaker_for
from skyline_desktop.statblocks import ability_terms as terms
from tests.engine import strategies as some
from tests.engine.fights import creature, flexbot, machine, part
from tests.engine.strategies import one_of, some_of

IDS = ["a0", "a1", "a2", "a3"]


def any_of(literal):
    return one_of(get_args(literal))


def few(strategy, most=2):
    return st.lists(strategy, min_size=1, max_size=most)


def with_some(required, most, **fields):
    """The required fields, and a few of the others: with all of them, little would ever be usable."""
    chosen = st.lists(one_of(list(fields)), max_size=most, unique=True)
    return chosen.flatmap(lambda names: st.fixed_dictionaries(required | {name: fields[name] for name in names}))


parts, action_ids = few(one_of(["m0", "m1", "body", "gone"])), one_of([*IDS, "gone"])
titles = one_of(["prone", "stunned", "grappled", "concentrating", "hot", "exhaustion"])
damage = st.just([{"dice": "2d6", "type": "fire"}])
saves = st.fixed_dictionaries({"ability": one_of(["dex", "int"]), "dc": st.just(12), "half": st.booleans()})
requirements = few(
    st.fixed_dictionaries(
        {"kind": any_of(terms.RequirementKind), "unless": st.booleans(), "parts": parts, "effect": titles}
        | {"text": st.just("it is day"), "lasting": st.booleans()}
    ),
    1,
)
modifiers = few(
    with_some(
        {"kind": any_of(terms.ModifierKind), "amount": st.integers(-5, 5)},
        2,
        parts=parts,
        per_part=parts,
        only_if=requirements,
        factor=one_of([0, 2]),
    )
)
effects = with_some(
    {"title": titles, "until": any_of(terms.Until)},
    3,
    modifiers=modifiers,
    ongoing=damage,
    save=saves,
    escape=saves,
    concentration=st.just(True),
    needs=parts,
    ends_on=st.just(["damage"]),
)
outcomes = few(
    with_some(
        {"on": one_of(["hit", "hit", "miss", "use"])},
        4,
        to=st.just("self"),
        save=saves,
        damage=damage,
        healing=st.just({"dice": "1d6"}),
        part=one_of(["m0", "m1", "body"]),
        part_change=any_of(terms.PartChange),
        effect=effects,
        ends=titles | st.just("any"),
        push_feet=st.just(10),
        pull_feet=st.just(15),
        action=action_ids,
        arrival=st.just({"block": "Rig", "rounds": 1}),
        only_if=requirements,
    ),
    3,
)
areas = st.fixed_dictionaries({"shape": any_of(terms.Shape), "feet": st.just(15), "behind": st.booleans()})
zones = with_some(
    {"when": any_of(terms.ZoneMoment), "outcomes": outcomes},
    2,
    rounds=st.just(1),
    once=st.just(True),
    holds_action=st.just(True),
    area=areas,
)
triggers = st.fixed_dictionaries({"kind": any_of(terms.TriggerKind) | one_of(["damaged", "turn_start", "action_used"])})
abilities = with_some(
    {
        "kind": one_of(["action", "trait", "trait", "reaction", "legendary"]),
        "dnd5e": some_of(to_hit=st.just(8), save=saves, damage=damage),
        "outcomes": outcomes,
        "trigger": triggers,
    },
    3,
    area=areas,
    volley=st.just({"shots": 3, "most_per_target": 2}),
    sequence=few(st.fixed_dictionaries({"actions": few(action_ids), "another_target": st.booleans()}), 3),
    delay=any_of(terms.Delay),
    zone=zones,
    modifiers=modifiers,
    only_if=requirements,
    needs=parts,
    recharge=st.just(6),
    cooldown=st.just({"rounds": 1}),
)
BODIES = [
    machine(
        part("m0", hit_points=4, explosion={"type": "fire"}, removable=True),
        part("m1", hit_points=6, cover={"parts": ["m0"]}),
        hp=30,
    ),
    flexbot("rogue", "fighter", egos=[{"role": "control", "aptitudes": {"som": 15, "ref": 20}}]),
    creature(player=True, dnd5e={"hit_points": 9}, cypher={"pools": {"might": 3, "speed": 3}}, ep2={"durability": 9}),
    creature(player=True),
]
KINDS = [
    *[do.Use, do.NextTurn] * 4,
    do.Hit,
    do.Tear,
    do.Place,
    do.Escape,
    do.EnterZone,
    do.Remove,
    do.Answer,
    do.Detach,
]


def played(data, count):
    """Links may be broken and may loop, as the editor lets a draft have them."""
    history = History(Encounter(data.draw(some.systems)))
    actions = [{"id": key, "title": key, **each} for key, each in zip(IDS, data.draw(few(abilities, 4)), strict=False)]
    for body in (BODIES[0], data.draw(one_of(BODIES)), data.draw(one_of(BODIES))):
        template = template_of(body | {"actions": actions}, history.state.system)
        assert len(template.figures.actions) == len(actions)
        history.do(do.Join(template=template, at=data.draw(some.maybe(some.points))))
    states = [history.state]
    for _ in range(count):
        try:
            step = history.do(data.draw(some.commands(history.state, KINDS)))
        except Refusal as refusal:
            assert "in one step" not in str(refusal)
            continue
        assert all(lines(step.events, speaker_for(history)))
        states.append(history.state)
    return history, states


@given(st.data())
def test_every_step_ends_and_is_undone_exactly(data):
    history, states = played(data, 14)
    for state in reversed(states):
        assert history.state == state
        history.do(do.Undo())
    history.move_to(len(history.steps))
    assert history.state == states[-1]


@given(st.data())
def test_stepping_back_and_forth_repeats_nothing(data):
    state = played(data, 8)[1][-1]
    if not state.combatants:
        return
    ahead = resolve(state, do.NextTurn()).state
    again = resolve_all(ahead, [do.PreviousTurn(), do.NextTurn()])
    # What the first time round brought about may itself have a first time to come.
    if ahead.combatants == state.combatants and ahead.zones == state.zones:
        happenings = facts.DamageTaken | facts.Healed | facts.RechargeRolled | facts.SaveRolled | facts.Prompted
        assert not [each for each in again.events if isinstance(each, happenings)]
    for happening in (facts.OngoingDamage, facts.RechargeRolled):
        first = [each for each in resolve(state, do.NextTurn()).events if isinstance(each, happening)]
        assert not [each for each in again.events if each in first]
