"""``python -m skyline_desktop`` opens the window."""

import sys

from skyline_desktop.ui.app import main

sys.exit(main())
