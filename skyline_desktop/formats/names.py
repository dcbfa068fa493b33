"""Names that differ, for files and for tools in which one entry would replace its namesake."""


class Names:
    """Hands out names that differ, in constant time each, whatever their letter case."""

    def __init__(self, separator: str) -> None:
        self._separator = separator
        self._last_number: dict[str, int] = {}

    def unused(self, wanted: str) -> str:
        name = wanted
        while name.casefold() in self._last_number:
            self._last_number[wanted.casefold()] += 1
            name = f"{wanted}{self._separator}{self._last_number[wanted.casefold()]}"
        self._last_number[name.casefold()] = 1
        return name
