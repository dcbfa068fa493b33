"""Things that the GM expects in some rounds."""

from skyline_desktop import limits
from skyline_desktop.engine.core.names import name_key, tidy_name
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import SetCountdown
from skyline_desktop.engine.model.state import Countdown
from skyline_desktop.errors import counted


def set_countdown(transaction: Transaction, command: SetCountdown) -> str:
    title = tidy_name(command.title, "a countdown's title", most=200)
    others = tuple(each for each in transaction.state.countdowns if name_key(each.title) != name_key(title))
    if command.rounds is None:
        if others == transaction.state.countdowns:
            raise Refusal(f"There is no countdown called “{title}”.")
        transaction.change(countdowns=others)
        return f"Remove countdown: {title}"
    within(len(others) + 1, "The number of countdowns", 1, limits.CONDITIONS)
    due = max(1, transaction.state.clock.round) + within(command.rounds, "Rounds", 1)
    transaction.change(countdowns=(*others, Countdown(title, due)))
    return f"{title} in {counted(command.rounds, 'round')}"
