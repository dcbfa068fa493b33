"""Run as a child process: starts a window and prints the time at which it had been painted, and its memory."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


class FirstPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self.report)
        return False

    def report(self):
        print(time.time(), flush=True)
        if sys.argv[1] == "memory":
            QTimer.singleShot(2500, self.report_memory)
        else:
            os._exit(0)

    def report_memory(self):
        from pathlib import Path

        status = Path("/proc/self/status")
        lines = status.read_text().splitlines() if status.exists() else ["VmRSS: nan"]
        print(next(float(line.split()[1]) / 1024 for line in lines if line.startswith("VmRSS")), flush=True)
        os._exit(0)


if __name__ == "__main__":
    app = QApplication([])
    if sys.argv[1] == "bare":
        window = QMainWindow()
        window.show()
    else:
        from skyline_desktop.ui.app import open_window

        window = open_window(app)
    window.installEventFilter(FirstPaint(window))
    app.exec()
