import json
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from msgspec.structs import replace

from skyline_desktop.analysis.odds.chance import finish
from skyline_desktop.analysis.simulation import playtest as playtests
from skyline_desktop.analysis.simulation import wording
from skyline_desktop.analysis.simulation.budget import budget_of
from skyline_desktop.analysis.simulation.lineup import PlaytestError, line_up
from skyline_desktop.analysis.simulation.parties import RANKS, StockParty, stock_block
from skyline_desktop.analysis.simulation.parts import part_values
from skyline_desktop.analysis.simulation.playtest import Playtest, replaying, report_of
from skyline_desktop.analysis.simulation.tactics import Tactics
from skyline_desktop.bundled import BESTIARY
from skyline_desktop.cli.main import main
from skyline_desktop.engine.model import events
from skyline_desktop.engine.model.commands import Add, AddWave, Hit, NextTurn, Use
from skyline_desktop.engine.queries import distance
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.statblocks.reading.documents import read_document
from tests.analysis.subjects import bundled, every_total, machine, part, played


def strike(title="Strike", dice="1d4", to_hit=4, rules=None, **more):
    figures = {"attack": "melee", "to_hit": to_hit, "damage": [{"dice": dice, "type": "slashing"}]}
    return {"id": title.lower(), "title": title, "dnd5e": figures | (rules or {}), **more}


def creature(title, hp, *actions, ac=12, **more):
    figures = {"hit_points": hp, "armor_class": ac, "speeds": {"walk": 30}}
    return {"kind": "creature", "format_version": 2, "title": title, "dnd5e": figures, "actions": [*actions], **more}


def fight(party, enemies, system="5e"):
    """Everyone acts in the order given."""
    adds = [Add(block=each, side="party") for each in party] + [Add(block=each) for each in enemies]
    return played(*(replace(add, initiative=50 - place) for place, add in enumerate(adds)), system=system)


def report(state, trials=40, **more):
    return report_of(Playtest(line_up(state).state, trials=trials, **more), workers=1)


def facts(state, kind, number=0, **more):
    history = finish(replaying(Playtest(line_up(state).state, **more), number))
    return [event for step in history.steps for event in step.events if isinstance(event, kind)]


def used(state, **more):
    return [event.action for event in facts(state, events.ActionUsed, **more)]


def solved(hero_hp, foe_hp, hero_blows, foe_blows):
    """The exact chance that the hero, who strikes first, wins; and the mean number of rounds."""

    @cache
    def from_here(mine, theirs):
        wins, rounds, again = Fraction(0), Fraction(1), Fraction(0)
        for dealt, chance in hero_blows.items():
            if dealt >= theirs:
                wins += chance
                continue
            for taken, share in foe_blows.items():
                if not (dealt or taken):
                    again += chance * share
                elif taken < mine:
                    later = from_here(mine - taken, theirs - dealt)
                    wins, rounds = wins + chance * share * later[0], rounds + chance * share * later[1]
        return wins / (1 - again), rounds / (1 - again)

    return from_here(hero_hp, foe_hp)


def d20_blows(faces_that_hit, dice, critical):
    blows = Counter({0: Fraction(20 - faces_that_hit, 20)})
    for faces, text in ((faces_that_hit - 1, dice), (1, critical)):
        for total, chance in every_total(text):
            blows[total] += Fraction(faces, 20) * chance
    return blows


def assert_agrees(state, exact):
    found = report(state, trials=1500)
    assert found.party_wins.value == pytest.approx(float(exact[0]), abs=1.5 * found.party_wins.margin)
    assert found.rounds.value == pytest.approx(float(exact[1]), abs=1.5 * found.rounds.margin)


def test_a_5e_duel_agrees_with_its_exact_solution():
    state = fight([creature("Hero", 7, strike())], [creature("Foe", 8, strike(dice="1d6", to_hit=1))])
    assert_agrees(state, solved(7, 8, d20_blows(13, "1d4", "2d4"), d20_blows(10, "1d6", "2d6")))


