"""A campaign as one ZIP file, with its encounters, the maps inside those, and the homebrew that they use.

Both jobs are generators of ``Progress``. Importing only ever adds files.
"""

import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from skyline_desktop import limits
from skyline_desktop.jobs import Progress
from skyline_desktop.play.campaigns.records import Campaign
from skyline_desktop.statblocks.reading.documents import decode_document, document_text
from skyline_desktop.statblocks.reading.files import ReadError, json_text, read_bytes
from skyline_desktop.statblocks.vocabulary import Document, unused
from skyline_desktop.storage.archives import ZIP_FAULTS, opened_archive, read_member, too_large
from skyline_desktop.storage.campaigns.catalog import catalog
from skyline_desktop.storage.campaigns.files import campaign_from, campaign_json, create_campaign
from skyline_desktop.storage.campaigns.places import encounter_path, stored_name
from skyline_desktop.storage.encounters.places import ENDING
from skyline_desktop.storage.encounters.reading import read_encounter
from skyline_desktop.storage.files import file_stem, free_path, make_folder, replacing, write_atomic
from skyline_desktop.storage.folders import encounters_folder

_MANIFEST = "campaign.json"
Homebrew = Callable[[set[str]], Iterable[Document]]
"""The user's own stat blocks that have these titles."""


@dataclass
class Imported:
    path: Path | None = None
    homebrew: list[Document] = field(default_factory=list)
    """For the caller to add to the library."""


def export_campaign(campaign: Campaign, target: Path, homebrew: Homebrew) -> Iterator[Progress]:
    """Nothing is at ``target`` until the last step. A fight that can't be read stops it, so that none goes missing."""
    titles = {body.figures.title for member in campaign.members for body in member.bodies}
    fights, size = campaign.fights, 0
    with replacing(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for done, entry in enumerate(fights):
            yield Progress(done, len(fights))
            path = encounter_path(entry.file)
            data, history = read_bytes(path, limits.ENCOUNTER_BYTES), read_encounter(path).history
            size += len(data)
            if size > limits.BACKUP_BYTES:
                raise too_large(target)
            for state in (history.prepared(), history.state):
                titles |= {each.figures.title for each in state.combatants.values()}
                titles |= {wave.template.figures.title for wave in state.waves}
            name = f"encounters/{done + 1}/{file_stem(path.stem)}{ENDING}"
            archive.writestr(name, data)
            campaign = campaign.with_entry(replace(entry, file=name))
        for number, document in enumerate(homebrew(titles), 1):
            name = f"library/{number}/{file_stem(str(document.get('title')))}.{document['kind']}.json"
            archive.writestr(name, document_text(document))
        archive.writestr(_MANIFEST, json_text(campaign_json(campaign)))


def import_campaign(source: Path, imported: Imported) -> Iterator[Progress]:
    """It becomes a campaign of its own, with its own copies of the fights. A fault or a stop leaves nothing behind."""
    with opened_archive(source, _MANIFEST, "campaign") as (archive, manifest), ExitStack() as undoing:
        campaign = campaign_from(manifest, source.name)
        title = unused(campaign.title, {each.campaign.title.casefold() for each in catalog().campaigns})
        for name in archive.namelist():
            if name.startswith("library/") and name.endswith(".json"):
                imported.homebrew.append(decode_document(_read(archive, name, source, limits.FILE_BYTES), source.name))
        fights = campaign.fights
        if len({each.file for each in fights}) < len(fights):
            raise ReadError(f"{source.name}: it lists one fight twice.")
        for done, entry in enumerate(fights):
            yield Progress(done, len(fights))
            data = _read(archive, entry.file, source, limits.ENCOUNTER_BYTES)
            path = free_path(make_folder(encounters_folder()), PurePosixPath(entry.file).stem, ENDING)
            write_atomic(path, data)
            undoing.callback(_remove, path)
            campaign = campaign.with_entry(replace(entry, file=stored_name(path)))
        imported.path = create_campaign(replace(campaign, title=title))
        undoing.pop_all()


def _read(archive: zipfile.ZipFile, name: str, source: Path, limit: int) -> bytes:
    try:
        return read_member(archive, archive.getinfo(name), limit)
    except (*ZIP_FAULTS, KeyError):
        raise ReadError(
            f"{source.name}: “{name[:200]}” is missing, damaged or too large. Nothing was imported."
        ) from None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
