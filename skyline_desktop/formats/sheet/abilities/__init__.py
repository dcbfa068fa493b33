"""Prints abilities from their data, in each game's own idiom. Every function takes any draft.

``block`` is the machine as its variant, the creature or the flexbot that the ability belongs to.
"""

import re
from collections.abc import Iterable

from skyline_desktop.formats.emphasis import Rich, prose, run_on, spans_of
from skyline_desktop.formats.sheet.abilities.actions import ActionRules
from skyline_desktop.formats.sheet.abilities.circumstances import moment
from skyline_desktop.formats.sheet.abilities.cypher import CypherIdiom, CypherPlayerIdiom
from skyline_desktop.formats.sheet.abilities.dnd5e import Dnd5eIdiom
from skyline_desktop.formats.sheet.abilities.eclipse_phase import EclipsePhaseIdiom
from skyline_desktop.formats.sheet.abilities.effects import effect_result
from skyline_desktop.formats.sheet.abilities.grammar import STAR, full_stop, literal
from skyline_desktop.formats.sheet.abilities.idiom import Idiom, Strike, is_player
from skyline_desktop.formats.sheet.abilities.outcomes import befalls
from skyline_desktop.formats.sheet.abilities.summary import summary_pieces
from skyline_desktop.statblocks.models.abilities import Effect
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.blocks import Block
from skyline_desktop.statblocks.models.ep2 import Weapon
from skyline_desktop.statblocks.vocabulary import System

_IDIOMS: dict[System, type[Dnd5eIdiom | CypherIdiom | EclipsePhaseIdiom]] = {
    "5e": Dnd5eIdiom,
    "cypher": CypherIdiom,
    "ep2": EclipsePhaseIdiom,
}
_SOMEONE_ELSE = re.compile(r"\b(?:target|attacker|creature|character|enemy|allies)\b")
# After an attack line, this "It" would be read as the target.
_ABOUT_ITS_USER = re.compile(r"(?:Its|It(?! (?:must|is|takes|has|can)\b)) ")


def idiom_of(block: Block, system: System) -> Idiom:
    if system == "cypher" and is_player(block):
        return CypherPlayerIdiom(block)
    return _IDIOMS[system](block)


def action_rules(block: Block, action: Action, system: System) -> str:
    """The sentences that the data makes, with none of the author's description or text."""
    idiom = idiom_of(block, system)
    return finished(ActionRules(action, idiom).sentences(), idiom)


def action_paragraphs(block: Block, action: Action, system: System) -> tuple[str, ...]:
    """All that is printed under an action's name."""
    idiom = idiom_of(block, system)
    needs = idiom.parts(idiom.needed(action), "or" if action.needs_mode == "any" else "and")
    pieces = [prose(idiom.own_text(action)), (finished([f"needs the {needs}"] if needs else [], idiom),)]
    if not (system == "5e" and action.dnd5e and action.dnd5e.verbatim and pieces[0]):
        rules = ActionRules(action, idiom)
        made, flavor = (finished(rules.sentences(), idiom),), prose(action.description)
        is_late = rules.opens_with_attack and not _ABOUT_ITS_USER.match(action.description or "")
        pieces = [made, flavor, *pieces] if is_late else [flavor, made, *pieces]
    return run_together(pieces)


def action_summary(block: Block, action: Action, system: System) -> str:
    """Such as "90-ft cone · DC 18 DEX · 4d12+1 · burns". Empty if it has no figures."""
    idiom = idiom_of(block, system)
    return " · ".join(summary_pieces(action, idiom, idiom.strike(action))).replace(STAR, "*")


def action_moment(block: Block, action: Action, system: System) -> str:
    """Such as "When the watcher is hit". Empty if it has no trigger."""
    if action.trigger is None:
        return ""
    idiom = idiom_of(block, system)
    return finished([moment(action.trigger, idiom.as_played(action).only_if, idiom)], idiom).removesuffix(".")


