"""The choices that the add box offers for what is typed in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from skyline_desktop.engine.model.commands import Add
from skyline_desktop.play.typed.matching import Listed, matches
from skyline_desktop.play.typed.quick_add import AddRequest, parse_add
from skyline_desktop.play.typed.quick_blocks import creature_for, is_likely_player
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, Document, System

B = TypeVar("B", bound=Listed)


class Candidate(NamedTuple):
    label: str
    command: Callable[[], Add]
    """A block is read from the library only once it is chosen."""


def candidates(text: str, system: System, library: Sequence[B], read: Callable[[B], Document]) -> list[Candidate]:
    """The likeliest first. Raises ``SkylineError`` for text that can't be understood."""
    request, by_name = parse_add(text, system), parse_add(text, system, whole_name=True)
    # The user's own come first, so that an edited copy wins over the bundled block of the same name.
    library = sorted(library, key=lambda block: block.bundled)
    listed, typed = _listed(request, system, library, read), _typed(request, system)
    if by_name == request:
        return listed + typed
    # "Hidden Blade" may be a name. It is taken for one if the library has it, or if it is written as a person's.
    named, as_typed = _listed(by_name, system, library, read, guess=False), _typed(by_name, system)
    if not listed and by_name.name.istitle() and is_likely_player(by_name, system):
        return named + as_typed + typed
    return named + listed + typed + as_typed


def _label(request: AddRequest, *words: str | None) -> str:
    number = "" if request.number == 1 else f"{request.number} × "
    return number + ", ".join(filter(None, (*words, "hidden" if request.hidden else None)))


def _other_game(block: Listed, system: System) -> str | None:
    if not block.systems or system in block.systems:
        return None
    return f"with {SYSTEM_TITLES[block.systems[0]]} figures"


def _listed(
    request: AddRequest, system: System, library: Sequence[B], read: Callable[[B], Document], *, guess: bool = True
) -> list[Candidate]:
    def add(block: B, variant: str | None) -> Add:
        return request.add(read(block), variant)

    found = [] if request.has_figures else matches(request.name, library, guess=guess)
    return [
        Candidate(
            _label(request, block.title, variant, _other_game(block, system)) + ("" if block.bundled else " (yours)"),
            partial(add, block, variant),
        )
        for block, variant in found
    ]


def _typed(request: AddRequest, system: System) -> list[Candidate]:
    likely = is_likely_player(request, system)
    found = []
    for player in (likely, not likely):
        document = creature_for(request, system, player=player)
        label = _label(request, document["title"], "player character" if player else "creature")
        found.append(Candidate(label, partial(request.add, document)))
    return found
