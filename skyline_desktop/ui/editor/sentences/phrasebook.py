"""How each record of the ability vocabulary reads in the editor. ``clauses`` explains the notation.

The schema gives each slot its input. A value such as ``$dc`` is filled in by ``usual_figures``.
"""

from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.statblocks.ability_terms import AURAS
from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.ui.editor.edits import text_at
from skyline_desktop.ui.editor.sentences.clauses import ALSO, RARELY, Clause, deed, kind, line, rare

_SAVE = {"ability": "dex", "dc": "$dc"}
_NEXT_TURN = {"until": "target_turn_end"}
_OUTCOMES: dict[str, Any] = {
    "A condition": {"effect": _NEXT_TURN},
    "A condition, unless it saves": {"save": {"ability": "str", "dc": "$dc"}, "effect": _NEXT_TURN},
    "Extra damage": {"damage": [{}]},
    "Damage, with a save for half": {"save": _SAVE | {"half": True}, "damage": [{}]},
    "Damage each turn": {"effect": {"ongoing": [{}], "rounds": 3} | _NEXT_TURN},
    "A push": {"push_feet": 10},
    "It enters a state of its own": {"to": "self", "effect": {}},
    "A part is uncovered": {"to": "self", "effect": {"title": "exposed", "modifiers": [{"kind": "uncover"}]}},
    "A part is used up": {"to": "self", "part_change": "destroy"},
    "It heals": {"to": "self", "healing": {}},
    "It calls for help": {"to": "self", "arrival": {}},
    "Something else": {},
}
_AREAS = {
    "Cone": {"shape": "cone", "feet": 30},
    "Sphere": {"shape": "sphere", "feet": 15},
    "Line": {"shape": "line", "feet": 60},
    "Cube": {"shape": "cube", "feet": 15},
    "Ring around it": {"shape": "ring", "feet": 10},
}
_BY_AMOUNT = ("ac", "armor", "to_hit", "damage", "saves", "speed")
_COUNTED_ENDS = ("target_turn_start", "target_turn_end", "user_turn_start", "user_turn_end", "round_end")


def _rolls_to_hit(action: Any, at: FieldPath) -> bool:
    fields = (("dnd5e", "attack"), ("dnd5e", "to_hit"))
    return at in fields or any(value_at(action, steps) is not None for steps in fields)


def _rolls_nothing(action: Any, at: FieldPath) -> bool:
    return not _rolls_to_hit(action, at)


def _has_no_shape(action: Any, at: FieldPath) -> bool:
    return at == ("dnd5e", "area") or value_at(action, ("area",)) is None


def _changes_a_part(outcome: Any, at: FieldPath) -> bool:
    return at == ("part_change",) or value_at(outcome, ("part_change",)) is not None


def _changes_no_part(outcome: Any, at: FieldPath) -> bool:
    return not _changes_a_part(outcome, at)


def _is_whole_cover(cover: Any, at: FieldPath) -> bool:
    return at != ("ac",) and value_at(cover, ("ac",)) is None


def _average_differs(roll: Any, at: FieldPath) -> bool:
    dice = try_dice(text_at(roll, "dice"))
    return at == ("average",) or dice is None or dice.average != value_at(roll, ("average",))


_AREA = line("It strikes everyone in {area}", "An area", starts=_AREAS, also={"dnd5e.area": None})
_REACH = (
    Clause(", range {dnd5e.range_feet}", "Range", 60),
    Clause("up to {dnd5e.long_range_feet}", "Long range"),
    Clause(", no nearer than {dnd5e.min_range_feet}", "Least range"),
    Clause(", reach {dnd5e.reach_feet}", "Reach", 5),
    Clause(", targets: {dnd5e.targets}", "Number of targets", 2),
)
_THEN = line("{outcomes}", "Then", starts=_OUTCOMES)
_ONLY_IF = Clause(", only {only_if}", "Only if", again="and {only_if}")
_ONLY_IN = rare("({only_in})", "In one game only", "5e")
_CYPHER_POINTS = rare("({cypher} in Cypher)", "Points in Cypher")
_AVERAGE = rare("(average {average})", "A fixed average", when=_average_differs)

