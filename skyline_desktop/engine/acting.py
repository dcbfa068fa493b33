"""Combatants act: attack rolls, limited uses, pools, prompted checks and loot."""

from typing import NamedTuple

from msgspec.structs import replace

from skyline_desktop.dice import Dice, parse_dice
from skyline_desktop.engine.commands import Act, Answer, RollLoot, Spend
from skyline_desktop.engine.events import Attack, Rolled, Salvage
from skyline_desktop.engine.flexbots.condition import WOUND_PENALTY
from skyline_desktop.engine.flexbots.harm import afflict, knock_prone
from skyline_desktop.engine.queries import controller, is_out, loot_chance, missing_for, pools_of, status, wounds_of
from skyline_desktop.engine.state import Combatant, Encounter, Prompt
from skyline_desktop.engine.work import Refusal, Work, name_key, within
from skyline_desktop.statblocks.figures.records import ActionFigures, LootFigures
from skyline_desktop.statblocks.vocabulary import ABILITIES, EP2_SKILL_APTITUDE, signed, unused

_D20, _D100 = Dice(((1, 20),)), Dice(((1, 100),), -1)
CALLED_SHOT_PENALTY = 10


class Choice(NamedTuple):
    """Something that a combatant can do, or why it can't just now."""

    title: str
    figures: ActionFigures
    lost: str = ""
    spent: str = ""
    uses_left: int | None = None


def is_rationed(combatant: Combatant, action: ActionFigures) -> bool:
    """Only 5E counts legendary actions. In the other systems they are actions like any other."""
    return action.kind == "legendary" and combatant.figures.system == "5e"


def choices_of(combatant: Combatant) -> list[Choice]:
    found = [
        (action.title, action, f"needs {gone}" if (gone := missing_for(combatant, action)) else "")
        for action in combatant.figures.actions
    ]
    for module in combatant.modules:
        where = f" ({module.title})" if combatant.figures.kind == "flexbot" else ""
        lost = "" if module.status == "functional" else f"{module.title} is {module.status}"
        found += [(weapon.title + where, weapon, lost) for weapon in module.figures.weapons]
    legendary_left = combatant.figures.legendary_actions - combatant.spent.get("legendary", 0)
    taken: set[str] = set()
    choices = []
    for wanted, action, lost in found:
        title = unused(wanted, taken)
        taken.add(title.casefold())
        uses = 1 if action.recharge else action.uses
        left = None if uses is None else max(0, uses - combatant.spent.get(f"action:{title}", 0))
        spent = ("recharging" if action.recharge else "no uses left") if left == 0 else ""
        if is_rationed(combatant, action) and action.cost > legendary_left:
            spent = "no legendary actions left"
        choices.append(Choice(title, action, lost, spent, left))
    return choices


def skill_of(combatant: Combatant, skill: str) -> int | None:
    """The controlling ego's skill, or the aptitude that it falls back on, less wounds."""
    ego = controller(combatant)
    rating = ego and ego.skills.get(skill, ego.aptitudes.get(EP2_SKILL_APTITUDE.get(skill, "cog")))
    return rating - WOUND_PENALTY * wounds_of(combatant) if isinstance(rating, int) else None


def act(work: Work, command: Act) -> str:
    actor = work.find(command.attacker)
    choice = next((each for each in choices_of(actor) if name_key(each.title) == name_key(command.action)), None)
    if choice is None:
        raise Refusal(f"{actor.name} has no action called “{command.action}”.")
    if status(actor) not in ("active", "impaired") and not command.overrule:
        raise Refusal(f"{actor.name} is {status(actor)}, and can't act.")
    if (choice.lost or choice.spent) and not command.overrule:
        raise Refusal(f"{actor.name} can't use {choice.title}: {choice.lost or choice.spent}.")
    action, spent = choice.figures, dict(actor.spent)
    if choice.uses_left:
        spent[f"action:{choice.title}"] = spent.get(f"action:{choice.title}", 0) + 1
    if is_rationed(actor, action):
        spent["legendary"] = min(actor.figures.legendary_actions, spent.get("legendary", 0) + action.cost)
    work.put(actor, spent=spent)
    attack = Attack(
        actor.name, choice.title, "", armor_piercing=action.armor_piercing, ignores_armor=action.ignores_armor
    )
    within(command.modifier, "The modifier", -1000, 1000)
    roller = {"5e": _roll_5e, "cypher": _roll_cypher, "ep2": _roll_ep2}[actor.figures.system]
    work.events.append(roller(work, actor, action, command, attack))
    return f"{actor.name} uses {choice.title}"


