"""Dresses the whole application in the light or the dark scheme.

Widgets ask for a look through dynamic properties:

    QFrame                    panel=true, inset=true, offer=true
    QPushButton, QToolButton  primary=true
    QLabel                    role = heading | title | muted | warning | danger
    QTabBar                   quiet=true, and tight=true for many tabs
    QLineEdit, QComboBox      chip=true
    any input                 problem = error | gap | hint

Use `restyle` to change one on a widget that is already showing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from skyline_desktop.drawing.icons import FOLDER
from skyline_desktop.drawing.theme import DARK, LIGHT, Colors, colors, mixed, set_colors

_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}

_SHEET = Template("""
QFrame[panel="true"] { background: $panel; border-radius: 8px; }
QFrame[inset="true"] { background: $inset; border: 1px solid $border; border-radius: 6px; }
QFrame[offer="true"] { background: $chip; border-radius: 6px; }
QLabel[role="heading"] { color: $muted; font-size: ${small}pt; font-weight: 700; text-transform: uppercase; }
QLabel[role="title"] { font-size: ${large}pt; font-weight: 700; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="warning"] { color: $warning; }
QLabel[role="danger"] { color: $danger; }
QToolTip { color: $text; background: $panel; border: 1px solid $disabled; padding: 5px; }

QPushButton, QToolButton { border: 1px solid transparent; border-radius: 6px; }
QPushButton { background: $raised; padding: 5px 12px; }
QToolButton { background: transparent; padding: 4px; }
QToolButton[popupMode="1"], QToolButton[popupMode="MenuButtonPopup"] { padding-right: 18px; }
QToolButton::menu-button { border: none; width: 16px; }
QToolButton::menu-indicator { image: none; }
QPushButton:flat { background: transparent; }
QPushButton:hover, QToolButton:hover { background: $hover; }
QPushButton:pressed, QToolButton:pressed { background: $border; }
QPushButton:checked, QToolButton:checked { background: $selection; border-color: $edge; }
QPushButton:focus, QToolButton:focus { border-color: $accent; }
QPushButton[primary="true"], QToolButton[primary="true"] {
    background: $accent; color: $on_accent; font-weight: 700; padding: 5px 12px; }
QPushButton[primary="true"]:hover, QToolButton[primary="true"]:hover { background: $accent_hover; }
QPushButton[primary="true"]:focus, QToolButton[primary="true"]:focus { border-color: $text; }
QPushButton:disabled, QToolButton:disabled { color: $disabled; }
QPushButton[primary="true"]:disabled, QToolButton[primary="true"]:disabled { background: $raised; color: $disabled; }
QPushButton::menu-indicator { image: url("$controls/down-$shade.svg"); subcontrol-position: right center;
    width: 12px; height: 12px; left: -3px; }

QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QTextEdit {
    background: $inset; border: 1px solid $border; border-radius: 6px; padding: 4px 6px; }
QTextBrowser { background: $panel; border-color: transparent; }
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QPlainTextEdit:focus, QTextEdit:focus {
    border-color: $accent; }
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled { color: $disabled; border-color: $raised; }
QLineEdit[chip="true"], QComboBox[chip="true"] {
    background: $chip; border-color: $chip; border-radius: 5px; padding: 0 4px; }