def test_a_cypher_duel_agrees_with_its_exact_solution():
    def block(title, figures, **more):
        blow = {"title": "Blow", "cypher": {"damage": 4, "damage_type": "slashing", "range": "immediate"}}
        return {"kind": "creature", "format_version": 2, "title": title, "cypher": figures, "actions": [blow], **more}

    hero, foe = block("Hero", {"health": 9}, player=True), block("Foe", {"level": 4, "health": 9, "armor": 1})
    # A 12 hits or dodges. Armor leaves 3, and 17 to 20 add 1 to 4.
    mine = {0: Fraction(11, 20), 3: Fraction(5, 20)} | {3 + extra: Fraction(1, 20) for extra in (1, 2, 3, 4)}
    assert_agrees(fight([hero], [foe], "cypher"), solved(9, 9, mine, {0: Fraction(9, 20), 4: Fraction(11, 20)}))


def test_an_eclipse_phase_duel_agrees_with_its_exact_solution():
    def block(title, skill):
        gun = {"title": "Gun", "skill": "guns", "dice": "50", "type": "kinetic", "range_meters": 50}
        figures = {"durability": 10, "skills": {"guns": skill, "fray": 0}, "weapons": [gun]}
        return {"kind": "creature", "format_version": 2, "title": title, "ep2": figures}

    def blows(skill):
        # Only a 00 dodges. It is critical, so it takes a higher critical to beat it.
        hits = sum(Fraction(1 if roll and roll % 11 == 0 else Fraction(99, 100)) for roll in range(skill + 1)) / 100
        return {0: 1 - hits, 50: hits}

    assert_agrees(fight([block("Hero", 30)], [block("Foe", 45)], "ep2"), solved(10, 10, blows(30), blows(45)))


def test_the_seed_alone_decides_the_answer(monkeypatch):
    playtest = Playtest(line_up(played(Add(block=bundled("ravager")), Add(block=bundled("grazer")))).state, trials=60)
    alone = report_of(playtest, workers=1)
    monkeypatch.setattr(playtests, "_BATCH_TURNS", 60)
    assert report_of(playtest, workers=2) == alone
    assert report_of(playtest._replace(seed=1), workers=1).endings != alone.endings


@pytest.mark.parametrize("system", ["5e", "cypher"])
@pytest.mark.parametrize("at", [None, (0, 0)])
def test_every_bundled_block_fights_to_an_end(system, at):
    for path in BESTIARY.glob("*.json"):
        state = played(Add(block=read_document(path), at=at, facing=at and 0), system=system)
        own = next(iter(state.combatants.values())).figures.system
        if own != system and system == "5e":
            state = played(Add(block=read_document(path), at=at), system=own)
        elif own != system:
            continue
        assert report(state, trials=2).unfinished.value < 1, path.name


def test_a_thunderjaw_kills_four_level_5_characters():
    state = played(Add(block=bundled("thunderjaw")))
    found = report(state)
    assert wording.verdict(found) == "Hopeless"
    assert found.harms[0][:2] == ("party", "Thunderjaw")
    assert sum(each.damage.value for each in found.harms if each.to == "party") == pytest.approx(
        found.damage_taken.value
    )
    assert budget_of(line_up(state).state).difficulty == "very high"


@pytest.mark.parametrize("system", RANKS)
def test_stock_parties_grow_stronger(system):
    enemy = "sentry-bot" if system == "ep2" else "ravager"
    state = played(Add(block=bundled(enemy), count=2), system=system)
    weak, strong = (report(line_up(state, StockParty(5, level)).state) for level in (1, RANKS[system].highest))
    assert len(weak.fates) == 7
    # As a share, since a weak party has little health to lose.
    assert weak.damage_taken.value / weak.party_health > strong.damage_taken.value / strong.party_health
    assert stock_block(system, 0, 1)["player"]


