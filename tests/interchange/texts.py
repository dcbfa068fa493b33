"""Stat blocks of our own invention, as they come out of a PDF."""

HOUND = """CINDER HOUND
Large construct, unaligned
Armor Class 14 (plating)
Hit Points 45 (6d10 + 12)
Speed 40 ft., climb 20 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 14 (+2) 3 (–4) 12 (+1) 5 (−3)
Saving Throws Con +4
Damage Resistances bludgeoning, piercing, and
slashing from nonmagical attacks
Damage Immunities ﬁre
Senses darkvision 60 ft., passive
Perception 11
Challenge 2 (450 XP)
Hair Trigger. The hound has advantage on initiative
rolls.
Actions
Multiattack. The hound makes three attacks: one with its
bite and two with its claws.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one
target. Hit: 7 (1d8 + 3) pierc-
ing damage plus 3 (1d6)
ﬁre damage.

37

Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target.
Hit: 6 (1d6 + 3) slashing damage.
Ember Breath (Recharges after a Short or Long
Rest). Each creature in a 15-
foot cone must make a DC 12 Dexterity saving throw, taking
14 (4d6) ﬁre damage on a failed save, or half as much damage
on a successful one.
Lair Actions
On initiative count 20 (losing initiative ties), the hound causes
one of the following effects:
• Ash falls. Each creature within 30 feet of the hound must
succeed on a DC 12 Constitution saving throw or be blinded
until the end of its next turn.
• The embers flare.
"""

MOTH = """Lamp Moth
Small Beast, Unaligned
AC 13 Initiative +3 (18)
HP 14 (4d6)
Speed 10 ft., Fly 40 ft. (hover)
MOD SAVE MOD SAVE MOD SAVE
Str 6 −2 −2 Dex 16 +3 +5 Con 10 +0 +0
Int 2 −4 −4 Wis 12 +1 +1 Cha 7 −2 −2
Resistances Radiant
Immunities Poison; Blinded, Poisoned
Senses Blindsight 30 ft.; Passive Perception 11
Languages None
CR 1/2 (XP 100; PB +2)
Actions
Wing. Melee Attack Roll: +5, reach 5 ft. Hit: 5 (1d4 + 3)
Slashing damage.
Flare (Recharge 5–6). Constitution Saving Throw: DC 11, each
creature in a 10-foot Emanation.
Failure: 7 (2d6) Radiant damage.
Success: Half damage.
Bonus Actions
Flit. The moth flies up to 20 feet.
"""

STALKER = """GLASS STALKER 4 (12)
A thing of panes and wire that hunts at
dusk.
Motive: Hungers for light
Health: 15
Damage Inflicted: 5 points
Armor: 2
Movement: Short; long when gliding
Modifications: Stealth as level 6
Combat: It slashes with its edges. A victim must succeed on
a Might defense roll or take 2 points of damage.
GM Intrusion: It shatters, and the pieces
keep moving.
"""

DRONE = """Dock Sentry
Stress Test: SV 1d6
Initiative: 6 • Fray: 40 • AV: 10/8
WT: 8 • DUR: 40 • DR: 80
Threat Pool: 2
Laser Pulser: 60, DV 2d10, SA, Range 50,
Ammo 25
Grip: 50, DV 1d10 + 2, Armor-Piercing
Perceive: 50
Move: Walker (Medium 4/20)
COG: 10 30 • INT: 15 45 • REF: 15 45 • SAV: 5 15 • SOM: 20 60 • WIL: 10 30
Skills: Free Fall 40, Guns 60, Melee 50
Ware: Cyberbrain, Radar
Tethered: It can't leave its dock.
"""

FLEXBOT = """Pair
Small flexbot of 2 modules
Durability 40
Wound Threshold 8
Weapons
Prod (Left). Melee, DV 1d10 + 2 energy.
Modules
All modules have this ware: Lidar.
Left. DUR 20, WT 4, DR 40, AV 6/4. Vigor 1. Movement: Walker 4/12. Ware: Weapon Mount ×2.
Right. DUR 20, WT 4, DR 40, AV 6/4. Integration Tests -30. Shape adjustments: Shield: It covers an ally.
Egos
Ada. In control, in Left. COG 20, INT 15, REF 20, SAV 10, SOM 15, WIL 15. Initiative 7, Flex 1. Fray 60, Melee 55.
"""

NOTE = """Some words first.

```statblock
image: [[hound.png]]
name: Cinder Hound
size: Large
type: construct
ac: 14
hp: 45
hit_dice: 6d10 + 12
stats: [17, 12, 14, 3, 12, 5]
saves:
  - constitution: 4
cr: 2
actions:
  - name: Bite
    desc: "_Melee Weapon Attack:_ +5 to hit, reach 5 ft. _Hit:_ 7 (1d8 + 3) piercing damage. It is **very** hot."
```
"""

BINDER = """The hound waits in the kiln.

___
> ## Cinder Hound
> *Large construct, unaligned*
> ___
> - **Armor Class** 14
> - **Hit Points** 45 (6d10 + 12)
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|17 (+3)|12 (+1)|14 (+2)|3 (-4)|12 (+1)|5 (-3)|
> - **Saving Throws** Con +4
> - **Challenge** 2 (450 XP)
> ### Actions
> ***Bite.*** *Melee Weapon Attack*: +5 to hit, reach 5 ft. *Hit:* 7 (1d8 + 3) piercing damage. It is **very** hot.

Beyond the kiln, 2d6 rats wait.
"""

COMPENDIUM = """<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><spell><name>Light</name></spell>
<monster><name>Cinder Hound</name><size>L</size><type>construct</type><ac>14</ac><hp>45 (6d10+12)</hp>
<str>17</str><dex>12</dex><con>14</con><int>3</int><wis>12</wis><cha>5</cha><save>Con +4</save><cr>2</cr>
<action><name>Bite</name>
<text>Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8 + 3) piercing damage. It is **very** hot.</text>
</action></monster></compendium>
"""

BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8 + 3) piercing damage. It is **very** hot."
SCORES = {"strength": 17, "dexterity": 12, "constitution": 14, "intelligence": 3, "wisdom": 12, "charisma": 5}
OPEN5E = {
    "name": "Cinder Hound",
    "size": {"key": "large", "name": "Large"},
    "armor_class": 14,
    "hit_points": 45,
    "challenge_rating": 2.0,
    "ability_scores": SCORES,
    "saving_throws": {"constitution": 4},
    "actions": [{"name": "Bite", "action_type": "ACTION", "desc": BITE}],
}
ACTOR = {
    "name": "Cinder Hound",
    "type": "npc",
    "system": {
        "abilities": {name[:3]: {"value": score, "proficient": int(score == 14)} for name, score in SCORES.items()},
        "attributes": {"ac": {"calc": "natural", "flat": 14}, "hp": {"max": 45}},
        "details": {"cr": 2},
        "traits": {"size": "lg"},
    },
    "items": [
        {
            "name": "Bite",
            "type": "weapon",
            "system": {
                "description": {"value": "<p>[[/attack extended]]. [[/damage extended]]. It is **very** hot.</p>"},
                "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
                "activities": {"a": {"type": "attack", "activation": {"type": "action"}}},
            },
        }
    ],
}
