"""Saves the party of a fight, and brings it into another."""

from skyline_desktop.errors import SkylineError, counted
from skyline_desktop.play.fight import Fight
from skyline_desktop.play.operations import add_party
from skyline_desktop.ui.shell.workspace import Workspace


def save(fight: Fight, workspace: Workspace) -> None:
    from skyline_desktop.storage.party import save_party

    party = [each for each in fight.state.combatants.values() if each.side == "party"]
    try:
        if not party:
            raise SkylineError("Nobody here is on the party's side.")
        save_party(party)
    except SkylineError as error:
        workspace.notify(str(error), "error")
    else:
        workspace.notify(f"The party is saved, with {counted(len(party), 'member')}.")


def add(fight: Fight, workspace: Workspace) -> None:
    from skyline_desktop.storage.party import read_party

    try:
        party = read_party()
    except SkylineError as error:
        workspace.notify(str(error), "error")
    else:
        add_party(fight, party)