QLineEdit[chip="true"]:hover, QComboBox[chip="true"]:hover { border-color: $edge; }
QLineEdit[chip="true"]:focus, QComboBox[chip="true"]:focus { border-color: $accent; }
QComboBox[chip="true"]::drop-down { width: 14px; }
QWidget[problem="error"] { border: 1px solid $danger; }
QWidget[problem="gap"] { border: 1px solid $warning; }
QWidget[problem="hint"] { border: 1px dashed $muted; }
QWidget[problem="error"]:focus, QWidget[problem="gap"]:focus, QWidget[problem="hint"]:focus { background: $selection; }
QAbstractItemView QLineEdit, QAbstractItemView QAbstractSpinBox { border-radius: 0; padding: 0 2px; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down { border: none; width: 20px; }
QComboBox QAbstractItemView { background: $panel; border: 1px solid $border; }
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { border: none; border-radius: 4px; width: 18px; }
QAbstractSpinBox::up-button:hover, QAbstractSpinBox::down-button:hover { background: $hover; }
QComboBox::down-arrow, QAbstractSpinBox::down-arrow, QHeaderView::down-arrow, QToolButton::menu-arrow {
    image: url("$controls/down-$shade.svg"); width: 12px; height: 12px; }
QAbstractSpinBox::up-arrow, QHeaderView::up-arrow { image: url("$controls/up-$shade.svg"); width: 12px; height: 12px; }

QCheckBox, QRadioButton { spacing: 7px; }
QCheckBox::indicator, QRadioButton::indicator, QGroupBox::indicator, QAbstractItemView::indicator {
    width: 14px; height: 14px; background: $inset; border: 1px solid $muted; border-radius: 4px; }
QRadioButton::indicator { border-radius: 8px; }
QCheckBox::indicator:checked, QGroupBox::indicator:checked, QAbstractItemView::indicator:checked {
    background: $accent; border-color: $accent; image: url("$controls/check-$shade.svg"); }
QCheckBox::indicator:indeterminate, QAbstractItemView::indicator:indeterminate, QRadioButton::indicator:checked {
    background: $accent; border-color: $accent; image: url("$controls/dot-$shade.svg"); }
QCheckBox:focus, QRadioButton:focus { color: $accent; }
QCheckBox::indicator:focus, QRadioButton::indicator:focus { border-color: $text; }
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { border-color: $disabled; }
QCheckBox::indicator:checked:disabled, QRadioButton::indicator:checked:disabled { background: $disabled; }
QGroupBox { border: 1px solid $border; border-radius: 8px; margin-top: 0.7em; padding-top: 0.6em; }
QGroupBox::title { subcontrol-origin: margin; left: 10px; padding: 0 4px; color: $muted; }

QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: $muted; border: 1px solid $border; border-radius: 6px; padding: 5px 12px; margin: 2px 4px 2px 0; }
QTabBar::tab:hover { color: $text; background: $raised; }
QTabBar::tab:selected { color: $text; background: $panel; border-color: $disabled; }
QTabBar::tab:selected:focus { border-color: $accent; }
QTabBar::close-button { subcontrol-position: right; margin-right: 7px;
    image: url("$controls/close-$shade.svg"); border-radius: 4px; }
QTabBar::close-button:hover { background: $hover; }
QTabBar QToolButton { background: $raised; padding: 0; }
QTabBar[quiet="true"] { font-size: ${small}pt; font-weight: 700; text-transform: uppercase; }
QTabBar[quiet="true"]::tab { background: transparent; border: none; border-bottom: 2px solid transparent;
    border-radius: 0; padding: 5px 2px; margin: 0 12px 0 0; }
QTabBar[tight="true"] { text-transform: none; }
QTabBar[tight="true"]::tab { margin-right: 5px; }
QTabBar[quiet="true"]::tab:selected { border-bottom-color: $accent; }
QTabBar[quiet="true"]::tab:selected:focus { color: $accent; }

QListView, QTreeView, QTableView { background: $panel; border: 1px solid transparent; border-radius: 6px;
    gridline-color: $raised; selection-background-color: $selection; selection-color: $text; }
QListView:focus, QTreeView:focus, QTableView:focus { border-color: $edge; }
OrderList { border: none; }
QHeaderView { background: $panel; }
QHeaderView::section, QTableCornerButton::section { background: $panel; color: $muted; border: none;
    border-bottom: 1px solid $border; padding: 4px 6px; }
QHeaderView::section:hover { color: $text; }
QHeaderView::down-arrow, QHeaderView::up-arrow { subcontrol-position: right center; }
DiagramView { background: $panel; border: 1px solid transparent; border-radius: 2px; }
DiagramView:focus { border-color: $border; }
QScrollArea { border: none; background: transparent; }
QScrollArea > #qt_scrollarea_viewport, QScrollArea > #qt_scrollarea_viewport > .QWidget { background: transparent; }
QAbstractScrollArea::corner { background: transparent; }

