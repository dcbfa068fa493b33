"""Generated stat blocks, and commands that fit a given state often enough to be interesting."""

from functools import cache

from hypothesis import strategies as st

from skyline_desktop.bundled import BESTIARY
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.queries import part_titles
from skyline_desktop.engine.rules.actions.choices import choices_of
from skyline_desktop.statblocks.figures.modules import catalogue
from skyline_desktop.statblocks.reading.documents import read_document
from skyline_desktop.statblocks.vocabulary import DIFFICULTY_AC
from tests.engine.fights import creature, flexbot, machine

one_of = st.sampled_from


def maybe(strategy):
    return st.none() | strategy


def some_of(**fields):
    return st.fixed_dictionaries({}, optional=fields)


systems = one_of(["5e", "cypher", "ep2"])
types = one_of(["fire", "Shock", "piercing", "untyped", "starlight"])
amounts = st.integers(0, 15) | st.integers(0, 120)
points = st.tuples(st.integers(-20, 20), st.integers(-20, 20))
multipliers = st.dictionaries(types.map(str.lower) | st.just("all"), one_of([0, "1/3", 0.5, 2, 3]), max_size=2)
explosions = some_of(type=types, range_feet=st.integers(0, 40), dice=one_of(["1d4 - 2", "3d10", "7"]))
components = some_of(
    health_percent=st.integers(0, 100),
    hit_points=st.integers(1, 12),
    difficulty=one_of(list(DIFFICULTY_AC)),
    multipliers=multipliers,
    accepts=st.lists(types, max_size=2),
    arc=some_of(direction=one_of(["front", "flank"])),
    removable=st.just(True),
    removal_damage=st.integers(0, 9),
    explosion=explosions,
    loot=st.just([{"title": "Wire", "chance": 45, "quantity_max": 3}]),
)
ACTIONS = [
    {"title": "Bite", "needs": ["p0"], "recharge": 5, "dnd5e": {"to_hit": 3, "damage": [{"dice": "1d6"}]}},
    {"title": "Stomp", "kind": "legendary", "uses": 2, "dnd5e": {"save": {"dc": 12}}},
]
BUNDLED = [read_document(path) for path in sorted(BESTIARY.glob("*.json"))]
plain_machines = st.builds(
    lambda parts, hp, body, armor: machine(
        *({"id": f"p{at}", **each} for at, each in enumerate(parts)),
        hp=hp,
        body=body,
        cypher={"armor": armor},
        actions=ACTIONS,
    ),
    st.lists(components, max_size=4),
    st.integers(1, 120),
    some_of(multipliers=multipliers, explosion=explosions),
    st.integers(0, 3),
)
machines = plain_machines | one_of([each for each in BUNDLED if each["kind"] == "machine"])
modules = one_of(list(catalogue())) | st.fixed_dictionaries(
    {"durability": st.integers(1, 60)},
    optional={
        "bot_size": one_of(["medium", "large"]),
        "death_rating": st.integers(60, 90),
        "armor": some_of(energy=st.integers(0, 9), kinetic=st.integers(0, 9)),
        "weapons": st.just([{"title": "Gun", "dice": "2d10"}]),
    },
)
egos = some_of(
    module=one_of(["m0", "m1", "m2"]),
    role=one_of(["control", "privileged"]),
    infomorph=st.booleans(),
    aptitudes=st.just({"som": 15, "ref": 20}),
)
plain_flexbots = st.builds(
    lambda parts, crew: flexbot(*parts, egos=crew),
    st.lists(modules, min_size=1, max_size=5),
    st.lists(egos, max_size=3),
)
flexbots = plain_flexbots | one_of([each for each in BUNDLED if each["kind"] == "flexbot"])
creatures = one_of(
    [
        creature(player=True),
        creature(player=True, dnd5e={"hit_points": 14, "armor_class": 14}),
        creature(player=True, cypher={"armor": 1, "pools": {"might": 9, "speed": 9, "intellect": 9}}),
        creature(ep2={"durability": 30, "weapons": [{"dice": "1d10"}], "pools": {"vigor": 1}}),
        creature(player=True, ep2={"initiative": 5}),
        creature(dnd5e={"hit_points": 30, "challenge": "1", "conditional_defenses": [{"types": ["fire"]}]}),
    ]
)
options = st.builds(
    do.OptionChanges,
    components=maybe(st.booleans()),
    near_miss=maybe(st.integers(0, 9)),
    surviving_modules=maybe(st.booleans()),
    emp=maybe(st.just(True)),
    half_durability=maybe(st.booleans()),
    split_control=maybe(st.booleans()),
)


@cache
def additions(blocks=machines | flexbots | creatures):
    return st.builds(
        do.Add,
        block=blocks,
        count=one_of([1, 1, 3]),
        at=maybe(points),
        facing=maybe(st.integers(-400, 400)),
        group=one_of(["", "herd"]),
        hidden=st.booleans(),
        arrives=one_of([0, 0, 0, 2]),
        initiative=maybe(st.integers(10, 13)),
    )


