"""The examples and tips that the tracker's boxes show, each in the words of the game in play."""

from typing import NamedTuple

from skyline_desktop.play.entry import Mode
from skyline_desktop.statblocks.vocabulary import System


class Hints(NamedTuple):
    examples: dict[Mode, str]
    entry_tip: str
    roll_tip: str
    add_example: str
    add_tip: str
    defense: str
    edges: tuple[tuple[str, str], ...]
    """The words that make a roll easier and harder, each with its label."""
    health: str = "Health"
    check: str = "Save or skill"
    check_command: str | None = None
    """In place of the menu's words for rolling one."""
    aiming_note: str = ""
    has_temp_hp: bool = False
    has_components: bool = True


_LISTED: tuple[Mode, ...] = (
    "attach",
    "take_control",
    "end_condition",
    "spend",
    "escape",
    "give",
    "shape",
    "reload",
    "zone",
    "end_zone",
)
_ANY_GAME: dict[Mode, str] = {
    "temp_hp": "5",
    "revise": "Change any roll or result below; Esc leaves it as it was",
    "answer": "The player's total, or Enter for this roll",
    **dict.fromkeys(_LISTED, "A number or a name"),
    "detach": "Fewer wounds to take along, if you like",
    "emp": "Enter applies it",
    "countdown": "Alarm in 2 rounds",
    "initiative": "17, or nothing to roll",
}
FIRING_EXAMPLE = "burst, auto, to hit, +10, anyway"
"""In place of the example for an action, if that is a weapon with such modes."""
_TYPES = "A type is its first letters. Tab takes the last type used. Start with + to heal."
_MACHINES = "4 striders\n2 hidden corrupted scrappers\nsawtooth in round 3"

HINTS: dict[System, Hints] = {
    "5e": Hints(
        _ANY_GAME
        | {
            "damage": "12, 2d8+3 fire, 8 pi + 4 li",
            "heal": "8, 2d4+2",
            "temp_hp": "5, 1d4+4",
            "area": "8d6 fire 20 ft dex 15",
            "act": "A number or a name; adv, dis, +2",
            "use": "adv, dis, +2, anyway",
            "check": "dex 15, perc, ste adv",
            "ongoing": "burning 2d6 fire dex 15; paralyzed wis 14 conc Vala",
            "condition": "prone, stu 2, bli until end of Vala",
        },
        f"{_TYPES}\nAdd half, crit, a save (dex 15) or an area (20 ft, 30 ft cone).",
        "The attack roll (@), if you want it to decide hit, near miss or miss.",
        "“4 striders”, “Teb 24 hp”",
        f"{_MACHINES}\nTeb 24 hp ac 15 level 5 init +2\n3 bandits 11 hp ac 12 +3 1d6+1 slashing\nVala (no health)",
        "AC",
        (("adv", "Advantage"), ("dis", "Disadvantage")),
        has_temp_hp=True,
    ),
    "cypher": Hints(
        _ANY_GAME
        | {
            "damage": "4, 6 fire, 4 eased effort 1",
            "heal": "4, 3 speed",
            "area": "4 fire short",
            "act": "A number or a name",
            "use": "eased, hindered, effort 1, anyway",
            "check": "speed 12, might level 4",
            "ongoing": "burning 2 fire for 3 rounds",
            "condition": "dazed, stu 2, dazed until end of Mira",
        },
        f"{_TYPES}\nAdd speed or intellect for that Pool, or a range (immediate, short) for an area.\n"
        "To spend points: effort 1, effort 1 to hit, cost 2. A Pool after those pays.\n"
        "With a roll: eased, hindered 2.\n"
        "For a defense roll: speed 12, might level 4. Past Armor: ignores armor.",
        "The attack roll (@), if you want it to decide hit, near miss or miss.",
        "“4 striders”, “Mira 10/12/9”",
        f"{_MACHINES}\nMira 10/12/9 armor 1 edge 1/0/0 tier 2\n3 raiders level 3 damage 4",
        "Target number",
        (("eased", "Eased"), ("hindered", "Hindered")),
        check="Defense",
        check_command="Roll a defense",
    ),
    "ep2": Hints(
        _ANY_GAME
        | {
            "damage": "13 ki, 2d10+6 en ap",
            "heal": "8, 1d10, 5 + 1 wound",
            "area": "3d10 en 10 m",
            "act": "A number or a name; burst, +10",
            "use": "+10, -10, called, anyway",
            "check": "fray, som -10",
            "ongoing": "burning 1d10 en for 2 rounds",
            "condition": "prone, stu 2, bli until end of Kay",
        },
        f"{_TYPES}\nAdd ap (armor-piercing), crit (doubles the total) or an area (10 m).",
        "The attack roll (@).",
        "“Kay 40 dur av 6/4”",
        "Kay 40 dur av 6/4 init +6 fray 50 som 15 vigor 2\n3 hidden guards 30 dur synth guns 50 with heavy pistol\n"
        "A flexbot's name, from the library",
        "Defense",
        (("+10", "+10"), ("-10", "−10")),
        health="Damage",
        check="Check or skill",
        check_command="Roll a check or a skill",
        aiming_note="A called shot is at −10, and needs a superior result to strike its module.",
        has_components=False,
    ),
}
