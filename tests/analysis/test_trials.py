from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from skyline_desktop.analysis.odds import ledger, transitions, wording
from skyline_desktop.analysis.odds.attack import Attack
from skyline_desktop.analysis.odds.question import Question, odds_of
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model.commands import Add, Blast, EgoSpec, Hit
from skyline_desktop.engine.model.state import BODY
from skyline_desktop.engine.queries import is_out, status
from tests.analysis.subjects import archer, bundled, every_ending, every_hit, first, machine, part, played, solo

DART = Attack("5e", 6, (("1d2 + 1", "piercing"),))


def enumerated_lengths(state, attack, plan, longest):
    """The exact chance that a duel ends on each attack."""
    lengths, going, known = Counter(), {None: (state, Fraction(1))}, {}

    def endings(now):
        target, at = first(now), plan.position
        whole = at != BODY and (not target.modules[at].failed if target.modules else target.parts[at].hp)
        hits = Counter()
        found = []
        for command, chance in every_hit(attack, target, plan.title if whole else None):
            found += [(outcome.state, chance * share) for outcome, share in every_ending(now, command)]
            hits["any"] += chance
        return [*found, (now, 1 - hits["any"])]

    for attacks in range(1, longest + 1):
        before, going = going, {}
        for key, (now, chance) in before.items():
            if key not in known:
                known[key] = endings(now)
            for later, share in known[key]:
                target = first(later)
                if is_out(target) or status(target) == "incapacitated":
                    lengths[attacks] += float(chance * share)
                else:
                    after = (target.hp, target.parts, *((each.shared, each.direct) for each in target.modules))
                    going[after] = (later, going.get(after, (None, 0))[1] + float(chance * share))
    return lengths


@pytest.mark.parametrize(
    ("state", "attack"),
    [
        (solo(machine(part("Cell", 3, "1d3", difficulty="moderate"), part("Fin", 4), hp=10)), DART),
        (solo(machine(part("Cell", 3, "1d3"), hp=12), "cypher"), Attack("cypher", 1, (("3", "fire"),))),
        (played(Add("F", modules=("rogue", "wizard")), system="ep2"), Attack("ep2", 70, (("22", "kinetic"),))),
    ],
    ids=["5e", "cypher", "flexbot"],
)
def test_duels_agree_with_enumeration(state, attack):
    for plan in odds_of(Question(state, first(state), attack, trials=4000)).plans:
        lengths = enumerated_lengths(state, attack, plan, 30)
        assert lengths.total() == pytest.approx(1, abs=1e-4)
        # Twice the 95% margin: several figures are checked at once.
        exact_mean = sum(attacks * chance for attacks, chance in lengths.items())
        assert plan.mean.value == pytest.approx(exact_mean, abs=2 * plan.mean.margin), plan.title
        for attacks, chance in lengths.items():
            assert plan.counts.get(attacks, 0) / plan.trials == pytest.approx(chance, abs=0.03)


def test_the_margin_covers_the_truth_about_95_times_in_100():
    state = solo(machine(hp=6))
    means = [odds_of(Question(state, first(state), DART, trials=200, seed=seed)).plans[0] for seed in range(200)]
    truth = sum(attacks * chance for attacks, chance in enumerated_lengths(state, DART, means[0], 30).items())
    assert 180 <= sum(abs(plan.mean.value - truth) <= plan.mean.margin for plan in means) <= 198


def test_the_seed_alone_decides_the_duels(monkeypatch):
    state = solo(bundled("scrapper"))
    question = Question(state, first(state), DART, trials=300)
    plans = odds_of(question).plans
    assert [plan.trials for plan in plans] == [300] * 3
    assert odds_of(question._replace(seed=1)).plans != plans
    monkeypatch.setattr(transitions, "_MOST_REMEMBERED", 200)
    assert odds_of(question).plans == plans


def test_by_default_the_margin_is_about_two_percent():
    state = solo(bundled("scrapper"))
    odds = odds_of(Question(state, first(state), Attack("5e", 5, (("1d8 + 3", "lightning"),))))
    assert all(plan.mean.margin < 0.03 * plan.mean.value for plan in odds.plans)
    assert odds.best.title == "Power Cell"


@pytest.mark.parametrize("name", ["siege-colossus", "breach-team", "salvage-hauler"])
def test_a_flexbots_quick_duels_are_those_fought_shot_by_shot(monkeypatch, name):
    state = solo(bundled(name), "ep2")
    state = played(Hit(first(state).name, {"kinetic": 21}), state=state)
    question = Question(state, first(state), Attack("ep2", 70, (("3d10", "kinetic"),)), trials=25)
    assert ledger.adds_up(first(state))
    quick = odds_of(question).plans
    monkeypatch.setattr("skyline_desktop.analysis.odds.plans.adds_up", lambda target: False)
    assert odds_of(question).plans == quick


def test_a_chain_stops_once_its_margins_are_small():
    herd = played(Add(block=bundled("grazer"), count=4, at=(0, 0)))
    sure = odds_of(Question(herd, chain=Blast((0, 0), 5, {"fire": 99}))).chain
    unsure = odds_of(Question(small_pack(), chain=Hit("A", {"fire": 3}, "Cell"))).chain
    assert 100 <= sure.trials < unsure.trials
    assert all(fate.down.margin < 0.035 for chain in (sure, unsure) for fate in chain.fates)