_ACTION = (
    line("When {trigger}", "When"),
    line("Only {only_if}", "Only if"),
    line(
        "It needs {needs}",
        "It needs a part",
        wants="parts",
        more=(Clause("({needs_mode})", "One of them is enough", "any"),),
    ),
    line("It can {move}", "It moves", {}, under="Reach and timing"),
    _AREA,
    line("It strikes {dnd5e.area}", "It strikes an area of no stated shape", True, under=RARELY, when=_has_no_shape),
    line("It makes {volley}", "A volley", {"shots": 3}, under="Reach and timing"),
    line("It is aimed now, and lands {delay}", "It lands later", "next_turn_start", under="Reach and timing"),
    line(
        "{dnd5e.attack} attack",
        "An attack roll",
        starts={"Melee": "melee", "Ranged": "ranged", "Either": "melee_or_ranged"},
        also={"dnd5e.to_hit": "$to_hit"},
        when=_rolls_to_hit,
        more=(
            Clause(", {dnd5e.to_hit} to hit", wants="5e"),
            *_REACH,
        ),
    ),
    line("It is aimed with no attack roll", "A range", 60, under="Reach and timing", when=_rolls_nothing, more=_REACH),
    line("Each target makes a {dnd5e.save}", "A saving throw", _SAVE | {"half": True}),
    line("It deals {dnd5e.damage} damage", "Damage", {}, wants="5e"),
    line(
        "In Cypher it inflicts {cypher.damage:no} points",
        "Cypher figures",
        wants="cypher",
        more=(
            Clause("of {cypher.damage_type}", "Damage type"),
            Clause(", {cypher.ignores_armor}", "It ignores Armor", True),
            Clause(", at {cypher.range} range", "Range", "short"),
            Clause(", against {cypher.defense} defense", "Defense", "Speed"),
            Clause(", on each of {cypher.targets} characters", "Several targets", 2),
        ),
    ),
    line("It uses {sequence}", "A step of a Multiattack", {}),
    line("{modifiers}", "A change to its figures"),
    _THEN,
    line("It leaves {zone}", "It leaves a zone", {"rounds": 3}, under="Reach and timing"),
    line("It recharges on a roll of {recharge}", "Recharge", 5, under="Limits"),
    line("It can be used {uses} times per {uses_per}", "Uses", 3, under="Limits"),
    line("It is ready again {cooldown}", "Cooldown", {}, under="Limits"),
    line("It costs {cost} legendary actions", "Legendary cost", 2, under="Limits"),
    line("It costs {pool_cost} {paid_from} points", "Pool cost", 1, under="Limits", wants="cypher"),
)

_COMPONENT = (
    line("It is covered by {cover}", "Other parts cover it", {}, opens_list=True),
    line(
        "It {removable}",
        "It can be torn off",
        True,
        more=(
            Clause(", which deals the machine {removal_damage} damage", "Tearing hurts the machine", 5),
            Clause("({cypher_removal_damage} in Cypher)", "Another figure in Cypher", wants="cypher"),
        ),
    ),
    line("Once it is torn off, anyone can fire {weapon}", "Torn off, it fires", {"uses": 3}, also={"removable": True}),
    line("When destroyed, it explodes for {explosion}", "It explodes", {"type": "fire", "range_feet": 30}),
    line("It takes only {accepts} damage", "It takes only some damage types"),
    line("It can be hit only from {arc}", "It can be hit from one side only", {"direction": "front"}),
)

_VARIANT = (
    line("Parts that it lacks or replaces: {without_components:none}"),
    line("Actions that it lacks or replaces: {without_actions:none}"),
    line("Parts that no longer explode: {without_explosions:none}"),
)

_TRIGGER = (
    kind("turn_start", "its turn starts"),
    kind("turn_end", "its turn ends"),
    kind("near_turn_start", "another starts a turn near it (an aura)", "{kind:another starts a turn} within {feet}"),
    kind("near_turn_end", "another ends a turn near it (an aura)", "{kind:another ends a turn} within {feet}"),
    kind("health_at_most", "its health falls to a share", "{kind:its health falls to} {percent}"),
    kind("part_destroyed", "a part is destroyed", "{parts:any part} {kind:is destroyed}", "parts"),
    kind("part_torn", "a part is torn off", "{parts:any part} {kind:is torn off}", "parts"),
    kind("part_lost", "a part is lost, either way", "{parts:any part} {kind:is lost}", "parts"),
    kind("damaged", "it takes damage", "{kind:it takes} {types:any} damage"),
    kind("action_used", "it uses an action", "{kind:it uses} {actions:any action}"),
    kind("hits", "it hits", "{kind} with {actions:any attack}"),
    kind("misses", "it misses", "{kind} with {actions:any attack}"),
    kind("attacked", "it is attacked"),
    kind("is_hit", "it is hit"),
    kind("is_missed", "it is missed"),
    kind("fails_save", "it fails a save", "{kind} , it can succeed instead"),
    kind("down", "it drops to 0"),
    kind("other", "something else happens", "{kind:this happens:} {text}"),
    Clause("on {parts}", "On a part", kinds=("damaged", "attacked", "is_hit", "is_missed"), wants="parts"),
    Clause(", {spares_allies}", "It spares its allies", True, kinds=AURAS),
    Clause(", {immune_on_success}", "A success makes one immune", True, kinds=AURAS),
)

