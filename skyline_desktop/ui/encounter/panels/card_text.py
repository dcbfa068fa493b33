"""The selected combatant's stat block as it stands in the fight, with links that do things."""

from collections.abc import Callable, Iterable
from html import escape

from skyline_desktop.drawing.theme import colors
from skyline_desktop.engine.bodies import body_of
from skyline_desktop.engine.bodies.flexbot.morph import controller
from skyline_desktop.engine.games import game_for
from skyline_desktop.engine.games.eclipse_phase.skill_tests import skill_of
from skyline_desktop.engine.model import commands as do
from skyline_desktop.engine.model.state import Combatant, Encounter, active_effects
from skyline_desktop.engine.rules.actions.choices import Choice, choices_of, legendary_left
from skyline_desktop.formats.sheet import Sheet
from skyline_desktop.play.wording import speaker_for
from skyline_desktop.play.wording.lasting import describe_effect
from skyline_desktop.statblocks.figures.morph import explain_morph
from skyline_desktop.statblocks.vocabulary import UNTYPED, signed, type_word

Link = Callable[[str, do.Command], str]
"""Makes the markup of a link that does the command."""
_KIND_TITLES = {
    "action": "Actions",
    "bonus_action": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "lair": "Lair actions",
    "trait": "Traits",
}
_ON_THE_DIAGRAM = frozenset(
    {"Armor Class", "Hit Points", "Health", "Durability", "Wound Threshold", "Death Rating", "Armor"}
)


def _muted(markup: str, role: str = "muted") -> str:
    return f'<span style="color:{getattr(colors(), role).name()}">{markup}</span>'


def _facts(pairs: Iterable[tuple[str, str]]) -> str:
    said = " · ".join(f"{_muted(escape(label))}&nbsp;{escape(value)}" for label, value in pairs if value)
    return f"<p>{said}</p>" if said else ""


def _heading(text: str) -> str:
    return f'<p style="margin-top:9px"><small><b>{_muted(escape(text.upper()))}</b></small></p>'


def _table(rows: Iterable[tuple[str, ...]]) -> str:
    """Each row is a title, a control, and any lines to run under both."""
    rule = f"border-top:1px solid {colors().border.name()}"
    cells = "".join(
        f'<tr><td width="100%" style="{rule}">{left}</td>'
        f'<td align="right" style="{rule};white-space:nowrap">{right}</td></tr>'
        + f'<tr><td colspan="2" style="padding-top:0">{"<br>".join(under)}</td></tr>'
        * bool(under)
        for left, right, *under in rows
    )
    return (
        f'<table width="100%" cellspacing="0" cellpadding="3" style="border-collapse:collapse">{cells}</table>'
        if cells
        else ""
    )


def card_html(combatant: Combatant, state: Encounter, sheet: Sheet | None, link: Link) -> str:
    """``sheet`` has the figures that no rule reads; a flexbot has none, as it may be several blocks by now."""

    def unsaid(each: tuple[str, str]) -> bool:
        return each[0] not in _ON_THE_DIAGRAM and each[0].lower() not in combatant.stat_pools

    effects = active_effects(combatant, state.clock)
    conditions = [
        (
            _muted(escape(describe_effect(each, speaker_for(None, state), state.clock)), "warning"),
            link("End", do.EndCondition(combatant.name, each.title)),
        )
        for each in effects
    ]
    pieces = [_table(conditions), f"<p><i>{_lines(combatant.notes)}</i></p>" if combatant.notes else ""]
    if sheet:
        pieces.append(_facts(filter(unsaid, sheet.vitals)))
        heads, values = (
            "".join(f'<td align="center" width="16%">{cell}</td>' for cell in cells)
            for cells in (
                [f"<small><b>{_muted(escape(each.label))}</b></small>" for each in sheet.scores],
                [escape(each.value.partition("(")[2].rstrip(")") or each.value) for each in sheet.scores],
            )
        )
        pieces.append(f'<table width="100%" cellspacing="0"><tr>{heads}</tr><tr>{values}</tr></table>' if heads else "")
    else:
        pieces.append(
            _facts(
                (label, value)
                for label, value, _ in explain_morph([each.figures for each in combatant.modules])
                if label in ("AV", "Size", "Movement")
            )
        )
    if combatant.stat_pools:
        pieces.append(
            _facts(
                (pool.capitalize(), f"{left} / {combatant.figures.stat_pools[pool]}")
                for pool, left in combatant.stat_pools.items()
            )
        )
    pieces += _pools(combatant, link)
    choices = sorted(choices_of(state, combatant), key=lambda each: not each.figures.damage)
    in_5e = game_for(combatant).rations_legendary
    kinds = [each.figures.kind if in_5e or each.figures.kind == "trait" else "action" for each in choices]
    for kind, title in _KIND_TITLES.items():
        if listed := [_choice(combatant, each, link) for each, its in zip(choices, kinds, strict=True) if its == kind]:
            if kind == "legendary":
                title += f": {legendary_left(state, combatant)} left"
            pieces += [_heading(title), _table(listed)]
    if sheet:
        pieces += [_facts([each]) for each in filter(unsaid, sheet.details)]
        for section in sheet.sections:
            if section.key in ("play", "description", "notes"):
                entries = (f"<b>{escape(entry.name)}.</b> {_lines(*entry.paragraphs)}" for entry in section.entries)
                pieces += [
                    _heading(section.title),
                    *(f"<p>{each}</p>" for each in (*map(escape, section.intro), *entries)),
                ]
    else:
        pieces += _egos(combatant, link) + _ware(combatant)
    return "".join(pieces) or f"<p>{_muted('It has no more than its figures. F2 changes those.')}</p>"