QMenuBar { background: $window; }
QMenuBar::item { padding: 4px 9px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $panel; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: $selection; color: $text; }
QMenu::item:disabled { color: $disabled; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::separator { height: 1px; background: $border; margin: 4px 6px; }
QToolBar { border: none; spacing: 4px; }
QToolBar::separator { background: $border; width: 1px; margin: 6px 4px; }
QStatusBar { color: $muted; }
QStatusBar::item { border: none; }

QScrollBar { background: transparent; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $hover; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QSplitter::handle { background: transparent; }
QSplitter::handle:horizontal { width: 8px; }
QSplitter::handle:vertical { height: 8px; }
QSplitter::handle:pressed { background: $edge; }
QProgressBar { background: $track; border: none; border-radius: 4px; text-align: center; }
QProgressBar::chunk { background: $edge; border-radius: 4px; }
""")


def apply_theme(app: QApplication, mode: str) -> None:
    """`mode` is "system", "light" or "dark". "system" keeps following the desktop."""
    _follower(app).set_mode(mode)


@contextmanager
def theme_around(app: QApplication, mode: str) -> Iterator[None]:
    """For building the first window. Under a style sheet, Qt restyles a widget each time that it is put in a layout."""
    follower = _follower(app)
    follower.holds_sheet = True
    follower.set_mode(mode)
    try:
        yield
    finally:
        follower.holds_sheet = False
        follower.put_on_sheet()


def _follower(app: QApplication) -> "_Follower":
    return app.findChild(_Follower, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Follower(app)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet reads; Qt does not notice such a change by itself."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class _Follower(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._wanted = Qt.ColorScheme.Unknown
        self._worn: Colors | None = None
        self.holds_sheet = False
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._follow)

    def set_mode(self, mode: str) -> None:
        self._wanted = _SCHEMES[mode]
        hints = self._app.styleHints()
        # Title bars and native dialogs take their shade from this.
        hints.setColorScheme(self._wanted)
        self._follow(hints.colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        shade = system if self._wanted == Qt.ColorScheme.Unknown else self._wanted
        scheme = DARK if shade == Qt.ColorScheme.Dark else LIGHT
        if scheme is not self._worn:
            self._worn = scheme
            set_colors(scheme)
            self._app.setPalette(_palette(scheme))
            if not self.holds_sheet:
                self.put_on_sheet()

    def put_on_sheet(self) -> None:
        sheet = _style_sheet(colors(), self._app.font().pointSizeF())
        if sheet != self._app.styleSheet():
            self._app.setStyleSheet(sheet)


def _style_sheet(scheme: Colors, points: float) -> str:
    return _SHEET.substitute(
        {role: color.name() for role, color in scheme._asdict().items()},
        accent_hover=mixed(scheme.accent, scheme.text, 0.25).name(),
        chip=mixed(scheme.panel, scheme.accent, 0.13).name(),
        edge=mixed(scheme.panel, scheme.accent, 0.5).name(),
        controls=(FOLDER / "controls").as_posix(),
        shade="dark" if scheme.is_dark else "light",
        small=f"{points * 0.9:.1f}",
        large=f"{points * 1.4:.1f}",
    )


def _palette(scheme: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(scheme.raised, scheme.window)
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), scheme.text),
        ((role.Base, role.ToolTipBase), scheme.panel),
        ((role.AlternateBase,), mixed(scheme.panel, scheme.raised, 0.35)),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight,), mixed(scheme.selection, scheme.accent, 0.2)),
        ((role.Accent, role.Link, role.LinkVisited), scheme.accent),
        ((role.Mid, role.Dark, role.Midlight, role.Light), scheme.border),
        ((role.BrightText,), scheme.danger),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, scheme.disabled)
    return palette
