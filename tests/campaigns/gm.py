"""What a GM does in the Campaigns tab, with keys and clicks."""

from PySide6.QtTest import QTest


def enter(user, box, text):
    user.click(box)
    user.type(f"{text}\n")


def start_campaign(user, system, title, *members):
    user.press("Ctrl+3")
    user.click(user.screen.starters[system])
    user.type(f"{title}\n")
    for member in members:
        enter(user, user.screen.party.add_box, member)


def prepare(user, title, *foes):
    user.press("Ctrl+3")
    enter(user, user.screen.course.new_box, title)
    user.add(*foes)
    return user.screen


def open_fight(user, title):
    user.press("Ctrl+3")
    entries = user.screen.course.entries
    item = entries.item([each.title for each in entries.rows].index(title))
    user.click(entries.viewport(), entries.visualItemRect(item).center())
    user.click(user.screen.course.open_button)


def roll(user, name, text):
    """For the rest that is selected."""
    enter(user, rest_row(user, name).box, text)


def rest_row(user, name):
    member = next(each for each in user.screen.opened.campaign.members if each.name == name)
    return user.screen.course.details.rests[member.id]


def card(user, name):
    user.press("Ctrl+3")
    return next(each for each in user.screen.party.cards if each.said.name == name)


def cards(user):
    user.press("Ctrl+3")
    return {card.said.name: card.said for card in user.screen.party.cards}


def health(user):
    return {name: sum(bar.left for bar in card.bars.values()) for name, card in cards(user).items()}


def ledger(user):
    """By row, the figures under each heading."""
    user.press("Ctrl+3")
    table = user.screen.ledger.table
    columns = range(1, table.columnCount())
    rows = map(table.topLevelItem, range(table.topLevelItemCount()))
    return {row.text(0): {table.headerItem().text(at): row.text(at) for at in columns if row.text(at)} for row in rows}


def fill(user, sheet, **texts):
    """Types into the first field with each label; an underscore is a space."""
    sheet.activateWindow()
    assert QTest.qWaitForWindowActive(sheet)
    for name, text in texts.items():
        line = next(each for each in sheet.inputs.values() if each.accessibleName() == name.replace("_", " "))
        user.click(line)
        user.press("Ctrl+A", "Backspace")
        user.type(f"{text}\t")
