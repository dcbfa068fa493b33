"""The body plans, and guesses that give any machine a diagram with no work from its author."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from skyline_desktop.bundled import RESOURCES


class Anchor(NamedTuple):
    """A place on a silhouette, in shares of its width and height, and the body's slope there in degrees."""

    x: float
    y: float
    slope: float


class Plan(NamedTuple):
    title: str
    width: float
    height: float
    anchors: Mapping[str, Anchor]


def _read_plans() -> dict[str, Plan]:
    plans = {}
    for name, plan in json.loads((RESOURCES / "silhouettes" / "plans.json").read_bytes()).items():
        left, top, width, height = plan["box"]
        anchors = {
            anchor: Anchor((x - left) / width, (y - top) / height, slope)
            for anchor, (x, y, slope) in plan["anchors"].items()
        }
        plans[name] = Plan(plan["title"], width, height, anchors)
    return plans


PLANS: Mapping[str, Plan] = _read_plans()

# In these tables the first row that matches wins. Each is a pattern for the start of a word.
_PLAN_NAMES = {
    "serpent": r"\w*(serpent|snake)|slither|cobra|viper|python|adder\b|naga\b|wyrm|eel\b",
    "mammoth": r"mammoth|mastodon|elephant|tremortusk",
    "tall_walker": r"(tall|long).?neck|tall.?walker|giraffe|sauropod|bronto|brachio",
    "gun_platform": r"tank\b|turret|artillery|howitzer|(gun|weapons?).?platform|half.?track|siege engine",
    "tall_bird": r"longleg|ostrich|emu\b|moa\b|heron|stork|cassowar|flamingo|stilt",
    "bird": r"\w*(hawk|bird|wing)|eagle|falcon|owl|bat\b|raven|crow\b|vulture|fl[yi]er|dragon|drake|wyvern",
    "crab": r"\w*crab|shell.?walker|hermit|lobster|porter",
    "many_legged": r"spider|scorpion|beetle|mantis|insect|ant\b|shell|scarab|corruptor|deathbringer|\w*pede",
    "burrower": r"burrow|mole\b|rockbreaker|tunnel|borer|armadillo|pangolin|worm",
    "low_crawler": r"snap|croc|\w*gator|lizard|\w*crawler|turtle",
    "giant_biped": r"thunderjaw|rex\b|tyran|titan",
    "tanker": r"\w*bellow|tanker",
    "small_biped": r"watcher|raptor|scout|sentry",
    "bear": r"bear\b|grizzl|urs[aiu]|(frost|fire)claw",
    "bull": r"broadhead|trampl|bison|buffalo|bull\b|ox\b|yak\b|auroch",
    "heavy_quadruped": r"behemoth|rhino|boar\b|\w*tusk",
    "hound": r"\w*(hound|wolf|dog\b)|scrapper|scorcher|hyena|jackal|fox",
    "predator": r"\w*(tooth|fang|claw|cat\b)|stalk|ravag|lion|tiger|panther",
    "horse": r"strider|\w*horse|steed|stallion|mare\b|pony|mule\b",
    "ram": r"charger|ram\b|goat|sheep|bighorn",
    "grazer": r"graz|\w*horn|deer|elk\b|stag\b|antelope",
}
_PLAN_PARTS = {
    "bird": r"wing|beak|feather",
    "gun_platform": r"treads?\b|tracks?\b",
    "mammoth": r"trunk",
    "serpent": r"rattle|hood\b",
    "crab": r"crate|shield claw",
    "many_legged": r"pincer|mandible|stinger|spinneret",
    "burrower": r"digg|burrow",
    "tanker": r"cargo (sac|tank)|vats?\b",
    "grazer": r"antler|horn|hoof|hooves",
    "predator": r"fang|claw|grinder",
}
_KINDS = {
    "eye": r"eye|lens|optic|camera|visor",
    "dish": r"radar|dish|antenna|scanner|sensor|array|transmitter|beacon|sonar",
    "sac": r"sacs?\b|sack|gullet|bladder|gland|pouch|reservoir",
    "canister": r"canister|tank|cylinder|barrel|flask|container|cargo|drum|pod|vats?\b",
    "plate": r"plat(e|ing)|armou?r|shield|shell|carapace|panel|guard|wing|fins?\b|scale",
    "weapon": r"\w*gun|cannon|launcher|laser|weapon|turret|blaster|rifle|\w*thrower|missile|mortar|emitter|jet|engine",
    "horn": r"horn|antler|tusk|spike|blade|fang|claw|drill|lance|stinger|beak|talon|mandible|pincer|saw|tail",
    "cell": r"cell|batter|power|core|heart|generator|capacitor|reactor|coil|spark|processor|nexus",
}
_ANCHORS = {
    "tail_tip": r"stinger|rattle|tail tip",
    "tail": r"tail",
    "wing": r"wing|engine",
    "eye": r"eye|lens|optic|visor",
    "jaw": r"jaw|mandible|mouth|beak|fang|tusk|grinder|teeth|maw|pincer|trunk",
    "horn": r"horn|antler|crest|antenna",
    "head": r"head|skull|face|nexus|brain",
    "neck": r"neck|throat|gullet|collar",
    "chest": r"chest|heart|breast",
    "shoulder": r"shoulder",
    "belly": r"belly|under|abdom|stomach|gut\b",
    "rear_leg": r"(rear|hind|back) (leg|foot|claw)|hind",
    "front_leg": r"(fore)?leg|treads?\b|tracks?\b|arms?\b|claw|paw|foot|hoof|talon|knee",
    "hip": r"hip|haunch|thigh",
    "flank": r"flank|side|rib",
    "back_rear": r"rear|rump",
    "back": r"back|spin(e|al)|dorsal|cargo|crate|vats?\b",
}
_USUAL_ANCHORS = {
    "eye": "eye",
    "dish": "back_front",
    "canister": "back_rear",
    "cell": "hip",
    "weapon": "back",
    "horn": "horn",
    "plate": "shoulder",
    "sac": "belly",
}


