"""The Edit tab: every figure and state of a combatant, or of its aimed part, that can be set by hand."""

from functools import partial

from skyline_desktop.engine import queries
from skyline_desktop.engine.bodies.flexbot.morph import damage_of, wounds_of
from skyline_desktop.engine.model.commands import Edit, Initiative, Reveal
from skyline_desktop.engine.model.state import BODY, Combatant
from skyline_desktop.engine.rules.by_hand import settable_fields
from skyline_desktop.play.fields import Field
from skyline_desktop.play.panels.hints import HINTS

_SIDES = {"party": "Party", "enemies": "Enemies", "neutral": "Neutral"}


def fields_of(who: Combatant, aimed: str | None) -> list[Field]:
    figures = who.figures
    hints = HINTS[figures.system]

    def edit(label: str, value: str | int | bool | None, name: str, part: str | None = None) -> Field:
        return Field(label, value, lambda new: Edit(who.name, part, **{name: new}))

    fields = []
    titles = queries.part_titles(who)
    if aimed in titles:
        position = titles.index(aimed)
        fields.append(Field(titles[position]))
        if who.modules:
            module = who.modules[position]
            revealed = module.revealed
            fields += [edit("Damage", module.damage, "damage", aimed), edit("Wounds", module.wounds, "wounds", aimed)]
            fields += _body_fields(who, position, aimed)
        else:
            part, own = who.parts[position], figures.parts[position]
            revealed = part.revealed
            fields += [
                edit("Health", part.hp, "hp", aimed),
                edit("Full health", own.max_hp, "max_hp", aimed),
                edit(hints.defense, own.defense, "defense", aimed),
                edit("Torn off", part.torn, "torn", aimed),
            ]
        fields += [Field("Revealed to players", revealed, lambda new: Reveal(who.name, aimed, new)), Field(who.name)]
    settable = settable_fields(who, BODY)
    if "wounds" in settable:
        fields += [edit("Damage", damage_of(who), "damage"), edit("Wounds", wounds_of(who), "wounds")]
    elif "stat_pools" in settable:
        fields += [
            Field(pool.capitalize(), left, partial(_set_pool, who.name, pool)) for pool, left in who.stat_pools.items()
        ]
    elif "temp_hp" in settable:
        fields += [
            edit("Health", who.hp, "hp"),
            edit("Full health", who.max_hp, "max_hp"),
        ]
        if hints.has_temp_hp or who.temp_hp:
            fields.append(edit("Temporary HP", who.temp_hp, "temp_hp"))
    elif not who.modules:
        fields.append(edit("Full health", None, "max_hp"))
    fields += [
        Field(f"Full {pool.capitalize()}", full, partial(_set_full_pool, who.name, pool))
        for pool, full in figures.stat_pools.items()
    ]
    if "armor" in settable:
        fields.append(edit("Armor", figures.armor, "armor"))
    if len(who.modules) == 1 and aimed is None:
        fields += _body_fields(who, 0, None)
    if "defense" in settable and not who.modules:
        fields.append(edit(hints.defense, figures.body.defense, "defense"))
    if figures.death_saves and "death_saves" in settable and not who.hp:
        made, failed = who.death_saves
        fields += [
            Field("Death saves made", made, lambda new: Edit(who.name, death_saves=(new, failed))),
            Field("Death saves failed", failed, lambda new: Edit(who.name, death_saves=(made, new))),
        ]
    fields += [
        Field("Initiative", queries.initiative_of(who), lambda new: Initiative(who.name, new)),
        edit("Name", who.name, "name"),
        edit("Side", who.side, "side")._replace(choices=_SIDES),
        edit("Notes", who.notes, "notes"),
        edit("Close to group", who.group, "group"),
        edit("Arrives in round", who.arrives, "arrives"),
        edit("Facing, in degrees", who.facing, "facing"),
        edit("Hidden from players", who.hidden, "hidden"),
    ]
    if queries.part_noun(who) == "module":
        fields.append(edit("Remotely operated", who.remote, "remote"))
    if who.looted:
        fields.append(edit("Looted", True, "looted"))
    return fields


def _body_fields(who: Combatant, position: int, part: str | None) -> list[Field]:
    own = who.modules[position].figures
    return [
        Field("Durability", own.durability or None, lambda new: Edit(who.name, part, durability=new)),
        Field("Energy AV", own.armor[0], lambda new: Edit(who.name, part, armor_value=(new, own.armor[1]))),
        Field("Kinetic AV", own.armor[1], lambda new: Edit(who.name, part, armor_value=(own.armor[0], new))),
    ]


def _set_full_pool(name: str, pool: str, points: int) -> Edit:
    return Edit(name, full_pools={pool: points})


def _set_pool(name: str, pool: str, points: int) -> Edit:
    return Edit(name, stat_pools={pool: points})
