"""What a chip says on hover."""

from skyline_desktop.engine.model.state import Encounter
from skyline_desktop.play.panels.standing import Chip, chip_tip


def tip_of(chip: Chip, state: Encounter) -> str:
    if chip.effect is None or chip.effect.rules is None:
        return chip_tip(chip)
    # The printer needs the models, which opening a fight does not wait for.
    from skyline_desktop.formats.sheet.in_play import BlockPrinter

    return chip_tip(chip, BlockPrinter(state).modifiers(chip.effect))
