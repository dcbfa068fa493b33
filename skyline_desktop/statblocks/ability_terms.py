"""The closed lists that abilities are written in. The models and the figures share them."""

from typing import Literal

ActionKind = Literal["trait", "action", "bonus_action", "reaction", "legendary", "lair"]
UsesPer = Literal["day", "encounter", "short_rest", "long_rest"]
AttackKind = Literal["melee", "ranged", "melee_or_ranged"]
CreatureSize = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Shape = Literal["sphere", "cube", "cone", "line", "ring"]
Gait = Literal["walk", "fly", "swim", "climb", "burrow"]
TurnEdge = Literal["start", "end"]
OngoingMoment = Literal["start", "end", "user_start", "user_end"]
Delay = Literal["next_turn_start", "next_turn_end"]
ZoneMoment = Literal["enter", "turn_start", "turn_end", "next_turn_start", "next_turn_end"]
OutcomeMoment = Literal["hit", "miss", "use"]
PartChange = Literal["restore", "destroy"]

RequirementKind = Literal[
    "part_standing", "part_damaged", "part_lost", "health_at_most", "effect", "target_effect", "target_size_at_most",
    "ally_near_target", "melee", "ranged", "within", "from_front", "from_behind", "circumstance",
]  # fmt: skip

ModifierKind = Literal[
    "ac", "uncover", "expose", "armor", "multiplier", "to_hit", "damage", "saves", "speed", "half_speed", "no_speed",
    "advantage", "disadvantage", "advantage_against", "disadvantage_against", "critical_against",
    "save_advantage", "save_disadvantage", "fails_saves", "no_actions", "no_reactions", "immune", "changes_sides",
]  # fmt: skip

Until = Literal[
    "removed", "action_end", "this_turn_end", "target_turn_start", "target_turn_end", "user_turn_start",
    "user_turn_end", "round_end",
]  # fmt: skip

TriggerKind = Literal[
    "turn_start", "turn_end", "damaged", "part_destroyed", "part_torn", "part_lost", "health_at_most", "action_used",
    "attacked", "is_hit", "is_missed", "hits", "misses", "fails_save", "down", "near_turn_start", "near_turn_end",
    "other",
]  # fmt: skip
AURAS: tuple[TriggerKind, ...] = ("near_turn_start", "near_turn_end")
"""Another creature starts, or ends, its turn near it."""
