"""The TODOs that an imported machine's Skyline file still holds, which no field shows."""

from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import with_value
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.widgets import button, label, row

if TYPE_CHECKING:
    from skyline_desktop.formats.skyline.remainder import Difference

_WORDS = (
    "Its Skyline file has placeholders, such as TODO, where you have typed nothing yet. They show only if you export "
    "it to Skyline again."
)


class Placeholders(Control):
    def __init__(self, place: Place) -> None:
        super().__init__(place.at(("foreign", "skyline")))
        self._drop = button("Drop the placeholders", self._drop_all, tip="All else from the file is kept.")
        layout = row(label(_WORDS, "warning", wrap=True), self._drop)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        problem = self.place.problem
        self.setVisible(problem is not None and problem.severity == "gap")

    def reveal(self, path: FieldPath) -> QWidget | None:
        return None if self.isHidden() else self._drop

    def _drop_all(self) -> None:
        from skyline_desktop.formats.skyline.remainder import Difference, Remainder

        edited, kept = self.place.edited, msgspec.convert(self.place.value, Remainder)
        kept.differences = _without_gaps(kept.differences or Difference())
        edited.commit(with_value(edited.document, self.place.path, msgspec.to_builtins(kept)), "Drop the placeholders")


def _without_gaps(difference: "Difference") -> "Difference":
    if difference.gap:
        difference = replace(difference, was="", source=None, gap=False)
    fields = {name: _without_gaps(each) for name, each in difference.fields.items()}
    return replace(difference, fields=fields, items=[_without_gaps(each) for each in difference.items])