def _roll_damage(work: Work, action: ActionFigures, *, double_dice: bool = False) -> tuple[dict[str, int], str]:
    damage: dict[str, int] = {}
    said = []
    for row, (text, kind) in enumerate(action.damage):
        dice = parse_dice(text).doubled() if double_dice else parse_dice(text)
        total = work.total(f"damage:{row}", dice)
        damage[kind] = damage.get(kind, 0) + total
        said.append(f"{dice} = {total} {kind}" if dice.groups else f"{total} {kind}")
    return damage, " plus ".join(said)


def _roll_5e(work: Work, _actor: Combatant, action: ActionFigures, command: Act, attack: Attack) -> Attack:
    said, natural, total = [], None, None
    if action.to_hit is not None:
        dice = [work.face(f"attack:{die}", _D20) for die in range(2 if command.edge else 1)]
        natural = min(dice) if command.edge == "disadvantage" else max(dice)
        total = natural + action.to_hit + command.modifier
        how = f" ({command.edge}: {dice[0]} and {dice[1]})" if command.edge else ""
        verdict = {20: ", a critical hit", 1: ", a natural 1 and a miss"}.get(natural, "")
        said.append(f"d20 {natural}{how} {signed(action.to_hit + command.modifier)} = {total} to hit{verdict}")
    if action.save:
        ability = ABILITIES.get(action.save.ability, action.save.ability)
        said.append(f"DC {action.save.dc} {ability} save" + (" for half" if action.save.half else ""))
    damage, rolled = _roll_damage(work, action, double_dice=natural == 20) if natural != 1 else ({}, "")
    return replace(
        attack, text="; ".join(filter(None, (*said, rolled))), damage=damage, roll=total, critical=natural == 20
    )


def _roll_cypher(work: Work, actor: Combatant, action: ActionFigures, _command: Act, attack: Attack) -> Attack:
    damage, rolled = _roll_damage(work, action)
    number = actor.figures.body.defense
    defense = f"{action.skill} defense against {number}" if action.skill and number is not None else ""
    return replace(attack, text="; ".join(filter(None, (defense, rolled))), damage=damage)


def judge_test(roll: int, target: int) -> tuple[bool, int, bool]:
    """An Eclipse Phase test: whether it succeeds, how many superior results it has, and whether it is critical."""
    success = roll == 0 or (roll <= target and roll != 99)
    critical = roll % 11 == 0
    return success, (roll >= 33) + (roll >= 66) if success and not critical else 0, critical


def _roll_ep2(work: Work, actor: Combatant, action: ActionFigures, command: Act, attack: Attack) -> Attack:
    if action.skill is None:
        return attack
    rating, roll = skill_of(actor, action.skill), work.face("attack", _D100)
    if rating is None:
        damage, rolled = _roll_damage(work, action)
        return replace(
            attack, text=f"d100 {roll:02}, with no {action.skill.title()} skill on record; {rolled}", damage=damage
        )
    target = rating + command.modifier - CALLED_SHOT_PENALTY * command.called_shot
    success, superior, critical = judge_test(roll, target)
    verdict = ("critical " if critical else ("", "superior ", "twice superior ")[superior]) + (
        "success" if success else "failure"
    )
    said = f"d100 {roll:02} against {action.skill.title()} {target}, a {verdict}"
    if not success or not action.damage:
        return replace(attack, text=said)
    called = command.called_shot and (superior > 0 or critical)
    if command.called_shot:
        said += ", so the called shot lands" if called else ", so it hits the morph and not the module"
    damage, rolled = _roll_damage(work, action)
    kind = action.damage[0][1]
    # The called shot uses up one superior result.
    if extra := max(0, superior - called):
        bonus = work.total("superior", Dice(((extra, 6),)))
        damage[kind] += bonus
        rolled += f" + {extra}d6 = {bonus}, {damage[kind]} in all"
    if critical:
        damage[kind] *= 2
        rolled += f", doubled to {damage[kind]}"
    return replace(attack, text=f"{said}; {rolled}", damage=damage, called_shot=called)


