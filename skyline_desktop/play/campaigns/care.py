"""Healing, cures and repairs between fights."""

from msgspec.structs import replace

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.refusal import Refusal
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, Options
from skyline_desktop.engine.queries import part_titles, status
from skyline_desktop.engine.resolver import resolve
from skyline_desktop.errors import SkylineError, listing
from skyline_desktop.play.campaigns.records import Bodies, Campaign, CareEntry, Fate, new_id
from skyline_desktop.play.typed.damage import parse_entry
from skyline_desktop.play.typed.phrases import require_short
from skyline_desktop.play.wording.rests import changes_between
from skyline_desktop.statblocks.vocabulary import UNTYPED

DEATH_SAVES: dict[Fate, tuple[int, int]] = {"stable": (3, 0), "dead": (0, 3)}


def gathered(bodies: Bodies, options: Options, seed: int = 0) -> Encounter:
    """An encounter of just these, numbered from 1, for the rules to work in."""
    numbered = {key: replace(body, id=key) for key, body in enumerate(bodies, 1)}
    system = bodies[0].figures.system
    return Encounter(system, options, seed, combatants=numbered, order=tuple(numbered), next_id=len(bodies) + 1)


def treated(bodies: Bodies, treatment: CareEntry, options: Options) -> tuple[Bodies, str]:
    """A member after one treatment, and what that did. Raises ``Refusal`` if it no longer applies."""
    if treatment.body >= len(bodies):
        raise Refusal("This was for someone, or for a detached module, that is no longer here.")
    body, key = bodies[treatment.body], treatment.body + 1
    state = resolve(gathered(bodies, options), _command(treatment, body, do.ById(key))).state
    if treatment.fate == "attached":
        words = f"{body.name} attaches to {bodies[0].name}."
    elif treatment.fate == "left_behind":
        words = f"{body.name} is left behind."
    else:
        words = f"{body.name}: {', '.join(changes_between(body, state.combatants[key])) or 'nothing changes'}."
    return tuple(replace(each, id=0) for each in state.combatants.values()), words


def _command(treatment: CareEntry, body: Combatant, target: do.ById) -> do.Command:
    if treatment.fate == "attached":
        return do.Attach(do.ById(1), target)
    if treatment.fate == "left_behind":
        return do.Remove(target)
    if treatment.fate:
        if status(body) != "dying":
            raise Refusal(f"{body.name} is not dying.")
        return do.Edit(target, death_saves=DEATH_SAVES[treatment.fate])
    if treatment.ends:
        return do.EndCondition(target, treatment.ends)
    lacking = {pool: body.figures.stat_pools[pool] - points for pool, points in body.stat_pools.items()}
    pool = treatment.pool or max(lacking, key=lacking.__getitem__, default="might")
    return do.Repair(target, treatment.points, part=treatment.part, wounds=treatment.wounds, stat_pool=pool)


def with_care(campaign: Campaign, treatment: CareEntry, position: int) -> Campaign:
    """At that position, in the row of any care that comes just before it."""
    previous = campaign.entries[position - 1] if position else None
    if isinstance(previous, CareEntry):
        return campaign.with_entry(previous.with_treatments((*previous.treatments, treatment)))
    return campaign.with_entry(treatment, position)


def without_care(campaign: Campaign, entry: CareEntry, treatment_id: str) -> Campaign:
    others = [each for each in entry.treatments if each.id != treatment_id]
    return campaign.with_entry(entry.with_treatments(others)) if others else campaign.without_entry(entry.id)


def care_examples(body: Combatant) -> str:
    examples = ["8", *(f"5 {pool}" for pool in list(body.stat_pools)[:1])]
    if body.modules:
        examples += ["1 wound", "5 + 1 wound"]
    examples += [f"5 {title}" for title in _parts(body)[:1]]
    if status(body) == "dying":
        examples += DEATH_SAVES
    examples += [effect.title for effect in body.effects[:1]]
    return listing((f"“{each}”" for each in examples), "or")


def _parts(body: Combatant) -> list[str]:
    """A morph of one module is repaired whole."""
    return [] if len(body.modules) == 1 else list(part_titles(body))


def _take_part(typed: str, body: Combatant) -> tuple[str, str | None]:
    """The rest of the text, and the part that it names. "Rogue 2" goes before "Rogue"."""
    for title in sorted(_parts(body), key=len, reverse=True):
        before, found, after = f" {typed} ".partition(f" {name_key(title)} ")
        if found:
            return f"{before} {after}".strip(), title
    return typed, None


def parse_care(text: str, member: str, position: int, body: Combatant) -> CareEntry:
    """Reads "8", "8 might", "5 + 1 wound", "5 rogue", the name of a condition to end, or how death saves have ended."""
    require_short(text)
    typed, care = name_key(text), CareEntry(new_id(), member, position)
    for fate in DEATH_SAVES:
        if typed == fate:
            return replace(care, fate=fate)
    if effect := next((each for each in body.effects if name_key(each.title).startswith(typed)), None):
        return replace(care, ends=effect.title)
    unknown = SkylineError(f"Type what {body.name} regains, or a condition to end, such as {care_examples(body)}.")
    typed, part = _take_part(typed, body)
    try:
        entry = parse_entry(typed.removesuffix("hp"))
    except SkylineError:
        raise unknown from None
    points = entry.damage.get(UNTYPED, 0)
    is_plain = entry.damage.keys() <= {UNTYPED} and not (entry.save or entry.area) and entry.roll is None
    names_own_pool = len(entry.flags) <= 1 and entry.flags <= body.stat_pools.keys()
    if isinstance(points, str) or not (is_plain and names_own_pool) or (entry.wounds and not body.modules):
        raise unknown
    return replace(care, points=points, wounds=entry.wounds, pool=next(iter(entry.flags), ""), part=part)
