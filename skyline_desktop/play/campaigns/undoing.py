"""Takes back one change to a campaign, and leaves alone what its fights or another window have changed since."""

from msgspec.structs import replace

from skyline_desktop.play.campaigns.records import Campaign


def reverted(now: Campaign, before: Campaign, after: Campaign) -> Campaign:
    if before.title != after.title:
        now = replace(now, title=before.title)
    for member in before.members:
        if member != after.member(member.id):
            now = now.with_member(member)
    joined = {each.id for each in after.members} - {each.id for each in before.members}
    now = replace(now, members=tuple(each for each in now.members if each.id not in joined))
    return _entries_reverted(now, before, after)


def _entries_reverted(now: Campaign, before: Campaign, after: Campaign) -> Campaign:
    positions = {each.id: at for at, each in enumerate(before.entries)}
    changed = {each.id: each for each in after.entries}
    for entry in before.entries:
        if entry.id not in changed:
            now = now.with_entry(entry, positions[entry.id])
        elif entry != changed[entry.id]:
            now = now.with_entry(entry)
    entries = [each for each in now.entries if each.id in positions or each.id not in changed]
    if positions.keys() == changed.keys() and list(positions) != list(changed):
        entries.sort(key=lambda each: positions.get(each.id, len(positions)))
    return replace(now, entries=tuple(entries))
