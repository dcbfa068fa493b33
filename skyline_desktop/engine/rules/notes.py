"""What the GM has written for an encounter."""

from skyline_desktop import limits
from skyline_desktop.engine.core.refusal import Refusal, within
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.commands import SetNotes


def set_notes(transaction: Transaction, command: SetNotes) -> str:
    """The text is in no label and no event, so that no log can give it away."""
    texts = {"notes": command.notes, "read_aloud": command.read_aloud}
    given = {field: text for field, text in texts.items() if text is not None}
    if not given:
        raise Refusal("There is nothing to set.")
    for text in given.values():
        within(len(text), "The length of a note", 0, limits.PROSE_CHARACTERS)
    transaction.change(**given)
    return "Write notes" if "notes" in given else "Write the text to read aloud"
