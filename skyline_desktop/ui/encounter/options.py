"""An encounter's name, system and options, and the defaults that new ones start from."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QFrame, QLineEdit, QSpinBox, QWidget

from skyline_desktop.engine.model.state import Options
from skyline_desktop.engine.rules.by_hand import OPTION_TITLES
from skyline_desktop.play import operations
from skyline_desktop.statblocks.vocabulary import SYSTEM_TITLES, System, single_spaced
from skyline_desktop.ui.encounter.fight import OpenFight
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.widgets import column, named, tooltip

_SENTENCES = {
    "components": "Component rules for machines",
    "average_damage": "Enemies deal average damage",
    "surviving_modules": "Modules can survive a disabled flexbot",
    "emp": "EMP strikes every flexbot module",
    "half_durability": "A flexbot's further modules add half their Durability",
    "split_control": "A flexbot's privileged egos each take a turn",
}


def default_system(workspace: Workspace) -> System:
    stored = workspace.settings.get("system", str, "5e").lower()
    return next((system for system in SYSTEM_TITLES if system == stored), "5e")


def default_options(workspace: Workspace) -> Options:
    return workspace.settings.get("options", Options, Options())


def system_box(system: System) -> QComboBox:
    box = named(QComboBox(), "System")
    for each, title in SYSTEM_TITLES.items():
        box.addItem(title, each)
    box.setCurrentIndex(box.findData(system))
    return box


def _box(option: str, is_on: bool) -> QCheckBox:
    box = QCheckBox(_SENTENCES.get(option, OPTION_TITLES[option]))
    box.setChecked(is_on)
    return box


class OptionsForm(QWidget):
    edited = Signal(object)

    def __init__(self, options: Options, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._options = options
        self.boxes = {name: _box(name, getattr(options, name)) for name in OPTION_TITLES if name != "near_miss"}
        self.near_miss = named(
            QSpinBox(maximum=100, value=options.near_miss),
            "Near-miss margin",
            specialValueText="Off",
            keyboardTracking=False,
        )
        self.near_miss.setToolTip(
            tooltip("A shot at a component that falls short by this much or less strikes the Body.")
        )
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Near-miss margin", self.near_miss)
        for box in self.boxes.values():
            form.addRow(box)
            box.clicked.connect(self._edited)
        self.near_miss.valueChanged.connect(self._edited)

    def _edited(self) -> None:
        ticked = {name: box.isChecked() for name, box in self.boxes.items()}
        self.edited.emit(replace(self._options, near_miss=self.near_miss.value(), **ticked))


class OptionsPopup(QFrame):
    def __init__(self, fight: OpenFight, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._fight = fight
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.name = QLineEdit(fight.kept.title, maxLength=200)
        self.system = system_box(fight.state.system)
        if fight.history.prepared() is not fight.state:
            self.system.setEnabled(False)
            self.system.setToolTip(tooltip("Reset the encounter to its start to change the system."))
        self.options = OptionsForm(fight.state.options)
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("System", self.system)
        self.setLayout(column(form, self.options, margin=14, spacing=10))
        self.name.returnPressed.connect(self.close)
        self.system.activated.connect(self._set_system)
        self.options.edited.connect(self._set_options)
        self.name.selectAll()
        self.name.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._fight.rename(single_spaced(self.name.text()))

    def _set_system(self) -> None:
        operations.set_system(self._fight, self.system.currentData())

    def _set_options(self, options: Options) -> None:
        operations.set_options(self._fight, options)
