"""The bundle's ``skyline``."""

import os
import sys
from pathlib import Path

from skyline_desktop.cli.main import main

# PyInstaller's own start-up hook would say this too, but it imports Qt to do so.
_BUNDLE = Path(sys._MEIPASS)  # type: ignore[attr-defined]
os.environ["QT_PLUGIN_PATH"] = str(_BUNDLE / ("PySide6/plugins" if sys.platform == "win32" else "PySide6/Qt/plugins"))
if sys.platform == "win32":
    os.environ["PATH"] = os.pathsep.join((str(_BUNDLE), os.environ.get("PATH", "")))

sys.exit(main())
