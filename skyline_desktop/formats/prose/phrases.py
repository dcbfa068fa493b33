"""The table of phrases, and the scanner that finds them in a sentence.

Earlier rows claim their words first, and later rows can't match across them. A row is tried only if the sentence has
one of its cues. Every repetition is bounded, so the time is linear in the length of the text.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from skyline_desktop.formats.prose.source import Span
from skyline_desktop.formats.prose.words import (
    ABILITY,
    AMOUNT,
    BAND,
    CONDITION,
    CONDITIONS,
    DICE,
    FEET,
    NUMBER,
    SIZE,
    SOMEONE,
    TYPE,
    TYPES,
    VICTIM,
    WHOSE,
)
from skyline_desktop.statblocks.vocabulary import Document

CLAIMED = "\0"


class Row(NamedTuple):
    kind: str
    cues: str
    """Words, between bars, of which the sentence must have one."""
    pattern: str
    facts: Document = {}
    """What the phrase means besides its groups."""


class Phrase(NamedTuple):
    kind: str
    span: Span
    found: Document
    inner: Span
    """Where its group called ``words`` is, if it has one."""


_THROW = r"(?:saving ?throws?|saves?|saving)\b"
_DC = r"dc ?\+?(?P<dc>\d{1,3})"
_ABILITY = rf"(?P<ability>{ABILITY})\b"
_DISTANCE = rf"(?:(?P<feet>\d{{1,5}}){FEET}|(?P<meters>\d{{1,4}})[- ]?(?:meters?|m)\b)"
_FAR = rf"(?:{_DISTANCE}|(?:an? )?(?P<band>{BAND}) (?:range|distance))"
_EDGE = "(?P<edge>start|beginning|end)"
_CHOICE = r"of (?:its|his|her|their|the [\w' -]{1,40}?'s?) choice"
_CHOOSES = rf"(?:that )?{SOMEONE} chooses"
_ALL = (
    rf"(?:(?:each|every|all|any) (?P<sort>(?:[\w-]{{1,20}} ){{0,4}}?)(?P<who>{VICTIM})|everyone(?: else)?|anyone)"
    rf"(?:(?P<chosen> {_CHOICE}| {_CHOOSES})|(?=(?P<chosen_there> within [^\0.,]{{1,40}}? (?:{_CHOICE}|{_CHOOSES}))))?"
)
_MUST = r"(?:(?:must |has to |to )?(?:then |also |each )?(?:succeeds?(?: on| at)?|makes?|attempts?|rolls?) )?"
_CLAUSE_END = (
    r"(?=,? ?\0|:$|, (?:if|while|it|its|the|that|an?|each|they|he|she|this|then|all|any|roll|plus|or (?:\d|half)"
    r"|and (?:it|the))\b"
    r"|,? (?:plus|or|and) \d{1,3} ?\(| (?:it|the target) (?:takes|must)\b|[;—)]|\.?$)"
)
_CLAUSE = rf"(?P<words>(?:[^\0();—]|\([^()\0]{{1,60}}\)){{3,200}}?){_CLAUSE_END}"
_TAIL = r"(?: (?P<words>against [^\0,;.]{3,160}?)(?=[,;.\0]| until | for \d| ?$| \0))?"
_POINTS = r"(?P<points>\d{1,3}) (?:(?P<extra>more|additional|extra) )?points?"

_PARTS = r"(?P<words>[^\0.]{1,120}?)"
_STATE = r"(?:[a-z]{2,20}(?:ed|ing)(?: in| up| off| out)?|underground|airborne|aloft|off \w{3,20}|in its [\w ]{1,40}?)"
_GAIT = r"(?:(?P<gait>walk|fly|swim|climb|burrow)m?ing )?"
_FOR_EACH = r"(?: for each of the (?P<each>[^\0.]{1,120}?) that it (?:(?P<standing>still has)|has lost))?"

_ROLLS = (
    Row("aside", "included in", r"\(included in [^()]{1,60}\)"),
    Row("nothing", "following", r"\b(?:makes the following attack(?: against the attacker)?|the following happens)"),
    Row("same_case", "in that case", r"^in that case\b"),
    Row("before", "before the attack", r"^before the attack\b"),
    Row("afterward", "afterward", r"^afterwards?\b"),
    Row("nothing", "no other effect", r"\band suffers? no other effects?"),
    Row(
        "volley",
        "this attack|such areas",
        rf"\b(?:makes this attack (?P<count>twice|{NUMBER})(?: times)?|strikes (?P<bursts>{NUMBER}) such areas)"
        rf"(?:, against the same \w+ or different ones|(?P<one>, all against one {VICTIM})"
        rf"|, (?:no more than|and no \w+ can be caught in more than) (?P<most>once|twice|{NUMBER})(?: times)?"
        r"(?: against any one \w+)?)?",
    ),
    Row(
        "delay",
        "next turn",
        rf"\b(?:(?:marks the area|takes aim) and strikes|this takes effect) at the {_EDGE} of [\w' -]{{1,40}} next turn"
        rf"(?:, unless it has lost its {_PARTS}(?=\.$))?",
    ),
    Row("delay", "as its next turn", r"\b(?:lands|go(?:es)? off) as its next turn (?P<edge>start|end)s"),
    Row("delay", "as its next turn", r"^as its next turn (?P<edge>start|end)s,? it lands(?P<there> there)?"),
    Row(
        "cooldown",
        "again",
        r"\bcan't use this(?P<sharing>,? [^\0.]{1,200}?)? again "
        rf"(?:until the end of the next round|for (?P<count>{NUMBER}) (?P<unit>round|minute|hour)s?)",
    ),
    Row("needs", "only", r"\b(?:can use this|this applies) only (?P<word>if|while) (?P<words>[^\0]{3,300}?)(?=\.?$)"),
    Row(
        "needs",
        "this if",
        r"\b(?:can't use this|this doesn't apply) if (?P<words>[^\0]{3,300}?)(?=\.?$)",
        {"word": "unless"},
    ),
    Row(
        "calls",
        "to arrive",
        rf"\bcalls (?P<count>{DICE}|{NUMBER}|an?) (?P<words>[\w -]{{1,60}}?) to arrive "
        rf"(?:at once|in (?P<rounds>{NUMBER}) rounds?)",
    ),
    Row(
        "zone",
        "leaves|lingers",
        r"\b(?:leaves (?:an? )?(?P<words>[\w' -]{1,60}?) (?=in the area|covering )|the effect lingers )"
        r"(?:in the area(?: within {_DISTANCE} of it)?|in|covering)",
    ),
    Row(
        "ground",
        "the area is",
        r"^the area is (?P<words>(?:difficult terrain|hard to cross|(?:lightly|heavily) obscured|\w+ to see through"
        r"| and ){1,3})",
    ),
    Row(
        "goes_off",
        "goes off once",
        r"^this goes off once, when an? \w+ (?:enters|(?P<edge>starts|ends) \w+ turn in) the area",
    ),
    Row(
        "zone_moment",
        "the area",
        rf"\b(?:each|an?|any) {VICTIM} (?:that|who) (?:enters the area(?! for)"
        r"|(?P<edge>starts|ends) (?:its|their) turn in the area"
        r"|is in the area at the (?P<next>start|end) of [\w' -]{1,40} next turn)",
    ),
    Row(
        "attack",
        "attack",
        r"\b(?P<manner>melee or ranged|ranged or melee|melee|ranged) (?:\w{1,12} (?:or \w{1,12} )?)?"
        r"attack(?: roll)?(?: ?:|[.,]?(?= ?\+ ?\d)) ?(?:(?P<bonus>[+-]? ?\d{1,3})\b(?! ?\(\d|d| ft)(?: to hit)?)?",
    ),
    Row(
        "attack",
        "to hit",
        r"(?:\b(?:weapon|spell) attack: )?(?P<bonus>[+-] ?\d{1,3}) to hit(?=,? \(?(?:reach|range|one)|\.? hit:)",
    ),
    Row("reach", "reach", rf"\breach:? (?P<feet>\d{{1,5}})(?:{FEET})?"),
    Row(
        "range",
        "range",
        rf"\branged?:? (?:of )?(?P<feet>\d{{1,5}})(?:{FEET})?(?: ?/ ?(?P<long>\d{{1,5}})(?:{FEET})?)?"
        rf"(?: \((?:at least|minimum) (?P<least>\d{{1,5}}){FEET}\))?",
    ),
    Row("targets", "target|creature", rf"(?<=[,\0] )(?:up to )?(?P<count>{NUMBER}) (?:targets?|creatures?)(?=\.|$)"),
    Row("picked", "target", rf"(?<=, )one (?P<effect>{CONDITION}) {VICTIM}(?=\.)"),
    Row("picked", "grappled by", rf"(?<=, )one {VICTIM} (?:that is )?(?P<effect>grappled) by {SOMEONE}(?=\.)"),
    Row(
        "shove",
        "grappled by",
        rf"\b(?P<verb>pulls) each {VICTIM} (?P<effect>grappled) by {SOMEONE} up to {_FAR}(?: straight)? toward",
    ),
    Row("targets", "its area", r"\ball targets in its area"),
    Row(
        "branch",
        "hit or miss:|failure or success:",
        r"\b(?:hit or miss|failure or success):",
        {"on": "either", "label": True},
    ),
    Row("branch", "hit", r"\bhit ?:|^hit\b\.?(?= \d)", {"on": "hit", "label": True}),
    Row("branch", "miss:", r"\bmiss:", {"on": "miss", "label": True}),
    Row("later_failure", "failure", r"\b(?P<words>(?:second|third|subsequent) failures?|failure by \d{1,2} or more):?"),
    Row("branch", "failure", r"\b(?:first )?failure:|\bfirst failure", {"on": "failure", "label": True}),
    Row("branch", "success:", r"\bsuccess:", {"on": "success", "label": True}),
    Row("nothing", "response:", r"\bresponse:"),
    Row(
        "repeat",
        "repeat",
        rf"\b(?:can |may |must )?repeats? (?:the|this|that|its) (?:{_DC} )?(?:{ABILITY} )?{_THROW} "
        r"(?:at the end of|on) "
        r"(?:each of (?:its|their) turns|each turn|its turns?)(?:[^.]{0,160}?\bon (?:a )?success(?:ful save)?)?",
    ),
    Row(
        "repeat",
        "end of each",
        rf"\b(?:at the end of each of (?:its|their) turns, {SOMEONE} (?:can |may )?repeats? the {_THROW})"
        r"(?:[^.]{0,160}?\bon (?:a )?success)?",
    ),
    Row(
        "repeat",
        "end of each",
        rf"\b(?:can|may) (?:make|attempt) (?:a|another) (?:{_DC} )?{_ABILITY} {_THROW} at the end of each of "
        r"(?:its|their) turns(?:[^.]{0,160}?\bon (?:a )?success)?",
    ),
    Row("escape", "escape", rf"\(?\bescape {_DC}\)?|\(dc (?P<dc_first>\d{{1,3}}) to escape\)"),
    Row(
        "escape",
        "check",
        rf"(?:\b(?:or )?until freed by an? )?\b{_DC} {_ABILITY}(?: \(\w{{3,14}}\))?"
        r"(?: or \w{3,12}(?: \(\w{3,14}\))?)? check",
        {"check": True},
    ),
    Row(
        "escape",
        "an action to",
        r"\bcan use an action to (?:put out the flames|end the effect"
        r"|attempt an? (?P<ability>might|speed|intellect) task.{0,40})",
    ),
    Row(
        "nothing",
        "an action to attempt",
        r"\bcan use an action to attempt a(?= dc)|(?<=\0), ending the effect on a success",
    ),
    Row("escape", "task", r"\buntil (?:they|it) succeeds? on an? (?P<ability>might|speed|intellect) task"),
    Row(
        "escape",
        "action",
        r"\b(?:unless|until) (?:someone|a creature|it or another creature) "
        r"(?:spends|takes|uses) an action to [^.,]{1,60}",
    ),
    Row(
        "save",
        "dc",
        rf"(?P<unless>\bunless {SOMEONE} |\bif {SOMEONE} (?:fails |(?=makes a succ|succeeds on)))?\b{_MUST}(?:an? )?"
        rf"(?P<successful>successful )?{_DC} "
        rf"{_ABILITY}"
        rf"(?: or {ABILITY})?(?: {_THROW}|(?= or\b| (?:for )?half))",
    ),
    Row(
        "save",
        "dc",
        rf"(?P<unless>\bunless {SOMEONE} )?\b{_MUST}(?:an? )?(?P<successful>successful )?{_ABILITY} "
        rf"(?:{_THROW}[:,]? ?)?"
        rf"(?:\(|against (?:an? )?|with an? )?{_DC}\b\)?(?: {_THROW})?",
    ),
    Row(
        "save",
        "defense",
        rf"(?P<unless>\bunless {SOMEONE} |\bwho fails? )?\b{_MUST}(?:an? |on an? )(?P<successful>successful )?"
        r"(?:failed )?"
        r"(?P<ability>might|speed|intellect) defense (?:roll|task|action)",
    ),
    Row(
        "save",
        "check",
        rf"(?P<unless>\bunless {SOMEONE} )?\b(?:must )?(?:makes?|succeeds? (?:on|at|in)|pass(?:es)?|wins?) an? "
        r"(?P<ability>som|ref|wil) check",
    ),
    Row(
        "half",
        "half|halve",
        r"\b(?:(?:or|and|but) )?(?:(?:takes?|taking) )?(?:only )?half "
        r"(?:as much(?: \w{3,12})?(?= damage)|as much|(?:of )?(?:the|that|this)(?: \w{3,12})?(?= damage)"
        rf"|(?:{TYPE} )?(?=damage)|that(?: amount)?|(?=on a succ|with a succ|if ))(?: ?damage)?(?: only)?"
        r"|\bfor half(?: damage)?|\bhalves(?! \w{{1,12}}(?:'s)? speed)(?: the damage)?",
    ),
    Row("unclear_save", "dc", rf"\bdc ?\w{{1,3}} (?:\w{{3,14}} )?{_THROW}(?= or |, taking)"),
    Row("half", "half|halved", r"\b(?:reduces the (?:\w{3,12} )?damage (?:to|by) half|damage is halved)"),
    Row("avoids", "avoids|negates", r"\b(?:avoids|negates)(?: (?:the|this) (?:damage|effect))?"),
    Row(
        "branch",
        "fail",
        rf"\b(?:on|with) a fail(?:ure|ed {_THROW}|ed one)?\b(?! by)"
        rf"|\bif (?:the {_THROW}|{SOMEONE}) fails?(?: (?:the|this|its) {_THROW})?(?=,)"
        rf"|\bwhoever fails|\b(?:that|who) fails?(?: (?:the|this|its|their) {_THROW})?"
        r"(?! by| (?:the|this|its|their|an?) )",
        {"on": "failure"},
    ),
    Row(
        "branch",
        "succe",
        rf"\b(?:on|with) a success(?:ful (?:{_THROW}|one))?\b"
        rf"|\bif (?:the |its |a \w{{1,12}}'s |the \w{{1,12}}'s ){_THROW} (?:is successful|succeeds)"
        rf"|\bif {SOMEONE} succeeds(?: on (?:the|this|its) {_THROW})?(?=[,.])"
        rf"|\b(?:that|who) succeeds?(?: on (?:the|this|its|their) {_THROW})?",
        {"on": "success"},
    ),
    Row(
        "branch",
        "hit",
        r"\bon a hit\b|\bif (?:the|this|that) attack hits(?=,)|\bwho (?:is|are) hit\b|\bthat it hits(?: this way)?",
        {"on": "hit"},
    ),
)

_WHOLE_RULES = (
    Row(
        "resists",
        "succeed|success",
        rf"\b(?:if|when) {SOMEONE} fails a {_THROW}, (?:it|he|she|they) (?:can |may )?(?:choose to )?succeeds? instead"
        rf"|\bturns a failed {_THROW} into a success",
    ),
    Row(
        "parry",
        " ac ",
        r"\b(?:adds|gains a) \+?(?P<amount>\d{1,2}) (?:bonus )?to (?:its|his|her|their) ac against "
        r"(?:one|that|the|an?) (?P<manner>melee |ranged )?(?:weapon )?attack"
        r"(?: that would hit (?:it|him|her|them))?(?:, possibly causing it to miss)?",
    ),
    Row(
        "suspended",
        "function|work",
        rf"\bif {SOMEONE} takes (?P<words>[^.]{{3,120}}?), this trait (?:doesn't|does not) (?:function|work) "
        r"(?:at the start of|on) [^.]{1,50} turn",
    ),
    Row(
        "cooldown",
        "again",
        rf"\bcan't (?:take this action|use (?:it|this \w{{1,12}})) again until the start of {WHOSE} next turn",
        {"this_round": True},
    ),
    Row(
        "cooldown", "again", r"\b(?:(?:its (?P<group>\w{1,30}) (?:are|is))|it is) ready again when the next round ends"
    ),
    Row("pace", "distance", rf"\bmoves {_FAR} (?P<way>farther|less) each round"),
    Row("otherwise", "otherwise", r"^(?:\0+ )?otherwise\b"),
    Row(
        "aura",
        "turn",
        r"\b(?:(?:when|whenever|if) )?(?P<words>(?:an?|any|each|every|another) (?P<of_a_kind>(?:[\w-]{1,20} ){0,2}?)"
        rf"(?P<who>{VICTIM})(?P<such>,? [^\0.,]{{1,60}}?,?)??(?: that| who)? "
        r"(?P<edge>starts|ends|begins) (?:its|their|a) turn "
        rf"(?:within|in an?(?= \d{{1,4}}-foot emanation)) {_FAR}(?: emanation)?)"
        rf"(?: (?:of|originating from) {SOMEONE}\b)?"
        r"(?:(?: [\w-]{1,30}){0,2}? and (?P<also>(?:can|can't|is|isn't|has) [^\0.,]{1,80}?)(?= ?\0| takes\b|,))?"
        r"(?:(?: [\w-]{1,30}){0,2}?, that enemy)?",
    ),
    Row("immunity", "24 hours", r"\b(?:is|are) immune to [^\0.,]{1,80}? for (?:the next )?24 hours"),
    Row(
        "retaliation",
        "hits",
        rf"\b(?:an?|any) creature that (?:touches {SOMEONE} or )?hits {SOMEONE} with a melee (?:weapon )?attack"
        rf"(?: while within {_DISTANCE}(?: of (?:it|him|her|the \w{{1,30}}))?)?",
    ),
    Row(
        "zone_moment",
        "there|enters",
        r"\b(?:(?:to )?whoever|(?:an?|any|each) creature that) "
        r"(?:(?P<edge>starts|ends) (?:a|its) turn there|enters(?=[.,]|$)"
        r"|is still there as its next turn (?P<next>start|end)s)",
    ),
)

_TIMES = (
    Row("until", "rest of this action", r"\bfor the rest of this action", {"until": "action_end"}),
    Row("until", "end of the round", r"\buntil the end of the round", {"until": "round_end"}),
    Row(
        "ends_when",
        "until|ends",
        rf"\b(?:until|(?:the|this) effect ends (?:early |for a creature )?if) {SOMEONE} "
        r"(?P<words>(?:attacks|takes (?:any )?damage|loses concentration|loses its)[^\0.]{0,160})",
    ),
    Row(
        "meanwhile",
        "while",
        rf"^while (?P<condition>{_STATE}|{CONDITION})(?: by (?:the )?[\w' -]{{1,40}}| in this way)?(?=,)",
    ),
    Row(
        "each_turn",
        "turn",
        rf"\bat the {_EDGE} of (?:each of {WHOSE} (?:next (?P<count>{NUMBER}) )?turns"
        r"|(?:its|their|his|her|each|every) turns?|(?P<named>the [\w' -]{1,40}?'s?) turns?)",
    ),
    Row(
        "each_turn",
        "turn",
        rf"\bas (?:each of (?:its|their) (?:next (?P<count>{NUMBER}) )?turns|its turn) (?P<edge>start|end)s?",
    ),
    Row("each_turn", "next turn", rf"\bat the {_EDGE} of {WHOSE} next turn", {"count": "1"}),
    Row("each_turn", "round", r"\b(?:each|every|per) round\b"),
    Row("until", "until", rf"\buntil the {_EDGE} of {WHOSE} next turn"),
    Row("until", "until", rf"\buntil {WHOSE} next turn(?: (?P<edge>start|end)s)?"),
    Row("next_turn", "next turn", r"\b(?:on|during) (?:its|their) next turn"),
    Row(
        "until",
        "round ends|next round",
        r"\buntil (?:the next round ends|the end of the next round)",
        {"until": "round_end"},
    ),
    Row("until", "turn", r"\buntil the end of (?:the|this|the current|that) turn", {"until": "this_turn_end"}),
    Row(
        "meanwhile",
        "until|while",
        r"\buntil (?:this|the) (?P<state>grapple|poison|curse) ends"
        rf"|\b(?:while|as long as) (?:(?:it|the {VICTIM}) is )?(?P<condition>{CONDITION})"
        r"(?: (?:in )?this way| by this \w{1,12})?(?=[,.]|$)",
    ),
    Row(
        "meanwhile", "ed ", rf"^(?:the|an?) (?P<condition>{CONDITION}|\w{{3,20}}ed) {VICTIM}(?= (?:takes|is|has|can)\b)"
    ),
    Row(
        "duration",
        "for |lasts",
        rf"\b(?:for|lasts) (?:up to |the next )?(?P<count>{NUMBER}|an?) (?P<unit>turn|round|minute|hour|day)s?\b",
    ),
    Row(
        "much_later",
        "every|each|per |after",
        r"\b(?:every|each|per|after|after spending) (?:\d{1,3} |\d{1,2}d\d{1,3} )?(?:minute|hour|day)s?\b",
    ),
    Row("nothing", "initiative count", r"\bon initiative count 20(?: \(losing (?:all )?initiative ties\))?"),
)

_CLAUSES = (
    Row("clause", "trigger:", r"\btrigger: (?P<words>[^\0]{3,200}?)(?=\.?$)", {"word": "when"}),
    Row(
        "clause",
        "if |when|while|unless|without|as long as|the first time|in response",
        r"(?<!\bas )(?<!\beven )\b(?:only |immediately )?(?P<word>if|whenever|when|while|unless|without(?= the| its)"
        rf"|as long as|the first time|in response to) {_CLAUSE}",
    ),
    Row("clause", "only ", r"^only (?P<words>(?:at|from|in|on) [^\0.]{3,100})", {"word": "only"}),
    Row("clause", "must first", r"^it must first (?P<words>[^\0.]{3,100})", {"word": "first"}),
    Row("lasting", "until", r"\b(?:or )?until (?:[^\0,;.]{3,160})"),
    Row("size", "or smaller", rf"\b(?:an?|one) (?P<size>{SIZE}) or smaller {VICTIM}"),
)

_PLACES = (
    Row("within", "each of up to", rf"\beach of up to (?P<count>{NUMBER}) {VICTIM} within {_FAR}"),
    Row("within", "area within", rf"(?<=area )within (?P<band>{BAND}) range"),
    Row(
        "path",
        "path",
        rf"\beach (?:(?P<size>{SIZE}) or smaller )?(?P<who>{VICTIM}) in its (?P<broad>broad )?path"
        rf"(?: \({_DISTANCE} wide\))?",
    ),
    Row("within", "laid anywhere", rf"\(laid anywhere within {_FAR}\)"),
    Row("area", "out to", rf"\ban? (?P<shape>cone|line) out to {_FAR}"),
    Row("area", "area", rf"\ban? (?P<band>{BAND}) area", {"shape": "sphere"}),
    Row(
        "area",
        "line|strip",
        rf"(?P<feet>\d{{1,4}}){FEET}(?:[- ]long)?,? (?:(?:by |and )?(?P<width>\d{{1,3}}){FEET}[- ]wide )?line\b"
        rf"(?: (?:of [\w ]{{1,30}}? )?that is (?P<wide>\d{{1,3}}){FEET} wide)?(?P<behind> behind it)?",
        {"shape": "line"},
    ),
    Row(
        "area",
        "line",
        rf"(?P<width>\d{{1,3}}){FEET}[- ]wide,? (?P<feet>\d{{1,4}}){FEET}[- ]long line\b",
        {"shape": "line"},
    ),
    Row(
        "area",
        "line|strip",
        rf"\b(?:line|strip) (?:of [\w ]{{1,30}}? )?(?:that is )?(?:up to )?{_DISTANCE} long"
        rf"(?:,? and (?P<width>\d{{1,3}})(?:{FEET})? wide)?",
        {"shape": "line"},
    ),
    Row(
        "area",
        "cone|cube|emanation|square",
        rf"{_DISTANCE}[- ](?P<shape>cone|cube|emanation|square)\b(?P<behind> behind (?:it|the))?",
    ),
    Row("area", "radius|sphere", rf"{_DISTANCE}(?:[- ](?:in )?radius(?: sphere)?| sphere)\b", {"shape": "sphere"}),
    Row("area", "point|spot", rf"\bwithin {_FAR} of (?:that|the|a|one) (?:point|spot)", {"shape": "sphere"}),
    Row(
        "area",
        "within",
        # "In a space within 10 feet" is where one lands.
        rf"\b{_ALL}(?P<which>[^\0.]{{0,60}}?)(?<! in a space) within {_FAR}(?: of (?:it\b|where it lands))?",
        {"shape": "ring"},
    ),
    Row("area", "next to", r"\beveryone next to (?:it\b|where it lands)", {"shape": "ring", "feet": "5"}),
    Row("everyone", "each|every|all |any", rf"\b{_ALL}"),
    Row(
        "within",
        "within",
        rf"\b(?:up to )?(?P<count>{NUMBER}|an?) (?:[\w-]{{1,20}} ){{0,3}}?(?:{VICTIM}|point)[^\0.]{{0,60}}? within "
        rf"{_FAR}",
    ),
    Row("targets", "up to", rf"\bup to (?P<count>{NUMBER}) {VICTIM}"),
    Row(
        "volley",
        "shots|shards|discs|bolts|darts",
        rf"^(?P<count>{NUMBER}) (?:shots|shards|discs|bolts|darts)(?P<one> at one {VICTIM})?",
    ),
    Row("most", "struck by", rf"\bno {VICTIM} is struck by more than (?P<count>{NUMBER})"),
    Row(
        "move",
        "jump|leap|move|flies|run|slide|burrow",
        r"(?:^|(?<=, ))(?:it|the [\w-]{1,30}(?: [\w-]{1,30}){0,2}?) (?:may |can )?(?:first |(?P<after>then ))?"
        r"(?P<verb>jump|leap|move|flie|fly|run|slide|burrow)s? "
        rf"(?:up to )?(?:{_FAR}|its speed)(?: first|(?P<along> in a straight line))?",
    ),
    Row("no_provoking", "opportunity", r"\b(?:provokes no|without provoking) opportunity attacks"),
)

_RESULTS = (
    Row("damage", "dv", rf"\bdv:? (?P<bare>{DICE}|\d{{1,3}})(?: \[\d{{1,3}}\])?(?: (?P<type>{TYPE}))?"),
    Row(
        "repair",
        "restores",
        rf"\brestores {AMOUNT} (?:hit points?|(?:points? of )?health|durability) to its {_PARTS}(?=\.|$)",
    ),
    Row("part_change", "whole", rf"\bmakes its {_PARTS} whole", {"change": "restore"}),
    Row("part_change", "loses its", rf"\bloses its {_PARTS}(?=\.|$)", {"change": "destroy"}),
    Row("ends", "shakes off", r"\bshakes off one effect that a foe has caused", {"state": "any"}),
    Row("ends", "stops being", rf"\bstops being (?P<state>{_STATE}|{CONDITION})(?=[.,]| and |$)"),
    Row("follow_up", "against", rf"\bmakes (?:one|an?) {_PARTS} attack against (?:(?:the|that) {VICTIM}|it)(?=\.$)"),
    Row(
        "steps",
        "hindered|eased",
        r"\b(?:(?P<own>defense rolls against (?:this attack|[\w' -]{1,40} attacks))|attacks against (?:it|them)"
        r"|that attack) "
        rf"(?:is|are) (?P<way>hindered|eased)(?: by (?P<count>{NUMBER}) steps)?",
    ),
    Row(
        "more_points",
        "inflicts",
        r"\binflicts (?P<points>\d{1,3}) (?P<way>additional|fewer) points? of damage(?=[.,]| and |$)",
    ),
    Row("modifier", "side", r"\bfights? on [\w' -]{1,40} side", {"kind": "changes_sides"}),
    Row(
        "modifier",
        "exposed|uncovered",
        rf"\bits {_PARTS} (?:is|are) (?:(?P<kind>uncover)ed|exposed and as easy to hit as its body)",
        {"kind": "expose", "of_parts": True},
    ),
    Row("modifier", "can't", r"\bcan't take actions(?! or)", {"kind": "no_actions"}),
    Row("modifier", "can't", r"\bcan't (?:move|(?P<gait>walk|fly|swim|climb|burrow))(?=\.|$)", {"kind": "no_speed"}),
    Row(
        "modifier",
        "bonus to|penalty to",
        r"(?:\b(?:takes|has|gains|and) )a (?P<amount>[+-]\d{1,2}) (?:penalty|bonus) to (?:its |the )?"
        r"(?P<figure>ac|attack|damage|saving)(?: rolls?| throws)?\b"
        rf"(?: against that attack)?{_FOR_EACH}",
    ),
    Row(
        "modifier", "attack roll has", r"\bthe attack roll has (?P<kind>advantage|disadvantage)", {"suffix": "_against"}
    ),
    Row(
        "modifier",
        "resistance to|immune to|vulnerable to",
        rf"\b(?:has|is) (?P<defense>resistance|immune|vulnerable) to (?:all|(?P<types>{TYPES})) damage(?= ?[.\0]|$)",
        {"kind": "multiplier"},
    ),
    Row("damage", "lose", rf"\bloses? (?=\d{{1,5}} ?\(){AMOUNT} (?:hit points|hp)\b"),
    Row("healing", "regain", rf"\bregains? {AMOUNT} (?:hit points?|hp)\b"),
    Row("healing", "regain", r"\bregains? (?P<points>\d{1,3}) (?:points? of )?health\b"),
    Row("repair", "repair", rf"\brepairs? (?:the|its) (?P<words>[^\0.]{{1,60}}?) by {AMOUNT} (?:hit points?|health)"),
    Row("points", "point", rf"(?<!\d){_POINTS}(?: of (?:(?P<type>[a-z]{{3,20}}) )?damage| damage|(?=[.,]| each| \())"),
    Row(
        "damage",
        "damage",
        rf"(?P<extra>\ban (?:extra|additional) )?{AMOUNT}(?: points? of)?(?: (?:extra|additional))?"
        r"(?P<ongoing> ongoing)?(?: (?:non)?magical)?"
        rf"(?: ?(?P<type>[a-z]{{3,20}})(?P<others>(?:,? or |, |/| and ){TYPES})?)?? ?damage\b",
    ),
    # Books sometimes leave the word out, most often in one half of a choice or a sum.
    Row("damage", "(", rf"(?=\d{{1,5}} ?\(|\d{{1,4}}d){AMOUNT} (?P<type>{TYPE})\b"),
    Row("damage", "(", rf"(?:(?<=\0 )|(?<=\bor )|(?<=\bplus ))(?=\d{{1,5}} ?\(){AMOUNT}(?= plus [\d\0]| \0|\.?$)"),
    Row("ignores_armor", "armor", r"\(?\b(?:that |which )?(?:ignores?|ignoring) armor\)?"),
    Row(
        "immune",
        "can't be",
        rf"\bcan't be (?P<words>(?:pushed|moved(?: against its will)?|(?:knocked )?{CONDITION})"
        rf"(?:(?:,? or |, )(?:pushed|(?:knocked )?(?:{CONDITION}|down))){{0,6}})(?=\.|$)",
    ),
    Row("condition", "condition", rf"\b(?:has|have|gains?) the (?P<words>{CONDITIONS}) conditions?"),
    Row(
        "condition",
        "ed|prone|blind|deaf|unconscious|invisible|exhaustion",
        r"(?<!\bthat )(?<!\bwho )(?<!n't )(?<!\bnot )(?<!\bnor )\b(?:is|are|be|becomes?|falls?|and|or|but) "
        r"(?:also |then |instead |\w{3,12}ly )?"
        rf"(?:knocked |rendered )?(?P<words>{CONDITIONS})\b(?! {VICTIM})",
    ),
    Row(
        "condition",
        "knock",
        rf"(?<!n't )(?<!n't be )(?<!\bnot )\b(?:knocked down|knock(?:s|ing) (?:it|them|the {VICTIM}) (?:prone|down))",
        {"words": "prone"},
    ),
    Row(
        "condition", "fire|ignites", r"(?<!n't )\b(?:(?:is|are|be) set on fire|catch(?:es)? fire)", {"title": "burning"}
    ),
    Row("condition", "invisible", r"\b(?:magically )?turns invisible", {"title": "invisible"}),
    Row(
        "state",
        "is |are |be |and |enters",
        rf"\b(?:(?:is|are|be|becomes?|and) (?P<words>{_STATE})|enters its (?P<noun>[\w ]{{1,40}}?))(?= ?[.,\0]|$)",
    ),
    Row(
        "shove",
        "push|pull|shove|thrown|flung|knocked|slides|drag",
        r"(?<!n't )(?<!\bnot )\b(?P<verb>pushed|pulled|shoved|thrown|flung|knocked|dragged"
        rf"|(?:pushes|pulls) (?:it|the {VICTIM})) (?:back |away )?(?:up to )?{_FAR}"
        r"(?: (?:straight |directly )?(?:away|back|toward))?",
    ),
    Row("modifier", "reactions", r"\bcan't (?:take|use) reactions", {"kind": "no_reactions"}),
    Row(
        "modifier",
        "speed",
        rf"\b{_GAIT}speed is (?:halved|reduced by half)|\bmoves? at half speed",
        {"kind": "half_speed"},
    ),
    Row("modifier", "speed", r"\bspeed (?:is reduced to|is|becomes|drops to) 0\b(?: feet)?", {"kind": "no_speed"}),
    Row(
        "modifier",
        "speed",
        rf"\b{_GAIT}speed (?:(?:is reduced by|decreases by|is (?=\d{{1,3}} feet lower)) ?(?P<less>\d{{1,3}})"
        rf"|increases by (?P<amount>\d{{1,3}})){FEET}(?: lower)?{_FOR_EACH}",
        {"kind": "speed"},
    ),
    Row(
        "modifier",
        "advantage",
        r"\b(?P<manner>melee |ranged )?(?:weapon )?attack(?: roll)?s (?:made )?(?:against|on) "
        r"(?:it|him|her|them|the \w{1,30}) (?P<front>from in front )?"
        r"(?:have|are made with) (?P<kind>advantage|disadvantage)",
        {"suffix": "_against"},
    ),
    Row(
        "modifier",
        "advantage",
        r"\b(?:has|have) (?P<kind>advantage|disadvantage) on (?:all )?"
        rf"(?P<abilities>{ABILITY}(?:(?:,? and |, ){ABILITY}){{0,5}} )?saving throws{_TAIL}",
        {"prefix": "save_"},
    ),
    Row(
        "modifier",
        "advantage",
        r"\b(?:has|have) (?P<kind>advantage|disadvantage)(?: on (?:an |all |its |the )?(?P<manner>melee |ranged )?"
        r"(?:weapon )?attack(?: roll)?s?\b|(?= against| \0|\.))"
        rf"{_TAIL}(?:,? (?:as well as|and) on [\w ()]{{1,60}} checks[^\0.]{{0,40}})?",
    ),
)

TABLE = (*_ROLLS, *_WHOLE_RULES, *_TIMES, *_CLAUSES, *_PLACES, *_RESULTS)


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(row.pattern, re.ASCII) for row in TABLE]


@cache
def _rows_by_cue() -> dict[str, list[int]]:
    rows = defaultdict(list)
    for number, row in enumerate(TABLE):
        for cue in row.cues.split("|"):
            rows[cue].append(number)
    return rows


def scan(sentence: str, offset: int) -> tuple[list[Phrase], str]:
    """Its phrases in order, and the sentence with their words struck out."""
    phrases, unclaimed = _scanned(sentence)
    return [
        Phrase(kind, span.moved(offset), dict(found), inner.moved(offset)) for kind, span, found, inner in phrases
    ], unclaimed


# A book repeats many of its sentences, and an import reads each once more to list what was not understood.
@lru_cache(maxsize=512)
def _scanned(sentence: str) -> tuple[list[Phrase], str]:
    phrases: list[Phrase] = []
    cued = {number for cue, numbers in _rows_by_cue().items() if cue in sentence for number in numbers}
    for number in sorted(cued):
        row, pattern = TABLE[number], _patterns()[number]
        pieces, done = [], 0
        for found in pattern.finditer(sentence):
            span = Span(*found.span())
            groups = row.facts | {name: words for name, words in found.groupdict().items() if words is not None}
            inner = Span(*found.span("words")) if found.groupdict().get("words") else span
            phrases.append(Phrase(row.kind, span, groups, inner))
            pieces += [sentence[done : span.start], CLAIMED * (span.end - span.start)]
            done = span.end
        if pieces:
            sentence = "".join(pieces) + sentence[done:]
    return sorted(phrases, key=lambda phrase: phrase.span), sentence