_REQUIREMENT = (
    Clause("{unless}"),
    kind("part_standing", "a part stands", "{parts} {kind:stands}", "parts"),
    kind("part_damaged", "a part is damaged", "{parts} {kind:is damaged}", "parts"),
    kind("part_lost", "a part is lost", "{parts} {kind:is lost}", "parts"),
    kind("health_at_most", "its health is low", "{kind:its health is at most} {percent}"),
    kind("effect", "it has a condition or state", "{kind:it is} {effect}"),
    kind("target_effect", "the other has a condition or state", "{kind:the other is} {effect}"),
    kind("target_size_at_most", "the other is small enough", "{kind:the other is no larger than} {size}"),
    kind("within", "the other is near", "{kind:the other is within} {feet}"),
    kind("from_front", "the other is in front of it"),
    kind("from_behind", "the other is behind it"),
    kind("ally_near_target", "an ally is next to the other"),
    kind("melee", "the attack is a melee one"),
    kind("ranged", "the attack is a ranged one"),
    kind("circumstance", "the GM ticks a circumstance", "{kind:the GM ticks that} {text}"),
    Clause("({lasting})", "Remember the tick", True, kinds=("circumstance",)),
    _ONLY_IN,
)

_MODIFIER = (
    kind("ac", "AC", "{kind:the AC of} {parts:all of it} changes by {amount}", amount=2),
    kind("armor", "Armor", "{kind:its Armor} changes by {amount}", amount=3),
    kind("to_hit", "attack rolls", "{kind:its attack rolls} change by {amount}", amount=2),
    kind("damage", "damage dealt", "{kind:the damage that it deals} changes by {amount}", amount=3),
    kind("saves", "saves", "{kind:its saves} of {abilities:any ability} change by {amount}", amount=2),
    kind("speed", "speed", "{kind:its speed} changes by {amount} ft", amount=10),
    kind("half_speed", "speed is halved", "{kind:its speed is halved}"),
    kind("no_speed", "speed is 0", "{kind:its speed is 0}"),
    kind("uncover", "a part is uncovered", "{parts} {kind:is uncovered}", "parts"),
    kind("expose", "a part is uncovered and easy to hit", "{parts} {kind:is uncovered and easy to hit}", "parts"),
    kind("multiplier", "damage taken", "{parts:it} {kind:takes} {factor} from {types:all} damage", factor=0.5),
    kind("advantage", "it attacks with advantage"),
    kind("disadvantage", "it attacks with disadvantage"),
    kind("advantage_against", "attacks on it have advantage"),
    kind("disadvantage_against", "attacks on it have disadvantage"),
    kind("critical_against", "hits on it are critical"),
    kind("save_advantage", "it has advantage on saves", "{kind} of {abilities:any ability}"),
    kind("save_disadvantage", "it has disadvantage on saves", "{kind} of {abilities:any ability}"),
    kind("fails_saves", "it fails saves", "{kind} of {abilities:any ability}"),
    kind("no_actions", "it takes no actions"),
    kind("no_reactions", "it takes no reactions"),
    kind("immune", "it is immune to conditions", "{kind:it can't be} {conditions}"),
    kind("changes_sides", "it changes sides"),
    rare("({cypher} in Cypher)", "Another figure in Cypher", kinds=_BY_AMOUNT),
    Clause("when {gait}", "For one speed only", "fly", kinds=("speed", "half_speed", "no_speed")),
    Clause("for each of {per_part} that stands", "For each part that stands", kinds=_BY_AMOUNT, wants="parts"),
    Clause("for each of {per_lost_part} that is lost", "For each part lost", kinds=_BY_AMOUNT, wants="parts"),
    _ONLY_IF,
    _ONLY_IN,
)

