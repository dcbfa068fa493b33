"""The cells of one entry: its roll, the verdict, the damage, the health and what follows."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.engine.games import game_for, game_of
from skyline_desktop.engine.games.cypher.effort import easing_of
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.state import Combatant
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING
from skyline_desktop.errors import counted
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.panels.lines import Ink
from skyline_desktop.play.preview import rulings
from skyline_desktop.play.preview.rows import Piece, Pieces, RealRoll
from skyline_desktop.play.preview.sections import Consequence, Entry, fate_of, severity
from skyline_desktop.play.wording import Speaker, describe_effect, line, reasons_text
from skyline_desktop.play.wording.cypher import own_level_text
from skyline_desktop.play.wording.damage import damage_notes, strikes_text
from skyline_desktop.play.wording.events import rolled_label
from skyline_desktop.play.wording.rolls import attack_notes, attack_roll_text, save_roll_text
from skyline_desktop.statblocks.figures.base import ONE
from skyline_desktop.statblocks.vocabulary import UNTYPED, capitalized, signed

_REAL_DICE = "Type what the real dice come to."
_MOST_PARTS_NAMED = 3
_DROPS = 1
_SIGNS = {"damage": "", "lost": "−"}


class Wording(NamedTuple):
    """Words events as pieces. Unless it ``is_live``, they are past and none of them is a control."""

    fight: Fight
    speaker: Speaker
    is_live: bool

    def combatant(self, key: int | None) -> Combatant | None:
        return self.fight.state.combatants.get(key or 0)

    def is_player(self, key: int | None) -> bool:
        found = self.combatant(key)
        return found is not None and found.figures.player

    def box(self, total: int | str, roll: RealRoll, tip: str) -> Piece:
        if not self.is_live:
            return Piece(str(total), "bold", tip=tip)
        is_given = roll.key in getattr(self.fight.typing.rulings, roll.field)
        return Piece(str(total), "box", is_on=is_given, tip=f"{tip}\n{_REAL_DICE}", roll=roll)

    def dice(self, rolled: facts.Rolled) -> Pieces:
        """As a heading has them: “4d12 + 1 = 28 radiant”."""
        label = rolled_label(rolled, self.speaker)
        box = self.box(rolled.total, RealRoll("dice", rolled.key), label)
        if rolled.purpose != "damage":
            return Piece(f"{label}: {rolled.dice} ="), box
        kind = () if rolled.subject == UNTYPED else (Piece(self.speaker.game.type_word(rolled.subject)),)
        return Piece(f"{rolled.dice} ="), box, *kind

    def roll(self, entry: Entry, *, is_repeat: bool = False) -> Pieces:
        """``is_repeat`` says that an earlier row has the box of the same dice."""
        event = entry.roll
        if event is None:
            return ()
        if event.total is None:
            return (Piece("no roll", "note", tip=line(event, self.speaker)),)
        if isinstance(event, facts.AttackRolled):
            said = [attack_roll_text(event), *attack_notes(event)]
        else:
            said = [save_roll_text(event), reasons_text(event.reasons, event.system)]
        tip = "\n".join(filter(None, said))
        first = Piece(str(event.total), "bold", tip=tip)
        if event.dice_keys and not is_repeat:
            first = self.box(event.total, RealRoll("totals", event.key, self.is_player(event.roller)), tip)
        pieces = [first, Piece(_working(event), "note", tip=tip)]
        if isinstance(event, facts.AttackRolled) and event.defense_key:
            pieces += self._defense(event)
        return (*pieces, *self._effort(event))

    def _defense(self, event: facts.AttackRolled) -> Pieces:
        """A miss needs none. It keeps the box, or a player's digits would replace the attacker's roll."""
        roll = RealRoll("dice", event.defense_key, self.is_player(event.target))
        if event.defense_roll is not None:
            return self.box(event.defense_roll, roll, "The defense"), Piece(f"vs {event.defense_against}", "note")
        if not self.is_live:
            return ()
        typed = self.fight.typing.rulings.dice.get(roll.key, "–")
        return self.box(typed, roll, "The defense"), Piece("not needed", "note")

    def _effort(self, event: facts.AttackRolled | facts.SaveRolled) -> Pieces:
        who = self.combatant(event.roller)
        if not (self.is_live and who and game_for(who).most_effort(who)):
            return ()
        key, levels = easing_of(event)
        menu = partial(rulings.effort_menu, self.fight, who, key, levels)
        tip = f"Effort that {who.name} spends to ease this roll"
        return (Piece(f"Effort {levels}" if levels else "Effort", "link", "accent", tip=tip, menu=menu),)

    def verdict(self, entry: Entry) -> Pieces:
        event = entry.roll
        if isinstance(event, facts.AttackRolled):
            word, succeeds = _attack_word(event), event.verdict == "hit"
            ink: Ink = "danger" if event.lands else "muted"
        elif event and event.passed is not None:
            word, succeeds = _save_word(event), event.passed
            ink = "accent" if succeeds else "danger"
        else:
            return ()
        if not self.is_live:
            return (Piece(word, "bold", ink),)
        tip = "Overruled. Click to leave it to the dice." if event.overruled else "Click to overrule."
        click = partial(rulings.overrule, self.fight, event.key, succeeds)
        return (Piece(word, "link", ink, event.overruled, tip, click),)

    def damage(self, entry: Entry) -> Pieces:
        """Its own dice, and what gets through if that differs."""
        taken = entry.taken
        by_player = isinstance(entry.roll, facts.AttackRolled) and self.is_player(entry.roll.attacker)
        pieces = []
        for each in entry.dice:
            tip = f"{rolled_label(each, self.speaker)}: {each.dice}"
            pieces.append(self.box(each.total, RealRoll("dice", each.key, by_player), tip))
            if len(entry.dice) == 1 or any(other.purpose != "damage" for other in entry.dice):
                pieces.append(Piece(_SIGNS.get(each.purpose, "+") + each.dice.replace(" ", ""), "note"))
        if taken and not (len(entry.dice) == 1 and entry.dice[0].total == taken.total):
            pieces.append(
                Piece(f"→ {taken.total}" if pieces else str(taken.total), ink="text" if taken.total else "muted")
            )
        return tuple(pieces)

    def health(self, taken: facts.DamageTaken | None) -> Pieces:
        if taken is None or (taken.before == taken.after and not taken.pools):
            return ()
        changes = [f"{pool.capitalize()} {before} → {after}" for pool, before, after in taken.pools]
        text = ", ".join(changes) or f"{taken.before} → {taken.after}"
        return (Piece(text, "bold", "danger") if severity(taken)[0] <= _DROPS else Piece(text),)

    def then(self, entry: Entry) -> Pieces:
        chips = [Piece(text, "chip", ink) for text, ink in _aftermath(entry.taken)] if entry.taken else []
        # The verdict of a concentration save says all that there is to say.
        is_told = isinstance(entry.roll, facts.SaveRolled) and entry.roll.about == CONCENTRATING
        return (*chips, *map(self._consequence, entry.consequences[1:] if is_told else entry.consequences))

    def _consequence(self, event: Consequence) -> Piece:
        tip = line(event, self.speaker)
        if isinstance(event, facts.Prompted):
            return Piece(event.prompt.title, "chip", "warning", tip=f"{tip} It will wait above the entry.")
        if isinstance(event, facts.Pushed):
            moved = f"{'pushed' if event.feet > 0 else 'pulled'} {self.speaker.game.distance(abs(event.feet))}"
            return Piece("not moved" if event.resisted else moved, "chip", "warning", tip=tip)
        effect = event.effect
        if event.change != "gained":
            return Piece(
                f"{'not' if event.change == 'immune' else 'no longer'} {effect.title}", "chip", "muted", tip=tip
            )
        ongoing = [dice.replace(" ", "") for dice, _ in effect.rules.ongoing] if effect.rules else []
        condition = self.speaker.game.conditions.get(effect.title)
        meaning = [describe_effect(effect, self.speaker), *([condition.meaning] if condition else [])]
        return Piece(" ".join((effect.title, *ongoing)), "chip", "warning", tip="\n".join(meaning))

    def arithmetic(self, entry: Entry) -> str:
        """Why the roll or the damage is not the plain one. Empty if both are."""
        said, event, taken = [], entry.roll, entry.taken
        if isinstance(event, facts.AttackRolled):
            said += attack_notes(event)
        elif event and event.reasons:
            said.append(f"{capitalized(reasons_text(event.reasons, event.system))}.")
        if taken and not self._is_plain(taken):
            # The Pools have their column.
            said += [f"{strikes_text(taken, self.speaker)}.", *damage_notes(replace(taken, pools=()), self.speaker)]
        return " ".join(said)

    def _is_plain(self, taken: facts.DamageTaken) -> bool:
        who = self.combatant(taken.target)
        terms = [term for strike in taken.strikes for term in strike.terms]
        is_whole = all(who is None or strike.part == who.figures.body.title for strike in taken.strikes)
        is_reduced = any(term.armor or term.multiplier != ONE or term.result != term.amount for term in terms)
        has_notes = taken.absorbed or taken.shared or taken.wounds or taken.remarks or taken.aftermath.heirs
        return is_whole and not (is_reduced or has_notes or taken.outright)


def _working(event: facts.AttackRolled | facts.SaveRolled) -> str:
    """Such as “7 + 2 vs 18”."""
    total = event.total or 0
    sums = f"{total - event.bonus}{signed(event.bonus)}" if event.faces and event.bonus else ""
    against = "" if event.against is None else f"vs {event.against}"
    if event.against is not None and isinstance(event, facts.SaveRolled) and not event.dice_keys:
        return own_level_text(event.against)
    defends = event.defends.capitalize() if isinstance(event, facts.AttackRolled) else ""
    return " ".join(filter(None, (defends, sums, against)))


def _attack_word(event: facts.AttackRolled) -> str:
    if event.verdict == "hit" and (event.critical or event.superior):
        return "critical" if event.critical else "superior"
    miss = "avoids" if event.defends else "miss"
    return {"hit": "hit", "miss": miss, "body": game_of(event.system).near_miss_word, "half": "dodges"}[event.verdict]


def _save_word(event: facts.SaveRolled) -> str:
    if event.about == CONCENTRATING:
        return "keeps" if event.passed else "loses"
    if not event.passed:
        return "fails"
    return "succeeds" if event.is_check else game_of(event.system).saves_word


def _aftermath(taken: facts.DamageTaken) -> list[tuple[str, Ink]]:
    chips: list[tuple[str, Ink]] = []
    if fate := fate_of(taken):
        chips.append((fate, "danger"))
    elif taken.death_failures:
        chips.append((f"{counted(taken.death_failures, 'death save')} failed", "danger"))
    if wounds := sum(count for *_, count in taken.wounds):
        chips.append((counted(wounds, "wound"), "warning"))
    broken = [f"{strike.part} destroyed" for strike in taken.strikes if strike.destroyed and not fate]
    chips += [(each, "warning") for each in _few(broken, "parts destroyed")]
    chips += [(f"{title} {status}", "warning") for title, status in taken.aftermath.modules if not fate]
    lost = [f"loses {title}" for title in taken.aftermath.lost if not fate]
    return chips + [(each, "muted") for each in _few(lost, "actions lost", most=1)]


def _few(texts: list[str], what: str, most: int = _MOST_PARTS_NAMED) -> list[str]:
    return texts if len(texts) <= most else [f"{len(texts)} {what}"]