def guess_plan(
    title: str = "", size: str = "", role: str = "", components: Iterable[str] = (), *, flies: bool = False
) -> str:
    """The id of the plan that suits a machine best. `size` is 5E's; `components` are their titles."""
    if flies:
        return "bird"
    size, role = size.casefold(), role.casefold()
    huge = size in ("huge", "gargantuan")
    named, built = _first_match(_PLAN_NAMES, title), _first_match(_PLAN_PARTS, " ".join(components))
    if named:
        return named
    # Wings and pincers settle it. Horns and claws are too common to outweigh a role or great size.
    if built and (built not in ("grazer", "predator") or not (huge or "combat" in role or "transport" in role)):
        return built
    if "recon" in role:
        return "grazer" if huge else "small_biped"
    if "combat" in role:
        return "giant_biped" if huge else "predator"
    if huge or "transport" in role:
        return "heavy_quadruped"
    if size in ("tiny", "small"):
        return "small_biped"
    return "grazer" if "acqui" in role else "predator"


@lru_cache(maxsize=1024)
def guess_kind(title: str) -> str:
    return _first_match(_KINDS, title) or "other"


@lru_cache(maxsize=1024)
def guess_anchor(title: str, kind: str, stated: str = "", usual: str = "") -> str:
    """`stated` is the author's choice: an anchor's name however it is typed, or words such as "under the throat".

    `usual` is where it goes if neither that nor its title says, in place of the usual place for its kind.
    """
    name = "_".join(stated.casefold().replace("-", " ").split())
    if name in PLANS["predator"].anchors:
        return name
    return _first_match(_ANCHORS, stated) or _first_match(_ANCHORS, title) or usual or _USUAL_ANCHORS.get(kind, "flank")


def _first_match(patterns: Mapping[str, str], text: str) -> str | None:
    return next((name for name, pattern in patterns.items() if re.search(rf"\b(?:{pattern})", text.casefold())), None)
