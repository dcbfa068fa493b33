"""Every export format. A new one is a module that has a ``FORMAT`` (see ``base.Format``), and a row here."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from skyline_desktop.formats.base import Format


class Listed(NamedTuple):
    title: str
    path: str
    """Of its module, within the package. Only the chosen format's is imported."""

    @property
    def module(self) -> str:
        return f"skyline_desktop.{self.path}"

    @property
    def drawn(self) -> bool:
        """It needs a QGuiApplication."""
        return self.path.startswith("drawing.")

    def load(self) -> "Format":
        exporter: Format = import_module(self.module).FORMAT
        return exporter


FORMATS = {
    "pdf": Listed("Record sheet (PDF)", "drawing.pages.booklet"),
    "book": Listed("Book (PDF)", "drawing.book.pdf"),
    "png": Listed("Picture (PNG)", "drawing.pages.picture"),
    "token": Listed("Round token (PNG)", "drawing.tokens.round"),
    "portrait": Listed("Portrait (PNG)", "drawing.tokens.portrait"),
    "markdown": Listed("Markdown", "formats.text.markdown"),
    "html": Listed("Web page (HTML)", "formats.text.web_page"),
    "homebrewery": Listed("Homebrewery", "formats.text.homebrewery"),
    "obsidian": Listed("Obsidian (Fantasy Statblocks)", "formats.text.obsidian"),
    "foundry": Listed("Foundry VTT", "formats.foundry"),
    "5etools": Listed("5etools", "formats.fivetools.writing"),
    "improved-initiative": Listed("Improved Initiative", "formats.improved_initiative.writing"),
    "fight-club": Listed("Fight Club and Game Master (XML)", "formats.text.fight_club"),
    "csv": Listed("Spreadsheet (CSV)", "formats.text.spreadsheet"),
    "json": Listed("Skyline Desktop (JSON)", "formats.native"),
    "skyline": Listed("Skyline (YAML)", "formats.skyline"),
}
DRAWN = {name for name, listed in FORMATS.items() if listed.drawn}
