"""Names for several of a kind: the GM's, and those that the players see."""

from collections import defaultdict

from skyline_desktop.engine.core.names import name_key
from skyline_desktop.engine.core.transaction import Transaction
from skyline_desktop.engine.model.state import Combatant, has_arrived


def numbered(transaction: Transaction, title: str, count: int) -> list[str]:
    """The first and only one of its kind has no number. No number is used twice, and nobody is renumbered."""
    key, taken = name_key(title), transaction.names()
    number = transaction.state.numbering.get(key, int(key in taken))
    names = [title] if count == 1 and not number else []
    number += len(names)
    while len(names) < count:
        number += 1
        if f"{key} {number}" not in taken:
            names.append(f"{title} {number}")
    transaction.change(numbering=transaction.state.numbering | {key: number})
    return names


def name_for_players(transaction: Transaction) -> None:
    """Where some of a kind are unseen, the players' numbers go by the order in which they come to see them.

    Until the fight starts they are worked out afresh. After that, a name that they have seen stays.
    """
    if not any(each.hidden or each.arrives or each.shown_as for each in transaction.combatants.values()):
        return
    clock = transaction.state.clock
    kinds: defaultdict[str, list[Combatant]] = defaultdict(list)
    for combatant in transaction.combatants.values():
        if combatant.series:
            kinds[combatant.series].append(combatant)
    for title, members in kinds.items():
        seen = [each for each in members if not each.hidden and has_arrived(each, clock)]
        if len(seen) == len(members) and not any(each.shown_as for each in members):
            continue
        known = {each.id: name for each in members if (name := _name_seen_so_far(transaction, each))}
        taken = set(known.values())
        number = 1 if title in taken else 0
        for combatant in seen:
            if combatant.id not in known and len(seen) == 1 and not taken:
                known[combatant.id] = title
            while combatant.id not in known:
                number += 1
                if f"{title} {number}" not in taken:
                    known[combatant.id] = f"{title} {number}"
        for combatant in members:
            if combatant.shown_as != known.get(combatant.id, ""):
                transaction.put(combatant, shown_as=known.get(combatant.id, ""))


def _name_seen_so_far(transaction: Transaction, combatant: Combatant) -> str:
    clock, before = transaction.before.clock, transaction.before.combatants.get(combatant.id)
    if not clock.round or before is None:
        return ""
    return before.shown_as or (before.name if not before.hidden and has_arrived(before, clock) else "")
