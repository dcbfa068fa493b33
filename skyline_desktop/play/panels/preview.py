"""The preview, and the GM's say in it: real dice, who is reached, who saved, what is overruled."""

from skyline_desktop.engine.model.commands import Share
from skyline_desktop.engine.model.events import DamageTaken, Explosion, Obstructed, Rolled, Tick
from skyline_desktop.play.entry import Suggestion
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.panels.lines import Line
from skyline_desktop.play.panels.preview_lines import Bystander, Fold, Item, items_of, live_line
from skyline_desktop.play.wording import speaker_for

_NEXT_SHARE: dict[Share, Share] = {"full": "half", "half": "none", "none": "full"}


class Preview:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._unfolded: set[str] = set()
        self._basis: object = None
        self.heading = ""
        self.items: list[Item] = []

    def refresh(self) -> bool:
        """Whether the items may be different."""
        fight = self._fight
        if fight.pending is None:
            self._unfolded.clear()
        basis = (id(fight.pending), fight.proposal, fight.refusal, id(fight.history.to_undo))
        if basis == self._basis and not fight.pending:
            return False
        self._basis = basis
        self.heading, self.items = items_of(fight, self._unfolded)
        return True

    def line(self, item: Item) -> Line:
        """Worked out only for the items in sight, as a chain can have thousands."""
        fight = self._fight
        return live_line(item, fight, speaker_for(fight.history, fight.foreseen))

    def tick(self, item: Item) -> None:
        """A click on the line, or Space."""
        fight = self._fight
        match item:
            case Suggestion():
                fight.write(text=item.text)
                fight.enter_entry()
            case Fold():
                self._unfolded.add(item.blast)
            case Explosion():
                self._unfolded ^= {item.key}
            case Bystander() if not item.blast:
                fight.write(caught=fight.typing.caught | {item.id: True})
            case Bystander():
                self._share(item, "full")
            case _ if self.line(item).ticked is None:
                pass
            case DamageTaken():
                self._share(item, "full" if item.share == "none" else "none")
            case Obstructed():
                fight.write(overrule=not fight.typing.overrule)
            case Tick():
                fight.rule(ticks=fight.typing.rulings.ticks | {item.key: not item.on})

    def has_share(self, item: Item) -> bool:
        return isinstance(item, DamageTaken) and bool(self.line(item).chip)

    def next_share(self, item: Item) -> None:
        """From full to half to none."""
        if isinstance(item, DamageTaken):
            self._share(item, _NEXT_SHARE[item.share])

    def halve(self, item: Item) -> None:
        if isinstance(item, DamageTaken):
            self._share(item, "full" if item.share == "half" else "half")

    def dice_key(self, item: Item) -> str | None:
        """The key of its roll, if real dice can replace that."""
        return item.key if isinstance(item, Explosion | Rolled) and self.line(item).chip else None

    def next_dice_row(self, after: int) -> int | None:
        return next((row for row in range(after + 1, len(self.items)) if self.dice_key(self.items[row])), None)

    def use_real_dice(self, key: str, total: int | None) -> None:
        """None goes back to our own roll."""
        dice = {other: value for other, value in self._fight.typing.rulings.dice.items() if other != key}
        self._fight.rule(dice=dice if total is None else dice | {key: total})

    def _share(self, item: DamageTaken | Bystander, share: Share) -> None:
        shares = self._fight.typing.rulings.shares
        name = item.name if isinstance(item, Bystander) else self._fight.state.combatants[item.target].name
        self._fight.rule(shares=shares | {item.blast: shares.get(item.blast, {}) | {name: share}})
