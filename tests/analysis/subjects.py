"""Small stat blocks and encounters, and brute force to check the odds against."""

from collections import Counter
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from skyline_desktop.bundled import bundled_path
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.model.commands import Add, Hit
from skyline_desktop.engine.model.events import Explosion
from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.statblocks.reading.documents import read_document


def bundled(name):
    return read_document(bundled_path(name))


def machine(*components, hp=20, ac=12, challenge=None, **more):
    return {
        "kind": "machine",
        "format_version": 1,
        "title": "Rig",
        "dnd5e": {"hit_points": hp, "armor_class": ac} | ({"challenge": challenge} if challenge else {}),
        "cypher": {"level": 3, "health": hp, "armor": 1},
        "components": [{"id": "body", "title": "Body", "kind": "body"}, *components],
        **more,
    }


def part(title, hp, dice=None, **more):
    explosion = {"explosion": {"type": "fire", "range_feet": 15, "dice": dice}} if dice else {}
    return {"id": title.lower(), "title": title, "hit_points": hp, "cypher_health": hp, **explosion, **more}


def archer(name="Mara", hp=12):
    bow = {"attack": "ranged", "to_hit": 7, "damage": [{"dice": "1d8 + 4", "type": "piercing"}]}
    return {
        "kind": "creature",
        "format_version": 1,
        "title": name,
        "player": True,
        "dnd5e": {"hit_points": hp, "armor_class": 14},
        "actions": [{"title": "Bow", "dnd5e": bow}, {"title": "Shout"}],
    }


def played(*commands, system="5e", state=None):
    state = state or Encounter(system)
    for command in commands:
        state = resolve(state, command).state
    return state


def solo(document, system="5e"):
    return played(Add(block=document), system=system)


def first(state):
    return next(iter(state.combatants.values()))


def every_total(text):
    """By listing every face of every die."""
    dice = parse_dice(text) if isinstance(text, str) else text
    faces = [range(1, sides + 1) for count, sides in dice.groups for _ in range(count)]
    ways = Counter(max(0, sum(roll) + dice.bonus) for roll in product(*faces))
    return [(total, Fraction(count, ways.total())) for total, count in ways.items()]


def every_ending(state, command, rolls=()):
    """Each state that a command can end in, with its chance, by trying every total of every explosion."""
    outcome = resolve(state, replace(command, rolls=rolls))
    explosions = [event for event in outcome.events if isinstance(event, Explosion)]
    if len(explosions) <= len(rolls):
        yield outcome, Fraction(1)
        return
    for total, chance in every_total(explosions[len(rolls)].dice):
        for ending, share in every_ending(state, command, (*rolls, total)):
            yield ending, chance * share


def every_hit(attack, target, title):
    """The games' attack rolls, written out afresh. Misses that need no target are left out."""
    name = target.name
    kinds = [kind for _, kind in attack.damage]
    dice = [parse_dice(text) for text, _ in attack.damage]

    def damages(rows):
        for totals in product(*map(every_total, rows)):
            damage, chance = Counter(), Fraction(1)
            for kind, (total, share) in zip(kinds, totals, strict=True):
                damage[kind] += total
                chance *= share
            yield dict(damage), chance

    if attack.system != "ep2":
        is_5e = attack.system == "5e"
        for face in range(1 + is_5e, 21):
            critical, roll = is_5e and face == 20, face + attack.bonus * (1 if is_5e else 3)
            for damage, chance in damages([each.doubled() if critical else each for each in dice]):
                if not is_5e:
                    damage[kinds[0]] += max(0, face - 16)
                yield Hit(name, damage, title, roll, critical=critical), chance / 20
        return
    size = {"tiny": -30, "small": -10, "medium": 0, "large": 10}.get(body_of(target).size(target), 30)
    for roll in range(99):
        if roll and roll > attack.bonus + size - (10 if title else 0):
            continue
        critical = roll % 11 == 0
        superior = 0 if critical else (roll >= 33) + (roll >= 66)
        called = bool(title) and (critical or superior > 0)
        for extra, share in every_total(f"{max(0, superior - called)}d6"):
            for damage, chance in damages(dice):
                damage[kinds[0]] = (damage[kinds[0]] + extra) * (1 + critical)
                hit = Hit(name, damage, title if called else None, armor_piercing=attack.armor_piercing)
                yield hit, chance * share / 100
