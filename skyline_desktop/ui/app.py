"""``skyline-desktop``: starts the window."""

import argparse
import gc
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication

from skyline_desktop import __version__
from skyline_desktop.drawing.icons import app_icon
from skyline_desktop.errors import SkylineError
from skyline_desktop.jobs import OBJECTS_BETWEEN_COLLECTIONS
from skyline_desktop.ui.shell.inbox import Inbox
from skyline_desktop.ui.shell.main_window import MainWindow
from skyline_desktop.ui.shell.workspace import Workspace
from skyline_desktop.ui.theme import theme_around
from skyline_desktop.ui.widgets import AfterFirstPaint


def report_faults(workspace: Workspace) -> None:
    """An exception that nothing caught is logged and shown, and the app goes on."""

    def report(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        from skyline_desktop.storage.faults import record_fault

        if isinstance(error, KeyboardInterrupt):
            QApplication.quit()
        else:
            workspace.notify(str(error) if isinstance(error, SkylineError) else record_fault(error), "error")

    sys.excepthook = report
    threading.excepthook = lambda fault: report(fault.exc_type, fault.exc_value or fault.exc_type(), None)


def open_window(app: QApplication, files: Sequence[Path] = ()) -> MainWindow:
    app.setApplicationName("Skyline Desktop")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("skyline-desktop")
    workspace = Workspace()
    theme = workspace.settings.get("theme", str, "system").lower()
    app.setWindowIcon(app_icon())
    with theme_around(app, theme if theme in ("light", "dark") else "system"):
        window = MainWindow(workspace)
        window.start(files)
    window.show()
    return window


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="skyline-desktop", description="Opens Skyline Desktop.")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="stat blocks, encounters or files to import"
    )
    parser.add_argument("--version", action="version", version=f"Skyline Desktop {__version__}")
    files = parser.parse_args(argv).files
    app = QApplication(sys.argv[:1])
    inbox = Inbox()
    if inbox.hand_over(files):
        return 0
    window = open_window(app, files)
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    report_faults(window.workspace)
    inbox.received.connect(window.bring_up_with)
    AfterFirstPaint(window, inbox.listen)
    if sys.platform == "darwin":
        app.installEventFilter(window)
    return app.exec()
