"""The bundle's ``skyline-desktop``."""

import os
import sys

from skyline_desktop.__main__ import main

# The bundle has found its libraries by now. A file manager that the app opens must not load them in place of its own.
os.environ.pop("QT_PLUGIN_PATH", None)
os.environ.pop("QML2_IMPORT_PATH", None)
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

sys.exit(main())
