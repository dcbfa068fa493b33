"""Whether the middle of the screen shows the map or a diagram, and whose."""

from typing import Literal

from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.queries import part_noun
from skyline_desktop.play.fight import Fight

View = Literal["map", "diagram"]


def on_the_diagram(fight: Fight) -> Combatant | None:
    """The selected one. A target with no parts to aim at gives way to an attacker who has some."""
    shown, user = fight.shown, fight.user
    return user if shown and user and part_noun(user) and not part_noun(shown) and not fight.parts else shown


def demanded_view(fight: Fight) -> View | None:
    """What the entry can't do without."""
    if fight.takes_aim and not fight.parts and _is_map_in_use(fight):
        return "map"
    return "diagram" if fight.parts else None


def likely_view(fight: Fight) -> View:
    """An enemy moves and picks its target on the map, and a player aims at a diagram. An empty grid helps neither."""
    subject, acting = on_the_diagram(fight), fight.state.acting
    if subject and not part_noun(subject) and (_is_map_in_use(fight) or fight.state.map.picture):
        return "map"
    is_enemys_move = acting is not None and not acting.figures.player and acting.at is not None
    has_parts_to_aim_at = fight.shown is not acting and subject is fight.shown
    return "map" if is_enemys_move and not has_parts_to_aim_at else "diagram"


def _is_map_in_use(fight: Fight) -> bool:
    return any(each.at for each in fight.state.combatants.values())