_OUTCOME = (
    Clause("{on} , {to}"),
    Clause("must pass a {save} or", "A save avoids it", _SAVE),
    deed("takes~take {damage} damage", "Damage", {}),
    deed("regains~regain {healing:Healing} health", "Healing", {}),
    deed(
        "has~have {part} {part_change}",
        "A part is used up or made whole",
        wants="parts",
        also={"part_change": "destroy"},
        when=_changes_a_part,
    ),
    Clause("(the part: {part})", "It is done to one of its parts", under=ALSO, wants="parts", when=_changes_no_part),
    deed("is~be pushed {push_feet} away", "A push", 10),
    deed("is~be pulled {pull_feet} closer", "A pull", 10),
    deed("is~be no longer {ends}", "A condition or state ends"),
    deed("is~be {effect}", "A condition or state", _NEXT_TURN),
    deed("is~be the target of its {action}", "Another action follows"),
    deed("calls~call for {arrival}", "A call for help", {}),
    Clause(", and in words: {text}", "Words for the GM", under=ALSO),
    _ONLY_IF,
    _ONLY_IN,
)

_EFFECT = (
    Clause("{title}"),
    rare("({cypher_title} in Cypher)", "Another name in Cypher"),
    Clause(
        ", taking {ongoing} damage",
        "Damage each turn",
        {},
        again="and {ongoing} damage",
        more=(Clause("as {ongoing_at}"),),
    ),
    Clause("until {until}"),
    Clause("({rounds} from now)", "It lasts several turns", 3, kinds=_COUNTED_ENDS),
    Clause(
        ", or it passes a {save} as one of its turns ends", "A save each turn ends it", {"ability": "con", "dc": "$dc"}
    ),
    Clause(", or it escapes with {escape:Check}", "It can be escaped", {"ability": "str", "dc": "$dc"}),
    Clause(", or it {ends_on}", "It ends on an attack or damage"),
    Clause(", or its user loses {needs}", "It ends with a part", wants="parts"),
    rare(", {concentration}", "Concentration", True),
    line("Meanwhile {modifiers}", "Meanwhile"),
)

_ZONE = (
    Clause("{title:a zone} there for {rounds:all} rounds, which strikes whoever {when}"),
    Clause(", {holds_action}", "The action's own roll comes then", True),
    Clause(", {once}", "It goes off once, like a mine", True),
    Clause(", {difficult}", "Difficult terrain", True),
    Clause(", and {obscures} obscures sight", "It obscures sight", "heavily"),
    Clause(", lying in {area}", "An area of its own", starts=_AREAS),
    _ONLY_IN,
    _THEN,
)

PHRASES: dict[str, tuple[Clause, ...]] = {
    "Action": _ACTION,
    "Weapon": (_AREA, _THEN),
    "Component": _COMPONENT,
    "Variant": _VARIANT,
    "Trigger": _TRIGGER,
    "Requirement": _REQUIREMENT,
    "Modifier": _MODIFIER,
    "Outcome": _OUTCOME,
    "Effect": _EFFECT,
    "Zone": _ZONE,
    "Area": (
        Clause("a {feet} {shape}"),
        Clause("{width_feet} wide", "Its width", 10, kinds=("line",)),
        Clause(", {behind}", "It points backward", True, kinds=("cone", "line")),
        Clause(", {spares_allies}", "It spares its allies", True),
    ),
    "Volley": (
        Clause("{shots} shots"),
        Clause(", at most {most_per_target} on one creature", "A limit for each creature", 2),
        Clause(", {one_target}", "All at one creature", True),
    ),
    "Move": (Clause("{manner} up to {feet:its speed} {when}"), Clause(", {provokes}", "It provokes no attacks", False)),
    "SequenceStep": (
        Clause("{actions}"),
        Clause("{times} times", "Several times", 2),
        Clause("{another_target}", "On another creature", True),
    ),
    "Cooldown": (Clause("after {rounds} rounds"), Clause(", along with all marked {group}", "A shared wait"), _ONLY_IF),
    "Arrival": (Clause("{count} × {block}"), Clause(", to arrive in {rounds} rounds", "They arrive later", 2)),
    "Save": (
        Clause("DC {dc}", wants="5e"),
        Clause("{ability} save"),
        Clause("({half})", "Half damage on a success", True),
    ),
    "Check": (Clause("a DC {dc:(none)} {ability} check"),),
    "Damage": (Clause("{dice} {type}"), _AVERAGE),
    "Amount": (Clause("{dice} {type}"), _AVERAGE, _CYPHER_POINTS),
    "Healing": (Clause("{dice}"), _AVERAGE, _CYPHER_POINTS),
    "Cover": (
        Clause("{parts}"),
        Clause(", and can't be reached until that cover is gone", when=_is_whole_cover),
        Clause(", which adds {ac} to its AC", "It can still be hit, at a higher AC", 5),
        rare("({cypher} steps in Cypher)", "Steps in Cypher"),
    ),
    "LooseWeapon": (Clause("{action} up to {uses} times"),),
    "Explosion": (
        Clause("{dice} {type} damage within {range_feet}"),
        Clause("({cypher_damage} in Cypher)", "Another figure in Cypher", wants="cypher"),
        Clause(", with a {save}", "A saving throw", _SAVE | {"half": True}),
    ),
    "Arc": (Clause("{direction} , in an arc of {degrees} degrees"),),
}