def test_a_tie_goes_to_the_body():
    state = solo(machine(part("Same", 20), part("Other", 19)))
    assert odds_of(Question(state, first(state), DART)).best.title == "Body"


def test_an_attack_that_does_nothing_is_given_up():
    rig = machine()
    rig["dnd5e"]["immunities"] = ["piercing"]
    state = solo(rig)
    odds = odds_of(Question(state, first(state), DART))
    assert (odds.best, odds.plans[0].mean, wording.attacks_text(odds.plans[0])) == (None, None, "over 500")


def test_a_spare_ego_keeps_a_flexbot_up():
    def knocked_out(*egos):
        add = Add("F", modules=("rogue", "fighter", "fighter"), egos=(EgoSpec("Ann"), *egos))
        return transitions.is_down(first(played(add, Hit("F", {"kinetic": 25}, "Rogue 1"), system="ep2")))

    assert knocked_out()
    assert not knocked_out(EgoSpec("Bo", "Fighter 1", "privileged"))


def small_pack(system="5e"):
    rig = machine(part("Cell", 3, "1d6"), hp=6)
    return played(
        Add("A", rig, at=(0, 0)),
        Add("B", rig, at=(10, 0)),
        Add("Far", rig, at=(99, 0)),
        Add(block=archer(hp=7), at=(0, 10)),
        system=system,
    )


@pytest.mark.parametrize(
    ("chain", "commands"),
    [
        (shot := Hit("A", {"fire": 3}, "Cell"), [(shot, 1)]),
        (Blast((0, 0), 5, {"fire": "1d4"}), [(Blast((0, 0), 5, {"fire": n}), Fraction(1, 4)) for n in (1, 2, 3, 4)]),
        (True, list(every_hit(DART, first(small_pack()), "Cell"))),
    ],
    ids=["hit", "blast", "aimed"],
)
def test_chains_agree_with_enumeration(chain, commands):
    state = small_pack()
    down, damage = Counter(), Counter()
    for command, chance in commands:
        for outcome, share in every_ending(state, command):
            for each in outcome.state.combatants.values():
                down[each.name] += float(chance * share * (each.hp == 0))
                damage[each.name] += float(chance * share * (each.max_hp - each.hp))
    found = odds_of(Question(state, first(state), DART, chain, plans=False, trials=2000)).chain
    assert [(fate.name, fate.player) for fate in found.fates] == [("A", False), ("B", False), ("Mara", True)]
    for fate in found.fates:
        assert fate.down.value == pytest.approx(down[fate.name], abs=2 * fate.down.margin)
        assert fate.damage.value == pytest.approx(damage[fate.name], abs=2 * fate.damage.margin + 1e-9)
    assert found.all_down.value == 0


def test_a_chain_with_no_dice_is_exact():
    chain = odds_of(Question(small_pack("cypher"), chain=Hit("A", {"fire": 9}, "Cell"))).chain
    assert (chain.trials, chain.explodes, chain.fates[0].down) == (0, (1, 0), (0, 0))
    assert chain.fates[-1].damage == (3, 0)


def test_chain_odds_give_nothing_away_about_the_next_roll():
    question = Question(small_pack(), chain=Hit("A", {"fire": 3}, "Cell"), trials=100)
    assert odds_of(question._replace(state=replace(question.state, seed=9))) == odds_of(question)


def test_real_dice_and_saves_that_the_gm_entered_are_kept():
    shot = Hit("A", {"fire": 3}, "Cell", dice={"A/Cell": 2}, shares={"A/Cell": {"Mara": "half"}})
    assert odds_of(Question(small_pack(), chain=shot)).chain.fates[-1].damage == (1, 0)


def test_a_player_with_no_health_on_record_still_learns_the_damage():
    state = played(Add("Kit", player=True, at=(0, 5)), state=small_pack())
    kit = odds_of(Question(state, chain=Hit("A", {"fire": 3}, "Cell", rolls=(2,)))).chain.fates[-1]
    assert (kit.name, kit.damage.value) == ("Kit", 2)


def test_a_refused_shot_says_why():
    with pytest.raises(Refusal, match="no part called"):
        odds_of(Question(small_pack(), chain=Hit("A", {"fire": 3}, "Wing")))


def test_slow_duels_are_rationed_and_say_so_unless_trials_are_asked_for(monkeypatch):
    state = solo(bundled("breach-team"), "ep2")
    question = Question(state, first(state), Attack("ep2", 70, (("3d10", "kinetic"),)))
    monkeypatch.setattr("skyline_desktop.analysis.odds.question.PLANS_COST", 1)
    plans = odds_of(question).plans
    assert [(plan.position, plan.trials) for plan in plans] == [(BODY, 30)]
    assert "fewer than usual" in wording.duels_note(plans)
    plans = odds_of(question._replace(trials=40)).plans
    assert [plan.trials for plan in plans] == [40] * 4
    assert "fewer than usual" not in wording.duels_note(plans)