FIGURES_BY_HAND = {
    "name": st.text(max_size=5),
    "notes": st.text(max_size=5),
    "side": st.just("neutral"),
    "death_saves": st.just((1, 2)),
    "stat_pools": st.just({"speed": 0}),
    **dict.fromkeys(["hp", "max_hp", "temp_hp", "defense", "damage", "wounds", "arrives", "facing"], amounts),
    **dict.fromkeys(["torn", "remote", "looted", "hidden"], st.booleans()),
}
FIELDS = {
    do.Remove: "target",
    do.Hit: "target damage part? roll? attacker? shares rolls armor_piercing overrule area critical",
    do.Blast: "at range damage shares",
    do.Tear: "target part overrule",
    do.Repair: "target amount part? wounds",
    do.TempHp: "target amount",
    do.Emp: "target rolls",
    do.Detach: "target parts wounds?",
    do.Attach: "target source",
    do.TakeControl: "target ego",
    do.Set: "options",
    do.Edit: "target part?",
    do.Place: "target at? keep_formation",
    do.Reveal: "target part? revealed",
    do.Initiative: "target value? together",
    do.Reorder: "target before?",
    do.Delay: "target",
    do.AddCondition: "target title turn_of? edge rounds?",
    do.EndCondition: "target title",
    do.SetCountdown: "title rounds?",
    do.Act: "attacker action called_shot overrule",
    do.Use: "attacker action target part? at? toward? mode? overrule",
    do.ChangeShape: "target title part? change?",
    do.UsePool: "target to",
    do.AddWave: "block on",
    do.CallWave: "wave",
    do.EditWave: "wave after at",
    do.RemoveWave: "wave",
    do.SetNotes: "notes",
    do.Refit: "target block",
    do.Rest: "target length",
    do.Reload: "attacker action",
    do.Check: "target what dc?",
    do.Give: "source part target",
    do.Escape: "target title",
    do.EnterZone: "zone target leaves",
    do.EndZone: "zone",
    do.ChangeSystem: "system",
    do.SetCircumstance: "text holds",
    do.Spend: "target what",
    do.Answer: "prompt dismiss rolls",
    **dict.fromkeys(
        [do.NextTurn, do.PreviousTurn, do.RollLoot, do.Reset, do.Undo, do.Redo, do.BringBack, do.Decline], ""
    ),
}
"""The fields to fill in. One marked ? is None half of the time."""
_ANYWHERE = {
    "damage": st.dictionaries(types, amounts | st.just("2d6"), min_size=1, max_size=2),
    "roll": st.integers(5, 25),
    "rolls": st.lists(st.integers(1, 20), max_size=2).map(tuple),
    "at": points,
    "change": one_of(["superficial", "major"]),
    "to": one_of(["go_first", "extra_action", "ignore_wound"]),
    "block": machines | flexbots | creatures,
    "on": one_of(["explosion", "down", "call"]),
    "wave": st.just(1),
    "after": st.integers(0, 2),
    "notes": st.text(max_size=5),
    "length": one_of(["short", "long"]),
    "toward": points,
    "mode": one_of(["burst", "full_auto"]),
    "dc": st.integers(5, 20),
    "system": systems,
    "text": st.just("daylight"),
    "range": st.integers(0, 40),
    "amount": amounts,
    "wounds": st.integers(0, 3),
    "options": options,
    "value": st.integers(10, 13),
    "title": one_of(["prone", "dazed", "stunned", "concentrating", "changing shape", "exhaustion 4"]),
    "edge": one_of(["start", "end"]),
    "rounds": st.integers(1, 2),
}
_SELDOM, _EITHER, _CHOICE, _ANY_ADDITION = one_of([False, False, True]), st.booleans(), st.integers(0, 59), additions()


@st.composite
def commands(draw, state, kinds):
    def pick(choices):
        return choices[draw(_CHOICE) % len(choices)]

    kind, everyone = pick(kinds), list(state.combatants.values())
    if kind is do.Add or not everyone:
        return draw(_ANY_ADDITION)
    subject = pick(everyone)
    titles, actions = (
        part_titles(subject) or ["Body"],
        [each.title for each in choices_of(state, subject)] or ["Nothing"],
    )

    def anyone():
        return pick(everyone).name

    takes_several = kind.__annotations__.get("target") == do.Names

    def targets():
        first = anyone() if kind is do.Use else subject.name
        return (first, anyone()) if takes_several and draw(_SELDOM) else first

    whats = ["dex", "perception", "might"] if kind is do.Check else ["legendary", "pool:vigor", f"action:{actions[0]}"]
    in_this_fight = {
        "target": targets,
        "attacker": lambda: subject.name if kind in (do.Act, do.Use, do.Reload) else anyone(),
        "part": lambda: pick(titles),
        "parts": lambda: (pick(titles), pick(titles)),
        "shares": lambda: {"": {anyone(): pick(["full", "half", "none"])}} if draw(_SELDOM) else {},
        "ego": lambda: pick([ego.name for ego in subject.egos] or ["Nobody"]),
        "action": lambda: pick(actions),
        "what": lambda: pick(whats),
        "zone": lambda: pick([each.id for each in state.zones] or [0]),
        "prompt": lambda: pick([each.id for each in state.prompts] or [0]),
        **dict.fromkeys(["source", "before", "turn_of"], anyone),
    }
    fields = {}
    for word in FIELDS[kind].split():
        name = word.rstrip("?")
        if name != word and draw(_EITHER):
            fields[name] = None
        else:
            fields[name] = in_this_fight[name]() if name in in_this_fight else draw(_ANYWHERE.get(name, _SELDOM))
    if kind is do.Edit:
        name = pick(list(FIGURES_BY_HAND))
        fields[name] = draw(FIGURES_BY_HAND[name])
    return kind(**fields)
