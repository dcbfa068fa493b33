"""What the engine takes for granted, checked in a file that someone may have edited. Each raises ``ValueError``."""

from skyline_desktop import limits
from skyline_desktop.dice import parse_dice
from skyline_desktop.engine.games import GAMES
from skyline_desktop.engine.model.changes import Change, MovingState, changes
from skyline_desktop.engine.model.geometry import ARC_DIRECTIONS
from skyline_desktop.engine.model.state import Combatant, Encounter
from skyline_desktop.engine.rules.maps import require_sound
from skyline_desktop.errors import listing
from skyline_desktop.statblocks.figures.records import Figures

_ABILITIES = tuple(dict.fromkeys(ability for game in GAMES.values() for ability in game.abilities))
_OWNED = (
    ("prompts", "combatant", "a check waits for"),
    ("offers", "combatant", "an offer is made to"),
    ("zones", "user", "a zone belongs to"),
)


def check_change(after: MovingState, change: Change) -> None:
    """Looks only at what the change touched, so that a step costs the same among many combatants as among few."""
    known, order = after.combatants, after.field("order")
    if len(known) > limits.COMBATANTS:
        raise ValueError(f"it has more than the limit of {limits.COMBATANTS} combatants")
    reseated = changes(change, "order") or change.drop
    if len(known) != len(order) or (reseated and known.keys() != set(order)):
        raise ValueError("the turn order does not match the combatants")
    if (
        (changes(change, "clock") or change.drop)
        and (turn := after.field("clock").turn) is not None
        and turn not in known
    ):
        raise ValueError("it is the turn of someone who is not there")
    for field, owner, what in _OWNED:
        if (changes(change, field) or change.drop) and any(
            getattr(each, owner) not in known for each in after.field(field)
        ):
            raise ValueError(f"{what} someone who is not there")
    if (reseated or changes(change, "next_id")) and known and max(known) >= after.field("next_id"):
        raise ValueError("“next_id” is the id of a combatant, or lower")
    if changes(change, "map"):
        require_sound(after.field("map"))
    for combatant in change.put:
        if not fits_its_block(combatant):
            raise ValueError(f"{combatant.name} does not match its stat block")


def check_names(state: Encounter) -> None:
    seen = set()
    for combatant in state.combatants.values():
        if combatant.name in seen:
            raise ValueError(f"two combatants are called {combatant.name}")
        seen.add(combatant.name)


def fits_its_block(combatant: Combatant) -> bool:
    figures, modules = combatant.template.figures, combatant.modules
    if len(combatant.parts) != len(figures.parts) or combatant.stat_pools.keys() != figures.stat_pools.keys():
        return False
    if not modules:
        return figures.health != "wounds" and not combatant.egos
    return all(0 <= module.position < len(module.template.figures.modules) for module in modules) and all(
        0 <= ego.module < len(modules) for ego in combatant.egos
    )


def check_figures(figures: Figures) -> None:
    parts = (figures.body, *figures.parts)
    for part in parts:
        if part.explosion:
            parse_dice(part.explosion.dice)
            if part.explosion.save and part.explosion.save.ability not in _ABILITIES:
                raise ValueError(f"a save's “ability” should be one of {listing(_ABILITIES, 'or')}")
    sound = (
        len(figures.parts) <= 2 * limits.COMPONENTS
        and len(figures.modules) <= limits.MODULES
        and (figures.kind != "flexbot" or figures.health == "wounds")
        and (figures.kind != "machine" or figures.health in ("pool", "none"))
        and (figures.kind == "machine" or not figures.parts)
        and all(0 <= share <= 1 for part in parts for share in part.position or ())
        and all(part.max_hp > 0 for part in figures.parts)
        and all(part.arc is None or part.arc[0] in ARC_DIRECTIONS for part in parts)
        and all((action.volley.shots if action.volley else 0) <= limits.ABILITY_ROWS for action in figures.actions)
        and all(1 <= module.weight <= 10 for module in figures.modules)
    )
    if not sound:
        raise ValueError(f"the figures of {figures.title} make no sense")
