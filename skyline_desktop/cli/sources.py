"""What a word on the command line stands for: a bundled stat block, or any file that can be imported."""

from difflib import get_close_matches
from pathlib import Path

from skyline_desktop.bundled import BESTIARY, bundled_path
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import Imported, import_file
from skyline_desktop.statblocks.vocabulary import Document


def import_source(word: str) -> Imported:
    """With the records that failed. A file of that name wins over a bundled id."""
    path = Path(word)
    if not path.is_file() and (bundled := bundled_path(word)):
        path = bundled
    elif not path.exists():
        ids = [each.name.partition(".")[0] for each in BESTIARY.glob("*.json")]
        advice = "".join(f" Did you mean “{likely}”?" for likely in get_close_matches(word.casefold(), ids, n=1))
        raise SkylineError(f"{word}: there is no such file, and no bundled stat block has that id.{advice}")
    return import_file(path)


def load_source(word: str) -> list[Document]:
    """At least one stat block. Raises SkylineError if any record in the file can't be read."""
    imported = import_source(word)
    for name, cause in imported.failures:
        raise SkylineError(f"{word}: {name}: {cause}")
    return imported.documents
