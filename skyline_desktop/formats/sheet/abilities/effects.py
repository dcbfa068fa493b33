"""A condition or state: gaining it, what it does, and how it ends."""

from typing import NamedTuple

from skyline_desktop.formats.sheet.abilities.circumstances import being, is_adjective, state_noun
from skyline_desktop.formats.sheet.abilities.grammar import Person, series, words
from skyline_desktop.formats.sheet.abilities.idiom import Clause, Idiom, Roll
from skyline_desktop.formats.sheet.abilities.modifiers import compound, modifier_clauses
from skyline_desktop.statblocks.models.abilities import Effect
from skyline_desktop.statblocks.vocabulary import CONDITIONS

_GAINING = {
    "prone": "is knocked prone",
    "unconscious": "falls unconscious",
    "invisible": "turns invisible",
    "exhaustion": "gains one level of exhaustion",
    "burning": "is set on fire",
    "offline": "goes offline",
}
_ENDING = {"attack": "attacks", "damage": "takes damage"}


class Result(NamedTuple):
    """What befalls someone."""

    clauses: tuple[Clause, ...] = ()
    afterwards: tuple[str, ...] = ()
    """Sentences that explain them."""

    def plus(self, other: "Result") -> "Result":
        return Result((*self.clauses, *other.clauses), (*self.afterwards, *other.afterwards))


def effect_result(effect: Effect, idiom: Idiom, who: Person, cause: Roll | None) -> Result:
    """``cause`` is the roll that was failed to gain it."""
    title, lasting, ends = idiom.condition(effect), _duration(effect, idiom, who), _ends(effect, idiom, who)
    if ends and not lasting:
        lasting, ends = f"until {ends}", ""
    grapple = idiom.system == "5e" and title.lower() == "grappled" and effect.escape and effect.escape.dc
    afterwards = []
    burst = idiom.damage(effect.ongoing) if _strikes_once(effect) and not (effect.modifiers or ends) else ""
    if burst and title and title.lower() not in CONDITIONS[idiom.system]:
        clauses = [Clause(f"{_gains(title, who)}, taking {burst} {_when_it_strikes(effect, idiom, who.again)}")]
    elif title:
        escape = f"(escape DC {grapple})" if grapple else ""
        clauses = [Clause(words(_gains(title, who), escape, lasting))]
        if meanwhile := _meanwhile(effect, idiom, who.again):
            afterwards.append(f"while {being(title, who)}, {compound(meanwhile, who.again)}")
    else:
        clauses = _meanwhile(effect, idiom, who.again)
        if clauses and not (_strikes_once(effect) and not effect.modifiers):
            clauses[-1] = clauses[-1]._replace(text=words(clauses[-1].text, lasting))
    if not clauses:
        return Result()
    if ends:
        afterwards.append(f"the effect ends early if {ends}")
    own = who.again.their
    if effect.save:
        roll = idiom.roll(effect.save).words
        again = f"can repeat the {idiom.roll_noun}" if cause and cause.words == roll else f"can make {roll}"
        afterwards.append(f"{who.does(again)} at the end of each of {own} turns, ending the effect on a success")
    if effect.escape and not grapple:
        if effect.escape.dc:
            way = f"attempt {idiom.escape(effect.escape)}, ending the effect on a success"
        else:
            way = "put out the flames" if title.lower() == "burning" else "end the effect"
        afterwards.append(who.does(f"can use an action to {way}"))
    return Result(tuple(clauses), tuple(afterwards))


def _gains(title: str, who: Person) -> str:
    if title.lower() == "prone" and who.is_user:
        return "falls prone"
    if title.lower() in _GAINING:
        return _GAINING[title.lower()]
    if not is_adjective(title):
        return f"enters {state_noun(title, who)}"
    return f"is {title}"


def _strikes_once(effect: Effect) -> bool:
    ends = ("user_turn_end",) if effect.ongoing_at.startswith("user") else ("target_turn_end", "user_turn_start")
    return bool(effect.ongoing) and effect.rounds == 1 and effect.until in ends


def _when_it_strikes(effect: Effect, idiom: Idiom, who: Person) -> str:
    is_users, _, edge = effect.ongoing_at.rpartition("_")
    whose = idiom.user.their if is_users and not who.is_user else who.their
    return f"at the {edge} of {whose} next turn" if _strikes_once(effect) else f"at the {edge} of each of {whose} turns"


def _meanwhile(effect: Effect, idiom: Idiom, who: Person) -> list[Clause]:
    clauses = modifier_clauses(effect.modifiers, idiom, who)
    if damage := idiom.damage(effect.ongoing):
        clauses.insert(0, Clause(f"takes {damage} {_when_it_strikes(effect, idiom, who)}"))
    return clauses


def _duration(effect: Effect, idiom: Idiom, who: Person) -> str:
    match effect.until:
        case "removed":
            return ""
        case "action_end":
            return "for the rest of this action"
        case "this_turn_end":
            return "until the end of the current turn"
        case _ if effect.rounds > 1:
            return f"for {idiom.rounds(effect.rounds)}"
        case "round_end":
            return "until the end of the round"
    whose, _, edge = effect.until.split("_")
    owner = who.again if whose == "target" or who.is_user else idiom.user
    return f"until the {edge} of {owner.their} next turn"


def _ends(effect: Effect, idiom: Idiom, who: Person) -> str:
    own = [_ENDING[cause] for cause in effect.ends_on]
    users = ["loses concentration"] if effect.concentration else []
    if effect.needs:
        users.append(f"loses its {idiom.parts(effect.needs, 'or')}")
    if who.is_user:
        own, users = own + users, []
    causes = (person.does(*deeds, joint="or") for person, deeds in ((who.again, own), (idiom.user, users)) if deeds)
    return series(causes, "or")