def spend(work: Work, command: Spend) -> str:
    target = work.find(command.target)
    full = {f"pool:{pool}": points.full for pool, points in pools_of(target).items()}
    full |= {
        f"action:{each.title}": 1 if each.figures.recharge else each.figures.uses or 0 for each in choices_of(target)
    }
    full["legendary"] = target.figures.legendary_actions
    what = next((each for each in full if name_key(each) == name_key(command.what)), command.what)
    kind, _, title = what.partition(":")
    word = "legendary actions" if what == "legendary" else title.capitalize() if kind == "pool" else title or what
    if not full.get(what):
        raise Refusal(f"{target.name} has no {word} to spend.")
    used = min(target.spent.get(what, 0), full[what]) + command.amount
    if not 0 <= used <= full[what]:
        raise Refusal(f"{target.name} has no {word} left." if used > 0 else f"{target.name} has spent no {word}.")
    work.put(target, spent={each: count for each, count in (target.spent | {what: used}).items() if count})
    work.note(f"{target.name}: {word} {full[what] - used} of {full[what]}.")
    return f"{target.name} {'spends' if command.amount > 0 else 'regains'} {word}"


def answer(work: Work, command: Answer) -> str:
    prompt = next((each for each in work.state.prompts if each.id == command.prompt), None)
    if prompt is None:
        raise Refusal("That check is no longer waiting.")
    work.change(prompts=tuple(each for each in work.state.prompts if each is not prompt))
    target = work.combatants[prompt.combatant]
    if command.dismiss:
        return f"Dismiss {prompt.title}"
    is_d20 = prompt.kind == "death_save"
    roll = work.face("check", _D20 if is_d20 else _D100)
    work.events.append(Rolled("check", prompt.title, "d20" if is_d20 else "d100", roll))
    work.note(_death_save(work, target, roll) if is_d20 else _check(work, target, prompt, roll), "reminder")
    return f"{target.name}: {prompt.title}"


def _death_save(work: Work, target: Combatant, roll: int) -> str:
    if roll == 20:
        work.put(target, hp=1, death_saves=(0, 0))
        return f"{target.name} is up, with 1 hit point."
    successes, failures = target.death_saves
    saves = (successes + 1, failures) if roll >= 10 else (successes, min(3, failures + 1 + (roll == 1)))
    return (
        f"{target.name} is {status(work.put(target, death_saves=saves))}. Successes: {saves[0]}, failures: {saves[1]}."
    )


def _check(work: Work, target: Combatant, prompt: Prompt, roll: int) -> str:
    if prompt.target is None:
        return f"{target.name} rolls {roll:02}. There is no rating on record, so the GM decides."
    if prompt.kind in ("rider_offline", "rider_lost"):
        if roll > prompt.target:
            return f"{prompt.ego} comes through."
        fate = "offline" if prompt.kind == "rider_offline" else "lost"
        afflict(work, target, f"{prompt.ego} {fate}")
        return f"{prompt.ego} is {fate}."
    success = judge_test(roll, prompt.target)[0]
    said = f"{target.name} {'succeeds' if success else 'fails'}: {roll:02} against {prompt.target}."
    if not success and prompt.kind == "knockdown":
        knock_prone(work, target)
        return f"{said} Knocked prone."
    if not success and prompt.kind == "offline":
        fate = "unconscious" if any(each.figures.type == "biomorph" for each in target.modules) else "offline"
        afflict(work, target, fate)
        return f"{said} Now {fate}."
    return said


def loot_table(combatant: Combatant) -> list[tuple[LootFigures, int]]:
    """Each item with its chance as things stand (M13)."""
    figures = combatant.figures
    return [(item, item.chance) for item in figures.body.loot] + [
        (item, loot_chance(item, part, each))
        for part, each in zip(combatant.parts, figures.parts, strict=True)
        for item in each.loot
    ]


def can_be_looted(combatant: Combatant) -> bool:
    figures = combatant.figures
    has_loot = figures.xp or figures.body.loot or any(part.loot for part in figures.parts)
    return bool(has_loot) and not figures.player and not combatant.looted and is_out(combatant)


def lootable(state: Encounter) -> list[Combatant]:
    return [combatant for combatant in state.combatants.values() if can_be_looted(combatant)]


def roll_loot(work: Work, _command: RollLoot) -> str:
    downed = lootable(work.state)
    if not downed:
        raise Refusal("Nothing that is down has loot or XP left to give.")
    for combatant in downed:
        generator = work.generator(f"loot:{combatant.id}")
        items: dict[str, int] = {}
        for item, chance in loot_table(combatant):
            found = generator.random() * 100 < chance
            quantity = item.fewest + int(generator.random() * (item.most - item.fewest + 1))
            if found and quantity:
                items[item.title] = items.get(item.title, 0) + quantity
        work.put(combatant, looted=True)
        work.events.append(Salvage(combatant.name, items, 0 if combatant.side == "party" else combatant.figures.xp))
    return "Roll loot"