def _lines(*texts: str) -> str:
    return "<br>".join(escape(line) for text in texts for line in text.splitlines() if line.strip())


def _choice(combatant: Combatant, choice: Choice, link: Link) -> tuple[str, ...]:
    action, system = choice.figures, combatant.figures.system
    rating = skill_of(combatant, action.skill) if action.skill and combatant.modules else None
    figures = [
        signed(action.to_hit) if action.to_hit else "",
        f"{action.skill.title()} {rating}" if action.skill and rating is not None else "",
        f"DC {action.save.dc} {action.save.ability[:3].upper()}" if action.save else "",
        " plus ".join(dice if kind == UNTYPED else f"{dice} {type_word(kind, system)}" for dice, kind in action.damage),
        "armor-piercing" * action.armor_piercing,
        f"recharge {action.recharge}" + "–6" * (action.recharge < 6) if action.recharge else "",
        f"{choice.uses_left} of {action.uses} left" if action.uses and not action.recharge else "",
        f"costs {action.cost}" * (action.cost > 1),
    ]
    title, reason = f"<b>{escape(choice.title)}</b>", choice.obstacle
    head = (
        f"{_muted(f'<s>{title}</s>' if choice.lost else title)} {_muted(escape(reason), 'warning')}"
        if reason
        else title
    )
    under = (
        escape(" · ".join(filter(None, figures))),
        "" if choice.lost else f"<small>{_muted(escape(' '.join(action.text.split())))}</small>" * bool(action.text),
    )
    rolls = action.strikes
    if choice.spent and choice.uses_left == 0:
        control = link("Restore", do.Spend(combatant.name, f"action:{choice.title}", -1))
    elif reason or not (rolls or choice.uses_left or action.kind != "trait"):
        control = ""
    else:
        control = link("Roll" if rolls else "Use", do.Use(combatant.name, choice.title))
    return head, control, *filter(None, under)


def _pools(combatant: Combatant, link: Link) -> list[str]:
    rows = []
    for pool, (left, full) in body_of(combatant).pools(combatant).items():
        controls = [
            link(word, do.Spend(combatant.name, f"pool:{pool}", amount))
            for word, amount, able in (("Regain", -1, left < full), ("Spend", 1, left))
            if able
        ]
        rows.append((f"<b>{pool.capitalize()}</b> {left} / {full}", "&nbsp;".join(controls)))
    return [_heading("Pools"), _table(rows)] if rows else []


def _egos(combatant: Combatant, link: Link) -> list[str]:
    lines = [_heading("Egos")]
    for ego in combatant.egos:
        home = combatant.modules[ego.module]
        role = "in control" if ego.role == "control" else ego.role
        aptitudes = (f"{name.upper()} {score}" for name, score in ego.aptitudes.items())
        scores = ", ".join((*aptitudes, *(f"{name.title()} {score}" for name, score in ego.skills.items())))
        can_take = ego.role == "privileged" and home.status == "functional"
        taking = link("Take control", do.TakeControl(combatant.name, ego.name)) if can_take else ""
        lines.append(f"<p><b>{escape(ego.name)}</b> {_muted(escape(f'{role}, in {home.title}'))} {taking}</p>")
        lines.append(f"<p><small>{_muted(escape(scores))}</small></p>" * bool(scores))
    if controller(combatant) is None:
        word, said = (
            ("Let go", "Remotely operated") if combatant.remote else ("Operate remotely", "Nobody is in control")
        )
        lines.append(f"<p>{said}. {link(word, do.Edit(combatant.name, remote=not combatant.remote))}</p>")
    return lines


def _ware(combatant: Combatant) -> list[str]:
    """What every module has is said once; what is a failed module's own is struck out."""
    modules = combatant.modules
    common = [ware for ware in modules[0].figures.ware if all(ware in each.figures.ware for each in modules)]
    lines = [_heading("Ware"), _facts([("All", ", ".join(common))])]
    for module in modules:
        own = ", ".join(
            [*(ware for ware in module.figures.ware if ware not in common), *module.figures.shape_adjustments]
        )
        facts = _facts([(module.title, own)])
        lines.append(
            facts if module.status == "functional" else facts.replace("<p>", "<p><s>").replace("</p>", "</s></p>")
        )
    return lines
