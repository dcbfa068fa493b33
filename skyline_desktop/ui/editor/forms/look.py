"""The author's say in the diagram: its body plan, or a picture in its place."""

from PySide6.QtWidgets import QButtonGroup, QFileDialog, QGridLayout, QPushButton, QWidget

from skyline_desktop.drawing.artwork.pictures import FILE_FILTER, picture_from_file
from skyline_desktop.drawing.artwork.plans import PLANS
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.schema import FieldPath
from skyline_desktop.ui.editor.edited import Place
from skyline_desktop.ui.editor.edits import items_at, with_value
from skyline_desktop.ui.editor.forms.form import Control
from skyline_desktop.ui.exporting.places import usual_folder
from skyline_desktop.ui.widgets import button, column, label, row


class PlanChooser(Control):
    def __init__(self, place: Place) -> None:
        super().__init__(place.at(("diagram", "plan")))
        self._plans = [None, *PLANS]
        self._buttons = QButtonGroup(self)
        grid = QGridLayout()
        for position, plan in enumerate(self._plans):
            choice = QPushButton(PLANS[plan].title if plan else "Best guess")
            choice.setCheckable(True)
            self._buttons.addButton(choice, position)
            grid.addWidget(choice, *divmod(position, 3))
        self._buttons.idClicked.connect(self._chosen)
        self._put_back = button("Put them all back", self._forget_positions, icon_name="undo")
        advice = label("Drag components on the diagram to place them.", "muted")
        self.setLayout(column(grid, row(advice, None, self._put_back), spacing=10))

    def refresh(self) -> None:
        self._current().setChecked(True)
        self._put_back.setEnabled(bool(self._placed()))

    def reveal(self, path: FieldPath) -> QWidget:
        return self._current()

    def _current(self) -> QPushButton:
        plan = self.place.value
        chosen = self._buttons.button(self._plans.index(plan) if plan in self._plans else 0)
        assert isinstance(chosen, QPushButton)
        return chosen

    def _chosen(self, position: int) -> None:
        self.place.set(self._plans[position])

    def _placed(self) -> list[int]:
        components = items_at(self.place.edited.document, ("components",))
        return [row for row, each in enumerate(components) if isinstance(each, dict) and "position" in each]

    def _forget_positions(self) -> None:
        document = self.place.edited.document
        for placed in self._placed():
            document = with_value(document, ("components", placed, "position"), None)
        self.place.edited.commit(document, "Put components back")


class PictureChooser(Control):
    def __init__(self, place: Place) -> None:
        super().__init__(place.at(("diagram", "picture")))
        self._choose = button("Choose a picture…", self._ask, icon_name="open")
        self._remove = button("Remove the picture", self._forget, icon_name="delete")
        advice = label("It takes the silhouette's place, and travels inside the stat block.", "muted", wrap=True)
        self.setLayout(column(advice, row(self._choose, self._remove, None)))

    def refresh(self) -> None:
        self._remove.setEnabled(self.place.value is not None)

    def reveal(self, path: FieldPath) -> QWidget:
        return self._choose

    def _ask(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, "Choose a picture", str(usual_folder()), FILE_FILTER)
        if chosen:
            try:
                self.place.set(picture_from_file(chosen))
            except SkylineError as error:
                self.place.edited.notified.emit(str(error), "error")

    def _forget(self) -> None:
        self.place.set(None)
