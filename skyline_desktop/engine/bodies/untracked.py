"""Someone who is in the turn order with no health at all."""

from skyline_desktop.engine.bodies.arithmetic import multipliers_at, stopped_by_cypher_armor, work_out
from skyline_desktop.engine.bodies.base import Body, Health, with_figures
from skyline_desktop.engine.bodies.blow import Blow, Mending
from skyline_desktop.engine.bodies.flexbot.by_hand import edit_module
from skyline_desktop.engine.bodies.flexbot.morph import pools_of
from skyline_desktop.engine.bodies.hit_points.by_hand import edit_pool
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import Edit
from skyline_desktop.engine.model.events import DamageTaken, Strike
from skyline_desktop.engine.model.state import BODY, Combatant


class Untracked(Body):
    settable = ("hp", "max_hp", "defense", "durability", "armor_value")

    def health(self, combatant: Combatant) -> None:
        return None

    def status(self, combatant: Combatant) -> str:
        return "active"

    def require_ready(self, combatant: Combatant) -> None:
        if combatant.figures.kind == "machine":
            raise Refusal(f"{combatant.name} has no hit points or Health yet. Give it some in the editor.")

    def part_ids(self, combatant: Combatant) -> list[str]:
        """Those of a machine that is still a draft."""
        return [part.id for part in combatant.figures.parts]

    def pools(self, combatant: Combatant) -> dict[str, Health]:
        return pools_of(combatant)

    def take_damage(self, transaction: Transaction, target: Combatant, position: int, blow: Blow) -> DamageTaken:
        figures = target.figures
        stopped = stopped_by_cypher_armor(figures.armor, blow)
        terms, total = work_out(figures.body, blow.damage, stopped, multipliers_at(blow, BODY))
        strikes = (Strike(figures.body.title, terms, total),)
        taken = DamageTaken(
            blow.key, target.id, blow.share, strikes, total=total, player=figures.player, source=blow.source
        )
        transaction.events.append(taken)
        transaction.remind("no_health", target)
        return taken

    def repair(self, transaction: Transaction, target: Combatant, position: int, mending: Mending) -> None:
        raise Refusal(f"No health is tracked for {target.name}.")

    def edit(self, transaction: Transaction, target: Combatant, position: int, command: Edit) -> None:
        """Giving it full health or Durability starts tracking that."""
        target = edit_pool(edit_module(target, position, command), command)
        if command.durability or command.max_hp:
            target = with_figures(target, health="wounds" if command.durability else "pool")
        transaction.put(target)