def rules_besides_figures(block: Block, action: Action) -> str:
    """In 5E, for a format that prints the attack line and the plain damage from fields of its own."""
    idiom = Dnd5eIdiom(block)
    strike = idiom.strike(action)
    if not strike.attack:
        roll = strike.roll and strike.roll._replace(half=False)
        return finished(ActionRules(action, idiom, strike._replace(roll=roll, damage="")).sentences(), idiom)
    sentences = ActionRules(action, idiom, strike._replace(damage="", roll=None, holds_damage=True)).sentences()
    return finished((each.removeprefix(strike.attack).removeprefix(". ") for each in sentences), idiom)


def effect_rules(block: Block, effect: Effect, system: System) -> str:
    """What befalls whoever gains the effect."""
    idiom = idiom_of(block, system)
    bearer = idiom.target._replace(name=f"the {idiom.creature}")
    return finished(befalls(effect_result(effect, idiom, bearer, None), bearer), idiom)


def weapon_paragraphs(block: Block, weapon: Weapon) -> tuple[str, ...]:
    """All that is printed under an Eclipse Phase weapon's name."""
    idiom = EclipsePhaseIdiom(block)
    rules = ActionRules(_as_action(weapon), idiom, _weapon_strike(weapon))
    return run_together([(finished(rules.sentences(), idiom),), prose(weapon.notes)])


def weapon_summary(block: Block, weapon: Weapon) -> str:
    pieces = summary_pieces(_as_action(weapon), EclipsePhaseIdiom(block), _weapon_strike(weapon))
    return " · ".join(pieces).replace(STAR, "*")


def _as_action(weapon: Weapon) -> Action:
    return Action(area=weapon.area, outcomes=weapon.outcomes)


def _weapon_strike(weapon: Weapon) -> Strike:
    skill, reach = literal(weapon.skill.title()), f"{weapon.range_meters} m" if weapon.range_meters else ""
    figures = (
        skill,
        weapon.dice and f"DV {literal(weapon.dice)} {weapon.type}",
        weapon.armor_piercing and "armor-piercing",
        weapon.ignores_armor and "ignores armor",
        reach,
        literal(weapon.firing_modes or ""),
        weapon.ammo and f"ammo {weapon.ammo}",
        literal((weapon.traits or "").lower()),
    )
    line = ", ".join(figure for figure in figures if figure) or "Attack"
    return Strike(attack=line, brief=(reach, skill, (weapon.dice or "").replace(" ", "")), holds_damage=True)


def finished(sentences: Iterable[str], idiom: Idiom) -> str:
    """As one paragraph, with capitals, full stops and the emphasis of any author's words in it."""
    name, said, previous = idiom.user.name, [], ""
    for sentence in filter(None, sentences):
        # "It" carries on from a sentence about the user alone.
        known = previous.startswith(f"{name} ") and not _SOMEONE_ELSE.search(previous) and "leaves" not in previous
        said.append(full_stop(sentence if is_player(idiom.block) else _with_pronouns(sentence, name, known=known)))
        previous = sentence
    line = run_on(*prose(" ".join(said)))
    return Rich(line.replace(STAR, "*"), spans_of(line))


def run_together(pieces: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    """Each piece's first paragraph runs on from the last one before it."""
    lines: list[str] = []
    for first, *rest in filter(None, pieces):
        lines[-1:] = (run_on(*lines[-1:], first), *rest)
    return tuple(filter(None, lines))


def _with_pronouns(sentence: str, name: str, *, known: bool) -> str:
    """The user is named once in a sentence, and again only where "it" could be someone else."""
    first, *later = re.split(rf"\b{re.escape(name)}(?![\w-])", sentence)
    said = first
    for position, piece in enumerate(later):
        if not (position or known) or _SOMEONE_ELSE.search(said):
            said += name + piece
        else:
            said += f"its{piece[2:]}" if piece.startswith("'s") else f"it{piece}"
    return said
