"""Short ways to set up a fight and look at it."""

from fractions import Fraction

import msgspec
import pytest

from skyline_desktop.bundled import bundled_path
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.commands import AnyCommand
from skyline_desktop.engine.model.events import AttackRolled, DamageRolled, Tick
from skyline_desktop.engine.model.state import Encounter, Options, active_effects
from skyline_desktop.formats.fights.report import report_json
from skyline_desktop.formats.fights.typed_json import converted
from skyline_desktop.play.wording import lines, speaker_for
from skyline_desktop.statblocks.reading.documents import read_document

BITE = {"title": "Bite", "dnd5e": {"to_hit": 4, "damage": [{"dice": "2d1 + 3", "type": "piercing"}]}}


def bundled(block_id):
    return read_document(bundled_path(block_id))


def part(title, **fields):
    return {"id": title.lower(), "title": title, **fields}


def machine(*parts, hp=100, body=None, dnd5e=None, cypher=None, **fields):
    """AC 12 in 5E and level 4 in Cypher, with the same health in both."""
    return {
        "kind": "machine",
        "title": "Rig",
        "dnd5e": {"hit_points": hp, "armor_class": 12, **(dnd5e or {})},
        "cypher": {"health": hp, "level": 4, **(cypher or {})},
        "components": [part("Body", kind="body", **(body or {})), *parts],
        **fields,
    }


def creature(**fields):
    return {"kind": "creature", "title": "Someone", **fields}


def attack(title, dice="4", to_hit=4, kind="piercing", *, rules=None, **fields):
    """A melee attack, whose id is its title in lower case."""
    dnd5e = {"attack": "melee", "to_hit": to_hit, "damage": [{"dice": dice, "type": kind}], **(rules or {})}
    return {"id": title.lower(), "title": title, "dnd5e": dnd5e, **fields}


def breath(title="Breath", dice="10", **fields):
    """Fire, with a DC 12 Dexterity save for half."""
    dnd5e = {"save": {"ability": "dex", "dc": 12, "half": True}, "damage": [{"dice": dice, "type": "fire"}]}
    return {"id": title.lower(), "title": title, "dnd5e": dnd5e, **fields}


def flexbot(*modules, egos=None):
    """Modules are catalogue ids or whole entries. They get the ids m0, m1 and so on."""
    entries = [{"catalogue": each} if isinstance(each, str) else each for each in modules]
    return {
        "kind": "flexbot",
        "title": "Flex",
        "modules": [{"id": f"m{at}", **entry} for at, entry in enumerate(entries)],
        "egos": [{"name": "Ada", "module": "m0", "role": "control"}] if egos is None else egos,
    }


def nearest(amount, by):
    """Eclipse Phase's division, worked another way than the engine's."""
    return int(Fraction(amount, by) + Fraction(1, 2))


def _fields_of(command):
    fields = msgspec.json.decode(msgspec.json.encode(command))
    del fields["do"]
    return fields


class Fight:
    """``fight.hit(target=…)`` does a script's step and returns its log; ``fight["S"]`` is as ``--json`` prints it."""

    def __init__(self, system="5e", seed=1, **options):
        self.history = History(Encounter(system, Options(**options), seed))

    def __getattr__(self, verb):
        return lambda **fields: self.do(verb, **fields)

    def __getitem__(self, name):
        return report_json(self.history)["combatants"][name]

    def do(self, verb, **fields):
        self.step = self.history.do(converted({"do": verb, **fields}, AnyCommand))
        return "\n".join(lines(self.step.events, speaker_for(self.history))) if self.step else ""

    def refuses(self, cause, verb, **fields):
        before = self.state
        with pytest.raises(Refusal, match=cause):
            self.do(verb, **fields)
        assert self.state is before

    @property
    def state(self):
        return self.history.state

    def who(self, name):
        return next(each for each in self.state.combatants.values() if each.name == name)

    def parts(self, name, field="hp"):
        """A machine's list starts with its Body."""
        return [each[field] for each in self[name]["parts"].values()]

    def events(self, kind):
        return [event for event in self.step.events if isinstance(event, kind)]

    def roll(self, action, **fields):
        """M rolls it at nobody. Returns the attack roll, if there is one, and the damage."""
        self.act(attacker="M", action=action, **fields)
        damage = next((each.damage for each in self.events(DamageRolled)), {})
        return next(iter(self.events(AttackRolled)), None), damage

    def hp(self, names):
        return [self[name]["hp"] for name in names]

    @property
    def offers(self):
        return [(self.state.combatants[each.combatant].name, each.kind, each.title) for each in self.state.offers]

    def tick(self, kind):
        """The key of the last step's tick of that kind."""
        return next(each.key for each in self.events(Tick) if each.kind == kind)

    def again(self, **changes):
        """Undoes the last step, and does it with these changes, as the GM does in a preview."""
        (command,) = self.step.commands
        self.undo()
        return self.do(**{"verb": command.__struct_config__.tag} | _fields_of(command) | changes)

    def conditions(self, name):
        return [effect.title for effect in active_effects(self.who(name), self.state.clock)]

    @property
    def order(self):
        return "".join(self.state.combatants[each].name for each in self.state.order)

    @property
    def now(self):
        return f"{self.state.clock.round}{self.state.combatants[self.state.clock.turn].name}"

    def turns(self, count):
        """Each turn as its round and name, such as "1B 2A"."""
        return " ".join((self.next_turn(), self.now)[1] for _ in range(count))

    @property
    def prompts(self):
        return [prompt.kind for prompt in self.state.prompts]

    def answer_with(self, roll):
        return self.answer(prompt=self.state.prompts[0].id, rolls=[roll])


def facing(block, system="5e", **options):
    """A fight with that one stat block in it, as M."""
    fight = Fight(system, **options)
    fight.add(name="M", block=bundled(block) if isinstance(block, str) else block, at=[0, 0])
    return fight


def against(*actions, parts=(), system="5e", foes="ABC", at=(), **options):
    """M has those actions and goes first. Its foes are players with 50 hit points and AC 12, placed by ``at``."""
    fight = Fight(system, **options)
    fight.add(name="M", block=machine(*parts, actions=list(actions)), at=[0, 0], initiative=20)
    for place, name in enumerate(foes):
        spot = at[place] if place < len(at) else None
        fight.add(name=name, hp=50, armor_class=12, player=True, initiative=10 - place, at=spot)
    return fight