def test_a_run_opens_as_the_fight_that_was_counted():
    found = report(played(Add(block=bundled("ravager"), count=2)))
    worst, typical = found.endings[found.worst_run], found.endings[found.typical_run]
    assert (worst.dead, worst.dropped) >= (typical.dead, typical.dropped)
    history = finish(replaying(found.playtest, found.worst_run))
    assert history.state.clock.round == worst.rounds
    # Its steps carry their dice, so that amending one leaves the others as they were.
    state = history.start
    for step in history.steps[:30]:
        expected = history.state_before(history.steps.index(step) + 1)
        if step is not history.steps[0]:
            assert resolve(state, step.commands[0]).state.combatants == expected.combatants
        state = expected


def test_it_plays_on_from_where_the_fight_stands():
    state = fight([creature("Hero", 5, strike(dice="1", to_hit=30))], [creature("Foe", 90, strike(dice="9"))])
    assert report(state).party_wins.value == 0
    state = played(NextTurn(), Hit("Foe", {"slashing": 89}), state=state)
    assert report(state).party_wins.value > 0.85
    acted = played(Use("Hero", "Strike", target="Foe", faces={"attack": 1}), state=state)
    assert facts(acted, events.ActionUsed)[0].user != state.clock.turn


SPONGE = creature("Sponge", 60, strike("Poke", "1", -20))


def test_the_best_action_is_used_whenever_it_recharges():
    foe = creature("Foe", 200, strike(), strike("Smash", "3d4", recharge=5))
    state = fight([SPONGE], [foe])
    ready = sum(each.ready for each in facts(state, events.RechargeRolled))
    assert used(state)[1] == "Smash"
    assert used(state).count("Smash") == 1 + ready > 1


def test_reactions_legendary_actions_and_resistances_are_taken():
    parry = {"title": "Parry", "kind": "reaction", "trigger": {"kind": "attacked"}}
    foe = creature(
        "Foe",
        60,
        strike("Swipe", kind="legendary"),
        strike("Riposte", kind="reaction", trigger={"kind": "is_missed"}),
        {"title": "Grit", "kind": "trait", "uses": 1, "trigger": {"kind": "fails_save"}},
    )
    trip = [{"save": {"ability": "str", "dc": 30}, "effect": {"title": "prone"}}]
    state = fight([creature("Hero", 60, strike(outcomes=trip))], [foe])
    assert {"Swipe", "Riposte"} <= set(used(state))
    assert [each.rescued_by for each in facts(state, events.SaveRolled)][:2] == ["Grit", ""]
    fencer = creature("Fencer", 9, parry | {"modifiers": [{"kind": "ac", "amount": 30}]})
    attacks = facts(fight([creature("Hero", 60, strike(to_hit=15))], [fencer]), events.AttackRolled)
    assert all(each.critical or each.faces == (1,) or each.against == 42 for each in attacks)


def test_the_dying_are_healed_and_roll_their_saves():
    mend = {"title": "Mend", "uses": 1, "outcomes": [{"healing": {"dice": "5"}}]}
    party = [creature("Healer", 99, strike(), mend, player=True), creature("Hurt", 20, strike(), player=True)]
    state = played(Hit("Hurt", {"slashing": 20}), state=fight(party, [SPONGE]))
    assert used(state)[0] == "Mend"
    party[0]["actions"].pop()
    assert facts(played(Hit("Hurt", {"slashing": 20}), state=fight(party, [SPONGE])), events.DeathSaves)


def test_on_a_map_they_close_in_first():
    state = played(
        Add(block=creature("Hero", 99, strike(to_hit=30)), side="party", at=(0, 0)),
        Add(block=creature("Foe", 3, strike()), at=(200, 0)),
    )
    history = finish(replaying(Playtest(state), 0))
    assert history.state.clock.round >= 2
    assert distance(*history.state.combatants.values()) == 5
    assert not facts(state, events.Reminder)


def test_an_area_is_aimed_at_foes_and_not_at_friends():
    rules = {"range_feet": 100, "save": {"ability": "dex", "dc": 30}, "damage": [{"dice": "20", "type": "fire"}]}
    ball = {"title": "Ball", "area": {"shape": "sphere", "feet": 10}, "dnd5e": rules}
    state = played(
        Add(block=creature("Mage", 9, ball), side="party", at=(0, 0), initiative=20),
        Add("Friend", SPONGE, side="party", at=(40, 0), initiative=1),
        Add("Near", SPONGE, at=(45, 0), initiative=1),
        Add("Far", SPONGE, at=(0, 60), count=2, initiative=1),
    )
    names = [state.combatants[each.target].name for each in facts(state, events.DamageTaken)]
    assert names[:2] == ["Far 1", "Far 2"]


