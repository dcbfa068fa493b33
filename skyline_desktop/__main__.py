"""``skyline-desktop`` and ``python -m skyline_desktop`` open the window."""

import gc
import sys


def main() -> int:
    # Nearly all that starting creates is kept, so looking for garbage in it only costs time, now and later.
    gc.disable()
    # Each worker process imports its program's main module again, and must not get Qt with it.
    from skyline_desktop.ui import app

    return app.main()


if __name__ == "__main__":
    sys.exit(main())
