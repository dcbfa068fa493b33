"""All that the preview shows just now: what will happen or what just has, what can be chosen, and what is on offer."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.events import ActionUsed, AttackRolled, Event, Explosion
from skyline_desktop.engine.rules.actions.choices import find_choice
from skyline_desktop.play import offers
from skyline_desktop.play.entry import Suggestion
from skyline_desktop.play.fight import Fight, revisable
from skyline_desktop.play.panels.hints import HINTS
from skyline_desktop.play.preview import rulings
from skyline_desktop.play.preview.cells import Wording
from skyline_desktop.play.preview.headline import LONGEST_HEADLINE, first_doubt, headline_of
from skyline_desktop.play.preview.rows import Piece, RealRoll, Row, said
from skyline_desktop.play.preview.sections import Section
from skyline_desktop.play.preview.table import Layout, Table
from skyline_desktop.play.typed.manner import take_manner
from skyline_desktop.play.wording import line, speaker_for

IDLE_HINT = "Type a number to deal damage, or first a part's letter to aim at it. Ctrl+K finds every command."
_ROWS_AT_FIRST, _CHAIN_ROWS_AT_FIRST, _ROWS_AT_A_TIME = 30, 14, 100
_FIRING_MODES = {"BF": ("burst", "Burst"), "FA": ("auto", "Full auto")}


class Preview:
    def __init__(self, fight: Fight, offer_key: str = "") -> None:
        """``offer_key`` is the key that takes up an offer, as it is to be shown."""
        self._fight, self._offer_key = fight, offer_key
        self._layout = Layout()
        self._further_rows = 0
        self.has_more = False
        self._subject: object = None
        self.headline = ""
        self.is_alarming = False
        self.rows: list[Row] = []

    def refresh(self) -> bool:
        """Whether it is about the same thing as before, so that the GM's place in it should be kept."""
        fight = self._fight
        typing, proposal = fight.typing, fight.proposal
        subject = (id(fight.state), typing.mode, typing.action, fight.selected, fight.parts)
        is_same, self._subject = subject == self._subject, subject
        if not is_same:
            self._layout, self._further_rows = Layout(), 0
        if fight.refusal and is_same and any(typing.rulings) and proposal.command:
            # The table stays, so that the ruling can be taken back.
            self.headline, self.is_alarming = fight.refusal, True
            return True
        self.headline, self.is_alarming, self.has_more = "", False, False
        if fight.pending and not proposal.is_secret:
            outcome = self._outcome(fight.pending.events, is_live=True)
            self.headline = self.headline or proposal.hint or f"{fight.pending.label}."
            rows = chain(outcome, self._manners(fight.pending.events), self._aiming(), self._suggestions())
        elif fight.refusal or proposal.hint or proposal.suggestions:
            rows = chain(self._unfinished(), self._suggestions())
        else:
            rows = chain(self._aiming(), self._offers(), self._still_hidden(), self._last_step())
        self.rows = list(rows)
        return is_same

    def rolls(self) -> list[RealRoll]:
        """In the order that Tab takes them. In an action the players' own come first, as theirs are the real dice."""
        found = [piece.roll for row in self.rows for piece in row.pieces if piece.roll]
        return sorted(found, key=lambda roll: not roll.by_player) if self._fight.typing.is_rolled else found

    def _outcome(self, events: Sequence[Event], *, is_live: bool, room: int = LONGEST_HEADLINE) -> list[Row]:
        fight = self._fight
        speaker = speaker_for(fight.history, fight.pending.state if fight.pending else None)
        self.headline = headline_of(events, speaker, room)
        if (doubt := first_doubt(events)) and line(doubt, speaker) in self.headline:
            events = [each for each in events if each is not doubt]
        self.is_alarming = bool(self.headline)
        # A chain is typed a digit at a time, and its rows are the slowest to make.
        is_chain = not fight.typing.is_rolled and any(type(each) is Explosion for each in events)
        most = (_CHAIN_ROWS_AT_FIRST if is_chain else _ROWS_AT_FIRST) + self._further_rows
        rows = list(islice(Table(Wording(fight, speaker, is_live), self._layout).rows(events), most + 1))
        self.has_more = len(rows) > most
        if self.has_more:
            rows[-1] = Row(line=(Piece("Show more…", "link", "accent", click=self.show_more),))
        return rows

    def show_more(self) -> None:
        """From the next refresh."""
        self._further_rows += _ROWS_AT_A_TIME

    def _last_step(self) -> Iterator[Row]:
        step = self._fight.history.to_undo
        if step:
            lead = f"{step.label}. "
            rows = self._outcome(step.events, is_live=False, room=LONGEST_HEADLINE - len(lead))
            self.headline = f"{lead}{self.headline}".strip()
            yield from rows
            if revisable(self._fight.history):
                yield Row(line=(Piece("Overrule a roll…", "link", "accent", click=self._fight.revise),))
        if step is None or step.stage != "play":
            yield said(IDLE_HINT, "muted")

    def _unfinished(self) -> Iterator[Row]:
        fight = self._fight
        typing, proposal = fight.typing, fight.proposal
        if fight.refusal:
            yield said(fight.refusal, "danger" if proposal.command or not typing.text else "muted")
        elif proposal.hint:
            self.headline = proposal.hint
        if fight.refusal and typing.mode == "use" and proposal.command and "anyway" not in typing.text:
            yield Row(line=(self._word("anyway", "Use it anyway"),))
        if proposal.caught == () and (typing.mode == "use" or typing.text):
            words = Wording(fight, speaker_for(fight.history), is_live=True)
            yield from Table(words, self._layout).bystanders(Section())

    def _aiming(self) -> Iterator[Row]:
        fight = self._fight
        note = HINTS[fight.state.system].aiming_note
        if note and fight.parts and fight.typing.mode == "damage":
            yield said(note, "warning")

    def _manners(self, events: Sequence[Event]) -> Iterator[Row]:
        """How an attack or a check can be made, as ticks that type their word."""
        fight, command = self._fight, self._fight.proposal.command
        user = fight.user
        if fight.typing.mode != "use" or not isinstance(command, do.Use) or user is None:
            return
        if not any(type(each) is AttackRolled for each in events):
            return
        words = list(HINTS[fight.state.system].edges)
        modes = find_choice(fight.state, user, command.action).figures.firing_modes
        words += [_FIRING_MODES[mode] for mode in modes if mode in _FIRING_MODES]
        if command.mode:
            words.append(("to hit", "Spend the shots on hitting"))
        if game_for(user).most_effort(user):
            words.append(("effort", "Effort on damage"))
        pieces = [self._word(word, label) for word, label in words]
        keys = "Digits are real rolls" if fight.takes_aim else "↑ ↓ choose the target · digits are real rolls"
        yield Row(line=(*pieces, Piece(keys, "note")), is_ruled=True)

    def _word(self, word: str, label: str) -> Piece:
        is_typed = word in take_manner(self._fight.typing.text)[0]
        return Piece(label, "tick", "muted", is_typed, click=partial(rulings.toggle_word, self._fight, word))

    def _suggestions(self) -> Iterator[Row]:
        pieces = [
            Piece(each.label, "button", "muted" if each.lost else "text", each.is_best, click=partial(self._take, each))
            for each in self._fight.proposal.suggestions
        ]
        if pieces:
            yield Row(line=tuple(pieces))

    def _take(self, suggestion: Suggestion) -> None:
        fight = self._fight
        fight.write(text=suggestion.text)
        if fight.proposal.leads_to:
            fight.apply()
        else:
            fight.enter_entry()

    def _still_hidden(self) -> Iterator[Row]:
        """One who has just acted from hiding has usually given itself away, but that is for the GM to say."""
        fight, step = self._fight, self._fight.history.to_undo
        if step is None or not any(isinstance(command, do.Use) for command in step.commands):
            return
        used = next((each for each in step.events if isinstance(each, ActionUsed)), None)
        user = fight.state.combatants.get(used.user) if used else None
        if user and user.hidden:
            lead = Piece(f"The players still can't see {user.name}.", "bold", "warning")
            yield Row(line=(lead, Piece("Show it", "button", "warning", click=partial(self._show, user.name))))

    def _show(self, name: str) -> None:
        self._fight.do(do.Edit(name, hidden=False), label=f"Show {name}")

    def _offers(self) -> Iterator[Row]:
        """They hold nothing up: playing on passes them by."""
        fight, key = self._fight, self._offer_key
        for offer in offers.offers_of(fight.state):
            buttons = [
                Piece(each.label, "button", "warning", click=partial(offers.take, fight, each))
                for each in offers.openings_for(fight.state, offer)
            ]
            if buttons:
                lead = Piece(offers.offer_text(fight.state, offer), "bold", "warning")
                yield Row(line=(lead, *buttons, *([Piece(key, "note")] if key else [])))
                key = ""
