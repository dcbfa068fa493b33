"""Puts a Foundry dnd5e item into words. Its description leaves the figures to tags such as [[/damage average]]."""

import html
import re
from typing import Any

from skyline_desktop.dice import try_dice
from skyline_desktop.formats.monsters.fields import Fields, as_list
from skyline_desktop.statblocks.reading.typed import typed_number
from skyline_desktop.statblocks.vocabulary import ABILITIES, single_spaced

SKILLS = {
    "acr": "acrobatics", "ani": "animal handling", "arc": "arcana", "ath": "athletics", "dec": "deception",
    "his": "history", "ins": "insight", "itm": "intimidation", "inv": "investigation", "med": "medicine",
    "nat": "nature", "prc": "perception", "prf": "performance", "per": "persuasion", "rel": "religion",
    "slt": "sleight of hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip
_TAG = re.compile(r"\[\[/?(?P<command>\w{1,20}) ?(?P<words>[^\[\]]{0,300})\]\](?:\{(?P<label>[^{}]{0,200})\})?")
_LINK = re.compile(r"[@&]\w{1,20}\[(?P<words>[^\[\]]{0,300})\](?:\{(?P<label>[^{}]{0,200})\})?")
_BREAK = re.compile(r"</(?:p|li|h\d|tr|div)>|<br ?/?>", re.IGNORECASE)
_REFERENCE = re.compile(r"@[\w.]{1,80}")
_SHAPES = {"radius": "emanation"}


def plain_text(markup: str) -> str:
    text = html.unescape(re.sub(r"<[^<>]{0,1000}>", "", _BREAK.sub("\n", markup))).replace("\u2060", "")
    text = _LINK.sub(lambda link: link["label"] or link["words"].partition(" ")[0].rpartition("=")[2], text)
    return "\n".join(filter(None, (single_spaced(line) for line in text.splitlines())))


def whole(formula: object, values: dict[str, int]) -> int | None:
    """A sum of numbers, products and references, such as "@prof * 2"."""
    text = _REFERENCE.sub(lambda name: str(values.get(name[0][1:], "?")), str(formula or 0)[:200]).replace(" ", "")
    total = 0
    for term in re.split(r"\+|(?<=\d)(?=-)", text):
        factors = [typed_number(factor or "0") for factor in term.split("*")]
        product = 1.0
        for factor in factors:
            if factor is None:
                return None
            product *= float(factor)
        total += int(max(-1e6, min(product, 1e6)))
    return total


def _at(fields: Fields, path: str) -> Any:
    *groups, last = path.split(".")
    for group in groups:
        fields = fields.group(group) if isinstance(fields.get(group), dict) else Fields(None)
    return fields.get(last)


class Item:
    """``values`` holds the actor's figures by the names that formulas use. ``names`` has its items' names by id."""

    def __init__(self, item: Fields, actor_name: str, values: dict[str, int], names: dict[str, str]) -> None:
        self.system = item.group("system")
        self._is_weapon = item.text("type") == "weapon"
        self._name, self._actor_name, self._values, self._names = item.text("name"), actor_name, values, names
        listed = self.system.get("activities")
        self.activities = [
            Fields(each, "activities") for each in (listed.values() if isinstance(listed, dict) else as_list(listed))
        ]

    def text(self) -> str:
        text = _TAG.sub(self._shown, plain_text(self.system.group("description").text("value")))
        text = re.sub(r"(?<=\.)\.(?!\.)", "", text)
        attack, save = self._activity("attack"), self._activity("save")
        if attack and not re.search(r"(?i)to hit|attack(?: roll)?:", text):
            hit = f" Hit: {damage} damage." if (damage := self._damage(attack)) else ""
            text = f"{self._attack(attack).removesuffix('.')}.{hit}\n{text}".strip()
        elif save and not text:
            half = ", or half as much on a success" if save.group("damage").text("onSave") == "half" else ""
            damage = self._damage(save)
            taking = f", taking {damage} damage on a failure{half}" if damage else ""
            text = f"The target must make a {self._save(save)} saving throw{taking}."
        return text

    def _activity(self, *kinds: str, key: str = "") -> Fields | None:
        found = (each for kind in kinds for each in self.activities if each.text("type") == kind)
        return next((each for each in self.activities if key and each.text("_id") == key), next(found, None))

    def _shown(self, tag: re.Match[str]) -> str:
        pairs = [word.partition("=") for word in tag["words"].split()]
        options = {name: value.strip("\"'") for name, is_option, value in pairs if is_option}
        words = [name for name, is_option, _ in pairs if not is_option]
        key, command = options.get("activity", ""), tag["command"]
        shown = ""
        if command == "lookup":
            shown = self._looked_up(words, key)
        elif command == "attack" and (attack := self._activity("attack", key=key)):
            shown = self._attack(attack) if "extended" in words else f"{self._to_hit(attack):+d}"
        elif command in ("damage", "heal", "healing"):
            shown = self._damage_tag(words, options, is_healing=command != "damage")
        elif command in ("save", "check", "skill", "concentration"):
            shown = self._roll_tag(command, words, options)
        elif command == "item":
            shown = self._names.get(tag["words"].strip(". "), " ".join(words))
        elif command in ("r", "roll", "gmr", "award"):
            shown = tag["words"].partition("#")[0].strip()
        return (shown if command == "lookup" else "") or tag["label"] or shown or tag[0]

    def _looked_up(self, words: list[str], key: str) -> str:
        path = words[0].removeprefix("@") if words else ""
        activity = self._activity(key=key) or Fields(None)
        value: Any = {"name": self._actor_name, "item.name": self._name}.get(path, self._values.get(path))
        if path == "save.dc.value":
            value = self._dc(activity)
        elif path == "healing.formula":
            value = self._part(activity.group("healing"), 0, 0).rpartition(" ")[0]
        elif path.startswith("item.") and value is None:
            value = _at(self.system, path.removeprefix("item."))
        elif path.startswith("range.") and not activity.group("range").get("value"):
            value = self.system.group("range").get(path.partition(".")[2])
        elif path == "target.affects.labels.statblock":
            value = "each creature" if activity.group("target").group("template").text("type") else "one creature"
        elif path == "resources.legact.label":
            value = f"Legendary Action Uses: {self._values.get('resources.legact.max', 3)}."
        elif value is None:
            value = _at(activity, path)
        text = "" if value is None or isinstance(value, dict | list) else _SHAPES.get(str(value), str(value))
        if "lowercase" in words:
            return text.lower()
        return text.capitalize() if "capitalize" in words else text

    def _modifier(self, activity: Fields) -> int:
        attack, values = activity.group("attack"), self._values
        ability = attack.text("ability")
        if ability == "spellcasting" or (not ability and attack.group("type").text("classification") == "spell"):
            return values["attributes.spell.mod"]
        if not ability and "fin" in self.system.texts("properties"):
            return max(values["abilities.str.mod"], values["abilities.dex.mod"])
        is_shot = (
            self.system.group("type").text("value").endswith("R") or attack.group("type").text("value") == "ranged"
        )
        return values.get(f"abilities.{ability or ('dex' if is_shot else 'str')}.mod", 0)

    def _to_hit(self, activity: Fields) -> int:
        attack = activity.group("attack")
        bonus = whole(attack.get("bonus"), self._values) or 0
        if attack.flag("flat"):
            return bonus
        proficiency = 0 if self.system.get("proficient") == 0 else self._values["prof"]
        return bonus + self._modifier(activity) + proficiency + self._magic()

    def _magic(self) -> int:
        return whole(self.system.get("magicalBonus"), self._values) or 0

    def _attack(self, activity: Fields) -> str:
        is_own = activity.group("range").flag("override") or not self.system.group("range").names()
        distances = (activity if is_own else self.system).group("range")
        stated = activity.group("attack").group("type")
        is_ranged = stated.text("value") == "ranged" or (
            not stated.text("value") and self.system.group("type").text("value").endswith("R")
        )
        near, long = distances.text("value"), distances.text("long")
        shot = f"range {near}{f'/{long}' if long not in ('', '0') else ''} ft."
        reach = f"reach {distances.text('reach') or (near if is_own or not long else '') or 5} ft."
        manner, where = ("Ranged", shot if near else "one target") if is_ranged else ("Melee", reach)
        if "thr" in self.system.texts("properties") and near:
            manner, where = "Melee or Ranged", f"{reach} or {shot}"
        means = "Spell" if stated.text("classification") == "spell" else "Weapon"
        return f"{manner} {means} Attack: {self._to_hit(activity):+d} to hit, {where}"

    def _damage_tag(self, words: list[str], options: dict[str, str], *, is_healing: bool) -> str:
        said = [word for word in words if word not in ("average", "extended")]
        formula = options.get("formula") or " ".join(word for word in said if not word.isalpha())
        if formula:
            kinds = [options.get("type", ""), *filter(str.isalpha, said)]
            return self._amount(formula, [] if is_healing else list(filter(None, kinds)), 0)
        activity = self._activity(
            *(("heal",) if is_healing else ("attack", "damage", "save")), key=options.get("activity", "")
        )
        if activity is None:
            return ""
        if is_healing or activity.text("type") == "heal":
            return self._part(activity.group("healing"), 0, 0).removesuffix(" healing")
        damage = self._damage(activity, two_handed="twoHanded" in (*words, options.get("attackMode")))
        return f"Hit: {damage} damage" if "extended" in words else damage

    def _damage(self, activity: Fields, *, two_handed: bool = False) -> str:
        modifier, stated = self._modifier(activity), activity.group("damage")
        parts = [self._part(part, 0, modifier) for part in stated.groups("parts")]
        if self._is_weapon and activity.text("type") == "attack" and stated.get("includeBase") is not False:
            base = self.system.group("damage").group("base")
            versatile = self.system.group("damage").group("versatile")
            if two_handed:
                sides = versatile.number("denomination") or (base.number("denomination") or 0) + 2
                count = versatile.number("number") or base.number("number")
                base = Fields(
                    {"number": count, "denomination": sides, "bonus": base.get("bonus"), "types": base.get("types")}
                )
            parts.insert(0, self._part(base, modifier + self._magic(), modifier))
        return " damage plus ".join(filter(None, parts))

    def _part(self, part: Fields, added: int, modifier: int) -> str:
        """A weapon's own dice gain ``added``, unless their formula refers to the modifier itself."""
        custom, sides = part.group("custom"), part.number("denomination")
        terms = (sides and f"{part.number('number') or 1}d{sides}", part.text("bonus"))
        formula = custom.text("formula") if custom.flag("enabled") else " + ".join(term for term in terms if term)
        if added and re.search(r"d\d", formula) and "@mod" not in formula:
            formula += f" + {added}"
        return self._amount(formula, part.texts("types"), modifier) if formula else ""

    def _amount(self, formula: str, kinds: list[str], modifier: int) -> str:
        values = self._values | {"mod": modifier}
        formula = _REFERENCE.sub(lambda name: str(values.get(name[0][1:], name[0])), formula)
        dice = try_dice(re.sub(r"\+ ?-", "-", formula))
        if dice is not None:
            formula = f"{dice.average} ({dice})" if dice.groups else str(dice)
        return f"{formula} {' or '.join(kinds)}".strip()

    def _dc(self, activity: Fields) -> int | None:
        dc = (activity.group("save") if activity.get("save") else activity.group("check")).group("dc")
        basis = dc.text("calculation")
        if basis == "spellcasting":
            return self._values["attributes.spell.dc"]
        return self._values.get(f"abilities.{basis}.dc") or whole(dc.get("formula"), self._values)

    def _save(self, activity: Fields) -> str:
        abilities = " or ".join(ABILITIES.get(each, each) for each in activity.group("save").texts("ability"))
        return f"DC {self._dc(activity)} {abilities}"

    def _roll_tag(self, command: str, words: list[str], options: dict[str, str]) -> str:
        said = [*words, *(options.get(name, "") for name in ("ability", "skill"))]
        ability = next(
            (
                ABILITIES[word[:3].lower()]
                for word in said
                if word[:3].lower() in ABILITIES and word.lower() not in SKILLS.values()
            ),
            "",
        )
        skill = next(
            (SKILLS.get(word, word) for word in map(str.lower, said) if word in SKILLS or word in SKILLS.values()), ""
        )
        dc = whole(options.get("dc") or next(filter(str.isdecimal, words), ""), self._values)
        activity = self._activity("save" if command == "save" else "check", key=options.get("activity", ""))
        noun = "saving throw" if command == "save" else "check"
        ending = f" {noun}" if options.get("format") == "long" or "long" in words else ""
        if not ability and not skill and activity:
            if command == "save":
                return self._save(activity) + ending
            ability, dc = ABILITIES.get(activity.group("check").text("ability"), ""), self._dc(activity)
        return " ".join(filter(None, (f"DC {dc}" if dc else "", ability, skill and f"({skill.title()})"))) + ending
