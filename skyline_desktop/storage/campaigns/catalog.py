"""All the user's campaigns. A file is read again only when it has changed."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from skyline_desktop.errors import SkylineError
from skyline_desktop.play.campaigns.course import Course, course_of
from skyline_desktop.play.campaigns.records import Campaign, FightEntry
from skyline_desktop.storage.campaigns.files import read_campaign
from skyline_desktop.storage.campaigns.places import campaign_files, encounter_path, party_files
from skyline_desktop.storage.campaigns.results import Stamp, has_been_read, result_in, stamp_of
from skyline_desktop.storage.migrations.party_1 import migrate_party

_FEW_FIGHTS = 4
"""So many are read before a GM would notice."""


class Listed(NamedTuple):
    path: Path
    campaign: Campaign


class Catalog(NamedTuple):
    campaigns: list[Listed]
    problems: list[str]
    """Of the files that can't be read."""

    def first(self, test: Callable[[Campaign], object], preferred: str = "") -> Listed | None:
        """Where several pass, as a restored copy and its original do, the one with the preferred file name."""
        passing = [each for each in self.campaigns if test(each.campaign)]
        return min(passing, key=lambda each: each.path.name != preferred, default=None)


def catalog() -> Catalog:
    """A saved party of release 1.0 becomes a campaign on the way."""
    found = Catalog([], [])
    for path in party_files():
        try:
            migrate_party(path)
        except SkylineError as error:
            found.problems.append(f"{error} It was left as it is, in {path.parent}.")
    for path in campaign_files():
        try:
            found.campaigns.append(Listed(path, _campaign(path, stamp_of(path))))
        except SkylineError as error:
            found.problems.append(f"{error} It was left as it is, in {path.parent}.")
    found.campaigns.sort(key=lambda each: each.campaign.title.casefold())
    return found


def entry_for(campaign: Campaign, encounter: Path) -> FightEntry | None:
    wanted = os.path.realpath(encounter)
    named = [each for each in campaign.fights if each.file.casefold().endswith(Path(wanted).name.casefold())]
    return next((each for each in named if os.path.realpath(encounter_path(each.file)) == wanted), None)


def course_for(campaign: Campaign) -> Course:
    return course_of(campaign, {each.id: result_in(encounter_path(each.file)) for each in campaign.fights})


def is_quick_to_read(campaign: Campaign) -> bool:
    """Otherwise ``read_fights`` should come before ``course_for``."""
    return sum(not has_been_read(encounter_path(each.file)) for each in campaign.fights) <= _FEW_FIGHTS


def read_fights(campaign: Campaign) -> Iterator[None]:
    """A job that fills the cache from which ``course_for`` reads."""
    for entry in campaign.fights:
        result_in(encounter_path(entry.file))
        yield None


@lru_cache(maxsize=64)
def _campaign(path: Path, _stamp: Stamp) -> Campaign:
    return read_campaign(path)
