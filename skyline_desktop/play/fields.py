"""One figure or state that the GM can set by hand."""

from collections.abc import Callable
from typing import Any, NamedTuple

from skyline_desktop.engine.model.commands import Command
from skyline_desktop.play.typed.damage import parse_whole


class Field(NamedTuple):
    """Its value's type picks its widget; None is a number that is not set. With no command it is a heading."""

    label: str
    value: str | int | bool | None = None
    command: Callable[[Any], Command] | None = None
    choices: dict[str, str] | None = None

    @property
    def text(self) -> str:
        return "" if self.value is None else str(self.value)

    def command_for(self, text: str) -> Command | None:
        """None if that changes nothing. Raises ``SkylineError`` where a number is wanted and this is none."""
        if text == self.text or self.command is None:
            return None
        value = text if isinstance(self.value, str) else parse_whole(text, self.label)
        return None if value == self.value else self.command(value)