def test_aiming_well_takes_the_gun_and_saves_the_party():
    gun = strike("Shoot", "3d6", needs=["gun"])
    rig = machine(part("Gun", 5), part("Fin", 5, difficulty="hard"), hp=60, actions=[gun, strike(dice="1")])
    state = fight([creature("Hero", 200, strike(dice="1d8 + 3"))], [rig])
    aimed, blind = (report(state, tactics=Tactics(aim)).damage_taken.value for aim in (True, False))
    assert 3 * aimed < blind
    ways = {way.part: way.saved for way in part_values(Playtest(state, trials=40), workers=1).ways}
    assert ways["Gun"].value > 40 > abs(ways["Fin"].value)


def test_players_who_are_only_names_borrow_stock_figures():
    state = played(Add("Kit", player=True), Add("Ro", hp=70, player=True), Add(block=bundled("ogre")))
    lineup = line_up(state)
    assert "Kit and Ro" in wording.left_out(lineup)[0]
    assert [each.hp for each in lineup.state.combatants.values()] == [44, 70, 59]
    assert {each.source for each in report(state).harms if each.to == "enemies"} == {"Fighter", "Ro"}


def test_a_fight_that_cannot_end_is_a_stalemate():
    assert wording.verdict(report(fight([creature("Hero", 5)], [creature("Foe", 5)]), trials=2)) == "Stalemate"


def test_the_fight_waits_for_a_wave_that_is_due_and_the_budget_counts_it():
    waves = AddWave(block=bundled("ogre"), arrives=4), AddWave(block=bundled("troll"))
    state = played(Add(block=bundled("goblin")), *waves)
    assert min(each.rounds for each in report(state, trials=5).endings) >= 4
    assert budget_of(line_up(state).state).xp == 50 + 450
    assert "your call" in line_up(state).notes[0]


def test_an_enemy_with_no_attack_is_named():
    state = played(Add("Brigand", hp=30))
    assert "Brigand" in line_up(state).notes[0]
    assert "no attack" in wording.in_brief(report(state, trials=2), line_up(state), None)[1]


def test_it_needs_an_enemy():
    with pytest.raises(PlaytestError, match="Add an enemy"):
        line_up(played(Add("Kit", player=True)))


def test_the_command_line(capsys):
    assert main(["simulate", str(BESTIARY.parent / "encounters/pack-that-chains.json"), "--trials", "8", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert set(found["party_wins"]) == set(found["rounds"]) == set(found["combatants"]["Mara"]["down"])
    assert main(["simulate", "scrapper", "--trials", "8", "--party", "2", "--level", "1"]) == 0
    assert "8 fights with a stock party of 2 at level 1" in capsys.readouterr().out
    assert main(["simulate", "scrapper", "--level", "21"]) == 1
    assert "from 1 to 20" in capsys.readouterr().err


def test_a_cypher_character_pays_for_an_ability_until_that_pool_is_half_spent():
    def blow(title, damage, **more):
        return {"title": title, "cypher": {"damage": damage, "range": "immediate"}, **more}

    blows = [blow("Jab", 1), blow("Smite", 9, pool_cost=5, paid_from="intellect")]
    pools = {"might": 30, "speed": 30, "intellect": 10}
    hero = {"kind": "creature", "title": "Hero", "player": True, "cypher": {"pools": pools}, "actions": blows}
    foe = {"kind": "creature", "title": "Wall", "cypher": {"level": 1, "health": 40}, "actions": [blow("Tap", 1)]}
    own = [title for title in used(fight([hero], [foe], "cypher")) if title != "Tap"]
    assert own[0] == "Smite" and set(own[1:]) == {"Jab"}
    assert used(fight([hero | {"actions": blows[1:]}], [foe], "cypher")).count("Smite") >= 2
