"""Lays a step's sections out as rows: one for each target, deaths and drops first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model import events as facts
from skyline_desktop.engine.model.events import Event
from skyline_desktop.engine.model.state import Combatant, Side
from skyline_desktop.engine.queries import is_remains, takes_turns
from skyline_desktop.engine.rules.actions.choices import find_choice
from skyline_desktop.engine.rules.effects.lasting import CONCENTRATING
from skyline_desktop.play.following import are_foes
from skyline_desktop.play.panels.hints import HINTS
from skyline_desktop.play.panels.lines import Ink, plain_line
from skyline_desktop.play.preview import rulings
from skyline_desktop.play.preview.cells import Wording
from skyline_desktop.play.preview.rows import Cells, Piece, Pieces, RealRoll, Row, said
from skyline_desktop.play.preview.sections import Entry, Section, sections_of, severity
from skyline_desktop.play.using import steps_of
from skyline_desktop.play.wording import line, tick_text
from skyline_desktop.play.wording.damage import explosion_heading, save_text
from skyline_desktop.play.wording.events import reconfigured_lines
from skyline_desktop.statblocks.vocabulary import single_spaced

_LISTED_UNASKED = 8
_TOO_FEW_TO_FOLD = 3
_MOST_LISTED = 200
_SIDE_WORDS: dict[Side, str] = {"enemies": "All the enemies", "party": "All the party"}


@dataclass
class Layout:
    """What the GM has opened out, and the order of the rows. It lasts as long as one preview does."""

    unfolded: set[str] = field(default_factory=set)
    order: dict[int, list[int]] = field(default_factory=dict)
    """By section, its targets. Once the GM has a say, rows no longer move under the pointer."""


class Table:
    def __init__(self, words: Wording, layout: Layout) -> None:
        self._words, self._fight, self._layout = words, words.fight, layout
        self._command = self._fight.proposal.command if words.is_live else None
        self._has_captions = False
        self._attacks = 0
        self._dice_shown: set[tuple[str, ...]] = set()
        """Everyone in one area may face the same roll."""
        self._steps: list[tuple[int, list[str]]] = []
        """Of a Multiattack: the steps still to be shown, each with the titles that it can be."""
        if isinstance(self._command, do.Use) and self._fight.typing.user and (user := self._fight.user):
            action = find_choice(self._fight.state, user, self._command.action).figures
            steps = steps_of(self._fight.state, user, action)
            self._steps = [(at, [each.title for each in step]) for at, step in enumerate(steps)]

    def rows(self, events: Sequence[Event]) -> Iterator[Row]:
        # An action's own section follows any ticks that are asked before it is used.
        main = 1 if isinstance(self._command, do.Use) else 0
        has_listed = False
        preamble: list[Event] = []
        for number, section in enumerate(sections_of(events)):
            is_area = self._words.is_live and number == main and self._fight.takes_aim
            yield from self._section(number, section, is_area=is_area)
            if number < main:
                preamble = section.notes
            else:
                yield from self._notes(section.notes)
            heading = section.heading
            if is_area:
                yield from self.bystanders(section)
            elif self._words.is_live and isinstance(heading, facts.Explosion):
                # Down a chain the map speaks for everyone who is on it.
                yield from self.bystanders(section, heading, is_quiet=has_listed)
                has_listed = True
        yield from self._notes(preamble)

    def _section(self, number: int, section: Section, *, is_area: bool) -> Iterator[Row]:
        heading, groups = section.heading, section.groups
        if is_area and not groups:
            # It strikes later, so there is nothing to show but who is in it.
            groups += [[Entry(key)] for key in self._fight.proposal.caught or ()]
        title, is_own = self._title(heading)
        is_attack = bool(groups) and not is_area and isinstance(groups[0][0].roll, facts.AttackRolled)
        is_in_the_entry = isinstance(heading, facts.ActionUsed) and heading.action == self._fight.typing.action
        is_bare = not groups and not section.dice and isinstance(heading, facts.ActionUsed) and heading.how == "used"
        if not is_attack and not is_bare and (pieces := (*title, *self._terms(section))):
            yield Row(line=pieces, is_ruled=self._has_captions)
        elif is_attack and heading is None and section.dice:
            # Typed damage is rolled before the attack is judged.
            yield Row(line=self._terms(section))
        if is_area or not (is_attack or is_own):
            groups = self._sorted(number, groups, is_area=is_area)
        if groups and not self._has_captions and (groups[0][0].roll or groups[0][0].taken):
            self._has_captions = True
            yield self._captions(groups[0][0])
        for at, group in enumerate(groups):
            target = self._target(group[0], can_turn=is_own and not is_area)
            action = title if is_attack and not at and not is_in_the_entry else self._purpose(group[0])
            row = self._row(group[0], self._tick(group[0], section, is_area=is_area), action, target, is_area)
            yield row._replace(is_ruled=True)
            yield from (self._row(each, (), (), self._sequel(each), False) for each in group[1:])
        if isinstance(heading, facts.ActionUsed) and heading.text:
            yield said(single_spaced(heading.text), "warning")

    def _title(self, heading: Event | None) -> tuple[Pieces, bool]:
        """The start of a section's heading, and whether it is the action in use or a step of that."""
        speaker, typing = self._words.speaker, self._fight.typing
        if isinstance(heading, facts.Explosion):
            return (Piece(f"{explosion_heading(heading, speaker)}:", "bold", "warning"),), False
        if not isinstance(heading, facts.ActionUsed):
            return ((Piece(line(heading, speaker), "bold"),) if heading else ()), False
        if heading.how != "used":
            return (Piece(speaker.whose(heading.user, heading.action), "bold"),), False
        plain = (Piece(heading.action, "bold"),)
        if not isinstance(self._command, do.Use) or heading.user != typing.user:
            return plain, False
        step = next((each for each in self._steps if heading.action in each[1]), None)
        if step is None:
            return plain, heading.action == typing.action
        del self._steps[: self._steps.index(step) + 1]
        if len(step[1]) == 1:
            return plain, True
        menu = partial(rulings.choice_menu, self._fight, *step, heading.action)
        return (Piece(heading.action, "link", "accent", tip="Choose another for this attack", menu=menu),), True

    def _terms(self, section: Section) -> Pieces:
        """The dice that all its targets share, and the save against them."""
        words, heading = self._words, section.heading
        pieces = [piece for rolled in section.dice for piece in words.dice(rolled)]
        if isinstance(heading, facts.Explosion):
            dice = [Piece(f"{heading.dice} =")] if heading.dice != str(heading.total) else []
            return (*dice, words.box(heading.total, RealRoll("dice", heading.key), "The explosion"), *pieces)
        user = words.combatant(heading.user) if isinstance(heading, facts.ActionUsed) else None
        if user and isinstance(heading, facts.ActionUsed):
            action = next((each for each in user.figures.actions if each.title == heading.action), None)
            if action and action.save:
                save = (
                    save_text(action.save, words.speaker)
                    if action.damage
                    else words.speaker.game.save_text(action.save)
                )
                pieces.append(Piece(f"· {save}"))
        return tuple(pieces)

    def _sorted(self, number: int, groups: list[list[Entry]], *, is_area: bool) -> list[list[Entry]]:
        typing, order = self._fight.typing, self._layout.order
        has_newcomers = number not in order or not {group[0].target for group in groups} <= set(order[number])
        if not self._words.is_live or typing == typing.without_rulings() or has_newcomers:
            groups = sorted(groups, key=lambda group: min(severity(each.taken) for each in group))
            order[number] = [group[0].target for group in groups]
            return groups
        if is_area:
            groups = [*groups, *([Entry(key)] for key in order[number] if not typing.caught.get(key, True))]
        places = {key: place for place, key in enumerate(order[number])}
        return sorted(groups, key=lambda group: places.get(group[0].target, len(places)))

    def _captions(self, first: Entry) -> Row:
        roll = "Roll (type a real one)" if self._words.is_live else "Roll"
        titles = {"target": "Target", "damage": "Takes", "health": HINTS[self._words.speaker.system].health}
        titles |= {"roll": roll} if first.roll else {}
        if first.taken is None and isinstance(first.roll, facts.SaveRolled):
            del titles["damage"], titles["health"]
        return Row(Cells(**{name: (Piece(text.upper(), "caption", "muted"),) for name, text in titles.items()}))

    def _target(self, entry: Entry, *, can_turn: bool) -> Pieces:
        words, command = self._words, self._command
        who, name = words.combatant(entry.target), words.speaker.name(entry.target)
        ink: Ink = "accent" if who and who.side == "party" else "text"
        if can_turn and isinstance(command, do.Use) and isinstance(command.target, tuple):
            attack = self._attacks
            # An attack that has moved on from a fallen target is no longer on the one in its place.
            planned = command.target[attack : attack + 1]
            if planned == (name,) or (planned and isinstance(entry.roll, facts.AttackRolled)):
                self._attacks += 1
                menu = partial(rulings.target_menu, self._fight, attack, entry.target)
                return (Piece(name, "link", ink, tip="Turn this attack on another", menu=menu),)
        return (Piece(name, "bold", ink if self._fight.typing.caught.get(entry.target, True) else "muted"),)

    def _purpose(self, entry: Entry) -> Pieces:
        """What a save is for, where no heading says so."""
        event, game = entry.roll, self._words.speaker.game
        if not (isinstance(event, facts.SaveRolled) and event.about and event.ability):
            return ()
        roll = f"{game.ability_word(event.ability)} {'check' if event.is_check else game.save_word}"
        return (Piece(f"{roll} to {'keep' if event.about == CONCENTRATING else 'end'} {event.about}", "bold"),)

    def _sequel(self, entry: Entry) -> Pieces:
        """Stands for the target's name in its further rows."""
        event, game = entry.roll, self._words.speaker.game
        if not isinstance(event, facts.SaveRolled):
            return (Piece("and", "note"),)
        return (Piece(event.about or f"{game.ability_word(event.ability)} {game.save_word}", "note"),)

    def _tick(self, entry: Entry, section: Section, *, is_area: bool) -> Pieces:
        fight, name, taken = self._fight, self._words.speaker.name(entry.target), entry.taken
        if is_area:
            is_in = fight.typing.caught.get(entry.target, True)
            click = partial(rulings.catch, fight, (entry.target,), not is_in)
        elif taken and self._takes_a_share(taken) and (taken.blast or len(section.groups) > 1):
            is_in = fight.typing.rulings.shares.get(taken.blast, {}).get(name) != "none"
            click = partial(rulings.set_share, fight, taken.blast, name, "none" if is_in else "reached")
        else:
            return ()
        return (Piece("", "tick", is_on=is_in, tip=f"Whether it reaches {name}", click=click),)

    def _takes_a_share(self, taken: facts.DamageTaken) -> bool:
        """An explosion's, or that of damage which the GM typed."""
        if not self._words.is_live or taken.blast == "emp":
            return False
        return bool(taken.blast) or isinstance(self._command, do.Hit | do.Blast)

    def _row(self, entry: Entry, tick: Pieces, action: Pieces, target: Pieces, is_area: bool) -> Row:
        words, fight, taken = self._words, self._fight, entry.taken
        verdict, then, halve = words.verdict(entry), words.then(entry), None
        if taken and (self._takes_a_share(taken) or is_area):
            name = words.speaker.name(entry.target)
            halve = partial(rulings.set_share, fight, taken.blast, name, "full" if taken.share == "half" else "half")
            if not verdict:
                click = partial(rulings.next_share, fight, taken.blast, name, taken.share)
                ink: Ink = "muted" if taken.share == "full" else "accent"
                verdict = (Piece(taken.share, "link", ink, tip="Full, half or none", click=click),)
        who = words.combatant(entry.target)
        is_single = isinstance(self._command, do.Hit) and not self._command.area
        if is_area and taken and who and who.parts and fight.state.options.components and not is_single:
            menu = partial(rulings.parts_menu, fight, who)
            then = (*then, Piece("Parts", "link", "accent", tip="Components that it strikes too", menu=menu))
        dice = entry.roll.dice_keys if isinstance(entry.roll, facts.AttackRolled) else ()
        roll = words.roll(entry, is_repeat=bool(dice) and dice in self._dice_shown)
        self._dice_shown.add(dice)
        cells = Cells(tick, action, target, roll, verdict, words.damage(entry), words.health(taken), then)
        arithmetic = words.arithmetic(entry)
        working = (Piece(arithmetic, "note", tip=arithmetic),) if arithmetic else ()
        return Row(cells, working, is_brief=bool(taken and len(taken.strikes) > 2), halve=halve)

    def bystanders(
        self, section: Section, explosion: facts.Explosion | None = None, *, is_quiet: bool = False
    ) -> Iterator[Row]:
        """Those whom the map can't speak for are listed; those whom it puts out of reach are folded away."""
        fight, state = self._fight, self._fight.state
        key, on_map = (explosion.key, explosion.at is not None) if explosion else ("", bool(fight.placements))
        shown = {group[0].target for group in section.groups}
        if explosion is None:
            shown.add(fight.typing.user or 0)
            main = self._layout.order.get(1 if isinstance(self._command, do.Use) else 0, [])
            shown.update(each for each in main if section.groups and not fight.typing.caught.get(each, True))
        rest = [each for each in map(state.combatants.__getitem__, state.order) if each.id not in shown]
        rest = [each for each in rest if not is_remains(each)]
        if source := self._words.combatant(explosion.source if explosion else fight.typing.user) or state.acting:
            rest.sort(key=lambda each: not are_foes(source, each))
        unsure = [each for each in rest if (not on_map or each.at is None) and takes_turns(each, state.clock)]
        listed = unsure[:_LISTED_UNASKED]
        if not rest or (is_quiet and not listed):
            return
        if key in self._layout.unfolded or len(rest) - len(listed) <= _TOO_FEW_TO_FOLD:
            listed = rest[:_MOST_LISTED]
        pieces = []
        for each in listed:
            if explosion:
                click = partial(rulings.set_share, fight, key, each.name, "reached")
            else:
                click = partial(rulings.catch, fight, (each.id,), True)
            pieces.append(Piece(each.name, "tick", "muted", click=click))
        if explosion is None:
            pieces += self._whole_sides(unsure, shown)
        if (folded := len(rest) - len(listed)) and key not in self._layout.unfolded:
            unfold = partial(self._layout.unfolded.add, key)
            pieces.append(Piece(f"Tick in any of {folded} more…", "link", "accent", click=unfold))
        yield Row(line=tuple(pieces), is_ruled=True)

    def _whole_sides(self, unticked: list[Combatant], shown: set[int]) -> Iterator[Piece]:
        """Ticks in the rest of a side of several. Nobody is offered their own side for an action of theirs."""
        fight, combatants = self._fight, self._fight.state.combatants
        user = combatants.get(fight.typing.user or 0)
        for side, word in _SIDE_WORDS.items():
            ids = tuple(each.id for each in unticked if each.side == side)
            ticked = sum(combatants[key].side == side for key in shown if key in combatants)
            if ids and len(ids) + ticked > 1 and not (user and user.side == side):
                yield Piece(word, "link", "accent", click=partial(rulings.catch, fight, ids, True))

    def _notes(self, events: Iterable[Event]) -> Iterator[Row]:
        for event in events:
            if isinstance(event, facts.Reconfigured):
                # Each side has a row, so that their figures can be compared.
                yield from map(said, reconfigured_lines(event, self._words.speaker))
            elif row := self._note(event):
                yield row

    def _note(self, event: Event) -> Row | None:
        words, fight = self._words, self._fight
        if isinstance(event, facts.Tick) and words.is_live:
            click = partial(rulings.toggle_tick, fight, event.key, event.on)
            return Row(line=(Piece(tick_text(event, words.speaker), "tick", "warning", event.on, click=click),))
        if isinstance(event, facts.Tick) and not event.on:
            return None
        if isinstance(event, facts.RechargeRolled) and words.is_live:
            die = words.box(event.roll, RealRoll("dice", event.key), "The recharge roll")
            return Row(
                line=(Piece(f"{event.action}: recharge roll"), die, Piece("ready" if event.ready else "not yet"))
            )
        plain = plain_line(event, words.speaker)
        if isinstance(event, facts.Obstructed) and words.is_live:
            text = plain.text if event.overruled else f"{plain.text} Tick to overrule."
            click = partial(rulings.toggle_obstacle, fight)
            return Row(line=(Piece(text, "tick", "warning", event.overruled, click=click),))
        return said(plain.text, plain.ink) if plain.text else None
