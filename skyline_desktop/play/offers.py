"""What a combatant may do out of turn at this moment, and how the GM takes it up."""

from typing import NamedTuple

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model.state import Combatant, Encounter, Offer
from skyline_desktop.engine.queries import distance
from skyline_desktop.engine.rules.actions.choices import Choice, choices_of, inability
from skyline_desktop.play.entry import Typing
from skyline_desktop.play.fight import Fight


class Opening(NamedTuple):
    """One action, or one effect to escape, that an offer allows."""

    offer: Offer
    title: str
    label: str


def offers_of(state: Encounter) -> list[Offer]:
    """The latest first, as a reaction is about what has only just happened."""
    return list(reversed(state.offers))


def offer_text(state: Encounter, offer: Offer) -> str:
    name = state.combatants[offer.combatant].name
    if unmeasured := _unmeasured(state, offer):
        return f"{name}{' can react' if offer.kind == 'reaction' else ''}, if {unmeasured}:"
    words = {
        "legendary": f"{name} can act between turns:",
        "lair": f"{name}'s lair can act:",
        "action": f"{offer.ego} can act for {name}:" if offer.ego else f"{name} has a further action:",
        "reaction": f"{name} can react:",
        "trait": f"{name}, if it applies:",
        "escape": f"{name} can try to end:",
    }
    return words[offer.kind]


def _unmeasured(state: Encounter, offer: Offer) -> str:
    """For an aura, what the map can't tell: "Teb is within 10 ft"."""
    owner, other = state.combatants[offer.combatant], state.combatants.get(offer.other or 0)
    aura = next((each.aura for each in owner.figures.actions if each.title == offer.title), None)
    if aura is None or other is None or distance(owner, other) is not None:
        return ""
    verb = "is" if aura.kind == "near_turn_start" else "ended its turn"
    return f"{other.name} {verb} within {game_for(owner).distance(aura.feet)}"


def openings_for(state: Encounter, offer: Offer) -> list[Opening]:
    """What deals damage comes first."""
    if offer.kind == "escape":
        return [Opening(offer, offer.title, offer.title)]
    user = state.combatants[offer.combatant]
    usable = [each for each in choices_of(state, user) if not each.obstacle and _is_up_to(state, user, each)]
    allowed = [
        each for each in usable if (each.title == offer.title if offer.title else each.figures.kind == offer.kind)
    ]
    return [
        Opening(offer, each.title, each.title if each.figures.cost == 1 else f"{each.title} ({each.figures.cost})")
        for each in sorted(allowed, key=lambda each: not each.figures.damage)
    ]


def _is_up_to(state: Encounter, user: Combatant, choice: Choice) -> bool:
    """It may have been felled or stunned since the offer was made. Only what answers its fall is still open then."""
    trigger = choice.figures.trigger
    return (trigger is not None and trigger.kind == "down") or not inability(state, user, choice)


def take(fight: Fight, opening: Opening) -> None:
    """Rolls it into the preview. A reaction or a trait goes to whoever caused it."""
    offer = opening.offer
    if offer.kind == "escape":
        fight.select([offer.combatant])
        fight.write(**Typing("escape", action=opening.title)._asdict())
        fight.leave_entry()
    else:
        fight.use(offer.combatant, opening.title, target=offer.other if offer.title else None, ego=offer.ego)


def take_next(fight: Fight) -> None:
    """The first that is on offer or, while one is in the preview, the one after it."""
    openings = [each for offer in offers_of(fight.state) for each in openings_for(fight.state, offer)]
    if not openings:
        fight.refuse("Nothing is on offer just now.")
        return
    typing = fight.typing
    now = (typing.user or fight.selected[0], typing.action, typing.ego)
    places = [(each.offer.combatant, each.title, each.offer.ego) for each in openings]
    take(fight, openings[(places.index(now) + 1) % len(openings)] if now in places else openings[0])
