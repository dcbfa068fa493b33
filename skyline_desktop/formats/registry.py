"""The export formats that need no Qt. ``drawing.pages.outputs`` adds the drawn ones, and is what the fronts read."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from skyline_desktop.formats.base import Format


class Listed(NamedTuple):
    title: str
    load: Callable[[], "Format"]


# Plain import statements, so that PyInstaller finds each module; in functions, so that only the chosen one loads.
def _markdown() -> "Format":
    from skyline_desktop.formats.text.markdown import FORMAT

    return FORMAT


def _html() -> "Format":
    from skyline_desktop.formats.text.web_page import FORMAT

    return FORMAT


def _homebrewery() -> "Format":
    from skyline_desktop.formats.text.homebrewery import FORMAT

    return FORMAT


def _obsidian() -> "Format":
    from skyline_desktop.formats.text.obsidian import FORMAT

    return FORMAT


def _foundry() -> "Format":
    from skyline_desktop.formats.foundry import FORMAT

    return FORMAT


def _fivetools() -> "Format":
    from skyline_desktop.formats.fivetools.writing import FORMAT

    return FORMAT


def _improved_initiative() -> "Format":
    from skyline_desktop.formats.improved_initiative.writing import FORMAT

    return FORMAT


def _csv() -> "Format":
    from skyline_desktop.formats.text.spreadsheet import FORMAT

    return FORMAT


def _json() -> "Format":
    from skyline_desktop.formats.native import FORMAT

    return FORMAT


def _skyline() -> "Format":
    from skyline_desktop.formats.skyline import FORMAT

    return FORMAT


FORMATS = {
    "markdown": Listed("Markdown", _markdown),
    "html": Listed("Web page (HTML)", _html),
    "homebrewery": Listed("Homebrewery", _homebrewery),
    "obsidian": Listed("Obsidian (Fantasy Statblocks)", _obsidian),
    "foundry": Listed("Foundry VTT", _foundry),
    "5etools": Listed("5etools", _fivetools),
    "improved-initiative": Listed("Improved Initiative", _improved_initiative),
    "csv": Listed("Spreadsheet (CSV)", _csv),
    "json": Listed("Skyline Desktop (JSON)", _json),
    "skyline": Listed("Skyline (YAML)", _skyline),
}
