"""One bundled block at a table with three sturdy characters."""

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import Tick
from skyline_desktop.engine.model.state import Encounter, active_effects
from skyline_desktop.engine.queries import health
from skyline_desktop.engine.resolver import resolve
from tests.bestiary.roster import document

PARTY = ("Ana", "Ben", "Cy")
_FIGURES = {
    "5e": {"dnd5e": {"armor_class": 10, "hit_points": 900}},
    "cypher": {"cypher": {"pools": {"might": 300, "speed": 300, "intellect": 300}}},
    "ep2": {"ep2": {"durability": 900, "aptitudes": {"ref": 10, "som": 10}}},
}
# Its attacks hit, the characters fail their rolls, and each damage die shows 1.
_FACES = {
    "5e": {"attack": 19, "save": 1, "damage": 1},
    "cypher": {"attack": 2, "save": 2, "damage": 1},
    "ep2": {"attack": 1, "save": 98, "damage": 1},
}


class Table:
    """The block is called It, and the fight is at the start of its first turn."""

    def __init__(self, block_id, system="5e", variant=None, **places):
        self.state = Encounter(system)
        self.events = []
        self.do(do.Add(name="It", block=document(block_id), variant=variant, initiative=30, at=places.get("It")))
        for row, name in enumerate(PARTY):
            character = {"kind": "creature", "title": name, "player": True} | _FIGURES[system]
            self.do(do.Add(name=name, block=character, initiative=3 - row, at=places.get(name)))
        self.next_turn()

    def __getitem__(self, name):
        return next(each for each in self.state.combatants.values() if each.name == name)

    def do(self, command):
        result = resolve(self.state, command)
        self.state, self.events = result.state, list(result.events)

    def roll(self, command_type, *, ticked=(), faces=None, **fields):
        """``ticked`` has words from the text or kind of each tick to turn on."""
        fields["faces"] = _FACES[self.state.system] | (faces or {})
        if ticked:
            asked = [each for each in resolve(self.state, command_type(**fields)).events if isinstance(each, Tick)]
            wanted = [each for each in asked if any(words in f"{each.kind} {each.text}" for words in ticked)]
            fields["ticks"] = {each.key: True for each in wanted}
        self.do(command_type(**fields))

    def use(self, action, *targets, **fields):
        self.roll(do.Use, attacker=fields.pop("attacker", "It"), action=action, target=targets, **fields)

    def next_turn(self, times=1):
        for _ in range(times):
            self.roll(do.NextTurn)

    def next_round(self, times=1):
        """On to the start of its next turn."""
        for _ in range(times):
            self.next_turn()
            while self.state.acting.name != "It":
                self.next_turn()

    def lose(self, *parts):
        for part in parts:
            self.do(do.Edit(target="It", part=part, hp=0))

    def lost(self, name):
        """The health that it is down by."""
        left, full = health(self[name])
        return full - left

    def effects(self, name):
        return [effect.title for effect in active_effects(self[name], self.state.clock)]

    def happened(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def offered(self):
        return [offer.title for offer in self.state.offers if offer.title]
