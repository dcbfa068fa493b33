"""What a word on the command line stands for: a bundled stat block, or any file that can be imported."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from skyline_desktop.bundled import BESTIARY, bundled_path
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.importing import Imported, import_file
from skyline_desktop.statblocks.vocabulary import Document
from skyline_desktop.storage.library.names import is_copy, is_listed
from skyline_desktop.storage.library.rows import find_files


def with_folders_opened(words: list[str], skipped: Path | None = None) -> Iterator[str]:
    """A folder stands for the stat blocks in it, at any depth, but for those in a folder ``skipped`` inside it."""
    for word in words:
        folder = Path(word)
        if not word or not folder.is_dir() or bundled_path(word):
            yield word
            continue
        # Copies come last, so that the original's result gets the plain name.
        found = (Path(item.path) for item in find_files([folder], is_listed))
        files = sorted(found, key=lambda file: (is_copy(file.name), file))
        if skipped and folder.resolve() in skipped.resolve().parents:
            files = [file for file in files if skipped.resolve() not in file.resolve().parents]
        if not files:
            raise SkylineError(f"{word}: this folder has no files with names such as *.machine.json or *.machine.yaml.")
        yield from map(str, files)


def import_source(word: str) -> Imported:
    """With the records that failed. A file of that name wins over a bundled id."""
    path = Path(word)
    if not path.is_file() and (bundled := bundled_path(word)):
        path = bundled
    elif path.is_dir():
        raise SkylineError(f"{word}: this is a folder. Name the files in it.")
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
