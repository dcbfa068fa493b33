"""``skyline analyze``."""

import argparse
import sys
from pathlib import Path

from skyline_desktop import limits
from skyline_desktop.analysis.balance.hints import balance_hints
from skyline_desktop.analysis.odds.attack import Attack, party_attacks, typed_attack
from skyline_desktop.analysis.odds.question import Question, alone, odds_of
from skyline_desktop.analysis.odds.report import odds_json, odds_text
from skyline_desktop.analysis.odds.transitions import is_down
from skyline_desktop.cli.fights import load_fight
from skyline_desktop.cli.sources import load_source
from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.roller import Roller
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Blast, Damage, Decline, Hit
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.queries import find_part
from skyline_desktop.engine.rules.roster.spawn import fresh, ready_template
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.statblocks.reading.files import json_text
from skyline_desktop.statblocks.validation.problems import Problem
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System

_FOR_BLOCKS = ("system", "variant")
_FOR_FIGHTS = ("target", "part", "attack", "blast")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a bundled id, a file to import, an encounter or a script")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--bonus", type=int, metavar="N", help="5E attack bonus, Cypher steps eased or Eclipse Phase skill"
    )
    parser.add_argument("--damage", metavar="TEXT", help='such as "2d6+3 fire"; by default an ordinary weapon\'s')
    parser.add_argument("--trials", type=int, metavar="N", help="duels for each plan, and trials of a chain")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the trials (default 0)")
    block = parser.add_argument_group("for a stat block")
    block.add_argument("--system", type=str.lower, choices=SYSTEM_TITLES, help="whose figures to use (default 5e)")
    block.add_argument("--variant", metavar="NAME", help="such as corrupted")
    fight = parser.add_argument_group("for an encounter or a script")
    fight.add_argument("--target", metavar="NAME", help="by default the first enemy that is up")
    fight.add_argument(
        "--part", metavar="TITLE", help="follow a hit on this part; with --bonus or --attack it may miss"
    )
    fight.add_argument("--attack", metavar="NAME", help='a party member\'s, such as "Mara" or "Mara: Longbow"')
    fight.add_argument(
        "--blast", type=int, nargs=3, metavar=("X", "Y", "FEET"), help="follow an area attack that does --damage"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.trials is not None and not 2 <= arguments.trials <= limits.ODDS_TRIALS:
        arguments.usage_error(f"--trials should be from 2 to {limits.ODDS_TRIALS:,}")
    if arguments.blast and (arguments.damage is None or arguments.part or arguments.attack):
        arguments.usage_error("--blast needs --damage, and takes neither --part nor --attack")
    if arguments.attack and (arguments.damage is not None or arguments.bonus is not None):
        arguments.usage_error("--attack brings its own bonus and damage")
    state = load_fight(Path(arguments.source))
    for option in _FOR_BLOCKS if state else _FOR_FIGHTS:
        if getattr(arguments, option) is not None:
            arguments.usage_error(f"--{option} is for {'a stat block' if state else 'an encounter or a script'}")
    asked: list[tuple[Question, list[Problem]]] = (
        [(_about_fight(state, arguments), [])]
        if state
        else [_about_block(document, arguments) for document in load_source(arguments.source)]
    )
    questions = [(question._replace(trials=arguments.trials, seed=arguments.seed), hints) for question, hints in asked]
    if arguments.json:
        reports = [odds_json(question, odds_of(question), hints) for question, hints in questions]
        sys.stdout.write(json_text(reports[0] if len(reports) == 1 else reports))
    else:
        for number, (question, hints) in enumerate(questions):
            if number:
                sys.stdout.write("\n")
            sys.stdout.write(odds_text(question, odds_of(question), hints))
    return 0


def _about_block(document: Document, arguments: argparse.Namespace) -> tuple[Question, list[Problem]]:
    system: System = arguments.system or "5e"
    template = ready_template(document, system, arguments.variant)
    target = fresh(template, 0, template.figures.title)
    attack = typed_attack(target.figures, arguments.bonus, arguments.damage)
    return Question(alone(target), target, attack), [] if arguments.variant else balance_hints(document, system)


def _about_fight(state: Encounter, arguments: argparse.Namespace) -> Question:
    target = _target(state, arguments.target)
    attack = (
        _party_attack(state, arguments.attack)
        if arguments.attack
        else typed_attack(target.figures, arguments.bonus, arguments.damage)
    )
    damage: Damage = {kind: dice for dice, kind in attack.damage}
    if arguments.blast:
        x, y, feet = arguments.blast
        return Question(state, chain=Blast((x, y), feet, damage, attack.armor_piercing))
    if arguments.part is None:
        return Question(state, target, attack, chain=True)
    position = find_part(target, arguments.part)
    if arguments.attack or arguments.bonus is not None:
        return Question(state, target, attack, chain=position)
    hit = Hit(target.name, damage, arguments.part, armor_piercing=attack.armor_piercing)
    return Question(state, target, attack, chain=hit)


def _target(state: Encounter, name: str | None) -> Combatant:
    if name is not None:
        return Transaction(state, Decline(), Roller()).find(name)
    for each in state.combatants.values():
        if each.side == "enemies" and each.figures.health != "none" and not is_down(each):
            return each
    raise SkylineError("No enemy is up in that encounter. Name someone with --target.")


def _party_attack(state: Encounter, wanted: str) -> Attack:
    attacks = party_attacks(state)
    for title, attack in attacks.items():
        if name_key(wanted) in (name_key(title), name_key(attack.attacker or "")):
            return attack
    known = f" It has {listing(f'“{title}”' for title in attacks)}." if attacks else ""
    raise SkylineError(f"The party has no attack called “{wanted}”.{known}")
