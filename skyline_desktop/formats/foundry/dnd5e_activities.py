"""The activities that roll a dnd5e item: one for each attack, save, check, damage or healing in an ability."""

import re
from collections.abc import Iterable, Sequence

from skyline_desktop.dice import Dice, try_dice
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.foundry.dnd5e_effects import applied_effect
from skyline_desktop.formats.foundry.documents import Actor, Json
from skyline_desktop.formats.sheet.abilities.dnd5e import attack_kind
from skyline_desktop.formats.sheet.abilities.outcomes import grouped, is_plain
from skyline_desktop.statblocks.models.abilities import Area, Effect, Outcome
from skyline_desktop.statblocks.models.action import Action
from skyline_desktop.statblocks.models.dnd5e import Damage, Dnd5eAction, Save
from skyline_desktop.statblocks.vocabulary import DND5E_DAMAGE_TYPES, UNTYPED, damage_type

_SPELL_ATTACK = re.compile(r"\bspell attack:", re.I)


class Activities:
    """The first is the action itself. The others follow from it, and cost nothing."""

    def __init__(self, actor: Actor, action: Action) -> None:
        self._actor, self._action = actor, action
        self.effects: list[Json] = []
        self._later: list[Json] = []
        self.all = [*self._own(), *self._zone(), *self._later]

    def _own(self) -> list[Json]:
        action, rules = self._action, self._action.dnd5e or Dnd5eAction()
        save = rules.save if rules.save and rules.save.dc else None
        groups = grouped(action.outcomes)
        joined = [
            each
            for group in groups
            for each in group
            if each.on == "hit" and each.to == "target" and not each.only_if and each.save in (None, save)
        ]
        rest = [group for group in groups if group[0] not in joined]
        damage = [*rules.damage, *(amount for each in joined if not each.part for amount in each.damage)]
        has_victims = save or action.area or action.aura or rules.to_hit is not None
        if action.kind == "trait" and action.outcomes and not has_victims:
            # Dice on a trait that strikes no one are only for its words to refer to.
            damage = damage[len(rules.damage) :]
        if rules.to_hit is not None:
            made = [_attack(rules, damage), *([save_activity(save, ())] if save else [])]
        elif save:
            made = [save_activity(save, damage)]
        elif damage_field(damage)["parts"]:
            made = [damage_activity(damage)]
        else:
            made = [{"type": "utility"}]
        self._offer(made[-1], joined)
        made += self._heals(joined)
        for group in rest:
            if is_plain(group[0]) and not any(each.damage for each in group):
                self._offer(made[0], group)
                made += self._heals(group)
            else:
                made += self._of_group(group, _name(group))
        if made[0] == {"type": "utility"} and (made[1:] or self._needs_no_button()):
            made.pop(0)
        if made:
            made[0] |= _aim(action, rules)
        return made

    def _needs_no_button(self) -> bool:
        action = self._action
        return action.kind == "trait" and not (action.uses or action.recharge or action.area)

    def _zone(self) -> list[Json]:
        if not (zone := self._action.zone):
            return []
        name = one_line(zone.title or "").capitalize() or "In the area"
        made = [each for group in grouped(zone.outcomes) for each in self._of_group(group, name)]
        if zone.area:
            made = made or [{"type": "utility", "name": name}]
            made[0]["target"] = {"template": template(zone.area)}
        return made

    def _of_group(self, group: Sequence[Outcome], name: str) -> list[Json]:
        damage = [amount for each in group for amount in each.damage]
        if (save := group[0].save) and save.dc:
            activity = save_activity(save, damage)
        else:
            activity = damage_activity(damage) if damage else {"type": "utility"}
        self._offer(activity, group)
        made = [] if activity == {"type": "utility"} else [activity | {"name": name}]
        return made + self._heals(group)

    def _heals(self, outcomes: Iterable[Outcome]) -> list[Json]:
        rolls = (part for each in outcomes if each.healing for part in damage_field([each.healing])["parts"])
        return [{"type": "heal", "healing": part | {"types": ["healing"]}} for part in rolls]

    def _offer(self, activity: Json, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            if effect := outcome.effect:
                made = applied_effect(self._actor, effect, one_line(self._action.name))
                self.effects.append(made)
                on_save = {"onSave": outcome.on == "miss"} if activity["type"] == "save" else {}
                activity.setdefault("effects", []).append({"_id": made["_id"]} | on_save)
                self._later += _while_it_lasts(effect, made["name"])


def _name(group: Sequence[Outcome]) -> str:
    first = group[0]
    if first.save:
        titles = [one_line(each.effect.title) for each in group if each.effect and each.effect.title]
        return f"Save or be {' and '.join(titles)}" if titles else "Save"
    if first.to == "self" or first.on == "use":
        return "To itself"
    if first.on == "miss":
        return "On a miss"
    need = first.only_if[0]
    return f"{'Unless' if need.unless else 'If'} {one_line(need.text)}" if need.text else "If it applies"


def _while_it_lasts(effect: Effect, name: str) -> list[Json]:
    made = []
    if effect.ongoing:
        when = "on the monster's turn" if effect.ongoing_at.startswith("user") else "each turn"
        made.append(damage_activity(effect.ongoing) | {"name": f"{name}: {when}"})
    if effect.save and effect.save.dc:
        made.append(save_activity(effect.save, ()) | {"name": f"{name}: save to end"})
    if effect.escape and effect.escape.dc:
        check = {"ability": effect.escape.ability or "str", "dc": _dc(effect.escape)}
        made.append({"type": "check", "name": f"{name}: escape", "check": check})
    return made


def _attack(rules: Dnd5eAction, damage: Iterable[Damage]) -> Json:
    kind = "ranged" if attack_kind(rules) == "ranged" else "melee"
    means = "spell" if _SPELL_ATTACK.search(rules.text or "") else "weapon"
    attack = {"flat": True, "bonus": str(rules.to_hit), "type": {"value": kind, "classification": means}}
    return {"type": "attack", "attack": attack, "damage": damage_field(damage) | {"includeBase": False}}


def _aim(action: Action, rules: Dnd5eAction) -> Json:
    aim: Json = {}
    # A weapon's range is its item's.
    if (feet := rules.range_feet or rules.reach_feet) and (rules.to_hit is None or action.kind == "trait"):
        aim["range"] = {"value": str(feet), "units": "ft"}
    if area := action.area:
        bursts = {"count": str(action.volley.shots)} if action.volley else {}
        enemies = {"affects": {"type": "enemy"}} if area.spares_allies else {}
        aim["target"] = {"template": template(area) | bursts} | enemies
    elif aura := action.aura:
        aim["range"] = {"value": str(aura.feet), "units": "ft"}
        aim["target"] = {"affects": {"count": "1", "type": "enemy" if aura.spares_allies else "creature"}}
    elif (rules.targets or 1) > 1:
        aim["target"] = {"affects": {"count": str(rules.targets), "type": "creature"}}
    return aim


def template(area: Area) -> Json:
    width = {"width": str(area.width_feet)} if area.shape == "line" else {}
    return {
        "type": "radius" if area.shape == "ring" else area.shape,
        "size": str(area.feet or ""),
        "units": "ft",
    } | width


def _dc(save: Save) -> Json:
    return {"calculation": "", "formula": str(save.dc)}


def save_activity(save: Save, damage: Iterable[Damage]) -> Json:
    return {
        "type": "save",
        "save": {"ability": [save.ability or "dex"], "dc": _dc(save)},
        "damage": damage_field(damage) | {"onSave": "half" if save.half else "none"},
    }


def damage_activity(damage: Iterable[Damage]) -> Json:
    return {"type": "damage", "damage": damage_field(damage)}


def damage_field(damage: Iterable[Damage]) -> Json:
    rolls = ((try_dice(roll.dice or str(roll.average or "")), damage_type(roll.type or UNTYPED)) for roll in damage)
    return {"parts": [_part(dice, kind) for dice, kind in rolls if dice]}


def _part(dice: Dice, kind: str) -> Json:
    types = {"types": [kind] if kind in DND5E_DAMAGE_TYPES else []}
    if not dice.groups or dice.groups[0][0] < 0:
        return {"bonus": str(dice)} | types
    (number, sides), *others = dice.groups
    rest = str(Dice(tuple(others), dice.bonus)) if others or dice.bonus else ""
    return {"number": number, "denomination": sides, "bonus": rest} | types
