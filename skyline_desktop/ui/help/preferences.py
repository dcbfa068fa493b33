"""Preferences. Each takes effect as it is changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFormLayout, QWidget

from skyline_desktop.engine.model.state import Options
from skyline_desktop.ui.encounter.options import OptionsForm, default_options, default_system, system_box
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.theme import apply_theme
from skyline_desktop.ui.widgets import button, column, label, row

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class Preferences(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self.theme = QComboBox(self)
        for mode, title in _THEMES.items():
            self.theme.addItem(title, mode)
        self.theme.setCurrentIndex(max(0, self.theme.findData(workspace.settings.get("theme", str, "system"))))
        self.system = system_box(default_system(workspace))
        self.options = OptionsForm(default_options(workspace))
        looks, fights = QFormLayout(), QFormLayout()
        looks.addRow("Theme", self.theme)
        fights.addRow("System", self.system)
        close = row(None, button("Close", self.close))
        self.setLayout(
            column(looks, label("New encounters", "heading"), fights, self.options, close, margin=16, spacing=12)
        )
        self.theme.activated.connect(self._set_theme)
        self.system.activated.connect(self._set_system)
        self.options.edited.connect(self._set_options)

    def _set_theme(self) -> None:
        app, mode = QApplication.instance(), self.theme.currentData()
        if isinstance(app, QApplication):
            apply_theme(app, mode)
        self._workspace.remember(theme=mode)

    def _set_system(self) -> None:
        self._workspace.remember(system=self.system.currentData())

    def _set_options(self, options: Options) -> None:
        self._workspace.remember(options=options)
