"""What the blocks' notes and the samples' descriptions promise, on the engine."""

import pytest
from msgspec.structs import replace

from skyline_desktop.analysis.balance.hints import balance_hints
from skyline_desktop.bundled import RESOURCES
from skyline_desktop.engine.bodies.flexbot.morph import controller
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.queries import is_out, status
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.formats.fights.script import play, read_script
from tests.bestiary.roster import DESIGNED, MACHINES, block, document, parts

SAMPLES = RESOURCES / "encounters"


def after(state, *commands):
    for command in commands:
        state = resolve(state, command).state
    return state


def alone(block_id, system="5e"):
    return after(Encounter(system), do.Add(name="It", block=document(block_id)))


def named(state, name="It"):
    return next(each for each in state.combatants.values() if each.name == name)


def unavailable(state):
    return [each.title for each in choices_of(state, named(state)) if each.lost]


def sample(name):
    script = read_script(SAMPLES / f"{name}.json")
    history = History(script.start)
    play(script, history)
    return history.state


def grazers_down(state):
    return sum(is_out(each) for each in state.combatants.values() if each.name.startswith("Grazer"))


@pytest.mark.parametrize(("system", "points"), [("5e", 12), ("cypher", 4)])
@pytest.mark.parametrize("block_id", DESIGNED)
def test_no_ordinary_hit_downs_a_designed_machine(block_id, system, points):
    state = alone(block_id, system)
    for part in parts(block(block_id)):
        for kind in ("piercing", "slashing", "bludgeoning"):
            hit = do.Hit(target="It", part=part.title, damage={kind: points})
            assert not is_out(named(after(state, hit))), (part.title, kind)


@pytest.mark.parametrize("system", ["5e", "cypher"])
@pytest.mark.parametrize("block_id", MACHINES)
def test_no_machine_draws_a_balance_hint(block_id, system):
    # Skyline's own figures earn these two: one fire spell fells a Strider, and a Trampler's dice are far too strong.
    earned = {("strider", "5e"): ("components",), ("trampler", "5e"): ("dnd5e", "challenge")}
    assert [
        hint for hint in balance_hints(document(block_id), system) if hint.path != earned.get((block_id, system))
    ] == []


def test_a_broadhead_charges_with_both_horns_and_guards_with_either():
    one_horn = after(alone("broadhead"), do.Tear(target="It", part="Left Horn"))
    assert unavailable(one_horn) == ["Charge"]
    assert unavailable(after(one_horn, do.Tear(target="It", part="Right Horn"))) == ["Charge", "Horn Guard"]


def test_a_snapmaws_canister_is_doubled_once_its_fins_are_gone():
    def cost_of_the_blast(state):
        burst = after(state, do.Hit(target="It", part="Blaze Canister", damage={"fire": 4}, rolls=(18,)))
        return named(state).hp - named(burst).hp - 12

    whole = alone("snapmaw")
    assert cost_of_the_blast(whole) == 18
    assert cost_of_the_blast(after(whole, do.Hit(target="It", part="Solar Fins", damage={"piercing": 99}))) == 36


def test_there_are_three_samples_each_with_a_party_and_everyone_on_the_map():
    names = sorted(path.stem for path in SAMPLES.iterdir())
    assert names == ["flexbot-that-splits", "mixed-hunt", "pack-that-chains"]
    for name in names:
        script, state = read_script(SAMPLES / f"{name}.json"), sample(name)
        assert script.description
        assert {step["do"] for step in script.steps} <= {"add", "countdown"}
        assert all(each.at is not None for each in state.combatants.values())
        assert sum(each.figures.player and each.side == "party" for each in state.combatants.values()) >= 3


def test_any_canister_usually_takes_the_whole_pack_and_burns_only_who_stood_close():
    pack = sample("pack-that-chains")
    canisters = [part.title for part in parts(block("grazer")) if part.explosion]
    results = [
        after(
            replace(pack, seed=seed),
            do.Hit(target=f"Grazer {seed % 4 + 1}", part=canisters[seed // 4 % 4], damage={"piercing": 2}),
        )
        for seed in range(96)
    ]
    assert sum(grazers_down(state) == 4 for state in results) >= 86
    for state in results:
        assert 0 < named(state, "Tobin").hp < named(pack, "Tobin").hp
        assert all(named(state, name).hp == named(pack, name).hp for name in ("Mara", "Wren"))


def test_the_pack_chains_in_cypher_too():
    pack = after(Encounter("cypher"), *(do.Add(block=document("grazer"), at=(x, y)) for x in (0, 10) for y in (0, 10)))
    first = next(iter(pack.combatants.values())).name
    assert grazers_down(after(pack, do.Hit(target=first, part="Spine Canister", damage={"piercing": 1}))) == 4


def test_the_ambush_offers_the_eye_and_brings_the_sawtooth_with_its_countdown():
    ford = sample("mixed-hunt")
    shot = after(ford, do.Hit(target="Watcher", part="Eye", attacker="Mara", damage={"piercing": 8}))
    assert named(shot, "Watcher").parts[0].hp == 20
    sawtooth = named(ford, "Sawtooth")
    assert sawtooth.hidden
    assert [countdown.due for countdown in ford.countdowns] == [sawtooth.arrives]


def test_the_flexbot_splits_into_two_that_both_fight_on():
    corridor = sample("flexbot-that-splits")
    assert (corridor.system, corridor.options.surviving_modules, corridor.options.emp) == ("ep2", True, True)
    split = after(
        corridor,
        do.Hit(target="Relay Spider", damage={"kinetic": 30}),
        do.Detach(target="Relay Spider", parts=("Runner",), name="Runner"),
    )
    assert [status(named(split, name)) for name in ("Relay Spider", "Runner")] == ["active", "active"]
    assert controller(named(split, "Runner")).name == "Noor Errand"