DECIDED_BY = {"Area": "shape", "Effect": "until"}
"""The field that says which of a record's clauses apply, where that is not ``kind``."""
EITHER = {
    "SequenceStep.actions",
    "Trigger.parts",
    "Trigger.actions",
    "Requirement.parts",
    "Effect.needs",
    "Effect.ends_on",
}
"""The lists that are read with "or"."""

CHOICE_WORDS: dict[str, dict[Any, str]] = {
    "only_in": {"5e": "in 5E only", "cypher": "in Cypher only", "ep2": "in Eclipse Phase only"},
    "needs_mode": {"all": "all of them", "any": "one is enough"},
    "delay": {"next_turn_start": "as its next turn starts", "next_turn_end": "as its next turn ends"},
    "area": {True: "everyone in its area", False: "single targets"},
    "ignores_armor": {True: "ignoring Armor", False: "less Armor"},
    "removable": {True: "can be torn off", False: "can't be torn off"},
    "unless": {False: "if", True: "if it isn't so that"},
    "lasting": {True: "remembered", False: "asked each time"},
    "gait": {"walk": "walking", "fly": "flying", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"},
    "part_change": {"destroy": "used up", "restore": "made whole"},
    "ongoing_at": {
        "start": "each of its turns starts",
        "end": "each of its turns ends",
        "user_start": "each of the user's turns starts",
        "user_end": "each of the user's turns ends",
    },
    "immune_on_success": {True: "until that one resists it once", False: "however often that one resists it"},
    "until": {
        "removed": "something ends it",
        "action_end": "this action ends",
        "this_turn_end": "this turn ends",
        "target_turn_start": "its next turn starts",
        "target_turn_end": "its next turn ends",
        "user_turn_start": "the user's next turn starts",
        "user_turn_end": "the user's next turn ends",
        "round_end": "the next round ends",
    },
    "ends_on": {"attack": "attacks", "damage": "takes damage"},
    "concentration": {True: "while its user concentrates", False: "with no concentration"},
    "Zone.when": {
        "enter": "enters it",
        "turn_start": "starts a turn there",
        "turn_end": "ends a turn there",
        "next_turn_start": "is there as the user's next turn starts",
        "next_turn_end": "is there as the user's next turn ends",
    },
    "holds_action": {True: "with the action's own roll", False: "with its own outcomes alone"},
    "once": {True: "going off once", False: "again and again"},
    "difficult": {True: "as difficult terrain", False: "as ordinary ground"},
    "behind": {True: "behind it", False: "in front of it"},
    "spares_allies": {True: "sparing its allies", False: "allies included"},
    "one_target": {True: "all at one creature", False: "at any creatures"},
    "Move.when": {"before": "first", "along": "along the line", "after": "afterwards"},
    "provokes": {True: "provoking opportunity attacks", False: "provoking no opportunity attacks"},
    "another_target": {True: "on another creature", False: "on any creature"},
    "half": {True: "half damage on a success", False: "no damage on a success"},
    "direction": {
        "front": "the front",
        "rear": "the rear",
        "left": "the left",
        "right": "the right",
        "flank": "a flank",
    },
}
"""By field, or by record and field. Any other choice reads as it is written."""

MOMENTS = {
    "attack": {"hit": "on a hit", "miss": "on a miss", "use": "hit or miss"},
    "save": {"hit": "on a failed save", "miss": "on a successful save", "use": "whatever is rolled"},
    "no roll": {"hit": "then", "miss": "if it is avoided", "use": "afterwards"},
}
"""An outcome's ``on``, by what its ability rolls."""
EP2_SAVES = {
    "str": "SOM (strength)", "dex": "REF", "con": "SOM (endurance)", "int": "WIL (intellect)", "wis": "WIL",
    "cha": "WIL (presence)",
}  # fmt: skip
